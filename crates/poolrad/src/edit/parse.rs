//! Edits as people type them: `FIELD=VALUE`, blind to case, spaces and punctuation.

use std::{fmt::Display, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use super::{Edit, ItemEdit};
use crate::{
    Ability, Alignment, Calling, Coin, Condition, Error, Progress, Race, Result, Sex,
    error::{refusal, require},
    tables::{EFFECTS, Named, QUESTS, TEMPLATES},
};

const FIELDS: &str = "the fields are name, str, int, wis, dex, con, cha, hp, max_hp, xp, level, level.CLASS, \
    condition, age, sex, race, alignment, quick, copper, silver, electrum, gold, platinum, gems, jewelry, learn, forget, \
    memorise, unmemorise, add_item, remove_item, identify, uncurse, ready, unready, count.ITEM, charges.ITEM, \
    add_effect, remove_effect, position, order and quest.NAME";

/// Which of a member's items, spells or effects an edit is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Every one that the edit suits.
    All,
    /// A spell or effect by its id, or an item by its place from 1.
    Number(usize),
    /// By its name, or enough of that.
    Name(String),
}

impl Pick {
    fn from_text(text: &str) -> Self {
        if squash(text) == "all" {
            Self::All
        } else {
            Self::Name(text.to_owned())
        }
    }

    pub(super) fn among<T>(
        &self,
        noun: &str,
        options: impl Iterator<Item = (usize, String, T)>,
    ) -> Result<Vec<T>> {
        match self {
            Self::All => Ok(options.map(|(.., value)| value).collect()),
            Self::Number(number) => Ok(vec![choose(noun, &number.to_string(), options)?]),
            Self::Name(name) => Ok(vec![choose(noun, name, options)?]),
        }
    }
}

/// Only the letters and digits, in lower case and without accents, and a sign before a digit.
fn squash(text: &str) -> String {
    let letters: Vec<char> = text.nfd().flat_map(char::to_lowercase).collect();
    let is_sign = |at: usize| {
        matches!(letters[at], '+' | '-') && letters.get(at + 1).is_some_and(char::is_ascii_digit)
    };
    (0..letters.len())
        .filter(|&at| letters[at].is_alphanumeric() || is_sign(at))
        .map(|at| letters[at])
        .collect()
}

/// The option with this number or name, or else the only one whose name has this in it.
pub(crate) fn choose<T>(
    noun: &str,
    typed: &str,
    options: impl Iterator<Item = (usize, String, T)>,
) -> Result<T> {
    let mut options: Vec<_> = options.collect();
    let (typed, wanted) = (typed.trim(), squash(typed));
    let number = typed.parse::<usize>().ok();
    type Test<'a> = &'a dyn Fn(usize, &str) -> bool;
    let tests: [Test; 5] = [
        &|own, _| number == Some(own),
        &|_, name| name == typed,
        &|_, name| !wanted.is_empty() && squash(name) == wanted,
        &|_, name| number.is_none() && !wanted.is_empty() && squash(name).starts_with(&wanted),
        &|_, name| number.is_none() && !wanted.is_empty() && squash(name).contains(&wanted),
    ];
    let list = |names: &mut dyn Iterator<Item = &String>| {
        let mut names: Vec<_> = names.map(String::as_str).collect();
        names.dedup();
        names.join(", ")
    };
    for test in tests {
        let hits: Vec<_> = (0..options.len())
            .filter(|&at| test(options[at].0, &options[at].1))
            .collect();
        match hits.as_slice() {
            [] => {}
            [first, rest @ ..] if rest.iter().all(|&at| options[at].1 == options[*first].1) => {
                return Ok(options.swap_remove(*first).2);
            }
            _ => {
                let names = list(&mut hits.iter().map(|&at| &options[at].1));
                return Err(refusal!("{typed:?} could be more than one {noun}")
                    .advising(format!("it could be: {names}")));
            }
        }
    }
    let words: Vec<_> = typed
        .split_whitespace()
        .map(squash)
        .filter(|word| word.len() > 2)
        .collect();
    let near = |name: &&String| {
        options.len() <= 30 || words.iter().any(|word| squash(name).contains(word))
    };
    let names = list(
        &mut options
            .iter()
            .map(|(_, name, _)| name)
            .filter(near)
            .take(30),
    );
    let advice = match (names.is_empty(), options.is_empty()) {
        (false, _) => format!("try one of: {names}"),
        (true, false) => format!("`cresset poolrad list {noun}s` shows them all"),
        (true, true) => format!("there are no {noun}s"),
    };
    Err(refusal!("there is no {noun} {typed:?}").advising(advice))
}

