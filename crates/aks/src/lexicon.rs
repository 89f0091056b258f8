//! The game's phrases, and finding them in what the player types.
//!
//! Phrases are kept in a tree of words, so reading a line costs the same in a game of any size. A
//! [`Reading`] is all that the rules need to know about a line in one room: it depends on no state,
//! and so the solver can work it out once and use it a million times.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::{
    adventure::{Adventure, ObjectId, PhraseId, RoomId, TriggerId},
    condition::Condition,
};

/// How many words a phrase may have.
pub const PHRASE_LIMIT: usize = 100;

/// In checking a game, a row is compared with no more than this many before it.
pub(crate) const NEIGHBOURS: usize = 32;

/// Lower case, with one space between words and no punctuation around them.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    let plain = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    if text.split(' ').all(plain) {
        return Cow::Borrowed(text);
    }
    let lower = text.to_lowercase().replace('’', "'");
    let words = lower.split_whitespace().map(|word| {
        // A phrase may be nothing but punctuation, such as `?` for help.
        let bare = word.trim_matches(['.', ',', ';', ':', '!', '?', '"', '\'', '“', '”', '‘']);
        if bare.is_empty() { word } else { bare }
    });
    Cow::Owned(words.collect::<Vec<_>>().join(" "))
}

#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    words: FxHashMap<Box<str>, u32>,
    /// From the words so far, and the next word, to the longer phrase.
    tree: FxHashMap<(Option<PhraseId>, u32), PhraseId>,
    phrases: Vec<Phrase>,
}

/// A phrase of the game's, or just the start of one.
#[derive(Debug, Default)]
pub(crate) struct Phrase {
    pub text: Box<str>,
    /// In file order.
    pub triggers: Vec<TriggerId>,
    /// Each object so named, and which of its `N` rows says so.
    pub objects: Vec<(ObjectId, u32)>,
}

impl Lexicon {
    /// Adds a folded phrase that is not empty.
    pub fn add(&mut self, text: &str) -> PhraseId {
        let mut at = None;
        for word in text.split(' ') {
            let word = self.words.get(word).copied().unwrap_or_else(|| {
                let id = self.words.len() as u32;
                self.words.insert(word.into(), id);
                id
            });
            at = Some(*self.tree.entry((at, word)).or_insert_with(|| {
                self.phrases.push(Phrase::default());
                PhraseId(self.phrases.len() as u32 - 1)
            }));
        }
        let id = at.expect("splitting gives at least one word");
        if self.phrase(id).text.is_empty() {
            self.phrase_mut(id).text = text.into();
        }
        id
    }

    pub fn phrase(&self, id: PhraseId) -> &Phrase {
        &self.phrases[id.index()]
    }

    pub fn phrase_mut(&mut self, id: PhraseId) -> &mut Phrase {
        &mut self.phrases[id.index()]
    }

    /// How many phrase ids there are.
    pub fn len(&self) -> usize {
        self.phrases.len()
    }

