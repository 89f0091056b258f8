//! Patched executables under the game's own loader and drawing routine, on an emulated 68000.

use std::num::Wrapping;

use cresset_bloodwych::{ArmourObject, Cast, View, Window};
use m68000::{M68000, MemoryAccess, cpu_details::Mc68000};

use crate::{every_view, executables, executables::growths, stand_ins::parse};

/// Where AmigaDOS is taken to have put the hunk.
const LOADED_AT: usize = 0x8_0000;
const SCREEN: usize = 0x6_0000;
const PLANE: usize = 8000;
/// The frame that the routine takes its arguments in, and where it returns to.
const FRAME: usize = 0x7_0000;
const RETURN: usize = 0x7_1000;
const STACK_TOP: usize = 0x5_FFFC;

/// A megabyte. Writes to the custom chips above it are dropped.
struct Memory(Vec<u8>);

impl MemoryAccess for Memory {
    fn get_byte(&mut self, address: u32) -> Option<u8> {
        self.0.get(address as usize).copied()
    }

    fn get_word(&mut self, address: u32) -> Option<u16> {
        Some(u16::from_be_bytes([
            self.get_byte(address)?,
            self.get_byte(address + 1)?,
        ]))
    }

    fn set_byte(&mut self, address: u32, value: u8) -> Option<()> {
        self.0
            .get_mut(address as usize)
            .into_iter()
            .for_each(|byte| *byte = value);
        Some(())
    }

    fn set_word(&mut self, address: u32, value: u16) -> Option<()> {
        self.set_byte(address, (value >> 8) as u8)?;
        self.set_byte(address + 1, value as u8)
    }

    fn reset_instruction(&mut self) {}
}

struct Amiga {
    cpu: M68000<Mc68000>,
    memory: Memory,
    /// The address of the routine, of its bottom row and of champion 0's armour; and the step to the next one's.
    routine: usize,
    bottom: usize,
    armour: (usize, usize),
    lowest_stack: usize,
}

impl Amiga {
    /// Loads the hunk as its header describes it, and lets it move itself to `$400`.
    fn boot(name: &str, file: &[u8]) -> Self {
        let long = |at: usize| u32::from_be_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        let size = 4 * long(0x1C);
        assert_eq!(
            (
                4 * (long(0x14) & 0x3FFF_FFFF),
                long(0x20 + size),
                file.len()
            ),
            (size, 0x3F2, size + 0x24)
        );
        let mut memory = Memory(vec![0xA5; 1 << 20]);
        memory.0[LOADED_AT..][..size].copy_from_slice(&file[0x20..][..size]);
        let (routine, bottom, armour) = match name {
            "BEXT43" => (0xB212 + 0x384, long(0xB84C), (0xF586 + 0x32, 64)),
            "BLOODWYCH102" => (0xA476 + 0x36A, long(0xAA6C), (0xEDD2, 16)),
            _ => (0xA3C0 + 0x384, long(0xA9B6), (0xED2C, 16)),
        };
        let mut amiga = Self {
            cpu: M68000::new_no_reset(),
            memory,
            routine,
            bottom,
            armour,
            lowest_stack: STACK_TOP,
        };
        amiga.cpu.regs.ssp = Wrapping(FRAME as u32);
        amiga.run(LOADED_AT, 0x400);
        amiga.memory.0[LOADED_AT..].fill(0xA5);
        // As it starts, the game makes the table that it mirrors pictures with.
        let mirrors = match name {
            "BEXT43" => 0x5C2 + 0x384,
            "BLOODWYCH102" => 0x57A + 0x36A,
            _ => 0x540 + 0x384,
        };
        amiga.run(mirrors, mirrors + 0x1E);
        amiga
    }

    fn run(&mut self, from: usize, to: usize) {
        self.cpu.regs.pc = Wrapping(from as u32);
        for _ in 0..2_000_000 {
            self.cpu.interpreter(&mut self.memory);
            self.lowest_stack = self.lowest_stack.min(self.cpu.regs.ssp.0 as usize);
            if self.cpu.regs.pc.0 as usize == to {
                return;
            }
        }
        panic!("the code at ${from:X} did not reach ${to:X}");
    }

