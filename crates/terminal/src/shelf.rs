//! The library in a terminal.

use std::path::PathBuf;

use cresset_core::{
    Key, System,
    text::{printable, wrap},
};
use cresset_store::{Action, Library, Options, Settings, Target, Watch, ago, explain};
use crossterm::event::Event;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin},
    text::{Line, Text},
};

use crate::{
    console::{Console, Screen},
    keys,
    menu::{Item, Menu, frame_box},
    player::Player,
    prompt::Prompt,
    theme::Theme,
    viewer::Viewer,
};

/// How many finished games are offered to watch.
const RECORDINGS: usize = 3;

#[derive(Clone)]
pub enum Pick {
    Play(Target),
    Watch(PathBuf),
    Open,
}

/// Improves the error for files that hold no game, as they may be something else that Cresset opens.
pub type Advise = fn(miette::Report, &[PathBuf]) -> miette::Report;

/// The list of what can be opened.
pub struct Shelf<'a> {
    settings: &'a Settings,
    /// Each choice, with a few lines about it.
    menu: Menu<(Pick, String)>,
    path: Option<Prompt>,
    /// Why the last thing could not be opened.
    trouble: Option<String>,
    pub picked: Option<Pick>,
    done: bool,
}

/// Shows the library, and each thing that is picked from it, until the player leaves.
pub fn browse(
    console: &mut Console,
    library: &Library,
    settings: &Settings,
    advise: Advise,
) -> miette::Result<()> {
    let mut outcome = Ok(());
    while !console.is_stopped() {
        let mut shelf = Shelf::new(library, settings, outcome.err().as_ref().map(explain));
        console.run(&mut shelf)?;
        let Some(pick) = shelf.picked else {
            return Ok(());
        };
        outcome = open(console, library, settings, advise, pick);
    }
    outcome
}

fn open(
    console: &mut Console,
    library: &Library,
    settings: &Settings,
    advise: Advise,
    pick: Pick,
) -> miette::Result<()> {
    match pick {
        Pick::Play(target) => {
            let found = library.find(&target).map_err(|error| match &target {
                Target::Files(paths) => advise(error, paths),
                Target::BuiltIn(_) => error,
            })?;
            let mut play = library.open(found, Options::default())?;
            console.run(&mut Player::new(&mut play, &library.home, settings))?;
            play.close()
        }
        Pick::Watch(path) => {
            let (title, replay) = library.replay(&path)?;
            console.run(&mut Viewer::new(Watch::new(title, replay), settings))
        }
        Pick::Open => Ok(()),
    }
}

fn card(system: &System) -> String {
    let offered = system
        .offered_at
        .map(|place| format!("\n{place}"))
        .unwrap_or_default();
    format!("{}\nNeeds: {}{offered}", system.summary, system.needs)
}

fn items(library: &Library) -> Vec<Item<(Pick, String)>> {
    let going = library.in_progress();
    let mut items = Vec::from_iter(going.iter().map(|game| {
        let about = format!("Go on where you left off.\n{}", game.entry.paths.join("\n"));
        Item::new(
            format!("Continue {}", game.entry.title),
            ago(game.latest.at),
            (Pick::Play(game.entry.target()), about),
        )
    }));
    items.extend(library.unstarted(&going).into_iter().map(|game| {
        Item::new(
            format!("Play {}", game.title),
            "built in",
            (
                Pick::Play(Target::BuiltIn(game.name.into())),
                game.summary.into(),
            ),
        )
    }));
    items.push(Item::new(
        "Open a file, a folder or a zip",
        "",
        (
            Pick::Open,
            "Type its path, or drop it on the terminal.".into(),
        ),
    ));
    items.extend(
        library
            .home
            .recordings()
            .into_iter()
            .take(RECORDINGS)
            .map(|path| {
                let name = path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                Item::new(
                    format!("Watch {name}"),
                    "recording",
                    (Pick::Watch(path), "A finished game.".into()),
                )
            }),
    );
    items.extend(library.systems().iter().map(|system| {
        Item::new(
            format!("About {}", system.name),
            "",
            (Pick::Open, card(system)),
        )
    }));
    items
}

