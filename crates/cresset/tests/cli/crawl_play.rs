//! Playing Crawl by lines and by script.

use crate::Sandbox;

#[test]
fn lines_are_enough_to_play_by() {
    let text = Sandbox::new().pipe("play crawl --seed 7", "n\nMira\nb\ni\n\n.\n");
    for wanted in [
        "b: Wizard",
        "far below, Mira",
        "book of minor magic",
        "Spells: Magic Dart (1)",
        "health 10/10",
        "turn 1.",
    ] {
        assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
    }
}

#[test]
fn a_finished_game_leaves_a_score_and_an_account_and_its_recording_verifies() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.keys",
        "type aoooo\nkey Tab\nkey Esc\ntype QY\nexpect Gave up on D:1\n",
    );
    sandbox.run("play crawl --seed 7 --script game.keys --record game.replay");
    sandbox.run("replay game.replay --verify");
    let kept = std::fs::read_dir(sandbox.path("home/scores"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let accounts: Vec<_> = kept
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .collect();
    assert_eq!(accounts.len(), 1);
    assert!(
        std::fs::read_to_string(&accounts[0])
            .unwrap()
            .starts_with("Adventurer, level 1 fighter: gave up on D:1.")
    );
}
