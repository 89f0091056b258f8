//! The end of a game: its score, its last screen and its account.

use cresset_core::{Grid, Ink, Line, Score, View, text::capitalised};
use serde::{Deserialize, Serialize};

use super::{
    draw::{Camera, write_spans},
    log::text_of,
    run::Run,
};
use crate::{
    rules::{Fate, SIGHT},
    words,
};

/// What became of the score.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Listed(Vec<Score>),
    Unlisted(String),
}

const SIDE: u16 = 2 * SIGHT as u16 + 1;

impl Run {
    pub fn score(&self) -> Score {
        let world = &self.world;
        let fate = match world.fate() {
            Some(fate @ (Fate::Won | Fate::Escaped)) => words::fate(fate),
            fate => format!(
                "{} on {}",
                fate.map_or("still alive".into(), words::fate),
                world.place()
            ),
        };
        Score {
            points: world.score(),
            who: self.who(),
            fate,
            seed: world.setup().seed,
            turns: world.turn(),
        }
    }

    /// What the player's surroundings look like, as a grid of their own.
    pub fn surroundings(&self) -> Grid {
        let (mut grid, camera) = (
            Grid::new(SIDE, SIDE),
            Camera::on(self.world.player().pos(), SIDE, SIDE),
        );
        camera.paint(&mut grid, self, false);
        self.draw_overlays(&mut grid, camera, None);
        grid
    }

    /// The whole game in plain text.
    pub fn account(&self) -> String {
        let (world, player, score) = (&self.world, self.world.player(), self.score());
        let mut kills: Vec<_> = player.kills().collect();
        kills.sort_by_key(|&(name, count)| (std::cmp::Reverse(name.species.hit_dice), count));
        let sections: [(&str, Vec<String>); 7] = [
            ("Character", self.figures()),
            (
                "Pack",
                world
                    .pack()
                    .map(|(slot, item)| {
                        format!("{}  {}", slot.letter(), self.carried_name(slot, &item))
                    })
                    .collect(),
            ),
            (
                "Spells",
                player
                    .spells()
                    .iter()
                    .map(|spell| spell.name.to_owned())
                    .collect(),
            ),
            (
                "Last sight",
                self.surroundings()
                    .text()
                    .lines()
                    .map(String::from)
                    .collect(),
            ),
            (
                "Last messages",
                self.log.rows(76, 15, false).iter().map(text_of).collect(),
            ),
            (
                "Journey",
                self.milestones
                    .iter()
                    .map(|stone| {
                        format!(
                            "{:<10} turn {:>6}, level {}",
                            stone.place, stone.turn, stone.level
                        )
                    })
                    .collect(),
            ),
            (
                "Kills",
                kills
                    .into_iter()
                    .map(|(name, count)| format!("{count:>4}  {}", words::monster(name)))
                    .collect(),
            ),
        ];
        let mut account = format!(
            "{}: {}.\n{} points in {} turns, with seed {}.\n",
            score.who, score.fate, score.points, score.turns, score.seed
        );
        for (heading, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            account += &format!("\n{heading}\n");
            account.extend(
                lines
                    .iter()
                    .map(|line| format!("  {line}").trim_end().to_owned() + "\n"),
            );
        }
        account
    }

    /// The outcome, and then the score list with this game marked.
    pub fn epitaph(&self, places: usize) -> (Vec<Line>, Vec<Line>) {
        let score = self.score();
        let outcome = vec![
            Line::new(&score.who, Ink::White),
            Line::new(
                capitalised(&score.fate) + ".",
                if self.world.fate() == Some(Fate::Won) {
                    Ink::LightGreen
                } else {
                    Ink::LightRed
                },
            ),
            Line::new(
                format!(
                    "{} points in {} turns. Seed {}.",
                    score.points, score.turns, score.seed
                ),
                Ink::Yellow,
            ),
        ];
        let list = match &self.verdict {
            Some(Verdict::Listed(scores)) => {
                let own = scores.iter().position(|other| *other == score);
                let first = own.map_or(0, |own| (own + 1).saturating_sub(places));
                let row = |(i, other): (usize, &Score)| {
                    let (mark, ink) = if own == Some(i) {
                        ('>', Ink::Yellow)
                    } else {
                        (' ', Ink::LightGrey)
                    };
                    Line::new(
                        format!(
                            "{mark}{:>2} {:>7}  {}, {}",
                            i + 1,
                            other.points,
                            other.who,
                            other.fate
                        ),
                        ink,
                    )
                };
                scores
                    .iter()
                    .enumerate()
                    .skip(first)
                    .take(places)
                    .map(row)
                    .collect()
            }
            Some(Verdict::Unlisted(why)) => vec![Line::from(why)],
            None => Vec::new(),
        };
        (outcome, list)
    }

    pub fn draw_ending(&self, view: &View) -> Grid {
        let mut grid = Grid::new(view.columns, view.rows);
        Camera::on(self.world.player().pos(), SIDE, SIDE).paint(&mut grid, self, false);
        let (outcome, list) = self.epitaph(view.rows.saturating_sub(SIDE + 3).into());
        let x = SIDE + 3;
        for (y, line) in (0..).zip(&outcome) {
            grid.write(x, y, &line.text, line.ink);
        }
        for (y, row) in (4..).zip(self.log.rows(
            view.columns.saturating_sub(x).max(1).into(),
            (SIDE - 4).into(),
            false,
        )) {
            write_spans(&mut grid, x, y, &row);
        }
        for (y, line) in (SIDE + 1..).zip(&list) {
            grid.write(0, y, &line.text, line.ink);
        }
        grid
    }
}
