//! Each monster's habits, stings, breath and spells, and how monsters think.

use super::*;
use crate::rules::monster::Quirk;

/// Whether something comes to pass in a fight with one monster.
fn against(
    species: Species,
    pos: Pos,
    prepare: impl Fn(&mut World, MonsterId),
    test: impl Fn(&mut World, MonsterId) -> bool,
) -> bool {
    (0..20).any(|seed| {
        let mut w = hall(seed);
        match species.habitat {
            Habitat::Land => {}
            Habitat::Water => w.set_terrain(pos, Terrain::Water),
            Habitat::Lava => w.set_terrain(pos, Terrain::Lava),
        }
        let id = w.add(species, pos);
        prepare(&mut w, id);
        w.until(40, |w| test(w, id))
    })
}

fn kill(w: &mut World, id: MonsterId) {
    w.hurt(Who::Monster(id), 2 * TOUGH, w.blame_for_blow(Who::Player));
}

fn worm(w: &mut World, pos: Pos) -> Vec<MonsterId> {
    let head = w.add(Species::TunnellingWorm, pos);
    w.level.grow_tail(head, HERE, &mut w.dice);
    std::iter::successors(Some(head), |&id| w.level.monsters[id].tail).collect()
}

fn habit_shows(species: Species, special: Special) -> bool {
    let meet =
        |pos, test: &dyn Fn(&mut World, MonsterId) -> bool| against(species, pos, |_, _| {}, test);
    let mut w = hall(0);
    match special {
        Special::Blinks => meet(BESIDE, &|w, _| w.saw(Change::Blinked)),
        Special::BurnsOut => meet(BESIDE, &|w, id| {
            w.player.hp <= TOUGH - 15 && w.m(id).gone && w.clouds(Cloud::Flame) == 1
        }),
        Special::Chills => against(
            species,
            BESIDE,
            |w, _| _ = w.give_one(ItemKind::Potion(Potion::Water)),
            |w, _| w.saw(Change::Chilled) && w.pack().count() == 0,
        ),
        Special::Colourful => (0..9).any(|_| {
            Monster::new(species, NEAR, &mut w.dice).ink()
                != Monster::new(species, NEAR, &mut w.dice).ink()
        }),
        Special::Conjures => meet(NEAR, &|w, _| w.population(Species::Imp) > 0),
        Special::Corrodes => {
            let jelly = w.dummy(species, BESIDE);
            let sword = w.don(weapon(Weapon::LongSword));
            (0..20).for_each(|_| _ = w.player_attacks(jelly));
            w.held(sword).plus < 0
                && against(
                    species,
                    BESIDE,
                    |w, _| _ = w.don(armour(Armour::Robe)),
                    |w, _| w.player.ac() == 0,
                )
        }
        Special::Curses => {
            let (slot, mummy) = (w.give(armour(Armour::Cloak)), w.add(species, NEAR));
            kill(&mut w, mummy);
            let (potions, mummy) = (
                w.give_one(ItemKind::Potion(Potion::Healing)),
                w.add(species, NEAR),
            );
            kill(&mut w, mummy);
            w.held(slot).cursed && w.held(potions).kind == ItemKind::Potion(Potion::Decay)
        }
        Special::Devours => {
            let feast = |w: &mut World, _| {
                (0..3).for_each(|_| w.level.put(NEAR, armour(Armour::PlateMail)))
            };
            against(species, NEAR, feast, |w, _| {
                w.saw(Change::Split) && w.population(species) == 2
            }) && against(
                species,
                NEAR,
                |w, _| w.set_terrain(NEAR.offset(-1, 0), Terrain::ClosedDoor),
                |w, _| w.noticed(Notice::DoorEaten),
            )
        }
        Special::Dizzy => meet(NEAR, &|w, id| w.m(id).pos.distance(HERE) > 5),
        Special::DrainingGaze => meet(NEAR, &|w, _| w.player.magic < 10),
        Special::Explodes => against(
            species,
            NEAR,
            |w, _| _ = w.give(Item::new(ItemKind::Food(Food::Pear)).times(9)),
            |w, id| w.m(id).gone && w.is_hurt() && w.player.load() < 9 * Food::Pear.mass,
        ),
        Special::Flickers => meet(NEAR, &|w, id| w.m(id).ink() == cresset_core::Ink::Yellow),
        Special::Flits => meet(BESIDE, &|w, id| w.m(id).pos.distance(HERE) > 2),
        Special::Invisible => {
            meet(BESIDE, &|w, _| w.is_hurt())
                && !meet(BESIDE, &|w, id| w.monsters().any(|seen| seen.id == id))
        }
        Special::ManyHeaded => [None, Some(Brand::Flaming)].into_iter().all(|brand| {
            let mut w = hall(0);
            let hydra = w.dummy(species, BESIDE);
            w.don(Item {
                brand,
                ..weapon(Weapon::LongSword)
            });
            while w.is_alive(Who::Monster(hydra))
                && w.m(hydra).attacks().count() < 18
                && w.player_attacks(hydra).is_ok()
            {}
            w.m(hydra).hp > 0 && w.m(hydra).gone == brand.is_some()
        }),
        Special::ParalysingGaze => meet(NEAR, &|w, _| w.saw(Change::Began(Status::Paralysis))),
        Special::Regenerates => {
            let id = w.add(species, NEAR);
            (w.m(id).hp, w.m(id).max_hp) = (900, TOUGH);
            w.until(12, |w| w.m(id).hp >= 907)
        }
        Special::Rooted => !meet(NEAR, &|w, id| w.m(id).pos != NEAR),
        Special::Segment => {
            let worm = worm(&mut w, HERE.offset(9, 9));
            kill(&mut w, worm[2]);
            let cut = worm.len() == 5 && w.population(species) == 1 && w.m(worm[0]).hit_dice == 8;
            kill(&mut w, worm[0]);
            cut && w.population(species) == 0
        }
        Special::Shy => {
            meet(HERE.offset(10, 0), &|w, id| w.m(id).pos.x == HERE.x + 7)
                && !meet(HERE.offset(10, 0), &|w, id| {
                    w.monsters().any(|seen| seen.id == id)
                })
        }
        Special::SlowAttack => {
            let id = w.dummy(species, BESIDE);
            w.monster_attacks(id, Who::Player);
            w.m(id).energy == -10_010
        }
        Special::SlowShot => {
            let id = w.dummy(species, NEAR);
            (w.m(id).weapon, w.m(id).missiles) = (
                Some(weapon(Weapon::Bow)),
                Some(Item::new(ItemKind::Missile(Missile::Arrow))),
            );
            (0..20).any(|_| w.shoot_at(id, Who::Player))
                && w.m(id).energy == -10_010
                && w.m(id).missiles.is_none()
        }
        Special::Torments => {
            meet(NEAR, &|w, _| w.saw(Change::Tormented))
                && meet(NEAR, &|w, _| {
                    w.events.contains(&Event::Blast {
                        centre: HERE,
                        element: Element::Hellfire,
                    })
                })
        }
        Special::TrailsFlame => meet(NEAR, &|w, _| w.cloud_at(NEAR) == Some(Cloud::Flame)),
        Special::Tunnels => {
            worm(&mut w, HERE.offset(9, 3));
            HERE.offset(2, -9)
                .to(HERE.offset(3, 9))
                .for_each(|pos| w.set_terrain(pos, Terrain::Rock));
            w.until(30, |w| w.check().is_ok() && w.is_hurt())
                && w.population(Species::WormTail) == 4
        }
        Special::Worthless => Monster::new(species, NEAR, &mut w.dice).experience() == 10,
        Special::Zombie => {
            let zombie = Monster::new(species, NEAR, &mut w.dice);
            let base = zombie.name().base.unwrap();
            base.zombie == Some(species)
                && zombie.hit_dice == base.hit_dice
                && zombie.attacks().count() == base.attacks.len()
                && zombie.attacks().sum::<i32>() < base.attacks.iter().sum()
        }
    }
}

