use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use fireteam::content::Library;
use fireteam::grid::{CostMap, Regions, Size, Tile};
use fireteam::levels::Level;
use fireteam::levels::generate::Recipe;
use fireteam::sim::rules::Rules;
use fireteam::sim::{Map, Mode, ObjectiveKind, Placement, Side};
use proptest::prelude::*;
use strum::IntoEnumIterator;

use crate::support::{at, cases};

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Arc::new(Rules::load(&Library::default()).unwrap()));

fn generate(recipe: &Recipe) -> Level {
    let file = recipe.file().unwrap_or_else(|fault| panic!("{fault}"));
    Level::load_with(&file, &Library::default(), RULES.clone()).unwrap_or_else(|faults| panic!("{faults}"))
}

fn usual(mode: Mode, seeds: u64) -> impl Iterator<Item = Level> {
    (0..seeds).map(move |seed| generate(&Recipe { mode, seed, ..Recipe::default() }))
}

fn squad(level: &Level, side: Side) -> Vec<Placement> {
    level.setup.soldiers.iter().copied().filter(|soldier| soldier.side == side).collect()
}

fn places(level: &Level, kind: ObjectiveKind) -> Vec<Tile> {
    level.setup.mission.objectives.iter().filter(|place| place.kind == kind).map(|place| place.tile).collect()
}

