//! Each brand, in the hands of the player and of monsters.

use super::*;

#[derive(Clone, Copy, Debug)]
enum Duel {
    PlayerOnMonster,
    MonsterOnMonster,
    MonsterOnPlayer,
}

/// Forty blows with a long sword. Returns the world, the victim and the damage done.
fn duel(duel: Duel, brand: Option<Brand>, species: Species) -> (World, Who, i32) {
    let mut w = hall(5);
    let sword = Item {
        brand,
        plus: 3,
        ..weapon(Weapon::LongSword)
    };
    w.gain_experience(1_000_000);
    let (target, orc) = (
        w.dummy(species, BESIDE),
        w.dummy(Species::OrcWarrior, HERE.offset(0, 1)),
    );
    w.m(orc).weapon = Some(sword);
    w.don(sword);
    let victim = if matches!(duel, Duel::MonsterOnPlayer) {
        Who::Player
    } else {
        Who::Monster(target)
    };
    let before = *w.health_mut(victim).0;
    for _ in 0..40 {
        match duel {
            _ if !w.is_alive(victim) => {}
            Duel::PlayerOnMonster => _ = w.player_attacks(target),
            _ => w.monster_attacks(orc, victim),
        }
    }
    let damage = before - *w.health_mut(victim).0;
    (w, victim, damage)
}

fn weapon_brand_works(brand: Brand, how: Duel) -> bool {
    let on_player = matches!(how, Duel::MonsterOnPlayer);
    let bites = |species| {
        duel(how, Some(brand), species)
            .0
            .saw(Change::Branded(brand))
    };
    let adds =
        |species| bites(species) && duel(how, Some(brand), species).2 > duel(how, None, species).2;
    let only = |prey, other| {
        if on_player {
            !bites(prey)
        } else {
            adds(prey) && !bites(other)
        }
    };
    let (w, victim, _) = duel(how, Some(brand), Species::Yak);
    match brand {
        Brand::Flaming => adds(Species::Yak) && (on_player || !bites(Species::RedDevil)),
        Brand::Freezing => adds(Species::Yak) && (on_player || !bites(Species::IceBeast)),
        Brand::HolyWrath => {
            only(Species::Wight, Species::Yak) && only(Species::HairyDevil, Species::Yak)
        }
        Brand::OrcSlaying => only(Species::Orc, Species::Yak),
        Brand::Electrocution => {
            let sparks = w
                .events
                .iter()
                .filter(|event| {
                    matches!(
                        event,
                        Event::Changed {
                            change: Change::Branded(_),
                            ..
                        }
                    )
                })
                .count();
            sparks == 3 && (on_player || !bites(Species::GiantEyeball))
        }
        Brand::Venom => match victim {
            Who::Player => w.player.has(Status::Poison),
            Who::Monster(id) => w.level.monsters[id].enchantments().count() == 1,
        },
        Brand::Draining => {
            w.saw(Change::Drained)
                && (on_player
                    || !duel(how, Some(brand), Species::Wight)
                        .0
                        .saw(Change::Drained))
        }
        Brand::Protection => {
            w.player.ac() == 3 && w.level.monsters.at(HERE.offset(0, 1)).unwrap().ac() == 3
        }
        _ => false,
    }
}

fn armour_brand_works(brand: Brand) -> bool {
    let bare = hall(0);
    let mut w = bare.clone();
    let piece = Item {
        brand: Some(brand),
        ..armour(brand.fits[0])
    };
    w.don(piece);
    let orc = w.dummy(Species::Orc, NEAR);
    w.m(orc).armour = Some(piece);
    let both_resist = |w: &World, element| {
        w.resists(Who::Player, element)
            && w.resists(Who::Monster(orc), element)
            && !bare.resists(Who::Player, element)
    };
    let adds = |w: &World, stat| w.player.stat(stat) == bare.player.stat(stat) + 3;
    match brand {
        Brand::Running => {
            let energy = w.m(orc).energy;
            w.run(Command::Move(Dir::West)).m(orc).energy == energy + 6
        }
        Brand::FireResistance => both_resist(&w, Element::Fire),
        Brand::ColdResistance => both_resist(&w, Element::Cold),
        Brand::PoisonResistance => both_resist(&w, Element::Poison),
        Brand::SeeInvisible => {
            w.m(orc).enchant(Enchantment::Invisible);
            w.monster_at(NEAR).is_some()
        }
        Brand::Invisibility => w.player.is_invisible() && w.player.food == bare.player.food - 11,
        Brand::Strength => adds(&w, Stat::Strength),
        Brand::Dexterity => adds(&w, Stat::Dexterity),
        Brand::Intelligence => adds(&w, Stat::Intelligence),
        Brand::Ponderousness => {
            (w.player.action_time(), w.player.evasion(), w.m(orc).speed()) == (12, 4, 8)
        }
        Brand::Levitation => w.player.is_levitating() && !w.can_reach_floor(),
        Brand::MagicResistance => {
            w.player.magic_resistance() == bare.player.magic_resistance() + 20
                && w.m(orc).magic_resistance() == Some(23)
        }
        Brand::Flaming
        | Brand::Freezing
        | Brand::HolyWrath
        | Brand::Electrocution
        | Brand::OrcSlaying
        | Brand::Venom
        | Brand::Protection
        | Brand::Draining => false,
    }
}

#[test]
fn every_brand_works_whoever_has_it() {
    for brand in Brand::ALL {
        if brand.fits.is_empty() {
            for how in [
                Duel::PlayerOnMonster,
                Duel::MonsterOnMonster,
                Duel::MonsterOnPlayer,
            ] {
                assert!(weapon_brand_works(brand, how), "{brand:?}, {how:?}");
            }
        } else {
            assert!(armour_brand_works(brand), "{brand:?}");
        }
    }
}
