//! The top of the command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::systems::{aks, basic, bloodwych, crawl, disk, poolrad, realm};

/// Plays and opens up five classic role-playing and adventure systems.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check, map, solve and import AKS text adventures
    #[command(subcommand)]
    Aks(aks::Command),
    /// Run Applesoft programs without a screen
    #[command(subcommand)]
    Basic(basic::Command),
    /// List, export and reset Apple II disks
    #[command(subcommand)]
    Disk(disk::Command),
    /// See, check and change Realm's maps, art, sounds and parties
    #[command(subcommand)]
    Realm(realm::Command),
    /// Crawl's bot, seed catalogue and scores
    #[command(subcommand)]
    Crawl(crawl::Command),
    /// Draw and change Bloodwych's characters
    #[command(subcommand)]
    Bloodwych(bloodwych::Command),
    /// Read, edit and convert Pool of Radiance saved games
    #[command(subcommand)]
    Poolrad(poolrad::Command),
}

impl Cli {
    /// Does what the command line asks.
    pub fn run(self) -> miette::Result<ExitCode> {
        match self.command {
            Command::Aks(command) => command.run(),
            Command::Basic(command) => command.run(),
            Command::Disk(command) => command.run(),
            Command::Realm(command) => command.run(),
            Command::Crawl(command) => command.run(),
            Command::Bloodwych(command) => command.run(),
            Command::Poolrad(command) => command.run(),
        }
    }
}
