//! State machines: the active states, their ways out, and what keeps the others from being entered.

use super::{Approach, Walk};
use crate::ai::brain::definition::Kind;
use crate::ai::brain::state_machine::Transition;
use crate::ai::brain::{Brain, NodeId};
use crate::ai::inspect::{Obstacle, Part, Row, Standing};

/// The keys of a state's headings, beyond those of its transitions.
const WAYS_OUT: usize = usize::MAX;
const OTHERS: usize = usize::MAX - 1;

impl Walk<'_, '_> {
    pub(super) fn degrees(&mut self) {
        for (index, fuzzy) in self.brain.fuzzy.iter().enumerate() {
            let row = Row {
                key: (Brain::ROOT, index + 1),
                part: Part::Degree,
                label: fuzzy.name.clone(),
                measure: Some(self.cx.mind[fuzzy.register].degree()),
                at: self.brain.place_of_op(fuzzy.degree),
                grounds: vec![self.cx.verdict(fuzzy.degree)],
                ..Row::default()
            };
            self.add(row, Approach::default());
        }
    }

    pub(super) fn state(&mut self, id: NodeId, way: Approach) {
        let (state, slot) = (self.brain.state(id), self.cx.mind[id]);
        let is_active = slot.is_running();
        let note = if is_active { format!("{:.1} s", self.cx.seconds_since(slot.since)) } else { String::new() };
        let within = self.add(Row { note, ..self.row(id, Part::State, &way.reached(false)) }, way);
        let brain = self.brain;
        let heading = |key, label: String| Row { key: (id, key), label, at: brain.place(id), ..Row::default() };
        let is_state = |child: &NodeId| matches!(brain.node(*child).kind, Kind::State(_));
        let nested = self.brain.node(id).children.iter().copied().filter(is_state);
        let (active, others): (Vec<_>, Vec<_>) = nested.partition(|child| self.cx.mind[*child].is_running());
        let ways_out = heading(WAYS_OUT, format!("ways out ({})", state.go.len()));
        let other_states = heading(OTHERS, format!("other states ({})", others.len()));

        if !state.go.is_empty() {
            let list = self.add(ways_out, within.clone());
            for (index, transition) in state.go.iter().enumerate() {
                self.transition((id, index + 1), transition, list.clone());
            }
        }
        for (step, when) in [(state.enter, "enter"), (state.exit, "exit")] {
            let Some(step) = step else { continue };
            let only = self.obstacle(step, false, format!("it runs only on `{when}`"));
            self.node(step, Approach { prefix: Some(when.into()), ..within.reached(false).barred(Some(only)) });
        }
        state.runs.iter().for_each(|run| self.node(*run, within.clone()));
        active.iter().for_each(|child| self.state(*child, within.clone()));
        let list = if active.is_empty() || others.is_empty() { within } else { self.add(other_states, within) };
        for child in others {
            let is_barred = !list.is_blind && (is_active || state.start != Some(child));
            let obstacle = is_barred.then(|| self.ways_in(child));
            self.state(child, list.clone().barred(obstacle.flatten()));
        }
    }

    fn transition(&mut self, key: (NodeId, usize), transition: &Transition, way: Approach) {
        let target = transition.to.map_or("previous".to_owned(), |to| self.row(to, Part::State, &way).label);
        let clauses = [("when", transition.when), ("chance", transition.chance)];
        let clauses = clauses.into_iter().filter_map(|(word, op)| Some(format!("{word} {}", self.cx.text_of(op?))));
        let note = clauses.collect::<Vec<_>>().join(", ");
        let obstacle = self.unless_taken(transition).filter(|_| !way.is_blind);
        let at = transition.when.or(transition.chance).map(|op| self.brain.place_of_op(op));
        let holding = transition.when.filter(|_| obstacle.is_none());
        let grounds = holding.map(|when| self.cx.verdict(when)).into_iter().collect();
        let row = Row {
            key,
            part: Part::Way,
            standing: if obstacle.is_some() { Standing::Failed } else { Standing::Succeeded },
            label: format!("to {target}"),
            note,
            at: at.unwrap_or_else(|| self.brain.place(key.0)),
            grounds,
            ..Row::default()
        };
        self.add(row, way.barred(obstacle));
    }

    fn unless_taken(&mut self, transition: &Transition) -> Option<Obstacle> {
        transition.when.and_then(|when| self.cx.unless(when)).or_else(|| {
            let chance = transition.chance?;
            let text = format!("it is left to chance, and {} a second", self.cx.verdict(chance));
            let is_firm = self.cx.eval(chance).degree() == 0.0;
            Some(Obstacle { text, at: self.brain.place_of_op(chance), is_firm })
        })
    }

    /// Why the likeliest transition to a state is not taken. One that only holds other states needs none of its own.
    fn ways_in(&mut self, target: NodeId) -> Option<Obstacle> {
        let brain = self.brain;
        let machine = brain.state(target).lineage[0];
        let mut owners = vec![machine];
        let mut ways = Vec::new();
        while let Some(owner) = owners.pop() {
            let nested = brain.node(owner).children.iter().filter(|id| matches!(brain.node(**id).kind, Kind::State(_)));
            owners.extend(nested);
            self.cx.spend(1 + brain.state(owner).go.len() as u32);
            let leads_there = brain.state(owner).go.iter().enumerate().filter(|(_, way)| way.to == Some(target));
            ways.extend(leads_there.map(|(index, _)| (owner, index)));
            (self.cx.fuel > 0).then_some(())?;
        }
        let Some((owner, index)) = ways.into_iter().min_by_key(|(owner, _)| !self.cx.mind[*owner].is_running()) else {
            let parent = brain.state(target).lineage.iter().rev().nth(1)?;
            let text = format!("{} only starts in it, and has moved on", brain.label(*parent));
            return (brain.state(*parent).start == Some(target)).then(|| self.obstacle(target, false, text));
        };
        let (name, go) = (brain.label(target), &brain.state(owner).go);
        if let Some(obstacle) = self.unless_taken(&go[index]) {
            let text = match self.cx.mind[owner].is_running() && owner != machine {
                true => format!("it does not leave {} for {name}: {}", brain.label(owner), obstacle.text),
                false => format!("it is not in {name}: {}", obstacle.text),
            };
            return Some(Obstacle { text, ..obstacle });
        }
        let earlier = go[..index].iter().find(|way| self.unless_taken(way).is_none());
        let text = match earlier.and_then(|way| way.to) {
            Some(winner) => format!("the way to {} comes before the way to {name}", brain.label(winner)),
            None if self.cx.mind[owner].is_running() => format!("the way to {name} is open, for its next think"),
            None => format!("the way to {name} leads from {}, which is not active", brain.label(owner)),
        };
        Some(self.obstacle(owner, true, text))
    }
}
