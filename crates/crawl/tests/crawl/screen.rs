//! The game as a player meets it: keys in, screens out.

use std::time::Duration;

use cresset_core::{
    Budget, Button, Dice, Frame, Game, GameTime, Input, Key, Launch, Point, Reply, Request, Speed,
    Status, View,
    session::{Keyframes, MemoryKeeper, Origin, Replay, STEP_BUDGET, Session},
};
use cresset_crawl::{
    Crawl,
    bot::{Bot, Style},
    content::*,
    rules::*,
};

fn launch(seed: u64) -> Crawl {
    Crawl::new(&Launch {
        seed,
        today: 20_270_102,
        first_game: true,
        ..Launch::default()
    })
}

fn settle(game: &mut Crawl) -> Status {
    match game.advance(Budget::flat_out(GameTime(u64::MAX))).status {
        Status::Asking(_) => {
            game.reply(Reply::Done);
            settle(game)
        }
        status => status,
    }
}

fn press(game: &mut Crawl, keys: &str) {
    for key in keys.chars() {
        game.input(&Input::Key(key.into()), Duration::ZERO);
        settle(game);
    }
}

/// Presses the keys for a command.
fn obey(game: &mut Crawl, command: Command) {
    for input in game.inputs_for(command) {
        game.input(&input, Duration::ZERO);
        settle(game);
    }
}

fn started(seed: u64, keys: &str) -> Crawl {
    let mut game = launch(seed);
    press(&mut game, keys);
    game
}

fn screen(game: &dyn Game) -> String {
    let Frame::Grid(grid) = game.frame(&View::default()) else {
        panic!("Crawl draws a grid")
    };
    grid.text()
}

fn enemy_in_view(game: &Crawl) -> bool {
    game.world().unwrap().monsters().any(Monster::is_threat)
}

/// Explores, crossing a trap if that is the only way.
fn explore(game: &mut Crawl) {
    press(game, "o");
    if screen(game).contains("says yes") {
        press(game, "Y");
    }
}

/// A game explored as far as its first enemy.
fn at_first_enemy(seed: u64, keys: &str) -> Crawl {
    let mut game = started(seed, keys);
    for _ in 0..50 {
        explore(&mut game);
    }
    assert!(enemy_in_view(&game));
    game
}

fn any_input(dice: &mut Dice) -> Input {
    const KEYS: &str = "oooo\t\t\t\t\t\t555>>>>hjklyubnHL.,;cOxXidwWTPReqrztfZMI=@\\m?vabcde$!`Y\r\r\x1b\x1b\x1b\x0c+- ";
    match dice.r(25) {
        0 => Input::Point(
            Point {
                x: dice.r(90) as u16,
                y: dice.r(80) as u16,
            },
            dice.among(&[Button::Primary, Button::Secondary]),
        ),
        1 => Input::Key(dice.among(&[
            Key::Up,
            Key::Down,
            Key::End,
            Key::PageDown,
            Key::Backspace,
            Key::Char('é'),
        ])),
        _ => Input::Key(char::from(dice.among(KEYS.as_bytes())).into()),
    }
}

#[test]
fn the_opening_screen_sets_name_seed_and_mode() {
    let game = started(1, "nMira\rs4242\rmb");
    assert_eq!(
        game.world().unwrap().setup(),
        Setup::new(4242, Class::Wizard)
    );
    assert!(screen(&game).contains("Mira the wizard") && game.allows().second_chances);
    let [daily, word, same_word] = ["ya", "sOrb\ra", "sorb \ra"].map(|keys| started(1, keys));
    assert_eq!(daily.world().unwrap().setup().seed, 20_270_102);
    assert_eq!(
        word.world().unwrap().setup(),
        same_word.world().unwrap().setup()
    );
    assert!(!daily.allows().second_chances);
}

#[test]
fn exploring_resting_and_running_stop_at_danger() {
    for seed in 0..10 {
        let mut game = at_first_enemy(seed, "a");
        let turn = game.turn();
        press(&mut game, "o5L");
        assert_eq!(game.turn(), turn);
        assert!(screen(&game).contains("in view"));
    }
}

#[test]
fn a_few_keys_are_enough_to_go_down_and_shop() {
    let shops = (0..8).filter(|&seed| {
        let mut game = started(seed, "a");
        for _ in 0..1000 {
            if game.world().unwrap().landing().is_some() {
                press(&mut game, "a");
                return screen(&game).contains("Sell something");
            }
            let (world, turn) = (game.world().unwrap(), game.turn());
            let here = world.player().pos();
            let beside = world
                .monsters()
                .map(Monster::pos)
                .find(|pos| pos.distance(here) == 1);
            if let Some(enemy) = beside {
                obey(&mut game, Command::Move(here.towards(enemy).unwrap()));
                continue;
            }
            press(&mut game, "\t");
            if game.turn() > turn {
                continue;
            }
            let hungry = screen(&game).contains("Hungry");
            let pause = if enemy_in_view(&game) {
                "."
            } else if hungry {
                "e\r"
            } else {
                "5"
            };
            press(&mut game, pause);
            explore(&mut game);
            if game.turn() == turn {
                press(&mut game, ">");
            }
        }
        false
    });
    assert!(shops.count() >= 3);
}

