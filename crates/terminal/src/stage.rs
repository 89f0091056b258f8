//! Drawing a game: its frame, the panels beside it and a bar beneath.

use std::time::{Duration, Instant};

use cresset_core::{
    Frame, Grid, Panel, Picture, Point, Role, Typing, View,
    session::{Folds, Scene},
    text::last_lines,
};
use cresset_store::Settings;
use ratatui::{
    layout::{Constraint, Layout, Margin, Position, Rect},
    text::{Line, Text},
    widgets::{Block, Borders, Padding},
};

use crate::{panels, picture::Pictures, theme::Theme};

/// Longer lines of prose are hard to read.
const MEASURE: u16 = 92;
/// Half the cycle of flashing text.
const FLASH: Duration = Duration::from_millis(300);

/// How a game is being shown.
pub struct Stage {
    pub theme: Theme,
    pub view: View,
    pub show_panels: bool,
    /// How many lines the transcript is scrolled back.
    pub scrolled: usize,
    /// Where the grid was last drawn, if the frame is one.
    pub grid: Option<Rect>,
    pub folds: Folds,
    /// The columns that this game's kind of frame needs before panels get any.
    needed: Option<u16>,
    pictures: Pictures,
    started: Instant,
    flashes: bool,
}

/// The room that drawing a game leaves for the caller.
pub struct Room {
    /// The row after a transcript.
    pub prompt: Option<Rect>,
    /// The last row, unless the game needs it.
    pub bar: Option<Rect>,
}

impl Stage {
    pub fn new(settings: &Settings) -> Self {
        Self {
            theme: Theme::of(settings),
            view: View {
                monochrome: settings.monochrome,
                ..View::default()
            },
            show_panels: settings.panels,
            scrolled: 0,
            grid: None,
            folds: Folds::default(),
            needed: None,
            pictures: Pictures::default(),
            started: Instant::now(),
            flashes: false,
        }
    }

    /// How soon the screen must be drawn again, though nothing happens.
    pub fn redraw(&self) -> Option<Duration> {
        self.flashes.then_some(FLASH)
    }

    /// The cell of the grid at a place on the screen.
    pub fn cell_at(&self, column: u16, row: u16) -> Option<Point> {
        self.grid
            .filter(|grid| grid.contains(Position::new(column, row)))
            .map(|grid| Point {
                x: column - grid.x,
                y: row - grid.y,
            })
    }

