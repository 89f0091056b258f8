//! Each of the player's spells.

use super::*;

fn works(spell: Spell) -> bool {
    use Spell::*;
    let cast_at = |w: &mut World, at: Pos| {
        w.player.spells.push(spell);
        w.run(Command::Cast(spell, Some(at.into())));
    };
    let cast = |w: &mut World| cast_at(w, NEAR);
    let after = |test: &dyn Fn(&World) -> bool| {
        always(|mut w| {
            cast(&mut w);
            test(&w)
        })
    };
    let on = |species, test: &dyn Fn(&Monster) -> bool| {
        sometimes(|mut w| {
            let id = w.dummy(species, NEAR);
            cast(&mut w);
            test(w.m(id))
        })
    };
    let restores = |stat| {
        always(|mut w| {
            w.drain_stat(stat, 2);
            cast(&mut w);
            w.player.stat_lost(stat) == 0
        })
    };
    let heals = |least| {
        always(|mut w| {
            w.player.hp = 1;
            cast(&mut w);
            w.player.hp > least
        })
    };
    let fills = |cloud, cells| {
        after(&|w| w.clouds(cloud) == cells) && on(Species::Yak, &|yak| yak.hp < TOUGH)
    };
    let calls = |kinds: &[Species]| {
        sometimes(|mut w| {
            cast(&mut w);
            !w.allies().is_empty()
                && w.allies().iter().all(|ally| kinds.contains(ally))
                && w.until(300, |w| w.allies().is_empty())
        })
    };
    let mut w = hall(1);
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
        | HealOther => bolt_works(spell.bolt.unwrap(), cast_at),
        Identify => {
            let slot = w.give(ring(Ring::Slaying));
            cast(&mut w);
            w.run(Command::Answer(Answer::Item(slot)))
                .knows(ItemKind::Ring(Ring::Slaying))
        }
        TeleportSelf => {
            count(20, |mut w| {
                cast(&mut w);
                w.player.pos.distance(HERE) > SIGHT
            }) > 12
        }
        Blink => after(&|w| (1..=SIGHT).contains(&w.player.pos.distance(HERE))),
        ControlledBlink => {
            cast(&mut w);
            let lands = w.run(Command::Answer(Answer::Cell(NEAR))).player.pos == NEAR;
            w.set_terrain(HERE, Terrain::Rock);
            cast(&mut w);
            lands && w.run(Command::Answer(Answer::Cell(HERE))).player.hp <= TOUGH / 2 + 1
        }
        CauseFear => on(Species::Lich, &|lich| lich.mind() == Mind::Fleeing),
        MassConfusion => on(Species::Lich, &Monster::is_confused),
        CreateNoise => {
            let [near, far] =
                [20, 21].map(|distance| w.dummy(Species::Rat, HERE.offset(distance, 0)));
            (w.m(near).mind, w.m(far).mind) = (Mind::Asleep, Mind::Asleep);
            cast(&mut w);
            (w.m(near).mind, w.m(far).mind) == (Mind::Hunting, Mind::Asleep)
        }
        RemoveCurse => {
            let (worn, spare) = (
                w.don(cursed(armour(Armour::Robe))),
                w.give(cursed(armour(Armour::Cloak))),
            );
            cast(&mut w);
            !w.held(worn).cursed && w.held(spare).cursed
        }
        DetectCurse => {
            let slot = w.give(cursed(armour(Armour::Cloak)));
            cast(&mut w);
            w.item(slot).unwrap().cursed == Some(true)
        }
        DetectTraps => {
            let spots = [HERE.offset(14, 7), HERE.offset(0, 8)];
            spots.into_iter().for_each(|pos| {
                w.level.traps.insert(
                    pos,
                    level::SetTrap {
                        trap: Trap::Dart,
                        found: false,
                    },
                )
            });
            cast(&mut w);
            spots.map(|pos| w.known_trap(pos)) == [Some(Trap::Dart), None]
        }
        MagicMapping => after(&|w| {
            w.map()[HERE.offset(15, 0)]
                == Remembered {
                    terrain: Some(Terrain::Floor),
                    seen: false,
                }
        }),
        ConjureFlame => {
            cast(&mut w);
            w.cloud_at(NEAR) == Some(Cloud::Flame)
                && !w.until(13, |w| w.clouds(Cloud::Flame) == 0)
                && w.until(1, |w| w.clouds(Cloud::Flame) == 0)
        }
        FreezingCloud => fills(Cloud::FreezingVapour, 9),
        PoisonousCloud => fills(Cloud::PoisonGas, 9),
        FireStorm => {
            after(&|w| w.clouds(Cloud::Flame) > 10)
                && on(Species::Yak, &|yak| yak.hp < TOUGH)
                && calls(&[Species::FireVortex])
        }
        RingOfFlames => {
            let yak = w.dummy(Species::Yak, BESIDE);
            cast(&mut w);
            w.m(yak).hp < TOUGH && !w.run(Command::Move(Dir::West)).is_hurt()
        }
        RestoreStrength => restores(Stat::Strength),
        RestoreIntelligence => restores(Stat::Intelligence),
        RestoreDexterity => restores(Stat::Dexterity),
        OlgrebsToxicRadiance => {
            after(&|w| w.player.has(Status::Poison))
                && on(Species::Yak, &|yak| yak.enchantments().count() == 1)
        }
        LesserHealing => heals(5),
        GreaterHealing => heals(15),
        CurePoison => {
            w.add_status(Status::Poison, 2);
            cast(&mut w);
            !w.player.has(Status::Poison)
        }
        Purification => {
            let ills = [Status::Poison, Status::Rot, Status::Slow];
            ills.into_iter().for_each(|ill| w.add_status(ill, 9));
            cast(&mut w);
            !ills.into_iter().any(|ill| w.player.has(ill))
        }
        DeathsDoor => {
            cast(&mut w);
            w.hurt(Who::Player, 50, harm::Blame::nobody(Cause::Own));
            let mut saved = w.clone();
            saved.heal(Who::Player, 5);
            w.player.hp == 0
                && w.until(60, |w| w.fate == Some(Fate::Died(Cause::Deadline)))
                && (saved.player.hp, saved.player.max_hp) == (5, TOUGH - 1)
                && saved.player.has(Status::Paralysis)
        }
        SelectiveAmnesia => {
            let free = w.player.spell_levels;
            cast(&mut w);
            w.run(Command::Answer(Answer::Spell(MagicDart)));
            !w.player.spells.contains(&MagicDart) && w.player.spell_levels == free + 1
        }
        Smiting => on(Species::Butterfly, &|victim| victim.hp < TOUGH - 20),
        RepelUndead | HolyWord => {
            on(Species::Wight, &|wight| {
                wight.hp < TOUGH && wight.has(Enchantment::Fear)
            }) && !on(Species::Yak, &|yak| yak.hp < TOUGH)
                && after(&|w| w.player.has(Status::Confusion) == (spell == HolyWord))
        }
        Abjuration => {
            let imp = w.dummy(Species::Imp, NEAR);
            w.m(imp).enchant(Enchantment::Summoned { timer: 2 });
            cast(&mut w);
            w.population(Species::Imp) == 0
        }
        Levitation => after(&|w| w.player.is_levitating()),
        SummonSmallMammal => calls(&[Species::Rat]) && calls(&[Species::GiantBat]),
        SummonScorpions => calls(&[Species::Scorpion]),
        Swarm => {
            count(20, |mut w| {
                cast(&mut w);
                (3..=8).contains(&w.allies().len())
            }) > 10
        }
        CreateHorribleThings => {
            calls(&[Species::SmallAbomination])
                && calls(&[Species::LargeAbomination])
                && after(&|w| w.player.stat_lost(Stat::Intelligence) == 1)
        }
    }
}

