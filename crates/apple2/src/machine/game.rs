//! The machine as a [`Game`].

use std::{borrow::Cow, time::Duration};

use cresset_core::{
    About, Budget, Control, Disk, Ending, Frame, Game, GameTime, Input, Key, Paragraph, Progress,
    Reply, Request, RestoreError, Role, Snapshot, Status, Typing, View, fingerprint,
};
use serde::{Deserialize, Serialize};

use super::{Halt, State, Wait};
use crate::{Machine, cpu::Cpu, memory::RAM, rom, video};

const RULES: u32 = 1;
const SNAPSHOT_VERSION: u32 = 1;

/// The commands that keys stand for: name, key and help.
pub const CONTROLS: [(&str, Key, &str); 4] = [
    ("break", Key::Ctrl('c'), "stop the BASIC program"),
    (
        "button-0",
        Key::Home,
        "paddle button 0 (the arrows turn the paddles)",
    ),
    ("button-1", Key::End, "paddle button 1"),
    ("next-disk", NEXT_DISK, "put the next disk in the drive"),
];
const NEXT_DISK: Key = Key::PageDown;

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    ram: Cow<'a, serde_bytes::Bytes>,
    cpu: Cpu,
    machine: Cow<'a, State>,
    dos: Option<Snapshot>,
}

/// The code that a key sends. An Apple II+ has only capitals, and its programs know no others.
fn ascii(key: Key) -> Option<u8> {
    Some(match key {
        Key::Char(c) if c.is_ascii() => c.to_ascii_uppercase() as u8,
        Key::Ctrl(c) if c.is_ascii() => c as u8 & 0x1F,
        Key::Left | Key::Backspace | Key::Delete => 8,
        Key::Tab => 9,
        Key::Down => 10,
        Key::Up => 11,
        Key::Return => 13,
        Key::Right => 21,
        Key::Esc => 27,
        _ => return None,
    })
}

impl Machine {
    fn key(&mut self, key: Key, waited: Duration) {
        let steering = self.state.paddles.are_in_use(self.state.clock)
            && !matches!(self.waiting(), Some(Wait::Key | Wait::Line));
        let paddles = &mut self.state.paddles;
        match key {
            Key::Left | Key::Right | Key::Up | Key::Down if steering => {
                let position =
                    &mut paddles.positions[usize::from(matches!(key, Key::Up | Key::Down))];
                *position = position.saturating_add_signed(if matches!(key, Key::Left | Key::Up) {
                    -8
                } else {
                    8
                });
            }
            Key::Home | Key::End => paddles.press(usize::from(key == Key::End), self.state.clock),
            NEXT_DISK => {
                if let Some(words) = self.dos.as_mut().and_then(|dos| dos.swap()) {
                    self.transcript.notice(words);
                }
            }
            _ => {
                return ascii(key)
                    .into_iter()
                    .for_each(|code| self.press(code, waited));
            }
        }
        self.wake();
    }
}

impl Game for Machine {
    fn about(&self) -> About {
        About {
            rules: RULES,
            typing: Typing::Keys,
        }
    }

    fn input(&mut self, input: &Input, waited: Duration) {
        match input {
            Input::Key(key) => self.key(*key, waited),
            Input::Line(line) => line
                .chars()
                .chain(['\n'])
                .for_each(|c| self.key(c.into(), waited)),
            Input::Point(..) => {}
        }
    }

    fn advance(&mut self, budget: Budget) -> Progress {
        let latest = self
            .pace
            .start(budget.speed, budget.paced, self.state.clock);
        self.run(budget.until.0.min(latest));
        let status = match &self.state.halt {
            _ if self.must_keep_disks() => Status::Asking(Request::KeepDisks),
            None => Status::Running,
            Some(Halt::Waiting(_)) => Status::Waiting,
            Some(Halt::Finished) => Status::Ended(Ending::Over),
            Some(Halt::Fault(reason)) => Status::Ended(Ending::Fault(reason.clone())),
        };
        Progress {
            status,
            paced: self.pace.finish(self.state.clock),
        }
    }

