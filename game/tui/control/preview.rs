//! What an order would come to, before it is given: the route and its risks, or the odds and their reasons.

use super::describe::place_name;
use super::{Intent, Known, Verb, describe, targets};
use crate::ai::Task;
use crate::grid::{Search, Tile, Visit};
use crate::sim::rules::GearKind;
use crate::sim::{Aim, Contact, Eyes, Odds, Order, Pace, Side, Soldier, Tick, Who};
use crate::tui::field::{Mark, Scene};
use crate::tui::theme::{Ink, Wash};
use crate::tui::words;

/// Adds to a scene what is under an intent's cursor, and what the order would do.
pub fn show(intent: &Intent, soldiers: &[&Soldier], known: Known<'_>, scene: &mut Scene) {
    let Some(first) = soldiers.first() else { return };
    let (at, verb) = (intent.cursor, intent.verb(first, known));
    let terrain = known.rules.terrain(known.seen.map.terrain()[at]);
    let subject = known.frame.figure_at(at).map(|figure| describe(figure, known.frame, known.level));
    let place = place_name(at, known).map(|name| (name, Ink::Key));
    let ground = subject.is_none().then(|| format!(": {}", words::spoken(&terrain.name)));
    scene.panel =
        (format!("{}{}", verb.label(), ground.unwrap_or_default()), subject.into_iter().chain(place).collect());
    let mut preview = Preview { known, scene };
    let tasks = intent.tasks(soldiers, known);
    match &tasks {
        Ok(tasks) => {
            tasks
                .iter()
                .skip(1)
                .for_each(|(member, task)| sketch(task, known.seen.friend(*member), known, preview.scene));
            let (member, task) = &tasks[0];
            preview.task(verb, task, known.seen.friend(*member));
            if intent.check_shot(verb, known.seen.friend(*member), known).is_err() {
                preview.say("will move for a shot", Ink::Warning);
            }
            if tasks.len() < soldiers.len() {
                let names: Vec<String> =
                    tasks.iter().map(|(member, _)| known.level.name_in(known.seen, *member)).collect();
                preview.say(format!("only {} can", names.join(", ")), Ink::Warning);
            }
        }
        Err(why) => preview.say(why.to_string(), Ink::Danger),
    }
    scene.marks.push(Mark::Cursor(at, tasks.is_ok()));
}

/// Adds a faint picture of a task that a soldier already has.
pub fn sketch(task: &Task, soldier: &Soldier, known: Known<'_>, scene: &mut Scene) {
    let (glyphs, Some(verb)) = (known.theme.glyphs(), Verb::of(task)) else { return };
    let target = task.target.map(|who| match who {
        Who::Friend(member) => known.seen.friend(member).tile(),
        Who::Contact(contact) => known.seen.contact(contact).tile,
    });
    let Some(place) = target.or(task.place) else { return };
    if verb.pace().is_some() {
        scene.marks.extend(
            route(soldier.tile(), &task.via, place, known)
                .into_iter()
                .map(|tile| Mark::Stipple(tile, glyphs.step, Ink::Plan)),
        );
    } else if verb != Verb::Hold {
        scene.marks.push(Mark::Line(soldier.tile(), place, Ink::Plan));
    }
    if verb != Verb::Hold {
        scene.marks.push(Mark::Sign(place, glyphs.waypoint, Ink::Team(known.seen.side)));
    }
}

/// The tiles that a soldier would walk, in order.
fn route(from: Tile, via: &[Tile], to: Tile, known: Known<'_>) -> Vec<Tile> {
    let (mut search, mut leg, mut tiles) = (Search::default(), Vec::new(), Vec::new());
    for stop in via.iter().chain([&to]) {
        let start = tiles.last().copied().unwrap_or(from);
        if known.seen.regions.connects(start, *stop)
            && known.seen.map.plan(&mut search, (start, *stop), Pace::Walk, &mut leg)
        {
            tiles.extend(leg.iter().rev());
        }
    }
    tiles
}

