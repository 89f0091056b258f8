//! Rooms, objects and wins that no play can get to.

use crate::{
    adventure::{Action, Adventure, Place},
    finding::Finding,
    outlook::{Fact, Outlook},
    solve::maskers,
    state::State,
};

pub(super) fn check(adventure: &Adventure, found: &mut Vec<Finding>) {
    let mut outlook = Outlook::new(adventure, &maskers(adventure), |_| true);
    outlook.survey(&State::described(adventure));
    let can_be = |fact| outlook.reached(outlook.node(fact));

    // For each room, an exit into it: from a room within reach if there is one.
    let mut ways_in = vec![None; adventure.rooms.len()];
    for from in adventure.room_ids() {
        for exit in &adventure.room(from).exits {
            let way = &mut ways_in[exit.to.index()];
            *way = (*way).max(Some((can_be(Fact::In(from)), exit.line)));
        }
    }
    for id in adventure.room_ids().filter(|&id| !can_be(Fact::In(id))) {
        let room = adventure.room(id);
        let help = match ways_in[id.index()] {
            None => "no exit leads to it: add a C row to a neighbouring room".to_owned(),
            Some((false, _)) => {
                "it is entered only from other rooms that are out of reach".to_owned()
            }
            Some((true, line)) => format!(
                "the exit on line {line} can never be taken: see that its condition can be met first, \
                 and that a trigger goes that way"
            ),
        };
        let message = format!("location {} is out of reach", room.number);
        found.push(Finding::warning("unreachable-room", room.line, message).help(help));
    }

    for id in adventure
        .object_ids()
        .filter(|&id| !can_be(Fact::Near(id)) && !can_be(Fact::Carried(id, true)))
    {
        let object = adventure.object(id);
        let help = match object.start {
            Place::Room(room) => format!(
                "it lies in location {}, which is out of reach",
                adventure.room(room).number
            ),
            _ => format!(
                "give it a room with P, or bring it in with A,ZI,{} in a trigger that can run",
                object.number
            ),
        };
        let message = format!("object {} is out of reach", object.number);
        found.push(Finding::warning("unreachable-object", object.line, message).help(help));
    }

    for list in adventure
        .lists()
        .filter(|list| adventure.is_win(list) && !can_be(Fact::Runs(list.start)))
    {
        let quit = adventure
            .list(list)
            .iter()
            .find(|step| step.action == Action::Quit);
        let warning = quit
            .map(|quit| Finding::warning("unreachable-win", quit.line, "this win is out of reach"));
        found.extend(
            warning.map(|warning| {
                warning.help("see that its room can be reached and its condition met")
            }),
        );
    }
}
