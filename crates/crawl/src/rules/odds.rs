//! The dice of a blow. `melee` rolls them, and [`Odds`] sums the very same ones, so what the player
//! is told cannot drift from what happens.

use cresset_core::Dice;

use super::{Hunger, ItemKind, Monster, Who, World, item::Item};
use crate::content::*;

/// What stands between someone and harm.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub evasion: i32,
    /// The player's, which adds `R(dexterity)/3 - 2` to evasion.
    dexterity: Option<i32>,
    pub shield: i32,
    pub ac: i32,
}

impl Guard {
    pub fn footwork(self, dice: &mut Dice) -> i32 {
        self.dexterity
            .map_or(0, |dexterity| dice.r(dexterity) / 3 - 2)
    }

    /// Whether the shield stops something of a force.
    pub fn blocks(self, force: i32, dice: &mut Dice) -> bool {
        self.shield > 0 && dice.r(force) <= dice.r(self.shield)
    }
}

/// One melee blow, before any dice are rolled.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    pub guard: Guard,
    pub weapon: Option<Item>,
    /// Against a shield.
    pub force: i32,
    to_hit: i32,
    /// Adds from 0 to this to `to_hit`.
    plus: i32,
    /// Whether it lands once in 15 times regardless.
    lucky: bool,
    damage: i32,
    /// Each adds from 0 to its value, which may be negative.
    spreads: [i32; 5],
}

impl Swing {
    pub fn lands(&self, dice: &mut Dice) -> bool {
        let to_hit = self.to_hit + dice.bonus(self.plus);
        dice.r(to_hit) >= self.guard.evasion + self.guard.footwork(dice)
            || (self.lucky && dice.one_in(15))
    }

    pub fn damage(&self, dice: &mut Dice) -> i32 {
        (self.damage
            + self
                .spreads
                .iter()
                .map(|&spread| dice.bonus(spread))
                .sum::<i32>())
        .max(0)
    }

    /// The chance that it is neither blocked nor misses.
    fn chance(&self) -> f32 {
        let mean = |count: i32, term: &dyn Fn(i32) -> f32| {
            (0..count.max(1)).map(term).sum::<f32>() / count.max(1) as f32
        };
        let reaches = |die: i32, needed: i32| {
            ((die.max(1) - needed) as f32 / die.max(1) as f32).clamp(0.0, 1.0)
        };
        let aimed = mean(self.plus.abs() + 1, &|bonus| {
            let die = self.to_hit + bonus * self.plus.signum();
            match self.guard.dexterity {
                Some(dexterity) => mean(dexterity, &|roll| {
                    reaches(die, self.guard.evasion + roll / 3 - 2)
                }),
                None => reaches(die, self.guard.evasion),
            }
        });
        let unblocked = if self.guard.shield > 0 {
            mean(self.guard.shield, &|roll| reaches(self.force, roll + 1))
        } else {
            1.0
        };
        unblocked
            * if self.lucky {
                aimed + (1.0 - aimed) / 15.0
            } else {
                aimed
            }
    }

    fn most(&self) -> i32 {
        (self.damage
            + self
                .spreads
                .iter()
                .map(|&spread| spread.max(0))
                .sum::<i32>())
        .max(0)
    }

    /// The mean damage when it lands, by convolving its dice.
    fn mean(&self) -> f32 {
        let least = self.damage
            + self
                .spreads
                .iter()
                .map(|&spread| spread.min(0))
                .sum::<i32>();
        let mut chances = vec![
            0.0f32;
            1 + self
                .spreads
                .iter()
                .map(|spread| spread.unsigned_abs() as usize)
                .sum::<usize>()
        ];
        chances[0] = 1.0;
        for sides in self
            .spreads
            .map(|spread| spread.unsigned_abs() as usize + 1)
        {
            for i in 1..chances.len() {
                chances[i] += chances[i - 1];
            }
            for i in (0..chances.len()).rev() {
                chances[i] = (chances[i]
                    - i.checked_sub(sides).map_or(0.0, |before| chances[before]))
                    / sides as f32;
            }
        }
        (least..)
            .zip(chances)
            .map(|(damage, chance)| damage.max(0) as f32 * chance)
            .sum()
    }
}

