//! Input that is far past a limit is refused by name, within a gigabyte of memory.

use std::process::Command;

use crate::support::Scratch;

const SIDES: &str = "blue.units = [{ class = 'medic', at = [0, 0] }]\nred.units = [{ class = 'medic', at = [1, 0] }]\n";

/// Runs the program under the cap, with a shell's redirections.
#[track_caller]
fn refuses(scratch: &Scratch, arguments: &str, words: &str) {
    let line = format!("ulimit -v 1048576 && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &line, env!("CARGO_BIN_EXE_fireteam")])
        .current_dir(scratch.path(""))
        .env("FIRETEAM_HOME", scratch.path("home"));
    let output = shell.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)) && errors.contains(words),
        "`{arguments}` gave {}: {errors:.400}",
        output.status
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let soldiers: String =
        (0..2001).map(|index| format!("{{ class = 'medic', at = [{}, {}] }},", index % 50, index / 50)).collect();
    let points = "{ at = [0, 0] },".repeat(27);
    for (text, words) in [
        (format!("map = '{}'\n{SIDES}", ".".repeat(4_000_000)), "map size limit"),
        (format!("map = '''{}'''\n{SIDES}", ".\n".repeat(513)), "map size limit"),
        (format!("map = '.'\nred.units = []\nblue.units = [{soldiers}]"), "soldier limit"),
        (format!("map = '..'\n{SIDES}mode = 'control'\npoints = [{points}]"), "limit of 26 objectives"),
        (format!("map = '..'\nwords = {}", "[".repeat(300_000)), "nesting limit"),
        (format!("map = '..'\n{}a = 1", "a.".repeat(100_000)), "nesting limit"),
        (format!("x = [{}]", "{a.b.c.d.e.f.g.h.i=1},".repeat(190_000)), "limit of 400,000"),
        (format!("x = [{}]", "{a.b.c.d.e.f.g.h.i=1},".repeat(36_000)), "unknown key"),
        (" ".repeat((4 << 20) + 1), "file size limit"),
        // Each of these is a fault, and to keep them all would take gigabytes.
        ("=\n".repeat(2_000_000), "huge.toml:1:"),
    ] {
        refuses(&Scratch::with(&[("huge.toml", &text)]), "check huge.toml", words);
    }
}

#[test]
fn a_huge_file_of_faults_in_a_mod_is_refused() {
    let scratch = Scratch::with(&[("m/mod.toml", ""), ("m/rules.toml", &"=\n".repeat(2_000_000))]);
    refuses(&scratch, "check m", "rules.toml:1:");
}

#[test]
fn an_endless_stream_or_a_huge_number_is_refused() {
    let scratch = Scratch::with(&[]);
    for (arguments, words) in [
        ("check /dev/zero", "file size limit"),
        ("route depot --scen /dev/zero", "file size limit"),
        ("replay /dev/zero --json", "not a Fireteam save"),
        ("bot rush < /dev/zero", "limit of 16 MiB"),
        ("generate --size 99999x99999", "map size limit"),
        ("match generated:1:512x512:99999999999", "soldier limit"),
        ("arena rush camp --games 999999999", "1..=2000000"),
        ("arena rush camp --jobs 999999", "1..=1024"),
    ] {
        refuses(&scratch, arguments, words);
    }
}
