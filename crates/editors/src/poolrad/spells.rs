//! The spell book, and how many of each spell are memorised.

use cresset_poolrad::{
    Calling, Character, Edit, Pick,
    tables::{SPELLS, Spell},
};
use egui::{Grid, RichText, Ui};

use super::form::{Form, heading};

pub(super) fn show(ui: &mut Ui, who: &Character, form: &mut Form) {
    heading(ui, who);
    let classes: Vec<_> = [Calling::Cleric, Calling::MagicUser]
        .into_iter()
        .filter(|&class| who.level(class) > 0)
        .collect();
    if classes.is_empty() {
        ui.weak(format!("A {} casts no spells.", who.class()));
        return;
    }
    ui.weak("A tick puts a spell in the book. The figure is how many are memorised.");
    ui.horizontal(|ui| {
        form.button(
            ui,
            "Learn all that can be cast",
            "Learn all that can be cast",
            true,
            || Edit::Learn(Pick::All),
        );
        let waiting = who.memorised().iter().any(|held| held.pending);
        form.button(
            ui,
            "Finish memorising",
            "Finish memorising",
            waiting,
            || Edit::Rest,
        );
    });
    let levels = classes
        .into_iter()
        .flat_map(|class| (1..=3).map(move |level| (class, level)));
    let (castable, beyond): (Vec<_>, Vec<_>) =
        levels.partition(|&(class, level)| who.slots(class, level) > 0);
    let levels = [castable, beyond].concat();
    for pair in levels.chunks(if ui.available_width() > 680.0 { 2 } else { 1 }) {
        ui.add_space(8.0);
        ui.horizontal_top(|ui| {
            for &(class, level) in pair {
                ui.vertical(|ui| spell_level(ui, who, class, level, form));
                ui.add_space(20.0);
            }
        });
    }
}

fn spell_level(ui: &mut Ui, who: &Character, class: Calling, level: u8, form: &mut Form) {
    let (used, slots) = (who.slots_used(class, level), who.slots(class, level));
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{class}, level {level}")).strong());
        ui.weak(if slots > 0 {
            format!("{used} of {slots} memorised")
        } else {
            "cannot be cast yet".to_owned()
        });
    });
    Grid::new((class as u8, level))
        .striped(true)
        .min_col_width(0.0)
        .show(ui, |ui| {
            for spell in SPELLS
                .iter()
                .filter(|spell| (spell.class, spell.level) == (class, level))
            {
                spell_row(ui, who, spell, used < slots, form);
                ui.end_row();
            }
        });
}

fn spell_row(ui: &mut Ui, who: &Character, spell: &Spell, has_room: bool, form: &mut Form) {
    let (name, pick, known) = (
        &spell.name,
        || Pick::Number(spell.id.into()),
        who.knows(spell),
    );
    let held = who
        .memorised()
        .iter()
        .filter(|held| held.id == spell.id)
        .count();
    ui.horizontal(|ui| {
        ui.set_min_width(225.0);
        form.tick(ui, name, &format!("Know {name}"), known, |know| {
            if know {
                Edit::Learn(pick())
            } else {
                Edit::Forget(pick())
            }
        });
    });
    form.button(ui, "−", &format!("Unmemorise {name}"), held > 0, || {
        Edit::Unmemorise(pick())
    });
    let count = RichText::new(held.to_string());
    ui.label(if held > 0 {
        count.strong()
    } else {
        count.weak()
    });
    form.button(
        ui,
        "+",
        &format!("Memorise {name}"),
        known && has_room,
        || Edit::Memorise(pick()),
    );
}
