//! A map as SVG.

use std::fmt::{self, Write};

use html_escape::encode_double_quoted_attribute as escape;

use super::{
    Atlas, bounds,
    drawing::{End, Link, Plot},
};
use crate::Adventure;

/// Half the size of a room's box, and the distance from one box's centre to the next.
const HALF: Point = (78, 39);
const PITCH: Point = (216, 128);
/// A link longer than this many squares is drawn as two stubs that name each other's rooms.
const LONGEST: i32 = 5;
/// Links that share a gap between boxes keep these distances from its middle.
const LANES: [i32; 5] = [0, 5, -5, 10, -10];
const LEGEND_HEIGHT: i32 = 40;

const HEAD: &str = r##"<style>
text{font:11px sans-serif;fill:#222;text-anchor:middle}
.room rect{fill:#fdfaf2;stroke:#555}.start rect{fill:#e2f3dc;stroke:#2c6e2c;stroke-width:2.5}
.objects{fill:#1b55a5;font-style:italic}.way{font-size:9px;font-weight:bold;fill:#444}
.exit{fill:none;stroke:#555;stroke-width:1.5;stroke-linejoin:round}.locked{stroke:#c0392b;stroke-dasharray:6 3}
.trigger{stroke:#7d3cb5;stroke-dasharray:2 4}.one-way{marker-end:url(#arrow)}.key text{text-anchor:start}
</style>
<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L10 5L0 10z" fill="#333"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
<g class="key"><rect x="30" y="12" width="24" height="16" fill="#e2f3dc" stroke="#2c6e2c" stroke-width="2"/><text x="60" y="24">start</text>
<path class="exit locked" d="M110 20h30"/><text x="146" y="24">has a condition</text>
<path class="exit one-way" d="M250 20h30"/><text x="286" y="24">one-way</text>
<path class="exit trigger" d="M350 20h30"/><text x="386" y="24">by a trigger</text>
<text class="objects" x="470" y="24">objects</text></g>
"##;

type Point = (i32, i32);

impl Atlas {
    /// The whole game as an SVG picture, with a key.
    pub fn to_svg(&self, adventure: &Adventure) -> String {
        let mut svg = String::new();
        draw(&mut svg, &self.plots(adventure), &self.links(adventure))
            .expect("a string takes any text");
        svg
    }
}

fn draw(svg: &mut String, plots: &[Plot], links: &[Link]) -> fmt::Result {
    let (low, high) = bounds(plots.iter().map(|plot| plot.square));
    let centre = |plot: &Plot| {
        let (x, y) = (plot.square.0 - low.0, plot.square.1 - low.1);
        (
            x * PITCH.0 + PITCH.0 * 2 / 3,
            y * PITCH.1 + PITCH.1 * 2 / 3 + LEGEND_HEIGHT,
        )
    };
    let width = ((high.0 - low.0) * PITCH.0 + PITCH.0 * 4 / 3).max(540);
    let height = (high.1 - low.1) * PITCH.1 + PITCH.1 * 4 / 3 + LEGEND_HEIGHT;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    svg.push_str(HEAD);
    for (link, lane) in links.iter().zip(LANES.into_iter().cycle()) {
        let ends = link.ends.each_ref().map(|end| &plots[end.plot]);
        draw_link(svg, link, ends, ends.map(centre), lane)?;
    }
    for plot in plots {
        let ((x, y), start) = (centre(plot), if plot.is_start { " start" } else { "" });
        let (left, top, width, height) = (x - HALF.0, y - HALF.1, 2 * HALF.0, 2 * HALF.1);
        write!(
            svg,
            r#"<g class="room{start}" id="room-{}"><rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6"/>"#,
            plot.number
        )?;
        let names = plot.name.iter().map(|line| (line, ""));
        let lines = names.chain(
            plot.objects
                .iter()
                .map(|line| (line, r#" class="objects""#)),
        );
        let first = y + 11 - 7 * (plot.name.len() + plot.objects.len()) as i32;
        for ((line, class), y) in lines.zip((first..).step_by(14)) {
            write!(
                svg,
                r#"<text{class} x="{x}" y="{y}">{}</text>"#,
                escape(line)
            )?;
        }
        svg.push_str("</g>\n");
    }
    writeln!(svg, "</svg>")
}

/// Where a link meets a box, and the step that leads straight out from there.
fn port(end: &End, (x, y): Point, towards: Point) -> (Point, Point) {
    if let Some((dx, dy)) = end
        .heading
        .filter(|heading| heading.is_level())
        .map(|heading| heading.step())
    {
        return ((x + dx * HALF.0, y + dy * HALF.1), (dx, dy));
    }
    // Other ways keep clear of the middle of each side, which belongs to the compass.
    match ((towards.0 - x).signum(), (towards.1 - y).signum()) {
        (0, 0) => ((x + HALF.0 / 2, y - HALF.1), (0, -1)),
        (dx, 0) => ((x + dx * HALF.0, y - HALF.1 / 2), (dx, 0)),
        (dx, dy) => (
            (
                x + if dx < 0 { -HALF.0 / 2 } else { HALF.0 / 2 },
                y + dy * HALF.1,
            ),
            (0, dy),
        ),
    }
}

/// The corners of a link that keeps to the gaps between boxes, and so never seems to enter one.
fn detour(ports: [(Point, Point); 2], centres: [Point; 2], lane: i32) -> Vec<Point> {
    let gap = |centre: i32, step: i32, pitch: i32| centre + step * pitch / 2 + lane;
    let [a, b] = [0, 1].map(|end| {
        let (((x, y), (dx, dy)), centre) = (ports[end], centres[end]);
        (
            if dx == 0 {
                x
            } else {
                gap(centre.0, dx, PITCH.0)
            },
            if dy == 0 {
                y
            } else {
                gap(centre.1, dy, PITCH.1)
            },
        )
    });
    let towards = |from: i32, to: i32| if to < from { -1 } else { 1 };
    // An end that leaves sideways is in a gap that runs up and down.
    match ports.map(|(_, (dx, _))| dx != 0) {
        [true, true] if a.0 != b.0 => {
            let y = gap(centres[0].1, towards(a.1, b.1), PITCH.1);
            vec![a, (a.0, y), (b.0, y), b]
        }
        [false, false] if a.1 != b.1 => {
            let x = gap(centres[0].0, towards(a.0, b.0), PITCH.0);
            vec![a, (x, a.1), (x, b.1), b]
        }
        [true, _] => vec![a, (a.0, b.1), b],
        [false, _] => vec![a, (b.0, a.1), b],
    }
}

fn draw_link(
    svg: &mut String,
    link: &Link,
    plots: [&Plot; 2],
    centres: [Point; 2],
    lane: i32,
) -> fmt::Result {
    let marks = [
        (link.is_locked, " locked"),
        (link.is_by_trigger, " trigger"),
        (link.is_one_way, " one-way"),
    ];
    let class: String = marks
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, class)| *class)
        .collect();
    let from = port(&link.ends[0], centres[0], centres[1]);
    // A one-way exit that leads where its direction points arrives from the opposite one.
    let arrival = End {
        heading: link.ends[0].heading.map(|heading| heading.opposite()),
        ..End::default()
    };
    let (dx, dy) = (
        plots[1].square.0 - plots[0].square.0,
        plots[1].square.1 - plots[0].square.1,
    );
    let is_straight = link.is_one_way && from.1 == (dx, dy);
    let to = port(
        if is_straight { &arrival } else { &link.ends[1] },
        centres[1],
        centres[0],
    );
    let out = |((x, y), (dx, dy)): (Point, Point), length: i32| (x + dx * length, y + dy * length);
    let squares = dx.abs().max(dy.abs());
    if squares > LONGEST {
        for (at, (a, b)) in [(from.0, out(from, 14)), (out(to, 14), to.0)]
            .into_iter()
            .enumerate()
        {
            write!(
                svg,
                r#"<path class="exit{class}" d="M{} {}L{} {}"/>"#,
                a.0, a.1, b.0, b.1
            )?;
            let ((x, y), other) = (out([from, to][at], 26), plots[1 - at].number);
            let way = if at == 1 && link.is_one_way {
                "from".into()
            } else {
                format!("{} to", escape(&link.ends[at].label))
            };
            writeln!(
                svg,
                r#"<text class="way" x="{x}" y="{}">{way} {other}</text>"#,
                y + 3
            )?;
        }
        return Ok(());
    }
    let is_direct = from.1 == (dx, dy) && to.1 == (-dx, -dy);
    let corners = if is_direct {
        Vec::new()
    } else {
        detour([from, to], centres, lane)
    };
    let points: String = corners
        .iter()
        .chain([&to.0])
        .map(|(x, y)| format!("L{x} {y}"))
        .collect();
    writeln!(
        svg,
        r#"<path class="exit{class}" d="M{} {}{points}"/>"#,
        from.0.0, from.0.1
    )?;
    for (end, port) in link.ends.iter().zip([from, to]) {
        let is_plain = is_direct && end.heading.is_some_and(|heading| heading.is_level());
        if !is_plain && !end.label.is_empty() {
            let (x, y) = out(port, 9);
            let (x, y) = if port.1.0 == 0 {
                (x + 11, y + 3)
            } else {
                (x, y - 4)
            };
            writeln!(
                svg,
                r#"<text class="way" x="{x}" y="{y}">{}</text>"#,
                escape(&end.label)
            )?;
        }
    }
    Ok(())
}
