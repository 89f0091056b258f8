//! Sizing up one enemy, from what examining it tells and from what its kind is known to do.

use super::{
    forecast::Attack,
    notes::stays_put,
    tempo::{self, Tempo},
    threat::{magic, melee, missiles, paralyses},
};
use crate::{
    Seen,
    content::*,
    rules::{Mind, Monster, Pos, Stat},
};

/// How many rounds of harm a run of paralysing stings is usually worth.
const STINGS: f32 = 1.5;

/// How often an enemy attacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounds {
    /// The mean in a turn.
    pub pace: f32,
    /// The most in the time of one of the player's blows, and the chance of that for the next blow.
    pub most: f32,
    pub surge: f32,
}

/// An enemy, in numbers. Time is in the player's turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foe {
    pub pos: Pos,
    pub in_view: bool,
    /// Where it is making for, if it is after the player.
    pub target: Option<Pos>,
    pub hp: f32,
    pub max_hp: f32,
    /// What it regains in a turn.
    pub heals: f32,
    /// Its steps in a turn, and the share of one that it may have saved up.
    pub speed: f32,
    pub energy: f32,
    /// When it could first strike.
    pub arrives: f32,
    /// Its mean harm in a turn, beside the player and from afar.
    pub melee: f32,
    pub ranged: f32,
    /// The points for what it takes for good in a turn beside the player.
    pub blight: f32,
    /// The share of the player's strength that it takes in such a turn.
    pub sap: f32,
    /// The size of one of its hits, which is how far luck can swing things.
    pub blow: f32,
    /// The most that it could do in a turn, and in how many hits.
    pub worst: f32,
    pub blows: i32,
    pub rounds: Rounds,
    /// The usual harm of a run of paralysing stings, from which there is no escape.
    pub chain: f32,
    /// How long it will do nothing.
    pub stunned: f32,
    /// What a cloud does to it in each turn beside the player.
    pub burn: f32,
    /// The player's best spell, missile and blow against it.
    pub attacks: [Attack; 3],
    /// The points for fighting it alone and rested.
    pub rematch: f32,
    /// Whether the player is invisible to it.
    pub blind: bool,
    pub asleep: bool,
    pub flies: bool,
    pub flits: bool,
    pub passes_doors: bool,
    pub eats_doors: bool,
}

impl Foe {
    pub fn new(seen: Seen, monster: &Monster, tempo: Tempo, cornered: bool) -> Self {
        let (me, species) = (seen.player(), monster.species());
        let pace = me.action_time() as f32 * if me.has(Status::Slow) { 2.0 } else { 1.0 }
            / if me.has(Status::Haste) { 2.0 } else { 1.0 };
        let actions = monster.speed() as f32 * pace / 100.0;
        let distance = me.pos().distance(monster.pos()) as f32;
        let blind = me.is_invisible() && !species.sees_invisible;
        let round = melee(seen, monster);
        let ((magic, bolt), (shot, missile)) = if blind {
            Default::default()
        } else {
            (magic(seen, monster), missiles(seen, monster))
        };
        let keen = match monster.mind() {
            _ if monster.is_confused() => 0.15,
            Mind::Fleeing if !cornered => 0.2,
            _ => 1.0,
        };
        // One that runs away still shoots and breathes.
        let alert = if monster.is_confused() || !species.templates.is_empty() {
            keen
        } else {
            1.0
        };
        let pause = if species.has(Special::Flits) {
            1.0
        } else {
            round.delay
        };
        let rounds = (actions * me.blow_time() as f32 / me.action_time() as f32 / pause - 0.02)
            .ceil()
            .max(1.0);

        Self {
            pos: monster.pos(),
            in_view: true,
            target: Some(me.pos()),
            hp: monster.hp() as f32,
            max_hp: monster.max_hp() as f32,
            heals: actions
                * if species.has(Special::DrainingGaze) {
                    2.5
                } else {
                    0.0
                }
                + actions
                    / if species.has(Special::Regenerates) {
                        1.0
                    } else {
                        17.0
                    },
            speed: if stays_put(species) { 0.0 } else { actions },
            energy: tempo.energy(),
            rounds: Rounds {
                pace: actions / pause,
                most: rounds,
                // The first round, with its lag, comes before any more.
                surge: 1.0
                    - tempo.opening(
                        tempo::gain(seen, monster, true) - ((rounds - 1.0) * pause * 10.0) as i32,
                    ),
            },
            arrives: (distance - 1.0) / actions.max(1.0),
            melee: actions * (keen * round.mean / round.delay + alert * magic),
            blight: keen * actions * round.blight / round.delay,
            sap: keen * actions * round.sap / me.stat(Stat::Strength).max(1) as f32,
            ranged: alert * actions * (shot + magic),
            blow: (0.55 * round.most / round.blows.max(1) as f32)
                .max(bolt)
                .max(missile),
            worst: rounds * round.most.max(1.8 * bolt),
            blows: rounds as i32 * round.blows.max(1),
            chain: if paralyses(seen, species) {
                STINGS * actions * round.mean
            } else {
                0.0
            },
            blind,
            asleep: monster.mind() == Mind::Asleep,
            flies: species.movement != Movement::Walks,
            flits: species.has(Special::Flits),
            passes_doors: monster.passes_doors(),
            eats_doors: species.has(Special::Devours),
            ..Self::default()
        }
    }
}
