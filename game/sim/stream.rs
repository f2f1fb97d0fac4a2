//! Where every random number comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Side;

/// The independent streams of random numbers that one seed gives, so that one user's draws never shift another's.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// The rules' dice.
    Dice,
    /// One side's AI.
    Ai(Side),
    /// The level's triggers and the director.
    Referee,
    /// Making a map.
    Generator,
}

impl Stream {
    /// This stream of a seed.
    pub fn of(self, seed: u64) -> Xoshiro256PlusPlus {
        let lane = match self {
            Self::Dice => 0,
            Self::Ai(side) => 1 + side as usize,
            Self::Referee => 4,
            Self::Generator => 5,
        };
        let mut lanes = Xoshiro256PlusPlus::seed_from_u64(seed);
        Xoshiro256PlusPlus::seed_from_u64(std::iter::repeat_with(|| lanes.next_u64()).nth(lane).unwrap_or_default())
    }
}
