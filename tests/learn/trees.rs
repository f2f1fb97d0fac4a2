//! Induction finds hidden trees, and prints them as a brain.

use fireteam::ai::learn::{Example, Question, Scale, Tree, induce};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::hidden;

/// The mean and the worst share of unseen cases that are got right, and the mean number of leaves.
fn accuracy(trees: u64, wrong: f64) -> (f64, f64, usize) {
    let scored = (0..trees).map(|seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let hidden = hidden::tree(4, &mut dice);
        let induced = induce(&hidden::SCALES, &hidden::examples(&hidden, wrong, &mut dice));
        let unseen = hidden::examples(&hidden, 0.0, &mut dice);
        (
            unseen.iter().filter(|case| induced.answer(&case.values) == case.label).count() as f64 / 1000.0,
            induced.leaves().len(),
        )
    });
    let (shares, leaves): (Vec<f64>, Vec<usize>) = scored.unzip();
    let figures = (
        shares.iter().sum::<f64>() / trees as f64,
        shares.iter().copied().fold(1.0, f64::min),
        leaves.iter().sum::<usize>() / leaves.len(),
    );
    println!("{wrong} wrong: {figures:?}");
    figures
}

#[test]
fn hidden_trees_are_found_again() {
    assert!(accuracy(20, 0.0).0 >= 0.95);
}

#[test]
fn wrong_labels_are_pruned_away() {
    let (share, _, leaves) = accuracy(20, 0.1);
    assert!(share >= 0.85 && leaves < 50);
}

#[test]
#[ignore = "prints the figures of the docs"]
fn five_hundred_hidden_trees_are_found_again() {
    assert!(accuracy(500, 0.0).0 >= 0.95 && accuracy(500, 0.1).0 >= 0.85);
}

#[test]
fn weight_settles_a_contradiction_and_nothing_breaks_it() {
    let case = |value, label, weight| Example { values: vec![value], label, weight };
    let induced = |examples: &[Example]| induce(&[Scale::Numeric], examples);
    assert_eq!(induced(&[case(1.0, 0, 1.0), case(1.0, 0, 1.0), case(1.0, 1, 3.0)]), Tree::Leaf(1));
    assert_eq!((induced(&[]), induced(&[case(1.0, 1, 0.0)])), (Tree::Leaf(0), Tree::Leaf(0)));
    let unknown = induced(&[case(f32::INFINITY, 1, 4.0), case(f32::MAX / 4.0, 0, 4.0), case(-3.0, 0, 4.0)]);
    assert_eq!([unknown.answer(&[f32::INFINITY]), unknown.answer(&[5.0])], [1, 0]);
    let close = induced(&[case(1.0, 0, 4.0), case(1.0f32.next_up(), 1, 4.0)]);
    assert_eq!([close.answer(&[1.0]), close.answer(&[1.0f32.next_up()])], [0, 1]);
}

#[test]
fn a_tree_prints_as_one_is_written_by_hand() {
    let inner = Tree::Ask(Question::Is(1, 0), Box::new([Tree::Leaf(1), Tree::Leaf(0)]));
    let tree = Tree::Ask(Question::Below(0, 0.5), Box::new([inner, Tree::Leaf(1)]));
    let ask = |question| {
        if let Question::Below(_, limit) = question { format!("health < {limit}") } else { "class == medic".into() }
    };
    assert_eq!(
        tree.to_toml("main", &ask, &|label| ["duck", "reload"][label].into()),
        "[decision.main]\nif = \"health < 0.5\"\nelse = \"reload\"\n\n\
         [decision.main.then]\nif = \"class == medic\"\nthen = \"reload\"\nelse = \"duck\"\n"
    );
}
