//! The arena's results, as tables and as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::marshal::replay_path;
use crate::ai::Player;
use crate::battle::arena::{Arena, Game, Sprt, Tally};
use crate::battle::bots::Entrant;
use crate::cli::output::table;
use crate::content::{Library, shell_word};
use crate::sim::{Ending, Side, Tick};

pub(super) struct Results<'a> {
    pub arena: &'a Arena,
    pub players: &'a [Entrant],
    pub library: &'a Library,
    pub tallies: Vec<Tally>,
    /// Whether to list every game.
    pub each: bool,
    /// The folder of the replays.
    pub record: Option<&'a Path>,
}

#[derive(Serialize)]
struct Report<'a> {
    pairings: Vec<Pairing>,
    standings: Vec<Standing>,
    seed: u64,
    mods: BTreeSet<&'a String>,
    interrupted: bool,
}

#[derive(Serialize)]
struct Pairing {
    a: String,
    b: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    score: f64,
    elo: i32,
    elo_error: i32,
    blue_score: f64,
    attacker_score: Option<f64>,
    timed_out: f64,
    mean_seconds: f64,
    endings: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
    #[serde(skip_serializing_if = "Option::is_none")]
    each: Option<Vec<Played>>,
}

#[derive(Serialize)]
struct Test {
    verdict: String,
    llr: f64,
    elo0: f64,
    elo1: f64,
}

#[derive(Serialize)]
struct Played {
    level: String,
    seed: u64,
    blue: String,
    red: String,
    winner: Option<Side>,
    reason: Ending,
    ticks: Tick,
}

#[derive(Serialize)]
struct Standing {
    player: String,
    games: usize,
    score: f64,
}

