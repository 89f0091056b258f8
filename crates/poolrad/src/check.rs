//! Finding values that disagree, and testing the inferred Macintosh layout against a save.

use serde::Serialize;

use crate::{
    Ability, Calling, Character, Coin, Condition, Edition, MOST_ITEMS, Save,
    character::{MOST_MONEY, Origin, readable, until_nul},
    derive::{from_equipment, from_levels},
    layout::{Sheet, game, sheet},
    mac,
    record::{Field, Layout, Shown},
    save::MOST_PLAYERS,
    tables::{AREAS, EFFECTS, Level, Spell, name_of},
};

/// What is wrong with a save.
#[derive(Debug, Serialize)]
pub struct Check {
    /// Whether there is no problem, and the layout holds. Warnings do not count.
    pub ok: bool,
    /// How a Macintosh save fails the test of the inferred layout. DOS needs no such test.
    pub layout_failures: Vec<String>,
    /// The values that are odd.
    pub findings: Vec<Finding>,
}

/// One odd value.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// Whose it is, unless it is the world's or the party's.
    pub member: Option<String>,
    /// What is odd.
    pub text: String,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The save contradicts itself, or holds what the game cannot.
    Error,
    /// A figure is stale or unusual, as it may be in a real save.
    Warning,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let member = self
            .member
            .as_ref()
            .map_or(String::new(), |name| format!("{name}: "));
        write!(f, "{member}{}", self.text)
    }
}

struct Findings {
    member: Option<String>,
    list: Vec<Finding>,
}

macro_rules! expect {
    ($findings:ident, $severity:ident, $condition:expr, $($words:tt)+) => {
        if !$condition {
            let member = $findings.member.clone();
            $findings.list.push(Finding { severity: Severity::$severity, member, text: format!($($words)+) });
        }
    };
}

impl Save {
    /// Looks for everything that is odd.
    pub fn check(&self) -> Check {
        let mut findings = Findings {
            member: None,
            list: Vec::new(),
        };
        self.check_party(&mut findings);
        findings
            .list
            .extend(self.party.iter().flat_map(Character::findings));
        let layout_failures = self.layout_failures();
        let ok = layout_failures.is_empty()
            && findings
                .list
                .iter()
                .all(|finding| finding.severity == Severity::Warning);
        Check {
            ok,
            layout_failures,
            findings: findings.list,
        }
    }

    /// Four inferred fields, spread through the record, hold values that can be foretold for any
    /// player's character. If they are where they should be, so are the fields between them.
    pub fn layout_failures(&self) -> Vec<String> {
        if self.edition != Edition::Mac {
            return Vec::new();
        }
        let has_players = self.party.iter().any(|member| !member.is_npc());
        let mut failures = Vec::new();
        for member in self
            .party
            .iter()
            .filter(|member| !member.is_npc() || !has_players)
        {
            let saves = from_levels(member)
                .into_iter()
                .filter(|(field, _)| sheet::SAVES.range(Edition::Mac).contains(&field.mac));
            let fixed = [
                (sheet::BASE_MOVEMENT, 12),
                (sheet::BASE_AC, 50),
                (sheet::ITEM_COUNT, member.items.len() as i64),
            ];
            let wrong = fixed
                .into_iter()
                .chain(saves)
                .filter_map(|(field, value)| mismatch(member, field, value));
            failures.extend(wrong.map(|text| format!("{}: {text}", member.name())));
        }
        failures
    }

