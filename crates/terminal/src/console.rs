//! The terminal itself: taking it over, giving it back however the program ends, and the event loop.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        Event,
    },
    execute,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use miette::{IntoDiagnostic, miette};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};

/// Events that follow a drawing this closely are taken together.
const BURST: Duration = Duration::from_millis(10);

/// Something that fills the terminal.
pub trait Screen {
    /// Does what is due before drawing, and says how long until more will be.
    fn run(&mut self) -> Option<Duration> {
        None
    }

    fn draw(&mut self, frame: &mut Frame);

    /// Does what can wait until the screen is drawn, and says how long until more is due.
    fn upkeep(&mut self) -> Option<Duration> {
        None
    }

    fn handle(&mut self, event: Event);

    /// Capturing the mouse stops the terminal selecting text, so only a grid does.
    fn wants_mouse(&self) -> bool {
        false
    }

    fn is_done(&self) -> bool;
}

/// What the event loop is woken by.
pub enum Wake<T> {
    /// Something arrived.
    Input(T),
    /// A signal asked the program to end, or the input has gone.
    Stop,
}

/// Sends [`Wake::Stop`] on Ctrl-C, `kill` or a closed terminal, so that the game is kept first.
pub fn forward_signals<T: Send + 'static>(wake: Sender<Wake<T>>) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::spawn(move || signals.forever().try_for_each(|_| wake.send(Wake::Stop)));
    }
    #[cfg(not(unix))]
    drop(wake);
    Ok(())
}

/// The terminal, in raw mode on its alternate screen until this is dropped.
pub struct Console {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    /// Asks the reading thread to wait this long for one event. Between requests it leaves the
    /// input alone, so that the terminal can be asked about its graphics.
    requests: Sender<Duration>,
    wakes: Receiver<Wake<Option<Event>>>,
    mouse: bool,
    stopped: bool,
}

impl Console {
    pub fn open() -> miette::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(miette!(
                help = "use `--ui plain` with a pipe or a file",
                "standard output is not a terminal"
            ));
        }
        Self::take_over().into_diagnostic()
    }

    fn take_over() -> io::Result<Self> {
        let (wake, wakes) = mpsc::channel();
        let (requests, timeouts) = mpsc::channel();
        forward_signals(wake.clone())?;
        // Reading from a terminal that has been closed may never return, hence the thread.
        thread::spawn(move || {
            timeouts.into_iter().try_for_each(|timeout| {
                let event =
                    event::poll(timeout).and_then(|ready| ready.then(event::read).transpose());
                wake.send(event.map_or(Wake::Stop, Wake::Input))
            })
        });
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 16,
            io::stdout(),
        )))?;
        let console = Self {
            terminal,
            requests,
            wakes,
            mouse: false,
            stopped: false,
        };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)?;
        Ok(console)
    }

    /// Whether a signal has asked the program to end.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Shows a screen until it is done.
    pub fn run(&mut self, screen: &mut dyn Screen) -> miette::Result<()> {
        let mut drawn: Option<Instant> = None;
        while !self.stopped {
            let due = screen.run();
            if screen.is_done() {
                break;
            }
            // Keys that are already waiting, from a paste or a slow link, are not each drawn for.
            if due.is_none()
                && drawn.is_some_and(|at| at.elapsed() < BURST)
                && self.wait(screen, Duration::ZERO)
            {
                continue;
            }
            self.draw(screen).into_diagnostic()?;
            drawn = Some(Instant::now());
            let timeout = due.into_iter().chain(screen.upkeep()).min();
            self.wait(screen, timeout.unwrap_or(Duration::from_secs(3600)));
        }
        Ok(())
    }

    fn draw(&mut self, screen: &mut dyn Screen) -> io::Result<()> {
        self.terminal.draw(|frame| screen.draw(frame))?;
        match (
            std::mem::replace(&mut self.mouse, screen.wants_mouse()),
            self.mouse,
        ) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Hands the screen one event, if one comes in time.
    fn wait(&mut self, screen: &mut dyn Screen, timeout: Duration) -> bool {
        let wake = self
            .requests
            .send(timeout)
            .ok()
            .and_then(|()| self.wakes.recv().ok());
        match wake.unwrap_or(Wake::Stop) {
            Wake::Input(Some(event)) => screen.handle(event),
            Wake::Input(None) => return false,
            Wake::Stop => self.stopped = true,
        }
        true
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        give_back();
    }
}

/// A terminal that has gone cannot be restored, so failures are ignored.
fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            DisableBracketedPaste,
            LeaveAlternateScreen,
            Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
