use super::*;

/// The chance of blue's first shot, with a rifle that would otherwise never miss.
fn chance(drawing: &str, ducks: bool) -> f64 {
    let mut drill = Sketch::new(drawing).rules(SURE_RIFLE).rules("sight.cone = 360").drill();
    if ducks {
        drill.order(Red, 0, Order::Duck);
    }
    drill.attack(Blue, 0, 0).until(|drill| !drill.shots().is_empty());
    drill.chances()[0]
}

#[test]
fn low_cover_protects_only_whoever_is_just_behind_it() {
    assert!(chance("R.....=r", false) <= 1.0 / 3.0);
    assert_eq!(chance("R....=.r", false), 1.0);
    assert_eq!(chance("R=.....r", false), 1.0);
}

#[test]
fn a_flank_defeats_cover_even_against_someone_ducking() {
    for ducks in [false, true] {
        assert_eq!(chance("=r .. .. .. .R", ducks), 1.0);
        assert_eq!(chance("=r....R", ducks), 1.0);
    }
}

#[test]
fn nothing_from_the_front_reaches_someone_ducking_but_a_rush_does() {
    assert_eq!(chance("R.....=r", true), 0.0);
    assert_eq!(chance("R=r", true), 1.0);
}

#[test]
fn ducking_is_no_help_in_the_open() {
    assert_eq!(chance("R......r", true), 1.0);
}

#[test]
fn the_corner_of_a_wall_is_cover() {
    assert!(chance("R...... ....... ....... ......# ......r", false) < 1.0);
}

#[test]
fn rubble_is_light_cover_from_every_side() {
    let (front, back) = (chance("R....:r:.....", false), chance(".....:r:....R", false));
    assert!(chance("R.....=r", false) < front && front < 1.0);
    assert_eq!(front, back);
}

#[test]
fn a_soldier_lasts_at_least_three_times_as_long_in_cover() {
    let mean_ticks = |drawing: &str| {
        let level = Sketch::new(drawing).level();
        let ticks = |seed| Drill::new(&level, seed).attack(Blue, 0, 0).run(600).sim.tick();
        (0..30).map(ticks).sum::<Tick>() / 30
    };
    let (open, covered) = (mean_ticks("R.......r"), mean_ticks("R......=r"));
    assert!((20..=45).contains(&open) && covered >= 3 * open, "{open} ticks in the open, {covered} in cover");
}
