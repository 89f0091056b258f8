//! The dialog of save slots.

use cresset_store::{Play, ago, sentence};
use egui::{Align, Context, Layout, RichText, Sense, TextEdit, Ui, vec2};

use crate::widgets::{Thumbnail, dialog, first, in_view};

/// The dialog.
pub struct Slots {
    name: String,
    slots: Vec<Row>,
    /// The slot whose Delete has been pressed once.
    doomed: Option<String>,
}

struct Row {
    name: String,
    detail: String,
    thumbnail: Option<Thumbnail>,
}

enum Choice {
    Save(String),
    Load(String),
    Delete(String),
}

impl Slots {
    pub fn new(ctx: &Context, play: &Play) -> Self {
        let row = |slot: cresset_store::Slot| match slot.contents {
            Ok(file) => Row {
                name: slot.name,
                detail: ago(file.at),
                thumbnail: Some(Thumbnail::load(ctx, &file.thumbnail)),
            },
            Err(error) => Row {
                name: slot.name,
                detail: sentence(&error),
                thumbnail: None,
            },
        };
        Self {
            name: String::new(),
            slots: play.slots().into_iter().map(row).collect(),
            doomed: None,
        }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ctx: &Context, play: &mut Play) -> bool {
        let saving = play.has_second_chances();
        let (choice, dismissed) = dialog(ctx, "Saves", 580.0, |ui| {
            let mut choice = None;
            if saving {
                choice = self.new_slot(ui);
            } else {
                ui.label("This game saves itself as you play. Games that you set aside for a new one are listed here.");
            }
            for row in &self.slots {
                ui.separator();
                choice = ui
                    .push_id(&row.name, |ui| {
                        row.show(ui, saving, self.doomed.as_ref() == Some(&row.name))
                    })
                    .inner
                    .or(choice);
            }
            choice
        });
        match choice {
            None => return !dismissed,
            Some(Choice::Save(name)) => play.save(Some(&name)),
            Some(Choice::Load(name)) => play.load(Some(&name)),
            Some(Choice::Delete(name)) => {
                if self.doomed.replace(name.clone()).as_ref() == Some(&name) {
                    play.delete_slot(&name);
                    *self = Self::new(ctx, play);
                }
                return true;
            }
        }
        false
    }

    fn new_slot(&mut self, ui: &mut Ui) -> Option<Choice> {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name)
                .hint_text("A name for this moment")
                .margin(4.0)
                .desired_width(ui.available_width() - 110.0);
            let field = ui.add(field).accessible_name("Name");
            let entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            first(field);
            let name = self.name.trim();
            let taken = self.slots.iter().any(|row| row.name == name.to_lowercase());
            let clicked = ui
                .add_enabled(
                    !name.is_empty(),
                    egui::Button::new(if taken { "Replace" } else { "Save" }),
                )
                .clicked();
            ((clicked || entered) && !name.is_empty()).then(|| Choice::Save(name.to_owned()))
        });
        row.inner
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, saving: bool, doomed: bool) -> Option<Choice> {
        let row = ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(160.0, 92.0), Sense::hover());
            self.thumbnail
                .iter()
                .for_each(|thumbnail| thumbnail.paint(ui, rect));
            ui.add_space(6.0);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(RichText::new(&self.name).strong().size(16.0));
                ui.weak(&self.detail);
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    let mut button =
                        |shown: bool, label: &str| shown && in_view(ui.button(label)).clicked();
                    let load = button(self.thumbnail.is_some(), "Load")
                        .then_some(Choice::Load as fn(_) -> _);
                    let save = button(saving, "Save over").then_some(Choice::Save as fn(_) -> _);
                    let delete = button(true, if doomed { "Really delete" } else { "Delete" })
                        .then_some(Choice::Delete as fn(_) -> _);
                    load.or(save)
                        .or(delete)
                        .map(|choice| choice(self.name.clone()))
                })
            })
        });
        row.inner.inner.inner
    }
}
