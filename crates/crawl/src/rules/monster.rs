//! One monster: its numbers, its mind, its enchantments and its gear.

use cresset_core::{Dice, Ink};
use serde::{Deserialize, Serialize};

use super::{Pos, Terrain, Who, item::Item, loot};
use crate::content::*;

/// Names a monster for as long as it is on the level.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct MonsterId {
    pub(super) slot: u8,
    pub(super) generation: u16,
}

/// What a monster is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name {
    /// Its kind.
    pub species: Species,
    /// What a zombie was in life.
    pub base: Option<Species>,
}

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "plain words")]
pub enum Mind {
    Asleep,
    Wandering,
    Hunting,
    Fleeing,
}

/// A lasting effect on a monster, which has room for three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "plain words")]
pub enum Enchantment {
    Slow,
    Haste,
    Fear,
    Confusion,
    Invisible,
    Poison { degree: u8, by_player: bool },
    Summoned { timer: u8 },
    Charmed,
}

/// What sets one monster apart from the rest of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Quirk {
    Plain,
    Zombie(Species),
    Caster(Template),
    Heads(u8),
    Colour(Ink),
    Submerged,
    Segment { head: MonsterId },
}

/// A monster. Its public methods give what the player can tell by looking at it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monster {
    pub(super) id: MonsterId,
    pub(super) species: Species,
    pub(super) pos: Pos,
    pub(super) hit_dice: i32,
    pub(super) hp: i32,
    pub(super) max_hp: i32,
    /// It acts while this is 80 or more, and each action costs 10.
    pub(super) energy: i32,
    pub(super) mind: Mind,
    pub(super) foe: Option<Who>,
    /// Where it is going.
    pub(super) target: Pos,
    pub(super) tame: bool,
    pub(super) quirk: Quirk,
    pub(super) enchantments: [Option<Enchantment>; 3],
    /// The next segment of a worm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) tail: Option<MonsterId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) weapon: Option<Item>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) second_weapon: Option<Item>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) missiles: Option<Item>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) armour: Option<Item>,
    pub(super) gone: bool,
}

pub(super) const READY: i32 = 80;
pub(super) const ACTION: i32 = 10;

impl Monster {
    /// A sleeping monster without gear.
    pub(super) fn new(species: Species, pos: Pos, dice: &mut Dice) -> Self {
        let quirk = if species.has(Special::Zombie) {
            Quirk::Zombie(
                dice.weighted(&Species::ALL, |base| (base.zombie == Some(species)).into())
                    .expect("both sizes have bases"),
            )
        } else if species.has(Special::ManyHeaded) {
            Quirk::Heads(dice.between(4, 8) as u8)
        } else if species.has(Special::Colourful) {
            Quirk::Colour(dice.among(&<Ink as strum::VariantArray>::VARIANTS[1..]))
        } else {
            dice.pick(species.templates)
                .map_or(Quirk::Plain, |&template| Quirk::Caster(template))
        };
        let (hit_dice, hp) = match quirk {
            Quirk::Zombie(base) => (base.hit_dice, 3 * base.hit_dice + dice.r(5 * base.hit_dice)),
            _ => (
                species.hit_dice,
                dice.between(species.hp_min, species.hp_max),
            ),
        };
        Self {
            id: MonsterId::default(),
            species,
            pos,
            hit_dice,
            hp,
            max_hp: hp,
            energy: 70 + dice.r(10),
            mind: Mind::Asleep,
            foe: None,
            target: pos,
            tame: false,
            quirk,
            enchantments: [None; 3],
            tail: None,
            weapon: None,
            second_weapon: None,
            missiles: None,
            armour: None,
            gone: false,
        }
    }