    fn draw(&mut self, view: &View, [x, y]: [i8; 2]) -> Window {
        let memory = &mut self.memory;
        memory.0[SCREEN..][..4 * PLANE].fill(0xFF);
        memory.0[FRAME - 0x15] = view.arms as u8;
        memory.0[FRAME - 0x17] = view.character as u8;
        // Negative, for no sway.
        memory.0[FRAME - 0x19] = 0xFF;
        if view.character < 16 {
            memory.0[self.armour.0 + view.character * self.armour.1] =
                view.armour.map_or(0, ArmourObject::number) as u8;
        }
        memory.set_long(FRAME as u32 - 8, SCREEN as u32).unwrap();
        memory
            .set_word(self.bottom as u32, view.bottom.into())
            .unwrap();
        memory
            .set_long(STACK_TOP as u32 - 4, RETURN as u32)
            .unwrap();
        let registers = &mut self.cpu.regs;
        registers.d = [
            view.facing as u8,
            view.distance.index() as u8,
            0,
            0,
            x as u8,
            y as u8,
            0,
            0,
        ]
        .map(|value| Wrapping(value.into()));
        (registers.a[3], registers.ssp) = (Wrapping(FRAME as u32), Wrapping(STACK_TOP as u32 - 4));
        self.run(self.routine, RETURN);
        let bit = |plane: usize, x: usize, y: usize| {
            (self.memory.0[SCREEN + plane * PLANE + 40 * y + x / 8] >> (7 - x % 8)) & 1
        };
        Window(std::array::from_fn(|y| {
            std::array::from_fn(|x| (0..4).map(|plane| bit(plane, x, y) << plane).sum())
        }))
    }

    /// The portrait that the Extended Levels picks for champion 0 as this character, in two of its routines.
    fn portraits(&mut self, character: usize) -> [u8; 2] {
        let record = &mut self.memory.0[0xF586 + 1];
        *record = character as u8;
        let found = [(0xD34E, 0xD370), (0xD406, 0xD42E)].map(|(from, to)| {
            self.cpu.regs.d[7] = Wrapping(0);
            self.run(from + 0x384, to + 0x384);
            self.cpu.regs.d[0].0 as u8
        });
        self.memory.0[0xF586 + 1] = 0;
        found
    }
}

fn armoured_views() -> impl Iterator<Item = View> {
    let wearing = |character| {
        ArmourObject::ALL.map(|object| View {
            armour: Some(object),
            ..View::of(character)
        })
    };
    (0..16).flat_map(wearing).flat_map(View::all_round)
}

#[test]
#[ignore = "needs CRESSET_BLOODWYCH_EXES"]
fn the_game_draws_grown_casts_as_cresset_does_by_hand() {
    for (name, original) in executables() {
        let game = parse(&original);
        let mut casts: Vec<Cast> = growths(game.cast());
        casts.push(game.cast().clone());
        for cast in casts {
            let mut amiga = Amiga::boot(name, &game.pack(&cast).unwrap().bytes);
            // Every view of the largest cast, and a spread of each of the others.
            let step = if cast.characters.len() == 100 { 1 } else { 17 };
            let mut views = 0;
            for view in every_view(&cast).chain(armoured_views()).step_by(step) {
                assert!(
                    amiga.draw(&view, cast.anchor(&view)) == cast.draw(&view).unwrap(),
                    "{name}: {view:?}"
                );
                views += 1;
            }
            for (number, character) in cast.characters.iter().enumerate() {
                if let Some(portrait) = cast.heads[character.head].portrait {
                    assert_eq!(amiga.portraits(number), [portrait; 2]);
                }
            }
            println!(
                "{name}: {views} views, {} bytes of stack",
                STACK_TOP - amiga.lowest_stack
            );
        }
    }
}
