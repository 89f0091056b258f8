//! Plain lines, for pipes and screen readers.
//!
//! The game's text goes to standard output and Cresset's notices to standard error. A game that
//! takes keys gets each line's characters and then Return.

use std::{
    io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use cresset_core::{
    Ending, Input, Key, Paragraph, Role, Status, Typing,
    session::{STEP_BUDGET, Session},
    text,
};
use cresset_store::{Play, Restart};
use miette::{IntoDiagnostic, miette};

use crate::console::{Wake, forward_signals};

/// A program that polls the keyboard never waits, so it gets its next key after this much game time.
const PATIENCE: u64 = 50_000_000;
/// No command is longer; a longer line is taken as several.
const LINE_LIMIT: u64 = 1 << 16;

/// Writes a game's text as lines.
pub struct Printer<W: Write> {
    out: BufWriter<W>,
    /// Text is wrapped only for a terminal.
    width: Option<usize>,
    echo: bool,
    last: Option<Role>,
}

impl<W: Write> Printer<W> {
    /// Writes to `out`, unwrapped.
    pub fn new(out: W) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, out),
            width: None,
            echo: false,
            last: None,
        }
    }

    /// Writes the player's lines too. Usually those are already on their screen, or in their file.
    #[must_use]
    pub fn echoing(self) -> Self {
        Self { echo: true, ..self }
    }

    /// Wraps text to the terminal, if standard output is one.
    #[must_use]
    pub fn wrapping(self) -> Self {
        let size = crossterm::terminal::size()
            .ok()
            .filter(|_| io::stdout().is_terminal());
        Self {
            width: size.map(|(columns, _)| usize::from(columns).clamp(20, 100)),
            ..self
        }
    }

    /// Writes what a session has said on opening. A resumed transcript is not printed again, so the
    /// player is told where they are.
    pub fn remind(&mut self, session: &mut Session) -> io::Result<()> {
        let said = session.take_text();
        let resumed =
            said.iter().all(|said| said.role == Role::Notice) && session.timeline().has_input();
        let recap = if resumed {
            session.game().recap()
        } else {
            Vec::new()
        };
        said.iter().chain(&recap).try_for_each(|paragraph| {
            self.print(&Paragraph::new(
                paragraph.role,
                text::printable(&paragraph.text),
            ))
        })
    }

    /// Writes one paragraph.
    pub fn print(&mut self, paragraph: &Paragraph) -> io::Result<()> {
        match paragraph.role {
            Role::Stream => return self.out.write_all(paragraph.text.as_bytes()),
            Role::Notice => {
                return self
                    .flush()
                    .and_then(|()| writeln!(io::stderr(), "{}", paragraph.text));
            }
            Role::Command if self.echo => writeln!(self.out, "\n> {}", paragraph.text)?,
            Role::Command => self.out.write_all(b"\n")?,
            role => {
                if self.last.is_some_and(|last| role.stands_apart_from(last)) {
                    self.out.write_all(b"\n")?;
                }
                match self.width {
                    Some(width) => text::wrap(&paragraph.text, width)
                        .iter()
                        .try_for_each(|line| writeln!(self.out, "{line}"))?,
                    None => writeln!(self.out, "{}", paragraph.text)?,
                }
            }
        }
        self.last = Some(paragraph.role);
        Ok(())
    }

    /// Sends on what has been written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn drain(&mut self, session: &mut Session) -> io::Result<()> {
        session
            .take_text()
            .iter()
            .try_for_each(|paragraph| self.print(paragraph))
    }

    /// Runs a game until it stops or `PATIENCE` runs out, and says whether it stopped.
    fn settle(&mut self, session: &mut Session) -> io::Result<bool> {
        let settled = session.settle(PATIENCE);
        self.drain(session).map(|()| settled)
    }
}

/// Plays the lines of `input`, with no pauses, until they or the game end.
pub fn run_piped(play: &mut Play, input: impl Read, output: impl Write) -> miette::Result<()> {
    let settled = quietly(
        pipe(
            &mut play.session,
            BufReader::with_capacity(1 << 16, input),
            Printer::new(output),
        ),
        true,
    )?;
    fault(play)?;
    // The game has said so, but nobody may be reading.
    if let Some(cause) = play.session.unsaved() {
        return Err(miette!(
            "the game was not saved: {}",
            text::printable(cause)
        ));
    }
    settled.then_some(()).ok_or_else(|| {
        miette!("the input has ended, and the game ran past its budget without finishing")
    })
}

