//! Compiles state machines. A state gets its node when something leads to it, so those left over are unreachable.

use std::collections::BTreeMap;

use super::{Compiler, find};
use crate::ai::brain::NodeId;
use crate::ai::brain::definition::Kind;
use crate::ai::brain::spec::{Shape, StateSpec, Step, TransitionSpec};
use crate::ai::brain::state_machine::{State, Transition};
use crate::ai::script::{Status, Type};
use crate::content::{MAX_DEPTH, Span, Text, normalise, plain};

/// One machine being compiled.
struct Machine<'s> {
    outermost: NodeId,
    /// The name of the outermost state, unless this is the main machine.
    name: Option<String>,
    states: BTreeMap<String, NodeId>,
    waiting: Vec<(NodeId, &'s StateSpec)>,
}

impl<'a> Compiler<'a> {
    pub(super) fn main_machine(&mut self) {
        let machine = self.machine(None, Span::default());
        let outermost = self.node_mut(machine).children[0];
        self.checker.scope.state = Some(outermost.0.into());
        for main in self.mains() {
            if !self.reached.contains(&main.value) && self.has_room(main.span) {
                let run = self.reference(&main);
                self.node_mut(outermost).children.push(run);
                self.state_mut(outermost).runs.push(run);
            }
        }
        let states = &self.spec.state;
        for parent in states
            .values()
            .filter_map(|state| state.parent.as_ref())
            .filter(|parent| find(states, &normalise(parent)).is_none())
        {
            self.checker.report.unknown(parent.span, "state", parent, states.keys().map(|key| normalise(key)));
        }
    }

    /// The definitions called `main`, which run in every state unless something else runs them. A `run` sets aside
    /// those that are inherited.
    fn mains(&self) -> Vec<Text> {
        let is_main = |(name, span): &(String, Span)| {
            name.ends_with(".main") && name != "state.main" && (self.spec.run.is_none() || self.is_own(*span))
        };
        self.definitions().into_iter().filter(is_main).map(|(value, span)| Text { value, span }).collect()
    }

    /// Reports a state that nothing leads to, and whatever else is wrong in it.
    pub(super) fn check_unreachable(&mut self, name: &str, span: Span) {
        if self.spec.start.is_none() && self.spec.go.is_empty() && !self.is_route_broken {
            self.checker.report.error(
                span,
                "the brain does not say where to start",
                format!("add `start = \"{name}\"` at the top"),
            );
            self.is_route_broken = true;
        } else if !self.is_route_broken {
            let help =
                format!("lead to it with `{{ to = \"{name}\", when = \"...\" }}` in a `go`, or make it a `start`");
            self.checker.report.error(span, format!("the state `{name}` is unreachable"), help);
        }
        let Some((_, state)) = find(&self.spec.state, name) else { return };
        for step in [&state.enter, &state.run, &state.exit].into_iter().flatten() {
            self.step(step);
        }
        for when in state.go.iter().filter_map(|transition| transition.when.as_ref()) {
            self.condition(when);
        }
    }

    /// Compiles the machine whose outermost state is `top`, or else the top of the file.
    pub(super) fn machine(&mut self, top: Option<(&'a Text, &'a StateSpec)>, span: Span) -> NodeId {
        let node = self.add(Kind::Machine, Vec::new(), span);
        let name = top.map(|(name, _)| normalise(name));
        let outermost = self.add_state(
            name.as_deref().unwrap_or(&self.file.name),
            Vec::new(),
            top.map_or(span, |(name, _)| name.span),
        );
        self.node_mut(node).children.push(outermost);
        let mut machine = Machine {
            outermost,
            states: name.iter().map(|name| (name.clone(), outermost)).collect(),
            name,
            waiting: Vec::new(),
        };
        match top {
            Some((_, state)) => machine.waiting.push((outermost, state)),
            None => self.fill_main_state(&mut machine),
        }
        while let Some((id, state)) = machine.waiting.pop() {
            self.fill_state(id, state, &mut machine);
        }
        node
    }

    fn add_state(&mut self, name: &str, mut lineage: Vec<NodeId>, span: Span) -> NodeId {
        let id = self.add(Kind::State(Box::default()), Vec::new(), span);
        if let Some(parent) = lineage.last() {
            self.node_mut(*parent).children.push(id);
        }
        lineage.push(id);
        *self.state_mut(id) = State { lineage, status: plain(name).replace('_', " "), ..State::default() };
        self.node_mut(id).name = format!("state.{}", plain(name));
        id
    }

    fn state_mut(&mut self, id: NodeId) -> &mut State {
        let Kind::State(state) = &mut self.node_mut(id).kind else { unreachable!("it was added as a state") };
        state
    }

    /// The node of a state of this machine, made along with those that it is nested in if this is the first way to it.
    fn reach(&mut self, written: &Text, machine: &mut Machine<'a>, depth: usize) -> Option<NodeId> {
        (self.checker.write_out(written.span, written.len()) && self.has_room(written.span)).then_some(())?;
        let name = normalise(written);
        if let Some(id) = machine.states.get(&name) {
            return Some(*id);
        }
        let states = &self.spec.state;
        let Some((key, state)) = find(states, &name) else {
            self.checker.report.unknown(written.span, "state", written, states.keys().map(|key| normalise(key)));
            self.is_route_broken = true;
            return None;
        };
        self.reached.insert(format!("state.{name}"));
        let parent = match (&state.parent, &machine.name) {
            _ if depth >= MAX_DEPTH => None,
            (Some(parent), _) => Some(self.reach(parent, machine, depth + 1)?),
            (None, None) => Some(machine.outermost),
            (None, Some(outermost)) => {
                let help =
                    format!("give it `in = \"{outermost}\"`, or end this machine with a state that has a `result`");
                self.checker.report.error(
                    written.span,
                    format!("`{name}` is outside the machine `state.{outermost}`"),
                    help,
                );
                return None;
            }
        };
        let Some(lineage) =
            parent.map(|parent| self.state_mut(parent).lineage.clone()).filter(|lineage| lineage.len() <= MAX_DEPTH)
        else {
            self.checker.report.error(
                written.span,
                "these states are nested in a circle, or past the nesting limit of 64 levels",
                "check each `in`",
            );
            return None;
        };
        let id = self.has_room(written.span).then(|| self.add_state(&name, lineage, key.span))?;
        machine.states.insert(name, id);
        machine.waiting.push((id, state));
        Some(id)
    }

