//! Reading a map as Tiled saves it. Whatever would be lost in packing is an error.

use std::{fmt::Display, io::Read, ops::RangeInclusive};

use base64::Engine;
use roxmltree::{Document, Node};

use super::{DENIZENS, LEFTOVER, NAME, ROLE, TERRAIN, first_of_cast, text_property};
use crate::{
    formats::{
        Map, MapKind, Note, Role, Spot, Sprite, Sprites,
        codes::{denizen, dungeon},
        text,
    },
    world::Slip,
};

/// Tiled marks a flipped or turned tile in the top bits of its number.
const FLIPS: u32 = 0xf000_0000;

fn slip(node: Node<'_, '_>, problem: impl Display) -> Slip {
    let row = node.document().text_pos_at(node.range().start).row;
    Slip::new(row as usize, problem)
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// Each property of a map or object: its name in lower case, its value and its element.
pub(super) fn properties<'a, 'i>(
    node: Node<'a, 'i>,
) -> impl Iterator<Item = (String, &'a str, Node<'a, 'i>)> {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    all.map(|property| {
        let name = property.attribute("name").unwrap_or_default();
        let value = property.attribute("value").or(property.text());
        (
            name.trim().to_lowercase(),
            value.unwrap_or_default(),
            property,
        )
    })
}

fn number(node: Node<'_, '_>, name: &str) -> Option<f64> {
    node.attribute(name)?.trim().parse().ok()
}

pub(in crate::project) fn read(xml: &str) -> Result<Map, Slip> {
    let document =
        Document::parse(xml).map_err(|error| Slip::new(error.pos().row as usize, error))?;
    let root = document.root_element();
    let size = number(root, "width").zip(number(root, "height"));
    let sized = |kind: &MapKind| size == Some((kind.size().0.into(), kind.size().1.into()));
    let sizes = "a map must be 80 x 80 for a realm, 40 x 40 for a town or 20 x 160 for a dungeon";
    let kind = MapKind::ALL
        .into_iter()
        .find(sized)
        .ok_or_else(|| slip(root, sizes))?;
    if number(root, "infinite") == Some(1.0) {
        return Err(slip(
            root,
            "the map is infinite: turn that off in Tiled's map properties",
        ));
    }
    let mut tilesets: Vec<(u32, bool)> = children(root, "tileset")
        .map(|set| {
            let name = set.attribute("source").or(set.attribute("name"));
            let file = name.unwrap_or_default().rsplit(['/', '\\']).next();
            let ours = file
                .unwrap_or_default()
                .to_lowercase()
                .starts_with(&kind.to_string());
            (number(set, "firstgid").unwrap_or(1.0) as u32, ours)
        })
        .collect();
    tilesets.sort_unstable();
    let mut reader = Reader {
        map: Map::new(kind),
        tilesets,
    };
    reader.read_properties(root)?;
    reader.read_layers(root)?;
    // Objects inside a tileset are its collision shapes.
    let parts = root.children().filter(|part| !part.has_tag_name("tileset"));
    let objects = parts
        .flat_map(|part| part.descendants())
        .filter(|node| node.has_tag_name("object"));
    let mut taken = std::collections::BTreeSet::new();
    for object in objects {
        if let Some(spot) = reader.read_object(object)?
            && !taken.insert(spot)
        {
            return Err(slip(object, format!("there are two objects at {spot}")));
        }
    }
    Ok(reader.map)
}

struct Reader {
    map: Map,
    /// The first number of each tileset, and whether it is the one for this kind of map.
    tilesets: Vec<(u32, bool)>,
}

impl Reader {
    fn read_properties(&mut self, root: Node<'_, '_>) -> Result<(), Slip> {
        for (name, value, node) in properties(root) {
            let slot = name
                .strip_prefix(LEFTOVER)
                .and_then(|slot| slot.parse::<usize>().ok());
            if let Some(slot @ 1..) = slot {
                let wrong = |c| slip(node, format!("{c:?} is not ASCII"));
                let bytes = text::unescape(value).map_err(wrong)?;
                self.map.leftovers.insert(slot - 1, bytes);
            } else if name == NAME && self.map.kind() != MapKind::Realm {
                self.map.name = value.to_owned();
            }
        }
        Ok(())
    }

    /// The code of a tile that must be among these sprites.
    fn code(&self, gid: u32, sprites: RangeInclusive<u8>) -> Result<u8, String> {
        let kind = self.map.kind();
        if gid & FLIPS != 0 {
            return Err("is flipped or turned, which the game cannot show".into());
        }
        let before = self.tilesets.partition_point(|&(first, _)| first <= gid);
        let sprite = match self.tilesets[..before].last() {
            _ if gid == 0 => return Err("is empty".into()),
            Some(&(first, true)) => u8::try_from(gid - first).ok(),
            _ => return Err(format!("is not from the {kind} tileset")),
        };
        match sprite {
            Some(sprite) if sprites.contains(&sprite) => Ok(sprite - sprites.start()),
            _ if *sprites.start() == 0 => Err("is not terrain".into()),
            _ => Err("is not a denizen".into()),
        }
    }

    fn cast_sprites(&self) -> RangeInclusive<u8> {
        match first_of_cast(self.map.kind()) {
            0 => 0..=15,
            first => first..=first + denizen::CORPSE,
        }
    }

