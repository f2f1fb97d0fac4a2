use super::*;

fn blue_sees(sketch: Sketch) -> bool {
    sketch.drill().run(4).contact(Blue, Red, 0).is_some_and(|contact| contact.in_sight)
}

#[test]
fn soldiers_see_far_ahead_and_a_little_all_round() {
    let sees = |drawing| blue_sees(Sketch::new(drawing).rules("class.rifleman.sight = 10\nsight.all_round = 2"));
    assert!(sees("R.........r") && !sees("R..........r"));
    assert!(sees("r.R") && !sees("r..R") && !sees("R . . . r"));
}

#[test]
fn walls_and_doors_block_sight_and_the_rest_does_not() {
    for (between, clear) in
        [('#', false), ('%', false), ('+', false), ('=', true), ('~', true), (':', true), ('*', true)]
    {
        assert_eq!(blue_sees(Sketch::new(&format!("R..{between}..r"))), clear, "{between}");
    }
}

#[test]
fn brush_hides_from_afar_until_a_shot_is_fired() {
    assert!(blue_sees(Sketch::new("R*r*")));
    let mut drill = Sketch::new("R......*r*").rules(BLANKS).drill();
    drill.attack(Red, 0, 0).until(|drill| !drill.shots().is_empty() || drill.contact(Blue, Red, 0).is_some());
    assert_eq!(drill.shots().len(), 1);
    assert!(drill.order(Red, 0, Order::CeaseFire).run(2).contact(Blue, Red, 0).unwrap().in_sight);
    assert!(!drill.run(50).contact(Blue, Red, 0).unwrap().in_sight);
}

#[test]
fn a_lost_contact_stays_as_a_ghost_where_it_was_last_seen() {
    let mut drill = Sketch::new("R.....r ######. ....... .......").drill();
    drill.order(Red, 0, Order::Move(at(0, 3), Walk)).until(|drill| !drill.contact(Blue, Red, 0).unwrap().in_sight);
    let ghost = drill.contact(Blue, Red, 0).unwrap();
    drill.settle();
    assert_eq!(drill.contact(Blue, Red, 0), Some(ghost));
    assert!(ghost.tile.x == 6 && ghost.sensed_at < 10);
    drill.order(Red, 0, Order::Move(at(6, 0), Walk)).settle();
    assert_eq!(drill.seen(Blue).contacts.len(), 1);
    assert!(drill.percepts[Blue].iter().any(|percept| matches!(percept, Percept::Spotted { lapse: Some(20..), .. })));
}

#[test]
fn contacts_are_numbered_as_they_are_met() {
    let drill = Sketch::new("r#r#R...r").drill();
    assert_eq!(drill.contact(Blue, Red, 2).unwrap().id, ContactId(0));
}

#[test]
fn noise_goes_round_corners_but_not_through_walls() {
    let heard = |drawing: &str, pace| {
        let mut drill = Sketch::new(drawing).rules("noise = { sprint = 8, vagueness = 2 }").drill();
        drill.order(Red, 0, Order::Step(Direction::West, pace)).run(5).contact(Blue, Red, 0)
    };
    let contact = heard("R... ###. ..r.", Sprint).unwrap();
    assert_eq!((contact.sense, contact.class, contact.in_sight), (Sense::Sound, None, false));
    assert!(contact.tile.steps(at(1, 2)) <= 2);
    assert_eq!(heard("R... ###. ..r.", Walk), None);
    assert_eq!(heard("R... #### ..r.", Sprint), None);
    assert_eq!(heard("R........ ########. ..r......", Sprint), None);
}

#[test]
fn doors_and_water_are_heard_even_at_a_walk() {
    for drawing in ["R... ###. .+r.", "R... ###. .~r."] {
        let mut drill = Sketch::new(drawing).rules("noise.door = 9\nterrain.water.noise = 9").drill();
        drill.order(Red, 0, Order::Step(Direction::West, Walk)).run(5);
        assert_eq!(drill.contact(Blue, Red, 0).map(|contact| contact.sense), Some(Sense::Sound), "{drawing}");
    }
}

#[test]
fn a_shot_from_behind_gives_a_rough_position() {
    let mut drill = Sketch::new("r........R").unit(Red, 0, "facing = 'east'").rules("weapon.rifle.noise = 0").drill();
    drill.attack(Red, 0, 0).until(|drill| !drill.shots().is_empty());
    let contact = drill.contact(Blue, Red, 0).unwrap();
    assert!(!contact.in_sight && contact.tile.steps(at(0, 0)) <= drill.rules().noise.vagueness);
}

#[test]
fn a_change_to_the_terrain_is_unknown_until_it_is_seen() {
    let mut drill = Sketch::new("R....... #######. .=....r.").drill();
    drill.order(Red, 0, Order::Use(GearKind::Grenade, at(1, 2))).run(40);
    let crates = |drill: &Drill| [Blue, Red].map(|side| terrain(drill, &drill.seen(side).map, at(1, 2)).to_owned());
    assert_eq!(crates(&drill), ["low_cover", "rubble"]);
    drill.order(Blue, 0, Order::Move(at(7, 2), Walk)).settle();
    drill.order(Blue, 0, Order::Face(Direction::West.into())).run(10);
    assert_eq!(crates(&drill), ["rubble", "rubble"]);
}

#[test]
fn speech_reaches_the_squad_by_radio_and_others_only_in_earshot() {
    let heard = |drawing: &str| {
        let mut drill = Sketch::new(drawing).rules("noise.earshot = 5").drill();
        drill.order(Red, 0, Order::Say("Go!".into())).run(1);
        [Blue, Red].map(|side| drill.percepts[side].iter().any(|percept| matches!(percept, Percept::Said(..))))
    };
    assert_eq!((heard("R...r"), heard("R.......r")), ([true, true], [false, true]));
}

#[test]
fn a_lull_after_the_first_shot_reveals_both_sides() {
    let reveals = |drill: &Drill| drill.ticks_of(|event| *event == Event::News { what: News::Reveal });
    let mut drill = Sketch::new("R....#....r").rules("combat.reveal_after = 20").drill();
    assert!(reveals(drill.run(500)).is_empty());
    drill.order(Blue, 0, Order::Suppress(at(3, 0))).until(|drill| drill.soldier(Blue, 0).arms.fired_at.is_some());
    assert_eq!(drill.order(Blue, 0, Order::CeaseFire).until(|drill| !reveals(drill).is_empty()), 200);
    for (side, other, tile) in [(Blue, Red, at(10, 0)), (Red, Blue, at(0, 0))] {
        assert_eq!(
            drill.contact(side, other, 0).map(|contact| (contact.sense, contact.tile)),
            Some((Sense::Reveal, tile))
        );
        assert!(drill.percepts[side].contains(&Percept::News(News::Reveal)));
    }
}

#[test]
fn a_civilian_who_is_spoken_to_can_tell_what_they_saw() {
    let mut drill = Sketch::new("#r# #.# #.# #.# RV.").unit(Neutral, 0, "facing = 'north'").drill();
    assert_eq!(drill.contact(Blue, Red, 0), None);
    drill.order(Blue, 0, Order::Interact(at(1, 4))).run(3);
    let speaker = drill.contact(Neutral, Blue, 0).unwrap().id;
    assert!(drill.percepts[Neutral].contains(&Percept::Addressed(Member(0), speaker)));
    let report = drill.order(Neutral, 0, Order::Tell(speaker)).run(1).contact(Blue, Red, 0).unwrap();
    assert_eq!((report.sense, report.tile), (Sense::Hearsay, at(1, 0)));
}
