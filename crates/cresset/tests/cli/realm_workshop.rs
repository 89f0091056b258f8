//! `cresset realm`: the workshop, on the sample world.

use std::{fs, process::Command};

use serde_json::Value;

use crate::{Sandbox, text};

const TOWN: &str = "maps/TOWNPIC.47.16";

/// A sandbox with the sample's files in `world`, and their project in `mod`.
fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in cresset_realm::sample::world().pack().unwrap() {
        let path = sandbox.path("world").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    sandbox.run("realm unpack world -o mod");
    sandbox
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

fn replace(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    let before = text(&read(sandbox, name));
    assert!(before.contains(old), "{old} is not in {name}");
    sandbox.write(name, before.replacen(old, new, 1));
}

fn png_size(sandbox: &Sandbox, name: &str) -> [u32; 2] {
    let file = read(sandbox, name);
    assert!(file.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(file[at..at + 4].try_into().unwrap()))
}

/// Runs another program in the sandbox, without a display, and returns what it prints.
fn outside(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(sandbox.path(""));
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", sandbox.path(""));
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{program}: {}",
        text(&output.stderr)
    );
    text(&output.stdout)
}

#[test]
fn pictures_of_maps_sprites_and_artwork() {
    let sandbox = workshop();
    for (arguments, size) in [
        ("view world", [1120, 960]),
        ("view mod --map wick", [560, 480]),
        ("view world --map mine --level 2", [280, 240]),
        ("view world/maps/ARRINEA --at 0,0 --travel ship", [560, 384]),
        ("sprites world/sprites/OUTSPS --scale 1", [241, 27]),
        ("art world --picture framem,cave.moth --animate", [560, 384]),
    ] {
        sandbox.run(&format!("realm {arguments} -o out.png --force"));
        assert_eq!(png_size(&sandbox, "out.png"), size, "{arguments}");
    }
    sandbox.run("realm art world/artwork/FRAMEM world/artwork/CAVE.MOTH --brushes world/sprites/DNGNSPS -o a.hgr");
    sandbox.run("realm art mod --picture FRAMEM --picture CAVE.MOTH -o b.hgr");
    assert_eq!(read(&sandbox, "a.hgr").len(), 8192);
    assert_eq!(read(&sandbox, "a.hgr"), read(&sandbox, "b.hgr"));
    assert!(
        sandbox
            .fail("realm view world -o out.png")
            .contains("already exists")
    );
}

