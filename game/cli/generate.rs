//! `fireteam generate`.

use std::io::Write;

use super::Failure;
use crate::content::{Library, did_you_mean};
use crate::grid::Size;
use crate::levels::generate::{Recipe, parse_mode, parse_size};
use crate::sim::Mode;
use crate::sim::rules::Rules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Decides the map and the squads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    shape: Shape,
}

#[derive(clap::Args)]
pub(super) struct Shape {
    /// The generated mission: elimination (the default), control, demolition, rescue or survival
    #[arg(long, value_parser = parse_mode)]
    mode: Option<Mode>,
    /// The generated map's columns and rows [default: 45x27, or more for a large force]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// Soldiers to a side [default: 6, or as many as --squad names]
    #[arg(long, value_name = "N")]
    units: Option<u32>,
    /// The classes of each side, repeated to make up --units [default: a mix]
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',')]
    squad: Vec<String>,
}

impl Args {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let file = self.shape.recipe(self.seed, library)?.file()?;
        Ok(out.write_all(file.source.text.as_bytes())?)
    }
}

impl Shape {
    /// The recipe that the options describe, if it can be made.
    pub fn recipe(&self, seed: u64, library: &Library) -> Result<Recipe, Failure> {
        let rules = Rules::load(library)?;
        let class = |name: &String| {
            rules.class_named(name).map(|id| rules.class(id).name.clone()).ok_or_else(|| {
                let advice = did_you_mean(name, rules.classes().map(|(_, class)| &class.name));
                Failure::Usage(format!("unknown class `{}`; {advice}", name.trim()))
            })
        };
        let squad = self.squad.iter().map(class).collect::<Result<_, _>>()?;
        let recipe = Recipe { mode: self.mode.unwrap_or_default(), seed, size: self.size, units: self.units, squad };
        recipe.check().map_err(|fault| Failure::Usage(fault.summary()))?;
        Ok(recipe)
    }
}
