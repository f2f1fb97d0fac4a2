//! A battle between small brains, written as a mod.

use fireteam::ai::adu::Adu;
use fireteam::ai::brain::Mind;
use fireteam::ai::script::{Value, Word};
use fireteam::ai::{Brain, Player};
use fireteam::battle::Scenario;
use fireteam::content::Diagnostics;
use fireteam::sim::{Event, Member, Side, Soldier, Tick};

use crate::ai::bout::Bout;
use crate::support::{Scratch, Sketch};

/// Blue's first soldier.
pub const FIRST: Adu = Adu::Unit(Member(0));

/// A bout, and the files that it was loaded from.
pub struct Trial {
    bout: Bout,
    sketch: Sketch,
    folder: Scratch,
}

impl std::ops::Deref for Trial {
    type Target = Bout;
    fn deref(&self) -> &Bout {
        &self.bout
    }
}

impl std::ops::DerefMut for Trial {
    fn deref_mut(&mut self) -> &mut Bout {
        &mut self.bout
    }
}

/// Makes a brain think at every tick, and lets it `note(digit)`: the digits are strung together in its `notes`.
pub fn noting(brain: &str) -> String {
    format!("thinks_every = 0.1\nmemory.notes = 'number'\n{}", brain.replace("note(", "set(notes, 10 * notes + "))
}

impl Trial {
    /// Blue plays by the brains called `unit`, `group` and `master`, and red by `enemy`. One left out does nothing.
    #[track_caller]
    pub fn new(sketch: Sketch, brains: &[(&str, &str)]) -> Self {
        Self::try_new(sketch, brains).unwrap_or_else(|faults| panic!("{faults}"))
    }

    pub fn try_new(sketch: Sketch, brains: &[(&str, &str)]) -> Result<Self, Diagnostics> {
        let folder = Scratch::with(&[
            ("mod.toml", ""),
            ("profiles/blue.toml", "unit = 'unit'\ngroup = 'group'\nmaster = 'master'"),
            ("profiles/red.toml", "unit = 'enemy'"),
        ]);
        let blank = [
            ("unit", "tier = 'unit'"),
            ("enemy", "tier = 'unit'"),
            ("group", "tier = 'group'"),
            ("master", "tier = 'master'"),
        ];
        for (name, text) in blank.iter().chain(brains.iter().filter(|(_, text)| !text.is_empty())) {
            folder.write(&format!("brains/{name}.toml"), text);
        }
        Ok(Self { bout: Bout::of(&scenario(&sketch, &folder)?, 1), sketch, folder })
    }

    /// Blue's soldiers on a drawing, all with one brain.
    #[track_caller]
    pub fn of(drawing: &str, brain: &str) -> Self {
        Self::new(Sketch::new(drawing), &[("unit", brain)])
    }

    /// One soldier, who is [`noting`].
    #[track_caller]
    pub fn alone(brain: &str) -> Self {
        Self::of(super::ALONE, &noting(brain))
    }

    /// Saves one of the mod's files, and reloads.
    pub fn save(&mut self, path: &str, text: &str) -> &mut Self {
        self.folder.write(path, text);
        self.bout.battle.reload(&scenario(&self.sketch, &self.folder).unwrap_or_else(|faults| panic!("{faults}")));
        self
    }

    pub fn run(&mut self, ticks: Tick) -> &mut Self {
        self.bout.run(ticks);
        self
    }

    /// Runs until something holds, and returns the tick.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Tick {
        assert!((0..600).any(|_| holds(self.run(1))), "it did not happen within a minute: {:#?}", self.decided());
        self.battle.sim().tick()
    }

    pub fn mind(&self, adu: Adu) -> (&Brain, &Mind) {
        self.battle.team(Side::Blue).mind(adu).expect("it has a brain")
    }

    pub fn recall(&self, adu: Adu, name: &str) -> Value {
        let (brain, mind) = self.mind(adu);
        mind.recall(brain, name).expect("it is in the brain's memory")
    }

    /// A number in the memory of blue's first soldier.
    pub fn number(&self, name: &str) -> f32 {
        self.recall(FIRST, name).as_number().expect("it is a number")
    }

    /// The digits that blue's first soldier has noted.
    pub fn notes(&self) -> u32 {
        self.number("notes") as u32
    }

    /// How many facts of a name blue's first soldier holds.
    pub fn facts(&self, name: &str) -> usize {
        self.mind(FIRST).1.facts().named(Word::of(name)).len()
    }

    pub fn status(&self, member: u16) -> &str {
        self.battle.team(Side::Blue).status(Member(member))
    }

    pub fn blue(&self, member: u16) -> &Soldier {
        self.battle.sim().observation(Side::Blue).friend(Member(member))
    }

    /// Everything that anyone has said.
    pub fn said(&self) -> Vec<&str> {
        let lines =
            self.events.iter().map(|(_, event)| if let Event::Say { line, .. } = event { Some(&**line) } else { None });
        lines.flatten().collect()
    }

    /// Each of blue's decisions, as `what <- why`.
    pub fn decided(&self) -> Vec<String> {
        self.decisions[Side::Blue].iter().map(|decision| format!("{} <- {}", decision.what, decision.why)).collect()
    }

    pub fn faults(&self) -> Vec<&str> {
        self.battle.faults().map(|fault| fault.message.as_str()).collect()
    }
}

fn scenario(sketch: &Sketch, folder: &Scratch) -> Result<Scenario, Diagnostics> {
    let mut library = sketch.library();
    library.enable(&folder.path(""))?;
    Scenario::load(&sketch.file(), [Some(&Player::named("blue")), Some(&Player::named("red"))], &library)
}
