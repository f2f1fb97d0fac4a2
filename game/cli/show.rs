//! `fireteam show`.

use std::io::Write;
use std::path::Path;

use super::{Failure, note};
use crate::ai;
use crate::content::{Diagnostic, Document, File, Kind, Library, did_you_mean, normalise};
use crate::levels::{self, generate::Recipe};

/// Where several kinds have a name, the first of these is meant.
const KINDS: [Kind; 6] = [Kind::Rules, Kind::Skills, Kind::Level, Kind::Campaign, Kind::Profile, Kind::Brain];

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, a campaign, a profile or a brain, by name or path; `rules` or `skills`; or `reference`, for every sense and action
    name: String,
    /// What the name stands for, where it could be several things
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<Kind>,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        if self.kind.is_none() && normalise(&self.name) == "reference" {
            return Ok(out.write_all(ai::reference().as_bytes())?);
        }
        let file = match self.kind.map_or_else(|| self.likely_kind(&library), Ok)? {
            Kind::Level => levels::open(&self.name, &mut library)?,
            kind => library.open(kind, &self.name)?,
        };
        Ok(out.write_all(merged(&file, &library)?.show()?.as_bytes())?)
    }

    fn likely_kind(&self, library: &Library) -> Result<Kind, Diagnostic> {
        let mut kinds = KINDS.into_iter().filter(|kind| library.names(*kind).contains(&normalise(&self.name)));
        let path = Path::new(&self.name);
        match kinds.next() {
            Some(kind) => {
                kinds.for_each(|other| note(format_args!("this is the {kind}; add `--kind {other}` for the {other}")));
                Ok(kind)
            }
            None if path.is_file() || path.extension().is_some() || Recipe::named(&self.name).is_some() => {
                Ok(Kind::of_loose_file(path).unwrap_or(Kind::Level))
            }
            None => Err(Diagnostic::error(format!("nothing is called `{}`", self.name))
                .help(did_you_mean(&self.name, KINDS.into_iter().flat_map(|kind| library.names(kind))))),
        }
    }
}

/// A file as the game sees it: with all that it extends or overrides.
fn merged(file: &File, library: &Library) -> Result<Document, Failure> {
    // The shipped rules are the bottom layer already, and must not be laid over the mods' too.
    let library = if file.path.is_some() { library.with(file) } else { library.clone() };
    Ok(match file.kind {
        Kind::Level | Kind::Campaign => Document::single(file.source.clone()),
        Kind::Brain => library.inherited(file, ai::brain_merges)?.0,
        Kind::Profile => library.inherited(file, ai::profile_merges)?.0,
        Kind::Rules | Kind::Skills => library.layered(file.kind)?,
    })
}
