//! Breadth-first search of every state, under every wording and every fall of the dice.
//!
//! Its first success is a shortest one, and once it has finished it knows the best score, or that
//! there is no way to the goal. A lean search gives the same answers from fewer states: it drops no
//! harmless object (see [`burdens`](super::burdens)), and passes over a state that has less time to a
//! deadline than one already seen. Only a full search finds every dead end.

use hashbrown::HashTable;

use super::{
    goal::Fate,
    luck::{self, Draw, EveryOutcome},
    space::{Space, masked_hash},
};
use crate::{adventure::CounterId, rules::Facts};

/// Past this many outcomes of one command, the rest go untried.
const OUTCOME_LIMIT: u32 = 1 << 16;
/// The share of the work that may go on asking whether states are hopeless: one part in this many.
const SURVEY_SHARE: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    /// Not known to be anything else.
    Open,
    /// One command reaches the goal.
    Winning,
    Hopeless,
}

/// Commands, and how the dice must fall for them.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub commands: Vec<String>,
    pub draws: Vec<Draw>,
    /// The line of the trigger that takes the last command, if any does.
    pub last_line: Option<u32>,
}

/// A state from which one command reaches the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Success {
    pub from: u32,
    pub score: i64,
}

pub(super) struct Exact {
    lean: bool,
    /// The states in the order found, which is the order in which they are expanded.
    words: Vec<u64>,
    width: usize,
    parents: Vec<u32>,
    penalties: Vec<i64>,
    standings: Vec<Standing>,
    index: HashTable<u32>,
    mask: Vec<u64>,
    deadlines: Vec<CounterId>,
    /// The successors of each expanded state end at its entry in `edge_ends`.
    edges: Vec<u32>,
    edge_ends: Vec<u32>,
    survey_credit: u64,
    covered: bool,
    pub first: Option<Success>,
    pub best: Option<Success>,
    commands: Vec<u32>,
    scratch: Vec<u64>,
}

impl Exact {
    pub fn new(space: &mut Space, lean: bool) -> Self {
        let deadlines = if lean {
            space.layout.deadlines.clone()
        } else {
            Vec::new()
        };
        let mut exact = Self {
            lean: lean && space.burdens.are_all,
            words: Vec::new(),
            width: space.layout.words,
            parents: Vec::new(),
            penalties: Vec::new(),
            standings: Vec::new(),
            index: HashTable::new(),
            mask: space.layout.without(&deadlines),
            deadlines,
            edges: Vec::new(),
            edge_ends: Vec::new(),
            // Dead ends near the start are the ones that players find, so these are all looked at.
            survey_credit: space.prospect_work().max(50_000_000),
            covered: true,
            first: None,
            best: None,
            commands: Vec::new(),
            scratch: space.start.clone(),
        };
        let start = space.start.clone();
        exact.reach(space, &start, 0, 0, true);
        exact
    }

    pub fn states(&self) -> usize {
        self.parents.len()
    }

    /// In bytes, with room for the tables to grow and for finding the dead ends.
    pub fn memory(&self) -> usize {
        self.states() * (8 * self.width + 24) + self.edges.len() * 8 + self.index.capacity() * 15
    }

    pub fn is_finished(&self) -> bool {
        self.edge_ends.len() == self.states()
    }

    /// Whether nothing has been left untried among the states expanded.
    pub fn is_sound(&self, space: &Space) -> bool {
        self.covered && space.wordings.complete
    }

    fn state(&self, node: u32) -> &[u64] {
        &self.words[node as usize * self.width..][..self.width]
    }

    /// Expands one state, or says that there are none left.
    pub fn step(&mut self, space: &mut Space) -> bool {
        if self.is_finished() {
            return false;
        }
        let (node, work) = (self.edge_ends.len() as u32, space.work);
        if self.standings[node as usize] != Standing::Hopeless {
            self.expand(space, node);
        }
        self.survey_credit += (space.work - work) / SURVEY_SHARE;
        self.edge_ends.push(self.edges.len() as u32);
        true
    }

