//! What differs between two casts, in terms of characters.

use std::{fmt, iter::zip};

use cresset_core::text::counted;
use serde::Serialize;

use crate::{
    ArmourObject, Art, CHAMPIONS, Cast, Distance, Facing, Family, Ink, MOST_ROWS, Part, Piece,
    Shared, Sprite, Users, View,
};

/// One difference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// What differs: "character 3", "legs-2", "standard layout".
    pub subject: String,
    /// How.
    pub change: String,
    /// Who is drawn from it.
    #[serde(flatten)]
    pub users: Users,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.change)?;
        if !self.users.is_empty() && !self.subject.starts_with("character ") {
            write!(f, " ({})", self.users)?;
        }
        Ok(())
    }
}

/// All the differences. Names are not compared, since the game has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Diff {
    /// Each change to the data.
    pub changes: Vec<Change>,
    /// The characters of both casts that look different, found by drawing every view.
    pub look_different: Users,
}

struct Comparison<'a> {
    old: &'a Cast,
    new: &'a Cast,
    /// What each old block has become.
    blocks: Vec<Option<usize>>,
    changes: Vec<Change>,
}

impl Cast {
    /// What has changed from this cast to `new`.
    pub fn diff(&self, new: &Self) -> Diff {
        // An executable keeps the order of blocks and loses their names; a modder may do the opposite.
        let in_step =
            zip(&self.blocks, &new.blocks).all(|(a, b)| (a.piece, a.family) == (b.piece, b.family));
        let named = |name: &str| new.blocks.iter().position(|block| block.name == name);
        let by_order = in_step
            && self.blocks.len() <= new.blocks.len()
            && self.blocks.iter().any(|b| named(&b.name).is_none());
        let blocks = self.blocks.iter().enumerate();
        let blocks = blocks.map(|(index, block)| {
            if by_order {
                Some(index)
            } else {
                named(&block.name)
            }
        });
        let mut comparison = Comparison {
            old: self,
            new,
            blocks: blocks.collect(),
            changes: Vec::new(),
        };
        comparison.characters();
        comparison.heads();
        comparison.bodies();
        comparison.blocks();
        Family::ALL
            .into_iter()
            .for_each(|family| comparison.layout(family));
        comparison.shared_by_all();
        let look_different = if comparison.changes.is_empty() {
            Users::default()
        } else {
            self.redrawn(new)
        };
        Diff {
            changes: comparison.changes,
            look_different,
        }
    }

    fn redrawn(&self, new: &Self) -> Users {
        let (before, after) = (self.colours(), new.colours());
        let differs = |view: View| match (self.draw(&view), new.draw(&view)) {
            (Ok(old), Ok(new)) => {
                let recoloured = |&pixel: &u8| {
                    pixel != crate::CLEAR && before[usize::from(pixel)] != after[usize::from(pixel)]
                };
                old != new || (before != after && old.0.as_flattened().iter().any(recoloured))
            }
            (old, new) => old.is_ok() != new.is_ok(),
        };
        let both_have_armour = self.armour.inks.is_some() && new.armour.inks.is_some();
        let mut users = Users::default();
        for character in 0..self.characters.len().min(new.characters.len()) {
            let wearing = |armour| {
                View {
                    armour,
                    ..View::of(character)
                }
                .all_round()
                .any(differs)
            };
            if wearing(None) {
                users.characters.push(character);
            } else if character < CHAMPIONS
                && both_have_armour
                && ArmourObject::ALL.map(Some).into_iter().any(wearing)
            {
                users.in_armour.push(character);
            }
        }
        users
    }
}

/// "head 3 -> 5", if they differ.
fn changed<T: PartialEq + fmt::Debug>(what: impl fmt::Display, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} {old:?} -> {new:?}").to_lowercase())
}

/// As [`changed`], for what only some releases have.
fn changed_in_both<T: PartialEq + fmt::Debug>(
    what: &str,
    old: Option<T>,
    new: Option<T>,
) -> Option<String> {
    changed(what, old?, new?)
}

