//! The content that is built into the program.

use include_dir::{Dir, include_dir};

use super::Kind;
use super::disk::{is_toml, stem};

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels/data");
static AI: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/ai/data");
const RULES: &str = include_str!("../rules.toml");
const SKILLS: &str = include_str!("../../ai/data/skills.toml");

/// The name and text of each shipped file of a kind.
pub(super) fn shipped(kind: Kind) -> impl Iterator<Item = (String, &'static str)> {
    let (folder, single) = match kind {
        Kind::Level => (Some(&LEVELS), None),
        Kind::Campaign => (kind.folder().and_then(|folder| LEVELS.get_dir(folder)), None),
        Kind::Brain | Kind::Profile => (kind.folder().and_then(|folder| AI.get_dir(folder)), None),
        Kind::Rules => (None, Some(RULES)),
        Kind::Skills => (None, Some(SKILLS)),
    };
    // Whatever lay in the folder was built in, an editor's backups included.
    let files = folder
        .into_iter()
        .flat_map(Dir::files)
        .filter(|file| is_toml(file.path()))
        .filter_map(|file| Some((stem(file.path()), file.contents_utf8()?)));
    files.chain(single.map(|text| (kind.to_string(), text)))
}