    /// Gives it its kind's kit, as good as floor items at a level index.
    pub(super) fn equipped(mut self, dice: &mut Dice, level: i32) -> Self {
        let Some(kit) = self.species.kit else {
            return self;
        };
        let weapon = |dice: &mut Dice| {
            let kind = dice.among(kit.weapons);
            let mut item = loot::weapon(dice, kind, level);
            if let Some(plus) = kit.plus {
                (item.plus, item.cursed) = (plus.roll(dice, 0), false);
            }
            if kit.brand.is_some() {
                loot::ornamented(
                    dice,
                    Item {
                        brand: kit.brand,
                        ..item
                    },
                )
            } else {
                item
            }
        };
        self.weapon = dice.percent(kit.weapon_percent).then(|| weapon(dice));
        self.second_weapon = kit.two_weapons.then(|| weapon(dice));
        if self.melee_weapon(0).is_none() && dice.percent(kit.missile_percent) {
            self.missiles = kit.missile.map(|kind| loot::missiles(dice, kind));
        }
        if dice.percent(kit.armour_percent) {
            let kind = dice.among(kit.armours);
            self.armour = Some(loot::armour(dice, kind, level));
        }
        self
    }

    /// Names it for as long as it is on the level.
    pub fn id(&self) -> MonsterId {
        self.id
    }

    /// Its kind. An illusion passes for the real thing.
    pub fn species(&self) -> Species {
        if self.species == Species::Illusion {
            Species::Rakshasa
        } else {
            self.species
        }
    }

    /// What it is called.
    pub fn name(&self) -> Name {
        Name {
            species: self.species(),
            base: if let Quirk::Zombie(base) = self.quirk {
                Some(base)
            } else {
                None
            },
        }
    }

    /// Where it is.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// Its hit points.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// Its hit points when unhurt.
    pub fn max_hp(&self) -> i32 {
        self.max_hp
    }

    /// Its level.
    pub fn hit_dice(&self) -> i32 {
        self.hit_dice
    }

    /// What it is doing.
    pub fn mind(&self) -> Mind {
        if self.has(Enchantment::Fear) {
            Mind::Fleeing
        } else {
            self.mind
        }
    }

    /// Its colour.
    pub fn ink(&self) -> Ink {
        match self.quirk {
            Quirk::Colour(ink) => ink,
            _ if self.species.has(Special::Flickers) => [Ink::Red, Ink::LightRed, Ink::Yellow]
                [(self.pos.x + self.pos.y + self.hp).rem_euclid(3) as usize],
            _ => self.species.ink,
        }
    }

    /// A hydra's heads.
    pub fn heads(&self) -> Option<i32> {
        if let Quirk::Heads(heads) = self.quirk {
            Some(heads.into())
        } else {
            None
        }
    }

    /// The effects on it.
    pub fn enchantments(&self) -> impl Iterator<Item = Enchantment> + use<> {
        self.enchantments.into_iter().flatten()
    }

    /// Whether an effect is on it.
    #[inline]
    pub fn has(&self, enchantment: Enchantment) -> bool {
        self.enchantments.contains(&Some(enchantment))
    }

    /// Whether it fights for the player.
    #[inline]
    pub fn is_friendly(&self) -> bool {
        self.tame || self.has(Enchantment::Charmed)
    }

    /// Whether it is hostile and has any way of doing harm.
    pub fn is_threat(&self) -> bool {
        use Species::*;
        !self.is_friendly() && !matches!(self.species, Fungus | Plant | Butterfly | WormTail)
    }

    /// Whether it has lost several actions.
    pub fn is_paralysed(&self) -> bool {
        self.energy < READY - 4 * ACTION
    }

    /// Whether it moves at random.
    pub fn is_confused(&self) -> bool {
        self.has(Enchantment::Confusion) || self.species.has(Special::Dizzy)
    }

    /// Its speed, where 10 keeps pace with the player.
    #[inline]
    pub fn speed(&self) -> i32 {
        let speed = if self.wears(Brand::Ponderousness) {
            self.species.speed * 10 / 12
        } else {
            self.species.speed
        };
        if self.has(Enchantment::Haste) {
            speed * 2
        } else if self.has(Enchantment::Slow) {
            speed / 2
        } else {
            speed
        }
    }

    /// Its armour class, with what it wears and wields.
    pub fn ac(&self) -> i32 {
        let armour = self
            .armour
            .and_then(|item| Some(item.armour()?.ac + item.plus))
            .unwrap_or(0);
        let protected = self
            .weapon
            .is_some_and(|item| item.brand == Some(Brand::Protection));
        (self.species.ac + armour + 3 * i32::from(protected)).max(0)
    }

