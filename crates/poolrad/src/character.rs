//! A member of the party.

use cresset_macfile::roman;

use crate::{
    Ability, Alignment, Calling, Coin, Condition, Edition, Effect, Item, Race, Result, Sex,
    error::{refusal, require},
    layout::{Sheet, sheet},
    record::Record,
    tables::Spell,
};

/// The most items that a character may carry.
pub const MOST_ITEMS: usize = 16;
/// The game prints money as a signed word.
pub(crate) const MOST_MONEY: u16 = 32_767;
pub(crate) const LONGEST_NAME: usize = 15;
/// In the list of memorised spells: chosen, but needing rest.
pub(crate) const PENDING: u8 = 0x80;

/// A character, with items and effects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub(crate) sheet: Record<Sheet>,
    pub(crate) items: Vec<Item>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) origin: Origin,
}

/// Where a character was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    New,
    /// The resource at this index, and the entry in the data fork's list until a change of name.
    Resource(usize, Option<[u8; 16]>),
    /// The DOS file at this path.
    File(String),
}

/// A spell in a character's mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memorised {
    /// The spell's id.
    pub id: u8,
    /// It has been chosen, but needs rest before it can be cast.
    pub pending: bool,
}

impl std::fmt::Display for Memorised {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{}{}",
            Spell::name_of(self.id),
            if self.pending { " (needs rest)" } else { "" }
        )
    }
}

/// A Macintosh name ends at its first NUL.
pub(crate) fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

pub(crate) fn readable(name: &[u8]) -> String {
    roman::decode(name).replace(char::is_control, "?")
}

impl Character {
    pub(crate) fn edition(&self) -> Edition {
        self.sheet.edition
    }

    pub(crate) fn name_bytes(&self) -> &[u8] {
        let field = self.sheet.raw(sheet::NAME);
        match self.edition() {
            Edition::Mac => until_nul(field),
            Edition::Dos => &field[1..=usize::from(field[0]).min(LONGEST_NAME)],
        }
    }

    /// Their name.
    pub fn name(&self) -> String {
        readable(self.name_bytes())
    }

    /// DOS has only capitals.
    pub(crate) fn set_name(&mut self, name: &str) -> Result<()> {
        let edition = self.edition();
        let bytes = match edition {
            Edition::Mac => roman::encode(name),
            Edition::Dos => name
                .is_ascii()
                .then(|| name.to_ascii_uppercase().into_bytes()),
        };
        let bytes = bytes.filter(|_| !name.contains(char::is_control));
        let bytes = bytes.ok_or_else(|| {
            refusal!("the name {name:?} has a character that the {edition} game lacks")
        })?;
        require!(
            (1..=LONGEST_NAME).contains(&bytes.len()),
            "a name has 1 to {LONGEST_NAME} characters, and {name:?} has {}",
            bytes.len()
        );
        if let Origin::Resource(_, listed) = &mut self.origin {
            listed.take_if(|listed| until_nul(listed) != bytes);
        }
        if bytes != self.name_bytes() {
            let field = self.sheet.raw_mut(sheet::NAME);
            field.fill(0);
            field[0] = bytes.len() as u8;
            field[usize::from(edition == Edition::Dos)..][..bytes.len()].copy_from_slice(&bytes);
        }
        Ok(())
    }

    /// One of their scores.
    pub fn ability(&self, ability: Ability) -> u8 {
        self.sheet.byte(sheet::ABILITIES.at(ability as usize))
    }

    /// The exceptional part of a strength of 18, where 100 is written 18/00.
    pub fn percentile(&self) -> u8 {
        self.sheet.byte(sheet::PERCENTILE)
    }

    /// A score as the game writes it: "18/47".
    pub fn score(&self, ability: Ability) -> String {
        match (ability, self.ability(ability), self.percentile()) {
            (Ability::Strength, score, part @ 1..) => {
                format!("{score}/{:02}", if part == 100 { 0 } else { part })
            }
            (_, score, _) => score.to_string(),
        }
    }

    /// "Fighter/Magic-User".
    pub fn class(&self) -> String {
        self.sheet.word(sheet::CLASS)
    }

    /// The single classes that [`class`](Self::class) names.
    pub(crate) fn callings(&self) -> Vec<Calling> {
        let class = self.class();
        let named = |calling: &Calling| class.split('/').any(|part| part == calling.to_string());
        Calling::ALL.iter().copied().filter(named).collect()
    }

    /// Their level in a class, or 0.
    pub fn level(&self, calling: Calling) -> u8 {
        self.sheet.byte(sheet::LEVELS.at(calling as usize))
    }

    /// Each class in which they have a level.
    pub fn levels(&self) -> Vec<(Calling, u8)> {
        let all = Calling::ALL
            .iter()
            .map(|&calling| (calling, self.level(calling)));
        all.filter(|&(_, level)| level > 0).collect()
    }

