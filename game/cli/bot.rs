//! `fireteam bot`, and the options of the commands that run bots.

use std::io::Write;
use std::time::Duration;

use super::{Failure, note};
use crate::ai::Player;
use crate::battle::bots::{Manners, serve};
use crate::content::Library;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Who plays
    player: Player,
    /// The seed of its own choices. It is never told the match's
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        Ok(serve(&self.player, self.seed, library, std::io::stdin().lock(), out)?)
    }
}

#[derive(clap::Args)]
pub(super) struct BotTime {
    /// How long an exec: bot has for each answer; 0 lifts the limit, for debugging
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    bot_time: Duration,
}

impl BotTime {
    pub fn manners(&self) -> Manners {
        let time_limit = Some(self.bot_time).filter(|limit| !limit.is_zero());
        Manners { time_limit, remark: |side, remark| note(format_args!("{side}: {remark}")) }
    }
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.trim().parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number from 0 to 3600")
}
