//! The player's spells.

use super::{
    Aim, Answer, Change, Dir, Enchantment, Event, Grade, Hunger, ItemKind, Notice, Player, Pos,
    Question, Refusal, Slot, Stat, Who, World,
    command::{Outcome, Took, require},
    monster::ACTION,
    turn::LOUD,
};
use crate::content::*;

const SWARM: [Species; 8] = [
    Species::KillerBee,
    Species::GiantAnt,
    Species::Scorpion,
    Species::Worm,
    Species::GiantMite,
    Species::GiantBeetle,
    Species::YellowWasp,
    Species::Butterfly,
];
const MOST_SUMMONS: i32 = 8;
const SUMMON_TIMER: u8 = 3;

/// The cells that a spell aimed at a cell covers.
pub(super) fn area(spell: Spell, centre: Pos) -> impl Iterator<Item = Pos> {
    let radius = match spell {
        Spell::FireStorm => 2,
        Spell::FreezingCloud | Spell::PoisonousCloud => 1,
        _ => 0,
    };
    centre
        .within(radius)
        .filter(move |pos| (pos.x - centre.x).abs() + (pos.y - centre.y).abs() < 4)
}

impl World {
    /// The spells of the wielded staff, once it has been read.
    pub fn staff_spells(&self) -> impl Iterator<Item = Spell> + use<> {
        self.player
            .item_on(Spot::Weapon)
            .map(|item| self.lore.view(&item))
            .into_iter()
            .flat_map(|view| view.spells())
    }

    /// Whether a spell could be learned without harm.
    pub fn may_memorise(&self, spell: Spell) -> bool {
        let player = &self.player;
        player.level().min(player.spell_levels) >= spell.level
            && !player.spells.contains(&spell)
            && player.spells.len() < Player::MOST_SPELLS
    }

    pub(super) fn memorise(&mut self, slot: Slot, spell: Spell) -> Outcome {
        let book = self.lore.view(&self.carried(slot)?);
        require(book.class == ItemClass::Book, Refusal::WrongItem)?;
        require(
            book.spells().any(|held| held == spell),
            Refusal::UnknownSpell,
        )?;
        require(!self.player.spells.contains(&spell), Refusal::AlreadyKnown)?;
        require(
            self.player.spells.len() < Player::MOST_SPELLS,
            Refusal::TooManySpells,
        )?;
        if !self.may_memorise(spell) {
            self.tell(Notice::MemoryMuddled);
            let turns = self.dice.between(3, 8);
            self.add_status(Status::Confusion, turns);
            return self.turns(1);
        }
        self.player.spell_levels -= spell.level;
        self.player.spells.push(spell);
        self.tell(Event::SpellLearned(spell));
        self.turns(spell.level)
    }

    /// Checks an aim. A confused player's goes anywhere.
    pub(super) fn steady(&mut self, aim: Aim) -> Result<Aim, Refusal> {
        require(aim.at.is_on_grid(), Refusal::BadTarget)?;
        Ok(if self.player.has(Status::Confusion) {
            self.player.pos.step(self.dice.among(&Dir::ALL)).into()
        } else {
            aim
        })
    }

    /// Whether a spell can be pointed at a cell.
    pub fn may_aim(&self, spell: Spell, at: Pos) -> bool {
        match spell.aiming {
            None => true,
            Some(Aiming::Line) => at.is_on_grid(),
            Some(Aiming::Monster) => self.monster_at(at).is_some(),
            Some(Aiming::Cell) => {
                let taken = spell == Spell::ConjureFlame
                    && (at == self.player.pos || self.monster_at(at).is_some());
                self.sight.contains(at) && !self.level.terrain[at].is_solid() && !taken
            }
        }
    }

    /// Why a spell cannot be cast now, wherever it is aimed.
    pub fn may_cast(&self, spell: Spell) -> Result<(), Refusal> {
        let (player, cost) = (&self.player, self.player.food_cost(spell));
        require(player.magic >= spell.level, Refusal::NoMagic)?;
        // Casting oneself to death by hunger is never what a player means.
        require(
            cost == 0 || (player.hunger() > Hunger::Fainting && player.food - cost > 200),
            Refusal::TooHungry,
        )
    }

    pub(super) fn cast(&mut self, spell: Spell, aim: Option<Aim>) -> Outcome {
        self.may_cast(spell)?;
        require(
            spell.aiming.is_none() || aim.is_some_and(|aim| self.may_aim(spell, aim.at)),
            Refusal::BadTarget,
        )?;
        self.player.magic -= spell.level;
        self.feed(-self.player.food_cost(spell));
        if self.player.has(Status::Confusion) {
            self.tell(Notice::Muddled);
        } else {
            self.tell(Event::Cast(spell));
            let reported = self.events.len();
            self.work(
                spell,
                self.player.power(spell),
                aim.unwrap_or(self.player.pos.into()),
            );
            if self.events.len() == reported && self.question.is_none() {
                self.tell(Notice::NothingHappens);
            }
        }
        self.turns(1)
    }

