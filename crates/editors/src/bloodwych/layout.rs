//! The tab that moves the parts of a figure.

use cresset_bloodwych::{Bounds, CLEAR, Cast, Offset, Part, Placed, Shared, Users, View, Window};
use egui::{
    Color32, DragValue, Key, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::{
    Subject,
    figures::{BACKDROP, figure},
    label, shared_notice,
};
use crate::{Texture, panes};

/// The part of the game's window that is shown: all its rows, and the columns round a figure.
const STAGE: Bounds = Bounds {
    x: 36,
    y: 0,
    width: 56,
    height: Window::HEIGHT,
};

#[derive(Default)]
pub struct LayoutTab {
    part: Option<Part>,
    /// Where the part was when it was picked up.
    grabbed: Option<Offset>,
    texture: Texture,
}

fn placed<'a>(cast: &'a Cast, view: &View) -> impl Iterator<Item = Placed<'a>> + use<'a> {
    cast.place(view).into_iter().flatten()
}

fn corner(placed: &Placed<'_>) -> Pos2 {
    pos2(placed.at[0].into(), placed.at[1].into())
}

/// Its pixels, each as a square in the window.
fn squares(placed: &Placed<'_>) -> impl Iterator<Item = Rect> {
    placed.shown().enumerate().flat_map(move |(y, row)| {
        let drawn = (0..16).filter(move |&x| row[x] != CLEAR);
        drawn.map(move |x| {
            Rect::from_min_size(corner(placed) + vec2(x as f32, y as f32), Vec2::splat(1.0))
        })
    })
}

impl LayoutTab {
    /// Returns who else the tab can change.
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Users {
        let view = *subject.view;
        let Ok(family) = subject.cast.body_shown(&view).map(|body| body.family) else {
            return Users::default();
        };
        let others = subject
            .cast
            .users(Shared::Layout(family))
            .without(view.character);
        shared_notice(ui, &format!("the {family} layout"), &others, |_| {});
        ui.add_space(8.0);
        panes::tools_and_stage(
            ui,
            0.0,
            &mut (self, subject),
            |ui, (tab, subject)| tab.show_numbers(ui, subject),
            |ui, (tab, subject)| tab.show_stage(ui, subject),
        );
        others
    }

    fn show_numbers(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let view = *subject.view;
        ui.strong(format!(
            "Distance {}, facing {}",
            view.distance, view.facing
        ));
        ui.add_space(4.0);
        let anchor = subject.cast.anchor(&view);
        let parts: Vec<(Part, Offset)> = placed(subject.cast, &view)
            .map(|placed| (placed.part, placed.at))
            .collect();
        egui::Grid::new("parts").num_columns(3).show(ui, |ui| {
            for (part, mut at) in parts {
                ui.selectable_value(&mut self.part, Some(part), label(part));
                for (axis, direction) in ["right", "down"].into_iter().enumerate() {
                    let mut offset = at[axis].wrapping_sub(anchor[axis]);
                    let field = ui.add(
                        DragValue::new(&mut offset)
                            .speed(0.1)
                            .update_while_editing(false),
                    );
                    if field
                        .accessible_name(format!("{}, {direction}", label(part)))
                        .changed()
                    {
                        at[axis] = anchor[axis].wrapping_add(offset);
                        self.part = Some(part);
                        subject.attempt(|cast| cast.move_part(&view, part, at));
                    }
                }
                ui.end_row();
            }
        });
        ui.add_space(8.0);
        ui.weak("Pixels right and down from the cross. Drag a part, or click it and use the arrow keys. The preview picks the view.");
    }

    fn show_stage(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let view = *subject.view;
        let size = vec2(STAGE.width as f32, STAGE.height as f32);
        let scale = (ui.available_size() / size).min_elem().floor().max(1.0);
        let (rect, response) = ui.allocate_exact_size(size * scale, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Stage"));
        let to_screen = egui::emath::RectTransform::from_to(
            Rect::from_min_size(pos2(STAGE.x as f32, 0.0), size),
            rect,
        );
        let under = |cast: &Cast, at: Pos2| {
            let at = to_screen.inverse() * at;
            placed(cast, &view)
                .filter(|placed| squares(placed).any(|square| square.contains(at)))
                .last()
                .map(|p| p.part)
        };
        let position = |cast: &Cast, part| {
            placed(cast, &view)
                .find(|placed| Some(placed.part) == part)
                .map(|placed| placed.at)
        };

        let (origin, pressed) = ui.input(|input| {
            (
                input.pointer.press_origin(),
                input.pointer.primary_pressed(),
            )
        });
        let mut wanted = None;
        if let Some(at) = response.interact_pointer_pos() {
            let origin = origin.unwrap_or(at);
            if pressed {
                self.part = under(subject.cast, origin);
                self.grabbed = position(subject.cast, self.part);
            }
            if response.is_pointer_button_down_on() {
                wanted = self
                    .grabbed
                    .map(|from| (from, ((at - origin) / scale).round()));
            }
            response.request_focus();
        } else if response.has_focus() {
            let arrows = egui::EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..Default::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
            let step = vec2(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowDown) - presses(Key::ArrowUp),
            );
            wanted = position(subject.cast, self.part).map(|from| (from, step));
        }
        if let (Some(part), Some(([x, y], by))) = (self.part, wanted) {
            let to = [x.saturating_add(by.x as i8), y.saturating_add(by.y as i8)];
            if position(subject.cast, self.part) != Some(to) {
                subject.attempt(|cast| cast.move_part(&view, part, to));
            }
        }

        let (cast, painter) = (&*subject.cast, ui.painter_at(rect));
        painter.rect_filled(rect, 4.0, BACKDROP);
        self.texture.paint(
            ui,
            &cast.picture(&figure(cast, &view), STAGE, 1),
            Some(CLEAR),
            rect,
        );
        let [x, y] = cast.anchor(&view);
        let anchor = to_screen * pos2(x.into(), y.into());
        for arm in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
            painter.line_segment([anchor - arm, anchor + arm], (1.5, Color32::WHITE));
        }
        let hovered = response.hover_pos().and_then(|at| under(cast, at));
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        }
        for placed in
            placed(cast, &view).filter(|placed| [hovered, self.part].contains(&Some(placed.part)))
        {
            let bounds = squares(&placed)
                .reduce(Rect::union)
                .unwrap_or(Rect::from_pos(corner(&placed)));
            let colour = if Some(placed.part) == self.part {
                Color32::WHITE
            } else {
                Color32::GRAY
            };
            painter.rect_stroke(
                to_screen.transform_rect(bounds),
                0.0,
                (1.0, colour),
                StrokeKind::Outside,
            );
        }
    }
}
