//! The cursor: aiming, looking and the whole map.

use cresset_core::Key;
use serde::{Deserialize, Serialize};

use super::{
    activity::{dangers, spare_daggers},
    controls::Act,
    menus::Menu,
    run::{Mode, Run},
};
use crate::{
    content::*,
    rules::{Aim, Answer, Command, ItemKind, Pos, SIGHT, Slot},
    words,
};

/// Something that waits for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Aimed {
    Zap(Slot),
    Throw(Slot),
    Cast(Spell),
    Invoke(Spell),
    Blink,
}

impl Aimed {
    fn is_flame(self) -> bool {
        matches!(
            self,
            Self::Cast(Spell::ConjureFlame) | Self::Invoke(Spell::ConjureFlame)
        )
    }

    pub fn at(self, aim: Aim) -> Command {
        match self {
            Self::Zap(slot) => Command::Zap(slot, aim),
            Self::Throw(slot) => Command::Throw(slot, aim),
            Self::Cast(spell) => Command::Cast(spell, Some(aim)),
            Self::Invoke(spell) => Command::Invoke(spell, Some(aim)),
            Self::Blink => Command::Answer(Answer::Cell(aim.at)),
        }
    }
}

/// The next of some cells after the one that the cursor is on, going round.
fn cycle(cells: &[Pos], cursor: Pos, backwards: bool) -> Pos {
    let next = cells.iter().position(|&pos| pos == cursor).map_or(0, |i| {
        (i + if backwards { cells.len() - 1 } else { 1 }) % cells.len()
    });
    cells.get(next).copied().unwrap_or(cursor)
}

fn clamped(pos: Pos, first: Pos, last: Pos) -> Pos {
    Pos::new(pos.x.clamp(first.x, last.x), pos.y.clamp(first.y, last.y))
}

fn on_map(pos: Pos) -> Pos {
    clamped(pos, Pos::FIRST.offset(-1, -1), Pos::LAST.offset(1, 1))
}

impl Run {
    /// The monsters in view: dangers first, and of those the nearest.
    pub fn targets(&self) -> Vec<Pos> {
        let here = self.world.player().pos();
        let mut monsters: Vec<_> = self.world.monsters().collect();
        monsters.sort_by_key(|monster| {
            (
                !monster.is_threat(),
                monster.pos().distance(here),
                monster.hp(),
            )
        });
        monsters.iter().map(|monster| monster.pos()).collect()
    }

    fn nearest_enemy(&self) -> Option<Pos> {
        let any = || {
            self.targets().into_iter().find(|&pos| {
                self.world
                    .monster_at(pos)
                    .is_some_and(|monster| monster.is_threat())
            })
        };
        dangers(&self.world)
            .first()
            .map(|monster| monster.pos())
            .or_else(any)
    }

    fn bolt_of(&self, aimed: Aimed) -> Option<Bolt> {
        match aimed {
            Aimed::Zap(slot) => self.world.item(slot)?.kind.and_then(|kind| {
                if let ItemKind::Wand(wand) = kind {
                    Some(wand.bolt)
                } else {
                    None
                }
            }),
            Aimed::Cast(spell) | Aimed::Invoke(spell) => spell.bolt,
            Aimed::Throw(_) | Aimed::Blink => None,
        }
    }

    fn is_kind(&self, aimed: Aimed) -> bool {
        self.bolt_of(aimed)
            .and_then(|bolt| bolt.charm)
            .is_some_and(Charm::is_kind)
    }

    pub fn start_aiming(&mut self, aimed: Aimed) {
        if let Aimed::Cast(spell) | Aimed::Invoke(spell) = aimed
            && let Err(refusal) = self.world.may_cast(spell)
        {
            self.mode = self.resting_mode();
            return self.say(words::refusal(refusal));
        }
        let here = self.world.player().pos();
        let mut cursor = self
            .nearest_enemy()
            .filter(|_| !self.is_kind(aimed))
            .unwrap_or(here);
        // A flame needs an empty cell, so it starts where the enemy is likeliest to step.
        if aimed.is_flame() {
            let free = (cursor.neighbours().into_iter())
                .filter(|&pos| self.world.may_aim(Spell::ConjureFlame, pos));
            cursor = free
                .min_by_key(|pos| pos.distance_squared(here))
                .unwrap_or(cursor);
        }
        self.mode = Mode::Aim { aimed, cursor };
    }

    pub fn loose(&mut self, aimed: Aimed, aim: Aim) {
        if aimed != Aimed::Blink && !aimed.is_flame() && !self.is_kind(aimed) {
            self.last_shot = Some(aimed);
            self.last_target = self.world.monster_at(aim.at).map(|monster| monster.id());
        }
        self.attempt(aimed.at(aim));
    }

    /// What `f` sends: ammunition for the launcher in hand, or else whatever throws best, spare daggers last.
    pub fn best_missile(&self) -> Option<Slot> {
        let launched = self.world.item_on(Spot::Weapon).and_then(|held| {
            if let Some(ItemKind::Weapon(weapon)) = held.kind {
                weapon.launches
            } else {
                None
            }
        });
        let missiles = self
            .world
            .pack()
            .filter_map(|(slot, item)| match item.kind {
                Some(ItemKind::Missile(missile)) => {
                    Some((launched == Some(missile), missile.thrown_damage, slot))
                }
                _ => None,
            });
        missiles
            .max()
            .map(|(_, _, slot)| slot)
            .or_else(|| spare_daggers(&self.world).last())
    }

