//! Operations: the choice of the next mission, and how the last one ended.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::muster::Muster;
use super::sortie::Sortie;
use super::{Sketch, boxed, go, honours};
use crate::content::Diagnostics;
use crate::levels::operation::{Offer, Plan, Reward, STAGES};
use crate::saves::Entry;
use crate::saves::progress::{Operation, Progress, Veteran};
use crate::sim::rules::Rules;
use crate::tui::Theme;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::screens::dials::{Seed, dial, left_right, turn};
use crate::tui::screens::files;
use crate::tui::theme::Ink;
use crate::tui::widgets::{bordered, dialog, fit, heading, is_click, print, prose};

const RULES: &str = "Five missions from one seed, with a choice of two each time, against rising skill. The dead stay \
    dead, nothing can be wound back, and one defeat ends it.";
/// The columns that a soldier takes in the roll.
const SOLDIER: usize = 19;
const WIDTH: u16 = 4 * SOLDIER as u16;

pub struct Operations {
    progress: Progress,
    rules: Rules,
    /// The two missions on offer, while an operation is under way.
    offers: Vec<(Offer, Sketch)>,
    choice: usize,
    /// Where each was last drawn.
    cards: [Rect; 2],
    /// That of the next operation.
    seed: Seed,
}

impl Operations {
    pub fn new(context: &Context) -> Result<Self, Diagnostics> {
        let (progress, rules) = (context.store.progress()?, Rules::load(&context.library)?);
        let operation = progress.operation.as_ref();
        let offers =
            operation.and_then(|own| Some(Plan::of(own.seed).stages[own.stage()?].clone())).into_iter().flatten();
        let sketched =
            |offer: Offer| Ok((offer.clone(), Sketch::of(&offer.recipe.file()?, Some(&offer.enemy), context)?));
        let offers = offers.map(sketched).collect::<Result<_, Diagnostics>>()?;
        let choice = operation.and_then(|own| own.under_way).map_or(0, |(choice, _)| choice.min(1));
        Ok(Self { progress, rules, offers, choice, cards: Default::default(), seed: Seed::fresh() })
    }

    fn running(&self) -> Option<&Operation> {
        self.progress.operation.as_ref().filter(|_| !self.offers.is_empty())
    }

    fn is_committed(&self) -> bool {
        self.running().is_some_and(|operation| operation.under_way.is_some())
    }

    /// A mission that has been begun goes on from its save. Only if that has gone does it begin again.
    fn go_on(&self, operation: &Operation, context: &Context) -> Flow {
        let progress = match context.store.progress() {
            Ok(progress) => progress,
            Err(fault) => return go(Err(fault.into()), Flow::Open),
        };
        let is_its_save = |entry: &Entry| entry.label.as_ref().is_ok_and(|label| progress.goes_on_from(label));
        let saves = context.store.saves().into_iter().filter(is_its_save);
        saves.filter_map(|save| files::resume(&save.path, context).ok()).next().unwrap_or_else(|| {
            let (offer, sketch) = &self.offers[self.choice];
            let sortie = Sortie::of_offer(operation, (self.choice, offer), sketch.scenario.level.clone());
            go(Muster::new(sortie, context).map(boxed), Flow::Open)
        })
    }

    /// If another game has changed the operation that is shown, it is only shown afresh.
    fn replace(&self, next: Option<Operation>, context: &Context) -> Flow {
        let kept = context.store.change_progress(|progress| {
            if progress.operation == self.progress.operation {
                progress.replace_operation(next);
            }
        });
        go(kept.map_err(Into::into).and_then(|_| Self::new(context)).map(boxed), Flow::Replace)
    }

