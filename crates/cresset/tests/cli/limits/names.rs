//! No name inside an archive or a disk image leads to a write outside the chosen folder.

use std::{collections::BTreeSet, fs, path::Path};

use cresset_apple2::disk::{File, Volume};
use cresset_macfile::{Container, wrap};

use super::cases::zip;
use crate::Sandbox;

/// Deep enough that a name which climbed out of it would still be in the sandbox.
const OUT: &str = "a/b/c/d/out";

fn files_outside(sandbox: &Sandbox) -> BTreeSet<String> {
    let files = cresset_store::list_files(&sandbox.path(""))
        .unwrap()
        .into_iter();
    let outside =
        |name: &String| !name.starts_with(&format!("{OUT}/")) && !name.starts_with("home/");
    files.map(|(name, _)| name).filter(outside).collect()
}

/// Runs a command whose output is the chosen folder, and says whether it wrote anything there.
fn stays_inside(sandbox: &Sandbox, arguments: &str) -> bool {
    let before = files_outside(sandbox);
    let output = sandbox
        .cresset(&format!("{arguments} -o {OUT}/"))
        .output()
        .unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{arguments}: {output:?}"
    );
    assert_eq!(files_outside(sandbox), before, "{arguments}");
    let wrote = fs::remove_dir_all(sandbox.path(OUT)).is_ok();
    assert_eq!(wrote, output.status.success(), "{arguments}: {output:?}");
    wrote
}

fn ways_out(sandbox: &Sandbox) -> [String; 5] {
    let absolute = sandbox.path("").display().to_string();
    [
        "../../".into(),
        "..\\..\\".into(),
        "x/../../../".into(),
        "x\\..\\..\\..\\".into(),
        absolute,
    ]
}

#[test]
fn names_in_a_zip_stay_inside() {
    let sandbox = Sandbox::new();
    sandbox.run("samples samples");
    let mut written = 0;
    for (sample, commands) in [
        ("realm/world", &["realm unpack", "realm pack"][..]),
        ("realm/embers.po", &["disk export"]),
        ("bloodwych/project", &["bloodwych unpack", "bloodwych pack"]),
        (
            "poolrad/Beacon.bin",
            &["poolrad heal", "poolrad rewrap --to appledouble"],
        ),
        ("poolrad/dos", &["poolrad heal"]),
    ] {
        let root = sandbox.path(&format!("samples/{sample}"));
        let files = cresset_store::read_sources(std::slice::from_ref(&root)).unwrap();
        for way_out in ways_out(&sandbox).into_iter().chain([String::new()]) {
            let name = |path: &str| {
                Path::new(path)
                    .strip_prefix(root.parent().unwrap())
                    .unwrap()
                    .display()
                    .to_string()
            };
            sandbox.write(
                "in.zip",
                zip(files
                    .iter()
                    .map(|file| (way_out.clone() + &name(&file.name), &file.bytes))),
            );
            for command in commands {
                let wrote = stays_inside(&sandbox, &format!("{command} in.zip"));
                assert!(
                    wrote || !way_out.is_empty(),
                    "{command} refuses a sound zip"
                );
                written += usize::from(wrote);
            }
        }
    }
    assert!(written > 8);
}

#[test]
fn names_on_an_apple_disk_stay_inside() {
    let sandbox = Sandbox::new();
    sandbox.run("samples samples");
    let frame = fs::read(sandbox.path("samples/realm/world/artwork/FRAMEM")).unwrap();
    for (name, is_kept) in [
        ("../../../X", true),
        ("..\\..\\..\\X", true),
        ("/../X", true),
        ("..", false),
    ] {
        let mut disk = Volume::new_dos33().unwrap();
        for name in ["FRAMEM", name] {
            disk.write(name, &File::binary(0x4000, frame.clone()))
                .unwrap();
        }
        sandbox.write("in.do", disk.to_bytes().unwrap());
        assert!(stays_inside(&sandbox, "realm unpack in.do"));
        assert_eq!(
            stays_inside(&sandbox, "realm pack in.do"),
            is_kept,
            "{name}"
        );
    }
}

#[test]
fn the_name_of_a_macintosh_file_stays_inside() {
    let sandbox = Sandbox::new();
    for name in ["../../Save", "..\\..\\Save", "..", "/../Save"] {
        let mut save = cresset_poolrad::sample::mac_file().unwrap();
        save.info.name = name.into();
        for container in [
            Container::MacBinary2,
            Container::BinHex,
            Container::AppleSingle,
            Container::Hfs,
        ] {
            sandbox.write(
                "in",
                wrap(&save, container, "in").unwrap()["in"]
                    .to_vec()
                    .unwrap(),
            );
            for form in ["macbinary", "appledouble", "basilisk", "zip"] {
                assert!(
                    stays_inside(&sandbox, &format!("poolrad rewrap in --to {form}")),
                    "{name} {form}"
                );
            }
        }
    }
}

#[test]
fn the_name_of_a_slot_in_exported_progress_stays_inside() {
    use cresset_core::stored::Stored;
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Progress(ciborium::Value);
    impl Stored for Progress {
        const KIND: &'static str = "progress";
        const VERSION: u32 = 1;
    }
    fn rename(value: &mut ciborium::Value) {
        match value {
            ciborium::Value::Text(text) if text == "mine" => *text = "x/../../../../out".into(),
            ciborium::Value::Array(items) => items.iter_mut().for_each(rename),
            ciborium::Value::Map(fields) => fields.iter_mut().for_each(|(_, value)| rename(value)),
            _ => {}
        }
    }
    let sandbox = Sandbox::new();
    sandbox.pipe("play adventure", "save mine\n");
    sandbox.run("saves export adventure -o progress");
    let mut progress = Progress::decode(&fs::read(sandbox.path("progress")).unwrap()).unwrap();
    rename(&mut progress.0);
    sandbox.write("progress", progress.encode());
    assert!(sandbox.fail("saves import progress").contains("name"));
    assert_eq!(files_outside(&sandbox), BTreeSet::from(["progress".into()]));
}
