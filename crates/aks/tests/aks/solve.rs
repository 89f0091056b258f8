use cresset_aks::{
    BUILT_IN, Playthrough, STARTER,
    solve::{Goal, Options, Solver, Winnable},
};
use cresset_core::Ending;

use crate::{load, play, solve};

const VERBS: &str = "L,0|T,n,*|A,GO,N|T,s,*|A,GO,S|T,get,*|A,GE|T,drop,*|A,DR|O,0|P,1|O,1|N,anvil,*|P,1|S,GE,*|S,DR,*";

/// The best score and the commands, which are checked by playing them.
fn won(text: &str) -> (i64, String) {
    let adventure = load(&format!("{VERBS}|{text}"));
    let solution = solve(&adventure, Options::default());
    let mut game = Playthrough::new(adventure, solution.seed);
    play(&mut game, &solution.commands.join("|"));
    assert_eq!(
        (game.ending(), solution.best_is_proven),
        (Some(Ending::Won), true)
    );
    (solution.best_score.unwrap(), solution.commands.join("|"))
}

#[test]
fn the_built_in_adventure_has_a_full_score_and_no_dead_end() {
    let adventure = load(BUILT_IN);
    assert!(adventure.room_count() >= 30);
    let solution = solve(
        &adventure,
        Options {
            thorough: true,
            ..Options::default()
        },
    );
    assert_eq!(
        (solution.best_score, solution.best_is_proven),
        (Some(100), true)
    );
    assert!(
        solution.dead_ends_are_proven && solution.dead_ends.is_empty(),
        "{:?}",
        solution.dead_ends
    );
    let mut game = Playthrough::new(adventure, 77);
    assert!(play(&mut game, &solution.commands.join("|")).contains("Your score is 100."));
}

#[test]
fn it_drops_things_waits_and_slips_past_triggers() {
    assert_eq!(
        won("L,1|C,N,*,2|L,2|T,jump,*O1|A,IS,1|A,QU").1,
        "get anvil|n|drop anvil|jump"
    );
    assert_eq!(
        won("L,1|T,boil,*|A,IC,1,3|T,eat,*F1|A,IS,1|A,QU|E,1|A,AF,1,T").1,
        "boil|wait|wait|eat"
    );
    assert_eq!(
        won("L,1|T,get anvil,*|A,PR,No.|T,go,*C1|A,IS,1|A,QU").1,
        "get the anvil|go"
    );
}

#[test]
fn it_counts_an_award_once_and_a_penalty_each_time() {
    assert_eq!(won("L,1|T,beg,*|A,IS,7|T,go,*|A,IS,1|A,QU").0, 8);
    let toll =
        "L,1|C,N,*,2|T,n,*|A,IS,-2|A,GO,N|T,ring,*V2|A,AF,1,T|L,2|C,S,*,1|T,go,*F1|A,IS,10|A,QU";
    assert_eq!(won(toll), (6, "n|s|ring|n|go".into()));
}

#[test]
fn it_finds_a_seed_for_a_win_that_needs_luck() {
    assert_eq!(
        won("L,1|T,bet,*R2.R5|A,IS,9|A,QU|T,bet,*|A,QU"),
        (9, "bet".into())
    );
}

#[test]
fn it_finds_the_shortest_dead_end() {
    let adventure = load(&format!("{VERBS}|L,1|C,N,*,2|L,2|T,go,*C1|A,IS,1|A,QU"));
    let solution = solve(&adventure, Options::default());
    assert!(solution.dead_ends_are_proven);
    assert_eq!(
        (
            &solution.dead_ends[0].commands[..],
            solution.dead_ends[0].line
        ),
        (&["n".to_owned()][..], Some(2))
    );
}

#[test]
fn it_finds_a_dead_end_too_deep_for_the_exact_search() {
    let stranding = BUILT_IN
        .replace("A,AF,13,T\n", "A,AF,13,T\nA,IC,9,30\n")
        .replace("\nE,2\n", "\nE,9\nA,AF,13,F\nE,2\n");
    let solution = solve(&load(&stranding), Options::default());
    assert!(!solution.dead_ends_are_proven);
    assert!(
        solution
            .dead_ends
            .iter()
            .any(|dead_end| dead_end.commands.len() > 30)
    );
}

#[test]
fn it_takes_other_goals() {
    let adventure = load(STARTER);
    let unlocking = STARTER.lines().position(|row| row == "A,AF,1,T").unwrap() as u32 + 1;
    for (goal, shortest) in [
        (Goal::Room(3), Some(6)),
        (Goal::Line(unlocking), Some(5)),
        (Goal::Score(5), Some(2)),
        (Goal::Score(36), None),
    ] {
        let solution = solve(
            &adventure,
            Options {
                goal,
                ..Options::default()
            },
        );
        assert_eq!(
            (solution.shortest_win, solution.winnable == Winnable::No),
            (shortest, shortest.is_none()),
            "{goal:?}"
        );
    }
    assert!(
        Solver::new(
            adventure,
            Options {
                goal: Goal::Room(9),
                ..Options::default()
            }
        )
        .is_err()
    );
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let solution = solve(
        &load(BUILT_IN),
        Options {
            memory: 1000,
            ..Options::default()
        },
    );
    assert!(solution.out_of_memory && !solution.best_is_proven && !solution.dead_ends_are_proven);
    assert_eq!(
        (solution.winnable, solution.shortest_win),
        (Winnable::Unknown, None)
    );
}
