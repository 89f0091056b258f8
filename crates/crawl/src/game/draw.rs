//! The main screen: the map, the sidebar, the messages and a line of keys.

use cresset_core::{Button, Cell, Grid, Ink, Input, Key, Line, Point, View, text::wrap};

use super::{
    aiming::Aimed,
    log::Spans,
    run::{Mode, Run},
    scenery,
    sidebar::SIDEBAR,
};
use crate::{
    rules::{ItemView, Pos},
    words,
};

/// A part of the screen that shows part of the level.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// The cell of the level in the screen's corner.
    corner: Pos,
    pub columns: u16,
    pub rows: u16,
}

impl Camera {
    /// Looks at a cell, but keeps still along an axis on which the whole level fits.
    pub fn on(focus: Pos, columns: u16, rows: u16) -> Self {
        let start = |focus: i32, first: i32, last: i32, room: u16| {
            let (room, span) = (i32::from(room), last - first + 3);
            if room >= span {
                first - 1 - (room - span) / 2
            } else {
                (focus - room / 2).clamp(first - 1, last + 2 - room)
            }
        };
        Self {
            corner: Pos::new(
                start(focus.x, Pos::FIRST.x, Pos::LAST.x, columns),
                start(focus.y, Pos::FIRST.y, Pos::LAST.y, rows),
            ),
            columns,
            rows,
        }
    }

    fn pos_under(self, cell: Point) -> Option<Pos> {
        Some(self.corner.offset(cell.x.into(), cell.y.into()))
            .filter(|pos| cell.x < self.columns && cell.y < self.rows && pos.is_on_grid())
    }

    fn point_of(self, pos: Pos) -> Option<Point> {
        let point = Point {
            x: pos.x.checked_sub(self.corner.x)?.try_into().ok()?,
            y: pos.y.checked_sub(self.corner.y)?.try_into().ok()?,
        };
        (point.x < self.columns && point.y < self.rows).then_some(point)
    }

    fn retouch(self, grid: &mut Grid, pos: Pos, change: impl FnOnce(Cell) -> Cell) {
        if let Some(Point { x, y }) = self.point_of(pos)
            && let Some(cell) = grid.get(x, y)
        {
            grid.set(x, y, change(cell));
        }
    }

    pub fn paint(self, grid: &mut Grid, run: &Run, monsters_too: bool) {
        for y in 0..self.rows {
            for x in 0..self.columns {
                let cell = scenery::cell(
                    &run.world,
                    self.corner.offset(x.into(), y.into()),
                    monsters_too,
                );
                if cell != Cell::BLANK {
                    grid.set(x, y, cell);
                }
            }
        }
    }
}

pub(super) fn write_spans(grid: &mut Grid, x: u16, y: u16, spans: &Spans) {
    spans
        .iter()
        .fold(x, |x, span| grid.write(x, y, &span.text, span.ink));
}

impl Run {
    fn camera(&self, view: &View) -> Camera {
        match self.mode {
            Mode::Map(cursor) => Camera::on(cursor, view.columns, view.rows.saturating_sub(2)),
            _ => {
                let messages = (view.rows / 4).clamp(2, 9);
                Camera::on(
                    self.world.player().pos(),
                    view.columns.saturating_sub(SIDEBAR + 1).min(68),
                    view.rows.saturating_sub(messages + 1).min(58),
                )
            }
        }
    }

    /// What the game is waiting for, and the keys that answer.
    pub fn prompt(&self) -> (Vec<Line>, &'static str) {
        let world = &self.world;
        let white = |text: String| vec![Line::new(text, Ink::White)];
        match &self.mode {
            _ if world.fate().is_some() && self.practice => (
                white(
                    "This is practice. Backspace takes the turn back, and Q ends the game.".into(),
                ),
                "",
            ),
            Mode::Walk | Mode::Menu { .. } => (
                Vec::new(),
                "o explore  Tab fight  5 rest  > stairs  i pack  x look  X map  ? help",
            ),
            Mode::Aim { aimed, cursor } => {
                let what = match *aimed {
                    Aimed::Zap(slot) | Aimed::Throw(slot) => world
                        .item(slot)
                        .map(|item| words::item(&ItemView { count: 1, ..item }))
                        .unwrap_or_default(),
                    Aimed::Cast(spell) | Aimed::Invoke(spell) => spell.name.into(),
                    Aimed::Blink => "your blink".into(),
                };
                let preview = world.preview(aimed.at((*cursor).into()));
                let reach = match preview.path.iter().position(|pos| pos == cursor) {
                    _ if preview.path.is_empty() => "",
                    None => " It will not get there.",
                    Some(step) if step >= preview.sure => " It may fall short.",
                    Some(_) => "",
                };
                (
                    white(format!("Aiming {what}. {}.{reach}", self.summary(*cursor))),
                    "Return or f shoots  Tab next  arrows move  . you  > stop there  Esc cancels",
                )
            }
            &Mode::Look(cursor) => {
                let mut lines = white(self.summary(cursor) + ".");
                let (_, paragraphs) = self.contents(cursor).swap_remove(0);
                // Of a monster, the odds matter most.
                let skipped = if world.monster_at(cursor).is_some() {
                    2
                } else {
                    0
                };
                lines.extend(paragraphs.into_iter().skip(skipped).take(2).map(Line::from));
                (
                    lines,
                    "Tab next  arrows move  Return or v tells more  g goes there  Esc goes back",
                )
            }
            &Mode::Map(cursor) => (
                white(self.summary(cursor) + "."),
                "arrows move  + - jump  > stairs  Tab items  Return or g travels  Esc goes back",
            ),
            Mode::Door { .. } => (
                white("Which door? Press a direction.".into()),
                "Esc cancels",
            ),
            Mode::Confirm { question, .. } => (
                vec![Line::new(question, Ink::Yellow)],
                "A capital Y says yes. Any other key says no.",
            ),
        }
    }

