//! Bolts and blasts, played over the map after the turn has been worked out.

use std::collections::VecDeque;

use cresset_core::Ink;
use serde::{Deserialize, Serialize};

use super::scenery::item_ink;
use crate::{
    content::{Delivery, Element},
    rules::{Event, Pos, Projectile},
};

/// A volley is cut short after so many frames, so that no turn keeps the player waiting.
const MOST_FRAMES: usize = 24;
const BLAST_FRAMES: usize = 4;

/// One character drawn in some cells.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Flash {
    pub cells: Vec<Pos>,
    pub glyph: char,
    pub ink: Ink,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Animation {
    coming: VecDeque<Flash>,
    showing: Option<Flash>,
    /// Monsters that the turn did away with, shown until the bolt has reached them.
    doomed: Vec<Flash>,
}

fn ink_of(element: Element) -> Ink {
    match element {
        Element::Plain => Ink::LightMagenta,
        Element::Fire | Element::Hellfire => Ink::LightRed,
        Element::Cold => Ink::White,
        Element::Lightning => Ink::LightCyan,
        Element::Poison | Element::Spores => Ink::LightGreen,
        Element::Draining => Ink::Magenta,
        Element::Acid => Ink::Yellow,
    }
}

impl Animation {
    pub fn of(events: &[Event], doomed: impl Iterator<Item = Flash>) -> Self {
        let mut coming = VecDeque::new();
        for event in events {
            match event {
                Event::Flew { projectile, path } => {
                    let (glyph, ink, beam) = match projectile {
                        Projectile::Bolt(bolt) => {
                            ('*', ink_of(bolt.element), bolt.delivery == Delivery::Beam)
                        }
                        Projectile::Item(item) => (item.class.glyph, item_ink(item), false),
                    };
                    coming.extend((0..path.len()).map(|i| Flash {
                        cells: path[if beam { 0 } else { i }..=i].to_vec(),
                        glyph,
                        ink,
                    }));
                }
                Event::Blast { centre, element } => {
                    coming.extend(std::iter::repeat_n(
                        Flash {
                            cells: centre.within(1).collect(),
                            glyph: '*',
                            ink: ink_of(*element),
                        },
                        BLAST_FRAMES,
                    ));
                }
                _ => {}
            }
        }
        coming.truncate(MOST_FRAMES);
        Self {
            doomed: if coming.is_empty() {
                Vec::new()
            } else {
                doomed.collect()
            },
            coming,
            showing: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.showing.is_some() || !self.coming.is_empty()
    }

    /// Goes on a frame, and says whether there is one to look at.
    pub fn tick(&mut self) -> bool {
        self.showing = self.coming.pop_front();
        if self.showing.is_none() {
            self.doomed.clear();
        }
        self.showing.is_some()
    }

    pub fn flashes(&self) -> impl Iterator<Item = &Flash> {
        self.doomed.iter().chain(&self.showing)
    }
}
