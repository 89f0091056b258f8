//! Input past each stated limit. The benchmark times these too.

use std::{
    fs::{self, File},
    io::{Cursor, Write},
    path::Path,
    process::Command,
};

use cresset_apple2::disk::{FileType, Volume};
use cresset_core::stored::Stored;
use cresset_macfile::{Container, Info, MacFile, wrap};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const MIB: usize = 1 << 20;

/// Each command, and some words of its refusal.
pub const CASES: &[(&str, &str)] = &[
    ("play huge", "the limit is 128 MiB"),
    ("play /dev/zero", "the limit is 128 MiB"),
    ("play bomb.zip", "the limit is 128 MiB"),
    ("play lying.zip", "lying.zip"),
    ("info lying.zip", "lying.zip"),
    ("play crowd", "more than 10000 files"),
    ("play crowd.zip", "more than 10000 files"),
    ("play throng.zip", "more than 10000 files"),
    ("replay huge", "the limit is 192 MiB"),
    ("replay bomb.replay", "unpacks to more than 192 MiB"),
    ("saves import huge", "the limit is 192 MiB"),
    ("play adventure --script huge", "the limit is 32 MiB"),
    ("aks check huge", "the limit is 32 MiB"),
    ("aks import huge -o out", "the limit is 32 MiB"),
    ("play long.csv", "32 MiB"),
    ("aks check brackets.csv", "more than 100 deep"),
    ("aks check phrase.csv", "100 words"),
    ("aks check number.csv", "4294967296"),
    ("aks check cells.csv", "unknown row key x"),
    ("aks check faults.csv", "1000 faults so far"),
    ("basic run huge", "the limit is 4 MiB"),
    ("basic run long.bas", "room for 47102"),
    (
        "basic run samples/apple2/primes.bas --input huge",
        "the limit is 16 MiB",
    ),
    ("disk list large.po", "32 MiB"),
    ("disk list deep.po", "more than 64 deep"),
    ("realm check holes.po", "32 MiB"),
    ("realm check bomb.zip", "the limit is 128 MiB"),
    ("realm check long.tmx", "the limit is 1 MiB"),
    ("realm check deep.tmx", "deep.tmx"),
    ("realm check OUTSPS.png", "pixels"),
    ("realm check FRAMEM", "FRAMEM"),
    (
        "realm sound blessing --cycles 255 --reps 255 --lotone 255 --rate 255 -o out",
        "60 s",
    ),
    (
        "realm odds samples/realm/world --party huge",
        "the limit is 1 MiB",
    ),
    ("crawl bot --seeds 1-99999999999", "1000000"),
    ("crawl catalog --seed 1-99999", "1000"),
    ("bloodwych check bomb.zip", "the limit is 128 MiB"),
    ("bloodwych check long-text", "the limit is 1 MiB"),
    ("bloodwych check deep-text", "recurs"),
    ("bloodwych check large-picture", "1024"),
    ("bloodwych check many-blocks", "the limit is 1000"),
    ("poolrad show bomb.zip", "more than 256 MiB"),
    ("poolrad show lying.zip", "larger than its declared"),
    ("poolrad show bomb.hqx", "more than 256 MiB"),
    ("poolrad show /dev/zero", "the limit is 256 MiB"),
    ("poolrad show crowd", "more than 10000 files"),
    ("poolrad show throng.zip", "more than 10000 files"),
    ("poolrad show zips.zip", "more than 10000 containers"),
    ("poolrad show nested.zip", "more than 8 deep"),
    ("poolrad show fork.bin", "no Pool of Radiance save"),
];

/// The program with these arguments, in this folder, with a gigabyte of address space.
pub fn capped(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            "ulimit -v 1048576 && exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_cresset"),
        ])
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("CRESSET_HOME", folder.join("home"))
        .env("NO_COLOR", "1");
    command
}

pub fn zip<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = match bytes.as_ref().len() {
            ..MIB => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            _ => SimpleFileOptions::default(),
        };
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Makes the files of all the cases.
pub fn prepare(folder: &Path) {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    assert!(
        capped(folder, "samples samples")
            .output()
            .unwrap()
            .status
            .success()
    );
    File::create(folder.join("huge"))
        .and_then(|file| file.set_len(4 << 30))
        .unwrap();
    fs::create_dir(folder.join("crowd")).unwrap();
    (0..10_001).for_each(|n| write(&format!("crowd/{n}"), b""));
    archives(&write);
    texts(&write);
    disks(&write);

    let png = large_png();
    write("OUTSPS.png", &png);
    write("FRAMEM", &[0, 3, 9, 0, 9, 9, 0, 9].repeat(MIB));
    let block = |n| format!("{{ name = \"b{n}\", piece = \"legs\", family = \"standard\" }},");
    let blocks = format!(
        "body = []\nblocks = [{}]",
        (0..1001).map(block).collect::<String>()
    );
    for (project, file, bytes) in [
        ("long-text", "heads.toml", b"# long\n".repeat(MIB)),
        (
            "deep-text",
            "heads.toml",
            [&b"head = "[..], &[b'['; 500_000]].concat(),
        ),
        ("large-picture", "heads/00.png", png),
        ("many-blocks", "bodies.toml", blocks.into()),
    ] {
        let unpack = format!("bloodwych unpack samples/bloodwych/project -o {project}");
        assert!(capped(folder, &unpack).output().unwrap().status.success());
        write(&format!("{project}/{file}"), &bytes);
    }
}

