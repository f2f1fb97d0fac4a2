//! A level, checked and ready to play.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::map::Ground;
use super::modes;
use super::names::Names;
use super::spec::{BonusSpec, LevelSpec, SideSpec, UnitSpec};
use crate::ai::brain::TriggerSpecs;
use crate::ai::brain::spec::RuleSpec;
use crate::ai::{Brain, Player, Post, Tier};
use crate::content::{Bundle, Diagnostics, Document, File, Kind, Library, Report, Text, normalise, plain, plain_lines};
use crate::grid::{Direction, Tile};
use crate::sim::rules::{ClassId, GearKind, Rules};
use crate::sim::{MAX_SOLDIERS, Member, Observation, PerSide, Placement, Setup, Side, Tick};

/// One of red's waves, in `survival`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The class of each soldier.
    pub classes: Vec<ClassId>,
    /// Where they come in, shared out in turn.
    pub entries: Vec<Tile>,
    /// The longest that it waits after the wave before.
    pub within: Tick,
}

/// An optional objective.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bonus {
    /// What it is.
    pub goal: String,
    /// Whether blue earns it by winning without having lost it.
    pub is_kept: bool,
}

/// A level, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Level {
    /// The file that it came from.
    pub file: File,
    /// What it is called on screen.
    pub title: String,
    /// What the player is told beforehand.
    pub briefing: String,
    /// What blue must do, if that is not the mode's own goal.
    pub goal: Option<String>,
    /// Its optional objective.
    pub bonus: Option<Bonus>,
    /// The sides whose fallen are carried off, and do not die.
    pub evacuates: PerSide<bool>,
    /// The rules, with the overrides of the enabled mods and of the level's own.
    pub rules: Arc<Rules>,
    /// What the simulation starts from.
    pub setup: Setup,
    /// The name of each objective.
    pub objective_names: Vec<String>,
    /// What the level says of each soldier's behaviour, by side and [`Member`].
    pub posts: PerSide<Vec<Post>>,
    /// Who plays each side unless the command line says otherwise, and that profile's file.
    pub players: PerSide<Option<(Player, File)>>,
    /// Red's waves, in order.
    pub waves: Vec<Wave>,
    /// Its triggers, if it has any.
    pub triggers: Option<Arc<Brain>>,
    /// The names of the mods in force.
    pub mods: Vec<String>,
    /// What is odd, though not wrong, in the file.
    pub warnings: Diagnostics,
    /// What it takes to compile it again.
    pub bundle: Bundle,
    names: PerSide<Names>,
}

impl Level {
    /// Reads and checks a level.
    pub fn load(file: &File, library: &Library) -> Result<Self, Diagnostics> {
        let library = library.for_level(file);
        Self::load_with(file, &library, Arc::new(Rules::load(&library)?))
    }

    /// As [`Self::load`], for many levels that share one set of rules.
    pub fn load_with(file: &File, library: &Library, rules: Arc<Rules>) -> Result<Self, Diagnostics> {
        let library = &library.taking_notes();
        let (spec, mut report) = Document::single(file.source.clone()).read::<LevelSpec>();
        let level = spec.and_then(|spec| {
            let level = Self::build(&spec, file, library, &rules, &mut report);
            let LevelSpec { mut trigger, facts, memory, query, words, bonus, .. } = spec;
            trigger.extend(bonus.into_iter().flat_map(|bonus| bonus_triggers(bonus, &mut report)));
            let triggers = Some(TriggerSpecs { rules: trigger, facts, memory, queries: query, words })
                .filter(|triggers| !triggers.rules.is_empty());
            let triggers = triggers.map(|triggers| Arc::new(Brain::of_triggers(triggers, file, &rules, &mut report)));
            Some(Self { triggers, ..level? })
        });
        let (level, warnings) = report.finish(level)?;
        Ok(Self { warnings, bundle: library.notes(), ..level })
    }

