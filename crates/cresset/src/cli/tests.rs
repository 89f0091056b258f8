//! The conventions that docs/conventions.md promises, held for every command.

use clap::{CommandFactory, Parser};

use super::Cli;

fn commands() -> Vec<clap::Command> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let (mut all, mut at) = (vec![root], 0);
    while let Some(command) = all.get(at).cloned() {
        all.extend(command.get_subcommands().cloned());
        at += 1;
    }
    all
}

fn has(command: &clap::Command, flag: &str) -> bool {
    command
        .get_arguments()
        .any(|arg| arg.get_long() == Some(flag))
}

/// Each `cresset ...` on a line of shell must be one that the program takes.
fn assert_parses(line: &str) {
    let words = shlex::split(line).unwrap_or_else(|| panic!("{line}"));
    for part in words.split(|word| ["|", "<", ">", "&&"].contains(&word.as_str())) {
        if part.first().is_some_and(|word| word == "cresset")
            && let Err(error) = Cli::try_parse_from(part)
        {
            panic!("{line}\n{error}");
        }
    }
}

#[test]
fn every_help_ends_in_examples_that_parse() {
    for command in commands() {
        let name = command.get_bin_name().unwrap_or("cresset");
        let help = command.get_after_help().expect(name).to_string();
        let (heading, examples) = help[help.find("Example").expect(name)..]
            .split_once('\n')
            .unwrap();
        assert_eq!(
            heading,
            if examples.lines().count() == 1 {
                "Example:"
            } else {
                "Examples:"
            },
            "{name}"
        );
        for example in examples.lines() {
            assert!(example.starts_with(&format!("  {name}")), "{example}");
            assert_parses(example);
        }
    }
}

#[test]
fn the_commands_in_the_manual_parse() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut seen = 0;
    for page in pages
        .chain([root.join("README.md")])
        .filter(|path| path.is_file())
    {
        let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
        for block in text
            .split("```sh\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next())
        {
            for line in block
                .replace("\\\n", " ")
                .lines()
                .filter(|line| line.starts_with("cresset ") && !line.contains(" ["))
            {
                assert_parses(line);
                seen += 1;
            }
        }
    }
    assert!(seen > 30);
}

#[test]
fn flags_are_the_same_everywhere() {
    for command in commands() {
        let name = command.get_bin_name().unwrap_or("cresset");
        for arg in command.get_arguments() {
            let help = arg.get_help().expect(name).to_string();
            assert!(!help.starts_with(char::is_lowercase), "{name}: {help}");
            assert!(!help.ends_with('.'), "{name}: {help}");
            assert_eq!(
                arg.get_short() == Some('o'),
                arg.get_long() == Some("output"),
                "{name}"
            );
        }
        if ["output", "record", "screenshot", "hgr-out"]
            .iter()
            .any(|flag| has(&command, flag))
        {
            assert!(has(&command, "force"), "{name}");
        }
        let wanted: &[&str] = match command.get_name() {
            "check" => &["json", "strict"],
            "diff" | "list" | "show" | "info" => &["json"],
            "pack" => &["json", "output", "into"],
            "unpack" => &["json", "output"],
            _ => &[],
        };
        assert!(wanted.iter().all(|flag| has(&command, flag)), "{name}");
    }
}