    /// What a spell does. Scrolls that copy a spell come here too.
    pub(super) fn work(&mut self, spell: Spell, power: i32, aim: Aim) {
        use Spell::*;
        let (me, blame) = (Who::Player, self.blame_for_shot(Who::Player));
        let amount = spell.amount.roll(&mut self.dice, power);
        match spell {
            MagicDart
            | Fireball
            | Dig
            | BoltOfFire
            | BoltOfCold
            | Thunderbolt
            | PolymorphOther
            | Slow
            | Haste
            | Paralyze
            | Confuse
            | Invisibility
            | ThrowFlame
            | ThrowFrost
            | MephiticCloud
            | VenomBolt
            | TeleportOther
            | BoltOfDraining
            | ThrowSplinters
            | BoltOfInaccuracy
            | IskenderunsMysticBlast
            | Enslavement
            | HealOther => {
                self.send(
                    me,
                    spell.bolt.expect("the table gives it a bolt"),
                    power,
                    aim,
                );
            }
            Identify => self.ask_to_identify(1),
            ControlledBlink => self.question = Some(Question::Blink),
            SelectiveAmnesia if self.dice.one_in(25) => self.forget_map(),
            SelectiveAmnesia => self.question = Some(Question::Forget),
            TeleportSelf => _ = self.teleport(me),
            Blink => _ = self.blink(me),
            CreateNoise => {
                self.tell(Notice::Noise);
                self.noise(self.player.pos, LOUD);
            }
            RemoveCurse => self.lift_curses(),
            DetectCurse => self.show_curses(),
            DetectTraps => self.detect_traps(),
            MagicMapping => self.magic_map(amount.min(50)),
            ConjureFlame => {
                self.spread_cloud(area(spell, aim.at), Cloud::Flame, spell.amount, power)
            }
            FreezingCloud => self.spread_cloud(
                area(spell, aim.at),
                Cloud::FreezingVapour,
                spell.amount,
                power,
            ),
            PoisonousCloud => {
                self.spread_cloud(area(spell, aim.at), Cloud::PoisonGas, spell.amount, power)
            }
            FireStorm => {
                self.spread_cloud(area(spell, aim.at), Cloud::Flame, spell.amount, power);
                for pos in area(spell, aim.at) {
                    if self.dice.one_in(4) && self.is_free_for(Species::FireVortex, pos) {
                        self.summon_at(Species::FireVortex, pos, me, 2);
                    }
                }
            }
            RingOfFlames => self.add_status(Status::RingOfFlames, amount),
            Levitation => self.dose(Status::Levitation),
            RestoreStrength => _ = self.restore_stat(Stat::Strength),
            RestoreIntelligence => _ = self.restore_stat(Stat::Intelligence),
            RestoreDexterity => _ = self.restore_stat(Stat::Dexterity),
            LesserHealing | GreaterHealing => _ = self.heal(me, amount),
            CurePoison => {
                if self.ease_status(Status::Poison, amount) && self.player.has(Status::Poison) {
                    self.tell(Notice::PoisonEased);
                }
            }
            Purification => {
                self.tell(Notice::Purified);
                for status in Status::ALL.into_iter().filter(|status| status.harmful) {
                    self.end_status(status);
                }
            }
            DeathsDoor if self.player.has(Status::DeathsDoor) => {}
            DeathsDoor => {
                self.player.hp = 0;
                self.add_status(Status::DeathsDoor, amount);
            }
            Smiting => {
                if let Some(victim) = self.occupant(aim.at) {
                    self.smite(victim, amount, Change::Smitten);
                }
            }
            OlgrebsToxicRadiance => {
                if !self.player.is_invisible() {
                    self.poison(me, 2, blame);
                }
                self.work_on_all_in_view(spell);
            }
            HolyWord => {
                self.work_on_all_in_view(spell);
                let turns = self.dice.between(2, 4);
                self.add_status(Status::Confusion, turns);
            }
            CauseFear | MassConfusion | RepelUndead | Abjuration => self.work_on_all_in_view(spell),
            SummonSmallMammal => self.summon_allies(&[Species::Rat, Species::GiantBat], amount),
            SummonScorpions => self.summon_allies(&[Species::Scorpion], amount),
            Swarm => self.summon_allies(&SWARM, amount),
            CreateHorribleThings => {
                let large = (0..amount / 2).filter(|_| self.dice.one_in(2)).count() as i32;
                self.summon_allies(&[Species::LargeAbomination], large);
                self.summon_allies(&[Species::SmallAbomination], amount - 2 * large);
                self.drain_stat(Stat::Intelligence, 1);
            }
        }
    }

