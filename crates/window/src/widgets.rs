//! Pieces that several screens are made of.

use std::time::Duration;

use cresset_core::session::Timeline;
use cresset_store::{Choice, Question, clock};
use egui::{
    Align, Button, Color32, ColorImage, Context, Id, Layout, Margin, Rect, Response, RichText,
    TextureHandle, TextureOptions, Ui, pos2, vec2,
};

/// The bar at the top of a game or an editor. Returns whether its way back was clicked.
pub fn top_bar(ui: &mut Ui, back: &str, title: &str, right_to_left: impl FnOnce(&mut Ui)) -> bool {
    let bar = egui::Panel::top("top bar")
        .frame(bar_frame(ui))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                let leave = ui.add(flat(format!("‹ {back}"))).clicked();
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    right_to_left(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(RichText::new(title).strong()).truncate())
                    });
                });
                leave
            })
        });
    bar.inner.inner
}

pub fn bar_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 6))
}

/// A button that shows its edges only under the pointer.
pub fn flat<'a>(label: impl Into<egui::WidgetText>) -> Button<'a> {
    Button::new(label.into()).frame_when_inactive(false)
}

/// A dialog over everything. Returns what its contents return, and whether it was dismissed.
pub fn dialog<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let frame = egui::Frame::popup(&ctx.global_style())
        .inner_margin(20)
        .corner_radius(8);
    let shown = egui::Modal::new(Id::unique(("dialog", title)))
        .frame(frame)
        .show(ctx, |ui| {
            let room = ctx.content_rect().size() - vec2(80.0, 130.0);
            ui.set_width(width.min(room.x));
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(RichText::new(title).strong());
            egui::ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y)
                .show(ui, contents)
                .inner
        });
    let dismissed = shown.should_close();
    (shown.inner, dismissed)
}

/// Gives a widget the keyboard if nothing else has it, so that Enter and the arrows work at once.
pub fn first(response: Response) -> Response {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    in_view(response)
}

/// Scrolls to a widget when the keyboard reaches it.
pub fn in_view(response: Response) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

/// A question with a row of answers, the first of which Return gives.
pub fn ask<T: Clone>(
    ctx: &Context,
    title: &str,
    text: &str,
    answers: &[(&str, T)],
    dismissal: T,
) -> Option<T> {
    let (chosen, dismissed) = dialog(ctx, title, 480.0, |ui| {
        ui.label(text);
        ui.add_space(4.0);
        let buttons = |ui: &mut Ui| {
            answers
                .iter()
                .map(|(label, _)| ui.button(*label))
                .collect::<Vec<_>>()
        };
        let buttons = ui.horizontal_wrapped(buttons).inner;
        buttons.first().cloned().map(first);
        buttons.iter().position(Response::clicked)
    });
    chosen
        .map(|at| answers[at].1.clone())
        .or(dismissed.then_some(dismissal))
}

/// Puts one of the session's questions. Dismissing it gives [`Choice::Close`].
pub fn put(ctx: &Context, question: &Question) -> Option<Choice> {
    let answers = question.answers.iter();
    let answers: Vec<_> = answers
        .map(|answer| (&*answer.label, answer.choice.clone()))
        .collect();
    ask(
        ctx,
        &question.title,
        &question.text,
        &answers,
        Choice::Close,
    )
}

/// Keys, and what each does.
pub fn key_table(ui: &mut Ui, title: &str, keys: Vec<(String, &str)>) {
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

/// A slider that fills the room along a timeline, with the step and the time played. Returns where it was dragged.
pub fn timeline(ui: &mut Ui, timeline: &Timeline, mut step: usize) -> Option<usize> {
    // Padded, so that the slider keeps its length while it is dragged.
    let digits = timeline.end().to_string().len();
    let times = format!(
        "{step:>digits$}/{} {:>7}",
        timeline.end(),
        clock(timeline.played(step))
    );
    ui.label(RichText::new(times).monospace().weak());
    ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(40.0);
    let slider = egui::Slider::new(&mut step, 0..=timeline.end())
        .show_value(false)
        .smart_aim(false);
    ui.add(slider)
        .accessible_name("Timeline")
        .changed()
        .then_some(step)
}

/// Asks to be drawn again when something is due.
pub fn wake(ctx: &Context, due: Option<Duration>) {
    // egui wakes one frame early, which for a running game would mean never sleeping at all.
    let frame = Duration::from_secs_f32(ctx.input(|input| input.predicted_dt));
    due.into_iter()
        .for_each(|due| ctx.request_repaint_after(if due.is_zero() { due } else { due + frame }));
}

/// A save's picture.
pub struct Thumbnail(Option<TextureHandle>);

impl Thumbnail {
    pub fn load(ctx: &Context, png: &[u8]) -> Self {
        let image = image::load_from_memory_with_format(png, image::ImageFormat::Png).ok();
        let image = image
            .filter(|image| image.width().max(image.height()) <= 2048)
            .map(|image| image.into_rgba8());
        Self(image.map(|image| {
            let image = ColorImage::from_rgba_unmultiplied(
                [image.width() as usize, image.height() as usize],
                &image,
            );
            ctx.load_texture(
                "thumbnail",
                image,
                TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear)),
            )
        }))
    }

    /// Paints it as large as fits, on the dark ground that it was taken on.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let [red, green, blue] = cresset_core::Palette::DARK.rgb(cresset_core::Ink::Black);
        ui.painter()
            .rect_filled(rect, 4.0, Color32::from_rgb(red, green, blue));
        if let Some(texture) = &self.0 {
            let size = texture.resolution_vec2()
                * (rect.shrink(3.0).size() / texture.resolution_vec2()).min_elem();
            ui.painter().image(
                texture.id(),
                Rect::from_center_size(rect.center(), size),
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}
