//! `fireteam route`.

mod chart;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Failure;
use super::output::json_line;
use crate::content::{Diagnostic, Library, Origin, Source, count};
use crate::grid::{Algorithm, Heuristic, Regions, STRAIGHT_STEP, Search, Tile, movingai, straighten};
use chart::Chart;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").args(["from", "scen", "regions"]).required(true).multiple(true))]
pub(super) struct Args {
    /// A level, or a Moving AI .map file
    map: String,
    /// The start: column, then row
    #[arg(long, value_name = "X,Y", value_parser = tile, requires = "to")]
    from: Option<Tile>,
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = tile, requires = "from")]
    to: Option<Tile>,
    /// Answer every query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "regions"])]
    scen: Option<PathBuf>,
    /// How the search ranks the tiles that it has reached
    #[arg(long, value_enum, ignore_case = true, default_value = "astar")]
    algo: Algo,
    /// How astar and greedy estimate the way left
    #[arg(long, value_enum, ignore_case = true, default_value = "octile")]
    heuristic: Estimate,
    /// Show the regions of the navigation mesh, and the portals between them
    #[arg(long)]
    regions: bool,
    /// Print JSON, a line to a query
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algo {
    /// The fewest steps, whatever they cost
    Bfs,
    /// Straight at the goal: quick, and easily trapped
    Greedy,
    /// The cheapest route, guided by the heuristic
    Astar,
    /// The cheapest route, unguided
    Dijkstra,
    /// A* with landmarks, as soldiers use on large maps: the same length, from far less searching
    Landmarks,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Estimate {
    /// Columns plus rows: searches least, and may miss the cheapest route
    Manhattan,
    /// The straight line
    Euclidean,
    /// The exact length on open ground
    Octile,
}

#[derive(Serialize)]
struct Answer {
    length: Option<f64>,
    expanded: u32,
}

#[derive(Serialize)]
struct FullAnswer {
    #[serde(flatten)]
    answer: Answer,
    cost: Option<f64>,
    path: Vec<Tile>,
    straightened: Vec<Tile>,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        let mut chart = Chart::open(&self.map, &mut library)?;
        let size = chart.costs.size();
        if let Some(tile) = self.from.into_iter().chain(self.to).find(|tile| !size.contains(*tile)) {
            let last = size.clamp(Tile::new(i16::MAX, i16::MAX));
            return Err(Failure::Usage(format!("{tile} is off the map, which runs from [0, 0] to {last}")));
        }
        if let Some(path) = &self.scen {
            let queries = read_moving_ai(path, |text| movingai::parse_scenario(text, size))?;
            self.answer_scenario(&chart, &queries, out)?;
        }
        if self.regions {
            let regions = Regions::of(&chart.costs);
            if self.json { json_line(out, &chart::mesh_json(&regions)) } else { chart.print_mesh(&regions, out) }?;
        }
        if let Some(ends) = self.from.zip(self.to) {
            self.answer(&mut chart, ends, out)?;
        }
        Ok(())
    }

    fn algorithm(&self) -> Algorithm {
        let heuristic = match self.heuristic {
            Estimate::Manhattan => Heuristic::Manhattan,
            Estimate::Euclidean => Heuristic::Euclidean,
            Estimate::Octile => Heuristic::Octile,
        };
        match self.algo {
            Algo::Bfs => Algorithm::BreadthFirst,
            Algo::Greedy => Algorithm::Greedy(heuristic),
            Algo::Astar => Algorithm::AStar(heuristic),
            Algo::Dijkstra => Algorithm::Dijkstra,
            Algo::Landmarks => Algorithm::Landmarks,
        }
    }

    fn answer(&self, chart: &mut Chart, (from, to): (Tile, Tile), out: &mut impl Write) -> io::Result<()> {
        let mut search = Search::default();
        let route = search.route(&chart.costs, from, to, self.algorithm());
        let answer = Answer { length: route.as_ref().map(|route| route.length()), expanded: search.expanded() };
        let path = route.map_or(Vec::new(), |route| route.tiles);
        // Slow ground can make the cheapest route longer than another.
        let cost = path.split_first().and_then(|(start, rest)| chart.costs.path_cost(*start, rest.iter().copied()));
        let cost = cost.map(|cost| f64::from(cost) / f64::from(STRAIGHT_STEP));
        let mut straightened = path.clone();
        straighten(&chart.costs, &mut straightened, |_| 0);
        if self.json {
            return json_line(out, &FullAnswer { answer, cost, path, straightened });
        }
        let searched = count(answer.expanded as usize, "tile");
        let verdict = match (answer.length, [from, to].into_iter().find(|end| !chart.costs.is_passable(*end))) {
            (Some(length), _) => {
                format!("length {length:.3} in {}, {searched} searched", count(path.len() - 1, "step"))
            }
            (None, Some(end)) => format!("no route: {end} is blocked"),
            (None, None) => format!("no route, {searched} searched"),
        };
        chart.print_route(&search, (from, to), (&path, &straightened), out)?;
        writeln!(out, "{verdict}")
    }

    fn answer_scenario(&self, chart: &Chart, queries: &[movingai::Query], out: &mut impl Write) -> io::Result<()> {
        /// Published lengths are rounded.
        const TOLERANCE: f64 = 1e-4;
        let mut search = Search::default();
        let mut agreed = 0;
        for query in queries {
            let length = search.route(&chart.costs, query.from, query.to, self.algorithm()).map(|route| route.length());
            let expanded = search.expanded();
            if self.json {
                json_line(out, &Answer { length, expanded })?;
                continue;
            }
            agreed += usize::from(length.is_some_and(|length| (length - query.length).abs() <= TOLERANCE * length));
            let found = length.map_or("no route".to_owned(), |length| format!("length {length:.3}"));
            writeln!(
                out,
                "{} to {}: {found} (published {:.3}), {expanded} searched",
                query.from, query.to, query.length
            )?;
        }
        if !self.json {
            writeln!(out, "{agreed} of {} routes have the published length", queries.len())?;
        }
        Ok(())
    }
}

fn read_moving_ai<T>(path: &Path, parse: impl Fn(&str) -> Result<T, movingai::Fault>) -> Result<T, Diagnostic> {
    let source = Source::read_text(path)?;
    parse(&source.text).map_err(|fault| {
        let origin = Origin { source: source.clone(), range: fault.offset..fault.offset };
        Diagnostic::error(fault.message).at(origin).help(fault.help)
    })
}

fn tile(typed: &str) -> Result<Tile, &'static str> {
    let parsed = typed.trim().trim_matches(['[', ']']).split_once(',');
    let tile = parsed.and_then(|(x, y)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    tile.ok_or("write the column and the row, as in 3,4")
}
