//! A typical brain of each form, and a squad that does nothing but think. The benchmarks use them too.

use fireteam::ai::{Player, Team};
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{Kind, Library};
use fireteam::sim::{Command, Observation, Side};

/// They use only the cheapest senses, and change their minds every second or so.
pub const FORMS: [(&str, &str); 6] = [
    (
        "state machine",
        "start = 'duty'
        go = [{ to = 'hurt', when = 'health < 30%' }, { to = 'hurt', when = 'pinned' }]
        state.duty = { start = 'look', go = [{ to = 'hurt', when = 'reloading' }] }
        state.look = { in = 'duty', run = 'scan', go = [{ to = 'rest', when = 'time_in_state > 1' }] }
        state.rest = { in = 'duty', run = 'wait(1)', go = [{ to = 'look', when = 'finished' }] }
        state.hurt = { run = 'duck', go = [{ to = 'previous', when = 'health > 50%' }] }",
    ),
    (
        "fuzzy state machine",
        "start = 'steady'
        fuzzy.shaken = { degree = 'rising(suppression, 10%, 60%) or falling(morale, 30%, 180%)', rate = 0.5 }
        fuzzy.calm.degree = 'not very shaken'
        state.steady = { run = 'scan', go = [{ to = 'broken', chance = 'shaken' }] }
        state.broken = { run = 'wait(blend(calm, 1, shaken, 3))', go = [{ to = 'steady', chance = 'somewhat calm' }] }",
    ),
    (
        "behaviour tree",
        "semaphores.lookouts = 2
        tree.main.selector = [
          { if = 'health < 30%', do = 'duck' },
          { while = 'pinned', do = ['duck', 'wait(1)'] },
          { with.n = 'hp', sequence = [{ do = 'scan', timeout = 1, optional = true }, { random_selector = ['wait(1)', 'wait(n / 100)'] }] },
        ]",
    ),
    (
        "rule script",
        "facts = { rested = false, stamina = ['number'] }
        rule.hurt = { when = 'health < 30%', then = 'duck' }
        rule.pinned = { when = 'pinned and not moving', then = 'duck' }
        rule.tire = { when = 'rested and stamina(?n) and ?n > 1', remove = ['rested', 'stamina'] }
        rule.rest = { when = 'not rested', then = 'wait(1)', add = ['rested', 'stamina(5)'] }",
    ),
    (
        "decision tree",
        "[decision.main]
        if = 'health < 30%'
        then = 'duck'
        else = { match = 'class', case.medic = 'idle', else = { if = 'modulo(time, 2) < 1', then = 'scan', else = 'idle' } }",
    ),
    (
        "utility",
        "[utility.main]
        commitment = 0.1
        motive = { survive = '1 - health', guard = 0.5 }
        option.hide = { serves = 'survive', score = 'suppression', run = 'duck' }
        option.look = { serves = 'guard', score = 'modulo(time, 2)', run = 'scan' }
        option.rest = { serves = 'guard', score = ['morale', 0.9], run = 'idle' }",
    ),
];

/// One side's AI, shown the same quiet scene at every tick.
pub struct Thinkers {
    pub team: Team,
    seen: Observation,
    commands: Vec<Command>,
}

impl Thinkers {
    pub const SOLDIERS: u64 = 100;

    /// Soldiers who think with a brain every so many seconds.
    pub fn new(brain: &str, interval: f32) -> Self {
        let units = Vec::from_iter((0..Self::SOLDIERS).map(|x| format!("{{ class = 'rifleman', at = [{x}, 0] }}")));
        let (row, red) = (".".repeat(units.len()), format!("{{ class = 'rifleman', at = [{}, 0] }}", units.len() + 1));
        let folder = tempfile::tempdir().unwrap();
        let files = [
            (
                "level",
                format!(
                    "map = '{row}#.'\nblue = {{ ai = 'side', units = [{}] }}\nred.units = [{red}]",
                    units.join(", ")
                ),
            ),
            ("side", "unit = 'sample'".to_owned()),
            ("sample", format!("thinks_every = {interval}\nrun = []\n{brain}")),
        ];
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(format!("{name}.toml")), text).unwrap());
        let mut library = Library::default();
        let level = library.open_path(Kind::Level, &folder.path().join("level.toml")).unwrap();
        let scenario = Scenario::load(&level, [None, Some(&Player::named("idle"))], &library);
        let battle = Battle::new(scenario.unwrap_or_else(|faults| panic!("{faults}")), 1);
        let (team, seen) = (battle.team(Side::Blue).clone(), battle.sim().observation(Side::Blue).clone());
        Self { team, seen, commands: Vec::new() }
    }

    pub fn tick(&mut self) {
        self.commands.clear();
        self.team.think(&self.seen, &mut self.commands);
        self.seen.tick += 1;
    }
}
