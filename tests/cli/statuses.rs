use crate::support::{Scratch, YARD};

#[test]
fn wrong_usage_gives_status_2() {
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    for (arguments, words) in [
        ("fight", "unrecognized subcommand"),
        ("match", "<LEVEL>"),
        ("match yard.toml --seed many", "invalid value"),
        ("match yard.toml --red rush:vetran", "did you mean `veteran`?"),
        ("match yard.toml --red rush:101", "from 0 to 100"),
        ("match yard.toml --log yard.toml", "must not replace"),
        ("match --resume a.save --log ./a.save", "a file of its own"),
        ("arena rush", "two players"),
        ("arena rush idle --games 0", "--games"),
        ("arena rush idle --jobs 0", "--jobs"),
        ("arena rush idle --level yard.toml --mode control", "cannot be used with"),
        ("arena rush idle --squad snipper", "did you mean `sniper`?"),
        ("generate --size big", "columns by rows"),
        ("generate --size 16x16 --units 100", "holds at most"),
        ("route yard.toml --from 1,1", "--to"),
        ("route yard.toml --from 1,1 --to 99,1", "off the map"),
        ("new level ..", "a name is made of"),
        ("new level Mod", "makes a folder a mod"),
        ("schema weather", "possible values"),
    ] {
        scratch.fails(arguments, 2, words);
    }
    assert_eq!(scratch.read("yard.toml"), YARD);
}

#[test]
fn a_bad_file_gives_status_1_and_its_cause() {
    let scratch =
        Scratch::with(&[("yard.toml", YARD), ("bad.toml", &YARD.replace("medic", "medik")), ("empty/notes.txt", "")]);
    scratch.write("latin.toml", b"name = 'caf\xe9'");
    scratch.write("huge.toml", format!("{YARD}#{}", " ".repeat(4 << 20)));
    for command in ["match", "check", "play", "watch", "arena rush idle --level", "route --regions"] {
        for (file, words) in [
            ("bad.toml", "bad.toml:17:13"),
            ("gone.toml", "cannot read gone.toml"),
            ("latin.toml", "UTF-8"),
            ("huge.toml", "4 MiB"),
        ] {
            scratch.fails(&format!("{command} {file}"), 1, words);
        }
    }
    scratch.write("pasted.toml", "name =\u{a0} \"Fast and bold. Takes ground early, closes in.\"");
    scratch.fails("check pasted.toml", 1, "no-break or wide space");
    scratch.fails("match depott", 1, "did you mean `depot`?");
    scratch.fails("show balancd", 1, "did you mean `balanced`?");
    scratch.fails("match yard.toml --blue rusk", 1, "did you mean `rush`?");
    scratch.fails("match yard.toml --log empty", 1, "cannot write empty");
    scratch.fails("list --mod empty", 1, "no mod.toml");
}

#[test]
fn without_a_terminal_play_points_to_match() {
    Scratch::with(&[]).fails("play depot", 1, "fireteam match");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let scratch = Scratch::with(&[]);
    scratch.ok("match depot --stop-at 5 --record a.replay");
    for arguments in [
        "--help",
        "list",
        "generate",
        "show rules",
        "show reference",
        "schema level",
        "check depot",
        "match depot --stop-at 5",
        "replay a.replay --json",
        "route depot --regions",
        "companion",
        "new level yard",
        "completions bash",
        "manpage",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn commands_leave_the_home_folder_alone() {
    let scratch = Scratch::with(&[]);
    ["match depot --stop-at 5", "list", "check", "arena idle idle --games 1"]
        .into_iter()
        .for_each(|arguments| drop(scratch.ok(arguments)));
    assert!(!scratch.path("home").exists());
}

#[test]
fn completions_name_the_commands() {
    let scratch = Scratch::with(&[]);
    for shell in ["bash", "zsh", "Fish", "elvish", "powershell"] {
        assert!(scratch.ok(&format!("completions {shell}")).contains("arena"));
    }
    scratch.fails("completions csh", 2, "possible values");
}

#[test]
fn the_manual_page_has_every_command_with_its_options() {
    let scratch = Scratch::with(&[]);
    let (page, help) = (scratch.ok("manpage"), scratch.ok("--help"));
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        assert!(
            page.lines().any(|line| line.starts_with(".SS") && line.contains(&format!("fireteam {command}"))),
            "{command}"
        );
    }
    assert!(page.contains(r"\-\-stop\-at <TICK>") && page.contains("FIRETEAM_HOME"));
    assert_eq!(page.matches("Enable a mod").count(), 1);
}
