//! Panels as lines of text.

use cresset_core::{Body, Grid, Panel, Point, text::wrap};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::theme::Theme;

/// A panel's body in a width. A map is cropped to `height` as well, and the rest are as long as they are.
pub fn lines(body: &Body, width: usize, height: usize, theme: Theme) -> Vec<Line<'static>> {
    match body {
        Body::List(items) => {
            let wrapped = items.iter().flat_map(|item| {
                wrap(&item.text, width)
                    .into_iter()
                    .map(|text| (text, item.ink))
            });
            wrapped
                .map(|(text, ink)| Line::styled(text.into_owned(), theme.ink(ink)))
                .collect()
        }
        Body::Table { header, rows } => table(header, rows, width, theme),
        Body::Map { grid, focus, .. } => map(grid, *focus, width, height, theme),
    }
}

/// Panels one above another, each under its title. Short ones are whole, and long ones share the rest.
pub fn column(panels: &[&Panel], width: usize, height: usize, theme: Theme) -> Vec<Line<'static>> {
    let wanted: Vec<usize> = panels
        .iter()
        .map(|panel| lines(&panel.body, width, height, theme).len())
        .collect();
    let room = (height + 1).saturating_sub(2 * panels.len());
    let most = (1..=height)
        .rfind(|&most| wanted.iter().map(|&lines| lines.min(most)).sum::<usize>() <= room)
        .unwrap_or(1);
    let mut column = Vec::new();
    for panel in panels {
        column.push(Line::styled(panel.title.clone(), theme.heading()));
        let mut body = lines(&panel.body, width, most, theme);
        if body.len() > most {
            let hidden = body.split_off(most - 1).len();
            body.push(Line::styled(
                format!("and {hidden} more lines"),
                theme.faint(),
            ));
        }
        column.extend(body);
        column.push(Line::default());
    }
    column
}

/// Where the columns do not fit, the widest gives way and wraps.
fn table(
    header: &[String],
    rows: &[Vec<cresset_core::Line>],
    width: usize,
    theme: Theme,
) -> Vec<Line<'static>> {
    let header: Vec<_> = header
        .iter()
        .map(|text| cresset_core::Line::new(text, cresset_core::Ink::DarkGrey))
        .collect();
    let rows = || {
        std::iter::once(&header)
            .filter(|header| !header.is_empty())
            .chain(rows)
    };
    let count = rows().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.text.width())
            .max()
            .unwrap_or(0)
    };
    let mut widths: Vec<usize> = (0..count).map(|column| widest(column).min(width)).collect();
    let gap = if widths.iter().sum::<usize>() + 2 * count <= width + 2 {
        2
    } else {
        1
    };
    while widths.iter().sum::<usize>() + count > width + 1
        && let Some(widest) = widths.iter_mut().filter(|width| **width > 1).max()
    {
        *widest -= 1;
    }
    let mut lines = Vec::new();
    for row in rows() {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| (wrap(&cell.text, width), width, cell.ink))
            .collect();
        for part in 0..cells
            .iter()
            .map(|(parts, ..)| parts.len())
            .max()
            .unwrap_or(0)
        {
            lines.push(Line::from_iter(cells.iter().map(|(parts, width, ink)| {
                let text = parts.get(part).map_or("", |text| text.as_ref());
                Span::styled(
                    format!(
                        "{text}{}",
                        " ".repeat((width + gap).saturating_sub(text.width()))
                    ),
                    theme.ink(*ink),
                )
            })));
        }
    }
    lines
}

fn map(grid: &Grid, focus: Point, width: usize, height: usize, theme: Theme) -> Vec<Line<'static>> {
    let first = |focus: u16, room: usize, size: u16| {
        usize::from(focus)
            .saturating_sub(room / 2)
            .min(usize::from(size).saturating_sub(room))
    };
    let (left, top) = (
        first(focus.x, width, grid.columns()),
        first(focus.y, height, grid.rows()),
    );
    let line = |row: &[cresset_core::Cell]| {
        let runs = row[left..row.len().min(left + width)]
            .chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper));
        runs.map(|run| {
            Span::styled(
                run.iter().map(|cell| cell.glyph).collect::<String>(),
                theme.cell(run[0].ink, run[0].paper),
            )
        })
        .collect()
    };
    grid.lines().skip(top).take(height).map(line).collect()
}
