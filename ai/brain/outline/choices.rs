//! Decision trees and utility choices: the answer that was taken, and the score that lost.

use super::{Approach, Walk};
use crate::ai::brain::NodeId;
use crate::ai::brain::definition::Kind;
use crate::ai::brain::utility::Utility;
use crate::ai::inspect::Obstacle;
use crate::ai::script::program::Op;

impl Walk<'_, '_> {
    pub(super) fn answers(&mut self, id: NodeId, within: &Approach) {
        let node = self.brain.node(id);
        let (subject, names, due): (_, Vec<String>, _) = match &node.kind {
            Kind::Match(subject, cases) => {
                let value = self.cx.eval(*subject);
                let due = cases.iter().position(|case| self.cx.eval(*case) == value).unwrap_or(cases.len());
                (*subject, cases.iter().map(|case| self.cx.text_of(*case)).chain(["else".into()]).collect(), due)
            }
            Kind::Branch(condition) => {
                (*condition, vec!["yes".into(), "no".into()], usize::from(!self.cx.eval(*condition).holds()))
            }
            _ => return,
        };
        for (index, (child, name)) in node.children.iter().zip(names).enumerate() {
            let obstacle = (index != due && !within.is_blind).then(|| match node.kind {
                Kind::Branch(_) if index == 0 => self.cx.obstacle(subject),
                _ => Obstacle { text: self.cx.verdict(subject), at: self.brain.place_of_op(subject), is_firm: true },
            });
            let way = within.reached(index == usize::from(self.cx.mind[id].index)).barred(obstacle);
            self.node(*child, Approach { prefix: Some(name), ..way });
        }
    }

    pub(super) fn options(&mut self, id: NodeId, utility: &Utility, within: &Approach) {
        let (children, slot) = (&self.brain.node(id).children, self.cx.mind[id]);
        let chosen = Some(usize::from(slot.index)).filter(|_| within.is_reached && slot.is_going_well());
        let mut ways = Vec::new();
        for (index, (factors, kept)) in utility.scores.iter().enumerate() {
            let factors = if within.is_blind { &[][..] } else { factors };
            let zero = factors.iter().find(|factor| self.cx.number(**factor) <= 0.0);
            let mut way = within.reached(chosen == Some(index)).barred(zero.map(|zero| self.cx.obstacle(*zero)));
            let is_worked_out = |factor: &&_| !matches!(self.brain.program[**factor], Op::Constant(_));
            way.grounds.extend(factors.iter().filter(is_worked_out).map(|factor| self.cx.verdict(*factor)));
            let now: f32 = factors.iter().map(|factor| self.cx.number(*factor).max(0.0)).product();
            // The score that decided, with its commitment, unless that was wiped when the option failed.
            let decided = self.cx.mind[*kept].as_number().filter(|score| within.is_reached && *score > 0.0);
            way.is_reached |= within.is_reached && decided.is_none() && now > 0.0;
            way.measure = Some(decided.unwrap_or(if within.is_blind { 0.0 } else { now }));
            ways.push(way);
        }
        let best = chosen.and_then(|index| Some((self.brief(children[index]), ways[index].measure?)));
        for (child, way) in children.iter().zip(ways) {
            let score = way.measure.unwrap_or(0.0);
            let beaten = best.as_ref().filter(|(_, best)| score > 0.0 && score <= *best && !way.is_reached);
            let obstacle = beaten.map(|(winner, best)| {
                let mut text = format!("{} scores {score:.2}, against {best:.2} for {winner}", self.brief(*child));
                text.extend((!way.grounds.is_empty()).then(|| format!(": {}", way.grounds.join("; "))));
                self.obstacle(*child, false, text)
            });
            self.node(*child, way.barred(obstacle));
        }
    }
}
