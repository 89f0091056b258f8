//! What is wrong with a cast, in terms of characters.

use std::fmt;

pub use cresset_core::Severity;
use cresset_core::text::counted;
use serde::Serialize;

use crate::{
    ArmourKind, Arms, CHAMPIONS, Cast, Distance, Error, Executable, Facing, Family, Layout,
    MOST_BODIES, MOST_CHARACTERS, MOST_HEADS, Part, Piece, Shared, Space, Users, View, draw::hang,
};

/// On stairs the game lowers the anchor and the bottom row together, or raises the anchor alone:
/// the distance at which it does, by how many rows, and the bottom row.
const STAIRS: [(usize, i8, u8); 3] = [(1, 8, 62), (3, 6, 52), (4, 6, 46)];
/// The last body from which armour steps to armoured bodies.
const LAST_PLAIN_BODY: usize = 4;

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// What it is.
    pub message: String,
    /// Who it shows on.
    #[serde(flatten)]
    pub users: Users,
}

impl Problem {
    pub(crate) fn error(message: String, users: Users) -> Self {
        Self {
            severity: Severity::Error,
            message,
            users,
        }
    }

    fn warning(message: String, users: Users) -> Self {
        Self {
            severity: Severity::Warning,
            message,
            users,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if !self.users.is_empty() && !self.message.starts_with("character ") {
            write!(f, " ({})", self.users)?;
        }
        Ok(())
    }
}

/// Fails if any of the problems is an error.
pub(crate) fn refuse(mut problems: Vec<Problem>) -> Result<(), Error> {
    problems.retain(|problem| problem.severity == Severity::Error);
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Error::Problems(problems))
    }
}

