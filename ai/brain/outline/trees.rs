//! Behaviour trees. A body and its decorators are one row, as they are one table in the file.

use super::{Approach, Walk};
use crate::ai::brain::NodeId;
use crate::ai::brain::decorator::Decorator;
use crate::ai::brain::definition::Kind;
use crate::ai::inspect::{Obstacle, Part, Row, Standing};
use crate::ai::script::program::{Op, OpId, Register};
use crate::ai::script::registry::{Action, Timing};
use crate::ai::script::{Status, Type, Value};
use crate::sim::TICKS_PER_SECOND;

impl Walk<'_, '_> {
    pub(super) fn node(&mut self, outermost: NodeId, mut way: Approach) {
        let (brain, mut id) = (self.brain, outermost);
        let mut row = self.row(id, Part::Composite, &way);
        let mut notes = Vec::new();
        while let Kind::Decorator(decorator) = &brain.node(id).kind {
            notes.push(self.wording(decorator));
            if !way.is_blind {
                let obstacle = self.guard(id, decorator, &mut row);
                way.is_blind = obstacle.is_some() && matches!(decorator, Decorator::With(_));
                row.obstacles.extend(obstacle);
            }
            id = brain.node(id).children[0];
            if !brain.node(id).name.is_empty() || matches!(brain.node(id).kind, Kind::Machine) {
                let label = if row.label.is_empty() { "do".to_owned() } else { row.label };
                let within = self.add(Row { label, note: notes.join(", "), ..row }, way);
                return self.node(id, within.reached(self.cx.mind[id].is_running()));
            }
            row.choices.extend((row.standing != Standing::Idle).then(|| brain.choice(id)));
        }
        let node = brain.node(id);
        let body = match &node.kind {
            Kind::Machine => return self.state(node.children[0], way),
            Kind::Action(action, arguments, kept) => {
                row.part = Part::Action;
                if !way.is_blind {
                    row.values = self.action(id, action, (arguments, *kept), &mut row).join(", ");
                }
                brain.quote(node.span)
            }
            Kind::Condition(condition) => {
                row.part = Part::Check;
                self.weigh_guard(Some(*condition).filter(|_| !way.is_blind), &mut row);
                format!("if {}", brain.quote(node.span))
            }
            Kind::Branch(subject) | Kind::Match(subject, _) => {
                row.part = Part::Question;
                row.grounds.extend((!way.is_blind).then(|| self.cx.verdict(*subject)));
                format!("{}?", self.cx.text_of(*subject))
            }
            _ if node.children.is_empty() => {
                row.part = Part::Check;
                brain.quote(node.span)
            }
            Kind::Sequence if node.name.starts_with("option.") => String::new(),
            Kind::Utility(_) => "utility".to_owned(),
            Kind::Script(script) if script.arbiter == Default::default() => "rules".to_owned(),
            Kind::Script(script) => format!("rules, {}", <&str>::from(script.arbiter)),
            Kind::Selector => "selector".to_owned(),
            Kind::Shuffled(_, Status::Success) => "random sequence".to_owned(),
            Kind::Shuffled(..) => "random selector".to_owned(),
            Kind::Parallel => "parallel".to_owned(),
            Kind::Race => "race".to_owned(),
            _ => "sequence".to_owned(),
        };
        match row.part {
            _ if way.measure.is_some() && !row.label.is_empty() => row.part = Part::Option,
            Part::Composite | Part::Question if !row.label.is_empty() => notes.insert(0, body),
            _ => row.label = body,
        }
        let is_barred = row.standing != Standing::Active && !row.obstacles.is_empty();
        let within = self.add(Row { note: notes.join(", "), ..row }, way).reached(!is_barred);
        match &node.kind {
            Kind::Branch(_) | Kind::Match(..) => self.answers(id, &within),
            Kind::Utility(utility) => self.options(id, utility, &within),
            Kind::Script(script) => self.rules(id, script, &within),
            _ => self.children(id, &within),
        }
    }

    fn children(&mut self, id: NodeId, within: &Approach) {
        let (node, slot) = (self.brain.node(id), self.cx.mind[id]);
        let at = usize::from(slot.index);
        let (mut way, mut last) = (within.clone(), None);
        for (index, &child) in node.children.iter().enumerate() {
            let rival = || self.brief(node.children[at]);
            let (is_reached, text) = match &node.kind {
                Kind::Selector if slot.status == Some(Status::Failure) || index <= at => (true, None),
                Kind::Selector => (false, Some(format!("{} comes before it", rival()))),
                Kind::Sequence if index <= at => (true, None),
                Kind::Sequence if slot.is_running() => (false, Some(format!("it comes after {}", rival()))),
                Kind::Sequence => (false, Some(format!("{}, before it, failed", rival()))),
                Kind::Shuffled(..) if slot.memo >> index & 1 == 0 => (false, Some(format!("{} was drawn", rival()))),
                _ => (true, None),
            };
            let obstacle = text.filter(|_| within.is_reached).map(|text| self.obstacle(node.children[at], false, text));
            let weight = if let Kind::Shuffled(weights, _) = &node.kind { weights[index] } else { None };
            let weightless = weight.filter(|weight| !way.is_blind && self.cx.number(*weight) <= 0.0);
            let weightless = weightless.map(|weight| self.cx.obstacle(weight));
            let first = self.rows.len();
            self.node(child, way.reached(is_reached).barred(obstacle).barred(weightless));
            if matches!(node.kind, Kind::Selector) {
                let row = &mut self.rows[first];
                let excuse = row
                    .obstacles
                    .first()
                    .map(|obstacle| format!("{} does not apply: {}", row.own_label(), obstacle.text));
                row.instead_of = std::mem::replace(&mut last, excuse);
            }
            // A condition that is still to come guards the rest of a sequence.
            if matches!((&node.kind, &self.brain.node(child).kind), (Kind::Sequence, Kind::Condition(_)))
                && way.obstacles.is_empty()
                && (!slot.is_running() || index >= at)
            {
                way.obstacles.extend(self.rows[first].obstacles.iter().filter(|found| found.is_firm).cloned());
            }
        }
    }

