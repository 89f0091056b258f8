//! Working copies of the player's disk images, as a series of versions.
//!
//! Each image is a file named for its content, and one index lists the versions. A change writes its
//! images first and the index last, so a set of disks is always wholly old or wholly new.

use std::{collections::BTreeMap, fs::File, path::PathBuf, sync::Arc};

use cresset_core::{
    ContentId, Disk, Source,
    session::DiskChange,
    stored::{DecodeError, Stored},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Home, StoreError, home};

/// For each original image, the image that stands in for it.
pub(crate) type Heads = BTreeMap<ContentId, ContentId>;

/// One state of some disks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiskVersion {
    /// Counts up from 1, across all disks.
    pub number: u32,
    /// When it was last written.
    pub at: Timestamp,
    /// What brought it about: "playing", "rewinding".
    pub cause: String,
    /// It lost a race with another process, and never became the working copy.
    pub apart: bool,
    images: Heads,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    versions: Vec<DiskVersion>,
}

impl Stored for Index {
    const KIND: &'static str = "disk-index";
    const VERSION: u32 = 1;
}

impl Index {
    fn head(&self, original: ContentId) -> Option<&DiskVersion> {
        self.versions
            .iter()
            .rfind(|version| !version.apart && version.images.contains_key(&original))
    }

    fn image(&self, original: ContentId) -> ContentId {
        self.head(original)
            .map_or(original, |version| version.images[&original])
    }
}

#[derive(Serialize, Deserialize)]
struct Image {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Stored for Image {
    const KIND: &'static str = "disk";
    const VERSION: u32 = 1;
}

/// The working copies of some disks, as this process last saw them.
#[derive(Debug)]
pub struct WorkingCopies {
    folder: PathBuf,
    heads: Heads,
    /// The version that this run of play has been writing to, and may go on replacing.
    own: Option<u32>,
}

impl Home {
    /// The working copies of these originals.
    pub fn working_copies(
        &self,
        originals: impl IntoIterator<Item = ContentId>,
    ) -> Result<WorkingCopies, StoreError> {
        let mut copies = WorkingCopies {
            folder: self.path().join("disks"),
            heads: Heads::new(),
            own: None,
        };
        let index = copies.index()?;
        copies.heads = originals
            .into_iter()
            .map(|original| (original, index.image(original)))
            .collect();
        Ok(copies)
    }
}

impl WorkingCopies {
    /// The image of each disk that has been written to.
    pub fn images(&mut self) -> Result<BTreeMap<ContentId, Arc<[u8]>>, StoreError> {
        if self.heads.iter().all(|(original, image)| original == image) {
            return Ok(BTreeMap::new());
        }
        // Another process may be replacing an image. A folder that cannot be locked cannot be written.
        let _lock: Option<File> = home::lock(&self.folder).ok();
        let index = self.index()?;
        self.heads
            .iter_mut()
            .for_each(|(&original, image)| *image = index.image(original));
        let written = self
            .heads
            .iter()
            .filter(|(original, image)| original != image);
        written
            .map(|(&original, &image)| Ok((original, self.read_image(image)?.into())))
            .collect()
    }

    /// The same sources, with the bytes of its working copy in each that has one. Their ids stay
    /// those of the originals.
    pub fn apply(&mut self, sources: &[Source]) -> Result<Vec<Source>, StoreError> {
        let images = self.images()?;
        let worked = |source: &Source| Source {
            bytes: images.get(&source.id).unwrap_or(&source.bytes).clone(),
            ..source.clone()
        };
        Ok(sources.iter().map(worked).collect())
    }

    /// Makes these the working copies, and says whether that changed anything.
    pub fn keep(&mut self, disks: &[Disk], change: DiskChange) -> Result<bool, StoreError> {
        let mut heads = self.heads.clone();
        let named: Vec<_> = disks
            .iter()
            .map(|disk| (ContentId::of(&disk.image), disk))
            .collect();
        heads.extend(named.iter().map(|(id, disk)| (disk.original, *id)));
        if heads == self.heads {
            return Ok(false);
        }
        let _lock = home::lock(&self.folder)?;
        for (id, disk) in named {
            if id != disk.original && !self.image_path(id).exists() {
                home::keep(
                    &self.image_path(id),
                    &Image {
                        bytes: disk.image.clone(),
                    },
                )?;
            }
        }
        self.commit(heads, change).map(|()| true)
    }

