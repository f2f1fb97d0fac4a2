//! Decision trees, utility choices and queries.

use fireteam::ai::adu::Adu;
use fireteam::ai::script::Value;
use fireteam::sim::{Member, Side};

use super::Trial;
use super::trial::{FIRST, noting};
use crate::support::{Sketch, at};

#[test]
fn a_decision_tree_sorts_soldiers_by_its_questions() {
    let brain = "[decision.main]
        if = 'health < 50%'
        then = 'note(1)'
        else = { match = 'class', case = { medic = 'note(2)', Sniper = 'note(3)' }, else = 'note(4)' }";
    let mut trial = Trial::new(Sketch::new("MMSR#r").unit(Side::Blue, 0, "health = 20"), &[("unit", &noting(brain))]);
    trial.run(1);
    assert_eq!(
        [0, 1, 2, 3].map(|member| trial.recall(Adu::Unit(Member(member)), "notes")),
        [1.0, 2.0, 3.0, 4.0].map(Value::Number)
    );
}

#[test]
fn a_decision_tree_halts_the_branch_that_it_leaves() {
    let mut trial =
        Trial::alone("decision.main = { if = 'time < 1', then = 'move_to(tile(9, 0))', else = ['note(1)', 'idle'] }");
    assert_eq!(trial.run(50).notes(), 1);
    assert!((2..=4).contains(&trial.blue(0).tile().x));
}

#[test]
fn commitment_stops_a_near_tie_from_dithering() {
    let changes = |commitment: f32| {
        let brain = format!(
            "[utility.main]
            commitment = {commitment}
            option.steady = {{ score = 0.5, run = ['note(1)', 'idle'] }}
            option.wavering = {{ score = 'if(time > 4, 0.9, 0.45 + 0.1 * modulo(floor(time), 2))', run = ['note(2)', 'idle'] }}"
        );
        Trial::alone(&brain).run(60).notes()
    };
    assert_eq!((changes(0.0), changes(0.25)), (121_212, 12));
}

#[test]
fn factors_multiply_and_an_option_that_fails_gives_way() {
    let brain = "[utility.main.option]
        vetoed = { score = [100, 'moving'], run = 'note(9)' }
        best = { score = [4, 0.5], run = ['note(1)', { if = 'false' }] }
        worst = { score = [9, 0.1], run = 'note(9)' }
        second = { score = 'logistic(hp, 0, 1)', run = 'note(2)' }";
    assert_eq!(Trial::alone(brain).run(1).notes(), 12);
}

#[test]
fn a_motive_is_chosen_first_and_then_an_option_that_serves_it() {
    let brain = "[utility.main]
        motive = { survive = '1 - health', fight = 0.5 }
        option.charge = { serves = 'fight', score = 100, run = 'note(1)' }
        option.hide = { serves = 'survive', score = 0.1, run = 'note(2)' }
        option.flee = { serves = 'survive', score = 0.2, run = 'note(3)' }";
    let choice = |health: u32| {
        let sketch = Sketch::new(super::ALONE).unit(Side::Blue, 0, &format!("health = {health}"));
        Trial::new(sketch, &[("unit", &noting(brain))]).run(1).notes()
    };
    assert_eq!([90, 20].map(choice), [1, 3]);
}

#[test]
fn a_query_gives_its_best_its_score_a_count_and_a_total_for_anyone() {
    let asked = |expression: &str| {
        let query =
            "query.mate = { among = 'friends', radius = 4, where = 'it != me', score = ['it.hp', '-distance(it)'] }";
        Trial::of("R.S.G...E#r", &noting(&format!("{query}\nrun = 'set(notes, {expression})'"))).run(1).notes()
    };
    assert_eq!(["mate.x", "score(mate)", "count(mate)", "total(mate)", "mate.mate.x"].map(asked), [4, 106, 2, 184, 8]);
}

#[test]
fn a_query_with_nearest_weighs_only_so_many() {
    let furthest = |nearest: u32| {
        let query = format!("query.far = {{ among = 'friends', nearest = {nearest}, score = 'it.x' }}");
        Trial::of("R...E.S.G#r", &noting(&format!("{query}\nrun = 'set(notes, far.x)'"))).run(1).notes()
    };
    assert_eq!([0, 1, 2, 3, 4, 99].map(furthest), [0, 0, 4, 6, 8, 8]);
}

#[test]
fn a_position_query_measures_by_the_walk() {
    let brain = "memory.spot = 'place'
        query.furthest = { among = 'tiles', radius = 9, score = 'travel' }
        run = 'set(spot, furthest)'";
    assert_eq!(Trial::of("R...#r ###.## ....##", brain).run(10).recall(FIRST, "spot"), Value::Place(at(0, 2)));
}
