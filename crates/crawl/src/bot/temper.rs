//! The habits in which the classes differ.
//!
//! A wizard pays for every fight in rest, and so in food. It carries little else, leaves a level early
//! and spends its magic freely. The rest can afford to stay and grow. The numbers were found by playing
//! thousands of games in which each was set high or low at random.

use crate::{content::Class, rules::Player};

pub struct Temper {
    /// By how much its experience level should lead the depth, from D:6 on.
    pub lead: i32,
    /// The share of its food that one level may take.
    pub stay: f32,
    /// With less food than this it stays to look for more.
    pub least_food: i32,
    /// How far it then walks to see new ground, before it tries the next level.
    pub last_steps: i32,
    /// With more food than this it hunts newcomers: to D:2, to D:5, to D:8 and below.
    pub spare_food: [i32; 4],
    /// The most food worth carrying.
    pub larder: f32,
    /// It rests in full with half of this much food, and less as that runs out.
    pub plenty: f32,
    /// The points for spending all of its food on spells.
    pub famine: f32,
    /// The share of its health with which it goes on at the first experience level.
    pub first_health: f32,
    /// The share of its magic below which it stops to rest.
    pub least_magic: f32,
    /// How many times better than a blow a spell or missile must be, to be counted on.
    pub edge: f32,
    /// The share of a fight's cost that is left after healing on the run.
    pub rematch: f32,
    /// The merit of armour once it has grown, against that of evasion, and of a point of shield.
    pub armour: f32,
    pub shield: f32,
    /// The worth of a first missile, and the share of that which each more has.
    pub missiles: (f32, f32),
    /// The same for weapons to throw.
    pub throwing: (f32, f32),
    /// The points for a gold piece that something would fetch.
    pub resale: f32,
    /// The gold, for each level of depth, that is kept for food.
    pub savings: i32,
    /// The appeal of an armoury, among the shops.
    pub armoury: i32,
}

const FIGHTER: Temper = Temper {
    lead: 5,
    stay: 0.7,
    least_food: 6000,
    last_steps: 12,
    spare_food: [11_000, 14_000, 38_000, 40_000],
    larder: 42_000.0,
    plenty: 32_000.0,
    famine: 220.0,
    first_health: 1.0,
    least_magic: 0.45,
    edge: 1.05,
    rematch: 0.85,
    armour: 1.35,
    shield: 3.3,
    missiles: (1.8, 0.955),
    throwing: (18.0, 0.9),
    resale: 0.6,
    savings: 0,
    armoury: 9,
};

const WIZARD: Temper = Temper {
    lead: 4,
    stay: 0.55,
    least_food: 3500,
    last_steps: 6,
    spare_food: [20_000, 23_000, 54_000, 57_000],
    larder: 50_000.0,
    plenty: 42_000.0,
    famine: 350.0,
    least_magic: 0.62,
    edge: 0.85,
    rematch: 0.8,
    armour: 0.85,
    shield: 2.8,
    missiles: (0.8, 0.947),
    throwing: (12.0, 0.55),
    resale: 0.4,
    savings: 8,
    armoury: 6,
    ..FIGHTER
};

const PRIEST: Temper = Temper {
    missiles: (0.5, 0.938),
    throwing: (18.0, 0.65),
    ..FIGHTER
};

const THIEF: Temper = Temper {
    lead: 6,
    stay: 0.8,
    last_steps: 15,
    spare_food: [16_000, 14_000, 28_000, 30_000],
    larder: 31_000.0,
    first_health: 0.88,
    rematch: 1.0,
    shield: 4.0,
    missiles: (5.0, 0.957),
    throwing: (20.0, 0.95),
    ..FIGHTER
};

impl Temper {
    pub fn of(me: &Player) -> &'static Self {
        match me.class() {
            Class::Fighter => &FIGHTER,
            Class::Wizard => &WIZARD,
            Class::Priest => &PRIEST,
            Class::Thief => &THIEF,
        }
    }
}
