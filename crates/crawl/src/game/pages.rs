//! Pages to read: help, a cell examined, old messages, discoveries and the character.

use cresset_core::{
    Ink,
    text::{capitalised, listed},
};

use super::{
    controls::BINDINGS,
    listing::{Listing, MEASURE, Row},
    log::text_of,
    run::Run,
};
use crate::{
    content::*,
    rules::{Player, Pos, Stat, Terrain},
    words,
};

const BACK: &str = "Esc goes back.";

const GUIDE: [(&str, &str); 6] = [
    (
        "Aiming",
        "The cursor starts on the nearest enemy. Return or f shoots, the movement keys move the cursor, and Tab goes to the next monster. A capital movement letter shoots that way at once, . aims at yourself, p at your last target, and > stops the shot at the cursor.",
    ),
    (
        "Mouse",
        "Click a cell to go there, attack it or shoot at it. Right-click to examine it. Click yourself to pick up, take stairs or wait.",
    ),
    (
        "The map",
        "@ you   letters monsters   # wall   + closed door or book   ' open door\n> < stairs   Ø gate to Hell   ^ trap   ~ water   ¤ lava   § cloud   ° smoke\n) weapon   [ armour   ! potion   ? scroll   / wand   = ring   \\ staff\n% food   $ gold   0 the Orb",
    ),
    (
        "The quest",
        "Go down to D:21 or deeper, and take a gate to Hell. The Orb is five levels below Dis. Then climb 29 levels to the surface. Stairs go one way only: you never see a level twice, and nothing follows you.",
    ),
    (
        "Staying alive",
        "Fight in corridors. Look (x) at anything new before it reaches you. Rest after each fight, but mind your food. Try unknown potions and scrolls when you are healthy, and use them before you are down to your last hit point.",
    ),
    (
        "Saving",
        "The game saves itself as you play, and resumes where you left off. Death is final, except in a practice game.",
    ),
];

pub(super) fn help() -> Listing {
    let mut rows = vec![
        Row::heading("Moving"),
        Row::text(
            "  y k u   7 8 9    The arrows, Home, End, Page Up and Page Down work too.",
            Ink::LightGrey,
        ),
        Row::text(
            "  h @ l   4 @ 6    Walk into a monster to attack it, or a door to open it.",
            Ink::LightGrey,
        ),
        Row::text("  b j n   1 2 3    A capital letter runs.", Ink::LightGrey),
        Row::blank(),
        Row::heading("Commands (F1 shows any keys that you have changed)"),
    ];
    rows.extend(
        BINDINGS
            .iter()
            .filter(|binding| !binding.act.is_movement())
            .map(|binding| {
                let keys: Vec<String> = binding.keys.iter().map(ToString::to_string).collect();
                Row::text(
                    format!("  {:<14}{}", keys.join(" "), binding.help),
                    Ink::LightGrey,
                )
            }),
    );
    for (heading, text) in GUIDE {
        rows.extend([Row::blank(), Row::heading(heading)]);
        rows.extend(Row::paragraph(text, Ink::LightGrey));
    }
    Listing::new("Help", rows, BACK)
}

impl Run {
    /// What is in a cell, most important first: a name and paragraphs about it.
    pub fn contents(&self, pos: Pos) -> Vec<(String, Vec<String>)> {
        let world = &self.world;
        let Some(terrain) = world.map()[pos].terrain else {
            return vec![("somewhere that you have not seen".into(), Vec::new())];
        };
        let you = (pos == world.player().pos()).then(|| ("you".to_owned(), Vec::new()));
        let monster = world.monster_at(pos).map(|monster| {
            let name = [
                vec![words::a(&words::monster(monster.name()))],
                words::condition(monster),
            ]
            .concat()
            .join(", ");
            (name, words::about_monster(world, monster))
        });
        let cloud = world
            .cloud_at(pos)
            .map(|cloud| (cloud.name.to_owned(), vec![cloud.about.to_owned()]));
        let items = world
            .items_at(pos)
            .map(|item| (words::item(&item), vec![words::about_item(&item)]));
        let trap = world.known_trap(pos).map(|trap| {
            let about = match (trap.damage, trap) {
                (Some(damage), _) => format!(
                    "It does up to {} damage to whoever steps on it.",
                    damage.max(0)
                ),
                (_, Trap::Amnesia) => "Stepping on it wipes your map.".into(),
                _ => "It sends whoever steps on it elsewhere on the level.".into(),
            };
            (words::a(trap.name), vec![about])
        });
        let mut contents: Vec<_> = you
            .into_iter()
            .chain(monster)
            .chain(cloud)
            .chain(items)
            .chain(trap)
            .collect();
        if terrain != Terrain::Floor || contents.is_empty() {
            contents.push((
                words::terrain(terrain, world.place()).into(),
                vec![words::about_terrain(terrain).into()],
            ));
        }
        contents
    }