    /// What one of a side's soldiers is called now. A captive who has joined it is still the same person.
    pub fn name_in(&self, seen: &Observation, member: Member) -> String {
        self.captive_name().filter(|_| seen.freed == Some(member)).unwrap_or_else(|| self.name(seen.side, member))
    }

    /// What the captive is called, if there is one.
    pub fn captive_name(&self) -> Option<String> {
        self.setup.captive.map(|captive| self.name(Side::Neutral, captive))
    }

    /// What a soldier is called, unless they are a freed captive.
    pub fn name(&self, side: Side, member: Member) -> String {
        self.names[side].of(member.index())
    }

    pub(super) fn tiles_of(&self, side: Side) -> Vec<Tile> {
        self.setup.soldiers.iter().filter(|soldier| soldier.side == side).map(|soldier| soldier.tile).collect()
    }

    fn build(
        spec: &LevelSpec,
        file: &File,
        library: &Library,
        rules: &Arc<Rules>,
        report: &mut Report,
    ) -> Option<Self> {
        let sides = || {
            Side::ALL
                .into_iter()
                .zip([Some(&spec.blue), Some(&spec.red), spec.neutral.as_ref()])
                .filter_map(|(side, spec)| Some((side, spec?)))
        };
        let placed = sides().flat_map(|(_, side)| side.units.iter().map(|unit| unit.class.span));
        let mut everyone = placed.chain(spec.waves.iter().flat_map(|wave| wave.units.iter().map(|class| class.span)));
        if let Some(extra) = everyone.nth(MAX_SOLDIERS) {
            report.error(extra, "this is past the soldier limit of 2,000 soldiers", "remove some");
            return None;
        }
        let placed = sides().flat_map(|(_, side)| side.units.iter().map(|unit| &unit.class));
        let mut classes = placed.chain(spec.waves.iter().flat_map(|wave| wave.units.iter()));
        let breaches = |class| rules.class(class).gear(GearKind::Breach).is_some();
        let has_breacher = classes.any(|class| rules.class_named(&normalise(class)).is_some_and(breaches));
        let ground = Ground::parse(&spec.map, rules, has_breacher, report)?;
        let mut level = Self {
            file: file.clone(),
            title: plain(spec.name.as_deref().unwrap_or(&file.name).trim()),
            briefing: plain_lines(spec.briefing.trim()),
            goal: spec.goal.as_ref().map(|goal| plain(goal.trim())),
            bonus: spec
                .bonus
                .as_ref()
                .map(|bonus| Bonus { goal: plain(bonus.goal.trim()), is_kept: bonus.earned.is_none() }),
            evacuates: PerSide::default(),
            rules: rules.clone(),
            setup: Setup { terrain: ground.terrain.clone(), ..Setup::default() },
            objective_names: Vec::new(),
            posts: PerSide::default(),
            players: PerSide::default(),
            waves: Vec::new(),
            triggers: None,
            mods: library.active_mods(),
            warnings: Diagnostics::default(),
            bundle: Bundle::default(),
            names: PerSide::from_fn(|side| Names::new(side, std::iter::empty(), &[])),
        };
        let mut taken = BTreeSet::new();
        for (side, side_spec) in sides() {
            level.read_side(side, side_spec, &ground, library, report);
            let blue = if side == Side::Blue { Vec::new() } else { level.tiles_of(Side::Blue) };
            for unit in side_spec.units.iter() {
                let Some(tile) = level.read_unit(side, unit, &ground, library, report) else { continue };
                ground.expect_route(&blue, (tile, unit.at.span), "the soldier", report);
                if !taken.insert(tile) {
                    report.error(
                        unit.at.span,
                        format!("another soldier already stands at {tile}"),
                        "give each soldier a tile of their own",
                    );
                }
            }
        }
        modes::read(spec, &ground, &mut level, report);
        level.captive_name().into_iter().for_each(|name| level.names[Side::Blue].reserve(&name));
        Some(level)
    }

