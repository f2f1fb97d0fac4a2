//! Why a decider does what it does, and why it does nothing else.

use ratatui::text::{Line, Span};

use super::study::{Lines, Study};
use crate::ai::Task;
use crate::ai::adu::Adu;
use crate::ai::brain::FALLBACK;
use crate::ai::inspect::{Note, Obstacle, Outline, Part, Row};
use crate::battle::story::Topic;
use crate::tui::theme::Ink;
use crate::tui::widgets::gauge;
use crate::tui::words;

/// How many of the decisions that led to an action are told with it.
const MOST_CAUSES: usize = 2;
const MOST_PURCHASES: usize = 3;
const MOST_UNTAKEN: usize = 60;

impl Study<'_> {
    pub fn why(&self) -> Lines {
        let mut lines = [self.headline(), self.blunder(), self.degrees()].concat();
        let running = self.outline.filter(|_| self.excuse().is_none());
        for (outline, index) in
            running.iter().flat_map(|outline| outline.doing().into_iter().map(move |index| (outline, index)))
        {
            let (row, lead) =
                (&outline.rows[index], self.theme.span(format!("{} ", self.theme.glyphs().standings[0]), Ink::Good));
            lines.extend(self.paragraph(lead, &with_note(row), Ink::Good, Some(&row.at)));
            let causes = self.journal().leading_to(self.adu, outline, index);
            // Why it is in its state has been said.
            let causes = causes.into_iter().filter(|(chosen, _)| chosen.part != Part::State);
            lines.extend(causes.take(MOST_CAUSES).flat_map(|cause| self.cause(cause, "  ", row)));
        }
        lines.extend(self.orders());
        if self.adu == Adu::Master {
            lines.extend(self.story(Topic::Purchase, "bought", MOST_PURCHASES));
        }
        let lately: Lines = self.journal().of(self.adu).flat_map(|note| self.note(note)).collect();
        lines.extend((!lately.is_empty()).then(|| self.heading("lately")));
        lines.extend(lately);
        lines
    }

    /// One plain sentence.
    fn headline(&self) -> Lines {
        let name = self.name(self.adu);
        let (text, cause) = match (self.adu, self.outline, self.journal().of(self.adu).next()) {
            _ if let Some(excuse) = self.excuse() => (excuse, None),
            (Adu::Unit(member), Some(outline), _)
                if outline.rows.iter().any(|row| row.is_active_state() && row.depth > 0) =>
            {
                let (status, cause) = (words::spoken(self.team().status(member)), self.motive(outline));
                // A state with no `status` goes by its name, which may be any part of speech.
                let is_name =
                    outline.rows.iter().any(|row| row.is_active_state() && words::spoken(&row.label) == status);
                let status =
                    if is_name && !status.ends_with("ing") { format!("in the state \"{status}\"") } else { status };
                let means =
                    cause.filter(|(row, _)| row.part != Part::State).map(|(row, _)| format!(": {}", row.own_label()));
                (format!("{name} is {status}{}", means.unwrap_or_default()), cause.map(|(_, note)| note))
            }
            (.., Some(note)) => (format!("{name} chose {} {}", spoken_choice(note), self.ago(note.tick)), Some(note)),
            (_, None, None) => return self.mindless(),
            (.., None) => (format!("{name} has decided nothing yet"), None),
        };
        let in_words = |note: &Note| {
            note.gloss().unwrap_or(&note.decision.why).replace(" == ", " is ").replace(" != ", " is not ")
        };
        let because = cause.map_or(String::new(), |note| format!(", because {}", in_words(note)));
        self.paragraph(
            Span::default(),
            &format!("{text}{because}."),
            Ink::Title,
            cause.and_then(|note| note.decision.at.as_deref()),
        )
    }

    /// The nearest reason for the present action that is in its author's words, or else the reason for the state.
    fn motive<'a>(&'a self, outline: &'a Outline) -> Option<(&'a Row, &'a Note)> {
        let state = outline.rows.iter().rposition(Row::is_active_state)?;
        let causes = |row| self.journal().leading_to(self.adu, outline, row);
        let mut all = outline.doing().into_iter().chain([state]).flat_map(causes);
        all.find(|(_, note)| note.gloss().is_some()).or(causes(state).first().copied())
    }

    fn blunder(&self) -> Lines {
        let Adu::Unit(member) = self.adu else { return Vec::new() };
        let made = self.team().blunders().of(member).zip(self.team().blunder(member));
        let text = made.map(|(blunder, kind)| {
            format!(
                "{}, because {}. The opening: {}.",
                words::spoken(&kind.name),
                blunder.why.split(": ").next().unwrap_or_default(),
                kind.opening
            )
        });
        text.map_or(Vec::new(), |text| {
            self.paragraph(self.theme.span("Blunder: ", Ink::Danger), &text, Ink::Warning, None)
        })
    }

    fn degrees(&self) -> Lines {
        let mut lines: Lines = Vec::new();
        for row in self.outline.iter().flat_map(|outline| &outline.rows).filter(|row| row.part == Part::Degree) {
            let mut piece = Line::from(self.theme.span(format!("{} ", row.label), Ink::Faint));
            piece.extend(gauge((100.0 * row.measure.unwrap_or(0.0)) as u32, 5, Ink::Warning, self.theme));
            piece.push_span(" ");
            match lines.last_mut().filter(|last| last.width() + piece.width() <= self.width.into()) {
                Some(last) => last.extend(piece),
                None => lines.push(piece),
            }
        }
        lines
    }

    /// A decision that led to a row: one for the row itself, or for something that it lies within.
    pub fn cause(&self, (chosen, note): (&Row, &Note), indent: &str, row: &Row) -> Lines {
        let subject = chosen
            .name
            .as_ref()
            .filter(|_| chosen.key != row.key)
            .map_or("because".to_owned(), |name| format!("{name}:"));
        let why =
            chosen.instead_of.as_ref().filter(|_| note.decision.why.ends_with(FALLBACK)).unwrap_or(&note.decision.why);
        let at = note.decision.at.as_deref().filter(|at| *at != row.at);
        self.paragraph(Span::raw(indent.to_owned()), &format!("{subject} {why}"), Ink::Text, at)
    }

    fn note(&self, Note { tick, decision }: &Note) -> Lines {
        let lead = self.theme.span(format!("{} ", words::clock(*tick)), Ink::Faint);
        let indent = Span::raw(" ".repeat(lead.width()));
        let what = self.paragraph(lead, &decision.what, Ink::Team(self.side), None);
        [what, self.paragraph(indent, &decision.why, Ink::Text, decision.at.as_deref())].concat()
    }

    /// What it has been told to do, and why its superior did.
    fn orders(&self) -> Lines {
        let chain = self.team().chain_of_command();
        let (assignment, superior) = match self.adu {
            Adu::Unit(member) => (&chain.unit(member).assignment, Adu::Group(chain.unit(member).group)),
            Adu::Group(id) => (&chain.group(id).assignment, Adu::Master),
            Adu::Master | Adu::Referee => return Vec::new(),
        };
        if assignment.task.verb == Task::NONE {
            return Vec::new();
        }
        let task = self.insight.cast().task(&assignment.task, self.adu, self.side, self.team());
        let verb = self.team().spell(assignment.task.verb, self.adu).replace(' ', "_");
        let gave_it =
            |note: &&Note| note.tick <= assignment.since + 1 && note.decision.what.contains(&format!(", {verb}"));
        let source = self.journal().of(superior).find(gave_it);
        let rule = source.map(|source| format!(", by {}", source.choice()));
        let text = format!("{task}, {}{}", self.ago(assignment.since), rule.unwrap_or_default());
        self.paragraph(
            self.theme.span("Orders: ", Ink::Faint),
            &text,
            Ink::Text,
            source.and_then(|source| source.decision.at.as_deref()),
        )
    }

    /// The side's latest entries of one topic, under a heading.
    pub fn story(&self, topic: Topic, title: &str, most: usize) -> Lines {
        let own = self.insight.plans.iter().rev().filter(|entry| (entry.topic, entry.side) == (topic, Some(self.side)));
        let lines = own.take(most).flat_map(|entry| {
            let why = if entry.why.is_empty() { String::new() } else { format!(": {}", entry.why) };
            let lead = self.theme.span(format!("{} ", words::clock(entry.tick)), Ink::Faint);
            self.paragraph(lead, &format!("{}{why}", entry.text), Ink::Text, None)
        });
        let lines: Lines = lines.collect();
        (!lines.is_empty()).then(|| self.heading(title)).into_iter().chain(lines).collect()
    }

    pub fn why_not(&self, outline: &Outline) -> Lines {
        let entry = |index: usize| {
            let row = &outline.rows[index];
            let within = outline.lineage(index).skip(1).find_map(|outer| outer.name.as_deref()).unwrap_or_default();
            let lead = self.theme.span(format!("{} ", self.theme.glyphs().standings[2]), Ink::Danger);
            let lines = self.paragraph(lead, &format!("{} in {within}", with_note(row)), Ink::Title, None);
            [lines, self.obstacles(&outline.why_not(index), MOST_CAUSES, "  ")].concat()
        };
        let lines: Lines = outline.untaken().into_iter().take(MOST_UNTAKEN).flat_map(entry).collect();
        if lines.is_empty() {
            vec![self.theme.line("It is doing all that its brain can do.", Ink::Faint)]
        } else {
            lines
        }
    }

    pub fn obstacles(&self, obstacles: &[&Obstacle], most: usize, indent: &str) -> Lines {
        let told = |text: &str, at| self.paragraph(Span::raw(indent.to_owned()), text, Ink::Text, at);
        if obstacles.is_empty() {
            return told("nothing is in its way just now: its turn has not come", None);
        }
        obstacles.iter().take(most).flat_map(|obstacle| told(&obstacle.text, Some(&obstacle.at))).collect()
    }
}

fn with_note(row: &Row) -> String {
    if row.values.is_empty() { row.own_label().to_owned() } else { format!("{} = {}", row.own_label(), row.values) }
}

/// `rule.stand_fast` is `the rule "stand fast"`.
fn spoken_choice(note: &Note) -> String {
    let named = note.choice().split_once('.').filter(|(form, _)| ["rule", "state", "option", "tree"].contains(form));
    named.map_or(note.choice().to_owned(), |(form, name)| format!("the {form} \"{}\"", words::spoken(name)))
}
