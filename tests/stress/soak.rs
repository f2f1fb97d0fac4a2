//! Whole matches of every kind, with the invariants checked at each tick.

use std::sync::Arc;

use fireteam::ai::Player;
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{File, Kind, Library};
use fireteam::grid::{Size, Tile};
use fireteam::levels::generate::Recipe;
use fireteam::sim::{Event, Map, Mode, Sim, SoldierId, TICKS_PER_SECOND, Tick};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use strum::IntoEnumIterator;

use super::{Case, Dice, Long, series, shipped_level};
use crate::ai::measures::dithering_watched;
use crate::support::check_invariants;

/// Each skill and its weight. Looking ahead is a hundred times as costly as not.
const SKILLS: [(&str, u32); 8] = [
    ("recruit", 50),
    ("regular", 50),
    ("veteran", 50),
    ("adaptive", 10),
    ("0", 5),
    ("37", 10),
    ("elite", 4),
    ("nemesis", 1),
];
const CLASSES: [&str; 7] = ["rifleman", "scout", "sniper", "gunner", "grenadier", "medic", "engineer"];
const LONGEST_STALL: Tick = 30 * TICKS_PER_SECOND;

/// Odd ground, from a tile's column and row.
type Ground = fn(u32, u32, &mut Dice) -> char;

const ODD_MAPS: [(&str, (u32, u32), Ground); 8] = [
    ("corridor", (40, 1), |_, _, _| '.'),
    ("corridor of doors", (1, 30), |_, y, _| if y % 4 == 2 { '+' } else { '.' }),
    ("sealed rooms", (23, 11), |x, y, _| if x % 6 == 5 || y == 5 { '#' } else { '.' }),
    ("weak walls", (23, 11), |x, y, _| if x % 6 == 5 || y == 5 { '%' } else { '.' }),
    ("no cover", (30, 18), |_, _, _| '.'),
    ("closet", (4, 4), |_, _, _| '.'),
    ("thicket", (24, 14), |_, _, dice| if dice.random_bool(0.8) { '*' } else { '~' }),
    ("noise", (26, 16), |_, _, dice| "......#%=+*~:".chars().choose(dice).unwrap()),
];

/// A level on odd ground, with everyone and everything placed at random.
fn odd_level(mode: Mode, case: &mut Case<'_>) -> File {
    let (name, (width, height), ground) = *ODD_MAPS.choose(&mut case.dice).unwrap();
    case.count(format_args!("map {name}"));
    let dice = &mut case.dice;
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| ground(x, y, dice)).collect()).collect();
    let tiles = rows.iter().zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(glyph, x)| (glyph, x, y)));
    let mut free: Vec<String> = tiles
        .filter(|(glyph, ..)| !"#%+".contains(*glyph))
        .map(|(_, x, y): (_, u32, u32)| format!("[{x}, {y}]"))
        .collect();
    free.shuffle(dice);
    let mut at = || free.pop().unwrap();
    let mut text = format!("mode = '{mode}'\ntime_limit = 90\nmap = '''\n{}\n'''\n", rows.join("\n"));
    for side in ["blue", "red"] {
        let units = (0..*[1, 1, 2, 3, 5].choose(dice).unwrap())
            .map(|_| format!("{{ class = '{}', at = {} }}", CLASSES.choose(dice).unwrap(), at()));
        text += &format!("{side}.units = [{}]\n", Vec::from_iter(units).join(", "));
        if dice.random_bool(0.6) {
            text += &format!("{side}.base = {}\n", at());
        }
    }
    text += &match mode {
        Mode::Elimination => ["", "attacker = 'blue'", "attacker = 'red'"].choose(dice).unwrap().to_string(),
        Mode::Control => {
            format!("blue.supply = 90\nred.supply = 90\npoints = [{{ at = {} }}, {{ at = {} }}]", at(), at())
        }
        Mode::Demolition => format!("sites = [{{ at = {} }}]", at()),
        Mode::Rescue => {
            format!("exits = [{{ at = {} }}]\nneutral.units = [{{ class = 'civilian', at = {} }}]", at(), at())
        }
        Mode::Survival => format!("waves = [{{ units = ['scout', 'gunner'], from = [{}], within = 10 }}]", at()),
    };
    File::from_text(Kind::Level, "odd", &text)
}

fn any_level(case: &mut Case<'_>) -> File {
    let mode = Mode::iter().choose(&mut case.dice).unwrap();
    match case.dice.random_range(0..20) {
        0..8 => odd_level(mode, case),
        8 => {
            case.count("map shipped");
            shipped_level(&mut case.dice)
        }
        _ => {
            case.count("map generated");
            let (dice, sizes) = (&mut case.dice, [(16, 12, 2), (25, 17, 4), (33, 21, 6), (45, 27, 9)]);
            let (width, height, most) = *sizes.choose(dice).unwrap();
            let (size, units) = (Some(Size::new(width, height)), Some(dice.random_range(1..=most)));
            Recipe { mode, seed: dice.random::<u32>().into(), size, units, squad: Vec::new() }.file().unwrap()
        }
    }
}

