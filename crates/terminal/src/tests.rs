//! The full-screen player, driven by keys and read back from a terminal in memory.

use cresset_core::testing::{SYSTEM, source};
use cresset_store::{Home, Library, Options, Play, Settings, Target, Watch};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{Terminal, backend::TestBackend};
use tempfile::TempDir;

use crate::{console::Screen, player::Player, shelf::Shelf, viewer::Viewer};

struct Desk {
    folder: TempDir,
    library: Library,
    settings: Settings,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let library = Library::new(Home::at(folder.path().join("home")), [SYSTEM]);
        Self {
            folder,
            library,
            settings: Settings::default(),
        }
    }

    fn open(&self, kind: &str) -> Play {
        let path = self.folder.path().join(kind);
        std::fs::write(&path, source(kind).bytes).unwrap();
        self.library
            .open(
                self.library.find(&Target::Files(vec![path])).unwrap(),
                Options::default(),
            )
            .unwrap()
    }

    fn player<'a>(&'a self, play: &'a mut Play) -> Player<'a> {
        Player::new(play, &self.library.home, &self.settings)
    }
}

fn shown_at(screen: &mut dyn Screen, columns: u16, rows: u16) -> String {
    screen.run();
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    terminal.backend().to_string()
}

fn shown(screen: &mut dyn Screen) -> String {
    shown_at(screen, 80, 24)
}

fn press(screen: &mut dyn Screen, keys: &[KeyCode]) {
    for &key in keys {
        screen.run();
        screen.handle(Event::Key(key.into()));
    }
}

fn enter(screen: &mut dyn Screen, line: &str) {
    press(
        screen,
        &line
            .chars()
            .map(KeyCode::Char)
            .chain([KeyCode::Enter])
            .collect::<Vec<_>>(),
    );
}

#[test]
fn a_line_is_recalled_completed_and_answered_beside_the_panels() {
    let desk = Desk::new();
    let mut play = desk.open("lines");
    let player = &mut desk.player(&mut play);
    enter(player, "4 apples");
    press(
        player,
        &[
            KeyCode::Up,
            KeyCode::Enter,
            KeyCode::Char('a'),
            KeyCode::Tab,
        ],
    );
    let screen = shown(player);
    assert!(
        screen.contains("Total 8.") && screen.contains("8 so far") && screen.contains("> apples"),
        "{screen}"
    );
}

#[test]
fn the_transcript_scrolls_back_to_its_start() {
    let desk = Desk::new();
    let mut play = desk.open("lines");
    let player = &mut desk.player(&mut play);
    (0..30).for_each(|_| enter(player, "1"));
    assert!(!shown(player).contains("Total 0."));
    press(player, &[KeyCode::PageUp; 9]);
    assert!(shown(player).contains("Total 0."));
}

#[test]
fn the_menus_save_load_and_rewind() {
    let desk = Desk::new();
    let mut play = desk.open("grid");
    let player = &mut desk.player(&mut play);
    press(player, &[KeyCode::Char('1'), KeyCode::F(6), KeyCode::Enter]);
    enter(player, "By the Well");
    press(
        player,
        &[KeyCode::Char('2'), KeyCode::Char('3'), KeyCode::F(7)],
    );
    assert!(shown(player).contains("Total 3."));
    press(player, &[KeyCode::Esc, KeyCode::F(6)]);
    assert!(shown(player).contains("Total 6.") && shown(player).contains("by the well"));
    press(player, &[KeyCode::Down, KeyCode::Enter, KeyCode::Enter]);
    assert!(shown(player).contains("Total 1."));
}

#[test]
fn a_click_reaches_the_grid() {
    let desk = Desk::new();
    let mut play = desk.open("grid");
    let player = &mut desk.player(&mut play);
    shown(player);
    player.handle(Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: 12,
        row: 3,
        modifiers: KeyModifiers::NONE,
    }));
    let screen = shown(player);
    assert!(
        screen.contains("Total 12.") && screen.contains("Over 12,3."),
        "{screen}"
    );
}

