//! A sentence for each event and refusal.

use cresset_core::{Ink, Line, text::capitalised};

use super::{a, item, items::bare, monster};
use crate::{content::*, rules::*};

fn the(who: Actor) -> String {
    match who {
        Actor::You => "you".into(),
        Actor::Monster(name) => format!("the {}", monster(name)),
        Actor::Unseen => "something".into(),
    }
}

/// Someone and what they do. `[is|are]` and `[s]` in the rest are chosen to agree.
fn does(who: Actor, rest: &str) -> String {
    let mut sentence = capitalised(&the(who)) + " ";
    for (i, part) in rest.split(['[', ']']).enumerate() {
        let (third, second) = part.split_once('|').unwrap_or((part, ""));
        sentence += if i % 2 == 0 {
            part
        } else if who == Actor::You {
            second
        } else {
            third
        };
    }
    sentence
}

fn flying(projectile: Projectile) -> String {
    match projectile {
        Projectile::Bolt(bolt) => bolt.name.into(),
        Projectile::Item(view) => bare(&view),
    }
}

fn harm(damage: i32) -> String {
    if damage > 0 {
        format!(" for {damage}.")
    } else {
        ", but [does|do] no harm.".into()
    }
}

/// What to say of an event, if anything.
pub fn event(event: &Event) -> Option<Line> {
    use Ink::*;
    let against = |who: Actor, damage: i32| {
        if who == Actor::You && damage > 0 {
            LightRed
        } else {
            LightGrey
        }
    };
    let (text, ink) = match *event {
        Event::Hit {
            attacker,
            defender,
            damage,
        } => (
            does(
                attacker,
                &format!("hit[s] {}{}", the(defender), harm(damage)),
            ),
            against(defender, damage),
        ),
        Event::Missed { attacker, defender } => (
            does(attacker, &format!("miss[es] {}.", the(defender))),
            LightGrey,
        ),
        Event::Blocked { attacker } => (format!("You block {}.", the(attacker)), LightGrey),
        Event::Threw { who, item: view } => (
            does(who, &format!("let[s] fly {}.", a(&bare(&view)))),
            LightGrey,
        ),
        Event::Struck {
            projectile,
            who,
            damage,
        } => (
            format!(
                "The {} hits {}{}",
                flying(projectile),
                the(who),
                harm(damage).replace("[does|do]", "does")
            ),
            against(who, damage),
        ),
        Event::Dodged { projectile, who } => (
            format!("The {} misses {}.", flying(projectile), the(who)),
            LightGrey,
        ),
        Event::Deflected(projectile) => (
            format!("Your shield stops the {}.", flying(projectile)),
            LightGrey,
        ),
        Event::Blast {
            element: Element::Spores,
            ..
        } => ("Spores fill the air.".into(), Yellow),
        Event::Blast { .. } => ("There is a burst of fire.".into(), Yellow),
        Event::CloudMade(cloud) => (format!("A cloud of {} billows out.", cloud.name), LightGrey),
        Event::Changed {
            who: Actor::You,
            change: Change::Began(status),
        } => (
            status_words(status).0.into(),
            if status.harmful { LightRed } else { LightBlue },
        ),
        Event::Changed {
            who: Actor::You,
            change: Change::Ended(status),
        } => (status_words(status).1.into(), LightBlue),
        Event::Changed {
            who: Actor::Monster(name),
            change: Change::Appeared,
        } => (
            format!("{} appears.", capitalised(&a(&monster(name)))),
            LightGrey,
        ),
        Event::Changed { who, change } => {
            let harmless = matches!(
                change,
                Change::Healed
                    | Change::Resisted
                    | Change::Unaffected
                    | Change::Blinked
                    | Change::Teleported
            );
            (
                does(who, &changed(change)),
                against(who, (!harmless).into()),
            )
        }
        Event::Killed(who) => (format!("You kill {}.", the(who)), LightGreen),
        Event::Trapped { who, trap, hit } => {
            let outcome = if trap.damage.is_none() {
                ""
            } else if hit {
                ", and [is|are] hit"
            } else {
                ", but [is|are] not hit"
            };
            (
                does(who, &format!("set[s] off {}{outcome}.", a(trap.name))),
                against(who, 1),
            )
        }
        Event::Took { who, item: view } => {
            (does(who, &format!("picks up {}.", item(&view))), LightGrey)
        }
        Event::Devoured { who, item: view } => {
            (does(who, &format!("dissolves {}.", item(&view))), LightGrey)
        }
        Event::Swapped(who) => (format!("You change places with {}.", the(who)), LightGrey),
        Event::Got {
            slot: None,
            item: view,
        } => (format!("You pick up {}.", item(&view)), Yellow),
        Event::Got {
            slot: Some(slot),
            item: view,
        } => (
            format!("You have {} ({}).", item(&view), slot.letter()),
            White,
        ),
        Event::Dropped(view) => (format!("You drop {}.", item(&view)), LightGrey),
        Event::Equipped { item: view, .. } => (
            format!(
                "You {} {}.",
                if matches!(view.class, ItemClass::Armour | ItemClass::Ring) {
                    "put on"
                } else {
                    "wield"
                },
                item(&view)
            ),
            White,
        ),
        Event::Removed(view) => (format!("You put away your {}.", bare(&view)), LightGrey),
        Event::Used(view) => {
            let verb = match view.class {
                ItemClass::Food => "eat",
                ItemClass::Potion => "drink",
                ItemClass::Scroll => "read",
                _ => "zap",
            };
            (format!("You {verb} {}.", item(&view)), LightGrey)
        }
        Event::Cast(spell) => (format!("You cast {}.", spell.name), LightGrey),
        Event::Recognised(view) => (format!("It is {}.", item(&view)), White),
        Event::Identified { slot, item: view } => {
            (format!("It is {} ({}).", item(&view), slot.letter()), White)
        }
        Event::Ruined {
            item: view,
            element,
        } => {
            let what = match element {
                Element::Fire | Element::Hellfire => "The heat burns up",
                Element::Cold => "The cold shatters",
                Element::Spores => "Mould ruins",
                Element::Draining => "A curse curdles",
                _ => "The blow breaks",
            };
            (format!("{what} {}.", item(&view)), Yellow)
        }
        Event::Altered {
            item: view,
            by: 1..,
        } => (
            format!("Your {} shines, and is the better for it.", bare(&view)),
            LightBlue,
        ),
        Event::Altered { item: view, by: 0 } => (
            format!("Your {} flickers, but can take no more.", bare(&view)),
            LightGrey,
        ),
        Event::Altered { item: view, .. } => {
            (format!("Acid eats at your {}.", bare(&view)), Yellow)
        }
        Event::Cursed(view) => (format!("A curse is on your {}.", bare(&view)), LightRed),
        Event::SpellLearned(spell) => (format!("You learn {}.", spell.name), White),
        Event::SpellGranted(spell) => (
            format!("You are granted {}. Cast it with Z.", spell.name),
            LightGreen,
        ),
        Event::SpellForgotten(spell) => (format!("You forget {}.", spell.name), LightGrey),
        Event::LevelGained(level) => (format!("You reach level {level}!"), LightGreen),
        Event::LevelLost(level) => (format!("You fall back to level {level}."), LightRed),
        Event::StatChanged { stat, by: by @ 1.. } => {
            (format!("Your {stat} rises by {by}."), LightGreen)
        }
        Event::StatChanged { stat, by } => (format!("Your {stat} falls by {}.", -by), LightRed),
        Event::Hunger(Hunger::Fainting) => ("You are faint with hunger. Eat now!".into(), LightRed),
        Event::Hunger(Hunger::Starving) => ("You are starving!".into(), LightRed),
        Event::Hunger(Hunger::Hungry) => ("You are hungry.".into(), Yellow),
        Event::Hunger(Hunger::Engorged) => ("You could not eat another crumb.".into(), LightGrey),
        Event::Burden(Burden::Light) => ("Your load is light again.".into(), LightGrey),
        Event::Burden(Burden::Encumbered) => ("Your load slows you down.".into(), Yellow),
        Event::Burden(Burden::Overloaded) => {
            ("You can barely move under your load.".into(), LightRed)
        }
        Event::Landing => (
            "The stairs pass a landing, where two shops are open.".into(),
            White,
        ),
        Event::Paid(price) => (format!("You pay {price} gold."), Yellow),
        Event::Sold { item: view, price } => (
            format!("You sell {} for {price} gold.", item(&view)),
            Yellow,
        ),
        Event::Arrived(place) => (arrival(place), White),
        Event::Notice(Notice::OrbTaken) => (notice(Notice::OrbTaken).into(), LightMagenta),
        Event::Notice(said) => (notice(said).into(), LightGrey),
        Event::Ended(Fate::Won) => (
            "You climb into daylight with the Orb of Zot!".into(),
            LightGreen,
        ),
        Event::Ended(Fate::Escaped) => ("You climb into daylight, empty-handed.".into(), White),
        Event::Ended(Fate::Quit) => ("You give up the quest.".into(), White),
        Event::Ended(Fate::Died(_)) => ("You die.".into(), LightRed),
        Event::Flew { .. } | Event::Hunger(_) => return None,
    };
    Some(Line::new(text, ink))
}

