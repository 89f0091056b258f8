//! Large games, for tests and benchmarks.

use std::fmt::Write;

use cresset_core::Dice;

/// A sound game on a square grid, with an object in every seventh room and a trigger in every tenth.
/// It is won by resting in the last room.
pub fn game(rooms: u32) -> String {
    let side = rooms.isqrt();
    let mut text = String::from("L,0\n");
    for (short, long) in [("n", "north"), ("s", "south"), ("e", "east"), ("w", "west")] {
        writeln!(text, "T,{short},{long},*\nA,GO,{}", short.to_uppercase()).unwrap();
    }
    text += "T,get,take,*\nA,GE\nT,drop,*\nA,DR\nT,examine,*\nA,EX\nT,i,*\nA,IN\nT,score,*\nA,SC\n";
    for room in 1..=rooms {
        writeln!(
            text,
            "L,{room}\nD,*,Chamber {room} of the great maze. It is much like the others."
        )
        .unwrap();
        let exits = [
            ("N", room.checked_sub(side)),
            ("S", Some(room + side)),
            ("E", (room % side != 0).then_some(room + 1)),
            ("W", (room % side != 1).then_some(room - 1)),
        ];
        for (way, to) in exits {
            if let Some(to) = to.filter(|to| (1..=rooms).contains(to)) {
                writeln!(text, "C,{way},*,{to}").unwrap();
            }
        }
        if room % 10 == 0 {
            writeln!(
                text,
                "T,pull,*-F{room}\nA,PR,The lever clicks.\nA,AF,{room},T"
            )
            .unwrap();
        }
    }
    text += "T,rest,*\nA,IS,10\nA,QU\nO,0\nP,1\n";
    for object in 1..=rooms / 7 {
        writeln!(
            text,
            "O,{object}\nD,*,token {object}\nN,token{object},*\nP,{}",
            object * 7
        )
        .unwrap();
        text += "S,GE,*\nS,DR,*\nS,EX,*,It is round.\n";
    }
    text + "F\n"
}

/// A wander through such a game, a command to a line.
pub fn commands(rooms: u32, count: usize) -> String {
    let mut dice = Dice::new(1, 0);
    let command = |_| match *dice
        .pick(&[
            "n", "s", "e", "w", "south", "east", "pull", "i", "get", "examine",
        ])
        .unwrap()
    {
        verb @ ("get" | "examine") => format!("{verb} token{}\n", 1 + dice.below(rooms / 7)),
        word => format!("{word}\n"),
    };
    (0..count).map(command).collect()
}
