//! The master's allocation tree, as it stands.

use crate::ai::Team;
use crate::ai::adu::Adu;
use crate::ai::script::Context;
use crate::ai::script::program::Op;
use crate::ai::tactics::{Allocation, Leaf};
use crate::sim::rules::{ClassId, Rules};
use crate::sim::{Member, Observation};

/// What a master wants, against what it has.
#[derive(Clone, Debug)]
pub struct Forces {
    /// Each class of each purpose, and the share that it would be wanted at had no enemy been seen.
    pub leaves: Vec<(Leaf, f32)>,
    /// The one with the largest shortfall.
    pub next: Option<Leaf>,
    /// How many of each class the side has seen among the enemy.
    pub sighted: Vec<(ClassId, usize)>,
}

impl Forces {
    /// A side's tree, leaving out the soldiers from `newcomers` on. None if it has no master, or no tree.
    pub fn of(team: &Team, seen: &Observation, newcomers: Option<Member>) -> Option<Self> {
        team.probe(Adu::Master, seen, |cx| {
            let lean = cx.lean();
            let counted = seen.standing().filter(|own| newcomers.is_none_or(|first| own.identity.member < first));
            let own = counted.map(|own| (cx.command.unit(own.identity.member).purpose, own.identity.class));
            let survey = |lean| cx.doctrine.allocation.survey(own.clone(), seen, lean);
            let enemies = || seen.contacts.iter().filter(|contact| Some(contact.side) == seen.side.enemy());
            let count = |(id, _)| (id, enemies().filter(|contact| contact.class == Some(id)).count());
            Self {
                leaves: survey(lean).zip(survey(0.0).map(|leaf| leaf.wanted)).collect(),
                next: Allocation::largest_shortfall(survey(lean), |leaf| cx.rules.class(leaf.class).price > 0),
                sighted: cx.rules.classes().map(count).filter(|(_, count)| *count > 0).collect(),
            }
        })
        .filter(|forces| !forces.leaves.is_empty())
    }

    /// Why the tree calls for a class, if it has a place for one.
    pub fn case_for(&self, class: ClassId, rules: &Rules) -> Option<String> {
        let leaf =
            Allocation::largest_shortfall(self.leaves.iter().map(|(leaf, _)| *leaf), |leaf| leaf.class == class)?;
        let (_, usual) = self.leaves.iter().find(|(other, _)| *other == leaf)?;
        let percent = |share: f32| format!("{:.0}%", 100.0 * share);
        let purpose: &str = leaf.purpose.into();
        let mut case = format!("it wants {} for {purpose} and has {}", percent(leaf.wanted), percent(leaf.actual));
        if self.next == Some(leaf) {
            case += ", its largest shortfall";
        }
        if leaf.wanted > usual + 0.005 {
            case += &format!("; up from {} to counter what it has seen ({})", percent(*usual), self.enemy(rules));
        }
        Some(case)
    }

    /// The enemy as the side has seen it, such as `2 gunner, 1 medic`.
    pub fn enemy(&self, rules: &Rules) -> String {
        let each = self.sighted.iter().map(|(class, count)| format!("{count} {}", rules.class(*class).name));
        each.collect::<Vec<_>>().join(", ")
    }
}

impl Context<'_> {
    /// The share of the tree that the brain gives over to counters when it buys.
    fn lean(&mut self) -> f32 {
        let lean = self.brain.program.ops.iter().find_map(|op| match op {
            Op::Sense(sense, arguments) if sense.signature.name == "wanted_class" => arguments.first().copied(),
            _ => None,
        });
        lean.map_or(0.0, |lean| self.number(lean))
    }
}
