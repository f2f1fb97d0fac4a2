//! Thinking allocates nothing, once the shared buffers have grown.

use super::samples::{FORMS, Thinkers};

#[test]
fn a_think_allocates_nothing_in_any_form() {
    let query = "query.mate = { among = 'allies', radius = 3, score = 'it.hp' }
        rule.pair = { when = '?s in friends and ?s == mate', then = ['watch(?s)'], cooldown = 1 }
        rule.look = { then = 'wait(1)' }
        rules.main.arbiter = 'least_recent'";
    for (form, brain) in FORMS.into_iter().chain([("queries and variables", query)]) {
        let mut thinkers = Thinkers::new(brain, 0.1);
        let mut decisions = 0;
        for _ in 0..200 {
            thinkers.tick();
            decisions += thinkers.team.decisions().len() as u64;
        }
        assert!(decisions >= Thinkers::SOLDIERS, "{form} decides nothing");
        assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| thinkers.tick())).count_total, 0, "{form}");
    }
}
