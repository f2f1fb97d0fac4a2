//! Files that people write.

use std::sync::Arc;

use fireteam::ai::adu::Adu;
use fireteam::ai::{Player, Tier};
use fireteam::battle::live::{Frame, View};
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{File, Kind, Library};
use fireteam::grid::{Algorithm, Heuristic, Search, movingai};
use fireteam::levels::Level;
use fireteam::levels::edit::{Draft, Role, Stamp};
use fireteam::levels::generate::Recipe;
use fireteam::sim::{Member, Mode, Side, Tick};
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::IntoEnumIterator;

use super::{TEN_MINUTES, judged};
use crate::brains::samples::FORMS;
use crate::brains::trial::Trial;
use crate::stress::{Dice, mangle, series};
use crate::support::{Scratch, Sketch, YARD, at, check_invariants};

const FIELD: &str = "RM.*..=.gr EN....=..r CS.~..+V.n";

fn shipped(kind: Kind) -> Vec<String> {
    let library = Library::default();
    library.names(kind).iter().map(|name| library.named(kind, name, None).unwrap().source.text.clone()).collect()
}

fn field() -> Sketch {
    Sketch::new(FIELD)
        .keys("mode = 'control'\npoints = [{ at = [4, 0] }]")
        .side(Side::Blue, "base = [0, 0]\nsupply = 500")
}

/// Plays a little, and looks at it as the screen and the inspector would.
fn try_out(battle: &mut Battle, ticks: Tick) {
    for _ in 0..ticks {
        battle.step();
        check_invariants(battle.sim());
        battle.decisions(Side::Blue);
    }
    Frame::of(battle, View::Side(Side::Blue));
    let (team, seen) = (battle.team(Side::Blue), battle.sim().observation(Side::Blue));
    for adu in [Adu::Unit(Member(0)), Adu::Group(team.chain_of_command().unit(Member(0)).group), Adu::Master] {
        team.outline(adu, seen).inspect(|outline| drop(outline.untaken()));
        team.queries(adu, seen);
    }
}

#[test]
fn levels() {
    let (library, mut corpus) = (Library::default(), shipped(Kind::Level));
    let generated = Mode::iter().map(|mode| Recipe { mode, units: Some(2), ..Recipe::default() }.file().unwrap());
    corpus.extend(generated.map(|file| file.source.text.clone()).chain([YARD.to_owned()]));
    let sound = Scenario::load(&field().file(), [None, None], &library).unwrap();
    series("levels", 60, TEN_MINUTES, |case| {
        let file = File::from_text(Kind::Level, "mangled", &mangle::text(&corpus, &mut case.dice));
        case.show(&file.source.text);
        // The editor opens far more than plays.
        if let Some(mut draft) = Draft::new(&file.source.text) {
            let piece = draft.sheet().pieces().choose(&mut case.dice).cloned();
            draft.change(|sheet| {
                sheet.put(&Stamp { role: Role::Soldier(Side::Red), class: "scout".into() }, at(0, 0));
                sheet.paint([(at(0, 0), '~')]);
                piece.iter().for_each(|piece| sheet.add_stop(piece, at(0, 0)));
                piece.iter().for_each(|piece| sheet.remove(piece));
            });
            assert_eq!(draft.sheet().ground()[at(0, 0)], '~', "the editor wrote what it cannot read");
        }
        if let Some(level) = judged(Level::load_with(&file, &library, sound.level.rules.clone()), case) {
            try_out(&mut Battle::new(Scenario { level: Arc::new(level), ..sound.clone() }, 1), 6);
        }
    });
}

/// Some expressions, joined by any operators.
fn any_expression(corpus: &[String], depth: u32, dice: &mut Dice) -> String {
    const SHAPES: [&str; 16] = [
        "@ and @",
        "@ or @",
        "not @",
        "very @",
        "(@)",
        "@ + @",
        "@ / @",
        "-@",
        "@ < @",
        "@ == @",
        "@ in @..@",
        "if(@, @, @)",
        "@.health",
        "max(@, @)",
        "distance(@, @)",
        "count(@)",
    ];
    match dice.random_range(0..4) {
        0 if depth > 0 => {
            let shape = SHAPES.choose(dice).unwrap().chars();
            shape.map(|c| if c == '@' { any_expression(corpus, depth - 1, dice) } else { c.to_string() }).collect()
        }
        0 | 1 => corpus.choose(dice).unwrap().clone(),
        _ => mangle::text(corpus, dice),
    }
}

