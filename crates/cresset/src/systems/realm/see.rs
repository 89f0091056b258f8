//! The commands that show what is in the files.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cresset_apple2::{
    hires::{PAGE_SIZE, Page},
    video::hires_picture,
};
use cresset_realm::{
    atlas, draw,
    formats::{Brushes, MapKind, Spot, Stroke, Travel, codes::dungeon},
    sound::{self, Shape},
    walk,
    world::{Place, World},
};
use cresset_store::Play;
use miette::{IntoDiagnostic, bail, ensure, miette};

use super::source::{self, MapChoice, Sources};
use crate::{front::Ui, output::Out};

fn write_page(out: &Out, page: &Page) -> miette::Result<()> {
    match out.kind(&["png", "hgr"])? {
        "hgr" => out.file(page),
        _ => out.file(&draw::png(&hires_picture(page, false))),
    }
}

fn place(world: &World, map: usize, at: Option<Spot>) -> miette::Result<Place> {
    let (found, spot) = (&world.maps[map], at.unwrap_or(world.maps[map].start()));
    let (width, height) = found.kind().size();
    ensure!(
        found.terrain.get(spot).is_some(),
        "{spot} is off the map: {} runs from 0,0 to {},{}",
        found.title(),
        width - 1,
        height - 1
    );
    Ok(Place { map, spot })
}

fn travel() -> impl TypedValueParser<Value = Travel> {
    PossibleValuesParser::new(["foot", "ship", "air"]).try_map(|name| name.parse())
}

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset realm atlas realm-prodos.po -o atlas.html")]
pub struct Atlas {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    out: Out,
}

impl Atlas {
    pub(super) fn run(self) -> miette::Result<()> {
        self.out.kind(&["html"])?;
        self.out
            .file(atlas::atlas(&self.sources.world()?).as_bytes())
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset realm view realm-prodos.po --map ophenius -o town.png\n  \
                        cresset realm view ARRINEA OUTSPS --at 45,18 --travel air -o screen.hgr"
)]
pub struct View {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    map: MapChoice,
    /// Draw the game's screen with the party on this cell; an OUT ending in .hgr gets its bytes
    #[arg(long, value_name = "X,Y")]
    at: Option<Spot>,
    /// How many cells the party sees [default: 5 in a realm, 4 in a town, 2 in a dungeon]
    #[arg(long, requires = "at", value_name = "N", value_parser = clap::value_parser!(u8).range(0..=6))]
    range: Option<u8>,
    /// How the party is travelling
    #[arg(long, requires = "at", default_value = "foot", value_parser = travel())]
    travel: Travel,
    /// Draw only this level of a dungeon
    #[arg(long, conflicts_with = "at", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    level: Option<u8>,
    #[command(flatten)]
    out: Out,
}

impl View {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        let index = self.map.find(&world)?;
        let map = &world.maps[index];
        let sprites = world.sprites(map.kind());
        if self.at.is_some() {
            let outlook = draw::Outlook {
                at: place(&world, index, self.at)?.spot,
                range: self.range.unwrap_or(map.kind().range()),
                travel: self.travel,
            };
            return write_page(&self.out, &outlook.paint(map, sprites));
        }
        ensure!(
            self.out.kind(&["png", "hgr"])? == "png",
            "a whole map does not fit a hi-res page: choose a cell with --at"
        );
        let rows = dungeon::LEVEL_ROWS;
        let picture = match (self.level, map.kind()) {
            (None, _) => draw::whole_map(map, sprites),
            (Some(level), MapKind::Dungeon) => {
                draw::map_rows(map, sprites, (level - 1) * rows..level * rows)
            }
            (Some(_), kind) => bail!("{} is a {kind}, and only dungeons have levels", map.title()),
        };
        self.out.file(&draw::png(&picture))
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cresset realm sprites realm-prodos.po --scale 4 -o sprites.png"
)]
pub struct Sprites {
    #[command(flatten)]
    sources: Sources,
    /// Pixels to a dot
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: u8,
    #[command(flatten)]
    out: Out,
}

