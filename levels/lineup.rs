//! Putting other soldiers in a level. The result is a level file like any other, so a save holds all of it.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::Level;
use crate::content::{Diagnostic, Diagnostics, File, Library, Source, did_you_mean, normalise};
use crate::grid::{Search, Tile, Visit};
use crate::sim::{Map, Member, Side};

/// Someone to put in a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recruit {
    /// What they are called; a call sign, if it is empty.
    pub name: String,
    /// The name of their class.
    pub class: String,
    /// Their health, in percent.
    pub health: u32,
}

impl Recruit {
    /// Someone nameless and unhurt.
    pub fn of_class(class: &str) -> Self {
        Self { name: String::new(), class: class.to_owned(), health: 100 }
    }
}

impl Level {
    /// The soldiers whom a side begins with.
    pub fn lineup(&self, side: Side) -> Vec<Recruit> {
        let placed = self.setup.soldiers.iter().filter(|soldier| soldier.side == side).zip(0..);
        let recruits = placed.map(|(soldier, index)| Recruit {
            name: self.name(side, Member(index)),
            class: self.rules.class(soldier.class).name.clone(),
            health: soldier.health,
        });
        recruits.collect()
    }

    /// This level with other soldiers in a side's places. Places left over go, and soldiers left over stand nearby.
    pub fn recast(&self, side: Side, recruits: &[Recruit], library: &Library) -> Result<Self, Diagnostics> {
        let spare = self.spare_tiles(side, recruits.len().saturating_sub(self.tiles_of(side).len()))?;
        self.rewritten(side, library, |table| {
            let Some(Value::Array(units)) = table.get_mut("units") else { return };
            units.truncate(recruits.len());
            units.extend(spare.iter().map(|tile| {
                Value::Table(Table::from_iter([("at".to_owned(), vec![i32::from(tile.x), i32::from(tile.y)].into())]))
            }));
            for (unit, Recruit { name, class, health }) in
                units.iter_mut().filter_map(Value::as_table_mut).zip(recruits)
            {
                let keys =
                    [("name", name.as_str().into()), ("class", class.as_str().into()), ("health", (*health).into())];
                unit.extend(keys.map(|(key, value): (&str, Value)| (key.to_owned(), value)));
            }
        })
    }

    /// This level with blue's and red's soldiers of other classes, where those are given. Each keeps their name.
    pub fn with_squads(self, squads: &[Option<Vec<String>>; 2], library: &Library) -> Result<Self, Diagnostics> {
        let mut given =
            Side::FIGHTING.into_iter().zip(squads).filter_map(|(side, squad)| Some((side, squad.as_ref()?)));
        given.try_fold(self, |level, (side, classes)| {
            let mut own = level.lineup(side).into_iter();
            let recruit = |class: &String| {
                if level.rules.class_named(&normalise(class)).is_none() {
                    let known = level.rules.classes().map(|(_, class)| &class.name);
                    return Err(Diagnostic::error(format!("unknown class `{class}`")).help(did_you_mean(class, known)));
                }
                Ok(Recruit { class: class.clone(), ..own.next().unwrap_or(Recruit::of_class(class)) })
            };
            level.recast(side, &classes.iter().map(recruit).collect::<Result<Vec<_>, _>>()?, library)
        })
    }

    /// This level with a side's fallen carried off the field, and not left for dead.
    pub fn evacuating(&self, side: Side, library: &Library) -> Result<Self, Diagnostics> {
        self.rewritten(side, library, |table| drop(table.insert("evacuates".into(), true.into())))
    }

    fn rewritten(&self, side: Side, library: &Library, change: impl FnOnce(&mut Table)) -> Result<Self, Diagnostics> {
        let Source { name, text, .. } = &*self.file.source;
        let mut level: Table = text.parse().map_err(|fault: toml::de::Error| Diagnostic::error(fault.message()))?;
        level.get_mut(<&str>::from(side)).and_then(Value::as_table_mut).map(change);
        let file = File { source: Source::new(name, &level.to_string()), ..self.file.clone() };
        Self::load_with(&file, &library.for_level(&file), self.rules.clone())
    }

    /// The free tiles that are the shortest walk from a side's soldiers.
    fn spare_tiles(&self, side: Side, count: usize) -> Result<Vec<Tile>, Diagnostic> {
        let (map, mut spare) = (Map::new(self.setup.terrain.clone(), &self.rules), Vec::new());
        Search::default().flood(map.costs(), &self.tiles_of(side), |tile, _| {
            if spare.len() == count {
                return Visit::Stop;
            }
            let is_free = self.setup.soldiers.iter().all(|soldier| soldier.tile != tile);
            spare.extend((is_free && map.is_standing_room(tile)).then_some(tile));
            Visit::Expand
        });
        let fault =
            || Diagnostic::error(format!("{} has no room for so many of {side}", self.title)).help("take fewer");
        (spare.len() == count).then_some(spare).ok_or_else(fault)
    }
}
