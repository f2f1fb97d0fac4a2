//! The `.map` and `.scen` formats of the Moving AI pathfinding benchmarks.

use super::{CostMap, MAX_SIDE, Size, Tile};

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The byte at which the trouble starts.
    pub offset: usize,
    /// What is wrong.
    pub message: String,
    /// What was expected.
    pub help: &'static str,
}

/// One line of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// The start.
    pub from: Tile,
    /// The goal.
    pub to: Tile,
    /// The published length of the shortest route.
    pub length: f64,
}

/// The lines that hold something, trimmed, each with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

/// Reads a `.map` file, in which every open tile costs 1.
pub fn parse_map(text: &str) -> Result<CostMap, Fault> {
    const HEADER: &str = "a map starts with the lines `type octile`, `height N`, `width N` and `map`";
    let fault = |offset, message: String, help| Fault { offset, message, help };
    let mut lines = lines(text);
    let (mut width, mut height) = (None, None);
    let start = loop {
        let (offset, line) = lines.next().ok_or_else(|| fault(0, "the line `map` is missing".into(), HEADER))?;
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || match value.trim().parse::<usize>() {
            Ok(side @ 1..=MAX_SIDE) => Ok(Some(side)),
            Ok(1..) => {
                Err(fault(offset, "this is past the map size limit of 512×512 tiles".into(), "use a smaller map"))
            }
            _ => Err(fault(offset, format!("`{}` is not a size", value.trim()), HEADER)),
        };
        match key.to_lowercase().as_str() {
            "type" => {}
            "width" => width = side()?,
            "height" => height = side()?,
            "map" => break offset,
            _ => return Err(fault(offset, "this is not a header line".into(), HEADER)),
        }
    };
    let (width, height) =
        width.zip(height).ok_or_else(|| fault(start, "the width or the height is missing".into(), HEADER))?;
    let mut costs = Vec::with_capacity(width * height);
    for (offset, row) in lines {
        for (column, glyph) in row.char_indices() {
            costs.push(match glyph.to_ascii_uppercase() {
                '.' | 'G' | 'S' => 1,
                '@' | 'O' | 'T' | 'W' => 0,
                _ => return Err(fault(offset + column, format!("unknown tile `{glyph}`"), "use one of . G S @ O T W")),
            });
        }
        if row.len() != width {
            return Err(fault(
                offset,
                format!("this row has {} tiles, not {width}", row.len()),
                "make it match `width`",
            ));
        }
    }
    if costs.len() != width * height {
        return Err(fault(
            start,
            format!("there are {} rows, not {height}", costs.len() / width),
            "make them match `height`",
        ));
    }
    let size = Size::new(width as u16, height as u16);
    Ok(CostMap::from_fn(size, |tile| costs[size.index(tile)]))
}

/// Reads a `.scen` file for a map of the given size.
pub fn parse_scenario(text: &str, size: Size) -> Result<Vec<Query>, Fault> {
    const ROW: &str = "a row is: bucket, map, width, height, start x, start y, goal x, goal y, length";
    let is_version = |line: &str| line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
    let query = |line: &str| {
        // Read from the end, because the map's name may hold spaces.
        let mut fields = line.split_whitespace().rev();
        let length = fields.next()?.parse().ok()?;
        let mut tile = || {
            let y = fields.next()?.parse().ok()?;
            Some(Tile::new(fields.next()?.parse().ok()?, y))
        };
        let (to, from) = (tile()?, tile()?);
        (fields.count() >= 4).then_some(Query { from, to, length })
    };
    let read = |(offset, line)| match query(line) {
        Some(query) if size.contains(query.from) && size.contains(query.to) => Ok(query),
        Some(_) => Err(Fault {
            offset,
            message: "this query lies outside the map".into(),
            help: "is the scenario for another map?",
        }),
        None => Err(Fault { offset, message: "this is not a query".into(), help: ROW }),
    };
    lines(text).filter(|(_, line)| !is_version(line)).map(read).collect()
}
