//! Shops between levels.
//!
//! Every second stair down passes a landing with two shops of different kinds, and so does every
//! fourth stair up. The player sees only their signs, and whichever is entered, the other shuts.
//! Stock is drawn like floor items of the level ahead, less what is cursed or useless, and is sold
//! identified. Prices rise with depth, as the gold on the floor does. A shop pays a fifth of its
//! price for what the player can show an item to be, so selling tells no secrets.

use serde::{Deserialize, Serialize};

use super::{
    Event, ItemKind, ItemView, Place, Refusal, Setup, Slot, Stream, World,
    command::{Outcome, Took, require},
    item::Item,
    loot,
    lore::full_view,
};
use crate::content::*;

/// The fee for identifying an item, on D:10.
const APPRAISAL: i32 = 45;
/// What a shop takes a thing of unknown kind to be worth.
const CURIO: i32 = 25;
/// A shop pays one part in so many of its own price.
const SHOPS_SHARE: i32 = 5;

/// Something for sale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ware {
    pub(super) item: Item,
    /// For one, or for the whole bundle of missiles.
    pub price: i32,
}

impl Ware {
    /// What it is. A shop hides nothing but the look of a potion, scroll, wand or ring.
    pub fn item(&self) -> ItemView {
        full_view(&self.item)
    }
}

/// A shop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shop {
    /// What its sign says.
    pub kind: ShopKind,
    /// What it has.
    pub wares: Vec<Ware>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Landing {
    pub next: Place,
    pub shops: Vec<Shop>,
    pub entered: bool,
}

impl Landing {
    pub fn before(setup: Setup, next: Place) -> Option<Self> {
        let shops = if setup.shops {
            shops_before(setup.seed, next)
        } else {
            Vec::new()
        };
        (!shops.is_empty()).then_some(Self {
            next,
            shops,
            entered: false,
        })
    }
}

/// The shops on the way to a place, if it has any.
pub fn shops_before(seed: u64, place: Place) -> Vec<Shop> {
    let has_landing = match place {
        Place::Dungeon(depth) => depth > 1 && depth % 2 == 1,
        Place::Ascent(depth) => depth > 1 && depth % 4 == 1,
        place => place == Place::DIS,
    };
    if !has_landing {
        return Vec::new();
    }
    let dice = &mut Stream::Shops(place).dice(seed);
    let mut kinds = ShopKind::ALL;
    dice.shuffle(&mut kinds);
    if place == Place::DIS {
        // There is nothing to eat in Hell.
        kinds.sort_by_key(|&kind| kind != ShopKind::Pantry);
    }
    let stock = |&kind: &ShopKind| {
        let (wanted, mut wares) = (kind.wares.roll(dice, 0) as usize, Vec::<Ware>::new());
        let mut made = 0;
        while made < wanted {
            let class = dice.among(kind.sells);
            let item = loot::of_class(dice, class, depth_of(place) - 1).identified();
            let worth = worth(&full_view(&item));
            if item.cursed || worth == 0 {
                continue;
            }
            made += 1;
            match wares
                .iter_mut()
                .find(|ware| ware.item.stacks_with(&item) && item.missile().is_none())
            {
                Some(ware) => ware.item.absorb(item),
                None => wares.push(Ware {
                    item,
                    price: price_at(place, worth * dice.between(85, 120) / 100).max(1),
                }),
            }
        }
        wares.sort_by_key(|ware| (ware.item.kind.class(), ware.price));
        Shop { kind, wares }
    };
    kinds[..2].iter().map(stock).collect()
}

/// The depth that stock and prices go by. Past the gates it rises no more.
fn depth_of(place: Place) -> i32 {
    place.progress().min(Place::BOTTOM).into()
}

fn price_at(place: Place, worth: i32) -> i32 {
    worth * (6 + depth_of(place)) / 16
}

/// How many of a stack change hands at once.
fn lot(item: &Item) -> i32 {
    if item.missile().is_some() {
        item.count
    } else {
        1
    }
}

impl ItemView {
    /// What a shop on D:10 would pay for one of it, or for a bundle of missiles.
    pub fn resale(&self) -> i32 {
        worth(self) / SHOPS_SHARE
    }
}

