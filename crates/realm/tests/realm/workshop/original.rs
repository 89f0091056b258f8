//! The native interpreters against the game's own machine code, on random input.

use std::{fs, path::PathBuf};

use cresset_apple2::{Machine, disk::Volume};
use cresset_core::Dice;
use cresset_realm::{
    draw::Outlook,
    formats::{
        Layer, Map, MapKind, Spot, Travel,
        codes::{denizen, dungeon},
    },
    sample,
    sound::{Shape, Sound},
    walk::{Mood, move_denizens},
};

const MAP: u16 = 0x8000;

fn machine_with(program: &str) -> Machine {
    let folder =
        std::env::var_os("CRESSET_REALM_DISKS").expect("CRESSET_REALM_DISKS names the folder");
    let disk =
        Volume::open(fs::read(PathBuf::from(folder).join("realm-prodos.po")).unwrap()).unwrap();
    let (file, mut machine) = (
        disk.read(&format!("REALM/BIN/{program}")).unwrap(),
        Machine::new(),
    );
    machine.poke_bytes(file.address, &file.data);
    machine
}

/// Any terrain, but with plenty of room, and plenty of those who can move.
fn random_map(kind: MapKind, dice: &mut Dice) -> Map {
    let mut map = Map::new(kind);
    let spots: Vec<Spot> = map.terrain.iter().map(|(spot, _)| spot).collect();
    for spot in spots {
        let any = dice.below(16) as u8;
        map.terrain.set(
            spot,
            *dice
                .pick(&[any, any, dungeon::FLOOR, dungeon::FLOOR, 15])
                .unwrap(),
        );
        if let Some(denizens) = &mut map.denizens {
            let any = dice.below(16) as u8;
            denizens.set(
                spot,
                *dice.pick(&[any, denizen::GUARD, 15, 15, 15]).unwrap(),
            );
        }
    }
    // The game would move a monster that it sees beyond the edge, and write outside the map.
    map.terrain.set(Spot::default(), dungeon::EARTH);
    map
}

#[test]
#[ignore = "needs CRESSET_REALM_DISKS"]
fn by_hand_moves_and_views_match_the_map_interpreter() {
    let (mut machine, mut dice, mut moved) = (machine_with("MAP.INTRP"), Dice::new(1, 0), 0);
    for case in 0..1500 {
        let kind = MapKind::ALL[case % 3];
        let (mut map, (width, height)) = (random_map(kind, &mut dice), kind.size());
        let at = Spot::new(
            dice.below(width.into()) as u8,
            dice.below(height.into()) as u8,
        );
        let range = 2 + dice.below(5) as u8;
        let travel = *dice
            .pick(&[Travel::Foot, Travel::Foot, Travel::Ship, Travel::Air])
            .unwrap();
        let moods = [(Mood::Still, 0), (Mood::Chase, 1), (Mood::Flee, 255)];
        let &(mood, hostile) = dice
            .pick(&moods[..if kind == MapKind::Realm { 1 } else { 3 }])
            .unwrap();
        let cast = if kind == MapKind::Town { 850 } else { 0 };
        machine.poke_bytes(0x800, &sample::sprites(kind).to_bytes());
        machine.poke_bytes(0x2000, &[0; 0x2000]);
        machine.poke_bytes(MAP, &map.terrain.pack());
        machine.poke_bytes(MAP + cast, &map.cast().pack());
        machine.poke_bytes(0x1fee, &[cast as u8, (cast >> 8) as u8, height, width]);
        let offset = (262 - 33 * u16::from(range)) as u8;
        machine.poke_bytes(
            0x1ff5,
            &[
                range,
                offset,
                0,
                8,
                kind as u8,
                hostile,
                16 * travel as u8,
                0,
                0x80,
                at.x,
                at.y,
            ],
        );
        // The game's BASIC shortens the list for flight in every realm but the Abyss.
        machine.poke(5806, 1);
        machine.call(7545, 5_000_000).unwrap();

        let guarded = mood == Mood::Still && map.denizen(at) == denizen::GUARD;
        let blocked = guarded || kind.blocks(map.terrain.get(at).unwrap(), travel);
        assert_eq!(machine.peek(6) == 255, blocked, "case {case}");
        if !blocked {
            let before = map.clone();
            move_denizens(&mut map, at, range, mood);
            moved += usize::from(map.cast() != before.cast());
            assert_eq!(
                &Layer::unpack(kind, &machine.memory()[usize::from(MAP + cast)..]),
                map.cast(),
                "case {case}"
            );
            let page = Outlook { at, range, travel }.paint(&map, sample::sprites(kind));
            assert!(machine.memory()[0x2000..0x4000] == page, "case {case}");
        }
    }
    assert!(moved > 300, "only {moved} cases moved anyone");
}

#[test]
#[ignore = "needs CRESSET_REALM_DISKS"]
fn by_hand_sounds_match_the_generator() {
    let (mut machine, mut dice, mut played) = (machine_with("SOUND"), Dice::new(2, 0), 0);
    for case in 0..300 {
        let mut byte = |below| dice.below(below) as u8;
        let sound = Sound::new(
            Shape::ALL[case % 6],
            [byte(256), byte(256), 1 + byte(2), 1 + byte(2), byte(256)],
        );
        // The slow shapes call the machine's stand-in for the monitor's delay, which is no evidence
        // of what a period of 0 does, so they are kept from wrapping round to it.
        let sound = if case % 6 < 3 {
            sound
        } else {
            let (hitone, rate) = (1 + sound.hitone % 100, 1 + sound.rate % 100);
            Sound {
                hitone,
                rate,
                ..sound
            }
            .aligned()
        };
        let Ok(toggles) = sound.toggles() else {
            continue;
        };
        machine.poke_bytes(6, &[sound.lotone, sound.hitone, sound.cycles, sound.reps]);
        machine.poke(0x1e, sound.rate);
        let called = machine.call(sound.shape.entry(), 100_000_000).unwrap();
        let gaps = |times: &[u64]| {
            times
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .collect::<Vec<_>>()
        };
        assert!(
            gaps(&called.toggles) == gaps(&toggles.times) && called.cycles == toggles.cycles,
            "{sound:?}"
        );
        played += 1;
    }
    assert!(played > 100);
}