impl Cast {
    /// Everything that is wrong with the characters themselves, errors first.
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = self.broken_references();
        if !problems.is_empty() {
            return problems;
        }
        for family in Family::ALL {
            let users = self.users(Shared::Layout(family));
            problems.extend(self.hangs(self.layout(family)).iter().map(|hang| {
                Problem::error(
                    format!("the {family} layout would hang the game: {hang}"),
                    users.clone(),
                )
            }));
        }
        (0..self.characters.len().min(CHAMPIONS))
            .for_each(|champion| self.check_champion(champion, &mut problems));
        for character in 0..self.characters.len() {
            let invisible = |&piece: &Piece| {
                let sprites = self
                    .art_of(character, piece)
                    .ok()
                    .and_then(|art| self.sprites(art));
                sprites.is_some_and(|sprites| sprites.iter().all(|sprite| sprite.height() == 0))
            };
            if invisible(&Piece::Distant) && !Piece::ALL.iter().all(invisible) {
                let message = format!(
                    "character {character} vanishes at distances 4 and 5: its distant pictures are blank"
                );
                problems.push(Problem::warning(message, Users::just(character)));
            }
        }
        for (index, block) in self.blocks.iter().enumerate() {
            if !self.bodies.iter().any(|body| body.blocks.contains(&index)) {
                let size = self.layout(block.family).size_of(block.piece);
                let message = format!("no body uses {}, which takes {size} bytes", block.name);
                problems.push(Problem::warning(message, Users::default()));
            }
        }
        problems.sort_by_key(|problem| problem.severity);
        problems
    }

    /// Everything that is wrong or would stop packing, into this game or else as extracted files; and
    /// the room that would be left in the game.
    pub fn check_packing(&self, game: Option<&Executable>) -> (Vec<Problem>, Option<Space>) {
        let outcome = match game {
            Some(game) => game
                .pack(self)
                .map(|packed| (packed.warnings, Some(packed.space))),
            None => self.encode().map(|_| (self.check(), None)),
        };
        outcome.unwrap_or_else(|error| {
            let mut problems = match error {
                Error::Problems(errors) => errors,
                other => vec![Problem::error(other.to_string(), Users::default())],
            };
            problems.extend(
                self.check()
                    .into_iter()
                    .filter(|problem| problem.severity == Severity::Warning),
            );
            (problems, None)
        })
    }

    /// The errors that leave nothing to draw or to store.
    pub(crate) fn broken_references(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (count, most, noun) in [
            (self.characters.len(), MOST_CHARACTERS, "character"),
            (self.heads.len(), MOST_HEADS, "head"),
            (self.bodies.len(), MOST_BODIES, "body"),
        ] {
            if !(1..=most).contains(&count) {
                let message = format!(
                    "there are {}, and the game can have 1 to {most}",
                    counted(count, noun)
                );
                problems.push(Problem::error(message, Users::default()));
            }
        }
        if !problems.is_empty() {
            return problems;
        }
        for (index, character) in self.characters.iter().enumerate() {
            for (noun, chosen, count) in [
                ("head", character.head, self.heads.len()),
                ("body", character.body, self.bodies.len()),
            ] {
                if chosen >= count {
                    let message = format!(
                        "character {index} has {noun} {chosen}, but the last {noun} is {}",
                        count - 1
                    );
                    problems.push(Problem::error(message, Users::just(index)));
                }
            }
        }
        for (index, body) in self.bodies.iter().enumerate() {
            for (piece, block) in Piece::OF_BODY.into_iter().zip(body.blocks) {
                let found = match self.blocks.get(block) {
                    Some(block) if (block.family, block.piece) == (body.family, piece) => continue,
                    Some(block) => format!("{} is {} {}", block.name, block.family, block.piece),
                    None => format!("there is no block {block}"),
                };
                let message = format!("body {index} needs {} {piece}, but {found}", body.family);
                problems.push(Problem::error(message, self.users(Shared::Body(index))));
            }
        }
        problems
    }

    /// Each part of a layout that would hang the game somewhere in the dungeon, in words.
    pub(crate) fn hangs(&self, layout: &Layout) -> Vec<String> {
        let mut found = Vec::new();
        for distance in Distance::ALL {
            let level = View {
                distance,
                ..View::of(0)
            };
            let [x, y] = self.anchor(&level);
            let mut stands = vec![(level, "")];
            for (_, drop, bottom) in STAIRS
                .into_iter()
                .filter(|stairs| stairs.0 == distance.index())
            {
                let at = |y| View {
                    anchor: Some([x, y]),
                    ..level
                };
                stands.push((at(y.wrapping_sub(drop)), " on stairs"));
                stands.push((
                    View {
                        bottom,
                        ..at(y.wrapping_add(drop))
                    },
                    " on stairs",
                ));
            }
            let parts = Part::at(distance);
            for (facing, &part) in Facing::ALL
                .into_iter()
                .flat_map(|f| parts.iter().map(move |part| (f, part)))
            {
                let mut cases = [(Arms::Down, ""), (Arms::Both, "raised ")]
                    .into_iter()
                    .flat_map(|arms| stands.iter().map(move |stand| (arms, stand)));
                found.extend(cases.find_map(|((arms, raised), &(view, place))| {
                    let (_, [_, top]) = self.arrange(layout, &View { facing, arms, ..view }, part)?;
                    let fault = hang(top, view.bottom)?;
                    Some(format!("at distance {distance}, facing {facing}{place}, the {raised}{part} would start {fault}"))
                }));
            }
        }
        found
    }

    fn check_champion(&self, champion: usize, problems: &mut Vec<Problem>) {
        let body = self.characters[champion].body;
        let users = Users {
            in_armour: vec![champion],
            ..Users::default()
        };
        let becomes = ArmourKind::ALL.map(|kind| (kind, self.armoured_body(body, kind)));
        let start = format!("character {champion} is a champion with body {body}");
        if let Some((kind, missing)) = becomes
            .into_iter()
            .find(|(_, body)| *body >= self.bodies.len())
        {
            let message = format!(
                "{start}, which {kind} armour turns into body {missing}, which does not exist"
            );
            problems.push(Problem::error(message, users));
        } else if body > LAST_PLAIN_BODY && self.bodies[body].armour_base.is_none() {
            let [leather, chain, plate] = becomes.map(|(_, body)| body);
            let message = format!(
                "{start}, which armour turns into bodies {leather}, {chain} and {plate}; only bodies 0 to {LAST_PLAIN_BODY} lead to matching armour"
            );
            problems.push(Problem::warning(message, users));
        }
    }
}