    fn reply(&mut self, reply: Reply) {
        self.state.keep_disks_by = None;
        if let Reply::Failed(reason) = reply {
            self.transcript.notice(reason);
        }
    }

    fn now(&self) -> GameTime {
        GameTime(self.state.clock)
    }

    fn frame(&self, view: &View) -> Frame {
        let cursor = (self.cpu.pc == rom::KEYIN).then(|| self.cursor_address());
        Frame::Picture(video::screen_with_cursor(
            self.memory(),
            self.state.display,
            cursor,
            view,
        ))
    }

    fn take_text(&mut self) -> Vec<Paragraph> {
        self.transcript.take_paragraphs()
    }

    fn recap(&self) -> Vec<Paragraph> {
        let page = self.text_page();
        let shown: Vec<&str> = page
            .lines()
            .skip(self.state.display.first_text_row().into())
            .collect();
        vec![Paragraph::new(
            Role::Stream,
            format!("\n{}", shown.join("\n").trim_matches('\n')),
        )]
    }

    fn take_sound(&mut self) -> Vec<i16> {
        self.pace.take_sound()
    }

    fn screen_text(&self) -> Option<String> {
        Some(self.text_page())
    }

    fn picture_bytes(&self) -> Option<Vec<u8>> {
        Some(self.memory()[0x2000..0x4000].to_vec())
    }

    fn controls(&self) -> Vec<Control> {
        let swaps = self.dos.as_ref().is_some_and(|dos| dos.can_swap());
        let present = CONTROLS
            .iter()
            .filter(|&&(_, key, _)| swaps || key != NEXT_DISK);
        present
            .map(|&(name, key, help)| Control {
                name,
                keys: vec![key],
                help,
            })
            .collect()
    }

    fn disks(&self) -> Vec<Disk> {
        self.dos.as_ref().map_or_else(Vec::new, |dos| dos.disks())
    }

    fn snapshot(&self) -> Snapshot {
        let saved = Saved {
            ram: Cow::Borrowed(serde_bytes::Bytes::new(&self.memory()[..RAM])),
            cpu: self.cpu,
            machine: Cow::Borrowed(&self.state),
            dos: self.dos.as_ref().map(|dos| dos.snapshot()),
        };
        Snapshot::of(SNAPSHOT_VERSION, &saved)
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        let saved: Saved = snapshot.read(SNAPSHOT_VERSION)?;
        if saved.ram.len() != RAM || saved.machine.clock > u64::MAX / 2 {
            return Err(RestoreError::Damaged(
                "its memory or clock is impossible".into(),
            ));
        }
        if saved.machine.program != self.state.program || saved.dos.is_some() != self.dos.is_some()
        {
            let (Some(listing), Some(_), None) = (&self.listing, saved.machine.program, saved.dos)
            else {
                return Err(RestoreError::Mismatch("the program has changed".into()));
            };
            // Memory holds the old listing's text, and addresses within it.
            let mut old = Self::new();
            old.memory.all_mut()[..RAM].copy_from_slice(&saved.ram);
            (old.cpu, old.state) = (saved.cpu, saved.machine.into_owned());
            old.carry_over(listing).map_err(RestoreError::Mismatch)?;
            old.state.program = self.state.program;
            return self.restore(&old.snapshot());
        }
        if let (Some(dos), Some(snapshot)) = (&mut self.dos, &saved.dos) {
            dos.restore(snapshot)?;
        }
        self.memory.all_mut()[..RAM].copy_from_slice(&saved.ram);
        (self.cpu, self.state) = (saved.cpu, saved.machine.into_owned());
        self.drop_caches(u8::MAX);
        self.pace.wake(self.state.clock);
        self.pace.take_clicks();
        Ok(())
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(
            &[self.state.clock, self.register_digest()],
            &self.memory()[..0x800],
        )
    }
}
