//! Reading and patching executables.

use cresset_bloodwych::{Art, Cast, Executable, Piece, Sprite, sample};
use proptest::prelude::*;

use crate::{
    assert_refused, executables, grow, read,
    stand_ins::{full_sample, parse, stand_in},
};

/// Packs, checks that the file reopens as the same project, and that it can be made as it was.
fn pack_and_reopen(original: &[u8], cast: &Cast) -> Vec<u8> {
    let project = cast.to_project().unwrap();
    let packed = parse(original)
        .pack(&read(&project).unwrap())
        .unwrap()
        .bytes;
    let reopened = parse(&packed);
    assert!(reopened.cast().to_project().unwrap() == project);
    assert!(reopened.pack(reopened.cast()).unwrap().bytes == packed);
    assert!(reopened.pack(parse(original).cast()).unwrap().bytes == original);
    packed
}

/// Each kind of growth alone, all together, and pictures of other sizes.
pub fn growths(cast: &Cast) -> Vec<Cast> {
    let sizes = [(87, 18, 14), (86, 19, 14), (86, 18, 15), (100, 24, 16)];
    let mut grown: Vec<Cast> = sizes.iter().map(|_| cast.clone()).collect();
    for (cast, (characters, heads, bodies)) in grown.iter_mut().zip(sizes) {
        grow(cast, characters, heads, bodies);
        cast.characters[5].head = heads - 1;
        cast.characters[20].body = bodies - 1;
        if heads == 24 {
            (cast.characters[7].head, cast.heads[23].tint) = (23, None);
            (cast.characters[5].head, cast.characters[6].body) = (22, 15);
        }
    }
    let mut taller = cast.clone();
    for (piece, picture) in [
        (Piece::Head, 0),
        (Piece::Torso, 4),
        (Piece::Arms, 2),
        (Piece::Distant, 1),
        (Piece::Distant, 3),
    ] {
        for body in [3, 4] {
            let art = cast.bodies[body]
                .block(piece)
                .map_or(Art::Head(body), Art::Block);
            let rows = cast.layout(cast.bodies[body].family).rows_of(piece)[picture];
            let longer = cast.sprites(art).unwrap()[picture]
                .padded(rows)
                .chain([[6; 16], [8; 16]]);
            taller.set_sprite(art, picture, Sprite::new(longer));
        }
    }
    grown.push(taller);
    grown
}

#[test]
fn every_growth_reopens_as_the_same_project() {
    let original = stand_in();
    assert_eq!(parse(&original).cast(), &full_sample());
    for cast in growths(&full_sample()) {
        pack_and_reopen(&original, &cast);
    }
}

#[test]
#[ignore = "needs CRESSET_BLOODWYCH_EXES"]
fn the_four_executables_unpack_pack_and_grow_by_hand() {
    for (name, original) in executables() {
        let cast = parse(&original).cast().clone();
        assert!(pack_and_reopen(&original, &cast) == original, "{name}");
        for grown in growths(&cast) {
            assert!(pack_and_reopen(&original, &grown).len() > original.len());
        }
        // Nothing is carried over from the file that is packed into.
        let elsewhere = parse(&original).pack(&full_sample()).unwrap().bytes;
        assert!(
            parse(&elsewhere).pack(&cast).unwrap().bytes == original,
            "{name}"
        );
    }
}

#[test]
fn the_space_reported_is_the_space_there_is() {
    let (game, mut cast) = (parse(&stand_in()), full_sample());
    let space = game.pack(&cast).unwrap().space;
    assert_eq!(
        (space.bytes_free, space.characters_free, space.bodies_free),
        (27_672 - 2048, 14, 2)
    );
    grow(&mut cast, 86, 18 + space.heads_free, 14);
    let full = game.pack(&cast).unwrap();
    assert_eq!(full.space.heads_free, 0);
    assert_eq!(
        full.bytes.len() - 4 + 0x384 + full.space.bytes_free + 2048,
        0x5_FFFC
    );
    cast.add_head(0).unwrap();
    assert_refused(game.pack(&cast), "free below the game's stack");

    let mut cast = full_sample();
    while game.pack(&cast).is_ok() {
        cast.add_block(0).unwrap();
    }
    assert_refused(game.pack(&cast), "too large for the game");
    assert_refused(game.pack(&sample()), "needs at least 86 characters");
}

#[test]
fn damaged_executables_are_refused() {
    let game = stand_in();
    let with = |at: usize, bytes: &[u8]| {
        let mut game = game.clone();
        game[at..at + bytes.len()].copy_from_slice(bytes);
        Executable::parse(game.into())
    };
    for length in [4, 31, 50_000, game.len() - 1] {
        assert_refused(Executable::parse(game[..length].into()), "cut off");
    }
    assert_refused(with(0xA3C0, &[0]), "not a release of Bloodwych");
    assert_refused(
        with(0xA3C8, &[0, 9, 0, 0]),
        "heads are said to be at $90000",
    );
    assert_refused(with(0xA9AC, &[0xFF; 4]), "body pictures are said to be at");
    assert_refused(with(0xA50C, &[0xFF, 0]), "the legs of body 0 would end");
    assert_refused(with(0xA5EE, &[2, 0]), "outside the layout");
    assert_refused(with(0xA596, &[18]), "character 0 has head 18");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_damaged_executable_means_survives_packing(
        damage in prop::collection::vec((prop_oneof![0..0x20_usize, 0xA3C0..0xA9B0_usize, 0x18480..0x18700_usize], any::<u8>()), 1..6),
    ) {
        static GROWN: std::sync::LazyLock<Vec<u8>> =
            std::sync::LazyLock::new(|| parse(&stand_in()).pack(&growths(&full_sample())[3]).unwrap().bytes);
        let mut bytes = GROWN.clone();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(game) = Executable::parse(bytes.into()) && let Ok(packed) = game.pack(game.cast()) {
            let again = parse(&packed.bytes);
            let same = |view| game.cast().draw(&view).ok() == again.cast().draw(&view).ok();
            prop_assert!(crate::every_view(game.cast()).step_by(53).all(same));
        }
    }
}
