use cresset_aks::{BUILT_IN, GameFile, STARTER};

use crate::{generate, rows};

/// Each finding's kind, and its row.
fn check(text: &str) -> Vec<(&'static str, String)> {
    let file = GameFile::open("test.csv", text.as_bytes()).unwrap();
    file.check()
        .iter()
        .map(|finding| (finding.kind, file.listing().row(finding.line)))
        .collect()
}

#[test]
fn of_many_triggers_with_one_phrase_each_but_the_first_is_shadowed() {
    let rows = format!(
        "O,0\nP,1\nL,1\nD,*,A room.\n{}",
        "T,wait,wait here,*\nA,SC\n".repeat(3000)
    );
    let found = cresset_aks::GameFile::open("crowd", rows.as_bytes())
        .unwrap()
        .check();
    let shadowed = found
        .iter()
        .filter(|finding| finding.kind == "shadowed-trigger");
    assert_eq!(shadowed.count(), 2999);
}

#[test]
fn sound_games_get_no_warnings() {
    for text in [STARTER, BUILT_IN, &generate::game(2000)] {
        assert_eq!(check(text), []);
    }
}

#[test]
fn each_mistake_gets_its_own_warning_alone() {
    // The rows go at the end of room 2.
    let game = |extra: &str| {
        rows(&format!(
            "L,0|T,n,*|A,GO,N|T,s,*|A,GO,S|T,e,*|A,GO,E|T,get,*|A,GE|T,drop,*|A,DR|T,x,*|A,EX|T,set,*|A,AF,1,T|O,0|P,1|\
             O,1|N,hat,*|P,1|S,GE,*|S,DR,*|S,EX,*,Felt.|L,1|C,N,*,2|L,2|C,S,*,1|{extra}"
        ))
    };
    let mistakes = [
        ("unreachable-room", "L,3", "L,3"),
        (
            "unreachable-room",
            "L,3",
            "C,N,*F2,3|L,3|C,S,*,2|T,pull,*|A,AF,2,T",
        ),
        ("unreachable-object", "O,2", "O,2|P,-1"),
        ("unreachable-win", "A,QU", "T,a,*F2|A,AF,2,T|A,IS,1|A,QU"),
        ("flag-never-set", "D,*F7,x", "D,*F7,x"),
        (
            "shadowed-trigger",
            "T,b,*F1.C1",
            "T,b,*F1|A,IN|T,b,*F1.C1|A,SC",
        ),
        (
            "shadowed-trigger",
            "T,b c,*",
            "T,b,*F1|A,IN|T,c,*-F1|A,IN|T,b c,*|A,SC",
        ),
        ("shadowed-phrase", "T,b c,*", "T,b,*|A,IN|T,b c,*|A,SC"),
        ("never-true", "D,*F1.-F1,x", "D,*F1.-F1,x"),
        ("never-true", "D,*C1.O1,x", "D,*C1.O1,x"),
        ("never-true", "D,*L1,x", "D,*L1,x"),
        ("never-true", "D,*W1,x", "D,*W1,x"),
        ("no-such-room", "D,*V9,x", "D,*V9,x"),
        (
            "duplicate-condition",
            "D,*-F1.-C1,y",
            "D,*-(F1/C1),x|D,*-F1.-C1,y",
        ),
        ("duplicate-condition", "C,S,*F1,1", "C,S,*F1,1"),
        ("counter-without-event", "A,IC,3,5", "T,a,*|A,IC,3,5"),
        ("counter-never-started", "E,3", "E,3|A,QU"),
        ("repeatable-points", "T,a,*C1", "T,a,*C1|A,IS,5"),
        ("repeatable-points", "T,a,*F1", "T,a,*F1|A,IS,5|A,AF,1,F"),
        ("repeatable-points", "T,s,*", "T,s,*|A,IS,5|A,GO,S"),
        ("one-way-exit", "C,N,*,3", "C,N,*,3|L,3"),
        ("looping-exit", "C,E,*,2", "C,E,*,2"),
        ("unused-exit", "C,W,*,1", "C,W,*,1"),
        ("move-to-zero", "A,MO,1,0", "T,a,*|A,MO,1,0"),
        ("fetches-from-anywhere", "T,a,*", "T,a,*|A,ZI,1"),
        ("shared-name", "N,hat,*", "O,2|N,hat,*|P,2|S,EX,*,Straw."),
        ("no-examine", "O,2", "O,2|N,cup,*|P,2"),
        ("ignored", "A,GE,hat", "T,a,*|A,GE,hat"),
        ("comma-in-text", "D,*,x, y", "D,*,x, y"),
        ("open-quote", "D,*,\"x", "D,*,\"x|D,*,y\""),
    ];
    for (kind, row, extra) in mistakes {
        let mut found = check(&game(extra));
        found.retain(|(other, _)| (kind, *other) != ("unused-exit", "bent-exit"));
        assert_eq!(found, [(kind, row.to_owned())], "{extra}");
    }
    let innocent = [
        "T,a,*-F2|A,IS,5|A,AF,2,T",
        "T,a,*F2|A,IN|T,a,*|A,IS,5|A,AF,2,T",
        "T,a,*C1|A,IS,5|A,ZO,1",
        "T,a,*R50|A,IN|T,a,*R50|A,SC|T,a,*|A,IN",
        "D,*-V2,x|D,*-V2,y|D,*,z|D,*,w",
        "C,N,*,3|L,3|T,jump,*|A,MO,0,2",
    ];
    for extra in innocent {
        assert_eq!(check(&game(extra)), [], "{extra}");
    }
}
