//! What a key or a click does in each mode.

use cresset_core::{Button, Control, Key, Point};

use super::{
    activity::Activity,
    aiming::Aimed,
    animation::Animation,
    controls::{Act, controls},
    ending::Verdict,
    menus::{Choice, Menu, Verb},
    run::{Mode, Run, Wish},
};
use crate::{
    content::*,
    rules::{Aim, Answer, Command, Dir, Pos, Slot, Terrain},
    travel::Errand,
};

impl Act {
    /// Whether it still works on a landing and in a shop.
    fn works_in_shops(self) -> bool {
        matches!(
            self,
            Self::Pack
                | Self::Reletter
                | Self::Character
                | Self::Discoveries
                | Self::Help
                | Self::Undo
                | Self::Save
                | Self::Quit
        )
    }
}

impl Run {
    /// Stops whatever was going on, and says whether the game can take an input.
    fn interrupt(&mut self) -> bool {
        (self.activity, self.animation) = (None, Animation::default());
        self.trail.clear();
        self.wish.is_none() && !self.is_finished()
    }

    pub fn press(&mut self, key: Key) {
        if !self.interrupt() {
            return;
        }
        if self.world.fate().is_some() {
            match (key, Act::of(key)) {
                (_, Some(Act::Undo)) => self.wish = Some(Wish::Undo),
                (Key::Char('Q'), _) => {
                    self.verdict = Some(Verdict::Unlisted(
                        "Practice games stay off the score list.".into(),
                    ))
                }
                _ => {}
            }
            return;
        }
        self.log.begin_batch();
        match self.mode.clone() {
            Mode::Walk => match Act::of(key) {
                Some(act) => self.act(act),
                None if matches!(key, Key::Char(c) if c != ' ') => {
                    self.say(format!("{key} does nothing. Press ? for help."))
                }
                None => {}
            },
            Mode::Menu { menu, cursor } => self.menu_key(menu, cursor, key),
            Mode::Aim { aimed, cursor } => self.aim_key(aimed, cursor, key),
            Mode::Look(cursor) => self.look_key(cursor, key),
            Mode::Map(cursor) => self.map_key(cursor, key),
            Mode::Door { opening } => {
                self.mode = Mode::Walk;
                if let Some(Act::Step(dir)) = Act::of(key) {
                    self.attempt(if opening {
                        Command::Open(dir)
                    } else {
                        Command::Close(dir)
                    });
                }
            }
            // Both y and n are steps, so a player who keeps walking must not say yes by accident.
            Mode::Confirm { command, .. } if key == Key::Char('Y') => self.commit(command),
            Mode::Confirm { .. } if key == Key::Char('y') => {
                self.say("Press a capital Y to say yes.")
            }
            Mode::Confirm { .. } => self.mode = self.resting_mode(),
        }
        if self.activity.is_none() {
            self.hint();
        }
    }

    pub fn point(&mut self, point: Point, button: Button) {
        let (pos, here) = (
            Pos::new(point.x.into(), point.y.into()),
            self.world.player().pos(),
        );
        if !self.interrupt() || self.world.fate().is_some() || !pos.is_on_grid() {
            return;
        }
        self.log.begin_batch();
        match (self.mode.clone(), button) {
            (Mode::Aim { aimed, .. }, _) => self.loose(
                aimed,
                Aim {
                    at: pos,
                    stop: button == Button::Secondary,
                },
            ),
            (Mode::Look(_), _) | (Mode::Walk | Mode::Map(_), Button::Secondary) => {
                self.mode = Menu::Examine(pos).into()
            }
            (Mode::Walk | Mode::Map(_), Button::Primary) => {
                self.mode = Mode::Walk;
                match here.towards(pos) {
                    None if self.world.items_at(here).next().is_some() => self.act(Act::PickUp),
                    None if self.is_on_exit() => self.attempt(Command::Climb),
                    None => self.attempt(Command::Wait),
                    Some(dir) if here.distance(pos) == 1 => self.attempt(Command::Move(dir)),
                    Some(_) => self.go_to(pos),
                }
            }
            (Mode::Menu { .. } | Mode::Door { .. } | Mode::Confirm { .. }, _) => {}
        }
    }

    fn is_on_exit(&self) -> bool {
        self.world.map()[self.world.player().pos()]
            .terrain
            .is_some_and(Terrain::is_exit)
    }

    /// The ways in which there is a door to open, or to close.
    pub fn doors(&self, opening: bool) -> Vec<Dir> {
        let (here, wanted) = (
            self.world.player().pos(),
            if opening {
                Terrain::ClosedDoor
            } else {
                Terrain::OpenDoor
            },
        );
        Dir::ALL
            .into_iter()
            .filter(|&dir| self.world.map()[here.step(dir)].terrain == Some(wanted))
            .collect()
    }