    fn read_layers(&mut self, root: Node<'_, '_>) -> Result<(), Slip> {
        let spots: Vec<Spot> = self.map.terrain.iter().map(|(spot, _)| spot).collect();
        let mut wanted = vec![TERRAIN];
        wanted.extend(self.map.denizens.as_ref().map(|_| DENIZENS));
        let names = wanted.join(" and ");
        let layers = root.descendants().filter(|node| node.has_tag_name("layer"));
        for (count, layer) in layers.enumerate() {
            if count == 64 {
                return Err(slip(layer, "a map may have at most 64 layers"));
            }
            let tiles = tiles(layer, spots.len()).map_err(|problem| slip(layer, problem))?;
            let name = layer
                .attribute("name")
                .unwrap_or_default()
                .trim()
                .to_lowercase();
            let Some(index) = wanted.iter().position(|&wanted| wanted == name) else {
                if tiles.iter().all(|&gid| gid == 0) {
                    continue;
                }
                let problem = format!(
                    "the tiles of this layer would be lost: merge it, so that only {names} have any"
                );
                return Err(slip(layer, problem));
            };
            let terrain = wanted.remove(index) == TERRAIN;
            for (&spot, gid) in spots.iter().zip(tiles) {
                let wrong = |problem| slip(layer, format!("the tile at {spot} {problem}"));
                if terrain {
                    self.map.paint(spot, self.code(gid, 0..=15).map_err(wrong)?);
                } else if gid != 0 {
                    let code = self.code(gid, self.cast_sprites()).map_err(wrong)?;
                    self.map.place(spot, code);
                }
            }
        }
        match wanted.first() {
            Some(name) => Err(slip(root, format!("there is no tile layer named {name}"))),
            None => Ok(()),
        }
    }

    /// Returns the cell that the object filled. Shapes with no text of ours are only annotations.
    fn read_object(&mut self, object: Node<'_, '_>) -> Result<Option<Spot>, Slip> {
        let kind = self.map.kind();
        if object.has_attribute("template") {
            return Err(slip(
                object,
                "this object uses a template: detach it in Tiled",
            ));
        }
        let gid = number(object, "gid").map(|gid| gid as u32);
        let (mut words, mut role) = (None, Role::PLAIN);
        for (name, value, node) in properties(object) {
            if name == text_property(kind) {
                words = Some(value.to_owned());
            } else if name == ROLE && kind == MapKind::Town && !value.trim().is_empty() {
                let known = Role::KNOWN.map(|(_, name)| name).join(", ");
                let wrong = || slip(node, format!("{value:?} is not a role: use one of {known}"));
                role = Role::named(value.trim()).ok_or_else(wrong)?;
            }
        }
        if gid.is_none() && words.is_none() {
            return Ok(None);
        }
        let spot = self
            .cell(object)
            .ok_or_else(|| slip(object, "this object is off the map"))?;
        let code = match gid {
            Some(gid) => self.code(gid, self.cast_sprites()),
            None if self.map.holds(spot) => Ok(self.map.cast().get(spot).unwrap_or_default()),
            None if kind == MapKind::Town => Ok(denizen::SPECIAL_HUMAN),
            None => Ok(dungeon::SPECIAL_MONSTER),
        };
        let code =
            code.map_err(|problem| slip(object, format!("the object at {spot} {problem}")))?;
        self.map.place(spot, code);
        if self.map.holds(spot) {
            let text = words.unwrap_or_else(|| Note::empty(kind).text);
            self.map.notes.insert(spot, Note { role, text });
        } else if words.is_some_and(|words| !words.is_empty()) {
            let name = Sprites::name(kind, first_of_cast(kind) + code);
            let problem =
                format!("the {name} at {spot} cannot have a text: give it a special tile");
            return Err(slip(object, problem));
        }
        Ok(Some(spot))
    }

    fn cell(&self, object: Node<'_, '_>) -> Option<Spot> {
        let (x, y) = middle(object)?;
        self.map.terrain.step(Spot::default(), x, y)
    }
}

/// The column and row under an object's middle. A tile stands on its position; other shapes hang from it.
pub(super) fn middle(object: Node<'_, '_>) -> Option<(i16, i16)> {
    let (width, height) = (Sprite::WIDTH as f64, Sprite::HEIGHT as f64);
    let tile = number(object, "gid").is_some();
    let size = |name, of_tile| number(object, name).unwrap_or(if tile { of_tile } else { 0.0 });
    let down = if tile { -0.5 } else { 0.5 };
    let x = (number(object, "x")? + size("width", width) / 2.0) / width;
    let y = (number(object, "y")? + size("height", height) * down) / height;
    Some((x.floor() as i16, y.floor() as i16))
}

/// A layer's tile numbers, in any of Tiled's encodings but Zstandard.
fn tiles(layer: Node<'_, '_>, count: usize) -> Result<Vec<u32>, String> {
    let data = children(layer, "data")
        .next()
        .ok_or("this layer has no data")?;
    let text = data.text().unwrap_or_default().trim();
    let tiles: Vec<u32> = match data.attribute("encoding") {
        Some("csv") => {
            let tile = |cell: &str| {
                cell.trim()
                    .parse()
                    .map_err(|_| format!("{:?} is not a tile's number", cell.trim()))
            };
            text.split(',').map(tile).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let damaged = |cause: &dyn Display| format!("this layer is damaged: {cause}");
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text)
                .map_err(|e| damaged(&e))?;
            let stream: Box<dyn Read> = match data.attribute("compression") {
                None | Some("") => Box::new(&packed[..]),
                Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                Some(_) => {
                    return Err("set the tile layer format to CSV in Tiled's map properties".into());
                }
            };
            let mut bytes = Vec::new();
            let read = stream.take(4 * count as u64 + 4).read_to_end(&mut bytes);
            read.map_err(|e| damaged(&e))?;
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&word| u32::from_le_bytes(word))
                .collect()
        }
        _ => children(data, "tile")
            .map(|tile| number(tile, "gid").unwrap_or(0.0) as u32)
            .collect(),
    };
    if tiles.len() != count {
        return Err(format!(
            "this layer has {} tiles, but the map has {count} cells",
            tiles.len()
        ));
    }
    Ok(tiles)
}
