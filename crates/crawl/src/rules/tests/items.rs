//! Each potion, scroll, wand, ring, staff, food, unique weapon, trap and cloud.

use super::*;

fn potion_works(potion: Potion) -> bool {
    let mut w = hall(3);
    let slot = w.give_one(ItemKind::Potion(potion));
    w.player.hp = 500;
    match potion {
        Potion::Healing => w.add_status(Status::Poison, 5),
        Potion::RestoreAbilities => w.drain_stat(Stat::Dexterity, 3),
        _ => {}
    }
    let (before, turn) = (w.player.clone(), w.turn);
    w.run(Command::Quaff(slot));
    let after = &w.player;
    let rose = |stat| (1..=2).contains(&(after.stat(stat) - before.stat(stat)));
    w.knows(ItemKind::Potion(potion))
        && w.item(slot).is_none()
        && match potion {
            Potion::Healing => (505..=511).contains(&after.hp) && !after.has(Status::Poison),
            Potion::HealWounds => (510..=537).contains(&after.hp),
            Potion::Speed => after.status(Status::Haste) >= 39,
            Potion::Might => after.stat(Stat::Strength) == before.stat(Stat::Strength) + 5,
            Potion::GainStrength => rose(Stat::Strength),
            Potion::GainDexterity => rose(Stat::Dexterity),
            Potion::GainIntelligence => rose(Stat::Intelligence),
            Potion::Levitation => after.is_levitating(),
            Potion::Poison | Potion::StrongPoison => w.until(30, |w| w.player.hp < 500),
            Potion::Slowing => after.status(Status::Slow) >= 39,
            Potion::Paralysis => w.turn >= turn + 5,
            Potion::Confusion => after.status(Status::Confusion) >= 14,
            Potion::Invisibility => after.is_invisible(),
            Potion::Porridge => after.food >= before.food + 5900,
            Potion::Disease => Stat::ALL.into_iter().any(|stat| after.stat_lost(stat) > 0),
            Potion::Decay => w.until(30, |w| w.player.max_hp < TOUGH),
            Potion::Water => after.food == before.food + 56,
            Potion::Experience => after.level() == 11,
            Potion::Magic => after.max_magic() > before.max_magic(),
            Potion::RestoreAbilities => after.stat_lost(Stat::Dexterity) == 0,
        }
}

#[test]
fn every_potion_does_what_it_says() {
    assert_eq!(
        Potion::ALL
            .into_iter()
            .filter(|&potion| !potion_works(potion))
            .collect::<Vec<_>>(),
        []
    );
}

fn scroll_works(scroll: Scroll) -> bool {
    let mut w = hall(3);
    let stuck = matches!(
        scroll,
        Scroll::RemoveCurse | Scroll::EnchantWeapon | Scroll::EnchantArmour
    );
    let [sword, robe] = [weapon(Weapon::LongSword), armour(Armour::Robe)].map(|item| {
        w.don(Item {
            cursed: stuck,
            ..item
        })
    });
    let (unknown, slot) = (
        w.give(cursed(ring(Ring::Hunger))),
        w.give_one(ItemKind::Scroll(scroll)),
    );
    let (yak, sleeper) = (
        w.dummy(Species::Yak, BESIDE),
        w.dummy(Species::Rat, HERE.offset(15, 0)),
    );
    w.m(sleeper).mind = Mind::Asleep;
    w.memory.cells[Pos::FIRST].terrain = Some(Terrain::Rock);
    w.run(Command::Read(slot));
    w.knows(ItemKind::Scroll(scroll))
        && match scroll {
            Scroll::Identify => w
                .run(Command::Answer(Answer::Item(unknown)))
                .knows(ItemKind::Ring(Ring::Hunger)),
            Scroll::Teleportation => w.player.pos != HERE,
            Scroll::Fear => w.m(yak).mind() == Mind::Fleeing,
            Scroll::Noise => w.m(sleeper).mind == Mind::Hunting,
            Scroll::RemoveCurse => !w.held(sword).cursed && !w.held(robe).cursed,
            Scroll::DetectCurse => w.item(unknown).unwrap().cursed == Some(true),
            Scroll::Summoning => w.allies() == [Species::LargeAbomination],
            Scroll::EnchantWeapon => (w.held(sword).plus, w.held(sword).cursed) == (1, false),
            Scroll::EnchantArmour => (w.player.ac(), w.held(robe).cursed) == (2, false),
            Scroll::Torment => (w.player.hp, w.m(yak).hp) == (TOUGH / 2 + 1, TOUGH / 2 + 1),
            Scroll::RandomUselessness => {
                let read = |w: &mut World| {
                    let slot = w.give_one(ItemKind::Scroll(scroll));
                    w.run(Command::Read(slot));
                };
                sometimes(|mut w| {
                    read(&mut w);
                    w.population(Species::Butterfly) == 8
                }) && sometimes(|mut w| {
                    read(&mut w);
                    w.pack().count() == 1
                })
            }
            Scroll::CurseWeapon => w.act(Command::Remove(sword)) == Err(Refusal::Cursed),
            Scroll::CurseArmour => w.act(Command::Remove(robe)) == Err(Refusal::Cursed),
            Scroll::Immolation => w.is_hurt() && w.m(yak).hp < TOUGH,
            Scroll::Blinking => w.run(Command::Answer(Answer::Cell(NEAR))).player.pos == NEAR,
            Scroll::Paper => w.item(slot).is_some(),
            Scroll::MagicMapping => {
                [21, 22].map(|far| w.map()[HERE.offset(far, 0)].terrain)
                    == [Some(Terrain::Floor), None]
            }
            Scroll::Forgetfulness => w.map()[Pos::FIRST].terrain.is_none(),
        }
}

