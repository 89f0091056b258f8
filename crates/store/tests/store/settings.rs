use std::fs;

use cresset_core::Key;
use cresset_store::{Action, Hotkey, Settings, Theme};

use super::{Machine, press, total};

fn read(machine: &Machine, text: &str) -> miette::Result<Settings> {
    fs::create_dir_all(machine.library.home.path()).unwrap();
    fs::write(machine.library.home.settings_path(), text).unwrap();
    machine.library.settings()
}

#[test]
fn a_mistake_names_its_line() {
    let machine = Machine::new();
    for (text, line) in [
        ("mute = true\nvolume = 101", 2),
        ("\n\ncolur_blind = true", 3),
        ("theme = dark", 1),
        ("[keys.session]\nhelp = 'F11'\nmenu = 'Esc'", 3),
        ("[keys.session]\nhelp = 'F5'", 2),
        ("[keys.game.tally]\nfive = 'x'\nfiev = 'y'", 3),
        ("\n[keys.game.tlaly]", 2),
    ] {
        let error = read(&machine, text).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("line {line} ")),
            "{text}: {error}"
        );
    }
}

#[test]
fn letter_case_and_line_endings_make_no_difference() {
    let settings = read(&Machine::new(), "theme = 'Light'\rspeed = 'ORIGINAL'\r").unwrap();
    assert_eq!(
        (settings.theme, settings.speed),
        (Theme::Light, cresset_core::Speed::Original)
    );
}

#[test]
fn keys_are_rebound() {
    let machine = Machine::new();
    let settings = read(
        &machine,
        "\u{feff}[keys.session]\r\nhelp = 'alt+h'\r\n[keys.game.tally]\r\nfive = 'Tab'\r\n",
    )
    .unwrap();
    assert_eq!(
        (
            settings.action(Hotkey::Alt('h')),
            settings.action(Hotkey::Function(1))
        ),
        (Some(Action::Help), None)
    );
    let mut play = machine.play("");
    play.press(Key::Tab, &settings);
    assert_eq!(total(&press(play, "")), "Total 5.");
}

#[test]
fn a_change_keeps_the_players_comments() {
    let machine = Machine::new();
    let before = read(
        &machine,
        "# mine\nvolume = 10 # quiet\n[keys.session]\nhelp = 'F11'\n",
    )
    .unwrap();
    let mut after = before.clone();
    (after.volume, after.theme) = (20, Theme::Light);
    machine
        .library
        .home
        .change_settings(&before, &after)
        .unwrap();
    let text = fs::read_to_string(machine.library.home.settings_path()).unwrap();
    assert_eq!(
        text,
        "# mine\nvolume = 20 # quiet\ntheme = \"light\"\n[keys.session]\nhelp = 'F11'\n"
    );
}
