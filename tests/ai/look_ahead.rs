//! Look-ahead finds what instinct would not, and its searches are sound.

use fireteam::ai::Task;
use fireteam::ai::adu::Adu;
use fireteam::ai::search::minimax::{Game, search};
use fireteam::sim::{Member, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::bout::{Bout, with_brains};
use super::measures::{self, plain};
use crate::support::{Sketch, at};

/// A random game. Each move adds a random amount, so lines that begin well tend to end well, as in real ones.
struct RandomGame {
    seed: u64,
    breadth: usize,
    leaves: u32,
    budget: u32,
}

impl Game for RandomGame {
    fn breadth(&self, _: usize) -> usize {
        self.breadth
    }

    fn value(&mut self, line: &[usize]) -> f32 {
        self.leaves += 1;
        let keys = line.iter().scan(self.seed, |key, choice| {
            *key = *key * 8 + *choice as u64 + 1;
            Some(*key)
        });
        keys.map(|key| Xoshiro256PlusPlus::seed_from_u64(key).random_range(-9..=9)).sum::<i32>() as f32
    }

    fn is_spent(&self) -> bool {
        self.leaves >= self.budget
    }
}

fn minimax(game: &mut RandomGame, line: &[usize], plies: usize) -> f32 {
    if line.len() == plies {
        return game.value(line);
    }
    let values = (0..game.breadth).map(|choice| minimax(game, &[line, &[choice]].concat(), plies));
    values.reduce(if line.len().is_multiple_of(2) { f32::max } else { f32::min }).unwrap()
}

#[test]
fn alpha_beta_gives_the_value_of_plain_minimax_with_far_fewer_leaves() {
    let (mut plain_leaves, mut pruned_leaves) = (0, 0);
    for seed in 0..42 {
        let game = || RandomGame { seed, breadth: 2 + seed as usize % 4, leaves: 0, budget: u32::MAX };
        let (mut plain, mut pruned, plies) = (game(), game(), 1 + seed as usize / 7);
        let verdict = search(&mut pruned, plies);
        assert_eq!(verdict.values[verdict.best], minimax(&mut plain, &[], plies));
        assert_eq!(verdict.values[verdict.best], minimax(&mut game(), &[verdict.best], plies));
        (plain_leaves, pruned_leaves) = (plain_leaves + plain.leaves, pruned_leaves + pruned.leaves);
    }
    assert!(4 * pruned_leaves < plain_leaves, "{pruned_leaves} against {plain_leaves}");
}

#[test]
fn a_search_that_runs_out_of_work_gives_its_last_full_answer() {
    let game = |budget| RandomGame { seed: 5, breadth: 5, leaves: 0, budget };
    assert_eq!(search(&mut game(0), 8), search(&mut game(u32::MAX), 2));
    assert_eq!(search(&mut game(600), 8), search(&mut game(u32::MAX), 4));
}

/// The plan that blue's first soldier chooses among some.
fn choice(ground: &str, plans: &str) -> Task {
    let sketch = Sketch::new(ground);
    let brain = format!(
        "thinks_every = 0.1\nrun = {{ if = 'time > 0.2', cooldown = 99, do = [{plans}, 'choose_plan(4, 1)'] }}"
    );
    let mut bout =
        Bout::of(&with_brains(&sketch, ["chooser:nemesis", "idle"], &[("chooser", &brain)], sketch.library()), 1);
    bout.run(20).battle.team(Side::Blue).plans(Adu::Unit(Member(0))).chosen().expect("it has planned").clone()
}

#[test]
fn look_ahead_stands_against_one_weak_enemy_and_hides_from_three() {
    let plans = "'consider(hold)', 'consider(sprint, tile(0, 2))'";
    let ground = |enemies| format!("R........{enemies}  .###########  .###########");
    assert_eq!(choice(&ground("m.."), plans), Task::new(Task::HOLD));
    assert_eq!(choice(&ground("rgr"), plans), Task::new(Task::SPRINT).at(at(0, 2)));
}

#[test]
fn look_ahead_throws_at_a_pair_who_cannot_get_away_and_not_at_its_own_feet() {
    let plans = "'consider(hold)', 'consider_use(grenade, tile(2, 0))', 'consider_use(grenade, tile(7, 0))'";
    let throw = choice("R=....&mm", plans);
    assert_eq!((throw.verb, throw.place), (Task::USE, Some(at(7, 0))));
}

#[test]
fn the_top_skills_plan_at_every_tier_and_the_others_do_not() {
    let tiers_that_planned = |player| {
        let mut planned = [false; 3];
        let mut battle = plain("control:SEED:33x21:4", [player, "balanced"], 1);
        while planned != [true; 3] && battle.sim().tick() < 500 && battle.sim().outcome().is_none() {
            battle.step();
            let command = battle.team(Side::Blue).chain_of_command();
            planned[0] |= command.units.iter().any(|unit| unit.plans.ranked.len() > 1);
            planned[1] |= command.active_groups().any(|(_, group)| group.plans.ranked.len() > 1);
            planned[2] |= command.plans(Adu::Master).ranked.len() > 1;
        }
        planned
    };
    assert_eq!(["balanced:veteran", "balanced:nemesis"].map(tiers_that_planned), [[false; 3], [true; 3]]);
}

#[test]
fn a_match_at_nemesis_is_the_same_on_one_thread_or_two() {
    let hash = || {
        measures::play(plain("elimination:SEED:24x16:3", ["balanced:nemesis", "rush"], 2), |_| {}).sim().state_hash()
    };
    let together =
        std::thread::scope(|threads| [threads.spawn(hash), threads.spawn(hash)].map(|thread| thread.join().unwrap()));
    assert_eq!(together, [hash(); 2]);
}
