//! Figures that are read from whole matches. The tests take small samples of them, and the benchmarks large ones.

use std::collections::BTreeMap;

use fireteam::ai::script::Word;
use fireteam::ai::{Player, Task};
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{File, Kind, Library};
use fireteam::grid::Tile;
use fireteam::levels;
use fireteam::sim::{Course, Event, Hands, Side, TICKS_PER_SECOND, Tick};

/// A battle on a generated level, whose text is changed first. The seed goes in place of `SEED` in the recipe.
pub fn changed(recipe: &str, players: [&str; 2], seed: u64, change: impl Fn(&str) -> String) -> Battle {
    let mut library = Library::default();
    let level =
        levels::open(&format!("generated:{}", recipe.replace("SEED", &seed.to_string())), &mut library).unwrap();
    let level = File::from_text(Kind::Level, "changed", &change(&level.source.text));
    let players: [Player; 2] = players.map(|player| player.parse().unwrap());
    let scenario = Scenario::load(&level, players.each_ref().map(Some), &library);
    Battle::new(scenario.unwrap_or_else(|faults| panic!("{faults}")), seed)
}

pub fn plain(recipe: &str, players: [&str; 2], seed: u64) -> Battle {
    changed(recipe, players, seed, str::to_owned)
}

/// Plays a battle to its end, showing it to `watch` after each tick.
pub fn play(mut battle: Battle, mut watch: impl FnMut(&Battle)) -> Battle {
    while battle.sim().outcome().is_none() {
        battle.step();
        watch(&battle);
    }
    battle
}

/// Whether five soldiers find a lone `idle` enemy who has no base. On even seeds that enemy stands in brush.
pub fn finds_the_hidden(player: &str, seed: u64) -> bool {
    let hide = |text: &str| {
        let map: Vec<&str> = text.split("'''").nth(1).unwrap().split_whitespace().collect();
        let tiles = |glyph| {
            let all = map.iter().zip(0..).flat_map(|(row, y)| row.bytes().zip(0..).map(move |(tile, x)| (x, y, tile)));
            all.filter(|(x, _, tile)| *x > 20 && *tile == glyph).collect::<Vec<(u32, u32, u8)>>()
        };
        let brush = Some(tiles(b'*')).filter(|brush| !brush.is_empty() && seed.is_multiple_of(2));
        let places = brush.unwrap_or_else(|| tiles(b'.'));
        let (x, y, _) = places[(seed as usize).wrapping_mul(7919) % places.len()];
        format!("{}[red]\nunits = [{{ class = 'rifleman', at = [{x}, {y}] }}]", text.split("[red]").next().unwrap())
    };
    changed("elimination:SEED:64x40:5", [player, "idle"], seed, hide).finish().winner == Some(Side::Blue)
}

/// How badly anyone dithered in a battle.
#[derive(Debug, Default)]
pub struct Dithering {
    /// The longest that a soldier stood on one tile with somewhere else that they could go, and no fire to give or to take.
    pub longest_stuck: Tick,
    /// The most times that one group was sent back to a place within ten seconds of being sent away from it.
    pub most_reversals: u32,
}

pub fn dithering(battle: Battle) -> Dithering {
    dithering_watched(battle, |_| {})
}

/// The same, showing the battle to `watch` after each tick.
pub fn dithering_watched(battle: Battle, mut watch: impl FnMut(&Battle)) -> Dithering {
    let mut result = Dithering::default();
    let mut stuck: BTreeMap<(usize, usize), (Tile, Tick)> = BTreeMap::new();
    let mut sent: BTreeMap<_, ([Option<Tile>; 2], Tick, u32)> = BTreeMap::new();
    play(battle, |battle| {
        watch(battle);
        let now = battle.sim().tick();
        for side in Side::FIGHTING {
            // Whoever is walled in is not stuck, but has nowhere to go.
            let regions = &battle.sim().observation(side).regions;
            // The truth, since a side that has not raised its alarm still thinks that a fallen guard is walking.
            for (index, soldier) in battle.sim().members(side).iter().map(|id| battle.sim().soldier(*id)).enumerate() {
                let task = battle.team(side).task(soldier.identity.member);
                let is_sent = [Task::MOVE, Task::SPRINT, Word::of("march")].contains(&task.verb)
                    && task.place.is_some_and(|place| {
                        place.steps(soldier.tile()) > 2 && regions.connects(soldier.tile(), place)
                    });
                let is_idle = soldier.arms.hands == Hands::Idle && soldier.nerve.suppression == 0;
                let wants_to_go = soldier.is_standing() && is_idle && (is_sent || soldier.legs.course != Course::Stay);
                let (tile, since) = stuck.entry((side as usize, index)).or_insert((soldier.tile(), now));
                if !wants_to_go || *tile != soldier.tile() {
                    (*tile, *since) = (soldier.tile(), now);
                }
                result.longest_stuck = result.longest_stuck.max(now - *since);
            }
            for (id, group) in battle.team(side).chain_of_command().active_groups() {
                let ([before, last], since, reversals) = sent.entry((side as usize, id)).or_default();
                let place = group.assignment.task.place;
                if place.is_some() && place != *last {
                    *reversals += u32::from(place == *before && now - *since < 10 * TICKS_PER_SECOND);
                    (*before, *last, *since) = (*last, place, now);
                    result.most_reversals = result.most_reversals.max(*reversals);
                }
            }
        }
    });
    result
}

