//! The top of the command line.

use std::{env, process::ExitCode};

use clap::{Args, FromArgMatches, Parser, Subcommand};

use crate::{
    info, manual, open, play, replay, samples, saves,
    systems::{aks, basic, bloodwych, crawl, disk, poolrad, realm},
};

/// Plays and opens up five classic role-playing and adventure systems.
///
/// With no command it opens the library: in a window if there is a display, else in the terminal.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  cresset play adventure")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a built-in game, or a game from your files
    Play(play::Args),
    /// Watch a recording, or check it without a screen
    Replay(replay::Args),
    /// Open files in the editor that fits them
    Open(open::Args),
    /// Say what files are, and what can be done with them
    Info(info::Args),
    /// Write our own sample of every kind of file
    Samples(samples::Args),
    /// List, restore, export, import and delete saved games
    #[command(subcommand, after_help = "Example:\n  cresset saves list")]
    Saves(saves::Command),
    /// Check, map, solve and import AKS text adventures
    #[command(subcommand, after_help = "Example:\n  cresset aks check manor.csv")]
    Aks(aks::Command),
    /// Run Applesoft programs without a screen
    #[command(subcommand, after_help = "Example:\n  cresset basic run sieve.bas")]
    Basic(basic::Command),
    /// List, export and reset Apple II disks
    #[command(subcommand, after_help = "Example:\n  cresset disk list game.dsk")]
    Disk(disk::Command),
    /// See, check and change Realm's maps, art, sounds and parties
    #[command(
        subcommand,
        after_help = "Example:\n  cresset realm atlas realm-prodos.po -o atlas.html"
    )]
    Realm(realm::Command),
    /// Crawl's bot, seed catalogue and scores
    #[command(subcommand, after_help = "Example:\n  cresset crawl scores")]
    Crawl(crawl::Command),
    /// Draw and change Bloodwych's characters
    #[command(
        subcommand,
        after_help = "Example:\n  cresset bloodwych sheet Bloodwych -o sheet.png"
    )]
    Bloodwych(bloodwych::Command),
    /// Read, edit and convert Pool of Radiance saved games
    #[command(
        subcommand,
        after_help = "Example:\n  cresset poolrad show SavGamA.bin"
    )]
    Poolrad(poolrad::Command),
    /// Print a script that completes these commands in a shell
    Completions(manual::Completions),
    /// Print the manual page, or a reference to every command
    Manual(manual::Manual),
}

/// Parses the words after the first by one command's rules.
fn alone<T: FromArgMatches>(rules: fn(clap::Command) -> clap::Command) -> Option<T> {
    let matches = rules(clap::Command::default()).try_get_matches_from(env::args_os().skip(1));
    T::from_arg_matches_mut(&mut matches.ok()?).ok()
}

impl Cli {
    /// Reads the command line. Describing every command to clap is much of the time that a short one
    /// takes, so the one that is named is tried alone first. Help and errors need them all.
    pub fn read() -> Self {
        let command = match env::args_os().nth(1).unwrap_or_default().to_str() {
            Some("play") => alone(play::Args::augment_args).map(Command::Play),
            Some("aks") => alone(aks::Command::augment_subcommands).map(Command::Aks),
            Some("basic") => alone(basic::Command::augment_subcommands).map(Command::Basic),
            Some("poolrad") => alone(poolrad::Command::augment_subcommands).map(Command::Poolrad),
            _ => None,
        };
        if command.is_some() {
            Self { command }
        } else {
            Self::parse()
        }
    }

    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<ExitCode> {
        let Some(command) = self.command else {
            return crate::front::library().map(|()| ExitCode::SUCCESS);
        };
        match command {
            Command::Play(args) => args.run()?,
            Command::Replay(args) => return args.run(),
            Command::Open(args) => args.run()?,
            Command::Info(args) => return args.run(),
            Command::Samples(args) => args.run()?,
            Command::Saves(command) => command.run()?,
            Command::Completions(args) => args.run()?,
            Command::Manual(args) => args.run()?,
            Command::Aks(command) => return command.run(),
            Command::Basic(command) => return command.run(),
            Command::Disk(command) => return command.run(),
            Command::Realm(command) => return command.run(),
            Command::Crawl(command) => return command.run(),
            Command::Bloodwych(command) => return command.run(),
            Command::Poolrad(command) => return command.run(),
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(test)]
mod tests;
