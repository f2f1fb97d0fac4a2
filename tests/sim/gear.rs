use super::*;

fn blasts(drill: &Drill) -> usize {
    drill.ticks_of(|event| matches!(event, Event::Blast { .. })).len()
}

fn lost(drill: &Drill, side: Side, member: u16) -> u32 {
    let soldier = drill.soldier(side, member);
    drill.rules().class(soldier.identity.class).health - soldier.health.points
}

/// Blue's medic, beside a rifleman whom red has just shot down.
fn casualty() -> Drill {
    let mut drill = Sketch::new("MR....r").rules(SURE_RIFLE).rules("combat.bleed_out = 10").drill();
    drill.attack(Red, 0, 1).until(|drill| !drill.soldier(Blue, 1).is_standing());
    drill
}

#[test]
fn a_grenade_arcs_over_cover_and_hurts_friend_and_foe_by_distance() {
    let mut drill = Sketch::new("R....=rrr..r ......R#.... .......#r...").drill();
    drill
        .order(Red, 0, Order::Duck)
        .order(Blue, 0, Order::Use(GearKind::Grenade, at(6, 0)))
        .until(|drill| blasts(drill) == 1);
    let [centre, near, edge, far, walled] = [0, 1, 2, 3, 4].map(|member| lost(&drill, Red, member));
    assert!(centre > near && near > edge && edge > 0, "{centre} {near} {edge}");
    assert_eq!((far, walled, lost(&drill, Blue, 1)), (0, 0, near));
    assert_eq!(terrain(&drill, drill.sim.map(), at(5, 0)), "rubble");
}

#[test]
fn a_reload_behind_cover_holds_up_no_throw_and_is_finished_afterwards() {
    let thrown_at = |reloads: bool| {
        let mut drill = Sketch::new("R=.....r").rules("class.rifleman.health = 900").drill();
        drill.attack(Blue, 0, 0).until(|drill| !drill.shots().is_empty());
        if reloads {
            drill.order(Blue, 0, Order::Reload);
        }
        drill.run(2).order(Blue, 0, Order::Use(GearKind::Grenade, at(7, 0))).run(40);
        let is_loaded = drill.soldier(Blue, 0).arms.rounds == 12;
        assert_eq!(is_loaded, reloads);
        drill.ticks_of(|event| matches!(event, Event::Use { .. }))[0]
    };
    assert!(thrown_at(true) <= thrown_at(false) + 1);
}

#[test]
fn a_grenade_is_noticed_in_time_to_run_from_it() {
    let mut drill = Sketch::new("R......r......").drill();
    drill.order(Blue, 0, Order::Use(GearKind::Grenade, at(7, 0))).until(|drill| !drill.seen(Red).lobs.is_empty());
    assert!(drill.seen(Red).lobs[0].endangers(at(7, 0), &drill.seen(Red).map));
    drill.order(Red, 0, Order::Move(at(13, 0), Sprint)).until(|drill| blasts(drill) == 1);
    assert_eq!((lost(&drill, Red, 0), drill.seen(Red).lobs.len()), (0, 0));
}

#[test]
fn gear_runs_out_and_cannot_be_thrown_through_walls_or_too_far() {
    let mut drill = Sketch::new("R...............#r ################## ..................")
        .rules("class.rifleman.gear.frag = 1")
        .drill();
    let throw = |to| Order::Use(GearKind::Grenade, to);
    drill.order(Blue, 0, throw(at(15, 0))).order(Blue, 0, throw(at(0, 2))).order(Blue, 0, throw(at(6, 0))).run(40);
    drill.order(Blue, 0, throw(at(6, 0))).run(40);
    assert_eq!(drill.refusals(), [Refusal::OutOfRange, Refusal::NoLineOfFire, Refusal::NoneLeft]);
    assert_eq!(blasts(&drill), 1);
}

#[test]
fn moving_off_calls_off_a_throw_and_keeps_the_grenade() {
    let mut drill = Sketch::new("R.......#r").drill();
    let kit = drill.soldier(Blue, 0).arms.kit;
    drill
        .order(Blue, 0, Order::Use(GearKind::Grenade, at(6, 0)))
        .run(2)
        .order(Blue, 0, Order::Move(at(1, 0), Walk))
        .run(40);
    assert_eq!((blasts(&drill), drill.soldier(Blue, 0).arms.kit), (0, kit));
}

