//! The types of operators. `and`, `or` and `not` are plain over flags, and fuzzy over degrees.

use super::{Checker, Typed};
use crate::ai::script::Type;
use crate::ai::script::program::Op;
use crate::ai::script::syntax::{Ast, Form, Infix, Prefix};
use crate::content::Span;

impl Checker<'_> {
    pub(super) fn prefix(&mut self, operator: Prefix, operand: &Ast, span: Span) -> Typed {
        if operator == Prefix::Minus {
            let operand = self.expect(operand, Type::Number);
            return self.emit(Op::Prefix(operator, operand.op), Type::Number, span);
        }
        let operand = self.truth(operand, Type::Flag);
        match operator {
            Prefix::Not if operand.kind != Type::Share => self.emit(Op::Not(operand.op), Type::Flag, span),
            _ => self.emit(Op::Prefix(operator, operand.op), Type::Share, span),
        }
    }

    pub(super) fn infix(&mut self, operator: Infix, [left, right]: [&Ast; 2], hint: Type, span: Span) -> Typed {
        match operator {
            Infix::And | Infix::Or => self.logic(operator, [left, right], hint, span),
            Infix::Equal | Infix::Unequal => self.equality(operator, [left, right], span),
            Infix::Less | Infix::AtMost | Infix::Greater | Infix::AtLeast => {
                let [a, b] = [left, right].map(|side| self.quantity(side));
                self.check_scale((left, a), right);
                self.check_scale((right, b), left);
                self.emit(Op::Infix(operator, a.op, b.op), Type::Flag, span)
            }
            Infix::In => {
                let Form::Infix(Infix::Range, low, high) = &right.form else {
                    let help = "write a range, as in `hp in 20..50`; `?x in enemies` works only as a clause of a rule's `when`";
                    return self.fault(right.span, "this is not a range", help);
                };
                let value = self.quantity(left);
                self.check_scale((left, value), high);
                let [low, high] = [low, high].map(|bound| self.expect(bound, Type::Number).op);
                self.emit(Op::Within(value.op, low, high), Type::Flag, span)
            }
            Infix::Range => self.fault(span, "a range is not a value", "test against it, as in `hp in 20..50`"),
            Infix::Add | Infix::Subtract | Infix::Multiply | Infix::Divide => {
                let [a, b] = [left, right].map(|side| self.expect(side, Type::Number));
                let is_degree = |kind| matches!(kind, Type::Share | Type::Flag);
                let kind = if operator == Infix::Multiply && is_degree(a.kind) && is_degree(b.kind) {
                    Type::Share
                } else {
                    Type::Number
                };
                self.emit(Op::Infix(operator, a.op, b.op), kind, span)
            }
        }
    }

    fn quantity(&mut self, ast: &Ast) -> Typed {
        let typed = self.expect(ast, Type::Number);
        self.noted(typed)
    }

    fn truth(&mut self, ast: &Ast, hint: Type) -> Typed {
        // Where a thing is wanted, `a or b` picks the first that there is.
        let is_thing = hint.has_place() || matches!(hint, Type::Class);
        let typed = self.expect(ast, if is_thing { hint } else { Type::Flag });
        self.noted(typed)
    }

    fn logic(&mut self, operator: Infix, sides: [&Ast; 2], hint: Type, span: Span) -> Typed {
        let [a, b] = sides.map(|side| self.truth(side, if operator == Infix::Or { hint } else { Type::Flag }));
        match operator {
            _ if a.kind == Type::Share || b.kind == Type::Share => {
                self.emit(Op::Infix(operator, a.op, b.op), Type::Share, span)
            }
            Infix::And => self.emit(Op::All(a.op, b.op), Type::Flag, span),
            _ => self.emit(Op::Either(a.op, b.op), common_type(a.kind, b.kind).unwrap_or(Type::Flag), span),
        }
    }

    fn equality(&mut self, operator: Infix, [mut first, mut second]: [&Ast; 2], span: Span) -> Typed {
        // In `medic == class`, it is the right side that says what `medic` is.
        if first.bare_name().is_some_and(|name| !self.is_known(name))
            && second.bare_name().is_none_or(|name| self.is_known(name))
        {
            (first, second) = (second, first);
        }
        let a = self.infer(first, Type::Any);
        let b = self.infer(second, a.kind);
        if common_type(a.kind, b.kind).is_none() {
            let help = if b.kind == Type::Text {
                "leave out the quotes".to_owned()
            } else {
                format!("compare it with a {}", a.kind)
            };
            return self.fault(span, format!("a {} is never equal to a {}", a.kind, b.kind), help);
        }
        self.check_scale((first, a), second);
        let [a, b] = [a, b].map(|side| self.noted(side).op);
        self.emit(Op::Infix(operator, a, b), Type::Flag, span)
    }

    /// Catches `health < 30` and `hp < 30%`, which would compile and never do what was meant.
    fn check_scale(&mut self, (ast, typed): (&Ast, Typed), literal: &Ast) {
        let (Form::Call(call), Form::Number(number, is_percent)) = (&ast.form, &literal.form) else { return };
        let name = &call.name;
        if typed.kind == Type::Share && !is_percent && *number > 1.0 {
            self.report.error(literal.span, format!("`{name}` is a share, from 0 to 1"), format!("write `{number}%`"));
        } else if name == "hp" && *is_percent && self.names.get(name).is_none() {
            self.report.error(literal.span, "`hp` counts points", "use `health` for a share");
        }
    }
}

/// The type that values of both types have, if there is one.
pub(super) fn common_type(a: Type, b: Type) -> Option<Type> {
    match (a, b) {
        (Type::Any, other) | (other, Type::Any) => Some(other),
        _ if a == b => Some(a),
        _ if a.is_numeric() && b.is_numeric() => Some(Type::Number),
        _ => (a.has_place() && b.has_place()).then_some(Type::Place),
    }
}
