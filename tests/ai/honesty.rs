//! What a side has not perceived changes none of its orders, in any mode and at any skill.

use fireteam::battle::{Battle, Input};
use fireteam::content::{File, Kind, Library};
use fireteam::sim::rules::GearKind;
use fireteam::sim::{Command, Member, Order, Side};
use proptest::prelude::*;

use super::bout::scenario;
use crate::support::{at, cases};

/// The fight is in the west. The east yard is on the same map and open to routes, but a long walk away and out of earshot.
const GROUND: &str = "
##########################################################################
#....=.......#.....#.................................#.........#..=......#
#....=..**...+.....#.###############################.#.#######.#.....%...#
#.......**.......=.+.###############################...#######.+..=..%...#
#..==........#...=.#.###########################################.........#
##########################################################################";
const YARD: u8 = 65;
/// Shorter than the lull after which both sides are shown each other.
const TICKS: u32 = 120;

const MODES: [(&str, &str); 5] = [
    ("elimination", ""),
    ("control", "points = [{ at = [9, 4] }, { at = [16, 1] }]"),
    ("demolition", "sites = [{ at = [16, 1] }]"),
    ("rescue", "exits = [{ at = [1, 4] }]\nneutral.units = [{ class = 'civilian', at = [16, 1], captive = true }]"),
    ("survival", "waves = [{ units = ['rifleman'], from = [[18, 1]], within = 6 }]"),
];

/// The class and the column of each soldier in the yard.
type Hidden = Vec<(&'static str, u8)>;

fn hidden() -> impl Strategy<Value = Hidden> {
    let class = prop::sample::select(&["rifleman", "gunner", "sniper", "medic", "scout"][..]);
    let columns = prop::sample::subsequence((YARD..YARD + 6).collect::<Vec<_>>(), 0..=4);
    (prop::collection::vec(class, 4), columns).prop_map(|(classes, columns)| classes.into_iter().zip(columns).collect())
}

/// The hidden come first in red's list, so that they shift the ids of those whom blue will meet.
fn world((mode, keys): (&str, &str), hidden: &Hidden) -> File {
    let lurker = |(class, x): &(&str, u8)| format!("{{ class = '{class}', at = [{x}, 4], brain = 'idle' }}, ");
    let hidden: String = hidden.iter().map(lurker).collect();
    let text = format!(
        "mode = '{mode}'\n{keys}\nmap = '''{GROUND}'''
        [blue]
        base = [1, 2]
        units = [{{ class = 'rifleman', at = [2, 1] }}, {{ class = 'gunner', at = [2, 2] }}, {{ class = 'scout', at = [2, 3] }}]
        [red]
        base = [18, 2]
        unaware = false
        units = [
          {{ class = 'rifleman', at = [72, 1], brain = 'idle' }},
          {hidden}{{ class = 'rifleman', at = [18, 3] }}, {{ class = 'engineer', at = [15, 4] }},
        ]"
    );
    File::from_text(Kind::Level, "world", &text)
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn hidden_enemies_and_unseen_damage_change_no_order(one in hidden(), other in hidden(), seed in 0..1000u64) {
        for (mode, blue) in MODES.into_iter().flat_map(|mode| [(mode, "balanced:recruit"), (mode, "balanced:nemesis")]) {
            let start = |hidden| Battle::new(scenario(&world(mode, hidden), [blue, "camp"], &Library::default()), seed);
            let mut battles = [&one, &other].map(start);
            let throw = Order::Use(GearKind::Grenade, at(66, 1));
            battles[0].input(Side::Red, Input::Command(Command::Order(Member(0), throw)));
            let mut has_met_anyone = false;
            for tick in 0..TICKS {
                battles.iter_mut().for_each(Battle::step);
                // A soldier's record holds every order in force: where to, how fast, facing where, and at whom.
                let [one, other] = battles.each_ref().map(|battle| {
                    let decisions = battle.decisions(Side::Blue).into_iter().map(|decision| (decision.what, decision.why));
                    (battle.sim().observation(Side::Blue), decisions.collect::<Vec<_>>())
                });
                prop_assert!(one == other, "{} as {}, at tick {}", mode.0, blue, tick);
                has_met_anyone |= one.0.enemies().next().is_some();
            }
            prop_assert!(has_met_anyone);
            prop_assert!(battles[0].sim().map().terrain()[at(66, 1)] != battles[1].sim().map().terrain()[at(66, 1)]);
        }
    }
}
