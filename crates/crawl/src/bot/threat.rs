//! What a monster's blows, spells and missiles would do to the bot, in one action.

use crate::{
    Seen,
    content::*,
    rules::{ItemKind, ItemView, Monster, Stat},
};

/// The harm that one dose of poison usually does before it wears off.
const DOSE: f32 = 7.0;

/// The points for being drained of a level.
pub const LEVEL_LOST: f32 = 260.0;

/// The points for losing one of strength.
const STRENGTH_LOST: f32 = 70.0;
/// The points for a splash of acid on one piece of armour.
const SPLASH: f32 = 5.0;

fn weapon_of(seen: Seen, monster: &Monster) -> Option<(Weapon, ItemView)> {
    let item = seen.gear_of(monster).next()?;
    match item.kind {
        Some(ItemKind::Weapon(weapon)) if weapon.launches.is_none() => Some((weapon, item)),
        _ => None,
    }
}

/// Whether its weapon looks as if it might have a brand.
pub fn has_runed_weapon(seen: Seen, monster: &Monster) -> bool {
    weapon_of(seen, monster).is_some_and(|(_, item)| item.ornament.is_some())
}

/// What a monster's attack takes beyond an action of 10.
pub fn lag(seen: Seen, monster: &Monster) -> i32 {
    weapon_of(seen, monster).map_or(0, |(weapon, _)| weapon.delay - 10)
        + 10 * i32::from(monster.species().has(Special::SlowAttack))
}

pub fn paralyses(seen: Seen, species: Species) -> bool {
    species.sting == Some(Sting::Paralysis) && !seen.protections().poison
}

/// What a monster does when it attacks hand to hand.
pub struct Melee {
    pub mean: f32,
    /// The points for what it takes for good, and the strength that it takes.
    pub blight: f32,
    pub sap: f32,
    pub most: f32,
    pub blows: i32,
    /// The actions that it takes.
    pub delay: f32,
}

pub fn melee(seen: Seen, monster: &Monster) -> Melee {
    let (species, odds, proof) = (
        monster.species(),
        seen.odds_from(monster),
        seen.protections(),
    );
    if species.has(Special::Explodes) {
        return Melee {
            mean: 14.0,
            blight: 0.0,
            sap: 0.0,
            most: 38.0,
            blows: 1,
            delay: 1.0,
        };
    }
    let venom = has_runed_weapon(seen, monster);
    let delay = 1.0
        + lag(seen, monster) as f32 / 10.0
        + if species.has(Special::Flits) {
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
    // A sting needs a blow of some weight, and armour piles blows up at nothing.
    let most = odds.max_damage.max(1) as f32;
    let wounds = (odds.mean_damage / (0.45 * most)).min(odds.to_hit);
    let stings = wounds / species.sting_one_in.max(1) as f32
        * (1.0 - (species.sting_damage - 1).max(0) as f32 / most).max(0.1);
    let me = seen.player();
    let poison = match species.sting {
        _ if proof.poison => 0.0,
        Some(Sting::Poison | Sting::StrongPoison | Sting::NumbingPoison) => {
            // Each dose is worse for those before it.
            let taken = me.status(Status::Poison) as f32 / me.hp().max(1) as f32;
            DOSE * stings * (1.0 + 4.0 * taken).min(2.0)
        }
        Some(Sting::Paralysis) => 0.8 * odds.mean_damage,
        _ if venom => 0.7,
        _ => 0.0,
    };
    let saps = species.sting == Some(Sting::Weakness)
        || (species.sting == Some(Sting::NumbingPoison) && !proof.poison);
    let loss = match species.sting {
        // The less there is, the less can be carried.
        _ if saps => {
            STRENGTH_LOST * (150.0 / me.stat(Stat::Strength).max(3).pow(2) as f32).max(1.0)
        }
        Some(Sting::Drain) if !proof.draining => LEVEL_LOST,
        Some(Sting::Rot | Sting::Vitality) => 12.0,
        Some(Sting::Hunger) => 60_000.0 / me.food().max(500) as f32,
        _ => 0.0,
    };
    let acid = if species.has(Special::Corrodes) {
        SPLASH
            * Spot::ARMOUR
                .iter()
                .filter(|&&spot| me.slot_on(spot).is_some())
                .count() as f32
    } else {
        0.0
    };
    // A sting that paralyses gives it several rounds unanswered.
    let held = if paralyses(seen, species) { 2.0 } else { 1.0 };
    Melee {
        mean: odds.mean_damage + odds.to_hit * nature + poison,
        blight: stings * loss + acid,
        sap: if saps { stings } else { 0.0 },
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
pub fn magic(seen: Seen, monster: &Monster) -> (f32, f32) {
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
        add(
            0.5,
            if me.class() == Class::Wizard {
                3.0
            } else {
                1.0
            },
        );
    }
    if species.has(Special::DrainingGaze)
        && matches!(me.class(), Class::Wizard | Class::Priest)
        && me.magic() > 2
    {
        add(0.5, 0.5);
    }
    (mean, size)
}

/// Its mean harm in an action by missiles, and the size of a hit.
pub fn missiles(seen: Seen, monster: &Monster) -> (f32, f32) {
    let mut gear = seen.gear_of(monster).peekable();
    let launches = gear.peek().and_then(|item| match item.kind? {
        ItemKind::Weapon(weapon) => weapon.launches,
        _ => None,
    });
    let Some((missile, count)) = gear.find_map(|item| match item.kind? {
        ItemKind::Missile(missile) => Some((missile, item.count)),
        _ => None,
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
    // A dart or two that it has picked up are soon gone.
    if count as f32 * damage < (seen.player().hp() as f32 / 4.0).min(4.0) {
        return (0.0, 0.0);
    }
    (rate * hits_player(seen, 7.0) * damage, damage)
}
