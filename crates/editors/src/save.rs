//! What a document is saved as, and the dialog that asks where.

use std::path::{Path, PathBuf};

use cresset_store::Overwrite;
use egui::{Button, Key, Modifiers, TextEdit, Ui};

/// What an editor edits. It is copied for each step of undo, so keep large unchanging parts in an `Arc`.
pub trait Document: Clone + PartialEq {
    /// The bytes to write for `path`, in the format with this index among the desk's.
    fn output(&self, format: usize, path: &Path) -> miette::Result<Output>;

    /// Changes that the user should see before each save, one to a line. While there are none,
    /// Save asks where only the first time.
    fn review(&self, _saved: &Self) -> Vec<String> {
        Vec::new()
    }
}

/// What a save writes.
pub enum Output {
    /// Files at these paths, all or none.
    Files(Vec<(PathBuf, Vec<u8>)>),
    /// A folder at the chosen path, of files with these relative names.
    Folder(Vec<(String, Vec<u8>)>),
    /// What is too large to hold in memory, and writes itself. It gives [`cresset_store::WriteError::Exists`] as
    /// the others do.
    Own(Box<dyn FnOnce(Overwrite) -> miette::Result<()> + Send>),
}

impl Output {
    pub(crate) fn write(self, path: &Path, overwrite: Overwrite) -> miette::Result<()> {
        match self {
            Self::Files(files) => {
                let files: Vec<_> = files.iter().map(|(p, b)| (&**p, &**b)).collect();
                Ok(cresset_store::write_files(&files, overwrite)?)
            }
            Self::Folder(files) => Ok(cresset_store::write_folder(path, &files, overwrite)?),
            Self::Own(write) => write(overwrite),
        }
    }
}

/// One choice of the save dialog.
#[derive(Clone, Debug)]
pub struct SaveFormat {
    /// "Project folder".
    pub name: String,
    /// Whether Browse picks a folder.
    pub folder: bool,
    /// The path offered at first.
    pub suggested: PathBuf,
}

impl SaveFormat {
    /// One file, offered under an unused name beside `original` and with its extension.
    pub fn file(name: impl Into<String>, original: &Path) -> Self {
        Self {
            name: name.into(),
            folder: false,
            suggested: beside(original, original.extension()),
        }
    }

    /// A folder, offered under an unused name beside `original`.
    pub fn folder(name: impl Into<String>, original: &Path) -> Self {
        Self {
            name: name.into(),
            folder: true,
            suggested: beside(original, None),
        }
    }
}

fn beside(original: &Path, extension: Option<&std::ffi::OsStr>) -> PathBuf {
    let original = std::path::absolute(original).unwrap_or_else(|_| original.to_owned());
    let stem = original.file_stem().unwrap_or_default().to_string_lossy();
    let names = (1..).map(|n: u32| {
        let number = if n == 1 {
            String::new()
        } else {
            format!("-{n}")
        };
        let path = original.with_file_name(format!("{stem}-edited{number}"));
        path.with_added_extension(extension.unwrap_or_default())
    });
    names
        .into_iter()
        .find(|path| !path.exists())
        .unwrap_or_default()
}

/// Where a document goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub format: usize,
    pub path: PathBuf,
}

/// Why the last try did not save.
pub(crate) enum Obstacle {
    Exists(PathBuf),
    /// What was saved there has been changed since, by another program.
    Changed(PathBuf),
    Failed(String),
}

/// What the user chose.
pub(crate) enum Answer {
    Save(Target, Overwrite),
    Cancel,
}

/// The dialog. Its path is typed, since not every desktop has a native file chooser.
pub(crate) struct Dialog {
    format: usize,
    path: String,
    review: Vec<String>,
    fresh: bool,
    pub obstacle: Option<Obstacle>,
}

