//! What the player is told before a battle.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use super::Reader;
use super::play::Play;
use crate::battle::bots::Entrant;
use crate::battle::live::{Frame, Recipe, View};
use crate::battle::{Battle, Scenario};
use crate::content::{Diagnostics, Source};
use crate::sim::Side;
use crate::sim::rules::Rules;
use crate::tui::field::{draw_still, warnings, with_keys};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::session::{Bout, adaptive};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Scroll, dialog, entry, fit, heading, prose};
use crate::tui::{Clock, words};

const WIDEST: u16 = 96;

pub struct Briefing {
    recipe: Recipe,
    scenario: Scenario,
    frame: Frame,
    clock: Clock,
    seed: u64,
    is_adaptive: bool,
    /// Whether the level has been given other soldiers, which reading its file again would undo.
    is_recast: bool,
    scroll: Scroll,
}

impl Briefing {
    pub fn new(mut recipe: Recipe, clock: Clock, seed: u64, context: &Context) -> Result<Self, Diagnostics> {
        let mut scenario = recipe.load()?;
        let is_adaptive = adaptive::recall(&mut recipe, &mut scenario, &context.store)?;
        let frame = Frame::of(&Battle::new(scenario.clone(), seed), View::Side(Side::Blue));
        let on_disk = recipe.level.path.as_deref().and_then(|path| Source::read(path).ok());
        let is_recast = on_disk.is_some_and(|source| source.text != recipe.level.source.text);
        Ok(Self { recipe, scenario, frame, clock, seed, is_adaptive, is_recast, scroll: Scroll::default() })
    }

    fn lines(&self, width: u16, context: &Context) -> Vec<Line<'static>> {
        let theme = context.settings.theme;
        let (level, enemy, mission) = (&self.scenario.level, &self.scenario.doctrines[Side::Red], &self.frame.mission);
        let mut lines = prose(&words::goal(level), width, Ink::Key, theme);
        lines.extend(words::bonus(level).iter().flat_map(|bonus| prose(bonus, width, Ink::Good, theme)));
        let enemy = match &self.recipe.players[Side::Red as usize] {
            Some(program @ Entrant::Program(_)) => program.to_string(),
            _ => format!("{}, {}", enemy.name, enemy.skill),
        };
        let terms = format!("{} Enemy: {enemy}. Seed {}.", words::deadline(mission), self.seed);
        lines.extend(prose(&terms, width, Ink::Faint, theme));
        if !level.mods.is_empty() {
            lines.extend(prose(&format!("Mods: {}.", level.mods.join(", ")), width, Ink::Faint, theme));
        }
        if !level.briefing.is_empty() {
            lines.extend(with_keys(&format!("\n{}", level.briefing), width, Ink::Text, context));
        }
        lines.extend([Line::default(), heading("Your squad", width, theme)]);
        for (figure, class) in
            self.frame.listed().into_iter().filter_map(|figure| Some((figure, level.rules.class(figure.class?))))
        {
            let lead = vec![
                theme.span(format!("{} ", words::letter(class, Side::Blue)), Ink::Soldier(Side::Blue)),
                theme.span(fit(&words::name(figure, level), 8, theme), Ink::Title),
                theme.span(fit(&format!(" {}", words::spoken(&class.name)), 11, theme), Ink::Text),
            ];
            lines.extend(entry(lead, (&class.about, Ink::Faint), width, theme));
        }
        let faults = warnings(&self.scenario, Some(Side::Blue));
        lines.extend(
            faults
                .all()
                .iter()
                .take(3)
                .flat_map(|fault| prose(&format!("Warning: {}", fault.summary()), width, Ink::Warning, theme)),
        );
        lines
    }
}

impl Screen for Briefing {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Confirm, "begin", "", Shown::Bar),
            Command::back("back"),
            Command::up_down("scroll"),
        ];
        if !warnings(&self.scenario, Some(Side::Blue)).all().is_empty() {
            commands.push(Command::new(Action::Faults, "warnings", "what is odd in the files", Shown::MenuAndBar));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match action {
            Action::Confirm => {
                let mut bout = Bout::new(
                    self.scenario.clone(),
                    self.seed,
                    self.recipe.players.clone(),
                    Some(Side::Blue),
                    &context.store,
                );
                bout.notes.extend(self.is_adaptive.then(|| (adaptive::ADAPTING.into(), "yes".into())));
                let play = Play::new(bout, (!self.is_recast).then(|| self.recipe.clone()), self.clock, context);
                return Flow::Replace(Box::new(play));
            }
            Action::Faults => return Flow::open(Reader::of_faults(&warnings(&self.scenario, Some(Side::Blue)))),
            Action::Toward(_) => self.scroll.act(action),
            _ => return Flow::Close,
        }
        Flow::Stay
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, level) = (context.settings.theme, &self.scenario.level);
        let width = area.width.saturating_sub(4).min(WIDEST);
        let lines = self.lines(width, context);
        let rows = lines.len().min(1000) as u16;
        // The map is shown only if it has room to be read.
        let map_rows = Some(area.height.saturating_sub(rows + 2))
            .filter(|spare| *spare >= 12)
            .map(|spare| spare.min(self.frame.map.size().height + 2));
        let inside = dialog(&level.title, (width, rows + map_rows.unwrap_or(0)), area, buffer, theme);
        let [text, map] = Layout::vertical([Fill(1), Length(map_rows.unwrap_or(0))]).areas(inside);
        self.scroll.draw(lines, text, buffer, theme);
        draw_still(&self.frame, level, map.inner(Margin::new(0, 1)), buffer, theme);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.scenario.level.rules)
    }
}
