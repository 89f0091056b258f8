//! The party, in marching order.

use cresset_poolrad::{Character, Condition, Edit, Save};
use egui::{Align2, Button, Rect, ScrollArea, TextStyle, Ui, pos2, vec2};

use super::form::{Form, Request};

pub(super) fn show(ui: &mut Ui, save: &Save, chosen: &mut usize, form: &mut Form) {
    ui.strong("Party");
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (place, count) = (*chosen + 1, save.party().len());
        for (index, who) in save.party().iter().enumerate() {
            if card(ui, who, index == *chosen) {
                *chosen = index;
            }
        }
        ui.add_space(6.0);
        if save.world().is_some() {
            ui.horizontal(|ui| {
                form.button(ui, "Move up", "Move up", place > 1, || {
                    Edit::Position(place - 1)
                });
                form.button(ui, "Move down", "Move down", place < count, || {
                    Edit::Position(place + 1)
                });
            });
        }
        let heal = ui
            .button("Heal the party")
            .on_hover_text("Restores hit points, condition and drained levels, and cures ailments");
        if heal.clicked() {
            form.requests.push(Request {
                edit: Edit::Heal,
                widget: None,
                everyone: true,
            });
        }
    });
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, who: &Character, chosen: bool) -> bool {
    let button = Button::selectable(chosen, "").min_size(vec2(ui.available_width(), 56.0));
    let response = ui
        .add(button)
        .accessible_name(format!("Choose {}", who.name()));
    let (rect, visuals) = (response.rect.shrink2(vec2(9.0, 6.0)), ui.visuals());
    let painter = ui.painter_at(response.rect.shrink(2.0));
    let [body, small] = [TextStyle::Body, TextStyle::Small].map(|style| style.resolve(ui.style()));
    let (health, ink) = match who.condition() {
        Some(condition) if condition != Condition::Okay => {
            (condition.to_string(), visuals.warn_fg_color)
        }
        _ => (
            format!("{}/{}", who.hp(), who.max_hp()),
            visuals.text_color(),
        ),
    };
    painter.text(
        rect.left_top(),
        Align2::LEFT_TOP,
        who.name(),
        body,
        visuals.strong_text_color(),
    );
    painter.text(
        rect.right_top() + vec2(0.0, 2.0),
        Align2::RIGHT_TOP,
        health,
        small.clone(),
        ink,
    );
    painter.text(
        rect.left_top() + vec2(0.0, 19.0),
        Align2::LEFT_TOP,
        who.title(),
        small,
        visuals.weak_text_color(),
    );
    let bar = Rect::from_min_max(pos2(rect.left(), rect.bottom() - 4.0), rect.right_bottom());
    let part = (f32::from(who.hp()) / f32::from(who.max_hp().max(1))).min(1.0);
    painter.rect_filled(bar, 2.0, visuals.widgets.hovered.bg_fill);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * part),
        2.0,
        visuals.hyperlink_color,
    );
    response.clicked()
}
