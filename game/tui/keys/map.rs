//! Which keys ask for which actions.

use crossterm::event::KeyCode;

use super::{Action, Key};
use crate::grid::Direction;
use crate::levels::edit::Tool;
use crate::sim::rules::GearKind;
use crate::tui::control::Verb;
use crate::tui::editor::Edit;

// Where an action is offered. Two that are never offered together may share a key.
const COMMAND: u8 = 1;
const STEER: u8 = 2;
const WATCH: u8 = 4;
/// After a battle, and in the menus.
const AFTER: u8 = 8;
const EDIT: u8 = 16;
const PLAY: u8 = COMMAND | STEER;
const BATTLE: u8 = PLAY | WATCH | AFTER;
const EVERYWHERE: u8 = u8::MAX;

/// Something whose keys the player may choose.
pub struct Binding {
    /// Its name in the settings.
    pub name: &'static str,
    actions: &'static [Action],
    usual: &'static str,
    scope: u8,
}

const fn bind(name: &'static str, actions: &'static [Action], usual: &'static str, scope: u8) -> Binding {
    Binding { name, actions, usual, scope }
}

/// A direction keeps its arrow whatever else it is given.
pub const BINDINGS: &[Binding] = &[
    bind("move", &[Action::Order(Verb::Move)], "m", COMMAND),
    bind("sprint", &[Action::Order(Verb::Sprint)], "s", PLAY),
    bind("advance", &[Action::Order(Verb::Advance)], "a", COMMAND),
    bind("hold", &[Action::Order(Verb::Hold)], "h", COMMAND),
    bind("fire", &[Action::Order(Verb::Attack)], "f", PLAY),
    bind("suppress", &[Action::Order(Verb::Suppress)], "p", PLAY),
    bind("use", &[Action::Order(Verb::Interact)], "e", PLAY),
    bind("follow", &[Action::Order(Verb::Follow)], "l", COMMAND),
    bind("fall_back", &[Action::Order(Verb::FallBack)], "x", COMMAND),
    bind("grenade", &[Action::Order(Verb::Gear(GearKind::Grenade))], "g", PLAY),
    bind("smoke", &[Action::Order(Verb::Gear(GearKind::Smoke))], "k", PLAY),
    bind("beacon", &[Action::Order(Verb::Gear(GearKind::Beacon))], "n", PLAY),
    bind("breach", &[Action::Order(Verb::Gear(GearKind::Breach))], "b", PLAY),
    bind("barricade", &[Action::Order(Verb::Gear(GearKind::Barricade))], "j", PLAY),
    bind("medkit", &[Action::Order(Verb::Gear(GearKind::Medkit))], "i", PLAY),
    bind("waypoint", &[Action::Waypoint], "w", COMMAND),
    bind("signal", &[Action::Signal, Action::OnSignal], "y", COMMAND),
    bind("discipline", &[Action::Discipline], "d", COMMAND),
    bind("undo", &[Action::Undo], "u Bksp", COMMAND | EDIT),
    bind("select_all", &[Action::SelectAll], "*", COMMAND),
    bind("select_more", &[Action::SelectMore], ",", COMMAND),
    bind("next_soldier", &[Action::NextSoldier], "]", COMMAND),
    bind("previous_soldier", &[Action::PreviousSoldier], "[", COMMAND),
    bind("take_over", &[Action::TakeOver], "t", PLAY | WATCH),
    bind("stop", &[Action::Stop], ". Del", STEER),
    bind("cease_fire", &[Action::CeaseFire], "x", STEER),
    bind("reload", &[Action::Reload], "r", STEER),
    bind("duck", &[Action::Duck], "d", STEER),
    bind("praise", &[Action::Praise], "y", STEER),
    bind("scold", &[Action::Scold], "u", STEER),
    bind("companion", &[Action::Lessons], "T", PLAY),
    bind("buy", &[Action::Shop], "$", PLAY),
    bind("contacts", &[Action::Contacts], "C", PLAY),
    bind("clock", &[Action::Clock], "c", PLAY),
    bind("auto_pause", &[Action::AutoPauses], "P", PLAY),
    bind("pause", &[Action::Pause], "Space", PLAY | WATCH),
    bind("faster", &[Action::Faster], "+ =", BATTLE),
    bind("slower", &[Action::Slower], "-", BATTLE),
    bind("zoom", &[Action::Zoom], "z", BATTLE | EDIT),
    bind("minimap", &[Action::Minimap], "o", BATTLE),
    bind("log", &[Action::Log], "L", BATTLE),
    bind("briefing", &[Action::Briefing], "B", BATTLE),
    bind("manual", &[Action::Manual], "M", BATTLE),
    bind("settings", &[Action::Settings], "F2", BATTLE),
    bind("faults", &[Action::Faults], "!", BATTLE | EDIT),
    bind("quick_save", &[Action::QuickSave], "F5", PLAY | WATCH),
    bind("save_as", &[Action::SaveAs], "S", PLAY | WATCH),
    bind("leave", &[Action::Quit, Action::Leave], "q", EVERYWHERE),
    bind("restart", &[Action::Restart], "r", WATCH | AFTER),
    bind("new_seed", &[Action::Reseed], "n", WATCH | AFTER),
    bind("debrief", &[Action::Debrief], "d", WATCH | AFTER),
    bind("replay", &[Action::Replay], "w", AFTER),
    bind("keep", &[Action::Keep], "k", WATCH | AFTER),
    bind("delete", &[Action::Delete], "Del", AFTER),
    bind("view", &[Action::View], "v", WATCH),
    bind("overlay", &[Action::Overlays], "l", WATCH),
    bind("inspect", &[Action::Inspect], "i", WATCH),
    bind("other_side", &[Action::OtherSide], "s", WATCH),
    bind("superior", &[Action::Superior], "PgUp", WATCH),
    bind("subordinate", &[Action::Subordinate], "PgDn", WATCH),
    bind("breakpoint", &[Action::Breakpoint], "b", WATCH),
    bind("stop_on_blunders", &[Action::BlunderBreak], "x", WATCH),
    bind("step", &[Action::Step], ".", WATCH),
    bind("step_back", &[Action::StepBack], ",", WATCH),
    bind("go_on", &[Action::Skip(10)], ">", WATCH),
    bind("go_back", &[Action::Skip(-10)], "<", WATCH),
    bind("next_moment", &[Action::NextMoment], "]", WATCH),
    bind("last_moment", &[Action::PreviousMoment], "[", WATCH),
    bind("beginning", &[Action::Beginning], "Home", WATCH),
    bind("end", &[Action::End], "End", WATCH),
    bind("edit_paint", &[Action::Edit(Edit::Tool(Tool::Paint))], "b", EDIT),
    bind("edit_line", &[Action::Edit(Edit::Tool(Tool::Line))], "l", EDIT),
    bind("edit_box", &[Action::Edit(Edit::Tool(Tool::Box))], "o", EDIT),
    bind("edit_block", &[Action::Edit(Edit::Tool(Tool::Block))], "k", EDIT),
    bind("edit_fill", &[Action::Edit(Edit::Tool(Tool::Fill))], "f", EDIT),
    bind("edit_pen", &[Action::Edit(Edit::Pen)], "Space", EDIT),
    bind("edit_erase", &[Action::Edit(Edit::Erase)], "x Del", EDIT),
    bind("edit_pick", &[Action::Edit(Edit::Pick)], "i", EDIT),
    bind("edit_next_brush", &[Action::Edit(Edit::Brush(true))], "]", EDIT),
    bind("edit_last_brush", &[Action::Edit(Edit::Brush(false))], "[", EDIT),
    bind("edit_move", &[Action::Edit(Edit::Grab)], "g", EDIT),
    bind("edit_turn_left", &[Action::Edit(Edit::Turn(-1))], ",", EDIT),
    bind("edit_turn_right", &[Action::Edit(Edit::Turn(1))], ".", EDIT),
    bind("edit_patrol", &[Action::Edit(Edit::Route)], "t", EDIT),
    bind("edit_details", &[Action::Edit(Edit::Details)], "d", EDIT),
    bind("edit_level", &[Action::Edit(Edit::Terms)], "e", EDIT),
    bind("edit_mirror", &[Action::Edit(Edit::Mirror)], "m", EDIT),
    bind("edit_reflect", &[Action::Edit(Edit::Reflect)], "M", EDIT),
    bind("edit_overlay", &[Action::Edit(Edit::Lens)], "v", EDIT),
    bind("edit_redo", &[Action::Edit(Edit::Redo)], "y U", EDIT),
    bind("edit_play", &[Action::Edit(Edit::Play)], "p", EDIT),
    bind("edit_watch", &[Action::Edit(Edit::Watch)], "w", EDIT),
    bind("edit_win_rate", &[Action::Edit(Edit::Rate)], "r", EDIT),
    bind("edit_save", &[Action::Edit(Edit::Save)], "s F5", EDIT),
    bind("edit_save_as", &[Action::Edit(Edit::SaveAs)], "S", EDIT),
    bind("north", &[Action::Toward(Direction::North)], "", EVERYWHERE),
    bind("south", &[Action::Toward(Direction::South)], "", EVERYWHERE),
    bind("west", &[Action::Toward(Direction::West)], "", EVERYWHERE),
    bind("east", &[Action::Toward(Direction::East)], "", EVERYWHERE),
    bind("north_west", &[Action::Toward(Direction::NorthWest)], "", PLAY | EDIT),
    bind("north_east", &[Action::Toward(Direction::NorthEast)], "", PLAY | EDIT),
    bind("south_west", &[Action::Toward(Direction::SouthWest)], "", PLAY | EDIT),
    bind("south_east", &[Action::Toward(Direction::SouthEast)], "", PLAY | EDIT),
];

