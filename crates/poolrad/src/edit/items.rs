//! Adding, changing and removing items. The handles of readied items are never touched.

use super::{Note, Pick};
use crate::{
    Character, Edition, Item, MOST_ITEMS, Result,
    error::{refusal, require},
    layout::{gear, sheet},
    tables::{Kind, Template},
};

/// A change to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemEdit {
    /// Takes it away.
    Remove,
    /// Shows its whole name.
    Identify,
    /// Lets it be put down. A minus stays.
    Uncurse,
    /// Readies it in place of whatever was in its slot, or puts it away.
    Ready(bool),
    /// Sets how many are in the stack.
    Count(u8),
    /// Sets the uses left in a wand or potion.
    Charges(u8),
}

impl Character {
    pub(super) fn add_item(&mut self, template: &Template) -> Result<()> {
        require!(
            self.items.len() < MOST_ITEMS,
            "nobody can carry more than {MOST_ITEMS} items"
        );
        self.items.push(Item::new(self.edition(), template));
        Ok(())
    }

    pub(super) fn edit_items(&mut self, pick: &Pick, edit: ItemEdit) -> Result<Note> {
        let readied = |who: &Self| {
            who.items
                .iter()
                .filter(|item| item.is_readied())
                .cloned()
                .collect::<Vec<_>>()
        };
        let before = readied(self);
        let mut items: Vec<_> = self.items.iter().enumerate().collect();
        // Of several with one name, the one that was added last or has most need is meant.
        items.sort_by_key(|(index, item)| {
            let done = match edit {
                ItemEdit::Identify => item.is_identified(),
                ItemEdit::Uncurse => !item.is_cursed(),
                ItemEdit::Ready(ready) => item.is_readied() == ready,
                _ => false,
            };
            (done, std::cmp::Reverse(*index))
        });
        let mut indices = pick.among(
            "item",
            items
                .iter()
                .map(|&(index, item)| (index + 1, item.name(), index)),
        )?;
        indices.sort_unstable();
        for index in indices.into_iter().rev() {
            self.edit_item(index, edit)?;
        }
        let rearmed =
            matches!(edit, ItemEdit::Ready(_) | ItemEdit::Remove) && before != readied(self);
        Ok((rearmed && self.edition() == Edition::Mac).then(|| {
            "if the game does not show the change of readied items, ready them again there"
                .to_owned()
        }))
    }

    fn edit_item(&mut self, index: usize, edit: ItemEdit) -> Result<()> {
        let item = &mut self.items[index];
        match edit {
            ItemEdit::Remove => {
                set_readied(item, false)?;
                self.items.remove(index);
            }
            ItemEdit::Identify if item.is_identified() => {}
            ItemEdit::Identify => item.0.set(gear::HIDDEN, 0),
            ItemEdit::Uncurse => item.0.set(gear::CURSED, 0),
            ItemEdit::Ready(false) => set_readied(item, false)?,
            ItemEdit::Ready(true) if item.is_readied() => {}
            ItemEdit::Ready(true) => self.ready(index)?,
            ItemEdit::Count(count) => item.0.set(gear::COUNT, count),
            ItemEdit::Charges(charges) => {
                require!(item.charges().is_some(), "{} has no charges", item.name());
                require!(charges > 0, "charges run from 1 to 255, not 0");
                item.0.set(gear::SPECIAL.at(0), charges);
            }
        }
        Ok(())
    }

    fn ready(&mut self, index: usize) -> Result<()> {
        let name = self.items[index].name();
        let kind = self.items[index]
            .kind()
            .ok_or_else(|| refusal!("{name} is of no known type"))?;
        require!(
            kind.classes & self.sheet.byte(sheet::CLASS_BITS) != 0,
            "a {} cannot use {name}",
            self.class()
        );
        let is_ammunition = [Kind::ARROW, Kind::QUARREL].contains(&kind.id);
        let displaced = |other: Kind| {
            (kind.slot < Kind::RING_SLOT && other.slot == kind.slot)
                || (is_ammunition && other.id == kind.id)
        };
        for other in self
            .items
            .iter_mut()
            .filter(|other| other.is_readied() && other.kind().is_some_and(displaced))
        {
            require!(
                !other.is_cursed(),
                "{} is cursed and cannot be put down; uncurse it first",
                other.name()
            );
            set_readied(other, false)?;
        }
        set_readied(&mut self.items[index], true)?;
        let kinds: Vec<_> = self
            .items
            .iter()
            .filter(|item| item.is_readied())
            .filter_map(Item::kind)
            .collect();
        require!(
            kinds
                .iter()
                .map(|kind| usize::from(kind.hands))
                .sum::<usize>()
                <= 2,
            "there is no hand free for {name}; put something away first"
        );
        require!(
            kinds
                .iter()
                .filter(|kind| kind.slot == Kind::RING_SLOT)
                .count()
                <= 2,
            "two rings are worn already; put one away first"
        );
        Ok(())
    }
}

fn set_readied(item: &mut Item, readied: bool) -> Result<()> {
    if item.is_readied() != readied {
        require!(
            !item.has_worn_power(),
            "{} has a power that only the game can give and take back, so ready it or put it away there",
            item.name()
        );
        item.0.set(gear::READIED, readied);
    }
    Ok(())
}