fn any_player(library: &Library, case: &mut Case<'_>) -> Player {
    let usual = ["balanced", "raider", "turtle", "hunter"].map(str::to_owned).to_vec();
    let profiles = if case.dice.random_bool(0.6) { usual } else { library.names(Kind::Profile) };
    let profile = profiles.choose(&mut case.dice).unwrap();
    let (skill, _) = SKILLS.choose_weighted(&mut case.dice, |(_, weight)| *weight).unwrap();
    case.count(format_args!("profile {profile}"));
    case.count(format_args!("skill {skill}"));
    case.show(format_args!("{profile}:{skill}"));
    format!("{profile}:{skill}").parse().unwrap()
}

/// Whether a wall lies right across the line between two tiles. It shares no code with the game's lines of sight.
fn is_walled_off(from: Tile, to: Tile, map: &Map) -> bool {
    let steps = from.steps(to) as i16;
    (1..steps).any(|step| {
        let along = |from: i16, to: i16| f64::from(from) + f64::from((to - from) * step) / f64::from(steps);
        let (x, y) = (along(from.x, to.x), along(from.y, to.y));
        [(x.floor(), y.floor()), (x.ceil(), y.ceil())]
            .iter()
            .all(|(x, y)| map.fire().blocks(Tile::new(*x as i16, *y as i16)))
    })
}

/// Follows each round from where it left.
struct Marksman {
    origins: Vec<(u32, Tile)>,
    /// The map before the tick, since a door may shut or a wall fall within it.
    map: Arc<Map>,
}

impl Marksman {
    fn check(&mut self, sim: &Sim) {
        let tile = |id: SoldierId| sim.soldier(id).tile();
        for event in sim.events() {
            let (from, to) = match *event {
                Event::Shot { unit, id, target, .. } => {
                    self.origins.push((id, tile(unit)));
                    (tile(unit), tile(target))
                }
                Event::Hit { shot, target, .. } => match self.origins.iter().rfind(|(id, _)| *id == shot) {
                    Some((_, origin)) => (*origin, tile(target)),
                    None => panic!("a round that was never fired strikes at tick {}", sim.tick()),
                },
                _ => continue,
            };
            let is_blocked = is_walled_off(from, to, &self.map) && is_walled_off(from, to, sim.map());
            assert!(!is_blocked, "a round goes through a wall, from {from} to {to} at tick {}", sim.tick());
        }
        self.map = sim.map().clone();
    }
}

#[test]
fn matches_end_with_no_broken_invariant() {
    let library = Library::default();
    series("soak", 12, Long::Cases(10_000), |case| {
        let (level, seed) = (any_level(case), case.dice.random::<u32>());
        let players = [(); 2].map(|()| any_player(&library, case));
        case.show(format_args!("seed {seed}\n{}", level.source.text));
        let scenario = Scenario::load(&level, players.each_ref().map(Some), &library);
        let battle = Battle::new(scenario.unwrap_or_else(|faults| panic!("{faults}")), seed.into());
        let mut marksman = Marksman { origins: Vec::new(), map: battle.sim().map().clone() };
        let dithering = dithering_watched(battle, |battle| {
            let (sim, mission) = (battle.sim(), battle.sim().mission());
            check_invariants(sim);
            marksman.check(sim);
            assert!(sim.tick() <= mission.time_limit + mission.fuse + 1, "the match does not end");
            if let Some(outcome) = sim.outcome() {
                assert_eq!(sim.check(&battle.scenario().level.setup), Ok(()));
                assert_eq!(battle.faults().next().map(|fault| fault.summary()), None);
                case.count(format_args!("mode {}", mission.mode));
                case.count(format_args!("ending {:?}", outcome.reason));
                case.add("ticks", sim.tick().into());
            }
        });
        case.add("shots", marksman.origins.len() as u64);
        case.add("stalls past 10 s", (dithering.longest_stuck > 10 * TICKS_PER_SECOND).into());
        assert!(dithering.longest_stuck <= LONGEST_STALL, "someone is stuck for {} ticks", dithering.longest_stuck);
    });
}

#[test]
fn a_soldier_who_could_not_obey_one_order_to_march_obeys_the_next() {
    let rooms = [".....#.....#.....#.....\n".repeat(5), "#".repeat(23), "\n.....#.....#.....#.....".repeat(5)].concat();
    let text = format!(
        "time_limit = 30\nmap = '''{rooms}'''\nblue.units = [{{ class = 'rifleman', at = [10, 7] }}]
        red = {{ base = [22, 8], units = [{{ class = 'rifleman', at = [20, 4] }}, {{ class = 'medic', at = [3, 7] }}] }}"
    );
    let players = ["idle", "hunter"].map(Player::named);
    let scenario = Scenario::load(
        &File::from_text(Kind::Level, "rooms", &text),
        players.each_ref().map(Some),
        &Library::default(),
    );
    assert!(dithering_watched(Battle::new(scenario.unwrap(), 1), |_| {}).longest_stuck < 10 * TICKS_PER_SECOND);
}
