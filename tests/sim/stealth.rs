use super::*;

fn guarded(drawing: &str) -> Sketch {
    Sketch::new(drawing).side(Red, "unaware = true")
}

/// A rifle that downs an unaware guard with one quiet shot.
fn silenced(sketch: Sketch) -> Drill {
    sketch
        .rules(SURE_RIFLE)
        .rules("weapon.rifle.noise = 0\nweapon.rifle.damage = 40\nstealth.surprise_damage = 300")
        .drill()
}

#[test]
fn a_guard_notices_then_calls_and_only_then_does_their_side_see() {
    let mut drill = guarded("R.....r").drill();
    assert!(matches!(drill.run(2).contact(Blue, Red, 0).unwrap().awareness, Awareness::Noticing(_)));
    drill.until(|drill| matches!(drill.soldier(Red, 0).awareness, Awareness::Calling(_)));
    assert_eq!(drill.contact(Red, Blue, 0), None);
    let call = drill.until(|drill| drill.seen(Red).alarm);
    assert!(call.abs_diff(drill.rules().stealth.call_time.ticks()) <= 1);
    assert!(drill.run(2).contact(Red, Blue, 0).unwrap().in_sight);
    assert!(drill.percepts[Blue].contains(&Percept::News(News::Alarm(Red))));
}

#[test]
fn noticing_is_quicker_up_close_and_does_not_happen_from_afar_or_behind() {
    let alarm = |sketch: Sketch| sketch.drill().run(200).ticks_of(|event| matches!(event, Event::News { .. })).pop();
    assert!(alarm(guarded("R.r")).unwrap() < alarm(guarded("R......r")).unwrap());
    assert_eq!(alarm(guarded("R............r")), None);
    assert_eq!(alarm(guarded("R....r").unit(Red, 0, "facing = 'east'")), None);
}

#[test]
fn a_glimpse_is_forgotten() {
    let mut drill = guarded("R......r .#######").drill();
    drill.run(2).order(Blue, 0, Order::Step(Direction::South, Walk));
    assert_ne!(drill.soldier(Red, 0).awareness, Awareness::Unaware);
    drill.until(|drill| drill.soldier(Red, 0).awareness == Awareness::Unaware);
    assert!(!drill.run(50).seen(Red).alarm);
}

#[test]
fn downing_a_guard_before_the_call_ends_prevents_the_alarm_and_their_side_does_not_know() {
    let mut drill = silenced(guarded("R...r#r"));
    drill.until(|drill| matches!(drill.soldier(Red, 0).awareness, Awareness::Calling(_)));
    drill.attack(Blue, 0, 0).run(100);
    assert_eq!((drill.hits().len(), drill.soldier(Red, 0).is_standing()), (1, false));
    assert!(!drill.seen(Red).alarm && drill.seen(Red).squad[0].is_standing());
}

#[test]
fn a_body_raises_the_alarm() {
    let mut drill = silenced(guarded("R..........r ###########. ###########. ###########. ###########r").unit(
        Red,
        1,
        "facing = 'south'",
    ));
    assert!(!drill.attack(Blue, 0, 0).run(60).seen(Red).alarm && !drill.soldier(Red, 0).is_standing());
    drill.order(Red, 1, Order::Face(Direction::North.into())).until(|drill| drill.seen(Red).alarm);
    assert!(!drill.run(1).seen(Red).squad[0].is_standing());
}

#[test]
fn gunfire_within_earshot_raises_the_alarm() {
    let mut drill = guarded("R..... #####. r.....").drill();
    drill.order(Blue, 0, Order::Suppress(at(3, 0))).until(|drill| drill.seen(Red).alarm);
}
