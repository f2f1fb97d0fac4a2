use fireteam::grid::Size;
use fireteam::grid::movingai::{Query, parse_map, parse_scenario};

use crate::support::at;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn a_map_reads_the_same_however_its_lines_end() {
    let map = parse_map(MAP).unwrap();
    assert_eq!(map.size().tiles().map(|tile| map.cost(tile)).collect::<Vec<_>>(), [1, 1, 1, 0, 0, 0, 0, 1]);
    for variant in [MAP.replace('\n', "\r\n"), MAP.trim_end().to_owned(), format!("{MAP}\n\n")] {
        assert_eq!(parse_map(&variant).as_ref(), Ok(&map));
    }
}

#[test]
fn a_wrong_map_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("width 4", "width 513", "512"),
        ("height 2", "height 3", "2 rows, not 3"),
        ("OTW.", "OTW", "3 tiles, not 4"),
        ("OTW.", "OTé.", "unknown tile"),
        ("width 4\n", "", "missing"),
    ] {
        let fault = parse_map(&MAP.replace(from, to)).unwrap_err();
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
}

#[test]
fn a_scenario_is_read_and_must_fit_its_map() {
    let text = "version 1\r\n0\tmy maps/a.map\t4\t2\t0\t0\t2\t1\t2.41421356\r\n\r\n";
    let queries = parse_scenario(text, Size::new(4, 2)).unwrap();
    assert_eq!(queries, [Query { from: at(0, 0), to: at(2, 1), length: 2.41421356 }]);
    assert!(parse_scenario(text, Size::new(2, 2)).unwrap_err().message.contains("outside"));
}