fn pipe(
    session: &mut Session,
    mut input: BufReader<impl Read>,
    mut printer: Printer<impl Write>,
) -> io::Result<bool> {
    let mut settled = printer.settle(session)?;
    let lines = session.game().about().typing == Typing::Lines;
    while !session.has_ended() && !session.is_suspended() {
        // Whoever is at the other end may be waiting for this before they say more.
        if !input.buffer().contains(&b'\n') {
            printer.flush()?;
        }
        let Some(text) = read_line(&mut input)? else {
            break;
        };
        for line in text.split('\r') {
            if lines {
                // A new line would cancel a search for a hint, which has limits of its own.
                while !printer.settle(session)? {}
                session.input(Input::Line(line.to_owned()), Duration::ZERO);
                settled = printer.settle(session)?;
            } else {
                let ending = session.game().line_ending();
                for key in line.chars().chain([ending]).map(Key::from) {
                    session.press(key);
                    settled = printer.settle(session)?;
                }
            }
        }
    }
    let mut rounds = 0..STEP_BUDGET / PATIENCE;
    while !settled && (lines || rounds.next().is_some()) {
        settled = printer.settle(session)?;
    }
    printer.flush().map(|()| settled)
}

/// Plays with a person, at the game's own pace, until they end the input or press Ctrl-C.
pub fn run(play: &mut Play) -> miette::Result<()> {
    quietly(converse(play, Printer::new(io::stdout()).wrapping()), ())?;
    fault(play)
}

fn converse(play: &mut Play, mut printer: Printer<impl Write>) -> io::Result<()> {
    let (wake, wakes) = mpsc::channel();
    forward_signals(wake.clone())?;
    thread::spawn(move || {
        while let Ok(Some(line)) = read_line(&mut io::stdin().lock()) {
            drop(wake.send(Wake::Input(line)));
        }
        wake.send(Wake::Stop)
    });
    if play.can_carry_over() {
        write!(
            io::stderr(),
            "{} Carry your progress over? [Y/n] ",
            Restart::OFFER
        )?;
        match wakes.recv() {
            Ok(Wake::Input(answer)) if answer.trim().to_lowercase().starts_with('n') => {}
            Ok(Wake::Input(_)) => play.restart(Restart::CarryOver),
            _ => return Ok(()),
        }
    }
    printer.remind(&mut play.session)?;
    let lines = play.session.game().about().typing == Typing::Lines;
    let mut prompted = false;
    loop {
        let due = play.run();
        play.session.take_sound();
        printer.drain(&mut play.session)?;
        if play.session.has_ended() || play.session.is_suspended() {
            return printer.flush();
        }
        if lines && due.is_none() && !std::mem::replace(&mut prompted, true) {
            printer.out.write_all(b"\n> ")?;
        }
        printer.flush()?;
        match wakes.recv_timeout(
            due.into_iter()
                .chain(play.upkeep())
                .min()
                .unwrap_or(Duration::MAX),
        ) {
            Ok(Wake::Input(line)) => {
                play.paste(&format!("{line}{}", play.session.game().line_ending()));
                prompted = false;
            }
            Err(RecvTimeoutError::Timeout) => {}
            _ => return writeln!(printer.out).and_then(|()| printer.flush()),
        }
    }
}

/// The next line without its ending, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(LINE_LIMIT).read_until(b'\n', &mut bytes)?;
    let text = text::decode(&bytes);
    let line = text.strip_suffix('\n').unwrap_or(&text);
    Ok((!text.is_empty() && text != "\x1a")
        .then(|| line.strip_suffix('\r').unwrap_or(line).to_owned()))
}

/// A closed pipe ends play without complaint.
fn quietly<T>(result: io::Result<T>, closed: T) -> miette::Result<T> {
    result
        .or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(closed)
            } else {
                Err(error)
            }
        })
        .into_diagnostic()
}

fn fault(play: &Play) -> miette::Result<()> {
    match play.session.status() {
        Status::Ended(Ending::Fault(cause)) => Err(miette!("{}", text::printable(cause))),
        _ => Ok(()),
    }
}
