//! Names for soldiers whom a level leaves unnamed.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::content::{normalise, plain};
use crate::sim::{MAX_SOLDIERS, Side};

const CALL_SIGNS: [[&str; 12]; 3] = [
    ["Okafor", "Lind", "Park", "Reyes", "Novak", "Haddad", "Tanaka", "Moreau", "Singh", "Walsh", "Costa", "Berg"],
    ["Voss", "Kade", "Brandt", "Sorel", "Drake", "Marek", "Thorne", "Ilyin", "Crane", "Rook", "Salk", "Nyland"],
    ["Ada", "Bruno", "Cleo", "Dev", "Elke", "Femi", "Gus", "Hana", "Ivo", "Juno", "Kit", "Lior"],
];

/// What one side's soldiers are called, those yet to arrive included. No call sign repeats a name.
#[derive(Clone, Debug)]
pub(super) struct Names {
    given: Vec<Option<String>>,
    /// They are used in turn, and then again with a number.
    call_signs: Vec<String>,
    /// The turns whose call signs the level has used as names, in order.
    taken: BTreeSet<usize>,
}

impl Names {
    /// With no call signs of its own, a side has the usual ones.
    pub fn new<'a>(side: Side, given: impl Iterator<Item = Option<&'a str>>, own: &[String]) -> Self {
        let tidy = |name: &str| Some(plain(name.trim())).filter(|name| !name.is_empty());
        let keyed = |name: String| (normalise(&name), name);
        let mut signs: IndexMap<String, String> = own.iter().filter_map(|name| tidy(name)).map(keyed).collect();
        if signs.is_empty() {
            signs.extend(CALL_SIGNS[side as usize].map(String::from).map(keyed));
        }
        let turn = |name: String| {
            signs.get_index_of(&name).or_else(|| {
                let (sign, round) = name.rsplit_once(' ')?;
                let round = round.parse::<usize>().ok().filter(|round| (2..=MAX_SOLDIERS).contains(round))?;
                Some(signs.get_index_of(sign)? + (round - 1) * signs.len())
            })
        };
        let given: Vec<Option<String>> = given.map(|name| tidy(name?)).collect();
        let taken = given.iter().flatten().map(|name| normalise(name)).filter_map(turn).collect();
        Self { given, call_signs: signs.into_values().collect(), taken }
    }

    /// Keeps a name from being used as a call sign.
    pub fn reserve(&mut self, name: &str) {
        self.taken.extend(self.call_signs.iter().position(|sign| normalise(sign) == normalise(name)));
    }

    pub fn of(&self, member: usize) -> String {
        self.given.get(member).cloned().flatten().unwrap_or_else(|| {
            let unnamed_before = member - self.given.iter().take(member).flatten().count();
            let turn = self.taken.iter().fold(unnamed_before, |turn, taken| turn + usize::from(*taken <= turn));
            match (&self.call_signs[turn % self.call_signs.len()], turn / self.call_signs.len()) {
                (sign, 0) => sign.clone(),
                (sign, round) => format!("{sign} {}", round + 1),
            }
        })
    }
}
