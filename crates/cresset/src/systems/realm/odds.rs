//! `cresset realm odds`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cresset_realm::{
    formats::Monsters,
    odds::Attack,
    party::{Character, Class, Party, Race},
};
use miette::{Context, miette};
use serde::Serialize;
use strum::VariantNames;

use super::source::Sources;
use crate::output::Format;

/// Its arguments.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cresset realm odds realm-prodos.po --class ranger --level 5 --weapon bow+ --spell sleep\n  \
    cresset realm odds MONSTERS.TXT --party party.txt --member Mira")]
pub struct Odds {
    #[command(flatten)]
    sources: Sources,
    /// Take the character from a saved party, as `cresset realm party export` writes it
    #[arg(long, value_name = "FILE.txt")]
    party: Option<PathBuf>,
    /// Which of the party, by name or from 1 to 4 [default: the first]
    #[arg(long, requires = "party", value_name = "NAME")]
    member: Option<String>,
    /// The character's class [default: fighter]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Class::VARIANTS).try_map(|name| name.parse::<Class>()))]
    class: Option<Class>,
    /// The character's race [default: human]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Race::VARIANTS).try_map(|name| name.parse::<Race>()))]
    race: Option<Race>,
    /// The character's level [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i16).range(1..=33))]
    level: Option<i16>,
    /// The character's agility [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i16).range(0..))]
    agility: Option<i16>,
    /// The character's wisdom [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i16).range(0..))]
    wisdom: Option<i16>,
    /// A weapon, wand, staff or rod to tabulate [default: the member's own, or hands]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    weapon: Vec<String>,
    /// A spell to tabulate [default: the member's own]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    spell: Vec<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Table {
    class: Class,
    race: Race,
    level: i16,
    agility: i16,
    wisdom: i16,
    attacks: Vec<String>,
    monsters: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    hit_dice: i32,
    dungeon_levels: Vec<u8>,
    /// In percent, one for each attack.
    chances: Vec<i32>,
}

impl Odds {
    pub(super) fn run(self) -> miette::Result<()> {
        let world = self.sources.world()?;
        let absent = || miette!("there is no monster table here, only {}", world.summary());
        let monsters = world.monsters.as_ref().ok_or_else(absent)?;
        let who = self.character()?;
        let (names, attacks): (Vec<String>, Vec<Attack>) = self.attacks(&who)?.into_iter().unzip();
        let rows = monsters.0.iter().enumerate().map(|(row, monster)| Row {
            name: monster.name.clone(),
            hit_dice: monster.hit_dice,
            dungeon_levels: Monsters::levels(row),
            chances: attacks
                .iter()
                .map(|attack| attack.chance(&who, monster.hit_dice).percent())
                .collect(),
        });
        let table = Table {
            class: who.class,
            race: who.race,
            level: who.level(),
            agility: who.agility,
            wisdom: who.wisdom,
            attacks: names,
            monsters: rows.collect(),
        };
        self.format.report(&table, || table.words())
    }

    fn character(&self) -> miette::Result<Character> {
        let base = match &self.party {
            Some(path) => {
                let party = Party::parse(&cresset_store::read_file(path, 1 << 20)?);
                let members = party
                    .wrap_err_with(|| path.display().to_string())?
                    .characters;
                let wanted = self.member.as_deref().unwrap_or("1");
                let names: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
                let help = format!("the party is {}", names.join(", "));
                let mut numbered = (1..).zip(members);
                let found = numbered.find(|(n, member): &(u8, _)| {
                    member.name.eq_ignore_ascii_case(wanted) || n.to_string() == wanted
                });
                found
                    .ok_or_else(|| miette!(help = help, "nobody is called {wanted:?}"))?
                    .1
            }
            None => Character {
                agility: 15,
                wisdom: 15,
                ..Character::default()
            },
        };
        Ok(Character {
            class: self.class.unwrap_or(base.class),
            race: self.race.unwrap_or(base.race),
            experience: self
                .level
                .map_or(base.experience, |level| (level - 1) * 1000),
            agility: self.agility.unwrap_or(base.agility),
            wisdom: self.wisdom.unwrap_or(base.wisdom),
            ..base
        })
    }

    fn attacks(&self, who: &Character) -> miette::Result<Vec<(String, Attack)>> {
        type Lookup = fn(&str) -> Option<Attack>;
        let asked = !self.weapon.is_empty() || !self.spell.is_empty();
        let carried = [&["HANDS".to_owned()][..], &who.items].concat();
        let lists: [(_, Lookup, _); 2] = [
            (
                if asked { &self.weapon } else { &carried },
                Attack::weapon,
                "weapon",
            ),
            (
                if asked { &self.spell } else { &who.spells },
                Attack::spell,
                "spell",
            ),
        ];
        let mut attacks: Vec<(String, Attack)> = Vec::new();
        for (names, lookup, what) in lists {
            for name in names.iter().map(|name| name.trim().to_uppercase()) {
                match lookup(&name) {
                    _ if attacks.iter().any(|(listed, _)| *listed == name) => {}
                    Some(attack) => attacks.push((name, attack)),
                    None if asked => miette::bail!(
                        help = "spell it as the game does, such as LONGSWORD+, WAND OF FIRE or FIREBALL",
                        "the game has no {what} called {name:?} that can be aimed at a monster"
                    ),
                    None => {}
                }
            }
        }
        Ok(attacks)
    }
}

impl Table {
    fn words(&self) -> String {
        let Self {
            class,
            race,
            level,
            agility,
            wisdom,
            ..
        } = self;
        let width = self
            .monsters
            .iter()
            .map(|row| row.name.len().min(40))
            .fold(7, usize::max);
        let mut text = format!(
            "Chance to hit for a level {level} {race} {class} with agility {agility} and wisdom {wisdom}\n\n"
        );
        text += &format!("{:width$}  Level  Hit dice", "Monster");
        text.extend(self.attacks.iter().map(|name| format!("  {name:>4}")));
        for row in &self.monsters {
            let levels: Vec<String> = row.dungeon_levels.iter().map(u8::to_string).collect();
            text += &format!(
                "\n{:width$}  {:>5}  {:>8}",
                row.name,
                levels.join("-"),
                row.hit_dice
            );
            for (chance, name) in row.chances.iter().zip(&self.attacks) {
                text += &format!("  {chance:>0$}%", name.len().clamp(4, 40) - 1);
            }
        }
        text
    }
}
