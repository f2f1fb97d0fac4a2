//! Choosing the classes of one side, soldier by soldier.

use std::sync::Arc;

use ratatui::text::Line;

use crate::levels::Level;
use crate::sim::Side;
use crate::sim::rules::Rules;
use crate::tui::control::cycle;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::screens::dials::{dial, left_right, turn};
use crate::tui::theme::Ink;
use crate::tui::widgets::Picker;
use crate::tui::{Theme, words};

/// As many as there are digits to select them with.
const MOST: usize = 9;

pub struct Lineup {
    pub side: Side,
    pub classes: Vec<String>,
    /// Its first row is the number of soldiers.
    pub picker: Picker,
    rules: Arc<Rules>,
}

impl Lineup {
    pub fn of(side: Side, level: &Level) -> Self {
        let classes = level.lineup(side).into_iter().map(|recruit| recruit.class).collect();
        Self { side, classes, picker: Picker::default(), rules: level.rules.clone() }
    }

    pub fn commands() -> Vec<Command> {
        vec![
            Command::new(Action::Confirm, "done", "", Shown::Bar),
            Command::up_down("choose"),
            left_right("change"),
            Command::new(Action::Delete, "the map's own", "", Shown::MenuAndBar),
            Command::new(Action::Back, "done", "", Shown::Help),
        ]
    }

    /// Returns whether the squad has changed.
    pub fn act(&mut self, action: Action) -> bool {
        let armed = self.rules.classes().filter(|(_, class)| class.weapon.is_some());
        let armed: Vec<&str> = armed.map(|(_, class)| class.name.as_str()).collect();
        match (turn(action), self.picker.chosen.checked_sub(1)) {
            (Some(true), None) if self.classes.len() < MOST => {
                self.classes.extend(armed.first().map(|own| (*own).into()))
            }
            (Some(false), None) if self.classes.len() > 1 => drop(self.classes.pop()),
            (Some(forwards), Some(place)) => {
                let next = cycle(&armed, Some(&self.classes[place]), forwards).map(String::from);
                self.classes.splice(place..=place, next);
            }
            _ => {
                self.picker.act(action, self.classes.len() + 1);
                return false;
            }
        }
        true
    }

    /// A letter for each, or else how many there are.
    pub fn summary(&self) -> String {
        if self.classes.len() > MOST { words::count(self.classes.len(), "soldier") } else { self.letters() }
    }

    fn letters(&self) -> String {
        let classes = self.classes.iter().filter_map(|name| self.rules.class_named(name));
        classes.map(|class| words::letter(self.rules.class(class), self.side)).collect()
    }

    pub fn rows(&self, theme: Theme) -> Vec<Line<'static>> {
        let places = self.classes.iter().zip(self.letters().chars().collect::<Vec<_>>()).map(|(class, letter)| {
            let mut line = dial(("", &words::spoken(class)), (2, 16), theme);
            line.spans.insert(0, theme.span(format!("     {letter}"), Ink::Soldier(self.side)));
            line
        });
        [dial(("Number", &self.classes.len().to_string()), (8, 16), theme)].into_iter().chain(places).collect()
    }

    pub fn about(&self) -> String {
        let class =
            self.picker.chosen.checked_sub(1).and_then(|place| self.rules.class_named(self.classes.get(place)?));
        class.map_or(format!("From 1 to {MOST} soldiers."), |class| self.rules.class(class).about.clone())
    }
}
