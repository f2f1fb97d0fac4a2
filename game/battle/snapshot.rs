//! A whole battle as plain data: the text of its content, and its running state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Battle, Scenario};
use crate::ai::{Brain, Doctrine, Skill};
use crate::content::link::{Linked, Links};
use crate::content::{Bundle, Diagnostics, File, Kind, Library};
use crate::levels::Level;
use crate::sim::rules::Rules;
use crate::sim::{PerSide, Side};

/// The text of every file that a [`Scenario`] was compiled from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Content {
    rules: Bundle,
    level: (File, Bundle),
    players: PerSide<(File, Skill, Bundle)>,
    /// A digest of how the brains were numbered.
    layout: u64,
}

/// A scenario that has been compiled again from its [`Content`].
#[derive(Clone, Debug)]
pub struct Unpacked {
    /// The scenario.
    pub scenario: Scenario,
    /// Whether this release compiled it just as the one that packed it did. If not, minds carry on by name.
    pub is_exact: bool,
}

/// A battle's running state, as MessagePack. It means something only together with the battle's scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(pub Vec<u8>);

impl Content {
    /// The content of a scenario.
    pub fn of(scenario: &Scenario) -> Self {
        let (level, mut rules) = (&scenario.level, Bundle::default());
        rules.note_layers(Kind::Rules, &level.rules.sources().files().cloned().collect::<Vec<_>>());
        let player = |side| {
            let doctrine: &Doctrine = &scenario.doctrines[side];
            (doctrine.files[0].clone(), doctrine.skill, doctrine.bundle.clone())
        };
        Self {
            rules,
            level: (level.file.clone(), level.bundle.clone()),
            players: PerSide::from_fn(player),
            layout: scenario.layout(),
        }
    }

    /// Compiles the level alone, which is enough to show a recording.
    pub fn level(&self) -> Result<Level, Diagnostics> {
        self.compile_level(&mut true)
    }

    fn compile_level(&self, is_exact: &mut bool) -> Result<Level, Diagnostics> {
        let rules = rules_of(&self.rules, is_exact)?;
        let (file, bundle) = &self.level;
        compile(bundle, is_exact, |library| Level::load_with(file, library, rules.clone()))
    }

    /// Compiles it. Nothing is read from disk.
    pub fn unpack(&self) -> Result<Unpacked, Diagnostics> {
        let mut is_exact = true;
        let level = self.compile_level(&mut is_exact)?;
        let [blue, red, neutral] = Side::ALL.map(|side| {
            let (profile, skill, bundle) = &self.players[side];
            compile(bundle, &mut is_exact, |library| Doctrine::load(profile, *skill, library, &level.rules))
                .map(Arc::new)
        });
        let scenario = Scenario { level: Arc::new(level), doctrines: PerSide([blue?, red?, neutral?]) };
        Ok(Unpacked { is_exact: is_exact && scenario.layout() == self.layout, scenario })
    }
}

pub(super) fn rules_of(bundle: &Bundle, is_exact: &mut bool) -> Result<Arc<Rules>, Diagnostics> {
    compile(bundle, is_exact, Rules::load).map(Arc::new)
}

/// Compiles something as it was or, if this release wants what it lacks, with today's shipped files to fall back on.
fn compile<T>(
    bundle: &Bundle,
    is_exact: &mut bool,
    load: impl Fn(&Library) -> Result<T, Diagnostics>,
) -> Result<T, Diagnostics> {
    load(&Library::of_bundle(bundle.clone())).or_else(|faults| {
        *is_exact = false;
        load(&Library::of_bundle(bundle.brought_up_to_date())).map_err(|_| faults)
    })
}

impl Linked for Scenario {
    fn link_name(&self) -> String {
        "scenario".to_owned()
    }
}

impl Scenario {
    fn brains(&self) -> impl Iterator<Item = &Arc<Brain>> {
        let posted = self.level.posts.0.iter().flatten().filter_map(|post| post.brain.as_ref());
        self.doctrines.0.iter().flat_map(|doctrine| doctrine.brains()).chain(posted).chain(&self.level.triggers)
    }

    fn layout(&self) -> u64 {
        self.brains().fold(0, |digest: u64, brain| digest.rotate_left(7) ^ brain.layout())
    }

    /// Everything compiled that the state of its battles may refer to.
    pub fn links(&self) -> Links {
        let mut links = Links::default();
        links.add(&Arc::new(self.clone()));
        links.add(&self.level.rules);
        self.doctrines.0.iter().for_each(|doctrine| links.add(doctrine));
        self.brains().for_each(|brain| links.add(brain));
        links
    }
}

impl Snapshot {
    /// A battle as it stands.
    pub fn of(battle: &Battle) -> Self {
        Self(rmp_serde::to_vec_named(battle).expect("a battle's state is plain data"))
    }

    /// The battle again. The error says what is impossible about it.
    pub fn restore(&self, Unpacked { scenario, is_exact }: &Unpacked) -> Result<Battle, String> {
        let read = scenario.links().follow(|| rmp_serde::from_slice::<Battle>(&self.0));
        let mut battle = read.map_err(|fault| fault.to_string())?;
        if !is_exact {
            battle.reload(scenario);
        }
        Ok(battle)
    }
}
