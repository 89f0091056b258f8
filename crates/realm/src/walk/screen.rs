//! What a walk looks like.

use cresset_apple2::hires::Page;
use cresset_core::{Body, Cell, Grid, Ink, Line, Panel, Picture, Point, View};

use super::{Walk, keys};
use crate::{
    draw,
    formats::{
        MapKind, Travel,
        codes::{denizen, dungeon},
    },
};

impl Walk {
    pub(super) fn page(&self) -> Page {
        let sprites = self.world.sprites(self.map().kind());
        self.outlook().paint(self.map(), sprites)
    }

    pub(super) fn screen(&self, view: &View) -> Picture {
        draw::captioned(&self.page(), &self.state.message, view)
    }

    pub(super) fn whereabouts(&self) -> String {
        let (kind, at) = (self.map().kind(), self.at());
        let mut parts = vec![self.world.maps[self.state.place.map].title()];
        parts.extend((kind == MapKind::Dungeon).then(|| format!("level {}", self.state.level)));
        parts.push(format!("{at}: {}", kind.terrain_name(self.terrain())));
        let company = Some(self.map().denizen(at)).filter(|&code| code != denizen::NOBODY);
        parts.extend(company.map(|code| denizen::NAMES[usize::from(code)].to_owned()));
        parts.extend(match self.state.travel {
            Travel::Foot => None,
            Travel::Ship => Some("sailing".to_owned()),
            Travel::Air => Some("flying".to_owned()),
        });
        parts.join(", ")
    }

    fn chart(&self) -> Body {
        let (map, at) = (self.map(), self.at());
        let (width, rows) = match map.kind() {
            MapKind::Dungeon => (map.kind().size().0, dungeon::LEVEL_ROWS),
            kind => kind.size(),
        };
        let mut grid = Grid::new(width.into(), rows.into());
        for (spot, code) in map
            .terrain
            .iter()
            .filter(|(spot, _)| spot.y / rows == at.y / rows)
        {
            let cell = match map.denizen(spot) {
                _ if spot == at => Cell::new('@', Ink::White),
                denizen::CORPSE.. => map.kind().look(code),
                denizen::SPECIAL_HUMAN.. => Cell::new('?', Ink::LightMagenta),
                _ => Cell::new('p', Ink::LightCyan),
            };
            grid.set(spot.x.into(), (spot.y % rows).into(), cell);
        }
        let (x, y) = (at.x.into(), (at.y % rows).into());
        let (focus, terrain) = (Point { x, y }, true);
        Body::Map {
            grid,
            focus,
            terrain,
        }
    }

    pub(super) fn side_panels(&self) -> Vec<Panel> {
        let row = |(key, help): (String, &str)| vec![Line::new(key, Ink::Yellow), help.into()];
        let steps = ("Arrows".to_owned(), "move (or the keypad)");
        let rows = std::iter::once(steps)
            .chain(keys::reference())
            .map(row)
            .collect();
        vec![
            Panel::new("Here", Body::List(vec![self.whereabouts().into()])),
            Panel::new("Map", self.chart()),
            Panel::new(
                "Keys",
                Body::Table {
                    header: Vec::new(),
                    rows,
                },
            ),
        ]
    }
}
