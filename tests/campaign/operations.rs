//! What a seed makes of an operation, and what its missions make of its soldiers.

use std::collections::BTreeSet;

use fireteam::content::Library;
use fireteam::levels::operation::{PLACES, Plan, STAGES};
use fireteam::levels::{Level, Recruit};
use fireteam::saves::progress::{Assignment, Operation, Progress, Purpose};
use fireteam::sim::Condition::{self, Dead, Downed, Standing};
use fireteam::sim::Side;

use super::progress::report;

/// Fights the first soldiers of the roll to these ends, and returns the operation.
fn fight(progress: &mut Progress, choice: usize, is_won: bool, ends: &[(Condition, u32)]) -> Operation {
    let (assignment, operation) = (Assignment::new(Purpose::Operation, None), progress.operation.as_mut().unwrap());
    operation.under_way = Some((choice, assignment.attempt));
    let fates: Vec<_> =
        operation.living().zip(ends).map(|(own, (end, health))| (own.name.as_str(), *end, *health)).collect();
    let report = report(is_won, &[], &fates);
    for attempt in [Assignment::new(Purpose::Operation, None), assignment.clone(), assignment] {
        progress.take_in(&attempt, &report);
    }
    progress.operation.clone().unwrap()
}

fn begun() -> Progress {
    let mut progress = Progress::default();
    progress.replace_operation(Some(Operation::new(7)));
    progress
}

#[test]
fn a_seed_gives_one_plan_with_rising_skill_a_real_choice_and_room_for_the_squad() {
    let library = Library::default();
    for seed in [0, 1, u64::MAX] {
        let plan = Plan::of(seed);
        assert!(plan == Plan::of(seed) && plan != Plan::of(seed ^ 2));
        for choice in 0..2 {
            assert!(plan.stages.iter().map(|offers| offers[choice].enemy.skill).is_sorted_by(|a, b| a < b));
        }
        for [safer, bolder] in &plan.stages {
            assert!(safer.recipe.mode != bolder.recipe.mode && safer.enemy.skill < bolder.enemy.skill);
            let level = Level::load(&bolder.recipe.file().unwrap(), &library).unwrap();
            let squad: &[Recruit] = &plan.soldiers[..PLACES];
            assert_eq!(level.recast(Side::Blue, squad, &library).unwrap().lineup(Side::Blue), squad);
        }
    }
}

#[test]
fn five_wins_bring_four_new_soldiers_and_end_it() {
    let mut progress = begun();
    for stage in 0..STAGES {
        assert_eq!(progress.operation.as_ref().unwrap().stage(), Some(stage));
        fight(&mut progress, 1, true, &[]);
    }
    let operation = progress.operation.clone().unwrap();
    let names: BTreeSet<&String> = operation.living().map(|own| &own.name).collect();
    assert_eq!((operation.stage(), operation.wins(), names.len()), (None, STAGES, 11));
}

#[test]
fn the_dead_stay_dead_a_rest_heals_and_a_defeat_loses_the_downed_and_the_operation() {
    let mut progress = begun();
    let healths = |operation: &Operation| Vec::from_iter(operation.living().take(2).map(|own| own.service.health()));
    let first = fight(&mut progress, 1, true, &[(Dead, 0), (Downed, 0), (Standing, 10)]);
    assert_eq!((first.soldiers[0].died_at.as_deref(), healths(&first)), (Some("Yard"), vec![40, 45]));
    let second = fight(&mut progress, 0, true, &[(Downed, 0), (Standing, 10)]);
    assert_eq!((second.living().count(), healths(&second)), (7, vec![100, 100]));
    let last = fight(&mut progress, 1, false, &[(Downed, 0), (Standing, 50)]);
    assert_eq!((last.living().count(), last.wins(), last.stage()), (6, 2, None));
    progress.replace_operation(None);
    assert_eq!(progress.past_operations, [last]);
}