fn arrival(place: Place) -> String {
    match place {
        Place::Labyrinth(_) => {
            "The stairs let you out into a labyrinth. Its turnings will not stay in your mind."
                .into()
        }
        Place::DIS => "You pass the gate into Dis, the iron city.".into(),
        Place::ORB => "This is the floor of Hell. The Orb is here, and so is its keeper.".into(),
        Place::Ascent(depth) => format!("You climb to D:{depth}."),
        place => format!("You go down to {place}. The way closes behind you."),
    }
}

/// What is said when it begins, and when it ends.
fn status_words(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Haste => (
            "The world slows around you.",
            "The world catches up with you.",
        ),
        Status::Slow => ("Your limbs grow heavy.", "Your limbs are your own again."),
        Status::Might => ("Strength pours into you.", "The great strength leaves you."),
        Status::Berserk => ("Rage takes hold of you!", "The rage burns out."),
        Status::Levitation => ("Your feet leave the floor.", "Your levitation ends."),
        Status::Invisible => ("You fade from sight.", "You can be seen again."),
        Status::Confusion => ("Your head spins.", "Your head clears."),
        Status::Paralysis => ("You cannot move!", "You can move again."),
        Status::Poison => ("You are poisoned.", "The poison is gone."),
        Status::Rot => ("Your flesh begins to rot.", "The rot has stopped."),
        Status::DeathsDoor => (
            "You stand at death's door. Be healed before it opens!",
            "You are dragged back from death's door.",
        ),
        Status::RingOfFlames => (
            "Flames spring up around you.",
            "Your ring of flames dies down.",
        ),
    }
}