/// For each band of 20 points: the shots, the sum of the odds shown, and the hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bands(pub [(u32, f64, u32); 5]);

impl Bands {
    /// Counts the shots of a battle at a target who stood still until the round had landed.
    pub fn take_in(&mut self, battle: Battle) {
        let mut in_flight = BTreeMap::new();
        play(battle, |battle| {
            let (sim, soldiers) = (battle.sim(), battle.sim().soldiers());
            for event in sim.events() {
                match *event {
                    Event::Shot { id, unit, target, chance, .. } => {
                        let [from, to] = [unit, target].map(|id| soldiers[id.index()]);
                        let weapon = sim.rules().class(from.identity.class).weapon.as_ref().unwrap();
                        in_flight
                            .insert(id, (target, chance, sim.tick() + weapon.flight(from.tile().range(to.tile()))));
                    }
                    _ => continue,
                }
            }
            in_flight.retain(|_, (target, ..)| !soldiers[target.index()].body.is_moving());
            for (id, (_, chance, _)) in in_flight.extract_if(.., |_, (.., lands_at)| *lands_at <= sim.tick()) {
                let has_hit = sim.events().iter().any(|event| matches!(event, Event::Hit { shot, .. } if *shot == id));
                let band = &mut self.0[((chance * 5.0) as usize).min(4)];
                *band = (band.0 + 1, band.1 + chance, band.2 + u32::from(has_hit));
            }
        });
    }

    /// The odds shown and the share that hit, in each band.
    pub fn shown_and_hit(self) -> [(f64, f64); 5] {
        self.0.map(|(shots, shown, hits)| (shown / f64::from(shots), f64::from(hits) / f64::from(shots)))
    }
}

/// What a watcher would notice of blue in `elimination`.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// Its soldiers' mean column when it first fires, and the mean distance between two of them then.
    pub column: f64,
    pub spread: f64,
    /// The mean range of its shots.
    pub range: f64,
}

/// None if blue never fires.
pub fn manner(battle: Battle) -> Option<Manner> {
    let distance = |a: Tile, b: Tile| f64::from(a.distance_squared(b)).sqrt();
    let (mut places, mut ranges) = (Vec::new(), Vec::new());
    play(battle, |battle| {
        let sim = battle.sim();
        for event in sim.events() {
            let Event::Shot { side: Side::Blue, unit, target, .. } = *event else { continue };
            ranges.push(distance(sim.soldier(unit).tile(), sim.soldier(target).tile()));
            if places.is_empty() {
                places.extend(sim.members(Side::Blue).iter().map(|id| sim.soldier(*id).tile()));
            }
        }
    });
    let pairs = places.iter().enumerate().flat_map(|(index, a)| places[..index].iter().map(move |b| (*a, *b)));
    (!ranges.is_empty()).then(|| Manner {
        column: mean(places.iter().map(|tile| tile.x.into())),
        spread: mean(pairs.map(|(a, b)| distance(a, b))),
        range: mean(ranges.iter().copied()),
    })
}

impl Manner {
    pub fn mean_of(all: &[Self]) -> Self {
        let of = |figure: fn(&Self) -> f64| mean(all.iter().map(figure));
        Self { column: of(|one| one.column), spread: of(|one| one.spread), range: of(|one| one.range) }
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The class of each soldier whom blue buys.
pub fn purchases(battle: Battle) -> Vec<String> {
    let mut bought = Vec::new();
    play(battle, |battle| {
        bought.extend(battle.sim().events().iter().filter_map(|event| match event {
            Event::Spawn { side: Side::Blue, class, .. } => Some(battle.sim().rules().class(*class).name.clone()),
            _ => None,
        }));
    });
    bought
}

/// The rounds that red fired in each five seconds of a battle.
pub fn pressure(battle: Battle) -> Vec<u32> {
    let mut rounds = Vec::new();
    play(battle, |battle| {
        let is_reds = |event: &&Event| {
            matches!(event, Event::Shot { side: Side::Red, .. } | Event::Suppress { side: Side::Red, .. })
        };
        let period = (battle.sim().tick() / (5 * TICKS_PER_SECOND)) as usize;
        rounds.resize(period + 1, 0);
        rounds[period] += battle.sim().events().iter().filter(is_reds).count() as u32;
    });
    rounds
}

/// How often there were ten quiet seconds between two peaks, of five rounds or more in five seconds.
pub fn lulls_between_peaks(pressure: &[u32]) -> usize {
    let stretches: Vec<_> = pressure.split(|rounds| *rounds >= 5).collect();
    let between = stretches.get(1..stretches.len() - 1).unwrap_or_default();
    between.iter().filter(|stretch| stretch.windows(2).any(|pair| pair == [0, 0])).count()
}
