//! Each parser, fed with inputs that are nearly right. What it accepts is then used.

#[cfg(unix)]
mod bots;
mod content;
mod saves;

use fireteam::content::Diagnostics;

use super::{Case, Long};

const TEN_MINUTES: Long = Long::Minutes(10);

/// Counts a verdict. A refusal must say something, in words that are safe to print.
fn judged<T>(verdict: Result<T, Diagnostics>, case: &mut Case<'_>) -> Option<T> {
    case.count(if verdict.is_ok() { "accepted" } else { "refused" });
    let faults = match verdict {
        Ok(accepted) => return Some(accepted),
        Err(faults) => faults,
    };
    let told = faults.to_string();
    assert!(faults.has_errors(), "it is refused with no error");
    assert!(!told.contains(|c: char| c.is_control() && c != '\n'), "an error holds a control character");
    case.show(told);
    None
}
