//! What a side knows and intends, drawn on the map.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::text::{Line, Span};

use super::Insight;
use super::layers::LAYERS;
use crate::ai::adu::Adu;
use crate::ai::knowledge::Threat;
use crate::grid::{MAX_RADIUS, Tile};
use crate::sim::{Side, SoldierId, TICKS_PER_SECOND, Who};
use crate::tui::Theme;
use crate::tui::field::{Camera, Mark};
use crate::tui::theme::{Hue, Ink, Wash};

pub const COVER_STEPS: [u32; 3] = [20, 45, 70];
/// The chances of an enemy on one tile at which its shades begin.
const BELIEF_STEPS: [f32; 3] = [0.01, 0.03, 0.08];
const HUES: [Hue; 5] = [Hue::Blue, Hue::Green, Hue::Violet, Hue::Amber, Hue::Red];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Belief,
    Missions,
    Routes,
    Sight,
    Cover,
    Regions,
    /// An index into [`LAYERS`].
    Layer(usize),
}

impl Overlay {
    pub fn all() -> impl Iterator<Item = Self> {
        let own = [Self::Belief, Self::Missions, Self::Routes, Self::Sight, Self::Cover, Self::Regions];
        own.into_iter().chain((0..LAYERS.len()).map(Self::Layer))
    }

    /// Its name, and a line about it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Belief => ("belief", "where it thinks the enemy is, and the truth"),
            Self::Missions => ("missions", "its groups, and where each is sent"),
            Self::Routes => ("routes", "the ways that it has planned"),
            Self::Sight => ("sight", "the cones that its soldiers see"),
            Self::Cover => ("cover", "against the nearest enemy that it knows of"),
            Self::Regions => ("regions", "the navigation mesh, and its chokepoints"),
            Self::Layer(index) => (LAYERS[index].name, LAYERS[index].about),
        }
    }
}

/// One overlay of one side, at one moment.
pub struct Chart<'a> {
    pub overlay: Overlay,
    pub side: Side,
    pub insight: &'a Insight,
    pub theme: Theme,
}