#[test]
fn every_spell_does_what_it_says() {
    let failing: Vec<Spell> = Spell::ALL
        .into_iter()
        .filter(|&spell| !works(spell))
        .collect();
    assert_eq!(failing, []);
}

#[test]
fn a_spell_costs_its_level_in_magic_and_its_food_less_its_power() {
    let mut w = hall(0);
    w.player.spells.push(Spell::Fireball);
    let (food, power) = (w.player.food, w.player.power(Spell::Fireball));
    assert_eq!(power, (10 + 9 * 7) * w.player.stat(Stat::Intelligence) / 10);
    w.run(Command::Cast(Spell::Fireball, Some(NEAR.into())));
    assert_eq!(
        (w.player.magic, w.player.food),
        (45, food - (400 - power) - 4)
    );
}

#[test]
fn a_book_offers_only_the_spells_in_its_mask() {
    let mut w = hall(0);
    let slot = w.give(Item {
        pages: Pages::COMPLETE.without(0).without(3),
        ..Item::new(ItemKind::Book(Book::Fire))
    });
    assert_eq!(
        w.act(Command::Memorise(slot, Spell::ConjureFlame)),
        Err(Refusal::UnknownSpell)
    );
    let spells: Vec<Spell> = w
        .run(Command::Read(slot))
        .item(slot)
        .unwrap()
        .spells()
        .collect();
    assert_eq!(
        spells,
        [
            Spell::ConjureFlame,
            Spell::BoltOfFire,
            Spell::RingOfFlames,
            Spell::FireStorm
        ]
    );
    assert_eq!(
        w.act(Command::Memorise(slot, Spell::Fireball)),
        Err(Refusal::UnknownSpell)
    );
    let turn = w.turn;
    assert_eq!(
        w.run(Command::Memorise(slot, Spell::BoltOfFire)).turn,
        turn + 5
    );
    w.player.spell_levels = 7;
    assert!(
        w.run(Command::Memorise(slot, Spell::FireStorm))
            .player
            .has(Status::Confusion)
    );
    assert_eq!(w.player.spells, [Spell::MagicDart, Spell::BoltOfFire]);
}

#[test]
fn a_priest_is_granted_spells_and_a_known_one_gives_way() {
    let mut w = World::new(Setup::new(0, Class::Priest));
    w.player.spells.push(Spell::GreaterHealing);
    w.gain_experience(Player::threshold(18) + 1);
    use Spell::*;
    assert_eq!(
        w.player.spells,
        [
            GreaterHealing,
            LesserHealing,
            RepelUndead,
            HealOther,
            Purification,
            Smiting,
            HolyWord
        ]
    );
}
