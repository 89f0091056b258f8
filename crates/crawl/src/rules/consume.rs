//! Using things up: food, potions, scrolls, wands and missiles.

use super::{
    Aim, Event, Grade, Hunger, ItemKind, Notice, Player, Refusal, Slot, Stat, WAND_POWER, Who,
    World,
    command::{Outcome, Took, require},
    item::Item,
    shot::{Payload, Shot},
};
use crate::content::*;

impl World {
    fn use_up(&mut self, slot: Slot) {
        if let Some(item) = self.player.pack.take(slot, 1) {
            self.tell(Event::Used(self.lore.view(&item)));
            self.player.refresh();
        }
    }

    pub(super) fn eat(&mut self, slot: Slot) -> Outcome {
        let ItemKind::Food(food) = self.carried(slot)?.kind else {
            return Err(Refusal::WrongItem);
        };
        require(self.player.hunger() != Hunger::Engorged, Refusal::TooFull)?;
        self.use_up(slot);
        self.feed(food.nutrition);
        if food == Food::RoyalJelly {
            self.restore_stats();
        }
        self.turns(food.turns)
    }

    fn restore_stats(&mut self) {
        for stat in Stat::ALL {
            self.restore_stat(stat);
        }
    }

    pub(super) fn quaff(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        let ItemKind::Potion(potion) = item.kind else {
            return Err(Refusal::WrongItem);
        };
        self.use_up(slot);
        self.learn_by_use(item, true);
        self.feed(40);
        let (me, blame) = (Who::Player, self.blame_for_shot(Who::Player));
        let amount = potion.amount.roll(&mut self.dice, 0);
        match potion {
            Potion::Healing => {
                self.heal(me, amount);
                self.end_status(Status::Poison);
                self.end_status(Status::Rot);
            }
            Potion::HealWounds => _ = self.heal(me, amount),
            Potion::Speed => _ = self.apply_charm(me, Charm::Haste, blame),
            Potion::Slowing => _ = self.apply_charm(me, Charm::Slow, blame),
            Potion::Paralysis => self.dose(Status::Paralysis),
            Potion::Confusion => self.dose(Status::Confusion),
            Potion::Invisibility => self.dose(Status::Invisible),
            Potion::Might => self.dose(Status::Might),
            Potion::Levitation => self.dose(Status::Levitation),
            Potion::GainStrength => self.raise_stat(Stat::Strength, amount),
            Potion::GainDexterity => self.raise_stat(Stat::Dexterity, amount),
            Potion::GainIntelligence => self.raise_stat(Stat::Intelligence, amount),
            Potion::Poison | Potion::StrongPoison => self.poison(me, amount, blame),
            Potion::Decay => self.add_status(Status::Rot, amount),
            Potion::Porridge | Potion::Water => {
                self.tell(if potion == Potion::Water {
                    Notice::Quenched
                } else {
                    Notice::Sated
                });
                self.feed(amount);
            }
            Potion::Disease => {
                let stat = self.dice.among(&Stat::ALL);
                let lowest = self
                    .player
                    .stat(stat)
                    .min(self.player.stats[stat as usize].now);
                self.drain_stat(stat, amount.min(lowest - 3));
            }
            Potion::Experience => self.gain_experience(
                Player::threshold(self.player.level() + 1) + 1
                    - self
                        .player
                        .experience
                        .min(Player::threshold(self.player.level() + 1)),
            ),
            Potion::Magic => {
                let excess = self.player.magic + amount - self.player.max_magic();
                self.player.base_magic += if excess > 0 { excess / 4 + 1 } else { 0 };
                self.player.magic += amount;
                self.tell(Notice::MagicRestored);
            }
            Potion::RestoreAbilities => self.restore_stats(),
        }
        self.turns(1)
    }

