//! The Realm editor, on the sample world.

use std::{fs, path::Path};

use cresset_editors::realm::RealmEditor;
use cresset_realm::{
    formats::{Colour, Dot, Spot, Stroke, codes::town},
    sample,
    world::{Input, World},
};
use cresset_window::{Editor, Wish};
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::user::User;

type Bench = Harness<'static, (RealmEditor, Option<Wish>)>;

const TOWN: usize = 1;

fn load(folder: &Path) -> cresset_realm::world::Loaded {
    let sources = cresset_store::read_sources(&[folder.into()]).unwrap();
    let root = folder.to_string_lossy().into_owned();
    World::load(&[Input { root, sources }])
}

/// The editor on a project in this folder.
fn open(folder: &Path) -> Bench {
    cresset_store::write_folder(
        folder,
        &sample::world().unpack(),
        cresset_store::Overwrite::Refuse,
    )
    .unwrap();
    let editor = RealmEditor::new(load(folder), folder).unwrap();
    let show = |ui: &mut egui::Ui, (editor, wish): &mut (RealmEditor, Option<Wish>)| {
        *wish = editor.show(ui).or(wish.take());
    };
    let mut bench = Harness::builder()
        .with_size(vec2(1280.0, 720.0))
        .build_ui_state(show, (editor, None));
    bench.run_steps(3);
    bench
}

fn world(bench: &Bench) -> &World {
    bench.state().0.world()
}

/// Drags through cells of a canvas that is so many cells in size.
fn drag(bench: &mut Bench, canvas: &str, size: [f32; 2], cells: &[(u16, u16)]) {
    let rect = bench.get_by_label(canvas).rect();
    let at = |&(x, y): &(u16, u16)| {
        rect.lerp_inside(vec2(
            (f32::from(x) + 0.5) / size[0],
            (f32::from(y) + 0.5) / size[1],
        ))
    };
    bench.drag(&cells.iter().map(at).collect::<Vec<Pos2>>());
}

fn in_town(bench: &mut Bench, cells: &[(u16, u16)]) {
    drag(bench, "Map", [40.0, 40.0], cells);
}

fn retype(bench: &mut Bench, field: &str, text: &str) {
    bench.get_by_label(field).focus();
    bench.run_steps(2);
    bench.key_press_modifiers(Modifiers::COMMAND, Key::A);
    bench.get_by_label(field).type_text(text);
    bench.run_steps(3);
}

#[test]
fn a_speaker_is_moved_and_another_added_and_both_are_saved_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    bench.press("WICKHAVEN");
    in_town(&mut bench, &[(4, 20), (6, 12), (8, 3)]);
    bench.press("special elf");
    in_town(&mut bench, &[(9, 19)]);
    retype(
        &mut bench,
        "Monologue",
        "this sentence is rather too long for one row.",
    );
    bench.get_by_label("On the screen: THIS SENTENCE IS RATHER TOO LONG FOR ONE| ROW.");
    bench.press("Wrap words");
    bench.get_by_label("On the screen: THIS SENTENCE IS RATHER TOO LONG FOR ONE|ROW.");

    let frame = folder.path().join("artwork/FRAMEM.art.txt");
    fs::write(&frame, "# Mine\nend\n").unwrap();
    bench.press("Save");
    bench.press("Save here");
    bench.press("Replace");
    assert!(!bench.state().0.has_unsaved_changes());
    assert_eq!(
        fs::read(frame).unwrap(),
        b"# Mine\nend\n",
        "a file that was not edited is left alone"
    );
    let town = load(folder.path()).whole().unwrap().maps[TOWN]
        .to_bytes()
        .unwrap();
    let openings: Vec<&[u8]> = town[1650..].chunks(120).map(|slot| &slot[1..5]).collect();
    assert_eq!(openings[..5], [b"ODA ", b"BRAN", b"THIS", b"ILSE", b"EMPT"]);
}

#[test]
fn terrain_is_painted_walked_on_and_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    bench.press("WICKHAVEN");
    bench.press("fire");
    in_town(&mut bench, &[(8, 20), (12, 20)]);
    assert!(
        (8..=12)
            .all(|x| world(&bench).maps[TOWN].terrain.get(Spot::new(x, 20)) == Some(town::FIRE))
    );
    bench.press("Walk from here");
    let Some(Wish::Play(_, game)) = &bench.state().1 else {
        panic!("no walk was asked for")
    };
    assert_eq!(game.recap()[0].text, "WICKHAVEN, 12,20: fire");
    bench.press("Undo");
    assert!(!bench.state().0.has_unsaved_changes());
}

