use super::*;

/// Suppressing fire that cannot hurt.
fn under_fire(drawing: &str, target: Tile) -> Drill {
    let mut drill = Sketch::new(drawing).rules("combat.blind_chance = 0").rules(BLANKS).drill();
    drill.order(Blue, 0, Order::Suppress(target)).until(|drill| drill.soldier(Red, 0).nerve.pinned);
    drill
}

#[test]
fn a_pinned_soldier_in_cover_ducks_and_cannot_fire_until_it_lifts() {
    let mut drill = under_fire("G.......=r", at(9, 0));
    assert!(drill.percepts[Red].contains(&Percept::Pinned(Member(0))));
    drill.attack(Red, 0, 0).run(25);
    assert!(drill.soldier(Red, 0).nerve.ducked && drill.shots().is_empty());
    drill.order(Blue, 0, Order::CeaseFire).until(|drill| !drill.shots().is_empty());
    assert!(!drill.soldier(Red, 0).nerve.pinned);
}

#[test]
fn a_pinned_soldier_in_the_open_fires_badly_and_moves_slowly() {
    let (mut pinned, mut free) = (under_fire("G........r", at(9, 0)), Sketch::new("G........r").rules(BLANKS).drill());
    let [bad, good] = [&mut pinned, &mut free].map(|drill| drill.attack(Red, 0, 0).run(10).chances()[0]);
    assert!(bad < good * 0.7, "{bad} against {good}");
    let [slow, quick] = [pinned, free].map(|mut drill| drill.order(Red, 0, Order::Move(at(7, 0), Walk)).settle());
    assert!(slow > quick);
}

#[test]
fn near_misses_frighten_enemies_next_to_them_and_nobody_else() {
    let drill = under_fire("G.......rr.r .......R....", at(8, 0));
    let [hit, beside, further] = [0, 1, 2].map(|member| drill.soldier(Red, member).nerve.suppression);
    assert!(hit > beside && beside > 0, "{hit} {beside}");
    assert_eq!((further, drill.soldier(Blue, 1).nerve.suppression), (0, 0));
}

#[test]
fn suppressing_fire_can_hit_someone_hidden() {
    let mut drill = Sketch::new("G......*r*").drill();
    assert_eq!(drill.contact(Blue, Red, 0), None);
    assert_eq!(drill.order(Blue, 0, Order::Suppress(at(8, 0))).finish(), (Some(Blue), Ending::Elimination));
}

#[test]
fn being_pinned_wears_morale_down_and_quiet_restores_it() {
    let mut drill = under_fire("G.......=r", at(9, 0));
    let worn = drill.run(30).soldier(Red, 0).nerve.morale;
    assert!(worn < FULL_NERVE - 50);
    drill.order(Blue, 0, Order::CeaseFire).until(|drill| drill.soldier(Red, 0).nerve.morale == FULL_NERVE);
}

#[test]
fn a_loss_shakes_those_near_it() {
    let mut drill = Sketch::new("R...r#r#.............r").rules(SURE_RIFLE).drill();
    drill.attack(Blue, 0, 0).until(|drill| !drill.soldier(Red, 0).is_standing());
    assert!(drill.soldier(Red, 1).nerve.morale < FULL_NERVE - 100);
    assert_eq!(drill.soldier(Red, 2).nerve.morale, FULL_NERVE);
}

#[test]
fn broken_morale_spoils_the_aim() {
    let rules = "morale = { pinned = 100, recovery = 0 }\ncombat = { blind_chance = 0, broken_accuracy = 60 }";
    let mut drill = Sketch::new("G........r").rules(rules).rules(SURE_RIFLE).drill();
    drill.order(Blue, 0, Order::Suppress(at(9, 0))).until(|drill| drill.soldier(Red, 0).nerve.morale == 0);
    drill.order(Blue, 0, Order::CeaseFire).until(|drill| !drill.soldier(Red, 0).nerve.pinned);
    assert_eq!(drill.attack(Red, 0, 0).run(10).chances()[0], 0.6);
}
