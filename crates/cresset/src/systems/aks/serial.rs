//! `cresset play --serial`: a keyboard and a 20-column display at the end of a serial line.
//!
//! The device sends what is typed, and gets a frame of exits, score and inventory after each room
//! description. The story, and the echo of the typing, stay on this screen.

use std::{
    io::{self, Read, Write},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use cresset_core::{Input, Role, Status, text};
use cresset_store::{Play, Restart};
use cresset_terminal::{Wake, forward_signals, plain::Printer};
use miette::{IntoDiagnostic, miette};
use serialport::{DataBits, SerialPort, StopBits};

use crate::output;

/// A device that takes nothing for this long has gone.
const PATIENCE: Duration = Duration::from_secs(10);
/// No command is longer, so noise on the line cannot fill the memory.
const LINE_LIMIT: usize = 1000;

/// The flags of `play` for a serial terminal.
#[derive(clap::Args)]
#[command(next_help_heading = "Serial terminal (adventures only)")]
pub struct Settings {
    /// Take commands from a keyboard on this serial port, and show exits, score and inventory on its display
    #[arg(long, value_name = "PORT", conflicts_with_all = ["script", "ui"])]
    serial: Option<String>,
    /// Its speed
    #[arg(long, default_value_t = 4800, requires = "serial", value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// Its data bits
    #[arg(long, value_name = "BITS", default_value_t = 8, requires = "serial", value_parser = clap::value_parser!(u8).range(5..=8))]
    data_bits: u8,
    /// Its parity
    #[arg(long, default_value = "none", requires = "serial")]
    parity: Parity,
    /// Its stop bits
    #[arg(long, value_name = "BITS", default_value_t = 2, requires = "serial", value_parser = clap::value_parser!(u8).range(1..=2))]
    stop_bits: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Parity {
    None,
    Odd,
    Even,
}

impl Settings {
    /// Opens the port, if one was named, for a game of this system.
    pub fn open(&self, system: &str) -> miette::Result<Option<Terminal>> {
        let Some(name) = &self.serial else {
            return Ok(None);
        };
        miette::ensure!(
            system == super::ROW.system.id,
            "only AKS adventures can be played with --serial"
        );
        let port = serialport::new(name, self.baud)
            .data_bits(DataBits::try_from(self.data_bits).unwrap_or(DataBits::Eight))
            .stop_bits(StopBits::try_from(self.stop_bits).unwrap_or(StopBits::Two))
            .parity(match self.parity {
                Parity::None => serialport::Parity::None,
                Parity::Odd => serialport::Parity::Odd,
                Parity::Even => serialport::Parity::Even,
            })
            .timeout(PATIENCE)
            .open()
            .map_err(|cause| {
                miette!(
                    help = "see that the device is plugged in, and that you may use it",
                    "cannot open {name}: {cause}"
                )
            })?;
        Ok(Some(Terminal {
            name: name.clone(),
            port,
            typed: Vec::new(),
        }))
    }
}

/// An open serial terminal.
pub struct Terminal {
    name: String,
    port: Box<dyn SerialPort>,
    /// The command so far.
    typed: Vec<u8>,
}

impl Terminal {
    /// Plays until the game ends, Ctrl-C is pressed or the device goes, and keeps the game.
    pub fn play(mut self, mut play: Play) -> miette::Result<()> {
        let played = self.converse(&mut play);
        play.close()?;
        played
    }

    fn gone(&self, cause: io::Error) -> miette::Report {
        miette!(
            help = "the game has been kept: plug the device in and run the same command to go on",
            "lost {}: {cause}",
            self.name
        )
    }

    fn converse(&mut self, play: &mut Play) -> miette::Result<()> {
        let (wake, wakes) = mpsc::channel();
        forward_signals(wake.clone()).into_diagnostic()?;
        let keyboard = self.port.try_clone().into_diagnostic()?;
        thread::spawn(move || listen(keyboard, &wake));
        // There is no one at this keyboard to ask, and the old progress is kept either way.
        if play.can_carry_over() {
            play.restart(Restart::CarryOver);
        }
        let mut screen = Printer::new(io::stdout()).wrapping();
        screen.remind(&mut play.session).into_diagnostic()?;
        let (mut shown_turn, mut answered) = (None, false);
        loop {
            let due = play.run();
            for paragraph in play
                .session
                .take_text()
                .iter()
                .filter(|said| said.role != Role::Command)
            {
                screen.print(paragraph).into_diagnostic()?;
            }
            screen.flush().into_diagnostic()?;
            if play.session.has_ended() {
                return Ok(());
            }
            if *play.session.status() == Status::Waiting && !std::mem::replace(&mut answered, true)
            {
                let game = play.session.game();
                if shown_turn.replace(game.turn()) != Some(game.turn()) {
                    self.port
                        .write_all(&game.picture_bytes().unwrap_or_default())
                        .map_err(|cause| self.gone(cause))?;
                }
                echo(format!("\n> {}", text::decode(&self.typed)).as_bytes())?;
            }
            match wakes.recv_timeout(
                due.into_iter()
                    .chain(play.upkeep())
                    .min()
                    .unwrap_or(Duration::MAX),
            ) {
                Ok(Wake::Input(Ok(byte))) => {
                    if let Some(line) = self.key(byte)? {
                        play.input(Input::Line(line));
                        answered = false;
                    }
                }
                Ok(Wake::Input(Err(cause))) => {
                    return echo(b"\n").and(Err(self.gone(cause)));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Wake::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    return echo(b"\n");
                }
            }
        }
    }

    /// Takes and echoes one byte, and gives the command that it completes.
    fn key(&mut self, byte: u8) -> miette::Result<Option<String>> {
        match byte {
            b'\r' => {
                return echo(b"\n\n")
                    .map(|()| Some(text::decode(&std::mem::take(&mut self.typed)).into()));
            }
            0x08 | 0x7F if !self.typed.is_empty() => {
                self.typed.pop();
                echo(b"\x08 \x08")?;
            }
            b' '..=b'~' | 0x80.. if self.typed.len() < LINE_LIMIT => {
                self.typed.push(byte);
                echo(&[if byte.is_ascii() { byte } else { b'?' }])?;
            }
            _ => {}
        }
        Ok(None)
    }
}

/// Passes on each byte as it comes, and then the reason why no more will.
fn listen(mut keyboard: Box<dyn SerialPort>, wake: &Sender<Wake<io::Result<u8>>>) {
    loop {
        let mut byte = [0];
        match keyboard.read_exact(&mut byte) {
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {}
            Ok(()) if wake.send(Wake::Input(Ok(byte[0]))).is_ok() => {}
            outcome => return drop(wake.send(Wake::Input(outcome.map(|()| byte[0])))),
        }
    }
}

/// Shows what is typed. A closed pipe is an error here, so that the game is still closed and kept.
fn echo(bytes: &[u8]) -> miette::Result<()> {
    output::send(bytes).into_diagnostic()
}
