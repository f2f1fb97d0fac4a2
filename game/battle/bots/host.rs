//! The game's end of the protocol: it runs bots in lockstep with a battle.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::process::Process;
use super::protocol::{Answer, Hello, Message, Ready, Refused, Sight, line};
use super::{Entrant, PROTOCOL};
use crate::battle::{Audit, Battle, Input};
use crate::content::plain;
use crate::sim::{Command, Map, Order, Percept, Side, TICKS_PER_SECOND, Tick};

/// A bot has this many times its limit for its first answer, to start up in.
const START_UP: u32 = 5;
const LONGEST_INTERVAL: Tick = 60 * TICKS_PER_SECOND;
/// The most orders in one answer, for each soldier and for four more.
const ORDERS_A_SOLDIER: usize = 64;
/// Speech, reasons and quotations are cut to this many characters.
const LONGEST_TEXT: usize = 300;

/// How bots are treated.
#[derive(Clone, Copy, Debug)]
pub struct Manners {
    /// How long one has for an answer; none for as long as it likes.
    pub time_limit: Option<Duration>,
    /// Is given each line that one writes to its standard error.
    pub remark: fn(Side, &str),
}

/// The programs that play in one battle. Dropping this ends them.
#[derive(Default)]
pub struct Bots(Vec<Bot>);

struct Bot {
    side: Side,
    process: Process,
    time_limit: Option<Duration>,
    /// None until it has answered the greeting.
    interval: Option<Tick>,
    due: Tick,
    /// The map as it has been told of it.
    known: Arc<Map>,
    percepts: Vec<Percept>,
    refused: Vec<Refused>,
}

impl Bots {
    /// Starts whichever of blue's and red's entrants are programs.
    pub fn start(battle: &mut Battle, entrants: [Option<&Entrant>; 2], manners: Manners) -> Self {
        let mut bots = Vec::new();
        for (side, entrant) in Side::FIGHTING.into_iter().zip(entrants) {
            let Some(entrant @ Entrant::Program(command)) = entrant else { continue };
            battle.set_outsider(side, entrant.to_string());
            match Process::start(command, move |remark| (manners.remark)(side, remark)) {
                Ok(process) => bots.push(Bot::greeted(process, side, battle, manners)),
                Err(error) => battle.input(side, Input::Forfeit(format!("it cannot be started: {error}"))),
            }
        }
        Self(bots)
    }

    /// Hears the bots that are due, and runs one tick. If `stop` is set while one is thinking, no tick is run.
    pub fn step(&mut self, battle: &mut Battle, stop: &AtomicBool) {
        let mut is_stopped = false;
        self.0.retain_mut(|bot| match bot.consult(battle, stop) {
            Ok(answer) => {
                is_stopped |= answer.is_none();
                true
            }
            Err(cause) => {
                battle.input(bot.side, Input::Forfeit(cause));
                false
            }
        });
        if !is_stopped {
            battle.step();
        }
        if let Some(outcome) = battle.sim().outcome() {
            for bot in self.0.drain(..) {
                let _ = bot.process.say(line(&Message::End(outcome)));
                bot.process.dismiss();
            }
        }
    }
}

fn clipped(text: &str) -> String {
    plain(&text.trim().chars().take(LONGEST_TEXT).collect::<String>())
}

impl Bot {
    fn greeted(process: Process, side: Side, battle: &Battle, Manners { time_limit, .. }: Manners) -> Self {
        let level = &battle.scenario().level;
        let (terrain, rules) = (&level.setup.terrain, &level.rules);
        let hello = Hello {
            protocol: PROTOCOL,
            side,
            ticks_per_second: TICKS_PER_SECOND,
            map: terrain.cells().chunks(terrain.size().width.into()).map(<[_]>::to_vec).collect(),
            terrain: rules.terrains().map(|(_, terrain)| terrain.into()).collect(),
            classes: rules.classes().map(|(_, class)| class.into()).collect(),
            patrols: level.posts[side].iter().map(|post| post.patrol.clone()).collect(),
            rules: rules.sources().files().map(|source| source.text.clone()).collect(),
        };
        let _ = process.say(line(&Message::Hello(hello)));
        let known = Arc::new(Map::new(terrain.clone(), rules));
        Self { side, process, time_limit, interval: None, due: 0, known, percepts: Vec::new(), refused: Vec::new() }
    }

