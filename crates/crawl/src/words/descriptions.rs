//! What examining something tells the player.

use cresset_core::text::{capitalised, listed};

use super::{a, item};
use crate::{content::*, rules::*};

/// The name of a kind of ground.
pub fn terrain(terrain: Terrain, place: Place) -> &'static str {
    match terrain {
        Terrain::Rock => "a rock wall",
        Terrain::Stone => "a stone wall",
        Terrain::Metal => "a metal wall",
        Terrain::ClosedDoor => "a closed door",
        Terrain::OpenDoor => "an open door",
        Terrain::Floor => "the floor",
        Terrain::Water => "deep water",
        Terrain::Lava => "lava",
        Terrain::Stair if place.leads_up() => "stairs up",
        Terrain::Stair => "stairs down",
        Terrain::Gate => "a gate to Hell",
    }
}

/// What a kind of ground means for the player.
pub fn about_terrain(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Rock => "It can be dug through.",
        Terrain::Stone | Terrain::Metal => "Nothing digs through it.",
        Terrain::ClosedDoor => "Walk into it to open it. Most animals cannot.",
        Terrain::OpenDoor => "Close it with c. Most animals cannot open it again.",
        Terrain::Floor => "",
        Terrain::Water => "You may drown in it, the more so under a load.",
        Terrain::Lava => "It kills at once, unless you resist fire.",
        Terrain::Stair => "They go one way only, and nothing follows you.",
        Terrain::Gate => {
            "It leads to Dis, and five levels more to the Orb. There is no food there."
        }
    }
}

/// A few words each for whatever is unusual about a monster just now.
pub fn condition(monster: &Monster) -> Vec<String> {
    let mind = match monster.mind() {
        _ if monster.is_friendly() => Some("ally"),
        _ if !monster.is_threat() => Some("harmless"),
        Mind::Asleep => Some("asleep"),
        Mind::Fleeing => Some("fleeing"),
        Mind::Wandering | Mind::Hunting => None,
    };
    let effects = monster
        .enchantments()
        .filter_map(|enchantment| match enchantment {
            Enchantment::Slow => Some("slow"),
            Enchantment::Haste => Some("fast"),
            Enchantment::Confusion => Some("confused"),
            Enchantment::Invisible => Some("invisible"),
            Enchantment::Poison { .. } => Some("poisoned"),
            Enchantment::Summoned { .. } | Enchantment::Fear | Enchantment::Charmed => None,
        });
    let words = mind
        .into_iter()
        .chain(monster.is_paralysed().then_some("paralysed"))
        .chain(effects)
        .map(String::from);
    words
        .chain(monster.heads().map(|heads| format!("{heads} heads")))
        .collect()
}

fn span(roll: Roll, power: i32) -> String {
    match (roll.min(power), roll.max(power)) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}