/// A soldier's odds against an enemy, were they standing still on a tile. None without range and a line of fire.
fn odds_from(tile: Tile, soldier: &Soldier, enemy: &Contact, known: Known<'_>) -> Option<Odds> {
    let weapon = known.rules.class(soldier.identity.class).weapon.as_ref()?;
    let moving = tile == soldier.tile() && !soldier.legs.is_at_rest();
    let aim = Aim { weapon, from: tile, moving, nerve: Some(&soldier.nerve), at: enemy.tile, ducked: enemy.ducked };
    (tile.within(enemy.tile, weapon.reach) && known.seen.map.sight().line_is_clear(tile, enemy.tile))
        .then(|| aim.odds(&known.seen.map, known.rules))
}

fn ink_for(chance: u32) -> Ink {
    match chance {
        0..20 => Ink::Danger,
        20..50 => Ink::Warning,
        _ => Ink::Good,
    }
}

/// Adds a shot's odds, and each reason for them, to a scene.
pub fn shot(soldier: &Soldier, enemy: &Contact, known: Known<'_>, scene: &mut Scene) {
    let mut preview = Preview { known, scene };
    let odds = Order::Attack(enemy.id)
        .check(soldier, known.seen, known.rules)
        .map(|()| odds_from(soldier.tile(), soldier, enemy, known));
    let odds = match odds {
        Ok(Some(odds)) => odds,
        Ok(None) => return,
        Err(why) => return preview.say(why.to_string(), Ink::Faint),
    };
    if soldier.nerve.ducked && soldier.nerve.pinned {
        return preview.say("pinned down: cannot aim", Ink::Danger);
    }
    let chance = odds.chance();
    preview.scene.marks.push(Mark::Label(enemy.tile, format!("{chance}%"), ink_for(chance)));
    preview.say(format!("{chance}% to hit"), ink_for(chance));
    preview.say(format!("  {}% at range {}", odds.accuracy, soldier.tile().range(enemy.tile)), Ink::Faint);
    let losses = [(odds.cover, "cover"), (100 - odds.movement, "moving"), (100 - odds.nerve, "nerves")];
    for (loss, reason) in losses.into_iter().filter(|(loss, _)| *loss > 0) {
        preview.say(format!("  less {loss}% for {reason}"), Ink::Faint);
    }
}

struct Preview<'a, 'b> {
    known: Known<'a>,
    scene: &'b mut Scene,
}

impl Preview<'_, '_> {
    fn say(&mut self, text: impl Into<String>, ink: Ink) {
        self.scene.panel.1.push((text.into(), ink));
    }

    fn stipple(&mut self, tiles: impl Iterator<Item = Tile>, glyph: char, ink: Ink) {
        self.scene.marks.extend(tiles.map(|tile| Mark::Stipple(tile, glyph, ink)));
    }

