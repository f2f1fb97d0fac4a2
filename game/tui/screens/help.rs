//! Help, made from the commands of the screen below, the key map and the theme.

use ratatui::text::{Line, Span};

use super::Reader;
use crate::sim::Side;
use crate::sim::rules::{Rules, Terrain};
use crate::tui::keys::Key;
use crate::tui::screen::{Command, Context};
use crate::tui::theme::Ink;
use crate::tui::widgets::{entry, fit, heading};
use crate::tui::{Theme, words};

/// A sign, a name and an explanation.
type Row = (Span<'static>, String, String);

pub fn help(commands: &[Command], rules: Option<&Rules>, context: &Context) -> Reader {
    let (theme, keymap) = (context.settings.theme, &context.settings.keymap);
    // Where two commands share a key, the first has it.
    let mut taken = Vec::new();
    let has_a_key = |command: &&Command| {
        let keys: Vec<Key> = command.actions.iter().flat_map(|action| keymap.keys(*action)).collect();
        let is_free = keys.iter().any(|key| !taken.contains(key));
        taken.extend(keys);
        is_free
    };
    let keyed = commands.iter().filter(has_a_key).map(|command| (command.key_name(keymap), command));
    let mut keys: Vec<Row> = keyed
        .map(|(key, command)| (theme.span(key, Ink::Key), command.label.to_string(), command.about.into()))
        .collect();
    keys.push((theme.span("Ctrl-C", Ink::Key), "quit".into(), String::new()));
    let mut sections = vec![("Keys", keys)];
    if let Some(rules) = rules {
        let classes = rules.classes().map(|(_, class)| {
            let letter = theme.span(words::letter(class, Side::Blue).to_string(), Ink::Soldier(Side::Blue));
            (letter, words::spoken(&class.name), class.about.clone())
        });
        let terrains = rules.terrains().map(|(_, terrain)| {
            let (glyphs, style) = theme.terrain(terrain, true);
            (Span::styled(String::from_iter(glyphs), style), words::spoken(&terrain.name), effects(terrain))
        });
        sections.extend([("Marks", marks(theme)), ("Soldiers", classes.collect()), ("Terrain", terrains.collect())]);
    }
    Reader::of_help(move |width, theme| {
        let section = |(title, rows): &(&str, Vec<Row>)| {
            let rows = rows.iter().flat_map(|row| typeset(row, width, theme));
            [Line::default(), heading(title, width, theme)].into_iter().chain(rows).collect::<Vec<_>>()
        };
        sections.iter().flat_map(section).skip(1).collect()
    })
}

fn typeset((sign, name, about): &Row, width: u16, theme: Theme) -> Vec<Line<'static>> {
    const COLUMN: usize = 14;
    let gap = Span::raw(" ".repeat(COLUMN.saturating_sub(sign.width()).max(1)));
    entry(
        vec![
            sign.clone(),
            gap,
            theme.span(fit(name, (Span::raw(name).width() + 1).clamp(COLUMN, 2 * COLUMN), theme), Ink::Text),
        ],
        (about, Ink::Faint),
        width,
        theme,
    )
}

fn marks(theme: Theme) -> Vec<Row> {
    let (glyphs, red) = (theme.glyphs(), Ink::Soldier(Side::Red));
    let rows = [
        (format!("R{}", glyphs.arrows[0]), Ink::Soldier(Side::Blue), "blue", "upper case, with the way they face"),
        (format!("r{}", glyphs.arrows[4]), red, "red", "lower case"),
        ("r?4s".into(), Ink::Ghost(Side::Red), "ghost", "last known here, 4 s ago; ?? if only heard"),
        (format!("r{}", glyphs.pinned), red, "pinned", "in cover, only a flank or a blast gets them"),
        (format!("r{} r{}", glyphs.ducked, glyphs.reloading), red, "busy", "ducking; reloading"),
        (format!("r{} r{}", glyphs.downed, glyphs.dead), Ink::Ghost(Side::Red), "fallen", "bleeding out; dead"),
        ("? !".into(), Ink::Banner, "guard", "has noticed something; is calling the alarm"),
        ("ro".into(), Ink::Banner, "blunder", "a word beside them says which; it is your opening"),
        (format!("{0} {0}", glyphs.dashes[0]), Ink::AimLine(Side::Red), "aim", "a shot is coming along this line"),
        (format!("{0} {0}", glyphs.step), Ink::Route, "route", ""),
        (format!("{0} {0}", glyphs.exposed), Ink::Danger, "exposed", "a known enemy can fire on this part of it"),
        (format!("{0} {0}", glyphs.cone), Ink::Ghost(Side::Red), "watched", "an enemy is looking here"),
        (format!("{0} {0}", glyphs.noise), Ink::Noise, "noise", "how far the move would be heard"),
        (
            format!("{}{} {}", glyphs.goal, glyphs.zone, glyphs.charge),
            Ink::Key,
            "mission",
            "an objective and its ground; the charge",
        ),
        (format!("{} {}", glyphs.exit, glyphs.base), Ink::Key, "places", "an exit; a side's base"),
        (format!("{} {}", glyphs.lob, glyphs.beacon), Ink::Key, "gear", "something thrown; a beacon"),
    ];
    rows.into_iter().map(|(sign, ink, name, about)| (theme.span(sign, ink), name.into(), about.into())).collect()
}

pub fn effects(terrain: &Terrain) -> String {
    let facts = [
        (terrain.cost == 0, "blocks the way".to_owned()),
        (terrain.cost > 2 && terrain.opened.is_none(), "slow".into()),
        (terrain.opened.is_some(), "opens".into()),
        (terrain.opaque, "blocks sight".into()),
        (terrain.cover > 0, format!("{}% cover behind it", terrain.cover)),
        (terrain.shelter > 0, format!("{}% cover in it", terrain.shelter)),
        (terrain.conceals, "hides whoever is in it".into()),
        (terrain.noise > 0, "loud".into()),
        (terrain.broken.is_some(), "breaks".into()),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact).collect::<Vec<_>>().join(", ")
}