#[test]
fn smoke_blocks_sight_both_ways_until_it_clears_but_not_bullets() {
    let mut drill = Sketch::new("N.........r").rules(BLANKS).drill();
    let in_sight =
        |drill: &Drill| [(Blue, Red), (Red, Blue)].map(|(side, other)| drill.contact(side, other, 0).unwrap().in_sight);
    drill.order(Blue, 0, Order::Use(GearKind::Smoke, at(5, 0))).until(|drill| in_sight(drill) == [false; 2]);
    drill.attack(Red, 0, 0).order(Red, 0, Order::Suppress(at(0, 0))).run(20);
    assert_eq!(drill.refusals(), [Refusal::NotInSight]);
    assert!(drill.percepts[Blue].contains(&Percept::UnderFire(Member(0))));
    drill.until(|drill| in_sight(drill) == [true; 2]);
    assert!(drill.seen(Blue).map.clouds().is_empty() && drill.seen(Red).map.clouds().is_empty());
}

#[test]
fn a_beacon_senses_through_walls_within_its_radius_until_it_runs_out() {
    let mut drill = Sketch::new("C.....#.r.............r").drill();
    drill.order(Blue, 0, Order::Use(GearKind::Beacon, at(5, 0))).until(|drill| drill.contact(Blue, Red, 0).is_some());
    let contact = drill.contact(Blue, Red, 0).unwrap();
    assert_eq!((contact.sense, contact.tile, contact.class, contact.in_sight), (Sense::Beacon, at(8, 0), None, false));
    drill.until(|drill| drill.seen(Blue).beacons.is_empty());
    drill.order(Red, 0, Order::Move(at(7, 0), Walk)).run(20);
    assert_eq!((drill.contact(Blue, Red, 0).unwrap().tile, drill.contact(Blue, Red, 1)), (at(8, 0), None));
}

#[test]
fn a_charge_breaches_a_weak_wall_where_a_grenade_cannot() {
    let mut drill = Sketch::new("R...E%...#r").drill();
    drill.order(Blue, 1, Order::Move(at(8, 0), Walk)).order(Blue, 1, Order::Use(GearKind::Breach, at(5, 0)));
    drill.until(|drill| !drill.seen(Blue).lobs.is_empty());
    drill.order(Blue, 1, Order::Move(at(1, 0), Walk)).until(|drill| blasts(drill) == 1);
    drill.run(2).order(Blue, 1, Order::Face(Angle(0))).run(10).order(Blue, 1, Order::Move(at(8, 0), Walk)).settle();
    assert_eq!((drill.refusals(), lost(&drill, Blue, 1)), (vec![Refusal::Unreachable], 0));
    assert_eq!(drill.soldier(Blue, 1).tile(), at(8, 0));

    let mut drill = Sketch::new("R....%r").drill();
    drill.order(Blue, 0, Order::Use(GearKind::Grenade, at(4, 0))).until(|drill| blasts(drill) == 1);
    assert_eq!((terrain(&drill, drill.sim.map(), at(5, 0)), lost(&drill, Red, 0)), ("weak_wall", 0));
}

#[test]
fn a_solid_wall_cannot_be_breached() {
    let mut drill = Sketch::new("E#r").drill();
    assert_eq!(drill.order(Blue, 0, Order::Use(GearKind::Breach, at(1, 0))).run(1).refusals(), [Refusal::NothingThere]);
}

#[test]
fn a_route_is_planned_again_round_a_barricade_once_it_is_seen() {
    let mut drill = Sketch::new(
        "##E######
         .........
         .#######.
         ...r.....",
    )
    .drill();
    drill.order(Blue, 0, Order::Use(GearKind::Barricade, at(2, 1))).run(30);
    assert_eq!(terrain(&drill, &drill.seen(Red).map, at(2, 1)), "floor");
    drill.order(Red, 0, Order::Move(at(3, 1), Walk)).until(|drill| drill.soldier(Red, 0).tile() == at(0, 2));
    drill.settle();
    assert_eq!(terrain(&drill, &drill.seen(Red).map, at(2, 1)), "barricade");
    assert_eq!((drill.soldier(Red, 0).tile(), drill.refusals()), (at(3, 1), vec![]));
}

