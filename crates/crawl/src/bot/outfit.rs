//! What to wear and hold.
//!
//! Gear is rated by *merit*: roughly the percentage by which it lengthens a fight that the bot
//! could survive. A point of armour takes about 7% off a usual blow, and a point of evasion 6%.

use super::{
    pack::{Pack, Plenty},
    worth,
};
use crate::{
    Seen,
    content::*,
    rules::{Command, Grade, ItemKind, ItemView, Player, Slot, Stat},
};

const SPOTS: &[Spot] = <Spot as strum::VariantArray>::VARIANTS;
const RINGS: [Spot; 2] = [Spot::LeftRing, Spot::RightRing];

/// The item for each spot, with its merit.
#[derive(Clone, Copy, Default)]
pub struct Outfit {
    spots: [Option<(Slot, f32)>; 9],
}

/// Where an item goes. Every ring is reckoned against the worse of the two, on the right hand.
fn spot_for(item: &ItemView) -> Option<Spot> {
    match (item.class, item.kind) {
        (_, Some(ItemKind::Armour(armour))) => Some(armour.spot),
        (_, Some(ItemKind::Weapon(weapon)))
            if weapon.grip == Grip::TooHeavy || weapon.launches.is_some() =>
        {
            None
        }
        (ItemClass::Weapon | ItemClass::Staff, _) => Some(Spot::Weapon),
        (ItemClass::Ring, Some(_)) => Some(Spot::RightRing),
        _ => None,
    }
}

/// Whether it is a weapon that leaves a hand for a shield.
pub fn is_one_handed(item: &ItemView) -> bool {
    spot_for(item) == Some(Spot::Weapon) && !is_two_handed(item)
}

fn is_two_handed(item: &ItemView) -> bool {
    item.class == ItemClass::Staff
        || matches!(item.kind, Some(ItemKind::Weapon(weapon)) if weapon.grip == Grip::TwoHands)
}

impl Outfit {
    pub fn best(seen: Seen, pack: &Pack) -> Self {
        let mut outfit = Self::default();
        let mut two_handed = None::<(Slot, f32)>;
        for (slot, item) in &pack.items {
            let Some(spot) = spot_for(item) else { continue };
            let worn = seen.player().spot_of(*slot).is_some();
            // What is on stays on unless something is clearly better.
            let merit = merit(seen, pack, item, Some(*slot)) + if worn { 1.0 } else { 0.0 };
            let twin = outfit.spots[Spot::LeftRing as usize].is_some_and(|(other, _)| {
                spot == Spot::RightRing && is_twin(seen.item(other), item)
            });
            let best = if is_two_handed(item) {
                &mut two_handed
            } else {
                &mut outfit.spots[spot as usize]
            };
            if merit > best.map_or(0.0, |(_, best)| best) && !twin {
                *best = Some((*slot, merit));
            }
            if outfit.merit(Spot::RightRing) > outfit.merit(Spot::LeftRing) {
                outfit
                    .spots
                    .swap(Spot::LeftRing as usize, Spot::RightRing as usize);
            }
        }
        if two_handed.is_some_and(|(_, merit)| {
            merit > outfit.merit(Spot::Weapon) + outfit.merit(Spot::Shield)
        }) {
            (
                outfit.spots[Spot::Weapon as usize],
                outfit.spots[Spot::Shield as usize],
            ) = (two_handed, None);
        }
        outfit
    }

    pub fn slot(&self, spot: Spot) -> Option<Slot> {
        self.spots[spot as usize].map(|(slot, _)| slot)
    }

    fn merit(&self, spot: Spot) -> f32 {
        self.spots[spot as usize].map_or(0.0, |(_, merit)| merit)
    }

    pub fn includes(&self, slot: Slot) -> bool {
        self.spots
            .iter()
            .flatten()
            .any(|&(chosen, _)| chosen == slot)
    }

