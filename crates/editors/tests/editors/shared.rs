//! The desk and the canvas, in the smallest editor that can hold them.

use std::{fs, path::Path};

use cresset_core::Picture;
use cresset_editors::{Canvas, Desk, Document, Look, Output, SaveFormat};
use egui::{Key, Modifiers, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::user::User;

#[derive(Clone, PartialEq)]
struct Doodle(Picture);

impl Document for Doodle {
    fn output(&self, _: usize, path: &Path) -> miette::Result<Output> {
        miette::ensure!(self.0.pixels.contains(&0), "there is no black left");
        Ok(Output::Files(vec![(path.into(), self.0.pixels.clone())]))
    }
}

type Editor = Harness<'static, (Desk<Doodle>, Canvas)>;

fn open(original: &Path) -> Editor {
    let picture = Picture::new(3, 3, vec![[0; 3], [255; 3]]);
    let desk = Desk::new(Doodle(picture), vec![SaveFormat::file("Doodle", original)]);
    let show = |ui: &mut egui::Ui, (desk, canvas): &mut (Desk<Doodle>, Canvas)| {
        desk.toolbar(ui, |ui| canvas.tools(ui));
        canvas.swatches(ui, [(1, Some([255; 3]), "White".into())]);
        canvas.show(ui, "Doodle", &mut desk.history.edit().0, Look::default());
        desk.finish(ui);
    };
    let mut editor = Harness::new_ui_state(show, (desk, Canvas::default()));
    editor.press("White");
    editor
}

fn paint(editor: &mut Editor, pixels: &[(u8, u8)]) {
    let rect = editor.get_by_label("Doodle").rect();
    let at =
        |&(x, y): &(u8, u8)| rect.lerp_inside(vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) / 3.0);
    editor.drag(&pixels.iter().map(at).collect::<Vec<_>>());
}

fn pixels(editor: &Editor) -> &[u8] {
    &editor.state().0.history.get().0.pixels
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_step() {
    let mut editor = open(Path::new("doodle"));
    paint(&mut editor, &[(0, 0), (2, 2)]);
    editor.press("Fill");
    paint(&mut editor, &[(2, 0)]);
    assert_eq!(pixels(&editor), [1, 1, 1, 0, 1, 1, 0, 0, 1]);
    editor.press("Undo");
    assert_eq!(pixels(&editor), [1, 0, 0, 0, 1, 0, 0, 0, 1]);
    editor.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    editor.run();
    assert_eq!(pixels(&editor), [0; 9]);
    assert!(!editor.state().0.history.has_unsaved_changes());
    editor.press("Redo");
    assert_eq!(pixels(&editor), [1, 0, 0, 0, 1, 0, 0, 0, 1]);
}

#[test]
fn saving_spares_the_original_until_asked() {
    let folder = tempfile::tempdir().unwrap();
    let original = folder.path().join("doodle.bin");
    let copy = folder.path().join("doodle-edited.bin");
    fs::write(&original, "mine").unwrap();
    let mut editor = open(&original);
    paint(&mut editor, &[(0, 0)]);
    editor.press("Save");
    editor.press("Save here");
    paint(&mut editor, &[(1, 0)]);
    editor.press("Save");
    assert_eq!(fs::read(copy).unwrap(), [1, 1, 0, 0, 0, 0, 0, 0, 0]);

    editor.press("Save As…");
    editor.save_to(&original);
    assert_eq!(fs::read(&original).unwrap(), b"mine");
    editor.press("Replace");
    assert_eq!(fs::read(&original).unwrap(), pixels(&editor));
}

#[test]
fn a_refused_save_says_why_and_keeps_the_changes() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = open(&folder.path().join("doodle"));
    editor.press("Fill");
    paint(&mut editor, &[(0, 0)]);
    editor.press("Save");
    editor.press("Save here");
    editor.get_by_label_contains("no black left");
    assert!(editor.state().0.history.has_unsaved_changes());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_save_that_another_program_has_changed_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("doodle-edited");
    let mut editor = open(&folder.path().join("doodle"));
    editor.press("Save");
    editor.press("Save here");
    fs::write(&copy, "theirs").unwrap();
    // A coarse clock might give it the same time as ours.
    let file = fs::File::options().write(true).open(&copy).unwrap();
    file.set_modified(std::time::SystemTime::UNIX_EPOCH)
        .unwrap();
    paint(&mut editor, &[(0, 0)]);
    editor.press("Save");
    editor.get_by_label_contains("changed by another program");
    assert_eq!(fs::read(&copy).unwrap(), b"theirs");
    editor.press("Replace");
    assert_eq!(fs::read(&copy).unwrap(), pixels(&editor));
}
