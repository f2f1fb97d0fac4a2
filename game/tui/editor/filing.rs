//! Saving, leaving, and trying the level out.

use std::path::{Path, PathBuf};

use super::prompt::{Prompt, Question};
use super::trial::Trial;
use super::{Edit, Editor};
use crate::ai::Player;
use crate::battle::bots::Entrant;
use crate::battle::live::Recipe;
use crate::content::{Diagnostic, Diagnostics, File, Kind, MANIFEST, check_name, normalise, plain, write_whole};
use crate::tui::field::fresh_seed;
use crate::tui::keys::Action;
use crate::tui::screen::{Context, Flow};
use crate::tui::screens::choice::{Choice, Entry};
use crate::tui::screens::{Briefing, Reader, Watch};
use crate::tui::theme::Ink;
use crate::tui::widgets::prose;
use crate::tui::{Clock, words};

/// The mod that takes levels which have no file of their own, so that the menus list them.
const OWN_MOD: &str = "my-levels";
const OWN_MANIFEST: &str = "name = \"My levels\"\ndescription = \"What you have made in the editor.\"\n";

fn question<const N: usize>(title: &str, text: &str, answers: [(Edit, &str, &str); N], context: &Context) -> Flow {
    let answers = answers.map(|(edit, label, about)| Entry::new(Action::Edit(edit), label, about));
    let entries = answers.into_iter().chain([Entry::new(None, "go back", "")]).collect();
    Flow::open(Choice::new(title, entries).with_preface(prose(
        &format!("{text}\n"),
        56,
        Ink::Text,
        context.settings.theme,
    )))
}

impl Editor {
    pub(super) fn leave(&mut self, context: &Context) -> Flow {
        if !self.paper.is_changed() {
            return Flow::Close;
        }
        let answers = [(Edit::SaveAndLeave, "save and leave", ""), (Edit::Abandon, "leave", "and lose the changes")];
        question("Leave the editor?", "The level has changes that are not saved.", answers, context)
    }

    pub(super) fn save(&mut self, context: &mut Context) -> Flow {
        if self.paper.file.path.is_none() {
            return self.ask_for_name(context);
        }
        self.target = Some(self.paper.file.clone());
        if !self.paper.is_outdated() {
            return self.write(context);
        }
        let answers = [
            (Edit::TakeTheirs, "open the file again", "undo brings yours back"),
            (Edit::Overwrite, "write over it", ""),
        ];
        question("The file has changed", "Another program has written it since your changes began.", answers, context)
    }

    pub(super) fn ask_for_name(&mut self, context: &Context) -> Flow {
        let title = self.sheet().text(&"name".into()).unwrap_or(&self.paper.file.name);
        let stem: String =
            normalise(title).chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c)).take(40).collect();
        let taken = context.library.names(Kind::Level);
        let names = [stem.trim().to_owned()].into_iter().chain((2..).map(|number| format!("{}-{number}", stem.trim())));
        let is_free = |name: &String| !taken.contains(name) && !self.path_for(name, context).exists();
        let name = names.take(1000).find(is_free).unwrap_or_default();
        self.prompt = Some(Prompt::suggesting("Save as", &name, Question::Name));
        Flow::Stay
    }

    /// Beside its file, if it has one.
    fn path_for(&self, name: &str, context: &Context) -> PathBuf {
        let own = || context.home.join("mods").join(OWN_MOD).join("levels");
        self.paper
            .file
            .path
            .as_deref()
            .and_then(Path::parent)
            .map_or_else(own, Path::to_owned)
            .join(format!("{name}.toml"))
    }

    pub(super) fn save_as(&mut self, typed: &str, context: &mut Context) -> Result<Flow, String> {
        let name = normalise(normalise(typed).trim_end_matches(".toml"));
        check_name(&name)?;
        let path = self.path_for(&name, context);
        let is_listed = self.paper.file.path.is_none() || self.paper.file.owner.is_some();
        if is_listed && !path.exists() && context.library.names(Kind::Level).contains(&name) {
            return Err("another level has that name, and would hide this one".into());
        }
        self.target = Some(File { path: Some(path.clone()), name, ..self.paper.file.clone() });
        if !path.exists() {
            return Ok(self.write(context));
        }
        let text = format!("{} is there already.", plain(&path.to_string_lossy()));
        Ok(question(
            "Replace it?",
            &text,
            [(Edit::SaveAs, "choose another name", ""), (Edit::Overwrite, "replace it", "")],
            context,
        ))
    }

    /// Writes the file that was settled on.
    pub(super) fn write(&mut self, context: &mut Context) -> Flow {
        let Some(file) = self.target.take() else { return Flow::Stay };
        let path = plain(&file.path.clone().unwrap_or_default().to_string_lossy());
        match self.write_and_list(file, context) {
            Ok(()) if self.is_leaving => return Flow::Close,
            Ok(()) if self.faults.has_errors() => {
                self.say(format!("Saved, though it does not play yet: {path}"), Ink::Warning)
            }
            Ok(()) => self.say(format!("Saved: {path}"), Ink::Good),
            Err(faults) => {
                let causes = faults.errors().map(|fault| (words::capitalised(&fault.summary()), Ink::Text));
                return Flow::open(Reader::new("Not saved", causes.collect()));
            }
        }
        Flow::Stay
    }

    fn write_and_list(&mut self, file: File, context: &mut Context) -> Result<(), Diagnostics> {
        let (path, manifest) =
            (file.path.clone().unwrap_or_default(), context.home.join("mods").join(OWN_MOD).join(MANIFEST));
        if self.paper.file.path.is_none() && !manifest.exists() {
            let cause = |error| Diagnostic::error(format!("cannot write {}: {error}", manifest.display()));
            write_whole(&manifest, OWN_MANIFEST.as_bytes()).map_err(cause)?;
        }
        let owner = context.library.mount_home_of(&path)?;
        self.paper.write(File { owner, ..file })?;
        // It is saved, even if something else in its mod has been broken meanwhile.
        owner.into_iter().for_each(|owner| drop(context.library.refresh(owner)));
        Ok(())
    }

    pub(super) fn take_theirs(&mut self, context: &Context) {
        match self.paper.take_theirs() {
            Ok(()) => self.review(context),
            Err(cause) => self.say(format!("Not opened: {cause}."), Ink::Alarm),
        }
    }

    /// Plays, watches or rates the level as it stands, saved or not.
    pub(super) fn try_out(&mut self, how: Edit, context: &Context) -> Flow {
        // The screen that opens may never hand back.
        let _ = self.paper.keep_copy();
        let blue = (how == Edit::Play).then(|| Entrant::Ai(Player::human()));
        let recipe = Recipe { level: self.paper.drafted(), players: [blue, None], library: context.library.clone() };
        let begun = match how {
            Edit::Play => Briefing::new(recipe, Clock::default(), fresh_seed(), context).map(Flow::open),
            Edit::Watch => Watch::new(recipe, fresh_seed(), context).map(Flow::open),
            _ => recipe.load().map(|scenario| {
                self.trial = Some(Trial::start(scenario, context.waker.clone()));
                Flow::Stay
            }),
        };
        begun.unwrap_or_else(|faults| Flow::open(Reader::of_faults(&faults)))
    }
}
