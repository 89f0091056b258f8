//! How each cell of the map is drawn. Whatever can kill has a shape of its own, not only a colour.

use cresset_core::{Cell, Ink};

use crate::{
    content::*,
    rules::{ItemView, Monster, Pos, Terrain, World},
};

pub(super) fn item_ink(item: &ItemView) -> Ink {
    item.unique
        .map(|unique| unique.ink)
        .unwrap_or(match item.class {
            ItemClass::Weapon | ItemClass::Armour if item.ornament.is_some() => Ink::LightCyan,
            ItemClass::Weapon | ItemClass::Armour => Ink::Cyan,
            ItemClass::Missile | ItemClass::Food => Ink::Brown,
            ItemClass::Wand | ItemClass::Staff => Ink::LightGreen,
            ItemClass::Potion | ItemClass::Book => Ink::LightBlue,
            ItemClass::Scroll => Ink::White,
            ItemClass::Ring | ItemClass::Orb => Ink::LightMagenta,
            ItemClass::Gold => Ink::Yellow,
        })
}

pub(super) fn monster_cell(monster: &Monster) -> Cell {
    // The 1997 game drew a worm's tail as a red wall.
    let glyph = if monster.species().has(Special::Segment) {
        'ø'
    } else {
        monster.species().glyph
    };
    if monster.is_friendly() {
        Cell {
            glyph,
            ink: Ink::Black,
            paper: Ink::Green,
        }
    } else {
        Cell::new(glyph, monster.ink())
    }
}

fn terrain_cell(terrain: Terrain, world: &World) -> Cell {
    let (glyph, ink) = match terrain {
        Terrain::Rock => (
            '#',
            if world.place().is_hell() {
                Ink::Red
            } else {
                Ink::Brown
            },
        ),
        Terrain::Stone => ('#', Ink::LightGrey),
        Terrain::Metal => ('#', Ink::Cyan),
        Terrain::ClosedDoor => ('+', Ink::Yellow),
        Terrain::OpenDoor => ('\'', Ink::Yellow),
        Terrain::Floor => ('.', Ink::LightGrey),
        Terrain::Water => ('~', Ink::LightBlue),
        Terrain::Lava => ('¤', Ink::LightRed),
        Terrain::Stair => (if world.place().leads_up() { '<' } else { '>' }, Ink::White),
        Terrain::Gate => ('Ø', Ink::LightRed),
    };
    Cell::new(glyph, ink)
}

/// What the player sees or remembers in a cell. `monsters_too` adds those last seen out of view.
pub(super) fn cell(world: &World, pos: Pos, monsters_too: bool) -> Cell {
    if !pos.is_on_grid() {
        return Cell::BLANK;
    }
    let (known, in_view) = (world.map()[pos], world.sees(pos));
    let trap = world.known_trap(pos).map(|trap| {
        Cell::new(
            '^',
            if trap.damage.is_some() {
                Ink::LightCyan
            } else {
                Ink::LightMagenta
            },
        )
    });
    let Some(terrain) = known.terrain else {
        return trap.unwrap_or(Cell::BLANK);
    };
    if pos == world.player().pos() {
        return Cell::new(
            '@',
            if world.player().is_invisible() {
                Ink::LightBlue
            } else {
                Ink::White
            },
        );
    }
    if let Some(monster) = world.monster_at(pos) {
        return monster_cell(monster);
    }
    if let Some(cloud) = world.cloud_at(pos) {
        return Cell::new(if cloud.damage.is_some() { '§' } else { '°' }, cloud.ink);
    }
    if monsters_too
        && !in_view
        && let Some((glyph, _)) = world.remembered_monster(pos)
    {
        return Cell::new(glyph, Ink::DarkGrey);
    }
    let ground = terrain_cell(terrain, world);
    let item = world
        .items_at(pos)
        .max_by_key(|item| item.class)
        .map(|item| Cell::new(item.class.glyph, item_ink(&item)));
    match (trap.or(item), terrain) {
        _ if terrain.is_exit() => ground,
        (Some(thing), _) => thing,
        _ if in_view => ground,
        (_, Terrain::Floor) if !known.seen => Cell::new('·', Ink::Blue),
        _ if !known.seen => Cell {
            ink: Ink::Blue,
            ..ground
        },
        _ => Cell {
            ink: Ink::DarkGrey,
            ..ground
        },
    }
}
