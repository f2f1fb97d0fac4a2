//! Utility choices.
//!
//! Every option is scored at each think, as the product of its factors, and the best runs: of equals, the first. The
//! running one gets a commitment bonus, so that near ties do not dither. One that scores nothing is out, and one that
//! fails gives way to the next best. With none left, the choice fails.
//!
//! A choice in two stages is a choice of motives, each of which is a choice of options.

use super::NodeId;
use super::reason::Cause;
use crate::ai::script::program::{OpId, Register};
use crate::ai::script::{Context, Status, Value};

#[derive(Debug)]
pub(super) struct Utility {
    pub commitment: Option<OpId>,
    /// For each child: the factors of its score, and where the score is kept.
    pub scores: Vec<(Vec<OpId>, Register)>,
}

impl Context<'_> {
    #[inline(never)]
    pub(super) fn choose_by_score(&mut self, id: NodeId, utility: &Utility, children: &[NodeId]) -> Status {
        let before = self.mind[id];
        let running = before.is_running().then_some(usize::from(before.index));
        for (index, (factors, register)) in utility.scores.iter().enumerate() {
            let bonus = utility.commitment.filter(|_| running == Some(index)).map_or(0.0, |bonus| self.number(bonus));
            let score = self.product(factors) * (1.0 + bonus);
            self.mind[*register] = Value::number(score);
        }
        while let Some((index, score)) = self.best_option(utility, None) {
            let reasons = self.outbox.reasons.len();
            let is_new = usize::from(before.index) != index || !before.is_going_well();
            if is_new {
                let rival = self.best_option(utility, Some(index)).map(|(rival, score)| (children[rival], score));
                self.readings.clear();
                self.decide(children[index], Cause::Scored(score, rival));
            }
            let status = self.tick(children[index]);
            if status != Status::Failure {
                running.filter(|left| *left != index).into_iter().for_each(|left| self.halt(children[left]));
                self.mind[id].index = index as u16;
                return status;
            }
            if is_new {
                self.outbox.reasons.truncate(reasons);
            }
            self.mind[utility.scores[index].1] = Value::Number(0.0);
        }
        Status::Failure
    }

    /// Stops at the first zero, so the cheap factors are best put first.
    fn product(&mut self, factors: &[OpId]) -> f32 {
        factors
            .iter()
            .try_fold(1.0, |product, factor| Some(product * self.number(*factor)).filter(|product| *product > 0.0))
            .unwrap_or(0.0)
    }

    fn best_option(&mut self, utility: &Utility, except: Option<usize>) -> Option<(usize, f32)> {
        self.spend(utility.scores.len() as u32);
        let scores =
            utility.scores.iter().map(|(_, register)| self.mind[*register].as_number().unwrap_or(0.0)).enumerate();
        scores
            .filter(|(index, score)| *score > 0.0 && Some(*index) != except && self.fuel > 0)
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}