#[test]
fn every_monster_shows_each_of_its_habits() {
    let habits = Species::ALL.into_iter().flat_map(|species| {
        species
            .row()
            .specials
            .iter()
            .map(move |&special| (species, special))
    });
    assert_eq!(
        habits
            .filter(|&(species, special)| !habit_shows(species, special))
            .collect::<Vec<_>>(),
        []
    );
}

#[test]
fn every_sting_and_breath_takes_effect() {
    for species in Species::ALL {
        let stung = |w: &mut World, _| match species.sting {
            None => true,
            Some(Sting::Poison) => w.player.has(Status::Poison),
            Some(Sting::StrongPoison) => w.player.status(Status::Poison) == 2,
            Some(Sting::NumbingPoison) => {
                w.player.has(Status::Poison) && w.player.stat_lost(Stat::Strength) > 0
            }
            Some(Sting::Paralysis) => w.saw(Change::Began(Status::Paralysis)),
            Some(Sting::Rot) => w.player.has(Status::Rot),
            Some(Sting::Drain) => w.player.level() < 10,
            Some(Sting::Vitality) => w.player.max_hp < TOUGH,
            Some(Sting::Weakness) => w.player.stat_lost(Stat::Strength) > 0,
            Some(Sting::Hunger) => w.player.food < 5600,
        };
        assert!(against(species, BESIDE, |_, _| {}, stung), "{species:?}");
        let struck = |w: &mut World, _| {
            species.breath.is_none_or(|breath| w.events.iter().any(|event| matches!(*event, Event::Struck { projectile, who: Actor::You, damage: 1.. } if projectile == Projectile::Bolt(breath))))
        };
        assert!(against(species, NEAR, |_, _| {}, struck), "{species:?}");
    }
    let proof = |w: &mut World, _| _ = w.don(ring(Ring::PoisonResistance));
    assert!(!against(Species::GiantAnt, BESIDE, proof, |w, _| w
        .player
        .has(Status::Poison)));
}

