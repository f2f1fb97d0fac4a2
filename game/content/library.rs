//! Where content comes from: the shipped files, and mods laid over them.
//!
//! A file names another only by a bare name, which is looked up among files already listed, so no level or mod can
//! lead outside the content folders. Paths are accepted from the command line alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Diagnostic, Diagnostics, Document, MAX_DEPTH, Merge, Source, did_you_mean, normalise, plain};

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels/data");
static AI: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/ai/data");
const RULES: &str = include_str!("../rules.toml");
const SKILLS: &str = include_str!("../../ai/data/skills.toml");
const MANIFEST: &str = "mod.toml";

/// The kinds of content file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// A map with soldiers on it.
    Level,
    /// The behaviour of one kind of decider.
    Brain,
    /// The brains and numbers of one AI player.
    Profile,
    /// The numbers of the simulation.
    Rules,
    /// What each level of skill means.
    Skills,
}

impl Kind {
    /// The folder of a mod that holds files of this kind; none for the kinds that have one file at the top.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Level => Some("levels"),
            Self::Brain => Some("brains"),
            Self::Profile => Some("profiles"),
            Self::Rules | Self::Skills => None,
        }
    }
}

/// A content file that has been read.
#[derive(Clone, Debug)]
pub struct File {
    /// What it holds.
    pub kind: Kind,
    /// Its name without folder or extension, in lower case.
    pub name: String,
    /// Its text.
    pub source: Arc<Source>,
    /// Where it is on disk, unless it is shipped or was made in memory.
    pub path: Option<PathBuf>,
    /// The mod that it belongs to, as an index into [`Library::mods`].
    pub owner: Option<usize>,
}

impl File {
    /// A file made in memory, such as a generated level.
    pub fn from_text(kind: Kind, name: &str, text: &str) -> Self {
        Self {
            kind,
            name: normalise(name),
            source: Source::new(&format!("{name}.toml"), text),
            path: None,
            owner: None,
        }
    }

    fn from_disk(kind: Kind, path: &Path, owner: Option<usize>) -> Result<Self, Diagnostic> {
        Ok(Self { kind, name: stem(path), source: Source::read(path)?, path: Some(path.to_owned()), owner })
    }
}

/// The `mod.toml` at the top of a mod's folder.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Manifest {
    /// What the mod is called. The default is its folder's name.
    name: Option<String>,
    /// A line about it, for the menu.
    description: Option<String>,
    /// Its version, in any form.
    version: Option<String>,
    /// Who made it.
    author: Option<String>,
}

/// A folder of content.
#[derive(Clone, Debug)]
pub struct Mod {
    /// What it is called.
    pub name: String,
    /// A line about it, with its version and author.
    pub description: String,
    /// Its folder.
    pub folder: PathBuf,
    /// Whether its overrides apply everywhere, and not only to its own levels.
    pub enabled: bool,
    files: BTreeMap<(Kind, String), PathBuf>,
}

impl Mod {
    fn read(folder: &Path, enabled: bool) -> Result<Self, Diagnostics> {
        let path = folder.join(MANIFEST);
        if !is_inside(&path, folder) {
            let fault = Diagnostic::error(format!("{} is not a mod: it has no {MANIFEST}", folder.display()));
            return Err(fault.help("`fireteam new mod NAME` makes one").into());
        }
        let (manifest, report) = Document::single(Source::read(&path)?).read::<Manifest>();
        let (manifest, _) = report.finish(manifest)?;
        let mut files = BTreeMap::new();
        for kind in <Kind as strum::IntoEnumIterator>::iter() {
            let paths = toml_files(&folder.join(kind.folder().unwrap_or_default()), folder);
            for path in paths.into_iter().filter(|path| kind.folder().is_some() || stem(path) == kind.to_string()) {
                if let Some(twin) = files.insert((kind, stem(&path)), path.clone()) {
                    let fault =
                        Diagnostic::error(format!("{} and {} have the same name", twin.display(), path.display()));
                    return Err(fault.help("names ignore letter case; rename one").into());
                }
            }
        }
        let about = [
            manifest.description,
            manifest.version.map(|v| format!("v{v}")),
            manifest.author.map(|a| format!("by {a}")),
        ];
        let folder_name = || stem(&folder.canonicalize().unwrap_or_default());
        Ok(Self {
            name: plain(manifest.name.unwrap_or_else(folder_name).trim()),
            description: plain(&about.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            folder: folder.to_owned(),
            enabled,
            files,
        })
    }

    /// The kind, name and path of each of its files.
    pub fn files(&self) -> impl Iterator<Item = (Kind, &str, &Path)> {
        self.files.iter().map(|((kind, name), path)| (*kind, name.as_str(), path.as_path()))
    }

    /// The JSON Schema of `mod.toml`.
    pub fn schema(generator: schemars::SchemaGenerator) -> schemars::Schema {
        generator.into_root_schema_for::<Manifest>()
    }
}

/// All the content that a command can see. The default is the shipped content alone.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Later ones take precedence.
    mods: Vec<Mod>,
}