    /// Repeats the last shot at the nearest enemy. Before there has been one, it uses Magic Dart or a missile.
    pub fn shoot_again(&mut self) {
        let still_there = |aimed: &Aimed| match *aimed {
            Aimed::Zap(slot) => self
                .world
                .item(slot)
                .is_some_and(|item| item.class == ItemClass::Wand),
            Aimed::Throw(slot) => self
                .world
                .item(slot)
                .is_some_and(|item| item.class == ItemClass::Missile),
            _ => true,
        };
        let dart = self
            .world
            .player()
            .spells()
            .contains(&Spell::MagicDart)
            .then_some(Aimed::Cast(Spell::MagicDart));
        match (
            self.last_shot
                .filter(still_there)
                .or(dart)
                .or(self.best_missile().map(Aimed::Throw)),
            self.nearest_enemy(),
        ) {
            (None, _) => self.say("You have nothing to shoot."),
            (_, None) => self.say("There is no enemy in view."),
            (Some(aimed), Some(enemy)) => {
                let preview = self.world.preview(aimed.at(enemy.into()));
                if preview.path.contains(&enemy) || preview.area.contains(&enemy) {
                    self.loose(aimed, enemy.into())
                } else {
                    self.say("The nearest enemy is out of reach.")
                }
            }
        }
    }

    fn moved_in_view(&self, cursor: Pos, key: Key, stops: &[Pos]) -> Pos {
        let here = self.world.player().pos();
        match (key, Act::of(key)) {
            (Key::Tab | Key::Char('+' | '=' | ' '), _) => cycle(stops, cursor, false),
            (Key::BackTab | Key::Char('-'), _) => cycle(stops, cursor, true),
            (_, Some(Act::Step(dir))) => clamped(
                cursor.step(dir),
                here.offset(-SIGHT, -SIGHT),
                here.offset(SIGHT, SIGHT),
            ),
            _ => cursor,
        }
    }

    pub fn aim_key(&mut self, aimed: Aimed, cursor: Pos, key: Key) {
        let here = self.world.player().pos();
        let last = self
            .world
            .monsters()
            .find(|monster| Some(monster.id()) == self.last_target)
            .map(|monster| monster.pos());
        match (key, Act::of(key)) {
            (Key::Esc, _) if aimed == Aimed::Blink => {
                self.attempt(Command::Answer(Answer::Nothing))
            }
            (Key::Esc, _) => self.mode = self.resting_mode(),
            (Key::Return | Key::Char('f' | '5'), _) => self.loose(aimed, cursor.into()),
            (Key::Char('>'), _) => self.loose(
                aimed,
                Aim {
                    at: cursor,
                    stop: true,
                },
            ),
            (Key::Char('.'), _) => self.loose(aimed, here.into()),
            (Key::Char('p'), _) => match last {
                Some(pos) => self.loose(aimed, pos.into()),
                None => self.say("Your last target is not in view."),
            },
            (_, Some(Act::Run(dir))) => self.loose(aimed, here.step(dir).into()),
            _ => {
                self.mode = Mode::Aim {
                    aimed,
                    cursor: self.moved_in_view(cursor, key, &self.targets()),
                }
            }
        }
    }

    /// The monsters in view, then the items, then the stairs and traps.
    pub fn sights(&self) -> Vec<Pos> {
        let (world, here) = (&self.world, self.world.player().pos());
        let has_items = |pos| world.items_at(pos).next().is_some();
        let notable = |&pos: &Pos| {
            has_items(pos)
                || world.known_trap(pos).is_some()
                || world.map()[pos]
                    .terrain
                    .is_some_and(|terrain| terrain.is_exit())
        };
        let mut things: Vec<Pos> = world
            .cells_in_view()
            .filter(notable)
            .filter(|&pos| world.monster_at(pos).is_none())
            .collect();
        things.sort_by_key(|&pos| (!has_items(pos), pos.distance(here)));
        [self.targets(), things].concat()
    }

    pub fn look_key(&mut self, cursor: Pos, key: Key) {
        self.mode = match key {
            Key::Esc | Key::Char('x') => Mode::Walk,
            Key::Return | Key::Char('v' | '?' | '5') => Menu::Examine(cursor).into(),
            Key::Char('g' | '.') => {
                self.mode = Mode::Walk;
                return self.go_to(cursor);
            }
            _ => Mode::Look(self.moved_in_view(cursor, key, &self.sights())),
        };
    }

    pub fn map_key(&mut self, cursor: Pos, key: Key) {
        let (world, here) = (&self.world, self.world.player().pos());
        let nearest_first = |cells: &mut dyn Iterator<Item = Pos>| {
            let mut cells: Vec<Pos> = cells.collect();
            cells.sort_by_key(|&pos| (pos.distance(here), pos));
            cycle(&cells, cursor, false)
        };
        self.mode = Mode::Map(on_map(match (key, Act::of(key)) {
            (Key::Esc | Key::Char('X'), _) => return self.mode = Mode::Walk,
            (Key::Return | Key::Char('g' | '.' | '5'), _) => {
                self.mode = Mode::Walk;
                return self.go_to(cursor);
            }
            (Key::Char('v' | '?'), _) => return self.mode = Menu::Examine(cursor).into(),
            (Key::Char('+'), _) => cursor.offset(0, 20),
            (Key::Char('-'), _) => cursor.offset(0, -20),
            (Key::Tab, _) => nearest_first(&mut world.piles()),
            (_, Some(Act::Stairs)) => nearest_first(&mut Pos::FIRST.to(Pos::LAST).filter(|&pos| {
                world.map()[pos]
                    .terrain
                    .is_some_and(|terrain| terrain.is_exit())
            })),
            (_, Some(Act::Step(dir))) => cursor.step(dir),
            (_, Some(Act::Run(dir))) => cursor.offset(dir.delta().0 * 8, dir.delta().1 * 8),
            _ => cursor,
        }));
    }
}
