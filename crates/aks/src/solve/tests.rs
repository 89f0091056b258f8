//! The solver against a search that forgets nothing and tries every mixture of phrases.

use std::collections::{BTreeSet, HashMap};

use cresset_core::Dice;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{Options, Solver, Winnable, luck::EveryOutcome};
use crate::{
    adventure::{Action, Adventure, ObjectId},
    lexicon::Reading,
    rules::{self, Facts, Listener, Stop, Turn, World},
    state::State,
};

/// Phrases that hold one another, and hold names, in each way that the rules treat specially.
const PHRASES: [&str; 7] = ["go", "up", "pick up", "drop", "drop key", "rub", "key"];
const NAMES: [&str; 3] = ["key", "hat", "key ring"];
const STATE_LIMIT: usize = 1200;

struct Author {
    dice: Dice,
    rooms: u32,
    objects: u32,
    /// Whether this game uses chance.
    gambles: bool,
}

impl Author {
    fn upto(&mut self, most: u32) -> u32 {
        1 + self.dice.below(most)
    }

    fn any(&mut self, choices: &[&'static str]) -> &'static str {
        self.dice.pick(choices).unwrap()
    }

    fn condition(&mut self, plain_in: u32) -> String {
        let mut text = "*".to_owned();
        let tests = if self.dice.one_in(plain_in) {
            0
        } else {
            self.upto(2)
        };
        for at in 0..tests {
            text += if at > 0 {
                self.any(&[".", ".", "/"])
            } else {
                ""
            };
            text += self.any(&["", "", "-"]);
            text += &match self.dice.below(10) {
                0..3 => format!("F{}", self.upto(2)),
                3..6 => format!("C{}", self.upto(self.objects)),
                6 => format!("{}{}", self.any(&["O", "W"]), self.upto(self.objects)),
                7 if self.gambles => "R50".into(),
                _ => format!("{}{}", self.any(&["L", "V"]), self.upto(self.rooms)),
            };
        }
        text
    }

    fn actions(&mut self) -> String {
        let action = |this: &mut Self| match this.dice.below(16) {
            0..4 => format!("AF,{},{}", this.upto(2), this.any(&["T", "T", "F"])),
            4 => format!("GO,{}", this.any(&["N", "U"])),
            5 => this.any(&["GE", "DR", "PO", "TO"]).into(),
            6 => format!("{},{}", this.any(&["ZI", "ZO"]), this.upto(this.objects)),
            7 if this.gambles => "MO,0,0".into(),
            7 | 8 => format!(
                "MO,{},{}",
                this.dice.below(this.objects + 1),
                this.upto(this.rooms)
            ),
            9 | 10 => format!("IC,1,{}", this.upto(5)),
            11 => this.any(&["HC,1", "RC,1", "QU"]).into(),
            12 | 13 => format!("IS,{}", this.any(&["3", "7", "-2"])),
            _ => "PR,Hm.".into(),
        };
        (0..self.upto(3))
            .map(|_| format!("A,{}\n", action(self)))
            .collect()
    }

    fn triggers(&mut self, most: u32) -> String {
        let trigger = |this: &mut Self| {
            format!(
                "T,{},{}\n{}",
                this.any(&PHRASES),
                this.condition(5),
                this.actions()
            )
        };
        (0..self.dice.below(most + 1))
            .map(|_| trigger(self))
            .collect()
    }

    fn game(seed: u64) -> String {
        let mut dice = Dice::new(seed, 0);
        let mut this = Self {
            rooms: 2 + dice.below(3),
            objects: 1 + dice.below(3),
            gambles: dice.one_in(4),
            dice,
        };
        let mut text = format!("L,0\n{}", this.triggers(2));
        text += "T,go,*\nA,GO,N\nT,up,*\nA,GO,U\nT,pick up,*\nA,GE\nT,drop,*\nA,DR\n";
        text += &(this.triggers(2) + this.any(&["", "T,rub,*\nA,PO\n"]));
        for room in 1..=this.rooms {
            text += &format!(
                "L,{room}\nC,N,{},{}\n",
                this.condition(1 + room % 2),
                room % this.rooms + 1
            );
            text += &format!("C,U,{},{}\n", this.condition(3), this.upto(this.rooms));
            text += &this.triggers(2);
        }
        text += &format!("T,rub,{}\nA,IS,10\nA,QU\nO,0\nP,1\n", this.condition(20));
        for object in 1..=this.objects {
            let (name, when, room) = (
                this.any(&NAMES),
                this.condition(1 + object / 3),
                this.dice.below(this.rooms + 1),
            );
            text += &format!(
                "O,{object}\nN,{name},{when}\nP,{room}\nV,{}\n",
                this.any(&["0", "0", "5", "-1"])
            );
            text += &format!(
                "S,GE,{}\nS,DR,*\nS,PO,*\nS,TO,*\n",
                this.condition(1 + object % 2)
            );
        }
        text + "E,1\n"
            + &if this.dice.one_in(2) {
                "A,QU\n".into()
            } else {
                this.actions()
            }
    }
}

/// The awards that have been given, and the points that they gave again.
#[derive(Clone)]
struct Ledger<'a> {
    adventure: &'a Adventure,
    claimed: BTreeSet<u32>,
    repeated: i64,
}

impl Listener<State> for Ledger<'_> {
    fn step(&mut self, step: u32) {
        if let Action::Award(points @ 1..) = self.adventure.steps[step as usize].action
            && !self.claimed.insert(step)
        {
            self.repeated += i64::from(points);
        }
    }
}

