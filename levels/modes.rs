//! What each mode adds to a level: its objectives, its waves and its terms.

use super::Level;
use super::level::Wave;
use super::map::Ground;
use super::spec::{LevelSpec, PlaceSpec, SideSpec, UnitSpec, WaveSpec};
use crate::content::{Located, Report, Span, Text, plain};
use crate::grid::Tile;
use crate::sim::{MAX_SOLDIERS, Member, Mode, Objective, ObjectiveKind, Props, Side, TICKS_PER_SECOND};

/// Fills in a level's mission, once its soldiers are placed.
pub(super) fn read(spec: &LevelSpec, ground: &Ground<'_>, level: &mut Level, report: &mut Report) {
    let Some(mode) = spec.mode.as_ref().map_or(Some(Mode::default()), |mode| report.variant(mode, "mode")) else {
        return;
    };
    check_tables(spec, mode, report);
    let mission = &mut level.setup.mission;
    mission.mode = mode;
    mission.time_limit = spec.time_limit.map_or(300 * TICKS_PER_SECOND, |limit| limit.ticks());
    if let Some(limit) = spec.time_limit.filter(|limit| limit.ticks() == 0) {
        report.error(
            limit.span,
            "the battle would end before it began",
            "give it some seconds, or remove `time_limit` for 300",
        );
    }
    let written_attacker = spec.attacker.as_ref().and_then(|side| fighting_side(side, report));
    mission.attacker = mode.terms().attacker.or(written_attacker);
    if let Some((written, fixed)) = spec
        .attacker
        .as_ref()
        .zip(mission.attacker)
        .filter(|_| written_attacker.is_some_and(|side| Some(side) != mission.attacker))
    {
        report.error(written.span, format!("in {mode}, the attacker is always {fixed}"), "remove `attacker`");
    }
    match mode.props() {
        Props::None => {}
        Props::Points => {
            mission.score_limit =
                spec.score_limit.map_or(100 * spec.points.len() as u32, |limit| report.bounded(limit, 1..=1_000_000));
            mission.squad_limit = spec.squad_limit.map_or(8, |limit| report.bounded(limit, 0..=MAX_SOLDIERS as u32));
            add_places(&spec.points, ObjectiveKind::Point, ground, level, report);
        }
        Props::Charge => {
            mission.fuse = spec.fuse.map_or(25 * TICKS_PER_SECOND, |fuse| fuse.ticks());
            level.setup.carrier = chosen(&spec.blue, |unit| unit.charge, report);
            add_places(&spec.sites, ObjectiveKind::Site, ground, level, report);
        }
        Props::Captive => {
            level.setup.unaware[Side::Red] = spec.red.unaware.unwrap_or(true);
            level.setup.captive = spec.neutral.as_ref().and_then(|side| chosen(side, |unit| unit.captive, report));
            if let Some((side, captive)) = spec.neutral.as_ref().zip(level.setup.captive) {
                let place = PlaceSpec {
                    at: side.units[captive.index()].at,
                    radius: None,
                    name: Some(level.name(Side::Neutral, captive)),
                    holder: None,
                };
                add_places(&[place], ObjectiveKind::Captive, ground, level, report);
            }
            add_places(&spec.exits, ObjectiveKind::Exit, ground, level, report);
        }
        Props::Waves => {
            mission.waves_left = spec.waves.len() as u32;
            level.waves = spec.waves.iter().map(|wave| read_wave(wave, ground, level, report)).collect();
        }
    }
}

