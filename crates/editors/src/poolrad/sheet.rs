//! The character sheet.

use cresset_poolrad::{
    Ability, Alignment, Character, Coin, Condition, Edit, Pick, Race, Sex, tables::EFFECTS,
};
use egui::{ComboBox, TextEdit, Ui};

use super::form::{Form, heading, row, section};

pub(super) fn show(ui: &mut Ui, who: &Character, form: &mut Form) {
    heading(ui, who);
    ui.spacing_mut().combo_width = 152.0;
    let narrow = ui.available_width() < 690.0;
    let standing = |ui: &mut Ui, form: &mut Form| {
        levels(ui, who, form);
        figures(ui, who);
    };
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        column(ui, |ui| {
            identity(ui, who, form);
            health(ui, who, form);
            effects(ui, who, form);
        });
        column(ui, |ui| {
            abilities(ui, who, form);
            money(ui, who, form);
            if narrow {
                standing(ui, form);
            }
        });
        if !narrow {
            column(ui, |ui| standing(ui, form));
        }
    });
    ui.add_space(8.0);
    for finding in who.findings() {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("{}: {}", finding.severity, finding.text),
        );
    }
}

fn column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        contents(ui);
    });
}

fn identity(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Who", |ui| {
        row(ui, "Name", |ui| name(ui, who, form));
        row(ui, "Race", |ui| {
            form.choice(ui, "Set race", who.race(), &Race::ALL[1..], Edit::Race)
        });
        row(ui, "Sex", |ui| {
            form.choice(ui, "Set sex", who.sex(), Sex::ALL, Edit::Sex)
        });
        row(ui, "Alignment", |ui| {
            form.choice(
                ui,
                "Set alignment",
                who.alignment(),
                Alignment::ALL,
                Edit::Alignment,
            )
        });
        row(ui, "Age", |ui| {
            form.number(ui, "Set age", who.age(), 1..=2000, Edit::Age)
        });
    });
}

/// What is being typed is kept apart from the save, since it may not yet be a name.
fn name(ui: &mut Ui, who: &Character, form: &mut Form) {
    let id = ui.scope_id().with("name");
    let typing = ui.memory(|memory| memory.has_focus(id));
    let mut text = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| typing)
        .unwrap_or_else(|| who.name());
    let field = ui
        .add(
            TextEdit::singleline(&mut text)
                .id(id)
                .char_limit(15)
                .desired_width(152.0),
        )
        .accessible_name("Set name");
    if field.changed() && !text.trim().is_empty() {
        form.ask_from(&field, Edit::Name(text.clone()));
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}

fn health(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Health", |ui| {
        row(ui, "Hit points", |ui| {
            form.number(ui, "Set hit points", who.hp(), 0..=who.max_hp(), Edit::Hp);
            ui.weak("of");
            form.number(
                ui,
                "Set maximum hit points",
                who.max_hp(),
                1..=255,
                Edit::MaxHp,
            );
        });
        row(ui, "Condition", |ui| {
            form.choice(
                ui,
                "Set condition",
                who.condition(),
                Condition::ALL,
                Edit::Condition,
            )
        });
        row(ui, "Combat", |ui| {
            form.tick(ui, "Quick", "Quick", who.is_quick(), Edit::Quick)
        });
        if who.levels_drained() > 0 {
            row(ui, "Drained", |ui| {
                drop(ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("{} levels", who.levels_drained()),
                ))
            });
        }
    });
}

fn effects(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Effects", |ui| {
        if who.effects().is_empty() {
            ui.weak("None");
        }
        for effect in who.effects() {
            ui.horizontal(|ui| {
                let remove = || Edit::RemoveEffect(Pick::Number(effect.id().into()));
                form.button(ui, "×", &format!("Remove {}", effect.name()), true, remove);
                ui.label(effect.describe());
            });
            ui.end_row();
        }
    });
    let list = ComboBox::from_id_salt("effect")
        .selected_text("Add an effect")
        .width(240.0)
        .height(300.0)
        .show_ui(ui, |ui| {
            for effect in EFFECTS.iter() {
                if ui.selectable_label(false, &effect.name).clicked() {
                    form.ask(Edit::AddEffect(effect.id, 0));
                }
            }
        });
    list.response.accessible_name("Add an effect");
}

fn abilities(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Abilities", |ui| {
        for &ability in Ability::ALL {
            row(ui, &ability.to_string(), |ui| {
                let score = who.ability(ability);
                form.number(ui, &format!("Set {ability}"), score, 3..=25, |score| {
                    Edit::Ability(ability, score)
                });
                if ability == Ability::Strength {
                    ui.add_enabled_ui(score == 18, |ui| {
                        ui.weak("/");
                        form.number(
                            ui,
                            "Set STR percentile",
                            who.percentile(),
                            0..=100,
                            Edit::Percentile,
                        );
                    });
                }
            });
        }
    });
}

fn money(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Money", |ui| {
        for &coin in Coin::ALL {
            row(
                ui,
                &cresset_core::text::capitalised(&coin.to_string()),
                |ui| {
                    form.number(
                        ui,
                        &format!("Set {coin}"),
                        who.money(coin),
                        0..=32_767,
                        |amount| Edit::Money(coin, amount),
                    );
                },
            );
        }
    });
}

fn levels(ui: &mut Ui, who: &Character, form: &mut Form) {
    section(ui, "Levels", |ui| {
        for (calling, level) in who.levels() {
            row(ui, &calling.to_string(), |ui| {
                let range = 1..=calling.cap().unwrap_or(level);
                form.number(ui, &format!("Set {calling} level"), level, range, |level| {
                    Edit::Level(Some(calling), level)
                });
            });
        }
        row(ui, "Experience", |ui| {
            form.number(
                ui,
                "Set experience",
                who.experience(),
                0..=9_999_999,
                Edit::Experience,
            )
        });
    });
}

fn figures(ui: &mut Ui, who: &Character) {
    let figure = |ui: &mut Ui, label: &str, value: &dyn ToString| {
        ui.weak(label);
        ui.label(value.to_string());
        ui.end_row();
    };
    section(ui, "Worked out", |ui| {
        figure(ui, "AC", &who.ac());
        figure(ui, "THAC0", &who.thac0());
        figure(ui, "Damage", &who.damage());
        figure(ui, "Movement", &who.movement());
        figure(ui, "Load", &who.encumbrance());
    });
    section(ui, "Saving throws", |ui| {
        for (label, roll) in ["Poison", "Petrify", "Wands", "Breath", "Spells"]
            .into_iter()
            .zip(who.saves())
        {
            figure(ui, label, roll);
        }
    });
}
