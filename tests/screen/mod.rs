//! The screen, driven by keys and the mouse.

mod commanding;
mod driver;
mod fog;
mod layout;
mod menus;
mod modes;
mod reload;
mod steering;
#[cfg(unix)]
mod terminal;
mod watching;
