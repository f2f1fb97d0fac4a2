//! No brain can hang, crash or exhaust the game, as it loads or as it runs.

use fireteam::ai::script::Value;
use fireteam::sim::{Event, Side};

use super::trial::{FIRST, noting};
use super::{ALONE, Trial, lines, load};
use crate::support::Sketch;

const CROWD: &str = "RRRRRRRRRRRRRRRRRRRR#r";

/// Trees that each run the next twice, down to `leaf`.
fn doubling(levels: usize, leaf: &str) -> String {
    let tree = |n| format!("tree.t{n}.do = ['tree.t{0}', 'tree.t{0}']", n + 1);
    format!("run = 'tree.t0'\n{}tree.t{levels} = {leaf}", lines(levels, tree))
}

#[test]
fn huge_deep_and_exploding_files_are_refused_with_one_error() {
    let long = "a".repeat(100_000);
    let defines = |count, body: &str| {
        let define = |n: usize| format!("define.d{n} = '{}'", body.replace("NEXT", &format!("d{}", n + 1)));
        format!("run.if = 'd0 > 0'\n{}define.d{count} = 1", lines(count, define))
    };
    let files = [
        ("16,384 nodes", doubling(24, "{ do = 'idle' }")),
        ("1 MiB of text", doubling(12, &format!("{{ do = \"say('{long}')\" }}"))),
        ("1 MiB of text", doubling(12, &format!("{{ do = 'idle', why = '{long}' }}"))),
        ("1 MiB of text", defines(60, "NEXT + NEXT")),
        ("256 levels", defines(1000, "NEXT")),
        ("64 levels", format!("run = 'tree.t0'\n{}", lines(1000, |n| format!("tree.t{n}.do = 'tree.t{}'", n + 1)))),
        ("64 levels", format!("run = {}'idle'{}", "[".repeat(70), "]".repeat(70))),
        ("64 levels", format!("run.if = '{}1{}'", "(".repeat(100), ")".repeat(100))),
        ("64 levels", format!("run.if = '{}armed'", "not ".repeat(500))),
        ("1000 words", format!("run.if = '1{}'", " + 1".repeat(100_000))),
        ("8 dots", format!("run.if = 'me{}'", ".position".repeat(400))),
        ("32 clauses", format!("rule.r = {{ when = 'armed{}', then = 'idle' }}", " and armed".repeat(400))),
        ("4,096 names", lines(10_000, |n| format!("state.s{n} = {{}}"))),
        ("100 characters", format!("state.{long} = {{}}")),
        ("32 items", format!("run.random_selector = [{}]", "'idle', ".repeat(33))),
    ];
    for (limit, text) in files {
        let faults = load(&text).expect_err(limit);
        let messages = Vec::from_iter(faults.errors().map(|fault| &fault.message));
        assert!(matches!(messages[..], [message] if message.contains(limit)), "{limit}: {messages:?}");
    }
}

#[test]
fn the_deepest_brain_that_loads_fits_the_stack() {
    let when = " and armed".repeat(31);
    let script = |n| format!("rule.r{n} = {{ in = 's{n}', when = 'armed{when}', then = 'rules.s{}' }}", n + 1);
    let query = |n| format!("query.q{n} = {{ among = 'friends', score = 'score(q{}){}' }}", n + 1, " + 0".repeat(250));
    let brain = format!(
        "run = 'rules.s0'\n{}{}query.q8 = {{ among = 'friends', score = 7 }}\nrule.last = {{ in = 's30', then = 'note(score(q0))' }}",
        lines(30, script),
        lines(8, query),
    );
    assert_eq!(Trial::alone(&brain).run(1).notes(), 7);
}

#[test]
fn a_rule_that_blows_the_budget_is_named_and_switched_off_and_the_rest_go_on() {
    let rules = [
        "{ when = '?a.armed and ?b.armed and ?c.armed and ?d.armed and ?e.armed and ?f.moving', then = 'idle' }",
        "{ when = 'count(?n)', each = true, add = 'count(?n + 1)' }",
        "{ when = 'outer', then = 'idle' }",
        "{ then = ['wait(0.2)', { if = 'outer' }] }",
    ];
    for rule in rules {
        let brain = format!(
            "facts.count = ['number']
            {}
            rule.seed = {{ once = true, add = 'count(0)' }}
            rule.greedy = {rule}
            rule.modest = {{ when = 'time == 1', then = 'note(1)' }}",
            nested_queries()
        );
        let sketch = Sketch::new(CROWD).unit(Side::Blue, 0, "brain = 'greedy'");
        let mut trial = Trial::new(sketch, &[("greedy", &noting(&brain))]);
        assert_eq!(trial.run(15).notes(), 1, "{rule}");
        assert_eq!(
            trial.faults(),
            ["`rule.greedy` went past the work budget of 200000 steps a think, so it is switched off"]
        );
    }
}

