//! Every system reports, writes and fails in the same way, as docs/conventions.md says.

use serde_json::Value;

use super::{Sandbox, text};

const CHECKS: [(&str, &str); 4] = [
    ("aks", "aks/starter.csv"),
    ("realm", "realm/world"),
    ("bloodwych", "bloodwych/project"),
    ("poolrad", "poolrad/Beacon.bin"),
];

fn samples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("samples .");
    sandbox
}

#[test]
fn every_check_gives_the_same_verdict() {
    let sandbox = samples();
    for (system, file) in CHECKS {
        let check = format!("{system} check {file} --strict");
        assert!(
            sandbox
                .run(&check)
                .ends_with(&format!("{file}: no problems found\n"))
        );
        let verdict: Value =
            serde_json::from_str(&sandbox.run(&format!("{check} --json"))).unwrap();
        assert_eq!(verdict["ok"], true);
        assert!(
            ["errors", "warnings", "notices"]
                .iter()
                .all(|key| verdict[key] == 0)
        );
        assert_eq!(verdict["findings"], Value::Array(Vec::new()));
    }
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let sandbox = samples();
    let bodies = sandbox.path("bloodwych/project/bodies.toml");
    let spare = "    { name = \"spare\", piece = \"legs\", family = \"standard\" },\n]";
    std::fs::write(
        &bodies,
        std::fs::read_to_string(&bodies)
            .unwrap()
            .replacen("\n]", &format!("\n{spare}"), 1),
    )
    .unwrap();
    std::fs::copy(
        sandbox.path("bloodwych/project/parts/legs-0.png"),
        sandbox.path("bloodwych/project/parts/spare.png"),
    )
    .unwrap();
    let said = sandbox.run("bloodwych check bloodwych/project");
    assert!(
        said.contains("\nbloodwych/project: warning: no body uses spare")
            && said.ends_with(": 1 warning\n"),
        "{said}"
    );
    let strict = sandbox
        .cresset("bloodwych check bloodwych/project --strict --json")
        .assert()
        .code(1);
    let verdict: Value = serde_json::from_slice(&strict.get_output().stdout).unwrap();
    assert!(verdict["ok"] == false && verdict["findings"][0]["severity"] == "warning");
}

#[test]
fn every_output_is_announced_and_never_replaced_unasked() {
    let sandbox = samples();
    sandbox.pipe("play adventure", "save\n");
    for (command, output) in [
        ("saves export adventure", "a.progress"),
        ("aks map aks/starter.csv", "b.svg"),
        ("aks import aks/starter-amstrad.bas", "c.csv"),
        ("disk export realm/embers.po", "d"),
        ("realm atlas realm/world", "e.html"),
        ("realm view realm/world", "f.png"),
        ("realm sprites realm/world", "g.png"),
        ("realm art realm/world --picture FRAMEM", "h.png"),
        ("realm sound cast", "i.wav"),
        ("realm unpack realm/world", "j"),
        ("realm pack j", "k"),
        ("bloodwych render bloodwych/project --character 1", "l.png"),
        ("bloodwych sheet bloodwych/project --character 1", "m.png"),
        ("bloodwych turn bloodwych/project --character 1", "n.gif"),
        ("bloodwych unpack bloodwych/extracted", "o"),
        ("bloodwych pack o", "p"),
        ("poolrad heal poolrad/Beacon.bin", "q.bin"),
        ("poolrad rewrap poolrad/Beacon.bin", "r.hqx"),
    ] {
        let line = format!("{command} -o {output}");
        let said = text(
            &sandbox
                .cresset(&line)
                .assert()
                .success()
                .get_output()
                .stderr,
        );
        assert!(
            said.starts_with("Wrote ") && said.contains(output) && said.ends_with(".\n"),
            "{line}: {said}"
        );
        let refusal = sandbox.fail(&line);
        assert!(
            refusal.starts_with(&format!("error: {output}")) && refusal.contains("--force"),
            "{line}: {refusal}"
        );
        sandbox.run(&format!("{line} --force"));
        if [".png", ".svg", ".gif", ".wav"]
            .iter()
            .any(|kind| output.ends_with(kind))
        {
            assert!(
                sandbox
                    .fail(&format!("{command} -o z.jpg"))
                    .contains("cannot be written as .jpg")
            );
        }
    }
}

#[test]
fn a_missing_or_foreign_file_is_one_error_that_names_it() {
    let sandbox = Sandbox::new();
    sandbox.write("noise", [0, 200, 7, 1].repeat(999));
    for command in [
        "play",
        "replay",
        "saves import",
        "aks check",
        "aks solve",
        "basic run",
        "disk list",
        "realm odds",
        "bloodwych check",
        "poolrad show",
    ] {
        assert_eq!(
            sandbox
                .fail(&format!("{command} no.such"))
                .split(':')
                .take(2)
                .collect::<String>(),
            "error cannot read no.such"
        );
        let output = sandbox
            .cresset(&format!("{command} noise"))
            .assert()
            .code(1);
        let said = text(&output.get_output().stderr);
        assert!(
            output.get_output().stdout.is_empty()
                && said.starts_with("error: ")
                && said.contains("noise"),
            "{command}: {said}"
        );
    }
    assert!(
        sandbox
            .fail("play crawk")
            .contains("the built-in games are `crawl` and `adventure`")
    );
    assert!(
        sandbox
            .fail("saves export adventure -o a")
            .contains("nothing is saved")
    );
}

#[test]
fn what_info_suggests_can_be_run_as_it_stands() {
    let sandbox = samples();
    sandbox.pipe("play adventure --record a.replay", "save\n");
    sandbox.run("saves export adventure -o a.progress");
    let others = [
        "aks/starter-amstrad.bas",
        "realm/embers.do",
        "apple2/primes.bas",
        "poolrad/dos",
        "a.replay",
        "a.progress",
    ];
    for file in CHECKS.map(|(_, file)| file).into_iter().chain(others) {
        let said = sandbox.run(&format!("info {file}"));
        assert!(said.lines().count() > 1, "{said}");
        for line in said
            .lines()
            .filter_map(|line| line.strip_prefix("  cresset "))
        {
            if line.starts_with("open ") {
                // macOS and Windows would open it, and wait.
                if cfg!(target_os = "linux") {
                    assert!(sandbox.fail(line).contains("there is no display"), "{line}");
                }
            } else {
                sandbox.run(&format!(
                    "{line}{}",
                    if line.contains(" -o ") {
                        " --force"
                    } else {
                        ""
                    }
                ));
            }
        }
    }
}