pub fn listing(library: &Library) -> String {
    let going = library.in_progress().into_iter().map(|game| {
        format!(
            "In progress: {} ({})\n",
            game.entry.title,
            ago(game.latest.at)
        )
    });
    let built_in = library
        .built_in()
        .map(|game| format!("cresset play {}\n  {}\n", game.name, game.summary));
    let cards = library.systems().iter().map(|system| {
        format!(
            "\n{}\n  {}\n",
            system.name,
            card(system).replace('\n', "\n  ")
        )
    });
    going
        .chain(built_in)
        .chain(cards)
        .chain(["\n`cresset --help` lists the commands.\n".to_owned()])
        .collect()
}

impl<'a> Shelf<'a> {
    pub fn new(library: &Library, settings: &'a Settings, trouble: Option<String>) -> Self {
        Self {
            settings,
            menu: Menu::new("", "", items(library)),
            path: None,
            trouble,
            picked: None,
            done: false,
        }
    }
}

impl Screen for Shelf<'_> {
    fn draw(&mut self, screen: &mut Frame) {
        let (theme, whole) = (Theme::of(self.settings), screen.area());
        screen.buffer_mut().set_style(whole, theme.plain());
        let page = whole
            .centered_horizontally(Constraint::Max(84))
            .inner(Margin::new(2, 1));
        let about = self
            .trouble
            .as_deref()
            .or(self.menu.selected().map(|(_, about)| about.as_str()))
            .unwrap_or_default();
        let about: Text = wrap(&printable(about), page.width.into())
            .into_iter()
            .map(|line| line.into_owned())
            .collect();
        let heights = [
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length((about.height() as u16).clamp(5, 12)),
            Constraint::Length(1),
        ];
        let [title, list, text, hints] = Layout::vertical(heights).areas(page);
        screen.render_widget(Line::styled("Cresset", theme.heading()), title);
        self.menu.draw_items(screen, list, theme);
        screen.render_widget(
            about.style(theme.ink(if self.trouble.is_some() {
                cresset_core::Ink::LightRed
            } else {
                cresset_core::Ink::Cyan
            })),
            text,
        );
        screen.render_widget(
            Line::styled("arrows move, Return opens, Esc leaves", theme.faint()),
            hints,
        );
        if let Some(prompt) = &self.path {
            let area = frame_box(screen, theme, "Open", "Return opens, Esc closes", 70, 1);
            prompt.draw(screen, area, theme.plain(), true);
        }
    }

    fn handle(&mut self, event: Event) {
        let key = keys::key(&event);
        self.trouble.take_if(|_| key.is_some());
        // A file dropped on a terminal arrives as a paste.
        if matches!(event, Event::Paste(_)) {
            self.path.get_or_insert_default();
        }
        match (&mut self.path, key) {
            (Some(_), Some(Key::Esc)) => self.path = None,
            (_, Some(Key::Ctrl('c'))) | (None, Some(Key::Esc | Key::Char('q'))) => self.done = true,
            _ if keys::hotkey(&event) == Some(self.settings.hotkey(Action::Leave)) => {
                self.done = true
            }
            (Some(prompt), _) => {
                let paths = prompt
                    .handle(&event, None)
                    .map(|typed| cresset_store::typed_paths(&typed))
                    .filter(|paths| !paths.is_empty());
                self.picked = paths.map(|paths| match paths.as_slice() {
                    [path] if cresset_store::is_recording(path) => Pick::Watch(path.clone()),
                    _ => Pick::Play(Target::Files(paths)),
                });
            }
            (None, Some(key)) => match self.menu.press(key) {
                Some((Pick::Open, _)) => self.path = Some(Prompt::default()),
                picked => self.picked = picked.map(|(pick, _)| pick),
            },
            (None, None) => {}
        }
    }

    fn is_done(&self) -> bool {
        self.done || self.picked.is_some()
    }
}
