//! What a brain can ask, a file to a topic.

mod command;
mod ground;
mod influence;
mod learning;
mod maths;
mod mission;
mod planning;
mod referee;
mod shooting;
mod soldiers;

use super::registry::Sense;

/// Each topic's title in the reference, and its tables.
pub(super) static TOPICS: [(&str, &[&[Sense]]); 10] = [
    ("numbers and curves", &[maths::SENSES]),
    ("soldiers", &[soldiers::ANYONE, soldiers::CONTACTS]),
    ("shooting", &[shooting::WEAPONS, shooting::FIRE]),
    ("the ground", &[ground::GEOMETRY, ground::HAZARDS]),
    ("influence maps and belief", &[influence::SENSES]),
    ("the mission", &[mission::SENSES, mission::OWN_SIDE]),
    ("tasks and groups", &[command::SENSES, command::ROUTES, command::BUYING]),
    ("look-ahead, blunders and pace", &[planning::SENSES]),
    ("learning", &[learning::SENSES]),
    ("triggers", &[referee::SENSES]),
];