fn repainted(piece: Piece, old: &[Sprite; 12], new: &[Sprite; 12]) -> Option<String> {
    let pictures: Vec<usize> = (0..piece.pictures())
        .filter(|&i| old[i] != new[i])
        .collect();
    let pixels = |sprite| Sprite::padded(sprite, MOST_ROWS).flatten();
    let differing = |&i: &usize| {
        zip(pixels(&old[i]), pixels(&new[i]))
            .filter(|(a, b)| a != b)
            .count()
    };
    let count = counted(pictures.iter().map(differing).sum(), "pixel");
    match pictures[..] {
        [] => None,
        [picture] => Some(format!(
            "{count} changed in the {}",
            piece.picture_name(picture)
        )),
        _ => Some(format!("{count} changed in {} pictures", pictures.len())),
    }
}

impl Comparison<'_> {
    fn note(
        &mut self,
        subject: impl fmt::Display,
        users: &Users,
        changes: impl IntoIterator<Item = Option<String>>,
    ) {
        for change in changes.into_iter().flatten() {
            self.changes.push(Change {
                subject: subject.to_string(),
                change,
                users: users.clone(),
            });
        }
    }

    /// Goes through a numbered list, comparing the items that both casts have.
    fn each<T>(
        &mut self,
        noun: &str,
        [old, new]: [&[T]; 2],
        users: impl Fn(usize) -> Users,
        compare: impl Fn(usize, &T, &T) -> Vec<Option<String>>,
    ) {
        for index in 0..old.len().max(new.len()) {
            let changes = match (old.get(index), new.get(index)) {
                (Some(old), Some(new)) => compare(index, old, new),
                (Some(_), None) => vec![Some("removed".into())],
                _ => vec![Some("added".into())],
            };
            self.note(format_args!("{noun} {index}"), &users(index), changes);
        }
    }

    fn characters(&mut self) {
        self.each(
            "character",
            [&self.old.characters, &self.new.characters],
            Users::just,
            |_, old, new| {
                let ink = |piece: Piece| {
                    changed(
                        format_args!("{piece} ink"),
                        old.inks[piece as usize],
                        new.inks[piece as usize],
                    )
                };
                let mut changes = vec![
                    changed("head", old.head, new.head),
                    changed("body", old.body, new.body),
                ];
                changes.extend(Piece::ALL.map(ink));
                changes.push(changed_in_both(
                    "portrait ink",
                    old.portrait_ink,
                    new.portrait_ink,
                ));
                changes
            },
        );
    }

    fn heads(&mut self) {
        let (before, after) = (self.old, self.new);
        let tint = |cast: &Cast, head| -> Option<Ink> {
            cast.armour.inks.as_ref().map(|_| cast.tint(head))
        };
        let users = |head| after.users(Shared::Art(Art::Head(head)));
        self.each(
            "head",
            [&before.heads, &after.heads],
            users,
            |head, old, new| {
                vec![
                    repainted(Piece::Head, &old.sprites, &new.sprites),
                    changed_in_both("tint", tint(before, head), tint(after, head)),
                    changed_in_both("portrait", old.portrait, new.portrait),
                ]
            },
        );
    }

    fn bodies(&mut self) {
        let (before, after, blocks) = (self.old, self.new, self.blocks.clone());
        let users = |body| after.users(Shared::Body(body));
        self.each(
            "body",
            [&before.bodies, &after.bodies],
            users,
            |_, old, new| {
                let mut changes = vec![changed("family", old.family, new.family)];
                for (piece, (was, is)) in zip(Piece::OF_BODY, zip(old.blocks, new.blocks)) {
                    let names = || {
                        format!(
                            "{piece} {} -> {}",
                            before.art_name(Art::Block(was)),
                            after.art_name(Art::Block(is))
                        )
                    };
                    changes.push((blocks.get(was) != Some(&Some(is))).then(names));
                }
                changes.push(changed_in_both(
                    "armour base",
                    old.armour_base,
                    new.armour_base,
                ));
                changes
            },
        );
    }

    fn blocks(&mut self) {
        let (old, new) = (self.old, self.new);
        for (index, block) in old.blocks.iter().enumerate() {
            if self.blocks[index].is_none() {
                self.note(&block.name, &Users::default(), [Some("removed".into())]);
            }
        }
        for (index, block) in new.blocks.iter().enumerate() {
            let change = match self.blocks.iter().position(|&became| became == Some(index)) {
                Some(was) => repainted(block.piece, &old.blocks[was].sprites, &block.sprites),
                None => Some("added".into()),
            };
            self.note(
                &block.name,
                &new.users(Shared::Art(Art::Block(index))),
                [change],
            );
        }
    }

    fn layout(&mut self, family: Family) {
        let (mut old, mut new) = (
            self.old.layout(family).clone(),
            self.new.layout(family).clone(),
        );
        let mut changes = Vec::new();
        for distance in Distance::ALL {
            let near = distance.index();
            let parts = Part::at(distance);
            for (facing, &part) in Facing::ALL
                .into_iter()
                .flat_map(|f| parts.iter().map(move |part| (f, part)))
            {
                let what = format!("{part} at distance {distance}, facing {facing},");
                changes.push(changed(
                    &what,
                    *old.position(distance, facing, part),
                    *new.position(distance, facing, part),
                ));
                if let Some(arm) = part.arm() {
                    let [was, is] =
                        [&old, &new].map(|layout| layout.shifts[near][arm][facing as usize]);
                    changes.push(changed(format_args!("shift of the raised {what}"), was, is));
                }
            }
            let what = format!("lift of raised arms at distance {distance}");
            changes.push(changed_in_both(
                &what,
                old.lifts.get(near),
                new.lifts.get(near),
            ));
        }
        for piece in Piece::ALL {
            for (picture, (was, is)) in zip(old.rows_of(piece), new.rows_of(piece)).enumerate() {
                changes.push(changed(
                    format_args!("rows of {piece}, {},", piece.picture_name(picture)),
                    was,
                    is,
                ));
            }
        }
        self.note(
            format_args!("{family} layout"),
            &self.new.users(Shared::Layout(family)),
            changes,
        );
    }

    fn shared_by_all(&mut self) {
        let (old, new) = (self.old, self.new);
        let everyone = Users {
            characters: (0..new.characters.len()).collect(),
            ..Users::default()
        };
        let colours = zip(old.palette, new.palette).enumerate();
        let colours = colours.map(|(i, (was, is))| {
            (was != is).then(|| format!("colour {i} #{was:03x} -> #{is:03x}"))
        });
        self.note("palette", &everyone, colours);
        self.note(
            "anchors",
            &everyone,
            [changed("rows", old.anchors, new.anchors)],
        );
        let states = zip(old.arm_states, new.arm_states).enumerate();
        self.note(
            "arm states",
            &everyone,
            states.map(|(i, (was, is))| changed(format_args!("state {i}"), was, is)),
        );
        for (part, (was, is)) in zip(Part::NEAR, zip(old.poses, new.poses)) {
            let poses = zip(Facing::ALL, zip(was, is)).map(|(facing, (was, is))| {
                let [from, to] = [was, is].map(|pose| crate::project::pose_name(part, pose));
                (was != is).then(|| format!("{part} facing {facing}, {from} -> {to}"))
            });
            self.note("poses", &everyone, poses);
        }

        let champions = Users {
            in_armour: (0..new.characters.len().min(CHAMPIONS)).collect(),
            ..Users::default()
        };
        let (was, is) = (&old.armour, &new.armour);
        let suits = zip(ArmourObject::ALL, zip(was.suits, is.suits));
        let mut changes: Vec<_> = suits
            .map(|(object, (a, b))| {
                (a != b).then(|| format!("{object} has another kind or material"))
            })
            .collect();
        changes.push(changed("materials", was.materials, is.materials));
        let special = was.special_legs.and_then(|block| *self.blocks.get(block)?);
        changes.push((special != is.special_legs).then(|| "other legs are special".into()));
        if let (Some(was), Some(is)) = (&was.inks, &is.inks) {
            for kind in crate::ArmourKind::ALL {
                let inks = |all: &crate::ArmourInks| {
                    (
                        all.near[kind as usize],
                        all.distant.map(|family| family[kind as usize]),
                    )
                };
                changes.push((inks(was) != inks(is)).then(|| format!("{kind} has other inks")));
            }
        }
        self.note("armour", &champions, changes);
    }
}
