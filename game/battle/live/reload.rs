//! Notices when the files of a running battle are saved, and loads them again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use strum::IntoEnumIterator;

use crate::battle::Scenario;
use crate::battle::bots::Entrant;
use crate::content::{Diagnostics, File, Kind, Library, Source};

/// What a [`Scenario`] is loaded from.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The level.
    pub level: File,
    /// Blue's and red's players, in place of the level's.
    pub players: [Option<Entrant>; 2],
    /// Where everything else is found.
    pub library: Library,
}

impl Recipe {
    /// Loads the level and its players.
    pub fn load(&self) -> Result<Scenario, Diagnostics> {
        let players = self.players.each_ref().map(|entrant| entrant.as_ref().map(Entrant::player));
        Scenario::load(&self.level, players.each_ref().map(Option::as_ref), &self.library)
    }

    /// The same recipe, with the level and the mods' lists of files as they are on disk now.
    fn refreshed(&self) -> Result<Self, Diagnostics> {
        let mut library = Library::default();
        for known in self.library.mods() {
            let index = library.mount(&known.folder)?;
            library.set_enabled(index, known.enabled);
        }
        Ok(Self { level: self.level.reread()?, players: self.players.clone(), library })
    }

    /// The files of the mods in force that are of some kinds.
    fn mod_files(&self, wanted: impl Fn(Kind) -> bool) -> Vec<PathBuf> {
        let library = self.library.for_level(&self.level);
        let files = library.mods().iter().filter(|found| found.enabled).flat_map(|found| found.files());
        files.filter(|(kind, ..)| wanted(*kind)).map(|(.., path)| path.to_owned()).collect()
    }

    fn texts(&self, of: Kind) -> impl Iterator<Item = Arc<Source>> {
        self.mod_files(|kind| kind == of).into_iter().filter_map(|path| Source::read(&path).ok())
    }
}

/// What a save means for the battle.
pub enum Change {
    /// Only how the sides think has changed, so the battle can go on.
    Minds(Scenario),
    /// The level or the rules have changed.
    World(Scenario),
    /// It does not load.
    Broken(Diagnostics),
}

/// The texts that a scenario was loaded from.
#[derive(PartialEq)]
struct Texts {
    world: Vec<Arc<Source>>,
    minds: Vec<Arc<Source>>,
}

impl Texts {
    fn of(recipe: &Recipe, scenario: &Scenario) -> Self {
        let brains = mind_files(scenario).map(|file| file.source.clone());
        Self {
            world: recipe.texts(Kind::Rules).chain([recipe.level.source.clone()]).collect(),
            minds: recipe.texts(Kind::Skills).chain(brains).collect(),
        }
    }
}

/// The profiles and brains of the sides, and the brains that the level gives to single soldiers.
fn mind_files(scenario: &Scenario) -> impl Iterator<Item = &File> {
    let own_brains = scenario.level.posts.0.iter().flatten().filter_map(|post| post.brain.as_ref());
    scenario.doctrines.0.iter().flat_map(|doctrine| &doctrine.files).chain(own_brains.flat_map(|brain| &brain.files))
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Watches a battle's files.
pub struct Watcher {
    recipe: Recipe,
    texts: Texts,
    stamps: Vec<(PathBuf, Stamp)>,
    is_broken: bool,
}

impl Watcher {
    /// Begins to watch the files that a scenario was loaded from.
    pub fn new(recipe: Recipe, scenario: &Scenario) -> Self {
        let mut watcher = Self { texts: Texts::of(&recipe, scenario), recipe, stamps: Vec::new(), is_broken: false };
        watcher.watch_files_of(scenario);
        // The first look reads everything, since a file may have been saved while the briefing was up.
        watcher.stamps.iter_mut().for_each(|(_, stamp)| *stamp = None);
        watcher
    }

    /// Whether anything is on disk at all.
    pub fn is_watching(&self) -> bool {
        !self.stamps.is_empty()
    }

    /// What has changed since the last look.
    pub fn look(&mut self) -> Option<Change> {
        let mut is_touched = false;
        for (path, last) in &mut self.stamps {
            let now = stamp(path);
            is_touched |= std::mem::replace(last, now) != now;
        }
        if !is_touched {
            return None;
        }
        match self.recipe.refreshed().and_then(|recipe| Ok((recipe.load()?, recipe))) {
            Ok((scenario, recipe)) => {
                let before = std::mem::replace(&mut self.texts, Texts::of(&recipe, &scenario));
                self.recipe = recipe;
                self.watch_files_of(&scenario);
                let was_broken = std::mem::take(&mut self.is_broken);
                if before.world != self.texts.world {
                    return Some(Change::World(scenario));
                }
                (was_broken || before != self.texts).then_some(Change::Minds(scenario))
            }
            Err(faults) => {
                // The fault may be in a file that the last good version did not use.
                let named =
                    faults.errors().filter_map(|fault| Some(PathBuf::from(&fault.origin.as_ref()?.source.name)));
                self.watch(named.filter(|path| path.is_file()).collect());
                self.is_broken = true;
                Some(Change::Broken(faults))
            }
        }
    }

    fn watch_files_of(&mut self, scenario: &Scenario) {
        let files = mind_files(scenario).chain([&self.recipe.level]);
        let mut paths: Vec<PathBuf> = files.filter_map(|file| file.path.clone()).collect();
        paths.extend(self.recipe.mod_files(|kind| kind != Kind::Level));
        // A folder's stamp changes when a file is added to it.
        for found in self.recipe.library.for_level(&self.recipe.level).mods().iter().filter(|found| found.enabled) {
            paths.extend(Kind::iter().map(|kind| found.folder.join(kind.folder().unwrap_or_default())));
        }
        self.watch(paths);
    }

    fn watch(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            if self.stamps.iter().all(|(known, _)| *known != path) {
                self.stamps.push((path.clone(), stamp(&path)));
            }
        }
    }
}
