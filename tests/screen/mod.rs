//! The screen, driven by keys and the mouse.

mod campaign;
mod commanding;
mod companion;
mod debrief;
pub mod driver;
mod editor;
mod fog;
mod inspector;
mod layout;
mod menus;
mod modes;
mod reload;
mod replays;
mod saving;
mod settings;
mod steering;
mod studio;
#[cfg(unix)]
mod terminal;
mod watching;
