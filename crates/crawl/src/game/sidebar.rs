//! Beside the map: the character, what is in view, and the panels.

use cresset_core::{Body, Cell, Grid, Ink, Line, Panel, text::capitalised};

use super::{
    draw::{Camera, write_spans},
    log::Spans,
    run::Run,
    scenery,
};
use crate::{
    content::*,
    rules::{Burden, Hunger, Player, Pos, Stat},
    words,
};

pub(super) const SIDEBAR: u16 = 33;
const BAR: i32 = 16;

fn health_ink(now: i32, most: i32) -> Ink {
    if now * 3 <= most {
        Ink::LightRed
    } else if now * 3 <= most * 2 {
        Ink::Yellow
    } else {
        Ink::LightGreen
    }
}

fn gauge(label: &str, now: i32, most: i32, ink: Ink) -> Spans {
    let filled = if now <= 0 {
        0
    } else {
        (BAR * now / most.max(1)).clamp(1, BAR)
    } as usize;
    vec![
        Line::new(
            format!("{label:<7}{:<8}", format!("{}/{most}", now.max(0))),
            ink,
        ),
        Line::new("=".repeat(filled), ink),
        Line::new("·".repeat(BAR as usize - filled), Ink::DarkGrey),
    ]
}

impl Run {
    /// Hunger, burden and lasting effects, a word each.
    pub fn conditions(&self) -> Vec<Line> {
        let player = self.world.player();
        let hunger = (player.hunger() != Hunger::Fed).then(|| {
            Line::new(
                player.hunger().to_string(),
                [Ink::LightRed, Ink::LightRed, Ink::Yellow]
                    .get(player.hunger() as usize)
                    .copied()
                    .unwrap_or(Ink::Green),
            )
        });
        let burden = (player.burden() != Burden::Light)
            .then(|| Line::new(player.burden().to_string(), Ink::Yellow));
        let on = |status: Status| {
            player.has(status)
                || (status == Status::Levitation && player.is_levitating())
                || (status == Status::Invisible && player.is_invisible())
        };
        let statuses = Status::ALL
            .into_iter()
            .filter(|&status| on(status))
            .map(|status| {
                let text = if matches!(status, Status::Poison | Status::DeathsDoor) {
                    format!("{} {}", status.name, player.status(status))
                } else {
                    status.name.into()
                };
                Line::new(
                    text,
                    if status.harmful {
                        Ink::LightRed
                    } else {
                        Ink::LightBlue
                    },
                )
            });
        hunger
            .into_iter()
            .chain(burden)
            .chain(statuses)
            .chain(
                player
                    .has_orb()
                    .then(|| Line::new("Orb", Ink::LightMagenta)),
            )
            .collect()
    }

    pub fn sidebar(&self) -> Vec<Spans> {
        let (world, player) = (&self.world, self.world.player());
        let plain = |text: String| vec![Line::from(text)];
        let (floor, next) = (
            Player::threshold(player.level()),
            Player::threshold(player.level() + 1) + 1,
        );
        let progress =
            (i64::from(player.experience() - floor) * 100 / i64::from(next - floor)).clamp(0, 99);
        let mut rows = vec![
            vec![Line::new(
                format!("{} the {}", self.name, player.class().name),
                Ink::White,
            )],
            vec![
                Line::new(format!("{:<10}", world.place()), Ink::Yellow),
                match player.level() {
                    level @ Player::TOP_LEVEL => format!("Level {level}"),
                    level => format!("Level {level} ({progress}%)"),
                }
                .into(),
            ],
            gauge(
                "Health",
                player.hp(),
                player.max_hp(),
                health_ink(player.hp(), player.max_hp()),
            ),
            gauge("Magic", player.magic(), player.max_magic(), Ink::LightBlue),
            plain(format!(
                "Armour {:<3}Evade {:<4}Shield {}",
                player.ac(),
                player.evasion(),
                player.shield()
            )),
            plain(format!(
                "Str {:<6}Int {:<6}Dex {}",
                player.stat(Stat::Strength),
                player.stat(Stat::Intelligence),
                player.stat(Stat::Dexterity)
            )),
            plain(format!(
                "Gold {:<5}Turn {}{}",
                player.gold(),
                world.turn(),
                if self.practice { " (practice)" } else { "" }
            )),
            vec![Line::new(
                capitalised(
                    &world
                        .item_on(Spot::Weapon)
                        .map_or("bare hands".into(), |held| words::item(&held)),
                ),
                Ink::Cyan,
            )],
            Vec::new(),
        ];
        for condition in self.conditions() {
            let used: usize = rows
                .last()
                .into_iter()
                .flatten()
                .map(|span| span.text.len())
                .sum();
            if used + condition.text.len() > SIDEBAR.into() {
                rows.push(Vec::new());
            }
            rows.last_mut()
                .expect("there are rows")
                .push(Line::new(condition.text + " ", condition.ink));
        }
        rows
    }

