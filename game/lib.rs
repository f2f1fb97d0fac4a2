//! Fireteam: a terminal squad-tactics game whose AI never cheats, explains itself and is written in TOML.
//!
//! Imports point one way: [`grid`], [`content`] ← [`sim`] ← [`ai`] ← [`levels`] ← [`battle`] ← [`saves`] ←
//! [`tui`] ← [`cli`].

#[path = "../ai/mod.rs"]
pub mod ai;
pub mod battle;
pub mod cli;
pub mod content;
pub mod grid;
#[path = "../levels/mod.rs"]
pub mod levels;
#[path = "../saves/mod.rs"]
pub mod saves;
pub mod sim;
pub mod tui;
