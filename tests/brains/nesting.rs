//! Any form runs inside any other, on any tier.

use fireteam::ai::adu::{Adu, GroupId};
use fireteam::ai::script::Value;

use super::trial::{FIRST, noting};
use super::{ALONE, Trial};
use crate::support::Sketch;

/// Each form, as a definition called `NAME` that runs `BODY`.
const FORMS: [(&str, &str); 5] = [
    ("state", "state.NAME.run = BODY"),
    ("tree", "tree.NAME.selector = [{ if = 'false' }, BODY]"),
    ("rules", "rule.NAME = { in = 'NAME', when = 'time >= 0', then = BODY }"),
    ("decision", "decision.NAME = { if = 'time >= 0', then = BODY }"),
    ("utility", "utility.NAME.option.only = { score = 1, run = BODY }"),
];

#[test]
fn each_form_runs_and_is_halted_inside_each_other_on_each_tier() {
    for (tier, adu) in [("unit", FIRST), ("group", Adu::Group(GroupId(0))), ("master", Adu::Master)] {
        for ((outer, outer_text), (inner, inner_text)) in
            FORMS.iter().flat_map(|outer| FORMS.map(|inner| (outer, inner)))
        {
            let brain = noting(&format!(
                "tier = '{tier}'
                run.sequence = [{{ do = '{outer}.outer', until = 'time >= 3' }}, 'note(4)', 'idle']
                state.leaf = {{ run.sequence = ['note(1)', 'wait(1)', 'note(2)', 'idle'], exit = 'note(3)' }}
                {}\n{}",
                outer_text.replace("NAME", "outer").replace("BODY", &format!("'{inner}.inner'")),
                inner_text.replace("NAME", "inner").replace("BODY", "'state.leaf'"),
            ));
            // Only soldiers who look at their task have a commander.
            let brains = [("unit", "run.if = 'task == hold'"), (tier, &brain)];
            let notes = Trial::new(Sketch::new(ALONE), &brains).run(40).recall(adu, "notes");
            assert_eq!(notes, Value::Number(1234.0), "{inner} in {outer}, for a {tier}");
        }
    }
}

#[test]
fn a_definition_used_in_two_places_has_its_own_state_in_each() {
    let brain = "run.sequence = [{ parallel = ['tree.slow', ['wait(0.5)', 'tree.slow']] }, 'idle']
        tree.slow.sequence = ['note(1)', 'wait(1)', 'note(2)']";
    assert_eq!(Trial::alone(brain).run(30).notes(), 1122);
}

#[test]
fn whatever_is_called_main_runs_once_a_think_unless_something_else_runs_it() {
    let rule = "rule.mine.then = 'note(2)'";
    assert_eq!(Trial::alone(&format!("run = 'note(1)'\n{rule}")).run(2).notes(), 1212);
    let staged =
        format!("start = 'a'\nstate.a.go = [{{ to = 'b', when = 'time > 0' }}]\nstate.b.run = 'rules.main'\n{rule}");
    assert_eq!(Trial::alone(&staged).run(3).notes(), 22);
}