#[test]
fn every_scroll_does_what_it_says() {
    assert_eq!(
        Scroll::ALL
            .into_iter()
            .filter(|&scroll| !scroll_works(scroll))
            .collect::<Vec<_>>(),
        []
    );
}

#[test]
fn a_scroll_whose_effect_does_not_show_stays_unknown() {
    let mut w = hall(0);
    let slot = w.give(Item::new(ItemKind::Scroll(Scroll::RemoveCurse)).times(2));
    let left = w.run(Command::Read(slot)).item(slot).unwrap();
    assert_eq!((left.kind, left.tried, left.count), (None, true, 1));
}

#[test]
fn every_wand_sends_its_bolt_and_runs_out() {
    for wand in Wand::ALL {
        let zap = |w: &mut World, at: Pos| {
            let slot = w.give(Item {
                charges: 1,
                ..Item::new(ItemKind::Wand(wand))
            });
            assert_eq!(w.run(Command::Zap(slot, at.into())).held(slot).charges, 0);
        };
        assert!(bolt_works(wand.bolt, zap), "{wand:?}");
    }
    let mut w = hall(0);
    let slot = w.give_one(ItemKind::Wand(Wand::Fire));
    assert!(
        w.run(Command::Zap(slot, HERE.into()))
            .noticed(Notice::WandEmpty)
            && !w.is_hurt()
    );
}

fn ring_works(kind: Ring) -> bool {
    let bare = hall(0);
    let mut w = bare.clone();
    w.don(Item {
        plus: if kind.has_plus { 3 } else { 0 },
        ..ring(kind)
    });
    let (before, after) = (&bare.player, w.player.clone());
    let adds = |stat| after.stat(stat) == before.stat(stat) + 3;
    let blame = harm::Blame::nobody(Cause::Own);
    after.food == before.food - 4 - kind.food_per_turn
        && !w.knows(ItemKind::Ring(kind))
        && match kind {
            Ring::Regeneration => {
                w.player.hp = 1;
                w.until(10, |w| w.player.hp > 10)
            }
            Ring::Protection => after.ac() == 3,
            Ring::Evasion => after.evasion() == 13,
            Ring::ProtectionFromFire => {
                [Element::Fire, Element::Hellfire]
                    .map(|element| w.expose(Who::Player, element, harm::Exposure::Beam, 20))
                    == [0, 10]
            }
            Ring::ProtectionFromCold => {
                w.expose(Who::Player, Element::Cold, harm::Exposure::Beam, 20) == 0
            }
            Ring::PoisonResistance => {
                w.poison(Who::Player, 5, blame);
                !w.player.has(Status::Poison)
            }
            Ring::Strength => adds(Stat::Strength),
            Ring::Dexterity => adds(Stat::Dexterity),
            Ring::Intelligence => adds(Stat::Intelligence),
            Ring::Slaying => {
                let yak = Monster::new(Species::Yak, NEAR, &mut w.dice);
                w.odds_against(&yak).max_damage == bare.odds_against(&yak).max_damage + 3
            }
            Ring::SeeInvisible => {
                w.dummy(Species::UnseenHorror, NEAR);
                w.monster_at(NEAR).is_some()
            }
            Ring::Invisibility => {
                let rat = w.dummy(Species::Rat, NEAR);
                w.m(rat).mind = Mind::Asleep;
                !w.until(5, |w| w.m(rat).mind != Mind::Asleep)
            }
            Ring::Hunger => kind.food_per_turn == 4,
            Ring::Sustenance => kind.food_per_turn == -2,
            Ring::Teleportation => w.until(600, |w| w.player.pos != HERE),
            Ring::SustainAbilities => {
                w.drain_stat(Stat::Strength, 2);
                w.player.stat_lost(Stat::Strength) == 0
            }
            Ring::Wizardry => {
                after.power(Spell::MagicDart)
                    == before.power(Spell::MagicDart) + 2 * after.stat(Stat::Intelligence)
            }
            Ring::MagicalPower => after.max_magic() == 59,
            Ring::Levitation => {
                w.set_terrain(BESIDE, Terrain::Lava);
                w.run(Command::Move(Dir::East)).fate.is_none()
            }
            Ring::LifeProtection => {
                w.drain(Who::Player, blame);
                w.player.level() == 10
            }
            Ring::ProtectionFromMagic => after.magic_resistance() == before.magic_resistance() + 30,
        }
}

