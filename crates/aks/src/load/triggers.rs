//! Reading triggers, and the actions of triggers and events.

use super::{Block, Loader, Outcome, cell_fault, fault, rows::Row};
use crate::{
    adventure::{RoomId, Step, Trigger, TriggerId},
    condition::Condition,
};

impl Loader {
    pub(super) fn trigger(&mut self, row: &Row<'_>, room: RoomId) -> Outcome {
        let (id, next) = (
            self.adventure.triggers.len() as u32,
            self.adventure.steps.len() as u32,
        );
        self.open_trigger = Some((TriggerId(id), false));
        let triggers = &mut self.adventure.rooms[room.index()].triggers;
        *triggers = if triggers.end == 0 {
            id
        } else {
            triggers.start
        }..id + 1;
        // Even a faulty trigger is kept, so that its actions have somewhere to go.
        let (phrases, when, outcome) = match self.phrases(row, "trigger") {
            Ok((phrases, when)) => (phrases, when, Ok(())),
            Err(fault) => (Vec::new(), Condition::Always, Err(fault)),
        };
        for &phrase in &phrases {
            self.adventure
                .lexicon
                .phrase_mut(phrase)
                .triggers
                .push(TriggerId(id));
        }
        self.adventure.triggers.push(Trigger {
            line: row.line,
            room,
            phrases,
            when,
            steps: next..next,
        });
        outcome
    }

    pub(super) fn close_trigger(&mut self) {
        self.in_stray_list = false;
        if let Some((id, false)) = self.open_trigger.take() {
            let fault = fault(self.adventure.trigger(id).line, "the trigger has no action");
            self.faults
                .push(fault.help("follow it with at least one A row"));
        }
    }

    pub(super) fn step(&mut self, row: &Row<'_>) -> Outcome {
        if let Some((_, has_action)) = &mut self.open_trigger {
            *has_action = true;
        } else if !matches!(self.block, Block::Event(_))
            && !std::mem::replace(&mut self.in_stray_list, true)
        {
            let fault = cell_fault(row, 0, "the action is outside any trigger or event");
            return Err(fault.help("A rows come straight after a T row or an E row"));
        }
        let action = self.action(row)?;
        let adventure = &mut self.adventure;
        adventure.steps.push(Step {
            line: row.line,
            action,
        });
        let list = match (self.open_trigger, self.block) {
            (Some((id, _)), _) => Some(&mut adventure.triggers[id.index()].steps),
            (_, Block::Event(id)) => adventure
                .counters
                .get_mut(id.index())
                .map(|event| &mut event.steps),
            _ => None,
        };
        if let Some(list) = list {
            list.end = adventure.steps.len() as u32;
        }
        Ok(())
    }
}
