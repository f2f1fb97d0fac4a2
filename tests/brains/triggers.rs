//! A level's triggers.

use fireteam::sim::{Ending, Event, MAX_SOLDIERS, News, Outcome, Side};

use super::{ALONE, Trial, load};
use crate::support::{Sketch, at};

const SHOOTS: &str = "run = 'fire(foe)'\nquery.foe.among = 'enemies'";

fn level(drawing: &str, triggers: &str, brain: &str) -> Trial {
    Trial::new(Sketch::new(drawing).keys(triggers), &[("unit", brain)])
}

#[test]
fn reaching_a_place_springs_an_ambush_with_a_line() {
    let triggers = r#"trigger.ambush = { when = "?s.side == blue and ?s.x >= 4", once = true, then = ["spawn(red, gunner, tile(9, 0))", "speak(?s, 'Ambush!')", "announce('They were waiting.')"] }"#;
    let mut trial = level(ALONE, triggers, "run = 'move_to(tile(5, 0))'");
    assert_eq!(trial.run(5).battle.sim().standing(Side::Red), 1);
    trial.run(40);
    assert_eq!((trial.battle.sim().standing(Side::Red), trial.said()), (2, vec!["Ambush!"]));
    assert_eq!(trial.battle.sim().soldiers()[2].tile(), at(9, 0));
    let news = Event::News { what: News::Message("They were waiting.".into()) };
    assert_eq!(trial.events.iter().filter(|(_, event)| *event == news).count(), 1);
}

#[test]
fn a_trigger_wins_loses_or_draws() {
    let endings = [("win(red)", Some(Side::Red)), ("lose(red)", Some(Side::Blue)), ("win(neutral)", None)];
    for (action, winner) in endings {
        let mut trial = level(ALONE, &format!("trigger.end = {{ when = 'time >= 2', then = '{action}' }}"), "");
        assert_eq!(trial.run(50).battle.sim().outcome(), Some(Outcome { winner, reason: Ending::Trigger }));
        assert_eq!(trial.battle.sim().tick(), 20);
    }
}

#[test]
fn a_soldier_who_is_felled_changes_sides() {
    let triggers = "trigger.recruit = { when = '?s in everyone and felled_by(?s)', then = 'convert(?s, side(felled_by(?s)), medic)' }";
    let mut trial = level("R...r#r", triggers, SHOOTS);
    trial.until(|trial| trial.battle.sim().standing(Side::Blue) == 2);
    let recruit = trial.blue(1);
    assert_eq!((recruit.tile(), &*trial.battle.sim().rules().class(recruit.identity.class).name), (at(4, 0), "medic"));
}

#[test]
fn triggers_see_each_event_once_and_keep_count() {
    let triggers = "memory.wounds = 'number'
        trigger.count = { when = 'hurt_by(soldier(1))', then = 'set(wounds, wounds + 1)' }
        trigger.enough = { when = 'wounds == 2', then = 'win(red)' }";
    let mut trial = level("R...r", triggers, SHOOTS);
    assert_eq!(trial.run(100).battle.sim().outcome().unwrap().winner, Some(Side::Red));
    assert_eq!(trial.events.iter().filter(|(_, event)| matches!(event, Event::Hit { .. })).count(), 2);
}

#[test]
fn a_trigger_that_spawns_without_end_stops_at_the_soldier_limit_and_names_itself() {
    let field = format!("R#r{} {}", ".".repeat(57), vec![format!("##{}", ".".repeat(58)); 50].join(" "));
    let mut trial = level(
        &field,
        "trigger.breed = { when = '?s.side == red', each = true, then = 'spawn(red, rifleman, ?s)' }",
        "",
    );
    trial.run(14);
    assert_eq!(trial.battle.sim().soldiers().len(), MAX_SOLDIERS);
    assert!(matches!(trial.faults()[..], [fault] if fault.starts_with("`trigger.breed` went past the soldier limit")));
}

#[test]
fn a_trigger_that_fills_the_map_stops_too_and_the_others_go_on() {
    let triggers = "trigger.flood.then = 'spawn(red, rifleman, tile(3, 0))'\ntrigger.end = { when = 'time > 3', then = 'win(blue)' }";
    let mut trial = level("R#r...", triggers, "");
    assert_eq!(trial.run(50).battle.sim().outcome().unwrap().winner, Some(Side::Blue));
    assert!(matches!(trial.faults()[..], [fault] if fault.starts_with("`trigger.flood`")));
}

#[test]
fn no_brain_can_reach_the_real_world() {
    let uses = [
        "run.if = 'head_count(red) > 1'",
        "run = 'win(blue)'",
        "define.spy = 'soldier(3)'",
        "query.q = { among = 'enemies', where = 'soldier(0)' }",
    ];
    for (tier, written) in ["unit", "group", "master"].into_iter().flat_map(|tier| uses.map(|written| (tier, written)))
    {
        let faults = load(&format!("tier = '{tier}'\n{written}")).unwrap_err();
        assert!(faults.all()[0].message.contains("reaches the real world"), "{faults}");
    }
    assert_eq!(load("tier = 'trigger'").unwrap_err().all()[0].message, "unknown tier `trigger`");
}
