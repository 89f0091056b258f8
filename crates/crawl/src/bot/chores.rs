//! Looking after the pack, when nothing threatens: dropping, dressing, learning and trying things.

use super::{Bot, notes::stays_put, pack::Pack, worth};
use crate::{
    Seen,
    content::*,
    rules::{
        Burden, Command, Dir, Event, ItemKind, ItemView, Mind, Monster, Player, Pos, Slot, Stat,
    },
};

/// The least that a thing must be worth for its weight.
const LEAST_DENSITY: f32 = 0.02;
/// Letters kept free, so that there is always room for the Orb.
const SPARE_SLOTS: usize = 3;

/// The weight that can be carried at full speed.
pub fn allowance(me: &Player) -> i32 {
    me.capacity() - 1001 - if me.has(Status::Might) { 1000 } else { 0 }
}

fn density(worth: f32, item: &ItemView) -> f32 {
    worth / (item.mass * item.count).max(15) as f32
}

/// What could be left behind, with its worth for its weight.
pub fn spares<'a>(
    seen: Seen<'a>,
    pack: &'a Pack,
) -> impl Iterator<Item = (Slot, &'a ItemView, f32)> {
    let loose = pack.items.iter().filter(move |(slot, item)| {
        seen.player().spot_of(*slot).is_none()
            && !pack.outfit.includes(*slot)
            && item.class != ItemClass::Orb
    });
    loose.map(move |(slot, item)| {
        (
            *slot,
            item,
            density(worth::of_stack(seen, pack, item, Some(*slot)), item),
        )
    })
}

/// Whether to take something, perhaps in place of things that are worth much less for their weight.
pub fn wants(seen: Seen, pack: &Pack, item: &ItemView) -> bool {
    let (me, mass) = (seen.player(), item.mass * item.count);
    if matches!(item.class, ItemClass::Gold | ItemClass::Orb) {
        return true;
    }
    if (item.discarded && item.class != ItemClass::Food)
        || pack.items.len() >= Slot::COUNT - 1
        || me.load() + mass > me.capacity()
    {
        return false;
    }
    let mut excess = me.load() + mass - allowance(me);
    let gain = pack.outfit.gain(seen, pack, item);
    if gain > 0.0 {
        return true;
    }
    let density = density(worth::of_stack(seen, pack, item, None), item);
    if density < LEAST_DENSITY * 2.0 {
        return false;
    }
    if excess > 0 && !item.discarded {
        excess -= spares(seen, pack)
            .filter(|&(_, _, other)| other < density * 0.6)
            .map(|(_, spare, _)| spare.mass * spare.count)
            .sum::<i32>();
    }
    excess <= 0
}

impl Bot {
    pub(super) fn chores(&mut self, seen: Seen) -> Option<Command> {
        let (me, pack) = (seen.player(), &mut self.pack);
        let harmless = |monster: &Monster| {
            !monster.is_threat()
                || (stays_put(monster.species()) && monster.pos().distance(me.pos()) > 1)
                || monster.hit_dice() < 2
                || (me.is_invisible() && monster.mind() == Mind::Asleep && !pack.resting)
        };
        if me.has(Status::Confusion) || !seen.monsters().all(harmless) {
            return None;
        }
        let routine = (!pack.tidy || me.load() > allowance(me))
            .then(|| {
                learn(seen, pack)
                    .or_else(|| dress(seen, pack))
                    .or_else(|| improve(seen, pack))
                    .or_else(|| lighten(seen, pack))
            })
            .flatten();
        pack.tidy = routine.is_none();
        self.notes.disarmed &= !pack.tidy;
        // Experiments can hurt, so they wait for good health.
        routine.or_else(|| {
            (seen.turn().is_multiple_of(8)
                && me.hp() * 10 >= me.max_hp() * 9
                && !me.has(Status::Poison)
                && !seen.place().is_hell())
            .then(|| experiment(seen, pack))
            .flatten()
        })
    }
}