    /// The names of what is in a cell, in one line.
    pub fn summary(&self, pos: Pos) -> String {
        capitalised(
            &self
                .contents(pos)
                .into_iter()
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
                .join("; "),
        )
    }

    pub fn examine_page(&self, pos: Pos) -> Listing {
        let mut rows = Vec::new();
        for (name, paragraphs) in self.contents(pos) {
            rows.push(Row::text(capitalised(&name), Ink::White));
            for paragraph in paragraphs {
                rows.extend(Row::paragraph(&paragraph, Ink::LightGrey));
                rows.push(Row::blank());
            }
        }
        Listing::new(
            capitalised(&words::bearing(self.world.player().pos(), pos)),
            rows,
            BACK,
        )
    }

    pub fn history_page(&self) -> Listing {
        let rows = self.log.rows(MEASURE, usize::MAX, false);
        Listing::new(
            "Messages",
            rows.iter()
                .map(|row| Row::text(text_of(row), row[0].ink))
                .collect(),
            BACK,
        )
    }

    pub fn discoveries_page(&self) -> Listing {
        let row = |item: crate::rules::ItemView| {
            let look = item
                .look
                .filter(|_| item.kind.is_some())
                .map(|look| words::look(item.class, look));
            Row::text(
                format!(
                    "{} {:<44}{}",
                    item.class.glyph,
                    words::item(&item),
                    look.unwrap_or_default()
                ),
                Ink::LightGrey,
            )
        };
        let mut rows: Vec<Row> = self.world.discoveries().map(row).collect();
        if rows.is_empty() {
            rows.push(Row::text(
                "You have yet to learn any potion, scroll, wand or ring.",
                Ink::LightGrey,
            ));
        }
        Listing::new("What you know", rows, BACK)
    }

    pub fn who(&self) -> String {
        format!(
            "{}, level {} {}",
            self.name,
            self.world.player().level(),
            self.world.player().class().name
        )
    }

    /// The character in figures.
    pub fn figures(&self) -> Vec<String> {
        let (world, player) = (&self.world, self.world.player());
        let stat = |stat: Stat| match player.stat_lost(stat) {
            0 => format!("{stat} {}", player.stat(stat)),
            lost => format!("{stat} {} ({lost} drained)", player.stat(stat)),
        };
        let next = if player.level() < Player::TOP_LEVEL {
            format!(
                " (next level at {})",
                Player::threshold(player.level() + 1) + 1
            )
        } else {
            String::new()
        };
        let known = world.protections();
        let protections = [
            (known.fire, "fire"),
            (known.cold, "cold"),
            (known.poison, "poison"),
            (known.draining, "draining"),
        ];
        let protections: Vec<String> = protections
            .into_iter()
            .filter(|&(has, _)| has)
            .map(|(_, name)| name.to_owned())
            .collect();
        let mut lines = vec![
            format!(
                "Hit points {} of {}, magic {} of {}",
                player.hp().max(0),
                player.max_hp(),
                player.magic(),
                player.max_magic()
            ),
            capitalised(&Stat::ALL.map(stat).join(", ")),
            format!(
                "Armour {}, evasion {}, shield {}",
                player.ac(),
                player.evasion(),
                player.shield()
            ),
            format!(
                "Experience {}{next}, gold {}, score {}",
                player.experience(),
                player.gold(),
                world.score()
            ),
            format!(
                "{}, with food for about {} turns; {} spell levels free",
                player.hunger(),
                (player.food() - 100).max(0) / 4,
                player.spell_levels()
            ),
            format!(
                "Turn {} on {}, seed {}",
                world.turn(),
                world.place(),
                world.setup().seed
            ),
        ];
        lines.extend(
            (!protections.is_empty()).then(|| format!("Proof against {}", listed(&protections))),
        );
        lines
    }

    pub fn character_page(&self) -> Listing {
        let player = self.world.player();
        let mut rows: Vec<Row> = self
            .figures()
            .into_iter()
            .map(|line| Row::text(line, Ink::LightGrey))
            .collect();
        rows.push(Row::blank());
        for status in Status::ALL.into_iter().filter(|&status| player.has(status)) {
            rows.extend(Row::paragraph(
                &format!("{}: {}", status.name, status.about),
                Ink::Yellow,
            ));
        }
        rows.extend(
            self.world
                .pack()
                .filter(|&(slot, _)| player.spot_of(slot).is_some())
                .map(|(slot, item)| {
                    Row::text(
                        capitalised(&self.carried_name(slot, &item)),
                        Ink::LightGreen,
                    )
                }),
        );
        Listing::new(self.who(), rows, BACK)
    }
}