    /// The merit that an item would add.
    pub fn gain(&self, seen: Seen, pack: &Pack, item: &ItemView) -> f32 {
        let Some(spot) = spot_for(item) else {
            return 0.0;
        };
        let held = self.slot(Spot::Weapon).and_then(|slot| seen.item(slot));
        let displaced = match spot {
            Spot::Weapon if is_two_handed(item) => {
                self.merit(Spot::Weapon) + self.merit(Spot::Shield)
            }
            Spot::Shield if held.is_some_and(|held| is_two_handed(&held)) => return 0.0,
            Spot::RightRing
                if RINGS.iter().any(|&hand| {
                    is_twin(self.slot(hand).and_then(|slot| seen.item(slot)), item)
                }) =>
            {
                return 0.0;
            }
            _ => self.merit(spot),
        };
        merit(seen, pack, item, None) - displaced
    }

    /// The next step towards wearing it, and whether a curse stands in the way of any.
    pub fn next_change(&self, seen: Seen) -> (Option<Command>, bool) {
        let me = seen.player();
        let is_cursed = |spot| {
            seen.item_on(spot)
                .is_some_and(|item| item.cursed == Some(true))
        };
        let mut hindered = false;
        let mut clear = |spots: &[Spot]| {
            let free = !spots.iter().any(|&spot| is_cursed(spot));
            hindered |= !free;
            free.then(|| {
                spots
                    .iter()
                    .find_map(|&spot| me.slot_on(spot))
                    .map(Command::Remove)
            })
        };
        let change = SPOTS.iter().find_map(|&spot| {
            let (worn, wanted) = (me.slot_on(spot), self.slot(spot));
            if RINGS.contains(&spot) {
                let unwanted = worn.is_some_and(|slot| !self.includes(slot));
                let spare = RINGS
                    .iter()
                    .filter_map(|&hand| self.slot(hand))
                    .find(|&slot| worn.is_none() && me.spot_of(slot).is_none());
                let step = if unwanted {
                    worn.map(Command::Remove)
                } else {
                    spare.map(Command::Equip)
                }?;
                return clear(&[spot, Spot::Hands]).map(|_| step);
            }
            if worn == wanted {
                return None;
            }
            let two_handed = |slot: Option<Slot>| {
                slot.and_then(|slot| seen.item(slot))
                    .is_some_and(|item| is_two_handed(&item))
            };
            let in_the_way: &[Spot] = match spot {
                Spot::Body => &[Spot::Cloak, Spot::Body],
                Spot::Weapon if two_handed(wanted) => &[Spot::Shield, Spot::Weapon],
                Spot::Shield if wanted.is_some() && two_handed(me.slot_on(Spot::Weapon)) => {
                    &[Spot::Weapon]
                }
                _ => &[spot],
            };
            match clear(in_the_way)? {
                Some(Command::Remove(slot)) if Some(slot) == worn && wanted.is_some() => {
                    wanted.map(Command::Equip)
                }
                removal => removal.or(wanted.map(Command::Equip)),
            }
        });
        (change, hindered)
    }
}

/// Whether two rings are alike, and the second would add nothing.
fn is_twin(worn: Option<ItemView>, item: &ItemView) -> bool {
    let adds_up = matches!(item.kind, Some(ItemKind::Ring(ring)) if ring.has_plus || matches!(ring, Ring::Regeneration | Ring::Slaying | Ring::MagicalPower | Ring::Wizardry));
    !adds_up && worn.is_some_and(|worn| worn.kind == item.kind)
}

