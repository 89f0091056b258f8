//! Sight, odds, time, hunger, burden, the route and shops.

use cresset_core::Dice;

use super::*;
use crate::rules::sight::{Sight, sees};

#[test]
fn sight_is_symmetric_and_whatever_is_seen_can_be_shot() {
    for seed in 0..60 {
        let mut w = hall(seed);
        for pos in HERE.within(12).filter(|&pos| pos != HERE) {
            if w.dice.percent(5 + seed as i32 / 2) {
                w.set_terrain(pos, Terrain::Rock);
            }
        }
        let terrain = &w.level.terrain;
        for pos in HERE
            .within(SIGHT + 1)
            .filter(|&pos| !terrain[pos].is_solid())
        {
            assert_eq!(
                [
                    Sight::from(pos, terrain).contains(HERE),
                    sees(terrain, pos, HERE),
                    sees(terrain, HERE, pos)
                ],
                [w.sees(pos); 3],
                "seed {seed}, {pos:?}"
            );
            let mut flight = w.flight(HERE, pos.into(), None);
            assert!(
                !w.sees(pos)
                    || std::iter::from_fn(|| flight.advance(|pos| terrain[pos].is_solid()))
                        .any(|reached| reached == pos)
            );
        }
    }
}

#[test]
fn the_odds_shown_are_the_odds_rolled() {
    const ROUNDS: i32 = 20_000;
    for (species, plus) in [
        (Species::Troll, 3),
        (Species::OrcKnight, -3),
        (Species::KillerBee, 0),
    ] {
        let mut w = hall(1);
        for item in [
            Item {
                plus,
                ..weapon(Weapon::Mace)
            },
            armour(Armour::Shield),
            armour(Armour::RingMail),
        ] {
            w.don(item);
        }
        let id = w.level.spawn(species, BESIDE, HERE, &mut w.dice).unwrap();
        let shown = [
            w.odds_against(&w.level.monsters[id]),
            w.odds_from(&w.level.monsters[id]),
        ];
        let mut dealt = [(0, 0); 2];
        for _ in 0..ROUNDS {
            (w.player.hp, w.m(id).hp, w.player.food) = (TOUGH, TOUGH, 6000);
            w.events.clear();
            _ = w.player_attacks(id);
            w.monster_attacks(id, Who::Player);
            for ((total, most), left) in dealt.iter_mut().zip([w.m(id).hp, w.player.hp]) {
                (*total, *most) = (*total + TOUGH - left, (TOUGH - left).max(*most));
            }
        }
        for (odds, (total, most)) in shown.into_iter().zip(dealt) {
            assert!(
                (total as f32 / ROUNDS as f32 / odds.mean_damage - 1.0).abs() < 0.04
                    && most <= odds.max_damage,
                "{species:?}: {odds:?}, {total}, {most}"
            );
        }
    }
}

#[test]
fn monsters_get_time_by_the_length_of_the_action() {
    let given = |prepare: &dyn Fn(&mut World), command| {
        let mut w = hall(0);
        prepare(&mut w);
        let yak = w.dummy(Species::Yak, BESIDE);
        w.run(command).m(yak).energy + 10_000
    };
    assert_eq!(given(&|_| {}, Command::Wait), 10);
    assert_eq!(given(&|w| w.dose(Status::Haste), Command::Wait), 5);
    assert_eq!(given(&|w| w.dose(Status::Slow), Command::Wait), 20);
    assert_eq!(
        given(
            &|w| _ = w.don(weapon(Weapon::Halberd)),
            Command::Move(Dir::East)
        ),
        19
    );
    assert_eq!(
        given(
            &|w| _ = w.give(
                Item::new(ItemKind::Missile(Missile::Stone)).times((w.player.capacity() - 900) / 5)
            ),
            Command::Wait
        ),
        12
    );
}

#[test]
fn hunger_warns_and_then_kills() {
    let mut w = hall(0);
    w.player.food = 1004;
    assert!(
        w.run(Command::Wait)
            .events
            .contains(&Event::Hunger(Hunger::Starving))
    );
    assert!(w.until(230, |w| w.fate == Some(Fate::Died(Cause::Starvation))));
}

#[test]
fn lava_kills_and_water_drowns_only_the_laden() {
    let falls = |terrain, laden: bool| {
        count(30, |mut w| {
            w.give(
                Item::new(ItemKind::Missile(Missile::Stone)).times(if laden {
                    w.player.capacity() / 5
                } else {
                    1
                }),
            );
            w.set_terrain(BESIDE, terrain);
            assert_eq!(w.step_risk(Dir::East), Some(Risk::Deep(terrain)));
            w.run(Command::Move(Dir::East)).fate.is_some()
        })
    };
    assert_eq!(
        [
            falls(Terrain::Lava, false),
            falls(Terrain::Water, false),
            falls(Terrain::Water, true)
        ],
        [30, 0, 30]
    );
}