    /// What is in view, a row each: the glyph, and what to write beside it.
    pub fn in_view(&self) -> Vec<(Pos, Spans)> {
        let world = &self.world;
        let row = |pos: Pos| match (world.monster_at(pos), world.items_at(pos).count()) {
            (Some(monster), _) => {
                let deadly = monster.is_threat()
                    && world.odds_from(monster).max_damage >= world.player().hp();
                let notes = deadly
                    .then(|| "DEADLY".to_owned())
                    .into_iter()
                    .chain(words::condition(monster));
                vec![
                    Line::new(
                        words::monster(monster.name()),
                        if monster.is_threat() {
                            Ink::White
                        } else {
                            Ink::LightGrey
                        },
                    ),
                    Line::new(
                        format!(" {}/{}", monster.hp(), monster.max_hp()),
                        health_ink(monster.hp(), monster.max_hp()),
                    ),
                    Line::new(
                        notes.map(|note| format!(" {note}")).collect::<String>(),
                        if deadly { Ink::LightRed } else { Ink::Cyan },
                    ),
                ]
            }
            (None, 0) => vec![
                world
                    .known_trap(pos)
                    .map_or_else(
                        || {
                            world.map()[pos]
                                .terrain
                                .map_or("", |terrain| words::terrain(terrain, world.place()))
                        },
                        |trap| trap.row().name,
                    )
                    .into(),
            ],
            (None, count) => {
                let top = world
                    .items_at(pos)
                    .max_by_key(|item| item.class)
                    .map(|item| words::item(&item))
                    .unwrap_or_default();
                vec![
                    if count > 1 {
                        format!("{top}, +{}", count - 1)
                    } else {
                        top
                    }
                    .into(),
                ]
            }
        };
        self.sights()
            .into_iter()
            .map(|pos| (pos, row(pos)))
            .collect()
    }

    pub fn draw_sidebar(&self, grid: &mut Grid, camera: Camera) {
        let (x, rows) = (camera.columns + 1, self.sidebar());
        for (y, row) in (0..camera.rows).zip(&rows) {
            write_spans(grid, x, y, row);
        }
        let (top, things) = (rows.len() as u16, self.in_view());
        let room = usize::from(camera.rows.saturating_sub(top));
        let shown = if things.len() > room {
            room.saturating_sub(1)
        } else {
            things.len()
        };
        for (y, (pos, row)) in (top..).zip(&things[..shown]) {
            let underfoot = *pos == self.world.player().pos();
            grid.set(
                x,
                y,
                if underfoot {
                    Cell::new('@', Ink::DarkGrey)
                } else {
                    scenery::cell(&self.world, *pos, false)
                },
            );
            write_spans(grid, x + 2, y, row);
        }
        if shown < things.len() && room > 0 {
            grid.write(
                x + 2,
                top + shown as u16,
                &format!("and {} more", things.len() - shown),
                Ink::DarkGrey,
            );
        }
    }

    pub fn panels(&self) -> Vec<Panel> {
        let (world, player) = (&self.world, self.world.player());
        let pack = world.pack().map(|(slot, item)| {
            Line::new(
                format!("{} - {}", slot.letter(), self.carried_name(slot, &item)),
                if player.spot_of(slot).is_some() {
                    Ink::LightGreen
                } else {
                    Ink::LightGrey
                },
            )
        });
        let spells = ('a'..).zip(player.spells()).map(|(letter, &spell)| {
            Line::new(
                format!("{letter} - {} ({})", spell.name, spell.level),
                if world.may_cast(spell).is_ok() {
                    Ink::LightGrey
                } else {
                    Ink::DarkGrey
                },
            )
        });
        let spells = (!player.spells().is_empty())
            .then(|| Panel::new("Spells", Body::List(spells.collect())));
        spells
            .into_iter()
            .chain([Panel::new("Pack", Body::List(pack.collect()))])
            .collect()
    }
}
