//! Rules, mods and inheritance.

mod inheritance;
mod mods;
mod rules;
