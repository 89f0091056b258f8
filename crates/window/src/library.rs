//! The library: games to go on with, games to start, and what else Cresset opens.

use std::path::PathBuf;

use cresset_core::{BuiltIn, System, text::printable};
use cresset_store::{Entry, Library, Target, ago};
use egui::{Align, Context, Layout, Modifiers, Response, RichText, Sense, Ui, UiBuilder, vec2};

use crate::{
    Texture,
    app::{Errand, Outcome},
    style::{self, serif},
    widgets::{Thumbnail, first, flat, in_view},
};

/// The widest that the page is set.
const PAGE: f32 = 1160.0;
/// How many finished games are offered to watch.
const RECORDINGS: usize = 6;

/// The library's page.
pub struct Shelf {
    going: Vec<Going>,
    built_in: Vec<BuiltIn>,
    recordings: Vec<PathBuf>,
    systems: Vec<System>,
    emblem: Texture,
}

struct Going {
    entry: Entry,
    when: String,
    thumbnail: Thumbnail,
}

/// One of the cards under "Play".
enum Game<'a> {
    Going(&'a Going),
    Fresh(&'a BuiltIn),
}

impl Shelf {
    pub fn new(ctx: &Context, library: &Library) -> Self {
        let going = |game: cresset_store::InProgress| Going {
            entry: game.entry,
            when: ago(game.latest.at),
            thumbnail: Thumbnail::load(ctx, &game.latest.thumbnail),
        };
        let in_progress = library.in_progress();
        let built_in = library.unstarted(&in_progress);
        let going = in_progress.into_iter().map(going).collect();
        let recordings = library
            .home
            .recordings()
            .into_iter()
            .take(RECORDINGS)
            .collect();
        Self {
            going,
            built_in,
            recordings,
            systems: library.systems().to_vec(),
            emblem: Texture::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, covered: bool) -> Option<Outcome> {
        let page = egui::CentralPanel::no_frame()
            .frame(egui::Frame::NONE.fill(ui.visuals().extreme_bg_color))
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .id_salt("library")
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        let margin = ((ui.available_width() - PAGE) / 2.0).round().max(28.0);
                        ui.scope_builder(
                            UiBuilder::new().max_rect(ui.max_rect().shrink2(vec2(margin, 0.0))),
                            |ui| {
                                ui.style_mut().interaction.selectable_labels = false;
                                ui.add_space(22.0);
                                let outcome = self
                                    .masthead(ui)
                                    .or(self.games(ui, covered))
                                    .or(self.finished(ui));
                                section(ui, "What Cresset opens");
                                cards(ui, &self.systems, 330.0, system);
                                ui.add_space(8.0);
                                outcome
                            },
                        )
                    })
            });
        let open =
            !covered && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, egui::Key::O));
        page.inner
            .inner
            .inner
            .or(open.then_some(Outcome::OpenDialog))
    }

    fn masthead(&mut self, ui: &mut Ui) -> Option<Outcome> {
        let row = ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::hover());
            self.emblem.paint(ui, &style::emblem(), Some(0), rect);
            ui.label(RichText::new("Cresset").font(serif(32.0)).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let settings = in_view(ui.button("Settings"))
                    .clicked()
                    .then_some(Outcome::Preferences);
                let open = in_view(ui.button("Open…"))
                    .on_hover_text("Ctrl-O")
                    .clicked()
                    .then_some(Outcome::OpenDialog);
                if ui.available_width() > 380.0 {
                    ui.weak("Drop a file, several disks or a folder here, or");
                }
                settings.or(open)
            })
        });
        row.inner.inner
    }

    fn games(&self, ui: &mut Ui, covered: bool) -> Option<Outcome> {
        section(ui, "Play");
        let games: Vec<Game> = self
            .going
            .iter()
            .map(Game::Going)
            .chain(self.built_in.iter().map(Game::Fresh))
            .collect();
        let (mut chosen, mut focus) = (None, !covered);
        cards(ui, &games, 250.0, |ui, game| {
            let card = game.show(ui);
            if (if std::mem::take(&mut focus) {
                first(card)
            } else {
                in_view(card)
            })
            .clicked()
            {
                chosen = Some(Outcome::Go(Errand::Open(game.target())));
            }
        });
        chosen
    }

    fn finished(&self, ui: &mut Ui) -> Option<Outcome> {
        if !self.recordings.is_empty() {
            section(ui, "Watch a finished game");
        }
        let name = |path: &PathBuf| {
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let row = ui.horizontal_wrapped(|ui| {
            self.recordings
                .iter()
                .filter(|path| in_view(ui.add(flat(format!("▶ {}", name(path))))).clicked())
                .last()
        });
        row.inner
            .map(|path| Outcome::Go(Errand::Open(Target::Files(vec![path.clone()]))))
    }
}