#[derive(Debug, Default, PartialEq)]
struct Truth {
    best_score: Option<i64>,
    shortest_win: Option<usize>,
    shortest_dead_end: Option<usize>,
}

/// `None` if the game is too large.
fn exhaust(adventure: &Adventure) -> Option<Truth> {
    let phrases = [&PHRASES[..], &NAMES[1..]].concat();
    let chosen = |set: u32| {
        (0..phrases.len())
            .filter(|at| set >> at & 1 == 1)
            .map(|at| phrases[at])
            .collect::<Vec<_>>()
    };
    let lines: Vec<_> = (0..1u32 << phrases.len())
        .filter(|set| set.count_ones() <= 3)
        .map(|set| chosen(set).join(" x "))
        .collect();
    let mut readings: HashMap<_, Vec<Reading>> = HashMap::new();
    for (room, line) in adventure
        .room_ids()
        .flat_map(|room| lines.iter().map(move |line| (room, line)))
    {
        let (known, reading) = (
            readings.entry(room).or_default(),
            Reading::of(adventure, room, line),
        );
        known.extend(
            known
                .iter()
                .all(|other| !other.is_like(&reading))
                .then_some(reading),
        );
    }
    let key = |state: &State, ledger: &Ledger<'_>| {
        let objects = adventure
            .object_ids()
            .chain([ObjectId::PLAYER])
            .map(|id| 2 * state.place(id).code() + u32::from(state.worn(id)));
        let bits = adventure
            .flag_ids()
            .map(|id| state.flag(id))
            .chain(adventure.room_ids().map(|id| state.visited(id)));
        let timers = adventure
            .counter_ids()
            .map(|id| 2 * state.timer(id).left + u32::from(state.timer(id).running));
        objects
            .chain(bits.map(u32::from))
            .chain(timers)
            .chain(ledger.claimed.iter().copied())
            .collect::<Vec<_>>()
    };
    let ledger = Ledger {
        adventure,
        claimed: BTreeSet::new(),
        repeated: 0,
    };
    let mut nodes = vec![(State::described(adventure), ledger, 0)];
    let mut seen = HashMap::from([(
        key(&nodes[0].0, &nodes[0].1),
        (0, nodes[0].0.score(adventure)),
    )]);
    let (mut truth, mut edges, mut alive) = (Truth::default(), BTreeSet::new(), BTreeSet::new());
    for at in 0..STATE_LIMIT {
        let Some((before, ledger, depth)) = nodes.get(at).cloned() else {
            while let Some(&(from, _)) = edges
                .iter()
                .find(|(from, to)| alive.contains(to) && !alive.contains(from))
            {
                edges
                    .iter()
                    .rev()
                    .for_each(|&(from, to)| alive.extend(alive.contains(&to).then_some(from)));
                alive.insert(from);
            }
            truth.shortest_dead_end = (0..at)
                .find(|at| !alive.contains(at))
                .filter(|&at| at > 0)
                .map(|at| nodes[at].2);
            return Some(truth);
        };
        for reading in &readings[&before.room()] {
            let mut luck = EveryOutcome::default();
            loop {
                let (mut state, mut ledger) = (before.clone(), ledger.clone());
                let mut turn = Turn::new(
                    adventure,
                    rules::choose(adventure, reading, &state, &mut luck),
                );
                let stop = turn.run(adventure, reading, &mut state, &mut luck, &mut ledger);
                let score = state.score(adventure) - ledger.repeated;
                if stop == Stop::Finished {
                    state.visit(state.room());
                    let known = seen.entry(key(&state, &ledger)).or_insert((0, i64::MIN));
                    if score > known.1 {
                        *known = (nodes.len(), score);
                        nodes.push((state, ledger, depth + 1));
                    }
                    edges.insert((at, known.0));
                } else if matches!(stop, Stop::Ended(list) if adventure.is_win(&list)) {
                    truth.best_score = truth.best_score.max(Some(score));
                    truth.shortest_win.get_or_insert(depth + 1);
                    alive.insert(at);
                }
                if !luck.next() {
                    break;
                }
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_a_plain_exhaustive_search(seed: u64) {
        let text = Author::game(seed);
        let adventure = Adventure::load("made.csv", text.as_bytes()).unwrap();
        let truth = exhaust(&adventure);
        prop_assume!(truth.is_some());
        let mut solver = Solver::new(adventure.into(), Options::default()).unwrap();
        while solver.work(u64::MAX) {}
        let solution = solver.solution();
        let found = Truth {
            best_score: solution.best_score,
            shortest_win: solution.shortest_win,
            shortest_dead_end: solution.dead_ends.first().map(|dead_end| dead_end.commands.len()),
        };
        prop_assert_eq!(Some(&found), truth.as_ref(), "{}", text);
        prop_assert_eq!(solution.winnable, if found.best_score.is_some() { Winnable::Yes } else { Winnable::No });
        prop_assert_eq!(solution.best_is_proven, found.best_score.is_some());
    }
}
