//! Each system's place in memory: the entries that machine code calls and the bytes that programs peek.

use super::{
    DiskSystem, Failure, Result,
    drives::Drive,
    manager,
    syntax::{Command, Verb},
};
use crate::{
    Machine, Next, TRAP,
    cpu::CARRY,
    rom::{COUT1, JMP, KEYIN, RDKEY, RTS},
    zp::{HEAP, HIMEM, OUTPUT_HOOK, PROGRAM},
};

const PRINTER: u16 = 0xC100;
const BOOT_ROM: u16 = 0xC600;

// DOS 3.3.
const WARM_START: u16 = 0x9DBF;
const COLD_START: u16 = 0x9D84;
const CATALOG: u16 = 0xA56E;
const NEXT_SCREEN: u16 = 0xAE3C;
const RECONNECT: u16 = 0xA851;
const MOST_FILES: u16 = 0xAA57;
const FILE_MANAGER: u16 = 0xAAFD;
const RWTS: u16 = 0xB7B5;
const RWTS_PARAMETERS: u16 = 0xB7E8;

// ProDOS.
const BASIC_ENTRY: u16 = 0xBE00;
const DO_COMMAND: u16 = 0xBE03;
const LAST_ERROR: u16 = 0xBE0F;
const MLI: u16 = 0xBF00;
const MLI_INSIDE: u16 = 0xBFB7;

/// What both systems have, each in a place of its own.
pub(super) struct Addresses {
    /// The first byte of the system.
    floor: u16,
    /// Our output hook and input hook.
    hooks: [u16; 2],
    /// Where the hooks that we pass on to are kept, output first.
    pub real_hooks: u16,
    /// The default slot and drive.
    slot_and_drive: [u16; 2],
    /// The address of the last binary file, and each place that has its length.
    binary: (u16, &'static [u16]),
}

const DOS33: Addresses = Addresses {
    floor: 0x9D00,
    hooks: [0x9EBD, 0x9E81],
    real_hooks: 0xAA53,
    slot_and_drive: [0xAA6A, 0xAA68],
    binary: (0xAA72, &[0xAA60]),
};

const PRODOS: Addresses = Addresses {
    floor: 0x9A00,
    hooks: [0xB84B, 0xB84E],
    real_hooks: 0xBE30,
    slot_and_drive: [0xBE3C, 0xBE3D],
    binary: (0xBEB9, &[0xBEC8, 0xBEDB]),
};

fn jump(m: &mut Machine, from: u16, to: u16) {
    m.poke(from, JMP);
    m.poke_word(from + 1, to);
}

fn set_himem(m: &mut Machine, address: u16) {
    m.poke_word(HIMEM, address);
    m.poke_word(HEAP, address);
}

/// Waits for a key, and then shows the next screen of the catalogue.
pub(super) fn wait_then_go_on(m: &mut Machine) -> Next {
    m.push_word(NEXT_SCREEN - 1);
    Next::Jump(RDKEY)
}

impl DiskSystem {
    pub(super) fn addresses(&self) -> &'static Addresses {
        if self.is_prodos() { &PRODOS } else { &DOS33 }
    }