fn lighten(seen: Seen, pack: &Pack) -> Option<Command> {
    let (slot, item, density) = spares(seen, pack).min_by(|a, b| a.2.total_cmp(&b.2))?;
    let me = seen.player();
    let crowded = me.load() > allowance(me) || pack.items.len() > Slot::COUNT - SPARE_SLOTS;
    if !crowded && (density >= LEAST_DENSITY || item.class == ItemClass::Food) {
        return None;
    }
    // Only a whole stack can be dropped, so one too many is thrown.
    let one_will_do =
        density >= LEAST_DENSITY && item.count > 1 && item.mass >= 50 && me.load() > allowance(me);
    Some(if one_will_do {
        Command::Throw(slot, me.pos().step(Dir::North).into())
    } else {
        Command::Drop(slot)
    })
}

/// Takes the stair, or first sheds the heaviest thing if the load is too much for it.
pub fn climb(seen: Seen) -> Command {
    let me = seen.player();
    if me.burden() != Burden::Overloaded || !seen.place().leads_up() {
        return Command::Climb;
    }
    let loose = seen.pack().filter(|&(slot, item)| {
        item.class != ItemClass::Orb
            && me
                .spot_of(slot)
                .is_none_or(|spot| seen.may_vacate(spot).is_ok())
    });
    match loose.max_by_key(|&(slot, item)| (me.spot_of(slot).is_none(), item.mass * item.count)) {
        Some((slot, _)) if me.spot_of(slot).is_some() => Command::Remove(slot),
        Some((slot, _)) => Command::Drop(slot),
        None => Command::Wait,
    }
}

fn dress(seen: Seen, pack: &mut Pack) -> Option<Command> {
    let (change, hindered) = pack.outfit.next_change(seen);
    change.or_else(|| hindered.then(|| uncurse(seen, pack)).flatten())
}

fn uncurse(seen: Seen, pack: &mut Pack) -> Option<Command> {
    let scroll = ItemKind::Scroll(Scroll::RemoveCurse);
    let (me, wanted) = (seen.player(), pack.outfit.slot(Spot::Weapon));
    let is_stuck = wanted != me.slot_on(Spot::Weapon)
        && (seen.item_on(Spot::Weapon)).is_some_and(|held| held.cursed == Some(true));
    // An enchantment lifts a weapon's curse too.
    let enchantment = pack
        .find(ItemKind::Scroll(Scroll::EnchantWeapon))
        .filter(|_| is_stuck);
    if let Some(slot) = pack.find(scroll).or(enchantment) {
        return Some(Command::Read(slot));
    }
    if seen.knows(scroll) {
        return None;
    }
    // With no curse to lift it shows nothing, so it is likely to be among those already tried.
    let (slot, item) = pack.unknown(ItemClass::Scroll, |item| {
        item.tried && !pack.has_failed(item)
    })?;
    pack.failed.extend(item.look.map(|look| (item.class, look)));
    Some(Command::Read(slot))
}

fn learn(seen: Seen, pack: &Pack) -> Option<Command> {
    let me = seen.player();
    let unread =
        |(_, item): &&(Slot, ItemView)| item.kind.is_none() && item.class == ItemClass::Book;
    if let Some(&(slot, _)) = pack.items.iter().find(unread) {
        return Some(Command::Read(slot));
    }
    let books = pack
        .items
        .iter()
        .filter(|(_, item)| item.class == ItemClass::Book);
    let lessons = books.flat_map(|(slot, book)| {
        book.spells()
            .map(move |spell| (*slot, spell, worth::of_spell(seen, spell)))
    });
    // Room is saved for a better spell that is nearly within reach, or is yet to be found.
    let soon = lessons.filter(|&(_, spell, worth)| {
        let has_room = worth > 50.0 || me.level() < 7 || me.spell_levels() >= spell.level + 3;
        worth > 0.0 && spell.level <= me.level() + 1 && has_room
    });
    let (slot, spell, _) =
        soon.max_by(|a, b| (a.2 - a.1.level as f32).total_cmp(&(b.2 - b.1.level as f32)))?;
    seen.may_memorise(spell)
        .then_some(Command::Memorise(slot, spell))
}

