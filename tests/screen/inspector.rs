//! The inspector, the overlays and the breakpoints.

use crossterm::event::MouseEventKind;

use super::driver::Driver;
use super::studio::{APART, NERVOUS, Studio, shooter};

const BUYER: &str = "tier = 'master'\nrule.buy = { once = true, then = 'buy(wanted_class(0))' }
    rule.go = { when = '?g in groups', once = true, then = 'send(?g, hold, tile(8, 1))', why = 'the point is bare' }";
/// A group exists only for soldiers who look at their task.
const OBEDIENT: &str = "run = { if = 'task != none', do = 'idle' }";
const CONTROL: &str =
    "mode = 'control'\nblue.base = [1, 2]\nred.base = [10, 2]\nred.supply = 200\npoints = [{ at = [8, 1] }]";

fn nervous() -> (Studio, Driver) {
    let studio = Studio::new(APART, "", &[("blue_unit", NERVOUS)]);
    let mut driver = studio.watch();
    driver.keys("Space .*9");
    (studio, driver)
}

/// The inspector's columns of the screen.
fn panel(driver: &mut Driver) -> String {
    let (left, top) = driver.find("╮╭");
    let rows: Vec<String> =
        driver.text().lines().skip(top.into()).map(|row| row.chars().skip(usize::from(left) + 1).collect()).collect();
    let end = rows.iter().position(|row| row.starts_with('╰')).unwrap();
    rows[..=end].iter().filter(|row| !row.trim_matches(['│', ' ']).is_empty()).map(|row| format!("{row}\n")).collect()
}

#[test]
fn each_page_draws_each_form() {
    let (_studio, mut driver) = nervous();
    driver.resize(100, 44).keys("1");
    let mut pages: Vec<String> =
        ["i", "Right", "Right", "Right Right", "Right"].map(|keys| panel(driver.keys(keys))).into();
    // The traits of skill follow.
    pages[3] = pages[3].split("│numbers").next().unwrap().to_owned();
    pages.push(panel(driver.keys("Left*3 Up*6 Enter Down")));
    insta::assert_snapshot!(pages.join("\n"));
}

#[test]
fn why_did_that_soldier_run() {
    let (_studio, mut driver) = nervous();
    driver.keys(".*15").keys("1 i").shows("Okafor is running, because the waiting is too").shows("blue_unit.toml:2");
}

#[test]
fn why_was_no_grenade_thrown() {
    let (_studio, mut driver) = nervous();
    driver.keys("1 i Right").shows("use(grenade, spot)").shows("there is no foe: it knows of no enemies");
    driver.keys("2").shows("has(grenade) is false");
}

#[test]
fn why_did_the_master_buy_a_sniper() {
    let studio = Studio::new(APART, CONTROL, &[("red_master", BUYER), ("red_unit", OBEDIENT)]);
    let mut driver = studio.watch();
    driver.wait(1000).keys("Space").resize(120, 40).shows("to hold point A, because the point is bare").resize(80, 24);
    driver.keys("3 i PgUp PgUp").shows("Red's master").shows("sniper: it wants 75% for").shows("shortfall");
    insta::assert_snapshot!(panel(driver.resize(100, 30).keys("Left")));
}

#[test]
fn where_does_red_think_blue_is() {
    let runner = "run.sequence = ['wait(1)', 'move_to(tile(1, 3))', 'idle']";
    let studio =
        Studio::new("############ #.R.......r# #.########## #.#R######## ############", "", &[("blue_unit", runner)]);
    let mut driver = studio.watch();
    driver.wait(900).keys("l 1").shows("red's belief").shows("Okafor: north-west").shows("Lind: no idea");
    driver.wait(3000).shows("s old").shows("likeliest").keys("s").shows("blue's belief");
}

#[test]
fn every_overlay_has_a_legend_and_marks_the_map_without_colour() {
    let planner = "tier = 'group'\nrule.go = { once = true, then = 'plan_route(tile(2, 3))' }";
    let picture = "############## #.R......=.r.# #.#######..r.# #..#R#..+....# ##############";
    let studio =
        Studio::new(picture, CONTROL, &[("red_unit", OBEDIENT), ("red_master", BUYER), ("red_group", planner)]);
    let mut driver = studio.watch_in("theme = 'none'", None);
    let map = |driver: &mut Driver| {
        driver.text().lines().skip(2).take(12).flat_map(|row| row.chars().take(55)).collect::<String>()
    };
    driver.wait(1200).keys("Space");
    // This one marks nothing while nobody has fallen, and takes the same room as the rest.
    let (bare, mut legends) = (map(driver.keys("l Up*5 Enter").shows("red's casualties")), String::new());
    for index in 0..17 {
        let legend =
            driver.keys(if index == 0 { "l 1" } else { "l Down Enter" }).text().lines().nth(19).unwrap().to_owned();
        assert!(
            map(&mut driver) != bare || legend.contains("casualties") || legend.contains("belief"),
            "{}",
            driver.text()
        );
        legends += &(legend + "\n");
    }
    driver.keys("l Down Enter").lacks("red's");
    insta::assert_snapshot!(legends);
}