fn enchantment_words(enchantment: Enchantment) -> (&'static str, &'static str) {
    match enchantment {
        Enchantment::Slow => ("slows down.", "is no longer slow."),
        Enchantment::Haste => ("speeds up.", "is no longer fast."),
        Enchantment::Fear => ("is terrified.", "finds its nerve."),
        Enchantment::Confusion => ("reels about.", "is no longer confused."),
        Enchantment::Invisible => ("fades from sight.", "comes back into sight."),
        Enchantment::Poison { .. } => ("is poisoned.", "throws off the poison."),
        Enchantment::Summoned { .. } => ("appears.", "vanishes."),
        Enchantment::Charmed => ("takes your side.", "remembers whose side it is on."),
    }
}

fn changed(change: Change) -> String {
    match change {
        Change::Engulfed(cloud) => return format!("[is|are] caught in {}.", cloud.name),
        Change::Fell(terrain) => {
            return format!(
                "fall[s] into the {}!",
                if terrain == Terrain::Lava {
                    "lava"
                } else {
                    "water"
                }
            );
        }
        Change::Became(name) => return format!("turns into {}.", a(&monster(name))),
        Change::Breathed(bolt) => return format!("looses {}.", a(bolt.name)),
        Change::Began(status) => status_words(status).0,
        Change::Ended(status) => status_words(status).1,
        Change::Enchanted(enchantment) => enchantment_words(enchantment).0,
        Change::Disenchanted(enchantment) => enchantment_words(enchantment).1,
        Change::Branded(Brand::Flaming) | Change::Burned => "[is|are] burnt.",
        Change::Branded(Brand::Freezing) | Change::Chilled => "[is|are] frozen.",
        Change::Branded(Brand::Electrocution) => "[is|are] shaken by a huge spark.",
        Change::Branded(_) => "shrink[s] from the weapon's touch.",
        Change::Appeared => "appears.",
        Change::Blinked => "blink[s].",
        Change::Cast => "casts a spell.",
        Change::Died => "dies.",
        Change::Drained => "[is|are] drained of life.",
        Change::Exploded => "bursts!",
        Change::Fled => "turns to run.",
        Change::Gazed => "stares.",
        Change::Healed => "[is|are] healed.",
        Change::HeadLost => "loses a head.",
        Change::HeadsRegrown => "grows two more!",
        Change::Paralysed => "goes rigid.",
        Change::Rebuked => "shudders.",
        Change::Resisted => "resist[s].",
        Change::Shouted => "raises the alarm.",
        Change::Smitten => "[is|are] smitten.",
        Change::Split => "splits in two.",
        Change::Submerged => "goes under.",
        Change::Surfaced => "comes up.",
        Change::Teleported => "[vanishes|are suddenly elsewhere].",
        Change::Tormented => "[is|are] racked with pain.",
        Change::TurnedHostile => "turns on you.",
        Change::Unaffected => "[is|are] unharmed.",
        Change::Vanished => "goes up in smoke.",
        Change::Wasted => "waste[s] away a little.",
    }
    .into()
}

