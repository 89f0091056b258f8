//! What a member carries, and the stock items that can be added.

use cresset_poolrad::{Character, Edit, Item, ItemEdit, MOST_ITEMS, Pick, tables::TEMPLATES};
use egui::{Grid, Label, ScrollArea, TextEdit, Ui};

use super::form::{Form, heading};

pub(super) fn show(ui: &mut Ui, who: &Character, search: &mut String, form: &mut Form) {
    heading(ui, who);
    let (count, load) = (who.items().len(), who.encumbrance());
    ui.weak(format!(
        "{count} of {MOST_ITEMS} items, load {load}, movement {}, AC {}, THAC0 {}, damage {}",
        who.movement(),
        who.ac(),
        who.thac0(),
        who.damage()
    ));
    ui.add_space(8.0);
    if count > 0 {
        Grid::new("items")
            .striped(true)
            .spacing([12.0, 5.0])
            .show(ui, |ui| {
                for title in ["Readied", "Item", "Count", "Charges", "Weight", "Value", ""] {
                    ui.strong(title);
                }
                ui.end_row();
                for (place, item) in (1..).zip(who.items()) {
                    item_row(ui, place, item, form);
                    ui.end_row();
                }
            });
        ui.add_space(12.0);
    }
    stock(ui, search, count < MOST_ITEMS, form);
}

fn item_row(ui: &mut Ui, place: usize, item: &Item, form: &mut Form) {
    let (name, edit) = (item.name(), |edit| Edit::Item(Pick::Number(place), edit));
    form.tick(
        ui,
        "",
        &format!("Ready {name}"),
        item.is_readied(),
        |ready| edit(ItemEdit::Ready(ready)),
    );
    let label = ui.label(&name);
    if !item.spells().is_empty() {
        label.on_hover_text(item.spells().join(", "));
    }
    form.number(
        ui,
        &format!("Count of {name}"),
        item.count().max(1),
        1..=255,
        |count| edit(ItemEdit::Count(count)),
    );
    match item.charges() {
        Some(charges) => form.number(
            ui,
            &format!("Charges of {name}"),
            charges,
            1..=255,
            |left| edit(ItemEdit::Charges(left)),
        ),
        None => drop(ui.label("")),
    }
    ui.label(item.weight().to_string());
    ui.label(item.value().to_string());
    ui.horizontal(|ui| {
        let actions = [
            ("Remove", true, ItemEdit::Remove),
            ("Identify", !item.is_identified(), ItemEdit::Identify),
            ("Uncurse", item.is_cursed(), ItemEdit::Uncurse),
        ];
        for (verb, _, action) in actions.into_iter().filter(|&(_, offered, _)| offered) {
            form.button(ui, verb, &format!("{verb} {name}"), true, || edit(action));
        }
    });
}

fn stock(ui: &mut Ui, search: &mut String, has_room: bool, form: &mut Form) {
    ui.horizontal(|ui| {
        ui.strong("Add an item");
        ui.add(
            TextEdit::singleline(search)
                .hint_text("Search")
                .desired_width(220.0),
        )
        .accessible_name("Search items");
    });
    let words = search.to_lowercase();
    let found: Vec<_> = TEMPLATES
        .iter()
        .filter(|item| {
            words
                .split_whitespace()
                .all(|word| item.name.to_lowercase().contains(word))
        })
        .collect();
    if found.is_empty() {
        ui.weak("No stock item has that in its name.");
    }
    let height =
        ui.spacing().interact_size.y.max(
            ui.text_style_height(&egui::TextStyle::Button) + 2.0 * ui.spacing().button_padding.y,
        );
    let list = ScrollArea::vertical()
        .id_salt("stock")
        .min_scrolled_height(180.0)
        .max_height(ui.available_height() - 20.0)
        .auto_shrink([false, true]);
    list.show_rows(ui, height, found.len(), |ui, rows| {
        for &item in &found[rows] {
            ui.horizontal(|ui| {
                form.button(ui, "Add", &format!("Add {}", item.name), has_room, || {
                    Edit::AddItem(item)
                });
                ui.add(Label::new(&item.name));
                ui.weak(format!("{} gold", item.value));
            });
        }
    });
}