fn one_of<T: Copy + Display>(noun: &str, typed: &str, all: &[T]) -> Result<T> {
    choose(
        noun,
        typed,
        all.iter()
            .enumerate()
            .map(|(code, &value)| (code, value.to_string(), value)),
    )
}

fn id_in(noun: &str, typed: &str, table: &[Named]) -> Result<u8> {
    choose(
        noun,
        typed,
        table
            .iter()
            .map(|row| (row.id.into(), row.name.clone(), row.id)),
    )
}

fn number<T: TryFrom<u64>>(field: &str, text: &str) -> Result<T> {
    // Separators of thousands are allowed, but "1,5" is not fifteen.
    let mut groups = text.trim().split([',', '_', ' ']);
    let first = groups.next().unwrap_or_default().to_owned();
    let digits = groups.try_fold(first, |digits, group| {
        (group.len() == 3).then(|| digits + group)
    });
    let value: u64 = digits
        .and_then(|digits| digits.parse().ok())
        .ok_or_else(|| refusal!("{field} needs a whole number from 0 up, not {text:?}"))?;
    T::try_from(value).map_err(|_| refusal!("{value} is too large for {field}"))
}

fn flag(field: &str, text: &str) -> Result<bool> {
    match squash(text).as_str() {
        "yes" | "on" | "true" | "1" => Ok(true),
        "no" | "off" | "false" | "0" => Ok(false),
        _ => Err(refusal!("{field} is yes or no, not {text:?}")),
    }
}

fn strength(text: &str) -> Result<Edit> {
    let Some((score, part)) = text.trim_end_matches(')').split_once(['/', '(']) else {
        return Ok(Edit::Ability(Ability::Strength, number("str", text)?));
    };
    require!(
        score.trim() == "18",
        "only a strength of 18 has a percentile, as in 18/47"
    );
    Ok(Edit::Percentile(if part.trim() == "00" {
        100
    } else {
        number("the percentile", part)?
    }))
}

fn progress(text: &str) -> Result<Progress> {
    let named = [Progress::OPEN, Progress::DONE, Progress::PAID]
        .into_iter()
        .find(|progress| progress.to_string() == squash(text));
    let stage = || {
        number::<u8>("", text)
            .ok()
            .map(|stage| Progress(stage.into()))
    };
    named.or_else(stage).ok_or_else(|| {
        refusal!("a quest is open, done, paid or a stage from 0 to 255, not {text:?}")
    })
}

fn calling(name: &str) -> Option<Calling> {
    let name = if matches!(name, "mage" | "mu") {
        "magicuser"
    } else {
        name
    };
    Calling::ALL
        .iter()
        .copied()
        .find(|calling| squash(&calling.to_string()) == name)
}

impl FromStr for Edit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (field, value) = text
            .split_once('=')
            .ok_or_else(|| refusal!("{text:?} is not FIELD=VALUE").advising(FIELDS))?;
        let (field, value) = (field.trim(), value.trim());
        let (head, part) = field.split_once(['.', ':']).unwrap_or((field, ""));
        let pick = Pick::from_text;
        Ok(match (squash(head).as_str(), part) {
            ("level" | "levels", "") => Self::Level(None, number(field, value)?),
            ("level" | "levels", class) => {
                let class = calling(&squash(class))
                    .map_or_else(|| one_of("class", class, Calling::ALL), Ok)?;
                Self::Level(Some(class), number(field, value)?)
            }
            ("count", item) if !item.is_empty() => {
                Self::Item(pick(item), ItemEdit::Count(number(field, value)?))
            }
            ("charges", item) if !item.is_empty() => {
                Self::Item(pick(item), ItemEdit::Charges(number(field, value)?))
            }
            ("quest" | "quests", quest) if !quest.is_empty() => {
                Self::Quest(id_in("quest", quest, &QUESTS)?, progress(value)?)
            }
            // The keys of `show --json` are fields too.
            ("abilities" | "money", inner) if !inner.is_empty() => plain(inner, value)?,
            _ => plain(field, value)?,
        })
    }
}