/// The keys that always reach everything, with what a clash calls each.
fn fixed() -> Vec<(Action, Key, &'static str, u8)> {
    use KeyCode::{BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up};
    let plain = [
        (Action::Confirm, Enter, "confirming", EVERYWHERE),
        (Action::Back, Esc, "going back", EVERYWHERE),
        (Action::Erase, Backspace, "erasing", AFTER),
        (Action::Next, Tab, "the next", EVERYWHERE),
        (Action::Previous, BackTab, "the one before", EVERYWHERE),
        (Action::Menu, Char('0'), "the action menu", EVERYWHERE),
        (Action::Help, Char('?'), "help", EVERYWHERE),
        (Action::Help, KeyCode::F(1), "help", EVERYWHERE),
    ];
    let mut fixed: Vec<_> = plain.map(|(action, code, name, scope)| (action, Key::from(code), name, scope)).into();
    for (way, code) in Direction::ALL.into_iter().zip([Right, PageDown, Down, End, Left, Home, Up, PageUp]) {
        let (key, scope) = (Key::from(code), if (way as usize).is_multiple_of(2) { EVERYWHERE } else { PLAY | EDIT });
        fixed.extend([
            (Action::Toward(way), key, "a direction", scope),
            (Action::Leap(way), key.shifted(), "a leap", PLAY | WATCH | EDIT),
        ]);
    }
    // Where digits are typed as a number, the tenth is zero.
    let digits = ('1'..='9').chain(['0']).enumerate();
    fixed.extend(digits.map(|(index, digit)| (Action::Number(index), Char(digit).into(), "a number", EVERYWHERE)));
    fixed
}

