//! Programs in files, as people save them.

use cresset_apple2::Program;

const CLEAN: &str = "10 PRINT \"Hi\"; A$\n20 REM a - b\n30 GOTO 10\n";

#[test]
fn any_usual_way_of_saving_a_listing_gives_the_same_program() {
    let clean = Program::parse(CLEAN.as_bytes()).unwrap();
    let utf_16: Vec<u8> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}\n\n{}\n  \n\x1a", CLEAN.trim_end()),
        " 30 goto\t10\n10 ? “Hi”;a$\n20 rem a – b".into(),
    ];
    for file in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf_16, clean.bytes().to_vec()])
    {
        assert!(Program::recognises(&file), "{}", file.escape_ascii());
        assert_eq!(
            Program::parse(&file).unwrap(),
            clean,
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn what_could_not_be_typed_in_is_refused_with_its_cause() {
    let too_much: String = (0..300)
        .map(|line| format!("{line} REM {}\n", "X".repeat(200)))
        .collect();
    for (listing, words) in [
        (format!("MY GAME\n{CLEAN}"), "no line number"),
        ("64000 END".into(), "too high"),
        ("10 PRINT \"é\"".into(), "line 10 has a character"),
        (
            format!("10 REM {}", "X".repeat(300)),
            "line 10 takes 302 bytes",
        ),
        (too_much, "room for 47102"),
    ] {
        assert!(Program::recognises(listing.as_bytes()));
        let error = Program::parse(listing.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_empty_file_is_refused() {
    assert_eq!(
        Program::parse(b" \n").unwrap_err().to_string(),
        "the file is empty"
    );
}

#[test]
fn other_files_are_not_taken_for_programs() {
    for file in [
        &b""[..],
        b"1,2,3\n4,5,6\n",
        b"Dear Ann,\n10 green bottles\nBob",
        b"10 apples\n20 pears",
        &[0; 500],
    ] {
        assert!(!Program::recognises(file), "{}", file.escape_ascii());
    }
}
