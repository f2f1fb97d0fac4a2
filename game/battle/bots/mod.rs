//! Outside programs as players, over lines of JSON. `docs/bots.md` describes the protocol.
//!
//! A bot is sent its side's observation and answers with commands, which reach the battle as ordinary
//! [`Input`](super::Input)s. So a recording holds what a bot did, and never needs the bot.

mod entrant;
mod host;
mod process;
mod protocol;
mod serve;

pub use entrant::Entrant;
pub use host::{Bots, Manners};
pub use protocol::PROTOCOL;
pub use serve::serve;
