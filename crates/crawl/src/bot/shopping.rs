//! What to do on a landing: which shop, and what to sell, have identified and buy.

use super::{chores, pack::Pack, temper::Temper, worth};
use crate::{
    Seen,
    content::*,
    rules::{Command, Place, Ware},
};

pub fn shop(seen: Seen, pack: &Pack) -> Command {
    let Some(shop) = seen.shop() else {
        let best = seen
            .shop_signs()
            .enumerate()
            .max_by_key(|&(_, kind)| appeal(seen, pack, kind));
        return best.map_or(Command::Leave, |(index, _)| Command::Enter(index));
    };
    let gold = seen.player().gold();
    // Gold has no other use, so the more there is, the less each piece need fetch.
    let bargain = if seen.landing() >= Some(Place::DIS) {
        0.0
    } else {
        180.0 / (gold + 400) as f32
    };
    let sale = chores::spares(seen, pack).find(|&(slot, item, _)| {
        let lots = (item.count / worth::lot(item).count) as f32;
        item.class != ItemClass::Food
            && seen.offer_for(slot).is_some_and(|offer| {
                worth::in_use(seen, pack, item, Some(slot)) / lots <= 0.5 * bargain * offer as f32
            })
    });
    if let Some((slot, ..)) = sale {
        return Command::Sell(slot);
    }
    let value = |ware: &Ware| {
        let lot = worth::lot(&ware.item());
        // Food may be on sale further down.
        let kept = if lot.class == ItemClass::Food || seen.landing() >= Some(Place::DIS) {
            0
        } else {
            Temper::of(seen.player()).savings * i32::from(seen.place().progress())
        };
        if ware.price + kept <= gold && chores::wants(seen, pack, &lot) {
            let is_spent = matches!(
                lot.class,
                ItemClass::Potion | ItemClass::Scroll | ItemClass::Wand
            );
            worth::in_use(seen, pack, &lot, None) * if is_spent { 4.0 } else { 1.0 }
                - bargain * ware.price as f32
        } else {
            0.0
        }
    };
    let purchases = shop
        .wares
        .iter()
        .enumerate()
        .map(|(index, ware)| (Command::Buy(index), value(ware)));
    let fee = seen.appraisal_fee().filter(|&fee| fee <= gold);
    let appraisal = pack
        .most_mysterious(seen)
        .zip(fee)
        .filter(|&((_, interest), _)| interest > 1)
        .map(|((slot, interest), fee)| {
            (
                Command::Appraise(slot),
                interest as f32 - bargain * fee as f32,
            )
        });
    purchases
        .chain(appraisal)
        .filter(|&(_, value)| value > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(Command::Leave, |(command, _)| command)
}

fn appeal(seen: Seen, pack: &Pack, kind: ShopKind) -> i32 {
    let me = seen.player();
    match kind {
        ShopKind::Pantry if me.food() + pack.nutrition < (30_000 + 50 * me.gold()).min(48_000) => 9,
        ShopKind::CuriosityShop
            if me.gold() > 15 * (6 + i32::from(seen.place().progress())) + 150 =>
        {
            6
        }
        ShopKind::Armoury => Temper::of(me).armoury,
        ShopKind::Scriptorium => {
            if me.class() == Class::Wizard
                || (me.class() == Class::Priest
                    && !me.spells().contains(&Spell::ConjureFlame)
                    && me.gold() > 8 * (6 + i32::from(seen.place().progress())))
            {
                9
            } else {
                4
            }
        }
        ShopKind::Apothecary => 5,
        ShopKind::Smithy => {
            if seen.place().progress() < 8 && me.class() != Class::Wizard {
                6
            } else {
                3
            }
        }
        ShopKind::CuriosityShop => 2,
        ShopKind::Pantry => 1,
    }
}
