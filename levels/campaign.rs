//! A campaign: levels in an order, with a story between them and soldiers who carry over.

use std::collections::BTreeSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Level;
use super::level::class_of;
use crate::content::{
    Diagnostics, Document, File, Kind, Library, Located, Report, Text, normalise, plain, plain_lines,
};
use crate::sim::rules::Rules;

/// The most missions, and the most soldiers.
const MOST: usize = 100;

/// A campaign.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CampaignSpec {
    /// The title. The default is the file's name.
    name: Option<String>,
    /// What it is about.
    #[serde(default)]
    description: String,
    /// Whether it is a course of lessons: all open from the start, with no briefings, medals or choice of squad.
    #[serde(default)]
    tutorial: bool,
    /// Those who carry over. Each takes the place of the blue soldier of their name in a level, or waits in reserve.
    #[serde(default)]
    soldier: Vec<CharacterSpec>,
    /// The missions, in order.
    mission: Located<Vec<ChapterSpec>>,
}

/// One of a campaign's soldiers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CharacterSpec {
    /// What they are called.
    name: Text,
    /// A class from the rules, such as `rifleman`.
    class: Text,
    /// A line or two about them.
    #[serde(default)]
    about: String,
    /// The level of the first mission that they can go on. The default is the first.
    joins: Option<Text>,
}

/// One mission.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChapterSpec {
    /// A level's name.
    level: Text,
    /// A line about it, for the list of missions.
    #[serde(default)]
    about: String,
    /// What the player is told on winning it.
    #[serde(default)]
    after: String,
}

/// A campaign, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// The name by which progress is kept.
    pub name: String,
    /// What it is called on screen.
    pub title: String,
    /// What it is about.
    pub description: String,
    /// Whether it is a course of lessons.
    pub is_tutorial: bool,
    /// Those who carry over.
    pub soldiers: Vec<Character>,
    /// The missions, in order. There is at least one.
    pub missions: Vec<Chapter>,
    /// What is odd, though not wrong, in the file.
    pub warnings: Diagnostics,
}

/// One of a campaign's soldiers.
#[derive(Clone, Debug)]
pub struct Character {
    /// What they are called.
    pub name: String,
    /// The name of their class.
    pub class: String,
    /// A line or two about them.
    pub about: String,
    /// The index of the first mission that they can go on.
    pub joins: usize,
}

/// One of a campaign's missions.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// Where it is fought.
    pub level: Arc<Level>,
    /// A line about it.
    pub about: String,
    /// What the player is told on winning it.
    pub after: String,
}

/// Which levels a campaign takes up. It is read without loading them.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The campaign's name.
    pub name: String,
    /// Whether it is a course of lessons.
    pub is_tutorial: bool,
    /// The names of its levels, in order.
    pub levels: Vec<String>,
}

/// The outline of each campaign that can be read, shipped ones first.
pub fn outlines(library: &Library) -> Vec<Outline> {
    let outline = |name: String| {
        let spec = Document::single(library.named(Kind::Campaign, &name, None).ok()?.source).read::<CampaignSpec>().0?;
        let levels = spec.mission.iter().map(|mission| plain(&normalise(&mission.level))).collect();
        Some(Outline { name, is_tutorial: spec.tutorial, levels })
    };
    library.names(Kind::Campaign).into_iter().filter_map(outline).collect()
}

/// The names of the levels that are neither a lesson nor a mission.
pub fn skirmish_levels(library: &Library) -> Vec<String> {
    // A mod's campaign may borrow a shipped level, which is no less a skirmish for that.
    let shipped = Library::default();
    let own = shipped.names(Kind::Level);
    let taken_by = |library| outlines(library).into_iter().flat_map(|outline| outline.levels);
    let taken: BTreeSet<String> =
        taken_by(library).filter(|name| !own.contains(name)).chain(taken_by(&shipped)).collect();
    library.names(Kind::Level).into_iter().filter(|name| !taken.contains(name)).collect()
}

