//! Takes a save apart as `docs/saves.md` describes it, and puts it together again with a right checksum.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use fireteam::saves::Save;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rmpv::Value;

/// A save, as plain values.
#[derive(Clone)]
pub struct Forgery {
    pub label: Value,
    pub body: Value,
}

/// The value at a path such as `sim.roster.0`.
pub fn dig<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        Value::Map(fields) => &mut fields.iter_mut().find(|(key, _)| key.as_str() == Some(step)).expect(step).1,
        other => panic!("{other} has no `{step}`"),
    })
}

/// Visits every value, outermost first.
pub fn visit(value: &mut Value, visitor: &mut impl FnMut(&mut Value)) {
    visitor(value);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, visitor)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, field)| visit(field, visitor)),
        _ => {}
    }
}

impl Forgery {
    pub fn of(path: &Path) -> Self {
        let (label, body) = Save::ENVELOPE.read(path).unwrap();
        Self { label, body }
    }

    /// Edits one of the gzipped parts.
    pub fn edit(mut self, part: &str, edit: impl FnOnce(&mut Value)) -> Self {
        let (packed, mut bytes) = (dig(&mut self.body, part), Vec::new());
        GzDecoder::new(packed.as_slice().unwrap()).read_to_end(&mut bytes).unwrap();
        let mut value = rmp_serde::from_slice(&bytes).unwrap();
        edit(&mut value);
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&rmp_serde::to_vec(&value).unwrap()).unwrap();
        *packed = Value::Binary(packer.finish().unwrap());
        self
    }

    /// Replaces some text in every embedded file that has it.
    pub fn rewrite(self, old: &str, new: &str) -> Self {
        self.edit("archive.contents.0", |content| {
            let mut is_found = false;
            visit(content, &mut |value| {
                if let Some(text) = value.as_str().filter(|text| text.contains(old)) {
                    (*value, is_found) = (text.replacen(old, new, 1).into(), true);
                }
            });
            assert!(is_found, "no file has `{old}`");
        })
    }

    pub fn write(&self, path: PathBuf) -> PathBuf {
        std::fs::write(&path, Save::ENVELOPE.seal(&self.label, &self.body)).unwrap();
        path
    }
}