#[test]
fn expressions() {
    const DECLARED: &str =
        "query.target.among = 'enemies'\nquery.threat.among = 'tiles'\nmemory.spot = 'place'\nfacts.seen = ['soldier']";
    let brains = shipped(Kind::Brain).concat();
    let quoted =
        brains.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split('"').skip(1).step_by(2));
    let mut corpus: Vec<String> =
        quoted.filter(|text| text.contains(['(', '<', '>', '=', '?'])).map(str::to_owned).collect();
    // Most of the rest would be refused at once, for a name that only their own brain knows.
    let stands_alone =
        |text: &str| crate::brains::load(&format!("run = {{ with.answer = \"{text}\", do = [] }}\n{DECLARED}")).is_ok();
    corpus.retain(|text| text.len().is_multiple_of(5) || stands_alone(text));
    let idle = Player::named("idle");
    let sound = Scenario::load(&field().file(), [Some(&idle); 2], &Library::default()).unwrap();
    series("expressions", 200, TEN_MINUTES, |case| {
        let written = toml::Value::from(any_expression(&corpus, 4, &mut case.dice));
        let places = [
            "run = { with.answer = @, do = 'idle' }",
            "run = @",
            "rule.any = { when = @, then = 'duck' }",
            "query.any = { among = 'everyone', score = @ }\nrun = 'watch(any)'",
            "fuzzy.any.degree = @\nrun.if = 'any > 0'",
        ];
        let text = format!("{}\n{DECLARED}", places.choose(&mut case.dice).unwrap().replace('@', &written.to_string()));
        case.show(&text);
        if let Some(brain) = judged(crate::brains::load(&text), case) {
            let mut level = Level::clone(&sound.level);
            level.posts[Side::Blue][0].brain = Some(Arc::new(brain));
            try_out(&mut Battle::new(Scenario { level: Arc::new(level), ..sound.clone() }, 1), 3);
        }
    });
}

#[test]
fn brains() {
    let corpus = [shipped(Kind::Brain), FORMS.map(|(_, brain)| brain.to_owned()).to_vec()].concat();
    series("brains", 30, TEN_MINUTES, |case| {
        let text = mangle::text(&corpus, &mut case.dice);
        case.show(&text);
        let Some(tier) = judged(crate::brains::load(&text), case).map(|brain| brain.tier) else { return };
        let (role, heir) = (tier.to_string(), format!("extends = 'mangled'\ntier = '{tier}'"));
        let obedient = if tier == Tier::Unit { "" } else { "run.if = 'task == hold'" };
        let brains = [("unit", obedient), ("mangled", &text), (&role, &heir), ("enemy", "extends = 'rush'")];
        // One that extends `master` now extends itself.
        match Trial::try_new(field(), &brains) {
            Ok(mut trial) => try_out(&mut trial.battle, 25),
            Err(_) => case.count("accepted only alone"),
        }
    });
}

#[test]
fn rules_skills_and_profiles() {
    let files = [(Kind::Rules, "rules.toml"), (Kind::Skills, "skills.toml"), (Kind::Profile, "profiles/mangled.toml")];
    let files = files.map(|(kind, path)| (path, shipped(kind)));
    series("rules", 6, TEN_MINUTES, |case| {
        let (path, corpus) = [&files[0], &files[0], &files[1], &files[2]].choose(&mut case.dice).copied().unwrap();
        let text = mangle::text(corpus, &mut case.dice);
        case.show(&text);
        let folder =
            Scratch::with(&[("mod.toml", ""), ("profiles/mangled.toml", "extends = 'balanced'"), (path, &text)]);
        let mut library = Library::default();
        library.enable(&folder.path("")).unwrap();
        let players = [&Player::named("mangled"), &Player::named("rush")];
        if let Some(scenario) = judged(Scenario::load(&field().file(), players.map(Some), &library), case) {
            try_out(&mut Battle::new(scenario, 1), 80);
        }
    });
}

#[test]
fn moving_ai_files() {
    let maps = [
        "type octile\nheight 3\nwidth 5\nmap\n.GS@.\nOT.W.\n.....\n",
        "type octile\r\nwidth 1\r\nheight 1\r\nmap\r\n.",
    ];
    let scenarios = ["version 1\n0\tmy maps/a.map\t5\t3\t0\t0\t4\t0\t6.4\n1 a.map 5 3 2 2 0 1 0\n"];
    let (maps, scenarios) = (maps.map(str::to_owned), scenarios.map(str::to_owned));
    series("moving ai", 500, TEN_MINUTES, |case| {
        let (map, scenario) = match case.dice.random_bool(0.5) {
            true => (mangle::text(&maps, &mut case.dice), scenarios[0].clone()),
            false => (maps[0].clone(), mangle::text(&scenarios, &mut case.dice)),
        };
        case.show(format_args!("{map}\n{scenario}"));
        let is_placed = |text: &str, fault: &movingai::Fault| assert!(text.is_char_boundary(fault.offset));
        let Ok(costs) = movingai::parse_map(&map).inspect_err(|fault| is_placed(&map, fault)) else {
            return case.count("refused");
        };
        let queries =
            movingai::parse_scenario(&scenario, costs.size()).inspect_err(|fault| is_placed(&scenario, fault));
        case.count(if queries.is_ok() { "accepted" } else { "refused" });
        for query in queries.into_iter().flatten().take(3) {
            let route = Search::default().route(&costs, query.from, query.to, Algorithm::AStar(Heuristic::Octile));
            assert!(route.is_none_or(|route| route.tiles.last() == Some(&query.to)));
        }
    });
}