#[test]
fn lightning_bounces_back_off_a_wall() {
    assert!(always(|mut w| {
        HERE.offset(2, -3)
            .to(HERE.offset(2, 3))
            .for_each(|pos| w.set_terrain(pos, Terrain::Rock));
        w.remember();
        let zap = Command::Zap(
            w.give(Item {
                charges: 1,
                ..Item::new(ItemKind::Wand(Wand::Lightning))
            }),
            BESIDE.into(),
        );
        w.lore.learn(ItemKind::Wand(Wand::Lightning));
        w.preview(zap).path.contains(&HERE) && w.run(zap).is_hurt()
    }));
}

#[test]
fn fire_clears_frost_and_boils_water() {
    let mut w = hall(0);
    w.add_cloud(BESIDE, Cloud::FreezingVapour, 9, false);
    w.set_terrain(NEAR, Terrain::Water);
    w.send(Who::Player, Bolt::BoltOfFire, 50, NEAR.into());
    assert_eq!(
        (w.cloud_at(BESIDE), w.cloud_at(NEAR)),
        (None, Some(Cloud::Steam))
    );
}

#[test]
fn gear_gets_in_the_way_of_other_gear() {
    let mut w = hall(0);
    let [robe, _, _, _] = [
        armour(Armour::Robe),
        armour(Armour::Cloak),
        cursed(armour(Armour::Gloves)),
        armour(Armour::Buckler),
    ]
    .map(|item| w.don(item));
    let [band, axe] = [ring(Ring::Slaying), weapon(Weapon::Battleaxe)].map(|item| w.give(item));
    let refusals = [
        Command::Remove(robe),
        Command::Equip(band),
        Command::Equip(axe),
        Command::Drop(robe),
    ]
    .map(|command| w.act(command).err());
    assert_eq!(
        refusals,
        [
            Refusal::UnderCloak,
            Refusal::CursedGloves,
            Refusal::HandsFull,
            Refusal::InUse
        ]
        .map(Some)
    );
}

#[test]
fn cursed_levitation_is_no_dead_end() {
    let mut w = hall(0);
    let slot = w.don(ring(Ring::Levitation));
    w.set_terrain(HERE, Terrain::Stair);
    assert_eq!(w.act(Command::Climb), Err(Refusal::Floating));
    w.curse(slot);
    assert_eq!(w.run(Command::Climb).place(), Place::Dungeon(6));
}

#[test]
fn a_drained_level_is_one_kill_away() {
    let mut w = hall(0);
    w.lose_level(Cause::Own);
    assert_eq!(w.player.level(), 9);
    w.gain_experience(1);
    assert_eq!(w.player.level(), 10);
}

/// Puts the player on a cell and takes the exit there, passing any shops.
fn take_exit(w: &mut World, exit: Terrain) {
    let pos = Pos::FIRST
        .to(Pos::LAST)
        .find(|&pos| w.level.terrain[pos] == exit)
        .unwrap();
    w.level.monsters = Default::default();
    w.put_player(pos);
    if w.run(Command::Climb).landing().is_some() {
        w.run(Command::Leave);
    }
}

#[test]
fn the_shortest_win_is_56_levels() {
    let seed = (0..)
        .find(|&seed| !Place::route(seed).any(Place::is_labyrinth))
        .unwrap();
    let mut w = World::new(Setup::new(seed, Class::Fighter));
    let mut levels = 0;
    while w.fate.is_none() {
        levels += 1;
        if w.place() == Place::ORB {
            let shrine = w.level.items.all()[0].0;
            assert_eq!(w.level.monsters.at(shrine).unwrap().species, Species::Fiend);
            assert!(
                !w.level
                    .terrain
                    .cells()
                    .iter()
                    .any(|terrain| terrain.is_exit())
            );
            w.level.monsters = Default::default();
            w.put_player(shrine);
            w.run(Command::PickUp(0));
        }
        let exit = if w.place() == Place::Dungeon(21) {
            Terrain::Gate
        } else {
            Terrain::Stair
        };
        take_exit(&mut w, exit);
    }
    assert_eq!((levels, w.fate), (21 + 6 + 29, Some(Fate::Won)));
    assert_eq!(w.score(), w.player.gold as u64 * 3 / 2);
}

#[test]
fn a_seed_gives_the_same_level_however_it_is_played() {
    let arrive = |class, dawdle| {
        let mut w = World::new(Setup::new(9, class));
        for _ in 0..dawdle {
            w.dice.r(2);
        }
        (0..4).for_each(|_| take_exit(&mut w, Terrain::Stair));
        cresset_core::Snapshot::of(1, &(&w.level, w.player.pos))
    };
    assert_eq!(arrive(Class::Fighter, 0), arrive(Class::Wizard, 77));
}

