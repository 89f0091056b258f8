//! Playing by lines, for pipes and screen readers.
//!
//! Each line's keys are followed by Ctrl-L, which chooses nothing and prints where things
//! stand. An empty line backs out of a menu or prompt, as Esc would.

use cresset_core::{Key, Paragraph, Role, text::capitalised};

use super::{
    Crawl,
    listing::Listing,
    log::text_of,
    run::{Mode, Run},
};
use crate::{rules::Stat, words};

pub(super) const LINE_ENDING: char = '\x0c';

impl Crawl {
    pub(super) fn end_line(&mut self) {
        if self.run.is_none() && self.opening.has_typed() {
            self.press(Key::Return);
        } else if !self.mid_line {
            self.press(Key::Esc);
        }
        self.mid_line = false;
        self.print_screen();
    }

    pub(super) fn collect_messages(&mut self) {
        let said = self
            .run
            .iter_mut()
            .flat_map(|run| run.log.unprinted.drain(..));
        self.printed
            .extend(said.map(|text| Paragraph::new(Role::Story, text)));
    }

    pub(super) fn print_screen(&mut self) {
        self.collect_messages();
        self.printed.extend(self.screen_as_lines());
    }

    pub(super) fn screen_as_lines(&self) -> Vec<Paragraph> {
        let lines = self
            .run
            .as_ref()
            .map_or_else(|| listing_lines(&self.opening.listing()), Run::lines);
        vec![Paragraph::new(Role::Scene, lines.join("\n"))]
    }
}

fn listing_lines(listing: &Listing) -> Vec<String> {
    let rows = listing.rows.iter().map(|row| match row.key {
        Some(key) if row.detail.is_empty() => format!("{key}: {}", row.text),
        Some(key) => format!("{key}: {} - {}", row.text, row.detail),
        None => row.text.clone(),
    });
    [listing.title.clone()]
        .into_iter()
        .chain(rows)
        .chain(["(Type a key and Return. An empty line goes back.)".into()])
        .collect()
}

impl Run {
    fn lines(&self) -> Vec<String> {
        let (world, player) = (&self.world, self.world.player());
        match self.mode {
            _ if self.is_finished() => {
                let (outcome, list) = self.epitaph(usize::MAX);
                return outcome
                    .into_iter()
                    .chain(list)
                    .map(|line| line.text)
                    .collect();
            }
            Mode::Menu { menu, .. } => return listing_lines(&self.listing(menu)),
            Mode::Map(_) => {
                return self
                    .draw(&cresset_core::View {
                        rows: 60,
                        ..Default::default()
                    })
                    .text()
                    .trim_matches('\n')
                    .lines()
                    .map(String::from)
                    .collect();
            }
            _ => {}
        }
        let conditions: String = self
            .conditions()
            .iter()
            .map(|condition| format!(", {}", condition.text.to_lowercase()))
            .collect();
        let stats = Stat::ALL
            .map(|stat| player.stat(stat).to_string())
            .join("/");
        let mut lines: Vec<String> = self
            .surroundings()
            .text()
            .lines()
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect();
        lines.push(format!(
            "{}, level {}, health {}/{}, magic {}/{}, stats {stats}, gold {}, turn {}{conditions}.",
            world.place(),
            player.level(),
            player.hp().max(0),
            player.max_hp(),
            player.magic(),
            player.max_magic(),
            player.gold(),
            world.turn()
        ));
        lines.extend(self.in_view().iter().map(|(pos, row)| {
            format!(
                "{}: {}.",
                capitalised(&text_of(row)),
                words::bearing(player.pos(), *pos)
            )
        }));
        let (prompt, keys) = self.prompt();
        if !prompt.is_empty() {
            lines.extend(prompt.into_iter().map(|line| line.text));
            lines.push(
                keys.replace("Return or ", "")
                    .replace("Tab next", "+ next")
                    .replace("arrows", "hjkl")
                    .replace("Esc", "an empty line"),
            );
        }
        lines
    }
}
