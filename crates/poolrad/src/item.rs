//! What a character carries, and the effects that are on them.

use crate::{
    Edition,
    layout::{Aura, Gear, aura, gear},
    record::Record,
    tables::{EFFECTS, Kind, Spell, Template, WORDS, name_of},
};

/// An item, or a stack of like ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item(pub(crate) Record<Gear>);

impl Item {
    /// An identified item that is not readied.
    pub(crate) fn new(edition: Edition, template: &Template) -> Self {
        let mut item = Record::blank(edition);
        item.set(gear::KIND, template.kind);
        item.raw_mut(gear::WORDS).copy_from_slice(&[
            template.word1,
            template.word2,
            template.word3,
        ]);
        item.set(gear::PLUS, template.plus);
        item.set(gear::SAVE_PLUS, template.save_plus);
        item.set(gear::CURSED, template.cursed);
        item.set(gear::WEIGHT, template.weight);
        item.set(gear::COUNT, template.count);
        item.set(gear::VALUE, template.value);
        item.raw_mut(gear::SPECIAL).copy_from_slice(&[
            template.charges,
            template.effect,
            template.power,
        ]);
        Self(item)
    }

    /// Its name once identified.
    pub fn name(&self) -> String {
        self.name_without(0)
    }

    /// Its name as the game shows it now.
    pub fn shown_name(&self) -> String {
        self.name_without(self.0.byte(gear::HIDDEN))
    }

    /// The words are stored last first, and bit 0 hides the first that is read.
    fn name_without(&self, hidden: u8) -> String {
        let words = self.0.raw(gear::WORDS).iter().rev().zip([1, 2, 4]);
        let shown = words.filter(|&(&word, bit)| word != 0 && hidden & bit == 0);
        shown
            .map(|(&word, _)| name_of(&WORDS, "Word", word))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Whether the game shows its whole name.
    pub fn is_identified(&self) -> bool {
        self.0.byte(gear::HIDDEN) == 0 || self.name() == self.shown_name()
    }

    /// How many are in the stack, or 0 for a single item.
    pub fn count(&self) -> u8 {
        self.0.byte(gear::COUNT)
    }

    /// Its magical bonus.
    pub fn plus(&self) -> i64 {
        self.0.get(gear::PLUS)
    }

    /// Whether it is worn or in hand.
    pub fn is_readied(&self) -> bool {
        self.0.byte(gear::READIED) != 0
    }

    /// Whether it cannot be put down once readied.
    pub fn is_cursed(&self) -> bool {
        self.0.byte(gear::CURSED) != 0
    }

    /// The weight of one, in coins.
    pub fn weight(&self) -> i64 {
        self.0.get(gear::WEIGHT)
    }

    /// Its worth in gold.
    pub fn value(&self) -> i64 {
        self.0.get(gear::VALUE)
    }

    /// The uses left in a wand or potion.
    pub fn charges(&self) -> Option<u8> {
        let special = self.0.raw(gear::SPECIAL);
        (!self.is_scroll() && !self.has_worn_power() && special[0] > 0).then_some(special[0])
    }

    /// The spells on a scroll.
    pub fn spells(&self) -> Vec<String> {
        let ids = self
            .0
            .raw(gear::SPECIAL)
            .iter()
            .filter(|&&id| id != 0 && self.is_scroll());
        ids.map(|id| Spell::name_of(id & 0x7f)).collect()
    }

    /// Its name with all that a player would want to know: "30 Arrow +1 (cursed)".
    pub fn describe(&self) -> String {
        let mut notes = self.spells();
        notes.extend(
            self.charges()
                .filter(|&n| n > 1)
                .map(|n| format!("{n} charges")),
        );
        notes.extend((!self.is_identified()).then(|| "unidentified".to_owned()));
        notes.extend(self.is_cursed().then(|| "cursed".to_owned()));
        let count = if self.count() > 1 {
            format!("{} ", self.count())
        } else {
            String::new()
        };
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", notes.join(", "))
        };
        format!("{count}{}{notes}", self.name())
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        Kind::get(self.0.byte(gear::KIND))
    }

    pub(crate) fn load(&self) -> i64 {
        self.weight() * i64::from(self.count().max(1))
    }

    fn is_scroll(&self) -> bool {
        Kind::SCROLLS.contains(&self.0.byte(gear::KIND))
    }

    /// Whether the game runs code of its own as it is readied and put away.
    pub(crate) fn has_worn_power(&self) -> bool {
        !self.is_scroll() && self.0.raw(gear::SPECIAL)[2] >= 0x80
    }
}

/// A spell, an ailment or an inborn ability.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect(pub(crate) Record<Aura>);

impl Effect {
    pub(crate) fn new(edition: Edition, id: u8, minutes: u16) -> Self {
        let mut effect = Record::blank(edition);
        effect.set(aura::ID, id);
        effect.set(aura::MINUTES, minutes);
        // What the game stores for an effect that has no caster.
        effect.set(aura::DATA, 0xff);
        Self(effect)
    }

    /// Its number.
    pub fn id(&self) -> u8 {
        self.0.byte(aura::ID)
    }

    /// What it is.
    pub fn name(&self) -> String {
        name_of(&EFFECTS, "Effect", self.id())
    }

    /// The time left, or 0 if it lasts.
    pub fn minutes(&self) -> i64 {
        self.0.get(aura::MINUTES)
    }

    /// Its name and any time left.
    pub fn describe(&self) -> String {
        match self.minutes() {
            0 => self.name(),
            minutes => format!("{} ({minutes} min)", self.name()),
        }
    }
}
