//! Moving characters into a save of either edition.
//!
//! A world cannot be invented, since it holds the game's own script, so characters go into a save
//! that exists. No value is ever raised or cut down to fit: a character who does not fit is refused.

use unicode_normalization::UnicodeNormalization;

use crate::{
    Change, Character, Coin, Edition, Effect, Error, Item, MOST_ITEMS, Report, Result, Save,
    character::{LONGEST_NAME, MOST_MONEY, Origin},
    diff::diff_members,
    error::refusal,
    layout::sheet,
    save::{MOST_MEMBERS, MOST_PLAYERS},
};

/// Those of a new DOS character. With none, the icon is invisible.
pub(crate) const DEFAULT_COLOURS: [u8; 6] = [0x91, 0xa2, 0xb3, 0xc4, 0xe6, 0xf7];

/// Who leaves a party to make room.
#[derive(Clone, Debug)]
pub enum Room {
    /// The members at these indices, if any. Newcomers take their places in the marching order.
    Replace(Vec<usize>),
    /// Everyone.
    ReplaceAll,
}

impl Save {
    /// Copies the members of `source` at these indices into this save. All are moved or none.
    pub fn import(&mut self, source: &Self, members: &[usize], room: &Room) -> Result<Report> {
        if let Some(failure) = [source, self]
            .into_iter()
            .flat_map(Self::layout_failures)
            .next()
        {
            return Err(Error::Unproven {
                fields: "whole characters".to_owned(),
                failure,
            });
        }
        let leaves = |index| !matches!(room, Room::Replace(indices) if !indices.contains(&index));
        let (mut new, mut report) = (self.clone(), Report::default());
        let event = |what| Change {
            member: None,
            what,
            from: None,
            to: None,
            inferred: false,
        };
        let mut places = Vec::new();
        new.party.clear();
        for (index, member) in self.party.iter().enumerate() {
            if !leaves(index) {
                new.party.push(member.clone());
                continue;
            }
            places.push(index);
            report
                .changes
                .push(event(format!("{} left the party", member.name())));
            if let Origin::Resource(resource, _) = member.origin {
                new.departed.push(resource);
            }
        }

        let (mut places, mut obstacles) = (places.into_iter(), Vec::new());
        for original in members.iter().filter_map(|&index| source.party.get(index)) {
            let mut member = original.converted(self.edition)?;
            obstacles.extend(
                new.obstacles(&member)
                    .into_iter()
                    .map(|why| format!("{}: {why}", original.name())),
            );
            new.give_icon_slot(&mut member);
            report
                .changes
                .push(event(format!("{} joined the party", member.name())));
            report.changes.extend(diff_members(original, &member));
            report
                .notes
                .extend(member.findings().iter().map(ToString::to_string));
            new.party.insert(
                places.next().unwrap_or(usize::MAX).min(new.party.len()),
                member,
            );
        }
        if !obstacles.is_empty() {
            let advice = "choose who comes with --member, or edit them first; --replace makes way for a namesake";
            return Err(
                refusal!("not everyone can be converted:\n{}", obstacles.join("\n"))
                    .advising(advice),
            );
        }
        new.check_size()?;
        if let Some(world) = &mut new.world {
            world.set_party_size(new.party.len());
        }
        if self.edition == Edition::Mac {
            let failures = new.layout_failures();
            report.notes.extend((!failures.is_empty()).then(|| "the save now fails the test of the inferred layout, so later edits to it will be limited".to_owned()));
            report.notes.push(
                "most fields of a Macintosh character are placed by inference from DOS".to_owned(),
            );
        }
        if self.edition != source.edition {
            report.notes.push("portraits and icons keep their numbers, which may be other pictures in this edition".to_owned());
        }
        report.notes.push("memory handles and filler are zero; if the game shows nothing readied, ready the items again".to_owned());
        *self = new;
        Ok(report)
    }