impl Dialog {
    pub fn new(target: &Target, review: Vec<String>) -> Self {
        Self {
            format: target.format,
            path: target.path.display().to_string(),
            review,
            fresh: true,
            obstacle: None,
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, formats: &[SaveFormat]) -> Option<Answer> {
        let (answer, dismissed) = cresset_window::dialog(ctx, "Save as", 600.0, |ui| {
            self.show_review(ui);
            let asked = (self.format, self.path.clone());
            let entered = self.show_target(ui, formats);
            // Leave to replace one thing is not leave to replace another.
            if asked != (self.format, self.path.clone()) {
                self.obstacle = None;
            }
            self.show_buttons(ui, entered)
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }

    fn show_review(&self, ui: &mut Ui) {
        if self.review.is_empty() {
            return;
        }
        ui.strong("Changes");
        let list = egui::ScrollArea::vertical().max_height(240.0);
        list.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in &self.review {
                ui.label(line);
            }
        });
        ui.separator();
    }

    /// Returns whether Enter was pressed in the path.
    fn show_target(&mut self, ui: &mut Ui, formats: &[SaveFormat]) -> bool {
        if formats.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for (index, format) in formats.iter().enumerate() {
                    let offered = Path::new(&self.path) == formats[self.format].suggested;
                    if ui
                        .radio_value(&mut self.format, index, &format.name)
                        .changed()
                        && offered
                    {
                        self.path = format.suggested.display().to_string();
                    }
                }
            });
        }
        let row = ui.horizontal(|ui| {
            let label = ui.label("Path");
            let field =
                TextEdit::singleline(&mut self.path).desired_width(ui.available_width() - 100.0);
            let field = ui.add(field).labelled_by(label.id);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.fresh) {
                field.request_focus();
            }
            if ui.button("Browse…").clicked() {
                self.browse(formats[self.format].folder);
            }
            field.lost_focus() && ui.input_mut(|i| i.consume_key(Modifiers::NONE, Key::Enter))
        });
        row.inner
    }

    fn browse(&mut self, folder: bool) {
        let path = self.typed_path();
        let chooser = rfd::FileDialog::new().set_directory(path.parent().unwrap_or(&path));
        let chosen = if folder {
            chooser.pick_folder()
        } else {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            chooser.set_file_name(name).save_file()
        };
        if let Some(chosen) = chosen {
            self.path = chosen.display().to_string();
        }
    }

    fn typed_path(&self) -> PathBuf {
        match <[PathBuf; 1]>::try_from(cresset_store::typed_paths(&self.path)) {
            Ok([only]) => only,
            Err(_) => self.path.trim().into(),
        }
    }

    fn show_buttons(&self, ui: &mut Ui, entered: bool) -> Option<Answer> {
        let (verb, overwrite) = match &self.obstacle {
            Some(obstacle @ (Obstacle::Exists(path) | Obstacle::Changed(path))) => {
                let what = match obstacle {
                    Obstacle::Changed(_) => {
                        "has been changed by another program since you saved it"
                    }
                    _ => "already exists",
                };
                let words = format!(
                    "{} {what}. Replace it, or choose another name.",
                    path.display()
                );
                ui.colored_label(ui.visuals().warn_fg_color, words);
                ("Replace", Overwrite::Replace)
            }
            Some(Obstacle::Failed(reason)) => {
                egui::ScrollArea::vertical()
                    .id_salt("reason")
                    .max_height(160.0)
                    .show(ui, |ui| {
                        ui.colored_label(ui.visuals().error_fg_color, reason);
                    });
                ("Save here", Overwrite::Refuse)
            }
            None => ("Save here", Overwrite::Refuse),
        };
        let target = Target {
            format: self.format,
            path: self.typed_path(),
        };
        let named = !target.path.as_os_str().is_empty();
        let row = ui.horizontal(|ui| {
            let clicked = ui.add_enabled(named, Button::new(verb)).clicked();
            if ui.button("Cancel").clicked() {
                return Some(Answer::Cancel);
            }
            // Replacing takes a deliberate press of its own button, never a second Return.
            let chosen = clicked || (entered && named && overwrite == Overwrite::Refuse);
            chosen.then_some(Answer::Save(target, overwrite))
        });
        row.inner
    }
}
