//! The passing of time: what happens after each of the player's actions.
//!
//! The player's countdowns, hunger and healing tick once for each action, however long it took.
//! Monsters and clouds go by its length, halved for a hasted player and doubled for a slowed one.

use super::{Cause, Change, Fate, Hunger, Notice, Player, Who, World, command::Took, harm::Blame};
use crate::content::*;

/// How far a loud noise carries.
pub(super) const LOUD: i32 = 20;

impl World {
    pub(super) fn pass(&mut self, took: Took) {
        for _ in 0..took.turns {
            self.pass_turn(took.time);
        }
        while self.player.has(Status::Paralysis) && self.fate.is_none() && self.landing.is_none() {
            self.pass_turn(10);
        }
    }

    fn pass_turn(&mut self, time: i32) {
        if self.fate.is_some() {
            return;
        }
        self.turn += 1;
        let hasted = self.player.has(Status::Haste) || self.player.has(Status::Berserk);
        let time =
            time * if self.player.has(Status::Slow) { 2 } else { 1 } / if hasted { 2 } else { 1 };
        self.count_down();
        self.sicken();
        self.digest();
        self.recover();
        self.stir_gear();
        self.run_monsters(time);
        self.run_clouds(time);
        if !self.level.place.is_labyrinth() && self.dice.one_in(50) {
            self.add_newcomer();
        }
    }

    fn count_down(&mut self) {
        for status in Status::ALL {
            if !self.player.has(status) || matches!(status, Status::Poison | Status::Rot) {
                continue;
            }
            self.player.statuses[status] -= 1;
            match (status, self.player.statuses[status]) {
                (Status::DeathsDoor, 0) => self.end(Fate::Died(Cause::Deadline)),
                (_, 0) => self.run_out(status),
                // As in 1997, the count ends on reaching 1. A wasp's stings add up, so that matters.
                (Status::Paralysis, 1) => {
                    self.player.statuses[status] = 0;
                    self.run_out(status);
                }
                (Status::Levitation, 10) => {
                    self.tell(Notice::LevitationFading);
                    self.player.statuses[status] -= self.dice.r(6);
                }
                (Status::RingOfFlames, _) => self.ring_with_flames(),
                _ => {}
            }
        }
    }

    fn run_out(&mut self, status: Status) {
        self.tell_of(Who::Player, Change::Ended(status));
        match status {
            Status::Berserk => {
                let (paralysis, slowness) =
                    (4 + self.dice.r(4), 8 + self.dice.r(8) + self.dice.r(15));
                self.add_status(Status::Paralysis, paralysis);
                self.add_status(Status::Slow, slowness);
                self.feed(-700);
                self.check_stats();
            }
            Status::Might => self.check_stats(),
            Status::Levitation => self.settle_player(None),
            _ => {}
        }
    }

    fn sicken(&mut self) {
        let poison = self.player.status(Status::Poison);
        if poison > 0 && self.dice.r(5) < poison {
            let loss = if poison > 10 && self.dice.r(poison) >= 8 {
                self.dice.between(5, 14)
            } else if poison > 5 && self.dice.one_in(2) {
                self.dice.between(2, 3)
            } else {
                1
            };
            self.hurt(Who::Player, loss, Blame::nobody(Cause::Poison));
            if self.dice.one_in(8) {
                self.ease_status(Status::Poison, 1);
            }
        }
        let rot = self.player.status(Status::Rot);
        if rot > 0 && self.dice.r(20) < rot {
            self.waste(Who::Player, 1, Blame::nobody(Cause::Rot));
            self.ease_status(Status::Rot, 1);
        }
    }

    pub(super) fn feed(&mut self, food: i32) {
        self.player.food = (self.player.food + food).clamp(0, Player::MOST_FOOD);
    }

    fn digest(&mut self) {
        self.feed(-(4 + self.player.burden_cost() + self.player.gear.food_per_turn));
        if self.player.food <= 100 {
            self.end(Fate::Died(Cause::Starvation));
        } else if self.player.hunger() == Hunger::Fainting
            && !self.player.has(Status::Paralysis)
            && self.dice.one_in(40)
        {
            self.tell(Notice::Fainted);
            self.player.statuses[Status::Paralysis] = self.dice.between(5, 12);
        }
    }

    fn recover(&mut self) {
        let player = &mut self.player;
        if player.hp < player.max_hp && !player.has(Status::DeathsDoor) && self.fate.is_none() {
            player.healing += player.natural_healing() + 100 * player.rings(Ring::Regeneration);
            player.hp = (player.hp + player.healing / 100).min(player.max_hp);
            player.healing %= 100;
        }
        if player.magic < player.max_magic() {
            player.recharging += 6;
            player.magic += player.recharging / 100;
            player.recharging %= 100;
        }
    }

    /// The things that gear does unbidden.
    fn stir_gear(&mut self) {
        let rings = self.player.rings(Ring::Teleportation);
        if rings > 0 && self.dice.r(80) < rings {
            self.teleport(Who::Player);
        }
        match self.player.gear.unique {
            Some(Unique::SingingSword) if self.dice.one_in(20) => {
                self.tell(Notice::SwordSings);
                self.noise(self.player.pos, LOUD);
            }
            Some(Unique::ScytheOfCurses) if self.dice.one_in(30) => self.curse_something(false),
            Some(Unique::MaceOfVariability) => {
                let drift = self.dice.between(-1, 1);
                if let Some(mace) = self.gear_mut(Who::Player, Spot::Weapon) {
                    (mace.plus, mace.cursed) = ((mace.plus + drift).clamp(-4, 7), false);
                }
            }
            _ => {}
        }
    }

    /// Starts a lasting effect on the player, or adds to it.
    pub(super) fn add_status(&mut self, status: Status, amount: i32) {
        self.player.statuses[status] = (self.player.statuses[status] + amount).min(status.cap);
        self.tell_of(Who::Player, Change::Began(status));
    }

    /// Takes something off a lasting effect, and says whether there was one.
    pub(super) fn ease_status(&mut self, status: Status, amount: i32) -> bool {
        let before = self.player.statuses[status];
        self.player.statuses[status] = (before - amount).max(0);
        if before > 0 && before <= amount {
            self.tell_of(Who::Player, Change::Ended(status));
        }
        before > 0
    }

    pub(super) fn end_status(&mut self, status: Status) -> bool {
        self.ease_status(status, status.cap)
    }
}
