//! What can be asked of the editor.

use strum::IntoEnumIterator;

use super::form::Form;
use super::hand::Hand;
use super::lens::Lens;
use super::palette::{Brush, TRAYS};
use super::{Editor, picture};
use crate::grid::Direction;
use crate::levels::edit::{Mirror, Role, Tool};
use crate::tui::control::cycle;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Shown};
use crate::tui::screens::Reader;
use crate::tui::theme::Ink;

/// How many tiles an arrow goes with Shift.
const LEAP: i32 = 5;

/// The editor's own actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Tray(usize),
    /// The next brush of the tray, or the one before.
    Brush(bool),
    Tool(Tool),
    Pen,
    Erase,
    Pick,
    Grab,
    /// Turn a soldier by so many eighths.
    Turn(i32),
    Route,
    Details,
    Terms,
    Mirror,
    Reflect,
    Lens,
    Redo,
    Play,
    Watch,
    Rate,
    Save,
    SaveAs,
    SaveAndLeave,
    Abandon,
    Overwrite,
    TakeTheirs,
}

fn edit(edit: Edit, label: &'static str, about: &'static str, shown: Shown) -> Command {
    Command::new(Action::Edit(edit), label, about, shown)
}

impl Editor {
    pub(super) fn offered(&self) -> Vec<Command> {
        let (is_ground, under) = (matches!(self.palette.brush(), Brush::Ground(_)), self.sheet().piece_at(self.cursor));
        let (enter, escape) = match &self.hand {
            Hand::Free if !is_ground => ("place", "leave"),
            Hand::Free if self.tool.has_two_ends() => ("begin", "leave"),
            Hand::Free => (self.tool.into(), "leave"),
            Hand::Stroke { .. } => ("lift the pen", "lift the pen"),
            Hand::Shape(_) => ("end here", "cancel"),
            Hand::Carrying(_) => ("put down", "cancel"),
            Hand::Route(_) => ("add a stop", "done"),
        };
        let is_free = self.hand == Hand::Free;
        let [bar, both] = if is_free { [Shown::Bar, Shown::MenuAndBar] } else { [Shown::Help, Shown::Menu] };
        let mut commands =
            vec![Command::new(Action::Confirm, enter, "or click; a drag draws, and moves a piece", Shown::Bar)];
        if let Some(piece) = under {
            commands.extend([
                edit(Edit::Details, "details", "of this piece; or click it", both),
                edit(Edit::Grab, "move", "this piece; or drag it", both),
            ]);
            let route = if piece.role == Role::Entry { "entries" } else { "patrol" };
            commands.extend(piece.stops().map(|_| edit(Edit::Route, route, "add stops to it", both)));
        } else if is_ground {
            commands.push(edit(Edit::Pen, "pen", "while it is down, the arrows paint", both));
        }
        commands.extend([
            edit(
                Edit::Erase,
                "erase",
                "a piece, or else the ground; or the right button",
                if under.is_some() { both } else { Shown::Menu },
            ),
            Command::new(Action::Next, "tray", "ground, blue, red or goals", bar),
            Command::new(Action::Undo, "undo", "", both),
            edit(Edit::Play, "play", "the level as it stands, as blue", both),
            edit(Edit::Save, "save", "even if it is unfinished", both),
            Command::back(escape),
            edit(Edit::Redo, "redo", "", Shown::Menu),
            edit(Edit::Watch, "watch", "AI against AI on it", Shown::Menu),
            edit(Edit::Rate, "win rate", "from quick matches, with where soldiers fall", Shown::Menu),
            edit(Edit::Terms, "level", "its name, mode, size, enemy and briefing", Shown::Menu),
            edit(Edit::Tool(Tool::Paint), "paint", "a tile at a time", Shown::Menu),
            edit(Edit::Tool(Tool::Line), "line", "from one tile to another", Shown::Menu),
            edit(Edit::Tool(Tool::Box), "box", "the walls of a room", Shown::Menu),
            edit(Edit::Tool(Tool::Block), "block", "a solid rectangle", Shown::Menu),
            edit(Edit::Tool(Tool::Fill), "fill", "all the like ground that joins a tile", Shown::Menu),
            edit(Edit::Mirror, "mirror", "draw both halves at once; blue's twin is red", Shown::Menu),
            edit(Edit::Reflect, "reflect", "copy the cursor's half of the ground over the other", Shown::Menu),
            edit(Edit::Lens, "overlay", "sight, cover, or what red can see", Shown::Menu),
            edit(Edit::Pick, "pick", "take up what is under the cursor; or the middle button", Shown::Menu),
            edit(Edit::Brush(true), "next brush", "", Shown::Menu),
            edit(Edit::Brush(false), "last brush", "", Shown::Help),
            edit(Edit::SaveAs, "save as", "under another name", Shown::Menu),
            Command::family([-1, 1].map(|eighths| Action::Edit(Edit::Turn(eighths))), "turn", "a soldier", Shown::Help),
            Command::new(Action::Zoom, "zoom", "one column a tile, or two", Shown::Menu),
            Command::family((0..9).map(Action::Number), "brush", "from the open tray", Shown::Help),
            Command::new(Action::Previous, "tray", "the one before", Shown::Help),
            Command::family(
                Direction::ALL.map(Action::Toward),
                "move",
                "Home, End, PgUp and PgDn are the diagonals",
                Shown::Help,
            ),
            Command::family(Direction::ALL.map(Action::Leap), "leap", "five tiles", Shown::Help),
            Command::new(Action::Quit, "leave", "", Shown::Help),
        ]);
        if !self.faults.all().is_empty() {
            commands.push(Command::new(Action::Faults, "faults", "read them all, and go to the first", Shown::Menu));
        }
        commands
    }

