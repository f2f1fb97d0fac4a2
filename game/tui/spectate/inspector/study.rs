//! What every page of the inspector works from, and how they all put things.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::ai::Team;
use crate::ai::adu::Adu;
use crate::ai::inspect::{Journal, Outline};
use crate::content::plain;
use crate::sim::{Condition, Observation, Side, Tick};
use crate::tui::spectate::Insight;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, heading, prose, wrap};
use crate::tui::{Theme, words};

pub type Lines = Vec<Line<'static>>;

pub struct Study<'a> {
    pub insight: &'a Insight,
    pub side: Side,
    pub adu: Adu,
    pub outline: Option<&'a Outline>,
    pub width: u16,
    pub theme: Theme,
}

impl Study<'_> {
    pub fn team(&self) -> &Team {
        self.insight.side(self.side).0
    }

    pub fn seen(&self) -> &Observation {
        self.insight.side(self.side).1
    }

    pub fn journal(&self) -> &Journal {
        &self.insight.journals[self.side as usize]
    }

    pub fn name(&self, adu: Adu) -> String {
        self.insight.cast().decider(adu, self.side, self.team())
    }

    /// A brain's words, with people's names in them.
    pub fn told(&self, text: &str) -> String {
        self.insight.cast().personalise(text, self.side)
    }

    pub fn ago(&self, then: Tick) -> String {
        format!("{} ago", words::seconds(self.seen().tick.saturating_sub(then)))
    }

    /// The chain of command down to the decider.
    pub fn chain(&self) -> String {
        let (master, onward) = (self.name(Adu::Master), self.theme.glyphs().spinner[1]);
        match self.adu {
            Adu::Unit(member) => {
                let (unit, rules) = (self.team().chain_of_command().unit(member), self.insight.battle.sim().rules());
                let (group, class) = (unit.group.0 + 1, words::spoken(&rules.class(unit.class).name));
                format!(
                    "{} {onward} group {group} {onward} {}, {class}",
                    words::capitalised(self.side.into()),
                    self.name(self.adu)
                )
            }
            Adu::Group(id) => format!("{master} {onward} group {}, {}", id.0 + 1, self.name(self.adu)),
            Adu::Master | Adu::Referee => master,
        }
    }

    /// Its brain, and when it last thought.
    pub fn freshness(&self) -> String {
        self.team().mind(self.adu).map_or(String::new(), |(brain, mind)| {
            let thought =
                mind.thought_at.map_or("yet to think".to_owned(), |then| format!("thought {}", self.ago(then + 1)));
            format!(" {}, {thought} ", fit(&plain(&brain.name), 16, self.theme).trim_end())
        })
    }

    pub fn mindless(&self) -> Lines {
        self.remark(&format!(
            "{} has no brain: a person or an outside program decides, or nobody does",
            self.name(self.adu)
        ))
    }

    pub fn remark(&self, sentence: &str) -> Lines {
        prose(&format!("{sentence}."), self.width, Ink::Faint, self.theme)
    }

    /// Why its brain is not running, if it is not.
    pub fn excuse(&self) -> Option<String> {
        let Adu::Unit(member) = self.adu else { return None };
        let plight = match self.seen().friend(member).health.condition {
            Condition::Standing if self.team().steered() == Some(member) => "is being steered",
            Condition::Standing => return None,
            Condition::Gone => "has left the field",
            Condition::Downed | Condition::Dead => "has fallen",
        };
        Some(format!("{} {plight}, and decides nothing", self.name(self.adu)))
    }

    pub fn heading(&self, text: &str) -> Line<'static> {
        heading(text, self.width, self.theme)
    }

    /// Wrapped text after a lead, with `file:line` at the right of its last row, or under it.
    pub fn paragraph(&self, lead: Span<'static>, text: &str, ink: Ink, at: Option<&str>) -> Lines {
        let (indent, width) = (lead.width(), usize::from(self.width));
        let mut leads = [lead].into_iter().chain(std::iter::repeat(Span::raw(" ".repeat(indent))));
        let line = |text: String| Line::from(vec![leads.next().unwrap_or_default(), self.theme.span(text, ink)]);
        let mut lines: Lines =
            wrap(&self.told(text), width.saturating_sub(indent).max(8)).into_iter().map(line).collect();
        if let Some(at) = at.map(|at| plain(at.rsplit(['/', '\\']).next().unwrap_or(at))) {
            let mut last = lines.pop_if(|last| last.width() + at.width() < width).unwrap_or_default();
            let gap = " ".repeat(width.saturating_sub(last.width() + at.width()));
            last.push_span(self.theme.span(gap + &at, Ink::Sight));
            lines.push(last);
        }
        lines
    }

    pub fn memory(&self) -> Lines {
        let column = (usize::from(self.width) / 2).min(26);
        let pair = |(name, value): &(String, String)| match value.as_str() {
            "" => self.paragraph(Span::raw(" "), name, Ink::Text, None),
            _ => self.paragraph(
                self.theme.span(fit(&format!(" {}", self.told(name)), column, self.theme), Ink::Text),
                value,
                Ink::Title,
                None,
            ),
        };
        let mut sections = self.team().recollections(self.adu, self.seen());
        let known = self.team().knowledge().threats().iter().map(|threat| {
            let age = self.ago(self.seen().contact(threat.id).sensed_at);
            (format!("contact {}", threat.id.0 + 1), format!("{}, {age}", threat.tile))
        });
        sections.insert(sections.len().saturating_sub(1), ("enemies that the side knows of", known.collect()));
        let listed = sections.iter().filter(|(_, items)| !items.is_empty());
        listed.flat_map(|(title, items)| [self.heading(title)].into_iter().chain(items.iter().flat_map(pair))).collect()
    }
}
