//! A mod: one folder of content, with a manifest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use strum::IntoEnumIterator;

use super::disk::{folder_name, is_inside, is_toml, stem, toml_files};
use super::{Diagnostic, Diagnostics, Document, Kind, Source, plain};

/// The file that makes a folder a mod.
pub const MANIFEST: &str = "mod.toml";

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
    pub(super) files: BTreeMap<(Kind, String), PathBuf>,
}

impl Mod {
    pub(super) fn read(folder: &Path) -> Result<Self, Diagnostics> {
        let path = folder.join(MANIFEST);
        if !is_inside(&path, folder) {
            let fault = Diagnostic::error(format!("{} is not a mod: it has no {MANIFEST}", folder.display()));
            return Err(fault.help("`fireteam new mod NAME` makes one").into());
        }
        let (manifest, report) = Document::single(Source::read(&path)?).read::<Manifest>();
        let (manifest, _) = report.finish(manifest)?;
        let mut files = BTreeMap::new();
        for kind in Kind::iter() {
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
        let usual_name = || folder_name(&folder.canonicalize().unwrap_or_default());
        Ok(Self {
            name: plain(manifest.name.unwrap_or_else(usual_name).trim()),
            description: plain(&about.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            folder: folder.to_owned(),
            enabled: false,
            files,
        })
    }

    /// The folder of the mod that a file lies in, or would if it were written: its own folder, or the one above.
    pub fn home_of(file: &Path) -> Option<PathBuf> {
        let folder = file.parent()?;
        let above = if folder.file_name().is_some() { folder.parent()?.to_owned() } else { folder.join("..") };
        [folder.to_owned(), above].into_iter().find(|folder| folder.join(MANIFEST).is_file())
    }

    /// The kind, name and path of each of its files.
    pub fn files(&self) -> impl Iterator<Item = (Kind, &str, &Path)> {
        self.files.iter().map(|((kind, name), path)| (*kind, name.as_str(), path.as_path()))
    }

    /// A warning for each TOML file that the game will not read, because of where it lies or leads.
    pub fn strays(&self) -> Diagnostics {
        let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> = entries(&self.folder).flat_map(|path| entries(&path).chain([path])).collect();
        paths
            .retain(|path| is_toml(path) && !path.ends_with(MANIFEST) && !self.files.values().any(|used| used == path));
        paths.sort();
        let mut faults = Diagnostics::default();
        faults.extend(paths.iter().map(|path| {
            Diagnostic::warning(format!("{} is not read", path.display())).help(if is_inside(path, &self.folder) {
                "a mod holds rules.toml, skills.toml, and files in the folders levels, campaigns, brains and profiles"
            } else {
                "it leads out of the mod's folder; copy the file in"
            })
        }));
        faults
    }

    /// The JSON Schema of `mod.toml`.
    pub fn schema(generator: schemars::SchemaGenerator) -> schemars::Schema {
        generator.into_root_schema_for::<Manifest>()
    }
}
