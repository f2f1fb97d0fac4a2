//! Makes levels from a seed.
//!
//! The map is cut into lots, and each lot is given a use: a building, a yard, a grove. Every lot leaves a street round
//! it, which is where the loops come from. A mission is then laid on the map, and the whole is printed as an ordinary
//! level file.

mod balance;
mod buildings;
mod camp;
mod canvas;
mod draft;
mod lots;
mod missions;
mod outdoors;
mod recipe;
mod rect;
mod rescue;
mod survival;

pub use recipe::{Recipe, parse_mode, parse_size};

use crate::content::{Diagnostic, File, Kind};
use crate::sim::Stream;
use missions::Order;

/// A map that fails its checks is thrown away, and another drawn.
const ATTEMPTS: u32 = 40;

impl Recipe {
    /// Makes the level, as a file in memory that is named after the recipe.
    pub fn file(&self) -> Result<File, Diagnostic> {
        self.check()?;
        let mut dice = Stream::Generator.of(self.seed);
        let attempt = |attempt| {
            let order = Order { recipe: self, is_cautious: attempt >= ATTEMPTS / 2 };
            order.draft(&mut dice)?.finished()
        };
        let draft = (0..ATTEMPTS).find_map(attempt).ok_or_else(|| {
            Diagnostic::error(format!("found no room for the soldiers of `{self}`")).help("use a larger size")
        })?;
        Ok(File::from_text(Kind::Level, &self.to_string(), &draft.text(self)))
    }
}