#[test]
fn the_chain_of_command_goes_up_down_and_across() {
    let (_studio, mut driver) = nervous();
    driver
        .keys("2 i")
        .shows("Lind, gunner")
        .keys("PgUp")
        .shows("group 1, Okafor's group")
        .keys("PgUp")
        .shows("Blue's master ─");
    driver
        .keys("PgDn PgDn")
        .shows("Lind, gunner")
        .keys("Tab")
        .shows("Red › group 1 › Voss")
        .keys("s")
        .shows("Okafor, rifleman");
    driver.keys("Esc").lacks("Why not").shows("whole view");
}

#[test]
fn a_breakpoint_stops_on_the_very_tick_of_a_state_or_a_rule() {
    let (_studio, mut driver) = nervous();
    driver.keys("1 i Right Right Down*6 Enter Down").shows("○ flee").keys("b").shows("will stop for blue's state.flee");
    driver
        .keys("Esc + + + Space")
        .settle()
        .shows("Breakpoint: blue has come to state.flee")
        .shows("0:02")
        .shows("● flee 0.1 s");

    let late = "tier = 'master'\nrule.late = { when = 'time > 5', once = true, then = 'set(done, true)' }\nmemory.done = 'flag'";
    let studio = Studio::new(APART, "", &[("red_master", late)]);
    let mut driver = studio.watch();
    driver
        .keys("3 i PgUp PgUp Right Right Down Down b Esc + + +")
        .settle()
        .shows("red has come to rule.late")
        .shows("0:06");
    driver.keys("< Space").settle().shows("red has come to rule.late").shows("0:06");
}

#[test]
fn someone_who_falls_or_is_not_yet_there_can_be_inspected() {
    let studio =
        Studio::new("############ #.R....r.#r# ############", "", &[("blue_unit", &shooter(0)), ("red_unit", NERVOUS)]);
    let mut driver = studio.watch();
    driver.keys("2 i + +").wait(4000).shows("Voss has fallen");
    driver.keys("Right").shows("Voss has fallen").lacks("in its way").keys("Right").shows("brain as it stopped");
    (0..6).for_each(|_| _ = driver.keys("Right Down Enter PgUp PgDn"));

    let studio = Studio::new(APART, CONTROL, &[("red_master", BUYER)]);
    let mut driver = studio.watch();
    driver.wait(1000).keys("Space 5 i").shows("sniper").keys("Home").shows("Red's master");
}

#[test]
fn a_brain_that_is_reloaded_under_the_cursor_is_shown_anew() {
    let (studio, mut driver) = nervous();
    driver.keys("1 i Right Right Down Down b");
    studio.0.write("brains/blue_unit.toml", "run = { if = 'armed', do = 'duck' }");
    driver.await_words("Brains reloaded").keys(". . Down").shows("duck").lacks("watchful");
    driver.keys(", , , , i i Right Right").shows("look");
}

#[test]
fn wide_long_and_control_laden_names_keep_the_inspectors_frame() {
    let odd = r"病院の長い長い長い長い長い長い長い長い長い長い長い長い名前\u001b[31m\n\t";
    let brain = format!(
        r#"go = [{{ to = "{odd}", why = "{odd}" }}]
        state."{odd}" = {{ status = "{odd}", enter = "say('{odd}')", run = "idle" }}"#
    );
    let studio = Studio::new(APART, "", &[("blue_unit", &brain)]);
    let level = std::fs::read_to_string(studio.0.path("levels/yard.toml")).unwrap();
    studio.0.write("levels/yard.toml", level.replacen("facing", &format!("name = \"{odd}\", facing"), 1));
    let mut driver = studio.watch();
    driver.wait(500).keys("1 i");
    for keys in ["Right"; 6].into_iter().chain(["PgUp", "d", "2", "3", "4", "5"]) {
        let buffer = driver.keys(keys).buffer();
        assert!((2..19).all(|row| "│↓".contains(buffer[(79, row)].symbol())), "{}", driver.text());
        assert!(!driver.text().replace('\n', "").contains(char::is_control));
    }
}

