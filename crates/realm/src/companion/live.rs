//! Reading the party, the map and the fight from the game's variables and memory.

use cresset_apple2::{Machine, zp};

use super::Scene;
use crate::{
    formats::{Map, MapKind, Spot, codes::denizen},
    odds::{Attack, Chance},
    party::{Character, Party, travel},
};

/// Where the main programs are loaded.
const MAIN_PROGRAM: u16 = 0x4001;
// The map painter's parameters.
const RANGE: u16 = 0x1FF5;
const MAP_POINTER: u16 = 0x1FFC;

// Lines that wait for a key. Other lines jump to them, so they keep their numbers in every release.
const ROAMING_PROMPT: u16 = 20;
const FIGHTING_PROMPT: u16 = 220;
const WEAPON_PROMPT: u16 = 900;
const SPELL_PROMPT: u16 = 2007;

/// The game as it is at this moment.
#[derive(Clone, Copy)]
pub struct Live<'a> {
    machine: &'a Machine,
    /// Which program is in charge.
    pub scene: Scene,
}

/// A fight in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    /// What is being fought.
    pub monster: String,
    /// How hard it is to hit.
    pub hit_dice: i32,
    /// What each of them has left, by the numbers that the game gives them.
    pub hit_points: Vec<i32>,
    /// The party, in order.
    pub fighters: Vec<Fighter>,
}

/// One of the party in a fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    /// Who it is.
    pub character: Character,
    /// Only the front rank can strike hand to hand, or be struck.
    pub in_front: bool,
    /// The readied weapon's attack and chance, if it can hurt this monster.
    pub weapon: Option<(Attack, Chance)>,
    /// The same for the readied spell.
    pub spell: Option<(Attack, Chance)>,
}

impl<'a> Live<'a> {
    pub(crate) fn new(machine: &'a Machine, scene: Scene) -> Self {
        Self { machine, scene }
    }

    fn number(&self, name: &str) -> f64 {
        self.machine.number(name).unwrap_or(0.0)
    }

    pub(super) fn string(&self, name: &str) -> String {
        self.machine.string(name).unwrap_or_default()
    }

    fn waits_at(&self, line: u16) -> bool {
        let in_main =
            self.scene == Scene::Mordock || self.machine.peek_word(zp::PROGRAM) == MAIN_PROGRAM;
        in_main && self.machine.waiting().is_some() && self.machine.line() == Some(line)
    }

    /// Whether the next key is taken as a command, and not as an answer or part of one.
    pub fn awaits_command(&self) -> bool {
        match self.scene {
            Scene::Menu => false,
            Scene::Fight | Scene::Mordock => self.waits_at(FIGHTING_PROMPT),
            _ => self.waits_at(ROAMING_PROMPT),
        }
    }

    /// The party in play.
    pub fn party(&self) -> Option<Party> {
        if self.scene == Scene::Menu {
            return None;
        }
        let numbers = [
            "ZA%", "AB%", "AC%", "AF%", "AG%", "AH%", "AI%", "AJ%", "AK%", "WT%", "FG%",
        ];
        let numbers: Vec<_> = numbers
            .iter()
            .map(|name| self.machine.numbers(name))
            .collect::<Option<_>>()?;
        let strings = ["NM$", "RA$", "CL$", "DV$", "DW$", "DX$", "AP$", "AX$"];
        let strings: Vec<_> = strings
            .iter()
            .map(|name| self.machine.strings(name))
            .collect::<Option<_>>()?;
        let character = |who: usize| {
            let number = |array: usize| numbers[array].get(who).map(|&n| n as i16);
            let string = |array: usize| strings[array].get(who).cloned();
            // The first subscript, which is the character's, varies fastest.
            let things = |array: usize, count| {
                let own = strings[array].iter().skip(who).step_by(4).take(count);
                own.filter(|thing| !thing.is_empty()).cloned().collect()
            };
            Some(Character {
                name: string(0)?,
                race: string(1)?.parse().ok()?,
                class: string(2)?.parse().ok()?,
                experience: number(0)?,
                hit_points: number(1)?,
                max_hit_points: number(2)?,
                strength: number(3)?,
                intelligence: number(4)?,
                wisdom: number(5)?,
                agility: number(6)?,
                stamina: number(7)?,
                charisma: number(8)?,
                armour: string(3)?,
                weapon: string(4)?,
                spell: string(5)?,
                max_level: number(9)?,
                items: things(6, 8),
                spells: things(7, 16),
            })
        };
        Some(Party {
            characters: (0..4).map(character).collect::<Option<_>>()?,
            realm: self.string("RM$"),
            x: self.number("X") as u8,
            y: self.number("Y") as u8,
            gold: self.number("AD%") as i16,
            food: self.number("AE"),
            travel: travel(self.number("FL%") as i16)?,
            flags: numbers[10].first_chunk::<6>()?.map(|flag| flag as i16),
        })
    }

