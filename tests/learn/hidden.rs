//! Random trees for induction to find again.

use fireteam::ai::learn::{Example, Question, Scale, Tree};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Dice;

use Scale::{Named, Numeric};

pub const SCALES: [Scale; 8] = [Numeric, Named, Numeric, Numeric, Named, Numeric, Named, Numeric];
const NAMES: usize = 4;
const LABELS: usize = 3;

/// A full tree of so many questions to a leaf, with one of three labels on each.
pub fn tree(depth: u32, dice: &mut Dice) -> Tree {
    if depth == 0 {
        return Tree::Leaf(dice.random_range(0..LABELS));
    }
    let attribute = dice.random_range(0..SCALES.len());
    let question = match SCALES[attribute] {
        Numeric => Question::Below(attribute, dice.random_range(20.0..80.0)),
        Named => Question::Is(attribute, dice.random_range(0..NAMES)),
    };
    Tree::Ask(question, Box::new([(); 2].map(|()| tree(depth - 1, dice))))
}

/// A thousand cases, of which a share have a wrong label.
pub fn examples(hidden: &Tree, wrong: f64, dice: &mut Dice) -> Vec<Example> {
    let mut example = || {
        let value =
            |scale| if scale == Numeric { dice.random_range(0.0..100.0) } else { dice.random_range(0..NAMES) as f32 };
        let values = SCALES.map(value).to_vec();
        let slip = if dice.random_bool(wrong) { dice.random_range(1..LABELS) } else { 0 };
        Example { label: (hidden.answer(&values) + slip) % LABELS, values, weight: 1.0 }
    };
    (0..1000).map(|_| example()).collect()
}
