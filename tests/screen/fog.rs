//! The fog covers the interface: what blue has not perceived changes nothing on blue's screen.

use fireteam::ai::Player;
use fireteam::battle::live::{Frame, View};
use fireteam::battle::{Battle, Input, Scenario};
use fireteam::content::{File, Library};
use fireteam::grid::Tile;
use fireteam::sim::rules::GearKind;
use fireteam::sim::{Command, Member, Order, Side};
use fireteam::tui::Clock;
use proptest::prelude::*;

use super::driver::{Driver, level, play};

/// Blue fights one rifleman in the west. The rest of red is in the east yard: on the same map, and open to routes and
/// previews, but out of sight and earshot.
const GROUND: &str = "
    ############################################################
    #.R..=.........r.#...............................#..=...=..#
    #.G..=...........#.#############################.#.........#
    #.M...........=..+.#############################.+..=...=..#
    #.E...*..........#...............................#.........#
    ############################################################";
const YARD: u8 = 50;

type Hidden = Vec<(char, u8, u8)>;

fn hidden() -> impl Strategy<Value = Hidden> {
    prop::collection::vec(
        (prop::sample::select(&['r', 'g', 's', 'm'][..]), YARD..YARD + 8, prop::sample::select(&[2u8, 4][..])),
        0..5,
    )
}

/// There is always a rifleman with a grenade in the corner, as red's second soldier.
fn world(hidden: &Hidden) -> File {
    let mut rows: Vec<Vec<char>> = GROUND.split_whitespace().map(|row| row.chars().collect()).collect();
    for (letter, x, y) in hidden.iter().chain([&('r', YARD + 8, 1)]) {
        rows[usize::from(*y)][usize::from(*x)] = *letter;
    }
    level(&rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>(), "")
}

fn keys() -> impl Strategy<Value = Vec<&'static str>> {
    let keys = [
        "Enter",
        "Tab",
        "Right*60",
        "Left",
        "Down",
        "1",
        "2",
        "4",
        "f",
        "p",
        "g",
        "s Right*55",
        "z",
        "o",
        "0 Esc",
        "? End Esc",
        "L Esc",
    ];
    prop::collection::vec(prop::sample::select(keys.to_vec()), 4..10)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn hidden_enemies_change_nothing_on_the_screen(one in hidden(), other in hidden(), keys in keys()) {
        let mut drivers = [one, other].map(|hidden| Driver::new(play(world(&hidden), "idle", Clock::Turns)));
        // Each key is given little time, so that nobody walks far enough to find the yard.
        for key in ["Down", "Enter", "z"].into_iter().chain(keys).flat_map(|keys| keys.split(' ')) {
            let [one, other] = drivers.each_mut().map(|driver| driver.keys(key).wait(300).buffer());
            prop_assert_eq!(one, other);
        }
    }

    #[test]
    fn unseen_damage_to_terrain_changes_nothing_in_a_frame(one in hidden(), other in hidden()) {
        let (human, idle) = (Player::human(), Player::named("idle"));
        let load = |hidden| Scenario::load(&world(&hidden), [Some(&human), Some(&idle)], &Library::default()).unwrap();
        let mut battles = [one, other].map(|hidden| Battle::new(load(hidden), 1));
        let throw = Order::Use(GearKind::Grenade, Tile::new(52, 1));
        battles[0].input(Side::Red, Input::Command(Command::Order(Member(1), throw)));
        for _ in 0..40 {
            battles.iter_mut().for_each(Battle::step);
            let view = View::Side(Side::Blue);
            let [one, other] = battles.each_ref().map(|battle| (Frame::of(battle, view), Frame::cues_of(battle, view)));
            prop_assert!(one == other);
        }
        let [one, other] = battles.each_ref().map(|battle| Frame::of(battle, View::Whole));
        prop_assert!(one.map.terrain() != other.map.terrain(), "the grenade should have broken something");
    }
}

#[test]
fn a_levels_warnings_do_not_say_where_the_enemy_is() {
    let text = "map = '....#.'\nblue.units = [{ class = 'medic', at = [0, 0] }]\nred.units = [{ class = 'medic', at = [5, 0] }]";
    let level = File::from_text(fireteam::content::Kind::Level, "sealed", text);
    Driver::new(play(level, "idle", Clock::Turns)).shows("1 warning").lacks("[5, 0]").keys("Enter").lacks("[5, 0]");
}