/// The true odds of one round of melee, before brands and stings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    /// The blows in a round.
    pub blows: i32,
    /// The chance, from 0 to 1, that the first of them lands.
    pub to_hit: f32,
    /// The mean damage of a round, misses included.
    pub mean_damage: f32,
    /// The most that a round can do.
    pub max_damage: i32,
}

impl Odds {
    fn of(swings: impl Iterator<Item = Swing>) -> Self {
        swings.fold(Self::default(), |odds, swing| {
            let chance = swing.chance();
            Self {
                blows: odds.blows + 1,
                to_hit: if odds.blows == 0 { chance } else { odds.to_hit },
                mean_damage: odds.mean_damage + chance * swing.mean(),
                max_damage: odds.max_damage + swing.most(),
            }
        })
    }
}

/// The spread of `R(n)`.
fn die(n: i32) -> i32 {
    (n - 1).max(0)
}

impl World {
    /// The player's odds against a monster. It costs about a microsecond.
    pub fn odds_against(&self, monster: &Monster) -> Odds {
        Odds::of([self.player_swing(monster_guard(monster))].into_iter())
    }

    /// A monster's odds against the player.
    pub fn odds_from(&self, monster: &Monster) -> Odds {
        let guard = self.guard(Who::Player);
        Odds::of(
            monster
                .attacks()
                .enumerate()
                .map(|(blow, attack)| monster_swing(monster, blow, attack, guard)),
        )
    }

    pub(super) fn guard(&self, who: Who) -> Guard {
        let player = &self.player;
        match who {
            Who::Monster(id) => monster_guard(&self.level.monsters[id]),
            Who::Player => Guard {
                evasion: player.evasion(),
                dexterity: Some(player.stat(super::Stat::Dexterity)),
                shield: if player.has(Status::Paralysis) {
                    0
                } else {
                    player.shield()
                },
                ac: player.ac(),
            },
        }
    }

    pub(super) fn player_swing(&self, guard: Guard) -> Swing {
        let player = &self.player;
        let held = player.item_on(Spot::Weapon);
        let weapon = held.filter(|item| item.weapon().is_some());
        let (damage, accuracy) = weapon.and_then(|item| item.weapon()).map_or(
            (if player.gear.staff.is_some() { 5 } else { 1 }, 0),
            |kind| (kind.damage, kind.accuracy),
        );
        let shield = player.item_on(Spot::Shield).and_then(|item| item.armour());
        let large_shield = i32::from(shield == Some(Armour::LargeShield));
        let starving = i32::from(player.hunger() <= Hunger::Starving);
        let staff = i32::from(matches!(
            held,
            Some(Item {
                kind: ItemKind::Staff(_),
                ..
            })
        ));
        let mighty = i32::from(player.is_mighty());
        let mut to_hit = player.stat(super::Stat::Strength)
            + player.stat(super::Stat::Dexterity) / 2
            + player.fighting() / 5
            + 2 * accuracy
            + 8 * staff
            - 3 * starving
            - large_shield;
        if !player.class.martial {
            to_hit += accuracy.min(0) - i32::from(shield.is_some()) - 2 * large_shield;
        }
        let plus = weapon.map(|item| item.plus);
        Swing {
            guard,
            weapon,
            force: 0,
            to_hit,
            plus: plus.unwrap_or(0),
            lucky: true,
            damage: mighty,
            spreads: [
                die(damage + player.fighting() / 10),
                plus.unwrap_or(-die(5)),
                -guard.ac,
                mighty * die(10),
                -starving * die(5),
            ],
        }
    }
}

fn monster_guard(monster: &Monster) -> Guard {
    Guard {
        evasion: monster.evasion(),
        dexterity: None,
        shield: 0,
        ac: monster.ac(),
    }
}

pub(super) fn monster_swing(monster: &Monster, blow: usize, attack: i32, guard: Guard) -> Swing {
    let weapon = monster.melee_weapon(blow);
    let plus = weapon.map_or(0, |item| item.plus);
    let (damage, accuracy) = weapon
        .and_then(|item| item.weapon())
        .map_or((0, 0), |kind| (kind.damage, kind.accuracy));
    let armed = i32::from(weapon.is_some());
    Swing {
        guard,
        weapon,
        force: monster.hit_dice + 10,
        to_hit: 20 + monster.hit_dice + 3 * accuracy,
        plus,
        lucky: false,
        damage: 1 - armed,
        spreads: [die(attack), -guard.ac, die(damage), plus, -armed * die(3)],
    }
}