    fn fill_main_state(&mut self, machine: &mut Machine<'a>) {
        let spec = self.spec;
        let runs = spec.run.as_ref().map_or(Vec::new(), |run| self.runs(machine.outermost, run));
        self.connect(machine.outermost, spec.start.as_ref(), &spec.go, machine);
        self.node_mut(machine.outermost).children.extend(&runs);
        self.state_mut(machine.outermost).runs = runs;
    }

    fn fill_state(&mut self, id: NodeId, spec: &'a StateSpec, machine: &mut Machine<'a>) {
        let outer = self.checker.scope.state.replace(id.0.into());
        let [enter, exit] = [(&spec.enter, "`enter`"), (&spec.exit, "`exit`")]
            .map(|(step, place)| step.as_ref().map(|step| self.instantly(place, |compiler| compiler.step(step))));
        self.checker.scope.state = outer;
        let runs = spec.run.as_ref().map_or(Vec::new(), |run| self.runs(id, run));
        let results = [("success", Status::Success), ("failure", Status::Failure)];
        let result = spec.result.as_ref().and_then(|result| self.checker.report.choose(result, "result", results));
        if let Some(pose) = spec.pose.filter(|pose| unicode_width::UnicodeWidthChar::width(pose.value) != Some(1)) {
            self.checker.report.error(
                pose.span,
                "a pose must be one visible character, one column wide",
                "use a letter or a sign",
            );
        }
        self.connect(id, spec.start.as_ref(), &spec.go, machine);
        self.node_mut(id).children.extend(enter.iter().chain(&runs).chain(&exit));
        let state = self.state_mut(id);
        (state.enter, state.runs, state.exit, state.result, state.pose) =
            (enter, runs, exit, result, spec.pose.map(|pose| pose.value));
        let span = self.node_mut(id).span;
        if let Some(status) = self.words(spec.status.as_deref(), span) {
            self.state_mut(id).status = status;
        }
    }

    fn runs(&mut self, state: NodeId, run: &Step) -> Vec<NodeId> {
        let outer = self.checker.scope.state.replace(state.0.into());
        let runs = Shape::items(run).iter().map(|item| self.step(item)).collect();
        self.checker.scope.state = outer;
        runs
    }

    fn connect(&mut self, id: NodeId, start: Option<&Text>, go: &[TransitionSpec], machine: &mut Machine<'a>) {
        if let Some((written, start)) = start.and_then(|start| Some((start, self.reach(start, machine, 0)?))) {
            if self.state_mut(start).lineage.iter().rev().nth(1) == Some(&id) {
                self.state_mut(id).start = Some(start);
            } else {
                let help =
                    "start in a state whose `in` names this one or, at the top of the file, in one that has no `in`";
                self.checker.report.error(
                    written.span,
                    format!("`{}` is not nested directly in here", written.value),
                    help,
                );
            }
        }
        let outer = self.checker.scope.state.replace(id.0.into());
        // The transitions so far that owe nothing to the dice.
        let mut certain = Vec::new();
        for spec in go {
            if !self.checker.write_out(spec.to.span, spec.to.len()) || !self.has_room(spec.to.span) {
                break;
            }
            self.check_shadowing(&certain, spec, id);
            let why = self.words(spec.why.as_deref(), spec.to.span);
            let (when, is_random) =
                self.watching_dice(|compiler| spec.when.as_ref().map(|when| compiler.condition(when)));
            certain.extend((!is_random && spec.chance.is_none()).then_some(spec));
            let chance = spec.chance.as_ref().map(|chance| self.checker.compile_noted(&chance.0, Type::Share));
            let to =
                if normalise(&spec.to) == "previous" { Some(None) } else { self.reach(&spec.to, machine, 0).map(Some) };
            self.state_mut(id).go.extend(to.map(|to| Transition { to, when, chance, why }));
        }
        self.checker.scope.state = outer;
    }

    fn check_shadowing<'t>(&mut self, earlier: &[&'t TransitionSpec], later: &'t TransitionSpec, owner: NodeId) {
        let condition = |transition: &'t TransitionSpec| {
            let written = transition.when.as_ref().map_or("true", |when| &when.0);
            written.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase)
        };
        let own_name = self.node_mut(owner).name.clone();
        // A state's transition to itself is taken once, and then passed over.
        let wins = |earlier: &&'t TransitionSpec| {
            (condition(earlier).eq("true".chars()) || condition(earlier).eq(condition(later)))
                && format!("state.{}", normalise(&earlier.to)) != own_name
        };
        if let Some(winner) = earlier.iter().copied().take(MAX_DEPTH).find(wins) {
            let message = format!(
                "this transition is shadowed: the one to `{}` before it is always taken first",
                winner.to.value
            );
            self.checker.report.error(later.to.span, message, "put this one first, or change a `when`");
        }
    }
}
