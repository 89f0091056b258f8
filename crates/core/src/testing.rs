//! A tiny game in each of the three kinds of frame, for the tests of the session and front ends.
//!
//! It keeps a total. A digit adds itself and `r` adds a roll of a die; as a grid, a click adds its
//! column. `w` runs for a while, `d` writes the total to its disk, `s` saves, `l` loads, `u` undoes,
//! `x` gives up second chances, `k` ends with a score and `q` wins.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    About, Allows, Body, Budget, BuiltIn, Button, ContentId, Control, Dice, Disk, Ending, Frame,
    Game, GameTime, Grid, Ink, Input, Key, Launch, Panel, Paragraph, Picture, Player, Point,
    Progress, Recognised, Reply, Request, RestoreError, Role, Score, Snapshot, Source, Speed,
    Status, System, Typing, View, fingerprint,
};

/// Plays any file that begins `tally lines`, `tally grid` or `tally picture`.
pub const SYSTEM: System = System {
    id: "tally",
    name: "Tally",
    summary: "Counts.",
    needs: "A tally file.",
    offered_at: None,
    player: Some(Player {
        built_in: Some(BuiltIn {
            name: "tally",
            title: "Tally",
            summary: "Counts on a grid.",
            sources: || vec![source("grid")],
        }),
        recognise: |sources| {
            let source = sources
                .iter()
                .find(|source| source.bytes.starts_with(b"tally "))?;
            Some(Recognised {
                title: source.stem().to_owned(),
                kind: "a tally".into(),
                sources: vec![source.clone()],
            })
        },
        control_names: || vec!["five"],
        start: |launch| Ok(Box::new(Tally::start(launch))),
    }),
};

/// The file for `lines`, `grid` or `picture`.
pub fn source(kind: &str) -> Source {
    Source::new(kind, format!("tally {kind}").into_bytes())
}

/// The game.
pub struct Tally {
    source: Source,
    state: State,
    text: Vec<Paragraph>,
    /// Added to every digit, to stand for a change of rules that nobody declared.
    pub bias: u64,
    /// See [`About::rules`].
    pub rules: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    total: u64,
    turn: u64,
    now: u64,
    busy_until: u64,
    dice: Dice,
    disk: Vec<u8>,
    one_life: bool,
    pending: Option<char>,
}

impl Tally {
    /// A game of `lines`, `grid` or `picture`.
    pub fn new(kind: &str, seed: u64) -> Self {
        Self::start(&Launch {
            sources: vec![source(kind)],
            seed,
            ..Launch::default()
        })
    }

    fn start(launch: &Launch) -> Self {
        let source = launch.sources[0].clone();
        let disk = launch
            .working_copies
            .get(&source.id)
            .unwrap_or(&source.bytes)
            .to_vec();
        let dice = Dice::new(launch.seed, 0);
        let state = State {
            total: 0,
            turn: 0,
            now: 0,
            busy_until: 0,
            dice,
            disk,
            one_life: false,
            pending: None,
        };
        let mut tally = Self {
            source,
            state,
            text: Vec::new(),
            bias: 0,
            rules: 1,
        };
        tally.text = tally.recap();
        tally
    }

    fn is(&self, kind: &str) -> bool {
        self.source.bytes["tally ".len()..].starts_with(kind.as_bytes())
    }

    fn total(&self) -> String {
        format!("Total {}.", self.state.total)
    }

    fn add(&mut self, amount: u64) {
        self.state.total += amount;
        self.state.turn += 1;
        self.text.extend(self.recap());
    }
}

impl Game for Tally {
    fn about(&self) -> About {
        About {
            rules: self.rules,
            typing: if self.is("lines") {
                Typing::Lines
            } else {
                Typing::Keys
            },
        }
    }

    fn allows(&self) -> Allows {
        Allows {
            second_chances: !self.state.one_life,
        }
    }