#[test]
fn looking_gives_the_odds_and_aiming_starts_on_the_enemy() {
    let mut game = at_first_enemy(2, "b");
    press(&mut game, "x");
    assert!(screen(&game).contains("You hit it") && screen(&game).contains("It hits you"));
    press(&mut game, "\x1bZa");
    assert!(
        screen(&game).contains("Aiming Magic Dart. A"),
        "{}",
        screen(&game)
    );
    game.input(&Input::Key(Key::Return), Duration::ZERO);
    let progress = game.advance(Budget {
        until: GameTime(u64::MAX),
        speed: Speed::Brisk,
        paced: Duration::from_millis(1),
    });
    assert!(
        progress.status == Status::Running
            && !progress.paced.is_zero()
            && screen(&game).contains('*')
    );
}

#[test]
fn one_life_ends_on_the_score_list_and_practice_does_not() {
    let mut game = started(5, "aQy");
    assert_eq!(
        game.world().unwrap().fate(),
        None,
        "a small y is a step, so it is not enough"
    );
    game.input(&Input::Key(Key::Char('Y')), Duration::ZERO);
    let Status::Asking(Request::KeepScore(score, account)) =
        game.advance(Budget::flat_out(GameTime(u64::MAX))).status
    else {
        panic!("no score")
    };
    assert_eq!((score.fate.as_str(), score.seed), ("gave up on D:1", 5));
    assert!(account.contains("ring mail (worn)"));

    let mut session = Session::new(
        Box::new(launch(5)),
        Box::<MemoryKeeper>::default(),
        Keyframes::Close,
    );
    let mut type_in = |keys: &str| {
        for key in keys.chars() {
            session.press(key.into());
            session.settle(STEP_BUDGET);
        }
        (
            session.game().turn(),
            session.has_ended(),
            session.is_scored(),
        )
    };
    assert_eq!(type_in("ma...\x7f"), (2, false, false));
    assert_eq!(type_in("QYQ"), (2, true, false));
}

#[test]
fn random_keys_never_panic_and_saving_at_any_moment_changes_nothing() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed, 1);
        let keys = &"abcd"[seed as usize % 4..][..1];
        let (mut straight, mut reloaded) = (started(seed, keys), started(seed, keys));
        for step in 0..300 {
            let input = any_input(dice);
            let until = straight.now().after(dice.below(400_000).into());
            for game in [&mut straight, &mut reloaded] {
                game.input(&input, Duration::ZERO);
                game.advance(Budget::flat_out(until));
            }
            if step % 3 == 0 {
                let snapshot = reloaded.snapshot();
                reloaded = launch(0);
                reloaded.restore(&snapshot).unwrap();
            }
            let view = View {
                columns: dice.among(&[1, 30, 80, 200]),
                rows: dice.among(&[1, 8, 24, 70]),
                hover: Some(Point {
                    x: dice.r(80) as u16,
                    y: dice.r(24) as u16,
                }),
                ..View::default()
            };
            assert_eq!(
                straight.frame(&view),
                reloaded.frame(&view),
                "seed {seed}, step {step}"
            );
            straight.click(&view, view.hover.unwrap(), Button::Primary);
        }
        assert_eq!(straight.snapshot(), reloaded.snapshot(), "seed {seed}");
    }
}

#[test]
fn a_recording_replays_exactly_with_keys_that_cut_journeys_short() {
    for seed in 0..4 {
        let dice = &mut Dice::new(seed, 2);
        let mut session = Session::new(
            Box::new(launch(seed)),
            Box::<MemoryKeeper>::default(),
            Keyframes::Sparse,
        );
        session.press(Key::Char('b'));
        for _ in 0..400 {
            session.input(any_input(dice), Duration::ZERO);
            session.advance(
                dice.among(&[Speed::Original, Speed::Brisk, Speed::Unlimited]),
                Duration::from_millis(dice.below(300).into()),
            );
        }
        let recording = session.recording(Origin {
            system: "crawl".into(),
            title: "Crawl".into(),
            sources: Vec::new(),
        });
        let mut replay = Replay::new(Box::new(launch(99)), recording).unwrap();
        replay.verify().unwrap();
        assert_eq!(screen(replay.scene().game()), screen(session.game()));
    }
}