impl Chart<'_> {
    pub fn title(&self) -> String {
        format!("{}'s {}", self.side, self.overlay.words().0)
    }

    pub fn legend(&self) -> Line<'static> {
        let (theme, glyphs, own) = (self.theme, self.theme.glyphs(), Ink::Team(self.side));
        let swatch =
            |hue, shade| Span::styled(String::from_iter([' ', theme.shade(shade)]), theme.wash(Wash::Heat(hue, shade)));
        let sign = |glyph: char, ink| theme.span(glyph.to_string(), ink);
        let keys: Vec<(Span<'static>, String)> = match self.overlay {
            Overlay::Belief => vec![
                (sign(glyphs.noise, Ink::Noise), "maybe".into()),
                (swatch(Hue::Violet, 1), "likely".into()),
                (sign('?', Ink::Banner), "likeliest".into()),
                (sign(glyphs.dashes[0], Ink::Key), "to the truth".into()),
            ],
            Overlay::Missions => vec![
                (theme.span("r1", Ink::Title), "in group 1".into()),
                (sign(glyphs.dashes[0], own), "from the group".into()),
                (sign(glyphs.waypoint, Ink::Key), "to its mission".into()),
            ],
            Overlay::Routes => vec![
                (sign(glyphs.step, Ink::Route), "a group's route".into()),
                (sign(glyphs.dashes[0], own), "a soldier's".into()),
                (sign(glyphs.waypoint, own), "where they are heading".into()),
            ],
            Overlay::Sight => {
                (0..3).map(|shade| (swatch(Hue::of(self.side), shade), format!("seen by {}", shade + 1))).collect()
            }
            Overlay::Cover => {
                (0..).zip(COVER_STEPS).map(|(shade, step)| (swatch(Hue::Green, shade), format!("{step}%+"))).collect()
            }
            Overlay::Regions => {
                vec![(swatch(Hue::Green, 0), "a region".into()), (sign(glyphs.goal, Ink::Key), "a chokepoint".into())]
            }
            Overlay::Layer(index) => {
                let layer = &LAYERS[index];
                (0..)
                    .zip(layer.steps)
                    .map(|(shade, step)| (swatch((layer.hue)(self.side), shade), format!("{step}+")))
                    .collect()
            }
        };
        let keys = keys
            .into_iter()
            .flat_map(|(sign, meaning)| [Span::raw("  "), sign, theme.span(format!(" {meaning}"), Ink::Text)]);
        [theme.span(format!(" {}", self.title()), Ink::Soldier(self.side))].into_iter().chain(keys).collect()
    }

    /// The same in words, for what may be off screen.
    pub fn notes(&self) -> Vec<(String, Ink)> {
        let (cast, (team, seen)) = (self.insight.cast(), self.insight.side(self.side));
        match self.overlay {
            Overlay::Belief => {
                let note = |id| {
                    let guess = self.guess(id).map(|(_, guess)| guess);
                    (
                        format!("{}: {}", cast.soldier(id), guess.as_deref().unwrap_or("no idea")),
                        if guess.is_some() { Ink::Text } else { Ink::Faint },
                    )
                };
                self.enemies().map(note).collect()
            }
            Overlay::Missions => {
                let groups = team.chain_of_command().active_groups();
                let mission = |id, task| cast.task(task, Adu::Group(id), seen.side, team);
                groups
                    .map(|(id, group)| (format!("{} {}", id.0 + 1, mission(id, &group.assignment.task)), Ink::Text))
                    .collect()
            }
            Overlay::Layer(index) => {
                vec![
                    (LAYERS[index].about.into(), Ink::Text),
                    (format!("{}(place) in a brain", LAYERS[index].sense), Ink::Faint),
                ]
            }
            other => vec![(other.words().1.into(), Ink::Text)],
        }
    }

    fn enemies(&self) -> impl Iterator<Item = SoldierId> {
        let (sim, enemy) = (self.insight.battle.sim(), self.side.enemy().unwrap_or(self.side));
        sim.observation(enemy).standing().map(move |soldier| sim.id_of(enemy, Who::Friend(soldier.identity.member)))
    }

    /// What the side makes of an enemy: its contact, and where it has them in words.
    fn guess(&self, id: SoldierId) -> Option<(&Threat, String)> {
        let (sim, (team, seen)) = (self.insight.battle.sim(), self.insight.side(self.side));
        let threat =
            team.knowledge().threats().iter().find(|threat| sim.id_of(self.side, Who::Contact(threat.id)) == id)?;
        let (contact, place) = (seen.contact(threat.id), self.insight.cast().place(threat.tile));
        let (age, error) =
            ((seen.tick - contact.sensed_at) / TICKS_PER_SECOND, threat.tile.range(sim.soldier(id).tile()));
        let place = place.trim_start_matches("the ").trim_start_matches("point ");
        Some((
            threat,
            if contact.in_sight { format!("{place}, seen") } else { format!("{place}? {age} s old, off by {error}") },
        ))
    }

    pub fn marks(&self, camera: &Camera) -> Vec<Mark> {
        let (seen, glyphs) = (self.insight.side(self.side).1, self.theme.glyphs());
        let (team, map) = (self.insight.side(self.side).0, &seen.map);
        let is_open = |tile: &Tile| map.size().contains(*tile) && map.costs().is_passable(*tile);
        let tiles: Vec<Tile> = camera.tiles().filter(is_open).collect();
        let shaded = |hue, shades: &mut dyn Iterator<Item = Option<usize>>| {
            tiles.iter().zip(shades).filter_map(|(tile, shade)| Some(Mark::Heat(*tile, hue, shade?))).collect()
        };
        let mut marks: Vec<Mark> = match self.overlay {
            Overlay::Belief => return self.belief(),
            Overlay::Missions => return self.missions(),
            Overlay::Routes => return self.routes(),
            Overlay::Layer(index) => {
                let (layer, values) = (&LAYERS[index], team.sense_on(LAYERS[index].sense, &tiles, seen));
                shaded((layer.hue)(self.side), &mut values.into_iter().map(|value| layer.shade(value)))
            }
            Overlay::Sight => {
                let near = seen.standing().filter(|own| camera.nearest(own.tile()).within(own.tile(), MAX_RADIUS));
                let views: Vec<_> = near.map(|own| own.eyes(self.insight.battle.sim().rules()).view(map)).collect();
                let watchers =
                    |tile: &Tile| views.iter().filter(|view| view.contains(*tile)).take(3).count().checked_sub(1);
                shaded(Hue::of(self.side), &mut tiles.iter().map(watchers))
            }
            Overlay::Cover => {
                let expected =
                    self.side.enemy().and_then(|enemy| seen.mission.bases[enemy]).unwrap_or(map.size().centre());
                let cover = |tile: &Tile| {
                    let threats = team.knowledge().threats().iter().map(|threat| threat.tile);
                    let from = threats.min_by_key(|threat| threat.distance_squared(*tile)).unwrap_or(expected);
                    COVER_STEPS.iter().rposition(|step| map.cover_from(*tile, from) >= *step)
                };
                shaded(Hue::Green, &mut tiles.iter().map(cover))
            }
            Overlay::Regions => {
                // Each region takes the first colour that no neighbour before it has.
                let mut colours: Vec<usize> = Vec::new();
                for region in 0..seen.regions.all().len() {
                    let is_free = |colour: &usize| {
                        seen.regions.portals(region).iter().all(|way| colours.get(way.to) != Some(colour))
                    };
                    colours.push((0..HUES.len()).find(is_free).unwrap_or(0));
                }
                let painted = tiles.iter().filter_map(|tile| Some((*tile, colours[seen.regions.at(*tile)?])));
                let portals =
                    (0..colours.len()).flat_map(|region| seen.regions.portals(region)).filter(|way| way.is_chokepoint);
                let shade = |colour: usize| if self.theme.has_shades() { 0 } else { colour % 4 };
                let painted = painted.map(|(tile, colour)| Mark::Heat(tile, HUES[colour], shade(colour)));
                painted.chain(portals.map(|way| Mark::Sign(way.at, glyphs.goal, Ink::Key))).collect()
            }
        };
        // Soldiers would be hard to read on the brighter shades.
        let taken = self.taken();
        marks.retain(|mark| !matches!(mark, Mark::Heat(tile, _, 2..) if taken.contains(tile)));
        marks
    }

    /// The tiles that someone is on.
    fn taken(&self) -> BTreeSet<Tile> {
        self.insight.battle.sim().soldiers().iter().map(|soldier| soldier.tile()).collect()
    }

    fn belief(&self) -> Vec<Mark> {
        let taken = self.taken();
        let (cast, (team, seen)) = (self.insight.cast(), self.insight.side(self.side));
        let (mut chances, mut signs) = (BTreeMap::<Tile, f32>::new(), Vec::new());
        for id in self.enemies() {
            let Some((threat, _)) = self.guess(id) else { continue };
            let (contact, truth) = (seen.contact(threat.id), cast.sim.soldier(id).tile());
            if contact.in_sight {
                continue;
            }
            if let Some(possible) = team.knowledge().possible(contact) {
                let each = threat.confidence / possible.count().max(1) as f32;
                possible.tiles().for_each(|tile| *chances.entry(tile).or_default() += each);
            }
            signs.extend((!taken.contains(&threat.tile)).then_some(Mark::Sign(threat.tile, '?', Ink::Banner)));
            signs.extend([
                Mark::Line(threat.tile, truth, Ink::Key),
                Mark::Sign(truth, self.theme.glyphs().waypoint, Ink::Key),
                Mark::Label(threat.tile, format!("{} {:.0}%", cast.soldier(id), 100.0 * threat.confidence), Ink::Key),
            ]);
        }
        let ground =
            chances.into_iter().map(|(tile, chance)| match BELIEF_STEPS.iter().rposition(|step| chance >= *step) {
                Some(shade) => Mark::Heat(tile, Hue::Violet, shade),
                None => Mark::Stipple(tile, self.theme.glyphs().noise, Ink::Noise),
            });
        ground.chain(signs).collect()
    }

    fn missions(&self) -> Vec<Mark> {
        let (cast, (team, seen)) = (self.insight.cast(), self.insight.side(self.side));
        let mut marks = Vec::new();
        for (id, group) in team.chain_of_command().active_groups() {
            let (task, digit) =
                (&group.assignment.task, char::from_digit((u32::from(id.0) + 1) % 10, 10).unwrap_or('?'));
            let standing = group.members.iter().map(|member| seen.friend(*member)).filter(|own| own.is_standing());
            marks.extend(standing.map(|own| Mark::Beside(own.tile(), digit)));
            if let Some(place) = task.place {
                marks.push(Mark::Line(group.centre, place, Ink::Team(self.side)));
                marks.push(Mark::Sign(place, self.theme.glyphs().waypoint, Ink::Key));
            }
            let label = format!("{} {}", id.0 + 1, cast.task(task, Adu::Group(id), self.side, team));
            marks.push(Mark::Label(group.centre, label, Ink::Speech(self.side)));
        }
        marks
    }

    fn routes(&self) -> Vec<Mark> {
        let ((team, seen), glyphs, own) = (self.insight.side(self.side), self.theme.glyphs(), Ink::Team(self.side));
        let mut marks = Vec::new();
        for (_, group) in team.chain_of_command().active_groups() {
            let legs = group.route.get(group.progress..).unwrap_or_default().windows(2);
            marks.extend(
                legs.flat_map(|leg| leg[0].line_to(leg[1])).map(|tile| Mark::Sign(tile, glyphs.step, Ink::Route)),
            );
        }
        for soldier in seen.standing() {
            let unit = team.chain_of_command().unit(soldier.identity.member);
            let Some(end) = unit.destination.filter(|end| *end != soldier.tile()) else { continue };
            let own_route = unit.route.iter().rev().filter(|_| unit.route.first() == Some(&end)).copied();
            let stops: Vec<Tile> = [soldier.tile()].into_iter().chain(own_route).chain([end]).collect();
            let tiles = stops.windows(2).flat_map(|leg| leg[0].line_to(leg[1]));
            marks.extend(tiles.map(|tile| Mark::Stipple(tile, glyphs.dashes[0], own)));
            marks.push(Mark::Sign(end, glyphs.waypoint, own));
        }
        marks
    }
}