    fn check_party(&self, findings: &mut Findings) {
        let Some(world) = &self.world else { return };
        let (members, counted) = (self.party.len(), world.0.get(game::PARTY_SIZE));
        expect!(
            findings,
            Warning,
            counted == members as i64,
            "the scripts count {counted} members, and there are {members}"
        );
        let players = self.party.iter().filter(|member| !member.is_npc()).count();
        expect!(
            findings,
            Error,
            players <= MOST_PLAYERS,
            "there are {players} players, and the game allows {MOST_PLAYERS}"
        );
        for (index, member) in self.party.iter().enumerate() {
            for other in &self.party[..index] {
                let (name, first) = (member.name(), other.name());
                expect!(
                    findings,
                    Warning,
                    name.to_lowercase() != first.to_lowercase(),
                    "two members are called {name}"
                );
                let [slot, taken] = [member, other].map(|who| who.sheet.get(sheet::ICON_SLOT));
                expect!(
                    findings,
                    Error,
                    slot != taken,
                    "{first} and {name} both have icon slot {slot}"
                );
            }
        }
        for (index, resource) in self
            .fork
            .resources()
            .iter()
            .enumerate()
            .filter(|(_, r)| r.kind == mac::MEMBER)
        {
            let listed = self
                .party
                .iter()
                .any(|member| matches!(member.origin, Origin::Resource(own, _) if own == index));
            let name = readable(resource.name.as_deref().unwrap_or_default());
            expect!(
                findings,
                Warning,
                listed || self.departed.contains(&index),
                "{name} has a PoRc resource but is not in the party list"
            );
        }
        let ((x, y), (_, hour, minute), map) = (world.position(), world.clock(), world.map_id());
        expect!(
            findings,
            Error,
            hour < 24 && minute < 60,
            "the clock reads {hour:02}:{minute:02}"
        );
        if !world.is_wilderness() {
            expect!(
                findings,
                Error,
                x < 16 && y < 16,
                "the position {x},{y} is off the map"
            );
            expect!(
                findings,
                Error,
                matches!(world.0.get(game::FACING), 0 | 2 | 4 | 6),
                "the party is facing {}",
                world.facing()
            );
            expect!(
                findings,
                Warning,
                AREAS.iter().any(|area| i64::from(area.id) == map),
                "map {map} is not one that is known"
            );
        }
    }
}

fn mismatch(who: &Character, field: Field<Sheet>, expected: i64) -> Option<String> {
    let stored = who.sheet.get(field);
    (stored != expected).then(|| {
        format!(
            "{} is {}, and should be {}",
            field.label,
            field.word(stored),
            field.word(expected)
        )
    })
}

