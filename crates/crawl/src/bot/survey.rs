//! Looking round for ways out of a fight. The search is the costly part of the bot's thinking, so it
//! goes only as far as the danger calls for.

use super::{
    Bot,
    circuit::Round,
    flight::Run,
    foe::Foe,
    forecast::Fight,
    goals::is_passing_through,
    retreat::{UNFINISHED, circling, price_of_waking},
    scene::Scene,
};
use crate::{Seen, content::Status, rules::Pos};

/// The ways out that were found.
#[derive(Default)]
pub struct Ways {
    pub round: Option<Round>,
    /// A safe step back from a slow foe.
    pub sidestep: Option<Pos>,
    /// How many of the cells around are worth weighing.
    pub cells: usize,
}

/// Whether there is a crowd, and room for it to strike together.
fn is_outnumbered(fight: &Fight) -> bool {
    fight.foes().len().min(fight.flanks) > 1
}

impl Bot {
    /// Looks for ways out, and lets the forecast count on them.
    pub(super) fn survey(&mut self, scene: &mut Scene) -> Ways {
        let (seen, me) = (scene.seen, scene.seen.player());
        let (danger, mut ways) = (scene.fight.danger(), Ways::default());
        let hurried = is_passing_through(seen) && !self.notes.exits.is_empty();
        let costly = danger > 0.03 || scene.fight.cost(0.0) > scene.fight.peril() + 25.0;
        let circling = circling(&scene.fight);
        scene.fight.weigh_rematches(circling);
        let fight = &scene.fight;
        // Bats soon wander off, so a loop is planned without them.
        let steady: Vec<Foe> = fight
            .foes()
            .iter()
            .filter(|foe| !foe.flits)
            .copied()
            .collect();
        self.notes.backing.pop_if(|next| *next == me.pos());
        let is_slow = scene.is_slow();
        let may_circle = !steady.is_empty() && !me.has(Status::Confusion) && me.food() > 1200;
        if may_circle
            && (is_slow || (costly && !Run::new(seen, &self.notes, &steady).is_outpaced()))
        {
            ways.round = self.find_round(seen, &steady, costly.then_some(danger));
            if is_slow {
                ways.sidestep = self.find_sidestep(seen, &steady, ways.round, 0.3 + 4.0 * danger);
            }
        }
        if let Some(Round { harm, .. }) = &mut ways.round {
            for bat in fight.foes().iter().filter(|foe| foe.flits) {
                harm.add(8.0 * bat.melee, bat.blow);
            }
        }
        let cells = match () {
            () if me.has(Status::Confusion) => 1,
            // After so much running, a far stair is worth finding.
            () if self.weariness() > 0.0
                && danger > 0.05
                && !self.notes.exits.is_empty()
                && seen.turn().is_multiple_of(4) =>
            {
                1000
            }
            () if danger > 0.5 && fight.cost(0.0) > 400.0 => 500,
            () if danger > 0.15 || hurried => 200,
            // A door to bake foes behind is worth a walk.
            () if scene.flame().is_some() && fight.cost(0.0) > fight.peril() + 10.0 => 150,
            () if costly && is_outnumbered(fight) => 150,
            () if costly || fight.foes().iter().all(|foe| foe.blind) => 60,
            () if is_outnumbered(fight) => 40,
            () => 0,
        };
        ways.cells = cells;
        self.flight
            .explore(Run::new(seen, &self.notes, fight.foes()), cells);
        let low = fight.hp_at_brink();
        let exits = (self.flight.stages().take(cells))
            .filter_map(|(_, stage)| self.cost_of_exit(seen, fight, stage, low));
        let hidden = self
            .way_unseen(fight)
            .map(|_| fight.stakes.peril(low, fight.magic) + UNFINISHED);
        let escape = exits
            .chain(hidden)
            .chain(fight.outs.escape)
            .reduce(f32::min);
        let round = ways.round.filter(|round| round.harm.mean == 0.0);
        let waking = round.map(|round| round.wakes.min(2.0) * price_of_waking(fight, low));
        scene.fight.outs.escape = escape;
        scene.fight.outs.circling = waking.map(|waking| (circling, waking));
        ways
    }

    /// Goes on round the known loop. In a costly fight, which has some danger, looks for a better.
    fn find_round(&mut self, seen: Seen, foes: &[Foe], danger: Option<f32>) -> Option<Round> {
        let (here, run) = (seen.player().pos(), Run::new(seen, &self.notes, foes));
        let known = self.circuit.resume(run);
        let (turn, pos, count, had_one) = self.notes.no_loop;
        let just_tried = seen.turn() < turn + 4
            && pos.distance(here) <= 2
            && count <= foes.len()
            && had_one == known.is_some();
        let Some(danger) =
            danger.filter(|_| known.is_none_or(|round| round.wakes > 0.4) && !just_tried)
        else {
            return known;
        };
        // A young character has little but its legs.
        let cells = if danger > 0.05 { 140 } else { 60 };
        self.flight.explore(
            run,
            if seen.player().level() < 6 {
                2 * cells
            } else {
                cells
            },
        );
        let found = self.circuit.choose(run, &self.flight, known);
        if found.is_none() {
            self.notes.no_loop = (seen.turn(), here, foes.len(), known.is_some());
        }
        found.or(known)
    }

    /// A step back from slow foes, on a way that wakes fewer than so many more.
    fn find_sidestep(
        &mut self,
        seen: Seen,
        foes: &[Foe],
        round: Option<Round>,
        wakes: f32,
    ) -> Option<Pos> {
        let (run, backing) = (Run::new(seen, &self.notes, foes), &self.notes.backing);
        let known = (round.filter(|round| round.harm.mean == 0.0 && round.wakes < wakes))
            .map(|round| round.next)
            .or_else(|| run.next_on(backing).filter(|_| backing.len() > 4));
        if known.is_some() {
            return known;
        }
        self.flight.explore(run, 40);
        let (index, _) = (self.flight.stages())
            .find(|(_, stage)| stage.steps >= 8 && stage.harm.mean == 0.0 && stage.wakes < wakes)?;
        self.notes.backing = self.flight.way_to(index).collect();
        self.notes.backing.last().copied()
    }
}
