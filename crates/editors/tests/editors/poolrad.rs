//! The Pool of Radiance editor.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use cresset_editors::{
    SaveFormat,
    poolrad::{Entry, Keeper, PoolradEditor},
};
use cresset_poolrad::{Coin, Condition, Progress, Save, diff, find, sample};
use cresset_store::Overwrite;
use cresset_window::Editor;
use egui::{Key, Modifiers};
use egui_kittest::{Harness, kittest::Queryable};

use crate::user::User;

#[derive(Default)]
struct Kept(Mutex<Option<Save>>);

impl Keeper for Kept {
    fn write(&self, save: &Save, _: usize, _: &Path, _: Overwrite) -> miette::Result<()> {
        self.0.lock().unwrap().replace(save.clone());
        Ok(())
    }
}

type Window = Harness<'static, PoolradEditor>;

fn beacon() -> Save {
    find(sample::in_macbinary().unwrap(), None)
        .pick(None)
        .unwrap()
        .save
        .unwrap()
}

fn open(names: &[&str]) -> (Window, Arc<Kept>) {
    let kept = Arc::new(Kept::default());
    let entry = |name: &&str| Entry {
        name: name.to_string(),
        summary: String::new(),
        save: Some((beacon(), kept.clone())),
        formats: vec![SaveFormat::file("A copy", Path::new("Beacon.bin"))],
    };
    let editor = PoolradEditor::new("Saves.dsk".to_owned(), names.iter().map(entry).collect());
    let show = |ui: &mut egui::Ui, editor: &mut PoolradEditor| drop(editor.show(ui));
    (
        // The window brings fonts of its own, which have the arrow.
        Harness::builder()
            .allow_missing_glyphs()
            .with_size([1280.0, 720.0])
            .build_ui_state(show, editor),
        kept,
    )
}

/// Types over a field, a letter to a frame.
fn fill(window: &mut Window, field: &str, text: &str) {
    window.get_by_label(field).focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    for letter in text.chars() {
        window.event(egui::Event::Text(letter.to_string()));
        window.run_steps(2);
    }
    window.key_press(Key::Enter);
    window.run_steps(3);
}

fn save(window: &Window) -> &Save {
    window.state().current().unwrap()
}

fn changes(window: &Window) -> String {
    diff(&beacon(), save(window))
        .iter()
        .map(|change| format!("{change}\n"))
        .collect()
}

#[test]
fn changes_are_shown_before_they_are_saved() {
    let (mut window, kept) = open(&["Beacon"]);
    fill(&mut window, "Set DEX", "18");
    fill(&mut window, "Set gold", "300");
    assert!(window.state().has_unsaved_changes());
    window.press("Save");
    window.get_by_label("AC 2 → -1");
    window.get_by_label("Tamsin: AC 2 → -1");
    assert!(kept.0.lock().unwrap().is_none());
    // The window goes on being drawn while a slow save is held up.
    let held_up = kept.0.lock().unwrap();
    window.press("Save here");
    window.get_by_label("Saving…");
    assert!(window.state().has_unsaved_changes());
    drop(held_up);
    while window.query_by_label("Saving…").is_some() {
        window.step();
    }
    assert_eq!(
        kept.0.lock().unwrap().as_ref().unwrap().party()[0].money(Coin::Gold),
        300
    );
    assert!(!window.state().has_unsaved_changes());
}

#[test]
fn a_figure_that_is_typed_through_leaves_no_trace_and_is_one_step() {
    let (mut window, _) = open(&["Beacon"]);
    fill(&mut window, "Set maximum hit points", "100");
    assert_eq!(changes(&window), "Tamsin: maximum hit points 38 -> 100\n");
    window.press("Undo");
    assert!(!window.state().has_unsaved_changes());
    fill(&mut window, "Set name", "Tam Lin");
    assert_eq!(changes(&window), "Tam Lin: name Tamsin -> Tam Lin\n");
}

#[test]
fn every_page_edits() {
    let (mut window, _) = open(&["Beacon"]);
    window.press("Heal the party");
    assert_eq!(save(&window).party()[1].condition(), Some(Condition::Okay));
    window.press("Choose Hobb Ironside");
    window.press("Move up");
    window.press("Inventory");
    window.press("Identify Broad Sword -2 Cursed");
    window.press("Uncurse Broad Sword -2 Cursed");
    fill(&mut window, "Search items", "dagger +2");
    window.press("Add Dagger +2");
    window.press("Ready Dagger +2");
    window.press("Choose Sister Maud");
    window.press("Spells");
    window.press("Memorise Silence 15' Radius");
    window.press("Quests");
    window.press("Set Clear Kovel Mansion");
    window.press("paid");
    let changes = changes(&window);
    for words in [
        "-> Hobb Ironside, Tamsin",
        "Hobb Ironside: gained Dagger +2",
        "Hobb Ironside: THAC0 17 -> 15",
        "cursed yes -> no",
        "memorised Silence",
    ] {
        assert!(changes.contains(words), "{changes}");
    }
    assert_eq!(
        save(&window).world().unwrap().quests().nth(12).unwrap().2,
        Progress::PAID
    );
}

#[test]
fn a_refusal_is_explained() {
    let (mut window, _) = open(&["Beacon"]);
    window.press("Inventory");
    window.press("Ready Short Bow");
    window.get_by_label_contains("no hand free");
    assert!(!window.state().has_unsaved_changes());
}

#[test]
fn one_of_several_saves_is_chosen_first() {
    let (mut window, _) = open(&["Monday", "Tuesday"]);
    assert!(window.state().current().is_none());
    window.press("Tuesday");
    assert_eq!(
        window.state().title(),
        "Pool of Radiance: Tuesday in Saves.dsk"
    );
}