    pub(super) fn read(&mut self, slot: Slot) -> Outcome {
        let item = self.carried(slot)?;
        let scroll = match item.kind {
            ItemKind::Scroll(scroll) => scroll,
            ItemKind::Book(_) | ItemKind::Staff(_) => return self.study(slot),
            _ => return Err(Refusal::WrongItem),
        };
        if scroll == Scroll::Paper {
            self.tell(Notice::BlankScroll);
            self.learn_by_use(item, true);
            return self.turns(1);
        }
        self.use_up(slot);
        if self.player.has(Status::Confusion) {
            self.tell(Notice::Muddled);
            return self.turns(1);
        }
        if scroll == Scroll::Identify {
            self.learn_by_use(item, true);
        }
        let reported = self.events.len();
        self.work_scroll(scroll);
        let shown = self.events.len() > reported || self.question.is_some();
        if !shown {
            self.tell(Notice::NothingHappens);
        }
        self.learn_by_use(item, shown);
        self.turns(1)
    }

    fn work_scroll(&mut self, scroll: Scroll) {
        let (me, here, blame) = (
            Who::Player,
            self.player.pos,
            self.blame_for_shot(Who::Player),
        );
        match scroll {
            Scroll::Identify => {
                let times = if self.dice.one_in(3) {
                    self.dice.between(1, 3)
                } else {
                    1
                };
                self.ask_to_identify(times as u8);
            }
            Scroll::Teleportation => self.work(Spell::TeleportSelf, 0, here.into()),
            Scroll::Fear => self.work(Spell::CauseFear, 0, here.into()),
            Scroll::Noise => self.work(Spell::CreateNoise, 0, here.into()),
            Scroll::RemoveCurse => self.work(Spell::RemoveCurse, 0, here.into()),
            Scroll::DetectCurse => self.work(Spell::DetectCurse, 0, here.into()),
            Scroll::Blinking => self.work(Spell::ControlledBlink, 0, here.into()),
            Scroll::Summoning => self.summon(&[Species::LargeAbomination], 1, me, 6),
            Scroll::EnchantWeapon => {
                if let Some(slot) = self.pick_worn(|item| {
                    item.missile().is_some() || (item.weapon().is_some() && item.unique.is_none())
                }) {
                    self.improve(slot, 4, 9);
                }
            }
            Scroll::EnchantArmour => {
                if let Some(slot) = self.pick_worn(|item| item.armour().is_some()) {
                    self.improve(slot, 3, 8);
                }
            }
            Scroll::CurseWeapon | Scroll::CurseArmour => {
                let class = if scroll == Scroll::CurseWeapon {
                    ItemClass::Weapon
                } else {
                    ItemClass::Armour
                };
                if let Some(slot) =
                    self.pick_worn(|item| item.kind.class() == class && !item.cursed)
                {
                    self.curse(slot);
                }
            }
            Scroll::Torment => self.torment(blame),
            Scroll::Immolation => {
                const FLAMES: Roll = Roll(&[Term {
                    times: 3,
                    rolled: true,
                    size: 7,
                    power_per_step: 0,
                    over: 1,
                }]);
                self.blast(here, Element::Fire, FLAMES, blame);
            }
            Scroll::MagicMapping => self.magic_map(21),
            Scroll::Forgetfulness => self.forget_map(),
            Scroll::RandomUselessness => self.do_something_useless(),
            Scroll::Paper => {}
        }
    }

    fn pick_worn(&mut self, test: impl Fn(&Item) -> bool) -> Option<Slot> {
        let slots = self.slots_where(|item, worn| worn.is_some() && test(item));
        self.dice.pick(&slots).copied()
    }

    /// Adds one to a plus and lifts a curse. From `sure_below` it fails if `R(die)` is under the plus.
    fn improve(&mut self, slot: Slot, sure_below: i32, die: i32) {
        let Some(item) = self.player.pack.item_mut(slot) else {
            return;
        };
        let by = i32::from(item.plus < sure_below || self.dice.r(die) >= item.plus);
        (item.plus, item.cursed) = (item.plus + by, false);
        let item = *item;
        self.tell(Event::Altered {
            item: self.lore.view(&item),
            by,
        });
    }