fn notice(notice: Notice) -> &'static str {
    match notice {
        Notice::BlankScroll => "The scroll is blank.",
        Notice::BlinkBlocked => "Something is already there. You are wrenched away!",
        Notice::Bumped => "You walk into the wall.",
        Notice::Butterflies => "The letters flutter off the page.",
        Notice::CursesLifted => "A weight lifts from your gear.",
        Notice::CursesShown => "You can tell what in your pack is cursed.",
        Notice::DoorClosed => "You close the door.",
        Notice::DoorEaten => "A door is eaten away.",
        Notice::DoorOpened => "You open the door.",
        Notice::Dug => "Rock crumbles away.",
        Notice::Fainted => "You faint from hunger!",
        Notice::FoodStolen => "Your stomach is suddenly emptier.",
        Notice::Hiccups => "You get hiccups. They pass.",
        Notice::HiddenThing => "Something is in the way.",
        Notice::LevitationFading => "You are starting to sink. Find solid ground!",
        Notice::MagicDrained => "Your magic drains away.",
        Notice::MagicRestored => "Magic floods into you.",
        Notice::MapForgotten => "You no longer know where you have been.",
        Notice::Mapped => "The shape of the level comes into your mind.",
        Notice::MappingFails => "No map can hold this place.",
        Notice::MemoryMuddled => "The spell is beyond you.",
        Notice::Muddled => "You are too confused, and garble the words.",
        Notice::Noise => "A great clang rolls down the passages.",
        Notice::NothingHappens => "Nothing seems to happen.",
        Notice::OrbTaken => {
            "A stair opens under your feet. All Hell knows what you have done: climb!"
        }
        Notice::PoisonEased => "The poison weakens.",
        Notice::Purified => "You feel clean through and through.",
        Notice::Quenched => "You are a little less thirsty.",
        Notice::Sated => "That was as good as a meal.",
        Notice::ScrambledOut => "You scramble out.",
        Notice::ScrollSurvives => "The scroll crumbles, thinks better of it, and is whole again.",
        Notice::ShadowWaves => "Your shadow waves at you.",
        Notice::ShoutHeard => "You hear a cry.",
        Notice::SmellOfRain => "For a moment you smell rain.",
        Notice::Sneeze => "Far away, somebody sneezes.",
        Notice::SwordSings => "Your sword bursts into song.",
        Notice::ToesTingle => "One of your toes tingles.",
        Notice::TrapsSensed => "You sense any traps nearby.",
        Notice::WandEmpty => "The wand is spent.",
        Notice::WhisperedNumber => "A voice whispers a number. It means nothing to you.",
    }
}

/// Why a command was not carried out.
pub fn refusal(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::AlreadyEquipped => "You are using that already.",
        Refusal::AlreadyKnown => "You know that spell already.",
        Refusal::BadTarget => "You cannot aim it there.",
        Refusal::Berserk => "You are too enraged for that.",
        Refusal::Cursed => "A curse holds it in place. You need a scroll of remove curse.",
        Refusal::CursedGloves => {
            "Your cursed gloves will not come off, so your rings cannot be changed."
        }
        Refusal::DoorBlocked => "Something is in the doorway.",
        Refusal::Floating => "You cannot reach the floor while you are aloft.",
        Refusal::GameOver => "The game is over.",
        Refusal::HandsFull => {
            "You cannot use a shield together with something that takes two hands."
        }
        Refusal::InUse => "Take it off first.",
        Refusal::LevelTooLow => "Your level is too low for that spell.",
        Refusal::NoDoor => "There is no such door there.",
        Refusal::NoGold => "You do not have enough gold.",
        Refusal::NoMagic => "You do not have enough magic.",
        Refusal::NoStairs => "There are no stairs here.",
        Refusal::NoSuchItem => "You have no such thing.",
        Refusal::NotEquipped => "You would have to be using it.",
        Refusal::NotNow => "You cannot do that now.",
        Refusal::NotWanted => "The shopkeeper will give you nothing for that.",
        Refusal::NothingHere => "There is nothing here.",
        Refusal::NothingToLearn => "You know all about that already.",
        Refusal::Overloaded => "You cannot climb with such a load. Drop something.",
        Refusal::PackFull => "Your pack has no room for another thing.",
        Refusal::RingsFull => "You wear two rings already. Take one off first, with R.",
        Refusal::Solid => "There is a wall in the way.",
        Refusal::TooFull => "You are too full to eat.",
        Refusal::TooHeavy => "That is too heavy for you.",
        Refusal::TooHungry => "You are too hungry to cast that.",
        Refusal::TooManySpells => "Your head will hold no more spells.",
        Refusal::UnderCloak => "Take off your cloak first, with T.",
        Refusal::UnknownSpell => "You do not have that spell.",
        Refusal::WrongItem => "That cannot be used in that way.",
    }
}
