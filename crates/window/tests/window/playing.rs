use cresset_store::Theme;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;

#[test]
fn a_game_is_opened_played_saved_rewound_and_resumed() {
    let mut window = Window::new();
    window.click("Open…");
    window.enter(&window.folder.path().join("lines").to_string_lossy());
    window.enter("2");
    window.click("Saves");
    window.enter("by the well");
    window.enter("3");
    window.enter("4");
    assert!(window.shows("9 so far"));

    window.click("Rewind");
    assert!(window.shows("5 so far") && !window.shows("Total 9."));
    window.click("Play from here");
    window.enter("1");

    let mut window = window.reopen();
    assert!(window.shows("Last played just now"));
    window.click("Continue lines");
    assert!(window.shows("6 so far") && window.shows("Total 5."));
    window.click("Saves");
    window.click("Load");
    assert!(window.shows("2 so far"));
}

#[test]
fn the_timeline_is_dragged_and_the_present_is_still_there() {
    let mut window = Window::new();
    window.drop_file("picture");
    window.type_text("1111111111");
    window.click("Rewind");
    let track = window.ui.get_by_label("Timeline").rect();
    window
        .ui
        .drag_at(track.right_center() - egui::vec2(20.0, 0.0));
    window.ui.hover_at(track.left_center());
    window.ui.drop_at(track.left_center());
    window.settle();
    window.ui.get_by_label("0 so far");
    window.click("Back to now");
    window.ui.get_by_label("10 so far");
}

#[test]
fn the_grid_reports_hover_and_clicks() {
    let mut window = Window::new();
    window.click("Play Tally");
    let grid = window.ui.get_by_label_contains("Total 0.").rect();
    window.ui.hover_at(grid.min + egui::vec2(35.0, 45.0));
    window.settle();
    assert!(window.shows("Over 3,2."));
    window.ui.drag_at(grid.min + egui::vec2(35.0, 45.0));
    window.ui.drop_at(grid.min + egui::vec2(35.0, 45.0));
    window.settle();
    assert!(window.shows("Total 3."));
}

#[test]
fn the_keys_that_games_need_reach_the_game() {
    let mut window = Window::new();
    window.click("Play Tally");
    window.press(&[
        Key::Tab,
        Key::Enter,
        Key::Escape,
        Key::ArrowDown,
        Key::Tab,
        Key::Enter,
    ]);
    window
        .ui
        .key_press_modifiers(Modifiers::CTRL | Modifiers::COMMAND, Key::O);
    window.ui.event(Event::Copy);
    window.settle();
    window.type_text("q");
    window.click("‹ Library");
    let (_, replay) = window
        .library
        .replay(&window.library.home.recordings()[0])
        .unwrap();
    assert_eq!(replay.timeline().length(), 9);
}

#[test]
fn the_keyboard_alone_gets_from_the_library_to_the_settings() {
    let mut window = Window::new();
    window.press(&[Key::Enter]);
    window.type_text("7");
    window.press(&[Key::F5]);
    window.type_text("1");
    window.press(&[Key::F9, Key::F3]);
    assert!(window.shows("Total 7.") && !window.shows("so far"));
    window.press(&[Key::F2]);
    for _ in 0..20 {
        if window.ui.get_by_label("Settings").is_focused() {
            break;
        }
        window.press(&[Key::Tab]);
    }
    window.press(&[Key::Enter, Key::Tab, Key::Tab, Key::Space, Key::Escape]);
    let settings = window.library.settings().unwrap();
    assert_eq!((settings.theme, settings.panels), (Theme::Light, false));
}

#[test]
fn lines_typed_within_one_frame_stay_apart_and_can_be_recalled() {
    let mut window = Window::new();
    window.drop_file("lines");
    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.ui.input_mut().events.extend([
        Event::Text("2".into()),
        enter.clone(),
        Event::Text("3".into()),
        enter,
    ]);
    window.settle();
    window.press(&[Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    assert!(window.shows("7 so far"));
}

#[test]
fn a_finished_game_is_watched_with_pause_step_and_seek() {
    let mut window = Window::new();
    window.click("Play Tally");
    window.type_text("123q");
    window.click("Leave");
    window.ui.get_by_label_contains("▶").click();
    window.settle();
    window.press(&[Key::ArrowLeft, Key::End]);
    assert!(window.shows("Total 6."));
    window.press(&[Key::Home]);
    (0..3).for_each(|_| window.click("Step"));
    assert!(window.shows("Total 3.") && window.shows("Play"));
    window.click("Back");
    assert!(window.shows("Total 1."));
}

#[test]
fn an_unknown_file_is_told_what_it_looks_like() {
    let mut window = Window::new();
    window.drop_file("photo");
    assert!(window.shows("image/jpeg"));
}
