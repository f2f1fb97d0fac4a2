//! The player's settings, and their file. A file that is broken is reported and never written to.

use std::path::PathBuf;

use serde::Deserialize;
use toml_edit::{DocumentMut, Value};

use super::control::{Alert, Alerts};
use super::keys::{BINDINGS, Key, Keymap};
use super::theme::{Palette, Theme};
use crate::content::{Diagnostic, Diagnostics, Document, Lines, Located, Named, Report, Source, Text, write_whole};

/// Times real time.
pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Spec {
    theme: Option<Text>,
    ascii: bool,
    reduced_motion: bool,
    speed: Option<Located<f64>>,
    auto_pause: Option<Lines>,
    keys: Named<Lines>,
}

#[derive(Clone)]
pub struct Settings {
    pub theme: Theme,
    /// How fast a battle runs to begin with.
    pub speed: f64,
    /// What pauses the real-time clock.
    pub auto_pause: Alerts,
    pub keymap: Keymap,
    /// The text that all this was read from.
    text: String,
}

impl Settings {
    /// `usual` is the palette of someone who has not chosen one.
    fn parse(source: std::sync::Arc<Source>, usual: Palette) -> Result<Self, Diagnostics> {
        let (spec, mut report) = Document::single(source.clone()).read::<Spec>();
        let Some(spec) = spec else { return Err(report.faults) };
        let palette = spec.theme.and_then(|theme| report.variant(&theme, "theme")).unwrap_or(usual);
        if let Some(speed) = spec.speed.filter(|speed| !SPEEDS.contains(&speed.value)) {
            report.error(speed.span, "there is no such speed", "use 0.25, 0.5, 1, 2, 4 or 8");
        }
        let auto_pause = spec.auto_pause.map_or(Alerts::default(), |names| {
            names.iter().filter_map(|name| report.variant::<Alert>(name, "event")).collect()
        });
        let settings = Self {
            theme: Theme { palette, is_ascii: spec.ascii, is_calm: spec.reduced_motion },
            speed: spec.speed.map_or(1.0, |speed| speed.value),
            auto_pause,
            keymap: keymap(&spec.keys, &mut report),
            text: source.text.clone(),
        };
        Ok(report.finish(Some(settings))?.0)
    }
}

fn keymap(table: &Named<Lines>, report: &mut Report) -> Keymap {
    let (mut keymap, mut bound) = (Keymap::default(), Vec::new());
    for (name, keys) in table {
        let Some(index) = report.choose(name, "action", BINDINGS.iter().map(|binding| binding.name).zip(0..)) else {
            continue;
        };
        let first = bound.len();
        for name in keys.iter() {
            match name.parse::<Key>() {
                Ok(key) => bound.push((index, key, name.span)),
                Err(advice) => report.error(name.span, format!("unknown key `{}`", name.value), advice),
            }
        }
        keymap.rebind(index, bound[first..].iter().map(|(_, key, _)| *key).collect());
    }
    for (index, key, span) in bound {
        if let Some(rival) = keymap.rival(index, key) {
            let message = format!("`{}` cannot have {key}: that is the key for {rival}", BINDINGS[index].name);
            report.error(span, message, "give one of them another key");
        }
    }
    keymap
}

/// Where settings are kept.
pub struct SettingsFile {
    pub path: PathBuf,
    usual: Palette,
}

impl SettingsFile {
    pub fn new(path: PathBuf, wants_no_colour: bool) -> Self {
        Self { path, usual: if wants_no_colour { Palette::None } else { Palette::Dark } }
    }

    /// What a missing file comes to.
    pub fn defaults(&self) -> Settings {
        self.parse("").expect("no settings are good settings")
    }

    pub fn read(&self) -> Result<Settings, Diagnostics> {
        if self.path.exists() { Settings::parse(Source::read(&self.path)?, self.usual) } else { Ok(self.defaults()) }
    }

    fn parse(&self, text: &str) -> Result<Settings, Diagnostics> {
        Settings::parse(Source::new(&self.path.to_string_lossy(), text), self.usual)
    }

    /// Sets one value or, with none, removes it. The file keeps its comments, and whatever has been written there since.
    ///
    /// A change that is not allowed changes nothing. One that cannot be saved lasts until the game ends.
    pub fn change(&self, settings: &mut Settings, path: &[&str], value: Option<Value>) -> Result<(), String> {
        let on_disk = self.read().map(|read| read.text);
        let base = on_disk.as_ref().ok().filter(|_| self.path.exists()).unwrap_or(&settings.text);
        let mut document: DocumentMut =
            base.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        set(&mut document, path, value);
        let first = |faults: Diagnostics| faults.errors().next().map(|fault| fault.message.clone()).unwrap_or_default();
        *settings = self.parse(&document.to_string()).map_err(first)?;
        let cause = match on_disk {
            Ok(_) => write_whole(&self.path, settings.text.as_bytes()).err().map(|error| error.to_string()),
            Err(faults) => faults.errors().next().map(Diagnostic::summary),
        };
        cause.map_or(Ok(()), |cause| Err(format!("this lasts only until you quit, since it cannot be saved: {cause}")))
    }
}

fn set(document: &mut DocumentMut, path: &[&str], value: Option<Value>) {
    let Some((name, tables)) = path.split_last() else { return };
    let table = tables.iter().fold(document.as_item_mut(), |outer, inner| outer[inner].or_insert(toml_edit::table()));
    let Some(table) = table.as_table_like_mut() else { return };
    let written = table.iter().map(|(key, _)| key.to_owned()).find(|key| key.trim().eq_ignore_ascii_case(name));
    let name = written.as_deref().unwrap_or(name);
    match (value, table.get_mut(name).and_then(|old| old.as_value_mut())) {
        (Some(mut value), Some(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (Some(value), None) => drop(table.insert(name, value.into())),
        (None, _) => drop(table.remove(name)),
    }
}
