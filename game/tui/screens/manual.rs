//! The field manual. Every figure in it is read from the rules in force, so it is right for a mod too.

use std::collections::BTreeSet;

use ratatui::text::Line;
use strum::IntoEnumIterator;

use super::Reader;
use super::help::effects;
use crate::content::plain;
use crate::sim::Side;
use crate::sim::rules::{Class, Gear, GearKind, Rules, Seconds, Weapon, WeaponKind};
use crate::tui::theme::Ink;
use crate::tui::widgets::{entry, fit, heading};
use crate::tui::words;

/// A name, and all about it.
type Article = (String, String);

const NAME_WIDTH: usize = 18;

pub fn manual(rules: &Rules) -> Reader {
    let classes = || rules.classes().map(|(_, class)| class);
    let weapons = classes().filter_map(|class| class.weapon.as_ref()).map(weapon);
    let gear = classes().flat_map(|class| GearKind::iter().filter_map(|kind| class.gear(kind))).map(gear);
    let terrain = rules
        .terrains()
        .map(|(_, terrain)| (format!("{} {}", *terrain.glyph, words::spoken(&terrain.name)), effects(terrain)));
    let chapters: [(&str, Vec<Article>); 5] = [
        ("The fight", principles(rules)),
        ("Soldiers", classes().map(class).collect()),
        ("Weapons", BTreeSet::from_iter(weapons).into_iter().collect()),
        ("Gear", BTreeSet::from_iter(gear).into_iter().collect()),
        ("Terrain", terrain.collect()),
    ];
    Reader::of_pages("Field manual", move |width, theme| {
        let article = |(name, text): &Article| {
            entry(vec![theme.span(fit(name, NAME_WIDTH - 1, theme) + " ", Ink::Title)], (text, Ink::Text), width, theme)
        };
        let chapter = |(title, articles): &(&str, Vec<Article>)| {
            [Line::default(), heading(title, width, theme)]
                .into_iter()
                .chain(articles.iter().flat_map(article))
                .collect::<Vec<_>>()
        };
        chapters.iter().flat_map(chapter).skip(1).collect()
    })
}

fn time(span: Seconds) -> String {
    words::seconds(span.ticks()).replace(".0 ", " ")
}

fn principles(rules: &Rules) -> Vec<Article> {
    let Rules { sight, noise, movement, combat, suppression, morale, stealth, objectives, .. } = rules;
    let articles = [
        (
            "sight",
            format!(
                "Soldiers see in a cone of {} degrees, and {} tiles all round. Brush hides them from beyond {} tiles. A shot shows its shooter for {}, up to {} tiles away.",
                sight.cone,
                sight.all_round,
                sight.into_brush,
                time(sight.flash_time),
                sight.flash_range
            ),
        ),
        (
            "noise",
            format!(
                "A sprint is heard {} tiles away, a door {}, speech {} and a blast {}. A sound is placed to within {} tiles.",
                noise.sprint, noise.door, noise.earshot, noise.blast, noise.vagueness
            ),
        ),
        (
            "moving",
            format!(
                "A sprint is {}% of a walk, but a sprinter cannot fire. The pinned crawl at {}%.",
                movement.sprint, movement.pinned
            ),
        ),
        (
            "cover",
            format!(
                "Cover works only against fire that crosses it, and not within {} tiles. Behind {}% or more a soldier can duck, and then only a flank or a blast reaches them.",
                combat.point_blank, combat.solid_cover
            ),
        ),
        (
            "pinning",
            format!(
                "Near misses suppress. At {} of 100 a soldier is pinned until it falls to {}, and it falls by {} a second. Pinned in the open, they shoot at {}% of their odds.",
                suppression.pinned_at, suppression.freed_at, suppression.recovery, combat.pinned_accuracy
            ),
        ),
        (
            "morale",
            format!(
                "Of 100, being pinned costs {} a second, and a friend who falls within {} tiles costs {}. With none left, the odds drop to {}%.",
                morale.pinned, morale.loss_range, morale.loss, combat.broken_accuracy
            ),
        ),
        ("the fallen", format!("A downed soldier dies in {} unless a medic gets there.", time(combat.bleed_out))),
        (
            "guards",
            format!(
                "Before the alarm a guard sees {}% as far, takes up to {} to notice and {} to call it in, and takes {}% of normal damage.",
                stealth.sight,
                time(stealth.notice_time),
                time(stealth.call_time),
                stealth.surprise_damage
            ),
        ),
        (
            "objectives",
            format!(
                "A point takes {} to capture. Every ten seconds a side earns {} supply, and {} for each point. A charge takes {} to set and {} to defuse.",
                time(objectives.capture_time),
                objectives.income,
                objectives.point_income,
                time(objectives.plant_time),
                time(objectives.defuse_time)
            ),
        ),
    ];
    articles.map(|(name, text)| (name.to_owned(), text)).into()
}

fn class(class: &Class) -> Article {
    let gear = GearKind::iter()
        .filter_map(|kind| Some(format!("{} {}", class.kit[kind as usize], words::spoken(&class.gear(kind)?.name))));
    let kit: Vec<String> = class.weapon.iter().map(|weapon| words::spoken(&weapon.name)).chain(gear).collect();
    let kit = if kit.is_empty() { "nothing".to_owned() } else { kit.join(", ") };
    let price = if class.price > 0 { format!(" Costs {}.", class.price) } else { String::new() };
    let text = format!(
        "{} Health {}, walks {} tiles a second, sees {}. Carries: {kit}.{price}",
        plain(&class.about),
        class.health,
        *class.speed,
        class.sight
    );
    (format!("{} {}", words::letter(class, Side::Blue), words::spoken(&class.name)), text.trim_start().to_owned())
}

fn weapon(weapon: &Weapon) -> Article {
    let ranges = BTreeSet::from([1, 2, 3].map(|third| (weapon.reach * third / 3).max(1)));
    let odds: Vec<String> = ranges.into_iter().map(|range| format!("{}% at {range}", weapon.accuracy(range))).collect();
    let flight = if weapon.kind == WeaponKind::Bullet {
        format!(" Its rounds fly {} tiles a second.", weapon.speed)
    } else {
        String::new()
    };
    let text = format!(
        "{} damage every {}, after {} to aim. Hits {} tiles. {} rounds, and {} to reload. Suppresses by {}, and is heard {} tiles away.{flight}",
        weapon.damage,
        time(weapon.cycle),
        time(weapon.aim),
        odds.join(", "),
        weapon.magazine,
        time(weapon.reload),
        weapon.suppression,
        weapon.noise
    );
    (words::spoken(&weapon.name), text)
}

fn gear(gear: &Gear) -> Article {
    let effect = match gear.kind {
        GearKind::Grenade | GearKind::Breach => {
            format!("Up to {} damage within {}, to friends too.", gear.amount, gear.radius)
        }
        GearKind::Smoke => format!("Blocks sight within {} for {}.", gear.radius, time(gear.lasts)),
        GearKind::Beacon => format!("Senses everyone within {} for {}.", gear.radius, time(gear.lasts)),
        GearKind::Barricade => "Blocks a tile.".to_owned(),
        GearKind::Medkit => format!("Heals {}, and revives the downed.", gear.amount),
    };
    (words::spoken(&gear.name), format!("{effect} Range {}, and {} to use.", gear.range, time(gear.windup)))
}
