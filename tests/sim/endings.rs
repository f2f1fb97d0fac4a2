use super::*;

fn shoot_out(sketch: Sketch, side: Side) -> Drill {
    let mut drill = sketch.rules(SURE_RIFLE).drill();
    drill.attack(side, 0, 0).until(|drill| !drill.soldier(side.enemy().unwrap(), 0).is_standing());
    drill
}

#[test]
fn the_last_side_standing_wins_and_then_nothing_more_happens() {
    for side in Side::FIGHTING {
        let mut drill = shoot_out(Sketch::new("R...r"), side);
        assert_eq!(drill.finish(), (Some(side), Ending::Elimination));
        let hash = drill.sim.state_hash();
        assert_eq!(drill.order(side, 0, Order::Move(at(2, 0), Walk)).run(10).sim.state_hash(), hash);
    }
}

#[test]
fn time_is_a_draw_unless_there_is_an_attacker_to_lose() {
    for (keys, winner) in [("", None), ("attacker = 'blue'", Some(Red)), ("attacker = 'red'", Some(Blue))] {
        let mut drill = Sketch::new("R#r").keys("time_limit = 5").keys(keys).drill();
        assert_eq!((drill.finish(), drill.sim.tick()), ((winner, Ending::Time), 50));
    }
}

#[test]
fn a_side_may_surrender_and_civilians_may_not() {
    let mut drill = Sketch::new("R#r#V").drill();
    assert_eq!(drill.command(Neutral, Command::Surrender).run(1).sim.outcome(), None);
    assert_eq!(drill.command(Red, Command::Surrender).finish(), (Some(Blue), Ending::Surrender));
}

fn control(drawing: &str) -> Sketch {
    Sketch::new(drawing)
        .keys("mode = 'control'\npoints = [{ at = [2, 0], radius = 1 }]\nscore_limit = 20\nsquad_limit = 2")
}

#[test]
fn a_point_is_taken_by_standing_on_it_alone_and_scores_each_second() {
    let mut drill = control(".R.r...").drill();
    assert_eq!(drill.run(100).sim.mission().objectives[0].holder, None);
    drill
        .order(Red, 0, Order::Move(at(6, 0), Walk))
        .until(|drill| drill.seen(Red).mission.objectives[0].holder == Some(Blue));
    drill.order(Blue, 0, Order::Move(at(0, 0), Walk)).run(100);
    assert!((10..=11).contains(&drill.sim.mission().score[Blue]) && drill.seen(Blue).supply > drill.seen(Red).supply);
    assert_eq!(drill.finish(), (Some(Blue), Ending::Score));
}

#[test]
fn the_higher_score_wins_control_on_time() {
    assert_eq!(control("R.r").keys("time_limit = 10").drill().finish(), (Some(Red), Ending::Time));
}

#[test]
fn supply_buys_soldiers_at_the_base_up_to_the_limit() {
    let sketch = control("R.....#r.").side(Blue, "base = [0, 0]\nsupply = 1000").side(Red, "base = [8, 0]");
    let mut drill = sketch.drill();
    let [medic, civilian] = ["medic", "civilian"].map(|name| drill.rules().class_named(name).unwrap());
    for (side, class) in [(Blue, civilian), (Blue, medic), (Blue, medic), (Red, medic)] {
        drill.command(side, Command::Buy(class));
    }
    assert_eq!(drill.run(1).refusals(), [Refusal::NotForSale, Refusal::SquadFull, Refusal::CannotAfford]);
    assert_eq!((drill.soldier(Blue, 1).identity.class, drill.soldier(Blue, 1).tile()), (medic, at(1, 0)));
    assert_eq!(drill.seen(Blue).supply, 1000 - drill.rules().class(medic).price);
}

fn demolition(drawing: &str) -> Sketch {
    Sketch::new(drawing).keys("mode = 'demolition'\nsites = [{ at = [3, 0], radius = 0 }]\nfuse = 15\ntime_limit = 12")
}

/// Blue has just set the charge at `[3, 0]`.
fn planted() -> Drill {
    let mut drill = demolition("..R.r").rules(SURE_RIFLE).drill();
    assert_eq!(drill.seen(Red).charge, None);
    drill.order(Blue, 0, Order::Interact(at(3, 0))).until(|drill| drill.seen(Red).charge.is_some());
    drill
}

#[test]
fn a_charge_that_is_set_goes_off_even_past_the_time_limit_and_with_blue_dead() {
    let mut drill = planted();
    let set_at = drill.sim.tick();
    assert_eq!(drill.attack(Red, 0, 0).finish(), (Some(Blue), Ending::Demolition));
    assert_eq!((drill.sim.tick() - set_at, drill.sim.standing(Blue)), (150, 0));
}

#[test]
fn red_wins_demolition_by_defusing_or_on_time() {
    assert_eq!(planted().order(Red, 0, Order::Interact(at(3, 0))).finish(), (Some(Red), Ending::Defused));
    let mut drill = demolition("R...r").drill();
    assert_eq!(drill.order(Blue, 0, Order::Interact(at(1, 0))).finish(), (Some(Red), Ending::Time));
    assert_eq!(drill.refusals(), [Refusal::NothingThere]);
}

#[test]
fn a_fallen_carrier_drops_the_charge_for_another_to_pick_up() {
    let mut drill = shoot_out(demolition(".R...r R#####"), Red);
    assert_eq!((drill.seen(Blue).charge, drill.seen(Red).charge), (Some(Charge::Dropped(at(1, 0))), None));
    drill.order(Blue, 1, Order::Interact(at(1, 0))).run(10);
    assert_eq!(drill.seen(Blue).charge, Some(Charge::Carried(Member(1))));
}

/// Blue has just freed the captive, who is now its second soldier.
fn freed(drawing: &str) -> Drill {
    let sketch = Sketch::new(drawing).keys("mode = 'rescue'\nexits = [{ at = [0, 0], radius = 0 }]");
    let mut drill = sketch.side(Red, "unaware = false").rules(SURE_RIFLE).drill();
    drill.order(Blue, 0, Order::Interact(at(4, 0))).until(|drill| drill.seen(Blue).squad.len() == 2);
    drill
}

#[test]
fn the_captive_joins_blue_and_is_walked_to_the_exit() {
    let mut drill = freed("...RV#r");
    assert_eq!(drill.order(Blue, 1, Order::Move(at(0, 0), Walk)).finish(), (Some(Blue), Ending::Rescue));
}

#[test]
fn rescue_is_lost_with_the_captive_or_with_the_last_armed_soldier() {
    assert_eq!(freed("...RV..r").run(2).attack(Red, 0, 1).finish(), (Some(Red), Ending::CaptiveLost));
    assert_eq!(freed("...RV..r").run(2).attack(Red, 0, 0).finish(), (Some(Red), Ending::Elimination));
}

#[test]
fn survival_is_won_after_the_last_wave_or_on_time() {
    let sketch = Sketch::new("R...r")
        .keys("mode = 'survival'\ntime_limit = 30\nwaves = [{ units = ['scout'], from = [[4, 0]] }]");
    let mut drill = shoot_out(sketch.clone(), Blue);
    assert_eq!(drill.run(10).sim.outcome(), None);
    drill.sim.count_wave();
    assert_eq!((drill.finish(), drill.sim.tick() < 300), ((Some(Blue), Ending::Survival), true));
    assert_eq!(sketch.drill().finish(), (Some(Blue), Ending::Survival));
    assert_eq!(shoot_out(sketch, Red).finish(), (Some(Red), Ending::Elimination));
}