    fn work_on_all_in_view(&mut self, spell: Spell) {
        for who in self.monsters_in_view() {
            let Who::Monster(id) = who else { continue };
            let amount = spell.amount.roll(&mut self.dice, 0);
            match spell {
                _ if !self.is_alive(who) => {}
                Spell::CauseFear => _ = self.enchant_monster(id, Enchantment::Fear),
                Spell::MassConfusion => _ = self.enchant_monster(id, Enchantment::Confusion),
                Spell::Abjuration if self.level.monsters[id].summon_timer().is_some() => {
                    self.tell_of(who, Change::Rebuked);
                    self.shorten_stay(id, amount as u8);
                }
                Spell::OlgrebsToxicRadiance if !self.level.monsters[id].is_invisible() => {
                    self.poison(who, 1, self.blame_for_shot(Who::Player))
                }
                Spell::RepelUndead | Spell::HolyWord if self.holiness(who) != Holiness::Living => {
                    if spell == Spell::HolyWord {
                        self.level.monsters[id].energy -= 2 * ACTION;
                    }
                    self.smite(who, amount, Change::Rebuked);
                    self.enchant_monster(id, Enchantment::Fear);
                }
                _ => {}
            }
        }
    }

    fn smite(&mut self, victim: Who, damage: i32, change: Change) {
        let blame = self.blame_for_shot(Who::Player);
        self.tell_of(victim, change);
        self.provoke(victim, Who::Player);
        self.alienate(victim, blame);
        self.hurt(victim, damage, blame);
    }

    fn summon_allies(&mut self, kinds: &[Species], count: i32) {
        self.summon(kinds, count.min(MOST_SUMMONS), Who::Player, SUMMON_TIMER);
    }

    fn lift_curses(&mut self) {
        let mut any = false;
        for carried in self
            .player
            .pack
            .iter_mut()
            .filter(|carried| carried.worn.is_some())
        {
            any |= std::mem::take(&mut carried.item.cursed);
        }
        if any {
            self.tell(Notice::CursesLifted);
        }
    }

    fn show_curses(&mut self) {
        let unknown = self.slots_where(|item, _| item.can_be_cursed() && item.grade < Grade::Curse);
        for carried in self
            .player
            .pack
            .iter_mut()
            .filter(|carried| carried.item.can_be_cursed())
        {
            carried.item.reveal(Grade::Curse);
        }
        if !unknown.is_empty() {
            self.tell(Notice::CursesShown);
        }
    }

    fn detect_traps(&mut self) {
        let here = self.player.pos;
        self.level.traps.retain(|pos, set| {
            if (pos.x - here.x).abs() <= 14 && (pos.y - here.y).abs() <= 7 {
                set.found = true;
                self.memory.note_trap(pos, set.trap);
            }
            true
        });
        self.tell(Notice::TrapsSensed);
    }

    /// Asks which item to identify, if there is any that needs it.
    pub(super) fn ask_to_identify(&mut self, times: u8) {
        let needed = times > 0 && self.pack().any(|(_, item)| item.has_secrets());
        self.question = needed.then_some(Question::Identify(times));
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Outcome {
        match (self.question, answer) {
            (_, Answer::Nothing) => self.question = None,
            (Some(Question::Identify(times)), Answer::Item(slot)) => {
                require(
                    self.lore.view(&self.carried(slot)?).has_secrets(),
                    Refusal::NothingToLearn,
                )?;
                self.identify(slot);
                self.ask_to_identify(times.saturating_sub(1));
            }
            (Some(Question::Blink), Answer::Cell(pos)) => {
                require(self.sight.contains(pos), Refusal::BadTarget)?;
                self.question = None;
                self.blink_to(pos);
            }
            (Some(Question::Forget), Answer::Spell(spell)) => {
                require(self.player.spells.contains(&spell), Refusal::UnknownSpell)?;
                self.question = None;
                self.player.spells.retain(|&known| known != spell);
                self.player.spell_levels += spell.level;
                self.tell(Event::SpellForgotten(spell));
            }
            _ => return Err(Refusal::NotNow),
        }
        self.turns(1)
    }

    /// Looks through a book or at a wielded staff. It is free once that has been done.
    pub(super) fn study(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        require(
            matches!(item.kind, ItemKind::Book(_)) || self.player.spot_of(slot).is_some(),
            Refusal::NotEquipped,
        )?;
        if item.grade == Grade::Full {
            return Ok(Took::NO_TIME);
        }
        self.identify(slot);
        self.turns(1)
    }
}
