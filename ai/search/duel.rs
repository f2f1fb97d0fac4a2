//! A duel: one soldier against one, who take turns to choose a script. The enemy is taken to make the best reply.

use super::minimax::{self, Game};
use super::stand_in::Script;
use super::{Plan, Question, Stage};
use crate::sim::Who;

/// What either soldier may do, apart from the plans that the brain has listed for the first move.
const REPLIES: [Script; 4] = [Script::Stand, Script::Charge, Script::KeepDown, Script::Weave];
/// Two moves each.
const PLIES: usize = 4;
/// The unit-ticks after which the search goes no deeper.
const BUDGET: u32 = 6000;

struct Duel<'a> {
    stage: &'a mut Stage,
    question: &'a Question<'a>,
    plans: &'a [Plan],
}

impl Game for Duel<'_> {
    fn breadth(&self, ply: usize) -> usize {
        if ply == 0 { self.plans.len() } else { REPLIES.len() }
    }

    fn value(&mut self, line: &[usize]) -> f32 {
        let Self { stage, question, plans } = self;
        stage.raise_curtain(question, 0);
        let (plan, before) = (&plans[line[0]], stage.utility(question));
        let rounds = line.as_chunks::<2>().0;
        for (round, [ours, theirs]) in rounds.iter().enumerate() {
            if round == 0 {
                stage.adopt(&plan.task, question)
            } else {
                stage.scripts[0] = REPLIES[*ours]
            }
            stage.scripts[1] = REPLIES[*theirs];
            stage.play(0..question.ticks / rounds.len() as u32);
        }
        plan.value + stage.utility(question) - before
    }

    fn is_spent(&self) -> bool {
        self.stage.work > BUDGET
    }
}

impl Stage {
    pub(super) fn is_duel(&self, question: &Question<'_>) -> bool {
        matches!(self.scene.cast[..], [Who::Friend(_), Who::Contact(id)] if question.seen.contact(id).in_sight)
    }

    /// Adds to each plan's value the least that it comes to, whatever the enemy does.
    pub(super) fn duel(&mut self, question: &Question<'_>, plans: &mut [Plan]) {
        self.scene.sample(question, 0);
        let verdict = minimax::search(&mut Duel { stage: self, question, plans }, PLIES);
        plans.iter_mut().zip(verdict.values).for_each(|(plan, value)| plan.value = value);
    }
}