    pub fn draw_overlays(&self, grid: &mut Grid, camera: Camera, hovered: Option<Pos>) {
        for &pos in &self.trail {
            camera.retouch(grid, pos, |cell| {
                if cell.glyph == '.' {
                    Cell::new('·', Ink::Green)
                } else {
                    cell
                }
            });
        }
        for flash in self.animation.flashes() {
            for &pos in flash.cells.iter().filter(|&&pos| self.world.sees(pos)) {
                camera.retouch(grid, pos, |_| Cell::new(flash.glyph, flash.ink));
            }
        }
        let cursor = match self.mode {
            Mode::Aim { aimed, cursor } => {
                let cursor = hovered
                    .filter(|&pos| self.world.sees(pos))
                    .unwrap_or(cursor);
                let preview = self.world.preview(aimed.at(cursor.into()));
                let marks = preview.path.iter().enumerate().map(|(step, pos)| {
                    (
                        pos,
                        if step < preview.sure { '*' } else { ':' },
                        Ink::Yellow,
                    )
                });
                for (&pos, glyph, ink) in marks
                    .chain(preview.area.iter().map(|pos| (pos, 'x', Ink::LightRed)))
                    .filter(|(pos, ..)| self.world.sees(**pos))
                {
                    let occupied =
                        pos == self.world.player().pos() || self.world.monster_at(pos).is_some();
                    camera.retouch(grid, pos, |cell| {
                        if occupied {
                            Cell {
                                ink: Ink::Black,
                                paper: ink,
                                ..cell
                            }
                        } else {
                            Cell::new(glyph, ink)
                        }
                    });
                }
                cursor
            }
            Mode::Look(cursor) | Mode::Map(cursor) => cursor,
            _ => return,
        };
        camera.retouch(grid, cursor, |cell| Cell {
            ink: Ink::Black,
            paper: Ink::White,
            ..cell
        });
        grid.cursor = camera.point_of(cursor);
    }

    pub fn draw(&self, view: &View) -> Grid {
        if self.is_finished() {
            return self.draw_ending(view);
        }
        if let Mode::Menu { menu, cursor } = self.mode {
            return self.listing(menu).draw(view, cursor);
        }
        let (mut grid, camera) = (Grid::new(view.columns, view.rows), self.camera(view));
        let (whole_map, hovered) = (
            matches!(self.mode, Mode::Map(_)),
            view.hover.and_then(|cell| camera.pos_under(cell)),
        );
        camera.paint(&mut grid, self, whole_map);
        self.draw_overlays(&mut grid, camera, hovered);
        if !whole_map {
            self.draw_sidebar(&mut grid, camera);
        }
        let (prompt, keys) = self.prompt();
        let (width, last) = (usize::from(view.columns), view.rows.saturating_sub(1));
        let room = usize::from(last.saturating_sub(camera.rows));
        let prompt: Vec<Spans> = prompt
            .iter()
            .flat_map(|line| {
                wrap(&line.text, width)
                    .into_iter()
                    .map(|piece| vec![Line::new(piece, line.ink)])
            })
            .take(room)
            .collect();
        for (y, row) in (camera.rows..).zip(
            self.log
                .rows(width, room - prompt.len(), true)
                .iter()
                .chain(&prompt),
        ) {
            write_spans(&mut grid, 0, y, row);
        }
        match hovered
            .filter(|&pos| self.mode == Mode::Walk && self.world.map()[pos].terrain.is_some())
        {
            Some(pos) => grid.write(0, last, &self.summary(pos), Ink::Cyan),
            None => grid.write(
                0,
                last,
                keys,
                if self.mode == Mode::Walk {
                    Ink::DarkGrey
                } else {
                    Ink::Cyan
                },
            ),
        };
        grid
    }

    pub fn click(&self, view: &View, cell: Point, button: Button) -> Option<Input> {
        if let Mode::Menu { menu, cursor } = self.mode {
            let listing = self.listing(menu);
            let key = listing
                .key_under(view, cursor, cell)
                .filter(|_| button == Button::Primary)
                .map(Key::Char);
            return key
                .or((button == Button::Secondary || listing.is_page()).then_some(Key::Esc))
                .map(Input::Key);
        }
        let camera = self.camera(view);
        let listed = || {
            self.in_view()
                .get(usize::from(cell.y).checked_sub(self.sidebar().len())?)
                .map(|&(pos, _)| pos)
                .filter(|_| cell.x > camera.columns && cell.y < camera.rows)
        };
        let pos = camera.pos_under(cell).or_else(listed)?;
        Some(Input::Point(
            Point {
                x: pos.x as u16,
                y: pos.y as u16,
            },
            button,
        ))
    }
}