fn bolt_figures(bolt: Bolt, power: i32) -> String {
    let damage =
        (bolt.damage.max(power) > 0).then(|| format!("damage {}", span(bolt.damage, power)));
    let blast = bolt
        .blast
        .map(|blast| format!("blast {}", span(blast, power)));
    [
        damage,
        blast,
        Some(format!("range {}", span(bolt.range, power))),
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<_>>()
    .join(", ")
}

/// What a spell does in this character's hands.
pub fn about_spell(spell: Spell, player: &Player) -> String {
    let power = player.power(spell);
    let figures = match (spell.bolt, spell) {
        (Some(bolt), _) => format!(" {}.", capitalised(&bolt_figures(bolt, power))),
        (_, Spell::LesserHealing | Spell::GreaterHealing) => {
            format!(" Heals {}.", span(spell.amount, power))
        }
        (_, Spell::Smiting | Spell::RepelUndead | Spell::HolyWord) => {
            format!(" Damage {}.", span(spell.amount, power))
        }
        _ => String::new(),
    };
    format!("{}{figures}", spell.about)
}

/// All that the player knows of an item, as one paragraph.
pub fn about_item(view: &ItemView) -> String {
    let base = match view.kind {
        None => match view.class {
            ItemClass::Potion => "Drink it to learn what it is. Most potions are good for you.",
            ItemClass::Scroll => "Read it to learn what it is. Most scrolls are useful.",
            ItemClass::Wand => "Zap it at a monster to learn what it is.",
            ItemClass::Ring => "It works when worn, but only identifying it tells you what it does. Some rings are cursed.",
            ItemClass::Book => "Read it to see its spells.",
            _ => "Wield it, with both hands free, and invoke it to learn what it is.",
        }
        .into(),
        Some(ItemKind::Weapon(weapon)) => match weapon.launches {
            Some(missile) => format!("Wield it to shoot {}s, for damage {}.", missile.name, missile.launched_damage),
            None => {
                let grip = [(weapon.grip == Grip::TwoHands, " It takes both hands."), (weapon.grip == Grip::TooHeavy, " It is too big for you."), (weapon.throws_well, " It throws well.")];
                let notes: String = grip.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note).collect();
                format!("Damage {}, accuracy {:+}, {:.1} turns a blow.{notes}", weapon.damage, weapon.accuracy, weapon.delay as f32 / 10.0)
            }
        },
        Some(ItemKind::Missile(missile)) => match Weapon::ALL.into_iter().find(|weapon| weapon.launches == Some(missile)) {
            Some(launcher) => format!("Damage {} thrown, or {} from {}.", missile.thrown_damage, missile.launched_damage, a(launcher.name)),
            None => format!("Damage {} thrown.", missile.thrown_damage),
        },
        Some(ItemKind::Armour(armour)) if armour.shield > 0 => format!("Shield {}. It blocks blows and missiles.", armour.shield),
        Some(ItemKind::Armour(armour)) if armour.evasion < 0 => format!("Armour {}, evasion {} (halved for fighters and priests).", armour.ac, armour.evasion),
        Some(ItemKind::Armour(armour)) => format!("Armour {}.", armour.ac),
        Some(ItemKind::Wand(wand)) => {
            let like = Spell::ALL.into_iter().find(|spell| spell.bolt == Some(wand.bolt)).map_or("", |spell| spell.row().about);
            format!("{like} {}.", capitalised(&bolt_figures(wand.bolt, WAND_POWER)))
        }
        Some(ItemKind::Food(food)) => format!("Food for about {} turns. It takes {} to eat.", food.nutrition / 4, food.turns),
        Some(ItemKind::Potion(potion)) => potion.about.into(),
        Some(ItemKind::Scroll(scroll)) => scroll.about.into(),
        Some(ItemKind::Ring(ring)) => format!("{} Food a turn {:+}.", ring.about, ring.food_per_turn),
        Some(ItemKind::Staff(staff)) => format!("{} It takes both hands.", staff.about),
        Some(ItemKind::Book(_)) => "Learn from it with M.".into(),
        Some(ItemKind::Gold) => "Spend it in the shops between levels, or keep it for your score.".into(),
        Some(ItemKind::Orb) => "What you came for. Carry it up and out of D:1.".into(),
    };
    let spells: Vec<String> = view
        .spells()
        .map(|spell| format!("{} ({})", spell.name, spell.level))
        .collect();
    let may_stick =
        matches!(view.class, ItemClass::Weapon | ItemClass::Armour) && view.cursed.is_none();
    let notes = [
        Some(base),
        view.unique.map(|unique| unique.about.into()),
        view.brand.map(|brand| brand.about.into()),
        (!spells.is_empty()).then(|| format!("Spells: {}.", spells.join(", "))),
        (view.cursed == Some(true)).then(|| "Once on, it will not come off.".into()),
        may_stick.then(|| {
            if view.ornament.is_some() {
                "It is enchanted, for good or ill."
            } else {
                "It could be cursed."
            }
            .into()
        }),
        (view.mass > 0).then(|| format!("Weight {}.", view.mass * view.count)),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn habit(special: Special) -> Option<&'static str> {
    Some(match special {
        Special::Blinks => "blinks",
        Special::BurnsOut => "adds 15-29 fire to its one blow",
        Special::Chills => "adds 5-14 cold to its blows",
        Special::Conjures => "summons imps",
        Special::Corrodes => "corrodes weapons and armour",
        Special::Curses => "curses its killer's pack",
        Special::Devours => "eats items and doors",
        Special::DrainingGaze => "drains magic at sight",
        Special::Explodes => "explodes for 0-42",
        Special::Flits => "darts away after each blow",
        Special::Invisible => "is invisible",
        Special::ManyHeaded => "grows heads when cut",
        Special::ParalysingGaze => "paralyses at sight",
        Special::Regenerates => "heals fast",
        Special::Rooted => "cannot move",
        Special::Shy => "moves only where you cannot see",
        Special::Torments => "casts torment and hellfire",
        Special::TrailsFlame => "leaves flames behind it",
        Special::Tunnels => "digs through rock",
        _ => return None,
    })
}

fn stings(sting: Sting) -> &'static str {
    match sting {
        Sting::Poison | Sting::StrongPoison => "poisons",
        Sting::NumbingPoison => "poisons and weakens",
        Sting::Paralysis => "paralyses",
        Sting::Rot => "rots flesh",
        Sting::Drain => "drains levels",
        Sting::Vitality => "drains maximum hit points",
        Sting::Weakness => "drains strength",
        Sting::Hunger => "steals food",
    }
}