impl Sprites {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        ensure!(
            !world.sprites.is_empty(),
            "there are no sprites here, only {}",
            world.summary()
        );
        self.out.kind(&["png"])?;
        let sets: Vec<_> = world.sprites.iter().map(|set| &**set).collect();
        self.out
            .file(&draw::png(&draw::gallery(&sets, self.scale.into())))
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset realm art FRAMEM HYDRA --brushes DNGNSPS -o hydra.png\n  \
                        cresset realm art realm-prodos.po --picture FRAMEM,HYDRA --animate -o hydra.png"
)]
pub struct Art {
    /// Pictures, painted in order on a cleared screen; or, with --picture, where to find them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The pictures to paint, by name
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    picture: Vec<String>,
    /// The file with the brushes, if it is not among the others
    #[arg(long, value_name = "DNGNSPS")]
    brushes: Option<PathBuf>,
    /// Write an animated PNG of the painting, as an OUT ending in .gif does a GIF
    #[arg(long)]
    animate: bool,
    #[command(flatten)]
    out: Out,
}

impl Art {
    pub(super) fn run(self) -> miette::Result<()> {
        // Files are read one by one to keep their order, and because two can have one name.
        let together = if self.picture.is_empty() {
            1
        } else {
            self.files.len()
        };
        let load = |paths: &[PathBuf]| -> miette::Result<World> {
            Ok(source::load_aloud(paths)?.whole()?)
        };
        let worlds = self
            .files
            .chunks(together)
            .map(load)
            .collect::<miette::Result<Vec<_>>>()?;
        let apart = self.brushes.as_ref().map(read_brushes).transpose()?;
        let none = Brushes::default();
        let brushes = apart.as_ref().or(worlds.iter().find_map(World::brushes));
        let mut strokes = Vec::new();
        for world in &worlds {
            for picture in self.chosen(world)? {
                for (number, stroke) in (1..).zip(&picture.strokes) {
                    let file = &picture.origin;
                    if let (Stroke::Brush { .. }, None) = (stroke, brushes) {
                        bail!(
                            help = "name DNGNSPS with --brushes",
                            "{file} is painted with brushes, and none were given"
                        );
                    }
                    if let Some(problem) =
                        cresset_realm::check::stroke_fault(number, stroke, brushes)
                    {
                        bail!("{file}: {problem}");
                    }
                }
                strokes.extend(&picture.strokes);
            }
        }
        ensure!(
            worlds.iter().any(|world| !world.pictures.is_empty()),
            "there is no picture here to paint"
        );
        let brushes = brushes.unwrap_or(&none);
        let kind = self.out.kind(&["png", "hgr", "gif", "apng"])?;
        if self.animate || matches!(kind, "gif" | "apng") {
            ensure!(
                kind != "hgr",
                "an animation is a GIF or a PNG file, not a hi-res page"
            );
            let animation = draw::animation(&strokes, brushes);
            return self.out.file(&if kind == "gif" {
                animation.to_gif()?
            } else {
                animation.to_png()?
            });
        }
        let mut page = [0; PAGE_SIZE];
        draw::strokes(&mut page, &strokes, brushes);
        write_page(&self.out, &page)
    }

    fn chosen<'a>(
        &self,
        world: &'a World,
    ) -> miette::Result<Vec<&'a cresset_realm::world::Filed<cresset_realm::formats::Artwork>>> {
        let names: Vec<&str> = world
            .pictures
            .iter()
            .map(|picture| picture.name.as_str())
            .collect();
        let help = format!("choose with --picture among: {}", names.join(", "));
        if self.picture.is_empty() {
            ensure!(
                names.len() <= 1,
                help = help,
                "there is more than one picture here"
            );
            return Ok(world.pictures.iter().collect());
        }
        let named = |name: &String| {
            world
                .picture(name)
                .ok_or_else(|| miette!(help = &help, "no picture is called {name:?}"))
        };
        self.picture.iter().map(named).collect()
    }
}

