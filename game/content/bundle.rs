//! The files that went into compiling something, so that it can be compiled again after they have changed or gone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{File, Kind, Source};

/// Every answer that a [`Library`](super::Library) gave while it was [taking notes](super::Library::taking_notes).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    files: Vec<Entry>,
    /// The layers of the rules and of the skills, lowest first.
    layers: Vec<(Kind, Vec<Arc<Source>>)>,
    pub(super) mods: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    file: File,
    is_shipped: bool,
    /// The files that named it.
    named_by: Vec<Option<String>>,
}

fn caller(from: Option<&File>) -> Option<String> {
    from.map(|from| from.source.name.clone())
}

impl Bundle {
    pub(super) fn note_file(&mut self, file: &File, from: Option<&File>, is_shipped: bool) {
        let index = self.files.iter().position(|entry| entry.file.source == file.source).unwrap_or_else(|| {
            self.files.push(Entry { file: file.clone(), is_shipped, named_by: Vec::new() });
            self.files.len() - 1
        });
        let named_by = &mut self.files[index].named_by;
        named_by.extend(Some(caller(from)).filter(|caller| !named_by.contains(caller)));
    }

    /// Sets the layers of the rules or of the skills.
    pub fn note_layers(&mut self, kind: Kind, layers: &[Arc<Source>]) {
        self.layers.retain(|(known, _)| *known != kind);
        self.layers.push((kind, layers.to_vec()));
    }

    /// The file that `from` calls `name`, and whether it was a shipped one.
    pub(super) fn file(&self, kind: Kind, name: &str, from: Option<&File>) -> Option<(File, bool)> {
        let is_it = |entry: &&Entry| {
            (entry.file.kind, entry.file.name.as_str()) == (kind, name) && entry.named_by.contains(&caller(from))
        };
        self.files.iter().find(is_it).map(|entry| (entry.file.clone(), entry.is_shipped))
    }

    pub(super) fn layers(&self, kind: Kind) -> Option<&[Arc<Source>]> {
        self.layers
            .iter()
            .find(|(known, layers)| *known == kind && !layers.is_empty())
            .map(|(_, layers)| layers.as_slice())
    }

    /// The bundle for a release that can no longer compile it as it is. Shipped brains and profiles give way to those
    /// of today. Today's rules and skills fill in what is missing, and change neither the order nor the values of the rest.
    pub fn brought_up_to_date(&self) -> Self {
        let filled_in = |(kind, layers): &(Kind, Vec<Arc<Source>>)| {
            let today = super::Library::default().named(*kind, kind.into(), None).map(|file| file.source);
            (*kind, layers.iter().cloned().chain(today).chain(layers.iter().cloned()).collect())
        };
        Self {
            files: self.files.iter().filter(|entry| !entry.is_shipped).cloned().collect(),
            layers: self.layers.iter().map(filled_in).collect(),
            mods: self.mods.clone(),
        }
    }
}