    /// Everyone who has served, four to a row.
    fn roll(&self, operation: &Operation, theme: Theme) -> Vec<Line<'static>> {
        let soldier = |Veteran { name, class, service, died_at }: &Veteran| match died_at {
            Some(_) => vec![theme.span(fit(&format!("{} {name}", theme.glyphs().dead), SOLDIER, theme), Ink::Faint)],
            None => {
                [honours::soldier(name, class, service.health(), &self.rules, theme), vec![Span::raw("  ")]].concat()
            }
        };
        operation.soldiers.chunks(4).map(|row| row.iter().flat_map(soldier).collect()).collect()
    }

    fn draw_offer(&self, index: usize, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let ((offer, sketch), is_chosen) = (&self.offers[index], index == self.choice);
        let level = &sketch.scenario.level;
        let block = bordered(theme)
            .border_style(theme.style(if is_chosen { Ink::Key } else { Ink::Border }))
            .title(
                theme
                    .span(format!(" {} {} ", index + 1, level.title), if is_chosen { Ink::Chosen } else { Ink::Faint }),
            )
            .title(theme.line(format!(" {} ", offer.recipe.mode), Ink::Faint).right_aligned());
        let [map, text] = Layout::vertical([Fill(1), Length(2)]).areas(block.inner(area));
        block.render(area, buffer);
        sketch.draw(map, buffer, theme);
        let enemy = format!("Enemy: {}, skill {}", offer.enemy.profile, offer.enemy.skill.unwrap_or_default().level());
        let reward = match &offer.reward {
            _ if self.is_committed() => (if is_chosen { "Under way" } else { "Passed over" }.into(), Ink::Warning),
            Some(Reward::Rest) => ("Win, and every wound heals".into(), Ink::Good),
            Some(Reward::Soldier(own)) => (format!("Win, and {} joins, as {}", own.name, own.class), Ink::Good),
            None => ("Win, and the operation is won".into(), Ink::Good),
        };
        print([theme.line(enemy, Ink::Text), theme.line(reward.0, reward.1)].map(Line::centered), text, buffer);
    }

    fn draw_choice(&self, operation: &Operation, area: Rect, buffer: &mut Buffer, theme: Theme) -> [Rect; 2] {
        let roll = self.roll(operation, theme);
        let [head, cards, foot] = Layout::vertical([Length(1), Fill(1), Length(roll.len().min(9) as u16)])
            .spacing(area.height / 40)
            .areas(area);
        buffer.set_style(head, theme.style(Ink::Bar));
        let mut title = theme.line(format!(" Operation {}  ", Plan::of(operation.seed).title), Ink::Title);
        title.extend(track(operation, theme));
        title.push_span(theme.span(format!("  mission {} of {STAGES}", operation.wins() + 1), Ink::Text));
        print([theme.line(format!("seed {} ", operation.seed), Ink::Faint).right_aligned()], head, buffer);
        print([title], head, buffer);
        let cards = Layout::horizontal([Fill(1), Fill(1)]).areas(cards);
        cards.into_iter().enumerate().for_each(|(index, card)| self.draw_offer(index, card, buffer, theme));
        print(roll, foot.inner(Margin::new(1, 0)).centered_horizontally(Length(WIDTH)), buffer);
        cards
    }

    fn draw_interval(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let width = area.width.saturating_sub(4).min(WIDTH);
        let mut lines = prose(RULES, width, Ink::Text, theme);
        let summary = |operation: &Operation| {
            let mut line = Line::from(track(operation, theme));
            let (title, dead) = (Plan::of(operation.seed).title, operation.soldiers.len() - operation.living().count());
            line.push_span(theme.span(format!("  {title:<17}"), Ink::Title));
            line.push_span(
                theme.span(format!("{} won, {dead} dead, seed {}", operation.wins(), operation.seed), Ink::Faint),
            );
            line
        };
        if let Some(last) = &self.progress.operation {
            let verdict = match last.sorties.last() {
                Some(sortie) if !sortie.is_won => format!("The operation failed at {}", sortie.title),
                _ if last.wins() < STAGES => "The operation has nobody left".to_owned(),
                _ => "The operation is won".to_owned(),
            };
            lines.extend([Line::default(), heading(&verdict, width, theme), summary(last)]);
            lines.extend(self.roll(last, theme));
        }
        if !self.progress.past_operations.is_empty() {
            lines.extend([Line::default(), heading("The best before", width, theme)]);
            lines.extend(self.progress.past_operations.iter().take(3).map(summary));
        }
        let (next, mut seed) =
            (Operation::new(self.seed.value), dial(("Seed", &self.seed.value.to_string()), (5, 20), theme));
        seed.push_span(theme.span("  type one that a friend has played", Ink::Faint));
        lines.extend([
            Line::default(),
            heading(&format!("Next: Operation {}", Plan::of(next.seed).title), width, theme),
        ]);
        lines.extend(self.roll(&next, theme).into_iter().chain([seed]));
        let inside = dialog("Operations", (width, lines.len().min(1000) as u16), area, buffer, theme);
        let cut = lines.len().saturating_sub(inside.height.into());
        print(lines.into_iter().skip(cut), inside, buffer);
    }
}

/// A sign for each stage: won, lost, or still to come.
fn track(operation: &Operation, theme: Theme) -> Vec<Span<'static>> {
    let ([won, ahead], [_, _, lost, _]) = (theme.glyphs().states, theme.glyphs().standings);
    let sign = |stage| match operation.sorties.get(stage) {
        Some(crate::saves::progress::Sortie { is_won: true, .. }) => theme.span(format!("{won} "), Ink::Good),
        Some(_) => theme.span(format!("{lost} "), Ink::Danger),
        None => theme.span(format!("{ahead} "), Ink::Faint),
    };
    (0..STAGES).map(sign).collect()
}

impl Screen for Operations {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let label = match self.running() {
            Some(_) if self.is_committed() => "go on",
            Some(_) => "briefing",
            None => "begin",
        };
        let mut commands = vec![Command::new(Action::Confirm, label, "", Shown::Bar)];
        if self.running().is_none() {
            commands.extend([left_right("seed"), Command::new(Action::Reseed, "new seed", "", Shown::Bar)]);
            commands.extend(Seed::typing());
        } else {
            let choosing =
                [left_right("choose"), Command::family([0, 1].map(Action::Number), "choose", "", Shown::Help)];
            commands.extend(choosing.into_iter().filter(|_| !self.is_committed()));
            commands.push(Command::new(Action::Delete, "give up", "end this operation, after asking", Shown::Menu));
        }
        commands.push(Command::back("back"));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, self.running()) {
            (Action::Back, _) => return Flow::Close,
            (Action::Confirm, None) => return self.replace(Some(Operation::new(self.seed.value)), context),
            (_, None) => self.seed.act(action),
            (Action::Confirm, Some(operation)) => return self.go_on(operation, context),
            (Action::Delete, _) => {
                let text = "this operation ends where it stands";
                return Flow::open(files::asking("Give up?", &text, "give up", Action::Yes, context).starting_at(1));
            }
            (Action::Yes, _) => return self.replace(None, context),
            (Action::Number(index), _) => self.choice = index,
            _ => self.choice = turn(action).map_or(self.choice, usize::from),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let Some(card) = self.cards.iter().position(|card| card.contains(Position::new(mouse.column, mouse.row)))
        else {
            return Flow::Stay;
        };
        if !self.is_committed() {
            self.choice = card;
        }
        if is_click(mouse) && card == self.choice { self.act(Action::Confirm, context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        match self.running() {
            Some(operation) => self.cards = self.draw_choice(operation, area, buffer, context.settings.theme),
            None => self.draw_interval(area, buffer, context.settings.theme),
        }
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.rules)
    }
}
