//! The match log: a line of JSON for each event and each decision.

use std::io::{self, Write};

use serde::Serialize;

use crate::ai::{Blunder, Decision};
use crate::battle::Battle;
use crate::sim::{Side, SoldierId, Tick, Who};

#[derive(Serialize)]
struct Line<T> {
    tick: Tick,
    #[serde(flatten)]
    entry: T,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "decision")]
struct Decided {
    side: Side,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<SoldierId>,
    #[serde(flatten)]
    decision: Decision,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "blunder")]
struct Blundered<'a> {
    side: Side,
    unit: SoldierId,
    kind: &'a str,
    why: &'a str,
}

/// Writes what was decided in the battle's last tick, and then what came of it.
pub fn log_tick(battle: &Battle, log: &mut impl Write) -> io::Result<()> {
    let sim = battle.sim();
    for side in Side::ALL {
        for decision in battle.decisions(side) {
            let unit = decision.member.map(|member| sim.id_of(side, Who::Friend(member)));
            write_line(log, sim.tick(), Decided { side, unit, decision })?;
        }
        let blunders = battle.team(side).blunders().latest().rev();
        for Blunder { kind, member, why, .. } in blunders.take_while(|blunder| blunder.from + 1 == sim.tick()) {
            write_line(log, sim.tick(), Blundered { side, unit: sim.id_of(side, Who::Friend(*member)), kind, why })?;
        }
    }
    sim.events().iter().try_for_each(|event| write_line(log, sim.tick(), event))
}

fn write_line(log: &mut impl Write, tick: Tick, entry: impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *log, &Line { tick, entry })?;
    writeln!(log)
}