    fn act(&mut self, act: Act) {
        let here = self.world.player().pos();
        match act {
            Act::Step(dir) => self.attempt(Command::Move(dir)),
            Act::Run(dir) => self.begin(Activity::Run(dir)),
            Act::Explore => self.begin(Activity::Explore),
            Act::Rest => self.begin(Activity::Rest { turns: 0 }),
            Act::Fight => self.fight(),
            Act::Again => self.shoot_again(),
            Act::Wait => self.attempt(Command::Wait),
            Act::Stairs if self.is_on_exit() => self.attempt(Command::Climb),
            Act::Stairs => match self
                .pathfinder
                .route((&self.world).into(), Errand::Stairs)
                .ok()
                .and_then(|mut route| route.pop())
            {
                Some(exit) => self.go_to(exit),
                None => {
                    self.say("You have found no stairs that you can reach. Press o to explore.")
                }
            },
            Act::PickUp if self.world.items_at(here).count() <= 1 => {
                self.attempt(Command::PickUp(0))
            }
            Act::Open | Act::Close => match (act == Act::Open, &self.doors(act == Act::Open)[..]) {
                (opening, []) => self.say(format!(
                    "There is no door beside you to {}.",
                    if opening { "open" } else { "close" }
                )),
                (true, &[dir]) => self.attempt(Command::Open(dir)),
                (false, &[dir]) => self.attempt(Command::Close(dir)),
                (opening, _) => self.mode = Mode::Door { opening },
            },
            Act::Fire => match self.best_missile() {
                Some(slot) => self.start_aiming(Aimed::Throw(slot)),
                None => self.say("You have no missiles. Press t to throw something else."),
            },
            Act::Invoke => {
                let unread = self.world.player().slot_on(Spot::Weapon).filter(|&slot| {
                    self.world
                        .item(slot)
                        .is_some_and(|held| held.class == ItemClass::Staff && held.kind.is_none())
                });
                if unread.is_none_or(|slot| self.perform(Command::Read(slot)))
                    && self.world.fate().is_none()
                {
                    self.open(Menu::Invoke);
                }
            }
            Act::Look => self.mode = Mode::Look(self.sights().first().copied().unwrap_or(here)),
            Act::Map if self.world.place().is_labyrinth() => {
                self.say("You cannot keep a map of this place.")
            }
            Act::Map => self.mode = Mode::Map(here),
            Act::AutoPickup => {
                self.auto_pickup ^= true;
                self.say(if self.auto_pickup {
                    "Auto-pickup is on."
                } else {
                    "Auto-pickup is off."
                });
            }
            Act::Undo if self.practice => self.wish = Some(Wish::Undo),
            Act::Undo => self.say("Only a practice game can take a turn back."),
            Act::Version => self.say(format!(
                "Cresset's Crawl {}, after Linley Henzell's. Seed {}.",
                env!("CARGO_PKG_VERSION"),
                self.world.setup().seed
            )),
            Act::Save => self.wish = Some(Wish::Suspend),
            Act::Quit => self.attempt(Command::Quit),
            _ => Menu::opened_by(act)
                .into_iter()
                .for_each(|menu| self.open(menu)),
        }
    }

    /// Opens a menu, unless it would offer nothing.
    fn open(&mut self, menu: Menu) {
        match menu.if_empty().filter(|_| self.listing(menu).is_page()) {
            Some(nothing) => self.say(nothing),
            None => self.mode = menu.into(),
        }
    }

    fn menu_key(&mut self, menu: Menu, cursor: usize, key: Key) {
        let listing = self.listing(menu);
        let letter = match key {
            Key::Char(letter) => Some(letter),
            Key::Return => listing.key_at(cursor),
            _ => None,
        };
        let in_shop = matches!(menu, Menu::Landing | Menu::Shop);
        match (
            letter.and_then(|letter| listing.choice_for(letter)),
            menu,
            key,
        ) {
            (Some(choice), ..) => self.choose(choice, menu, cursor),
            (_, Menu::NewLetter(from), Key::Char(letter))
                if let Ok(to) = Slot::try_from(letter) =>
            {
                self.attempt(Command::Reletter(from, to));
                self.last_shot = None;
                self.say(format!("It is now {letter}."));
            }
            (_, Menu::Pack(Verb::Identify) | Menu::Forget, Key::Esc) => {
                self.attempt(Command::Answer(Answer::Nothing))
            }
            _ if in_shop && key == Key::Char('<') => self.attempt(Command::Leave),
            _ if in_shop
                && key != Key::Char('i')
                && let Some(act) = Act::of(key).filter(|act| act.works_in_shops()) =>
            {
                self.act(act)
            }
            (_, Menu::Item(_), Key::Esc) => self.mode = Menu::Pack(Verb::Inspect).into(),
            (_, _, Key::Esc | Key::Return) => self.mode = self.resting_mode(),
            (_, _, Key::Char('q')) if listing.is_page() => self.mode = self.resting_mode(),
            _ => {
                self.mode = Mode::Menu {
                    menu,
                    cursor: listing.moved(cursor, key),
                }
            }
        }
    }

    fn choose(&mut self, choice: Choice, from: Menu, cursor: usize) {
        match choice {
            Choice::Open(menu) => self.open(menu),
            Choice::Aim(aimed) => self.start_aiming(aimed),
            Choice::Do(command) => {
                self.attempt(command);
                let undisturbed = self.mode == self.resting_mode()
                    && self.world.fate().is_none()
                    && super::activity::dangers(&self.world).is_empty();
                let stays =
                    match command {
                        Command::Buy(_) | Command::Sell(_) | Command::Appraise(_) => {
                            !matches!(self.mode, Mode::Confirm { .. })
                        }
                        Command::PickUp(_) => undisturbed,
                        Command::Read(slot)
                            if undisturbed
                                && self.world.events().iter().all(|event| {
                                    !matches!(event, crate::rules::Event::Used(_))
                                })
                                && self
                                    .world
                                    .item(slot)
                                    .is_some_and(|item| item.class == ItemClass::Book) =>
                        {
                            return self.mode = Menu::Item(slot).into();
                        }
                        _ => false,
                    };
                if stays && !self.listing(from).is_page() {
                    self.mode = Mode::Menu { menu: from, cursor };
                }
            }
        }
    }

    pub fn controls(&self) -> Vec<Control> {
        match self.mode {
            Mode::Walk => controls(|_| true),
            Mode::Aim { .. } | Mode::Look(_) | Mode::Map(_) | Mode::Door { .. } => {
                controls(Act::is_movement)
            }
            Mode::Menu { .. } | Mode::Confirm { .. } => Vec::new(),
        }
    }
}
