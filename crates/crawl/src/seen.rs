//! A game as its player sees it, and no more.

use crate::{
    content::{Cloud, ShopKind, Spell, Spot, Trap},
    rules::*,
};

/// A window on a [`World`] that shows only what is on the player's screens.
///
/// A world keeps its true level private, but it can be copied to try a move in advance, and its
/// seed names the whole dungeon. Neither can be had through this, so whatever is given only a
/// `Seen` cannot cheat.
#[derive(Clone, Copy)]
pub struct Seen<'a>(&'a World);

impl<'a> From<&'a World> for Seen<'a> {
    fn from(world: &'a World) -> Self {
        Self(world)
    }
}

macro_rules! show {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[doc = concat!("See [`World::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(self, $($argument: $kind),*) -> $result {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<'a> Seen<'a> {
    show! {
        turn() -> u64;
        events() -> &'a [Event];
        player() -> &'a Player;
        place() -> Place;
        question() -> Option<Question>;
        map() -> &'a Layer<Remembered>;
        map_revision() -> u64;
        sees(pos: Pos) -> bool;
        cells_in_view() -> impl Iterator<Item = Pos>;
        monsters() -> impl Iterator<Item = &'a Monster>;
        monster_at(pos: Pos) -> Option<&'a Monster>;
        remembered_monster(pos: Pos) -> Option<(char, cresset_core::Ink)>;
        gear_of(monster: &'a Monster) -> impl Iterator<Item = ItemView>;
        odds_against(monster: &Monster) -> Odds;
        odds_from(monster: &Monster) -> Odds;
        cloud_at(pos: Pos) -> Option<Cloud>;
        cloud_threatens(cloud: Cloud) -> bool;
        known_trap(pos: Pos) -> Option<Trap>;
        step_risk(dir: Dir) -> Option<Risk>;
        items_at(pos: Pos) -> impl Iterator<Item = ItemView>;
        piles() -> impl Iterator<Item = Pos>;
        pack() -> impl Iterator<Item = (Slot, ItemView)>;
        item(slot: Slot) -> Option<ItemView>;
        item_on(spot: Spot) -> Option<ItemView>;
        knows(kind: ItemKind) -> bool;
        protections() -> Protections;
        can_reach_floor() -> bool;
        may_vacate(spot: Spot) -> Result<(), Refusal>;
        may_cast(spell: Spell) -> Result<(), Refusal>;
        may_aim(spell: Spell, at: Pos) -> bool;
        may_memorise(spell: Spell) -> bool;
        staff_spells() -> impl Iterator<Item = Spell>;
        preview(command: Command) -> Preview;
        landing() -> Option<Place>;
        shop_signs() -> impl Iterator<Item = ShopKind>;
        shop() -> Option<&'a Shop>;
        offer_for(slot: Slot) -> Option<i32>;
        appraisal_fee() -> Option<i32>;
    }
}
