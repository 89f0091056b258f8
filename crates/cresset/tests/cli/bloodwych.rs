//! `cresset bloodwych`, on the sample.

use std::fs;

use cresset_bloodwych::{CLEAR, Facing, View, Window, sample};
use cresset_core::Picture;
use serde_json::Value;

use crate::Sandbox;

/// A folder with the sample as a project in `mod`.
fn with_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = sample().to_project().unwrap();
    cresset_store::write_folder(
        &sandbox.path("mod"),
        &files,
        cresset_store::Overwrite::Refuse,
    )
    .unwrap();
    sandbox
}

fn retype(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    sandbox.write(
        name,
        fs::read_to_string(sandbox.path(name))
            .unwrap()
            .replacen(old, new, 1),
    );
}

fn picture(sandbox: &Sandbox, name: &str) -> Picture {
    let file = fs::read(sandbox.path(name)).unwrap();
    assert_eq!(Picture::png_palette(&file).unwrap(), sample().colours());
    Picture::from_png(&file, &sample().colours(), Some(CLEAR), [9999; 2]).unwrap()
}

#[test]
fn render_crops_clips_and_keeps_what_is_there() {
    let (sandbox, cast) = (with_project(), sample());
    let command = "bloodwych render mod --character 0x3 --facing left --armour plate --anchor -5,40 --bottom 60";
    let view = View {
        facing: Facing::Left,
        armour: "29".parse().ok(),
        anchor: Some([-5, 40]),
        bottom: 60,
        ..View::of(3)
    };
    let window = cast.draw(&view).unwrap();
    sandbox.run(&format!("{command} -o a.png"));
    assert_eq!(
        picture(&sandbox, "a.png"),
        cast.picture(&window, window.bounds().unwrap(), 1)
    );
    assert!(
        sandbox
            .fail(&format!("{command} --window -o a.png"))
            .contains("already exists")
    );
    sandbox.run(&format!("{command} --window -o a.png --force"));
    assert_eq!(
        picture(&sandbox, "a.png"),
        cast.picture(&window, Window::WHOLE, 1)
    );
    sandbox
        .cresset("bloodwych render mod --character 0 --distance 6 -o b.png")
        .assert()
        .code(2);
    assert!(
        sandbox
            .fail("bloodwych render mod --character 12 -o b.png")
            .contains("characters 0-11")
    );
    assert!(!sandbox.path("b.png").exists());
}

#[test]
fn a_sheets_index_finds_each_view() {
    let (sandbox, cast) = (with_project(), sample());
    sandbox.run("bloodwych sheet mod --character 2-3,0 --distance 1,4 --arms both --armour none,mithril-plate -o s.png");
    let index: Value = serde_json::from_slice(&fs::read(sandbox.path("s.json")).unwrap()).unwrap();
    let (sheet, frames) = (
        picture(&sandbox, "s.png"),
        index["frames"].as_array().unwrap(),
    );
    assert_eq!(
        (frames.len(), &index["meta"]["image"]),
        (48, &"s.png".into())
    );
    assert_eq!(
        index["meta"]["frameTags"][2]["name"],
        "c2-mithril-plate-d1-a3"
    );
    for frame in frames {
        let field = |name: &str| frame[name].to_string();
        let view = View {
            distance: field("distance").parse().unwrap(),
            facing: field("facing").parse().unwrap(),
            arms: field("arms").parse().unwrap(),
            armour: field("armour").parse().ok(),
            anchor: Some(["x", "y"].map(|axis| frame["anchor"][axis].as_i64().unwrap() as i8)),
            ..View::of(field("character").parse().unwrap())
        };
        let [x, y, width, height] =
            ["x", "y", "w", "h"].map(|name| frame["frame"][name].as_u64().unwrap() as usize);
        let cell = sheet
            .pixels
            .chunks(sheet.width as usize)
            .skip(y)
            .take(height)
            .map(|line| &line[x..x + width]);
        // Drawn lower down, since a part's clear rows may reach above the cell.
        let lowered = View {
            anchor: view.anchor.map(|[x, y]| [x, y + 8]),
            ..view
        };
        assert!(
            cell.eq(cast
                .draw(&lowered)
                .unwrap()
                .rows(cresset_bloodwych::Bounds {
                    x: 0,
                    y: 8,
                    width,
                    height
                }))
        );
    }
}

#[test]
fn turn_writes_the_format_that_is_named() {
    let sandbox = with_project();
    sandbox.run("bloodwych turn mod --character 1 -o t.gif");
    sandbox.run("bloodwych turn mod/bloodwych.toml --character 1 --scale 2 -o t.png");
    assert!(
        fs::read(sandbox.path("t.gif"))
            .unwrap()
            .starts_with(b"GIF89a")
    );
    let png = fs::read(sandbox.path("t.png")).unwrap();
    assert_eq!(png.windows(4).filter(|chunk| chunk == b"fcTL").count(), 4);
}

#[test]
fn a_modder_adds_changes_packs_and_compares() {
    let sandbox = with_project();
    assert_eq!(
        sandbox.run("bloodwych add mod --character 1 --head 2,3 -o more"),
        "Added character 12\nAdded heads 6, 7\n"
    );
    retype(&sandbox, "more/characters.toml", "head = 0", "head = 7");
    sandbox.run("bloodwych pack more -o data");
    sandbox.run("bloodwych unpack data -o again");
    assert_eq!(
        sandbox.run("bloodwych diff more again"),
        "No differences.\n"
    );
    let diff = sandbox.run("bloodwych diff mod data");
    assert!(
        diff.starts_with("character 0: head 0 -> 7\n")
            && diff.ends_with("drawn differently: character 0\n"),
        "{diff}"
    );
    assert!(
        sandbox
            .run("info data")
            .contains("Bloodwych's extracted character files")
    );
}

#[test]
fn what_would_hang_the_game_fails_the_check_and_is_not_packed() {
    let sandbox = with_project();
    assert!(
        sandbox
            .run("bloodwych check mod")
            .ends_with("mod: no problems found\n")
    );
    retype(&sandbox, "mod/layouts.toml", "lift = 8", "lift = 80");
    let checked = sandbox
        .cresset("bloodwych check mod --json")
        .assert()
        .code(1);
    let report: Value = serde_json::from_slice(&checked.get_output().stdout).unwrap();
    assert_eq!(
        (&report["ok"], &report["findings"][0]["characters"][0]),
        (&false.into(), &0.into())
    );
    assert!(
        sandbox
            .fail("bloodwych pack mod -o data")
            .contains("would hang the game")
    );
    assert!(!sandbox.path("data").exists());
}

#[test]
fn packing_over_a_larger_cast_leaves_nothing_of_it() {
    let sandbox = with_project();
    sandbox.run("bloodwych add mod --head 0,0,0,0,0,0,0,0,0,0,0,0,0 -o more");
    retype(&sandbox, "more/heads.toml", "tint = [11", "tint = [5");
    retype(&sandbox, "more/layouts.toml", "head = [[12", "head = [[14");
    sandbox.run("bloodwych pack more -o data");
    sandbox.run("bloodwych pack mod -o data --force");
    assert_eq!(sandbox.run("bloodwych diff mod data"), "No differences.\n");
}