    fn do_something_useless(&mut self) {
        use Notice::*;
        let notice = self.dice.among(&[
            Butterflies,
            ScrollSurvives,
            Hiccups,
            ShadowWaves,
            SmellOfRain,
            Sneeze,
            ToesTingle,
            WhisperedNumber,
            Quenched,
        ]);
        self.tell(notice);
        match notice {
            Butterflies => self.summon(&[Species::Butterfly], 8, Who::Player, 3),
            ScrollSurvives => {
                _ = self
                    .player
                    .pack
                    .add(Item::new(ItemKind::Scroll(Scroll::RandomUselessness)))
            }
            _ => {}
        }
    }

    pub(super) fn zap(&mut self, slot: Slot, aim: Aim) -> Outcome {
        let item = self.carried(slot)?;
        let ItemKind::Wand(wand) = item.kind else {
            return Err(Refusal::WrongItem);
        };
        let aim = self.steady(aim)?;
        let held = self.player.pack.item_mut(slot).ok_or(Refusal::NoSuchItem)?;
        if held.charges == 0 {
            held.reveal(Grade::Full);
            self.tell(Notice::WandEmpty);
        } else {
            held.charges -= 1;
            let used = *held;
            self.tell(Event::Used(self.lore.view(&used)));
            let shown = self.send(Who::Player, wand.bolt, WAND_POWER, aim);
            self.learn_by_use(item, shown);
        }
        self.turns(1)
    }

    /// The launcher in hand, if it is the one for this item.
    pub(super) fn launcher_for(&self, item: &Item) -> Option<Item> {
        self.player.item_on(Spot::Weapon).filter(|held| {
            item.missile().is_some()
                && held
                    .weapon()
                    .is_some_and(|kind| kind.launches == item.missile())
        })
    }

    /// How an item would fly if the player threw it.
    pub(super) fn throw_of(&self, item: Item, aim: Aim) -> Shot {
        let (skill, launcher) = (self.player.throwing(), self.launcher_for(&item));
        let (damage, to_hit, range) = match (item.kind, launcher) {
            (ItemKind::Missile(kind), Some(launcher)) => {
                (kind.launched_damage + launcher.plus, 3 + launcher.plus, 13)
            }
            (ItemKind::Missile(kind), None) => (kind.thrown_damage, 0, 5),
            (ItemKind::Weapon(kind), _) if kind.throws_well => (kind.damage + 1, 0, 4),
            (ItemKind::Weapon(kind), _) => (kind.damage - 1, -3, 4),
            _ => (0, -3, 4),
        };
        let dart = 3 * i32::from(item.missile() == Some(Missile::Dart));
        let damage_die = if damage > 0 {
            damage + item.plus + skill / 10
        } else {
            0
        };
        Shot {
            source: Who::Player,
            payload: Payload::Item { item, damage_die },
            to_hit: skill * self.player.stat(Stat::Dexterity) / 50 + to_hit + dart,
            range,
            aim,
        }
    }

    pub(super) fn throw(&mut self, slot: Slot, aim: Aim) -> Outcome {
        let item = self.carried(slot)?.times(1);
        require(item.kind != ItemKind::Orb, Refusal::WrongItem)?;
        require(aim.at != self.player.pos, Refusal::BadTarget)?;
        self.may_part_with(slot)?;
        let aim = self.steady(aim)?;
        let crossbow = self
            .launcher_for(&item)
            .is_some_and(|launcher| launcher.weapon() == Some(Weapon::Crossbow));
        self.player.pack.take(slot, 1);
        self.player.refresh();
        self.tell(Event::Threw {
            who: super::Actor::You,
            item: self.lore.view(&item),
        });
        self.fire(self.throw_of(item, aim));
        Ok(Took {
            turns: 1,
            time: self.player.action_time() * if crossbow { 15 } else { 10 } / 10,
        })
    }
}
