//! The menus: what each offers, and what choosing it does.

use cresset_core::{Ink, text::capitalised};
use serde::{Deserialize, Serialize};

use super::{
    aiming::Aimed,
    controls::Act,
    listing::{Listing, Row},
    run::Run,
};
use crate::{
    content::*,
    rules::{Answer, Command, ItemKind, ItemView, Pos, Question, Slot},
    words,
};

/// What is to be done with an item from the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Inspect,
    Drop,
    Wield,
    Wear,
    TakeOff,
    PutOn,
    RemoveRing,
    Eat,
    Quaff,
    Read,
    Zap,
    Throw,
    Reletter,
    Identify,
    Sell,
    Appraise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Menu {
    Pack(Verb),
    Item(Slot),
    NewLetter(Slot),
    Floor,
    Cast,
    Invoke,
    Memorise,
    Forget,
    Landing,
    Shop,
    Examine(Pos),
    Help,
    History,
    Discoveries,
    Character,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Do(Command),
    Aim(Aimed),
    Open(Menu),
}

/// The verbs that have a key of their own, and how an item's page offers each.
const VERBS: [(Act, Verb, &str); 12] = [
    (Act::Wield, Verb::Wield, "wield"),
    (Act::Wear, Verb::Wear, "wear"),
    (Act::TakeOff, Verb::TakeOff, "take off"),
    (Act::PutOn, Verb::PutOn, "put on"),
    (Act::RemoveRing, Verb::RemoveRing, "remove"),
    (Act::Eat, Verb::Eat, "eat"),
    (Act::Quaff, Verb::Quaff, "drink"),
    (Act::Read, Verb::Read, "read"),
    (Act::Zap, Verb::Zap, "zap"),
    (Act::Throw, Verb::Throw, "throw"),
    (Act::Drop, Verb::Drop, "drop"),
    (Act::Reletter, Verb::Reletter, "reletter"),
];

const CHOOSE: &str = "Press a letter, or use the arrows and Return. Esc goes back.";

impl Menu {
    pub fn opened_by(act: Act) -> Option<Self> {
        Some(match act {
            Act::Pack => Self::Pack(Verb::Inspect),
            Act::PickUp | Act::Floor => Self::Floor,
            Act::Cast => Self::Cast,
            Act::Invoke => Self::Invoke,
            Act::Memorise => Self::Memorise,
            Act::Help => Self::Help,
            Act::History => Self::History,
            Act::Discoveries => Self::Discoveries,
            Act::Character => Self::Character,
            _ => Self::Pack(VERBS.iter().find(|verb| verb.0 == act)?.1),
        })
    }

    /// What to say in place of opening it with nothing to choose. Pages always open.
    pub fn if_empty(self) -> Option<String> {
        Some(match self {
            Self::Pack(Verb::Inspect) => "Your pack is empty.".into(),
            Self::Pack(Verb::Sell) => "You have nothing that the shopkeeper wants.".into(),
            Self::Pack(Verb::Appraise) => "You know all about everything that you carry.".into(),
            Self::Pack(verb) => format!(
                "You have nothing to {}.",
                VERBS.iter().find(|known| known.1 == verb)?.2
            ),
            Self::Floor => "There is nothing here.".into(),
            Self::Cast => "You know no spells.".into(),
            Self::Invoke => "You are not wielding a staff that holds spells.".into(),
            Self::Memorise => "You have read no book with a spell that is new to you.".into(),
            _ => return None,
        })
    }
}

pub(super) fn letter(index: usize) -> Option<char> {
    Slot::nth(index).map(Slot::letter)
}

fn item_ink(item: &ItemView) -> Ink {
    match item.cursed {
        Some(true) => Ink::LightRed,
        _ if item.kind.is_none() => Ink::LightMagenta,
        _ => Ink::LightGrey,
    }
}