#[test]
fn every_ring_does_what_it_says() {
    assert_eq!(
        Ring::ALL
            .into_iter()
            .filter(|&ring| !ring_works(ring))
            .collect::<Vec<_>>(),
        []
    );
}

#[test]
fn every_staff_does_what_it_says() {
    for staff in Staff::ALL {
        let mut w = hall(0);
        let power = w.player.power(Spell::MagicDart);
        let slot = w.don(loot::complete(ItemKind::Staff(staff)));
        let powers = [Spell::ThrowFlame, Spell::ThrowFrost, Spell::VenomBolt]
            .map(|spell| w.player.power(spell));
        match staff {
            Staff::Wizardry => {
                assert_eq!(powers, [power + 3 * w.player.stat(Stat::Intelligence); 3])
            }
            Staff::MagicalPower => assert_eq!(w.player.max_magic(), 63),
            Staff::Fire => assert_eq!(powers, [power * 2, power / 2, power]),
            Staff::Cold => assert_eq!(powers, [power / 2, power * 2, power]),
            Staff::Poison => assert_eq!(powers, [power, power, power * 2]),
            Staff::Energy => assert_eq!(w.player.food_cost(Spell::FireStorm), 0),
            Staff::Smiting
            | Staff::Summoning
            | Staff::Burning
            | Staff::Storms
            | Staff::Ruin
            | Staff::Bolts
            | Staff::Warding
            | Staff::Discovery => {
                assert_eq!(w.staff_spells().count(), 0, "it has not been read");
                w.run(Command::Read(slot)).dummy(Species::Yak, NEAR);
                assert!(!staff.spells.is_empty());
                for &spell in staff.spells {
                    assert!(
                        w.run(Command::Invoke(spell, Some(NEAR.into())))
                            .events
                            .contains(&Event::Cast(spell))
                    );
                }
                assert_eq!(
                    w.player.food_cost(staff.spells[0]) == 0,
                    staff == Staff::Smiting
                );
            }
        }
    }
}

#[test]
fn every_food_feeds_and_takes_its_time() {
    for food in Food::ALL {
        let mut w = hall(0);
        w.drain_stat(Stat::Strength, 1);
        let slot = w.give_one(ItemKind::Food(food));
        w.run(Command::Eat(slot));
        assert_eq!(
            (w.player.food, w.turn),
            (6000 + food.nutrition - 4 * food.turns, food.turns as u64)
        );
        assert_eq!(
            w.player.stat_lost(Stat::Strength) == 0,
            food == Food::RoyalJelly
        );
    }
}

