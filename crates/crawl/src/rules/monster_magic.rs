//! What monsters do at a distance: gazes, breath, spells and missiles.

use super::{
    Aim, Change, Enchantment, Event, Mind, MonsterId, Notice, Stat, Who, World,
    monster::{ACTION, Quirk},
    shot::{Payload, Shot},
};
use crate::content::*;

/// What a dry run of a shot finds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineOfFire {
    /// The foe, and nobody else.
    Clear,
    /// The foe, and then somebody else.
    Crowded,
    /// Somebody else first.
    Obstructed,
    /// It falls short.
    Short,
}

impl World {
    fn dry_run(&self, id: MonsterId, foe: Who, range: i32) -> LineOfFire {
        let mut flight = self.flight(self.level.monsters[id].pos, self.position(foe).into(), None);
        let cells = std::iter::from_fn(|| flight.advance(|pos| self.level.terrain[pos].is_solid()))
            .take(range as usize);
        let mut victims = cells.filter_map(|pos| self.exposed_at(pos, false));
        match victims.next() {
            None => LineOfFire::Short,
            Some(first) if first != foe => LineOfFire::Obstructed,
            Some(_) if victims.next().is_some() => LineOfFire::Crowded,
            Some(_) => LineOfFire::Clear,
        }
    }

    /// An ally holds its fire if anyone else might be hit.
    fn may_fire(&self, id: MonsterId, line: LineOfFire) -> bool {
        line == LineOfFire::Clear
            || (line == LineOfFire::Crowded && !self.level.monsters[id].is_friendly())
    }

    /// Gazes, breathes or calls on Hell, and says whether it did.
    pub(super) fn use_power(&mut self, id: MonsterId, foe: Who) -> bool {
        let (me, species, power) = (
            Who::Monster(id),
            self.level.monsters[id].species,
            self.level.monsters[id].power(),
        );
        let blame = self.blame_for_shot(me);
        if let Some(breath) = species.breath
            && self.dice.percent(species.breath_percent)
            && self.may_fire(id, self.dry_run(id, foe, breath.range.max(power)))
        {
            self.tell_of(me, Change::Breathed(breath));
            self.send(me, breath, power, self.position(foe).into());
        } else if species.has(Special::ParalysingGaze) && self.dice.one_in(2) {
            self.tell_of(me, Change::Gazed);
            // The gaze does not add to a paralysis, or it would hold its victim until they starved.
            if foe != Who::Player || !self.player.has(Status::Paralysis) {
                let turns = self.dice.between(2, 4);
                self.paralyse(foe, turns, blame);
            }
        } else if species.has(Special::DrainingGaze) && foe == Who::Player && self.dice.one_in(2) {
            self.tell_of(me, Change::Gazed);
            if self.player.magic > 0 {
                self.tell(Notice::MagicDrained);
            }
            self.player.magic = (self.player.magic - 2 - self.dice.rolls(3, 5)).max(0);
            let (hp, max_hp) = self.health_mut(me);
            *hp = (*hp + 5).min(*max_hp);
        } else if species.has(Special::Torments) && self.dice.one_in(4) {
            if self.dice.one_in(4) && self.sight.contains(self.position(me)) {
                self.tell_of(me, Change::Cast);
                self.torment(blame);
            } else {
                self.monster_casts(id, MonsterSpell::Hellfire, foe);
            }
        } else if species.has(Special::Conjures) && self.dice.one_in(10) {
            self.tell_of(me, Change::Cast);
            self.summon(&[Species::Imp], 1, me, 2);
        } else {
            return false;
        }
        true
    }

    /// A caster tries on a quarter of its actions. Says whether it cast anything.
    pub(super) fn cast_at(&mut self, id: MonsterId, foe: Who) -> bool {
        let monster = &self.level.monsters[id];
        let Quirk::Caster(spells) = monster.quirk else {
            return false;
        };
        if !self.dice.one_in(4) {
            return false;
        }
        let line = self.dry_run(id, foe, 10);
        let slots = [
            spells.bolt,
            spells.enchantment,
            spells.own,
            spells.misc,
            spells.spare,
        ];
        let spell = match line {
            _ if monster.mind() == Mind::Fleeing => {
                spells.emergency.filter(|_| self.dice.one_in(5))
            }
            LineOfFire::Clear => self.dice.among(&slots[..4]),
            LineOfFire::Crowded => self.dice.among(&slots),
            LineOfFire::Obstructed => spells.own,
            LineOfFire::Short => spells.spare,
        };
        let worthwhile = |spell: &MonsterSpell| match spell.own_charm {
            Some(Charm::Haste) => !monster.has(Enchantment::Haste),
            Some(Charm::Invisibility) => !monster.has(Enchantment::Invisible),
            Some(Charm::Heal) => monster.hp < monster.max_hp,
            _ => spell.bolt.is_none() || self.may_fire(id, line),
        };
        spell
            .filter(worthwhile)
            .map(|spell| self.monster_casts(id, spell, foe))
            .is_some()
    }

