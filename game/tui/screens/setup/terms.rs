//! What has been chosen for a battle, and the battle that comes of it.

use strum::IntoEnumIterator;

use super::Role;
use crate::ai::{Doctrine, Player, Skill};
use crate::battle::bots::Entrant;
use crate::battle::live::{Frame, Recipe, View};
use crate::battle::{Battle, Scenario};
use crate::content::{Diagnostics, Document, Kind, Library, shell_word};
use crate::grid::Size;
use crate::levels::campaign::skirmish_levels;
use crate::levels::{Level, generate};
use crate::sim::rules::Rules;
use crate::sim::{Mode, Side};
use crate::tui::Clock;
use crate::tui::screens::dials::Seed;

/// The sizes of a new map: what each is called, and the tiles and soldiers a side, where those are not the usual.
pub const SIZES: [(&str, Option<(Size, u32)>); 3] =
    [("medium", None), ("large", Some((Size::new(63, 37), 8))), ("small", Some((Size::new(27, 17), 4)))];

#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    /// None for a new one.
    pub name: Option<String>,
    pub mode: Mode,
}

pub struct Terms {
    pub role: Role,
    pub map: Map,
    /// An index into [`SIZES`].
    pub size: usize,
    /// For blue and red; none leaves it to the level.
    pub squads: [Option<Vec<String>>; 2],
    pub profiles: [Option<String>; 2],
    pub skills: [Option<Skill>; 2],
    pub clock: Clock,
    pub seed: Seed,
}

pub struct Loaded {
    pub recipe: Recipe,
    pub scenario: Scenario,
    pub frame: Frame,
}

impl Terms {
    pub fn new(role: Role, map: Map) -> Self {
        let (size, squads, profiles, skills, clock) = Default::default();
        Self { role, map, size, squads, profiles, skills, clock, seed: Seed::fresh() }
    }

    pub fn load(&self, library: &Library) -> Result<Loaded, Diagnostics> {
        let (size, units) = SIZES[self.size].1.unzip();
        let file = match &self.map.name {
            Some(name) => library.named(Kind::Level, name, None),
            None => {
                generate::Recipe { mode: self.map.mode, seed: self.seed.value, size, units, squad: Vec::new() }.file()
            }
        }?;
        let level = Level::load(&file, library)?.with_squads(&self.squads, library)?;
        let mut players = Side::FIGHTING.map(|side| {
            let (profile, skill) = (self.profiles[side as usize].clone(), self.skills[side as usize]);
            let usual = level.players[side].as_ref().map_or_else(Player::default, |(player, _)| player.clone());
            (profile.is_some() || skill.is_some())
                .then(|| Player { profile: profile.unwrap_or(usual.profile), skill: skill.or(usual.skill) })
        });
        // A player's preview gives away no more than the briefing would.
        let mut view = View::Whole;
        if self.role == Role::Play {
            (players[0], view) = (Some(Player::human()), View::Side(Side::Blue));
        }
        let players = players.map(|player| player.map(Entrant::Ai));
        let recipe = Recipe { level: level.file, players, library: library.clone() };
        let scenario = recipe.load()?;
        Ok(Loaded { frame: Frame::of(&Battle::new(scenario.clone(), self.seed.value), view), recipe, scenario })
    }

    /// The command that gives anyone the same battle.
    pub fn command(&self, Loaded { recipe, scenario, .. }: &Loaded) -> String {
        let (verb, players) = match self.role {
            Role::Play => ("play", [None, Some("enemy")]),
            Role::Watch => ("watch", [Some("blue"), Some("red")]),
        };
        let players = players.into_iter().zip(&recipe.players);
        let squads = ["squad", "enemy-squad"].into_iter().zip(&self.squads);
        let options = [("seed", self.seed.value.to_string())]
            .into_iter()
            .chain(players.filter_map(|(flag, player)| Some((flag?, player.as_ref()?.to_string()))))
            .chain(squads.filter_map(|(flag, squad)| Some((flag, squad.as_ref()?.join(",")))))
            .chain(scenario.level.mods.iter().map(|name| ("mod", name.clone())));
        let options: String = options.map(|(flag, value)| format!(" --{flag} {}", shell_word(&value))).collect();
        format!("fireteam {verb} {}{options}", shell_word(&recipe.level.name))
    }
}

/// Every installed level that belongs to no story, and then a new map in each mode.
pub fn offered_maps(library: &Library) -> Vec<Map> {
    let installed = skirmish_levels(library).into_iter().map(|name| {
        let written = library
            .named(Kind::Level, &name, None)
            .ok()
            .and_then(|file| Document::single(file.source).string("mode").0);
        Map { name: Some(name), mode: written.and_then(|mode| generate::parse_mode(&mode).ok()).unwrap_or_default() }
    });
    installed.chain(Mode::iter().map(|mode| Map { name: None, mode })).collect()
}

/// A profile that does not load is offered too, so that choosing it shows why.
pub fn offered_profiles(library: &Library) -> Vec<String> {
    let rules = Rules::load(library).ok();
    let is_hidden = |name: &String| {
        let file = library.named(Kind::Profile, name, None).ok()?;
        Some(Doctrine::load(&file, Skill::default(), library, rules.as_ref()?).ok()?.hidden)
    };
    library.names(Kind::Profile).into_iter().filter(|name| is_hidden(name) != Some(true)).collect()
}