impl Run {
    /// What a verb would do with an item, if it applies to it.
    fn choice(&self, verb: Verb, slot: Slot, item: &ItemView) -> Option<Choice> {
        use ItemClass::*;
        let worn = self.world.player().spot_of(slot).is_some();
        Some(match (verb, item.class) {
            (Verb::Inspect, _) => Choice::Open(Menu::Item(slot)),
            (Verb::Reletter, _) => Choice::Open(Menu::NewLetter(slot)),
            (Verb::Drop, _) => Choice::Do(Command::Drop(slot)),
            (Verb::Wield, Weapon | Staff | Missile)
            | (Verb::TakeOff, Armour)
            | (Verb::RemoveRing, Ring)
                if worn =>
            {
                Choice::Do(Command::Remove(slot))
            }
            (Verb::Wield, Weapon | Staff | Missile)
            | (Verb::Wear, Armour)
            | (Verb::PutOn, Ring)
                if !worn =>
            {
                Choice::Do(Command::Equip(slot))
            }
            (Verb::Eat, Food) => Choice::Do(Command::Eat(slot)),
            (Verb::Quaff, Potion) => Choice::Do(Command::Quaff(slot)),
            (Verb::Read, Scroll | Book) => Choice::Do(Command::Read(slot)),
            (Verb::Read, Staff) if worn => Choice::Do(Command::Read(slot)),
            (Verb::Zap, Wand) => Choice::Aim(Aimed::Zap(slot)),
            (Verb::Throw, class) if class != Orb && !(worn && matches!(class, Armour | Ring)) => {
                Choice::Aim(Aimed::Throw(slot))
            }
            (Verb::Identify, _) if item.has_secrets() => {
                Choice::Do(Command::Answer(Answer::Item(slot)))
            }
            (Verb::Appraise, _) if item.has_secrets() => Choice::Do(Command::Appraise(slot)),
            (Verb::Sell, Armour | Ring) if worn => return None,
            (Verb::Sell, _) if self.world.offer_for(slot).is_some() => {
                Choice::Do(Command::Sell(slot))
            }
            _ => return None,
        })
    }

    pub fn carried_name(&self, slot: Slot, item: &ItemView) -> String {
        let use_of = self.world.player().spot_of(slot).map_or("", |spot| {
            if spot == Spot::Weapon {
                " (in hand)"
            } else {
                " (worn)"
            }
        });
        words::item(item) + use_of
    }

    /// An item's description, and how it compares with what the player is using.
    pub fn detail(&self, item: &ItemView) -> String {
        let spot = match item.kind {
            Some(ItemKind::Weapon(_)) => Some(Spot::Weapon),
            Some(ItemKind::Armour(armour)) => Some(armour.spot),
            _ => None,
        };
        let rival = spot
            .and_then(|spot| self.world.item_on(spot))
            .filter(|rival| rival != item)
            .map(|rival| {
                let figures = match rival.kind {
                    Some(ItemKind::Weapon(weapon)) => {
                        format!(": damage {}, accuracy {:+}", weapon.damage, weapon.accuracy)
                    }
                    Some(ItemKind::Armour(armour)) if armour.ac > 0 => {
                        format!(": armour {}, evasion {}", armour.ac, armour.evasion)
                    }
                    _ => String::new(),
                };
                format!(" You are using {}{figures}.", words::item(&rival))
            });
        words::about_item(item) + &rival.unwrap_or_default()
    }

