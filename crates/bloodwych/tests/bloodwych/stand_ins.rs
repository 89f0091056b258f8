//! Stand-ins for the game: a full cast, an executable and a disk. The fuzz target uses them too.

use cresset_bloodwych::{Art, Cast, Executable, Piece, Sprite, sample};

/// Gives each picture a mark of its own, so that a copy cannot pass for its original.
pub fn scribble(cast: &mut Cast, art: Art, piece: Piece, mark: usize) {
    for picture in 0..piece.pictures() {
        let mut rows = cast.sprites(art).unwrap()[picture].rows().to_vec();
        rows[2] = std::array::from_fn(|x| ((x * (mark + 1) + picture + mark / 15) % 15) as u8);
        cast.set_sprite(art, picture, Sprite::new(rows));
    }
}

/// Adds heads, bodies and characters that all differ, up to these numbers.
pub fn grow(cast: &mut Cast, characters: usize, heads: usize, bodies: usize) {
    while cast.heads.len() < heads {
        let head = cast.add_head(cast.heads.len() % 5).unwrap();
        scribble(cast, Art::Head(head), Piece::Head, head);
        cast.heads[head].tint = Some([1, 2, 5, head as u8 % 15]);
    }
    while cast.bodies.len() < bodies {
        let body = cast.add_body(3 + cast.bodies.len() % 2).unwrap();
        for (piece, block) in Piece::OF_BODY.into_iter().zip(cast.bodies[body].blocks) {
            scribble(cast, Art::Block(block), piece, body);
        }
    }
    while cast.characters.len() < characters {
        let new = cast.add_character(cast.characters.len() % 12).unwrap();
        let character = &mut cast.characters[new];
        character.head = heads - 1 - new % 7;
        character.body = if new < 16 { 3 } else { bodies - 1 - new % 3 };
        character.inks[new % 5][new % 4] = (new % 15) as u8;
    }
}

pub fn parse(bytes: &[u8]) -> Executable {
    Executable::parse(bytes.into()).unwrap()
}

/// The sample, filled out to the size of the game's cast.
pub fn full_sample() -> Cast {
    let mut cast = sample();
    cast.characters
        .iter_mut()
        .for_each(|character| character.name.clear());
    grow(&mut cast, 86, 18, 14);
    cast.heads[17].tint = None;
    cast
}

/// A file shaped like SPS 439, with no code but the references to its tables, which hold the sample.
pub fn stand_in() -> Vec<u8> {
    let mut bytes = vec![0; 364_644];
    for (at, long) in [
        (0, 0x3F3),
        (8, 1),
        (0x14, 0x4001_6410),
        (0x1C, 0x1_6410),
        (0x54, 0x5_909C),
        (0xA3C0, 0x7400_142B),
        (0xA3C8, 0xA91A),
        (0xA46E, 0x163B_30A8),
        (0xA48A, 0xA88E),
        (0xA680, 0x378),
        (0xA686, 0xFFFF_C190_u32),
        (0xA76E, 0x3_51C8),
        (0xA7FA, 0xAC12),
        (0xA9AC, 0x3_96F0),
        (364_640, 0x3F2),
    ] {
        bytes[at..at + 4].copy_from_slice(&long.to_be_bytes());
    }
    parse(&bytes).pack(&full_sample()).unwrap().bytes
}

pub const ROOT: usize = 880;
pub const BITMAP: usize = 881;
pub const FOLDER: usize = 882;
pub const GAME: usize = 883;

pub fn set(disk: &mut [u8], block: usize, field: usize, value: usize) {
    disk[512 * block + 4 * field..][..4].copy_from_slice(&(value as u32).to_be_bytes());
}

/// A disk with the game as `c/bw`, in the blocks from 884 on, and those below 880 free.
pub fn disk(fast: bool, game: &[u8]) -> Vec<u8> {
    let mut disk = vec![0; 1760 * 512];
    disk[..4].copy_from_slice(&[b'D', b'O', b'S', fast.into()]);
    for (block, kind, name) in [
        (ROOT, 1, "\x04disk"),
        (FOLDER, 2, "\x01c"),
        (GAME, 0xFFFF_FFFD, "\x02bw"),
    ] {
        set(&mut disk, block, 0, 2);
        set(&mut disk, block, 127, kind);
        disk[512 * block + 432..][..name.len()].copy_from_slice(name.as_bytes());
    }
    for (block, field, value) in [
        (ROOT, 14, FOLDER),
        (ROOT, 78, 0xFFFF_FFFF),
        (ROOT, 79, BITMAP),
        (FOLDER, 30, GAME),
        (GAME, 81, game.len()),
    ] {
        set(&mut disk, block, field, value);
    }
    disk[512 * BITMAP + 4..][..4 * 27].fill(0xFF);
    let payload = if fast { 512 } else { 488 };
    for (index, listed) in game.chunks(72 * payload).enumerate() {
        let list = GAME + 73 * index;
        set(&mut disk, list, 2, listed.len().div_ceil(payload));
        set(&mut disk, list, 126, list + 73);
        for (slot, data) in listed.chunks(payload).enumerate() {
            set(&mut disk, list, 77 - slot, list + 1 + slot);
            disk[512 * (list + 2 + slot) - payload..][..data.len()].copy_from_slice(data);
        }
    }
    disk
}
