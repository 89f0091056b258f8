//! Choosing a front end, and handing it a game, a recording or the library.

use std::io::{self, IsTerminal};

use cresset_store::{Audience, Play, Watch};
use cresset_terminal::plain;

use crate::{output, systems, window};

/// A front end.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Ui {
    /// A window, with sound
    Window,
    /// The whole terminal
    Terminal,
    /// Plain lines, for pipes and screen readers
    Plain,
}

impl Ui {
    /// The front end to use: the one asked for, or else the best that there is.
    pub fn choose(asked: Option<Self>) -> Self {
        asked.unwrap_or_else(|| {
            if input_is_piped() {
                Self::Plain
            } else {
                Self::for_screen()
            }
        })
    }

    /// The best front end, whatever standard input is.
    pub fn for_screen() -> Self {
        let capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        if has_display() {
            Self::Window
        } else if capable && io::stdin().is_terminal() && io::stdout().is_terminal() {
            Self::Terminal
        } else {
            Self::Plain
        }
    }

    /// Who a game in this front end is played by.
    pub fn audience(self) -> Audience {
        match self {
            Self::Plain if io::stdin().is_terminal() => Audience::Lines,
            Self::Plain => Audience::Pipe,
            _ => Audience::Screen,
        }
    }

    /// Plays a game until the player leaves, and keeps it.
    pub fn play(self, mut play: Play) -> miette::Result<()> {
        let played = match (self, self.audience()) {
            (Self::Window, _) => return window::play(play),
            (Self::Terminal, _) => {
                let library = systems::library()?;
                cresset_terminal::play(&mut play, &library.home, &library.settings()?)
            }
            (Self::Plain, Audience::Pipe) => plain::run_piped(&mut play, io::stdin(), io::stdout()),
            (Self::Plain, _) => {
                play.speed = systems::library()?.settings()?.speed;
                plain::run(&mut play)
            }
        };
        // Losing progress matters more than whatever ended play, so it is the error reported.
        play.close()?;
        played
    }

    /// Shows a recording on a screen.
    pub fn watch(self, watch: Watch) -> miette::Result<()> {
        match self {
            Self::Window => window::watch(watch),
            _ => cresset_terminal::watch(watch, &systems::library()?.settings()?),
        }
    }
}

/// Opens the library.
pub fn library() -> miette::Result<()> {
    let library = systems::library()?;
    match Ui::for_screen() {
        Ui::Window => window::library(),
        Ui::Terminal => {
            cresset_terminal::library(&library, &library.settings()?, systems::with_advice)
        }
        Ui::Plain => output::print(
            cresset_core::text::printable(&cresset_terminal::listing(&library)).as_bytes(),
        ),
    }
}

/// A desktop's launcher gives a program no input at all, which is not the same as a pipe or a file.
fn input_is_piped() -> bool {
    #[cfg(unix)]
    {
        use std::os::{fd::AsFd, unix::fs::FileTypeExt};
        let input = io::stdin()
            .as_fd()
            .try_clone_to_owned()
            .and_then(|input| std::fs::File::from(input).metadata());
        input.is_ok_and(|input| !input.file_type().is_char_device())
    }
    #[cfg(not(unix))]
    !io::stdin().is_terminal()
}

/// Whether to expect a desktop.
pub fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let desktop = if cfg!(any(windows, target_os = "macos")) {
        !set("SSH_CONNECTION")
    } else {
        set("DISPLAY") || set("WAYLAND_DISPLAY")
    };
    cfg!(feature = "window") && desktop
}
