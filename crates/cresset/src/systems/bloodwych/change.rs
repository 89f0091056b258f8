//! `unpack`, `add` and `pack`.

use std::path::PathBuf;

use cresset_bloodwych::{Cast, parse_number};
use serde_json::json;

use super::{
    Input, open, open_executable, read,
    report::{Summary, finding},
};
use crate::output::{Format, Out, note};

#[derive(clap::Args)]
pub struct Unpack {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    format: Format,
}

impl Unpack {
    pub fn run(self) -> miette::Result<()> {
        let sources = read(&[&self.input.source])?;
        let cast = cresset_bloodwych::open(&sources)?.cast;
        self.out.folder(&cast.to_project_from(&sources)?)?;
        let summary = Summary::of(&cast, None);
        self.format.report(&summary, || summary.to_string())
    }
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Add {
    #[command(flatten)]
    input: Input,
    /// Add a copy of each of these characters
    #[arg(long, value_name = "LIKE", group = "what", value_delimiter = ',', value_parser = parse_number)]
    character: Vec<usize>,
    /// Add a copy of each of these heads
    #[arg(long, value_name = "LIKE", group = "what", value_delimiter = ',', value_parser = parse_number)]
    head: Vec<usize>,
    /// Add a copy of each of these bodies, with pictures of its own
    #[arg(long, value_name = "LIKE", group = "what", value_delimiter = ',', value_parser = parse_number)]
    body: Vec<usize>,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    format: Format,
}

impl Add {
    pub fn run(self) -> miette::Result<()> {
        let sources = read(&[&self.input.source])?;
        let mut cast = cresset_bloodwych::open(&sources)?.cast;
        let mut add = |likes: &[usize], add: fn(&mut Cast, usize) -> Result<usize, _>| {
            likes
                .iter()
                .map(|&like| add(&mut cast, like))
                .collect::<Result<Vec<_>, _>>()
        };
        let characters = add(&self.character, Cast::add_character)?;
        let heads = add(&self.head, Cast::add_head)?;
        let bodies = add(&self.body, Cast::add_body)?;
        self.out.folder(&cast.to_project_from(&sources)?)?;
        self.format.report(
            &json!({ "characters": characters, "heads": heads, "bodies": bodies }),
            || {
                let added = [
                    ("character", &characters),
                    ("head", &heads),
                    ("body", &bodies),
                ]
                .into_iter()
                .filter(|(_, new)| !new.is_empty());
                added
                    .map(|(noun, new)| {
                        format!("Added {}\n", cresset_bloodwych::number_list(noun, new))
                    })
                    .collect()
            },
        )
    }
}

#[derive(clap::Args)]
pub struct Pack {
    /// The project, or any other source of characters
    #[arg(value_name = "DIR")]
    source: PathBuf,
    /// The executable or ADF disk image to patch a copy of [default: write a folder of extracted files]
    #[arg(long, value_name = "EXE")]
    into: Option<PathBuf>,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    format: Format,
}

impl Pack {
    pub fn run(self) -> miette::Result<()> {
        let cast = open(&self.source)?.cast;
        let (warnings, space) = if let Some(game) = &self.into {
            let packed = open_executable(game)?.pack(&cast)?;
            self.out.file(&packed.bytes)?;
            (packed.warnings, Some(packed.space))
        } else {
            let exists = |name: &str| self.out.output.join(name).exists();
            self.out.folder(&cast.to_extracted_over(exists)?)?;
            (cast.check(), None)
        };
        warnings
            .into_iter()
            .for_each(|warning| note(finding(&self.source, warning)));
        let summary = Summary::of(&cast, space);
        self.format.report(&summary, || summary.to_string())
    }
}
