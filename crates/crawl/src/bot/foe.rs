//! Sizing up one enemy, from what examining it tells and from what its kind is known to do.

use super::{forecast::Attack, notes::stays_put};
use crate::{
    Seen,
    content::*,
    rules::{ItemKind, Mind, Monster, Pos, Stat},
};

/// An enemy, in numbers. Time is in the player's turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foe {
    pub pos: Pos,
    pub hp: f32,
    /// Its steps in a turn.
    pub speed: f32,
    /// When it could first strike.
    pub arrives: f32,
    /// Its mean harm in a turn, beside the player and from afar.
    pub melee: f32,
    pub ranged: f32,
    /// The size of one of its hits, which is how far luck can swing things.
    pub blow: f32,
    /// How long it will do nothing.
    pub stunned: f32,
    /// What a cloud does to it in each turn beside the player.
    pub burn: f32,
    /// The player's best spell, missile and blow against it.
    pub attacks: [Attack; 3],
}

impl Foe {
    pub fn new(seen: Seen, monster: &Monster) -> Self {
        let (me, species) = (seen.player(), monster.species());
        let pace = me.action_time() as f32 * if me.has(Status::Slow) { 2.0 } else { 1.0 }
            / if me.has(Status::Haste) { 2.0 } else { 1.0 };
        let actions = monster.speed() as f32 * pace / 100.0;
        let distance = me.pos().distance(monster.pos()) as f32;
        let blind = me.is_invisible() && !species.sees_invisible;
        let (round, blow) = melee(seen, monster);
        let (magic, bolt) = if blind {
            (0.0, 0.0)
        } else {
            magic(seen, monster)
        };
        let (shot, missile) = if blind {
            (0.0, 0.0)
        } else {
            missiles(seen, monster)
        };
        let keen = match monster.mind() {
            _ if monster.is_confused() => 0.15,
            Mind::Fleeing => 0.2,
            _ if blind && distance > 1.0 => 0.4,
            _ => 1.0,
        };
        Self {
            pos: monster.pos(),
            hp: monster.hp() as f32,
            speed: if stays_put(species) { 0.0 } else { actions },
            arrives: (distance - 1.0) / actions.max(1.0),
            melee: keen * actions * (round + magic),
            ranged: keen * actions * (shot + magic),
            blow: blow.max(bolt).max(missile),
            stunned: if monster.is_paralysed() {
                4.0 / actions.max(0.3)
            } else {
                0.0
            },
            ..Self::default()
        }
    }
}

/// Its mean harm in an action hand to hand, and the size of a hit.
fn melee(seen: Seen, monster: &Monster) -> (f32, f32) {
    let (species, odds, proof) = (
        monster.species(),
        seen.odds_from(monster),
        seen.protections(),
    );
    if species.has(Special::Explodes) {
        return (14.0, 21.0);
    }
    let (mut delay, mut venom) = (1.0, false);
    if let Some(item) = seen.gear_of(monster).next()
        && let Some(ItemKind::Weapon(weapon)) = item.kind
        && weapon.launches.is_none()
    {
        (delay, venom) = (weapon.delay as f32 / 10.0, item.ornament.is_some());
    }
    delay += if species.has(Special::SlowAttack) {
        1.0
    } else if species.has(Special::Flits) {
        1.5
    } else {
        0.0
    };
    let nature = if species.has(Special::Chills) && !proof.cold {
        10.0
    } else if species.has(Special::BurnsOut) && !proof.fire {
        22.0
    } else {
        0.0
    };
    let sting = match species.sting {
        Some(Sting::Poison | Sting::StrongPoison | Sting::NumbingPoison) if !proof.poison => {
            0.25 * odds.mean_damage.min(4.0)
        }
        Some(Sting::Paralysis) if !proof.poison => 1.2 * odds.mean_damage,
        // What is lost for good counts for more.
        Some(Sting::Weakness) => 4.0,
        Some(Sting::Drain | Sting::Rot | Sting::Vitality | Sting::Hunger) => 2.0,
        _ => {
            if venom || species.has(Special::Corrodes) {
                0.7
            } else {
                0.0
            }
        }
    };
    (
        (odds.mean_damage + odds.to_hit * nature + sting) / delay,
        0.55 * odds.max_damage as f32 / odds.blows.max(1) as f32
            * if species.sting == Some(Sting::Paralysis) && !proof.poison {
                2.5
            } else {
                1.0
            }
            + nature,
    )
}

