//! What a master or a commander is working towards: missions, the allocation tree, and the plans that were compared.

use ratatui::text::Line;

use super::study::{Lines, Study};
use crate::ai::Task;
use crate::ai::adu::{Adu, GroupId};
use crate::ai::inspect::Forces;
use crate::ai::search::Plan;
use crate::ai::tactics::Leaf;
use crate::battle::story::Topic;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, gauge};
use crate::tui::words;

/// The share that fills a bar of the allocation tree.
const FULL_BAR: f32 = 0.6;
const MOST_TOLD: usize = 30;

impl Study<'_> {
    pub fn plans(&self) -> Lines {
        let chain = self.team().chain_of_command();
        let rest = match self.adu {
            Adu::Unit(member) => self.roles(chain.unit(member).group),
            Adu::Group(id) => self.roles(id),
            Adu::Master | Adu::Referee => {
                let missions =
                    chain.active_groups().flat_map(|(id, group)| self.duty(Adu::Group(id), &group.assignment.task));
                let told = [(Topic::Purchase, "bought"), (Topic::Plan, "sent")]
                    .map(|(topic, title)| self.story(topic, title, MOST_TOLD));
                [self.allocation(), vec![self.heading("missions")], missions.collect(), told.concat()].concat()
            }
        };
        [self.look_ahead(), rest].concat()
    }

    /// The plans that were last compared, best first, with bars from the worst of them.
    fn look_ahead(&self) -> Lines {
        let (plans, theme) = (self.team().plans(self.adu), self.theme);
        let Some((best, worst)) = plans.ranked.first().zip(plans.ranked.last()) else { return Vec::new() };
        let row = |(index, plan): (usize, &Plan)| {
            let (sign, ink) = if index == 0 { (theme.glyphs().standings[0], Ink::Title) } else { (' ', Ink::Text) };
            let task = self.insight.cast().task(&plan.task, self.adu, self.side, self.team());
            let name = if plan.task.verb == Task::NONE { "carry on".to_owned() } else { task };
            let name = fit(&format!("{sign} {name}"), usize::from(self.width).saturating_sub(18).min(44), theme);
            let mut line = Line::from(theme.span(format!("{name}{:>+7.2} ", plan.value), ink));
            let share = (plan.value - worst.value + 0.01) / (best.value - worst.value + 0.01);
            line.extend(gauge((100.0 * share) as u32, 10, if index == 0 { Ink::Key } else { Ink::Faint }, theme));
            line
        };
        let heading = self.heading(&format!("look-ahead {}, in soldiers", self.ago(plans.at)));
        [heading].into_iter().chain(plans.ranked.iter().enumerate().map(row)).collect()
    }

    fn duty(&self, adu: Adu, task: &Task) -> Lines {
        let name = fit(&format!(" {}", self.name(adu)), (usize::from(self.width) / 3).min(20), self.theme) + " ";
        let task = self.insight.cast().task(task, adu, self.side, self.team());
        self.paragraph(self.theme.span(name, Ink::Team(self.side)), &task, Ink::Text, None)
    }

    fn roles(&self, id: GroupId) -> Lines {
        let group = self.team().chain_of_command().group(id);
        let standing = group.members.iter().filter(|member| self.seen().friend(**member).is_standing());
        let tasks = standing.flat_map(|member| self.duty(Adu::Unit(*member), self.team().task(*member)));
        let mission = self.duty(Adu::Group(id), &group.assignment.task);
        [vec![self.heading("mission")], mission, vec![self.heading("tasks")], tasks.collect()].concat()
    }

    fn allocation(&self) -> Lines {
        let Some(forces) = Forces::of(self.team(), self.seen(), None) else { return Vec::new() };
        let rules = self.insight.battle.sim().rules();
        let mut lines = vec![self.heading("allocation: has / wants")];
        for branch in forces.leaves.chunk_by(|(a, _), (b, _)| a.purpose == b.purpose) {
            let total = |share: fn(&Leaf) -> f32| branch.iter().map(|(leaf, _)| share(leaf)).sum::<f32>();
            let shares = (total(|leaf| leaf.actual), total(|leaf| leaf.wanted));
            lines.push(self.share(<&str>::from(branch[0].0.purpose), shares, Ink::Title));
            for (leaf, _) in branch {
                let mut line = self.share(
                    &format!("  {}", words::spoken(&rules.class(leaf.class).name)),
                    (leaf.actual, leaf.wanted),
                    Ink::Text,
                );
                line.extend((forces.next == Some(*leaf)).then(|| self.theme.span(" next", Ink::Key)));
                lines.push(line);
            }
        }
        if !forces.sighted.is_empty() {
            lines.extend(self.paragraph(
                self.theme.span("It has seen ", Ink::Faint),
                &forces.enemy(rules),
                Ink::Text,
                None,
            ));
        }
        lines
    }

    /// A bar of what it has, run on faintly as far as what it wants.
    fn share(&self, name: &str, (actual, wanted): (f32, f32), ink: Ink) -> Line<'static> {
        let (theme, room) = (self.theme, usize::from(self.width).saturating_sub(31).min(40));
        let cells = |share: f32| ((share / FULL_BAR).min(1.0) * room as f32).round() as usize;
        let [full, empty] = theme.glyphs().gauge.map(String::from);
        Line::from(vec![
            theme.span(fit(&format!(" {name}"), 14, theme), ink),
            theme.span(format!("{:>3.0}% /{:>3.0}% ", 100.0 * actual, 100.0 * wanted), ink),
            theme.span(full.repeat(cells(actual.min(wanted))), Ink::Good),
            theme.span(full.repeat(cells(actual).saturating_sub(cells(wanted))), Ink::Warning),
            theme.span(empty.repeat(cells(wanted).saturating_sub(cells(actual))), Ink::Danger),
        ])
    }
}