    /// Its evasion, with half its armour's penalty.
    pub fn evasion(&self) -> i32 {
        let penalty = self
            .armour
            .and_then(|item| item.armour())
            .map_or(0, |armour| armour.evasion / 2);
        self.species.evasion + penalty - i32::from(self.wears(Brand::Ponderousness))
    }

    /// The experience for killing it.
    pub fn experience(&self) -> i32 {
        if self.species.has(Special::Worthless) {
            10
        } else {
            (self.max_hp / 7 + 1) * self.hit_dice.pow(2) + 1
        }
    }

    /// The power of its spells and breath.
    pub fn power(&self) -> i32 {
        5 * self.hit_dice
    }

    /// The damage die of each blow in one round.
    pub fn attacks(&self) -> impl Iterator<Item = i32> + use<> {
        let base = self.name().base;
        let attacks = base.unwrap_or(self.species).row().attacks;
        let count = self.heads().map_or(attacks.len(), |heads| heads as usize);
        attacks
            .iter()
            .cycle()
            .take(count)
            .map(move |&damage| match (base, damage) {
                (None, _) | (_, ..2) => damage,
                (_, 2..4) => damage - 1,
                (_, 4..8) => damage - 2,
                (_, 8..13) => damage - 3,
                _ => damage - 5,
            })
    }

    pub(super) fn gear(&self) -> impl Iterator<Item = Item> + use<> {
        [self.weapon, self.second_weapon, self.missiles, self.armour]
            .into_iter()
            .flatten()
    }

    /// The weapon behind its nth blow. A launcher is no use in melee.
    pub(super) fn melee_weapon(&self, blow: usize) -> Option<Item> {
        let item = [self.weapon, self.second_weapon]
            .get(blow)
            .copied()
            .flatten();
        item.filter(|item| {
            item.weapon()
                .is_some_and(|weapon| weapon.launches.is_none())
        })
    }

    #[inline]
    pub(super) fn wears(&self, brand: Brand) -> bool {
        self.armour
            .as_ref()
            .is_some_and(|item| item.brand == Some(brand))
    }

    /// Whether a closed door only delays it.
    pub fn passes_doors(&self) -> bool {
        self.species.habitat == Habitat::Land
            && (self.item_use() >= ItemUse::Doors || self.species.has(Special::Devours))
    }

    pub(super) fn item_use(&self) -> ItemUse {
        self.name().base.map_or(self.species.item_use, |base| {
            base.item_use.min(ItemUse::Doors)
        })
    }

    #[inline]
    pub(super) fn is_submerged(&self) -> bool {
        matches!(self.quirk, Quirk::Submerged)
    }

    pub(super) fn is_invisible(&self) -> bool {
        self.has(Enchantment::Invisible) || self.species.has(Special::Invisible)
    }

    pub(super) fn summon_timer(&self) -> Option<u8> {
        if let Some(Enchantment::Summoned { timer }) = self.enchantments[1] {
            Some(timer)
        } else {
            None
        }
    }

    /// Puts an effect in the first free slot, and says whether it took. Invisibility fits only the
    /// third; confusion takes the third by force if there is no room.
    pub(super) fn enchant(&mut self, enchantment: Enchantment) -> bool {
        let free = self.enchantments.iter().position(Option::is_none);
        let slot = match enchantment {
            _ if self.has(enchantment) => None,
            Enchantment::Invisible => self.enchantments[2].is_none().then_some(2),
            Enchantment::Confusion => free.or(Some(2)),
            Enchantment::Summoned { .. } => Some(1),
            _ => free,
        };
        slot.inspect(|&slot| self.enchantments[slot] = Some(enchantment))
            .is_some()
    }

    /// Ends an effect, and says whether it was there.
    pub(super) fn dispel(&mut self, enchantment: Enchantment) -> bool {
        self.enchantments
            .iter_mut()
            .any(|slot| slot.take_if(|held| *held == enchantment).is_some())
    }
}

impl Species {
    /// Whether it can be in a cell of this terrain.
    #[inline]
    pub fn can_occupy(self, terrain: Terrain) -> bool {
        match self.habitat {
            Habitat::Water => terrain == Terrain::Water,
            Habitat::Lava => terrain == Terrain::Lava,
            Habitat::Land => {
                terrain.is_ground() || (terrain.is_liquid() && self.movement != Movement::Walks)
            }
        }
    }
}
