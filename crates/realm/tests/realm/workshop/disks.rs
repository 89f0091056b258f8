//! Reading from disks and packing into them.

use cresset_apple2::disk::{File, Volume};
use cresset_core::Source;
use cresset_realm::{
    formats::{Layer, MapKind, Spot, codes::outside},
    sample,
    world::{Input, Place, World, pack_into},
};

use super::{ISLAND, ODA, TOWN, packed};

/// The sample on one ProDOS disk and on two DOS 3.3 ones, laid out as the game's files are.
fn editions() -> [Vec<Source>; 2] {
    let mut prodos = Volume::new_prodos("SAMPLE", 280).unwrap();
    let mut dos = [(); 2].map(|()| Volume::new_dos33().unwrap());
    for (path, bytes) in packed(&sample::world()) {
        let (folder, name) = path.split_once('/').unwrap_or(("artwork", "MONSTERS"));
        let file = match name {
            "MONSTERS" => File::from_text(&String::from_utf8(bytes).unwrap()),
            _ => File::binary(0x8000, bytes),
        };
        let directory = folder.replace("artwork", "monsters").to_uppercase();
        prodos
            .write(&format!("REALM/{directory}/{name}"), &file)
            .unwrap();
        dos[usize::from(folder != "maps")]
            .write(name, &file)
            .unwrap();
    }
    let mut sailed = sample::world().maps[ISLAND].terrain.clone();
    sailed.set(Spot::new(1, 1), outside::SHIP);
    prodos
        .write(
            "REALM/PARTIES/AR.MINE",
            &File::binary(0x6e00, sailed.pack()),
        )
        .unwrap();
    let source = |name: &str, volume: &Volume| Source::new(name, volume.to_bytes().unwrap());
    [
        vec![source("all.po", &prodos)],
        vec![source("b.do", &dos[1]), source("a.do", &dos[0])],
    ]
}

fn read(images: &[(String, Vec<u8>)]) -> World {
    World::load(&[Input::folder("disks", images)])
        .whole()
        .unwrap()
}

fn modded() -> World {
    let (mut world, spot) = (sample::world(), Spot::new(45, 17));
    world.maps[TOWN].edit().shift(ODA, Spot::new(3, 3));
    world.maps[ISLAND].edit().paint(spot, outside::CASTLE);
    world.add_inside(Place { map: ISLAND, spot }).unwrap();
    world.add_picture("new beast").unwrap();
    world.monsters.as_mut().unwrap().edit().0[0].name = "NEW BEAST".into();
    world
}

#[test]
fn an_unchanged_world_leaves_the_images_as_they_were() {
    for images in editions() {
        let written = pack_into(&sample::world(), &images).unwrap();
        assert!(
            written
                .iter()
                .zip(&images)
                .all(|((_, new), old)| new[..] == old.bytes[..])
        );
        assert_eq!(packed(&read(&written)), packed(&sample::world()));
    }
}

#[test]
fn changed_and_new_files_land_where_the_game_looks() {
    for images in editions() {
        assert_eq!(
            packed(&read(&pack_into(&modded(), &images).unwrap())),
            packed(&modded())
        );
    }
}

#[test]
fn a_party_gets_the_changed_realm_and_keeps_its_ship() {
    let (_, image) = pack_into(&modded(), &editions()[0]).unwrap().remove(0);
    let copy = Volume::open(image)
        .unwrap()
        .read("REALM/PARTIES/AR.MINE")
        .unwrap();
    let cells = Layer::unpack(MapKind::Realm, &copy.data);
    assert_eq!(cells.get(Spot::new(45, 17)), Some(outside::CASTLE));
    assert_eq!(
        (cells.get(Spot::new(1, 1)), copy.address),
        (Some(outside::SHIP), 0x6e00)
    );
}

#[test]
fn a_missing_disk_or_an_overrun_is_refused() {
    let [prodos, dos] = editions();
    let said = pack_into(&modded(), &dos[1..]).unwrap_err().to_string();
    assert!(said.contains("none of the disks has a place"), "{said}");
    let mut world = sample::world();
    world.pictures[0].edit().strokes = world.pictures[0].strokes.repeat(9);
    assert!(
        pack_into(&world, &prodos)
            .unwrap_err()
            .to_string()
            .contains("overrun")
    );
}
