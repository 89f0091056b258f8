//! Artwork, stroke by stroke. New strokes go in after the one that is selected.

use cresset_realm::{
    draw,
    formats::{Artwork, Colour, Dot, MapKind, Stroke},
    world::World,
};
use egui::{
    Button, Color32, DragValue, Panel, Pos2, Rect, Role, ScrollArea, Sense, Slider, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::{capitals, centre, chooser, side, tiles};
use crate::Texture;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Brush,
    Line,
    Block,
}

pub struct Easel {
    index: usize,
    /// How many strokes lead up to and include the selected one; `None` is all of them.
    upto: Option<usize>,
    /// The selection that the list was last scrolled to.
    listed: Option<usize>,
    later_too: bool,
    tool: Tool,
    colour: Colour,
    brush: u8,
    /// Where the drag began or, for a brush, where it last dabbed.
    anchor: Option<Dot>,
    new_name: String,
    screen: Texture,
}

impl Default for Easel {
    fn default() -> Self {
        Self {
            index: 0,
            upto: None,
            listed: None,
            later_too: false,
            tool: Tool::Line,
            colour: Colour::White,
            brush: 1,
            anchor: None,
            new_name: String::new(),
            screen: Texture::default(),
        }
    }
}

impl Easel {
    /// Shows the whole of a picture.
    pub fn go_to(&mut self, index: usize) {
        (self.index, self.upto, self.listed) = (index, None, None);
    }

