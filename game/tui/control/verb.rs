//! The orders that a player can give.

use strum::IntoEnumIterator;

use crate::ai::Task;
use crate::ai::script::Word;
use crate::sim::Pace;
use crate::sim::rules::GearKind;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move,
    Attack,
    Suppress,
    Hold,
    Gear(GearKind),
    Sprint,
    Advance,
    Interact,
    Follow,
    FallBack,
}

impl Verb {
    /// The commonest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let rest = [Self::Hold, Self::Sprint, Self::Advance, Self::Interact, Self::Follow, Self::FallBack];
        [Self::Move, Self::Attack, Self::Suppress].into_iter().chain(GearKind::iter().map(Self::Gear)).chain(rest)
    }

    pub fn of(task: &Task) -> Option<Self> {
        Self::all().find(|verb| verb.word() == task.verb && verb.gear() == task.gear)
    }

    pub fn word(self) -> Word {
        match self {
            Self::Move => Task::MOVE,
            Self::Attack => Task::ATTACK,
            Self::Suppress => Task::SUPPRESS,
            Self::Hold => Task::HOLD,
            Self::Gear(_) => Task::USE,
            Self::Sprint => Task::SPRINT,
            Self::Advance => Task::ADVANCE,
            Self::Interact => Task::INTERACT,
            Self::Follow => Task::FOLLOW,
            Self::FallBack => Task::FALL_BACK,
        }
    }

    pub fn gear(self) -> Option<GearKind> {
        if let Self::Gear(kind) = self { Some(kind) } else { None }
    }

    /// How they go, if the order is to go somewhere.
    pub fn pace(self) -> Option<Pace> {
        match self {
            Self::Move | Self::Advance => Some(Pace::Walk),
            Self::Sprint | Self::FallBack => Some(Pace::Sprint),
            _ => None,
        }
    }

    pub fn label(self) -> &'static str {
        self.words().0
    }

    pub fn command(self, shown: Shown) -> Command {
        Command::new(Action::Order(self), self.label(), self.words().1, shown)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("move", "walk there quietly, firing on the way"),
            Self::Attack => ("fire", "shoot one enemy until they fall"),
            Self::Suppress => ("suppress", "keep firing at a place, to pin whoever is there"),
            Self::Hold => ("hold", "stay put and watch that way"),
            Self::Sprint => ("sprint", "fast, but loud and unable to fire"),
            Self::Advance => ("advance", "from cover to cover, stopping to fight"),
            Self::Interact => ("use", "a door, the charge, or a word with a civilian"),
            Self::Follow => ("follow", "stay near a friend"),
            Self::FallBack => ("fall back", "break contact"),
            Self::Gear(GearKind::Grenade) => ("grenade", "arcs over low cover; hurts friends too"),
            Self::Gear(GearKind::Smoke) => ("smoke", "blocks sight for a while"),
            Self::Gear(GearKind::Beacon) => ("beacon", "senses enemies through walls"),
            Self::Gear(GearKind::Breach) => ("breach", "blow a hole in a weak wall"),
            Self::Gear(GearKind::Barricade) => ("barricade", "block a route and make cover"),
            Self::Gear(GearKind::Medkit) => ("medkit", "heal or revive a friend"),
        }
    }
}
