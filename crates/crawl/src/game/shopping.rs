//! The screens of a landing and a shop.

use cresset_core::{Ink, text::capitalised};

use super::{
    listing::{Listing, Row},
    menus::{Choice, Menu, Verb, letter},
    run::Run,
};
use crate::{
    content::ItemClass,
    rules::{Command, Ware},
    words,
};

impl Run {
    pub fn shop_listing(&self) -> Listing {
        let (world, gold) = (&self.world, self.world.player().gold());
        let onward = world.landing().map_or(String::new(), |place| {
            format!(
                "Go on to {}",
                if place.is_labyrinth() {
                    "the next level".into()
                } else {
                    place.to_string()
                }
            )
        });
        let onward = Row::keyed('>', onward, Ink::LightGrey).choosing(Choice::Do(Command::Leave));
        let footer = "Press a key, or use the arrows and Return. * shows your pack.";
        let Some(shop) = world.shop() else {
            let mut rows = Row::paragraph(
                "The two are bitter rivals: go into one, and the other will bar its door. Either will buy from you and identify things.",
                Ink::LightGrey,
            );
            rows.push(Row::blank());
            rows.extend(world.shop_signs().enumerate().filter_map(|(i, kind)| {
                Some(
                    Row::keyed(
                        letter(i)?,
                        format!("{:<16}{}", capitalised(kind.name), kind.about),
                        Ink::White,
                    )
                    .choosing(Choice::Do(Command::Enter(i))),
                )
            }));
            rows.push(onward);
            return Listing::new(format!("A landing. You have {gold} gold."), rows, footer);
        };
        let ware_row = |(i, ware): (usize, &Ware)| {
            let item = ware.item();
            let each = if item.count > 1 && item.class != ItemClass::Missile {
                " (each)"
            } else {
                ""
            };
            let text = format!(
                "{:>5}  {} {}{each}",
                ware.price,
                item.class.glyph,
                words::item(&item)
            );
            Some(
                Row::keyed(
                    letter(i)?,
                    text,
                    if ware.price <= gold {
                        Ink::White
                    } else {
                        Ink::DarkGrey
                    },
                )
                .detailed(self.detail(&item))
                .choosing(Choice::Do(Command::Buy(i))),
            )
        };
        let mut rows: Vec<Row> = shop.wares.iter().enumerate().filter_map(ware_row).collect();
        rows.extend([
            Row::blank(),
            Row::keyed('$', "Sell something", Ink::White)
                .choosing(Choice::Open(Menu::Pack(Verb::Sell)))
                .detailed("An identified thing fetches more."),
            Row::keyed(
                '!',
                format!(
                    "Have something identified, for {} gold",
                    world.appraisal_fee().unwrap_or(0)
                ),
                Ink::White,
            )
            .choosing(Choice::Open(Menu::Pack(Verb::Appraise))),
            onward,
        ]);
        Listing::new(
            format!("The {}. You have {gold} gold.", shop.kind.name),
            rows,
            footer,
        )
    }
}
