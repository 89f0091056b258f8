//! The session's menu, and its help.

use cresset_core::session::Folds;
use cresset_store::{Action, Choice, Play, Settings};
use egui::{Button, Context, Ui, vec2};

use crate::widgets::{dialog, first, in_view, key_table};

/// Every action in one place, so that the keyboard reaches them all. `preferences` is set if the
/// player asks for the settings.
pub fn menu(
    ctx: &Context,
    play: &Play,
    settings: &Settings,
    folds: &mut Folds,
    preferences: &mut bool,
) -> Option<Choice> {
    let (choice, dismissed) = dialog(ctx, &play.title, 340.0, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let mut chosen = None;
        for (at, answer) in play.menu(settings).answers.into_iter().enumerate() {
            let label = match answer.choice {
                Choice::Do(Action::Leave) => {
                    *preferences = in_view(line(ui, "Settings", "")).clicked();
                    answer.label
                }
                Choice::Do(action) => label(action, play, settings),
                _ => answer.label,
            };
            let button = line(ui, &label, &answer.detail);
            if (if at == 0 {
                first(button)
            } else {
                in_view(button)
            })
            .clicked()
            {
                chosen = Some(answer.choice);
            }
        }
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            for panel in play.session.scene().panels() {
                if in_view(ui.checkbox(&mut folds.is_open(&panel), &panel.title)).changed() {
                    folds.toggle(&panel.title);
                }
            }
        });
        chosen
    });
    choice.or((dismissed || *preferences).then_some(Choice::Close))
}

fn line(ui: &mut Ui, label: &str, detail: &str) -> egui::Response {
    let button = Button::new(label)
        .shortcut_text(detail)
        .min_size(vec2(ui.available_width(), 26.0));
    ui.add(button).accessible_name(label)
}

/// What an action's button says at present.
pub fn label(action: Action, play: &Play, settings: &Settings) -> String {
    match action {
        Action::Panels if settings.panels => "Hide panels".into(),
        Action::Panels => "Show panels".into(),
        _ => play.label(action, settings),
    }
}

pub fn help(ctx: &Context, play: &Play, settings: &Settings) -> Option<Choice> {
    let mut session: Vec<_> = play
        .actions()
        .map(|action| (settings.hotkey(action).to_string(), action.label()))
        .collect();
    session.push(("Alt-Up Alt-Down".into(), "Scroll the panels"));
    let ((), dismissed) = dialog(ctx, "Help", 820.0, |ui| {
        let scroll = |key, by: f32| {
            if ui.input(|input| input.key_pressed(key)) {
                by
            } else {
                0.0
            }
        };
        let keys = [
            (egui::Key::ArrowUp, 40.0),
            (egui::Key::ArrowDown, -40.0),
            (egui::Key::PageUp, 400.0),
            (egui::Key::PageDown, -400.0),
        ];
        ui.scroll_with_delta(vec2(
            0.0,
            keys.into_iter().map(|(key, by)| scroll(key, by)).sum(),
        ));
        ui.columns_const(|[left, right]| {
            key_table(left, "In the game", play.help(settings));
            key_table(right, "Cresset", session);
        });
    });
    dismissed.then_some(Choice::Close)
}
