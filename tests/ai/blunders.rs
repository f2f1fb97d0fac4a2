//! Each blunder has a cause, a tell and a log line, and punishing it wins what would otherwise be lost.

use fireteam::battle::report::log_tick;
use fireteam::content::{File, Kind, Library};
use fireteam::sim::{Member, Side};

use super::bout::{Bout, openings, scenario, with_brains};
use crate::support::Sketch;

const BLUNDERS: [&str; 7] =
    ["tunnel_vision", "over_chase", "stale_intelligence", "bunching", "early_go", "careless_reload", "warning_shot"];

/// The content, with no blunder ever made but one, which always is.
fn only(blunder: Option<&str>) -> Library {
    let chance = |name| format!("blunder.{name}.chance = [[0, {}]]\n", u8::from(Some(name) == blunder));
    openings().with(&File::from_text(Kind::Skills, "skills", &BLUNDERS.map(chance).concat()))
}

#[test]
fn punishing_a_blunder_wins_what_would_be_lost() {
    for name in BLUNDERS {
        let wins = |mut library: Library| {
            let level = library.open(Kind::Level, name).unwrap();
            let scenario = scenario(&level, ["punisher:veteran", "balanced:veteran"], &library);
            (0..10).filter(|seed| Bout::of(&scenario, *seed).battle.finish().winner == Some(Side::Blue)).count()
        };
        let (punished, sound) = (wins(only(Some(name))), wins(only(None)));
        assert!(punished >= 7 && sound <= 3, "{name}: {punished} wins of 10 with it, and {sound} without");
    }
}

#[test]
fn a_blunder_shows_on_the_map_while_it_lasts_and_is_logged_once_with_its_cause() {
    let mut library = only(Some("warning_shot"));
    let level = library.open(Kind::Level, "warning_shot").unwrap();
    let mut bout = Bout::of(&scenario(&level, ["idle", "balanced"], &library), 1);
    let (mut log, mut marks) = (Vec::new(), Vec::new());
    for _ in 0..28 {
        log_tick(&bout.run(1).battle, &mut log).unwrap();
        marks.push(bout.battle.team(Side::Red).pose(Member(0)));
    }
    marks.dedup();
    assert_eq!(marks, [None, Some('\''), None]);
    let log = String::from_utf8(log).unwrap();
    let lines: Vec<_> = log.lines().filter(|line| line.contains(r#""event":"blunder""#)).collect();
    assert!(
        matches!(lines[..], [line] if line.contains("warning_shot") && line.contains("has not seen them")),
        "{lines:?}"
    );
}

#[test]
fn a_mod_defines_a_blunder_of_its_own() {
    let skills =
        "[blunder.daydream]\nchance = [[0, 1], [100, 0]]\ntell = 'dreaming'\nmark = 'z'\nopening = 'walk past'";
    let brain = "start = 'awake'
        state.awake.go = [{ to = 'asleep', when = 'lull > 1', chance = 'temptation(daydream)' }]
        state.asleep.run = 'blunder(daydream)'";
    let library = Library::default().with(&File::from_text(Kind::Skills, "skills", skills));
    let players = ["dreamer:recruit", "dreamer:nemesis"];
    let mut bout = Bout::of(&with_brains(&Sketch::new("R#r"), players, &[("dreamer", brain)], library), 1);
    bout.run(50);
    let tell = |side| bout.battle.team(side).blunder(Member(0)).map(|blunder| blunder.tell.as_str());
    assert_eq!(Side::FIGHTING.map(tell), [Some("dreaming"), None]);
}

#[test]
fn old_blunders_are_counted_and_not_kept() {
    let brain = "thinks_every = 0.1
        start = 'awake'
        state.awake.go = [{ to = 'fixated', when = 'time_in_state > 0' }]
        state.fixated = { run = 'blunder(tunnel_vision)', go = [{ to = 'awake', when = 'time_in_state > 0' }] }";
    let scenario = with_brains(&Sketch::new("R#r"), ["fickle", "idle"], &[("fickle", brain)], Library::default());
    let mut bout = Bout::of(&scenario, 1);
    let blunders = bout.run(50).battle.team(Side::Blue).blunders();
    assert!(blunders.count() > 20, "{}", blunders.count());
    assert_eq!(blunders.latest().count(), 1);
}