impl Game<'_> {
    fn target(&self) -> Target {
        match self {
            Self::Going(going) => going.entry.target(),
            Self::Fresh(game) => Target::BuiltIn(game.name.to_owned()),
        }
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let (title, verb, detail) = match self {
            Self::Going(going) => (
                printable(&going.entry.title),
                "Continue",
                format!("Last played {}", going.when),
            ),
            Self::Fresh(game) => (game.title.into(), "Play", "Built in".to_owned()),
        };
        let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            let look = *ui.style().interact(&ui.response());
            let lit = ui.response().hovered() || ui.response().has_focus();
            let frame = card_frame(ui);
            (if lit {
                frame.stroke(egui::Stroke::new(1.0, look.bg_stroke.color))
            } else {
                frame
            })
            .show(ui, |ui| {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 136.0), Sense::hover());
                match self {
                    Self::Going(going) => going.thumbnail.paint(ui, rect),
                    Self::Fresh(game) => {
                        ui.painter()
                            .rect_filled(rect, 4.0, ui.visuals().extreme_bg_color);
                        let words = ui.painter().layout(
                            game.summary.to_owned(),
                            serif(14.0),
                            ui.visuals().text_color(),
                            rect.width() - 28.0,
                        );
                        ui.painter_at(rect).galley(
                            rect.center() - words.size() / 2.0,
                            words,
                            ui.visuals().text_color(),
                        );
                    }
                }
                ui.add_space(4.0);
                ui.add(
                    egui::Label::new(RichText::new(title.as_ref()).font(serif(17.0)).strong())
                        .truncate(),
                );
                ui.horizontal(|ui| {
                    ui.weak(detail);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.colored_label(ui.visuals().hyperlink_color, verb)
                    });
                });
            });
        });
        card.response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{verb} {title}"))
        });
        card.response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

fn system(ui: &mut Ui, system: &System) {
    card_frame(ui).show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), 112.0));
        ui.label(RichText::new(system.name).font(serif(17.0)).strong());
        ui.label(system.summary);
        ui.weak(format!("Needs: {}", system.needs));
        match system.offered_at {
            Some(place) if place.starts_with("https://") => drop(in_view(
                ui.hyperlink_to(place.trim_start_matches("https://"), place),
            )),
            Some(place) => drop(ui.weak(place)),
            None => {}
        }
    });
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(14.0);
    ui.label(RichText::new(title).size(15.0).weak());
}

fn card_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::NONE
        .fill(ui.visuals().panel_fill)
        .stroke(ui.visuals().widgets.noninteractive.bg_stroke)
        .corner_radius(8)
        .inner_margin(12)
}

/// Sets cards in as many equal columns as fit.
fn cards<T>(ui: &mut Ui, things: &[T], least_width: f32, mut card: impl FnMut(&mut Ui, &T)) {
    let count = ((ui.available_width() / least_width) as usize).max(1);
    ui.spacing_mut().item_spacing.x = 14.0;
    for row in things.chunks(count) {
        ui.columns(count, |columns| {
            for (ui, thing) in columns.iter_mut().zip(row) {
                ui.with_layout(Layout::top_down(Align::Min), |ui| card(ui, thing));
            }
        });
        ui.add_space(9.0);
    }
}