#[test]
fn every_monster_spell_does_what_it_says() {
    use MonsterSpell::*;
    let works = |spell: MonsterSpell| {
        sometimes(|mut w| {
            let lich = w.dummy(Species::Lich, NEAR);
            w.m(lich).hp = 1;
            w.set_terrain(HERE.offset(-1, 0), Terrain::Rock);
            w.monster_casts(lich, spell, Who::Player);
            let summoned: Vec<Species> = w
                .level
                .monsters
                .iter()
                .filter(|monster| {
                    monster.summon_timer() == Some(spell.timer as u8) && !monster.is_friendly()
                })
                .map(|monster| monster.species)
                .collect();
            match spell {
                MagicDart | ThrowFlame | ThrowFrost | BoltOfFire | BoltOfCold | LightningBolt
                | MetalSplinters | HellfireBurst => w.is_hurt(),
                Fireball | Hellfire => w.is_hurt() && w.saw(Change::Burned),
                VenomBolt => w.is_hurt() && w.player.has(Status::Poison),
                BoltOfDraining => w.player.level() == 9,
                MysticBlast => w.is_hurt() && w.clouds(Cloud::PurpleSmoke) == 2,
                SteamBall => w.is_hurt() && w.clouds(Cloud::Steam) == 2,
                Paralyse => w.player.has(Status::Paralysis),
                Slow => w.player.has(Status::Slow),
                Confuse => w.player.has(Status::Confusion),
                TeleportOther => w.player.pos != HERE,
                Dig => w.level.terrain[HERE.offset(-1, 0)] == Terrain::Floor,
                HasteSelf => w.m(lich).speed() == 20,
                Invisibility => w.monsters().count() == 0,
                HealSelf => w.m(lich).hp > 5,
                TeleportSelf => w.m(lich).pos.distance(HERE) > SIGHT,
                Blink => w.monsters().any(|monster| monster.pos != NEAR),
                BrainFeed => w.player.stat_lost(Stat::Intelligence) == 1,
                SummonVermin => summoned == [Species::Rat, Species::GiantBat],
                SummonAnything => summoned.len() == 4,
                FalseImages => {
                    summoned == [Species::Illusion; 2]
                        && w.monsters()
                            .filter(|seen| seen.species() == Species::Rakshasa)
                            .count()
                            == 2
                }
                SummonDevil => summoned == [Species::BlueDevil],
            }
        })
    };
    assert_eq!(
        MonsterSpell::ALL
            .into_iter()
            .filter(|&spell| !works(spell))
            .collect::<Vec<_>>(),
        []
    );
}

#[test]
fn every_template_is_cast_from() {
    for species in Species::ALL {
        for &template in species.templates {
            assert!(
                against(
                    species,
                    NEAR,
                    |w, id| w.m(id).quirk = Quirk::Caster(template),
                    |w, _| w.saw(Change::Cast)
                ),
                "{template:?}"
            );
        }
    }
}

#[test]
fn the_players_magic_resistance_counts_against_monsters() {
    assert!(always(|mut w| {
        let wizard = w.dummy(Species::OrcWizard, NEAR);
        w.monster_casts(wizard, MonsterSpell::Slow, Who::Player);
        w.saw(Change::Resisted) && !w.player.has(Status::Slow)
    }));
}

