//! What can be put on the map, in four trays.

use crate::levels::edit::{Role, Stamp};
use crate::sim::rules::{Rules, Terrain};
use crate::sim::{Props, Side};
use crate::tui::words;

pub const TRAYS: [&str; 4] = ["Ground", "Blue", "Red", "Goals"];

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// The terrain of this glyph.
    Ground(char),
    Piece(Stamp),
}

pub struct Palette {
    trays: [Vec<(Brush, String)>; 4],
    pub tray: usize,
    chosen: [usize; 4],
    /// The glyph that erasing leaves.
    pub floor: char,
}

impl Palette {
    pub fn new(rules: &Rules) -> Self {
        let mut terrains: Vec<&Terrain> = rules.terrains().map(|(_, terrain)| terrain).collect();
        // There are only nine digits, and a door is seldom drawn open.
        terrains.sort_by_key(|terrain| terrain.shut.is_some());
        let ground = terrains.iter().map(|terrain| (Brush::Ground(*terrain.glyph), words::spoken(&terrain.name)));
        let piece =
            |role, class: &str, name: &str| (Brush::Piece(Stamp { role, class: class.into() }), words::spoken(name));
        let people = |side: Side| {
            let classes = rules.classes().filter(move |(_, class)| class.weapon.is_none() == (side == Side::Neutral));
            classes.map(move |(_, class)| piece(Role::Soldier(side), &class.name, &class.name))
        };
        let [blue, red] =
            Side::FIGHTING.map(|side| people(side).chain([piece(Role::Base(side), "", "base")]).collect());
        let usual = rules.classes().find(|(_, class)| class.weapon.is_some()).map_or("", |(_, class)| &class.name);
        let goals = [
            piece(Role::Goal(Props::Points), "", "point to hold"),
            piece(Role::Goal(Props::Charge), "", "site to blow up"),
            piece(Role::Goal(Props::Captive), "", "exit for a rescue"),
            piece(Role::Entry, usual, "wave"),
        ];
        let trays = [ground.collect(), blue, red, goals.into_iter().chain(people(Side::Neutral)).collect()];
        let wall = terrains.iter().position(|terrain| terrain.cost == 0).unwrap_or(0);
        Self { trays, tray: 0, chosen: [wall, 0, 0, 0], floor: terrains.first().map_or('.', |terrain| *terrain.glyph) }
    }

    /// What is in the open tray, each with its name.
    pub fn items(&self) -> &[(Brush, String)] {
        &self.trays[self.tray]
    }

    pub fn chosen(&self) -> usize {
        self.chosen[self.tray]
    }

    pub fn brush(&self) -> &Brush {
        &self.items()[self.chosen()].0
    }

    pub fn choose(&mut self, index: usize) {
        if index < self.items().len() {
            self.chosen[self.tray] = index;
        }
    }

    /// Opens the tray that has a brush, and chooses it.
    pub fn take_up(&mut self, is_wanted: impl Fn(&Brush) -> bool) {
        let in_tray = |tray: usize| Some((tray, self.trays[tray].iter().position(|(brush, _)| is_wanted(brush))?));
        if let Some((tray, index)) = (0..TRAYS.len()).find_map(in_tray) {
            (self.tray, self.chosen[tray]) = (tray, index);
        }
    }
}