/// Asserts what holds for every generated level.
fn assert_sound(recipe: &Recipe) {
    let level = generate(recipe);
    assert!(level.warnings.all().is_empty(), "{}", level.warnings);
    let map = Map::new(level.setup.terrain.clone(), &level.rules);
    let (size, regions) = (map.size(), Regions::of(map.costs()));
    let (blue, red) = (squad(&level, Side::Blue), squad(&level, Side::Red));
    assert_eq!((Some(blue.len() as u32), Some(size)), (recipe.units, recipe.size), "{recipe}");
    assert!(
        size.tiles().all(|tile| !map.costs().is_passable(tile) || regions.connects(blue[0].tile, tile)),
        "{recipe}"
    );
    assert!(blue.iter().all(|blue| red.iter().all(|red| !map.sight().line_is_clear(blue.tile, red.tile))), "{recipe}");
    if matches!(recipe.mode, Mode::Elimination | Mode::Control) {
        let image = |tile: Tile| at(size.width as i16 - 1 - tile.x, size.height as i16 - 1 - tile.y);
        assert!(size.tiles().all(|tile| map.terrain()[tile] == map.terrain()[image(tile)]), "{recipe}");
        let mirrored = |blue: &Placement| Placement {
            side: Side::Red,
            tile: image(blue.tile),
            facing: blue.facing.turned(128),
            ..*blue
        };
        assert_eq!(blue.iter().map(mirrored).collect::<Vec<_>>(), red, "{recipe}");
        let points = places(&level, ObjectiveKind::Point);
        assert!(points.iter().all(|point| points.contains(&image(*point))), "{recipe}");
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_recipe_that_is_accepted_gives_a_sound_level(
        seed: u64,
        (width, height) in prop_oneof![(16..22u16, 12..18u16), (16..70u16, 12..50u16)],
        wanted in prop_oneof![1..12u32, 1..300u32],
    ) {
        for mode in Mode::iter() {
            let recipe = |units| Recipe { mode, seed, size: Some(Size::new(width, height)), units: Some(units), squad: Vec::new() };
            assert_sound(&(1..=wanted).rev().map(recipe).find(|recipe| recipe.check().is_ok()).unwrap());
        }
    }
}

#[test]
fn the_smallest_and_the_largest_battles_fit() {
    for (mode, (side, units)) in Mode::iter().flat_map(|mode| [(mode, (16, 8)), (mode, (512, 1000))]) {
        assert_sound(&Recipe { mode, size: Some(Size::new(side, side)), units: Some(units), ..Recipe::default() });
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_its_cause() {
    for (name, cause) in [
        ("generated:0:16x16:200", "holds at most 21 soldiers a side"),
        ("generated:0:8x8", "too small"),
        ("generated:0:513x20", "512×512"),
        ("generated:0:512x512:1001", "2,000 soldiers"),
        ("generated:0:0", "needs a soldier"),
        ("generated:contrl", "did you mean `control`?"),
        ("generated:1:2:medic:3", "out of place"),
    ] {
        let fault = Recipe::named(name).unwrap().and_then(|recipe| recipe.file()).unwrap_err();
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
}

#[test]
fn a_name_gives_back_its_recipe() {
    let squad = vec!["medic".to_owned(), "scout".to_owned()];
    let full = Recipe { mode: Mode::Rescue, seed: u64::MAX, size: Some(Size::new(30, 20)), units: Some(4), squad };
    for recipe in
        [Recipe::default(), Recipe { size: None, ..full.clone() }, Recipe { units: None, ..full.clone() }, full]
    {
        assert_eq!(Recipe::named(&recipe.to_string()), Some(Ok(recipe)));
    }
    assert_eq!(Recipe::named("generated.toml"), None);
}

#[test]
fn maps_vary_by_seed_and_have_the_makings_of_a_firefight() {
    let mut maps = BTreeSet::new();
    let mut complete = 0;
    for level in usual(Mode::Elimination, 40) {
        let terrain = &level.setup.terrain;
        let kinds: BTreeSet<u8> = terrain.cells().iter().map(|id| id.0).collect();
        complete += usize::from(kinds.len() == 8);
        maps.insert(format!("{terrain:?}"));
        assert!(squad(&level, Side::Blue).iter().map(|soldier| soldier.class).collect::<BTreeSet<_>>().len() >= 4);
    }
    assert!(maps.len() == 40 && complete >= 38, "{} maps, {complete} with all eight terrains", maps.len());
}

#[test]
fn no_single_door_is_the_only_way_between_the_bases_or_into_a_building() {
    for level in Mode::iter().flat_map(|mode| usual(mode, 6)) {
        let (terrain, base) = (&level.setup.terrain, level.setup.mission.bases[Side::Blue].unwrap());
        let cost = |tile| level.rules.terrain(terrain[tile]).cost as u8;
        for door in terrain.size().tiles().filter(|tile| level.rules.terrain(terrain[*tile]).opened.is_some()) {
            let regions =
                Regions::of(&CostMap::from_fn(terrain.size(), |tile| if tile == door { 0 } else { cost(tile) }));
            // A back room may have one door.
            let cut_off =
                terrain.size().tiles().filter(|tile| cost(*tile) > 0 && !regions.connects(base, *tile)).count();
            assert!(cut_off <= 50, "the door at {door} of {} shuts off {cut_off} tiles", level.file.name);
        }
    }
}

#[test]
fn demolition_has_two_sites_apart_on_the_half_of_red() {
    for level in usual(Mode::Demolition, 20) {
        let [a, b] = places(&level, ObjectiveKind::Site)[..] else { panic!("two sites") };
        assert!(a.x.min(b.x) >= level.setup.terrain.size().centre().x && a.steps(b) >= 8, "{}", level.file.name);
    }
}

#[test]
fn rescue_has_a_captive_among_patrols_and_an_exit_at_the_base() {
    for level in usual(Mode::Rescue, 20) {
        assert!(places(&level, ObjectiveKind::Captive)[0].x > level.setup.terrain.size().centre().x);
        assert_eq!(places(&level, ObjectiveKind::Exit).pop(), level.setup.mission.bases[Side::Blue]);
        let patrols = |side| level.posts[side].iter().filter(|post| post.patrol.len() >= 3).count();
        assert!(level.setup.unaware[Side::Red] && patrols(Side::Red) >= 1 && patrols(Side::Neutral) >= 1);
    }
}

#[test]
fn survival_has_blue_in_the_middle_and_rising_waves_from_the_edges() {
    for level in usual(Mode::Survival, 20) {
        let centre = level.setup.terrain.size().centre();
        assert!(squad(&level, Side::Blue).iter().all(|soldier| soldier.tile.steps(centre) <= 4));
        let sizes: Vec<usize> = level.waves.iter().map(|wave| wave.classes.len()).collect();
        assert!(sizes.is_sorted() && sizes.first() < sizes.last());
        assert!(level.waves.iter().flat_map(|wave| &wave.entries).all(|entry| entry.steps(centre) >= 15));
    }
}