impl Results<'_> {
    pub fn json(&self, interrupted: bool) -> impl Serialize {
        let pairings = self.tallies.iter().map(|tally| self.pairing(tally)).collect();
        Report { pairings, standings: self.standings(), seed: self.arena.terms.seed, mods: self.mods(), interrupted }
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let pairings: Vec<Pairing> = self.tallies.iter().map(|tally| self.pairing(tally)).collect();
        let heads = [
            "player",
            "against",
            "games",
            "won",
            "drawn",
            "lost",
            "score",
            "Elo",
            "blue",
            "attacker",
            "timed out",
            "length",
        ];
        let rows = pairings.iter().map(Pairing::row);
        table(out, 2, &[heads.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>())?;
        for Pairing { a, b, sprt, .. } in &pairings {
            let Some(Test { verdict, llr, elo0, elo1 }) = sprt else { continue };
            let (verdict, bound) = (verdict.replace('_', " "), Sprt::BOUND);
            writeln!(out, "  SPRT, {a} against {b}: {verdict} (Elo {elo0} or {elo1}: LLR {llr:.2} of ±{bound:.2})")?;
        }
        writeln!(out, "\nStandings")?;
        let rows = self.standings().into_iter().zip(1..);
        let rows = rows.map(|(standing, place)| [format!("{place}."), standing.player, percent(standing.score)]);
        table(out, 2, &rows.collect::<Vec<_>>())?;
        if !self.mods().is_empty() {
            writeln!(out, "\nMods: {}", self.mods().into_iter().cloned().collect::<Vec<_>>().join(", "))?;
        }
        writeln!(out, "\n{}", if self.each { "Games" } else { "To watch a game (--each lists them all)" })?;
        table(out, 2, &self.tallies.iter().flat_map(|tally| self.games_to_watch(tally)).collect::<Vec<_>>())
    }

    /// Every game or else, as the most telling, the first of each kind of result.
    fn games_to_watch(&self, tally: &Tally) -> Vec<[String; 2]> {
        let mut kinds = BTreeSet::new();
        let is_listed = |(game, _): &(&Game, u32)| kinds.insert(game.points(tally.players[0]).to_bits()) || self.each;
        tally.games.iter().zip(0..).filter(is_listed).map(|(game, number)| self.to_watch(game, number)).collect()
    }

    fn to_watch(&self, game: &Game, number: u32) -> [String; 2] {
        let Played { level, seed, blue, red, winner, reason, .. } = self.played(game);
        let result = winner.map_or("a draw".to_owned(), |winner| format!("{winner} wins"));
        let [level, blue, red] = [level, blue, red].map(|word| shell_word(&word));
        let enabled = self.library.mods().iter().filter(|found| found.enabled);
        let mods: String =
            enabled.map(|found| format!(" --mod {}", shell_word(&found.folder.to_string_lossy()))).collect();
        let command = match self.record.map(|folder| replay_path(folder, game.players, number)) {
            Some(path) => format!("fireteam replay {}", shell_word(&path.to_string_lossy())),
            None => format!("fireteam watch {level} --blue {blue} --red {red} --seed {seed}{mods}"),
        };
        [format!("{result} ({reason})"), command]
    }

    fn pairing(&self, tally: &Tally) -> Pairing {
        let [a, b] = tally.players.map(|player| self.players[player].to_string());
        let [wins, draws, losses] = tally.record();
        let mut endings = BTreeMap::new();
        tally.games.iter().for_each(|game| *endings.entry(game.outcome.reason.to_string()).or_default() += 1);
        let test = |sprt: Sprt| Test {
            verdict: tally.verdict.map_or("undecided".to_owned(), |verdict| verdict.to_string()),
            llr: sprt.evidence(&tally.rating),
            elo0: sprt.low,
            elo1: sprt.high,
        };
        Pairing {
            a,
            b,
            games: tally.games.len(),
            wins,
            draws,
            losses,
            score: tally.rating.score(),
            elo: tally.rating.elo().round() as i32,
            elo_error: tally.rating.elo_error().round() as i32,
            blue_score: tally.blue_score(),
            attacker_score: tally.attacker_score(),
            timed_out: tally.timed_out(),
            mean_seconds: tally.mean_seconds(),
            endings,
            sprt: self.arena.terms.sprt.map(test),
            each: self.each.then(|| tally.games.iter().map(|game| self.played(game)).collect()),
        }
    }

    fn played(&self, game: &Game) -> Played {
        let [blue, red] = [0, 1].map(|side| match (&self.players[game.players[side]], game.adapted[side]) {
            (Entrant::Ai(player), skill @ Some(_)) => Player { skill, ..player.clone() }.to_string(),
            (entrant, _) => entrant.to_string(),
        });
        let (level, outcome) = (self.arena.venues[game.venue].level_name(game.seed), game.outcome);
        Played { level, seed: game.seed, blue, red, winner: outcome.winner, reason: outcome.reason, ticks: game.ticks }
    }

    /// The players, best first. Each opponent counts alike, however many games the pairing took.
    fn standings(&self) -> Vec<Standing> {
        let standing = |(index, player): (usize, &Entrant)| {
            let own = || self.tallies.iter().filter(|tally| tally.players.contains(&index));
            let share = |tally: &Tally| {
                if tally.players[0] == index { tally.rating.score() } else { 1.0 - tally.rating.score() }
            };
            let score = own().map(share).sum::<f64>() / own().count() as f64;
            Standing { player: player.to_string(), games: own().map(|tally| tally.games.len()).sum(), score }
        };
        let mut standings: Vec<Standing> = self.players.iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.score.total_cmp(&a.score));
        standings
    }

    fn mods(&self) -> BTreeSet<&String> {
        self.arena.venues.iter().flat_map(|venue| venue.mods()).collect()
    }
}

impl Pairing {
    fn row(&self) -> [String; 12] {
        [
            self.a.clone(),
            self.b.clone(),
            self.games.to_string(),
            self.wins.to_string(),
            self.draws.to_string(),
            self.losses.to_string(),
            percent(self.score),
            format!("{:+} ± {}", self.elo, self.elo_error),
            percent(self.blue_score),
            self.attacker_score.map_or("-".to_owned(), percent),
            percent(self.timed_out),
            format!("{:.0} s", self.mean_seconds),
        ]
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