    /// Fills memory as the system leaves it when it has booted.
    pub(super) fn move_in(&mut self, m: &mut Machine) {
        let addresses = self.addresses();
        m.poke_bytes(
            addresses.floor,
            &vec![TRAP; usize::from(0xC000 - addresses.floor)],
        );
        if self.is_prodos() {
            m.poke_bytes(LAST_ERROR, &[0; 0x61]);
            m.poke_bytes(0xBEA0, &[0; 0x60]);
            m.poke_bytes(0xBF30, &[0; 0x70]);
            jump(m, MLI, MLI_INSIDE);
            let units: Vec<u8> = self
                .state
                .drives
                .iter()
                .rev()
                .map(|(drive, _)| drive.unit())
                .collect();
            m.poke_bytes(
                0xBF30,
                &[Drive::BOOT.unit(), (units.len() as u8).wrapping_sub(1)],
            );
            m.poke_bytes(0xBF32, &units);
            // An Apple II Plus with 64K, no 80-column card and no clock.
            m.poke(0xBF98, 0x60);
            [0x3D0, 0x3D3]
                .into_iter()
                .for_each(|from| jump(m, from, BASIC_ENTRY));
            jump(m, 0x3F5, DO_COMMAND);
        } else {
            m.poke_bytes(0xAA4F, &[0; 0x26]);
            m.poke(MOST_FILES, 3);
            m.poke_bytes(
                RWTS_PARAMETERS,
                &[
                    1, 0x60, 1, 0, 17, 15, 0xFB, 0xB7, 0xBB, 0xB4, 0, 0, 1, 0, 254, 0x60, 1,
                ],
            );
            let vectors = [
                (0x3D0, WARM_START),
                (0x3D3, COLD_START),
                (0x3D6, FILE_MANAGER),
                (0x3D9, RWTS),
                (0x3EA, RECONNECT),
                (0x3F5, RTS),
            ];
            vectors.into_iter().for_each(|(from, to)| jump(m, from, to));
            // LDA #, LDY #, RTS: where the file manager's and RWTS's parameters are.
            m.poke_bytes(0x3DC, &[0xA9, 0xB5, 0xA0, 0xBB, 0x60]);
            m.poke_bytes(0x3E3, &[0xA9, 0xB7, 0xA0, 0xE8, 0x60]);
        }
        set_himem(m, 0x9600);
        m.poke_word(OUTPUT_HOOK, COUT1);
        m.poke_word(OUTPUT_HOOK + 2, KEYIN);
        self.connect(m);
        self.note_drive(m);
    }

    /// Takes the hooks back, and passes on to whatever a program has put there.
    pub(super) fn connect(&self, m: &mut Machine) {
        let addresses = self.addresses();
        for (ours, offset) in addresses.hooks.into_iter().zip([0, 2]) {
            let present = m.peek_word(OUTPUT_HOOK + offset);
            if present != ours {
                m.poke_word(addresses.real_hooks + offset, present);
                m.poke_word(OUTPUT_HOOK + offset, ours);
            }
        }
    }

    pub(super) fn note_drive(&self, m: &mut Machine) {
        let [slot, drive] = self.addresses().slot_and_drive;
        m.poke(slot, self.state.drive.slot);
        m.poke(drive, self.state.drive.drive);
    }

    pub(super) fn note_binary(&self, m: &mut Machine, address: u16, length: u16) {
        let (address_at, lengths_at) = self.addresses().binary;
        m.poke_word(address_at, address);
        lengths_at.iter().for_each(|&at| m.poke_word(at, length));
    }

    pub(super) fn most_files(&self, m: &Machine) -> u8 {
        if self.is_prodos() {
            8
        } else {
            m.peek(MOST_FILES).clamp(1, 16)
        }
    }

    /// MAXFILES. As on the real machine, it moves HIMEM and so spoils any strings.
    pub(super) fn set_most_files(&mut self, m: &mut Machine, count: u16) -> Result<()> {
        if count == 0 {
            return Err(Failure::Range);
        }
        self.state.files.clear();
        self.state.stream.exec = None;
        m.poke(MOST_FILES, count as u8);
        set_himem(m, manager::buffers_floor(count));
        if manager::has_buffers(m) {
            manager::lay_out_buffers(m, count);
        }
        Ok(())
    }

    /// FP: an empty program at the usual place, with the usual buffers.
    pub(super) fn restart_basic(&mut self, m: &mut Machine) -> Result<Next> {
        self.set_most_files(m, 3)?;
        m.poke(0x800, 0);
        m.poke_word(PROGRAM, 0x801);
        m.load_program(&[0, 0]).map_err(|_| Failure::TooLarge)?;
        Ok(Next::Prompt)
    }

