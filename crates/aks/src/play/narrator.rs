//! Putting what happens into words.
//!
//! Descriptions may depend on chance too. They roll dice of their own, so that looking at something
//! never changes how a game turns out.

use cresset_core::{Dice, Paragraph, Role};

use crate::{
    adventure::{Adventure, Description, Exit, ObjectId, Place, Verb},
    rules::{self, Facts, Listener, News, Refusal},
    state::State,
};

pub(super) const WORN: Option<&str> = Some(" (worn)");

pub(super) struct Narrator<'a> {
    pub adventure: &'a Adventure,
    pub dice: &'a mut Dice,
    pub out: &'a mut Vec<Paragraph>,
}

impl Listener<State> for Narrator<'_> {
    fn hear(&mut self, state: &State, news: News<'_>) {
        let text = match news {
            News::Text(text) => text.into(),
            News::NoWay => "You can't go that way.".into(),
            News::Handled(verb) => done(verb).into(),
            News::Refused(verb, refusal) => refused(verb, refusal).into(),
            News::Examine(reading) => {
                match rules::object_for(self.adventure, Verb::Examine, reading, state, self.dice) {
                    Ok((_, row)) if !row.text.is_empty() => row.text.to_string(),
                    Ok(_) => done(Verb::Examine).into(),
                    Err(refusal) => refused(Verb::Examine, refusal).into(),
                }
            }
            News::Inventory => match carried(self.adventure, state, self.dice, WORN).as_slice() {
                [] => "You are carrying nothing.".into(),
                things => format!("You are carrying:\n  {}", things.join("\n  ")),
            },
            News::Score => format!("Your score is {}.", state.score(self.adventure)),
        };
        self.out.push(Paragraph::new(Role::Story, text));
    }
}

fn done(verb: Verb) -> &'static str {
    match verb {
        Verb::Get => "Taken.",
        Verb::Drop => "Dropped.",
        Verb::PutOn => "You put it on.",
        Verb::TakeOff => "You take it off.",
        Verb::Examine => "You see nothing special.",
    }
}

fn refused(verb: Verb, refusal: Refusal) -> &'static str {
    match (refusal, verb) {
        // An unknown name and an absent thing get one answer, which gives nothing away.
        (Refusal::NothingNamed | Refusal::NotHere, Verb::Get) => {
            "You see nothing like that to take."
        }
        (Refusal::NothingNamed | Refusal::NotHere | Refusal::Unsuitable, Verb::Examine) => {
            done(verb)
        }
        (Refusal::NotWorn, _) | (Refusal::NothingNamed, Verb::TakeOff) => {
            "You aren't wearing that."
        }
        (Refusal::NothingNamed | Refusal::NotHere | Refusal::NotCarried, _) => {
            "You aren't carrying that."
        }
        (Refusal::Already, _) => "You already have that.",
        (Refusal::Unsuitable, Verb::Get) => "You can't take that.",
        (Refusal::Unsuitable, Verb::Drop) => "You can't drop that now.",
        (Refusal::Unsuitable, Verb::PutOn) => "You can't wear that.",
        (Refusal::Unsuitable, Verb::TakeOff) => "You can't take that off.",
    }
}

fn true_texts<'a>(
    rows: &'a [Description],
    state: &State,
    dice: &mut Dice,
) -> impl Iterator<Item = &'a str> {
    let rows = rows
        .iter()
        .filter(|row| !row.text.is_empty() && row.when.holds(state, dice));
    rows.map(|row| &*row.text)
}

fn object_text(
    adventure: &Adventure,
    id: ObjectId,
    state: &State,
    dice: &mut Dice,
) -> Option<String> {
    let texts: Vec<&str> = true_texts(&adventure.object(id).descriptions, state, dice).collect();
    (!texts.is_empty()).then(|| texts.join(" "))
}

/// The room and what lies in it, unless there is nothing to say.
pub(super) fn scene(adventure: &Adventure, state: &State, dice: &mut Dice) -> Option<Paragraph> {
    let mut text = String::new();
    for line in true_texts(&adventure.room(state.room()).descriptions, state, dice) {
        text.reserve(line.len() + 1);
        text.extend([line, "\n"]);
    }
    let mut heading = "You can see:\n";
    for id in state.objects_in(Place::Room(state.room())) {
        if let Some(thing) = object_text(adventure, id, state, dice) {
            text.extend([std::mem::take(&mut heading), "  ", &thing, "\n"]);
        }
    }
    text.pop().map(|_| Paragraph::new(Role::Scene, text))
}

/// What the player carries, in words.
pub(super) fn carried(
    adventure: &Adventure,
    state: &State,
    dice: &mut Dice,
    worn_mark: Option<&str>,
) -> Vec<String> {
    let describe = |id| {
        let text = object_text(adventure, id, state, dice)?;
        Some(text + worn_mark.filter(|_| state.worn(id)).unwrap_or_default())
    };
    state
        .objects_in(Place::Carried)
        .filter_map(describe)
        .collect()
}

/// The exits that are open: for each direction, the row that would be taken.
pub(super) fn open_exits<'a>(
    adventure: &'a Adventure,
    state: &State,
    dice: &mut Dice,
) -> Vec<&'a Exit> {
    let mut open: Vec<&Exit> = Vec::new();
    for exit in &adventure.room(state.room()).exits {
        if open.iter().all(|other| other.direction != exit.direction)
            && exit.when.holds(state, dice)
        {
            open.push(exit);
        }
    }
    open
}
