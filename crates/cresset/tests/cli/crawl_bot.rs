//! `cresset crawl bot`, `catalog` and `scores`.

use std::path::Path;

use serde_json::Value;

use super::{Sandbox, complaint};

const CLASSES: [&str; 4] = ["fighter", "wizard", "priest", "thief"];
const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/crawl");

fn json(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn the_recorded_wins_replay() {
    let sandbox = Sandbox::new();
    for class in CLASSES {
        sandbox.write(
            "win.replay",
            std::fs::read(Path::new(KEPT).join(format!("{class}.replay"))).unwrap(),
        );
        let verdict = json(&sandbox, "replay win.replay --verify");
        assert_eq!(
            verdict["outcome"], "won",
            "{class}: after a change of rules, run tests/crawl/renew"
        );
    }
}

#[test]
fn seeds_hold_what_the_catalogue_says() {
    let kept = std::fs::read_to_string(Path::new(KEPT).join("catalog.txt")).unwrap();
    let now = Sandbox::new().run("crawl catalog --seeds 1-2");
    for (kept, now) in kept.lines().zip(now.lines()) {
        assert_eq!(
            kept, now,
            "if the dungeon is meant to change, run tests/crawl/renew"
        );
    }
    assert_eq!(kept.lines().count(), now.lines().count());
}

#[test]
fn the_catalogue_runs_from_the_first_level_to_the_last() {
    let sandbox = Sandbox::new();
    let whole = json(&sandbox, "crawl catalog --seed 7");
    let levels = whole[0]["levels"].as_array().unwrap();
    assert_eq!(levels.last().unwrap()["place"], "D:1 up");
    assert_eq!(
        levels
            .iter()
            .filter(|level| level["monsters"]["Fiend"] == 1)
            .count(),
        1
    );
    let start = json(&sandbox, "crawl catalog --seed 7 --levels 3");
    assert_eq!(start[0]["levels"].as_array().unwrap()[..], levels[..3]);
    assert_eq!(levels[2]["shops"].as_array().unwrap().len(), 2);
}

#[test]
fn the_bot_is_never_stuck_and_plays_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for class in CLASSES {
        let report = json(
            &sandbox,
            &format!("crawl bot --class {class} --seeds 1-6 --jobs 3"),
        );
        assert_eq!((&report["games"], &report["stuck"]), (&6.into(), &0.into()));
        let alone = json(
            &sandbox,
            &format!("crawl bot --class {class} --seeds 5-6 --jobs 1"),
        );
        assert_eq!(
            alone["results"].as_array().unwrap()[..],
            report["results"].as_array().unwrap()[4..]
        );
    }
}

#[test]
fn care_gets_further_than_recklessness() {
    let sandbox = Sandbox::new();
    let progress = |flags: &str| -> u64 {
        let report = json(&sandbox, &format!("crawl bot --seeds 11-20 {flags}"));
        report["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["progress"].as_u64().unwrap())
            .sum()
    };
    assert!(progress("--no-shops") > 2 * progress("--reckless"));
}

#[test]
fn recordings_replay_and_are_not_replaced_unasked() {
    let sandbox = Sandbox::new();
    let record = "crawl bot --class Wizard --seeds 1-3 --record games";
    assert_eq!(
        json(&sandbox, record),
        json(&sandbox, "crawl bot --class wizard --seeds 1-3")
    );
    assert_eq!(
        json(&sandbox, "replay games/wizard-2.replay")["verified"],
        true
    );
    assert!(sandbox.fail(record).contains("already exists"));
    sandbox.run("crawl bot --class wizard --seed 2 --record games --force");
    assert!(
        sandbox
            .run("crawl scores")
            .contains("No game has been finished")
    );
}

#[test]
fn a_thief_plays_alike_by_a_players_keys() {
    let sandbox = Sandbox::new();
    let games = "crawl bot --class thief --seeds 1-8";
    assert_eq!(
        json(&sandbox, &format!("{games} --record games")),
        json(&sandbox, games)
    );
}

#[test]
fn bad_arguments_say_what_is_wanted() {
    let sandbox = Sandbox::new();
    for (arguments, advice) in [
        ("--seeds 9-2", "try 2-9"),
        ("--seeds many", "as in 1-200"),
        ("--seeds 0-18446744073709551615", "at most"),
        ("--class bard", "fighter, wizard, priest and thief"),
    ] {
        let refused = sandbox
            .cresset(&format!("crawl bot {arguments}"))
            .assert()
            .code(2);
        assert!(
            complaint(refused.get_output()).contains(advice),
            "{arguments}"
        );
    }
}

#[test]
fn a_finished_game_is_on_the_score_list() {
    let sandbox = Sandbox::new();
    sandbox.pipe("play crawl --seed 5", "fQY");
    let scores = json(&sandbox, "crawl scores");
    assert_eq!(
        (&scores[0]["rank"], &scores[0]["seed"]),
        (&1.into(), &5.into())
    );
    assert!(Path::new(scores[0]["account"].as_str().unwrap()).is_file());
    assert!(sandbox.run("crawl scores").contains("gave up"));
}
