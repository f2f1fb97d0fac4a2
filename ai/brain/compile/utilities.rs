//! Compiles utility choices.

use super::{Compiler, find};
use crate::ai::brain::NodeId;
use crate::ai::brain::definition::Kind;
use crate::ai::brain::spec::{Formulas, OptionSpec, UtilitySpec};
use crate::ai::brain::utility::Utility;
use crate::ai::script::{Type, Value};
use crate::content::{Span, Text, normalise, plain};

impl Compiler<'_> {
    pub(super) fn utility(&mut self, name: &Text, spec: &UtilitySpec) -> NodeId {
        if spec.option.is_empty() {
            return self.fault(
                name.span,
                "this choice has no options",
                format!("add `[utility.{}.option.NAME]`, with `score` and `run`", name.value),
            );
        }
        for (name, option) in &spec.option {
            match &option.serves {
                Some(motive) if find(&spec.motive, &normalise(motive)).is_none() => {
                    self.checker.report.unknown(
                        motive.span,
                        "motive",
                        motive,
                        spec.motive.keys().map(|key| normalise(key)),
                    );
                }
                None if !spec.motive.is_empty() => {
                    self.checker.report.error(name.span, "this option serves no motive", "add `serves = \"MOTIVE\"`")
                }
                _ => {}
            }
        }
        if spec.motive.is_empty() {
            let options = spec.option.iter().map(|option| self.option(option)).collect();
            return self.choice(spec, options, name.span);
        }
        let motives = spec.motive.iter().map(|(motive, score)| (self.motive(motive, spec), score)).collect();
        self.choice(spec, motives, name.span)
    }

    fn motive(&mut self, motive: &Text, spec: &UtilitySpec) -> NodeId {
        let serves = |(_, option): &(_, &OptionSpec)| {
            option.serves.as_ref().is_some_and(|served| normalise(served) == normalise(motive))
        };
        let options: Vec<_> = spec.option.iter().filter(serves).map(|option| self.option(option)).collect();
        if options.is_empty() && self.is_own(motive.span) {
            self.checker.report.warn(
                motive.span,
                "no option serves this motive",
                format!("add `serves = \"{}\"` to one, or remove it", motive.value),
            );
        }
        let node = self.choice(spec, options, motive.span);
        self.node_mut(node).name = format!("motive.{}", plain(&normalise(motive)));
        node
    }

    fn option<'s>(&mut self, (name, spec): (&Text, &'s OptionSpec)) -> (NodeId, &'s Formulas) {
        let run = self.step(&spec.run);
        let node = self.add(Kind::Sequence, vec![run], name.span);
        let why = self.words(spec.why.as_deref(), name.span);
        let option = self.node_mut(node);
        (option.name, option.why) = (format!("option.{}", plain(&normalise(name))), why);
        (node, &spec.score)
    }

    fn choice(&mut self, spec: &UtilitySpec, children: Vec<(NodeId, &Formulas)>, span: Span) -> NodeId {
        let commitment = spec.commitment.as_ref().map(|bonus| self.number(bonus));
        let score = |(_, factors): &(NodeId, &Formulas)| {
            let factors = factors.iter().map(|factor| self.checker.compile(factor, Type::Number).op).collect();
            (factors, self.checker.program.allocate(Value::Number(0.0)))
        };
        let scores = children.iter().map(score).collect();
        self.add(
            Kind::Utility(Utility { commitment, scores }),
            children.into_iter().map(|(node, _)| node).collect(),
            span,
        )
    }
}