    /// Goes back to the originals, keeping the present version. Says whether that changed anything.
    pub fn reset(&mut self) -> Result<bool, StoreError> {
        let originals: Heads = self
            .heads
            .keys()
            .map(|&original| (original, original))
            .collect();
        if originals == self.heads {
            return Ok(false);
        }
        let _lock = home::lock(&self.folder)?;
        self.commit(originals, DiskChange::Jump("a reset"))
            .map(|()| true)
    }

    /// The versions of these disks, oldest first, each with whether it is a working copy.
    pub fn versions(&self) -> Result<Vec<(DiskVersion, bool)>, StoreError> {
        let index = self.index()?;
        let in_use = |version: &DiskVersion| {
            version.images.keys().any(|&original| {
                index
                    .head(original)
                    .is_some_and(|head| head.number == version.number)
            })
        };
        let ours = index.versions.iter().filter(|version| {
            version
                .images
                .keys()
                .any(|original| self.heads.contains_key(original))
        });
        Ok(ours
            .map(|version| (version.clone(), in_use(version)))
            .collect())
    }

    /// Makes an earlier version the working copy, keeping the present one.
    pub fn restore(&mut self, number: u32) -> Result<(), StoreError> {
        let _lock = home::lock(&self.folder)?;
        let (version, _) = self.version(number)?;
        let mut heads = self.heads.clone();
        heads.extend(
            version
                .images
                .into_iter()
                .filter(|(original, _)| self.heads.contains_key(original)),
        );
        self.commit(
            heads,
            DiskChange::Jump(&format!("restoring version {number}")),
        )
    }

    /// Deletes a version that is not a working copy.
    pub fn delete(&mut self, number: u32) -> Result<(), StoreError> {
        let _lock = home::lock(&self.folder)?;
        let (version, false) = self.version(number)? else {
            return Err(StoreError::DiskVersionInUse(number));
        };
        let mut index = self.index()?;
        index.versions.retain(|kept| kept.number != number);
        self.write_index(&index, version.images)
    }

    pub(crate) fn heads(&self) -> &Heads {
        &self.heads
    }

    fn version(&self, number: u32) -> Result<(DiskVersion, bool), StoreError> {
        self.versions()?
            .into_iter()
            .find(|(version, _)| version.number == number)
            .ok_or(StoreError::NoDiskVersion(number))
    }

    /// Adds a version, with the lock held. A run of play keeps rewriting one version of its own.
    fn commit(&mut self, images: Heads, change: DiskChange) -> Result<(), StoreError> {
        let mut index = self.index()?;
        let apart = self
            .heads
            .iter()
            .any(|(&original, &seen)| index.image(original) != seen);
        let (cause, own) = match change {
            DiskChange::Play => ("playing", self.own),
            DiskChange::Jump(cause) => (cause, None),
        };
        let replaced = index
            .versions
            .iter()
            .position(|version| Some(version.number) == own && version.apart == apart);
        let replaced = replaced.map(|at| index.versions.remove(at));
        let next = || {
            index
                .versions
                .iter()
                .map(|version| version.number)
                .max()
                .unwrap_or(0)
                .saturating_add(1)
        };
        let number = replaced
            .as_ref()
            .map_or_else(next, |version| version.number);
        index.versions.push(DiskVersion {
            number,
            at: Timestamp::now(),
            cause: cause.to_owned(),
            apart,
            images: images.clone(),
        });
        self.write_index(
            &index,
            replaced.map(|version| version.images).unwrap_or_default(),
        )?;
        self.own = (change == DiskChange::Play).then_some(number);
        if apart {
            return Err(StoreError::DisksChanged(number));
        }
        self.heads = images;
        Ok(())
    }

    fn write_index(&self, index: &Index, dropped: Heads) -> Result<(), StoreError> {
        home::keep(&self.folder.join("index"), index)?;
        let unused = |image: &ContentId| {
            !index
                .versions
                .iter()
                .any(|version| version.images.values().any(|used| used == image))
        };
        dropped
            .into_values()
            .filter(unused)
            .try_for_each(|image| home::remove(&self.image_path(image)))
    }

    fn index(&self) -> Result<Index, StoreError> {
        Ok(home::load(&self.folder.join("index"))?.unwrap_or_default())
    }

    fn image_path(&self, image: ContentId) -> PathBuf {
        self.folder.join(format!("{image}.disk"))
    }

    fn read_image(&self, id: ContentId) -> Result<Vec<u8>, StoreError> {
        let path = self.image_path(id);
        let Image { bytes } = home::read(&path)?;
        let cause = DecodeError::Damaged("it is not the image that its name says".into());
        if ContentId::of(&bytes) == id {
            Ok(bytes)
        } else {
            Err(StoreError::Refused { path, cause })
        }
    }
}