    fn pack_listing(&self, verb: Verb) -> Listing {
        let (world, player) = (&self.world, self.world.player());
        let mut items: Vec<_> = world
            .pack()
            .filter_map(|(slot, item)| Some((slot, item, self.choice(verb, slot, &item)?)))
            .collect();
        items.sort_by_key(|&(slot, item, _)| (item.class, slot));
        let row = |(slot, item, choice): (Slot, ItemView, Choice)| {
            let name = format!("{} {}", item.class.glyph, self.carried_name(slot, &item));
            let text = world
                .offer_for(slot)
                .filter(|_| verb == Verb::Sell)
                .map_or(name.clone(), |offer| format!("{offer:>5}  {name}"));
            Row::keyed(
                slot.letter(),
                text,
                if player.spot_of(slot).is_some() && item.cursed != Some(true) {
                    Ink::LightGreen
                } else {
                    item_ink(&item)
                },
            )
            .detailed(self.detail(&item))
            .choosing(choice)
        };
        let title = match (verb, world.question()) {
            (Verb::Inspect, _) => format!(
                "Your pack: {} of 52 letters, weight {} (burdened from {})",
                world.pack().count(),
                player.load(),
                player.capacity() - 1000
            ),
            (Verb::Identify, Some(Question::Identify(times @ 2..))) => {
                format!("Identify what? You have {times} choices.")
            }
            (Verb::Identify, _) => "Identify what?".into(),
            (Verb::Sell, _) => format!("Sell what? You have {} gold.", player.gold()),
            (Verb::Appraise, _) => format!(
                "Have what identified, for {} gold? You have {}.",
                world.appraisal_fee().unwrap_or(0),
                player.gold()
            ),
            (Verb::Wield, _) => "Wield what? Choosing what is in hand puts it away.".into(),
            _ => format!(
                "{} what?",
                capitalised(
                    VERBS
                        .iter()
                        .find(|known| known.1 == verb)
                        .map_or("", |known| known.2)
                )
            ),
        };
        Listing::new(title, items.into_iter().map(row).collect(), CHOOSE)
    }

    fn item_listing(&self, slot: Slot) -> Listing {
        let Some(item) = self.world.item(slot) else {
            return Listing::new("", Vec::new(), "Esc goes back.");
        };
        let mut rows = Row::paragraph(&self.detail(&item), Ink::LightGrey);
        rows.extend(item.look.filter(|_| item.kind.is_some()).map(|look| {
            Row::text(
                format!(
                    "You know it by its look: {}.",
                    words::look(item.class, look)
                ),
                Ink::LightGrey,
            )
        }));
        rows.extend(item.spells().flat_map(|spell| {
            Row::paragraph(&format!("  {}: {}", spell.name, spell.about), Ink::Cyan)
        }));
        rows.push(Row::blank());
        for (act, verb, name) in VERBS
            .into_iter()
            .filter(|verb| self.world.landing().is_none() || verb.1 == Verb::Reletter)
        {
            if let (cresset_core::Key::Char(key), Some(choice)) =
                (act.key(), self.choice(verb, slot, &item))
            {
                let name = if verb == Verb::Wield && self.world.player().spot_of(slot).is_some() {
                    "put away"
                } else {
                    name
                };
                rows.push(Row::keyed(key, name, Ink::White).choosing(choice));
            }
        }
        if item.class == ItemClass::Book && item.kind.is_some() && self.world.landing().is_none() {
            rows.push(
                Row::keyed('M', "learn a spell", Ink::White).choosing(Choice::Open(Menu::Memorise)),
            );
        }
        Listing::new(capitalised(&self.carried_name(slot, &item)), rows, CHOOSE)
    }

    fn spell_listing(
        &self,
        title: String,
        spells: impl Iterator<Item = (Spell, bool, Choice)>,
    ) -> Listing {
        let player = self.world.player();
        let row = |(i, (spell, ready, choice)): (usize, (Spell, bool, Choice))| {
            let text = format!(
                "{:<27}{:>5}{:>6}{}",
                spell.name,
                spell.level,
                player.food_cost(spell),
                if ready { "" } else { "   not now" }
            );
            Some(
                Row::keyed(
                    letter(i)?,
                    text,
                    if ready { Ink::White } else { Ink::DarkGrey },
                )
                .detailed(words::about_spell(spell, player))
                .choosing(choice),
            )
        };
        let heading = Row::heading(format!("{:32}level  food", ""));
        Listing::new(
            title,
            [heading]
                .into_iter()
                .chain(spells.enumerate().filter_map(row))
                .collect(),
            CHOOSE,
        )
    }