impl Character {
    /// What is odd about this one character.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Findings {
            member: Some(self.name()),
            list: Vec::new(),
        };
        self.check_values(&mut findings);
        self.check_class(&mut findings);
        self.check_belongings(&mut findings);
        findings.list
    }

    fn check_values(&self, findings: &mut Findings) {
        expect!(
            findings,
            Error,
            !self.name_bytes().is_empty(),
            "the name is empty"
        );
        if let Origin::Resource(_, Some(listed)) = &self.origin {
            expect!(
                findings,
                Error,
                until_nul(listed) == self.name_bytes(),
                "the party list has the name as {}",
                readable(until_nul(listed))
            );
        }
        for field in Sheet::FIELDS {
            if let Shown::Name(names) = field.shown {
                expect!(
                    findings,
                    Error,
                    usize::from(self.sheet.byte(*field)) < names.len(),
                    "{} is {}",
                    field.label,
                    self.sheet.word(*field)
                );
            }
        }
        for &ability in Ability::ALL {
            let score = self.ability(ability);
            expect!(
                findings,
                Error,
                (3..=25).contains(&score),
                "{ability} is {score}, outside 3 to 25"
            );
        }
        let (strength, part) = (self.ability(Ability::Strength), self.percentile());
        expect!(
            findings,
            Error,
            part <= 100,
            "the STR percentile is {part}, over 100"
        );
        expect!(
            findings,
            Warning,
            part == 0 || strength == 18,
            "there is a percentile of {part} with STR {strength}"
        );
        let (hp, most) = (self.hp(), self.max_hp());
        expect!(
            findings,
            Error,
            hp <= most,
            "hit points are {hp}, over the maximum of {most}"
        );
        if let Some(condition) = self.condition() {
            let agrees = if condition == Condition::Okay {
                hp > 0
            } else {
                hp == 0 || !condition.is_down()
            };
            expect!(
                findings,
                Error,
                agrees,
                "the condition is {condition} with {hp} hit points"
            );
            let active = self.sheet.get(sheet::ACTIVE) != 0;
            expect!(
                findings,
                Error,
                active == condition.can_act(),
                "the condition is {condition}, but able to act is {}",
                self.sheet.word(sheet::ACTIVE)
            );
        }
        for &coin in Coin::ALL {
            let amount = self.money(coin);
            expect!(
                findings,
                Error,
                amount <= MOST_MONEY,
                "{coin} is {amount}, which the game reads as less than nothing"
            );
        }
    }

    fn check_class(&self, findings: &mut Findings) {
        // The game's own characters are built like monsters, and keep to none of this.
        if self.is_npc() {
            return;
        }
        let (class, levels) = (self.class(), self.levels());
        let callings: Vec<_> = levels.iter().map(|&(calling, _)| calling).collect();
        let names: Vec<_> = callings.iter().map(Calling::to_string).collect();
        expect!(
            findings,
            Error,
            callings == self.callings(),
            "the class is {class}, but the levels are in [{}]",
            names.join(", ")
        );
        let bits = self
            .callings()
            .iter()
            .fold(0, |bits, calling| bits | calling.bit());
        let stored = self.sheet.byte(sheet::CLASS_BITS);
        expect!(
            findings,
            Error,
            bits == stored,
            "the class bits are {stored}, and a {class} has {bits}"
        );
        for (calling, level) in levels {
            let cap = calling.cap();
            expect!(
                findings,
                Error,
                cap.is_some(),
                "the game has no tables for a {calling}"
            );
            expect!(
                findings,
                Error,
                level <= cap.unwrap_or(level),
                "{calling} level {level} is over the cap of {}",
                cap.unwrap_or(0)
            );
            let (has, needs) = (
                self.experience(),
                Level::get(calling, level).map_or(0, |row| row.xp),
            );
            expect!(
                findings,
                Warning,
                has >= needs,
                "{calling} level {level} needs {needs} experience, and there is {has}"
            );
        }
        // DOS works thief skills out again as it loads, and the Macintosh's tables are not known.
        let is_skill =
            |field: &Field<Sheet>| sheet::THIEF_SKILLS.range(Edition::Mac).contains(&field.mac);
        for (field, value) in from_levels(self)
            .into_iter()
            .chain(from_equipment(self))
            .filter(|(field, _)| !is_skill(field))
        {
            let text = mismatch(self, field, value);
            expect!(
                findings,
                Warning,
                text.is_none(),
                "{}",
                text.unwrap_or_default()
            );
        }
        for &id in self.inborn() {
            let name = name_of(&EFFECTS, "Effect", id);
            expect!(
                findings,
                Warning,
                self.effects.iter().any(|effect| effect.id() == id),
                "the inborn effect {name} is missing"
            );
        }
    }

    fn check_belongings(&self, findings: &mut Findings) {
        let count = self.items.len();
        expect!(
            findings,
            Error,
            count <= MOST_ITEMS,
            "there are {count} items, and the most is {MOST_ITEMS}"
        );
        for item in &self.items {
            expect!(
                findings,
                Warning,
                item.kind().is_some(),
                "{} is of no known type",
                item.name()
            );
        }
        for held in self.memorised() {
            let spell = Spell::get(held.id);
            expect!(
                findings,
                Error,
                spell.is_some(),
                "{held} is memorised, and there is no such spell"
            );
            expect!(
                findings,
                Warning,
                spell.is_none_or(|spell| self.knows(spell)),
                "{held} is memorised but not in the spell book"
            );
        }
        for class in [Calling::Cleric, Calling::MagicUser] {
            for level in 1..=3 {
                let (used, slots) = (self.slots_used(class, level), self.slots(class, level));
                expect!(
                    findings,
                    Warning,
                    used <= slots,
                    "{used} level {level} {class} spells are memorised, with room for {slots}"
                );
            }
        }
    }
}
