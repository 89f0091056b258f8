//! Painting terrain and denizens, and moving whoever has a monologue or a trove.

use cresset_core::Picture;
use cresset_realm::{
    draw,
    formats::{
        Map, MapKind, Spot, Sprites, Travel,
        codes::{denizen, dungeon, outside},
    },
    walk::{self, Walk},
    world::{Filed, Place, World, leads},
};
use cresset_window::Wish;
use egui::{
    Align, Align2, Color32, FontId, Panel, Rect, Response, ScrollArea, StrokeKind, Ui, Vec2, vec2,
};

use super::{
    centre, chooser,
    inspector::Inspector,
    side,
    tiles::{self, TILE},
};
use crate::{Canvas, Look, Texture, Tool};

const MARK: Color32 = Color32::from_rgb(255, 193, 77);

#[derive(Default)]
pub struct Maps {
    index: usize,
    selected: Option<Spot>,
    /// A cell to scroll to.
    reveal: Option<Spot>,
    /// Otherwise a press selects, and a drag moves.
    painting: bool,
    /// The canvas holds a denizen's code, not a terrain's.
    peopling: bool,
    /// `None` until the user chooses.
    zoom: Option<f32>,
    carried: Option<Spot>,
    canvas: Canvas,
    palette: Texture,
    inspector: Inspector,
}

impl Maps {
    /// Shows a map, with a cell of it selected.
    pub fn go_to(&mut self, index: usize, spot: Option<Spot>) {
        (self.index, self.selected, self.reveal) = (index, spot, spot);
        (self.painting, self.peopling, self.zoom) = (false, false, None);
    }

