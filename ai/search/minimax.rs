//! Minimax with alpha-beta pruning and iterative deepening.
//!
//! The searcher takes the move of the highest value, and the enemy the reply of the lowest. `alpha` is what the
//! searcher can already get elsewhere, and `beta` what the enemy can already hold them to. Once those meet, nobody
//! would come this way, and the remaining moves are skipped.
//!
//! A position is the line of moves that leads to it, so nothing is copied or undone.

/// A game in which the searcher moves first, and the two sides then take turns.
pub trait Game {
    /// How many moves there are at a ply, counted from 0. It is at least 1.
    fn breadth(&self, ply: usize) -> usize;

    /// What a line of moves is worth to the searcher. A line may stop short of the game's end.
    fn value(&mut self, line: &[usize]) -> f32;

    /// Whether the work allowed has been used up.
    fn is_spent(&self) -> bool {
        false
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The best first move.
    pub best: usize,
    /// The value of each first move: exact for the best, and for each other an upper bound that is below the best's.
    pub values: Vec<f32>,
    /// The plies that were searched in full.
    pub depth: usize,
}

/// Searches one round deeper at a time, up to `plies`, until the work runs out. The first round is always finished, so
/// there is always an answer, and each round's best move is tried first in the next.
///
/// ```
/// # use fireteam::ai::search::minimax::{Game, search};
/// struct Table([[f32; 2]; 2]);
/// impl Game for Table {
///     fn breadth(&self, _: usize) -> usize { 2 }
///     fn value(&mut self, line: &[usize]) -> f32 { self.0[line[0]][line[1]] }
/// }
/// assert_eq!(search(&mut Table([[9.0, -5.0], [1.0, 2.0]]), 2).best, 1);
/// ```
pub fn search(game: &mut impl Game, plies: usize) -> Verdict {
    let mut verdict = Verdict { best: 0, values: Vec::new(), depth: 0 };
    while verdict.depth < plies {
        let mut search =
            Search { game, line: Vec::new(), plies: plies.min(verdict.depth + 2), may_stop: verdict.depth > 0 };
        let Some(deeper) = search.root(verdict.best) else { break };
        verdict = deeper;
    }
    verdict
}

struct Search<'a, G> {
    game: &'a mut G,
    line: Vec<usize>,
    plies: usize,
    may_stop: bool,
}

impl<G: Game> Search<'_, G> {
    fn root(&mut self, favourite: usize) -> Option<Verdict> {
        let breadth = self.game.breadth(0);
        let mut verdict = Verdict { best: favourite, values: vec![f32::NEG_INFINITY; breadth], depth: self.plies };
        for choice in [favourite].into_iter().chain((0..breadth).filter(|choice| *choice != favourite)) {
            let to_beat = verdict.values[verdict.best];
            let value = self.after(choice, to_beat, f32::INFINITY)?;
            // A move that was cut off at an equal value may be worse, and is no better.
            verdict.values[choice] = if value == to_beat { value.next_down() } else { value };
            if value > to_beat {
                verdict.best = choice;
            }
        }
        Some(verdict)
    }

    /// The value after one more move. Outside `alpha..beta` it is only a bound.
    fn after(&mut self, choice: usize, alpha: f32, beta: f32) -> Option<f32> {
        self.line.push(choice);
        let value = self.alpha_beta(alpha, beta);
        self.line.pop();
        value
    }

    fn alpha_beta(&mut self, mut alpha: f32, mut beta: f32) -> Option<f32> {
        let ply = self.line.len();
        if ply == self.plies {
            return (!self.may_stop || !self.game.is_spent()).then(|| self.game.value(&self.line));
        }
        let is_ours = ply.is_multiple_of(2);
        let mut best = if is_ours { f32::NEG_INFINITY } else { f32::INFINITY };
        for choice in 0..self.game.breadth(ply) {
            let value = self.after(choice, alpha, beta)?;
            if is_ours {
                best = best.max(value);
                alpha = alpha.max(best);
            } else {
                best = best.min(value);
                beta = beta.min(best);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }
}
