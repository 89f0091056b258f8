//! What must always be true of a world. Tests check it at every turn, and loading checks it so that
//! a damaged save is refused and not played.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Enchantment, Monster, Player, World, item::Item, monster::Quirk, sight::Sight};
use crate::content::*;

fn ensure(condition: bool, fault: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(fault) }
}

/// Far beyond anything that play reaches, and too small to overflow the rules' sums.
fn sane(numbers: impl IntoIterator<Item = i32>) -> bool {
    numbers
        .into_iter()
        .all(|number| (-20_000..=20_000).contains(&number))
}

fn item_is_sane(item: &Item) -> bool {
    (1..=20_000).contains(&item.count) && (-100..=100).contains(&item.plus)
}

impl World {
    /// Names the first thing that is wrong: layers that disagree, or a number that cannot be.
    pub fn check(&self) -> Result<(), &'static str> {
        self.check_stored()?;
        ensure(
            self.player.gear == self.player.sum_gear(),
            "the sum of the gear is stale",
        )?;
        ensure(
            self.sight == Sight::from(self.player.pos, &self.level.terrain),
            "the field of view is stale",
        )
    }

    fn check_stored(&self) -> Result<(), &'static str> {
        let (level, memory) = (&self.level, &self.memory);
        ensure(
            level.place.exists()
                && self.deepest.exists()
                && self.landing().is_none_or(|place| place.exists()),
            "there is no such level",
        )?;
        let edge = super::Pos::FIRST
            .offset(-1, -1)
            .to(super::Pos::LAST.offset(1, 1))
            .filter(|pos| !pos.is_inside());
        ensure(
            edge.into_iter()
                .all(|pos| level.terrain[pos] <= super::Terrain::Metal),
            "the border is breached",
        )?;
        ensure(
            level.monsters.is_consistent(),
            "the monster layer disagrees with the monsters",
        )?;
        ensure(
            level.items.is_consistent()
                && level.clouds.is_consistent()
                && level.traps.is_consistent()
                && memory.items.is_consistent(),
            "a layer disagrees with its list",
        )?;
        ensure(
            level.items.all().iter().all(|(pos, pile)| {
                !level.terrain[*pos].is_solid() && !pile.is_empty() && pile.iter().all(item_is_sane)
            }),
            "a pile cannot be",
        )?;
        ensure(
            level
                .clouds
                .all()
                .iter()
                .all(|&(pos, puff)| !level.terrain[pos].is_solid() && sane([puff.time])),
            "a cloud cannot be",
        )?;
        ensure(
            level
                .traps
                .all()
                .iter()
                .all(|&(pos, _)| level.terrain[pos].is_ground()),
            "a trap is not on the ground",
        )?;
        ensure(
            self.landing
                .iter()
                .flat_map(|landing| &landing.shops)
                .flat_map(|shop| &shop.wares)
                .all(|ware| item_is_sane(&ware.item) && ware.price >= 0),
            "a ware cannot be",
        )?;
        level
            .monsters
            .iter()
            .try_for_each(|monster| self.check_monster(monster))?;
        self.check_player()
    }

    fn check_monster(&self, monster: &Monster) -> Result<(), &'static str> {
        ensure(
            monster.species.can_occupy(self.level.terrain[monster.pos]),
            "a monster is where it cannot be",
        )?;
        ensure(
            monster.pos != self.player.pos,
            "a monster is in the player's cell",
        )?;
        ensure(
            (1..=monster.max_hp).contains(&monster.hp)
                && (1..100).contains(&monster.hit_dice)
                && sane([monster.max_hp, monster.energy])
                && monster.target.is_on_grid(),
            "a monster's numbers cannot be",
        )?;
        ensure(
            monster.gear().all(|item| item_is_sane(&item)),
            "a monster's gear cannot be",
        )?;
        ensure(
            monster
                .enchantments()
                .all(|held| !matches!(held, Enchantment::Poison { degree: 5.., .. }))
                && !matches!(monster.quirk, Quirk::Heads(19..)),
            "a monster's state cannot be",
        )?;
        let behind = |ahead: &Monster| ahead.tail.and_then(|id| self.level.monsters.get(id));
        ensure(
            std::iter::successors(behind(monster), |&segment| behind(segment))
                .nth(4)
                .is_none(),
            "a worm is too long",
        )?;
        ensure(
            monster.tail.is_none()
                || behind(monster).is_some_and(|next| next.pos.distance(monster.pos) == 1),
            "a worm is in pieces",
        )
    }

    fn check_player(&self) -> Result<(), &'static str> {
        let player = &self.player;
        ensure(
            player.pos.is_inside() && !self.level.terrain[player.pos].is_solid(),
            "the player is in a wall",
        )?;
        let stats = player
            .stats
            .iter()
            .flat_map(|score| [score.now, score.best]);
        let numbers = [
            player.hp,
            player.max_hp,
            player.magic,
            player.base_magic,
            player.food,
            player.spell_levels,
            player.healing,
            player.recharging,
        ];
        let wealth = [player.gold, player.experience]
            .iter()
            .all(|n| (0..i32::MAX / 2).contains(n));
        ensure(
            sane(numbers)
                && stats.into_iter().all(|stat| (-100..1000).contains(&stat))
                && wealth
                && player.max_hp > 0
                && player.level() <= Player::TOP_LEVEL
                && player.spells.len() <= Player::MOST_SPELLS,
            "the player's numbers cannot be",
        )?;
        ensure(
            Status::ALL
                .into_iter()
                .all(|status| (0..=status.cap).contains(&player.status(status))),
            "a countdown cannot be",
        )?;
        ensure(
            self.fate.is_some()
                || (player.hp <= player.max_hp
                    && (player.hp > 0 || player.has(Status::DeathsDoor))),
            "the player is neither alive nor dead",
        )?;
        ensure(
            player
                .pack
                .iter()
                .all(|(_, carried)| item_is_sane(&carried.item)),
            "something carried cannot be",
        )
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Self::deserialize(deserializer)?;
        world.level.monsters.reindex();
        world.check_stored().map_err(D::Error::custom)?;
        world.player.gear = world.player.sum_gear();
        world.look();
        Ok(world)
    }
}
