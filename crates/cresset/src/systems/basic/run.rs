//! `cresset basic run`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use cresset_apple2::{Machine, Outcome, Program, disk};
use cresset_core::Source;
use cresset_store::{Overwrite, read_file};
use miette::miette;

use crate::output;

/// What is printed is passed on after this many cycles: a few milliseconds' work.
const STRETCH: u64 = 100_000_000;
const KEYS_LIMIT: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Run {
    /// An Applesoft listing, or a tokenised program
    file: PathBuf,
    /// A file of keys for the program to read; each line ending is Return
    #[arg(long, value_name = "KEYS")]
    input: Option<PathBuf>,
    /// Write the text screen, as it is at the end, to this file
    #[arg(long, value_name = "FILE")]
    screen_out: Option<PathBuf>,
    /// Write the 8,192 bytes of the hi-res page, as it is at the end, to this file
    #[arg(long, value_name = "FILE")]
    hgr_out: Option<PathBuf>,
    /// Replace what is already there
    #[arg(long)]
    force: bool,
}

impl Run {
    pub fn run(self) -> miette::Result<()> {
        let overwrite = Overwrite::forced(self.force);
        for path in self.screen_out.iter().chain(&self.hgr_out) {
            overwrite.check(path)?;
        }
        let name = self.file.to_string_lossy();
        let file = read_file(&self.file, Program::FILE_LIMIT)?;
        let program = Program::parse(&file).map_err(|error| {
            if disk::recognises(&Source::new(&*name, file)) {
                return miette!(
                    help = "boot it with `cresset play`",
                    "{name} is a disk, not a program"
                );
            }
            error.in_file(&name).into()
        })?;
        let keys = self
            .input
            .as_deref()
            .map(|path| read_file(path, KEYS_LIMIT))
            .transpose()?;

        let mut machine = Machine::for_batch(&program, &keys.unwrap_or_default());
        let on_terminal = io::stdout().is_terminal();
        let mut outcome = Outcome::Running;
        while outcome == Outcome::Running {
            outcome = machine.run_batch(STRETCH);
            let mut printed = machine.take_output();
            if on_terminal {
                printed.retain(|byte| !byte.is_ascii_control() || b"\n\x07\x08".contains(byte));
            }
            output::print(&printed)?;
        }

        let screen = machine.text_page();
        let results = [
            (&self.screen_out, screen.as_bytes()),
            (&self.hgr_out, machine.hires_page()),
        ];
        let wanted: Vec<_> = results
            .into_iter()
            .filter_map(|(path, bytes)| Some((path.as_deref()?, bytes)))
            .collect();
        output::write(&wanted, self.force)?;
        match outcome {
            Outcome::Failed(reason) if machine.waiting().is_some() => Err(miette!(
                help = "give it keys with --input, or use `cresset play`",
                "{name}, {reason}"
            )),
            Outcome::Failed(reason) => Err(miette!("{name}, {reason}")),
            _ => Ok(()),
        }
    }
}