    fn read_side(&mut self, side: Side, spec: &SideSpec, ground: &Ground<'_>, library: &Library, report: &mut Report) {
        self.setup.mission.bases[side] = spec.base.as_ref().and_then(|base| ground.tile(base, report));
        (self.setup.supply[side], self.evacuates[side]) = (spec.supply, spec.evacuates);
        self.names[side] = Names::new(side, spec.units.iter().map(|unit| unit.name.as_deref()), &spec.call_signs);
        self.setup.unaware[side] = spec.unaware.unwrap_or(false) && side != Side::Neutral;
        let Some(written) = &spec.ai else { return };
        match written.parse::<Player>() {
            Ok(player) => match library.named(Kind::Profile, &player.profile, Some(&self.file)) {
                Ok(profile) => self.players[side] = Some((player, profile)),
                Err(fault) => report.faults.push(fault.at(report.sources.origin(written.span))),
            },
            Err(fault) => {
                let (message, help) = fault.split_once("; ").unwrap_or((&fault, "write `PROFILE` or `PROFILE:SKILL`"));
                report.error(written.span, message, help);
            }
        }
    }

    /// Adds a soldier, and returns their tile if it is a real one.
    fn read_unit(
        &mut self,
        side: Side,
        spec: &UnitSpec,
        ground: &Ground<'_>,
        library: &Library,
        report: &mut Report,
    ) -> Option<Tile> {
        let class = class_of(&spec.class, &self.rules, report).unwrap_or_default();
        let facing = spec.facing.as_ref().and_then(|facing| compass_point(facing, report));
        let health = spec.health.map_or(100, |health| report.bounded(health, 1..=100));
        let tile = ground.tile(&spec.at, report);
        let waypoint = |at| {
            let waypoint = ground.tile(at, report)?;
            ground.expect_route(tile.as_slice(), (waypoint, at.span), "the waypoint", report);
            Some(waypoint)
        };
        let patrol = spec.patrol.iter().filter_map(waypoint).collect();
        // Many soldiers may name one brain, and it is compiled once.
        let brain = spec.brain.as_ref().and_then(|name| {
            let loaded = self
                .posts
                .0
                .iter()
                .flatten()
                .filter_map(|post| post.brain.as_ref())
                .find(|brain| brain.name == normalise(name));
            loaded.cloned().or_else(|| Brain::named(name, Tier::Unit, Some(&self.file), library, &self.rules, report))
        });
        self.posts[side].push(Post { patrol, brain });
        let tile = tile?;
        let facing = facing.unwrap_or_else(|| tile.bearing(ground.terrain.size().centre()).direction()).into();
        self.setup.soldiers.push(Placement { side, class, tile, facing, health });
        Some(tile)
    }
}

/// The triggers that settle an optional objective. They come after the level's own.
fn bonus_triggers(spec: BonusSpec, report: &mut Report) -> Vec<(Text, RuleSpec)> {
    if spec.earned.is_none() && spec.lost.is_none() {
        report.error(spec.goal.span, "nothing decides this bonus", "add a condition, as `earned` or as `lost`");
    }
    let trigger = |(when, action): (Option<Text>, &str)| {
        Some((Text { value: action.to_owned(), span: when.as_ref()?.span }, RuleSpec::once(when?, action)))
    };
    [(spec.earned, "earn_bonus"), (spec.lost, "lose_bonus")].into_iter().filter_map(trigger).collect()
}

pub(super) fn class_of(name: &Text, rules: &Rules, report: &mut Report) -> Option<ClassId> {
    report.choose(name, "class", rules.classes().map(|(id, class)| (&class.name, id)))
}

fn compass_point(name: &Text, report: &mut Report) -> Option<Direction> {
    let joined = Text { value: name.replace(['-', '_', ' '], ""), span: name.span };
    report.choose(&joined, "facing", Direction::ALL.map(|direction| (direction.to_string(), direction)))
}
