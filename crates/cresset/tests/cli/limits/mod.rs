//! Input that is too large, and names that try to lead out of the chosen folder.

mod cases;
mod names;

use crate::{Sandbox, complaint};

#[test]
fn input_past_a_limit_is_refused_within_a_gigabyte() {
    let sandbox = Sandbox::new();
    let folder = sandbox.path("");
    cases::prepare(&folder);
    let is_wrong = |&(arguments, words): &(&str, &str)| {
        let mut output = cases::capped(&folder, arguments).output().unwrap();
        output.stderr.append(&mut output.stdout);
        let said = complaint(&output);
        let refused = matches!(output.status.code(), Some(1 | 2)) && said.contains(words);
        // A refusal that quotes all of the input is no help.
        (!refused || said.len() > 1 << 20)
            .then(|| format!("{arguments}: {}: {said:.300}", output.status))
    };
    let wrong: Vec<_> = cases::CASES.iter().filter_map(is_wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    std::fs::create_dir_all(sandbox.path("home")).unwrap();
    std::fs::rename(sandbox.path("huge"), sandbox.path("home/settings.toml")).unwrap();
    let output = cases::capped(&folder, "play adventure --ui terminal")
        .output()
        .unwrap();
    assert!(
        complaint(&output).contains("the limit is 1 MiB"),
        "{output:?}"
    );
}
