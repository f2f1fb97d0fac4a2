//! `fireteam schema`.

use std::io::{self, Write};

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::Failure;
use crate::ai::{BrainSpec, ProfileSpec, SkillsSpec};
use crate::content::{Kind, Library, Mod};
use crate::grid::Direction;
use crate::levels::LevelSpec;
use crate::levels::campaign::CampaignSpec;
use crate::sim::Mode;
use crate::sim::rules::Rules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of file
    #[arg(value_enum, ignore_case = true)]
    kind: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Level,
    Campaign,
    Brain,
    #[value(alias = "ai")]
    Profile,
    Rules,
    Skills,
    Mod,
}

impl Args {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        // Draft 7 is the latest that TOML language servers agree on.
        let settings = SchemaSettings::draft07();
        let partial = settings.clone().with_transform(RecursiveTransform(require_nothing)).into_generator();
        let schema = match self.kind {
            Subject::Level => with_hints(settings.into_generator().into_root_schema_for::<LevelSpec>(), library)?,
            Subject::Campaign => settings.into_generator().into_root_schema_for::<CampaignSpec>(),
            Subject::Brain => partial.into_root_schema_for::<BrainSpec>(),
            Subject::Profile => partial.into_root_schema_for::<ProfileSpec>(),
            Subject::Skills => with_drop(partial.into_root_schema_for::<SkillsSpec>()),
            Subject::Rules => with_drop(partial.into_root_schema_for::<Rules>()),
            Subject::Mod => Mod::schema(settings.into_generator()),
        };
        serde_json::to_writer_pretty(&mut *out, &schema).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}

/// A file that is laid over another may leave out any key.
fn require_nothing(schema: &mut Schema) {
    schema.remove("required");
}

/// Merging takes `drop` out before the file is read, so its type may not have it.
fn with_drop(mut schema: Schema) -> Schema {
    let description = "Inherited definitions to remove, each as `table.name`.";
    if let Some(properties) = schema.get_mut("properties") {
        properties["drop"] = json!({ "description": description, "type": "array", "items": { "type": "string" } });
    }
    schema
}

/// Offers the known names for completion. They are examples, not the only values, since letter case is free.
fn with_hints(mut schema: Schema, library: &Library) -> Result<Schema, Failure> {
    let classes: Value = Rules::load(library)?.classes().map(|(_, class)| class.name.clone()).collect();
    let hints: [(&str, Value); 6] = [
        ("/properties/mode", Mode::iter().map(<&str>::from).collect()),
        ("/definitions/SideSpec/properties/ai", library.names(Kind::Profile).into()),
        ("/definitions/UnitSpec/properties/brain", library.names(Kind::Brain).into()),
        ("/definitions/UnitSpec/properties/facing", Direction::ALL.into_iter().map(<&str>::from).collect()),
        ("/definitions/UnitSpec/properties/class", classes.clone()),
        ("/definitions/WaveSpec/properties/units/items", classes),
    ];
    for (pointer, names) in hints {
        if let Some(property) = schema.pointer_mut(pointer) {
            property["examples"] = names;
        }
    }
    Ok(schema)
}