    pub(super) fn carry_out(&mut self, action: Action, context: &mut Context) -> Flow {
        match action {
            Action::Toward(way) => self.look_at(self.cursor.step(way)),
            Action::Leap(way) => self.look_at(self.cursor.offset(LEAP * way.delta().0, LEAP * way.delta().1)),
            Action::Confirm => self.apply(context),
            Action::Zoom => self.camera.toggle_zoom(),
            Action::Edit(Edit::Lens) => self.lens = next(self.lens),
            Action::Back | Action::Edit(Edit::Pen) if self.hand != Hand::Free => self.let_go(context),
            _ => {
                self.let_go(context);
                return self.carry_out_free_handed(action, context);
            }
        }
        Flow::Stay
    }

    fn carry_out_free_handed(&mut self, action: Action, context: &mut Context) -> Flow {
        let trays = Vec::from_iter(0..TRAYS.len());
        match action {
            Action::Back | Action::Quit => return self.leave(context),
            Action::Number(index) => self.palette.choose(index),
            Action::Next | Action::Previous => {
                self.palette.tray = cycle(&trays, Some(self.palette.tray), action == Action::Next).unwrap_or(0);
            }
            Action::Undo => self.retrace(false, context),
            Action::Faults => {
                let first = self.faults.all().iter().find_map(picture::tile_at_fault);
                first.into_iter().for_each(|tile| self.look_at(tile));
                return Flow::open(Reader::of_faults(&self.faults));
            }
            Action::Edit(edit) => return self.edit(edit, context),
            _ => {}
        }
        Flow::Stay
    }

    fn edit(&mut self, edit: Edit, context: &mut Context) -> Flow {
        match (edit, self.sheet().piece_at(self.cursor).cloned(), self.palette.brush()) {
            (Edit::Tray(tray), ..) => self.palette.tray = tray,
            (Edit::Brush(forwards), ..) => {
                let all = Vec::from_iter(0..self.palette.items().len());
                self.palette.choose(cycle(&all, Some(self.palette.chosen()), forwards).unwrap_or(0));
            }
            (Edit::Tool(tool), ..) => (self.tool, self.palette.tray) = (tool, 0),
            (Edit::Pen, _, &Brush::Ground(glyph)) => self.begin_stroke(glyph, false),
            (Edit::Erase, ..) => self.erase(context),
            (Edit::Pick, ..) => self.pick(),
            (Edit::Grab, Some(piece), _) => self.hand = Hand::Carrying(piece),
            (Edit::Route, Some(piece), _) => self.hand = Hand::Route(piece),
            (Edit::Details, Some(piece), _) => self.form = Some(Form::of_piece(piece)),
            (Edit::Turn(eighths), Some(piece), _) if matches!(piece.role, Role::Soldier(_)) => {
                let facing: &str = self.sheet().facing(&piece).turned(eighths).into();
                self.change(context, |sheet| sheet.set(&piece.owner.key("facing"), facing));
            }
            (Edit::Terms, ..) => self.form = Some(Form::default()),
            (Edit::Mirror, ..) => self.mirror = next(self.mirror),
            (Edit::Reflect, ..) => self.reflect(context),
            (Edit::Redo, ..) => self.retrace(true, context),
            (Edit::Play | Edit::Watch | Edit::Rate, ..) => {
                self.lens = if edit == Edit::Rate { Lens::None } else { self.lens };
                return self.try_out(edit, context);
            }
            (Edit::Save | Edit::SaveAndLeave, ..) => {
                self.is_leaving = edit == Edit::SaveAndLeave;
                return self.save(context);
            }
            (Edit::SaveAs, ..) => {
                self.is_leaving = false;
                return self.ask_for_name(context);
            }
            (Edit::Overwrite, ..) => return self.write(context),
            (Edit::TakeTheirs, ..) => self.take_theirs(context),
            (Edit::Abandon, ..) => {
                self.paper.abandon();
                return Flow::Close;
            }
            (Edit::Pen | Edit::Grab | Edit::Route | Edit::Details | Edit::Turn(_) | Edit::Lens, ..) => {}
        }
        Flow::Stay
    }

    pub(super) fn retrace(&mut self, forwards: bool, context: &Context) {
        match if forwards { self.paper.draft.redo() } else { self.paper.draft.undo() } {
            true => self.review(context),
            false => {
                self.say(if forwards { "There is nothing to redo." } else { "There is nothing to undo." }, Ink::Faint)
            }
        }
    }

    fn reflect(&mut self, context: &Context) {
        if self.mirror == Mirror::Off {
            let key = context.settings.keymap.name(Action::Edit(Edit::Mirror));
            return self.say(format!("First choose a mirror, with {key}."), Ink::Warning);
        }
        let tiles = self.mirror.completion(self.cursor, self.sheet().ground());
        self.change(context, |sheet| sheet.paint(tiles));
    }
}

fn next<T: IntoEnumIterator + Copy + PartialEq>(now: T) -> T {
    cycle(&Vec::from_iter(T::iter()), Some(now), true).unwrap_or(now)
}