    pub fn listing(&self, menu: Menu) -> Listing {
        let (world, player) = (&self.world, self.world.player());
        let castable = |spell: Spell, aimed: Aimed, at_once: Command| {
            (
                spell,
                world.may_cast(spell).is_ok()
                    && (player.level() >= spell.level || aimed == Aimed::Cast(spell)),
                if spell.aiming.is_some() {
                    Choice::Aim(aimed)
                } else {
                    Choice::Do(at_once)
                },
            )
        };
        let magic = format!(
            "You have {} of {} magic, and a spell costs its level.",
            player.magic(),
            player.max_magic()
        );
        let listing = match menu {
            Menu::Pack(verb) => self.pack_listing(verb),
            Menu::Item(slot) => self.item_listing(slot),
            Menu::NewLetter(slot) => {
                let rows = world.pack().map(|(slot, item)| {
                    Row::text(
                        format!("  {}  {}", slot.letter(), self.carried_name(slot, &item)),
                        Ink::LightGrey,
                    )
                });
                Listing::new(
                    format!("Move {} to which letter?", slot.letter()),
                    rows.collect(),
                    "Press any letter. If it is taken, the two change places. Esc goes back.",
                )
            }
            Menu::Floor => {
                let row = |(i, item): (usize, ItemView)| {
                    Some(
                        Row::keyed(
                            letter(i)?,
                            format!("{} {}", item.class.glyph, words::item(&item)),
                            item_ink(&item),
                        )
                        .detailed(self.detail(&item))
                        .choosing(Choice::Do(Command::PickUp(i))),
                    )
                };
                Listing::new(
                    "Pick up what?",
                    world
                        .items_at(player.pos())
                        .enumerate()
                        .filter_map(row)
                        .collect(),
                    CHOOSE,
                )
            }
            Menu::Cast => self.spell_listing(
                format!("Cast what? {magic}"),
                player
                    .spells()
                    .iter()
                    .map(|&spell| castable(spell, Aimed::Cast(spell), Command::Cast(spell, None))),
            ),
            Menu::Invoke => self.spell_listing(
                format!("Invoke what? {magic}"),
                world.staff_spells().map(|spell| {
                    castable(spell, Aimed::Invoke(spell), Command::Invoke(spell, None))
                }),
            ),
            Menu::Forget => self.spell_listing(
                "Forget what?".into(),
                player.spells().iter().map(|&spell| {
                    (
                        spell,
                        true,
                        Choice::Do(Command::Answer(Answer::Spell(spell))),
                    )
                }),
            ),
            Menu::Memorise => {
                let books = world
                    .pack()
                    .filter(|(_, item)| item.class == ItemClass::Book);
                let mut spells: Vec<(Spell, Slot)> = books
                    .flat_map(|(slot, book)| book.spells().map(move |spell| (spell, slot)))
                    .filter(|(spell, _)| !player.spells().contains(spell))
                    .collect();
                spells.sort_by_key(|&(spell, slot)| (spell.level, spell, slot));
                spells.dedup_by_key(|&mut (spell, _)| spell);
                let title = format!(
                    "Learn what? You are level {}, with {} spell levels free.",
                    player.level(),
                    player.spell_levels()
                );
                self.spell_listing(
                    title,
                    spells.into_iter().map(|(spell, slot)| {
                        (
                            spell,
                            world.may_memorise(spell),
                            Choice::Do(Command::Memorise(slot, spell)),
                        )
                    }),
                )
            }
            Menu::Landing | Menu::Shop => self.shop_listing(),
            Menu::Examine(pos) => self.examine_page(pos),
            Menu::Help => super::pages::help(),
            Menu::History => self.history_page(),
            Menu::Discoveries => self.discoveries_page(),
            Menu::Character => self.character_page(),
        };
        Listing {
            news: if listing.is_page() {
                String::new()
            } else {
                self.log.latest()
            },
            ..listing
        }
    }
}
