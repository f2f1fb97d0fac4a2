//! The first screen.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;

use super::mods::Mods;
use super::setup::{Role, Setup};
use super::shelf::{Holding, Shelves};
use super::{Preferences, Reader, School, files, headquarters, manual};
use crate::content::plain;
use crate::saves::{Entry, Label};
use crate::sim::Side;
use crate::sim::rules::Rules;
use crate::tui::editor::Levels;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, print};
use crate::tui::{Theme, words};

/// A name, a line about it, and where it leads.
type Item = (&'static str, &'static str, fn(&Context) -> Flow);

const ITEMS: [Item; 13] = [
    ("Tutorial", "five short lessons", headquarters::tutorial),
    ("Campaign", "one squad, up one river", headquarters::campaign),
    ("Operations", "five missions, no way back", headquarters::operations),
    ("Skirmish", "one battle, on your terms", |context| Flow::open(Setup::new(Role::Play, context))),
    ("Watch", "AI against AI", |context| Flow::open(Setup::new(Role::Watch, context))),
    ("Load", "go on from a save", |context| Flow::open(Shelves::new(Holding::Saves, context))),
    ("Replays", "look back, or step in", |context| Flow::open(Shelves::new(Holding::Replays, context))),
    ("Editor", "draw a level of your own", |context| Flow::open(Levels::new(context))),
    ("Settings", "looks, speed and keys", |_| Flow::open(Preferences::default())),
    ("Mods", "see what is installed", |context| Flow::open(Mods::new(context))),
    ("Manual", "the rules, in figures", |context| {
        Flow::open(
            Rules::load(&context.library).map_or_else(|faults| Reader::of_faults(&faults), |rules| manual(&rules)),
        )
    }),
    ("Companion", "what it has learned", |context| {
        School::new(context).map_or_else(|fault| Flow::open(Reader::of_trouble("Companion", &fault)), Flow::open)
    }),
    ("Quit", "", |_| Flow::Close),
];

/// How many of them have a digit.
const NUMBERED: usize = 9;

pub struct Menu {
    /// What Continue opens. It comes before the numbered items.
    latest: Option<Entry>,
    /// Whether the player has yet to finish a battle or a lesson.
    is_new: bool,
    picker: Picker,
}

impl Menu {
    pub fn new(context: &Context) -> Self {
        let (latest, mut picker) = (context.store.latest(), Picker::default());
        let is_new = latest.is_none() && !has_played(context);
        // It opens on Continue, or else on the tutorial until a battle has been fought, and then on the campaign.
        picker.chosen = usize::from(latest.is_none() && !is_new);
        Self { latest, is_new, picker }
    }

    fn rows(&self) -> usize {
        ITEMS.len() + usize::from(self.latest.is_some())
    }

    fn resume(&self, is_previous: bool, context: &Context) -> Flow {
        let path =
            self.latest.as_ref().and_then(|own| if is_previous { own.previous() } else { Some(own.path.clone()) });
        path.map_or(Flow::Stay, |path| {
            files::resume(&path, context).unwrap_or_else(|fault| files::refusal(&fault, context))
        })
    }
}

impl Screen for Menu {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        vec![
            Command::new(Action::Confirm, "choose", "", Shown::Bar),
            Command::up_down("move"),
            Command::family((0..NUMBERED).map(Action::Number), "pick", "", Shown::Help),
            Command::family([Action::Next, Action::Previous], "move", "", Shown::Help),
            Command::back("quit"),
            Command::new(Action::Leave, "quit", "", Shown::Help),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.picker.act(action, self.rows());
        match (action, self.picker.chosen.checked_sub(self.latest.is_some().into())) {
            (Action::Number(index), _) | (Action::Confirm, Some(index)) => ITEMS[index].2(context),
            (Action::Confirm | Action::Yes, _) => self.resume(action == Action::Yes, context),
            (Action::Back | Action::Leave, _) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn uncover(&mut self, context: &Context) {
        let before = std::mem::replace(self, Self::new(context));
        if (before.latest.is_some(), before.is_new) == (self.latest.is_some(), self.is_new) {
            self.picker = before.picker;
        }
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.act(Action::Confirm, context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = context.settings.theme;
        let logo = theme.glyphs().logo.map(|row| theme.line(row, Ink::Soldier(Side::Blue)));
        let mut banner = if area.width > 44 && area.height > 14 && !theme.is_ascii {
            logo.to_vec()
        } else {
            vec![theme.line("FIRETEAM", Ink::Title)]
        };
        if area.height > 20 {
            banner
                .extend([Line::default(), theme.line("The enemy knows only what it has seen and heard.", Ink::Faint)]);
        }
        if area.height > 21 {
            banner.extend((area.height > 26).then(Line::default).into_iter().chain([vignette(theme)]));
        }
        let mods = context.library.active_mods();
        let note = match mods[..] {
            [] if self.is_new => theme.line("New here? The tutorial is the way in.", Ink::Key),
            [] => Line::default(),
            _ => theme.line(format!("Mods on: {}", mods.join(", ")), Ink::Good),
        };
        let rows = [Length(banner.len() as u16), Length(self.rows() as u16), Length(1)];
        let spacing = (area.height.saturating_sub(16) / 6).min(2);
        let [top, list, foot] = Layout::vertical(rows).flex(Flex::Center).spacing(spacing).areas(area);
        print(banner.into_iter().map(Line::centered), top, buffer);
        print([note.centered()], foot, buffer);
        let row = |digit: String, name: &str, about: String| {
            let digit = theme.span(format!(" {digit} "), Ink::Key);
            Line::from(vec![digit, theme.span(format!("{name:<12}"), Ink::Title), theme.span(about, Ink::Faint)])
        };
        let latest = self.latest.iter().map(|latest| {
            let about = |label: &Label| format!("{}, {}", plain(&label.title), words::clock(label.summary.ticks));
            row(" ".into(), "Continue", latest.label.as_ref().map_or("a damaged save".into(), about))
        });
        let items = (1..).zip(ITEMS).map(|(digit, (name, about, _))| {
            row(if digit <= NUMBERED { digit.to_string() } else { " ".into() }, name, about.into())
        });
        self.picker.draw(latest.chain(items).collect(), list.centered_horizontally(Length(44)), buffer, theme);
    }
}

fn has_played(context: &Context) -> bool {
    let is_own = |replay: &Entry| replay.label.as_ref().is_ok_and(|label| label.human.is_some());
    context.store.replays().iter().any(is_own)
        || context.store.progress().is_ok_and(|progress| !progress.campaigns.is_empty())
}

/// The game in one line: a gunner pins a rifleman behind cover, while someone comes at him from behind.
fn vignette(theme: Theme) -> Line<'static> {
    let glyphs = theme.glyphs();
    let floor = |tiles| theme.span(format!("{} ", glyphs.floor).repeat(tiles), Ink::Border);
    let tracer = || theme.span(glyphs.strokes[0].to_string().repeat(3) + " ", Ink::Tracer(Side::Blue));
    Line::from(vec![
        floor(2),
        theme.span(format!("G{}", glyphs.arrows[0]), Ink::Soldier(Side::Blue)),
        floor(1),
        tracer(),
        floor(2),
        tracer(),
        floor(1),
        theme.span("==", Ink::Warning),
        theme.span(format!("r{}", glyphs.pinned), Ink::Soldier(Side::Red)),
        floor(4),
        theme.span(format!("E{}", glyphs.arrows[4]), Ink::Soldier(Side::Blue)),
        floor(2),
    ])
}