#[test]
fn the_three_grades_of_item_use() {
    let door = HERE.offset(2, 0);
    let shut_in = |w: &mut World, _| {
        NEAR.neighbours()
            .into_iter()
            .for_each(|pos| w.set_terrain(pos, Terrain::Stone));
        w.set_terrain(door, Terrain::ClosedDoor);
        w.level
            .put(NEAR, loot::unique_weapon(&mut w.dice, Unique::SingingSword));
        w.level.put(NEAR, armour(Armour::Robe));
        w.level.put(NEAR, weapon(Weapon::Mace));
    };
    for (species, opens, takes) in [
        (Species::Yak, false, false),
        (Species::Troll, true, false),
        (Species::Goblin, true, true),
    ] {
        assert_eq!(
            against(species, NEAR, shut_in, |w, _| w.level.terrain[door]
                == Terrain::OpenDoor),
            opens
        );
        assert_eq!(
            against(species, NEAR, shut_in, |w, id| w.m(id).weapon
                == Some(weapon(Weapon::Mace))
                && w.level.pile(NEAR).len() == 2),
            takes
        );
    }
}

#[test]
fn a_monster_drops_its_gear_but_a_summoned_one_takes_it_along() {
    for summoned in [false, true] {
        let mut w = hall(0);
        let knight = w
            .level
            .spawn(Species::OrcKnight, NEAR, HERE, &mut w.dice)
            .unwrap();
        if summoned {
            w.m(knight).enchant(Enchantment::Summoned { timer: 3 });
        }
        kill(&mut w, knight);
        assert_eq!(w.level.pile(NEAR).len(), if summoned { 0 } else { 2 });
    }
}

#[test]
fn a_submerged_monster_is_hidden_and_hit_only_by_aiming_at_its_cell() {
    assert!(against(
        Species::BigFish,
        NEAR,
        |_, _| {},
        |w, _| w.saw(Change::Submerged) && w.monsters().count() == 0
    ));
    assert!(!against(
        Species::BigFish,
        NEAR,
        |_, _| {},
        |w, id| w.m(id).pos != NEAR
    ));
    let hit = |aim: Pos| {
        sometimes(|mut w| {
            w.set_terrain(NEAR, Terrain::Water);
            let fish = w.dummy(Species::BigFish, NEAR);
            w.m(fish).quirk = Quirk::Submerged;
            w.run(Command::Cast(Spell::MagicDart, Some(aim.into())))
                .m(fish)
                .hp
                < TOUGH
        })
    };
    assert!(hit(NEAR) && !hit(BESIDE));
}

#[test]
fn allies_fight_and_enemies_turn_on_them() {
    let mut w = hall(0);
    let troll = w.add(Species::Troll, HERE.offset(6, 0));
    w.summon_at(Species::Yak, NEAR, Who::Player, 6);
    let ally = w.level.monsters.id_at(NEAR).unwrap();
    assert!(w.until(10, |w| w.m(troll).foe == Some(Who::Monster(ally))
        && w.m(ally).hp < w.m(ally).max_hp));
    let experience = w.player.experience;
    w.hurt(
        Who::Monster(troll),
        TOUGH,
        w.blame_for_blow(Who::Monster(ally)),
    );
    assert_eq!(
        w.player.experience, experience,
        "an ally's kill gives nothing"
    );
    w.level.monsters.relocate(ally, BESIDE);
    w.m(ally).energy = 0;
    assert_eq!(
        w.run(Command::Move(Dir::East)).m(ally).pos,
        HERE,
        "they change places"
    );
    assert!(
        !w.run(Command::Cast(Spell::MagicDart, Some(HERE.into())))
            .m(ally)
            .is_friendly()
    );
}

#[test]
fn an_ally_holds_its_fire_when_the_player_is_in_line() {
    assert!(always(|mut w| {
        w.dummy(Species::Yak, HERE.offset(-2, 0));
        let dragon = w.dummy(Species::Dragon, NEAR);
        w.m(dragon).tame = true;
        let yak = w.occupant(HERE.offset(-2, 0)).unwrap();
        !(0..20).any(|_| w.use_power(dragon, yak))
    }));
}

#[test]
fn the_clever_flee_when_badly_hurt() {
    let runs = |species| {
        against(
            species,
            BESIDE,
            |w, id| (w.m(id).hp, w.m(id).max_hp) = (10, 100),
            |w, id| w.m(id).pos.distance(HERE) > 3,
        )
    };
    assert!(runs(Species::Orc) && !runs(Species::GiantBeetle));
}

#[test]
fn a_monster_has_three_enchantment_slots() {
    use Enchantment::*;
    let mut yak = Monster::new(Species::Yak, NEAR, &mut hall(0).dice);
    assert_eq!(
        [Slow, Fear, Charmed, Haste, Invisible, Confusion]
            .map(|enchantment| yak.enchant(enchantment)),
        [true, true, true, false, false, true]
    );
    assert_eq!(yak.enchantments, [Slow, Fear, Confusion].map(Some));
}
