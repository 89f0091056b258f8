//! The editor for Realm's maps, sprites, artwork, monsters and sounds.

mod artwork;
mod document;
mod inspector;
mod maps;
mod monsters;
mod sounds;
mod sprites;
mod tiles;

use std::path::Path;

use cresset_realm::{
    check::{Finding, Severity, check},
    world::{FileError, Loaded, World},
};
use cresset_window::{Editor, Wish};
use egui::{Panel, ScrollArea, Ui};

use crate::{
    Desk,
    panes::{centre, side},
};
use document::Work;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Maps,
    Sprites,
    Artwork,
    Monsters,
    Sounds,
    Check,
}

/// Edits any of Realm's files, a project, or what is on its disks.
pub struct RealmEditor {
    title: String,
    desk: Desk<Work>,
    tab: Tab,
    maps: maps::Maps,
    sprites: sprites::Sprites,
    artwork: artwork::Easel,
    sounds: sounds::Sounds,
    /// What the check found, and the revision that it was made of.
    checked: (Option<u64>, Vec<Finding>),
}

impl RealmEditor {
    /// Opens what was loaded from `path`, unless any of it could not be read.
    pub fn new(loaded: Loaded, path: &Path) -> Result<Self, FileError> {
        let (work, formats) = Work::open(loaded, path)?;
        let world = &work.world;
        let filled = [
            (world.maps.is_empty(), Tab::Maps),
            (world.pictures.is_empty(), Tab::Artwork),
            (world.sprites.is_empty(), Tab::Sprites),
        ];
        let first = filled.into_iter().find(|&(empty, _)| !empty);
        let name = path.file_name().unwrap_or(path.as_os_str());
        Ok(Self {
            title: format!("Realm: {}", name.display()),
            tab: first.map_or(Tab::Monsters, |(_, tab)| tab),
            desk: Desk::new(work, formats),
            maps: maps::Maps::default(),
            sprites: sprites::Sprites::default(),
            artwork: artwork::Easel::default(),
            sounds: sounds::Sounds::default(),
            checked: (None, Vec::new()),
        })
    }

    /// The world as it has been edited.
    pub fn world(&self) -> &World {
        &self.desk.history.get().world
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let revision = Some(self.desk.history.revision());
        // Checking the whole game would make a stroke of the pencil stutter.
        if self.checked.0 != revision && !ui.input(|input| input.pointer.any_down()) {
            self.checked = (revision, check(self.world()));
        }
        let check = match self.checked.1.len() {
            0 => "Check".to_owned(),
            found => format!("Check ({found})"),
        };
        let world = self.world();
        let tabs = [
            (Tab::Maps, "Maps", !world.maps.is_empty()),
            (Tab::Sprites, "Sprites", !world.sprites.is_empty()),
            (Tab::Artwork, "Artwork", !world.pictures.is_empty()),
            (Tab::Monsters, "Monsters", world.monsters.is_some()),
            (Tab::Sounds, "Sounds", true),
            (Tab::Check, &check, true),
        ];
        self.desk.toolbar(ui, |ui| {
            for (tab, name, _) in tabs.into_iter().filter(|&(.., present)| present) {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        });
    }

    fn findings(&mut self, ui: &mut Ui) {
        let (world, findings) = (&self.desk.history.get().world, &self.checked.1);
        if findings.is_empty() {
            ui.label(format!("Nothing is wrong with {}.", world.summary()));
        }
        let height = ui.spacing().interact_size.y + 2.0;
        let list = ScrollArea::both().auto_shrink(false);
        list.show_rows(ui, height, findings.len(), |ui, rows| {
            for finding in &findings[rows] {
                let map = world.maps.iter().position(|map| map.origin == finding.file);
                let picture = world
                    .pictures
                    .iter()
                    .position(|art| art.origin == finding.file);
                let file = finding.file.rsplit(['/', '\\']).next().unwrap_or_default();
                let place = map.map_or_else(|| file.to_owned(), |map| world.maps[map].title());
                let colour = match finding.severity {
                    Severity::Error => ui.visuals().error_fg_color,
                    Severity::Warning | Severity::Notice => ui.visuals().warn_fg_color,
                };
                ui.horizontal(|ui| {
                    ui.set_height(height);
                    let severity = egui::RichText::new(finding.severity.to_string()).color(colour);
                    ui.add_sized([60.0, height], egui::Label::new(severity));
                    let words = format!("{place}: {}", finding.message);
                    if map.or(picture).is_none() {
                        ui.label(words);
                    } else if ui.selectable_label(false, words).clicked() {
                        self.tab = if map.is_some() {
                            Tab::Maps
                        } else {
                            Tab::Artwork
                        };
                        map.inspect(|&map| self.maps.go_to(map, finding.at));
                        picture.inspect(|&picture| self.artwork.go_to(picture));
                    }
                });
            }
        });
    }
}

impl Editor for RealmEditor {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Wish> {
        self.tabs(ui);
        let (world, mut wish) = (&mut self.desk.history.edit().world, None);
        match self.tab {
            Tab::Maps => wish = self.maps.show(ui, world),
            Tab::Sprites => self.sprites.show(ui, world),
            Tab::Artwork => self.artwork.show(ui, world),
            Tab::Monsters => centre(ui, |ui| monsters::show(ui, world)),
            Tab::Sounds => wish = self.sounds.show(ui),
            Tab::Check => centre(ui, |ui| self.findings(ui)),
        }
        self.desk.finish(ui);
        wish
    }

    fn help(&self) -> Vec<(String, &'static str)> {
        crate::desk::help(&[
            (
                "Right button",
                "Take the colour or the tile under the pointer",
            ),
            ("Drag", "With Select, move a denizen or a trove"),
        ])
    }

    fn has_unsaved_changes(&self) -> bool {
        self.desk.history.has_unsaved_changes()
    }

    fn save(&mut self) {
        self.desk.save();
    }
}

/// A scrolling column of things to choose from, down the left.
fn chooser(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    side(ui, Panel::left(name), 220.0, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.with_layout(
                egui::Layout::top_down_justified(egui::Align::LEFT),
                contents,
            );
        });
    });
}

/// A field for one of the game's texts, which are all in capitals. Returns whether it changed.
fn capitals(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    field: impl FnOnce(&mut String) -> egui::TextEdit<'_>,
) -> bool {
    let changed = ui.add(field(text)).accessible_name(name).changed();
    if changed {
        text.make_ascii_uppercase();
        text.retain(|c| c == '\n' || !c.is_control());
    }
    changed
}
