//! Where content comes from: the shipped files, and mods laid over them.
//!
//! A file names another only by a bare name, which is looked up among files already listed, so no level or mod can
//! lead outside the content folders. Paths are accepted from the command line alone.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::disk::{folder_name, stem};
use super::file::beside;
use super::shipped::shipped;
use super::{
    Bundle, Diagnostic, Diagnostics, Document, File, Kind, MAX_DEPTH, Merge, Mod, Origin, Source, did_you_mean,
    normalise, plain,
};

/// All the content that a command can see. The default is the shipped content alone.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Later ones take precedence.
    mods: Vec<Mod>,
    /// The mod of the level being played, whose overrides beat those of every other.
    own: Option<usize>,
    /// Rules or skills from outside any mod, laid over all the others.
    loose: Option<File>,
    /// The files of a save, which come before all others.
    bundle: Arc<Bundle>,
    notes: Option<Arc<Mutex<Bundle>>>,
}

impl Library {
    /// The library that answers as the one did whose notes these are.
    pub fn of_bundle(bundle: Bundle) -> Self {
        Self { bundle: Arc::new(bundle), ..Self::default() }
    }

    /// This library, keeping note of every file that it hands out.
    pub fn taking_notes(&self) -> Self {
        Self { notes: Some(Arc::default()), ..self.clone() }
    }

    /// What it has handed out since it began [taking notes](Self::taking_notes).
    pub fn notes(&self) -> Bundle {
        let mut bundle = self.note(std::mem::take).unwrap_or_default();
        bundle.mods = self.active_mods();
        bundle
    }

    fn note<R>(&self, write: impl FnOnce(&mut Bundle) -> R) -> Option<R> {
        Some(write(&mut self.notes.as_ref()?.lock().expect("taking a note does not panic")))
    }

    /// Adds every mod in a folder of mods, not enabled. A broken one is left out, and its faults are returned.
    /// Hidden folders, such as `.git`, are not mods.
    pub fn install_all(&mut self, folder: &Path) -> Diagnostics {
        let mut folders: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        folders.sort();
        let mut faults = Diagnostics::default();
        for folder in folders.iter().filter(|folder| folder.is_dir() && !folder_name(folder).starts_with('.')) {
            match Mod::read(folder) {
                Ok(found) => self.mods.push(found),
                Err(broken) => faults.extend(broken),
            }
        }
        faults
    }

    /// Enables the mod in a folder, or the installed mod of that name, over all the others. This renumbers the mods,
    /// so it comes before any file is opened.
    pub fn enable(&mut self, folder: &Path) -> Result<(), Diagnostics> {
        let index = self.mount(folder)?;
        self.set_enabled(index, true);
        self.mods[index..].rotate_left(1);
        Ok(())
    }

    /// Turns one of [`Self::mods`] on or off.
    pub fn set_enabled(&mut self, index: usize, enabled: bool) {
        self.mods[index].enabled = enabled;
    }

    /// Every known mod.
    pub fn mods(&self) -> &[Mod] {
        &self.mods
    }

    /// The names of the enabled mods.
    pub fn active_mods(&self) -> Vec<String> {
        let enabled = self.mods.iter().filter(|found| found.enabled).map(|found| &found.name);
        self.bundle.mods.iter().chain(enabled).map(|name| plain(name)).collect()
    }

    /// This library as a level sees it: with the level's own mod enabled.
    pub fn for_level(&self, level: &File) -> Self {
        let mut library = Self { own: level.owner, ..self.clone() };
        level.owner.into_iter().for_each(|owner| library.set_enabled(owner, true));
        library
    }

    /// This library with a file in force: its mod is enabled, and loose rules or skills override all others.
    pub fn with(&self, file: &File) -> Self {
        let is_loose = file.kind.folder().is_none() && file.owner.is_none();
        Self { loose: is_loose.then(|| file.clone()), ..self.for_level(file) }
    }

    /// Every file of one of [`Self::mods`].
    pub fn files_of(&self, index: usize) -> impl Iterator<Item = Result<File, Diagnostic>> {
        self.mods[index].files().map(move |(kind, _, path)| File::from_disk(kind, path, Some(index)))
    }

