use serde_json::{Value, json};

use crate::support::{Scratch, YARD};

#[test]
fn a_match_between_idlers_gives_the_documented_result() {
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    let mut result = scratch.json("match yard.toml --blue idle --red idle:10 --seed 7 --json");
    let hash = result["state_hash"].take();
    assert!(hash.as_str().is_some_and(|hash| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok()));
    let side = |standing, player| json!({"standing": standing, "blunders": 0, "score": 0, "player": player});
    let expected = json!({
        "winner": null, "reason": "time", "seed": 7, "ticks": 600, "unit_ticks": 1800, "state_hash": null,
        "sides": {"blue": side(2, "idle:regular"), "red": side(1, "idle:10")}, "mode": "elimination", "mods": [],
    });
    assert_eq!(result, expected);
}

#[test]
fn the_seed_decides_a_match_and_neither_a_log_nor_a_name_changes_it() {
    let scratch =
        Scratch::with(&[("yard.toml", YARD), ("renamed.toml", &YARD.replace("Park", "Lee").replace("Yard", "Lot"))]);
    let hash = |arguments: &str| scratch.json(&format!("match {arguments} --json"))["state_hash"].take();
    assert_eq!(hash("yard.toml --seed 1"), hash("renamed.toml --seed 1 --log log.jsonl"));
    assert_ne!(hash("yard.toml --seed 1"), hash("yard.toml --seed 2"));
}

#[test]
fn a_match_stops_where_it_is_told_to() {
    let result = Scratch::with(&[]).json("match depot --stop-at 12 --json");
    assert_eq!((&result["ticks"], &result["reason"], &result["winner"]), (&json!(12), &json!("stopped"), &Value::Null));
}

#[test]
fn a_generated_level_plays_the_same_by_name_and_from_its_file() {
    let scratch = Scratch::with(&[]);
    scratch.write("saved.toml", scratch.ok("generate --mode Control --seed 5 --size 30x20 --units 4"));
    let result = |level| scratch.ok(&format!("match {level} --stop-at 200 --json"));
    assert_eq!(result("saved.toml"), result("generated:control:5:30x20:4"));
}

#[test]
fn the_log_tells_the_story_of_the_match() {
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    let result = scratch.json("match yard.toml --log log.jsonl --json");
    let log: Vec<Value> = scratch.read("log.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().map(|line| line["tick"].as_u64().unwrap()).is_sorted());
    assert_eq!(
        log.last(),
        Some(&json!({"tick": result["ticks"], "event": "end", "winner": result["winner"], "reason": result["reason"]}))
    );
    let of = |event: &'static str| log.iter().filter(move |line| line["event"] == event);
    for (event, fields) in [
        ("move", &["side", "unit", "to"][..]),
        ("spot", &["side", "target"]),
        ("shot", &["side", "unit", "id", "target", "chance"]),
        ("hit", &["shot", "target"]),
        ("down", &["side", "unit"]),
        ("decision", &["side", "tier", "what", "why"]),
    ] {
        assert!(of(event).count() > 0, "no {event}");
        assert!(of(event).all(|line| fields.iter().all(|field| !line[field].is_null())), "{event}");
    }
    assert!(of("hit").all(|hit| of("shot").any(|shot| shot["id"] == hit["shot"])));
    assert!(of("decision").all(|line| (line["tier"] == "unit") == line["unit"].is_u64()));
    // Blue's two soldiers come first.
    assert!(
        log.iter()
            .filter(|line| line["side"].is_string() && line["unit"].is_u64())
            .all(|line| (line["side"] == "red") == (line["unit"] == 2))
    );
}

#[test]
fn the_list_leaves_out_hidden_profiles() {
    let list = Scratch::with(&[]).json("list --json");
    let has = |section: &str, name: &str| list[section].as_array().unwrap().iter().any(|entry| entry["name"] == name);
    assert!(has("levels", "depot") && has("profiles", "balanced") && !has("profiles", "commanded"));
}

#[test]
fn a_trigger_that_runs_away_is_named_by_match_and_by_arena() {
    let flood = "[trigger.flood]\nthen = 'spawn(red, rifleman, middle)'";
    let scratch = Scratch::with(&[("yard.toml", &format!("{YARD}\n{flood}"))]);
    for arguments in ["match yard.toml --blue idle --red idle", "arena idle idle --level yard.toml --games 1"] {
        let run = scratch.run(arguments);
        assert!(run.status == 0 && run.errors.contains("flood"), "{}", run.errors);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_cannot_be_written_does_not_cost_the_save() {
    let scratch = Scratch::with(&[]);
    scratch.fails("match depot --log /dev/full --save a.save", 1, "cannot write /dev/full");
    scratch.ok("match --resume a.save --stop-at 1");
}

#[test]
fn options_may_come_between_the_players_of_an_arena() {
    let results = Scratch::with(&[("yard.toml", YARD)]).json("arena idle --games 1 rush --level yard.toml --json camp");
    assert_eq!(results["pairings"].as_array().unwrap().len(), 3);
}