    fn obstacles(&self, member: &Character) -> Vec<String> {
        let mut obstacles = Vec::new();
        let callings = member.callings();
        if callings.is_empty() || callings.iter().any(|calling| calling.cap().is_none()) {
            obstacles.push(format!(
                "a {} cannot be played in Pool of Radiance",
                member.class()
            ));
        }
        for (calling, level) in member.levels() {
            let cap = calling.cap().filter(|&cap| level > cap);
            obstacles
                .extend(cap.map(|cap| format!("{calling} level {level} is over the cap of {cap}")));
        }
        for &coin in Coin::ALL
            .iter()
            .filter(|&&coin| member.money(coin) > MOST_MONEY)
        {
            obstacles.push(format!(
                "{} {coin} is over the limit of {MOST_MONEY}",
                member.money(coin)
            ));
        }
        if member.items.len() > MOST_ITEMS {
            obstacles.push(format!(
                "{} items is over the limit of {MOST_ITEMS}",
                member.items.len()
            ));
        }
        if self
            .party
            .iter()
            .any(|other| other.name().to_lowercase() == member.name().to_lowercase())
        {
            obstacles.push("there is already a member of that name".to_owned());
        }
        obstacles
    }

    fn give_icon_slot(&self, member: &mut Character) {
        let is_free = |slot: &i64| {
            *slot < MOST_MEMBERS as i64
                && self
                    .party
                    .iter()
                    .all(|other| other.sheet.get(sheet::ICON_SLOT) != *slot)
        };
        let free = [member.sheet.get(sheet::ICON_SLOT)]
            .into_iter()
            .chain(0..MOST_MEMBERS as i64)
            .find(is_free);
        if let (Some(slot), Some(_)) = (free, &self.world) {
            member.sheet.set(sheet::ICON_SLOT, slot);
        }
    }

    fn check_size(&self) -> Result<()> {
        let players = self.party.iter().filter(|member| !member.is_npc()).count();
        let refusal = match self.party.len() {
            0 => return Err(refusal!("a party needs at least one member")),
            _ if self.world.is_none() => return Ok(()),
            _ if players > MOST_PLAYERS => refusal!(
                "the party would have {players} players, and the game allows {MOST_PLAYERS}"
            ),
            members if members > MOST_MEMBERS => refusal!(
                "the party would have {members} members, and the game allows {MOST_MEMBERS}"
            ),
            _ => return Ok(()),
        };
        Err(refusal.advising(
            "make room with --replace NAME or --replace-party, or choose fewer with --member NAME",
        ))
    }
}

impl Character {
    fn converted(&self, edition: Edition) -> Result<Self> {
        let mut member = Self {
            sheet: self.sheet.convert(edition),
            items: self
                .items
                .iter()
                .map(|item| Item(item.0.convert(edition)))
                .collect(),
            effects: self
                .effects
                .iter()
                .map(|effect| Effect(effect.0.convert(edition)))
                .collect(),
            origin: Origin::New,
        };
        let mut name = self.name();
        if edition == Edition::Dos {
            let plain = name
                .to_uppercase()
                .replace('Æ', "AE")
                .replace('Œ', "OE")
                .replace('Ø', "O")
                .replace(['‘', '’'], "'");
            let letters = plain
                .nfd()
                .filter(|&c| !unicode_normalization::char::is_combining_mark(c));
            name = letters
                .map(|c| if c.is_ascii() { c } else { '-' })
                .collect();
        }
        member.sheet.raw_mut(sheet::NAME).fill(0);
        member.set_name(&name.chars().take(LONGEST_NAME).collect::<String>())?;
        member
            .sheet
            .set(sheet::ITEM_COUNT, member.items.len() as i64);
        if edition == Edition::Dos && member.sheet.raw(sheet::COLOURS) == [0; 6] {
            member
                .sheet
                .raw_mut(sheet::COLOURS)
                .copy_from_slice(&DEFAULT_COLOURS);
        }
        Ok(member)
    }
}