/// Uses what does lasting good.
fn improve(seen: Seen, pack: &Pack) -> Option<Command> {
    let me = seen.player();
    let mystery = pack
        .most_mysterious(seen)
        .map_or(0, |(_, interest)| interest);
    let weakened = Stat::ALL
        .iter()
        .any(|&stat| me.stat_lost(stat) >= 3 || (me.stat_lost(stat) > 0 && me.stat(stat) <= 4));
    let held = seen.item_on(Spot::Weapon).filter(|held| {
        held.unique.is_none()
            && matches!(held.kind, Some(ItemKind::Weapon(weapon)) if weapon.damage >= 6)
    });
    let used = pack
        .items
        .iter()
        .find_map(|&(slot, item)| match item.kind? {
            ItemKind::Potion(
                Potion::GainStrength
                | Potion::GainDexterity
                | Potion::GainIntelligence
                | Potion::Experience,
            ) => Some(Command::Quaff(slot)),
            ItemKind::Potion(Potion::RestoreAbilities) if weakened => Some(Command::Quaff(slot)),
            ItemKind::Potion(Potion::Magic) if me.magic() == me.max_magic() => {
                Some(Command::Quaff(slot))
            }
            ItemKind::Scroll(Scroll::EnchantArmour) => Some(Command::Read(slot)),
            ItemKind::Scroll(Scroll::EnchantWeapon) if held.is_some() => Some(Command::Read(slot)),
            ItemKind::Scroll(Scroll::Identify) if mystery >= if item.count > 1 { 4 } else { 8 } => {
                Some(Command::Read(slot))
            }
            ItemKind::Scroll(Scroll::MagicMapping)
                if seen.place().is_hell()
                    && seen
                        .events()
                        .iter()
                        .any(|event| matches!(event, Event::Arrived(_))) =>
            {
                Some(Command::Read(slot))
            }
            _ => None,
        });
    used.or_else(|| {
        (mystery >= 4
            && me.spells().contains(&Spell::Identify)
            && seen.may_cast(Spell::Identify).is_ok())
        .then_some(Command::Cast(Spell::Identify, None))
    })
}

/// Finds out what something is by using it, when the worst that it could do can be borne.
fn experiment(seen: Seen, pack: &mut Pack) -> Option<Command> {
    let me = seen.player();
    if me.hp() > 18
        && let Some((slot, _)) = pack.unknown(ItemClass::Scroll, |item| !item.tried)
    {
        return Some(Command::Read(slot));
    }
    // There is no poison on the first two levels.
    let poison_is_no_fear = seen.place().progress() <= 2
        || me.hp() > 45
        || pack.find(ItemKind::Potion(Potion::Healing)).is_some()
        || seen.protections().poison;
    if poison_is_no_fear
        && let Some((slot, _)) = pack.unknown(ItemClass::Potion, |item| {
            (item.count > 1 || me.level() >= 5) && !pack.has_failed(item)
        })
    {
        return Some(Command::Quaff(slot));
    }
    let (slot, wand) = pack.unknown(ItemClass::Wand, |item| {
        !pack.has_failed(item) && item.charges != Some(0)
    })?;
    if wand.tried {
        // A bolt would have shown itself, so this is an enchantment, and none of those kills.
        pack.failed.extend(wand.look.map(|look| (wand.class, look)));
        return Some(Command::Zap(slot, me.pos().into()));
    }
    // It needs room for a fireball to burst, and lightning must not bounce back.
    let is_open = |pos: Pos| {
        pos.is_inside()
            && seen.map()[pos]
                .terrain
                .is_some_and(|terrain| !terrain.is_solid())
            && seen.monster_at(pos).is_none()
    };
    let is_clear = |dir: &Dir| {
        let next = me.pos().step(*dir);
        let lightning = Command::Cast(Spell::Thunderbolt, Some(next.into()));
        std::iter::successors(Some(next), |pos| Some(pos.step(*dir)))
            .take(3)
            .all(is_open)
            && !seen.preview(lightning).path.contains(&me.pos())
    };
    Dir::ALL
        .into_iter()
        .find(is_clear)
        .map(|dir| Command::Zap(slot, me.pos().step(dir).into()))
}