    fn expand(&mut self, space: &mut Space, node: u32) {
        let (mut commands, mut words) = (
            std::mem::take(&mut self.commands),
            std::mem::take(&mut self.scratch),
        );
        space.commands(self.state(node), self.lean, &mut commands);
        let mut luck = EveryOutcome::default();
        // Most commands do nothing, which leads where the first, a wasted turn, did.
        let mut last = node;
        let mut idle = node;
        for (at, &command) in commands.iter().enumerate() {
            for outcome in 1.. {
                words.copy_from_slice(self.state(node));
                let mut penalty = self.penalties[node as usize];
                let played = space.play(command, &mut words, &mut penalty, &mut luck);
                match played.fate {
                    Fate::Lost => {}
                    Fate::Reached => self.succeed(node, space.layout.open(&words, penalty).score()),
                    Fate::Playing
                        if words == self.state(idle)
                            && self.penalties[idle as usize] <= penalty => {}
                    Fate::Playing => {
                        let next = self.reach(space, &words, penalty, node, played.steps > 1);
                        if std::mem::replace(&mut last, next) != next {
                            self.edges.push(next);
                        }
                        if at == 0 {
                            idle = next;
                        }
                    }
                }
                if outcome == OUTCOME_LIMIT {
                    (self.covered, luck) = (false, EveryOutcome::default());
                }
                if !luck.next() {
                    break;
                }
            }
        }
        (self.commands, self.scratch) = (commands, words);
    }

    fn succeed(&mut self, from: u32, score: i64) {
        self.standings[from as usize] = Standing::Winning;
        self.first.get_or_insert(Success { from, score });
        if self.best.is_none_or(|best| score > best.score) {
            self.best = Some(Success { from, score });
        }
    }

    /// The node for a state, or for one that is at least as good.
    fn reach(
        &mut self,
        space: &mut Space,
        words: &[u64],
        penalty: i64,
        parent: u32,
        eventful: bool,
    ) -> u32 {
        space.work += 2 * super::space::WORK_A_TURN;
        let hash = masked_hash(words, &self.mask);
        let as_good = |&node: &u32| {
            let known = self.state(node);
            let left = |words, counter| space.layout.open(words, 0).timer(counter).left;
            known
                .iter()
                .zip(words)
                .zip(&self.mask)
                .all(|((a, b), mask)| (a ^ b) & mask == 0)
                && self.penalties[node as usize] <= penalty
                && self
                    .deadlines
                    .iter()
                    .all(|&counter| left(known, counter) >= left(words, counter))
        };
        if let Some(&node) = self.index.find(hash, as_good) {
            return node;
        }
        // A simple step seldom shuts a door, so it is looked into only while there is work to spare.
        let needed = space.prospect_work() * if eventful { 1 } else { 1000 };
        let surveyed = self.survey_credit >= needed;
        self.survey_credit -= if surveyed { space.prospect_work() } else { 0 };
        let hopeless = surveyed && space.prospect(words, penalty).is_none();
        let node = self.states() as u32;
        self.words.extend_from_slice(words);
        self.parents.push(parent);
        self.penalties.push(penalty);
        self.standings.push(if hopeless {
            Standing::Hopeless
        } else {
            Standing::Open
        });
        let (all, width, mask) = (&self.words, self.width, &self.mask);
        self.index.insert_unique(hash, node, |&node| {
            masked_hash(&all[node as usize * width..][..width], mask)
        });
        node
    }

    /// The commands that led to a state.
    pub fn route_to(&self, space: &mut Space, node: u32) -> Route {
        let parent = |&node: &u32| (node != 0).then(|| self.parents[node as usize]);
        let nodes: Vec<u32> = std::iter::successors(Some(node), parent).collect();
        let mut route = Route::default();
        nodes
            .windows(2)
            .rev()
            .for_each(|pair| self.go_to(space, &mut route, pair[1], pair[0]));
        route
    }

