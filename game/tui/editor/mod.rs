//! The level editor. What a change does to the file is in [`crate::levels::edit`]; here are the hands and the eyes.

mod commands;
mod fields;
mod filing;
mod form;
mod hand;
mod lens;
mod levels;
mod palette;
mod paper;
mod picture;
mod prompt;
mod scene;
mod toolbox;
mod trial;

use std::sync::Arc;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use self::commands::Edit;
pub use self::levels::Levels;

use self::form::Form;
use self::hand::Hand;
use self::lens::Lens;
use self::palette::Palette;
use self::paper::Paper;
use self::prompt::Prompt;
use self::trial::Trial;
use super::field::Camera;
use super::keys::{Action, Key};
use super::screen::{Command, Context, Flow, Screen, Wake};
use super::theme::Ink;
use crate::content::{Diagnostic, Diagnostics, File};
use crate::grid::Tile;
use crate::levels::Level;
use crate::levels::edit::{Mirror, Sheet, Tool};
use crate::saves::Fault;
use crate::sim::Map;
use crate::sim::rules::Rules;

pub struct Editor {
    paper: Paper,
    rules: Arc<Rules>,
    /// The ground as the simulation would have it, and what `check` would say.
    map: Map,
    faults: Diagnostics,
    palette: Palette,
    tool: Tool,
    mirror: Mirror,
    lens: Lens,
    hand: Hand,
    cursor: Tile,
    camera: Camera,
    form: Option<Form>,
    prompt: Option<Prompt>,
    trial: Option<Trial>,
    /// What came of the last thing done.
    notice: Option<(String, Ink)>,
    /// The file that a question is about, and whether to leave once it is written.
    target: Option<File>,
    is_leaving: bool,
    /// Where things that can be clicked were last drawn.
    buttons: Vec<(Rect, Action)>,
}

impl Editor {
    pub fn new(file: File, context: &Context) -> Result<Self, Diagnostics> {
        let library = context.library.for_level(&file);
        let rules = Arc::new(Rules::load(&library)?);
        let Some(mut paper) = Paper::new(file.clone(), &context.home) else {
            let faults = Level::load_with(&file, &library, rules).err();
            return Err(faults.unwrap_or_else(|| Diagnostic::error("the editor cannot read this level").into()));
        };
        let undo = context.settings.keymap.name(Action::Undo);
        let notice = paper
            .recover()
            .then(|| (format!("The changes that were not saved last time are back. {undo} undoes them."), Ink::Banner));
        let sheet = paper.draft.sheet();
        let mut editor = Self {
            map: picture::map_of(sheet, &rules),
            cursor: sheet.ground().size().centre(),
            palette: Palette::new(&rules),
            paper,
            rules,
            faults: Diagnostics::default(),
            tool: Tool::default(),
            mirror: Mirror::default(),
            lens: Lens::default(),
            hand: Hand::Free,
            camera: Camera::default(),
            form: None,
            prompt: None,
            trial: None,
            notice,
            target: None,
            is_leaving: false,
            buttons: Vec::new(),
        };
        editor.camera.centre(editor.cursor);
        editor.review(context);
        Ok(editor)
    }

    fn sheet(&self) -> &Sheet {
        self.paper.draft.sheet()
    }

    /// Makes some changes, as one step to undo.
    fn change(&mut self, context: &Context, change: impl FnOnce(&mut Sheet)) {
        if self.paper.draft.change(change) {
            self.review(context);
        }
    }

    /// Brings all that is worked out from the text up to date with it.
    fn review(&mut self, context: &Context) {
        let file = self.paper.drafted();
        let loaded = Level::load_with(&file, &context.library.for_level(&file), self.rules.clone());
        self.faults = loaded.map_or_else(|faults| faults, |level| level.warnings);
        self.map = picture::map_of(self.sheet(), &self.rules);
        (self.cursor, self.trial) = (self.map.size().clamp(self.cursor), None);
        self.paper.touch(context.now);
    }

    fn say(&mut self, text: impl Into<String>, ink: Ink) {
        self.notice = Some((text.into(), ink));
    }

    /// Puts the cursor on a tile, and brings that into view.
    fn look_at(&mut self, tile: Tile) {
        self.reach(tile);
        self.camera.frame(self.cursor, self.cursor);
    }
}

impl Screen for Editor {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        match (&self.prompt, &self.form) {
            (Some(_), _) => Prompt::commands(),
            (_, Some(form)) => form.commands(self.sheet()),
            _ => self.offered(),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.notice = None;
        match (&self.prompt, &self.form) {
            (Some(_), _) => self.answer_prompt(action, context),
            (_, Some(_)) => self.fill_in(action, context),
            _ => self.carry_out(action, context),
        }
    }

    fn type_in(&mut self, key: Key, _context: &mut Context) -> bool {
        self.prompt.as_mut().zip(key.as_char()).map(|(prompt, typed)| prompt.insert(typed)).is_some()
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.follow_mouse(mouse, context)
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.trial.iter_mut().for_each(Trial::collect);
        if let Err(fault) = self.paper.keep_copy_when_due(context.now) {
            self.say(format!("There is no recovery copy: {fault}."), Ink::Alarm);
        }
        Flow::Stay
    }

    fn wake(&self, _context: &Context) -> Wake {
        match self.trial.as_ref().is_some_and(Trial::is_running) {
            true => Wake::OnFrame,
            false => self.paper.copy_due().map_or(Wake::OnInput, Wake::At),
        }
    }

    fn put_away(&mut self) -> Result<(), Fault> {
        let stroke = self.stroke();
        self.paper.draft.change(|sheet| sheet.paint(stroke));
        self.paper.keep_copy()
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        self.draw_scene(area, buffer, context);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.rules)
    }

    fn is_base(&self) -> bool {
        true
    }
}
