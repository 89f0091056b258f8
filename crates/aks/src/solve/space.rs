//! The game as a search sees it: packed states, the commands between them, and their prospects.

use std::sync::Arc;

use super::{
    burdens::Burdens,
    goal::{Played, Target},
    packed::{Layout, Packed},
    scope::Scope,
    wordings::{Terms, Wordings},
};
use crate::{
    adventure::{Action, Adventure, ObjectId, Verb},
    outlook::{Fact, Node, Outlook},
    rules::Chance,
    state::State,
};

/// Work is counted, not timed, so that a search goes the same way on every machine. A unit is
/// meant to take about a nanosecond.
pub(super) const WORK_A_TURN: u64 = 60;
const WORK_A_VERTEX: u64 = 8;

pub(super) struct Space {
    pub adventure: Arc<Adventure>,
    pub target: Target,
    pub layout: Layout,
    pub wordings: Wordings,
    pub burdens: Burdens,
    pub start: Vec<u64>,
    /// The work done so far.
    pub work: u64,
    scope: Scope,
    outlook: Outlook,
    /// Reaching any of these is reaching the goal.
    goals: Vec<Node>,
    prizes: Vec<Prize>,
    wanted: Vec<Node>,
}

/// Points that may still be had.
struct Prize {
    node: Node,
    points: i64,
    kind: PrizeKind,
}

enum PrizeKind {
    Award(u32),
    Treasure,
    /// All the awards of a list that ends the game. Only one such list can ever run.
    Ending,
}

/// What a state can hope for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    /// No way to the goal scores more.
    pub ceiling: i64,
    /// A guess at the commands needed to score that.
    pub distance: u64,
}

impl Space {
    pub fn new(adventure: Arc<Adventure>, target: Target, scoring: bool, start: &State) -> Self {
        let scope = Scope::new(&adventure, &target, scoring);
        let layout = Layout::new(&adventure, &target, &scope, start);
        let outlook = Outlook::new(&adventure, &scope.maskers, |id| scope.triggers[id.index()]);
        let steps = (0..adventure.steps.len() as u32).filter(|&step| target.steps[step as usize]);
        let goals = steps
            .map(Fact::Runs)
            .chain(target.room.map(Fact::In))
            .map(|fact| outlook.node(fact));
        Self {
            goals: goals.collect(),
            prizes: if scope.scoring {
                prizes(&adventure, &layout, &outlook)
            } else {
                Vec::new()
            },
            wordings: Wordings::new(Terms {
                adventure: &adventure,
                target: &target,
                scope: &scope,
            }),
            burdens: Burdens::new(&adventure, &target, &scope),
            start: layout.pack(&adventure, start),
            work: 0,
            wanted: Vec::new(),
            adventure,
            target,
            layout,
            scope,
            outlook,
        }
    }

    /// Puts the commands worth trying into `found`; with `lean`, none that drops a harmless thing.
    pub fn commands(&mut self, words: &[u64], lean: bool, found: &mut Vec<u32>) {
        let terms = Terms {
            adventure: &self.adventure,
            target: &self.target,
            scope: &self.scope,
        };
        self.wordings
            .list(terms, &self.layout.open(words, 0), found);
        if lean {
            let drops = |command: u32| self.wordings.all[command as usize].drops;
            found.retain(|&command| {
                drops(command).is_none_or(|object| self.burdens.objects[object.index()])
            });
        }
    }

    /// Whether a lean search leaves anything out.
    pub fn has_reductions(&self) -> bool {
        let spared = |id: ObjectId| {
            let droppable = self.adventure.object(id).suits(Verb::Drop).next().is_some();
            droppable && self.scope.places[id.index()] && !self.burdens.objects[id.index()]
        };
        !self.layout.deadlines.is_empty()
            || (self.burdens.are_all && self.adventure.object_ids().any(spared))
    }

    pub fn play(
        &mut self,
        command: u32,
        words: &mut [u64],
        penalty: &mut i64,
        chance: &mut impl Chance,
    ) -> Played {
        let reading = &self.wordings.all[command as usize].reading;
        let mut world = self.layout.open(words, *penalty);
        let played = self
            .target
            .play(&self.adventure, reading, &mut world, chance, Packed::score);
        *penalty = world.penalty;
        self.work += WORK_A_TURN
            + (self.layout.words + self.layout.counters.len()) as u64
            + u64::from(played.steps);
        played
    }

    pub fn text(&self, command: u32) -> String {
        self.wordings.all[command as usize].text.to_string()
    }

    /// The work that a call of [`prospect`](Self::prospect) takes.
    pub fn prospect_work(&self) -> u64 {
        WORK_A_VERTEX * self.outlook.size() as u64
    }

    /// `None` if the goal is certainly out of reach.
    pub fn prospect(&mut self, words: &[u64], penalty: i64) -> Option<Prospect> {
        self.work += self.prospect_work();
        let world = self.layout.open(words, penalty);
        let outlook = &mut self.outlook;
        outlook.survey(&world);
        self.wanted.clear();
        let (mut ceiling, mut ending) = (-penalty, None::<&Prize>);
        for prize in &self.prizes {
            match prize.kind {
                PrizeKind::Award(step) if world.claimed(step) => ceiling += prize.points,
                _ if !outlook.reached(prize.node) => {}
                PrizeKind::Ending => {
                    ending = ending
                        .filter(|best| best.points >= prize.points)
                        .or(Some(prize))
                }
                PrizeKind::Award(_) | PrizeKind::Treasure => {
                    ceiling += prize.points;
                    self.wanted.push(prize.node);
                }
            }
        }
        ceiling += ending.map_or(0, |prize| prize.points);
        let mut goals = self
            .goals
            .iter()
            .copied()
            .filter(|&goal| outlook.reached(goal));
        match self.target.score {
            Some(needed) if ceiling < needed => return None,
            Some(_) => self.wanted.extend(ending.map(|prize| prize.node)),
            None => {
                let richest = ending
                    .map(|prize| prize.node)
                    .filter(|node| self.goals.contains(node));
                self.wanted.push(richest.or(goals.next())?);
            }
        }
        Some(Prospect {
            ceiling,
            distance: outlook.distance(&mut self.wanted),
        })
    }
}

fn prizes(adventure: &Adventure, layout: &Layout, outlook: &Outlook) -> Vec<Prize> {
    let mut prizes = Vec::new();
    for list in adventure.lists() {
        let awards = list
            .clone()
            .filter_map(|step| match adventure.steps[step as usize].action {
                Action::Award(points @ 1..) => Some((step, i64::from(points))),
                _ => None,
            });
        let node = outlook.node(Fact::Runs(list.start));
        if adventure.is_win(list) {
            prizes.push(Prize {
                node,
                points: awards.map(|award| award.1).sum(),
                kind: PrizeKind::Ending,
            });
        } else {
            prizes.extend(awards.map(|(step, points)| Prize {
                node,
                points,
                kind: PrizeKind::Award(step),
            }));
        }
    }
    for &(object, points) in layout.treasures.iter().filter(|treasure| treasure.1 > 0) {
        prizes.push(Prize {
            node: outlook.node(Fact::Carried(object, true)),
            points,
            kind: PrizeKind::Treasure,
        });
    }
    prizes
}

/// A hash of the bits of a state that a mask keeps.
pub(super) fn masked_hash(words: &[u64], mask: &[u64]) -> u64 {
    let mix = |hash: u64, (word, mask): (&u64, &u64)| {
        let product = u128::from(hash ^ (word & mask)) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    words.iter().zip(mask).fold(0x243F_6A88_85A3_08D3, mix)
}