#[test]
fn newcomers_on_the_way_up_come_from_hell_and_labyrinths_are_not_remembered() {
    let mut w = hall(0);
    w.level.place = Place::Ascent(3);
    (0..30).for_each(|_| w.add_newcomer());
    assert!(
        w.level.monsters.iter().count() >= 30
            && w.level
                .monsters
                .iter()
                .all(|monster| monster.species.holiness == Holiness::Demon)
    );
    let mut w = hall(0);
    w.level.place = Place::Labyrinth(15);
    assert_eq!(
        w.run(Command::Move(Dir::East)).map()[HERE.offset(-SIGHT, 0)].terrain,
        None
    );
}

#[test]
fn a_shop_sells_buys_and_identifies_and_its_rival_shuts() {
    let mut w = hall(0);
    (w.level.place, w.player.gold) = (Place::Dungeon(8), 5000);
    w.set_terrain(HERE, Terrain::Stair);
    let band = w.give(Item {
        plus: 3,
        ..ring(Ring::Protection)
    });
    assert_eq!(w.run(Command::Climb).shop_signs().count(), 2);
    assert_eq!(w.act(Command::Wait), Err(Refusal::NotNow));
    assert_eq!(
        w.run(Command::Enter(1)).act(Command::Enter(0)),
        Err(Refusal::NotNow)
    );
    let (blind, fee) = (w.offer_for(band).unwrap(), w.appraisal_fee().unwrap());
    let informed = w.run(Command::Appraise(band)).offer_for(band).unwrap();
    let ware = w.shop().unwrap().wares[0];
    w.run(Command::Sell(band)).run(Command::Buy(0));
    assert!(informed > blind && w.pack().map(|(_, item)| item.kind).eq([ware.item().kind]));
    assert_eq!(w.player.gold, 5000 - fee + informed - ware.price);
    w.player.gold = 0;
    assert_eq!(w.act(Command::Buy(0)), Err(Refusal::NoGold));
    assert_eq!(w.run(Command::Leave).place(), Place::Dungeon(9));
}

#[test]
fn every_look_is_its_own_and_formulas_keep_to_their_bounds() {
    for seed in 0..200 {
        let lore = Lore::new(seed);
        let names: std::collections::BTreeSet<String> = lore::disguised_kinds()
            .map(|kind| crate::words::item(&lore.view(&Item::new(kind))))
            .collect();
        assert_eq!(names.len(), 77, "seed {seed}");
    }
    let (dice, lightning) = (&mut Dice::new(0, 0), Bolt::Lightning.damage);
    assert_eq!(
        (
            lightning.min(90),
            lightning.max(90),
            Bolt::AcidSpit.to_hit.roll(dice, 50)
        ),
        (0, 60, 50)
    );
    assert!((0..1000).all(
        |_| (-3..=0).contains(&dice.bonus(-3)) && (0..=60).contains(&lightning.roll(dice, 90))
    ));
}

#[test]
fn newcomers_arrive_asleep_until_the_level_is_crowded() {
    let mut w = hall(0);
    (0..1000).for_each(|_| w.add_newcomer());
    let minds: Vec<Mind> = w
        .level
        .monsters
        .iter()
        .map(|monster| monster.mind)
        .collect();
    assert!(minds.iter().all(|&mind| mind == Mind::Asleep));
    assert!((150..175).contains(&minds.len()), "{}", minds.len());
}

#[test]
fn a_hunter_picks_up_the_trail_unless_the_player_is_invisible() {
    let follows = |mut w: World, invisible: bool| {
        let yak = w.add(Species::Yak, HERE.offset(-2, 0));
        w.put_player(HERE.offset(15, 0));
        if invisible {
            w.dose(Status::Invisible);
        }
        (0..12).for_each(|_| _ = w.run(Command::Wait));
        w.m(yak).mind == Mind::Hunting && w.m(yak).pos.x > HERE.x + 7
    };
    assert!(always(|w| follows(w, false)));
    assert!(always(|w| !follows(w, true)));
}

#[test]
fn paralysis_ends_as_its_count_reaches_one() {
    let turns_lost = |count| {
        let mut w = hall(0);
        w.player.statuses[Status::Paralysis] = count;
        w.run(Command::Wait).turn() - 1
    };
    assert_eq!([1, 2, 3, 5].map(turns_lost), [0, 0, 1, 3]);
}

#[test]
fn a_friendly_worm_is_not_pulled_apart_by_changing_places() {
    let mut w = hall(0);
    let head = w.dummy(Species::TunnellingWorm, BESIDE);
    w.level.grow_tail(head, HERE, &mut w.dice);
    w.m(head).tame = true;
    assert_eq!(w.run(Command::Move(Dir::East)).player.pos, HERE);
    assert_eq!(w.m(head).pos, BESIDE);
}