    /// The phrases in a phrase, itself among them.
    pub fn within(&self, id: PhraseId) -> Vec<PhraseId> {
        let mut found = Vec::new();
        self.find(&self.phrase(id).text, &mut found);
        found
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// Puts every phrase that a folded line holds into `found`, in order of id.
    pub fn find(&self, line: &str, found: &mut Vec<PhraseId>) {
        found.clear();
        let mut rest = line.split(' ');
        loop {
            let mut at = None;
            for word in rest.clone() {
                at = self
                    .words
                    .get(word)
                    .and_then(|&word| self.tree.get(&(at, word)).copied());
                let Some(phrase) = at else { break };
                if !self.phrase(phrase).text.is_empty() {
                    found.push(phrase);
                }
            }
            if rest.next().is_none() {
                break;
            }
        }
        found.sort_unstable();
        found.dedup();
    }

    /// Whether a folded line is, word for word, one of the game's phrases.
    pub fn is_phrase(&self, line: &str) -> bool {
        let mut found = Vec::new();
        self.find(line, &mut found);
        found.iter().any(|&id| *self.phrase(id).text == *line)
    }

    /// Whether `long` has the words of `short` in it, and more.
    pub fn contains(&self, long: PhraseId, short: PhraseId) -> bool {
        let (long, short) = (&*self.phrase(long).text, &*self.phrase(short).text);
        let starts = std::iter::once(0).chain(long.match_indices(' ').map(|(at, _)| at + 1));
        long.len() > short.len()
            && starts
                .filter_map(|at| long[at..].strip_prefix(short))
                .any(|rest| rest.is_empty() || rest.starts_with(' '))
    }
}

/// What a line could mean in one room.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The triggers' phrases that it holds, in the order in which the triggers are tried.
    pub hits: Vec<Hit>,
    /// Phrases that do not count if the condition of a trigger with a longer phrase holds.
    pub masks: Vec<Mask>,
    /// The names that it holds: by object, and then longest first.
    pub names: Vec<Naming>,
    phrases: Vec<PhraseId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub trigger: TriggerId,
    pub phrase: PhraseId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask {
    pub phrase: PhraseId,
    pub by: TriggerId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Naming {
    pub object: ObjectId,
    /// Which of the object's `N` rows.
    pub row: u32,
    pub phrase: PhraseId,
}

impl Reading {
    pub fn of(adventure: &Adventure, room: RoomId, line: &str) -> Self {
        let mut reading = Self::default();
        reading.read(adventure, room, line);
        reading
    }

    /// Whether two lines reach the same triggers and objects by the same phrases.
    pub fn is_like(&self, other: &Self) -> bool {
        self.hits == other.hits && self.names == other.names
    }

    /// Reads a folded line, reusing the memory of the last.
    pub fn read(&mut self, adventure: &Adventure, room: RoomId, line: &str) {
        let lexicon = &adventure.lexicon;
        self.read_triggers(adventure, room, line, usize::MAX);
        self.names.clear();
        for &phrase in &self.phrases {
            let named = lexicon.phrase(phrase).objects.iter();
            self.names.extend(named.map(|&(object, row)| Naming {
                object,
                row,
                phrase,
            }));
        }
        self.names.sort_by_key(|name| {
            let length = lexicon.phrase(name.phrase).text.chars().count();
            (name.object, std::cmp::Reverse(length))
        });
    }

    /// Reads one of the game's own phrases, but only as far as [`before`](Self::before) needs.
    pub fn read_rivals(&mut self, adventure: &Adventure, room: RoomId, phrase: PhraseId) {
        let line = &adventure.lexicon.phrase(phrase).text;
        self.read_triggers(adventure, room, line, NEIGHBOURS + 1);
    }

    /// The first few hits that are tried before a trigger.
    pub fn before(&self, id: TriggerId) -> impl Iterator<Item = Hit> {
        let earlier = self.hits.iter().take_while(move |hit| hit.trigger != id);
        earlier.take(NEIGHBOURS).copied()
    }

    /// Finds only the hits and masks, and of each phrase only the first `most` triggers in a location.
    fn read_triggers(&mut self, adventure: &Adventure, room: RoomId, line: &str, most: usize) {
        adventure.lexicon.find(line, &mut self.phrases);
        self.hits.clear();
        self.masks.clear();
        if room != RoomId::EVERYWHERE {
            self.add_hits(adventure, room, most);
        }
        self.add_hits(adventure, RoomId::EVERYWHERE, most);
    }

    fn add_hits(&mut self, adventure: &Adventure, location: RoomId, most: usize) {
        let (lexicon, first) = (&adventure.lexicon, self.hits.len());
        let range = &adventure.room(location).triggers;
        if range.is_empty() {
            return;
        }
        for &phrase in &self.phrases {
            let users = &lexicon.phrase(phrase).triggers;
            let here = users[users.partition_point(|id| id.0 < range.start)..].iter();
            let here = here.take_while(|id| id.0 < range.end).take(most);
            self.hits
                .extend(here.map(|&trigger| Hit { trigger, phrase }));
        }
        let hits = &mut self.hits[first..];
        hits.sort_by_key(|hit| hit.trigger);
        // Were it not for this, `pick up` could never get past an earlier `up`.
        for &phrase in self.phrases.iter().filter(|_| self.phrases.len() > 1) {
            let is_sure = |hit: &Hit| {
                hit.phrase == phrase && adventure.trigger(hit.trigger).when == Condition::Always
            };
            if let Some(at) = hits.iter().position(is_sure) {
                let short = hits[at];
                let longer = hits[at + 1..].iter().filter(|long| {
                    long.trigger != short.trigger && lexicon.contains(long.phrase, short.phrase)
                });
                self.masks.extend(longer.map(|long| Mask {
                    phrase: short.phrase,
                    by: long.trigger,
                }));
            }
        }
    }

    /// The triggers whose conditions, if one holds, keep a hit from counting.
    pub fn maskers(&self, adventure: &Adventure, hit: Hit) -> impl Iterator<Item = TriggerId> {
        let location = |id| adventure.trigger(id).room;
        let masks = self.masks.iter().filter(move |mask| {
            mask.phrase == hit.phrase
                && mask.by > hit.trigger
                && location(mask.by) == location(hit.trigger)
        });
        masks.map(|mask| mask.by)
    }
}
