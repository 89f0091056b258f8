//! Widgets that show a value and ask for an edit.

use std::{fmt::Display, ops::RangeInclusive};

use cresset_poolrad::Edit;
use egui::{
    Button, Checkbox, ComboBox, DragValue, Id, Response, RichText, Ui, emath::Numeric, vec2,
};

/// An edit that the user has asked for.
pub(super) struct Request {
    pub edit: Edit,
    /// The field that is being dragged or typed in.
    pub widget: Option<Id>,
    /// It is for the whole party, and not the chosen member.
    pub everyone: bool,
}

/// Gathers a frame's requests. Each widget has a `name`, which is what a screen reader calls it.
#[derive(Default)]
pub(super) struct Form {
    pub requests: Vec<Request>,
}

impl Form {
    pub fn ask(&mut self, edit: Edit) {
        self.requests.push(Request {
            edit,
            widget: None,
            everyone: false,
        });
    }

    /// Asks for an edit as a field is dragged or typed in.
    pub fn ask_from(&mut self, field: &Response, edit: Edit) {
        self.requests.push(Request {
            edit,
            widget: Some(field.id),
            everyone: false,
        });
    }

    pub fn button(
        &mut self,
        ui: &mut Ui,
        text: &str,
        name: &str,
        enabled: bool,
        edit: impl FnOnce() -> Edit,
    ) {
        if ui
            .add_enabled(enabled, Button::new(text))
            .accessible_name(name)
            .clicked()
        {
            self.ask(edit());
        }
    }

    pub fn number<N: Numeric>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: N,
        range: RangeInclusive<N>,
        edit: impl FnOnce(N) -> Edit,
    ) {
        let mut new = value;
        let speed = ((range.end().to_f64() - range.start().to_f64()) / 400.0).clamp(0.05, 5.0);
        // An odd value in a save is shown as it is, and changed only when the user changes it.
        let field = DragValue::new(&mut new)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(speed)
            .min_size(vec2(64.0, 0.0));
        let field = ui.add(field).accessible_name(name);
        if field.changed() && new != value {
            self.ask_from(&field, edit(new));
        }
    }

    pub fn tick(
        &mut self,
        ui: &mut Ui,
        text: &str,
        name: &str,
        mut on: bool,
        edit: impl FnOnce(bool) -> Edit,
    ) {
        if ui
            .add(Checkbox::new(&mut on, text))
            .accessible_name(name)
            .changed()
        {
            self.ask(edit(on));
        }
    }

    pub fn choice<T: Copy + PartialEq + Display>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: Option<T>,
        options: &[T],
        edit: impl Fn(T) -> Edit,
    ) {
        let shown = value.map_or("unknown".to_owned(), |value| value.to_string());
        let list = ComboBox::from_id_salt(name)
            .selected_text(shown)
            .height(320.0)
            .show_ui(ui, |ui| {
                for &option in options {
                    if ui
                        .selectable_label(value == Some(option), option.to_string())
                        .clicked()
                    {
                        self.ask(edit(option));
                    }
                }
            });
        list.response.accessible_name(name);
    }
}

/// A titled grid.
pub(super) fn section(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.add_space(8.0);
        ui.label(RichText::new(title).strong());
        egui::Grid::new(title)
            .min_col_width(76.0)
            .spacing([12.0, 5.0])
            .show(ui, rows);
    });
}

/// A row of such a grid.
pub(super) fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.weak(label);
    ui.horizontal(contents);
    ui.end_row();
}

/// Whose page it is.
pub(super) fn heading(ui: &mut Ui, who: &cresset_poolrad::Character) {
    ui.horizontal(|ui| {
        ui.heading(RichText::new(who.name()).strong());
        ui.weak(format!(
            "{}{}",
            who.title(),
            if who.is_npc() { ", NPC" } else { "" }
        ));
    });
}