impl Campaign {
    /// Reads and checks a campaign, and each of its levels.
    pub fn load(file: &File, library: &Library) -> Result<Self, Diagnostics> {
        let library = library.for_level(file);
        let rules = Arc::new(Rules::load(&library)?);
        let (spec, mut report) = Document::single(file.source.clone()).read::<CampaignSpec>();
        let campaign = spec.filter(|spec| is_within_limits(spec, &mut report)).map(|spec| Self {
            name: file.name.clone(),
            title: plain(spec.name.as_deref().unwrap_or(&file.name).trim()),
            description: plain_lines(spec.description.trim()),
            is_tutorial: spec.tutorial,
            soldiers: read_soldiers(&spec, &rules, &mut report),
            missions: read_missions(&spec, file, (&library, &rules), &mut report),
            warnings: Diagnostics::default(),
        });
        let (campaign, warnings) = report.finish(campaign)?;
        Ok(Self { warnings, ..campaign })
    }

    /// The installed campaign of a name.
    pub fn named(name: &str, library: &Library) -> Result<Self, Diagnostics> {
        Self::load(&library.named(Kind::Campaign, name, None)?, library)
    }

    /// The index of the mission that is fought on a level.
    pub fn position(&self, level: &str) -> Option<usize> {
        self.missions.iter().position(|mission| mission.level.file.name == level)
    }
}

fn is_within_limits(spec: &CampaignSpec, report: &mut Report) -> bool {
    if spec.mission.is_empty() {
        report.error(spec.mission.span, "a campaign needs a mission", "add `[[mission]]`, with a `level`");
    }
    let extras = [
        ("missions", spec.mission.get(MOST).map(|mission| mission.level.span)),
        ("soldiers", spec.soldier.get(MOST).map(|soldier| soldier.name.span)),
    ];
    for (what, span) in extras {
        span.into_iter()
            .for_each(|span| report.error(span, format!("this is past the limit of {MOST} {what}"), "remove some"));
    }
    extras.iter().all(|(_, span)| span.is_none())
}

fn read_soldiers(spec: &CampaignSpec, rules: &Rules, report: &mut Report) -> Vec<Character> {
    let mut names = BTreeSet::new();
    let read = |soldier: &CharacterSpec| {
        let name = plain(soldier.name.trim());
        if name.is_empty() || !names.insert(normalise(&name)) {
            report.error(soldier.name.span, "each soldier needs a name of their own", "choose another");
        }
        let levels = spec.mission.iter().map(|mission| normalise(&mission.level)).zip(0..);
        let joins = soldier.joins.as_ref().and_then(|level| report.choose(level, "mission", levels));
        let class = rules.class(class_of(&soldier.class, rules, report)?).name.clone();
        Some(Character { name, class, about: plain(soldier.about.trim()), joins: joins.unwrap_or(0) })
    };
    spec.soldier.iter().filter_map(read).collect()
}

fn read_missions(
    spec: &CampaignSpec,
    campaign: &File,
    (library, rules): (&Library, &Arc<Rules>),
    report: &mut Report,
) -> Vec<Chapter> {
    let mut names = BTreeSet::new();
    let read = |mission: &ChapterSpec| {
        if !names.insert(normalise(&mission.level)) {
            let help = "progress is kept by level, so copy it under another name";
            report.error(mission.level.span, "this level is a mission already", help);
        }
        let origin = report.sources.origin(mission.level.span);
        let file = library.named(Kind::Level, &mission.level, Some(campaign)).map_err(|fault| fault.at(origin));
        let level = file.map_err(Diagnostics::from).and_then(|file| match file.owner == campaign.owner {
            true => Level::load_with(&file, library, rules.clone()),
            false => Level::load(&file, library),
        });
        let level = Arc::new(level.map_err(|faults| report.faults.extend(faults)).ok()?);
        Some(Chapter { level, about: plain(mission.about.trim()), after: plain_lines(mission.after.trim()) })
    };
    spec.mission.iter().filter_map(read).collect()
}
