//! Matches between small brains, written as a mod, so that no test leans on the shipped ones.

use fireteam::battle::bots::Entrant;
use fireteam::content::{File, Kind, Library};
use fireteam::tui::{Clock, Start};

use super::driver::{Driver, level_text};
use crate::support::Scratch;

/// Two a side, with a wall between them.
pub const APART: &str = "
    ############
    #.R..##..r.#
    #.G.=##..r.#
    ############";

/// Fires at whoever it sees, from so many seconds on.
pub fn shooter(from: u32) -> String {
    format!(
        "query.foe = {{ among = 'enemies', where = 'can_shoot(it)' }}\nrun = {{ if = 'time > {from}', do = 'fire(foe)', why = 'it is time' }}"
    )
}

/// A soldier's brain with all five forms in it. After two seconds it loses its nerve.
pub const NERVOUS: &str = r#"start = "watchful"
go = [{ to = "flee", when = "time > 2 and time < 2.5", why = "the waiting is too much" }]
thinks_every = 0.1
memory.mood = "number"
facts.counted = ["soldier"]
fuzzy.jumpy.degree = "rising(time, 0, 4)"
query.foe = { among = "enemies", radius = 8 }

[state.watchful]
run = ["utility.pastime", "rules.chores"]

[state.flee]
status = "running"
run = { sequence = ["sprint_to(tile(1, 1))", "idle"] }

[utility.pastime.option]
lob = { score = "has(grenade)", run = { with.spot = "position(foe)", do = "use(grenade, spot)" } }
rest = { score = 0.2, run = "idle" }
look = { score = "0.6 * health", run = "decision.where_to_look" }

[decision.where_to_look]
if = "health > 50%"
then.selector = [{ while = "foe", do = "watch(foe)" }, "scan"]
else = "duck"

[rule.count]
in = "chores"
when = "?mate in friends and ?mate != me"
then = "set(mood, 3)"
add = "counted(?mate)"

[rule.help]
in = "chores"
when = "counted(?mate) and ?mate.health < 30%"
then = "approach(?mate, 1)"
"#;

pub struct Studio(pub Scratch);

impl Studio {
    /// Each side plays by the brains called `SIDE_unit`, `SIDE_group` and `SIDE_master`. One left out does nothing.
    pub fn new(picture: &str, keys: &str, files: &[(&str, &str)]) -> Self {
        const SHARES: &str = "shares.defend = { share = 1, classes = { sniper = 3, rifleman = 1 } }";
        let folder = Scratch::with(&[("mod.toml", "")]);
        folder.write(
            "levels/yard.toml",
            level_text(picture, &format!("blue.ai = 'blue:100'\nred.ai = 'red:100'\n{keys}")),
        );
        for side in ["blue", "red"] {
            let tiers = ["unit", "group", "master"];
            let profile: String = tiers.map(|tier| format!("{tier} = '{side}_{tier}'\n")).concat();
            folder.write(&format!("profiles/{side}.toml"), profile + SHARES);
            tiers
                .iter()
                .for_each(|tier| folder.write(&format!("brains/{side}_{tier}.toml"), format!("tier = '{tier}'")));
        }
        files.iter().for_each(|(name, text)| folder.write(&format!("brains/{name}.toml"), text));
        Self(folder)
    }

    fn open(&self, start: impl Fn(File) -> Start, settings: &str) -> Driver {
        let mut library = Library::default();
        let level = library.open_path(Kind::Level, &self.0.path("levels/yard.toml")).unwrap();
        Driver::open(start(level), library, settings)
    }

    pub fn watch(&self) -> Driver {
        self.watch_in("", None)
    }

    pub fn watch_in(&self, settings: &str, blue: Option<Entrant>) -> Driver {
        self.open(|level| Start::Watch { level: Some(level), players: [blue.clone(), None], seed: Some(1) }, settings)
    }

    /// Playing blue, past the briefing.
    pub fn play(&self) -> Driver {
        let mut driver = self.open(|level| Start::Play { level, enemy: None, clock: Clock::Turns, seed: Some(1) }, "");
        driver.keys("Enter");
        driver
    }
}