#[test]
fn a_trove_is_edited_and_the_check_leads_back_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    bench.press("THE OLD LAMP MINE");
    drag(&mut bench, "Map", [20.0, 160.0], &[(8, 2)]);
    retype(&mut bench, "Trove", &"bow+/".repeat(11));
    bench.press("WICKHAVEN");
    bench.press("Check (1)");
    bench
        .get_by_label_contains("the trove at 8,2 is too long")
        .click();
    bench.run_steps(3);
    retype(&mut bench, "Trove", "bow+/mace");
    bench.get_by_label("The party finds BOW+, MACE.");
    bench.get_by_label("Check");
}

#[test]
fn a_sprite_is_painted_in_the_columns_that_show_the_colour() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    bench.press("Sprites");
    bench.press("orange");
    drag(&mut bench, "Sprite", [14.0, 12.0], &[(0, 0), (13, 0)]);
    assert_eq!(world(&bench).sprites[0].get(0).row(0), [0xaa, 0xd5]);
}

#[test]
fn strokes_are_added_moved_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    bench.press("Artwork");
    bench.press("FRAMEM");
    bench.press("2. line orange 235,4 to 235,148");
    drag(
        &mut bench,
        "Picture",
        [280.0, 192.0],
        &[(50, 60), (70, 70), (100, 90)],
    );
    let (from, to) = (Dot { x: 50, y: 60 }, Dot { x: 100, y: 90 });
    let line = Stroke::Line {
        colour: Colour::White,
        from,
        to,
    };
    assert_eq!(world(&bench).pictures[1].strokes[2], line);
    bench.press("Earlier");
    assert_eq!(world(&bench).pictures[1].strokes[1], line);
    bench.press("Delete stroke");
    assert!(!bench.state().0.has_unsaved_changes());
}

#[test]
fn a_slider_plays_the_changed_sound() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    let heard = |bench: &mut Bench| match bench.state_mut().1.take() {
        Some(Wish::Sound(samples)) => samples.len(),
        _ => 0,
    };
    bench.press("Sounds");
    bench.press("bump");
    let once = heard(&mut bench);
    bench
        .get_by_role_and_label(egui::Role::Slider, "Reps: how many times it is played")
        .focus();
    bench.run_steps(2);
    bench.key_press(Key::ArrowRight);
    bench.run_steps(2);
    assert_eq!((once, heard(&mut bench) / once), (1365, 2));
}

#[test]
fn what_a_modder_noted_in_tiled_outlasts_an_edit_of_that_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = open(folder.path());
    let town = folder.path().join("maps/TOWNPIC.47.16.tmx");
    let notes = [
        r#"<property name="to do" value="a well"/>"#,
        r#"<property name="mood" value="sour"/>"#,
        r#"<object id="4" name="the well" x="28" y="24"><point/></object>"#,
        r#"<imagelayer id="4" name="sketch"><image source="sketch.png"/></imagelayer>"#,
    ];
    let mut xml = fs::read_to_string(&town).unwrap();
    for (note, before) in notes.iter().zip([
        "</properties>",
        r#"<property name="says""#,
        "</objectgroup>",
        "</map>",
    ]) {
        xml = xml.replacen(before, &format!("{note}{before}"), 1);
    }
    fs::write(&town, xml).unwrap();
    bench.press("WICKHAVEN");
    in_town(&mut bench, &[(4, 20), (6, 12), (8, 3)]);
    for button in [
        "Save",
        "Save here",
        "Replace",
        "Undo",
        "Save",
        "Redo",
        "Save",
    ] {
        bench.press(button);
    }
    assert!(!bench.state().0.has_unsaved_changes());
    let saved = fs::read_to_string(&town).unwrap();
    assert!(
        notes.iter().all(|note| saved.matches(note).count() == 1),
        "{saved}"
    );
    assert_eq!(saved.matches("<object id=\"4\"").count(), 1);
    let bytes = |world: &World| world.maps[TOWN].to_bytes().unwrap();
    assert_eq!(
        bytes(&load(folder.path()).whole().unwrap()),
        bytes(world(&bench))
    );
}
