//! The overlays that shade the map by a number. Each is the very sense that brains read.

use crate::sim::Side;
use crate::tui::theme::Hue;

pub struct Layer {
    pub name: &'static str,
    /// The sense, as a brain names it.
    pub sense: &'static str,
    /// What the numbers are.
    pub about: &'static str,
    /// The value at which each shade begins.
    pub steps: [f32; 4],
    pub hue: fn(Side) -> Hue,
}

const SOLDIERS: [f32; 4] = [0.2, 1.0, 2.0, 3.0];
const SHARES: [f32; 4] = [0.2, 0.5, 0.7, 0.9];

const fn layer(
    name: &'static str,
    sense: &'static str,
    about: &'static str,
    steps: [f32; 4],
    hue: fn(Side) -> Hue,
) -> Layer {
    Layer { name, sense, about, steps, hue }
}

fn hostile(side: Side) -> Hue {
    Hue::of(side.enemy().unwrap_or(side))
}

pub const LAYERS: [Layer; 11] = [
    layer("front line", "front", "1 where the sides weigh the same", SHARES, |_| Hue::Amber),
    layer("danger", "danger", "damage a second from known enemies", [1.0, 40.0, 100.0, 200.0], hostile),
    layer("own strength", "friendly", "soldiers who bear on a place", SOLDIERS, Hue::of),
    layer("enemy strength", "hostile", "known enemies who bear on a place", SOLDIERS, hostile),
    layer("tension", "tension", "both strengths together", [0.5, 2.0, 4.0, 6.0], |_| Hue::Amber),
    layer("weak spots", "weak_spot", "own margin where the enemy is", [0.1, 0.5, 1.0, 2.0], |_| Hue::Green),
    layer("visibility", "exposure", "known enemies with a line of fire", [0.1, 1.5, 2.5, 3.5], hostile),
    layer("casualties", "casualties", "own soldiers lately fallen near", [0.1, 0.5, 1.0, 2.0], |_| Hue::Violet),
    layer("resources", "resources", "objectives to be had near", [0.1, 0.5, 0.9, 1.5], |_| Hue::Green),
    layer("staleness", "staleness", "seconds since it was looked at", [5.0, 15.0, 30.0, 60.0], |_| Hue::Violet),
    layer("passability", "passability", "how open the ground is", SHARES, |_| Hue::Green),
];

impl Layer {
    /// Which shade a value gets, if any.
    pub fn shade(&self, value: f32) -> Option<usize> {
        self.steps.iter().rposition(|step| value >= *step)
    }
}
