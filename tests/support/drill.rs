//! A simulation driven by hand.

use std::collections::BTreeSet;

use fireteam::levels::Level;
use fireteam::sim::rules::Rules;
use fireteam::sim::{
    Command, Contact, Ending, Event, FULL_NERVE, Member, Observation, Order, Outcome, PerSide, Percept, Refusal, Side,
    Sim, Soldier, Tick, Who,
};

/// A simulation that takes raw commands, keeps all that happens, and checks its invariants after every tick.
pub struct Drill {
    pub sim: Sim,
    pub events: Vec<(Tick, Event)>,
    pub percepts: PerSide<Vec<Percept>>,
    commands: PerSide<Vec<Command>>,
}

impl Drill {
    pub fn new(level: &Level, seed: u64) -> Self {
        let (events, percepts, commands) = Default::default();
        let mut drill = Self { sim: Sim::new(level.rules.clone(), &level.setup, seed), events, percepts, commands };
        drill.record();
        drill
    }

    /// Gives a command in the next tick.
    pub fn command(&mut self, side: Side, command: Command) -> &mut Self {
        self.commands[side].push(command);
        self
    }

    pub fn order(&mut self, side: Side, member: u16, order: Order) -> &mut Self {
        self.command(side, Command::Order(Member(member), order))
    }

    /// Orders a soldier to attack one of the enemy's, whom their side must have perceived.
    pub fn attack(&mut self, side: Side, member: u16, target: u16) -> &mut Self {
        let contact = self.contact(side, side.enemy().unwrap(), target).expect("the target is known");
        self.order(side, member, Order::Attack(contact.id))
    }

    pub fn run(&mut self, ticks: Tick) -> &mut Self {
        for _ in 0..ticks {
            self.sim.step(PerSide::from_fn(|side| self.commands[side].as_slice()));
            self.commands = PerSide::default();
            self.record();
        }
        self
    }

    /// Runs until something holds, and returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Tick {
        const LIMIT: Tick = 1200;
        (1..=LIMIT).find(|_| holds(self.run(1))).expect("it happens within two minutes")
    }

    /// Runs until everyone has stopped moving, and returns how many ticks that took.
    #[track_caller]
    pub fn settle(&mut self) -> Tick {
        self.until(|drill| drill.sim.soldiers().iter().all(|soldier| soldier.legs.is_at_rest()))
    }

    /// Runs to the end of the battle.
    #[track_caller]
    pub fn finish(&mut self) -> (Option<Side>, Ending) {
        self.until(|drill| drill.sim.outcome().is_some());
        let Outcome { winner, reason } = self.sim.outcome().unwrap();
        (winner, reason)
    }

    pub fn rules(&self) -> &Rules {
        self.sim.rules()
    }

    pub fn seen(&self, side: Side) -> &Observation {
        self.sim.observation(side)
    }

    /// A soldier as they really are.
    pub fn soldier(&self, side: Side, member: u16) -> Soldier {
        self.sim.soldier(self.sim.id_of(side, Who::Friend(Member(member))))
    }

    /// What `side` knows of a soldier of another side.
    pub fn contact(&self, side: Side, other: Side, member: u16) -> Option<Contact> {
        let id = self.sim.id_of(other, Who::Friend(Member(member)));
        self.seen(side).contacts.iter().copied().find(|contact| self.sim.id_of(side, Who::Contact(contact.id)) == id)
    }

    /// The tick of each event of a kind.
    pub fn ticks_of(&self, is_kind: impl Fn(&Event) -> bool) -> Vec<Tick> {
        self.events.iter().filter(|(_, event)| is_kind(event)).map(|(tick, _)| *tick).collect()
    }

    pub fn shots(&self) -> Vec<Tick> {
        self.ticks_of(|event| matches!(event, Event::Shot { .. }))
    }

    pub fn hits(&self) -> Vec<Tick> {
        self.ticks_of(|event| matches!(event, Event::Hit { .. }))
    }

    /// The chance shown for each shot.
    pub fn chances(&self) -> Vec<f64> {
        let chance =
            |(_, event): &(_, Event)| if let Event::Shot { chance, .. } = event { Some(*chance) } else { None };
        self.events.iter().filter_map(chance).collect()
    }

    pub fn refusals(&self) -> Vec<Refusal> {
        let why = |(_, event): &(_, Event)| if let Event::Refused { why, .. } = event { Some(*why) } else { None };
        self.events.iter().filter_map(why).collect()
    }

    fn record(&mut self) {
        let tick = self.sim.tick();
        self.events.extend(self.sim.events().iter().map(|event| (tick, event.clone())));
        for side in Side::ALL {
            self.percepts[side].extend_from_slice(&self.sim.observation(side).percepts);
        }
        check_invariants(&self.sim);
    }
}

/// Asserts what holds of the soldiers after every tick.
pub fn check_invariants(sim: &Sim) {
    let tick = sim.tick();
    let mut held = BTreeSet::new();
    for soldier in sim.soldiers().into_iter().filter(Soldier::is_standing) {
        let (tile, class) = (soldier.tile(), sim.rules().class(soldier.identity.class));
        assert!(held.insert(tile), "two soldiers hold {tile} at tick {tick}");
        assert!(sim.map().costs().is_passable(tile), "a soldier is in the wall at {tile} at tick {tick}");
        assert!(soldier.body.position.tile().steps(tile) <= 1, "a soldier is far from {tile} at tick {tick}");
        assert!((1..=class.health).contains(&soldier.health.points));
        assert!(soldier.nerve.morale.max(soldier.nerve.suppression) <= FULL_NERVE);
        assert!(soldier.arms.rounds <= class.weapon.as_ref().map_or(0, |weapon| weapon.magazine));
    }
    assert_eq!(held.len() as u32, Side::ALL.map(|side| sim.standing(side)).iter().sum::<u32>());
}