#[test]
fn a_barricade_across_the_only_way_fails_a_move_once() {
    let mut drill = Sketch::new(".E..........r").drill();
    drill.order(Blue, 0, Order::Use(GearKind::Barricade, at(2, 0))).order(Red, 0, Order::Move(at(0, 0), Walk)).run(100);
    assert_eq!(drill.refusals(), [Refusal::Unreachable]);
}

#[test]
fn a_barricade_is_not_built_on_a_soldier_or_a_base() {
    let mut drill = Sketch::new(".ER#r").side(Blue, "base = [0, 0]").drill();
    for tile in [at(0, 0), at(1, 0), at(2, 0)] {
        drill.order(Blue, 0, Order::Use(GearKind::Barricade, tile));
    }
    assert_eq!(drill.run(30).refusals(), [Refusal::NoRoom; 3]);
}

#[test]
fn a_medic_revives_the_downed_and_heals_the_hurt() {
    let mut drill = casualty();
    let treat = Order::Use(GearKind::Medkit, at(1, 0));
    drill.order(Blue, 1, Order::Halt).order(Blue, 0, treat.clone()).until(|drill| drill.soldier(Blue, 1).is_standing());
    assert!(lost(&drill, Blue, 1) > 0);
    while lost(&drill, Blue, 1) > 0 {
        drill.order(Blue, 0, treat.clone()).run(40);
        assert_eq!(drill.refusals(), [Refusal::Down]);
    }
    assert_eq!(drill.order(Blue, 0, treat).run(1).refusals(), [Refusal::Down, Refusal::NothingThere]);
}

#[test]
fn someone_revived_under_a_friend_gets_up_beside_them() {
    let mut drill = casualty();
    drill.order(Blue, 0, Order::Move(at(1, 0), Walk)).settle();
    drill.order(Blue, 0, Order::Use(GearKind::Medkit, at(1, 0))).until(|drill| drill.soldier(Blue, 1).is_standing());
    assert_eq!(drill.soldier(Blue, 1).tile().steps(at(1, 0)), 1);
}

#[test]
fn the_downed_bleed_out_and_are_then_past_help() {
    let mut drill = casualty();
    assert_eq!(drill.until(|drill| drill.soldier(Blue, 1).health.condition == Condition::Dead), 100);
    assert_eq!(drill.order(Blue, 0, Order::Use(GearKind::Medkit, at(1, 0))).run(1).refusals(), [Refusal::NothingThere]);
}

#[test]
fn a_throw_behind_a_wall_is_not_revealed_by_seeing_the_thrower_later() {
    let sketch = Sketch::new(
        "......#.......
         ......#.......
         ......#r......
         R.............",
    );
    let mut drill = sketch.unit(Red, 0, "facing = 'northeast'").drill();
    drill.order(Red, 0, Order::Use(GearKind::Grenade, at(12, 0))).until(|drill| drill.sim.lobs().count() == 1);
    assert!(drill.run(2).contact(Blue, Red, 0).is_none());
    drill.order(Red, 0, Order::Move(at(7, 3), Pace::Walk));
    drill.until(|drill| drill.contact(Blue, Red, 0).is_some_and(|thrower| thrower.in_sight));
    assert_eq!((drill.run(2).sim.lobs().count(), drill.seen(Blue).lobs.len()), (1, 0));
}

#[test]
fn a_barricade_keeps_nobody_from_arriving_or_getting_up() {
    let mut drill = Sketch::new("ER....r M......").rules(SURE_RIFLE).drill();
    drill.attack(Red, 0, 1).until(|drill| !drill.soldier(Blue, 1).is_standing());
    drill.order(Blue, 0, Order::Use(GearKind::Barricade, at(1, 0)));
    drill.until(|drill| !drill.sim.map().costs().is_passable(at(1, 0)));
    drill.order(Blue, 2, Order::Use(GearKind::Medkit, at(1, 0))).until(|drill| drill.soldier(Blue, 1).is_standing());
    let class = drill.soldier(Red, 0).identity.class;
    let placement =
        fireteam::sim::Placement { side: Red, class, tile: at(1, 0), facing: Default::default(), health: 100 };
    assert!(drill.sim.spawn(placement).is_some());
}
