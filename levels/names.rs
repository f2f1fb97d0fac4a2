//! Names for soldiers whom a level leaves unnamed.

use std::collections::BTreeSet;

use crate::content::normalise;
use crate::sim::{MAX_SOLDIERS, Side};

const NAMES: [[&str; 12]; 3] = [
    ["Okafor", "Lind", "Park", "Reyes", "Novak", "Haddad", "Tanaka", "Moreau", "Singh", "Walsh", "Costa", "Berg"],
    ["Voss", "Kade", "Brandt", "Sorel", "Drake", "Marek", "Thorne", "Ilyin", "Crane", "Rook", "Salk", "Nyland"],
    ["Ada", "Bruno", "Cleo", "Dev", "Elke", "Femi", "Gus", "Hana", "Ivo", "Juno", "Kit", "Lior"],
];

/// What one side's soldiers are called, those yet to arrive included. No call sign repeats a name.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    given: Vec<Option<String>>,
    /// The numbers of the call signs that the level has used as names, in order.
    taken: Vec<usize>,
}

impl Names {
    pub fn new(side: Side, given: Vec<Option<String>>) -> Self {
        let names: BTreeSet<String> = given.iter().flatten().map(|name| normalise(name)).collect();
        let number = |name: &String| {
            let (word, round) = name.split_once(' ').unwrap_or((name, "1"));
            let first = NAMES[side as usize].iter().position(|own| own.eq_ignore_ascii_case(word))?;
            let round = round.parse::<usize>().ok().filter(|round| (1..=MAX_SOLDIERS).contains(round))?;
            Some(first + (round - 1) * NAMES[0].len())
        };
        Self { taken: names.iter().filter_map(number).collect::<BTreeSet<_>>().into_iter().collect(), given }
    }

    pub fn of(&self, side: Side, member: usize) -> String {
        self.given.get(member).cloned().flatten().unwrap_or_else(|| {
            let unnamed_before = member - self.given.iter().take(member).flatten().count();
            call_sign(
                side,
                self.taken.iter().fold(unnamed_before, |number, taken| number + usize::from(*taken <= number)),
            )
        })
    }
}

fn call_sign(side: Side, number: usize) -> String {
    let names = &NAMES[side as usize];
    match (names[number % names.len()], number / names.len()) {
        (name, 0) => name.to_owned(),
        (name, round) => format!("{name} {}", round + 1),
    }
}