/// The merit of an item. One that has not been tried gets the benefit of the doubt, if it is
/// decorated or a curse could be lifted.
fn merit(seen: Seen, pack: &Pack, item: &ItemView, slot: Option<Slot>) -> f32 {
    let me = seen.player();
    let untried = item.grade < Grade::Brand;
    let plus = pack.likely_plus(item, slot);
    let can_uncurse = || {
        pack.find(ItemKind::Scroll(Scroll::RemoveCurse)).is_some()
            || me.spells().contains(&Spell::RemoveCurse)
    };
    let hope = match (untried, item.ornament) {
        (false, _) => 0.0,
        (true, Some(_)) => {
            if can_uncurse() {
                12.0
            } else if item.class == ItemClass::Staff {
                0.0
            } else {
                -45.0
            }
        }
        (true, None) => {
            if can_uncurse() {
                0.0
            } else {
                -15.0
            }
        }
    };
    let weight = item.mass as f32 * 22.0 / me.capacity() as f32
        * if item.mass * 3 > me.capacity() {
            12.0
        } else {
            2.0
        };
    let brand = item
        .brand
        .map_or(0.0, |brand| brand_merit(seen, pack, brand));
    match item.kind {
        Some(ItemKind::Weapon(_))
            if matches!(
                item.unique,
                Some(Unique::WrathOfTrog | Unique::ScytheOfCurses | Unique::SingingSword)
            ) =>
        {
            0.0
        }
        Some(ItemKind::Weapon(weapon)) => {
            blade_merit(me, weapon.damage, weapon.accuracy, weapon.delay, plus) + brand + hope
                - weight
        }
        Some(ItemKind::Armour(armour)) if armour.spot == Spot::Shield => {
            3.3 * (armour.shield as f32 + 1.0 + plus) + brand + hope
                - weight
                - if me.class().martial { 0.0 } else { 2.0 }
        }
        Some(ItemKind::Armour(armour)) => {
            let evasion = armour.evasion / if me.class().martial { 2 } else { 1 };
            armour_point(me) * (armour.ac as f32 + plus)
                + evasion_point(me) * evasion as f32
                + brand
                + hope
                - weight
        }
        // Unless food is plentiful, it is worn only while there are wounds to heal.
        Some(ItemKind::Ring(Ring::Regeneration)) => {
            100.0
                * f32::from(
                    pack.wounded || (pack.plenty == Plenty::Ample && seen.place().progress() > 27),
                )
        }
        Some(ItemKind::Ring(ring)) => {
            ring_merit(seen, ring, item.plus.unwrap_or(2) as f32) - upkeep(pack, ring)
        }
        _ if item.class == ItemClass::Staff && me.class() == Class::Wizard && me.level() >= 6 => {
            staff_merit(seen, item)
        }
        _ => 0.0,
    }
}

fn armour_point(me: &Player) -> f32 {
    (11.0 - 0.4 * me.level() as f32).max(7.0)
}

fn evasion_point(me: &Player) -> f32 {
    if me.class() == Class::Thief {
        5.5 + 0.12 * me.level() as f32
    } else {
        5.5
    }
}

/// How much of the bot's fighting is done hand to hand.
fn melee_share(me: &Player) -> f32 {
    match me.class() {
        Class::Wizard => 0.8,
        Class::Thief if me.level() > 8 => 0.5,
        _ => 1.0,
    }
}

/// The merit of a weapon, by its damage a turn against a usual monster.
fn blade_merit(me: &Player, damage: i32, accuracy: i32, delay: i32, plus: f32) -> f32 {
    let (class, level) = (me.class(), me.level());
    let fighting = (class.fighting + class.fighting_gain * (level - 1)) as f32;
    let clumsy = if class.martial { 0 } else { accuracy.min(0) };
    let to_hit = (me.stat(Stat::Strength) + me.stat(Stat::Dexterity) / 2 + 2 * accuracy + clumsy)
        as f32
        + fighting / 5.0
        + plus / 2.0;
    let hits = (1.0 - 11.0 / to_hit.max(1.0)).max(0.0) * 14.0 / 15.0 + 1.0 / 15.0;
    let (die, armour) = (damage as f32 + fighting / 10.0, 1.5 + level as f32 / 3.0);
    let blow = (die - 1.0 + plus - armour).max(0.0) / 2.0 + armour * armour / 6.0 / die.max(armour);
    (100.0 * melee_share(me) * (hits * blow * 200.0 / delay as f32).ln()).max(0.1)
}

