//! What a brain can do, a file to a topic.

mod commanding;
mod common;
mod hands;
mod learning;
mod legs;
mod planning;
mod referee;

use super::registry::Action;

/// Each topic's title in the reference, and its tables.
pub(super) static TOPICS: [(&str, &[&[Action]]); 7] = [
    ("moving and looking", &[legs::ACTIONS]),
    ("hands", &[hands::ACTIONS]),
    ("time, speech and reports", &[common::ANYONE, common::SPEECH, common::REPORTS]),
    ("commanding", &[commanding::ORDERS, commanding::ROUTES, commanding::MISSIONS]),
    ("look-ahead and blunders", &[planning::FIGHTS, planning::STRATEGY, planning::BLUNDERS]),
    ("learning", &[learning::ACTIONS]),
    ("triggers", &[referee::ACTIONS]),
];
