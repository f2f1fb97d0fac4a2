//! Whatever a brain is made of, the game answers with an error or a battle.

use fireteam::ai::Tier;
use fireteam::content::{Kind, Library};
use fireteam::sim::Side;
use proptest::prelude::*;
use proptest::sample::Index;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::samples::FORMS;
use super::{Trial, load};
use crate::support::{Sketch, cases};

const FIELD: &str = "RM.*..=..%..gr EN....=..#...r CS.~..+..#.V.n GR.......=...s";
const NUMBERS: [&str; 12] =
    ["0", "-1", "0.001", "1", "3", "40", "-70000", "70000", "5000000000", "power(10, 99)", "-power(10, 99)", "none"];

/// A sense or an action, as the reference lists it.
struct Entry<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    /// None for an action.
    gives: Option<&'a str>,
    meaning: &'a str,
}

impl Entry<'_> {
    fn suits(&self, tier: &str) -> bool {
        match self.meaning.rsplit_once("*(") {
            Some((_, limit)) if limit.starts_with("not in") => tier != "trigger",
            Some((_, limit)) => limit.contains(tier),
            None => true,
        }
    }
}

/// Writes calls with arguments of the right types and any values.
struct Author<'a> {
    reference: &'a str,
    dice: Xoshiro256PlusPlus,
    entries: Vec<Entry<'a>>,
}

/// The rows of the reference's tables under the headings that start like this.
fn rows<'a>(reference: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let sections = reference.split("\n## ").filter(|section| section.starts_with(heading));
    let rows = sections.flat_map(|section| section.lines().filter(|line| line.starts_with("| ")).skip(1));
    rows.map(|row| row[2..].split(" | ").map(|cell| cell.trim_matches(['`', ' ', '|'])).collect()).collect()
}

impl<'a> Author<'a> {
    fn new(reference: &'a str, seed: u64) -> Self {
        let entry = |row: Vec<&'a str>, is_sense: bool| {
            let (name, parameters) = row[0].split_once('(').unwrap_or((row[0], ""));
            let kinds = parameters
                .split(", ")
                .filter_map(|parameter| parameter.trim_matches(['[', ']', ')']).rsplit(' ').next());
            Entry {
                name,
                parameters: kinds.filter(|kind| !kind.is_empty()).collect(),
                gives: is_sense.then_some(row[1]),
                meaning: row[2],
            }
        };
        let senses = rows(reference, "Senses").into_iter().map(|row| entry(row, true));
        let entries = senses.chain(rows(reference, "Actions").into_iter().map(|row| entry(row, false))).collect();
        Self { reference, dice: Xoshiro256PlusPlus::seed_from_u64(seed), entries }
    }

    fn call(&mut self, index: usize, tier: &str, depth: u32) -> String {
        let arguments = Vec::from_iter(
            self.entries[index].parameters.clone().into_iter().map(|kind| self.value(kind, tier, depth)),
        );
        format!("{}({})", self.entries[index].name, arguments.join(", "))
    }

    fn value(&mut self, kind: &str, tier: &str, depth: u32) -> String {
        let gives_it = |index: &usize| self.entries[*index].gives == Some(kind) && self.entries[*index].suits(tier);
        let senses = Vec::from_iter((0..self.entries.len()).filter(gives_it));
        if depth > 0 && !senses.is_empty() && self.dice.random_bool(0.3) {
            let sense = *senses.choose(&mut self.dice).unwrap();
            return self.call(sense, tier, depth - 1);
        }
        let choices = match kind {
            "number" | "share" => NUMBERS.to_vec(),
            "flag" => vec!["true", "false", "none"],
            "soldier" => vec!["some_everyone", "some_everyone", "some_enemies", "some_civilians", "old_foe", "none"],
            "weapon" => vec!["some_everyone.weapon", "old_foe.weapon"],
            "place" if tier != "trigger" && self.dice.random_bool(0.3) => {
                vec!["post_view(some_everyone)", "fire_came_from(some_everyone)"]
            }
            "place" => vec![
                "tile(0, 0)",
                "tile(13, 3)",
                "tile(9, 1)",
                "some_everyone",
                "old_foe",
                "old_group",
                "some_objectives",
                "none",
            ],
            "group" => vec!["some_groups", "old_group", "none"],
            "objective" => vec!["some_objectives", "none"],
            "class" => vec!["rifleman", "civilian", "none"],
            "word" => vec!["move", "use", "attack", "none"],
            "text" => vec!["''", "'|'", "'a|b'", "none"],
            _ => rows(self.reference, "Words").into_iter().find(|row| row[0] == kind).expect(kind)[1]
                .split("`, `")
                .chain(["none"])
                .collect(),
        };
        (*choices.choose(&mut self.dice).unwrap()).to_owned()
    }

    /// Rules that between them use every sense, action and set that the tier may.
    fn brain(&mut self, tier: &str) -> String {
        let mut text = "memory = { old_foe = 'soldier', old_group = 'group' }\n".to_owned();
        let mut steps = vec![
            "{ if = 'not old_foe', do = ['set(old_foe, some_enemies)', 'set(old_group, some_groups)'] }".to_owned(),
        ];
        for set in rows(self.reference, "Sets").into_iter().map(|row| row[0]) {
            let [around, radius, caution] = ["place", "number", "number"].map(|kind| self.value(kind, tier, 0));
            let caution =
                if ["tiles", "cover"].contains(&set) { format!(", caution = '{caution}'") } else { String::new() };
            text += &format!("query.some_{set} = {{ among = '{set}', score = 'random' }}\n");
            text += &format!(
                "query.wild_{set} = {{ among = '{set}', around = '{around}', radius = '{radius}'{caution} }}\n"
            );
            steps.push(format!("{{ if = 'wild_{set}' }}"));
        }
        for index in Vec::from_iter((0..self.entries.len()).filter(|index| self.entries[*index].suits(tier))) {
            let (call, entry) = (self.call(index, tier, 2), &self.entries[index]);
            let from =
                if ["win", "lose", "surrender"].contains(&entry.name) { 10 } else { self.dice.random_range(0..8) };
            steps.push(match entry.gives {
                Some(_) => format!("{{ with.answer = \"{call}\", do = [] }}"),
                None => format!("{{ if = 'time >= {from}', do = \"{call}\", timeout = 1, cooldown = 3, retry = 1 }}"),
            });
        }
        let steps =
            steps.iter().map(|step| format!("{{ until_fail = true, do = {{ optional = true, do = {step} }} }}"));
        let form = if tier == "trigger" { "trigger" } else { "rule" };
        text + &format!("{form}.all.then.parallel = [{}]\n", Vec::from_iter(steps).join(",\n"))
    }
}

