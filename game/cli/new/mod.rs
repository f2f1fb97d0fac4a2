//! `fireteam new`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::content::{Diagnostic, Kind, Library, MANIFEST, Mod, check_name, normalise, shell_word};

const LEVEL: &str = include_str!("level.toml");
const PROFILE: &str = include_str!("profile.toml");
const BRAIN: &str = include_str!("brain.toml");
const RULES: &str = include_str!("rules.toml");
const ABOUT: &str = include_str!("mod.toml");
/// What stands for the name in a starter.
const PLACEHOLDER: &str = "STARTER";

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to make
    #[arg(value_enum, ignore_case = true)]
    what: Starter,
    /// Its name, or a path that ends in it. In a mod's folder, files go where the mod expects them
    name: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starter {
    /// A small level
    Level,
    /// A profile, and a brain for its soldiers
    Ai,
    /// A folder with a level, an AI and a new class
    Mod,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let name = self.name()?;
        let (folder, is_mod) = self.folder();
        let place = |kind: Kind| {
            // Outside a mod, a profile looks for its brains in a folder beside it.
            let own = kind.folder().filter(|_| is_mod || kind == Kind::Brain);
            folder.join(own.unwrap_or_default()).join(format!("{name}.toml"))
        };
        let word = |kind| shell_word(&place(kind).to_string_lossy());
        let (level, ai) = ((place(Kind::Level), LEVEL), [(place(Kind::Profile), PROFILE), (place(Kind::Brain), BRAIN)]);
        let (files, next) = match self.what {
            Starter::Level => (vec![level], format!("play {}", word(Kind::Level))),
            Starter::Ai => (ai.to_vec(), format!("watch --red {}", word(Kind::Profile))),
            Starter::Mod => {
                let own = [(folder.join(MANIFEST), ABOUT), (folder.join("rules.toml"), RULES), level];
                ([&own[..], &ai].concat(), format!("play {} --enemy {name}", word(Kind::Level)))
            }
        };
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let fault = Diagnostic::error(format!("{} already exists, and nothing was written", path.display()));
            return Err(fault.help("choose another name").into());
        }
        for (path, starter) in &files {
            create(path, &starter.replace(PLACEHOLDER, &name)).map_err(Failure::writing(path))?;
        }
        files.iter().try_for_each(|(path, _)| writeln!(out, "wrote {}", shell_word(&path.to_string_lossy())))?;
        Ok(writeln!(out, "try it with: fireteam {next}")?)
    }

    /// The last part of the path, if it can serve as a name.
    fn name(&self) -> Result<String, Failure> {
        let name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".toml").unwrap_or(&name);
        check_name(name).map_err(|fault| Failure::Usage(fault.to_owned()))?;
        if format!("{}.toml", normalise(name)) == MANIFEST {
            return Err(Failure::Usage(format!("{MANIFEST} is what makes a folder a mod; choose another name")));
        }
        let is_taken = |kind: &Kind| Library::default().names(*kind).contains(&normalise(name));
        let kinds = [Kind::Rules, Kind::Skills, Kind::Profile, Kind::Brain];
        match kinds.into_iter().find(is_taken).filter(|_| !matches!(self.what, Starter::Level)) {
            Some(kind) => {
                Err(Failure::Usage(format!("`{name}` would hide the game's own {kind}; choose another name")))
            }
            None => Ok(name.to_owned()),
        }
    }

    /// The folder to write in, and whether it is a mod's.
    fn folder(&self) -> (PathBuf, bool) {
        let home = if matches!(self.what, Starter::Mod) { Some(self.name.clone()) } else { Mod::home_of(&self.name) };
        home.map_or_else(|| (self.name.parent().unwrap_or(Path::new("")).to_owned(), false), |home| (home, true))
    }
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}
