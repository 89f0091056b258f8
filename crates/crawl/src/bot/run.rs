//! One whole game.

use std::time::Duration;

use cresset_core::{
    Budget, Game, Input, Launch, Speed, Status,
    session::{Keyframes, MemoryKeeper, STEP_BUDGET, Session},
};

use super::{Bot, Style};
use crate::{
    Crawl,
    content::Class,
    rules::{Command, Fate, Place, Refusal, Setup, World},
};

/// No level needs this many commands, so a game that takes them is going round in circles.
const MOST_ON_A_LEVEL: u32 = 30_000;

/// How a game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if the bot was stuck: the game refused its command, or it never left a level.
    pub fate: Option<Fate>,
    /// Where it ended.
    pub place: Place,
    /// The experience level at the end.
    pub level: i32,
    /// The commands that were given.
    pub actions: u64,
    /// The score.
    pub score: u64,
}

/// Plays a game to its end, and passes each command that it took to `note`.
pub fn play(setup: Setup, style: Style, mut note: impl FnMut(Command)) -> Outcome {
    let (mut world, mut bot) = (World::new(setup), Bot::new(style));
    let (mut actions, mut on_level) = (0, 0);
    while world.fate().is_none() && on_level < MOST_ON_A_LEVEL {
        let (place, command) = (world.place(), bot.decide((&world).into()));
        match world.act(command) {
            Ok(()) => {
                note(command);
                actions += 1;
            }
            // Only this can be refused for a reason that a player cannot see.
            Err(Refusal::DoorBlocked) => {}
            Err(_) => break,
        }
        on_level = if world.place() == place {
            on_level + 1
        } else {
            0
        };
    }
    Outcome {
        fate: world.fate(),
        place: world.place(),
        level: world.player().level(),
        actions,
        score: world.score(),
    }
}

/// The keys for a command did something else, so a recording would not be of the bot's game.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("seed {seed} cannot be recorded: the keys for {command:?} did not carry it out")]
#[diagnostic(help("this is a fault in Cresset; the same seed can be played without --record"))]
pub struct KeysDiffer {
    seed: u64,
    command: Command,
}

/// Plays an ordinary game by the keys that a player would press, so that it can be recorded.
pub fn play_by_keys(
    seed: u64,
    class: Class,
    style: Style,
) -> Result<(Outcome, Session), KeysDiffer> {
    let launch = Launch {
        seed,
        seed_chosen: true,
        unattended: true,
        ..Launch::default()
    };
    let mut session = Session::new(
        Box::new(Crawl::new(&launch)),
        Box::<MemoryKeeper>::default(),
        Keyframes::Sparse,
    );
    // A session does not show its game's menus, so a twin is given the same keys and asked instead.
    let mut twin = Crawl::new(&launch);
    let mut press = |twin: &mut Crawl, inputs: Vec<Input>| {
        for input in inputs {
            twin.input(&input, Duration::ZERO);
            while twin
                .advance(Budget {
                    until: twin.now().after(STEP_BUDGET),
                    speed: Speed::Unlimited,
                    paced: Duration::MAX,
                })
                .status
                == Status::Running
            {}
            session.settle(STEP_BUDGET);
            session.input(input, Duration::ZERO);
        }
    };
    let opening = twin.opening_inputs(class);
    press(&mut twin, opening);
    let (mut commands, setup) = (Vec::new(), Setup::new(seed, class));
    let outcome = play(setup, style, |command| commands.push(command));
    let mut world = World::new(setup);
    for command in commands {
        let inputs = twin.inputs_for(command);
        press(&mut twin, inputs);
        if world.act(command).is_err()
            || twin.world().map(World::fingerprint) != Some(world.fingerprint())
        {
            return Err(KeysDiffer { seed, command });
        }
    }
    session.settle(STEP_BUDGET);
    Ok((outcome, session))
}