fn field() -> Sketch {
    let sketch = Sketch::new(FIELD).keys("mode = 'control'\npoints = [{ at = [4, 0] }, { at = [13, 3] }]");
    let sketch =
        sketch.side(Side::Blue, "base = [0, 0]\nsupply = 500").unit(Side::Blue, 0, "facing = 'northwest', health = 5");
    sketch.unit(Side::Blue, 1, "facing = 'north', patrol = [[4, 3]]").unit(Side::Blue, 6, "facing = 'south'")
}

const ENEMY: &str =
    "run = ['fire(foe)', 'move_to(tile(1, 1))']\nquery.foe = { among = 'enemies', where = 'can_shoot(it)' }";

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..cases(24) })]

    #[test]
    fn every_sense_and_action_takes_any_arguments(seed: u64) {
        let reference = fireteam::ai::reference();
        let mut author = Author::new(&reference, seed);
        prop_assert!(author.entries.len() > 150);
        let [unit, group, master] = ["unit", "group", "master"].map(|tier| format!("tier = '{tier}'\n{}", author.brain(tier)));
        let brains = [("unit", &*unit), ("group", &group), ("master", &master), ("enemy", ENEMY)];
        let mut trial = Trial::new(field().keys(&author.brain("trigger")), &brains);
        trial.run(120);
        // A rule that was switched off would have left the rest untried.
        prop_assert_eq!(trial.faults(), [""; 0]);
    }
}

const SPLINTERS: [&str; 16] =
    ["", "\"", "'", "(", ")", "[", "{", ".", "?x", "é", "-1", "1e39", "nan", "none", "\\u001b", "previous"];

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn a_mangled_brain_is_explained_or_plays(source: Index, edits in prop::collection::vec((0..5, any::<[Index; 2]>()), 1..3)) {
        let library = Library::default();
        let shipped = library.names(Kind::Brain).into_iter().map(|name| library.named(Kind::Brain, &name, None).unwrap().source.text.clone());
        let mut text = source.get(&Vec::from_iter(shipped.chain(FORMS.map(|(_, brain)| brain.to_owned())))).clone();
        for (edit, [here, there]) in edits {
            let mut pieces: Vec<&str> = match edit {
                0 | 1 => text.split_inclusive('\n').collect(),
                _ => text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect(),
            };
            let (here, other) = (here.index(pieces.len()), *there.get(&pieces));
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let ending = pieces[here].trim_start_matches(is_word);
            let replacement = match edit {
                0 => "\n".to_owned(),
                1 => other.to_owned(),
                2 => format!("{}{ending}", there.get(&SPLINTERS)),
                _ => format!("{}{ending}", other.trim_matches(|c| !is_word(c))),
            };
            pieces[here] = &replacement;
            text = pieces.concat();
        }
        match load(&text) {
            Err(faults) => {
                prop_assert!(faults.errors().all(|fault| fault.origin.is_some() && fault.help.is_some()), "{faults}");
                prop_assert!(faults.has_errors() && !faults.to_string().contains('\x1b'));
            }
            Ok(brain) => {
                let role = brain.tier.to_string();
                let heir = format!("extends = 'mangled'\ntier = '{role}'");
                let obedient = if brain.tier == Tier::Unit { "" } else { "run.if = 'task == hold'" };
                // The trial's own `master` hides the shipped one.
                let (text, chief) = (text.replace("extends = \"master\"", "extends = 'chief'"), library.named(Kind::Brain, "master", None).unwrap());
                let brains = [("unit", obedient), ("chief", &chief.source.text), ("mangled", &text), (&role, &heir), ("enemy", ENEMY)];
                prop_assert_eq!(Trial::new(field(), &brains).run(15).battle.sim().tick(), 15);
            }
        }
    }
}
