//! The monster table.

use cresset_realm::{formats::Monsters, world::World};
use egui::{DragValue, Grid, ScrollArea, TextEdit, Ui, vec2};

use super::capitals;

const HEADINGS: [&str; 11] = [
    "Level",
    "Name",
    "Plural",
    "Hit dice",
    "Damage",
    "To hit",
    "Special attack",
    "Element",
    "Spell",
    "Spell damage",
    "Targets",
];
const LEGEND: &str = "Elements: Fire, Ice, Lightning, Radiation, Undead, M psychic, Poison, Acid, \
                      Z regenerates. Negative spell damage is turns of paralysis.";
/// No dungeon level reaches past row 25, so a longer table is not worth drawing in full.
const MOST_ROWS: usize = 100;

pub fn show(ui: &mut Ui, world: &mut World) {
    let Some(filed) = &mut world.monsters else {
        return;
    };
    let mut table = Monsters::clone(filed);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("monsters").striped(true).show(ui, |ui| {
            for heading in HEADINGS {
                ui.strong(heading);
            }
            ui.end_row();
            for (row, monster) in table.0.iter_mut().enumerate().take(MOST_ROWS) {
                let name = |column: usize| format!("{} {}", HEADINGS[column], row + 1);
                let text = |ui: &mut Ui, column, text: &mut String, width| {
                    capitals(ui, &name(column), text, |text| {
                        TextEdit::singleline(text)
                            .min_size(vec2(width, 0.0))
                            .desired_width(width)
                    });
                };
                let number = |ui: &mut Ui, column, value: &mut i32| {
                    let field = DragValue::new(value)
                        .range(-9999..=9999)
                        .clamp_existing_to_range(false);
                    ui.add(field.speed(0.2)).accessible_name(name(column));
                };
                let levels: Vec<String> = Monsters::levels(row).iter().map(u8::to_string).collect();
                ui.label(levels.join(", "));
                text(ui, 1, &mut monster.name, 160.0);
                text(ui, 2, &mut monster.plural, 120.0);
                number(ui, 3, &mut monster.hit_dice);
                number(ui, 4, &mut monster.damage);
                number(ui, 5, &mut monster.to_hit);
                text(ui, 6, &mut monster.special_attack, 160.0);
                text(ui, 7, &mut monster.element, 40.0);
                text(ui, 8, &mut monster.spell, 150.0);
                number(ui, 9, &mut monster.spell_damage);
                number(ui, 10, &mut monster.spell_targets);
                ui.end_row();
            }
        });
        if ui
            .button("Add monster")
            .on_hover_text("A copy of the last one")
            .clicked()
        {
            table.0.extend(table.0.last().cloned());
        }
        ui.weak(LEGEND);
    });
    if table != **filed {
        *filed.edit() = table;
    }
}
