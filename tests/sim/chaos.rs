//! Random commands, legal or not. [`Drill`] checks the invariants after every tick.

use std::collections::BTreeSet;

use fireteam::levels::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;

use super::*;

const MODES: [&str; 5] = [
    "mode = 'elimination'",
    "mode = 'control'\npoints = [{ at = [6, 3] }]\nsquad_limit = 12",
    "mode = 'demolition'\nsites = [{ at = [4, 3], radius = 3 }]",
    "mode = 'rescue'\nexits = [{ at = [12, 0], radius = 0 }]",
    "mode = 'survival'\nwaves = [{ units = ['scout'], from = [[12, 0]] }]",
];

fn level(mode: &str) -> Level {
    let drawing = "RE..#..*..er.
                   GV=.+.**%.=.g
                   NM..#~~.%..mn
                   EV..'..:+..ee
                   SC.=%..=#..cs";
    let sketch = Sketch::new(drawing).keys(mode).side(Blue, "base = [0, 2]\nsupply = 500");
    let plenty = "class.engineer.gear = { breaching_charge = 9, barricade = 9 }\nclass.medic.gear.medkit = 30";
    sketch.side(Red, "base = [12, 2]\nsupply = 500").rules(plenty).level()
}

fn any_command(seen: &Observation, dice: &mut Xoshiro256PlusPlus) -> Command {
    let member = Member(dice.random_range(0..=seen.squad.len() as u16));
    let here = seen.squad.get(member.index()).map_or(at(0, 0), Soldier::tile);
    let reach = *[1, 1, 1, 4, 12, 40_000].choose(dice).unwrap();
    let tile = here.offset(dice.random_range(-reach..=reach), dice.random_range(-reach..=reach));
    let (way, pace) = (*Direction::ALL.choose(dice).unwrap(), *[Walk, Sprint, Pace::Panic].choose(dice).unwrap());
    let contact = ContactId(dice.random_range(0..=seen.contacts.len() as u16));
    let order = match dice.random_range(0..24u32) {
        0..4 => Order::Move(tile, pace),
        4 => Order::Step(way, pace),
        5 => Order::Steer(way, pace),
        6 => Order::Face(Angle(dice.random())),
        7 => Order::Attack(contact),
        8 => Order::Lead(Point { x: dice.random::<i32>() >> dice.random_range(0..32u32), y: reach }),
        9 => Order::Suppress(tile),
        10..18 => Order::Use(GearKind::iter().choose(dice).unwrap(), tile),
        18..21 => Order::Interact(tile),
        21 => Order::Tell(contact),
        22 => [Order::Halt, Order::Reload, Order::Duck, Order::CeaseFire, Order::Say("!".into())]
            .choose(dice)
            .unwrap()
            .clone(),
        _ => return Command::Buy(rules::ClassId(dice.random_range(0..10))),
    };
    Command::Order(member, order)
}

fn rampage(drill: &mut Drill, seed: u64, ticks: Tick) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..ticks {
        for side in [Blue, Blue, Red, Red, Neutral] {
            let command = any_command(drill.seen(side), &mut dice);
            drill.command(side, command);
        }
        drill.run(1);
    }
}

#[test]
fn no_sequence_of_commands_breaks_the_world() {
    let mut kinds = BTreeSet::new();
    for level in MODES.map(level) {
        for seed in 0..12 {
            let mut drill = Drill::new(&level, seed);
            rampage(&mut drill, seed, 800);
            let rare =
                drill.events.iter().filter(|(_, event)| !matches!(event, Event::Move { .. } | Event::Refused { .. }));
            kinds.extend(rare.map(|(_, event)| serde_json::to_value(event).unwrap()["event"].to_string()));
        }
    }
    assert!(kinds.len() >= 14, "the commands should reach nearly every kind of event, and reached {kinds:?}");
}

#[test]
fn the_seed_and_the_commands_decide_the_world() {
    let level = level(MODES[1]);
    let hash = |seed| {
        let mut drill = Drill::new(&level, seed);
        rampage(&mut drill, 0, 300);
        drill.sim.state_hash()
    };
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_copy_of_the_world_goes_on_just_as_the_original() {
    let level = level(MODES[1]);
    let (mut original, mut copy) = (Drill::new(&level, 1), Drill::new(&level, 2));
    rampage(&mut original, 0, 150);
    copy.sim = original.sim.clone();
    [&mut original, &mut copy].into_iter().for_each(|drill| rampage(drill, 1, 300));
    assert_eq!(original.sim.state_hash(), copy.sim.state_hash());
}