    /// Their race, class and levels: "Elf Fighter/Magic-User 4/4".
    pub fn title(&self) -> String {
        let levels: Vec<_> = self
            .levels()
            .iter()
            .map(|(_, level)| level.to_string())
            .collect();
        format!(
            "{} {} {}",
            self.sheet.word(sheet::RACE),
            self.class(),
            levels.join("/")
        )
    }

    /// Their race, if the game has it.
    pub fn race(&self) -> Option<Race> {
        Race::from_repr(self.sheet.byte(sheet::RACE))
    }

    /// The effects that their race is born with.
    pub(crate) fn inborn(&self) -> &'static [u8] {
        self.race().map_or(&[][..], Race::inborn)
    }

    /// Their sex, if the game has it.
    pub fn sex(&self) -> Option<Sex> {
        Sex::from_repr(self.sheet.byte(sheet::SEX))
    }

    /// Their alignment, if the game has it.
    pub fn alignment(&self) -> Option<Alignment> {
        Alignment::from_repr(self.sheet.byte(sheet::ALIGNMENT))
    }

    /// Their condition, if the game has it.
    pub fn condition(&self) -> Option<Condition> {
        Condition::from_repr(self.sheet.byte(sheet::CONDITION))
    }

    /// In years.
    pub fn age(&self) -> u16 {
        self.sheet.get(sheet::AGE) as u16
    }

    /// One figure for all their classes.
    pub fn experience(&self) -> u32 {
        self.sheet.get(sheet::XP) as u32
    }

    /// Their hit points now.
    pub fn hp(&self) -> u8 {
        self.sheet.byte(sheet::HP)
    }

    /// Their hit points when whole.
    pub fn max_hp(&self) -> u8 {
        self.sheet.byte(sheet::MAX_HP)
    }

    /// Levels lost to the undead.
    pub fn levels_drained(&self) -> u8 {
        self.sheet.byte(sheet::LEVELS_DRAINED)
    }

    /// Armour class, where lower is better.
    pub fn ac(&self) -> i64 {
        60 - self.sheet.get(sheet::AC)
    }

    /// The roll that hits armour class 0, with all bonuses.
    pub fn thac0(&self) -> i64 {
        60 - self.sheet.get(sheet::THAC0)
    }

    /// "1d8+4".
    pub fn damage(&self) -> String {
        let [dice, sides, bonus] =
            [sheet::DICE, sheet::SIDES, sheet::BONUS].map(|field| self.sheet.get(field.at(0)));
        if bonus == 0 {
            format!("{dice}d{sides}")
        } else {
            format!("{dice}d{sides}{bonus:+}")
        }
    }

    /// Squares in a round of combat.
    pub fn movement(&self) -> i64 {
        self.sheet.get(sheet::MOVEMENT)
    }

    /// Their load, in coins.
    pub fn encumbrance(&self) -> i64 {
        self.sheet.get(sheet::ENCUMBRANCE)
    }

    /// Saving throws against poison, petrification, wands, breath and spells.
    pub fn saves(&self) -> &[u8] {
        self.sheet.raw(sheet::SAVES)
    }

    /// How much they have of one kind of money.
    pub fn money(&self, coin: Coin) -> u16 {
        self.sheet.get(sheet::MONEY.at(coin as usize)) as u16
    }

    /// Whether the game, and not the player, made them.
    pub fn is_npc(&self) -> bool {
        self.sheet.byte(sheet::CONTROL.at(1)) & 0x80 != 0
    }

    /// Whether the computer fights for them.
    pub fn is_quick(&self) -> bool {
        self.sheet.byte(sheet::QUICK) != 0
    }

    /// What they carry.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What is on them.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// The spells in their mind.
    pub fn memorised(&self) -> Vec<Memorised> {
        let bytes = self
            .sheet
            .raw(sheet::MEMORISED)
            .iter()
            .filter(|&&byte| byte != 0);
        bytes
            .map(|byte| Memorised {
                id: byte & !PENDING,
                pending: byte & PENDING != 0,
            })
            .collect()
    }

    /// Whether a spell is in their book.
    pub fn knows(&self, spell: &Spell) -> bool {
        self.sheet.raw(sheet::SPELL_BOOK)[usize::from(spell.id) - 1] != 0
    }

    /// How many spells of a class and level they can hold.
    pub fn slots(&self, class: Calling, level: u8) -> usize {
        let field = if class == Calling::Cleric {
            sheet::CLERIC_SLOTS
        } else {
            sheet::MAGE_SLOTS
        };
        self.sheet
            .raw(field)
            .get(usize::from(level).wrapping_sub(1))
            .map_or(0, |&slots| slots.into())
    }

    /// How many of those they hold.
    pub fn slots_used(&self, class: Calling, level: u8) -> usize {
        let spells = self
            .memorised()
            .into_iter()
            .filter_map(|held| Spell::get(held.id));
        spells
            .filter(|spell| (spell.class, spell.level) == (class, level))
            .count()
    }

    /// Whether the two would be stored as the same bytes.
    pub(crate) fn same_as(&self, other: &Self) -> bool {
        (&self.sheet, &self.items, &self.effects) == (&other.sheet, &other.items, &other.effects)
    }
}
