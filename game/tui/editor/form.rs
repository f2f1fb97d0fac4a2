//! The values of the level or of a piece, beside the map, which shows each change as it is made.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::fields::{self, Field, Input};
use super::prompt::{Prompt, Question};
use super::{Edit, Editor};
use crate::content::plain;
use crate::grid::Direction;
use crate::levels::edit::{Piece, Sheet};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, fit, heading, is_click, print, prose};
use crate::tui::{Theme, words};

const LABELS: usize = 12;

#[derive(Default)]
pub struct Form {
    /// Whose values; the level's if nobody's.
    piece: Option<Piece>,
    picker: Picker,
}

impl Form {
    pub fn of_piece(piece: Piece) -> Self {
        Self { piece: Some(piece), ..Self::default() }
    }

    pub fn piece(&self) -> Option<&Piece> {
        self.piece.as_ref()
    }

    fn fields(&self, sheet: &Sheet) -> Vec<Field> {
        self.piece.as_ref().map_or_else(|| fields::of_level(sheet), |piece| fields::of_piece(piece, sheet))
    }

    fn chosen(&self, sheet: &Sheet) -> Field {
        let mut fields = self.fields(sheet);
        fields.swap_remove(self.picker.chosen.min(fields.len() - 1))
    }

    pub fn commands(&self, sheet: &Sheet) -> Vec<Command> {
        let field = self.chosen(sheet);
        let shown_if = |holds| if holds { Shown::Bar } else { Shown::Help };
        vec![
            Command::family(
                [Direction::West, Direction::East].map(Action::Toward),
                "change",
                "",
                shown_if(field.turns()),
            ),
            Command::new(
                Action::Confirm,
                if field.is_typed() { "type" } else { "change" },
                "",
                shown_if(field.is_typed()),
            ),
            Command::up_down("move"),
            Command::new(Action::Delete, "reset", "leave it unwritten", shown_if(field.is_written(sheet))),
            Command::back("done"),
            Command::family([Action::Next, Action::Previous], "move", "", Shown::Help),
            Command::new(Action::Undo, "undo", "", Shown::Help),
            Command::family([Edit::Details, Edit::Terms].map(Action::Edit), "done", "", Shown::Help),
        ]
    }

    /// What the mouse asks for. `button` is that of the arrow under it.
    pub fn point(&mut self, mouse: MouseEvent, button: Option<Action>) -> Option<Action> {
        let is_on_row = self.picker.point(mouse);
        button.filter(|_| is_click(mouse)).or(is_on_row.then_some(Action::Confirm))
    }

    /// Returns where the arrows that go back are.
    pub fn draw(
        &mut self,
        title: &str,
        sheet: &Sheet,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) -> Vec<(Rect, Action)> {
        let (fields, [back, on]) = (self.fields(sheet), theme.glyphs().spinner);
        self.picker.chosen = self.picker.chosen.min(fields.len() - 1);
        let [top, list, _, foot] =
            Layout::vertical([Length(1), Max(fields.len() as u16), Length(1), Fill(1)]).areas(area);
        let room = usize::from(area.width).saturating_sub(LABELS + 2);
        let row = |(index, field): (usize, &Field)| {
            let turns = index == self.picker.chosen && field.turns();
            let [before, after] = if turns { [back, on] } else { [' '; 2] };
            Line::from(vec![
                theme.span(fit(&words::spoken(field.label), LABELS, theme), Ink::Text),
                theme.span(before.to_string(), Ink::Key),
                theme.span(
                    fit(&plain(&field.shown(sheet)), room, theme),
                    if field.is_written(sheet) { Ink::Title } else { Ink::Faint },
                ),
                theme.span(after.to_string(), Ink::Key),
            ])
        };
        let rows = fields.iter().enumerate().map(row).collect();
        print([heading(title, area.width, theme)], top, buffer);
        self.picker.draw(rows, list, buffer, theme);
        print(prose(fields[self.picker.chosen].about, foot.width, Ink::Faint, theme), foot, buffer);
        let column = |x: u16| Rect { x, width: 2, ..list }.intersection(list);
        let (left, right) = (column(list.x + LABELS as u16 - 1), column(list.right().saturating_sub(2)));
        vec![(left, Action::Toward(Direction::West)), (right, Action::Toward(Direction::East))]
    }
}

impl Editor {
    pub(super) fn fill_in(&mut self, action: Action, context: &Context) -> Flow {
        let (Some(form), sheet) = (&mut self.form, self.paper.draft.sheet()) else { return Flow::Stay };
        form.picker.act(action, form.fields(sheet).len());
        let (field, library) = (form.chosen(sheet), context.library.for_level(&self.paper.file));
        let typed = match action {
            Action::Confirm if field.is_typed() => {
                let (title, text) =
                    (words::capitalised(&words::spoken(field.label)), field.written(sheet).unwrap_or_default());
                let is_short = matches!(field.input, Input::Number(..) | Input::Extent { .. });
                self.prompt = Some(if is_short { Prompt::suggesting } else { Prompt::new }(
                    &title,
                    &text,
                    Question::Field(field),
                ));
                return Flow::Stay;
            }
            Action::Confirm | Action::Toward(Direction::East) => field.turned(true, sheet, &self.rules, &library),
            Action::Toward(Direction::West) => field.turned(false, sheet, &self.rules, &library),
            Action::Delete => Some(String::new()),
            Action::Undo => {
                self.retrace(false, context);
                // What was undone may have been the piece itself.
                let sheet = self.paper.draft.sheet();
                self.form.take_if(|form| form.piece().is_some_and(|piece| !sheet.pieces().contains(piece)));
                None
            }
            Action::Back | Action::Edit(_) => self.form.take().and(None),
            _ => None,
        };
        if let Some(Err(refusal)) = typed.map(|typed| self.take_typed(&field, &typed, context)) {
            self.say(words::capitalised(&refusal) + ".", Ink::Warning);
        }
        Flow::Stay
    }

    pub(super) fn take_typed(&mut self, field: &Field, typed: &str, context: &Context) -> Result<(), String> {
        let (floor, mut verdict) = (self.palette.floor, Ok(()));
        self.change(context, |sheet| verdict = field.write(typed, sheet, floor));
        verdict
    }
}