    /// Gives the battle this tick's orders, if any are due. Returns `None` if stopped, and fails with the cause of a forfeit.
    fn consult(&mut self, battle: &mut Battle, stop: &AtomicBool) -> Result<Option<()>, String> {
        if self.interval.is_none() {
            let Some(ready) = self.hear::<Ready>(START_UP, stop)? else { return Ok(None) };
            if ready.protocol != PROTOCOL {
                return Err(format!("it speaks protocol {}, and this is protocol {PROTOCOL}", ready.protocol));
            }
            let interval = Some(ready.interval.unwrap_or(1)).filter(|ticks| (1..=LONGEST_INTERVAL).contains(ticks));
            self.interval = Some(interval.ok_or(format!("its `interval` is not from 1 to {LONGEST_INTERVAL}"))?);
        }
        let (now, seen) = (battle.sim().tick(), battle.sim().observation(self.side));
        self.percepts.extend_from_slice(&seen.percepts);
        if now < self.due {
            return Ok(Some(()));
        }
        let sight = Sight::of(seen, &self.known, std::mem::take(&mut self.percepts), std::mem::take(&mut self.refused));
        (self.known, self.due) = (seen.map.clone(), now + self.interval.unwrap_or(1));
        self.process.say(line(&Message::Observation(Box::new(sight))))?;
        let Some(answer) = self.hear::<Answer>(1, stop)? else { return Ok(None) };
        let most = ORDERS_A_SOLDIER * (seen.squad.len() + 4);
        if answer.tick != now {
            Err(format!("it answered for tick {} when asked about tick {now}", answer.tick))
        } else if answer.orders.len() > most {
            Err(format!("it sent {} orders at once, past the limit of {most}", answer.orders.len()))
        } else {
            self.pass_on(answer, battle).map(Some)
        }
    }

    fn hear<T: DeserializeOwned>(&mut self, patience: u32, stop: &AtomicBool) -> Result<Option<T>, String> {
        let Some(line) = self.process.listen(self.time_limit.map(|limit| limit * patience), stop)? else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&line);
        let nonsense = |error: serde_json::Error| {
            let quoted: String = clipped(&text).chars().take(60).collect();
            format!("it sent `{quoted}`, which is not an answer: {}", clipped(&error.to_string()))
        };
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map(Some).map_err(nonsense)
    }

    fn pass_on(&mut self, answer: Answer, battle: &mut Battle) -> Result<(), String> {
        let audit = Audit::of_level(&battle.scenario().level);
        for (index, directive) in answer.orders.into_iter().enumerate() {
            let mut command = directive.command()?;
            if let Some(Command::Order(_, Order::Say(words))) = &mut command {
                *words = clipped(words).into();
            }
            let (seen, rules) = (battle.sim().observation(self.side), battle.sim().rules());
            if let Some(Err(reason)) = command.as_ref().map(|command| command.check(seen, rules)) {
                self.refused.push(Refused { index, reason, message: reason.to_string() });
            } else if let Some(why) = directive.why {
                let what = directive.what.or(command.as_ref().map(in_words)).unwrap_or_default();
                battle.input(
                    self.side,
                    Input::Explain { member: directive.unit, what: clipped(&what), why: clipped(&why) },
                );
            }
            // An illegal one is passed on too, for the log, unless it names what could never exist.
            command
                .filter(|command| audit.check(command).is_ok())
                .into_iter()
                .for_each(|command| battle.input(self.side, Input::Command(command)));
        }
        Ok(())
    }
}

/// A command as the bot wrote it, less the quotes and braces.
fn in_words(command: &Command) -> String {
    let written = if let Command::Order(_, order) = command { line(order) } else { line(command) };
    String::from_utf8_lossy(&written).replace(['"', '{', '}'], "").replacen(':', " ", 1)
}