    fn go_to(&self, space: &mut Space, route: &mut Route, from: u32, to: u32) {
        self.extend(space, route, from, |_, fate, words, penalty| {
            fate == Fate::Playing
                && words == self.state(to)
                && penalty == self.penalties[to as usize]
        });
    }

    pub fn route_for(&self, space: &mut Space, Success { from, score }: Success) -> Route {
        let mut route = self.route_to(space, from);
        self.extend(space, &mut route, from, |space, fate, words, penalty| {
            fate == Fate::Reached && space.layout.open(words, penalty).score() == score
        });
        route
    }

    /// Finds again the likeliest command and luck that lead from a state to a wanted outcome.
    fn extend(
        &self,
        space: &mut Space,
        route: &mut Route,
        from: u32,
        wanted: impl Fn(&Space, Fate, &[u64], i64) -> bool,
    ) {
        let (mut commands, mut best) = (Vec::new(), None::<(u32, Vec<Draw>, Option<u32>)>);
        space.commands(self.state(from), self.lean, &mut commands);
        for command in commands {
            let mut luck = EveryOutcome::default();
            for _ in 0..OUTCOME_LIMIT {
                let (mut words, mut penalty) =
                    (self.state(from).to_vec(), self.penalties[from as usize]);
                let played = space.play(command, &mut words, &mut penalty, &mut luck);
                if wanted(space, played.fate, &words, penalty)
                    && best
                        .as_ref()
                        .is_none_or(|(_, draws, _)| luck::odds(draws) < luck::odds(&luck.draws))
                {
                    let line = played.trigger.map(|id| space.adventure.trigger(id).line);
                    best = Some((command, luck.draws.clone(), line));
                }
                if !luck.next() {
                    break;
                }
            }
        }
        let (command, draws, line) = best.expect("the search came this way");
        route.commands.push(space.text(command));
        route.draws.extend(draws);
        route.last_line = line;
    }

    /// For each state, whether it can reach the goal or a state that has not been expanded.
    fn hopeful(&self) -> Vec<bool> {
        let mut ends = vec![0u32; self.states() + 1];
        self.edges.iter().for_each(|&to| ends[to as usize] += 1);
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        let mut sources = vec![0; self.edges.len()];
        let mut start = 0;
        for (from, &end) in self.edge_ends.iter().enumerate() {
            for &to in &self.edges[std::mem::replace(&mut start, end as usize)..end as usize] {
                ends[to as usize] -= 1;
                sources[ends[to as usize] as usize] = from as u32;
            }
        }
        let standings = self.standings.iter().enumerate();
        let mut hopeful: Vec<bool> = standings
            .map(|(node, &standing)| {
                standing == Standing::Winning
                    || (standing == Standing::Open && node >= self.edge_ends.len())
            })
            .collect();
        let mut open: Vec<u32> = (0..self.states() as u32)
            .filter(|&node| hopeful[node as usize])
            .collect();
        while let Some(node) = open.pop() {
            for &from in &sources[ends[node as usize] as usize..ends[node as usize + 1] as usize] {
                if !std::mem::replace(&mut hopeful[from as usize], true) {
                    open.push(from);
                }
            }
        }
        hopeful
    }

    /// The shortest routes after which the game goes on but the goal is out of reach: one for each
    /// last command, and at most `limit`.
    pub fn dead_ends(&self, space: &mut Space, limit: usize) -> Vec<Route> {
        /// Looking at more is slow, and seldom shows a new cause.
        const EXAMINED: usize = 5000;
        let hopeful = self.hopeful();
        let is_first =
            |&node: &u32| !hopeful[node as usize] && hopeful[self.parents[node as usize] as usize];
        let mut routes: Vec<Route> = Vec::new();
        for node in (1..self.states() as u32).filter(is_first).take(EXAMINED) {
            let mut last = Route::default();
            self.go_to(space, &mut last, self.parents[node as usize], node);
            let same = |known: &Route| {
                known.last_line == last.last_line && known.commands.last() == last.commands.last()
            };
            if routes.len() < limit && !routes.iter().any(same) {
                routes.push(self.route_to(space, node));
            }
        }
        routes
    }
}
