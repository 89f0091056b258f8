//! The end of a monster, and of the game.

use super::{Change, Event, Fate, Grade, MonsterId, Who, World, harm::Blame, monster::Quirk};
use crate::content::*;

impl World {
    pub(super) fn kill(&mut self, id: MonsterId, blame: Blame) {
        let Some(monster) = self.level.monsters.get(id).cloned() else {
            return;
        };
        let (who, species) = (Who::Monster(id), monster.species);
        if species.has(Special::Explodes) {
            self.tell_of(who, Change::Exploded);
        } else if blame.is_players() && self.sight.contains(monster.pos) {
            self.tell(Event::Killed(self.actor(who)));
        } else {
            self.tell_of(who, Change::Died);
        }
        self.remove_with_tail(id);
        if monster.summon_timer().is_some() {
            self.leave_smoke(monster.pos);
        } else {
            for item in monster.gear() {
                self.level.put(monster.pos, item);
            }
        }
        if blame.is_players() && !monster.tame && self.fate.is_none() {
            *self.player.kills.entry(species).or_default() += 1;
            self.gain_experience(monster.experience());
            if species.has(Special::Curses) {
                self.curse_something(true);
            }
        }
        if let Quirk::Segment { head } = monster.quirk
            && self.level.monsters.get(head).is_some()
        {
            let head = &mut self.level.monsters[head];
            head.hit_dice = (head.hit_dice - 2).max(1);
            head.hp = (head.hp - self.dice.between(8, 15)).max(1);
        }
        if species.has(Special::BurnsOut) {
            let turns = 2 + self.dice.r(4);
            self.add_cloud(monster.pos, Cloud::Flame, turns, false);
        }
        if species.has(Special::Explodes) {
            const BURST: Roll = Roll(&[Term {
                times: 3,
                rolled: true,
                size: 15,
                power_per_step: 0,
                over: 1,
            }]);
            self.blast(
                monster.pos,
                Element::Spores,
                BURST,
                self.blame_for_shot(who),
            );
        }
    }

    /// Takes a monster off the level, and every segment behind it.
    fn remove_with_tail(&mut self, id: MonsterId) {
        for ahead in self.level.monsters.iter_mut() {
            ahead.tail.take_if(|&mut tail| tail == id);
        }
        let mut next = Some(id);
        while let Some(monster) = next.and_then(|id| self.level.monsters.get(id)) {
            let id = monster.id;
            next = monster.tail;
            self.level.monsters.remove(id);
        }
    }

    /// A summoned monster goes back where it came from, gear and all.
    pub(super) fn dismiss(&mut self, id: MonsterId) {
        self.tell_of(Who::Monster(id), Change::Vanished);
        self.remove_with_tail(id);
        self.leave_smoke(self.level.monsters[id].pos);
    }

    fn leave_smoke(&mut self, pos: super::Pos) {
        let (smoke, turns) = (
            self.dice
                .among(&[Cloud::GreySmoke, Cloud::BlueSmoke, Cloud::PurpleSmoke]),
            self.dice.between(2, 4),
        );
        self.add_cloud(pos, smoke, turns, false);
    }

    /// Ends the game, and with it every secret of the pack.
    pub(super) fn end(&mut self, fate: Fate) {
        if self.tell(Event::Ended(fate)) {
            self.fate = Some(fate);
            (self.question, self.landing) = (None, None);
            for carried in self.player.pack.iter_mut() {
                carried.item.reveal(Grade::Full);
                self.lore.learn(carried.item.kind);
            }
        }
    }

    /// Gold and experience, with a half more for leaving with the Orb and a tenth for just leaving.
    pub fn score(&self) -> u64 {
        let tenths = match self.fate {
            Some(Fate::Won) => 15,
            Some(Fate::Escaped) => 11,
            _ => 10,
        };
        (self.player.gold as u64 + self.player.experience as u64) * tenths / 10
    }
}