    /// The names of all files of a kind, shipped ones first.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let mut names: indexmap::IndexSet<String> = shipped(kind).map(|(name, _)| name).collect();
        names.extend(self.mods.iter().flat_map(Mod::files).filter(|file| file.0 == kind).map(|file| file.1.to_owned()));
        names.into_iter().collect()
    }

    /// Opens what a user typed: an installed name or a path.
    pub fn open(&mut self, kind: Kind, typed: &str) -> Result<File, Diagnostics> {
        let path = Path::new(typed);
        let is_name = path.extension().is_none() && path.components().count() <= 1;
        if is_name && (!path.is_file() || self.names(kind).contains(&normalise(typed))) {
            return Ok(self.named(kind, typed, None)?);
        }
        self.open_path(kind, path)
    }

    /// Opens a file on disk. One inside a mod brings that mod along.
    pub fn open_path(&mut self, kind: Kind, path: &Path) -> Result<File, Diagnostics> {
        Ok(File::from_disk(kind, path, self.mount_home_of(path)?)?)
    }

    /// Adds the mod that a path lies in, if it lies in one, and returns its index.
    pub fn mount_home_of(&mut self, path: &Path) -> Result<Option<usize>, Diagnostics> {
        let Some(home) = Mod::home_of(path).map(|folder| Path::new(".").join(folder)) else { return Ok(None) };
        self.mount(home.strip_prefix(".").ok().filter(|rest| rest.exists()).unwrap_or(&home)).map(Some)
    }

    /// Lists the files of one of [`Self::mods`] again.
    pub fn refresh(&mut self, index: usize) -> Result<(), Diagnostics> {
        self.mods[index] = Mod { enabled: self.mods[index].enabled, ..Mod::read(&self.mods[index].folder)? };
        Ok(())
    }

    /// Finds the file that `from` calls `name`: beside it, in the enabled mods, in the shipped content, and last in
    /// the other mods. A file that names itself gets the one that it hides.
    pub fn named(&self, kind: Kind, name: &str, from: Option<&File>) -> Result<File, Diagnostic> {
        let search = || self.search(kind, name, from).map(|file| (file.clone(), file.path.is_none()));
        let (file, is_shipped) = self.bundle.file(kind, &normalise(name), from).map_or_else(search, Ok)?;
        self.note(|notes| notes.note_file(&file, from, is_shipped));
        Ok(file)
    }

    fn search(&self, kind: Kind, name: &str, from: Option<&File>) -> Result<File, Diagnostic> {
        let key = (kind, normalise(name));
        let hides = from.filter(|from| (from.kind, &from.name) == (key.0, &key.1));
        let loose = from.filter(|from| from.owner.is_none() && hides.is_none());
        if let Some(path) = loose.and_then(|from| beside(from, kind, |name| name == key.1).into_iter().next()) {
            return File::from_disk(kind, &path, None);
        }
        let own = from.and_then(|from| from.owner);
        let ceiling = match hides {
            Some(File { owner: Some(owner), .. }) => *owner,
            Some(File { path: None, .. }) => 0,
            _ => self.mods.len(),
        };
        let holders = || (0..ceiling).rev().filter(|index| self.mods[*index].files.contains_key(&key));
        let from_mod = |index: usize| File::from_disk(kind, &self.mods[index].files[&key], Some(index));
        if let Some(index) =
            holders().find(|index| own == Some(*index)).or_else(|| holders().find(|index| self.mods[*index].enabled))
        {
            return from_mod(index);
        }
        if let Some((name, text)) = shipped(kind).find(|(name, _)| *name == key.1) {
            let folder = kind.folder().map_or(String::new(), |folder| format!("{folder}/"));
            return Ok(File {
                source: Source::new(&format!("{folder}{name}.toml"), text),
                ..File::from_text(kind, &name, "")
            });
        }
        holders().next().map(from_mod).unwrap_or_else(|| {
            let neighbours = loose.into_iter().flat_map(|from| beside(from, kind, |_| true));
            let known = self.names(kind).into_iter().chain(neighbours.map(|path| stem(&path)));
            Err(Diagnostic::error(format!("unknown {kind} `{}`", name.trim()))
                .help(did_you_mean(name, known.filter(|known| *known != key.1))))
        })
    }

    /// The shipped rules or skills, with those of each enabled mod laid over them.
    pub fn layered(&self, kind: Kind) -> Result<Document, Diagnostics> {
        let layers = self.bundle.layers(kind).map_or_else(|| self.layers(kind), |saved| Ok(saved.to_vec()))?;
        self.note(|notes| notes.note_layers(kind, &layers));
        Ok(Document::layered(layers, |_| true))
    }

    fn layers(&self, kind: Kind) -> Result<Vec<Arc<Source>>, Diagnostic> {
        let shipped = Self::default().named(kind, kind.into(), None).map(|file| file.source);
        let others = (0..self.mods.len()).filter(|index| self.mods[*index].enabled && Some(*index) != self.own);
        let overrides =
            others.chain(self.own).filter_map(|index| self.mods[index].files.get(&(kind, kind.to_string())));
        let loose = self.loose.iter().filter(|file| file.kind == kind).map(|file| Ok(file.source.clone()));
        [shipped].into_iter().chain(overrides.map(|path| Source::read(path))).chain(loose).collect()
    }

    /// A file laid over those that it `extends`, with what each one `drop`s removed. Also returns that chain of
    /// files, the given one first.
    pub fn inherited(&self, file: &File, merges: Merge) -> Result<(Document, Vec<File>), Diagnostics> {
        if file.source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
            let fault = Diagnostic::error(format!("this {} is empty", file.kind));
            let origin = Origin { source: file.source.clone(), range: 0..0 };
            return Err(fault.at(origin).help("for one that does nothing, write `extends = \"idle\"`").into());
        }
        let mut chain = vec![file.clone()];
        while let (Some(parent), report) = Document::single(chain[chain.len() - 1].source.clone()).string("extends") {
            let origin = report.sources.origin(parent.span);
            let parent = self.named(file.kind, &parent, chain.last()).map_err(|fault| fault.at(origin.clone()))?;
            if chain.iter().any(|child| child.source == parent.source) {
                let names: Vec<&str> = chain.iter().chain([&parent]).map(|link| link.name.as_str()).collect();
                let fault = Diagnostic::error(format!("inheritance goes in a circle: {}", names.join(" extends ")));
                return Err(fault.at(origin).help("remove one `extends`").into());
            }
            if chain.len() > MAX_DEPTH {
                let fault = Diagnostic::error("this is past the inheritance limit of 64 levels");
                return Err(fault.at(origin).help("merge some of the files").into());
            }
            chain.push(parent);
        }
        Ok((Document::layered(chain.iter().rev().map(|link| link.source.clone()).collect(), merges), chain))
    }

    /// Whether [`Self::inherited`] would give this chain for a file. It takes the same notes, and parses nothing.
    pub fn still_inherits(&self, file: &File, chain: &[File]) -> bool {
        let is_link = |(child, parent): (&File, &File)| {
            self.named(file.kind, &parent.name, Some(child)).is_ok_and(|found| found.source == parent.source)
        };
        chain.first().is_some_and(|first| first.source == file.source) && chain.iter().zip(&chain[1..]).all(is_link)
    }

    /// The known mod that has this folder or, if there is no such folder, this name.
    pub fn installed(&self, folder: &Path) -> Option<usize> {
        self.mods.iter().position(|known| match folder.canonicalize() {
            Ok(real) => known.folder.canonicalize().is_ok_and(|known| known == real),
            Err(_) => {
                [normalise(&known.name), folder_name(&known.folder)].contains(&normalise(&folder.to_string_lossy()))
            }
        })
    }

    /// Adds the mod in a folder, unless it is known, and returns its index. It is not enabled.
    pub fn mount(&mut self, folder: &Path) -> Result<usize, Diagnostics> {
        if let Some(index) = self.installed(folder) {
            return Ok(index);
        }
        self.mods.push(Mod::read(folder)?);
        Ok(self.mods.len() - 1)
    }
}
