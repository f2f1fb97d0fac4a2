//! Both ends of the bot protocol, each given a real conversation with one line spoilt.

use std::sync::atomic::AtomicBool;

use fireteam::ai::Player;
use fireteam::battle::Battle;
use fireteam::battle::bots::{Bots, Entrant, Manners, serve};
use fireteam::content::Library;
use fireteam::sim::Side;
use rand::RngExt;

use super::{TEN_MINUTES, judged};
use crate::saves::battle;
use crate::stress::{Case, mangle, series};
use crate::support::{Scratch, check_invariants};

const TICKS: usize = 40;

fn play(mut battle: Battle, command: String) -> Battle {
    let manners = Manners { time_limit: None, remark: |_, _| {} };
    let mut bots = Bots::start(&mut battle, [Some(&Entrant::Program(command)), None], manners);
    for _ in 0..TICKS {
        bots.step(&mut battle, &AtomicBool::new(false));
        check_invariants(battle.sim());
        battle.decisions(Side::Blue);
    }
    battle
}

fn spoilt(conversation: &str, case: &mut Case<'_>) -> String {
    let mut lines: Vec<String> = conversation.lines().map(str::to_owned).collect();
    let index = case.dice.random_range(0..lines.len()) * usize::from(case.dice.random_bool(0.9));
    lines[index] = if case.dice.random_bool(0.7) {
        let mut value = serde_json::from_str(&lines[index]).unwrap();
        let change = mangle::value(&mut value, &mut case.dice);
        case.show(format_args!("line {index}: {change}"));
        serde_json::to_string(&value).unwrap()
    } else {
        mangle::text(&lines[index..=index], &mut case.dice)
    };
    case.show(&lines[index]);
    lines.join("\n") + "\n"
}

#[test]
fn the_bot_protocol() {
    let (folder, start) = (Scratch::with(&[]), battle("generated:control:1:16x12:3", ["idle", "rush"], 1));
    let [heard, said, script] = ["heard", "said", "script"].map(|name| folder.path(name).display().to_string());
    play(start.clone(), format!("tee '{heard}' | '{}' bot balanced | tee '{said}'", env!("CARGO_BIN_EXE_fireteam")));
    // The last line of each may have been cut short.
    let [heard, said] =
        ["heard", "said"].map(|name| folder.read(name).split_inclusive('\n').take(TICKS - 1).collect::<String>());
    series("bots", 8, TEN_MINUTES, |case| {
        if case.dice.random_bool(0.5) {
            let lines = spoilt(&heard, case);
            judged(serve(&Player::default(), 1, &Library::default(), lines.as_bytes(), &mut Vec::new()), case);
        } else {
            folder.write("script", spoilt(&said, case));
            let parrot =
                format!("while read -r asked && read -r answer <&3; do printf '%s\\n' \"$answer\"; done 3<'{script}'");
            let battle = play(start.clone(), parrot);
            assert!(!battle.forfeit(Side::Blue).unwrap_or_default().contains(char::is_control));
            case.count(if battle.sim().tick() as usize >= TICKS - 2 { "played on" } else { "forfeited" });
        }
    });
}