/// The brushes in a file that may have any name, or in anything else that holds `DNGNSPS`.
fn read_brushes(path: &PathBuf) -> miette::Result<Brushes> {
    let mut paths = vec![path.clone()];
    // An unpacked sprite sheet keeps its brushes in the file beside it.
    paths.extend(
        ["png", "toml"]
            .map(|ending| path.with_extension(ending))
            .into_iter()
            .filter(|other| {
                path.extension()
                    .is_some_and(|ending| ending == "png" || ending == "toml")
                    && other != path
            }),
    );
    let loaded = source::load(&paths)?;
    if loaded.is_realm() {
        let world = loaded.whole()?;
        return world
            .brushes()
            .cloned()
            .ok_or_else(|| miette!("{} has no brushes: they are in DNGNSPS", path.display()));
    }
    let bytes = cresset_store::read_file(path, 1 << 16)?;
    let set = cresset_realm::formats::Sprites::from_bytes(MapKind::Dungeon, &bytes);
    let set = set.map_err(|error| miette!("{}: {error}", path.display()))?;
    Ok(set.brushes.unwrap_or_default())
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cresset realm sound blessing -o blessing.wav\n  \
                        cresset realm sound --shape siren --lotone 90 --hitone 10 --cycles 8 --reps 2 --rate 4 -o alarm.wav"
)]
pub struct Sound {
    /// One of the game's sounds, which the other flags then vary
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(sound::NAMED.map(|(name, _)| name)))]
    name: Option<String>,
    /// The generator's routine [default: up]
    #[arg(long, value_parser = PossibleValuesParser::new(<Shape as strum::VariantNames>::VARIANTS).try_map(|name| name.parse::<Shape>()))]
    shape: Option<Shape>,
    /// The period of the lowest tone
    #[arg(long, value_name = "N", required_unless_present = "name")]
    lotone: Option<u8>,
    /// The period of the highest tone
    #[arg(long, value_name = "N", required_unless_present = "name")]
    hitone: Option<u8>,
    /// Toggles of the speaker in each tone
    #[arg(long, value_name = "N", required_unless_present = "name")]
    cycles: Option<u8>,
    /// How many times it is played
    #[arg(long, value_name = "N", required_unless_present = "name")]
    reps: Option<u8>,
    /// The step in period from one tone to the next
    #[arg(long, value_name = "N", required_unless_present = "name")]
    rate: Option<u8>,
    /// Write the speaker's toggles as text: on each line a gap in cycles, and how many in a row
    #[arg(long)]
    toggles: bool,
    #[command(flatten)]
    out: Out,
}

impl Sound {
    pub(super) fn run(self) -> miette::Result<()> {
        let name = self.name.unwrap_or_default();
        let named = sound::NAMED
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name));
        let base = named.map_or(sound::Sound::new(Shape::Up, [0; 5]), |&(_, sound)| sound);
        let sound = sound::Sound {
            shape: self.shape.unwrap_or(base.shape),
            lotone: self.lotone.unwrap_or(base.lotone),
            hitone: self.hitone.unwrap_or(base.hitone),
            cycles: self.cycles.unwrap_or(base.cycles),
            reps: self.reps.unwrap_or(base.reps),
            rate: self.rate.unwrap_or(base.rate),
        };
        self.out.kind(&[if self.toggles { "txt" } else { "wav" }])?;
        let toggles = sound.toggles()?;
        if self.toggles {
            return self.out.file(toggles.runs().as_bytes());
        }
        self.out.file(&toggles.wav().into_diagnostic()?)
    }
}

/// Its arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cresset realm walk realm-prodos.po --map wornoth --at 39,36 --travel air"
)]
pub struct Walk {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    map: MapChoice,
    /// The cell to start on [default: where the game puts the party]
    #[arg(long, value_name = "X,Y")]
    at: Option<Spot>,
    /// How to set out
    #[arg(long, default_value = "foot", value_parser = travel())]
    travel: Travel,
    /// Where to play [default: plain for a pipe, else the window if there is a display, else the terminal]
    #[arg(long)]
    ui: Option<Ui>,
}

impl Walk {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        let start = place(&world, self.map.find(&world)?, self.at)?;
        let walk = walk::Walk::new(world, start, self.travel).expect("the place is on the map");
        Ui::choose(self.ui).play(Play::trial(walk::TITLE.into(), Box::new(walk)))
    }
}
