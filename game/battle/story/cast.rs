//! What people and places are called.

use crate::ai::adu::Adu;
use crate::ai::{Task, Team};
use crate::battle::Battle;
use crate::content::plain;
use crate::grid::Tile;
use crate::levels::Level;
use crate::sim::{ContactId, Member, ObjectiveKind, Side, Sim, SoldierId, Who};

/// The verbs that go to a place, where the rest act on it.
const JOURNEYS: [&str; 6] = ["move", "sprint", "advance", "march", "withdraw", "fall back"];

/// `Blue` or `Red`.
pub(super) fn title(side: Side) -> String {
    let name: &str = side.into();
    name[..1].to_uppercase() + &name[1..]
}

/// The names in a battle, as a spectator knows them.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    /// The real world.
    pub sim: &'a Sim,
    /// The level.
    pub level: &'a Level,
}

impl<'a> Cast<'a> {
    pub(super) fn of(battle: &'a Battle) -> Self {
        Self { sim: battle.sim(), level: &battle.scenario().level }
    }

    /// A soldier's name.
    pub fn soldier(self, id: SoldierId) -> String {
        let identity = self.sim.soldier(id).identity;
        self.member(identity.side, identity.member)
    }

    fn member(self, side: Side, member: Member) -> String {
        self.level.name_in(self.sim.observation(side), member)
    }

    /// A decider's name.
    pub fn decider(self, adu: Adu, side: Side, team: &Team) -> String {
        match adu {
            Adu::Unit(member) => self.member(side, member),
            Adu::Group(id) => match team.chain_of_command().group(id).leader {
                Some(leader) => format!("{}'s group", self.member(side, leader)),
                None => format!("Group {}", id.0 + 1),
            },
            Adu::Master | Adu::Referee => format!("{}'s master", title(side)),
        }
    }

    /// The objective or the base at a tile, or else its part of the map.
    pub fn place(self, tile: Tile) -> String {
        const PARTS: [&str; 9] =
            ["north-west", "north", "north-east", "west", "centre", "east", "south-west", "south", "south-east"];
        let (mission, size) = (self.sim.mission(), self.sim.map().size());
        let objective = mission.objectives.iter().position(|objective| objective.covers(tile));
        let base =
            Side::FIGHTING.into_iter().find(|side| mission.bases[*side].is_some_and(|base| base.within(tile, 2)));
        let (inside, third) = (size.clamp(tile), |at: i16, extent: u16| 3 * at as usize / usize::from(extent));
        let part = PARTS[3 * third(inside.y, size.height) + third(inside.x, size.width)];
        let named = objective.and_then(|index| self.objective(index)).or(base.map(|side| format!("{side}'s base")));
        named.unwrap_or(format!("the {part}"))
    }

    pub(super) fn objective(self, index: usize) -> Option<String> {
        Some(match self.sim.mission().objectives.get(index)?.kind {
            ObjectiveKind::Captive => "the captive".to_owned(),
            ObjectiveKind::Exit => "the exit".to_owned(),
            kind => format!("{kind} {}", self.level.objective_names.get(index)?),
        })
    }

    /// A task or a mission, such as `take point B`.
    pub fn task(self, task: &Task, adu: Adu, side: Side, team: &Team) -> String {
        let target = task.target.map(|who| self.soldier(self.sim.id_of(side, who)));
        let verb = if task.verb == Task::NONE { "no orders".to_owned() } else { team.spell(task.verb, adu) };
        let is_a_journey = JOURNEYS.contains(&verb.as_str()) && (target.is_some() || task.place.is_some());
        // A soldier's places are too near each other to be told apart by name.
        let place = |tile: Tile| if matches!(adu, Adu::Unit(_)) { tile.to_string() } else { self.place(tile) };
        let parts = [
            Some(verb),
            is_a_journey.then(|| "to".to_owned()),
            task.gear.map(|gear| format!("{} at", <&str>::from(gear))),
            target.or(task.place.map(place)),
            task.on_go.then(|| "on the signal".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// A brain knows people and objectives only by number. This puts names for them into one side's words.
    pub fn personalise(self, text: &str, side: Side) -> String {
        let seen = self.sim.observation(side);
        let friend = |index: usize| (index < seen.squad.len()).then(|| self.member(side, Member(index as u16)));
        let contact = |index: usize| {
            let id = (index < seen.contacts.len()).then(|| self.sim.id_of(side, Who::Contact(ContactId(index as u16))));
            id.map(|id| self.soldier(id))
        };
        let text = renamed(&renamed(&plain(text), "soldier ", friend), "contact ", contact);
        renamed(&text, "objective ", |index| self.objective(index))
    }
}

/// Replaces each `noun` that is followed by a number, counting from 1.
fn renamed(text: &str, noun: &str, name: impl Fn(usize) -> Option<String>) -> String {
    let mut parts = text.split(noun);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let (digits, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        match digits.parse::<usize>().ok().and_then(|number| name(number.checked_sub(1)?)) {
            Some(name) => done + &name + rest,
            None => done + noun + part,
        }
    })
}