    /// Returns what its arguments are worth, if it is running.
    fn action(&mut self, id: NodeId, action: &Action, (ops, kept): (&[OpId], Register), row: &mut Row) -> Vec<String> {
        let mut values = Vec::new();
        for ((&op, parameter), register) in ops.iter().zip(action.signature.parameters).zip(kept.0..) {
            if matches!(self.brain.program[op], Op::Constant(_) | Op::Me) {
                continue;
            }
            let is_kept = row.standing == Standing::Active && action.timing == Timing::Committed;
            let value = if is_kept { self.cx.mind[Register(register)] } else { self.cx.eval(op) };
            if value == Value::None && !parameter.optional {
                row.obstacles.push(self.cx.obstacle(op));
            } else if row.standing == Standing::Active && !parameter.optional {
                values.push(self.brain.show(value, Type::Any, self.cx.rules));
            }
        }
        if self.cx.mind[id].status == Some(Status::Failure) && row.obstacles.is_empty() {
            let text = format!("{} failed when it was last tried", action.signature.name);
            row.obstacles.push(self.obstacle(id, row.standing == Standing::Failed, text));
        }
        values
    }

    fn weigh_guard(&mut self, condition: Option<OpId>, row: &mut Row) {
        let Some(condition) = condition else { return };
        match self.cx.unless(condition) {
            Some(obstacle) => row.obstacles.push(obstacle),
            None => row.grounds.push(self.cx.verdict(condition)),
        }
    }

    /// What a decorator would say to its child starting now. It binds the variables of a `with`.
    fn guard(&mut self, id: NodeId, decorator: &Decorator, row: &mut Row) -> Option<Obstacle> {
        let slot = self.cx.mind[id];
        let text = match *decorator {
            Decorator::If(_) | Decorator::With(_) | Decorator::Semaphore(..) if slot.is_running() => return None,
            Decorator::If(condition) | Decorator::While(condition) => {
                self.weigh_guard(Some(condition), row);
                return None;
            }
            Decorator::With(ref variables) => {
                let unbound = variables.iter().find(|(register, op)| {
                    self.cx.mind[*register] = self.cx.eval(*op);
                    self.cx.mind[*register] == Value::None
                });
                return unbound.map(|(_, op)| self.cx.obstacle(*op));
            }
            Decorator::Until(condition) if self.cx.eval(condition).holds() => {
                format!("it lasts only until {}", self.cx.with_values(condition))
            }
            Decorator::Semaphore(name, limit) if self.cx.command.board(self.cx.adu).holders(name) >= limit as usize => {
                format!("the semaphore is full: {limit} of the group hold it")
            }
            Decorator::Rest { .. } if !slot.is_running() && self.cx.now() < slot.since => {
                format!("it rests for {:.1} s more", (slot.since - self.cx.now()) as f32 / TICKS_PER_SECOND as f32)
            }
            _ => return None,
        };
        Some(self.obstacle(id, !matches!(decorator, Decorator::Rest { .. }), text))
    }

    fn wording(&self, decorator: &Decorator) -> String {
        let said = |word: &str, op: OpId| format!("{word} {}", self.cx.text_of(op));
        match *decorator {
            Decorator::If(op) => said("if", op),
            Decorator::While(op) => said("while", op),
            Decorator::Until(op) => said("until", op),
            Decorator::With(ref variables) => {
                variables.iter().map(|(_, op)| said("with", *op)).collect::<Vec<_>>().join(", ")
            }
            Decorator::Semaphore(_, limit) => format!("{limit} at a time"),
            Decorator::Timeout(op) => said("timeout", op),
            Decorator::Repeat(op) => said("repeat", op),
            Decorator::UntilFail => "until it fails".into(),
            Decorator::Rest { after_running: Some(op), .. } => said("cooldown", op),
            Decorator::Rest { after_failing, .. } => after_failing.map_or(String::new(), |op| said("retry", op)),
            Decorator::Invert => "inverted".into(),
            Decorator::Optional => "optional".into(),
            Decorator::Effects { .. } => "changes facts".into(),
        }
    }
}
