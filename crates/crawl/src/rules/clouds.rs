//! Clouds. They stay where they are put, one to a cell, and harm whoever is in them once a turn.

use super::{
    Cause, Change, Enchantment, Event, Pos, Terrain, Who, World,
    harm::{Blame, Exposure},
    level::Puff,
};
use crate::content::*;

const MOST_CLOUDS: usize = 30;

impl World {
    pub(super) fn add_cloud(&mut self, pos: Pos, cloud: Cloud, turns: i32, by_player: bool) {
        let clouds = &mut self.level.clouds;
        if self.level.terrain[pos].is_solid()
            || (cloud.damage.is_none() && clouds.get(pos).is_some())
        {
            return;
        }
        if clouds.get(pos).is_none() && clouds.all().len() >= MOST_CLOUDS {
            clouds.remove(self.dice.among(clouds.all()).0);
        }
        clouds.insert(
            pos,
            Puff {
                cloud,
                time: turns * 10,
                by_player,
            },
        );
    }

    /// The player's cloud over some cells, each lasting its own time.
    pub(super) fn spread_cloud(
        &mut self,
        cells: impl Iterator<Item = Pos>,
        cloud: Cloud,
        turns: Roll,
        power: i32,
    ) {
        self.tell(Event::CloudMade(cloud));
        for pos in cells {
            let turns = turns.roll(&mut self.dice, power);
            self.add_cloud(pos, cloud, turns, true);
        }
    }

    pub(super) fn ring_with_flames(&mut self) {
        for pos in self.player.pos.neighbours() {
            self.add_cloud(pos, Cloud::Flame, 1, true);
        }
    }

    /// Fire and cold put out the opposite cloud, and raise steam where they are aimed.
    pub(super) fn touch_cell(&mut self, pos: Pos, element: Element, aimed: bool, blame: Blame) {
        let (opposite, boils) = match element {
            Element::Fire | Element::Hellfire => (Cloud::FreezingVapour, Terrain::Water),
            Element::Cold => (Cloud::Flame, Terrain::Lava),
            _ => return,
        };
        if self
            .level
            .clouds
            .get(pos)
            .is_some_and(|puff| puff.cloud == opposite)
        {
            self.level.clouds.remove(pos);
        }
        if aimed && self.level.terrain[pos] == boils {
            let turns = self.dice.between(2, 6);
            self.add_cloud(pos, Cloud::Steam, turns, blame.is_players());
        }
    }

    pub(super) fn run_clouds(&mut self, time: i32) {
        if self.level.clouds.all().is_empty() {
            return;
        }
        for (pos, puff) in self.level.clouds.all().to_vec() {
            if let Some(who) = self.exposed_at(pos, false) {
                self.engulf(who, puff);
            }
        }
        let terrain = &self.level.terrain;
        self.level.clouds.retain(|pos, puff| {
            let quenched = matches!(
                (puff.cloud, terrain[pos]),
                (Cloud::Flame, Terrain::Water) | (Cloud::FreezingVapour, Terrain::Lava)
            );
            puff.time -= if quenched { 3 * time } else { time };
            puff.time > 0
        });
    }

    fn engulf(&mut self, who: Who, puff: Puff) {
        let cloud = puff.cloud;
        let Some(damage) = cloud.damage else { return };
        self.expose(who, cloud.element, Exposure::Cloud, 0);
        let resistance = self.resistance(
            who,
            if cloud == Cloud::Steam && who != Who::Player {
                Element::Fire
            } else {
                cloud.element
            },
        );
        if resistance >= Resistance::Resistant {
            return;
        }
        let blame = Blame::lingering(puff.by_player, Cause::Cloud(cloud));
        let extra = if resistance == Resistance::Vulnerable && cloud != Cloud::Steam {
            self.dice.r(15)
        } else {
            0
        };
        let damage = damage.roll(&mut self.dice, 0) + extra;
        self.tell_of(who, Change::Engulfed(cloud));
        self.hurt(who, damage, blame);
        match (cloud, who) {
            (Cloud::PoisonGas, _) => self.poison(who, 1, blame),
            (Cloud::NoxiousFumes, Who::Player) if 1 + self.dice.r(5) >= self.player.level() => {
                let turns = self.dice.between(2, 4);
                self.add_status(Status::Confusion, turns);
            }
            (Cloud::NoxiousFumes, Who::Monster(id))
                if 1 + self.dice.r(5) >= self.level.monsters[id].hit_dice =>
            {
                self.enchant_monster(id, Enchantment::Confusion);
            }
            _ => {}
        }
    }
}
