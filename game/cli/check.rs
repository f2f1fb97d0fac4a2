//! `fireteam check`. It uses the loaders that the game uses, so what passes here plays.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use strum::IntoEnumIterator;

use super::{Failure, note};
use crate::ai::{Brain, Doctrine, Player, Skill};
use crate::battle::Scenario;
use crate::content::{Diagnostic, Diagnostics, File, Kind, Library, MANIFEST, Severity, count, normalise, toml_files};
use crate::levels;
use crate::sim::rules::Rules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, mod folders or installed names [default: everything installed]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn is_of_everything(&self) -> bool {
        self.paths.is_empty()
    }

    pub fn run(self, library: &Library, broken_mods: Diagnostics, out: &mut impl Write) -> Result<(), Failure> {
        let mut checker = Checker::default();
        if self.is_of_everything() {
            checker.report(broken_mods);
            checker.everything(library);
        }
        // Mods named together are checked against each other, as well as against those installed.
        let mut library = library.clone();
        for path in &self.paths {
            if let Err(faults) = checker.path(path, &mut library) {
                checker.report(faults);
            }
        }
        if self.is_of_everything() || !checker.mods.is_empty() {
            checker.report(library.clashes(|index| self.is_of_everything() || checker.mods.contains(&index)));
        }
        let Checker { files, errors, warnings, .. } = checker;
        let printed = writeln!(
            out,
            "checked {}: {}, {}",
            count(files, "file"),
            count(errors, "error"),
            count(warnings, "warning")
        );
        if errors > 0 || self.strict && warnings > 0 { Err(Failure::Check) } else { Ok(printed?) }
    }
}

#[derive(Default)]
struct Checker {
    files: usize,
    errors: usize,
    warnings: usize,
    /// The mods that were checked whole.
    mods: Vec<usize>,
    /// A fault in a shared file is found again through each file that uses it, and shown only once.
    shown: HashSet<String>,
}

impl Checker {
    fn everything(&mut self, library: &Library) {
        let shipped = Library::default();
        for kind in Kind::iter() {
            shipped.names(kind).iter().for_each(|name| self.file(shipped.named(kind, name, None), library));
        }
        (0..library.mods().len()).for_each(|index| self.whole_mod(index, library));
    }

    fn path(&mut self, path: &Path, library: &mut Library) -> Result<(), Diagnostics> {
        let typed = path.to_string_lossy();
        if path.is_file() && path.ends_with(MANIFEST) {
            let folder = path.parent().filter(|folder| folder.exists()).unwrap_or(Path::new("."));
            return self.path(folder, library);
        }
        let loose = if path.join(MANIFEST).exists() { Vec::new() } else { toml_files(path, path) };
        let kinds: Vec<Kind> = Kind::iter().filter(|kind| library.names(*kind).contains(&normalise(&typed))).collect();
        if !loose.is_empty() {
            loose.iter().for_each(|file| self.path(file, library).unwrap_or_else(|faults| self.report(faults)));
        } else if path.is_dir() || kinds.is_empty() && library.installed(path).is_some() {
            let index = library.mount(path)?;
            self.whole_mod(index, library);
        } else if !path.is_file() && !kinds.is_empty() {
            kinds.into_iter().for_each(|kind| self.file(library.named(kind, &typed, None), library));
        } else {
            let file = match Kind::of_loose_file(path) {
                None | Some(Kind::Level) => levels::open(&typed, library)?,
                Some(kind) => library.open_path(kind, path)?,
            };
            self.file(Ok(file), library);
        }
        Ok(())
    }

    fn whole_mod(&mut self, index: usize, library: &Library) {
        self.mods.push(index);
        self.files += 1;
        self.report(library.mods()[index].strays());
        library.files_of(index).for_each(|file| self.file(file, library));
    }

    fn file(&mut self, file: Result<File, Diagnostic>, library: &Library) {
        self.files += 1;
        let (Ok(faults) | Err(faults)) = file.map_err(Diagnostics::from).and_then(|file| load(&file, library));
        self.report(faults);
    }

    fn report(&mut self, faults: Diagnostics) {
        for fault in faults.into_iter().filter(|fault| self.shown.insert(fault.summary())) {
            *if fault.severity == Severity::Error { &mut self.errors } else { &mut self.warnings } += 1;
            note(format_args!("{fault}\n"));
        }
    }
}

/// Loads a file as the game would, and returns its warnings.
fn load(file: &File, library: &Library) -> Result<Diagnostics, Diagnostics> {
    let library = library.with(file);
    let profile = |profile: &File| Doctrine::load(profile, Skill::default(), &library, &Rules::load(&library)?);
    match file.kind {
        Kind::Level => Ok(Scenario::load(file, [None, None], &library)?.level.warnings.clone()),
        Kind::Campaign => Ok(levels::campaign::Campaign::load(file, &library)?.warnings),
        Kind::Profile => Ok(profile(file)?.warnings),
        Kind::Brain => Ok(Brain::load(file, &library, &Rules::load(&library)?)?.warnings),
        // A profile is compiled against both, and brings in the brains that classes name.
        Kind::Rules | Kind::Skills => {
            Ok(profile(&library.named(Kind::Profile, &Player::default().profile, None)?)?.warnings)
        }
    }
}