    fn task(&mut self, verb: Verb, task: &Task, soldier: &Soldier) {
        let Known { seen, rules, .. } = self.known;
        let (here, class) = (soldier.tile(), rules.class(soldier.identity.class));
        let place = task.place.unwrap_or(here);
        match (verb, verb.pace(), task.target) {
            (_, Some(pace), _) => {
                self.journey(soldier, &task.via, place, pace);
                if matches!(verb, Verb::Advance | Verb::FallBack) && targets::threats(self.known).next().is_some() {
                    self.say("may take a safer way", Ink::Faint);
                }
            }
            (Verb::Attack, _, Some(Who::Contact(enemy))) => {
                self.scene.marks.push(Mark::Line(here, seen.contact(enemy).tile, Ink::Route));
                shot(soldier, seen.contact(enemy), self.known, self.scene);
            }
            (Verb::Suppress, ..) => {
                self.scene.marks.push(Mark::Line(here, place, Ink::Route));
                self.scene.marks.extend(
                    place
                        .neighbours()
                        .filter(|tile| !seen.map.fire().blocks(*tile))
                        .map(|tile| Mark::Wash(tile, Wash::Blast)),
                );
                self.say("pins whoever is there, or next to it", Ink::Text);
            }
            (Verb::Hold, ..) => {
                let facing = if place == here { soldier.body.facing } else { here.bearing(place) };
                self.sight(Eyes::new(here, facing, class, soldier.awareness, rules));
                self.position(soldier, here);
            }
            (Verb::Gear(kind), ..) => self.gear(soldier, kind, place),
            (Verb::Interact, ..) => {
                let what = seen.interaction(soldier, place, rules);
                self.say(what.map_or(String::new(), |what| what.to_string().to_lowercase()), Ink::Good);
                if here.steps(place) > 1 {
                    self.journey(soldier, &[], place, Pace::Walk);
                }
            }
            _ => sketch(task, soldier, self.known, self.scene),
        }
        if let Some(weapon) = class.weapon.as_ref().filter(|_| matches!(verb, Verb::Attack | Verb::Suppress)) {
            self.say(format!("heard {} tiles away", weapon.noise), Ink::Faint);
        }
    }

    fn sight(&mut self, eyes: Eyes) {
        self.stipple(eyes.view(&self.known.seen.map).tiles(), self.known.theme.glyphs().floor, Ink::Sight);
    }

    fn journey(&mut self, soldier: &Soldier, via: &[Tile], to: Tile, pace: Pace) {
        let Known { seen, rules, frame, theme, .. } = self.known;
        let (map, glyphs, class) = (&seen.map, theme.glyphs(), rules.class(soldier.identity.class));
        let tiles = route(soldier.tile(), via, to, self.known);
        let speed = class.stride * if pace == Pace::Walk { 100 } else { rules.movement.sprint } / 100;
        let (mut from, mut cost, mut exposed) = (soldier.tile(), 0, 0);
        let (mut steps, mut sounds, mut facing) = (Vec::new(), Vec::new(), soldier.body.facing);
        for tile in tiles {
            let terrain = rules.terrain(map.terrain()[tile]);
            let step = map.costs().path_cost(from, [tile]).unwrap_or(0) + rules.delay_at(terrain, class);
            let is_exposed = targets::cover_at(tile, self.known).is_some_and(|cover| cover < rules.combat.solid_cover);
            sounds.extend(Some((tile, rules.noise_at(terrain, pace))).filter(|(_, radius)| *radius > 0));
            steps.push(if is_exposed {
                Mark::Sign(tile, glyphs.exposed, Ink::Danger)
            } else {
                Mark::Sign(tile, glyphs.step, Ink::Route)
            });
            (cost, exposed, facing, from) =
                (cost + step, exposed + u32::from(is_exposed) * step, from.bearing(tile), tile);
        }
        // Stipples go on bare floor only, so the first drawn wins.
        let watchers = frame.figures.iter().filter(|figure| Some(figure.side) == seen.side.enemy());
        for eyes in watchers.filter_map(|figure| figure.eyes(rules)) {
            self.stipple(eyes.view(map).tiles(), glyphs.cone, Ink::Ghost(Side::Red));
        }
        let is_heard = self.noise(&sounds);
        self.sight(Eyes::new(to, facing, class, soldier.awareness, rules));
        self.scene.marks.extend(steps);
        self.scene.marks.extend(via.iter().map(|tile| Mark::Sign(*tile, glyphs.waypoint, Ink::Route)));
        let time = |cost: u32| words::seconds(cost.div_ceil(speed.max(1)) as Tick);
        match exposed {
            0 => self.say(time(cost), Ink::Text),
            _ => self.say(format!("{}, {} exposed", time(cost), time(exposed)), Ink::Warning),
        }
        self.position(soldier, to);
        match (sounds.is_empty(), is_heard) {
            (true, _) => self.say("silent", Ink::Faint),
            (_, true) => self.say("noisy: will be heard", Ink::Warning),
            _ => self.say("noisy", Ink::Faint),
        }
    }

