//! The palette and the tools beside the map. Every line of it is a button.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use super::lens::Lens;
use super::palette::{Brush, TRAYS};
use super::{Edit, Editor};
use crate::content::plain;
use crate::levels::edit::{Mirror, Tool};
use crate::tui::keys::Action;
use crate::tui::screen::Context;
use crate::tui::screens::effects;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, heading, print, prose};
use crate::tui::{Theme, words};

/// Something to click, and how it reads.
type Button = (Line<'static>, Action);

impl Editor {
    /// Returns where its buttons are.
    pub(super) fn draw_palette(&self, area: Rect, buffer: &mut Buffer, context: &Context) -> Vec<(Rect, Action)> {
        let (theme, picture, keymap) =
            (context.settings.theme, self.picture(context.settings.theme), &context.settings.keymap);
        let tabs = TRAYS.iter().enumerate().map(|(tray, name)| {
            (
                theme.line(format!(" {name} "), if tray == self.palette.tray { Ink::Chosen } else { Ink::Bar }),
                Action::Edit(Edit::Tray(tray)),
            )
        });
        let items = self.palette.items().iter().enumerate().map(|(index, (brush, name))| {
            let sign = match brush {
                Brush::Ground(glyph) => {
                    Span::styled(String::from_iter(picture.ground(*glyph).0), picture.ground(*glyph).1)
                }
                Brush::Piece(stamp) => {
                    let (sign, ink) = picture.sign(stamp.role, picture.class(&stamp.class));
                    theme.span(format!("{sign} "), ink)
                }
            };
            let digit = theme.span(format!(" {} ", char::from_digit(index as u32 + 1, 10).unwrap_or(' ')), Ink::Key);
            let name = fit(&format!(" {name}"), usize::from(area.width).saturating_sub(6), theme);
            let ink = if index == self.palette.chosen() { Ink::Chosen } else { Ink::Text };
            (Line::from(vec![digit, sign, Span::raw(" "), theme.span(name, ink)]), Action::Number(index))
        });
        let chip = |edit: Edit, label: &str, is_on: bool| {
            let (action, ink) = (Action::Edit(edit), if is_on { Ink::Chosen } else { Ink::Text });
            (
                Line::from(vec![
                    theme.span(format!(" {} ", keymap.name(action)), Ink::Key),
                    theme.span(label.to_owned(), ink),
                    Span::raw(" "),
                ]),
                action,
            )
        };
        let tools =
            Tool::iter().map(|tool| chip(Edit::Tool(tool), tool.into(), tool == self.tool && self.palette.tray == 0));
        let aids = [
            chip(
                Edit::Mirror,
                &fit(&format!("mirror: {}", <&str>::from(self.mirror)), 18, theme),
                self.mirror != Mirror::Off,
            ),
            chip(
                Edit::Lens,
                &fit(&format!("overlay: {}", <&str>::from(self.lens)), 18, theme),
                self.lens != Lens::None,
            ),
        ];
        let trials = [
            (Edit::Terms, "level"),
            (Edit::Play, "play"),
            (Edit::Watch, "watch"),
            (Edit::Rate, "win rate"),
            (Edit::Save, "save"),
        ];

        let gap = Length((area.height > 26).into());
        let rows = [
            Length(1),
            Max(10.max(self.palette.items().len() as u16)),
            gap,
            Length(1),
            Length(2),
            Length(2),
            gap,
            Length(1),
            Length(2),
            gap,
            Fill(1),
        ];
        let [top, list, _, first_rule, tool_rows, aid_rows, _, second_rule, trial_rows, _, rest] =
            Layout::vertical(rows).areas(area);
        buffer.set_style(top, theme.style(Ink::Bar));
        print([heading("tools", area.width, theme)], first_rule, buffer);
        print([heading("try it", area.width, theme)], second_rule, buffer);
        if rest.height >= 3 {
            print(
                [heading("this brush", area.width, theme)].into_iter().chain(prose(
                    &self.about_brush(theme),
                    rest.width,
                    Ink::Faint,
                    theme,
                )),
                rest,
                buffer,
            );
        }
        let hidden = (self.palette.chosen() + 1).saturating_sub(list.height.into());
        let groups: [(Vec<Button>, Rect); 5] = [
            (tabs.collect(), top),
            (items.skip(hidden).collect(), list),
            (tools.collect(), tool_rows),
            (aids.into(), aid_rows),
            (trials.map(|(edit, label)| chip(edit, label, false)).into(), trial_rows),
        ];
        groups.into_iter().flat_map(|(buttons, area)| flow(buttons, area, buffer)).collect()
    }

    fn about_brush(&self, theme: Theme) -> String {
        let picture = self.picture(theme);
        match self.palette.brush() {
            Brush::Ground(glyph) => {
                let terrain = self.rules.terrains().find(|(_, terrain)| *terrain.glyph == *glyph);
                let effects = terrain.map(|(_, terrain)| effects(terrain)).filter(|effects| !effects.is_empty());
                words::capitalised(&effects.unwrap_or("open ground".into())) + "."
            }
            Brush::Piece(stamp) => match (stamp.role.props().map(|props| props.mode()), picture.class(&stamp.class)) {
                (Some(mode), _) => format!("For the mode {mode}. A level's first goal sets its mode."),
                (_, Some(class)) => plain(&class.about),
                (_, None) => "Both sides know where it is, and bought soldiers arrive there.".into(),
            },
        }
    }
}

/// Lays buttons out like words, as many as fit.
fn flow(buttons: Vec<Button>, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, Action)> {
    let (mut x, mut y) = (area.x, area.y);
    let place = |(line, action): Button| {
        let width = line.width() as u16;
        if x > area.x && x + width > area.right() {
            (x, y) = (area.x, y + 1);
        }
        let place = Rect::new(x, y, width, 1).intersection(area);
        line.render(place, buffer);
        x += width;
        (place, action)
    };
    buttons.into_iter().map(place).collect()
}
