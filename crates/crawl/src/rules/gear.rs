//! What the pack adds up to.

use super::{ItemKind, Player, Slot, Stat};
use crate::content::*;

/// The sum of what is carried and worn, kept so that a turn need not go through the pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Gear {
    pub worn: [Option<Slot>; 9],
    /// How many of each are worn.
    pub rings: [u8; Ring::ALL.len()],
    pub brands: [bool; Brand::ALL.len()],
    pub staff: Option<Staff>,
    pub unique: Option<Unique>,
    pub food_per_turn: i32,
    pub stats: [i32; 3],
    pub ac: i32,
    pub evasion: i32,
    pub shield: i32,
    pub load: i32,
    pub orb: bool,
}

impl Player {
    /// Must follow any change to the pack.
    pub(super) fn refresh(&mut self) {
        self.gear = self.sum_gear();
        self.magic = self.magic.min(self.max_magic());
    }

    pub(super) fn sum_gear(&self) -> Gear {
        let mut gear = Gear::default();
        for (slot, carried) in self.pack.iter() {
            let item = carried.item;
            gear.load += item.kind.mass() * item.count;
            gear.orb |= item.kind == ItemKind::Orb;
            let Some(spot) = carried.worn else { continue };
            gear.worn[spot as usize] = Some(slot);
            gear.unique = gear.unique.or(item.unique);
            match item.kind {
                ItemKind::Armour(armour) if spot == Spot::Shield => {
                    gear.shield += armour.shield + item.plus
                }
                ItemKind::Armour(armour) => {
                    gear.ac += armour.ac + item.plus;
                    gear.evasion += armour.evasion / if self.class.martial { 2 } else { 1 };
                }
                ItemKind::Staff(staff) => gear.staff = Some(staff),
                ItemKind::Ring(ring) => {
                    gear.rings[ring as usize] += 1;
                    gear.food_per_turn += ring.food_per_turn;
                    match ring {
                        Ring::Protection => gear.ac += item.plus,
                        Ring::Evasion => gear.evasion += item.plus,
                        Ring::Strength => gear.stats[Stat::Strength as usize] += item.plus,
                        Ring::Intelligence => gear.stats[Stat::Intelligence as usize] += item.plus,
                        Ring::Dexterity => gear.stats[Stat::Dexterity as usize] += item.plus,
                        _ => {}
                    }
                }
                _ => {}
            }
            let Some(brand) = item.brand else { continue };
            gear.brands[brand as usize] = true;
            match brand {
                Brand::Protection => gear.ac += 3,
                Brand::Ponderousness => gear.evasion -= 1,
                Brand::Invisibility => gear.food_per_turn += 7,
                Brand::Strength => gear.stats[Stat::Strength as usize] += 3,
                Brand::Intelligence => gear.stats[Stat::Intelligence as usize] += 3,
                Brand::Dexterity => gear.stats[Stat::Dexterity as usize] += 3,
                _ => {}
            }
        }
        gear
    }
}
