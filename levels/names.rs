//! Names for soldiers whom a level leaves unnamed.

use crate::sim::{Member, Side};

const NAMES: [[&str; 12]; 3] = [
    ["Okafor", "Lind", "Park", "Reyes", "Novak", "Haddad", "Tanaka", "Moreau", "Singh", "Walsh", "Costa", "Berg"],
    ["Voss", "Kade", "Brandt", "Sorel", "Drake", "Marek", "Thorne", "Ilyin", "Crane", "Rook", "Salk", "Nyland"],
    ["Ada", "Bruno", "Cleo", "Dev", "Elke", "Femi", "Gus", "Hana", "Ivo", "Juno", "Kit", "Lior"],
];

/// A name that no other soldier of the side is given.
pub fn call_sign(side: Side, member: Member) -> String {
    let names = &NAMES[side as usize];
    match (names[member.index() % names.len()], member.index() / names.len()) {
        (name, 0) => name.to_owned(),
        (name, round) => format!("{name} {}", round + 1),
    }
}
