//! The editor of Bloodwych's characters.

use std::path::Path;

use cresset_bloodwych::{Art, Cast, Part, Piece, View, sample};
use cresset_core::Source;
use cresset_editors::bloodwych::Workshop;
use cresset_window::Editor;
use egui::{Key, Pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::user::User;

fn open(original: &Path) -> Harness<'static, Workshop> {
    let files = sample().to_project().unwrap().into_iter();
    let sources: Vec<Source> = files
        .map(|(name, bytes)| Source::new(name, bytes))
        .collect();
    let show = |ui: &mut egui::Ui, workshop: &mut Workshop| drop(workshop.show(ui));
    let workshop = Workshop::open(original, &sources).unwrap();
    Harness::builder()
        .with_size([1280.0, 680.0])
        .build_ui_state(show, workshop)
}

/// The middle of a cell of a widget that is so many cells across.
fn cell(editor: &Harness<'_, Workshop>, widget: &str, across: f32, [x, y]: [u8; 2]) -> Pos2 {
    let rect = editor.get_by_label(widget).rect();
    rect.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * rect.width() / across
}

#[test]
fn a_new_character_is_dressed_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = open(&folder.path().join("mod"));
    for widget in [
        "Character 2 Knight",
        "New character",
        "Head 5",
        "Body 4",
        "Torso ink 2",
        "Colour 6",
    ] {
        editor.press(widget);
    }
    let mut expected = sample();
    let new = expected.add_character(2).unwrap();
    (expected.characters[new].head, expected.characters[new].body) = (5, 4);
    expected.characters[new].inks[Piece::Torso as usize][1] = 6;
    assert_eq!(editor.state().cast(), &expected);

    assert!(editor.state().has_unsaved_changes());
    editor.state_mut().save();
    editor.run_steps(3);
    editor.press("Save here");
    assert!(!editor.state().has_unsaved_changes());
    let saved = cresset_store::read_sources(&[folder.path().join("mod-edited")]).unwrap();
    assert_eq!(Cast::from_project(&saved).unwrap(), expected);

    (0..4).for_each(|_| editor.press("Undo"));
    assert_eq!(editor.state().cast(), &sample());
}

#[test]
fn painting_says_who_shares_the_part_and_can_spare_them() {
    let mut editor = open(Path::new("mod"));
    editor.press("Paint");
    editor.get_by_label("Changing head 0 also changes character 10.");
    editor.press("Give this character its own copy");
    editor.get_by_label("No other character uses head 6.");
    editor.press("Distance 1, facing right");
    editor.press("Ink 3");
    let stroke = [[0, 0], [3, 0]].map(|pixel| cell(&editor, "Picture", 16.0, pixel));
    editor.drag(&stroke);
    let cast = editor.state().cast();
    assert_eq!(
        cast.sprites(Art::Head(6)).unwrap()[4].rows()[0][..5],
        [8, 8, 8, 8, 15]
    );
    assert_eq!(
        sample().diff(cast).look_different.to_string(),
        "character 0"
    );

    editor.press("Legs");
    editor.press("Give this character its own copy");
    editor.get_by_label_contains("No other character uses legs-");
}

#[test]
fn parts_are_dragged_and_nudged_but_not_to_where_the_game_hangs() {
    let mut editor = open(Path::new("mod"));
    let head = |editor: &Harness<'_, Workshop>| {
        editor
            .state()
            .cast()
            .place(&View::of(0))
            .unwrap()
            .find(|placed| placed.part == Part::Head)
            .unwrap()
            .at
    };
    editor.press("Layout");
    editor
        .get_by_label("Changing the standard layout also changes characters 1, 2, 4-6, 8, 9, 11.");
    assert_eq!(head(&editor), [56, 21]);
    let path = [[28, 26], [29, 25], [31, 22]].map(|pixel| cell(&editor, "Stage", 56.0, pixel));
    editor.drag(&path);
    assert_eq!(head(&editor), [59, 17]);
    editor.key_press(Key::ArrowLeft);
    editor.run_steps(2);
    assert_eq!(head(&editor), [58, 17]);

    let path = [[30, 22], [30, 0]].map(|pixel| cell(&editor, "Stage", 56.0, pixel));
    editor.drag(&path);
    assert_eq!(head(&editor), [58, 17]);
    editor.get_by_label_contains("The game would hang");
    editor.press("Undo");
    editor.press("Undo");
    assert_eq!(editor.state().cast(), &sample());
}
