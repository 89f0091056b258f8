//! What one party has seen and heard.

use std::collections::{BTreeMap, BTreeSet};

use cresset_core::stored::Stored;
use serde::{Deserialize, Serialize};

use super::map::{Sight, disguise};
use crate::formats::{MapKind, Spot};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Notes {
    /// By [`key`].
    charts: BTreeMap<String, Chart>,
    /// In the order of first entering them.
    pub places: Vec<Place>,
    /// In the order of first hearing them.
    pub journal: Vec<Heard>,
}

impl Stored for Notes {
    const KIND: &'static str = "realm-notes";
    const VERSION: u32 = 1;
}

/// What is known of one map.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Chart {
    /// A bit for each cell, in row order.
    #[serde(with = "serde_bytes")]
    seen: Vec<u8>,
    /// Cells that are not what they look like, and that the party has stood on.
    pub trodden: BTreeSet<Spot>,
    /// Where the party has heard a monologue.
    pub speakers: BTreeSet<Spot>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub name: String,
    pub realm: String,
    pub entrance: Spot,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Heard {
    pub town: String,
    pub realm: String,
    pub spot: Spot,
    pub speaker: String,
    pub words: String,
}

fn bit(kind: MapKind, spot: Spot) -> (usize, u8) {
    let cell = usize::from(spot.y) * usize::from(kind.size().0) + usize::from(spot.x);
    (cell / 8, 1 << (cell % 8))
}

impl Chart {
    pub fn has_seen(&self, kind: MapKind, spot: Spot) -> bool {
        let (byte, mask) = bit(kind, spot);
        self.seen.get(byte).is_some_and(|bits| bits & mask != 0)
    }
}

/// The Iron Tower and the dungeon under it have the same entrance, so the kind is part of the name.
fn key(sight: &Sight) -> String {
    match sight.kind {
        MapKind::Realm => sight.realm.clone(),
        kind => format!("{} {kind} {}", sight.realm, sight.entrance),
    }
}

impl Notes {
    pub fn chart(&self, sight: &Sight) -> Option<&Chart> {
        self.charts.get(&key(sight))
    }

    pub fn see(&mut self, sight: &Sight) {
        let chart = self.charts.entry(key(sight)).or_default();
        let (columns, rows) = sight.kind.size();
        chart
            .seen
            .resize(usize::from(columns) * usize::from(rows) / 8, 0);
        let [columns, rows] = sight.in_view();
        for spot in rows.flat_map(|y| columns.clone().map(move |x| Spot::new(x, y))) {
            let (byte, mask) = bit(sight.kind, spot);
            chart.seen[byte] |= mask;
        }
        if sight
            .underfoot()
            .and_then(|code| disguise(sight.kind, code))
            .is_some()
        {
            chart.trodden.insert(sight.spot);
        }
        let place = Place {
            name: sight.name.clone(),
            realm: sight.realm.clone(),
            entrance: sight.entrance,
        };
        if sight.kind != MapKind::Realm && !self.places.contains(&place) {
            self.places.push(place);
        }
    }

    pub fn hear(&mut self, sight: &Sight, speaker: &str, words: String) {
        self.charts
            .entry(key(sight))
            .or_default()
            .speakers
            .insert(sight.spot);
        let heard = Heard {
            town: sight.name.clone(),
            realm: sight.realm.clone(),
            spot: sight.spot,
            speaker: speaker.to_owned(),
            words,
        };
        if !self.journal.contains(&heard) {
            self.journal.push(heard);
        }
    }
}
