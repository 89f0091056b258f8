//! The bot's habits, as they show in whole games.

use cresset_crawl::{
    bot::{Bot, Style},
    content::{Class, Cloud},
    rules::{Command, Setup, World},
};

/// Plays for so many turns, and shows each command with the game that it was given in.
fn watch(setup: Setup, turns: u64, mut see: impl FnMut(&World, Command)) -> World {
    let (mut world, mut bot) = (World::new(setup), Bot::new(Style::Careful));
    while world.fate().is_none() && world.turn() < turns {
        let command = bot.decide((&world).into());
        see(&world, command);
        if world.act(command).is_err() {
            break;
        }
    }
    world
}

#[test]
fn a_wizard_that_steps_through_its_flame_does_not_stay_in_it() {
    let mut singed = 0;
    for seed in 0..8 {
        watch(Setup::new(seed, Class::Wizard), 20_000, |world, command| {
            let here = world.player().pos();
            if world.cloud_at(here) == Some(Cloud::Flame) && world.cloud_threatens(Cloud::Flame) {
                singed += 1;
                let is_a_step = matches!(command, Command::Move(dir) if world.monster_at(here.step(dir)).is_none());
                assert!(is_a_step, "seed {seed}, turn {}: {command:?}", world.turn());
            }
        });
    }
    assert!(singed > 0);
}

#[test]
fn a_throw_flies_on_only_when_another_foe_is_in_view() {
    let (mut stopped, mut flew_on) = (0, 0);
    for seed in 0..20 {
        watch(Setup::new(seed, Class::Thief), 3000, |world, command| {
            match command {
                // A throw at nobody only lightens the pack.
                Command::Throw(_, aim) if world.monster_at(aim.at).is_none() => {}
                Command::Throw(_, aim) if aim.stop => stopped += 1,
                Command::Throw(..) => {
                    flew_on += 1;
                    assert!(world.monsters().count() > 1, "seed {seed}");
                }
                _ => {}
            }
        });
    }
    assert!(stopped > flew_on && flew_on > 0, "{stopped} and {flew_on}");
}

#[test]
fn most_wizards_outgrow_the_first_levels() {
    let grown = (0..30)
        .map(|seed| watch(Setup::new(seed, Class::Wizard), 4000, |_, _| {}))
        .filter(|world| world.player().level() >= 4)
        .count();
    assert!(grown >= 18, "{grown} of 30");
}
