use super::Sandbox;

#[test]
fn an_unknown_file_is_told_what_it_looks_like() {
    let sandbox = Sandbox::new();
    sandbox.write("game.csv", b"\x89PNG\r\n\x1a\n");
    assert!(sandbox.fail("play game.csv").contains("PNG"));
    assert!(
        sandbox
            .fail("play missing.csv")
            .contains("cannot read missing.csv")
    );
}

#[test]
fn a_usage_error_exits_with_2() {
    Sandbox::new().cresset("play").assert().code(2);
}

#[test]
fn completions_know_the_commands() {
    assert!(Sandbox::new().run("completions bash").contains("poolrad"));
}