#[test]
fn the_enemys_mind_is_shut_until_the_battle_ends() {
    let clauses: String = "abcdefg".chars().map(|name| format!("?{name} in tiles and ")).collect();
    let greedy = format!("rule.all = {{ when = '{clauses}?a == ?g', then = 'duck' }}\ntree.unused.do = 'idle'");
    let studio =
        Studio::new("############### #.R.....r.....# #.............# ###############", "", &[("red_unit", &greedy)]);
    studio.watch().wait(500).shows("Warning");
    let mut driver = studio.play();
    driver
        .lacks("Warning")
        .keys("d d Enter")
        .settle()
        .lacks("Warning")
        .keys("0")
        .lacks("inspect")
        .keys("Esc !")
        .lacks("Faults");
    driver.keys("t c Enter").settle().shows("VICTORY").keys("Esc !").shows("work budget");
}

#[cfg(unix)]
#[test]
fn an_outside_bots_reason_is_shown() {
    let bot = r#"exec:read a; echo '{"protocol": 1}'; read a; echo '{"tick": 0, "orders": [{"what": "wait", "why": "the kettle is on"}]}'; read a"#;
    let studio = Studio::new(APART, "", &[]);
    studio.watch_in("", Some(bot.parse().unwrap())).keys("1 i PgUp PgUp").shows("because the");
}

#[test]
fn look_ahead_shows_the_plans_that_were_compared() {
    let planner =
        "run.sequence = ['wait(1)', 'consider(move, tile(2, 2))', 'consider(none)', 'choose_plan(2, 1, 0)', 'idle']";
    let studio = Studio::new("############ #.R......r.# #..=.......# ############", "", &[("blue_unit", planner)]);
    insta::assert_snapshot!(panel(studio.watch().wait(2000).keys("1 i Left")));
}

#[test]
fn a_query_shows_each_candidate_with_its_score_or_the_clause_that_it_fails() {
    let picky = "run = 'watch(foe)'
        query.foe = { among = 'enemies', radius = 6, where = 'it.armed and it.class != medic', score = ['10 * it.health', '-distance(it)'] }
        query.nook = { among = 'tiles', radius = 1, where = 'distance(it) > 5' }";
    let studio =
        Studio::new("############## #.R...r.g...r# #.....m......# ##############", "", &[("blue_unit", picky)]);
    let mut driver = studio.watch();
    driver.wait(2000).keys("Space 1 i Right*3").resize(100, 24);
    insta::assert_snapshot!(
        ["Enter", "Down", "Down Down", "Down", "Down"].map(|keys| panel(driver.keys(keys))).concat()
    );
    let (x, y) = driver.cell_of((1, 1));
    assert_eq!(driver.buffer()[(x, y)].symbol(), "✗", "{}", driver.text());
}

#[test]
fn a_long_condition_can_be_read_to_its_end_at_eighty_columns() {
    let clauses: String = (1..=60).map(|second| format!("time < {second}000 and ")).collect();
    let brain = format!("run = {{ while = '{clauses}morale > 1%', do = 'duck' }}");
    let studio = Studio::new(APART, "", &[("blue_unit", &brain)]);
    let mut driver = studio.watch();
    driver.wait(500).keys("Space 1 i Right Right").lacks("morale");
    let is_read = (0..20).any(|_| driver.mouse(MouseEventKind::ScrollDown, (50, 17)).text().contains("morale"));
    assert!(is_read, "{}", driver.text());
}

#[test]
fn no_row_of_a_brain_is_left_unexplained_and_no_key_is_listed_twice() {
    let (_studio, mut driver) = nervous();
    driver.keys("1 i Right Right");
    for _ in 0..30 {
        let panel = panel(driver.keys("Down"));
        let mut foot = panel.lines().skip_while(|row| !row.contains("at blue_unit.toml"));
        assert!(foot.nth(1).is_some_and(|row| row.starts_with('│')), "{panel}");
    }
    assert_eq!(driver.keys("?").resize(80, 60).text().matches("│ Tab ").count(), 1);
}

#[test]
fn why_not_gives_a_missing_radius_and_the_factors_of_a_losing_score() {
    let brain = "query.foe = { among = 'enemies', radius = 'range(smoke)' }\nrun = ['watch(foe)', 'utility.mood']
        utility.mood.option = { rest = { score = 0.5, run = 'idle' }, hide = { score = 'health / 10', run = 'duck' } }";
    let studio = Studio::new(APART, "", &[("blue_unit", brain)]);
    let mut driver = studio.watch();
    driver.wait(500).resize(200, 30).keys("1 i Right").shows("its radius, range(smoke), is none");
    driver.shows("scores 0.10, against 0.50 for option.rest: health / 10 is 0.1 (health = 100%)");
}