#[test]
fn bad_input_is_named() {
    let sandbox = workshop();
    sandbox.write("TOWNPIC.1.1", [0; 2489]);
    sandbox.write("MOTH", &read(&sandbox, "world/artwork/CAVE.MOTH")[..100]);
    for (arguments, words) in [
        ("view TOWNPIC.1.1", "has 2489 bytes, but a town has 2490"),
        ("art MOTH", "MOTH: the picture is cut off at byte 96"),
        ("art world/artwork/CAVE.MOTH", "--brushes"),
        ("view world --map nowhere", "WICKHAVEN"),
        ("view world --at 80,0", "off the map"),
        ("sound bump --lotone 63", "never ends"),
    ] {
        let said = sandbox.fail(&format!("realm {arguments} -o out"));
        assert!(said.contains(words), "{said}");
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_named_sound_is_its_five_parameters() {
    let sandbox = Sandbox::new();
    sandbox.run("realm sound bump -o a.wav");
    sandbox.run("realm sound --lotone 64 --hitone 2 --cycles 5 --reps 1 --rate 2 -o b.wav");
    let wav = read(&sandbox, "a.wav");
    assert_eq!(wav, read(&sandbox, "b.wav"));
    // 29,034 cycles at 48 kHz, after the header.
    assert_eq!((&wav[..4], wav.len()), (&b"RIFF"[..], 44 + 2 * 1365));
}

#[test]
fn odds_follow_the_formulas() {
    let report = workshop().run(
        "realm odds world --race elf --wisdom 20 --agility 12 --weapon dagger --spell sleep --json",
    );
    let report: Value = serde_json::from_str(&report).unwrap();
    // 100 * 60 / (80 + 24), and 50 + 20 / 4 + 5 - 2.
    assert_eq!(
        report["monsters"][0]["chances"],
        serde_json::json!([57, 58])
    );
}

#[test]
fn a_walk_can_be_piped() {
    let heard = workshop().pipe("realm walk mod", "99e66t\n");
    assert!(heard.contains("WICKHAVEN! MIND THE MOTHS"), "{heard}");
}

#[test]
fn check_fails_on_an_error_and_reports_it_as_json() {
    let sandbox = workshop();
    assert!(
        sandbox
            .run("realm check mod")
            .contains("3 pictures and the monster table\nmod: no problems found")
    );
    fs::remove_file(sandbox.path("mod/artwork/CAVE.MOTH.art.txt")).unwrap();
    let failed = sandbox.cresset("realm check mod --json").assert().code(1);
    let report: Value = serde_json::from_slice(&failed.get_output().stdout).unwrap();
    assert_eq!(report["findings"][0]["rule"], "missing-picture");
}

#[test]
#[ignore = "needs tiled"]
fn tiled_draws_the_maps_and_what_it_saves_still_packs() {
    let sandbox = workshop();
    for (map, size) in [
        ("maps/ARRINEA", [1120, 960]),
        (TOWN, [560, 480]),
        ("xmaps/DNGPIC.39.21", [280, 1920]),
    ] {
        let tmx = format!("mod/{map}.tmx");
        outside(&sandbox, "tmxrasterizer", &[&tmx, "drawn.png"]);
        assert_eq!(png_size(&sandbox, "drawn.png"), size);
        // A map whose tileset is not found comes out blank, and far smaller than this.
        assert!(read(&sandbox, "drawn.png").len() > 5000);
        outside(&sandbox, "tiled", &["--export-map", "tmx", &tmx, &tmx]);
        assert!(text(&read(&sandbox, &tmx)).contains("tiledversion"));
        sandbox.run("realm pack mod -o packed --force");
        assert_eq!(
            read(&sandbox, &format!("packed/{map}")),
            read(&sandbox, &format!("world/{map}"))
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_atlas_links_searches_and_keeps_text_as_text() {
    let sandbox = workshop();
    let town = format!("mod/{TOWN}.tmx");
    replace(
        &sandbox,
        &town,
        "\"WICKHAVEN\"",
        "\"&quot;>&lt;img src=x onerror=document.title=1>\"",
    );
    replace(
        &sandbox,
        &town,
        "ODA THE",
        "&lt;script>document.title=1&lt;/script>",
    );
    sandbox.run("realm atlas mod -o atlas.html");
    let probe = r##"<script>addEventListener("load", () => {
        const box = document.getElementById("search");
        const find = (words) => {
            box.value = words;
            box.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("#results a")].map((a) => a.hash);
        };
        const found = [find("wand of fire"), find("<script>"), find("onerror")];
        const dead = [...document.querySelectorAll("a[href]")].filter((a) => !document.getElementById(a.hash.slice(1)));
        const drawn = [...document.images].filter((image) => image.naturalWidth > 0);
        const follow = (id) => (document.getElementById(id).click(), document.querySelector(":target").id);
        const way = [follow("map0-39-21"), follow("map2-17-17"), follow("map2-0-9")];
        document.body.textContent = "PROBE" + JSON.stringify([document.title, dead.length, document.images.length, drawn.length, found, way]) + "PROBE";
    })</script>"##;
    replace(&sandbox, "atlas.html", "</body>", probe);
    let page = format!("file://{}", sandbox.path("atlas.html").display());
    let flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--dump-dom",
        &page,
    ];
    let dom = outside(&sandbox, "chromium", &flags);
    let probed: Value = serde_json::from_str(dom.split("PROBE").nth(1).unwrap()).unwrap();
    let found = [["#map2-3-22-text"], ["#map1-4-20-text"], ["#map1"]];
    let way = ["map2-0-9", "map2-17-37", "map0-39-21"];
    assert_eq!(
        probed,
        serde_json::json!(["Realm atlas", 0, 17, 17, found, way])
    );
}

#[test]
#[ignore = "needs CRESSET_REALM_DISKS and CRESSET_SHARED"]
fn by_hand_an_edited_town_plays_in_the_real_game() {
    let folder =
        |name| std::path::PathBuf::from(std::env::var_os(name).expect("it names a folder"));
    let script = |name: &str| {
        fs::read_to_string(
            folder("CRESSET_SHARED").join(format!("realm/expected/play/{name}.keys")),
        )
        .unwrap()
    };
    let sandbox = Sandbox::new();
    fs::copy(
        folder("CRESSET_REALM_DISKS").join("realm-prodos.po"),
        sandbox.path("realm.po"),
    )
    .unwrap();
    fs::create_dir(sandbox.path("dos")).unwrap();
    for disk in fs::read_dir(folder("CRESSET_REALM_DISKS").join("151/dos33"))
        .unwrap()
        .map(Result::unwrap)
    {
        fs::copy(disk.path(), sandbox.path("dos").join(disk.file_name())).unwrap();
    }
    sandbox.run("realm unpack realm.po -o mod");
    // The last speaker moves to 3,20 and a new one stands at 5,19: both come before all but one.
    let town = "mod/maps/TOWNPIC.45.15.tmx";
    replace(&sandbox, town, r#"x="448" y="408""#, r#"x="42" y="252""#);
    let stranger = r#"<object gid="28" x="70" y="240"><properties><property name="says" value="I AM NEW HERE."/></properties></object>"#;
    replace(
        &sandbox,
        town,
        "</objectgroup>",
        &format!("{stranger}</objectgroup>"),
    );
    sandbox.run("realm pack mod --into realm.po -o prodos");
    sandbox.run("realm pack mod --into dos -o dos33");

    let visit = "key Right\ntype T\nexpect JAKE SLURS\nkey Return\nkey Right\ntype 9T\nexpect I AM NEW HERE.\nkey Return\n\
                 type ,\nkey Right\nkey Right\ntype 99\nkey Up\nkey Up\nkey Up\nkey Up\ntype 9T\nexpect HONEST FISHING TOWN\n";
    let to_town = |name| {
        script(name)
            .split("# town-entry")
            .next()
            .unwrap()
            .to_owned()
    };
    sandbox.write("prodos.keys", to_town("prodos-first-town") + visit);
    sandbox.run("play prodos/realm.po --script prodos.keys");
    sandbox.write("setup.keys", script("dos33-1-setup"));
    sandbox.run("play dos33 --boot setup --script setup.keys");
    sandbox.write("dos33.keys", to_town("dos33-2-first-town") + visit);
    sandbox.run("play dos33 --boot master --script dos33.keys");
}
