//! Arithmetic, membership and response curves, chance and time.

use rand::RngExt;

use crate::ai::script::Word;
use crate::ai::script::argument::Share;
use crate::ai::script::registry::declare_senses;

fn ramp(x: f32, from: f32, to: f32) -> f32 {
    if from == to { f32::from(u8::from(x >= to)) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) }
}

declare_senses! { SENSES for ANYONE:
    /// The smaller of two numbers.
    fn min(cx, a: f32, b: f32) -> f32 { a.min(b) }

    /// The larger of two numbers.
    fn max(cx, a: f32, b: f32) -> f32 { a.max(b) }

    /// A number, kept between two limits.
    fn clamp(cx, x: f32, low: f32, high: f32) -> f32 { x.min(high).max(low) }

    /// A number without its sign.
    fn abs(cx, x: f32) -> f32 { x.abs() }

    /// A number rounded down.
    fn floor(cx, x: f32) -> f32 { x.floor() }

    /// What is left of `a` after taking out whole `b`s.
    fn modulo(cx, a: f32, b: f32) -> f32 { a.rem_euclid(b) }

    /// `x` to a power.
    fn power(cx, x: f32, exponent: f32) -> f32 { libm::powf(x, exponent) }

    /// A curve that is 0 up to `from`, and climbs straight to 1 at `to`.
    fn rising(cx, x: f32, from: f32, to: f32) -> Share { Share(ramp(x, from, to)) }

    /// A curve that is 1 up to `from`, and drops straight to 0 at `to`.
    fn falling(cx, x: f32, from: f32, to: f32) -> Share { Share(1.0 - ramp(x, from, to)) }

    /// A curve that climbs from 0 at `from` to 1 at `top`, and drops to 0 at `to`.
    fn peak(cx, x: f32, from: f32, top: f32, to: f32) -> Share { Share(ramp(x, from, top).min(1.0 - ramp(x, top, to))) }

    /// An S-curve that is a half at `middle`, and 88% one `width` past it.
    fn logistic(cx, x: f32, middle: f32, width: f32) -> Share {
        Share(1.0 / (1.0 + libm::expf(2.0 * (middle - x) / width)))
    }

    /// A fresh random number from 0 to 1.
    fn random(cx) -> Share { Share(cx.dice.random()) }

    /// True with this chance, each time that it is asked.
    fn chance(cx, share: Share) -> bool { cx.dice.random::<f32>() < share.0 }

    /// Seconds since the battle began.
    fn time(cx) -> f32 { cx.seconds_since(0) }

    /// Whether a timer has been started and has run out.
    fn expired(cx, timer: Word) -> bool {
        cx.mind.timers.iter().any(|(name, ends)| *name == timer && *ends <= cx.now())
    }

    /// Whether a timer has been started and has not yet run out.
    fn ticking(cx, timer: Word) -> bool { cx.mind.timers.iter().any(|(name, ends)| *name == timer && *ends > cx.now()) }

    /// What knowing the answer to a question is worth. `chance` is that of yes, and the rest are the utilities of two
    /// plans, if yes and if no. It is the mean utility of the best plan for each answer, less that of the best plan
    /// now.
    fn value_of_knowing(cx, chance: Share, a_if_yes: f32, a_if_no: f32, b_if_yes: f32, b_if_no: f32) -> f32 {
        crate::ai::tactics::value_of_information(chance.0, &[[a_if_yes, a_if_no], [b_if_yes, b_if_no]])
    }
}