    /// PR# and IN#. There is a disk drive in slot 6, and what is sent to a printer in slot 1 is shown.
    pub(super) fn choose_device(&mut self, m: &mut Machine, command: &Command) -> Result<Next> {
        let output = command.verb == Verb::Pr;
        let hook = match (command.word('A'), command.option('#')) {
            (Some(address), _) => address,
            (_, Some(0 | 1)) if output => COUT1,
            (_, Some(0)) => KEYIN,
            (_, Some(6)) => return Ok(Next::Reboot),
            (_, Some(8..)) => return Err(Failure::Range),
            _ if self.is_prodos() => return Err(Failure::NoDevice),
            (_, slot) => {
                let slot = slot.unwrap_or(0);
                return Err(Failure::Stop(format!(
                    "the program uses a card in slot {slot}, which needs a full emulator"
                )));
            }
        };
        self.connect(m);
        m.poke_word(
            self.addresses().real_hooks + if output { 0 } else { 2 },
            hook,
        );
        Ok(Next::Return)
    }

    /// The processor has reached a trap in our memory.
    pub(super) fn entry(&mut self, m: &mut Machine, address: u16) -> Next {
        let [output, input] = self.addresses().hooks;
        let outcome = match (address, self.is_prodos()) {
            _ if address == output => return self.output(m),
            _ if address == input => {
                self.connect(m);
                return self.input(m);
            }
            (PRINTER, _) => Ok(Next::Jump(COUT1)),
            (BOOT_ROM, _) => Ok(Next::Reboot),
            (MLI_INSIDE, true) => self.machine_call(m),
            (DO_COMMAND, true) => self.command_in_buffer(m),
            (BASIC_ENTRY, true) | (WARM_START, false) => Ok(Next::Prompt),
            (COLD_START, false) => self.restart_basic(m),
            (RECONNECT, false) => {
                self.connect(m);
                Ok(Next::Return)
            }
            (CATALOG, false) => self.obey(m, &Command::plain(Verb::Catalog, "")),
            (NEXT_SCREEN, false) => Ok(self.next_screen(m)),
            (FILE_MANAGER, false) => self.manager_call(m),
            (RWTS | 0xBD00, false) => Ok(self.sector_call(m)),
            _ => Ok(Next::Missing),
        };
        self.conclude(m, outcome)
    }

    /// BASIC.SYSTEM's entry for machine code: obeys the line at $200, leaving any error's code in A.
    fn command_in_buffer(&mut self, m: &mut Machine) -> Result<Next> {
        let typed = m.memory()[0x200..0x300]
            .iter()
            .map(|byte| char::from(byte & 0x7F));
        let line: String = typed.take_while(|&c| c != '\r' && c != '\0').collect();
        let (code, next) =
            match Command::parse(&line, self.state.system).and_then(|c| self.obey(m, &c)) {
                Ok(next) => (0, next),
                Err(stop @ Failure::Stop(_)) => return Err(stop),
                Err(failure) => (failure.in_basic(self.state.system).0, Next::Return),
            };
        m.poke(LAST_ERROR, code);
        super::mli::set_result(m, code);
        Ok(next)
    }

    /// RWTS: reads or writes one sector, by the parameters that A and Y point at.
    fn sector_call(&mut self, m: &mut Machine) -> Next {
        let at = u16::from_le_bytes([m.cpu.y, m.cpu.a]);
        let field = |offset: u16| m.peek(at.wrapping_add(offset));
        let drive = Drive {
            slot: field(1) >> 4,
            drive: field(2),
        };
        let (track, sector, order) = (field(4), field(5), field(12));
        let buffer = u16::from_le_bytes([field(8), field(9)]).min(0xFF00);
        let outcome = self.disk_in(drive).and_then(|disk| match order {
            0 => Ok(()),
            1 => {
                let data = self
                    .volume_of(disk)
                    .ok_or(Failure::Io)?
                    .sector(track, sector)?;
                m.poke_bytes(buffer, &data);
                Ok(())
            }
            2 => {
                let data = std::array::from_fn(|i| m.peek(buffer + i as u16));
                Ok(self.volume_mut(disk)?.set_sector(track, sector, &data)?)
            }
            _ => Err(Failure::Io),
        });
        m.spend(256 * self.cycles_per_byte());
        m.poke(at.wrapping_add(13), if outcome.is_ok() { 0 } else { 0x40 });
        m.cpu.set_flag(CARRY, outcome.is_err());
        self.settle(m);
        Next::Return
    }
}