/// Queries that each ask the next about every soldier, with so many between that no answer is kept.
fn nested_queries() -> String {
    let query = |n| {
        format!("query.q{n} = {{ among = 'friends', score = ['score(it.q{0})', 'score(it.position.q{0})'] }}", n + 1)
    };
    format!("define.outer = 'q0'\n{}query.q6.among = 'friends'", lines(6, query))
}

#[test]
fn a_query_that_blows_the_budget_is_named_and_decides_nothing() {
    let brain = format!(
        "start = 'a'\nstate.a.go = [{{ to = 'b', when = 'not outer or not armed' }}]\nstate.b = {{}}\n{}",
        nested_queries()
    );
    let mut trial = Trial::new(Sketch::new(CROWD).unit(Side::Blue, 0, "brain = 'greedy'"), &[("greedy", &brain)]);
    assert_eq!(trial.run(20).status(0), "a");
    assert!(
        matches!(trial.faults()[..], [fault] if fault.starts_with("the query `q") && fault.ends_with("rests for ten seconds"))
    );
}

#[test]
fn facts_stop_at_their_limit() {
    let rule = |n| format!("rule.r{n}.add = 'seen({n}, time)'");
    let mut trial = Trial::alone(&format!("facts.seen = ['number', 'number']\n{}", lines(20, rule)));
    assert_eq!(trial.run(250).facts("seen"), 4096);
    assert!(trial.faults()[0].contains("went past the limit of 4,096 facts"));
}

#[test]
fn loops_that_never_end_yield_at_each_think() {
    let loops = [
        "start = 'a'\nstate.a.go = [{ to = 'b' }]\nstate.b.go = [{ to = 'a' }]",
        "run = { until_fail = true, do = { until_fail = true, do = [] } }",
        "run = { repeat = 1e30, do = 'wait(0)' }",
        "facts.on = false\nrule.a = { when = 'on', remove = 'on' }\nrule.b = { when = 'not on', add = 'on' }",
    ];
    for brain in loops {
        assert_eq!(Trial::alone(&format!("{brain}\ntree.main.do = 'note(1)'")).run(3).faults(), [""; 0], "{brain}");
    }
}

#[test]
fn a_loop_cannot_flood_the_log() {
    let triples = "when = '?a.armed and ?b.armed and ?c.armed', each = true";
    let mut trial =
        Trial::of(CROWD, &format!("rule.r = {{ {triples}, then.random_selector = [[], []] }}\nthinks_every = 0.1"));
    assert_eq!(trial.run(1).decided().len(), 20 * 64);
    let chatter = format!("trigger.chatter = {{ {triples}, then = \"announce('Again.')\" }}");
    let mut trial = Trial::new(Sketch::new(CROWD).keys(&chatter), &[]);
    assert!(trial.run(10).events.iter().filter(|(_, event)| matches!(event, Event::News { .. })).count() <= 1000);
    assert!(trial.faults()[0].starts_with("`trigger.chatter`"));
}

#[test]
fn arithmetic_always_has_a_result() {
    let huge = "power(10, 38)";
    let cases = [
        ("1 / 0".to_owned(), 0.0),
        ("0 / 0".to_owned(), 0.0),
        ("modulo(5, 0)".to_owned(), 0.0),
        ("power(-1, 0.5)".to_owned(), 0.0),
        (format!("{huge} * {huge}"), f32::MAX),
        (format!("-{huge} * {huge}"), f32::MIN),
        (format!("{huge} * {huge} - {huge} * {huge}"), 0.0),
        ("9".repeat(100), f32::MAX),
        ("rising(1, 1, 1)".to_owned(), 1.0),
        ("none + 1".to_owned(), 0.0),
        ("if(none < 1 or none >= 1, 1, 2)".to_owned(), 2.0),
    ];
    for (expression, expected) in cases {
        assert_eq!(
            Trial::alone(&format!("run = 'set(notes, {expression})'")).run(1).number("notes"),
            expected,
            "{expression}"
        );
    }
}

#[test]
fn a_target_that_has_gone_makes_actions_fail() {
    let brain = "memory.target = 'soldier'
        query.foe.among = 'enemies'
        run.sequence = [
          { do = 'idle', until = 'foe' }, 'set(target, foe)', { do = 'idle', until = 'time > 3' },
          { do = 'fire(target)', invert = true }, { do = 'move_to(foe)', invert = true }, 'note(1)', 'idle',
        ]";
    let desertion = "trigger.desert = { when = 'time == 2', then = 'convert(soldier(1), blue)' }";
    let mut trial = Trial::new(Sketch::new(&ALONE.replace("..#", ".r#")).keys(desertion), &[("unit", &noting(brain))]);
    assert_eq!(trial.run(50).notes(), 1);
    assert!(matches!(trial.recall(FIRST, "target"), Value::Contact(_)));
}
