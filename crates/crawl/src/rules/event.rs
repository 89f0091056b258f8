//! What the rules report. The wording is elsewhere.

use serde::{Deserialize, Serialize};

use super::{Burden, Enchantment, Hunger, ItemView, Name, Place, Pos, Slot, Stat, Terrain};
use crate::content::*;

/// Someone as the player perceives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// The player.
    You,
    /// A monster in view.
    Monster(Name),
    /// A monster that is invisible or out of view.
    Unseen,
}

/// Something in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projectile {
    /// Magic or breath.
    Bolt(Bolt),
    /// Something thrown or shot.
    Item(ItemView),
}

/// What did the harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A monster's blow.
    Blow(Name),
    /// A monster's missile, spell, breath or explosion.
    Shot(Name),
    /// The player's own doing.
    Own,
    /// Standing in a cloud.
    Cloud(Cloud),
    /// Stepping on a trap.
    Trap(Trap),
    /// Poison in the blood.
    Poison,
    /// Rotting flesh.
    Rot,
    /// No food.
    Starvation,
    /// Falling into water.
    Drowning,
    /// Falling into lava.
    Lava,
    /// A stat fell to 0.
    StatGone(Stat),
    /// Death's Door ran out.
    Deadline,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Out of the dungeon with the Orb.
    Won,
    /// Out of the dungeon without it.
    Escaped,
    /// The player gave up.
    Quit,
    /// Death.
    Died(Cause),
}

/// Something that happened to one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says what happened")]
pub enum Change {
    Began(Status),
    Ended(Status),
    Enchanted(Enchantment),
    Disenchanted(Enchantment),
    Branded(Brand),
    Engulfed(Cloud),
    Fell(Terrain),
    Became(Name),
    Breathed(Bolt),
    Appeared,
    Blinked,
    Burned,
    Cast,
    Chilled,
    Died,
    Drained,
    Exploded,
    Fled,
    Gazed,
    Healed,
    HeadLost,
    HeadsRegrown,
    Paralysed,
    Rebuked,
    Resisted,
    Shouted,
    Smitten,
    Split,
    Submerged,
    Surfaced,
    Teleported,
    Tormented,
    TurnedHostile,
    Unaffected,
    Vanished,
    Wasted,
}

/// An event that has no details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[allow(missing_docs, reason = "each name says what happened")]
pub enum Notice {
    BlankScroll,
    BlinkBlocked,
    Bumped,
    Butterflies,
    CursesLifted,
    CursesShown,
    DoorClosed,
    DoorEaten,
    DoorOpened,
    Dug,
    Fainted,
    FoodStolen,
    Hiccups,
    HiddenThing,
    LevitationFading,
    MagicDrained,
    MagicRestored,
    MapForgotten,
    Mapped,
    MappingFails,
    MemoryMuddled,
    Muddled,
    Noise,
    NothingHappens,
    OrbTaken,
    PoisonEased,
    Purified,
    Quenched,
    Sated,
    ScrambledOut,
    ScrollSurvives,
    ShadowWaves,
    ShoutHeard,
    SmellOfRain,
    Sneeze,
    SwordSings,
    ToesTingle,
    TrapsSensed,
    WandEmpty,
    WhisperedNumber,
}

/// Something that the player noticed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum Event {
    /// A melee blow landed. The damage may be 0.
    Hit {
        attacker: Actor,
        defender: Actor,
        damage: i32,
    },
    /// A melee blow missed.
    Missed { attacker: Actor, defender: Actor },
    /// The player's shield stopped a blow.
    Blocked { attacker: Actor },
    /// Someone threw or shot an item.
    Threw { who: Actor, item: ItemView },
    /// Something flew over these cells, as far as they are in view.
    Flew {
        projectile: Projectile,
        path: Vec<Pos>,
    },
    /// It hit.
    Struck {
        projectile: Projectile,
        who: Actor,
        damage: i32,
    },
    /// It missed.
    Dodged { projectile: Projectile, who: Actor },
    /// The player's shield stopped it.
    Deflected(Projectile),
    /// A 3x3 explosion.
    Blast { centre: Pos, element: Element },
    /// A cloud was conjured.
    CloudMade(Cloud),
    /// Something happened to someone.
    Changed { who: Actor, change: Change },
    /// The player killed a monster.
    Killed(Actor),
    /// A trap went off. A trap that shoots may miss.
    Trapped { who: Actor, trap: Trap, hit: bool },
    /// A monster picked something up.
    Took { who: Actor, item: ItemView },
    /// A monster ate something.
    Devoured { who: Actor, item: ItemView },
    /// The player changed places with an ally.
    Swapped(Actor),
    /// An item or gold came into the pack; `item` is the whole stack as it now is.
    Got { slot: Option<Slot>, item: ItemView },
    /// The player dropped something.
    Dropped(ItemView),
    /// The player put something on or took it in hand.
    Equipped { slot: Slot, item: ItemView },
    /// The player took something off or put it away.
    Removed(ItemView),
    /// The player ate, drank, read or zapped something.
    Used(ItemView),
    /// The player cast a spell.
    Cast(Spell),
    /// Using an item showed what its kind is.
    Recognised(ItemView),
    /// All of an item became known.
    Identified { slot: Slot, item: ItemView },
    /// Fire, cold, spores, decay or rough use destroyed part of the pack.
    Ruined { item: ItemView, element: Element },
    /// An item's plus changed.
    Altered { item: ItemView, by: i32 },
    /// An item was cursed, or proved to be.
    Cursed(ItemView),
    /// A spell was memorised.
    SpellLearned(Spell),
    /// A priest was given a spell.
    SpellGranted(Spell),
    /// A spell was forgotten.
    SpellForgotten(Spell),
    /// The player rose to this level.
    LevelGained(i32),
    /// The player fell to this level.
    LevelLost(i32),
    /// A stat rose or fell.
    StatChanged { stat: Stat, by: i32 },
    /// The player is now this hungry.
    Hunger(Hunger),
    /// The player is now this laden.
    Burden(Burden),
    /// The player reached a landing with shops.
    Landing,
    /// Gold was paid.
    Paid(i32),
    /// Something was sold.
    Sold { item: ItemView, price: i32 },
    /// The player reached a level.
    Arrived(Place),
    /// Anything else.
    Notice(Notice),
    /// The game is over. Nothing follows.
    Ended(Fate),
}

impl Event {
    pub(super) fn is_noticed(&self) -> bool {
        match *self {
            Self::Hit {
                attacker, defender, ..
            }
            | Self::Missed { attacker, defender } => {
                attacker != Actor::Unseen || defender != Actor::Unseen
            }
            Self::Threw { who, .. }
            | Self::Struck { who, .. }
            | Self::Dodged { who, .. }
            | Self::Changed { who, .. }
            | Self::Trapped { who, .. }
            | Self::Took { who, .. }
            | Self::Devoured { who, .. } => who != Actor::Unseen,
            Self::Flew { ref path, .. } => !path.is_empty(),
            _ => true,
        }
    }
}

impl From<Notice> for Event {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}