    pub(super) fn monster_casts(&mut self, id: MonsterId, spell: MonsterSpell, foe: Who) {
        use MonsterSpell::*;
        let (me, power) = (Who::Monster(id), self.level.monsters[id].power());
        let (blame, amount, timer) = (
            self.blame_for_shot(me),
            spell.amount.roll(&mut self.dice, power),
            spell.timer as u8,
        );
        let numbered = |numbers: std::ops::RangeInclusive<i32>| -> Vec<Species> {
            let summonable = |species: &Species| {
                !matches!(
                    species,
                    Species::Fiend | Species::WormTail | Species::TunnellingWorm
                )
            };
            Species::ALL
                .into_iter()
                .filter(|species| numbers.contains(&species.number))
                .filter(summonable)
                .collect()
        };
        self.tell_of(me, Change::Cast);
        match spell {
            MagicDart | ThrowFlame | ThrowFrost | Paralyse | Slow | Confuse | VenomBolt
            | BoltOfFire | BoltOfCold | LightningBolt | Fireball | TeleportOther
            | MetalSplinters | Dig | BoltOfDraining | MysticBlast | SteamBall | Hellfire => {
                let bolt = spell.bolt.expect("the table gives it a bolt");
                self.send(
                    me,
                    bolt,
                    power,
                    Aim {
                        at: self.position(foe),
                        stop: bolt.blast.is_some(),
                    },
                );
            }
            HasteSelf | Invisibility | HealSelf | TeleportSelf => {
                _ = self.apply_charm(
                    me,
                    spell.own_charm.expect("the table gives it a charm"),
                    blame,
                )
            }
            Blink => _ = self.blink(me),
            HellfireBurst => self.scorch(foe, Element::Hellfire, amount, blame),
            BrainFeed => {
                let feeds = foe == Who::Player && self.dice.one_in(3);
                self.drain_stat(Stat::Intelligence, feeds.into());
            }
            SummonVermin => self.summon(
                &[Species::GiantBat, Species::GiantBat, Species::Rat],
                amount,
                me,
                timer,
            ),
            SummonAnything => self.summon(&numbered(0..=69), amount, me, timer),
            FalseImages => self.summon(&[Species::Illusion], amount, me, timer),
            SummonDevil if self.dice.one_in(3) => self.summon(&[Species::Ettin], amount, me, timer),
            SummonDevil => self.summon(&numbered(80..=87), amount, me, timer),
        }
    }

    /// Throws or shoots a missile, and says whether it did.
    pub(super) fn shoot_at(&mut self, id: MonsterId, foe: Who) -> bool {
        let monster = &self.level.monsters[id];
        let Some((stack, kind)) = monster
            .missiles
            .and_then(|stack| Some((stack, stack.missile()?)))
        else {
            return false;
        };
        let launcher = monster.weapon.filter(|held| {
            held.weapon()
                .is_some_and(|held| held.launches == Some(kind))
        });
        let (damage, range) = if launcher.is_some() {
            (kind.launched_damage, 8)
        } else {
            (kind.thrown_damage, 5)
        };
        let at = self.position(foe);
        if at.distance(monster.pos) <= 1
            || !self.dice.percent(70)
            || !self.may_fire(id, self.dry_run(id, foe, range))
        {
            return false;
        }
        let (me, item, plus) = (
            Who::Monster(id),
            stack.times(1),
            stack.plus + launcher.map_or(0, |held| held.plus),
        );
        let monster = &mut self.level.monsters[id];
        monster.missiles = (stack.count > 1).then(|| stack.times(stack.count - 1));
        if monster.species.has(Special::SlowShot) {
            monster.energy -= ACTION;
        }
        self.tell(Event::Threw {
            who: self.actor(me),
            item: self.lore.view(&item),
        });
        self.fire(Shot {
            source: me,
            payload: Payload::Item {
                item,
                damage_die: damage + plus,
            },
            to_hit: 7 + plus,
            range,
            aim: at.into(),
        });
        true
    }
}
