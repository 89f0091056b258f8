//! `cresset crawl catalog`.

use std::{collections::BTreeMap, process::ExitCode};

use cresset_crawl::{
    rules::{ItemView, Place, Pos, shops_before, survey},
    words,
};
use rayon::prelude::*;
use serde::Serialize;

use super::seeds::Seeds;
use crate::output::Format;

/// A catalogue is some 50 kB for each seed.
const MOST_SEEDS: u64 = 1000;

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cresset crawl catalog --seed 7 --levels 5")]
pub struct Args {
    /// The seed, or the first and last of several
    #[arg(
        long,
        visible_alias = "seed",
        value_name = "FIRST-LAST",
        default_value = "1"
    )]
    seeds: Seeds,
    /// Stop after so many levels [default: the whole way down and up again]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    levels: Option<u8>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Dungeon {
    seed: u64,
    levels: Vec<Level>,
}

#[derive(Serialize)]
struct Level {
    place: String,
    layout: String,
    special_room: Option<String>,
    /// The shops on the way to it.
    shops: Vec<Shop>,
    monsters: BTreeMap<String, u32>,
    items: Vec<String>,
    /// What monsters carry that has a plus or a brand.
    monster_gear: Vec<String>,
    traps: BTreeMap<String, u32>,
}

#[derive(Serialize)]
struct Shop {
    kind: &'static str,
    wares: Vec<Ware>,
}

#[derive(Serialize)]
struct Ware {
    item: String,
    price: i32,
}

impl Args {
    /// Prints what the seeds hold.
    pub fn run(self) -> miette::Result<ExitCode> {
        miette::ensure!(
            self.seeds.count() <= MOST_SEEDS,
            help = "split them over several runs",
            "a catalogue holds at most {MOST_SEEDS} seeds"
        );
        let levels = self.levels.map_or(usize::MAX, usize::from);
        let dungeon = |seed| Dungeon {
            seed,
            levels: Place::route(seed)
                .take(levels)
                .map(|place| Level::of(seed, place))
                .collect(),
        };
        let dungeons: Vec<Dungeon> = self.seeds.0.into_par_iter().map(dungeon).collect();
        self.format.report(&dungeons, || {
            let levels = dungeons.iter().flat_map(|dungeon| {
                dungeon
                    .levels
                    .iter()
                    .map(|level| level.describe(dungeon.seed))
            });
            levels.collect::<Vec<_>>().join("\n")
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn names(mut items: Vec<(Pos, ItemView)>) -> Vec<String> {
    items.sort_by_key(|(_, item)| item.kind);
    items.iter().map(|(_, item)| words::item(item)).collect()
}

impl Level {
    fn of(seed: u64, place: Place) -> Self {
        let mut survey = survey(seed, place);
        survey
            .gear
            .retain(|(_, item)| item.plus > Some(0) || item.brand.is_some());
        let shop = |shop: cresset_crawl::rules::Shop| Shop {
            kind: shop.kind.row().name,
            wares: shop
                .wares
                .iter()
                .map(|ware| Ware {
                    item: words::item(&ware.item()),
                    price: ware.price,
                })
                .collect(),
        };
        Self {
            place: place.to_string(),
            layout: survey.layout.to_string(),
            special_room: survey
                .special_room
                .map(|room| room.to_string().to_lowercase()),
            shops: shops_before(seed, place).into_iter().map(shop).collect(),
            monsters: super::tally(
                survey
                    .monsters
                    .iter()
                    .map(|monster| words::monster(monster.name())),
            ),
            items: names(survey.items),
            monster_gear: names(survey.gear),
            traps: super::tally(survey.traps.iter().map(|(_, trap)| trap.name.to_owned())),
        }
    }

    fn describe(&self, seed: u64) -> String {
        let room = self
            .special_room
            .as_ref()
            .map(|room| format!(", with {}", words::a(room)))
            .unwrap_or_default();
        let counted = |tally: &BTreeMap<String, u32>| {
            tally
                .iter()
                .map(|(name, &count)| {
                    if count == 1 {
                        name.clone()
                    } else {
                        format!("{name} x{count}")
                    }
                })
                .collect()
        };
        let shops = self.shops.iter().map(|shop| {
            (
                shop.kind,
                shop.wares
                    .iter()
                    .map(|ware| format!("{} ${}", ware.item, ware.price))
                    .collect(),
            )
        });
        let lists = shops.chain([
            ("monsters", counted(&self.monsters)),
            ("items", self.items.clone()),
            ("carried", self.monster_gear.clone()),
            ("traps", counted(&self.traps)),
        ]);
        let lines = lists
            .filter(|(_, list): &(_, Vec<String>)| !list.is_empty())
            .map(|(heading, list)| format!("  {heading}: {}\n", list.join("; ")));
        format!(
            "Seed {seed}, {} ({}{room})\n{}",
            self.place,
            self.layout,
            lines.collect::<String>()
        )
    }
}