    pub fn show(&mut self, ui: &mut Ui, world: &mut World) {
        chooser(ui, "pictures", |ui| self.list(ui, world));
        // Undo can take away a picture that was added.
        self.index = self.index.min(world.pictures.len() - 1);
        let mut strokes = world.pictures[self.index].strokes.clone();
        let mut upto = self.upto.unwrap_or(usize::MAX).min(strokes.len());
        let brushes = world.sprites(MapKind::Dungeon).brushes.as_ref();
        let brushes = brushes.map_or(0, |brushes| brushes.shapes.len() as u8);
        side(ui, Panel::right("strokes"), 330.0, |ui| {
            side(ui, Panel::bottom("stroke"), 132.0, |ui| {
                selected(ui, &mut strokes, &mut upto, brushes)
            });
            self.stroke_list(ui, &strokes, &mut upto);
        });
        centre(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.tools(ui, brushes));
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = (ui.available_width() - 330.0).max(60.0);
                ui.add(Slider::new(&mut upto, 0..=strokes.len()).text("strokes"));
                ui.checkbox(&mut self.later_too, "Show later ones");
            });
            side(ui, Panel::bottom("size"), 34.0, |ui| {
                size(ui, world, self.index)
            });
            self.sheet(ui, world, &mut strokes, &mut upto);
        });
        self.upto = Some(upto).filter(|&upto| upto < strokes.len());
        if strokes != world.pictures[self.index].strokes {
            world.pictures[self.index].edit().strokes = strokes;
        }
    }

    fn list(&mut self, ui: &mut Ui, world: &mut World) {
        capitals(ui, "New picture's name", &mut self.new_name, |name| {
            egui::TextEdit::singleline(name)
                .hint_text("A new monster's name")
                .char_limit(15)
        });
        let add = ui.add_enabled(
            world.picture_name(&self.new_name).is_some(),
            Button::new("Add picture"),
        );
        if add
            .on_disabled_hover_text("Type an unused name of letters, digits and spaces")
            .clicked()
            && let Some(index) = world.add_picture(&std::mem::take(&mut self.new_name))
        {
            self.go_to(index);
        }
        ui.separator();
        for (index, picture) in world.pictures.iter().enumerate() {
            if ui
                .selectable_label(index == self.index, &picture.name)
                .clicked()
            {
                self.go_to(index);
            }
        }
    }

    fn tools(&mut self, ui: &mut Ui, brushes: u8) {
        ui.selectable_value(&mut self.tool, Tool::Line, "Line");
        ui.selectable_value(&mut self.tool, Tool::Block, "Block");
        ui.selectable_value(&mut self.tool, Tool::Brush, "Brush");
        let number = DragValue::new(&mut self.brush)
            .range(1..=brushes.max(1))
            .speed(0.1)
            .prefix("no. ");
        ui.add_enabled(self.tool == Tool::Brush, number)
            .accessible_name("Brush number");
        ui.separator();
        tiles::colours(ui, &mut self.colour);
        ui.weak(self.colour.to_string());
    }

    fn stroke_list(&mut self, ui: &mut Ui, strokes: &[Stroke], upto: &mut usize) {
        let height = ui.spacing().interact_size.y + 2.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if self.listed.replace(*upto) != Some(*upto) {
            let (room, whole) = (ui.available_height(), strokes.len() as f32 * height);
            list = list.vertical_scroll_offset(
                (*upto as f32 * height - room / 2.0)
                    .min(whole - room)
                    .max(0.0),
            );
        }
        list.show_rows(ui, height, strokes.len(), |ui, rows| {
            for row in rows {
                let entry =
                    Button::selectable(row + 1 == *upto, format!("{}. {}", row + 1, strokes[row]));
                if ui
                    .add(entry.truncate().min_size(vec2(0.0, height)))
                    .clicked()
                {
                    (*upto, self.listed) = (row + 1, Some(row + 1));
                }
            }
        });
    }

    fn stroke(&self, from: Dot, to: Dot) -> Stroke {
        let colour = self.colour;
        match self.tool {
            Tool::Brush => Stroke::Brush {
                colour,
                brush: self.brush,
                at: to,
            },
            Tool::Line => Stroke::Line { colour, from, to },
            Tool::Block => Stroke::Block {
                colour,
                from: Dot {
                    x: from.x.min(to.x),
                    y: from.y.min(to.y),
                },
                to_x: from.x.max(to.x),
                rows: from.y.abs_diff(to.y) + 1,
            },
        }
    }

    fn sheet(&mut self, ui: &mut Ui, world: &World, strokes: &mut Vec<Stroke>, upto: &mut usize) {
        const SCREEN: egui::Vec2 = vec2(280.0, 192.0);
        let scale = ((ui.available_size() / SCREEN).min_elem() * 2.0)
            .floor()
            .max(2.0)
            / 2.0;
        let (rect, response) = ui.allocate_exact_size(SCREEN * scale, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Picture"));
        let dot = |at: Pos2| {
            let at = ((at - rect.min) / scale).min(SCREEN - vec2(1.0, 1.0));
            Dot {
                x: at.x as u16,
                y: at.y as u8,
            }
        };
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .map(dot);
        let button = egui::PointerButton::Primary;
        let mut made = Vec::new();
        if response.drag_started_by(button) {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(dot);
            made.extend(
                self.anchor
                    .filter(|_| self.tool == Tool::Brush)
                    .map(|at| self.stroke(at, at)),
            );
        }
        match (self.anchor, pointer) {
            (_, Some(at)) if response.clicked() => made.push(self.stroke(at, at)),
            // Each dab costs six bytes, so a dragged brush does not dab at every dot.
            (Some(last), Some(at))
                if self.tool == Tool::Brush
                    && last.x.abs_diff(at.x).max(last.y.abs_diff(at.y).into()) >= 3 =>
            {
                made.push(self.stroke(at, at));
                self.anchor = Some(at);
            }
            (Some(from), Some(to)) if self.tool != Tool::Brush && response.drag_stopped() => {
                made.push(self.stroke(from, to))
            }
            _ => {}
        }
        self.anchor = self.anchor.filter(|_| response.dragged());
        strokes.splice(*upto..*upto, made.iter().copied());
        *upto += made.len();

        let from = self.anchor.or(pointer.filter(|_| self.tool == Tool::Brush));
        let trial = from.zip(pointer).map(|(from, to)| self.stroke(from, to));
        let later = if self.later_too {
            &strokes[*upto..]
        } else {
            &[]
        };
        let shown = [&strokes[..*upto], trial.as_slice(), later].concat();
        let framed = world.pictures[self.index].name != cresset_realm::world::FRAME;
        self.screen
            .paint(ui, &draw::portrait(world, &shown, framed), None, rect);

        // The game covers the bottom four rows with text.
        let covered = rect.with_min_y(rect.top() + draw::TEXT_TOP as f32 * scale);
        ui.painter()
            .rect_filled(covered, 0.0, Color32::from_white_alpha(14));
        let font = egui::FontId::proportional(12.0);
        ui.painter().text(
            covered.center(),
            egui::Align2::CENTER_CENTER,
            "Hidden by the game's text",
            font,
            Color32::GRAY,
        );
        if let Some(stroke) = upto
            .checked_sub(1)
            .map(|row| strokes[row])
            .filter(|_| *upto < strokes.len())
        {
            let ends = stroke
                .ends()
                .map(|dot| rect.min + vec2(dot.x.into(), dot.y.into()) * scale);
            let around = Rect::from_two_pos(ends[0], ends[1]).expand(4.0 * scale);
            ui.painter_at(rect).rect_stroke(
                around,
                3.0,
                (1.5, Color32::YELLOW),
                StrokeKind::Outside,
            );
        }
        response.on_hover_cursor(egui::CursorIcon::Crosshair);
    }
}

