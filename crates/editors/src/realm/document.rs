//! What the Realm editor saves: a project, the game's files or new disk images.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use cresset_core::Source;
use cresset_realm::world::{FileError, Loaded, World, pack_into};

use crate::{Document, Output, SaveFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Project,
    Files,
    Disks,
}

/// A world being edited.
#[derive(Clone)]
pub struct Work {
    pub world: World,
    origin: Rc<Origin>,
}

struct Origin {
    /// In the order of the save dialog's choices.
    forms: Vec<Form>,
    disks: Vec<Source>,
    /// The project's own folder, if that is what was opened.
    folder: Option<PathBuf>,
    /// Its files that no edit has yet touched, as we would write them. They are left alone, so that
    /// what another program has done to them survives.
    untouched: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl Work {
    /// The document, and the forms that it can be saved in, beginning with the one that it came in.
    pub fn open(mut loaded: Loaded, path: &Path) -> Result<(Self, Vec<SaveFormat>), FileError> {
        let (disks, project) = (std::mem::take(&mut loaded.disks), loaded.project);
        let world = loaded.whole()?;
        let mut forms = vec![Form::Files];
        forms.insert(usize::from(!project), Form::Project);
        if !disks.is_empty() {
            forms.insert(usize::from(project), Form::Disks);
        }
        let folder = path
            .canonicalize()
            .ok()
            .filter(|path| project && path.is_dir());
        let format = |form: &Form| match (form, &folder) {
            (Form::Project, Some(folder)) => SaveFormat {
                suggested: folder.clone(),
                ..SaveFormat::folder("Project", path)
            },
            (Form::Project, None) => SaveFormat::folder("Project", path),
            (Form::Files, _) => SaveFormat::folder("The game's files", path),
            (Form::Disks, _) => SaveFormat::folder("New disk images", path),
        };
        let formats = forms.iter().map(format).collect();
        let untouched = folder.iter().flat_map(|_| world.unpack()).collect();
        let origin = Rc::new(Origin {
            forms,
            disks,
            folder,
            untouched: RefCell::new(untouched),
        });
        Ok((Self { world, origin }, formats))
    }
}

impl PartialEq for Work {
    fn eq(&self, other: &Self) -> bool {
        self.world == other.world
    }
}

impl Document for Work {
    fn output(&self, format: usize, path: &Path) -> miette::Result<Output> {
        let Origin {
            forms,
            disks,
            folder,
            untouched,
        } = &*self.origin;
        let mut files = match forms[format] {
            Form::Files => self.world.pack()?,
            Form::Disks => pack_into(&self.world, disks)?,
            Form::Project if folder.is_some() && path.canonicalize().ok() == *folder => {
                let (mut files, mut untouched) = (self.world.unpack(), untouched.borrow_mut());
                files.retain(|(name, bytes)| {
                    untouched.get(name) != Some(bytes) || !path.join(name).exists()
                });
                untouched.retain(|name, _| files.iter().all(|(written, _)| written != name));
                files
            }
            Form::Project => self.world.unpack(),
        };
        if let (Form::Project, Some(folder)) = (forms[format], folder) {
            for (name, bytes) in &mut files {
                let old = cresset_store::read_file(&folder.join(&name), 1 << 24).ok();
                if let Some(kept) =
                    old.and_then(|old| cresset_realm::project::annotated(name, &old, bytes))
                {
                    *bytes = kept;
                }
            }
        }
        Ok(Output::Folder(files))
    }
}