    /// Draws a scene. `covered` says that something will be drawn over it.
    pub fn draw(&mut self, screen: &mut ratatui::Frame, scene: Scene, covered: bool) -> Room {
        let whole = screen.area();
        screen.buffer_mut().set_style(whole, self.theme.plain());
        let lines = scene.game().about().typing == Typing::Lines;
        let has_bar = lines || whole.height > 24;
        let [mut main, bar] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(has_bar.into())])
                .areas(whole);

        let panels = if self.show_panels {
            scene.panels()
        } else {
            Vec::new()
        };
        let open: Vec<&Panel> = panels
            .iter()
            .filter(|panel| self.folds.is_open(panel))
            .collect();
        let needed =
            *self
                .needed
                .get_or_insert_with(|| match scene.game().frame(&View::default()) {
                    Frame::Transcript => 54,
                    Frame::Grid(_) => 80,
                    Frame::Picture(_) => 42,
                });
        let spare = whole.width.saturating_sub(needed).min(38);
        if spare >= 20 && !open.is_empty() {
            let [rest, side] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(spare)]).areas(main);
            let rule = Block::new()
                .borders(Borders::LEFT)
                .border_style(self.theme.faint())
                .padding(Padding::left(1));
            let inner = rule.inner(side);
            screen.render_widget(rule, side);
            screen.render_widget(
                Text::from(panels::column(
                    &open,
                    inner.width.into(),
                    inner.height.into(),
                    self.theme,
                )),
                inner,
            );
            main = rest;
        }

        let flash = self.started.elapsed().as_millis() / FLASH.as_millis() % 2 == 1;
        self.view = View {
            columns: main.width,
            rows: main.height,
            flash,
            ..self.view
        };
        (self.grid, self.flashes) = (None, false);
        let mut prompt = None;
        match scene.game().frame(&self.view) {
            Frame::Transcript => prompt = Some(self.transcript(screen, scene, main)),
            Frame::Grid(grid) => self.grid = Some(self.cells(screen, &grid, main, covered)),
            Frame::Picture(picture) => self.picture(screen, &picture, main, covered),
        }
        Room {
            prompt,
            bar: has_bar.then_some(bar),
        }
    }

    /// Draws the bar: a title at the left and hints at the right.
    pub fn bar(&self, screen: &mut ratatui::Frame, area: Rect, title: &str, hints: &str) {
        screen.render_widget(ratatui::widgets::Clear, area);
        screen.render_widget(
            Line::styled(format!("{hints} "), self.theme.reversed()).right_aligned(),
            area,
        );
        screen.render_widget(Line::from(format!(" {title}  ")), area);
    }

    fn transcript(&mut self, screen: &mut ratatui::Frame, scene: Scene, area: Rect) -> Rect {
        let area = area.inner(Margin::new(1, 0));
        let (width, height) = (
            area.width.min(MEASURE),
            usize::from(area.height.saturating_sub(2)),
        );
        let lines = last_lines(scene.transcript(), width.into(), height + self.scrolled);
        self.scrolled = lines.len().saturating_sub(height);
        // A whole reply in the brightest ink would shout, so the story is in the ordinary one.
        let style = |role: Role| {
            if role == Role::Story {
                self.theme.plain()
            } else {
                self.theme.ink(role.ink())
            }
        };
        let shown: Text = lines
            .into_iter()
            .skip(self.scrolled)
            .rev()
            .map(|(role, line)| Line::styled(line, style(role)))
            .collect();
        let prompt = Rect {
            y: area.y + shown.height() as u16 + 1,
            height: 1,
            width,
            ..area
        };
        screen.render_widget(shown, area);
        prompt.intersection(area)
    }

    /// Draws a grid from an area's corner, and returns the part of the area that it took.
    fn cells(&self, screen: &mut ratatui::Frame, grid: &Grid, area: Rect, covered: bool) -> Rect {
        let area = Rect {
            width: grid.columns(),
            height: grid.rows(),
            ..area
        }
        .intersection(area);
        for (y, row) in (area.top()..area.bottom()).zip(grid.lines()) {
            for (x, cell) in (area.left()..area.right()).zip(row) {
                screen.buffer_mut()[(x, y)]
                    .set_char(cell.glyph)
                    .set_style(self.theme.cell(cell.ink, cell.paper));
            }
        }
        if let Some(cursor) = grid
            .cursor
            .filter(|cursor| !covered && cursor.x < area.width && cursor.y < area.height)
        {
            screen.set_cursor_position((area.x + cursor.x, area.y + cursor.y));
        }
        area
    }

    fn picture(
        &mut self,
        screen: &mut ratatui::Frame,
        picture: &Picture,
        area: Rect,
        covered: bool,
    ) {
        let (rows, text_rows) = picture.text.as_ref().map_or((picture.height, 0), |text| {
            (text.top.min(picture.height), text.grid.rows())
        });
        // A cell is about twice as tall as it is wide.
        let shape = f64::from(rows * picture.stretch) / f64::from(picture.width.max(1)) / 2.0;
        let height = area
            .height
            .saturating_sub(text_rows)
            .min((f64::from(area.width) * shape).round() as u16);
        let width = if height == 0 {
            0
        } else {
            (f64::from(height) / shape).round() as u16
        };
        let whole = area.centered_vertically(Constraint::Length(height + text_rows));
        let [above, below] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(whole);
        self.pictures.draw(
            picture,
            rows,
            above.centered_horizontally(Constraint::Length(width)),
            covered,
            self.theme,
            screen.buffer_mut(),
        );
        if let Some(text) = &picture.text {
            self.flashes = text.flashes;
            self.cells(
                screen,
                &text.grid,
                below.centered_horizontally(Constraint::Length(text.grid.columns())),
                covered,
            );
        }
    }
}
