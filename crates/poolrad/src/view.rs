//! A save as a player reads it, in words and as data.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
};

use serde::{Serialize, Serializer};

use crate::{
    Ability, Calling, Character, Coin, Edition, Item, Progress, Save, World, layout::sheet,
    tables::SPELLS,
};

/// A save, ready to be printed or serialised.
pub struct View<'a>(pub &'a Save);

/// An object whose keys keep their order.
struct Table<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct SaveData {
    edition: Edition,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<WorldData>,
    party: Vec<MemberData>,
}

#[derive(Serialize)]
struct WorldData {
    area: String,
    map_id: i64,
    x: i64,
    y: i64,
    facing: String,
    day: i64,
    hour: i64,
    minute: i64,
    quests: BTreeMap<u8, u16>,
    message: Option<String>,
}

#[derive(Serialize)]
struct MemberData {
    name: String,
    class: String,
    race: String,
    sex: String,
    alignment: String,
    level: u8,
    levels: Table<u8>,
    levels_drained: u8,
    xp: u32,
    hp: u8,
    max_hp: u8,
    ac: i64,
    thac0: i64,
    base_thac0: i64,
    damage: String,
    abilities: Table<u8>,
    age: u16,
    condition: String,
    npc: bool,
    money: Table<u16>,
    encumbrance: i64,
    movement: i64,
    memorised: Vec<u8>,
    spell_book: Vec<u8>,
    effects: Vec<EffectData>,
    items: Vec<ItemData>,
}

#[derive(Serialize)]
struct EffectData {
    id: u8,
    minutes: i64,
}

#[derive(Serialize)]
struct ItemData {
    name: String,
    shown_name: String,
    count: u8,
    plus: i64,
    readied: bool,
    cursed: bool,
    weight: i64,
    value: i64,
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let save = self.0;
        let party = save.party().iter().map(member_data).collect();
        SaveData {
            edition: save.edition(),
            world: save.world().map(world_data),
            party,
        }
        .serialize(out)
    }
}

fn begun(world: &World) -> impl Iterator<Item = (u8, String, Progress)> {
    world
        .quests()
        .filter(|(.., progress)| *progress != Progress::OPEN)
}

fn world_data(world: &World) -> WorldData {
    let ((x, y), (day, hour, minute)) = (world.position(), world.clock());
    WorldData {
        area: world.area(),
        map_id: world.map_id(),
        x,
        y,
        facing: world.facing(),
        day,
        hour,
        minute,
        quests: begun(world)
            .map(|(id, _, progress)| (id, progress.0))
            .collect(),
        message: world.message(),
    }
}

fn member_data(who: &Character) -> MemberData {
    let scores = Ability::ALL
        .iter()
        .map(|&ability| (ability.to_string().to_lowercase(), who.ability(ability)));
    MemberData {
        name: who.name(),
        class: who.class(),
        race: who.sheet.word(sheet::RACE),
        sex: who.sheet.word(sheet::SEX),
        alignment: who.sheet.word(sheet::ALIGNMENT),
        level: who
            .levels()
            .iter()
            .map(|&(_, level)| level)
            .max()
            .unwrap_or(0),
        levels: Table(
            who.levels()
                .iter()
                .map(|(calling, level)| (calling.to_string(), *level))
                .collect(),
        ),
        levels_drained: who.levels_drained(),
        xp: who.experience(),
        hp: who.hp(),
        max_hp: who.max_hp(),
        ac: who.ac(),
        thac0: who.thac0(),
        base_thac0: 60 - who.sheet.get(sheet::BASE_THAC0),
        damage: who.damage(),
        abilities: Table(
            scores
                .chain([("str_percentile".to_owned(), who.percentile())])
                .collect(),
        ),
        age: who.age(),
        condition: who.sheet.word(sheet::CONDITION),
        npc: who.is_npc(),
        money: Table(
            Coin::ALL
                .iter()
                .map(|&coin| (coin.to_string(), who.money(coin)))
                .collect(),
        ),
        encumbrance: who.encumbrance(),
        movement: who.movement(),
        memorised: who
            .sheet
            .raw(sheet::MEMORISED)
            .iter()
            .copied()
            .filter(|&byte| byte != 0)
            .collect(),
        spell_book: SPELLS
            .iter()
            .filter(|spell| who.knows(spell))
            .map(|spell| spell.id)
            .collect(),
        effects: who
            .effects()
            .iter()
            .map(|effect| EffectData {
                id: effect.id(),
                minutes: effect.minutes(),
            })
            .collect(),
        items: who.items().iter().map(item_data).collect(),
    }
}

