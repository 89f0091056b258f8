use std::time::Duration;

use cresset_aks::{BUILT_IN, Playthrough, STARTER};
use cresset_core::{Body, Budget, Ending, Game, Input, RestoreError, Status};
use proptest::prelude::*;

use crate::{generate, load, play, seeded};

/// The key is needed beyond a drop that cannot be climbed.
const PIT: &str = "L,0|T,d,*|A,GO,D|T,get,*|A,GE|T,i,*|A,IN|L,1|D,*,A ledge.|C,D,*,2|L,2|D,*,A pit.|T,unlock,*C1|A,IS,5|A,QU|\
                   O,0|P,1|O,1|D,*,a key|N,key,*|P,1|S,GE,*";

#[test]
fn hints_find_the_last_turn_that_could_win_and_cost_none() {
    let mut game = Playthrough::new(load(PIT), 0);
    assert!(play(&mut game, "wait|Can I still win?").starts_with("Yes"));
    assert_eq!(game.command("what next"), "Try: get key\n");
    let answer = play(&mut game, "wait|d|wait|i|wait|can i still win");
    assert!(
        answer.starts_with("No.") && answer.contains("4 turns ago, before \"d\""),
        "{answer}"
    );
    assert_eq!(game.turn(), 6);
    assert!(game.command("take me back").contains("A ledge."));
    assert!(play(&mut game, "d|can i win").contains("1 turn ago"));
    play(&mut game, "take me back|get key|d|unlock");
    assert_eq!(game.ending(), Some(Ending::Won));
}

#[test]
fn following_the_hints_wins_the_built_in_adventure() {
    let mut game = Playthrough::new(load(BUILT_IN), 3);
    game.command("help");
    while game.ending().is_none() && game.turn() < 150 {
        let hint = game.command("hint");
        game.command(hint.strip_prefix("Try: ").unwrap());
    }
    assert_eq!(game.ending(), Some(Ending::Won));
}

#[test]
fn a_hint_can_be_cancelled_or_taken_up_from_a_snapshot() {
    let adventure = load(BUILT_IN);
    let slice = |game: &mut Playthrough| game.advance(Budget::flat_out(game.now().after(1))).status;
    let mut game = Playthrough::new(adventure.clone(), 0);
    game.command("n");
    game.input(&Input::Line("hint".into()), Duration::ZERO);
    (0..3).for_each(|_| assert_eq!(slice(&mut game), Status::Running));
    let [mut resumed, mut cancelled] = [1, 2].map(|seed| {
        let mut copy = Playthrough::new(adventure.clone(), seed);
        copy.restore(&game.snapshot()).unwrap();
        copy
    });
    for game in [&mut game, &mut resumed] {
        while slice(game) == Status::Running {}
    }
    assert_eq!(
        (game.take_text(), game.snapshot()),
        (resumed.take_text(), resumed.snapshot())
    );
    cancelled.input(&Input::Line("score".into()), Duration::ZERO);
    assert_eq!(slice(&mut cancelled), Status::Waiting);
    assert_eq!(cancelled.take_text()[0].text, "Your score is 0.");
}

#[test]
fn progress_carries_over_to_an_edited_game() {
    let mut game = Playthrough::new(load(STARTER), 0);
    play(&mut game, "e|pot|get key|get gloves|wear gloves|w|unlock|n");
    let edited = STARTER.replacen(
        "L,0\n",
        "O,9\nP,1\nL,7\nD,*F9,New.\nL,0\nT,hum,*\nA,AF,8,T\n",
        1,
    );
    let mut later = Playthrough::new(load(&edited), 0);
    later.restore(&game.snapshot()).unwrap();
    assert!(later.command("make tea").contains("Your score is 35."));
    let refused = Playthrough::new(load(PIT), 0).restore(&game.snapshot());
    assert!(matches!(refused, Err(RestoreError::Mismatch(why)) if why.contains("location 3")));
}

#[test]
fn the_map_shows_only_what_has_been_seen() {
    let mut game = Playthrough::new(load(STARTER), 0);
    let mut map_after = |commands| {
        play(&mut game, commands);
        match game.panels().pop().unwrap().body {
            Body::Map { grid, .. } => grid.text().replace('\n', "/"),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(map_after("look"), "/ [@]-//");
    assert_eq!(map_after("e|pot|get key|w|unlock"), "  |/ [@]-[ ]//");
}

#[test]
fn the_serial_display_is_ascii_in_twenty_columns() {
    let mut game = Playthrough::new(
        load(
            "L,1|C,N,*,1|C,S,*F1,1|C,E,*,1|O,0|P,1|O,1|D,*,a café-crème|P,0|V,3|O,2|D,*,a very long rope|P,0",
        ),
        0,
    );
    game.command("");
    let frame = b" Exits: N, E  \n--------------------\n\nScore:3\nInventory:\na caf?-cr?me, a very\nlong rope\xFF";
    assert_eq!(game.picture_bytes().unwrap(), frame);
}

#[test]
fn a_large_game_can_be_played_and_hinted() {
    let mut game = Playthrough::new(load(&generate::game(400)), 0);
    generate::commands(400, 2000)
        .lines()
        .for_each(|line| drop(game.command(line)));
    assert_eq!(game.turn(), 2000);
    assert!(game.command("can i still win").starts_with("Yes"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_restored_game_goes_on_as_the_first_does(
        seed: u64,
        commands in prop::collection::vec(prop::sample::select(&["e", "w", "n", "pot", "get key", "drop key", "unlock", "blink", "get gloves", "wear gloves"][..]), 0..30),
        cut in 0..30usize,
    ) {
        let adventure = load(&STARTER.replacen("L,0\n", "L,0\nT,blink,*R50\nA,MO,0,0\n", 1).replace("D,*,The shed", "D,*R50,The shed"));
        let (mut game, mut copy) = (Playthrough::new(adventure.clone(), seed), Playthrough::new(adventure, 0));
        let (before, after) = commands.split_at(cut.min(commands.len()));
        before.iter().for_each(|line| drop(game.command(line)));
        copy.restore(&game.snapshot()).unwrap();
        for line in after {
            // Looking must not use up any dice.
            drop((copy.panels(), copy.recap(), copy.picture_bytes()));
            prop_assert_eq!((game.command(line), game.fingerprint()), (copy.command(line), copy.fingerprint()));
        }
        prop_assert_eq!(game.snapshot(), copy.snapshot());
    }
}