impl Library {
    /// Adds every mod in a folder of mods, not enabled. A broken one is left out, and its faults are returned.
    pub fn install_all(&mut self, folder: &Path) -> Diagnostics {
        let mut folders: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        folders.sort();
        let mut faults = Diagnostics::default();
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            match Mod::read(folder, false) {
                Ok(found) => self.mods.push(found),
                Err(broken) => faults.extend(broken),
            }
        }
        faults
    }

    /// Enables the mod in a folder, or the installed mod of that name.
    pub fn enable(&mut self, folder: &Path) -> Result<(), Diagnostics> {
        let is_named = |installed: &Mod| {
            !folder.exists() && [normalise(&installed.name), stem(&installed.folder)].contains(&stem(folder))
        };
        let index = match self.mods.iter().position(is_named) {
            Some(index) => index,
            None => self.mount(folder)?,
        };
        self.set_enabled(index, true);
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
        self.mods.iter().filter(|found| found.enabled).map(|found| found.name.clone()).collect()
    }

    /// This library as a level sees it: with the level's own mod enabled.
    pub fn for_level(&self, level: &File) -> Self {
        let mut library = self.clone();
        level.owner.into_iter().for_each(|owner| library.set_enabled(owner, true));
        library
    }

    /// The names of all files of a kind, shipped ones first.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let mut names: indexmap::IndexSet<String> = shipped(kind).map(|(name, _)| name).collect();
        names.extend(self.mods.iter().flat_map(Mod::files).filter(|file| file.0 == kind).map(|file| file.1.to_owned()));
        names.into_iter().collect()
    }

    /// Opens what a user typed: an installed name or a path. A path inside a mod brings that mod along.
    pub fn open(&mut self, kind: Kind, typed: &str) -> Result<File, Diagnostics> {
        let path = Path::new(typed);
        let is_name = path.extension().is_none() && path.components().count() <= 1;
        if is_name && (!path.is_file() || self.names(kind).contains(&normalise(typed))) {
            return Ok(self.named(kind, typed, None)?);
        }
        let home = path
            .ancestors()
            .skip(1)
            .take(2)
            .map(|folder| Path::new(".").join(folder))
            .find(|folder| folder.join(MANIFEST).is_file());
        let owner = home
            .map(|folder| self.mount(folder.strip_prefix(".").ok().filter(|rest| rest.exists()).unwrap_or(&folder)))
            .transpose()?;
        Ok(File::from_disk(kind, path, owner)?)
    }

    /// Finds the file that `from` calls `name`: beside it, in the enabled mods, in the shipped content, and last in
    /// the other mods. A file that names itself gets the one that it hides.
    pub fn named(&self, kind: Kind, name: &str, from: Option<&File>) -> Result<File, Diagnostic> {
        let key = (kind, normalise(name));
        let hides = from.filter(|from| (from.kind, &from.name) == (key.0, &key.1));
        let neighbours =
            from.filter(|from| from.owner.is_none() && hides.is_none()).map_or(Vec::new(), |from| beside(from, kind));
        if let Some(path) = neighbours.iter().find(|path| stem(path) == key.1) {
            return File::from_disk(kind, path, None);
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
            let known = self.names(kind).into_iter().chain(neighbours.iter().map(|path| stem(path)));
            Err(Diagnostic::error(format!("unknown {kind} `{}`", name.trim()))
                .help(did_you_mean(name, known.filter(|known| *known != key.1))))
        })
    }

    /// The shipped rules or skills, with those of each enabled mod laid over them.
    pub fn layered(&self, kind: Kind) -> Result<Document, Diagnostics> {
        let shipped = Self::default().named(kind, kind.into(), None).map(|file| file.source);
        let overrides = self
            .mods
            .iter()
            .filter(|found| found.enabled)
            .filter_map(|found| found.files.get(&(kind, kind.to_string())));
        let layers = [shipped].into_iter().chain(overrides.map(|path| Source::read(path))).collect::<Result<_, _>>()?;
        Ok(Document::layered(layers, |_| true))
    }

    /// A file laid over those that it `extends`, with what each one `drop`s removed. Also returns that chain of
    /// files, the given one first.
    pub fn inherited(&self, file: &File, merges: Merge) -> Result<(Document, Vec<File>), Diagnostics> {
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

    /// Adds the mod in a folder, unless it is known, and returns its index.
    fn mount(&mut self, folder: &Path) -> Result<usize, Diagnostics> {
        let same = |known: &Mod| {
            known.folder.canonicalize().is_ok_and(|known| folder.canonicalize().is_ok_and(|new| new == known))
        };
        if let Some(index) = self.mods.iter().position(same) {
            return Ok(index);
        }
        self.mods.push(Mod::read(folder, false)?);
        Ok(self.mods.len() - 1)
    }
}