fn staff_merit(seen: Seen, item: &ItemView) -> f32 {
    let me = seen.player();
    let knows = |element| {
        me.spells()
            .iter()
            .any(|spell| spell.booster == Some(element) && spell.bolt.is_some())
    };
    let bonus = match item.kind {
        None => 150.0,
        Some(ItemKind::Staff(Staff::Wizardry)) => 3000.0 / (10.0 + 7.0 * me.level() as f32),
        Some(ItemKind::Staff(Staff::MagicalPower)) => 1300.0 / (3.0 + 2.5 * me.level() as f32),
        Some(ItemKind::Staff(Staff::Energy)) => 15.0,
        Some(ItemKind::Staff(staff)) if staff.boosts.is_some_and(knows) => 70.0,
        _ => item
            .spells()
            .filter(|spell| spell.level <= me.level())
            .map(|spell| worth::of_spell(seen, spell) * 0.8)
            .fold(0.0, f32::max),
    };
    // Against a long sword's, since a wizard with a staff hardly strikes at all.
    blade_merit(me, 10, 3, 14, 0.0) - 25.0 + bonus
}

/// The merit of the food that a ring uses.
fn upkeep(pack: &Pack, ring: Ring) -> f32 {
    ring.food_per_turn as f32 * [24.0, 14.0, 6.0][pack.plenty as usize]
}

fn brand_merit(seen: Seen, pack: &Pack, brand: Brand) -> f32 {
    let me = seen.player();
    let deep = seen.place().progress() > 16;
    let blade = melee_share(me);
    match brand {
        Brand::Flaming => blade * if deep { 12.0 } else { 28.0 },
        Brand::Freezing => blade * 30.0,
        Brand::HolyWrath => blade * if deep { 45.0 } else { 12.0 },
        Brand::Venom | Brand::Draining => blade * if deep { 6.0 } else { 18.0 },
        Brand::Electrocution | Brand::OrcSlaying => 1.0,
        Brand::Protection => 3.0 * armour_point(me),
        Brand::Running => 50.0,
        Brand::Ponderousness => -40.0,
        Brand::Levitation => -100.0,
        Brand::FireResistance => ring_merit(seen, Ring::ProtectionFromFire, 0.0),
        Brand::ColdResistance => ring_merit(seen, Ring::ProtectionFromCold, 0.0),
        Brand::PoisonResistance => ring_merit(seen, Ring::PoisonResistance, 0.0),
        Brand::SeeInvisible => ring_merit(seen, Ring::SeeInvisible, 0.0),
        Brand::Invisibility => {
            ring_merit(seen, Ring::Invisibility, 0.0) - upkeep(pack, Ring::Invisibility)
        }
        Brand::Strength => ring_merit(seen, Ring::Strength, 3.0),
        Brand::Dexterity => ring_merit(seen, Ring::Dexterity, 3.0),
        Brand::Intelligence => ring_merit(seen, Ring::Intelligence, 3.0),
        Brand::MagicResistance => 1.0,
    }
}

fn ring_merit(seen: Seen, ring: Ring, plus: f32) -> f32 {
    let me = seen.player();
    let deep = seen.place().progress() > 16;
    let magic = match me.class() {
        Class::Wizard => 1.0,
        Class::Priest => 0.4,
        _ => 0.1,
    };
    match ring {
        Ring::Regeneration => 70.0,
        Ring::Invisibility => 140.0,
        Ring::ProtectionFromFire => {
            if deep {
                45.0
            } else {
                12.0
            }
        }
        Ring::ProtectionFromCold => 12.0,
        Ring::PoisonResistance => {
            if deep {
                4.0
            } else {
                40.0
            }
        }
        Ring::Protection => plus * armour_point(me),
        Ring::Evasion => plus * evasion_point(me),
        Ring::Slaying => melee_share(me) * if deep { 20.0 } else { 35.0 },
        Ring::Strength => 3.0 * plus,
        Ring::Dexterity => 2.0 * plus,
        Ring::Intelligence => (0.5 + 4.0 * magic) * plus,
        Ring::Wizardry => 15.0 * magic,
        Ring::MagicalPower => 30.0 * magic,
        Ring::SeeInvisible => 7.0,
        Ring::LifeProtection => 9.0,
        Ring::SustainAbilities => 16.0,
        Ring::Sustenance => 2.0,
        Ring::ProtectionFromMagic => 1.0,
        Ring::Hunger | Ring::Teleportation | Ring::Levitation => -50.0,
    }
}
