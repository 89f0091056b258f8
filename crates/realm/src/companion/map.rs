//! The automap: what the party has seen, and no more than it could tell by looking.

use std::ops::Range;

use cresset_core::{Body, Cell, Grid, Ink, Point};
use serde::{Deserialize, Serialize};

use super::{Live, notes::Chart};
use crate::formats::{
    Map, MapKind, Spot,
    codes::{denizen, dungeon, outside, town},
};

/// Where the party stands, and the map around it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sight {
    pub kind: MapKind,
    pub realm: String,
    /// The party's cell in the realm.
    pub entrance: Spot,
    /// The party's cell on this map.
    pub spot: Spot,
    /// The town's or the dungeon's; empty outside.
    pub name: String,
    range: u8,
    #[serde(with = "serde_bytes")]
    map: Vec<u8>,
}

/// What the game draws a cell like, where that hides what it is.
pub(super) fn disguise(kind: MapKind, code: u8) -> Option<u8> {
    match (kind, code) {
        (MapKind::Realm, outside::DORMANT_VOLCANO) => Some(outside::VOLCANO),
        (MapKind::Realm, 10) => Some(outside::ETHER),
        (MapKind::Town, _) if town::SHOPS.contains(&code) => Some(town::ROAD),
        (MapKind::Dungeon, dungeon::TRAP | dungeon::CORPSE) => Some(dungeon::FLOOR),
        (MapKind::Dungeon, dungeon::SPECIAL_MONSTER) => Some(dungeon::MONSTER),
        _ => None,
    }
}

impl Sight {
    pub fn of(live: &Live<'_>) -> Option<Self> {
        let (kind, spot) = live.position()?;
        Some(Self {
            kind,
            realm: live.string("RM$"),
            entrance: live.entrance(),
            spot,
            name: if kind == MapKind::Realm {
                String::new()
            } else {
                live.string("T$")
            },
            range: live.range(),
            map: live.map_bytes(kind)?.to_vec(),
        })
    }

    /// The columns and the rows that are on the screen.
    pub fn in_view(&self) -> [Range<u8>; 2] {
        let (columns, rows) = self.kind.size();
        let around = |at: u8, size: u8| {
            at.saturating_sub(self.range)..at.saturating_add(self.range).saturating_add(1).min(size)
        };
        [around(self.spot.x, columns), around(self.spot.y, rows)]
    }

    /// The terrain that the party stands on.
    pub fn underfoot(&self) -> Option<u8> {
        crate::formats::Layer::unpack(self.kind, &self.map).get(self.spot)
    }

    /// The dungeon level, from 1.
    pub fn level(&self) -> Option<u8> {
        (self.kind == MapKind::Dungeon).then(|| dungeon::level_of(self.spot))
    }

    /// The realm, the town or this level of the dungeon: as charted, or with no chart as it really is.
    pub fn draw(&self, chart: Option<&Chart>) -> Option<Body> {
        let map = Map::from_bytes(self.kind, &self.map).ok()?;
        let (columns, rows) = match self.level() {
            Some(level) => (
                self.kind.size().0,
                (level - 1) * dungeon::LEVEL_ROWS..level.saturating_mul(dungeon::LEVEL_ROWS),
            ),
            None => (self.kind.size().0, 0..self.kind.size().1),
        };
        let mut grid = Grid::new(columns.into(), rows.len() as u16);
        for (spot, code) in map
            .terrain
            .iter()
            .filter(|(spot, _)| rows.contains(&spot.y))
        {
            if chart.is_none_or(|chart| chart.has_seen(self.kind, spot)) {
                grid.set(
                    spot.x.into(),
                    (spot.y - rows.start).into(),
                    self.cell(&map, spot, code, chart),
                );
            }
        }
        let focus = Point {
            x: self.spot.x.into(),
            y: (self.spot.y - rows.start).into(),
        };
        grid.set(focus.x, focus.y, Cell::new('@', Ink::White));
        Some(Body::Map {
            grid,
            focus,
            terrain: true,
        })
    }

    fn cell(&self, map: &Map, spot: Spot, code: u8, chart: Option<&Chart>) -> Cell {
        let [columns, rows] = self.in_view();
        let visible = chart.is_none() || (columns.contains(&spot.x) && rows.contains(&spot.y));
        if chart.is_some_and(|chart| chart.speakers.contains(&spot))
            || (chart.is_none() && self.kind == MapKind::Town && map.holds(spot))
        {
            return Cell::new('?', Ink::Yellow);
        }
        if visible && map.denizen(spot) < denizen::CORPSE {
            return Cell::new('p', Ink::LightCyan);
        }
        let hidden = chart.is_some_and(|chart| !chart.trodden.contains(&spot));
        let code = match disguise(self.kind, code).filter(|_| hidden).unwrap_or(code) {
            // Monsters move, so where one is now is not known from having seen the place.
            dungeon::MONSTER if self.kind == MapKind::Dungeon && !visible => dungeon::FLOOR,
            code => code,
        };
        self.kind.look(code)
    }
}