#[test]
fn the_keys_for_a_command_do_just_that_command() {
    for seed in 0..12 {
        let (dice, class) = (&mut Dice::new(seed, 3), Class::ALL[seed as usize % 4]);
        let (mut game, mut world) = (launch(seed), World::new(Setup::new(seed, class)));
        game.opening_inputs(class)
            .iter()
            .for_each(|input| game.input(input, Duration::ZERO));
        for _ in 0..1500 {
            let (slot, dir, aim) = (
                Slot::nth(dice.r(7) as usize).unwrap(),
                dice.among(&Dir::ALL),
                Aim {
                    at: world
                        .player()
                        .pos()
                        .offset(dice.between(-3, 3), dice.between(-3, 3)),
                    stop: dice.one_in(2),
                },
            );
            use Command::*;
            let spell = dice.among(&Spell::ALL);
            let rare = [
                Open(dir),
                Close(dir),
                Drop(slot),
                Equip(slot),
                Remove(slot),
                Read(slot),
                Quaff(slot),
                Throw(slot, aim),
                Cast(Spell::MagicDart, Some(aim)),
                Memorise(slot, spell),
                Reletter(slot, Slot::nth(3).unwrap()),
            ];
            let command = if dice.one_in(4) {
                dice.among(&rare)
            } else {
                dice.among(&[Move(dir), Move(dir), PickUp(0), PickUp(1), Climb])
            };
            if world.act(command).is_ok() {
                for input in game.inputs_for(command) {
                    game.input(&input, Duration::ZERO);
                    settle(&mut game);
                }
                assert_eq!(
                    game.world().unwrap().fingerprint(),
                    world.fingerprint(),
                    "seed {seed}: {command:?}"
                );
            }
        }
    }
}

#[test]
fn a_spare_dagger_is_thrown_once_the_darts_are_gone_and_picked_up_again() {
    let mut game = started(38, "d");
    let slot = |game: &Crawl, class| {
        let mut pack = game.world().unwrap().pack();
        pack.find(|(_, item)| item.class == class)
            .map(|(slot, _)| slot)
    };
    let (dagger, darts) = (
        slot(&game, ItemClass::Weapon),
        slot(&game, ItemClass::Missile),
    );
    obey(&mut game, Command::Drop(darts.unwrap()));
    press(&mut game, "f");
    assert!(!screen(&game).contains("Aiming"), "the one in hand is kept");
    press(&mut game, "\x1b");
    obey(&mut game, Command::Remove(dagger.unwrap()));
    press(&mut game, "f");
    assert!(
        screen(&game).contains("Aiming a +0 dagger"),
        "{}",
        screen(&game)
    );
    press(&mut game, "h>");
    assert_eq!(slot(&game, ItemClass::Weapon), None);
    press(&mut game, "h");
    assert!(
        slot(&game, ItemClass::Weapon).is_some(),
        "{}",
        screen(&game)
    );
}

#[test]
fn a_flame_is_aimed_at_an_empty_cell_even_with_the_enemy_at_hand() {
    let aimed = (0..20).filter(|&seed| {
        let (mut game, mut bot) = (launch(seed), Bot::new(Style::Careful));
        for input in game.opening_inputs(Class::Wizard) {
            game.input(&input, Duration::ZERO);
        }
        while let Some(world) = game
            .world()
            .filter(|world| world.fate().is_none() && world.turn() < 3000)
        {
            let (me, flame) = (world.player(), Spell::ConjureFlame);
            let in_the_open = (me.pos().neighbours().iter())
                .all(|&pos| world.map()[pos].terrain == Some(Terrain::Floor));
            let beside = world
                .monsters()
                .any(|monster| monster.pos().distance(me.pos()) == 1);
            if let Some(index) = me.spells().iter().position(|&spell| spell == flame)
                && in_the_open
                && beside
                && world.may_cast(flame).is_ok()
            {
                press(&mut game, &format!("Z{}\r", char::from(b'a' + index as u8)));
                assert!(
                    screen(&game).contains("You cast Conjure Flame"),
                    "{}",
                    screen(&game)
                );
                return true;
            }
            let command = bot.decide(world.into());
            obey(&mut game, command);
        }
        false
    });
    assert_eq!(aimed.take(2).count(), 2);
}

#[test]
fn a_band_is_announced_by_its_number() {
    let named = |species, count| {
        cresset_crawl::words::monsters(
            Name {
                species,
                base: None,
            },
            count,
        )
    };
    assert_eq!(named(Species::Orc, 1), "an orc");
    assert_eq!(named(Species::Jelly, 2), "2 jellies");
    assert_eq!(named(Species::EyeOfDraining, 3), "3 eyes of draining");
}

#[test]
fn the_weapon_in_hand_is_sold_after_a_question() {
    let (mut game, mut bot) = (started(76, ""), Bot::new(Style::Careful));
    for input in game.opening_inputs(Class::Fighter) {
        game.input(&input, Duration::ZERO);
    }
    let held = loop {
        let world = game.world().unwrap();
        assert_eq!(world.fate(), None, "it needs a seed that reaches a shop");
        let held = world.player().slot_on(Spot::Weapon);
        if let Some(held) = held.filter(|&slot| world.offer_for(slot).is_some()) {
            break held;
        }
        let command = bot.decide(world.into());
        obey(&mut game, command);
    };
    press(&mut game, &format!("${}", held.letter()));
    assert!(screen(&game).contains("in your hand?"), "{}", screen(&game));
    press(&mut game, "Y");
    assert_eq!(game.world().unwrap().item(held), None);
}