#[derive(Clone)]
pub struct Keymap {
    /// The keys of each of [`BINDINGS`].
    chosen: Vec<Vec<Key>>,
    fixed: Vec<(Action, Key, &'static str, u8)>,
}

impl Keymap {
    /// The keys of an action, the usual one first.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let fixed = self.fixed.iter().filter(move |(bound, ..)| *bound == action).map(|(_, key, ..)| *key);
        let chosen = BINDINGS.iter().zip(&self.chosen).filter(move |(binding, _)| binding.actions.contains(&action));
        fixed.chain(chosen.flat_map(|(_, keys)| keys.iter().copied()))
    }

    /// The name of an action's usual key; empty if it has none.
    pub fn name(&self, action: Action) -> String {
        self.keys(action).next().map_or(String::new(), |key| key.to_string())
    }

    /// The keys of one of [`BINDINGS`].
    pub fn of_binding(&self, index: usize) -> impl Iterator<Item = Key> {
        self.keys(BINDINGS[index].actions[0])
    }

    pub fn rebind(&mut self, index: usize, keys: Vec<Key>) {
        self.chosen[index] = keys;
    }

    /// What else a key of a binding asks for, somewhere that both are offered.
    pub fn rival(&self, index: usize, key: Key) -> Option<String> {
        let Binding { actions, scope, .. } = BINDINGS[index];
        let mut fixed =
            self.fixed.iter().filter(|(action, _, _, other)| other & scope != 0 && !actions.contains(action));
        let mut chosen =
            BINDINGS.iter().zip(&self.chosen).filter(|(other, _)| other.scope & scope != 0 && other.actions != actions);
        let kept = fixed.find(|(_, bound, ..)| *bound == key).map(|(.., name, _)| (*name).to_owned());
        kept.or_else(|| chosen.find(|(_, keys)| keys.contains(&key)).map(|(other, _)| format!("`{}`", other.name)))
    }
}

impl Default for Keymap {
    fn default() -> Self {
        let usual = |binding: &Binding| {
            binding.usual.split_whitespace().map(|name| name.parse().expect("it is a key")).collect()
        };
        Self { chosen: BINDINGS.iter().map(usual).collect(), fixed: fixed() }
    }
}

#[test]
fn the_usual_keys_do_not_clash() {
    let keymap = Keymap::default();
    for (index, keys) in keymap.chosen.iter().enumerate() {
        assert_eq!(keys.iter().find_map(|key| keymap.rival(index, *key)), None, "{}", BINDINGS[index].name);
    }
}
