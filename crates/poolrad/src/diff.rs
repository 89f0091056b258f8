//! What changed between two saves, in words. An edit reports itself this way too, so that nothing
//! it writes can go unsaid.

use serde::Serialize;

use crate::{
    Ability, Character, Edition, Effect, Item, Save, World,
    character::Origin,
    layout::{game, sheet},
    record::{Field, Layout, Mark, Record, Shown},
    tables::SPELLS,
};

/// The quests whose places were observed on the Macintosh.
const OBSERVED_QUESTS: [u8; 3] = [10, 11, 12];

/// One difference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// Whose it is, unless it is the world's or the party's.
    pub member: Option<String>,
    /// What changed ("hit points"), or all that happened ("gained Dagger").
    pub what: String,
    /// The value before.
    pub from: Option<String>,
    /// The value after.
    pub to: Option<String>,
    /// It is in a Macintosh save, at a place that is only inferred from DOS.
    pub inferred: bool,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(member) = &self.member {
            write!(f, "{member}: ")?;
        }
        match (&self.from, &self.to) {
            (Some(from), Some(to)) => write!(f, "{} {from} -> {to}", self.what),
            _ => f.write_str(&self.what),
        }
    }
}

/// Everything that differs, apart from handles, filler and the scripts' scratch space.
pub fn diff(old: &Save, new: &Save) -> Vec<Change> {
    let mut changes = Changes::new(new.edition);
    if let (Some(old), Some(new)) = (&old.world, &new.world) {
        changes.world(old, new);
    }
    let same_name =
        |a: &Character, b: &Character| a.name().to_lowercase() == b.name().to_lowercase();
    let same_marks = |a: &Character, b: &Character| {
        [sheet::IDENTITY, sheet::ICON_SLOT, sheet::CLASS]
            .iter()
            .all(|&field| a.sheet.get(field) == b.sheet.get(field))
    };
    let (pairs, left, joined) = pair_up(
        &old.party,
        &new.party,
        &[
            &|a, b| same_name(a, b) && same_marks(a, b),
            &same_name,
            &same_marks,
        ],
    );
    if !pairs.is_sorted() {
        let order = |save: &Save| {
            save.party
                .iter()
                .map(Character::name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        changes.value("marching order", Mark::Observed, order(old), order(new));
    }
    for member in left {
        changes.event(format!("{} left the party", member.name()), Mark::Observed);
    }
    for member in joined {
        changes.event(
            format!("{} joined the party", member.name()),
            Mark::Inferred,
        );
    }
    for (a, b) in pairs {
        changes
            .list
            .extend(diff_members(&old.party[a], &new.party[b]));
    }
    changes.list
}

pub(crate) fn diff_members(old: &Character, new: &Character) -> Vec<Change> {
    let mut changes = Changes::new(new.edition());
    changes.member = Some(new.name());
    changes.value("name", Mark::Observed, old.name(), new.name());
    if let (Origin::Resource(_, Some(_)), Origin::Resource(_, None)) = (&old.origin, &new.origin)
        && old.name() == new.name()
    {
        changes.event(
            "the name in the party list was put right".to_owned(),
            Mark::Observed,
        );
    }
    changes.value(
        "STR",
        Mark::Observed,
        old.score(Ability::Strength),
        new.score(Ability::Strength),
    );
    changes.items(&old.items, &new.items);
    changes.effects(&old.effects, &new.effects);
    changes.spells(old, new);
    changes.fields("", &old.sheet, &new.sheet);
    changes.list
}

type Likeness<'a, T> = &'a dyn Fn(&T, &T) -> bool;

/// Matches old things with new by each likeness in turn. Gives the pairs of indices, in the new
/// order, then what is only old and what is only new.
fn pair_up<'a, T>(
    old: &'a [T],
    new: &'a [T],
    likenesses: &[Likeness<T>],
) -> (Vec<(usize, usize)>, Vec<&'a T>, Vec<&'a T>) {
    let (mut olds, mut news): (Vec<_>, Vec<_>) =
        ((0..old.len()).collect(), (0..new.len()).collect());
    let mut pairs = Vec::new();
    for alike in likenesses {
        news.retain(|&b| {
            let place = olds.iter().position(|&a| alike(&old[a], &new[b]));
            pairs.extend(place.map(|place| (olds.remove(place), b)));
            place.is_none()
        });
    }
    pairs.sort_by_key(|&(_, b)| b);
    (
        pairs,
        olds.into_iter().map(|a| &old[a]).collect(),
        news.into_iter().map(|b| &new[b]).collect(),
    )
}

/// The fields that are put into words one by one.
fn plain_fields<K: Layout>() -> impl Iterator<Item = Field<K>> {
    K::FIELDS
        .iter()
        .filter(|field| !matches!(field.shown, Shown::Apart))
        .flat_map(|field| field.elements())
}

fn same_values<K: Layout>(a: &Record<K>, b: &Record<K>) -> bool {
    plain_fields().all(|field| a.get(field) == b.get(field))
}

struct Changes {
    edition: Edition,
    member: Option<String>,
    list: Vec<Change>,
}

impl Changes {
    fn new(edition: Edition) -> Self {
        Self {
            edition,
            member: None,
            list: Vec::new(),
        }
    }

    fn event(&mut self, what: String, mark: Mark) {
        let inferred = self.edition == Edition::Mac && mark == Mark::Inferred;
        self.list.push(Change {
            member: self.member.clone(),
            what,
            from: None,
            to: None,
            inferred,
        });
    }

    fn value(&mut self, what: &str, mark: Mark, from: String, to: String) {
        if from != to {
            self.event(what.to_owned(), mark);
            let last = self.list.len() - 1;
            (self.list[last].from, self.list[last].to) = (Some(from), Some(to));
        }
    }

    fn fields<K: Layout>(&mut self, prefix: &str, old: &Record<K>, new: &Record<K>) {
        // Strength is told together with its percentile.
        for field in plain_fields()
            .filter(|field| old.get(*field) != new.get(*field) && field.label != "STR")
        {
            self.value(
                &format!("{prefix}{}", field.label),
                field.mark,
                old.word(field),
                new.word(field),
            );
        }
    }

    fn items(&mut self, old: &[Item], new: &[Item]) {
        let same = |a: &Item, b: &Item| same_values(&a.0, &b.0);
        let words = |item: &Item| item.0.raw(crate::layout::gear::WORDS).to_vec();
        let (pairs, lost, gained) = pair_up(
            old,
            new,
            &[&|a, b| a == b, &same, &|a, b| words(a) == words(b)],
        );
        lost.iter()
            .for_each(|item| self.event(format!("lost {}", item.describe()), Mark::Observed));
        gained
            .iter()
            .for_each(|item| self.event(format!("gained {}", item.describe()), Mark::Inferred));
        for (old, new) in pairs
            .iter()
            .map(|&(a, b)| (&old[a], &new[b]))
            .filter(|(old, new)| old != new)
        {
            let name = new.name();
            self.value(
                &format!("{name}: shown as"),
                Mark::Observed,
                old.shown_name(),
                new.shown_name(),
            );
            self.fields(&format!("{name}: "), &old.0, &new.0);
        }
    }

    fn effects(&mut self, old: &[Effect], new: &[Effect]) {
        let same = |a: &Effect, b: &Effect| a.id() == b.id() && same_values(&a.0, &b.0);
        let (pairs, lost, gained) = pair_up(old, new, &[&same, &|a, b| a.id() == b.id()]);
        lost.iter().for_each(|effect| {
            self.event(
                format!("lost the effect {}", effect.describe()),
                Mark::Observed,
            )
        });
        gained.iter().for_each(|effect| {
            self.event(
                format!("gained the effect {}", effect.describe()),
                Mark::Inferred,
            )
        });
        for (a, b) in pairs {
            self.fields(&format!("{}: ", new[b].name()), &old[a].0, &new[b].0);
        }
    }

    fn spells(&mut self, old: &Character, new: &Character) {
        for (words, known) in [("learnt", true), ("no longer knows", false)] {
            let spells = SPELLS
                .iter()
                .filter(|spell| new.knows(spell) == known && old.knows(spell) != known);
            let names: Vec<_> = spells.map(|spell| spell.name.as_str()).collect();
            if !names.is_empty() {
                self.event(
                    format!("{words} {}", names.join(", ")),
                    sheet::SPELL_BOOK.mark,
                );
            }
        }
        let (before, after) = (old.memorised(), new.memorised());
        let (pairs, gone, come) = pair_up(&before, &after, &[&|a, b| a == b, &|a, b| a.id == b.id]);
        gone.iter().for_each(|spell| {
            self.event(format!("no longer has {spell} memorised"), Mark::Observed)
        });
        come.iter()
            .for_each(|spell| self.event(format!("memorised {spell}"), Mark::Observed));
        for (a, b) in pairs {
            self.value(
                "memorised",
                Mark::Observed,
                before[a].to_string(),
                after[b].to_string(),
            );
        }
    }

    fn world(&mut self, old: &World, new: &World) {
        let position = |world: &World| format!("{},{}", world.position().0, world.position().1);
        let message = |world: &World| {
            world
                .message()
                .map_or("none".to_owned(), |text| format!("\"{text}\""))
        };
        type Reading = fn(&World) -> String;
        let told: [(&str, Reading); 5] = [
            ("area", World::area),
            ("position", position),
            ("facing", World::facing),
            ("time", World::date),
            ("last message", message),
        ];
        for (what, read) in told {
            self.value(what, Mark::Observed, read(old), read(new));
        }
        for ((id, name, from), (.., to)) in old.quests().zip(new.quests()) {
            let mark = if OBSERVED_QUESTS.contains(&id) {
                Mark::Observed
            } else {
                Mark::Inferred
            };
            self.value(
                &format!("quest \"{name}\""),
                mark,
                from.to_string(),
                to.to_string(),
            );
        }
        let named = [
            game::WILD_X,
            game::WILD_Y,
            game::MAP,
            game::CLOCK,
            game::QUESTS,
            game::PARTY_SIZE,
        ]
        .map(|field| field.range(Edition::Mac));
        let differs = |field: &Field<_>| {
            old.0.get(*field) != new.0.get(*field)
                && !named.iter().any(|range| range.contains(&field.mac))
        };
        match game::VARIABLES.elements().filter(differs).count() {
            0 => {}
            1 => self.event(
                "1 unnamed script variable differs".to_owned(),
                Mark::Observed,
            ),
            count => self.event(
                format!("{count} unnamed script variables differ"),
                Mark::Observed,
            ),
        }
        if old.0.raw(game::SCRIPT) != new.0.raw(game::SCRIPT) {
            self.event("the area's script differs".to_owned(), Mark::Observed);
        }
    }
}
