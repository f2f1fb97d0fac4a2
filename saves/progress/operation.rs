//! How one operation stands.

use serde::{Deserialize, Serialize};

use super::{Report, Service};
use crate::levels::Recruit;
use crate::levels::operation::{Plan, Reward, STAGES};
use crate::sim::{Condition, Tick};

/// One of an operation's soldiers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Veteran {
    /// What they are called.
    pub name: String,
    /// The name of their class.
    pub class: String,
    /// Their record.
    pub service: Service,
    /// The title of the mission on which they died.
    pub died_at: Option<String>,
}

impl From<Recruit> for Veteran {
    fn from(Recruit { name, class, .. }: Recruit) -> Self {
        Self { name, class, service: Service::default(), died_at: None }
    }
}

/// A mission of an operation that has been fought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sortie {
    /// The level's title.
    pub title: String,
    /// Whether it was won.
    pub is_won: bool,
    /// How long it took.
    pub ticks: Tick,
}

/// A run of generated missions, which ends with the first defeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Operation {
    /// What decides its [`Plan`].
    pub seed: u64,
    /// The living and the dead.
    pub soldiers: Vec<Veteran>,
    /// The missions that have been fought.
    pub sorties: Vec<Sortie>,
    /// Which of the two on offer has been begun, and the attempt that alone counts.
    pub under_way: Option<(usize, u64)>,
}

impl Operation {
    /// At its start.
    pub fn new(seed: u64) -> Self {
        Self { seed, soldiers: Plan::of(seed).soldiers.into_iter().map(Veteran::from).collect(), ..Self::default() }
    }

    /// Those who can still fight.
    pub fn living(&self) -> impl Iterator<Item = &Veteran> {
        self.soldiers.iter().filter(|soldier| soldier.died_at.is_none())
    }

    /// How many missions have been won.
    pub fn wins(&self) -> usize {
        self.sorties.iter().filter(|sortie| sortie.is_won).count()
    }

    /// The index of the stage to be fought; none once it is over.
    pub fn stage(&self) -> Option<usize> {
        Some(self.wins()).filter(|wins| *wins == self.sorties.len() && *wins < STAGES && self.living().next().is_some())
    }

    pub(super) fn conclude(&mut self, attempt: u64, report: &Report) {
        let Some((stage, (choice, _))) = self.stage().zip(self.under_way.take_if(|(_, own)| *own == attempt)) else {
            return;
        };
        let offer = Plan::of(self.seed).stages[stage].get(choice).cloned();
        let reward = offer.and_then(|offer| offer.reward).filter(|_| report.is_won);
        for soldier in self.soldiers.iter_mut().filter(|soldier| soldier.died_at.is_none()) {
            let fate = report.fates.iter().find(|fate| fate.name == soldier.name);
            soldier.service = soldier.service.after(fate);
            if reward == Some(Reward::Rest) {
                soldier.service = soldier.service.after(None);
            }
            // Only a side that holds the field can bring its wounded in.
            let is_lost =
                |condition| condition != Condition::Standing && (condition != Condition::Downed || !report.is_won);
            soldier.died_at = fate.filter(|fate| is_lost(fate.condition)).map(|_| report.title.clone());
        }
        if let Some(Reward::Soldier(recruit)) = reward {
            self.soldiers.push(recruit.into());
        }
        self.sorties.push(Sortie { title: report.title.clone(), is_won: report.is_won, ticks: report.ticks });
    }
}