    /// The kind of map that the party is on and its cell there, while the game awaits a command.
    /// At any other time the two may not agree, or the map may be only half loaded.
    pub fn position(&self) -> Option<(MapKind, Spot)> {
        let inside = || Spot::new(self.number("XT") as u8, self.number("YT") as u8);
        match self.scene {
            _ if !self.awaits_command() => None,
            Scene::Outside => Some((MapKind::Realm, self.entrance())),
            Scene::Town => Some((MapKind::Town, inside())),
            Scene::Dungeon => Some((MapKind::Dungeon, inside())),
            _ => None,
        }
    }

    /// The party's cell in the realm.
    pub(super) fn entrance(&self) -> Spot {
        Spot::new(self.number("X") as u8, self.number("Y") as u8)
    }

    /// How many cells the party sees in each direction.
    pub(super) fn range(&self) -> u8 {
        self.machine.peek(RANGE)
    }

    /// The map's file, as play has changed it.
    pub fn map_bytes(&self, kind: MapKind) -> Option<&'a [u8]> {
        self.machine
            .memory()
            .get(self.machine.peek_word(MAP_POINTER).into()..)?
            .get(..kind.file_size())
    }

    /// Who would answer if the party talked now, and with what monologue.
    pub(super) fn speaker(&self) -> Option<(&'static str, String)> {
        let (kind, spot) = self.position().filter(|(kind, _)| *kind == MapKind::Town)?;
        let town = Map::from_bytes(kind, self.map_bytes(kind)?).ok()?;
        let code = Some(town.denizen(spot))
            .filter(|code| (denizen::SPECIAL_HUMAN..denizen::CORPSE).contains(code))?;
        let speaker = denizen::NAMES[usize::from(code)].trim_start_matches("special ");
        let rows = town.notes.get(&spot)?.shown(kind);
        Some((
            speaker,
            rows.join(" ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        ))
    }

    /// The character who is choosing a target, and whether it is for a spell.
    pub fn aiming(&self) -> Option<(usize, bool)> {
        let spell = self.waits_at(SPELL_PROMPT);
        (self.scene == Scene::Fight && (spell || self.waits_at(WEAPON_PROMPT)))
            .then(|| (self.number("A") as usize, spell))
    }

    /// The fight, if there is one.
    pub fn fight(&self) -> Option<Fight> {
        if !matches!(self.scene, Scene::Fight | Scene::Mordock) {
            return None;
        }
        let (party, ranks) = (self.party()?, self.machine.numbers("GP%")?);
        let hit_dice = self.number("GA") as i32;
        let fighter = |(who, character): (usize, &Character)| {
            // A monk's later blows keep the chance of the first, even if that one gained a level.
            let mut striking = character.clone();
            if self.aiming().is_some_and(|(aiming, _)| aiming == who) {
                striking.experience = (self.number("ZA%") * 1000.0) as i16;
            }
            let (weapon, spell) = match self.scene {
                Scene::Mordock => (
                    Attack::on_mordock(&character.weapon, character, party.is_blessed()),
                    None,
                ),
                _ => (
                    Attack::weapon(&character.weapon),
                    Attack::spell(&character.spell),
                ),
            };
            let odds = |attack: Attack| (attack, attack.chance(&striking, hit_dice));
            Fighter {
                character: character.clone(),
                in_front: ranks.get(who).is_some_and(|&rank| rank > 0.0),
                weapon: weapon.map(odds),
                spell: spell.map(odds),
            }
        };
        let monsters = self
            .machine
            .numbers("GN")?
            .into_iter()
            .skip(1)
            .take(self.number("GM") as usize);
        Some(Fight {
            monster: self.string("GO$"),
            hit_dice,
            hit_points: monsters.map(|points| points as i32).collect(),
            fighters: party.characters.iter().enumerate().map(fighter).collect(),
        })
    }
}