    fn input(&mut self, input: &Input, _: Duration) {
        let key = match input {
            Input::Line(line) => line.chars().next().unwrap_or(' '),
            Input::Key(Key::Char(c)) => *c,
            Input::Key(_) => ' ',
            Input::Point(point, _) => return self.add(point.x.into()),
        };
        match key {
            // What a key is worth depends on when it came, so a replay must time it exactly.
            '0'..='9' => self.add(
                u64::from(key as u8 - b'0')
                    + self.bias
                    + (self.state.busy_until - self.state.now) / 1000,
            ),
            'r' => {
                let roll = self.state.dice.below(6) + 1;
                self.add(roll.into());
            }
            'w' => self.state.busy_until = self.state.now + 3_000_000,
            'x' => self.state.one_life = true,
            'd' | 's' | 'l' | 'u' | 'k' | 'q' => self.state.pending = Some(key),
            _ => {}
        }
        if key == 'd' {
            self.state.disk = self.total().into_bytes();
        }
    }

    fn advance(&mut self, budget: Budget) -> Progress {
        let state = &mut self.state;
        let score = || Score {
            points: state.total,
            who: "Tally".into(),
            fate: "done".into(),
            seed: 0,
            turns: state.turn,
        };
        match state.pending {
            Some('d') => return Status::Asking(Request::KeepDisks).into(),
            Some('s') => return Status::Asking(Request::Save(None)).into(),
            Some('l') => return Status::Asking(Request::Load(None)).into(),
            Some('u') => return Status::Asking(Request::Undo(1)).into(),
            Some('k') => {
                return Status::Asking(Request::KeepScore(score(), "An account.".into())).into();
            }
            Some(_) => return Status::Ended(Ending::Won).into(),
            None => {}
        }
        let paces = budget.speed != Speed::Unlimited;
        let most = if paces {
            u64::try_from(budget.paced.as_micros()).unwrap_or(u64::MAX)
        } else {
            u64::MAX
        };
        let ticks = state
            .busy_until
            .min(budget.until.0)
            .saturating_sub(state.now)
            .min(most);
        state.now += ticks;
        let status = if state.now < state.busy_until {
            Status::Running
        } else {
            Status::Waiting
        };
        Progress {
            status,
            paced: Duration::from_micros(if paces { ticks } else { 0 }),
        }
    }

    fn reply(&mut self, reply: Reply) {
        self.state.pending = None;
        match reply {
            Reply::Loaded(snapshot) if self.restore(&snapshot).is_ok() => self.add(0),
            Reply::Failed(cause) => self.text.push(Paragraph::new(Role::Story, cause)),
            Reply::Scores(_) => self.state.pending = Some('q'),
            _ => {}
        }
    }

    fn now(&self) -> GameTime {
        GameTime(self.state.now)
    }

    fn turn(&self) -> u64 {
        self.state.turn
    }

    fn frame(&self, view: &View) -> Frame {
        if self.is("lines") {
            return Frame::Transcript;
        }
        if self.is("picture") {
            let mut picture = Picture::new(560, 192, vec![[0, 0, 0], [255, 128, 0]]);
            picture
                .pixels
                .iter_mut()
                .take(self.state.total as usize * 560)
                .for_each(|pixel| *pixel = 1);
            return Frame::Picture(Picture {
                stretch: 2,
                ..picture
            });
        }
        let mut grid = Grid::new(view.columns, view.rows);
        grid.write(0, 0, &self.total(), Ink::White);
        if let Some(Point { x, y }) = view.hover {
            grid.write(0, 1, &format!("Over {x},{y}."), Ink::Yellow);
        }
        Frame::Grid(grid)
    }

    fn panels(&self) -> Vec<Panel> {
        vec![Panel::new(
            "Sum",
            Body::List(vec![format!("{} so far", self.state.total).into()]),
        )]
    }

    fn take_text(&mut self) -> Vec<Paragraph> {
        std::mem::take(&mut self.text)
    }

    fn recap(&self) -> Vec<Paragraph> {
        vec![Paragraph::new(Role::Scene, self.total())]
    }

    fn controls(&self) -> Vec<Control> {
        vec![Control {
            name: "five",
            keys: vec![Key::Char('5')],
            help: "add five",
        }]
    }

    fn click(&self, _: &View, cell: Point, button: Button) -> Option<Input> {
        Some(Input::Point(cell, button))
    }

    fn disks(&self) -> Vec<Disk> {
        vec![Disk {
            original: ContentId::of(&self.source.bytes),
            image: self.state.disk.clone(),
        }]
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(1, &self.state)
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        self.state = snapshot.read(1)?;
        Ok(())
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&[self.state.total, self.state.dice.position()], &[])
    }
}