fn plain(field: &str, value: &str) -> Result<Edit> {
    let ability = |ability| Ok(Edit::Ability(ability, number(field, value)?));
    let money = |coin| Ok(Edit::Money(coin, number(field, value)?));
    let pick = Pick::from_text(value);
    Ok(match squash(field).as_str() {
        "name" => Edit::Name(value.to_owned()),
        "race" => Edit::Race(one_of("race", value, Race::ALL)?),
        "sex" | "gender" => Edit::Sex(one_of("sex", value, Sex::ALL)?),
        "alignment" => Edit::Alignment(one_of("alignment", value, Alignment::ALL)?),
        "condition" | "status" => Edit::Condition(one_of("condition", value, Condition::ALL)?),
        "age" => Edit::Age(number(field, value)?),
        "str" | "strength" => strength(value)?,
        "strpercentile" | "percentile" => Edit::Percentile(number(field, value)?),
        "int" | "intelligence" => return ability(Ability::Intelligence),
        "wis" | "wisdom" => return ability(Ability::Wisdom),
        "dex" | "dexterity" => return ability(Ability::Dexterity),
        "con" | "constitution" => return ability(Ability::Constitution),
        "cha" | "charisma" => return ability(Ability::Charisma),
        "xp" | "exp" | "experience" => Edit::Experience(number(field, value)?),
        "hp" | "hitpoints" => Edit::Hp(number(field, value)?),
        "maxhp" | "hpmax" => Edit::MaxHp(number(field, value)?),
        "copper" | "cp" => return money(Coin::Copper),
        "silver" | "sp" => return money(Coin::Silver),
        "electrum" | "ep" => return money(Coin::Electrum),
        "gold" | "gp" => return money(Coin::Gold),
        "platinum" | "pp" => return money(Coin::Platinum),
        "gems" => return money(Coin::Gems),
        "jewelry" | "jewellery" => return money(Coin::Jewelry),
        "quick" => Edit::Quick(flag(field, value)?),
        "learn" => Edit::Learn(pick),
        "forget" => Edit::Forget(pick),
        "memorise" | "memorize" => Edit::Memorise(pick),
        "unmemorise" | "unmemorize" => Edit::Unmemorise(pick),
        "additem" => {
            let templates = TEMPLATES
                .iter()
                .enumerate()
                .map(|(index, template)| (index + 1, template.name.clone(), template));
            Edit::AddItem(choose("item", value, templates)?)
        }
        "removeitem" => Edit::Item(pick, ItemEdit::Remove),
        "identify" => Edit::Item(pick, ItemEdit::Identify),
        "uncurse" => Edit::Item(pick, ItemEdit::Uncurse),
        "ready" => Edit::Item(pick, ItemEdit::Ready(true)),
        "unready" => Edit::Item(pick, ItemEdit::Ready(false)),
        "addeffect" => {
            let timed = value
                .rsplit_once(':')
                .filter(|(_, minutes)| minutes.trim().starts_with(|c: char| c.is_ascii_digit()));
            let (name, minutes) = timed.unwrap_or((value, "0"));
            Edit::AddEffect(
                id_in("effect", name, &EFFECTS)?,
                number("minutes", minutes)?,
            )
        }
        "removeeffect" => Edit::RemoveEffect(pick),
        "position" => Edit::Position(number(field, value)?),
        "order" => Edit::Order(
            value
                .split([',', ';'])
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
                .collect(),
        ),
        "ac" | "thac0" | "movement" | "encumbrance" | "damage" => {
            return Err(
                refusal!("{field} cannot be set, because the game works it out again")
                    .advising("change the scores, levels or items that it comes from"),
            );
        }
        other => match calling(other) {
            Some(class) => Edit::Level(Some(class), number(field, value)?),
            None => return Err(refusal!("there is no field {field:?}").advising(FIELDS)),
        },
    })
}
