//! Reckonings that brains ask for: formations, evasion, the allocation of forces, and the value of information.

mod allocation;
mod evasion;
mod formation;
mod information;

pub use allocation::{Allocation, Leaf, Purpose, ShareSpec};
pub use evasion::weaving_step;
pub use formation::Formation;
pub use information::value_of_information;