/// The chance that something with an accuracy hits the player.
fn hits_player(seen: Seen, to_hit: f32) -> f32 {
    let me = seen.player();
    ((to_hit + 3.3 - me.stat(Stat::Dexterity) as f32 / 6.0) / me.evasion().max(1) as f32)
        .clamp(0.0, 1.0)
}

/// Its mean harm in an action by spell, breath and gaze, and the size of a hit.
fn magic(seen: Seen, monster: &Monster) -> (f32, f32) {
    let (me, species, power, proof) = (
        seen.player(),
        monster.species(),
        monster.power(),
        seen.protections(),
    );
    let share = |element| match element {
        Element::Fire if proof.fire => 0.0,
        Element::Cold if proof.cold => 0.0,
        Element::Hellfire if proof.fire => 0.5,
        _ => 1.0,
    };
    let (mut mean, mut size) = (0.0, 0.0f32);
    let mut add = |chance: f32, harm: f32| (mean, size) = (mean + chance * harm, size.max(harm));
    let bolt = |bolt: Bolt| {
        share(bolt.element)
            * (hits_player(seen, bolt.to_hit.mean(power)) * bolt.damage.mean(power)
                + bolt.blast.map_or(0.0, |blast| blast.mean(0)))
    };
    if let Some(breath) = species.breath {
        add(species.breath_percent as f32 / 100.0, bolt(breath));
    }
    for template in species.templates {
        for spell in [
            template.bolt,
            template.enchantment,
            template.own,
            template.misc,
        ]
        .into_iter()
        .flatten()
        {
            let harm = match spell {
                MonsterSpell::HellfireBurst => share(Element::Hellfire) * spell.amount.mean(power),
                MonsterSpell::BrainFeed => 150.0 / me.stat(Stat::Intelligence).max(1) as f32,
                MonsterSpell::SummonAnything | MonsterSpell::SummonDevil => 25.0,
                _ => spell.bolt.map_or(0.0, bolt),
            };
            add(1.0 / 16.0 / species.templates.len() as f32, harm);
        }
    }
    if species.has(Special::Torments) {
        add(3.0 / 16.0, bolt(Bolt::Hellfire));
        add(1.0 / 16.0, me.hp() as f32 / 3.0);
    }
    if species.has(Special::ParalysingGaze)
        || (species.has(Special::DrainingGaze) && me.class() == Class::Wizard)
    {
        add(0.5, 3.0);
    }
    (mean, size)
}

fn missiles(seen: Seen, monster: &Monster) -> (f32, f32) {
    let mut gear = seen.gear_of(monster).map(|item| item.kind).peekable();
    let launches = if let Some(Some(ItemKind::Weapon(weapon))) = gear.peek() {
        weapon.launches
    } else {
        None
    };
    let Some(missile) = gear.find_map(|kind| {
        if let Some(ItemKind::Missile(missile)) = kind {
            Some(missile)
        } else {
            None
        }
    }) else {
        return (0.0, 0.0);
    };
    let damage = (if launches == Some(missile) {
        missile.launched_damage
    } else {
        missile.thrown_damage
    } - 1) as f32
        / 2.0;
    let rate = if monster.species().has(Special::SlowShot) {
        0.4
    } else {
        0.7
    };
    (rate * hits_player(seen, 7.0) * damage, damage)
}
