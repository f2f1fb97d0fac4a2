//! How often good and thoughtless play win each mission of the shipped campaign.

use fireteam::ai::{Player, Task};
use fireteam::battle::{Battle, Input, Scenario};
use fireteam::content::Library;
use fireteam::grid::Tile;
use fireteam::levels::Level;
use fireteam::levels::campaign::Campaign;
use fireteam::sim::{Map, Member, Side};
use rayon::prelude::*;

/// The seeds of the table in docs/campaigns.md.
const SEEDS: std::ops::Range<u64> = 2_000_000..2_000_100;

/// Everywhere that "forward" could mean: the middle, each objective, and where the enemy is or comes from.
fn forwards(level: &Level) -> Vec<Tile> {
    let (setup, map) = (&level.setup, Map::new(level.setup.terrain.clone(), &level.rules));
    let open = map.size().tiles().filter(|tile| map.is_standing_room(*tile));
    let middle = open.min_by_key(|tile| tile.distance_squared(map.size().centre()));
    let enemy = setup.soldiers.iter().find(|soldier| soldier.side == Side::Red).map(|soldier| soldier.tile);
    let entry = level.waves.first().map(|wave| wave.entries[0]);
    let objectives = setup.mission.objectives.iter().map(|objective| objective.tile);
    [middle, enemy, entry, setup.mission.bases[Side::Red]].into_iter().flatten().chain(objectives).collect()
}

/// Blue's share of wins, in percent. `order` is given to everyone at the start, and nothing is ordered after it.
fn wins(level: &Level, blue: &Player, order: Option<Task>) -> usize {
    let scenario = Scenario::load(&level.file, [Some(blue), None], &Library::default()).unwrap();
    let is_won = |seed: &u64| {
        let mut battle = Battle::new(scenario.clone(), *seed);
        for (task, index) in
            order.iter().flat_map(|task| std::iter::repeat(task).zip(0..level.lineup(Side::Blue).len()))
        {
            battle.input(Side::Blue, Input::Task(Member(index as u16), task.clone()));
        }
        battle.finish().winner == Some(Side::Blue)
    };
    100 * SEEDS.into_par_iter().filter(is_won).count() / SEEDS.count()
}

pub fn difficulty() {
    println!("| Mission | `elite` | `veteran` | `regular` | `rush` | Enter only | All forward |");
    for mission in Campaign::named("high_water", &Library::default()).unwrap().missions {
        let level = &mission.level;
        let players = ["balanced:elite", "balanced:veteran", "balanced", "rush"].map(|name| name.parse().unwrap());
        let mut shares: Vec<usize> =
            players.iter().chain([&Player::human()]).map(|blue| wins(level, blue, None)).collect();
        let orders =
            forwards(level).into_iter().flat_map(|to| [Task::MOVE, Task::ADVANCE].map(|verb| Task::new(verb).at(to)));
        shares.extend(orders.map(|order| wins(level, &Player::human(), Some(order))).max());
        println!("| `{}` |{}", level.file.name, String::from_iter(shares.iter().map(|share| format!(" {share}% |"))));
    }
}
