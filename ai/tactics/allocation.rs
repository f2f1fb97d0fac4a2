//! Resource allocation trees: a side's strength by purpose and then by class, each with a wanted and an actual share.
//! The largest shortfall decides the next purchase and the next role. A second tree, of the enemies seen so far,
//! shifts the wanted shares towards what beats them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::{Lines, Located, Named, Report, Text};
use crate::sim::rules::{ClassId, Rules};
use crate::sim::{Condition, Observation};

/// The most leaves among which a shortfall is looked for.
const MOST_LEAVES: usize = 64;

/// What a soldier or a group is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Purpose {
    /// Taking ground.
    #[default]
    Attack,
    /// Keeping it.
    Defend,
    /// Finding the enemy.
    Scout,
    /// Helping the others.
    Support,
}

/// One purpose in a profile's allocation tree.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShareSpec {
    /// Its weight among the purposes.
    share: Located<f32>,
    /// The weight of each class within it.
    classes: Named<Located<f32>>,
}

/// One class within one purpose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// The purpose.
    pub purpose: Purpose,
    /// The class.
    pub class: ClassId,
    /// Its share of the whole, as wanted.
    pub wanted: f32,
    /// And as it is.
    pub actual: f32,
}

/// The shares that a profile wants.
#[derive(Clone, Debug, Default)]
pub struct Allocation {
    leaves: Vec<Leaf>,
    /// Each enemy class, and a class that beats it.
    counters: Vec<(ClassId, ClassId)>,
}

impl Allocation {
    pub(crate) fn read(shares: &Named<ShareSpec>, counters: &Named<Lines>, rules: &Rules, report: &mut Report) -> Self {
        let class_of = |name: &Text, report: &mut Report| {
            // A mod that drops a class need not rewrite every profile that has a share for it.
            (!rules.has_dropped_class(name)).then_some(())?;
            report.choose(name, "class", rules.classes().map(|(id, class)| (&class.name, id)))
        };
        let mut allocation = Self::default();
        for (name, spec) in shares {
            let purpose = report.variant(name, "purpose").unwrap_or_default();
            let share = report.bounded(spec.share, 0.0..=1000.0);
            let weights: Vec<_> = spec
                .classes
                .iter()
                .filter_map(|(class, weight)| Some((class_of(class, report)?, report.bounded(*weight, 0.0..=1000.0))))
                .collect();
            let total = weights.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
            allocation.leaves.extend(weights.into_iter().map(|(class, weight)| Leaf {
                purpose,
                class,
                wanted: share * weight / total,
                actual: 0.0,
            }));
            if allocation.leaves.len() > MOST_LEAVES {
                let message = format!("only the first {MOST_LEAVES} classes under `shares` are ever bought");
                report.warn(name.span, message, "list each class under fewer purposes");
            }
        }
        let total = allocation.leaves.iter().map(|leaf| leaf.wanted).sum::<f32>().max(f32::MIN_POSITIVE);
        allocation.leaves.iter_mut().for_each(|leaf| leaf.wanted /= total);
        for (enemy, beaten_by) in counters {
            let enemy = class_of(enemy, report);
            allocation.counters.extend(beaten_by.iter().filter_map(|counter| enemy.zip(class_of(counter, report))));
        }
        allocation
    }

    /// The tree as it stands. `own` is each standing soldier's purpose and class, and `lean` is the share of the
    /// wanted tree that is given over to counters once enemies have been seen.
    pub fn survey(
        &self,
        own: impl Iterator<Item = (Purpose, ClassId)> + Clone,
        seen: &Observation,
        lean: f32,
    ) -> impl Iterator<Item = Leaf> {
        // An enemy who has died still says something about what the enemy buys, but less.
        let sighted = seen.contacts.iter().filter(|contact| Some(contact.side) == seen.side.enemy());
        let sighted = sighted.filter_map(|contact| {
            Some((contact.class?, if contact.condition == Condition::Standing { 1.0 } else { 0.25 }))
        });
        let pull = move |class: ClassId| -> f32 {
            let homes = self.leaves.iter().filter(|leaf| leaf.class == class).count() as f32;
            let per_enemy = |enemy: ClassId| {
                let answers = self.counters.iter().filter(|(beaten, _)| *beaten == enemy);
                answers.clone().filter(|(_, counter)| *counter == class).count() as f32 / answers.count().max(1) as f32
            };
            sighted.clone().map(|(enemy, weight)| weight * per_enemy(enemy)).sum::<f32>() / homes
        };
        let total_pull: f32 = self.leaves.iter().map(|leaf| pull(leaf.class)).sum();
        let lean = if total_pull > 0.0 { lean.clamp(0.0, 1.0) } else { 0.0 };
        // Shares are taken of the squad as it will be after one more soldier.
        let size = own.clone().count() as f32 + 1.0;
        self.leaves.iter().map(move |leaf| Leaf {
            wanted: (1.0 - lean) * leaf.wanted + lean * pull(leaf.class) / total_pull.max(f32::MIN_POSITIVE),
            actual: own.clone().filter(|held| *held == (leaf.purpose, leaf.class)).count() as f32 / size,
            ..*leaf
        })
    }

    /// The leaf with the largest shortfall among those that pass a test. A purpose's own shortfall counts too.
    pub fn largest_shortfall(tree: impl Iterator<Item = Leaf>, is_eligible: impl Fn(&Leaf) -> bool) -> Option<Leaf> {
        let leaves: arrayvec::ArrayVec<Leaf, MOST_LEAVES> = tree.take(MOST_LEAVES).collect();
        let of_purpose = |purpose| {
            leaves.iter().filter(|leaf| leaf.purpose == purpose).map(|leaf| leaf.wanted - leaf.actual).sum::<f32>()
        };
        let shortfall = |leaf: &Leaf| leaf.wanted - leaf.actual + 0.5 * of_purpose(leaf.purpose);
        leaves
            .iter()
            .filter(|leaf| is_eligible(leaf))
            .rev()
            .max_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))
            .copied()
    }
}
