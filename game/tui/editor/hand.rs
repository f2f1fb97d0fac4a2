//! What the cursor is in the middle of, by the keys or by the mouse.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Editor;
use super::form::Form;
use super::palette::Brush;
use crate::grid::Tile;
use crate::levels::edit::{Piece, Role, Stamp, Tool};
use crate::sim::MAX_SOLDIERS;
use crate::tui::keys::Action;
use crate::tui::screen::{Context, Flow};
use crate::tui::theme::Ink;
use crate::tui::widgets::is_click;

#[derive(Clone, Debug, PartialEq)]
pub enum Hand {
    Free,
    /// Laying this ground wherever it goes. The stroke becomes one change when it ends.
    Stroke {
        glyph: char,
        tiles: Vec<Tile>,
        is_mouse: bool,
    },
    /// Drawing a shape from this tile.
    Shape(Tile),
    Carrying(Piece),
    /// Adding stops to a patrol, or entries to a wave.
    Route(Piece),
}

/// Whether two pieces are of one kind, whatever their side or mode.
fn is_alike(one: Role, other: Role) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

impl Editor {
    /// Moves the cursor.
    pub(super) fn reach(&mut self, tile: Tile) {
        let (from, to) = (self.cursor, self.map.size().clamp(tile));
        if let Hand::Stroke { tiles, .. } = &mut self.hand {
            tiles.extend(from.line_to(to));
        }
        self.cursor = to;
    }

    fn mirrored(&self, tiles: &[Tile], glyph: char) -> Vec<(Tile, char)> {
        self.mirror.doubled(tiles, self.map.size()).into_iter().map(|tile| (tile, glyph)).collect()
    }

    /// The ground of the stroke that is under way.
    pub(super) fn stroke(&self) -> Vec<(Tile, char)> {
        if let Hand::Stroke { glyph, tiles, .. } = &self.hand { self.mirrored(tiles, *glyph) } else { Vec::new() }
    }

    /// The ground that would be laid, were what is under way finished now.
    pub(super) fn wet_paint(&self) -> Vec<(Tile, char)> {
        match (&self.hand, self.palette.brush()) {
            (Hand::Shape(from), Brush::Ground(glyph)) => {
                self.mirrored(&self.tool.tiles(*from, self.cursor, self.sheet().ground()), *glyph)
            }
            _ => self.stroke(),
        }
    }

    pub(super) fn begin_stroke(&mut self, glyph: char, is_mouse: bool) {
        self.hand = Hand::Stroke { glyph, tiles: vec![self.cursor], is_mouse };
    }

    /// Frees the hand. A stroke is kept, and anything else is called off.
    pub(super) fn let_go(&mut self, context: &Context) {
        let stroke = self.stroke();
        self.hand = Hand::Free;
        if !stroke.is_empty() {
            self.change(context, |sheet| sheet.paint(stroke));
        }
    }

    /// What Enter does.
    pub(super) fn apply(&mut self, context: &Context) {
        let (cursor, under) = (self.cursor, self.sheet().piece_at(self.cursor).cloned());
        let paint = match (self.hand.clone(), self.palette.brush().clone()) {
            (Hand::Route(piece), _) => return self.change(context, |sheet| sheet.add_stop(&piece, cursor)),
            (Hand::Carrying(piece), _) => {
                self.hand = Hand::Free;
                return self.change(context, |sheet| sheet.shift(&piece, cursor));
            }
            (Hand::Stroke { .. } | Hand::Shape(_), _) => self.wet_paint(),
            (Hand::Free, Brush::Piece(stamp)) => {
                return match under.filter(|piece| is_alike(piece.role, stamp.role)) {
                    Some(piece) => self.form = Some(Form::of_piece(piece)),
                    None => self.place(stamp, context),
                };
            }
            (Hand::Free, _) if self.tool.has_two_ends() => return self.hand = Hand::Shape(cursor),
            (Hand::Free, Brush::Ground(glyph)) => {
                self.mirrored(&self.tool.tiles(cursor, cursor, self.sheet().ground()), glyph)
            }
        };
        self.hand = Hand::Free;
        self.change(context, |sheet| sheet.paint(paint));
    }

    /// Puts down a piece and, in a mirror, its twin on the other side.
    fn place(&mut self, stamp: Stamp, context: &Context) {
        let role = match stamp.role {
            Role::Soldier(side) => side.enemy().map(Role::Soldier),
            Role::Base(side) => side.enemy().map(Role::Base),
            other => Some(other),
        };
        let image =
            self.mirror.image(self.cursor, self.map.size()).filter(|image| self.sheet().piece_at(*image).is_none());
        let twin = role.zip(image);
        let roles =
            self.sheet().pieces().iter().map(|piece| piece.role).chain([stamp.role]).chain(twin.map(|(role, _)| role));
        if roles.filter(|role| matches!(role, Role::Soldier(_))).count() > MAX_SOLDIERS {
            return self.say("That would be past the soldier limit of 2,000 soldiers.", Ink::Alarm);
        }
        let (cursor, mode) = (self.cursor, self.sheet().mode());
        self.change(context, |sheet| {
            sheet.put(&stamp, cursor);
            twin.into_iter().for_each(|(role, image)| sheet.put(&Stamp { role, ..stamp.clone() }, image));
        });
        if self.sheet().mode() != mode {
            self.say(format!("The level's mode is now {}.", self.sheet().mode()), Ink::Key);
        }
    }

