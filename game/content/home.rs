//! Where the user's own files live.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder of the user's data: `FIRETEAM_HOME`, or else the platform's usual one.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FIRETEAM_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.data_dir().join("fireteam")))
}

/// The folder whose subfolders are the installed mods.
pub fn mods_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("mods"))
}
