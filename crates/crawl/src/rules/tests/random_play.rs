//! A monkey with a full pack plays on every kind of level.

use cresset_core::{Dice, Snapshot};

use crate::{
    content::*,
    rules::{loot, *},
};

/// A character of some level, somewhere on the route, with spells and a pack of random things.
fn veteran(seed: u64, dice: &mut Dice) -> World {
    let mut world = World::new(Setup::new(seed, dice.among(&Class::ALL)));
    let route: Vec<Place> = Place::route(seed)
        .chain([Place::Labyrinth(15), Place::ORB])
        .collect();
    world.arrive(dice.among(&route));
    world.gain_experience(dice.r(150_000));
    world.player.spells = Spell::ALL
        .into_iter()
        .filter(|_| dice.one_in(3))
        .take(15)
        .collect();
    world.player.stats[Stat::Strength as usize].now += 20;
    world.player.gold = dice.r(3000);
    for _ in 0..35 {
        let class = dice.among(&ItemClass::ALL[..10]);
        world.player.pack.add(loot::of_class(dice, class, 40));
    }
    let unique = dice.among(&Unique::ALL);
    world.player.pack.add(loot::unique_weapon(dice, unique));
    for _ in 0..6 {
        let (species, pos) = (
            dice.among(&Species::ALL),
            dice.among(&world.cells_in_view().collect::<Vec<_>>()),
        );
        if world.is_free_for(species, pos) {
            world.level.spawn(species, pos, world.player.pos, dice);
        }
    }
    if dice.one_in(4) {
        world.set_terrain(world.player.pos, Terrain::Stair);
    }
    world.player.refresh();
    world.remember();
    world
}

fn any_command(world: &World, dice: &mut Dice) -> Command {
    let slot = Slot::nth(dice.r(40) as usize).unwrap();
    let dir = dice.among(&Dir::ALL);
    let at = match dice.pick(&world.monsters().map(Monster::pos).collect::<Vec<_>>()) {
        _ if dice.one_in(30) => Pos::new(dice.between(-5, 90), dice.between(-5, 90)),
        Some(&pos) if dice.one_in(2) => pos,
        _ => world
            .player
            .pos
            .offset(dice.between(-7, 7), dice.between(-7, 7)),
    };
    let aim = Aim {
        at,
        stop: dice.one_in(3),
    };
    let spell = dice
        .pick(&world.player.spells)
        .copied()
        .filter(|_| !dice.one_in(4))
        .unwrap_or(dice.among(&Spell::ALL));
    let index = dice.r(3) as usize;
    if dice.one_in(3) {
        return Command::Move(dir);
    }
    let answer = dice.among(&[
        Answer::Item(slot),
        Answer::Cell(at),
        Answer::Spell(spell),
        Answer::Nothing,
    ]);
    if world.question.is_some() && !dice.one_in(4) {
        return Command::Answer(answer);
    }
    use Command::{
        Appraise, Buy, Cast, Climb, Close, Drop, Eat, Enter, Equip, Invoke, Leave, Memorise, Open,
        PickUp, Quaff, Read, Reletter, Remove, Sell, Throw, Wait, Zap,
    };
    let apt = world
        .item(slot)
        .filter(|_| dice.one_in(2))
        .map(|item| match item.class {
            ItemClass::Wand => Zap(slot, aim),
            ItemClass::Potion => Quaff(slot),
            ItemClass::Scroll | ItemClass::Book => Read(slot),
            ItemClass::Missile => Throw(slot, aim),
            _ => Equip(slot),
        });
    if let Some(command) = apt {
        return command;
    }
    let other = Slot::nth(dice.r(52) as usize).unwrap();
    dice.among(&[
        Wait,
        Open(dir),
        Close(dir),
        Climb,
        PickUp(index),
        Drop(slot),
        Equip(slot),
        Remove(slot),
        Eat(slot),
        Quaff(slot),
        Read(slot),
        Zap(slot, aim),
        Throw(slot, aim),
        Memorise(slot, spell),
        Cast(spell, Some(aim)),
        Cast(spell, Some(aim)),
        Cast(spell, None),
        Invoke(spell, Some(aim)),
        Command::Answer(answer),
        Reletter(slot, other),
        Enter(index),
        Buy(index),
        Sell(slot),
        Appraise(slot),
        Leave,
    ])
}

/// Keeps the monkey going, so that it meets more than its first monster.
fn succour(world: &mut World) {
    let player = &mut world.player;
    if !player.has(Status::DeathsDoor) {
        player.hp = player.max_hp;
    }
    (player.magic, player.food) = (player.max_magic(), player.food.max(2000));
}

fn a_share_of_a_million_random_commands(seeds: std::ops::Range<u64>) {
    let (mut left, mut carried_out) = (500_000, 0);
    for seed in seeds {
        let dice = &mut Dice::new(seed, 99);
        let mut world = veteran(seed, dice);
        for step in 0..600 {
            let command = any_command(&world, dice);
            world.preview(command);
            let before = world.fingerprint();
            if world.act(command).is_ok() {
                carried_out += 1;
                assert_eq!(
                    world.check(),
                    Ok(()),
                    "seed {seed}, step {step}: {command:?} gave {:?}",
                    world.events()
                );
            } else {
                assert_eq!(
                    world.fingerprint(),
                    before,
                    "seed {seed}: refusing {command:?} changed something"
                );
            }
            left -= 1;
            if left == 0 {
                return assert!(
                    carried_out > 150_000,
                    "only {carried_out} commands were carried out"
                );
            }
            if world.fate.is_some() {
                break;
            }
            if step % 4 == 0 {
                succour(&mut world);
            }
        }
    }
    panic!("the seeds ran out");
}

#[test]
fn half_a_million_random_commands_keep_the_layers_in_agreement() {
    a_share_of_a_million_random_commands(0..100_000);
}

#[test]
fn so_do_half_a_million_more() {
    a_share_of_a_million_random_commands(100_000..200_000);
}

#[test]
fn saving_and_loading_at_every_turn_changes_nothing() {
    for seed in 0..25 {
        let dice = &mut Dice::new(seed, 98);
        let mut straight = veteran(seed, dice);
        let mut reloaded = straight.clone();
        for step in 0..80 {
            let command = any_command(&straight, dice);
            reloaded = Snapshot::of(1, &reloaded).read(1).unwrap();
            assert_eq!(straight.act(command), reloaded.act(command));
            assert_eq!(
                straight.events(),
                reloaded.events(),
                "seed {seed}, step {step}"
            );
        }
        assert_eq!(
            Snapshot::of(1, &straight),
            Snapshot::of(1, &reloaded),
            "seed {seed}"
        );
    }
}