fn shipped(kind: Kind) -> impl Iterator<Item = (String, &'static str)> {
    let (folder, single) = match kind {
        Kind::Level => (Some(&LEVELS), None),
        Kind::Brain | Kind::Profile => (kind.folder().and_then(|folder| AI.get_dir(folder)), None),
        Kind::Rules => (None, Some(RULES)),
        Kind::Skills => (None, Some(SKILLS)),
    };
    let files =
        folder.into_iter().flat_map(Dir::files).filter_map(|file| Some((stem(file.path()), file.contents_utf8()?)));
    files.chain(single.map(|text| (kind.to_string(), text)))
}

/// The files that a file outside any mod can name: those of its own kind beside it, and those in a kind's folder there.
fn beside(file: &File, kind: Kind) -> Vec<PathBuf> {
    let Some(folder) = file.path.as_deref().and_then(Path::parent) else { return Vec::new() };
    let root = Path::new(".").join(folder);
    let mut paths = toml_files(&root.join(kind.folder().unwrap_or_default()), &root);
    paths.extend(
        toml_files(&root, &root)
            .into_iter()
            .filter(|path| stem(path) != file.name && Kind::of_loose_file(path) == Some(kind)),
    );
    paths.into_iter().map(|path| path.strip_prefix(".").map_or(path.clone(), Path::to_owned)).collect()
}

impl Kind {
    /// What a file holds, going by its keys. `None` if it cannot be read.
    pub fn of_loose_file(path: &Path) -> Option<Self> {
        let source = Source::read(path).ok()?;
        let (table, _) = toml::de::DeTable::parse_recoverable(&source.text);
        let has = |keys: &[&str]| keys.iter().any(|key| table.get_ref().contains_key(*key));
        let in_folder = |kind: Self| {
            path.parent().and_then(Path::file_name).is_some_and(|name| kind.folder().is_some_and(|own| name == own))
        };
        let by_place = <Self as strum::IntoEnumIterator>::iter()
            .find(|kind| in_folder(*kind) || kind.folder().is_none() && stem(path) == kind.to_string());
        let parent = table.get_ref().get("extends").and_then(|name| name.get_ref().as_str()).map(normalise);
        Some(match by_place {
            _ if has(&["map", "blue", "red"]) => Self::Level,
            Some(kind) => kind,
            None if has(&[
                "tier", "run", "start", "state", "tree", "rule", "decision", "utility", "query", "define",
            ]) =>
            {
                Self::Brain
            }
            None if has(&["master", "group", "unit", "shares"]) => Self::Profile,
            None if shipped(Self::Brain).any(|(name, _)| Some(&name) == parent.as_ref()) => Self::Brain,
            None if parent.is_some() => Self::Profile,
            None if has(&["weapon", "class", "terrain", "gear"]) => Self::Rules,
            None => Self::Level,
        })
    }
}

/// The TOML files of a folder, but for hidden ones and links that lead out of `root`.
fn toml_files(folder: &Path, root: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_toml = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let mut paths: Vec<_> =
        entries.filter(|path| is_toml(path) && !stem(path).starts_with('.') && is_inside(path, root)).collect();
    paths.sort();
    paths
}

fn is_inside(file: &Path, root: &Path) -> bool {
    file.is_file() && file.canonicalize().is_ok_and(|real| root.canonicalize().is_ok_and(|root| real.starts_with(root)))
}

fn stem(path: &Path) -> String {
    plain(&normalise(&path.file_stem().unwrap_or_default().to_string_lossy()))
}
