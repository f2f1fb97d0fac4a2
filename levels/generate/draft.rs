//! A generated level before it is text: its last checks, and how it is printed.

use std::fmt::{self, Write};

use rand::seq::IndexedRandom;

use super::canvas::{Canvas, Paint};
use super::lots::Theme;
use super::recipe::USUAL_SIZE;
use super::{Recipe, balance};
use crate::grid::{CostMap, Direction, Regions, Tile};
use crate::sim::{PerSide, Side, Terms};

const NAMES: [&str; 12] =
    ["Ash", "Alder", "Birch", "Copper", "Crow", "Flint", "Harrow", "Heron", "Kestrel", "Salt", "Thorn", "Willow"];

pub struct Recruit {
    pub class: String,
    pub at: Tile,
    pub facing: Option<Direction>,
    pub patrol: Vec<Tile>,
}

pub struct Wave {
    pub classes: Vec<String>,
    pub entries: Vec<Tile>,
}

pub struct Draft {
    pub canvas: Canvas,
    title: String,
    /// The classes that each side goes through in turn.
    pub classes: Vec<String>,
    pub bases: PerSide<Option<Tile>>,
    pub soldiers: PerSide<Vec<Recruit>>,
    /// The mode's points, sites or exits.
    pub places: Vec<Tile>,
    /// The mode's own keys, each with its value and a comment.
    pub settings: Vec<(&'static str, usize, &'static str)>,
    pub waves: Vec<Wave>,
}

impl Draft {
    pub fn new(mut canvas: Canvas, theme: &Theme, classes: Vec<String>) -> Self {
        let words = [&NAMES[..], &theme.names].map(|words| words.choose(&mut canvas.dice).copied().unwrap_or_default());
        let (bases, soldiers, places, settings, waves) = Default::default();
        Self { canvas, title: words.join(" "), classes, bases, soldiers, places, settings, waves }
    }

    /// A side's soldier of this number.
    pub fn recruit(&self, index: usize, at: Tile) -> Recruit {
        Recruit { class: self.classes[index % self.classes.len()].clone(), at, facing: None, patrol: Vec::new() }
    }

    /// Walls up any pocket that cannot be reached. Returns `None` if something is in one, or the sides see each other.
    pub fn finished(mut self) -> Option<Self> {
        let (size, home) = (self.canvas.size(), self.bases[Side::Blue]?);
        let regions = Regions::of(&CostMap::from_fn(size, |tile| u8::from(!self.canvas.get(tile).is_solid())));
        let pockets = size.tiles().filter(|tile| regions.at(*tile).is_some() && !regions.connects(home, *tile));
        self.canvas.fill(pockets, Paint::Wall);

        let soldiers = self.soldiers.0.iter().flatten().flat_map(|soldier| soldier.patrol.iter().chain([&soldier.at]));
        let entries = self.waves.iter().flat_map(|wave| &wave.entries);
        let marked = soldiers.chain(entries).chain(&self.places).chain(self.bases.0.iter().flatten());
        let is_joined = marked.copied().all(|tile| regions.connects(home, tile));

        let opacity = self.canvas.opacity();
        let starts = |side: Side| self.soldiers[side].iter().map(|soldier| soldier.at).chain(self.bases[side]);
        let is_hidden = starts(Side::Blue).all(|blue| starts(Side::Red).all(|red| !opacity.line_is_clear(blue, red)));
        (is_joined && is_hidden).then_some(self)
    }

    /// The level file.
    pub fn text(&self, recipe: &Recipe) -> String {
        let mut text = String::new();
        self.write(recipe, &mut text).expect("a string takes any text");
        text
    }

    fn write(&self, recipe: &Recipe, out: &mut String) -> fmt::Result {
        let Terms { briefing, props, .. } = recipe.mode.terms();
        let size = self.canvas.size();
        let longer_walk = u32::from((size.width + size.height).saturating_sub(USUAL_SIZE.width + USUAL_SIZE.height));
        writeln!(
            out,
            "# This level is `{}`. Play it by that name, or save it and change it.",
            crate::content::plain(&recipe.to_string())
        )?;
        writeln!(out, "name = \"{}\"\nmode = \"{}\"", self.title, recipe.mode)?;
        writeln!(out, "time_limit = {}  # seconds of game time", balance::TIME_LIMIT + longer_walk)?;
        self.settings.iter().try_for_each(|(key, value, comment)| writeln!(out, "{key} = {value}  # {comment}"))?;
        writeln!(out, "briefing = \"{briefing}\"\n")?;
        writeln!(out, "# . floor  # wall  % weak wall  = low cover  + door  * brush  ~ water  : rubble")?;
        writeln!(out, "map = '''\n{}\n'''\n", self.canvas.rows().collect::<Vec<_>>().join("\n"))?;
        writeln!(out, "# A position is [column, row], from [0, 0] at the top left.")?;
        if let Some((_, places)) = props.places() {
            writeln!(out, "{places} = {}\n", list(self.places.iter().map(|tile| format!("{{ at = {tile} }}"))))?;
        }
        for side in Side::ALL.into_iter().filter(|side| *side != Side::Neutral || !self.soldiers[*side].is_empty()) {
            self.write_side(side, out)?;
        }
        for Wave { classes, entries } in &self.waves {
            writeln!(out, "[[waves]]\nunits = {}", list(classes.iter().map(|class| quoted(class))))?;
            writeln!(out, "from = {}\nwithin = {}\n", list(entries), balance::SURVIVAL_INTERVAL)?;
        }
        out.pop();
        Ok(())
    }

    fn write_side(&self, side: Side, out: &mut String) -> fmt::Result {
        writeln!(out, "[{side}]{}", if side == Side::Neutral { "  # the first is the captive" } else { "" })?;
        self.bases[side].map_or(Ok(()), |base| writeln!(out, "base = {base}"))?;
        if self.soldiers[side].is_empty() {
            return writeln!(out, "units = []  # they all come in waves\n");
        }
        writeln!(out, "units = [")?;
        for Recruit { class, at, facing, patrol } in &self.soldiers[side] {
            let facing = facing.map_or(String::new(), |facing| format!(", facing = \"{facing}\""));
            let patrol = if patrol.is_empty() { String::new() } else { format!(", patrol = {}", list(patrol)) };
            writeln!(out, "  {{ class = {}, at = {at}{facing}{patrol} }},", quoted(class))?;
        }
        writeln!(out, "]\n")
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}
