use crate::Sandbox;

#[test]
fn a_run_takes_keys_and_writes_both_screens() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.bas",
        "10 input n: hgr: hcolor=3: hplot 0,0 to n,0\r\n20 ? n^2\r\n",
    );
    sandbox.write("keys", "7\r\n");
    let command = "basic run a.bas --input keys --screen-out a.txt --hgr-out a.hgr";
    assert_eq!(sandbox.run(command), "?7\n49.0000001\n");
    let read = |name| std::fs::read(sandbox.path(name)).unwrap();
    assert_eq!(
        read("a.txt"),
        format!("?7\n49.0000001{}", "\n".repeat(23)).as_bytes()
    );
    assert_eq!(
        (read("a.hgr").len(), &read("a.hgr")[..3]),
        (8192, &[0x7F, 1, 0][..])
    );
    assert!(sandbox.fail(command).contains("a.txt already exists"));
    sandbox.run(&format!("{command} --force"));
}

#[test]
fn a_basic_error_is_a_normal_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT 1/0");
    assert_eq!(
        sandbox.run("basic run a.bas"),
        "\n?DIVISION BY ZERO ERROR\x07 IN 10"
    );
}

#[test]
fn a_run_that_cannot_finish_says_where_and_why() {
    let sandbox = Sandbox::new();
    for (program, words) in [
        (
            "10 REM\n20 GET A$",
            "in line 20: the program waits for a key",
        ),
        (
            "10 N = N + 1: IF PEEK(-16384) < 128 THEN 10",
            "in line 10: the program waits for a key",
        ),
        ("10 GOTO 10", "in line 10: the program loops for ever"),
        (
            "30 CALL -1321",
            "in line 30: the program called $FAD7 (CALL -1321)",
        ),
        ("10 PRINT\nPRINT", "this line has no line number"),
    ] {
        sandbox.write("a.bas", program);
        let complaint = sandbox.fail("basic run a.bas");
        assert!(
            complaint.contains(words) && complaint.contains("a.bas"),
            "{complaint}"
        );
    }
}

#[test]
fn a_program_is_played_through_a_pipe_whatever_it_is_called() {
    let sandbox = Sandbox::new();
    sandbox.write("greeter", "10 INPUT \"WHO? \";A$\n20 PRINT \"HELLO\",A$");
    assert_eq!(
        sandbox.pipe("play greeter", "ada\n"),
        "WHO? ADA\nHELLO           ADA\n\n]"
    );
    assert!(sandbox.run("info greeter").contains("an Applesoft program"));
}

#[test]
fn the_samples_run() {
    let sandbox = Sandbox::new();
    sandbox.run("samples s");
    assert!(
        sandbox
            .run("basic run s/apple2/primes.bas")
            .ends_with("46 PRIMES BELOW 200\n")
    );
    let played = sandbox.pipe(
        "play s/apple2/beacon.bas --seed 1",
        &format!("\n{}", "80,5\n".repeat(8)),
    );
    assert!(
        played.contains("IT FELL SHORT.") && played.contains("THE LAST POT IS GONE."),
        "{played}"
    );
}
