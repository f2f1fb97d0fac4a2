//! A level from a small drawing.

use fireteam::content::{File, Kind, Library};
use fireteam::levels::Level;
use fireteam::sim::rules::Rules;
use fireteam::sim::{PerSide, Side};

use super::Drill;

/// A map with soldiers drawn on it by their glyphs: blue in upper case and facing east, red in lower case and facing
/// west, civilians as `V`. Each side is numbered in reading order. The map needs no outer wall.
///
/// A soldier between two tiles of brush, water or rubble stands in it too.
#[derive(Clone, Default)]
pub struct Sketch {
    drawing: String,
    keys: String,
    side_keys: PerSide<String>,
    unit_keys: Vec<(Side, usize, String)>,
    rules: String,
}

impl Sketch {
    pub fn new(drawing: &str) -> Self {
        Self { drawing: drawing.to_owned(), ..Self::default() }
    }

    /// Adds top-level TOML, such as the mode.
    pub fn keys(mut self, toml: &str) -> Self {
        self.keys += &format!("{toml}\n");
        self
    }

    /// Adds TOML to a side's table.
    pub fn side(mut self, side: Side, toml: &str) -> Self {
        self.side_keys[side] += &format!("{toml}\n");
        self
    }

    /// Adds keys to one soldier, such as `facing = 'east'`.
    pub fn unit(mut self, side: Side, member: usize, toml: &str) -> Self {
        self.unit_keys.push((side, member, toml.to_owned()));
        self
    }

    /// Overrides rules, as a mod's `rules.toml` would.
    pub fn rules(mut self, toml: &str) -> Self {
        self.rules += &format!("{toml}\n");
        self
    }

    /// The shipped content, under this sketch's rules.
    pub fn library(&self) -> Library {
        Library::default().with(&File::from_text(Kind::Rules, "rules", &self.rules))
    }

    pub fn file(&self) -> File {
        let rules = Rules::load(&self.library()).unwrap_or_else(|faults| panic!("{faults}"));
        let mut rows: Vec<Vec<char>> = self.drawing.split_whitespace().map(|row| row.chars().collect()).collect();
        let mut units = PerSide::<Vec<String>>::default();
        for (y, row) in rows.iter_mut().enumerate() {
            for x in 0..row.len() {
                let glyph = row[x];
                let Some((_, class)) = rules.classes().find(|(_, class)| class.glyph.eq_ignore_ascii_case(&glyph))
                else {
                    continue;
                };
                let (side, facing) = match glyph {
                    'V' => (Side::Neutral, "west"),
                    _ if glyph.is_uppercase() => (Side::Blue, "east"),
                    _ => (Side::Red, "west"),
                };
                let own = self.unit_keys.iter().filter(|unit| (unit.0, unit.1) == (side, units[side].len()));
                let mut keys: String = own.map(|(_, _, keys)| format!(", {keys}")).collect();
                if !keys.contains("facing") {
                    keys += &format!(", facing = '{facing}'");
                }
                units[side].push(format!("{{ class = '{}', at = [{x}, {y}]{keys} }}", class.name));
                let ground = row.get(x + 1).filter(|next| "*~:".contains(**next) && row[..x].last() == Some(next));
                row[x] = ground.copied().unwrap_or('.');
            }
        }
        let map: Vec<String> = rows.iter().map(String::from_iter).collect();
        let table = |side: Side| format!("[{side}]\n{}units = [{}]\n", self.side_keys[side], units[side].join(", "));
        let text = format!("{}map = '''\n{}\n'''\n{}", self.keys, map.join("\n"), Side::ALL.map(table).concat());
        File::from_text(Kind::Level, "sketch", &text)
    }

    pub fn level(&self) -> Level {
        Level::load(&self.file(), &self.library()).unwrap_or_else(|faults| panic!("{faults}"))
    }

    /// A simulation of the level, with no AI on any side.
    pub fn drill(&self) -> Drill {
        Drill::new(&self.level(), 1)
    }
}
