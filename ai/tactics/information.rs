//! The value of information: what a scout or a beacon is worth before it has found anything.

/// The mean utility of the best plan for each answer, less the utility of the best plan now. `chance` is that of the
/// answer being yes, and each plan is its utility if yes and if no. It is never negative, and it is zero when one
/// plan is best either way or the answer is certain.
///
/// ```
/// # use fireteam::ai::tactics::value_of_information;
/// let (go_through, go_round) = ([-10.0, 5.0], [1.0, 1.0]);
/// assert_eq!(value_of_information(0.5, &[go_through, go_round]), 2.0);
/// assert_eq!(value_of_information(0.0, &[go_through, go_round]), 0.0);
/// ```
pub fn value_of_information(chance: f32, plans: &[[f32; 2]]) -> f32 {
    let chance = chance.clamp(0.0, 1.0);
    let best = |chance: f32| plans.iter().map(|[yes, no]| chance * yes + (1.0 - chance) * no).fold(f32::MIN, f32::max);
    (chance * best(1.0) + (1.0 - chance) * best(0.0) - best(chance)).max(0.0)
}
