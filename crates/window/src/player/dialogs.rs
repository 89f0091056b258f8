//! The session's menu, and its help.

use cresset_core::{
    Typing,
    session::{Folds, Suggestions},
};
use cresset_store::{Action, Play, Restart, Settings};
use egui::{Button, Context, RichText, vec2};
use strum::VariantArray;

use crate::widgets::{dialog, first, in_view};

/// What a dialog over a game comes to.
#[derive(Clone)]
pub enum Choice {
    Close,
    Do(Action),
    Undo,
    Restart(Restart),
    Preferences,
}

/// Every action in one place, so that the keyboard reaches them all.
pub fn menu(ctx: &Context, play: &Play, settings: &Settings, folds: &mut Folds) -> Option<Choice> {
    let mut items = vec![(
        "Back to the game".to_owned(),
        "Esc".to_owned(),
        Choice::Close,
    )];
    let item = |action: Action| {
        (
            label(action, play, settings),
            settings.hotkey(action).to_string(),
            Choice::Do(action),
        )
    };
    items.extend(
        Action::VARIANTS
            .iter()
            .copied()
            .filter(|&action| {
                play.offers(action) && !matches!(action, Action::Menu | Action::Leave)
            })
            .map(item),
    );
    items.push(("Settings".into(), String::new(), Choice::Preferences));
    items.extend(play.is_kept().then(|| {
        (
            "New game".into(),
            "keeps this one as a save".into(),
            Choice::Restart(Restart::New),
        )
    }));
    items.push(item(Action::Leave));
    let (choice, dismissed) = dialog(ctx, &play.title, 340.0, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let mut chosen = None;
        for (at, (label, key, choice)) in items.into_iter().enumerate() {
            let button = ui
                .add(
                    Button::new(&label)
                        .shortcut_text(key)
                        .min_size(vec2(ui.available_width(), 26.0)),
                )
                .accessible_name(label);
            chosen = (if at == 0 {
                first(button)
            } else {
                in_view(button)
            })
            .clicked()
            .then_some(choice)
            .or(chosen);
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
    choice.or(dismissed.then_some(Choice::Close))
}

/// What an action's button says at present.
pub fn label(action: Action, play: &Play, settings: &Settings) -> String {
    match action {
        Action::Speed => format!("Speed: {}", play.speed),
        Action::Mute if settings.mute => "Unmute".into(),
        Action::Panels if settings.panels => "Hide panels".into(),
        Action::Panels => "Show panels".into(),
        _ => action.label().into(),
    }
}

pub fn help(ctx: &Context, play: &Play, settings: &Settings) -> Option<Choice> {
    let mut game = settings.help(play.system(), &play.session.game().controls());
    if play.session.game().about().typing == Typing::Lines {
        game.extend(Suggestions::HELP.map(|(key, help)| (key.to_owned(), help)));
    }
    let offered = Action::VARIANTS
        .iter()
        .filter(|&&action| play.offers(action));
    let mut session: Vec<_> = offered
        .map(|&action| (settings.hotkey(action).to_string(), action.label()))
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
            for (ui, title, keys) in [(left, "In the game", game), (right, "Cresset", session)] {
                ui.weak(title);
                egui::Grid::new(title)
                    .num_columns(2)
                    .spacing([16.0, 2.0])
                    .show(ui, |ui| {
                        for (key, help) in keys {
                            ui.label(
                                RichText::new(key)
                                    .monospace()
                                    .color(ui.visuals().hyperlink_color),
                            );
                            ui.add(egui::Label::new(help).wrap());
                            ui.end_row();
                        }
                    });
            }
        });
    });
    dismissed.then_some(Choice::Close)
}
