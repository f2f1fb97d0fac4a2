//! Changing a level's text in place.

use fireteam::content::{File, Kind, Library};
use fireteam::grid::Size;
use fireteam::levels::Level;
use fireteam::levels::edit::{Address, Draft, Mirror, Piece, Role, Sheet, Stamp, Tool};
use fireteam::sim::{Props, Side};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{at, cases};

const BY_HAND: &str = r#"# The yard.
name = "Yard"   # on screen
# Where it is fought.
map = """
    ########
    #......#
    #......#
    ########
"""

[blue]  # us
units = [
    # The sergeant.
    { class = "rifleman", at = [1, 1] },  # first
    { class="medic", at=[1,2] }  # second
]

# Them.
[[red.units]]
class = "sniper"
at = [6, 1]  # by the wall
patrol = [ [6, 1], [6, 2] ]

[trigger.hello]  # the editor knows nothing of this
when = "time > 1"
then = "announce('Hello')"
"#;

fn stamp(role: Role) -> Stamp {
    Stamp { role, class: "scout".into() }
}

fn edited(text: &str, change: impl FnOnce(&mut Sheet)) -> String {
    let mut draft = Draft::new(text).unwrap();
    assert!(draft.change(change));
    draft.text().to_owned()
}

fn on(sheet: &Sheet, x: i16, y: i16) -> Piece {
    sheet.piece_at(at(x, y)).unwrap().clone()
}

#[test]
fn a_change_keeps_the_comments_the_layout_and_the_other_tables() {
    let text = edited(BY_HAND, |sheet| {
        sheet.paint([(at(3, 1), '=')]);
        sheet.put(&stamp(Role::Soldier(Side::Blue)), at(2, 2));
        sheet.put(&stamp(Role::Soldier(Side::Red)), at(5, 2));
        sheet.put(&stamp(Role::Goal(Props::Points)), at(4, 2));
        sheet.shift(&on(sheet, 6, 1), at(5, 1));
        sheet.add_stop(&on(sheet, 5, 1), at(4, 1));
        sheet.set(&on(sheet, 1, 1).owner.key("name"), "Okafor");
        sheet.set(&"name".into(), "Court");
    });
    assert!(Level::load(&File::from_text(Kind::Level, "yard", &text), &Library::default()).is_ok());
    insta::assert_snapshot!(text);
}

#[test]
fn what_is_removed_takes_only_the_comment_on_its_own_line() {
    let without_first = edited(BY_HAND, |sheet| sheet.remove(&on(sheet, 1, 1)));
    assert_eq!(without_first, BY_HAND.replace("    { class = \"rifleman\", at = [1, 1] },  # first\n", ""));
    let without_second = edited(BY_HAND, |sheet| sheet.remove(&on(sheet, 1, 2)));
    assert!(without_second.contains("# first") && !without_second.contains("# second"), "{without_second}");
    assert!(
        edited(BY_HAND, |sheet| sheet.unset(&"name".into())).starts_with("# The yard.\n# Where it is fought.\nmap")
    );
}

#[test]
fn a_side_that_was_written_as_tables_outlasts_its_last_soldier() {
    let text = edited(BY_HAND, |sheet| sheet.remove(&on(sheet, 6, 1)));
    assert!(text.contains("[red]\nunits = []\n"), "{text}");
}

#[test]
fn a_row_of_open_doors_does_not_end_the_maps_quotes() {
    let text = edited("map = '''\n.....\n'''", |sheet| sheet.paint((0..5).map(|x| (at(x, 0), '\''))));
    assert_eq!(Draft::new(&text).unwrap().sheet().ground().cells(), ['\''; 5]);
}

#[test]
fn a_map_grows_inside_its_wall_and_never_shrinks_over_a_piece() {
    let grown = edited(BY_HAND, |sheet| sheet.resize(Size::new(9, 5), '.'));
    assert!(
        grown.contains(&["#########", "#.......#", "#.......#", "#.......#", "#########"].join("\n    ")),
        "{grown}"
    );
    assert_eq!(edited(&grown, |sheet| sheet.resize(Size::new(8, 4), '.')), BY_HAND);
    for size in [Size::new(7, 4), Size::new(8, 3), Size::new(513, 4), Size::new(0, 4)] {
        assert!(!Draft::new(BY_HAND).unwrap().change(|sheet| sheet.resize(size, '.')));
    }
}

#[test]
fn each_tool_covers_its_shape() {
    let draft = Draft::new("map = '''\n..#..\n.#...\n#....\n.....'''").unwrap();
    let covered = |tool: Tool, to| tool.tiles(at(4, 3), to, draft.sheet().ground()).len();
    assert_eq!([Tool::Line, Tool::Box, Tool::Block].map(|tool| covered(tool, at(1, 1))), [4, 10, 12]);
    // A diagonal wall holds a fill, as it holds a soldier.
    assert_eq!([at(0, 0), at(4, 0), at(1, 1)].map(|tile| covered(Tool::Fill, tile)), [3, 14, 1]);
}

#[test]
fn a_reflected_map_is_its_own_image() {
    for mirror in [Mirror::LeftRight, Mirror::TopBottom, Mirror::HalfTurn] {
        let mut draft = Draft::new("map = '''\n=.#.~\n.#*..\n#..%:'''").unwrap();
        draft.change(|sheet| sheet.paint(mirror.completion(at(0, 0), sheet.ground())));
        let ground = draft.sheet().ground();
        let is_answered = |tile| mirror.image(tile, ground.size()).is_none_or(|image| ground[image] == ground[tile]);
        assert!(ground[at(0, 0)] == '=' && ground.size().tiles().all(is_answered), "{}", draft.text());
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_changes_read_back_as_made_and_undo_to_the_very_text(source: Index, steps: [(Index, Index, Index); 12]) {
        let library = Library::default();
        let shipped = library.names(Kind::Level).into_iter().map(|name| library.named(Kind::Level, &name, None).unwrap().source.text.clone());
        let dotted = "blue.units = []\nred = { units = [] }\nmap = '......'\nblue.base = [0, 0]";
        let text = source.get(&Vec::from_iter(shipped.take(4).chain([BY_HAND, BY_HAND, dotted].map(str::to_owned)))).clone();
        let mut draft = Draft::new(&text).unwrap();
        for (kind, place, which) in steps {
            let tile = *place.get(&Vec::from_iter(draft.sheet().ground().size().tiles()));
            let (pieces, mut made) = (draft.sheet().pieces().to_vec(), None);
            let roles = [Role::Soldier(Side::Red), Role::Soldier(Side::Neutral), Role::Base(Side::Red), Role::Entry, Role::Goal(Props::Captive)];
            draft.change(|sheet| {
                match (kind.index(6), pieces.get(which.index(pieces.len().max(1)))) {
                    (0, Some(piece)) => sheet.remove(piece),
                    (1, Some(piece)) => sheet.shift(piece, tile),
                    (2, Some(piece)) => sheet.add_stop(piece, tile),
                    (3, _) => sheet.paint([(tile, *which.get(&['#', '\'', '"', '\\']))]),
                    (4, _) => sheet.set(&Address::from("briefing"), "two\nlines"),
                    _ => sheet.put(&stamp(*which.get(&roles)), tile),
                }
                made = Some(sheet.clone());
            });
            let (made, read) = (made.unwrap(), draft.sheet());
            prop_assert_eq!((made.pieces(), made.ground()), (read.pieces(), read.ground()));
        }
        let last = draft.text().to_owned();
        while draft.undo() {}
        prop_assert_eq!(draft.text(), text);
        while draft.redo() {}
        prop_assert_eq!(draft.text(), last);
    }
}