fn archives(write: &impl Fn(&str, &[u8])) {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Bomb(String);
    impl Stored for Bomb {
        const KIND: &'static str = "recording";
        const VERSION: u32 = 1;
    }
    write("bomb.replay", &Bomb("a".repeat(200 * MIB)).encode());

    let mut bomb = zip([("zeros", vec![0; 300 * MIB])]);
    write("bomb.zip", &bomb);
    let entry = bomb
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap();
    [22, entry + 24]
        .into_iter()
        .for_each(|at| bomb[at..at + 4].copy_from_slice(&[0, 16, 0, 0]));
    write("lying.zip", &bomb);
    let crowd = zip((0..10_001).map(|n| (n.to_string(), b"")));
    write("crowd.zip", &crowd);
    let multiplied = |inner: Vec<u8>| zip((0..101).map(|n| (n.to_string(), &inner)));
    write("zips.zip", &multiplied(multiplied(zip([("a", b"")]))));
    write("throng.zip", &throng(2_400_000));
    write(
        "nested.zip",
        &(0..10).fold(b"a file".to_vec(), |inner, _| zip([("inner", inner)])),
    );

    let wrapped =
        |file: &MacFile, container| wrap(file, container, "it").unwrap()["it"].to_vec().unwrap();
    let zeros = MacFile {
        info: Info::new("Zeros", *b"TEXT", *b"ttxt"),
        data: vec![0; 257 * MIB],
        ..MacFile::default()
    };
    write("bomb.hqx", &wrapped(&zeros, Container::BinHex));
    let mut save = cresset_poolrad::sample::mac_file().unwrap();
    save.data.resize(20 * MIB, 0);
    write("fork.bin", &wrapped(&save, Container::MacBinary2));
}

/// A zip whose directory lists one empty file under very many names.
fn throng(count: usize) -> Vec<u8> {
    let one = zip([("0000000", b"")]);
    let [start, end] = [b"PK\x01\x02", b"PK\x05\x06"]
        .map(|mark| one.windows(4).position(|found| found == mark).unwrap());
    let mut zip = one[..start].to_vec();
    for name in 0..count {
        zip.extend(&one[start..end - 7]);
        write!(zip, "{name:07}").unwrap();
    }
    let long = |number: usize| (number as u64).to_le_bytes();
    let (size, at) = (long(zip.len() - start), long(zip.len()));
    // So many files take the ending of a 64-bit zip, its locator, and then the usual ending.
    zip.extend(
        [
            &b"PK\x06\x06"[..],
            &long(44),
            &[45, 0, 45, 0],
            &[0; 8],
            &long(count),
            &long(count),
            &size,
            &long(start),
        ]
        .concat(),
    );
    zip.extend([&b"PK\x06\x07\0\0\0\0"[..], &at, &[1, 0, 0, 0]].concat());
    zip.extend([&b"PK\x05\x06\0\0\0\0"[..], &[0xFF; 12], &[0, 0]].concat());
    zip
}

fn texts(write: &impl Fn(&str, &[u8])) {
    let game = |name: &str, rows: &str| {
        write(
            name,
            format!("O,0\nP,1\nL,1\nD,*,A room.\n{rows}\n").as_bytes(),
        )
    };
    game("long.csv", &"D,*,More of the room.\n".repeat(2 * MIB));
    game("brackets.csv", &format!("D,*{},Deep.", "(".repeat(MIB)));
    game("phrase.csv", &format!("T,{},*\nA,SC", "word ".repeat(MIB)));
    game("number.csv", "L,4294967296");
    game("cells.csv", &format!("x{}", ",".repeat(31 * MIB)));
    game("faults.csv", &"X,1\n".repeat(7 * MIB));
    let lines = (0..60_000).map(|line| format!("{line} PRINT \"A LONG PROGRAM\"\n"));
    write("long.bas", lines.collect::<String>().as_bytes());
    write("long.tmx", &b"<map/>\n".repeat(MIB));
    write("deep.tmx", &b"<map>".repeat(200_000));
}

fn disks(write: &impl Fn(&str, &[u8])) {
    let mut disk = Volume::new_prodos("DEEP", 280).unwrap();
    let mut large = disk.to_bytes().unwrap();
    large.resize(40 * MIB, 0);
    write("large.po", &large);
    for depth in 1..70 {
        disk.create(&"D/".repeat(depth), FileType::DIRECTORY)
            .unwrap();
    }
    write("deep.po", &disk.to_bytes().unwrap());

    // Each file is 16 MB of nothing.
    let mut disk = Volume::new_prodos("HOLES", 1600).unwrap();
    disk.create("MONSTERS", FileType::DIRECTORY).unwrap();
    for n in 0..200 {
        let file = disk
            .create(&format!("MONSTERS/M{n}"), FileType::BINARY)
            .unwrap();
        disk.set_length(file.handle, 16_000_000).unwrap();
    }
    write("holes.po", &disk.to_bytes().unwrap());
}

/// The start of a picture of 60,000 pixels each way.
fn large_png() -> Vec<u8> {
    let header =
        b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\xea\x60\0\0\xea\x60\x08\x02\0\0\0\x0f\xb0\xe2\x15";
    [&header[..], b"\0\0\0\0IDAT\x35\xaf\x06\x1e"].concat()
}