/// The worth on D:10 of one lot, by what is known of it.
fn worth(item: &ItemView) -> i32 {
    let plus = item.plus.unwrap_or(0);
    let enhanced = |base: i32, per_plus: i32| {
        base + plus * (plus.abs() + 3) * per_plus / 4
            + item.brand.map_or(0, |brand| brand.price)
            + item.unique.map_or(0, |_| 300)
    };
    let worth = match item.kind {
        _ if item.cursed == Some(true) => 0,
        None => CURIO,
        Some(ItemKind::Weapon(weapon)) => enhanced(weapon.price, 30),
        Some(ItemKind::Armour(armour)) => enhanced(armour.price, 60),
        Some(ItemKind::Missile(missile)) => (missile.price + plus) * item.count,
        Some(ItemKind::Wand(wand)) => wand.price * item.charges.unwrap_or(1),
        Some(ItemKind::Food(food)) => food.price,
        Some(ItemKind::Potion(potion)) => potion.price,
        Some(ItemKind::Scroll(scroll)) => scroll.price,
        Some(ItemKind::Ring(ring)) => ring.price * item.plus.unwrap_or(1),
        Some(ItemKind::Book(_)) => item.spells().map(|spell| 15 * spell.level).sum(),
        Some(ItemKind::Staff(staff)) => staff.price,
        Some(ItemKind::Gold | ItemKind::Orb) => 0,
    };
    worth.max(0)
}

impl World {
    /// On a landing, the level that it leads to. Only shop commands work until the player leaves.
    pub fn landing(&self) -> Option<Place> {
        self.landing.as_ref().map(|landing| landing.next)
    }

    /// The signs of the shops that can still be entered.
    pub fn shop_signs(&self) -> impl Iterator<Item = ShopKind> {
        self.landing
            .iter()
            .filter(|landing| !landing.entered)
            .flat_map(|landing| landing.shops.iter().map(|shop| shop.kind))
    }

    /// The shop that the player is in.
    pub fn shop(&self) -> Option<&Shop> {
        self.landing
            .as_ref()
            .filter(|landing| landing.entered)?
            .shops
            .first()
    }

    fn shop_price(&self, worth: i32) -> Option<i32> {
        self.shop()
            .and(self.landing())
            .map(|place| price_at(place, worth))
    }

    /// What this shop would pay for one of an item, or for a bundle of missiles.
    pub fn offer_for(&self, slot: Slot) -> Option<i32> {
        self.shop_price(worth(&self.item(slot)?))
            .map(|price| price / SHOPS_SHARE)
            .filter(|&offer| offer > 0)
    }

    /// What this shop asks for identifying an item.
    pub fn appraisal_fee(&self) -> Option<i32> {
        self.shop_price(APPRAISAL)
    }

    pub(super) fn enter_shop(&mut self, index: usize) -> Outcome {
        let landing = self
            .landing
            .as_mut()
            .filter(|landing| !landing.entered && index < landing.shops.len())
            .ok_or(Refusal::NotNow)?;
        landing.shops = vec![landing.shops.swap_remove(index)];
        landing.entered = true;
        Ok(Took::NO_TIME)
    }

    fn pay(&mut self, price: i32) -> Result<(), Refusal> {
        require(self.player.gold >= price, Refusal::NoGold)?;
        self.player.gold -= price;
        self.tell(Event::Paid(price));
        Ok(())
    }

    pub(super) fn buy(&mut self, index: usize) -> Outcome {
        let ware = *self
            .shop()
            .ok_or(Refusal::NotNow)?
            .wares
            .get(index)
            .ok_or(Refusal::NoSuchItem)?;
        let item = ware.item.times(lot(&ware.item));
        require(self.room_for(&item)? == item.count, Refusal::TooHeavy)?;
        self.pay(ware.price)?;
        if let Some(shop) = self
            .landing
            .as_mut()
            .and_then(|landing| landing.shops.first_mut())
        {
            shop.wares[index].item.count -= item.count;
            shop.wares.retain(|ware| ware.item.count > 0);
        }
        self.lore.learn(item.kind);
        self.receive(item);
        Ok(Took::NO_TIME)
    }

    pub(super) fn sell(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        self.may_part_with(slot)?;
        let price = self.offer_for(slot).ok_or(Refusal::NotWanted)?;
        self.player.pack.take(slot, lot(&item));
        self.player.gold += price;
        self.tell(Event::Sold {
            item: self.lore.view(&item.times(lot(&item))),
            price,
        });
        Ok(Took::NO_TIME)
    }

    pub(super) fn appraise(&mut self, slot: Slot) -> Outcome {
        require(
            self.lore.view(&self.carried(slot)?).has_secrets(),
            Refusal::NothingToLearn,
        )?;
        self.pay(self.appraisal_fee().ok_or(Refusal::NotNow)?)?;
        self.identify(slot);
        Ok(Took::NO_TIME)
    }

    pub(super) fn leave_landing(&mut self) -> Outcome {
        let landing = self.landing.take().ok_or(Refusal::NotNow)?;
        self.arrive(landing.next);
        Ok(Took::NO_TIME)
    }
}
