//! A short battle with a steered soldier, a companion, and an enemy who only stands there.

use std::sync::{Arc, LazyLock};

use fireteam::ai::Player;
use fireteam::ai::learn::{Intention, Lessons};
use fireteam::battle::{Battle, Input, Scenario};
use fireteam::content::Library;
use fireteam::levels::Level;
use fireteam::sim::rules::GearKind;
use fireteam::sim::{Event, Member, Side, SoldierId, Tick};

use crate::support::Sketch;

pub const PLAYER: Member = Member(0);
pub const COMPANION: Member = Member(1);

/// Nobody falls to a gun, so there is time for everything else.
const RULES: &str = "weapon.rifle.damage = 1\nweapon.pistol.damage = 1";

pub struct Outing {
    pub battle: Battle,
    pub events: Vec<Event>,
}

/// A soldier: class, column, row and any other keys.
pub type Unit<'a> = (&'a str, i16, i16, &'a str);

/// Blue's soldiers and red's, on an open field of 26 by 21.
pub fn field(blue: &[Unit<'_>], red: &[Unit<'_>]) -> fireteam::content::File {
    let units = |units: &[Unit<'_>]| {
        let written =
            units.iter().map(|(class, x, y, keys)| format!("{{ class = '{class}', at = [{x}, {y}], {keys} }}"));
        written.collect::<Vec<_>>().join(", ")
    };
    let map = format!("{}\n", ".".repeat(26)).repeat(21);
    let text = format!("map = '''\n{map}'''\nblue.units = [{}]\nred.units = [{}]", units(blue), units(red));
    fireteam::content::File::from_text(fireteam::content::Kind::Level, "field", &text)
}

impl Outing {
    pub fn new(blue: &[Unit<'_>], red: &[Unit<'_>], lessons: &Arc<Lessons>) -> Self {
        static PLAYERS: LazyLock<Scenario> = LazyLock::new(|| {
            let sketch = Sketch::new("R.r").rules(RULES);
            Scenario::load(&sketch.file(), [Some(&Player::human()), Some(&Player::named("idle"))], &sketch.library())
                .unwrap()
        });
        let level = Level::load_with(&field(blue, red), &Library::default(), PLAYERS.level.rules.clone()).unwrap();
        let mut outing = Self::of(Scenario { level: Arc::new(level), ..PLAYERS.clone() });
        outing.tell(Input::Lessons(lessons.clone())).tell(Input::Companion(COMPANION));
        outing
    }

    pub fn of(scenario: Scenario) -> Self {
        let mut outing = Self { battle: Battle::new(scenario, 1), events: Vec::new() };
        outing.tell(Input::Steer(Some(PLAYER)));
        outing
    }

    pub fn tell(&mut self, input: Input) -> &mut Self {
        self.battle.input(Side::Blue, input);
        self
    }

    pub fn run(&mut self, ticks: Tick) -> &mut Self {
        for _ in 0..ticks {
            self.battle.step();
            self.events.extend_from_slice(self.battle.sim().events());
        }
        self
    }

    /// Runs until it announces one of some acts, if it does within five seconds.
    pub fn announcement(&mut self, acts: &[&str]) -> Option<Intention> {
        (0..50).find_map(|_| {
            let battle = &self.run(1).battle;
            battle
                .team(Side::Blue)
                .pupil()
                .intention(battle.sim().tick())
                .filter(|said| acts.contains(&&*said.act.name))
                .cloned()
        })
    }

    pub fn lessons(&self) -> Arc<Lessons> {
        self.battle.team(Side::Blue).pupil().lessons.clone()
    }

    pub fn has_used(&self, kind: GearKind) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Use { unit: SoldierId(1), gear, .. } if *gear == kind))
    }

    pub fn has_fired(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Shot { unit: SoldierId(1), .. }))
    }
}