fn spell_names(species: Species) -> Vec<String> {
    let slots = species.templates.iter().flat_map(|spells| {
        [
            spells.bolt,
            spells.enchantment,
            spells.own,
            spells.misc,
            spells.spare,
            spells.emergency,
        ]
    });
    let spells: std::collections::BTreeSet<MonsterSpell> = slots.flatten().collect();
    spells.into_iter().map(|spell| spell.name.into()).collect()
}

/// A monster's description and the true odds both ways, a paragraph to an entry.
pub fn about_monster(world: &World, monster: &Monster) -> Vec<String> {
    let (species, player) = (monster.species(), world.player());
    let pace = match monster.speed() {
        0 => "It does not act.".into(),
        10 => "It is as fast as you are.".into(),
        speed => format!(
            "It is {} than you: speed {speed} to your 10.",
            if speed > 10 { "faster" } else { "slower" }
        ),
    };
    let mut lines = vec![
        species.about.to_owned(),
        format!(
            "Hit points {} of {}, armour {}, evasion {}. {pace}",
            monster.hp(),
            monster.max_hp(),
            monster.ac(),
            monster.evasion()
        ),
    ];
    let (mine, theirs) = (world.odds_against(monster), world.odds_from(monster));
    let outlook = |odds: Odds, hp: i32| match odds.max_damage {
        0 => "cannot get through the armour.".into(),
        most => format!(
            "for up to {most} ({:.1} a round, misses included). That kills in about {} rounds, and in {} at the least.",
            odds.mean_damage,
            (hp as f32 / odds.mean_damage).ceil().clamp(1.0, 999.0),
            ((hp + most - 1) / most).max(1)
        ),
    };
    lines.push(format!(
        "You hit it {:.0}% of the time, {}",
        mine.to_hit * 100.0,
        outlook(mine, monster.hp())
    ));
    if theirs.blows > 0 {
        let blows = if theirs.blows > 1 {
            format!(" with each of {} blows", theirs.blows)
        } else {
            String::new()
        };
        lines.push(format!(
            "It hits you {:.0}% of the time{blows}, {}",
            theirs.to_hit * 100.0,
            outlook(theirs, player.hp())
        ));
    }
    let breath = species.breath.map(|bolt| {
        format!(
            "looses {} ({})",
            a(bolt.name),
            bolt_figures(bolt, monster.power())
        )
    });
    let ways = [
        (species.movement != Movement::Walks, "flies"),
        (species.sees_invisible, "sees the invisible"),
        (species.habitat != Habitat::Land, "cannot come ashore"),
        (species.holiness == Holiness::Undead, "is undead"),
        (species.holiness == Holiness::Demon, "is a demon"),
        (species.fire == Resistance::Vulnerable, "fears fire"),
        (species.cold == Resistance::Vulnerable, "fears cold"),
    ];
    let true_of = |facts: &[(bool, &str)]| -> Vec<String> {
        facts
            .iter()
            .filter(|fact| fact.0)
            .map(|fact| fact.1.to_owned())
            .collect()
    };
    let habits = species.sting.map(stings).into_iter().chain(
        species
            .specials
            .iter()
            .filter_map(|&special| habit(special)),
    );
    let resists = [
        (species.fire > Resistance::Normal, "fire"),
        (species.cold > Resistance::Normal, "cold"),
        (species.resists_poison, "poison"),
        (
            species
                .magic_resistance
                .is_none_or(|resistance| resistance >= 80),
            "enchantment",
        ),
    ];
    let facts = [
        (
            "It",
            habits
                .map(String::from)
                .chain(breath)
                .chain(true_of(&ways))
                .collect(),
        ),
        ("It resists", true_of(&resists)),
        ("Its kind may cast", spell_names(species)),
        (
            "It has",
            world.gear_of(monster).map(|gear| item(&gear)).collect(),
        ),
    ];
    lines.extend(
        facts
            .iter()
            .filter(|(_, things)| !things.is_empty())
            .map(|(lead, things)| format!("{lead} {}.", listed(things))),
    );
    lines
}
