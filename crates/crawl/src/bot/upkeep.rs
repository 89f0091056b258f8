//! Food, cures and lasting spells, between fights.

use super::{
    pack::{Pack, nutrition},
    powers::{self, Effect},
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Hunger, ItemKind, Stat},
};

const FULL_STOMACH: i32 = 12_000;

pub fn tend(seen: Seen, pack: &Pack) -> Option<Command> {
    cure(seen, pack)
        .or_else(|| eat(seen, pack))
        .or_else(|| prepare(seen, pack))
}

/// Eats as soon as there is room, since food weighs nothing in the stomach. Fruit goes first.
pub fn eat(seen: Seen, pack: &Pack) -> Option<Command> {
    let me = seen.player();
    if pack.nutrition == 0
        || me.hunger() == Hunger::Engorged
        || !seen.turn().is_multiple_of(4) && me.hunger() > Hunger::Hungry
    {
        return None;
    }
    if me.hunger() > Hunger::Hungry && seen.monsters().any(|monster| monster.is_threat()) {
        return None;
    }
    let meals = pack
        .items
        .iter()
        .filter(|(_, item)| (1..=FULL_STOMACH - me.food()).contains(&nutrition(item)));
    let &(slot, item) = meals.min_by_key(|(_, item)| nutrition(item) / item.mass)?;
    Some(if item.class == ItemClass::Potion {
        Command::Quaff(slot)
    } else {
        Command::Eat(slot)
    })
}

/// A spell that needs no aim, or is aimed at the caster, if it can be cast.
pub fn cast_on_self(seen: Seen, spell: Spell) -> Option<Command> {
    let me = seen.player();
    let able =
        me.spells().contains(&spell) && seen.may_cast(spell).is_ok() && !me.has(Status::Confusion);
    able.then(|| Command::Cast(spell, spell.aiming.map(|_| me.pos().into())))
}

/// Stops poison just before it kills, and rot before it has taken much.
pub fn cure(seen: Seen, pack: &Pack) -> Option<Command> {
    let me = seen.player();
    let (poison, rot) = (me.status(Status::Poison), me.status(Status::Rot));
    let dying = poison > 0 && me.hp() <= if poison > 5 { 20 } else { 3 + poison };
    let potion = |potion| pack.find(ItemKind::Potion(potion)).map(Command::Quaff);
    if poison > 0
        && let Some(spell) = cast_on_self(seen, Spell::CurePoison)
    {
        return Some(spell);
    }
    if (dying || rot > 0 || poison * 8 > me.hp() / 2)
        && let Some(spell) = cast_on_self(seen, Spell::Purification)
    {
        return Some(spell);
    }
    if (rot > 1 || poison * 8 > me.hp() + 10)
        && let Some(potion) = potion(Potion::Healing)
    {
        return Some(potion);
    }
    let wand = || {
        pack.find(ItemKind::Wand(Wand::Healing))
            .map(|slot| Command::Zap(slot, me.pos().into()))
    };
    let gamble = || {
        pack.unknown(ItemClass::Potion, |_| me.hp() <= 2)
            .map(|(slot, _)| Command::Quaff(slot))
    };
    dying
        .then(|| {
            cast_on_self(seen, Spell::LesserHealing)
                .or(potion(Potion::Healing))
                .or(potion(Potion::HealWounds))
                .or_else(wand)
                .or_else(gamble)
        })
        .flatten()
}

/// The healing spells that are known, each with its mean.
pub fn cures(seen: Seen) -> impl Iterator<Item = (Spell, f32)> {
    let me = seen.player();
    let cure = move |&spell: &Spell| match powers::of_spell(spell, me.power(spell))? {
        Effect::Heal(amount) => Some((spell, amount)),
        _ => None,
    };
    me.spells().iter().filter_map(cure)
}

/// Spends magic that would otherwise go to waste.
fn prepare(seen: Seen, pack: &Pack) -> Option<Command> {
    let me = seen.player();
    let is_under_fire = || {
        (seen.monsters()).any(|monster| monster.is_threat() && monster.species().breath.is_some())
    };
    if me.spells().is_empty()
        || is_under_fire()
        || me.food() + pack.nutrition < 5000
        || me.food() < 2000
    {
        return None;
    }
    let wounds = me.max_hp() - me.hp();
    // Healing pays for as long as magic would be back before health.
    let magic_wait = |spell: Spell| (me.max_magic() - me.magic() + spell.level) * 100 / 6;
    // The thriftiest cure comes first, and the rest only take what would overflow.
    let best =
        cures(seen).max_by(|a, b| (a.1 / a.0.level as f32).total_cmp(&(b.1 / b.0.level as f32)));
    let heals = (best.into_iter())
        .chain(cures(seen).filter(|_| me.magic() == me.max_magic()))
        .filter(|&(spell, amount)| {
            let amount = amount as i32;
            wounds * 10 >= amount * 9
                && (wounds - amount / 2) * 100 / me.natural_healing()
                    > (magic_wait(spell) as f32 * 0.9) as i32
        })
        .map(|(spell, _)| spell);
    let restores = [
        (Stat::Strength, Spell::RestoreStrength),
        (Stat::Intelligence, Spell::RestoreIntelligence),
    ]
    .into_iter()
    .filter(|&(stat, _)| me.stat_lost(stat) > 0)
    .map(|(_, spell)| spell);
    heals
        .chain(restores)
        .find_map(|spell| cast_on_self(seen, spell))
}
