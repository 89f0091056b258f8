//! Where the party is, and the council's quests.

use cresset_poolrad::{Edit, Progress, World, tables::QUESTS};
use egui::{Grid, RichText, Ui};

use super::form::Form;

pub(super) fn show(ui: &mut Ui, world: &World, form: &mut Form) {
    let (x, y) = world.position();
    ui.horizontal(|ui| {
        ui.heading(RichText::new(world.area()).strong());
        ui.weak(format!(
            "at {x},{y} facing {}, {}",
            world.facing(),
            world.date()
        ));
    });
    if let Some(message) = world.message() {
        ui.label(format!("“{message}”"));
    }
    ui.weak("A quest that is done has its reward still to be collected from the council.");
    ui.add_space(8.0);
    let is_listed =
        |id, progress| progress != Progress::OPEN || QUESTS.iter().any(|quest| quest.id == id);
    let quests: Vec<_> = world
        .quests()
        .filter(|&(id, _, progress)| is_listed(id, progress))
        .collect();
    ui.spacing_mut().combo_width = 80.0;
    let columns = if ui.available_width() > 680.0 { 2 } else { 1 };
    ui.horizontal_top(|ui| {
        for (column, quests) in quests.chunks(quests.len().div_ceil(columns)).enumerate() {
            Grid::new(column)
                .striped(true)
                .spacing([12.0, 5.0])
                .show(ui, |ui| {
                    for (id, name, progress) in quests {
                        ui.label(name);
                        let states = [Progress::OPEN, Progress::DONE, Progress::PAID];
                        form.choice(
                            ui,
                            &format!("Set {name}"),
                            Some(*progress),
                            &states,
                            |state| Edit::Quest(*id, state),
                        );
                        ui.end_row();
                    }
                });
            ui.add_space(20.0);
        }
    });
}
