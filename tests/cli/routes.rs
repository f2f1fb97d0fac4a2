use serde_json::{Value, json};

use crate::support::{Scratch, YARD};

#[test]
fn a_route_is_drawn_with_the_tiles_searched() {
    let scratch = Scratch::with(&[("yard.toml", YARD)]);
    let drawn =
        ["--algo bfs", "--algo greedy", "--algo dijkstra", "--heuristic manhattan", "", "--regions"].map(|options| {
            format!("## {options}\n{}", scratch.ok(&format!("route yard.toml --from 1,1 --to 13,2 {options}")))
        });
    insta::assert_snapshot!(drawn.join("\n"));
}

#[test]
fn a_scenario_gets_a_line_to_a_query() {
    let map = "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n...@.\r\n.@.@.\r\n...@.";
    let queries = "version 1\n0 a.map 5 3 0 0 2 2 4\n0 a.map 5 3 0 0 4 0 0\n0 a.map 5 3 4 0 4 0 0\n\n";
    let scratch =
        Scratch::with(&[("a.map", map), ("a.scen", queries), ("bad.scen", "version 1\n0 a.map 5 3 9 9 2 2 4")]);
    let answers = scratch.ok("route a.map --scen a.scen --json");
    let lengths: Value =
        answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["length"].take()).collect();
    assert_eq!(lengths, json!([4.0, null, 0.0]));
    scratch.fails("route a.map --scen bad.scen", 1, "bad.scen:2:1");
}

#[test]
fn a_blocked_end_is_named() {
    assert!(
        Scratch::with(&[("yard.toml", YARD)])
            .ok("route yard.toml --from 1,1 --to 5,2")
            .ends_with("no route: [5, 2] is blocked\n")
    );
}