    /// Removes the piece under the cursor, or else lays floor.
    pub(super) fn erase(&mut self, context: &Context) {
        let floor = self.mirrored(&[self.cursor], self.palette.floor);
        let Some(piece) = self.sheet().piece_at(self.cursor).cloned() else {
            return self.change(context, |sheet| sheet.paint(floor));
        };
        self.change(context, |sheet| {
            for (tile, _) in floor {
                let found = sheet.piece_at(tile).filter(|found| is_alike(found.role, piece.role)).cloned();
                found.into_iter().for_each(|found| sheet.remove(&found));
            }
        });
    }

    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent, context: &Context) -> Flow {
        let at = Position::new(mouse.column, mouse.row);
        let button = self.buttons.iter().find(|(area, _)| area.contains(at)).map(|(_, action)| *action);
        let tile = self.camera.tile(at).filter(|_| button.is_none());
        match (button.filter(|_| is_click(mouse)), &mut self.form) {
            _ if self.prompt.is_some() => return Flow::Stay,
            (_, Some(form)) if tile.is_none() => return form.point(mouse, button).map_or(Flow::Stay, Flow::Ask),
            (_, Some(_)) if !is_click(mouse) => return Flow::Stay,
            // A click on the map shuts the form, and does no more.
            (_, Some(_)) => return Flow::Ask(Action::Back),
            (Some(action), None) => return Flow::Ask(action),
            (None, None) if self.camera.scroll(mouse) => return Flow::Stay,
            (None, None) => {}
        }
        let is_dragging = matches!(self.hand, Hand::Stroke { is_mouse: true, .. });
        if is_dragging && !matches!(mouse.kind, MouseEventKind::Drag(_)) {
            self.let_go(context);
        }
        let is_held = matches!(mouse.kind, MouseEventKind::Drag(_) | MouseEventKind::Up(_));
        let is_pen_down = matches!(self.hand, Hand::Stroke { is_mouse: false, .. });
        let Some(tile) = tile.filter(|tile| !is_pen_down && (is_held || self.map.size().contains(*tile))) else {
            return Flow::Stay;
        };
        // The view must not slide from under the pointer.
        self.camera.pan(0, 0);
        self.reach(tile);
        match (mouse.kind, self.hand.clone()) {
            (MouseEventKind::Down(button), _) => self.press_button(button, context),
            (MouseEventKind::Up(_), Hand::Carrying(piece)) if piece.tile == self.cursor => {
                (self.hand, self.form) = (Hand::Free, Some(Form::of_piece(piece)));
            }
            // A shape that is let go where it began waits for a second click.
            (MouseEventKind::Up(_), Hand::Shape(from)) if from == self.cursor => {}
            (MouseEventKind::Up(_), Hand::Shape(_) | Hand::Carrying(_)) => self.apply(context),
            _ => {}
        }
        Flow::Stay
    }

    fn press_button(&mut self, button: MouseButton, context: &Context) {
        self.notice = None;
        let under = self.sheet().piece_at(self.cursor).cloned();
        match (button, under, self.palette.brush()) {
            (MouseButton::Left, ..) if self.hand != Hand::Free => self.apply(context),
            _ if self.hand != Hand::Free => self.let_go(context),
            (MouseButton::Left, Some(piece), _) => self.hand = Hand::Carrying(piece),
            (MouseButton::Left, None, &Brush::Ground(glyph)) if self.tool == Tool::Paint => {
                self.begin_stroke(glyph, true)
            }
            (MouseButton::Left, None, _) => self.apply(context),
            (MouseButton::Right, Some(_), _) => self.erase(context),
            (MouseButton::Right, None, _) => self.begin_stroke(self.palette.floor, true),
            (MouseButton::Middle, ..) => self.pick(),
        }
    }

    /// Takes up the brush of what is under the cursor.
    pub(super) fn pick(&mut self) {
        let (sheet, cursor) = (self.paper.draft.sheet(), self.cursor);
        self.palette.take_up(|brush| match (brush, sheet.piece_at(cursor)) {
            (Brush::Ground(glyph), None) => *glyph == sheet.ground()[cursor],
            (Brush::Piece(stamp), Some(piece)) => {
                let class = sheet.text(&piece.owner.key("class"));
                stamp.role == piece.role && class.is_none_or(|class| class.trim().eq_ignore_ascii_case(&stamp.class))
            }
            _ => false,
        });
    }
}