#[test]
fn every_screen_survives_any_size() {
    let desk = Desk::new();
    let resize = |screen: &mut dyn Screen| {
        for (columns, rows) in [
            (1, 0),
            (1, 1),
            (3, 2),
            (20, 5),
            (2, 50),
            (79, 23),
            (300, 90),
        ] {
            assert_eq!(
                shown_at(screen, columns, rows).lines().count(),
                usize::from(rows)
            );
        }
    };
    for kind in ["lines", "grid", "picture"] {
        let mut play = desk.open(kind);
        let player = &mut desk.player(&mut play);
        enter(player, "9");
        for key in [
            KeyCode::F(5),
            KeyCode::F(1),
            KeyCode::F(2),
            KeyCode::F(3),
            KeyCode::F(6),
            KeyCode::Enter,
            KeyCode::F(7),
            KeyCode::Esc,
        ] {
            press(player, &[key]);
            resize(player);
        }
    }
    resize(&mut Shelf::new(
        &desk.library,
        &desk.settings,
        Some("Trouble.".into()),
    ));
}

#[test]
fn a_finished_game_is_in_the_library_to_watch() {
    let desk = Desk::new();
    let mut play = desk.open("grid");
    press(
        &mut desk.player(&mut play),
        &"34q ".chars().map(KeyCode::Char).collect::<Vec<_>>(),
    );
    drop(play);
    assert!(shown(&mut Shelf::new(&desk.library, &desk.settings, None)).contains("Watch 20"));
    let (title, replay) = desk
        .library
        .replay(&desk.library.home.recordings()[0])
        .unwrap();
    let viewer = &mut Viewer::new(Watch::new(title, replay), &desk.settings);
    press(viewer, &[KeyCode::Char(' '), KeyCode::End]);
    assert!(shown(viewer).contains("Total 7."));
    press(viewer, &[KeyCode::Left, KeyCode::Left]);
    assert!(shown(viewer).contains("Total 3."));
}

#[test]
fn leaving_a_game_that_cannot_be_kept_asks_first() {
    let desk = Desk::new();
    let home = desk.library.home.path();
    std::fs::write(home, "a file in the way").unwrap();
    let mut play = desk.open("grid");
    let player = &mut desk.player(&mut play);
    press(player, &[KeyCode::Char('7'), KeyCode::F(10)]);
    assert!(shown(player).contains("has not been kept") && !player.is_done());
    std::fs::remove_file(home).unwrap();
    press(player, &[KeyCode::Enter]);
    assert!(player.is_done());
    assert_eq!(desk.library.in_progress().len(), 1);
}

/// The test runs itself again inside tmux, and there it panics with the terminal taken over.
#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_panic() {
    struct Doomed;
    impl Screen for Doomed {
        fn draw(&mut self, _: &mut ratatui::Frame) {}
        fn upkeep(&mut self) -> Option<std::time::Duration> {
            panic!("the game fell over")
        }
        fn handle(&mut self, _: Event) {}
        fn wants_mouse(&self) -> bool {
            true
        }
        fn is_done(&self) -> bool {
            false
        }
    }
    if std::env::var_os("DOOMED").is_some() {
        return crate::Console::open().unwrap().run(&mut Doomed).unwrap();
    }
    let folder = TempDir::new().unwrap();
    let tmux = |arguments: &[&str]| {
        let mut command = std::process::Command::new("tmux");
        command
            .args(["-f", "/dev/null", "-S"])
            .arg(folder.path().join("tmux"));
        String::from_utf8(command.args(arguments).output().unwrap().stdout).unwrap()
    };
    let inside = format!(
        "DOOMED=1 '{}' --ignored --nocapture after_a_panic; stty -a; tmux wait-for -S over; read line",
        std::env::current_exe().unwrap().display()
    );
    tmux(&[
        "new", "-d", "-x", "200", "-y", "200", &inside, ";", "wait-for", "over",
    ]);
    let screen = tmux(&["run", "sleep 1", ";", "capture-pane", "-p"]);
    let modes = tmux(&[
        "display",
        "-p",
        "#{alternate_on} #{cursor_flag} #{mouse_any_flag}",
    ]);
    tmux(&["kill-server"]);
    assert_eq!(modes.trim(), "0 1 0");
    for wanted in ["\nthe game fell over", " icanon ", " echo "] {
        assert!(screen.contains(wanted), "{screen}");
    }
}