/// Checks that the level has the tables that its mode needs, and none that belong to another.
fn check_tables(spec: &LevelSpec, mode: Mode, report: &mut Report) {
    let first = |places: &[PlaceSpec]| places.first().map(|place| place.at.span);
    let flagged = |side: Option<&SideSpec>, flag: fn(&UnitSpec) -> Option<Located<bool>>| {
        Some(side?.units.iter().find_map(flag)?.span)
    };
    let civilian = spec.neutral.as_ref().and_then(|side| side.units.first()).map(|unit| unit.at.span);
    // Each table's key, the props that it is for, where it is written, and an example if the mode needs it.
    let tables: [(&str, Props, Option<Span>, Option<&str>); 9] = [
        ("points", Props::Points, first(&spec.points), Some("points = [{ at = [5, 5] }]")),
        ("score_limit", Props::Points, spec.score_limit.map(|limit| limit.span), None),
        ("squad_limit", Props::Points, spec.squad_limit.map(|limit| limit.span), None),
        ("sites", Props::Charge, first(&spec.sites), Some("sites = [{ at = [5, 5] }]")),
        ("fuse", Props::Charge, spec.fuse.map(|fuse| fuse.span), None),
        ("charge", Props::Charge, flagged(Some(&spec.blue), |unit| unit.charge), None),
        ("exits", Props::Captive, first(&spec.exits), Some("exits = [{ at = [5, 5] }]")),
        ("captive", Props::Captive, flagged(spec.neutral.as_ref(), |unit| unit.captive), None),
        (
            "waves",
            Props::Waves,
            spec.waves.first().map(|wave| wave.units.span),
            Some("waves = [{ units = [\"rifleman\"], from = [[5, 5]] }]"),
        ),
    ];
    let mode_span = spec.mode.as_ref().map_or(spec.map.span, |mode| mode.span);
    for (key, owner, written, example) in tables {
        match (written, example) {
            (Some(span), _) if owner != mode.props() => report.error(
                span,
                format!("`{key}` has no meaning in {mode}"),
                format!("set `mode = \"{}\"`", owner.mode()),
            ),
            (None, Some(example)) if owner == mode.props() => {
                report.error(mode_span, format!("{mode} needs `{key}`"), format!("add `{example}`"))
            }
            _ => {}
        }
    }
    if mode.props() == Props::Captive && civilian.is_none() {
        report.error(
            mode_span,
            format!("{mode} needs someone to rescue"),
            "add a `civilian` to the `units` of `[neutral]`",
        );
    }
    let misplaced = [
        flagged(Some(&spec.red), |unit| unit.charge.or(unit.captive)),
        flagged(Some(&spec.blue), |unit| unit.captive),
        flagged(spec.neutral.as_ref(), |unit| unit.charge),
    ];
    for span in misplaced.into_iter().flatten() {
        report.error(
            span,
            "this soldier is on the wrong side for that",
            "blue carries the charge, and the captive is in `[neutral]`",
        );
    }
    for (side, units) in [(Side::Blue, &spec.blue.units), (Side::Red, &spec.red.units)] {
        if units.is_empty() && (side, mode.props()) != (Side::Red, Props::Waves) {
            report.error(
                units.span,
                format!("{side} has no soldiers"),
                "add one, as in `{ class = \"rifleman\", at = [1, 1] }`",
            );
        }
    }
}

fn fighting_side(name: &Text, report: &mut Report) -> Option<Side> {
    report.choose(name, "side", Side::FIGHTING.map(|side| (side.to_string(), side)))
}

/// The one soldier of a side who has a flag, or else the first.
fn chosen(side: &SideSpec, flag: fn(&UnitSpec) -> Option<Located<bool>>, report: &mut Report) -> Option<Member> {
    let mut flagged =
        side.units.iter().zip(0..).filter_map(|(unit, index)| Some((index, flag(unit).filter(|flag| flag.value)?)));
    let first = flagged.next().map_or(0, |(index, _)| index);
    if let Some((_, second)) = flagged.next() {
        report.error(second.span, "only one soldier can have this", "remove it from the others");
    }
    (!side.units.is_empty()).then_some(Member(first))
}

fn add_places(places: &[PlaceSpec], kind: ObjectiveKind, ground: &Ground<'_>, level: &mut Level, report: &mut Report) {
    const MOST: usize = 26;
    if let Some(extra) = places.get(MOST) {
        report.error(extra.at.span, format!("this is past the limit of {MOST} objectives"), "remove some");
    }
    let starts = level.tiles_of(Side::Blue);
    for (place, letter) in places.iter().zip('A'..='Z') {
        let Some(tile) = ground.tile(&place.at, report) else { continue };
        ground.expect_route(&starts, (tile, place.at.span), &format!("the {kind}"), report);
        let radius = place.radius.map_or(kind.usual_radius(), |radius| report.bounded(radius, 0..=10));
        let holder = place.holder.as_ref().and_then(|side| fighting_side(side, report));
        if let Some(written) = place.holder.as_ref().filter(|_| kind != ObjectiveKind::Point) {
            report.error(written.span, "only a point can be held", "remove `holder`");
        }
        level.setup.mission.objectives.push(Objective { kind, tile, radius, holder });
        level.objective_names.push(place.name.as_ref().map_or(letter.to_string(), |name| plain(name.trim())));
    }
}

fn read_wave(spec: &WaveSpec, ground: &Ground<'_>, level: &Level, report: &mut Report) -> Wave {
    for (is_empty, span) in [(spec.units.is_empty(), spec.units.span), (spec.from.is_empty(), spec.from.span)] {
        if is_empty {
            report.error(span, "a wave needs soldiers, and somewhere for them to come in", "add one to this list");
        }
    }
    let entry = |at| {
        let tile = ground.tile(at, report)?;
        ground.expect_route(&level.tiles_of(Side::Blue), (tile, at.span), "the wave's entry", report);
        Some(tile)
    };
    let entries: Vec<Tile> = spec.from.iter().filter_map(entry).collect();
    let classes = spec.units.iter().filter_map(|class| super::level::class_of(class, &level.rules, report)).collect();
    Wave { classes, entries, within: spec.within.map_or(45 * TICKS_PER_SECOND, |within| within.ticks()) }
}
