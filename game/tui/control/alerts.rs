//! What is worth stopping the clock for.

use std::collections::BTreeMap;

use super::{Known, targets};
use crate::battle::live::{Cue, Handle};
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Member, Side, TICKS_PER_SECOND, Tick};
use crate::tui::words;

/// A contact lost for this long is news when found again, and so is being aimed at.
const LONG_AGO: Tick = 15 * TICKS_PER_SECOND;

/// After one stop, all but casualties and grenades wait this long, so that a fight does not open in a stutter.
const BREATH: Tick = 3 * TICKS_PER_SECOND / 2;

/// A kind of event that stops a turn, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Alert {
    Casualty,
    Grenade,
    Contact,
    AimedAt,
    Failure,
    News,
}

impl Alert {
    pub fn label(self) -> &'static str {
        match self {
            Self::Casualty => "a casualty",
            Self::Grenade => "a grenade nearby",
            Self::Contact => "a new contact",
            Self::AimedAt => "a soldier aimed at in the open",
            Self::Failure => "a failed order",
            Self::News => "news of the mission",
        }
    }
}

/// A set of [`Alert`]s.
#[derive(Clone, Copy, Debug)]
pub struct Alerts(u8);

impl Alerts {
    pub const ALL: Self = Self(u8::MAX);
    pub const NONE: Self = Self(0);

    pub fn contains(self, alert: Alert) -> bool {
        self.0 >> alert as u8 & 1 == 1
    }

    pub fn toggled(self, alert: Alert) -> Self {
        Self(self.0 ^ 1 << alert as u8)
    }
}

impl FromIterator<Alert> for Alerts {
    fn from_iter<I: IntoIterator<Item = Alert>>(alerts: I) -> Self {
        Self(alerts.into_iter().fold(0, |bits, alert| bits | 1 << alert as u8))
    }
}

impl Default for Alerts {
    fn default() -> Self {
        Self::NONE.toggled(Alert::Contact).toggled(Alert::Casualty)
    }
}

/// One event worth stopping for.
pub struct Warning {
    pub alert: Alert,
    pub text: String,
    /// Where it happened and where it came from, for the camera.
    pub places: Option<(Tile, Tile)>,
}

/// Looks through each frame for alerts.
#[derive(Default)]
pub struct Lookout {
    /// When each soldier was last aimed at in the open.
    aimed_at: BTreeMap<Member, Tick>,
    /// Where the latest round at each tile came from.
    incoming: BTreeMap<Tile, Tile>,
    last_stop: Option<Tick>,
    /// The most pressing alert that is waiting out the breath.
    held: Option<Warning>,
}

impl Lookout {
    /// The most pressing of the wanted alerts in a new frame.
    pub fn scan(&mut self, known: Known<'_>, wanted: Alerts) -> Option<Warning> {
        let (held, now) = (self.held.take(), known.frame.tick);
        let alerts = known.frame.cues.iter().filter_map(|(_, cue)| self.judge(cue, known)).chain(held);
        self.held = alerts.filter(|warning| wanted.contains(warning.alert)).min_by_key(|warning| warning.alert);
        let is_rested = self.last_stop.is_none_or(|then| now >= then + BREATH);
        let warning = self.held.take_if(|warning| is_rested || warning.alert <= Alert::Grenade)?;
        self.last_stop = Some(now);
        Some(warning)
    }

    fn judge(&mut self, cue: &Cue, known: Known<'_>) -> Option<Warning> {
        let Known { frame, seen, level, rules, .. } = known;
        let name = |who: &Handle| frame.figure(*who).map(|figure| words::name(figure, level));
        let tile = |who: &Handle| frame.figure(*who).map(|figure| figure.tile);
        let nearest_friend =
            |to: Tile| seen.standing().map(|friend| friend.tile()).min_by_key(|tile| to.distance_squared(*tile));
        let (alert, text, places) = match cue {
            Cue::Shot { from, to, .. } => {
                self.incoming.insert(to.tile(), from.tile());
                return None;
            }
            Cue::Down(who) => {
                let at = tile(who)?;
                (Alert::Casualty, format!("{} is down", name(who)?), Some((at, *self.incoming.get(&at).unwrap_or(&at))))
            }
            Cue::Lobbed(GearKind::Grenade, at) => {
                let radius = seen.lobs.iter().find(|lob| lob.to == *at)?.radius;
                let friend = nearest_friend(*at).filter(|friend| friend.within(*at, radius + 1))?;
                (Alert::Grenade, "grenade!".into(), Some((*at, friend)))
            }
            Cue::Spotted(who, lapse) if lapse.is_none_or(|lapse| lapse >= LONG_AGO) => {
                let enemy = frame.figure(*who).filter(|figure| figure.is_standing() && figure.side != Side::Neutral)?;
                let text = if enemy.ghost.is_some() {
                    "contact, out of sight".into()
                } else {
                    format!("contact: {}", name(who)?)
                };
                (Alert::Contact, text, Some((enemy.tile, nearest_friend(enemy.tile)?)))
            }
            Cue::AimedAt(victim @ Handle::Member(_, member), by) => {
                let at = tile(victim)?;
                targets::cover_at(at, known).filter(|cover| *cover < rules.combat.solid_cover)?;
                if self.aimed_at.insert(*member, frame.tick).is_some_and(|then| frame.tick - then < LONG_AGO) {
                    return None;
                }
                (Alert::AimedAt, format!("{} is aimed at in the open", name(victim)?), Some((at, tile(by)?)))
            }
            Cue::Failed(who, why) => {
                let text = format!(
                    "{} cannot: {}",
                    who.as_ref().and_then(name).unwrap_or("you".into()),
                    crate::content::plain(why)
                );
                (Alert::Failure, text, who.as_ref().and_then(tile).map(|at| (at, at)))
            }
            Cue::News(news) => (Alert::News, words::news(news, level), None),
            _ => return None,
        };
        Some(Warning { alert, text, places })
    }
}
