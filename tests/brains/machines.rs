//! State machines, and fuzzy states.

use fireteam::sim::{Member, Side};

use super::Trial;

#[test]
fn a_state_enters_once_updates_at_each_think_and_exits_before_the_next_enters() {
    let brain = "start = 'a'
        state.a = { enter = 'note(1)', run = 'note(2)', exit = 'note(3)', go = [{ to = 'b', when = 'time_in_state > 0.25' }] }
        state.b.enter = 'note(4)'";
    assert_eq!(Trial::alone(brain).run(10).notes(), 122_234);
}

#[test]
fn an_exit_can_ask_how_long_its_state_lasted() {
    let brain = "start = 'a'
        state.a = { exit = 'set(notes, time_in_state)', go = [{ to = 'b', when = 'time >= 2' }] }
        state.b = {}";
    assert_eq!(Trial::alone(brain).run(30).notes(), 2);
}

#[test]
fn nested_states_enter_from_the_outside_and_exit_from_the_inside() {
    let brain = "start = 'outer'
        state.outer = { start = 'a', enter = 'note(1)', exit = 'note(6)', go = [{ to = 'away', when = 'time >= 1' }] }
        state.a = { in = 'outer', enter = 'note(2)', exit = 'note(3)', go = [{ to = 'b', when = 'time >= 0.5' }] }
        state.b = { in = 'outer', enter = 'note(4)', exit = 'note(5)' }
        state.away.enter = 'note(7)'";
    assert_eq!(Trial::alone(brain).run(20).notes(), 1_234_567);
}

#[test]
fn a_transition_from_any_state_beats_the_states_own_and_previous_returns() {
    let brain = "start = 'a'
        go = [{ to = 'alarm', when = 'time in 1..1.5 or time in 3..3.5' }]
        state.a = { enter = 'note(1)', go = [{ to = 'b', when = 'time >= 1' }] }
        state.b.enter = 'note(2)'
        state.alarm = { enter = 'note(9)', go = [{ to = 'previous', when = 'time_in_state > 0.7' }] }";
    assert_eq!(Trial::alone(brain).run(50).notes(), 191_292);
}

#[test]
fn previous_at_the_top_of_the_file_returns_from_whatever_state_is_active() {
    let brain = "start = 'a'
        go = [{ to = 'previous', when = 'notes == 123' }]
        state.a = { enter = 'note(1)', go = [{ to = 'b' }] }
        state.b = { enter = 'note(2)', go = [{ to = 'c', when = 'notes == 12' }] }
        state.c.enter = 'note(3)'";
    assert_eq!(Trial::alone(brain).run(5).notes(), 1232);
}

#[test]
fn leaving_a_state_halts_its_action() {
    let brain = "start = 'walk'
        state.walk = { run = 'move_to(tile(9, 0))', go = [{ to = 'rest', when = 'x == 3' }] }
        state.rest = {}";
    assert!((3..=4).contains(&Trial::alone(brain).run(60).blue(0).tile().x));
}

#[test]
fn transitions_can_tell_how_a_run_ended() {
    let ends_in = |run: &str| {
        let brain = format!(
            "start = 'try'
            state.try = {{ run = '{run}', go = [{{ to = 'won', when = 'succeeded' }}, {{ to = 'lost', when = 'failed' }}] }}
            state.won = {{}}
            state.lost = {{}}"
        );
        Trial::alone(&brain).run(20).status(0).to_owned()
    };
    assert_eq!(["move_to(tile(2, 0))", "move_to(tile(11, 0))", "idle"].map(ends_in), ["won", "lost", "try"]);
}

#[test]
fn the_innermost_pose_and_status_are_shown() {
    let brain = "start = 'outer'
        state.outer = { start = 'plain_one', pose = '^' }
        state.plain_one = { in = 'outer', go = [{ to = 'low', when = 'time >= 1' }] }
        state.low = { in = 'outer', pose = '_', status = 'keeping down' }";
    let mut trial = Trial::alone(brain);
    for expected in [(Some('^'), "plain one"), (Some('_'), "keeping down")] {
        trial.run(8);
        assert_eq!((trial.battle.team(Side::Blue).pose(Member(0)), trial.status(0)), expected);
    }
}

#[test]
fn a_machine_inside_a_tree_ends_with_its_result_and_starts_afresh() {
    let brain = "run = { sequence = ['state.job', 'note(3)', 'state.job', 'note(4)', 'idle'] }
        state.job.start = 'work'
        state.work = { in = 'job', enter = 'note(1)', go = [{ to = 'done' }] }
        state.done = { in = 'job', result = 'success' }";
    assert_eq!(Trial::alone(brain).run(3).notes(), 1314);
    assert_eq!(Trial::alone(&brain.replace("success", "failure")).run(3).notes(), 111);
}

#[test]
fn degrees_combine_by_and_or_not_very_and_somewhat_and_blend_outputs() {
    let cases = [
        ("calm", 0.25),
        ("calm and shaken", 0.25),
        ("calm or shaken", 0.64),
        ("not calm", 0.75),
        ("very calm", 0.0625),
        ("somewhat shaken", 0.8),
        ("not very calm and somewhat shaken", 0.8),
        ("calm and armed", 0.25),
        ("peak(3, 0, 2, 4)", 0.5),
        ("blend(calm, 8, not calm, 4)", 5.0),
        ("blend(0%, 8, 0%, 4)", 0.0),
    ];
    for (expression, expected) in cases {
        let brain = format!(
            "fuzzy = {{ calm.degree = 'falling(hp, 25, 125)', shaken.degree = 'rising(hp, 36, 136)' }}
            run = 'set(notes, {expression})'"
        );
        let found = Trial::alone(&brain).run(1).number("notes");
        assert!((found - expected).abs() < 1e-5, "`{expression}` is {found}");
    }
}

#[test]
fn a_degree_changes_no_faster_than_its_rate() {
    let mut trial = Trial::alone("fuzzy.fear = { degree = 'time > 0', rate = 0.25 }\nrun = 'set(notes, fear)'");
    assert!((trial.run(21).number("notes") - 0.5).abs() < 1e-4);
    assert_eq!(trial.run(30).number("notes"), 1.0);
}

#[test]
fn a_chance_is_for_each_second_however_often_a_soldier_thinks() {
    let crowd = ["RRRRRRRRRRRRRRRRRRRR##"; 20].join(" ") + " #####################r";
    for interval in [0.1, 1.0] {
        let brain = format!(
            "thinks_every = {interval}\nstart = 'a'\nstate.a.go = [{{ to = 'b', chance = '50%' }}]\nstate.b = {{}}"
        );
        let mut trial = Trial::of(&crowd, &brain);
        trial.run(21);
        let left = (0..400).filter(|member| trial.status(*member) == "a").count();
        assert!((74..=126).contains(&left), "{left} of 400 are left at an interval of {interval}");
    }
}
