//! A file that is damaged or impossible is refused with its cause, and left as it is.

use std::fs;

use fireteam::saves::{MAX_BYTES, Save};
use rmpv::Value;

use super::forgery::{Forgery, dig};
use super::saved;

#[test]
fn each_kind_of_damage_is_named() {
    let scratch = saved("generated:1:24x16:2", 20);
    let sound = fs::read(scratch.path("a.save")).unwrap();
    let with = |at: usize, byte: u8| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "truncated"),
        (sound[..20].to_vec(), "truncated"),
        (sound[..sound.len() - 1].to_vec(), "truncated"),
        ([&sound[..], b"\n"].concat(), "altered"),
        (with(sound.len() / 2, !sound[sound.len() / 2]), "checksum"),
        (with(12, 2), "version 2, from a newer Fireteam"),
        (b"name = 'a level'".to_vec(), "not a Fireteam save"),
    ] {
        scratch.write("b.save", &bytes);
        scratch.fails("match --resume b.save --save b.save", 1, cause);
        scratch.fails("replay b.save --json", 1, cause);
        assert_eq!(fs::read(scratch.path("b.save")).unwrap(), bytes);
    }
    fs::File::create(scratch.path("b.save")).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    scratch.fails("match --resume b.save", 1, "size limit of 256 MiB");
    scratch.fails("match --resume .", 1, "not a Fireteam save");
    scratch.fails("match --resume none.save", 1, "cannot open none.save");
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let scratch = saved("generated:1:24x16:2", 5);
    let sound = fs::read(scratch.path("a.save")).unwrap();
    for at in (0..300).chain((300..sound.len()).step_by(397)) {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << (at % 8);
        scratch.write("b.save", bytes);
        assert!(Save::open(&scratch.path("b.save")).is_err(), "byte {at}");
    }
}

#[test]
fn impossible_contents_are_refused_despite_a_right_checksum() {
    let scratch = saved("generated:1:24x16:2", 20);
    let sound = Forgery::of(&scratch.path("a.save"));
    let refusal =
        |forgery: Forgery| Save::resume(&forgery.write(scratch.path("b.save"))).err().map(|fault| fault.to_string());
    assert_eq!(refusal(sound.clone().edit("now.snapshot", |_| {})), None);
    for (field, value, cause) in [
        ("sim.roster.0.0.body.tile.0", 900.into(), "off the map"),
        ("sim.roster.0.0.health.points", 9000.into(), "more health"),
        ("sim.roster.1.0.identity.class", 99.into(), "class 99"),
        ("sim.roster.1.0.identity.member", 0.into(), "not of their squad"),
        ("sim.state.map.terrain.size.width", 25.into(), "wrong number of tiles"),
        ("sim.state.map.terrain.cells.0.0", 4_000_000_000u32.into(), "past the limit"),
        ("sim.state.map.terrain.cells.0.1", 200.into(), "terrain"),
        ("sim.state.tick", 7.into(), "impossible"),
        ("teams.0.workings.command.units.0.group", 40.into(), "group 40"),
        ("teams.1.workings.command.steered", 2.into(), "squad member 2"),
        ("teams.0.units.0.mind.exact.values", Value::Array(Vec::new()), "does not fit the brain"),
        ("teams.0.units", Value::Array(Vec::new()), "does not have blue's soldiers"),
        ("outsiders.0", "\u{1b}[2J".into(), "control character"),
        ("seed", "seven".into(), "impossible"),
    ] {
        let found = refusal(sound.clone().edit("now.snapshot", |state| *dig(state, field) = value));
        assert!(found.as_ref().is_some_and(|found| found.contains(cause)), "{field}: {found:?}");
    }
    let mut lying = sound.clone();
    *dig(&mut lying.label, "title") = "\u{1b}]0;owned\u{7}".into();
    assert!(refusal(lying).unwrap().contains("control character"));
    let gap = sound.edit("archive.reels.0.track", |track| *dig(track, "0.views.0") = Value::Array(Vec::new()));
    assert!(refusal(gap).unwrap().contains("track is broken"));
}
