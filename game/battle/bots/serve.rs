//! The bot's end of the protocol, for a built-in player.

use std::io::{ErrorKind, Read, Write};
use std::sync::Arc;

use serde::Serialize;

use super::PROTOCOL;
use super::process::lines;
use super::protocol::{Answer, Directive, Hello, Message, Ready, line};
use crate::ai::{Doctrine, Player, Post, Team};
use crate::battle::Audit;
use crate::battle::audit::survives;
use crate::battle::snapshot::rules_of;
use crate::content::{Bundle, Diagnostic, Diagnostics, Kind, Library, Source};
use crate::grid::{Grid, MAX_SIDE, Regions, Size};
use crate::sim::Map;
use crate::sim::rules::Rules;

const LONGEST_MESSAGE: usize = 16 << 20;

fn fault(cause: impl std::fmt::Display) -> Diagnostics {
    Diagnostic::error(format!("the host broke the protocol: {cause}")).help("see docs/bots.md").into()
}

/// Plays one battle for whoever is at the other end. `seed` is of the player's own dice.
pub fn serve(
    player: &Player,
    seed: u64,
    library: &Library,
    input: impl Read,
    out: &mut impl Write,
) -> Result<(), Diagnostics> {
    let mut library = library.clone();
    let profile = library.open(Kind::Profile, &player.profile)?;
    let mut messages = lines(input, LONGEST_MESSAGE).map(|line| match line.len() > LONGEST_MESSAGE {
        true => Err(fault("it sent a line past the limit of 16 MiB")),
        false => serde_json::from_slice::<Message>(&line).map_err(fault),
    });
    let Some(Message::Hello(hello)) = messages.next().transpose()? else { return Err(fault("it did not say hello")) };
    let (rules, map) = ground(&hello)?;
    let doctrine = Arc::new(Doctrine::load(&profile, player.skill.unwrap_or_default(), &library, &rules)?);
    let posts: Vec<Post> = hello.patrols.into_iter().map(|patrol| Post { patrol, ..Post::default() }).collect();
    let mut is_heard = send(&Ready { protocol: PROTOCOL, interval: Some(1) }, out)?;

    let (mut ground, mut team) = ((Arc::new(map.clone()), Arc::new(Regions::of(map.costs()))), None);
    while is_heard && let Some(Message::Observation(sight)) = messages.next().transpose()? {
        Audit::of_rules(&rules).check(&sight).map_err(fault)?;
        let seen =
            sight.into_observation(hello.side, ground, &rules).ok_or_else(|| fault("a change is off the map"))?;
        Audit::of_rules(&rules).knowing(&seen).check(&(&seen.squad, &seen.contacts, &seen.percepts)).map_err(fault)?;
        let (mut commands, mut reasons) = (Vec::new(), Vec::new());
        let think = || {
            let team = team.get_or_insert_with(|| Team::new(doctrine.clone(), rules.clone(), &posts, &seen, seed));
            team.enlist(&seen);
            team.think(&seen, &mut commands);
            reasons = team.decisions();
        };
        if !survives(think) {
            return Err(fault(format_args!("what it says of tick {} cannot be", seen.tick)));
        }
        let reasons = reasons.into_iter().map(|made| Directive::explaining(made.member, made.what, made.why));
        let orders = reasons.chain(commands.into_iter().map(Into::into)).collect();
        is_heard = send(&Answer { tick: seen.tick, orders }, out)?;
        ground = (seen.map, seen.regions);
    }
    Ok(())
}

/// Returns false if the host has stopped listening.
fn send(message: &impl Serialize, out: &mut impl Write) -> Result<bool, Diagnostic> {
    match out.write_all(&line(message)).and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Diagnostic::error(format!("cannot answer the host: {error}"))),
    }
}

/// The host's rules and its map.
fn ground(hello: &Hello) -> Result<(Arc<Rules>, Map), Diagnostics> {
    if hello.protocol != PROTOCOL {
        return Err(fault(format_args!("it speaks protocol {}, and this is protocol {PROTOCOL}", hello.protocol)));
    }
    let mut bundle = Bundle::default();
    bundle.note_layers(
        Kind::Rules,
        &hello.rules.iter().map(|text| Source::new("the host's rules", text)).collect::<Vec<_>>(),
    );
    let rules = rules_of(&bundle, &mut true)?;
    Audit::of_rules(&rules).check(&hello.map).map_err(fault)?;
    let (width, height) = (hello.map.first().map_or(0, Vec::len), hello.map.len());
    if width == 0 || width.max(height) > MAX_SIDE || hello.map.iter().any(|row| row.len() != width) {
        return Err(fault("its map is not a rectangle of at most 512×512 tiles"));
    }
    let terrain =
        Grid::from_fn(Size::new(width as u16, height as u16), |tile| hello.map[tile.y as usize][tile.x as usize]);
    Ok((rules.clone(), Map::new(terrain, &rules)))
}
