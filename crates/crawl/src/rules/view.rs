//! What the player knows.

use cresset_core::{Ink, fingerprint};

use super::{
    Aim, Command, Event, Fate, Grade, ItemKind, ItemView, Layer, Monster, Place, Player, Pos,
    Question, Remembered, Setup, Slot, Terrain, WAND_POWER, World, harm::wards, item::Item,
    lore::disguised_kinds, magic::area,
};
use crate::content::*;

/// Where a shot or spell would go, as far as the player can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    /// The cells of its flight at the longest range, to the first creature that would stop it.
    pub path: Vec<Pos>,
    /// How many of those it is sure to reach.
    pub sure: usize,
    /// The cells of its blast or cloud.
    pub area: Vec<Pos>,
    /// Whether it would do harm to those in its way.
    pub harmful: bool,
}

/// What the player knows to be protected from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain words")]
pub struct Protections {
    pub fire: bool,
    pub cold: bool,
    pub poison: bool,
    pub draining: bool,
}

impl World {
    /// What the game was started with.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The turns that have passed. Eating, changing armour and paralysis take several.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// What came of the last command.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The character.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The level that the player is on, or has just left for a landing.
    pub fn place(&self) -> Place {
        self.level.place
    }

    /// The deepest level reached.
    pub fn deepest(&self) -> Place {
        self.deepest
    }

    /// How the game ended, once it has.
    pub fn fate(&self) -> Option<Fate> {
        self.fate
    }

    /// A choice that must be answered before anything else.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// The player's map. In a labyrinth it holds only what is in view.
    pub fn map(&self) -> &Layer<Remembered> {
        &self.memory.cells
    }

    /// Goes up whenever the map's terrain, items or traps change, a new level included.
    pub fn map_revision(&self) -> u64 {
        self.memory.revision
    }

    /// Whether a cell is in view.
    #[inline]
    pub fn sees(&self, pos: Pos) -> bool {
        self.sight.contains(pos)
    }

    /// The cells in view.
    pub fn cells_in_view(&self) -> impl Iterator<Item = Pos> + use<> {
        self.sight.cells()
    }

    #[inline]
    pub(super) fn can_see(&self, monster: &Monster) -> bool {
        self.sight.contains(monster.pos)
            && !monster.is_submerged()
            && (!monster.is_invisible() || self.player.sees_invisible())
    }

