//! Sizing up one enemy, from what examining it tells and from what its kind is known to do.

use super::{forecast::Attack, notes::stays_put};
use crate::{
    Seen,
    content::*,
    rules::{ItemKind, Mind, Monster, Pos, Stat},
};

/// How many rounds of harm a run of paralysing stings is usually worth.
const STINGS: f32 = 1.5;

/// An enemy, in numbers. Time is in the player's turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foe {
    pub pos: Pos,
    pub in_view: bool,
    /// Where it is making for, if it is after the player.
    pub target: Option<Pos>,
    pub hp: f32,
    pub max_hp: f32,
    /// What it regains in a turn.
    pub heals: f32,
    /// Its steps in a turn, and the share of one that it may have saved up.
    pub speed: f32,
    pub energy: f32,
    /// When it could first strike.
    pub arrives: f32,
    /// Its mean harm in a turn, beside the player and from afar.
    pub melee: f32,
    pub ranged: f32,
    /// The size of one of its hits, which is how far luck can swing things.
    pub blow: f32,
    /// The most that it could do in a turn, and in how many hits.
    pub worst: f32,
    pub blows: i32,
    /// The usual harm of a run of paralysing stings, from which there is no escape.
    pub chain: f32,
    /// How long it will do nothing.
    pub stunned: f32,
    /// What a cloud does to it in each turn beside the player.
    pub burn: f32,
    /// The player's best spell, missile and blow against it.
    pub attacks: [Attack; 3],
    /// The points for fighting it alone and rested.
    pub rematch: f32,
    /// Whether the player is invisible to it.
    pub blind: bool,
    pub asleep: bool,
    pub flies: bool,
    pub flits: bool,
    pub passes_doors: bool,
    pub eats_doors: bool,
}

impl Foe {
    pub fn new(seen: Seen, monster: &Monster, energy: f32) -> Self {
        let (me, species) = (seen.player(), monster.species());
        let pace = me.action_time() as f32 * if me.has(Status::Slow) { 2.0 } else { 1.0 }
            / if me.has(Status::Haste) { 2.0 } else { 1.0 };
        let actions = monster.speed() as f32 * pace / 100.0;
        let distance = me.pos().distance(monster.pos()) as f32;
        let blind = me.is_invisible() && !species.sees_invisible;
        let round = melee(seen, monster);
        let ((magic, bolt), (shot, missile)) = if blind {
            Default::default()
        } else {
            (magic(seen, monster), missiles(seen, monster))
        };
        let keen = match monster.mind() {
            _ if monster.is_confused() => 0.15,
            Mind::Fleeing => 0.2,
            _ => 1.0,
        };
        let pause = if species.has(Special::Flits) {
            1.0
        } else {
            round.delay
        };
        let rounds = (actions / pause - 0.1).ceil().max(1.0);
        // One that cannot see the player may still blunder into them.
        let unaware = blind
            && monster.mind() != Mind::Hunting
            && (distance > 1.0 || monster.mind() == Mind::Asleep);
        Self {
            pos: monster.pos(),
            in_view: true,
            target: Some(me.pos()).filter(|_| !unaware),
            hp: monster.hp() as f32,
            max_hp: monster.max_hp() as f32,
            heals: actions
                * if species.has(Special::DrainingGaze) {
                    2.5
                } else {
                    0.0
                }
                + actions
                    / if species.has(Special::Regenerates) {
                        1.0
                    } else {
                        17.0
                    },
            speed: if stays_put(species) { 0.0 } else { actions },
            energy,
            arrives: (distance - 1.0) / actions.max(1.0),
            melee: keen * actions * (round.mean / round.delay + magic),
            ranged: keen * actions * (shot + magic),
            blow: (0.55 * round.most / round.blows.max(1) as f32)
                .max(bolt)
                .max(missile),
            worst: rounds * round.most.max(1.8 * bolt),
            blows: rounds as i32 * round.blows.max(1),
            chain: if paralyses(seen, species) {
                STINGS * actions * round.mean
            } else {
                0.0
            },
            stunned: if monster.is_paralysed() {
                4.0 / actions.max(0.3)
            } else {
                0.0
            },
            blind,
            asleep: monster.mind() == Mind::Asleep,
            flies: species.movement != Movement::Walks,
            flits: species.has(Special::Flits),
            passes_doors: monster.passes_doors(),
            eats_doors: species.has(Special::Devours),
            ..Self::default()
        }
    }
}

fn paralyses(seen: Seen, species: Species) -> bool {
    species.sting == Some(Sting::Paralysis) && !seen.protections().poison
}

/// What a monster does when it attacks hand to hand.
struct Round {
    mean: f32,
    most: f32,
    blows: i32,
    /// The actions that it takes.
    delay: f32,
}

fn melee(seen: Seen, monster: &Monster) -> Round {
    let (species, odds, proof) = (
        monster.species(),
        seen.odds_from(monster),
        seen.protections(),
    );
    if species.has(Special::Explodes) {
        return Round {
            mean: 14.0,
            most: 38.0,
            blows: 1,
            delay: 1.0,
        };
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
        2.0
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
        Some(Sting::NumbingPoison) if !proof.poison => 8.0,
        Some(Sting::Poison | Sting::StrongPoison) if !proof.poison => {
            0.25 * odds.mean_damage.min(4.0)
        }
        Some(Sting::Paralysis) if !proof.poison => 0.8 * odds.mean_damage,
        // What is lost for good counts for more.
        Some(Sting::Weakness) => 6.0,
        Some(Sting::Drain | Sting::Rot | Sting::Vitality | Sting::Hunger) => 2.0,
        _ => {
            if species.has(Special::Corrodes) {
                4.0
            } else if venom {
                0.7
            } else {
                0.0
            }
        }
    };
    // A sting that paralyses gives it several rounds unanswered.
    let held = if paralyses(seen, species) { 2.0 } else { 1.0 };
    Round {
        mean: odds.mean_damage + odds.to_hit * nature + sting,
        most: held * odds.max_damage as f32 + 1.4 * nature,
        blows: odds.blows,
        delay,
    }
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
    if species.has(Special::ParalysingGaze) {
        add(0.5, 0.5);
    }
    if species.has(Special::DrainingGaze) && me.class() == Class::Wizard {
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
