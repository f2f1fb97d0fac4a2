//! The things of a level that stand on a tile.

use strum::IntoEnumIterator;

use super::{Address, Sheet};
use crate::grid::Tile;
use crate::sim::{ObjectiveKind, Props, Side};

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A soldier or a civilian.
    Soldier(Side),
    /// One of the places that these props have.
    Goal(Props),
    /// A side's base.
    Base(Side),
    /// Somewhere that a wave comes in.
    Entry,
    /// A stop of a patrol.
    Waypoint(Side),
}

impl Role {
    /// The props that it is one of, if any.
    pub fn props(self) -> Option<Props> {
        match self {
            Self::Goal(props) => Some(props),
            Self::Entry => Some(Props::Waves),
            _ => None,
        }
    }

    /// The kind of objective that it is, if it is one.
    pub fn objective(self) -> Option<ObjectiveKind> {
        Some(self.props()?.places()?.0)
    }
}

/// A piece that is yet to be put down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// What it will be.
    pub role: Role,
    /// Its class, if it is a soldier or a wave.
    pub class: String,
}

/// One position in a level's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What it is.
    pub role: Role,
    /// Where it is, or the nearest tile to that if it is off the map.
    pub tile: Tile,
    /// Where that is written.
    pub at: Address,
    /// The table of the soldier, the objective, the side or the wave that it belongs to.
    pub owner: Address,
}

impl Piece {
    /// The list of stops that its owner has or may have: a patrol, or where a wave comes in.
    pub fn stops(&self) -> Option<Address> {
        match self.role {
            Role::Soldier(_) | Role::Waypoint(_) => Some(self.owner.key("patrol")),
            Role::Entry => Some(self.owner.key("from")),
            Role::Goal(_) | Role::Base(_) => None,
        }
    }
}

/// Every piece whose position can be read, those on top first.
pub(super) fn pieces(sheet: &Sheet) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut add = |role, at: Address, owner: &Address| {
        pieces.extend(sheet.tile(&at).map(|tile| Piece { role, tile, at, owner: owner.clone() }));
    };
    for side in Side::ALL {
        let table = Address::from(<&str>::from(side));
        add(Role::Base(side), table.key("base"), &table);
        for unit in sheet.items(&table.key("units")) {
            add(Role::Soldier(side), unit.key("at"), &unit);
            sheet.items(&unit.key("patrol")).into_iter().for_each(|stop| add(Role::Waypoint(side), stop, &unit));
        }
    }
    for (props, (_, list)) in Props::iter().filter_map(|props| Some((props, props.places()?))) {
        sheet.items(&list.into()).iter().for_each(|goal| add(Role::Goal(props), goal.key("at"), goal));
    }
    for wave in sheet.items(&"waves".into()) {
        sheet.items(&wave.key("from")).into_iter().for_each(|entry| add(Role::Entry, entry, &wave));
    }
    pieces.sort_by_key(|piece| (!matches!(piece.role, Role::Soldier(_)), matches!(piece.role, Role::Waypoint(_))));
    pieces
}
