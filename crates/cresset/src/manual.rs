//! `cresset completions` and `cresset manual`, both made from the command line's own definition.

use clap::{Command, CommandFactory};
use miette::IntoDiagnostic;

use crate::{cli::Cli, output};

/// The arguments of `cresset completions`.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cresset completions bash > ~/.local/share/bash-completion/completions/cresset"
)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    /// Prints the script.
    pub fn run(self) -> miette::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "cresset", &mut script);
        output::print(&script)
    }
}

/// The arguments of `cresset manual`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset manual | man -l -")]
pub struct Manual {
    /// Print every command's help as Markdown, in place of the manual page
    #[arg(long)]
    markdown: bool,
}

impl Manual {
    /// Prints the manual.
    pub fn run(self) -> miette::Result<()> {
        let mut page = Vec::new();
        if self.markdown {
            let mut cli = Cli::command().term_width(110).disable_help_subcommand(true);
            cli.build();
            page.extend(
                b"# Command reference\n\nThis page is the output of `cresset manual --markdown`.\n",
            );
            page.extend(reference(&mut cli).bytes());
        } else {
            clap_mangen::Man::new(Cli::command())
                .render(&mut page)
                .into_diagnostic()?;
        }
        output::print(&page)
    }
}

fn reference(command: &mut Command) -> String {
    let name = command
        .get_bin_name()
        .unwrap_or(command.get_name())
        .to_owned();
    let help: String = command
        .render_help()
        .to_string()
        .lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect();
    format!("\n## {name}\n\n```text\n{help}```\n")
        + &command
            .get_subcommands_mut()
            .map(reference)
            .collect::<String>()
}