fn size(ui: &mut Ui, world: &World, index: usize) {
    let (bytes, room) = (world.pictures[index].to_bytes().len(), Artwork::DOS_ROOM);
    ui.horizontal(|ui| {
        if bytes <= room {
            ui.weak(format!("{bytes} of {room} bytes"));
        } else {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("{bytes} bytes, and DOS 3.3 has room for {room}"),
            );
        }
        if world.brushes().is_none() {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "Open DNGNSPS too, to see the game's own brushes.",
            );
        }
    });
}

/// The fields of the selected stroke.
fn selected(ui: &mut Ui, strokes: &mut Vec<Stroke>, upto: &mut usize, brushes: u8) {
    let Some(row) = upto.checked_sub(1) else {
        ui.weak("No stroke is selected. The next one will be painted first.");
        return;
    };
    fn number<N: egui::emath::Numeric>(
        ui: &mut Ui,
        name: &str,
        value: &mut N,
        range: std::ops::RangeInclusive<u16>,
    ) {
        let field = DragValue::new(value)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(0.3);
        ui.add(field).accessible_name(name).on_hover_text(name);
    }
    let dot = |ui: &mut Ui, word: &str, dot: &mut Dot| {
        ui.label(word);
        number(ui, &format!("{word} x"), &mut dot.x, 0..=279);
        number(ui, &format!("{word} y"), &mut dot.y, 0..=191);
    };
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
    ui.strong(format!("Stroke {upto}"));
    let row_of_fields = ui.horizontal(|ui| match &mut strokes[row] {
        Stroke::Brush { colour, brush, at } => {
            ui.label("brush");
            number(ui, "number", brush, 1..=brushes.max(1).into());
            dot(ui, "at", at);
            colour
        }
        Stroke::Line { colour, from, to } => {
            dot(ui, "from", from);
            dot(ui, "to", to);
            colour
        }
        Stroke::Block {
            colour,
            from,
            to_x,
            rows,
        } => {
            dot(ui, "from", from);
            ui.label("to");
            number(ui, "to x", to_x, 0..=279);
            ui.label("rows");
            number(ui, "row count", rows, 1..=192);
            colour
        }
    });
    ui.horizontal(|ui| tiles::colours(ui, row_of_fields.inner));
    ui.horizontal(|ui| {
        for (name, other) in [("Earlier", row.wrapping_sub(1)), ("Later", row + 1)] {
            if ui
                .add_enabled(other < strokes.len(), Button::new(name))
                .clicked()
            {
                strokes.swap(row, other);
                *upto = other + 1;
            }
        }
        if ui.button("Delete stroke").clicked() {
            strokes.remove(row);
            *upto = row;
        }
    });
}