fn item_data(item: &Item) -> ItemData {
    ItemData {
        name: item.name(),
        shown_name: item.shown_name(),
        count: item.count(),
        plus: item.plus(),
        readied: item.is_readied(),
        cursed: item.is_cursed(),
        weight: item.weight(),
        value: item.value(),
    }
}

/// A heading and a list, folded to fit 80 columns. An empty list gives nothing.
fn row(
    f: &mut fmt::Formatter,
    heading: &str,
    entries: impl Iterator<Item = String>,
) -> fmt::Result {
    const INDENT: usize = 14;
    let mut column = 0;
    for entry in entries {
        let width = entry.chars().count();
        match column {
            0 => write!(f, "   {heading:11}")?,
            _ if column + 2 + width >= 80 => write!(f, ",\n{:INDENT$}", "")?,
            _ => {
                write!(f, ", {entry}")?;
                column += 2 + width;
                continue;
            }
        }
        f.write_str(&entry)?;
        column = INDENT + width;
    }
    if column > 0 { writeln!(f) } else { Ok(()) }
}

impl Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(world) = self.0.world() {
            writeln!(f, "{}", world.describe())?;
            row(
                f,
                "Message",
                world
                    .message()
                    .map(|text| format!("\"{text}\""))
                    .into_iter(),
            )?;
            for (heading, (_, name, progress)) in ["Quests"]
                .into_iter()
                .chain(std::iter::repeat(""))
                .zip(begun(world))
            {
                row(f, heading, [format!("{name}: {progress}")].into_iter())?;
            }
        }
        for (place, who) in (1..).zip(self.0.party()) {
            write!(f, "\n{place}. ")?;
            write_member(f, who)?;
        }
        Ok(())
    }
}

fn write_member(f: &mut fmt::Formatter, who: &Character) -> fmt::Result {
    let word = |field| who.sheet.word(field);
    let npc = if who.is_npc() { " (NPC)" } else { "" };
    writeln!(f, "{}{npc}: {}", who.name(), who.title())?;
    writeln!(
        f,
        "   {}, aged {}, {}, {} XP",
        word(sheet::SEX),
        who.age(),
        word(sheet::ALIGNMENT),
        who.experience()
    )?;
    let scores: Vec<_> = Ability::ALL
        .iter()
        .map(|&ability| format!("{ability} {}", who.score(ability)))
        .collect();
    writeln!(f, "   {}", scores.join("  "))?;
    write!(
        f,
        "   HP {}/{} {}  AC {}  THAC0 {}",
        who.hp(),
        who.max_hp(),
        word(sheet::CONDITION),
        who.ac(),
        who.thac0()
    )?;
    writeln!(
        f,
        "  Damage {}  Movement {}  Load {}",
        who.damage(),
        who.movement(),
        who.encumbrance()
    )?;
    let drained = format!(
        "{} levels and {} hit points",
        who.levels_drained(),
        word(sheet::HP_DRAINED)
    );
    row(
        f,
        "Drained",
        (who.levels_drained() > 0).then_some(drained).into_iter(),
    )?;
    let coins = Coin::ALL.iter().filter(|&&coin| who.money(coin) > 0);
    row(
        f,
        "Money",
        coins.map(|&coin| format!("{} {coin}", who.money(coin))),
    )?;
    for (heading, readied) in [("Readied", true), ("Carried", false)] {
        row(
            f,
            heading,
            who.items()
                .iter()
                .filter(|item| item.is_readied() == readied)
                .map(Item::describe),
        )?;
    }
    let memorised = who.memorised();
    let runs = memorised.chunk_by(|a, b| a == b);
    row(
        f,
        "Memorised",
        runs.map(|run| {
            if run.len() > 1 {
                format!("{} x{}", run[0], run.len())
            } else {
                run[0].to_string()
            }
        }),
    )?;
    // A cleric knows every spell of a level, so only a magic-user's book is news.
    let book = SPELLS
        .iter()
        .filter(|spell| spell.class == Calling::MagicUser && who.knows(spell));
    row(f, "Spell book", book.map(|spell| spell.name.clone()))?;
    row(
        f,
        "Effects",
        who.effects().iter().map(|effect| effect.describe()),
    )
}