    /// The monsters that the player can see.
    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        self.level
            .monsters
            .iter()
            .filter(|monster| self.can_see(monster))
    }

    /// The monster that the player can see in a cell.
    #[inline]
    pub fn monster_at(&self, pos: Pos) -> Option<&Monster> {
        self.sees(pos)
            .then(|| self.level.monsters.at(pos))
            .flatten()
            .filter(|monster| self.can_see(monster))
    }

    /// What a monster wields, has to throw and wears.
    pub fn gear_of(&self, monster: &Monster) -> impl Iterator<Item = ItemView> {
        monster.gear().map(|item| self.lore.view(&item))
    }

    /// The look of the monster last seen in a cell.
    pub fn remembered_monster(&self, pos: Pos) -> Option<(char, Ink)> {
        self.memory.monsters.get(pos).copied()
    }

    /// The cloud that the player can see in a cell.
    #[inline]
    pub fn cloud_at(&self, pos: Pos) -> Option<Cloud> {
        self.sees(pos)
            .then(|| self.level.clouds.get(pos))
            .flatten()
            .map(|puff| puff.cloud)
    }

    /// Whether a cloud would harm the player, as far as they know.
    pub fn cloud_threatens(&self, cloud: Cloud) -> bool {
        cloud.damage.is_some() && !self.knows_resistance(cloud.element)
    }

    /// The trap that the player knows to be in a cell.
    #[inline]
    pub fn known_trap(&self, pos: Pos) -> Option<Trap> {
        self.memory.traps.get(pos).copied()
    }

    /// The pile last seen in a cell, in the order that [`Command::PickUp`] counts.
    pub fn items_at(&self, pos: Pos) -> impl Iterator<Item = ItemView> {
        self.memory
            .items
            .get(pos)
            .into_iter()
            .flatten()
            .map(|item| self.lore.view(item))
    }

    /// The cells where items were last seen.
    pub fn piles(&self) -> impl Iterator<Item = Pos> {
        self.memory.items.all().iter().map(|&(pos, _)| pos)
    }

    /// What is carried, by letter.
    pub fn pack(&self) -> impl Iterator<Item = (Slot, ItemView)> {
        self.player
            .pack
            .iter()
            .map(|(slot, carried)| (slot, self.lore.view(&carried.item)))
    }

    /// What is carried under one letter.
    pub fn item(&self, slot: Slot) -> Option<ItemView> {
        self.player
            .pack
            .get(slot)
            .map(|carried| self.lore.view(&carried.item))
    }

    /// What is worn or held somewhere.
    pub fn item_on(&self, spot: Spot) -> Option<ItemView> {
        self.item(self.player.slot_on(spot)?)
    }

    /// Whether the player would recognise a kind of item.
    pub fn knows(&self, kind: ItemKind) -> bool {
        self.lore.knows(kind)
    }

    /// One of each kind of potion, scroll, wand and ring that is known or has been tried.
    pub fn discoveries(&self) -> impl Iterator<Item = ItemView> {
        disguised_kinds()
            .map(|kind| self.lore.view(&Item::new(kind)))
            .filter(|view| view.kind.is_some() || view.tried)
    }

    fn knows_resistance(&self, element: Element) -> bool {
        let (ring, brand) = wards(element);
        ring.is_some_and(|ring| self.player.rings(ring) > 0 && self.knows(ItemKind::Ring(ring)))
            || brand.is_some_and(|brand| self.player.wears(brand))
    }

    /// What identified gear protects from.
    pub fn protections(&self) -> Protections {
        let [fire, cold, poison, draining] = [
            Element::Fire,
            Element::Cold,
            Element::Poison,
            Element::Draining,
        ]
        .map(|element| self.knows_resistance(element));
        Protections {
            fire,
            cold,
            poison,
            draining,
        }
    }

    /// Where a zap, throw or spell would go. Any other command goes nowhere.
    pub fn preview(&self, command: Command) -> Preview {
        let bolt_preview = |bolt: Bolt, power, aim| {
            self.trace(
                aim,
                Some(bolt),
                bolt.range.min(power),
                bolt.range.max(power),
            )
        };
        match command {
            Command::Zap(slot, aim) => match self.item(slot).and_then(|view| view.kind) {
                Some(ItemKind::Wand(wand)) => bolt_preview(wand.bolt, WAND_POWER, aim),
                _ => self.trace(aim, None, 3, 10),
            },
            Command::Throw(slot, aim) => self.carried(slot).map_or_else(
                |_| Preview::default(),
                |item| {
                    let range = self
                        .throw_of(
                            Item {
                                grade: Grade::Nothing,
                                ..item
                            },
                            aim,
                        )
                        .range;
                    self.trace(aim, None, range, range)
                },
            ),
            Command::Cast(spell, Some(aim)) | Command::Invoke(spell, Some(aim))
                if self.may_aim(spell, aim.at) =>
            {
                match spell.bolt {
                    Some(bolt) => bolt_preview(bolt, self.player.power(spell), aim),
                    None => Preview {
                        area: area(spell, aim.at)
                            .filter(|&pos| self.seems_open(pos))
                            .collect(),
                        harmful: true,
                        ..Preview::default()
                    },
                }
            }
            _ => Preview::default(),
        }
    }

    fn seems_open(&self, pos: Pos) -> bool {
        self.memory.cells[pos]
            .terrain
            .is_none_or(|terrain| !terrain.is_solid())
    }

    fn trace(&self, aim: Aim, bolt: Option<Bolt>, least: i32, most: i32) -> Preview {
        if !aim.at.is_on_grid() {
            return Preview::default();
        }
        let charm = bolt.and_then(|bolt| bolt.charm);
        let mut flight = self.flight(self.player.pos, aim, bolt);
        let is_wall = |pos: Pos| {
            !pos.is_inside()
                || self.stops(
                    pos,
                    self.memory.cells[pos].terrain.unwrap_or(Terrain::Floor),
                    charm == Some(Charm::Dig),
                )
        };
        let mut path = Vec::new();
        while path.len() < most as usize
            && let Some(pos) = flight.advance(is_wall)
        {
            path.push(pos);
            if self.monster_at(pos).is_some() && !bolt.is_some_and(Bolt::pierces) {
                break;
            }
        }
        let bursts = bolt.is_some_and(|bolt| bolt.blast.is_some() || bolt.bursts_into.is_some());
        Preview {
            sure: path.len().min(least as usize),
            path,
            area: flight
                .pos
                .within(1)
                .filter(|&pos| bursts && self.seems_open(pos))
                .collect(),
            harmful: charm.is_none_or(|charm| {
                !charm.is_kind() && !matches!(charm, Charm::Dig | Charm::Teleport)
            }),
        }
    }

    /// A cheap digest that differs as soon as two games do.
    pub fn fingerprint(&self) -> u64 {
        let player = &self.player;
        let small = [player.pos.x, player.pos.y, player.hp, player.food]
            .into_iter()
            .fold(0, |all, n| all << 16 ^ u64::from(n as u16));
        fingerprint(
            &[self.dice.position() ^ self.turn, small ^ self.score()],
            &[],
        )
    }
}
