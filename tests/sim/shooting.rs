use std::collections::BTreeMap;

use super::*;

#[test]
fn aiming_gives_warning_and_then_shots_come_at_the_rate_of_the_weapon() {
    let mut drill =
        Sketch::new("R.....r").rules(BLANKS).rules("weapon.rifle.aim = 0.7\nweapon.rifle.cycle = 0.4").drill();
    drill.attack(Blue, 0, 0).run(1);
    assert!(drill.percepts[Red].contains(&Percept::AimedAt(Member(0), ContactId(0))));
    assert_eq!(drill.run(15).shots(), [7, 11, 15]);
}

#[test]
fn a_shooter_turns_to_the_target_before_aiming() {
    let first_shot = |facing: &str| {
        let mut drill = Sketch::new("R.r").unit(Blue, 0, &format!("facing = '{facing}'")).drill();
        drill.attack(Blue, 0, 0).until(|drill| !drill.shots().is_empty())
    };
    assert!(first_shot("west") >= first_shot("east") + 3);
}

#[test]
fn about_four_hits_down_a_soldier_and_then_the_firing_stops() {
    let mut drill = Sketch::new("R...r#r").rules(SURE_RIFLE).drill();
    drill.attack(Blue, 0, 0).run(80);
    assert!((3..=5).contains(&drill.hits().len()));
    assert_eq!(drill.soldier(Red, 0).health.condition, Condition::Downed);
    assert_eq!(drill.soldier(Blue, 0).arms.hands, Hands::Idle);
}

#[test]
fn an_empty_magazine_is_reloaded_and_nothing_is_fired_meanwhile() {
    let rules = "weapon.rifle = { damage = 0, magazine = 3, aim = 0.1, cycle = 0.2, reload = 2.0 }";
    let mut drill = Sketch::new("R...r").rules(rules).drill();
    assert_eq!(drill.attack(Blue, 0, 0).run(28).shots(), [1, 3, 5, 26, 28]);
}

#[test]
fn a_part_used_magazine_can_be_topped_up_and_a_full_one_cannot() {
    let mut drill = Sketch::new("R...r").rules(BLANKS).drill();
    let full = drill.soldier(Blue, 0).arms.rounds;
    drill.order(Blue, 0, Order::Reload).attack(Blue, 0, 0).until(|drill| drill.shots().len() == 2);
    assert_eq!((drill.soldier(Blue, 0).arms.rounds, drill.refusals()), (full - 2, vec![Refusal::AlreadyLoaded]));
    drill.order(Blue, 0, Order::CeaseFire).order(Blue, 0, Order::Reload).run(2);
    assert!(drill.contact(Red, Blue, 0).unwrap().reloading);
    drill.until(|drill| drill.soldier(Blue, 0).arms.rounds == full);
}

#[test]
fn a_target_out_of_reach_or_out_of_line_is_refused() {
    let mut drill = Sketch::new("E...........r ############. R............").drill();
    drill.attack(Blue, 0, 0).attack(Blue, 1, 0).order(Blue, 0, Order::Attack(ContactId(9))).run(20);
    assert_eq!(drill.refusals(), [Refusal::OutOfRange, Refusal::NoLineOfFire, Refusal::NoSuchTarget]);
    assert!(drill.shots().is_empty());
}

#[test]
fn walking_spoils_the_aim_and_sprinting_prevents_it() {
    let chances = |pace: Option<Pace>| {
        let mut drill = Sketch::new("R...........r").rules(SURE_RIFLE).drill();
        if let Some(pace) = pace {
            drill.order(Blue, 0, Order::Move(at(11, 0), pace));
        }
        drill.attack(Blue, 0, 0).run(15).chances().first().copied()
    };
    assert_eq!(chances(None), Some(1.0));
    assert!(chances(Some(Walk)).unwrap() < 0.8);
    assert_eq!(chances(Some(Sprint)), None);
}

/// Whether the first round hits a soldier who is walking across the line of fire.
fn hits_a_crosser(kind: &str, lead: Option<Point>, dodges: bool) -> bool {
    let drawing = format!("...........r {}", ["............"; 12].join(" ")).replacen(" .", " R", 1);
    let rules = format!("weapon.rifle.kind = '{kind}'\nweapon.rifle.speed = 15");
    let mut drill = Sketch::new(&drawing).rules(SURE_RIFLE).rules(&rules).drill();
    drill.order(Red, 0, Order::Steer(Direction::South, Walk)).attack(Blue, 0, 0);
    if let Some(lead) = lead {
        drill.order(Blue, 0, Order::Lead(lead));
    }
    drill.until(|drill| drill.shots().len() == 1);
    if dodges {
        drill.order(Red, 0, Order::Steer(Direction::North, Walk));
    }
    !drill.order(Blue, 0, Order::CeaseFire).run(15).hits().is_empty()
}

#[test]
fn a_bullet_must_be_led_and_can_be_dodged() {
    assert!(hits_a_crosser("bullet", None, false));
    assert!(!hits_a_crosser("bullet", Some(Point::ZERO), false));
    assert!(!hits_a_crosser("bullet", None, true));
}

#[test]
fn a_laser_needs_no_lead_and_cannot_be_dodged() {
    assert!(hits_a_crosser("laser", Some(Point::ZERO), true));
}

#[test]
fn two_who_fire_at_once_both_fall() {
    let mut drill = Sketch::new("R.....r").rules(SURE_RIFLE).rules("weapon.rifle.damage = 500").drill();
    assert_eq!(drill.attack(Blue, 0, 0).attack(Red, 0, 0).finish(), (None, Ending::Elimination));
}

#[test]
fn the_odds_shown_match_the_hits_on_still_targets_in_every_band() {
    // Harmless, tireless fire, so that each range gives thousands of shots.
    let rules =
        "weapon.rifle = { damage = 0, suppression = 0, magazine = 0, cycle = 0.1, accuracy = [[1, 98], [14, 30]] }";
    let mut bands: BTreeMap<u32, (f64, f64, f64)> = BTreeMap::new();
    for (seed, row) in (0..).zip(["R.r", "R....r", "R........r", "R...........r", "R.....:r:", "R...=r", "R........=r"])
    {
        let mut drill = Drill::new(&Sketch::new(row).rules(rules).level(), seed);
        drill.attack(Blue, 0, 0).run(2900).order(Blue, 0, Order::CeaseFire).run(20);
        let chances = drill.chances();
        let (shots, shown, hits) = bands.entry((chances[0] * 5.0) as u32).or_default();
        *shots += chances.len() as f64;
        *shown += chances.iter().sum::<f64>();
        *hits += drill.hits().len() as f64;
    }
    assert_eq!(bands.len(), 5, "{bands:?}");
    for (band, (shots, shown, hits)) in bands {
        assert!(
            shots > 2500.0 && (shown - hits).abs() / shots < 0.03,
            "band {band}: {shown} shown, {hits} of {shots} hit"
        );
    }
}
