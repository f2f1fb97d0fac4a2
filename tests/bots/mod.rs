//! Outside programs as players.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Scratch, YARD};

const READY: &str = r#"read hello; echo '{"protocol": 1, "interval": 5}'"#;

fn output(scratch: &Scratch, arguments: &str, player: &str) -> (Value, String) {
    let output = scratch.command(arguments).arg(player).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    (serde_json::from_slice(&output.stdout).unwrap(), errors)
}

/// The yard, with a shell script as blue.
fn against_idle(script: &str, options: &str) -> (Scratch, Value, String) {
    let scratch = Scratch::with(&[("yard.toml", YARD), ("bot.sh", script)]);
    let (result, errors) =
        output(&scratch, &format!("match yard.toml --red idle --json {options} --blue"), "exec:sh bot.sh");
    (scratch, result, errors)
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_served_player_plays_just_as_the_built_in_one_does() {
    let scratch = Scratch::with(&[]);
    let fight = "match generated:demolition:2:33x21:4:engineer,grenadier --seed 6 --stop-at 300 --json --blue";
    let served = format!("EXEC: '{}' bot balanced:veteran --seed 6", env!("CARGO_BIN_EXE_fireteam"));
    assert_eq!(
        output(&scratch, fight, &served).0["state_hash"],
        output(&scratch, fight, "balanced:veteran").0["state_hash"]
    );
}

#[test]
fn orders_are_carried_out_explained_or_refused() {
    let orders = json!([
        {"unit": 0, "order": {"move": [[2, 2], "walk"]}, "why": "to \u{1b}[1msee"},
        {"unit": 0, "order": {"move": [[900, 2], "sprint"]}},
        {"unit": 60000, "order": "halt", "why": "never logged"},
        {"buy": 250},
        {"unit": 0, "order": {"say": "\u{1b}[2Jhello"}},
        {"what": "hold the rest", "why": "they are not needed"},
    ]);
    let script = format!(
        r#"{READY}; echo "$hello" >> heard; printf 'st\033[2Jarted\n' >&2
        read seen; printf '%s\n' '{{"tick": 0, "orders": {orders}}}'
        for tick in 5 10 15 20 25; do read -r seen; echo "$seen" >> heard; echo "{{\"tick\": $tick, \"orders\": []}}"; done
        read seen; echo '{{"tick": 30, "orders": [{{"surrender": true}}]}}'; read -r end; echo "$end" >> heard"#
    );
    let script = script.replace("read hello", "read -r hello").replace("echo \"$", "printf '%s\\n' \"$");
    let (scratch, result, errors) = against_idle(&script, "--log log.jsonl --record a.replay --seed 987654321");
    assert_eq!(
        (&result["reason"], &result["sides"]["blue"]["player"]),
        (&json!("surrender"), &json!("exec:sh bot.sh"))
    );
    assert!(errors.contains("blue: st?[2Jarted"), "{errors}");

    let heard = lines(&scratch.read("heard"));
    assert!(!scratch.read("heard").contains("987654321"));
    let refused: Vec<_> =
        heard[1]["refused"].as_array().unwrap().iter().map(|no| json!([no["index"], no["reason"]])).collect();
    assert_eq!(refused, [json!([1, "off_map"]), json!([2, "no_such_soldier"]), json!([3, "not_for_sale"])]);
    assert_eq!((&heard[5]["squad"][0]["body"]["tile"], &heard[6]["type"]), (&json!([2, 2]), &json!("end")));

    let log = lines(&scratch.read("log.jsonl"));
    let decided = log.iter().filter(|line| line["event"] == "decision" && line["side"] == "blue");
    assert_eq!(
        decided.map(|line| json!([line["tier"], line["what"], line["why"]])).collect::<Vec<_>>(),
        [json!(["unit", "move [[2,2],walk]", "to ?[1msee"]), json!(["master", "hold the rest", "they are not needed"])]
    );
    assert!(log.iter().any(|line| line["line"] == "?[2Jhello") && log.iter().any(|line| line["why"] == "off_map"));

    // The replay needs no bot.
    std::fs::remove_file(scratch.path("bot.sh")).unwrap();
    let recording = fireteam::saves::Save::open(&scratch.path("a.replay")).unwrap().recording;
    assert_eq!(format!("{:016x}", recording.battle_at(31).unwrap().sim().state_hash()), result["state_hash"]);
}

#[test]
fn a_bot_that_misbehaves_forfeits_with_the_cause() {
    let many = format!(r#"{{"tick": 0, "orders": [{}]}}"#, [r#"{"buy": 0}"#; 2000].join(","));
    let answers = |line: &str| format!("{READY}; read seen; echo '{line}'; cat > /dev/null");
    for (script, cause) in [
        ("exit 3".to_owned(), "exited with status 3"),
        ("no-such-program-anywhere".to_owned(), "exited with status 127"),
        (format!("{READY}; kill -SEGV $$"), "exited with status 139|crashed"),
        ("yes".to_owned(), "it sent `y`, which is not an answer"),
        ("cat".to_owned(), "not an answer"),
        (r"printf '\377\033[2J\n'; cat > /dev/null".to_owned(), "not an answer"),
        ("yes | tr -d '\\n'".to_owned(), "limit of 1 MiB"),
        (r#"echo '{"protocol": 2}'; cat > /dev/null"#.to_owned(), "protocol 2"),
        (r#"echo '{"protocol": 1, "interval": 0}'; cat > /dev/null"#.to_owned(), "`interval`"),
        (format!(r#"{READY}; yes '{{"tick": 0, "orders": []}}'"#), "for tick 0 when asked about tick 5"),
        (answers(&many), "2000 orders at once"),
        (answers(r#"{"tick": 0, "orders": [{"unit": 0, "order": "fly"}]}"#), "unknown variant `fly`"),
        (answers(r#"{"tick": 0, "orders": [{"order": "halt"}]}"#), "needs `unit` and `order`"),
    ] {
        let (_, result, _) = against_idle(&script, "--bot-time 0");
        let given = result["sides"]["blue"]["forfeit"].as_str().unwrap_or_default();
        assert!(cause.split('|').any(|cause| given.contains(cause)) && !given.contains('\u{1b}'), "{cause}: {result}");
        assert_eq!((&result["winner"], &result["reason"]), (&json!("red"), &json!("forfeit")));
    }
}

#[test]
fn a_bot_that_hangs_is_ended_with_all_that_it_started() {
    // The pipe reads as ended only when the sleeper who holds it open has gone.
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    assert!(std::process::Command::new("mkfifo").arg(scratch.path("alive")).status().unwrap().success());
    let alive = scratch.path("alive");
    let watcher = std::thread::spawn(move || std::fs::read(alive).unwrap());
    let hanger = format!("exec:exec 3> alive; sleep 1000 & {READY}; wait");
    let (result, _) = output(&scratch, "match yard.toml --json --bot-time 0.3 --blue", &hanger);
    assert!(result["sides"]["blue"]["forfeit"].as_str().unwrap().contains("time limit"));
    watcher.join().unwrap();
}

#[test]
fn a_bot_that_answers_the_end_still_has_time_to_tidy_up() {
    let surrender = r#"echo '{"tick": 0, "orders": [{"surrender": true}]}'"#;
    let script = format!("{READY}; read seen; {surrender}; read end; echo bye; sleep 0.1; : > tidy");
    assert!(against_idle(&script, "").0.path("tidy").exists());
}

#[test]
fn the_arena_goes_on_after_a_forfeit() {
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    let (results, errors) = output(&scratch, "arena --level yard.toml --games 4 --json idle", "exec:true");
    assert_eq!(
        (&results["pairings"][0]["wins"], &results["pairings"][0]["endings"]),
        (&json!(4), &json!({"forfeit": 4}))
    );
    assert!(errors.contains("exec:true forfeits game 4: it exited with status 0"), "{errors}");
}

#[test]
fn no_file_starts_a_program() {
    let level = YARD.replace("rush:veteran", "exec:touch ran");
    let scratch = Scratch::with(&[("yard.toml", YARD), ("trap.toml", &level)]);
    scratch.fails("match trap.toml", 1, "only the command line can start a program");
    output(&scratch, "match yard.toml --stop-at 0 --save a.save --json --blue", "exec:cat > /dev/null; touch ran");
    scratch.fails("match --resume a.save", 2, "a save starts no program");
    assert_eq!(
        scratch.json("match --resume a.save --blue rush --stop-at 9 --json")["sides"]["blue"]["player"],
        "rush:regular"
    );
    scratch.ok("replay a.save --json");
    assert!(!scratch.path("ran").exists());
}

#[test]
fn the_server_refuses_what_is_not_the_protocol() {
    Scratch::with(&[]).fails("bot balanced", 1, "it did not say hello");
}

#[test]
fn the_server_ends_quietly_when_its_host_stops_listening() {
    let (scratch, ..) = against_idle("head -n 1 > hello", "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let hello = std::fs::File::open(scratch.path("hello")).unwrap();
    let output = scratch.command("bot rush").stdin(hello).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_example_bot_beats_an_idle_enemy() {
    if std::process::Command::new("python3").arg("--version").output().is_err() {
        return eprintln!("skipped: there is no python3");
    }
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/bots/skirmisher.py");
    let fight = "match generated:1:24x16:3 --red idle --json --bot-time 0 --blue";
    let (result, _) = output(&Scratch::with(&[]), fight, &format!("exec:python3 '{}'", example.display()));
    assert_eq!((&result["winner"], &result["reason"]), (&json!("blue"), &json!("elimination")));
}