    pub fn show(&mut self, ui: &mut Ui, world: &mut World) -> Option<Wish> {
        chooser(ui, "maps", |ui| self.list(ui, world));
        // Undo can take away a map that was added.
        self.index = self.index.min(world.maps.len().checked_sub(1)?);
        let map = &world.maps[self.index];
        self.selected = self
            .selected
            .filter(|&spot| map.terrain.get(spot).is_some());
        self.peopling &= map.denizens.is_some();
        let place = self.selected.map(|spot| Place {
            map: self.index,
            spot,
        });
        let onward = side(ui, Panel::bottom("cell"), 118.0, |ui| {
            self.inspector.show(ui, world, place)
        });
        if let Some(Place { map, spot }) = onward {
            self.go_to(map, Some(spot));
        }
        side(ui, Panel::right("palette"), 256.0, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.palette(ui, world));
        });
        centre(ui, |ui| {
            let wish = ui.horizontal(|ui| self.tools(ui, world)).inner;
            let room = ui.available_size();
            let area = ScrollArea::both().id_salt(self.index).auto_shrink(false);
            area.show(ui, |ui| self.sheet(ui, world, room));
            wish
        })
    }

    fn list(&mut self, ui: &mut Ui, world: &World) {
        for (kind, heading) in MapKind::ALL
            .into_iter()
            .zip(["Realms", "Towns", "Dungeons"])
        {
            let maps = world
                .maps
                .iter()
                .enumerate()
                .filter(|(_, map)| map.kind() == kind);
            for (nth, (index, map)) in maps.enumerate() {
                if nth == 0 {
                    ui.add_space(4.0);
                    ui.weak(heading);
                }
                let entry = ui.selectable_label(index == self.index, map.title());
                if entry.on_hover_text(&map.path).clicked() {
                    self.go_to(index, None);
                    self.reveal = Some(map.start());
                }
            }
        }
    }

    fn palette(&mut self, ui: &mut Ui, world: &mut World) {
        let kind = world.maps[self.index].kind();
        if kind != MapKind::Realm {
            let mut name = (*world.maps[self.index]).name.clone();
            ui.strong("Name");
            if super::capitals(ui, "Place name", &mut name, |name| {
                egui::TextEdit::singleline(name).desired_width(236.0)
            }) {
                world.maps[self.index].edit().name = name;
            }
        }
        let layers = [
            ("Terrain", false, 0),
            ("Denizens", true, Sprites::FIRST_DENIZEN),
        ];
        for (heading, peopling, first) in layers
            .into_iter()
            .take(1 + usize::from(kind == MapKind::Town))
        {
            let names = if peopling {
                &denizen::NAMES
            } else {
                kind.terrain_names()
            };
            let in_hand =
                (self.painting && self.peopling == peopling).then_some(self.canvas.colour);
            ui.horizontal(|ui| {
                ui.strong(heading);
                ui.weak(in_hand.map_or(String::new(), |code| {
                    format!("painting {}", names[usize::from(code)])
                }));
            });
            let (set, entries) = (world.sprites(kind), (first..).zip(*names));
            if let Some(number) = tiles::buttons(
                ui,
                &mut self.palette,
                set,
                entries,
                in_hand.map(|code| first + code),
            ) {
                (self.canvas.colour, self.peopling) = (number - first, peopling);
                if !std::mem::replace(&mut self.painting, true) || self.canvas.tool == Tool::Pick {
                    self.canvas.tool = Tool::Pencil;
                }
            }
            ui.add_space(4.0);
        }
        if world.own_sprites(kind).is_none() {
            ui.weak(format!(
                "{} was not opened, so Cresset's own sprites stand in.",
                kind.sprite_file()
            ));
        }
    }

    fn tools(&mut self, ui: &mut Ui, world: &World) -> Option<Wish> {
        let map = &world.maps[self.index];
        let select = ui.selectable_label(!self.painting, "Select");
        self.painting &= !select
            .on_hover_text("Click a cell to see it. Drag a denizen or a trove to move it.")
            .clicked();
        for (tool, name) in [(Tool::Pencil, "Pencil"), (Tool::Fill, "Fill")] {
            let button = ui.selectable_label(self.painting && self.canvas.tool == tool, name);
            if button
                .on_hover_text("The right button picks up what is in a cell")
                .clicked()
            {
                (self.painting, self.canvas.tool) = (true, tool);
            }
        }
        ui.separator();
        for (zoom, name) in [
            (None, "Auto"),
            (Some(1.0), "1×"),
            (Some(2.0), "2×"),
            (Some(3.0), "3×"),
        ] {
            if ui.selectable_value(&mut self.zoom, zoom, name).changed() {
                self.reveal = self.selected.or(Some(map.start()));
            }
        }
        ui.separator();
        if map.kind() == MapKind::Dungeon {
            ui.menu_button("Level", |ui| {
                for level in 0..dungeon::LEVELS {
                    if ui.button(format!("Level {}", level + 1)).clicked() {
                        self.reveal = Some(Spot::new(10, level * dungeon::LEVEL_ROWS + 10));
                    }
                }
            });
        }
        let spot = self.selected.unwrap_or(map.start());
        let walk = ui
            .button("Walk from here")
            .on_hover_text(format!("Start at {spot}, with the changes so far"));
        // Whatever the cell is, the party must be able to leave it.
        let travel = match (map.kind(), map.terrain.get(spot)?) {
            (MapKind::Realm | MapKind::Town, outside::WATER) => Travel::Ship,
            (MapKind::Realm, terrain) if map.blocks(terrain, Travel::Foot, false) => Travel::Air,
            _ => Travel::Foot,
        };
        let place = Place {
            map: self.index,
            spot,
        };
        let walk = walk
            .clicked()
            .then(|| Walk::new(world.clone(), place, travel))??;
        Some(Wish::Play(walk::TITLE.into(), Box::new(walk)))
    }

    fn sheet(&mut self, ui: &mut Ui, world: &mut World, room: Vec2) {
        let map = world.maps[self.index].clone();
        let (width, height) = map.kind().size();
        let seen_rows = if map.kind() == MapKind::Dungeon {
            dungeon::LEVEL_ROWS
        } else {
            height
        };
        // Sprites are only sharp at whole multiples of their size.
        let fitted = (room / TILE / vec2(width.into(), seen_rows.into())).min_elem();
        let cell = TILE
            * self.zoom.unwrap_or(if fitted < 0.9 {
                1.0
            } else {
                (fitted + 0.15).floor()
            });
        let layer = if self.peopling {
            map.cast()
        } else {
            &map.terrain
        };
        let mut codes = Picture::new(width.into(), height.into(), Vec::new());
        codes.pixels.copy_from_slice(layer.cells());
        let shown = draw::whole_map(&map, world.sprites(map.kind()));
        let look = Look {
            cell: Some(cell),
            transparent: None,
            shown: Some(&shown),
        };
        if !self.painting {
            self.canvas.tool = Tool::Pick;
        }
        let painted = self.canvas.show(ui, "Map", &mut codes, look);
        let changes = layer
            .iter()
            .zip(&codes.pixels)
            .filter(|&((_, was), &now)| was != now);
        for ((spot, _), &code) in changes {
            let map = world.maps[self.index].edit();
            if self.peopling {
                map.place(spot, code)
            } else {
                map.paint(spot, code)
            }
            self.selected = Some(spot);
        }
        let corner = painted.response.rect.min;
        let square = |spot: Spot| {
            Rect::from_min_size(corner + vec2(spot.x.into(), spot.y.into()) * cell, cell)
        };
        if !self.painting {
            let under = |at: egui::Pos2| {
                let cells = ((at - corner) / cell).floor();
                map.terrain
                    .step(Spot::default(), cells.x as i16, cells.y as i16)
            };
            self.select(ui, &painted.response, under, &mut world.maps[self.index]);
        }
        unmask(ui, &map, world.sprites(map.kind()), square);
        self.annotate(ui, world, square);
        if let Some(spot) = self.reveal.take() {
            ui.scroll_to_rect_animation(
                square(spot),
                Some(Align::Center),
                egui::style::ScrollAnimation::none(),
            );
        }
        if let Some([x, y]) = painted.hovered.filter(|_| !painted.response.dragged()) {
            let spot = Spot::new(x as u8, y as u8);
            let behind = world.behind(Place {
                map: self.index,
                spot,
            });
            let onward = behind.map(|there| format!(" ({})", world.maps[there.map].title()));
            let words = super::inspector::describe(&map, spot) + &onward.unwrap_or_default();
            painted.response.on_hover_text_at_pointer(words);
        }
    }

    fn select(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        under: impl Fn(egui::Pos2) -> Option<Spot>,
        map: &mut Filed<Map>,
    ) {
        let pointed = canvas.interact_pointer_pos().and_then(&under);
        self.selected = pointed.or(self.selected);
        if canvas.drag_started_by(egui::PointerButton::Primary) {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .and_then(under);
            self.carried =
                origin.filter(|&spot| map.holds(spot) || map.denizen(spot) != denizen::NOBODY);
        }
        if self.carried.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        if let Some(from) = self.carried.take_if(|_| !canvas.dragged())
            && !pointed.is_some_and(|to| map.edit().shift(from, to))
        {
            self.selected = Some(from);
        }
    }

    fn annotate(&self, ui: &Ui, world: &World, square: impl Fn(Spot) -> Rect) {
        let (painter, map) = (ui.painter(), &world.maps[self.index]);
        let tag = |at, anchor, words: String| {
            let text = painter.layout_no_wrap(words, FontId::proportional(11.0), Color32::BLACK);
            let rect = Align2::anchor_size(anchor, at, text.size());
            painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, MARK);
            painter.galley(rect.min, text, Color32::BLACK);
        };
        for level in (0..dungeon::LEVELS).filter(|_| map.kind() == MapKind::Dungeon) {
            let row = level * dungeon::LEVEL_ROWS;
            let (left, right) = (
                square(Spot::new(0, row)).left_top(),
                square(Spot::new(19, row)).right_top(),
            );
            painter.line_segment([left, right], (1.0, MARK));
            tag(
                right + vec2(6.0, 0.0),
                Align2::LEFT_TOP,
                format!("Level {}", level + 1),
            );
        }
        // Past the first few that do not fit, numbers would only hide the map.
        for (number, spot) in (1..=16).zip(map.holders()) {
            painter.rect_stroke(square(spot), 0.0, (1.0, MARK), StrokeKind::Outside);
            tag(
                square(spot).center_top(),
                Align2::CENTER_BOTTOM,
                number.to_string(),
            );
        }
        let entrances = map
            .terrain
            .iter()
            .filter(|&(spot, _)| leads(map, spot).is_some());
        for (spot, _) in entrances.filter(|&(spot, _)| ui.is_rect_visible(square(spot))) {
            let behind = world.behind(Place {
                map: self.index,
                spot,
            });
            let colour = behind.map_or(ui.visuals().error_fg_color, |_| MARK);
            painter.rect_stroke(square(spot), 0.0, (1.0, colour), StrokeKind::Outside);
        }
        for spot in self.selected.into_iter().chain(self.carried) {
            painter.rect_stroke(
                square(spot),
                0.0,
                (5.0, Color32::from_rgb(255, 61, 127)),
                StrokeKind::Outside,
            );
            painter.rect_stroke(
                square(spot),
                0.0,
                (2.0, Color32::WHITE),
                StrokeKind::Outside,
            );
        }
    }
}

/// Writes its letter on each cell that the game hides from the player.
fn unmask(ui: &Ui, map: &Map, set: &Sprites, square: impl Fn(Spot) -> Rect) {
    let hidden: [bool; 16] = std::array::from_fn(|code| set.disguises(code as u8));
    for (spot, code) in map
        .terrain
        .iter()
        .filter(|&(_, code)| hidden[usize::from(code)])
    {
        if map.denizen(spot) == denizen::NOBODY && ui.is_rect_visible(square(spot)) {
            tiles::letter(ui, square(spot), map.kind().terrain_name(code));
        }
    }
}
