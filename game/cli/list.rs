//! `fireteam list`.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::output::{json_line, table};
use super::{Failure, note};
use crate::ai::{Doctrine, Skill};
use crate::content::{Diagnostics, File, Kind, Library, plain};
use crate::levels::Level;
use crate::levels::campaign::{Campaign, outlines};
use crate::sim::Mode;
use crate::sim::rules::Rules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    /// Those of campaigns come last, in their order.
    levels: Vec<LevelEntry>,
    lessons: Vec<LevelEntry>,
    campaigns: Vec<CampaignEntry>,
    profiles: Vec<ProfileEntry>,
    brains: Vec<BrainEntry>,
    mods: Vec<ModEntry>,
}

#[derive(Serialize)]
struct LevelEntry {
    name: String,
    mode: Mode,
    campaign: bool,
    title: String,
    size: [u16; 2],
    r#mod: Option<String>,
}

#[derive(Serialize)]
struct CampaignEntry {
    name: String,
    title: String,
    tutorial: bool,
    levels: Vec<String>,
    r#mod: Option<String>,
}

#[derive(Serialize)]
struct ProfileEntry {
    name: String,
    description: String,
    r#mod: Option<String>,
}

#[derive(Serialize)]
struct BrainEntry {
    name: String,
}

#[derive(Serialize)]
struct ModEntry {
    name: String,
    description: String,
    enabled: bool,
}

impl Args {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let listing = Listing::of(library)?;
        Ok(if self.json { json_line(out, &listing) } else { listing.print(out) }?)
    }
}

impl Listing {
    fn of(library: &Library) -> Result<Self, Diagnostics> {
        let rules = Arc::new(Rules::load(library)?);
        let owner = |file: &File| file.owner.map(|owner| library.mods()[owner].name.clone());
        let campaigns = loadable(library, Kind::Campaign, |file| {
            let Campaign { name, title, is_tutorial, missions, .. } = Campaign::load(file, library)?;
            let levels = missions.iter().map(|mission| mission.level.file.name.clone()).collect();
            Ok(Some(CampaignEntry { name, title, tutorial: is_tutorial, levels, r#mod: owner(file) }))
        });
        let [missions, lessons] = [false, true].map(|is_tutorial| {
            let courses = outlines(library).into_iter().filter(|outline| outline.is_tutorial == is_tutorial);
            courses.flat_map(|outline| outline.levels).collect::<Vec<_>>()
        });
        let mut levels = loadable(library, Kind::Level, |file| {
            let level = Level::load(file, library)?;
            let size = level.setup.terrain.size();
            Ok(Some(LevelEntry {
                name: file.name.clone(),
                mode: level.setup.mission.mode,
                campaign: missions.contains(&file.name),
                title: level.title,
                size: [size.width, size.height],
                r#mod: owner(file),
            }))
        });
        levels.sort_by_key(|level| missions.iter().chain(&lessons).position(|name| *name == level.name));
        let (lessons, levels) = levels.into_iter().partition(|level| !level.campaign && lessons.contains(&level.name));
        let profiles = loadable(library, Kind::Profile, |file| {
            let own = library.for_level(file);
            let rules = if file.owner.is_some() { Arc::new(Rules::load(&own)?) } else { rules.clone() };
            let doctrine = Doctrine::load(file, Skill::default(), &own, &rules)?;
            let description = plain(&doctrine.description);
            Ok((!doctrine.hidden).then(|| ProfileEntry { name: file.name.clone(), description, r#mod: owner(file) }))
        });
        let brains = library.names(Kind::Brain).into_iter().map(|name| BrainEntry { name }).collect();
        let mods = library.mods().iter().map(|found| ModEntry {
            name: found.name.clone(),
            description: found.description.clone(),
            enabled: found.enabled,
        });
        Ok(Self { levels, lessons, campaigns, profiles, brains, mods: mods.collect() })
    }

    fn print(self, out: &mut impl Write) -> io::Result<()> {
        let from = |owner: Option<String>| owner.map_or(String::new(), |name| format!("from {name}"));
        let row = |level: LevelEntry| {
            let [width, height] = level.size;
            [level.name, level.mode.to_string(), format!("{width}x{height}"), level.title, from(level.r#mod)]
        };
        let (missions, levels): (Vec<_>, Vec<_>) = self.levels.into_iter().partition(|level| level.campaign);
        section(out, "Levels", levels.into_iter().map(row))?;
        section(out, "Missions", missions.into_iter().map(row))?;
        section(out, "Lessons", self.lessons.into_iter().map(row))?;
        let campaigns = self.campaigns.into_iter();
        section(out, "Campaigns", campaigns.map(|campaign| [campaign.name, campaign.title, from(campaign.r#mod)]))?;
        let profiles = self.profiles.into_iter();
        section(out, "Profiles", profiles.map(|profile| [profile.name, profile.description, from(profile.r#mod)]))?;
        section(out, "Brains", self.brains.into_iter().map(|brain| [brain.name]))?;
        let state = |enabled| if enabled { "enabled" } else { "installed" }.to_owned();
        section(out, "Mods", self.mods.into_iter().map(|found| [found.name, state(found.enabled), found.description]))
    }
}

/// An entry for each file of a kind. A broken file is left out with a warning, so that it hides no other.
fn loadable<T>(library: &Library, kind: Kind, entry: impl Fn(&File) -> Result<Option<T>, Diagnostics>) -> Vec<T> {
    let listed = |name: String| {
        let file = library.named(kind, &name, None).map_err(Diagnostics::from);
        file.and_then(|file| entry(&file)).unwrap_or_else(|faults| {
            let first = faults.errors().next()?;
            note(format_args!("warning: the {kind} `{name}` is left out: {}", first.summary()));
            None
        })
    };
    library.names(kind).into_iter().filter_map(listed).collect()
}

fn section<const N: usize>(
    out: &mut impl Write,
    title: &str,
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        writeln!(out, "{title}")?;
    }
    table(out, N, &rows)
}