#[test]
fn every_unique_weapon_has_its_way() {
    for unique in Unique::ALL {
        let mut w = hall(0);
        let blade = loot::unique_weapon(&mut w.dice, unique);
        let (slot, spare) = (w.don(blade), w.give(armour(Armour::Cloak)));
        let far = w.dummy(Species::Rat, HERE.offset(18, 0));
        w.m(far).mind = Mind::Asleep;
        let works = match unique {
            Unique::SingingSword => w.until(200, |w| {
                w.noticed(Notice::SwordSings) && w.m(far).mind == Mind::Hunting
            }),
            Unique::WrathOfTrog => {
                w.dummy(Species::Plant, BESIDE);
                w.run(Command::Move(Dir::East));
                w.act(Command::Remove(slot)) == Err(Refusal::Berserk)
                    && w.until(30, |w| {
                        w.saw(Change::Began(Status::Paralysis)) && w.player.has(Status::Slow)
                    })
            }
            Unique::ScytheOfCurses => w.until(400, |w| w.held(spare).cursed),
            Unique::MaceOfVariability => {
                w.curse(slot);
                w.until(50, |w| {
                    w.held(slot).plus != blade.plus && !w.held(slot).cursed
                })
            }
            Unique::GlaiveOfPrune => w.held(slot).plus == 8,
        };
        assert!(works, "{unique:?}");
    }
}

#[test]
fn every_missile_flies_further_and_hits_harder_from_its_launcher() {
    for launcher in Weapon::ALL {
        let Some(missile) = launcher.launches else {
            continue;
        };
        let hurts = |armed: bool, distance: i32, beyond: i32| {
            sometimes(|mut w| {
                if armed {
                    w.don(weapon(launcher));
                }
                let (at, slot) = (
                    HERE.offset(distance, 0),
                    w.give_one(ItemKind::Missile(missile)),
                );
                let plant = w.dummy(Species::Plant, at);
                w.run(Command::Throw(slot, at.into())).m(plant).hp < TOUGH - beyond
            })
        };
        let thrown = missile.thrown_damage + hall(0).player.throwing() / 10 - 1;
        assert_eq!(
            [
                hurts(false, 5, 0),
                hurts(false, 6, 0),
                hurts(false, 5, thrown),
                hurts(true, 13, thrown)
            ],
            [true, false, false, true],
            "{launcher:?}"
        );
    }
}

#[test]
fn every_trap_goes_off_and_is_then_known() {
    for trap in Trap::ALL {
        let works = sometimes(|mut w| {
            w.memory.cells[Pos::FIRST].terrain = Some(Terrain::Rock);
            w.level
                .traps
                .insert(BESIDE, level::SetTrap { trap, found: false });
            w.run(Command::Move(Dir::East)).known_trap(BESIDE) == Some(trap)
                && match trap {
                    Trap::Dart | Trap::Arrow | Trap::Spear | Trap::Axe => {
                        w.player.hp == TOUGH - trap.damage.unwrap().max(0)
                            && w.items_at(BESIDE).count() == 1
                    }
                    Trap::Teleport => w.player.pos != BESIDE,
                    Trap::Amnesia => w.map()[Pos::FIRST].terrain.is_none(),
                }
        });
        assert!(works, "{trap:?}");
    }
}

#[test]
fn every_cloud_does_what_it_says() {
    for cloud in Cloud::ALL {
        let mut w = hall(0);
        let [scrolls, potions] = [
            ItemKind::Scroll(Scroll::Paper),
            ItemKind::Potion(Potion::Water),
        ]
        .map(|kind| w.give(Item::new(kind).times(9)));
        let rat = w.dummy(Species::Rat, NEAR);
        [HERE, NEAR]
            .into_iter()
            .for_each(|pos| w.add_cloud(pos, cloud, 6, false));
        assert!(w.until(6, |w| w.clouds(cloud) == 0));
        let lost = |slot| w.item(slot).is_none_or(|item| item.count < 9);
        let seen = (
            w.is_hurt(),
            lost(scrolls),
            lost(potions),
            w.player.has(Status::Poison),
            w.level.monsters[rat].is_confused(),
        );
        let expected = match cloud {
            Cloud::Flame => (true, true, false, false, false),
            Cloud::FreezingVapour => (true, false, true, false, false),
            Cloud::PoisonGas => (true, false, false, true, false),
            Cloud::NoxiousFumes => (true, false, false, false, true),
            Cloud::Steam => (true, false, false, false, false),
            Cloud::GreySmoke | Cloud::BlueSmoke | Cloud::PurpleSmoke => {
                (false, false, false, false, false)
            }
        };
        assert_eq!(seen, expected, "{cloud:?}");
    }
}