    /// Rings the ground that sounds would reach. Returns whether a known enemy is on it.
    fn noise(&mut self, sounds: &[(Tile, u32)]) -> bool {
        let (map, mut search, mut reached) =
            (&self.known.seen.map, Search::default(), std::collections::BTreeSet::new());
        for (source, radius) in sounds {
            search.flood(map.costs(), &[*source], |tile, steps| {
                reached.extend(source.within(tile, *radius).then_some(tile));
                if steps < *radius { Visit::Expand } else { Visit::Skip }
            });
        }
        let is_outside = |tile: Tile| map.costs().is_passable(tile) && !reached.contains(&tile);
        let rim = reached.iter().copied().filter(|tile| tile.neighbours().step_by(2).any(is_outside));
        self.stipple(rim, self.known.theme.glyphs().noise, Ink::Noise);
        // Sound also crosses ground that cannot be walked on.
        let carries_to = |tile| {
            sounds
                .iter()
                .any(|(source, radius)| source.within(tile, *radius) && map.fire().line_is_clear(*source, tile))
        };
        targets::threats(self.known).any(|enemy| reached.contains(&enemy.tile) || carries_to(enemy.tile))
    }

    /// The cover that a tile has, and the shots that it offers.
    fn position(&mut self, soldier: &Soldier, tile: Tile) {
        let known = self.known;
        match targets::cover_at(tile, known) {
            None if targets::threats(known).next().is_none() => {}
            None => self.say("out of known fire", Ink::Good),
            Some(0) => self.say("in the open", Ink::Danger),
            Some(cover) => self.say(format!("{cover}% cover"), Ink::Good),
        }
        let mut shots: Vec<_> = targets::threats(known)
            .filter_map(|enemy| Some((enemy, odds_from(tile, soldier, enemy, known)?)))
            .collect();
        shots.sort_by_key(|(_, odds)| std::cmp::Reverse(odds.chance()));
        for (enemy, odds) in shots.into_iter().take(3) {
            let has_cover = enemy.tile.neighbours().any(|near| known.seen.map.cover_given(near) > 0);
            let name = enemy.class.map_or("someone".into(), |class| words::spoken(&known.rules.class(class).name));
            let (how, chance) = (if has_cover && odds.cover == 0 { "flanks" } else { "you hit" }, odds.chance());
            self.say(format!("{how} {name}: {chance}%"), ink_for(chance));
            self.scene.marks.push(Mark::Label(enemy.tile, format!("{chance}%"), ink_for(chance)));
        }
    }

    fn gear(&mut self, soldier: &Soldier, kind: GearKind, at: Tile) {
        let Known { seen, rules, frame, level, .. } = self.known;
        let Some(gear) = rules.class(soldier.identity.class).gear(kind) else { return };
        let is_reached = |tile: &Tile| {
            seen.map.size().contains(*tile)
                && at.within(*tile, gear.radius)
                && (kind == GearKind::Beacon || seen.map.fire().line_is_clear(at, *tile))
        };
        self.scene.marks.extend(at.disc(gear.radius).filter(is_reached).map(|tile| Mark::Wash(tile, Wash::Blast)));
        self.scene.marks.push(Mark::Line(soldier.tile(), at, Ink::Route));
        self.say(format!("{} left", soldier.arms.carried(kind)), Ink::Text);
        if Order::Use(kind, at).check(soldier, seen, rules).is_err() {
            self.say("will move closer first", Ink::Warning);
        }
        for figure in frame.figures.iter().filter(|figure| figure.is_standing() && is_reached(&figure.tile)) {
            let (damage, is_enemy) = (gear.damage(at.range(figure.tile)), Some(figure.side) == seen.side.enemy());
            if damage > 0 {
                self.say(
                    format!("{damage} damage to {}", words::name(figure, level)),
                    if is_enemy { Ink::Good } else { Ink::Danger },
                );
            }
        }
    }
}
