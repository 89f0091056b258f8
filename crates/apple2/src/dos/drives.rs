//! Which disk is in which drive, and which disk a name leads to.

use cresset_core::{ContentId, Disk};
use serde::{Deserialize, Serialize};

use super::{
    DiskSystem, Failure, Result,
    syntax::{Command, Verb},
};
use crate::disk::{Entry, Volume};

/// A disk that the machine can reach.
#[derive(Clone, Debug)]
pub struct Mounted {
    /// What the player calls it.
    pub name: String,
    /// The player's image whose working copy it is.
    pub id: ContentId,
    /// Its contents.
    pub volume: Volume,
}

/// The name of the RAM disk, which is no image of the player's and is never kept.
pub(super) fn ram_disk() -> ContentId {
    ContentId::of(b"/RAM")
}

impl Mounted {
    pub(super) fn image(&self) -> Option<Disk> {
        // Only sectors that could be read are ever changed, and so they can be written.
        let image = (self.id != ram_disk()).then(|| self.volume.to_bytes().ok())??;
        Some(Disk {
            original: self.id,
            image,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Drive {
    pub slot: u8,
    pub drive: u8,
}

impl Drive {
    pub const BOOT: Self = Self { slot: 6, drive: 1 };
    pub const RAM: Self = Self { slot: 3, drive: 2 };

    /// The drives in the order in which disks are put in them.
    pub fn all() -> impl Iterator<Item = Self> {
        [6, 5, 4, 7, 2]
            .into_iter()
            .flat_map(|slot| [1, 2].map(|drive| Self { slot, drive }))
    }

    /// ProDOS's number for it.
    pub fn unit(self) -> u8 {
        u8::from(self.drive == 2) << 7 | (self.slot & 7) << 4
    }

    pub fn of_unit(unit: u8) -> Self {
        Self {
            slot: unit >> 4 & 7,
            drive: 1 + (unit >> 7),
        }
    }
}

/// A name on a certain disk. Under ProDOS the path is whole: `/VOLUME/DIRECTORY/NAME`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    pub disk: ContentId,
    pub path: String,
}

impl DiskSystem {
    /// One of the disks as it is now.
    pub fn volume_of(&self, id: ContentId) -> Option<&Volume> {
        self.disks.get(&id).map(|disk| &disk.volume)
    }

    /// One of the disks, to be changed behind the program's back.
    pub fn volume_of_mut(&mut self, id: ContentId) -> Option<&mut Volume> {
        self.disks.get_mut(&id).map(|disk| &mut disk.volume)
    }

    /// Puts a disk in whichever drive a program looks in when it says `VERIFY` of this file. Games
    /// on several disks check in that way that the right one is in.
    pub fn follow_marker(&mut self, file: &str, disk: ContentId) {
        self.markers.insert(file.to_owned(), disk);
    }

    /// Puts a disk in the drive from which the machine boots.
    pub fn insert_for_boot(&mut self, disk: ContentId) {
        self.insert(Drive::BOOT, disk);
    }

    /// Puts a disk in a drive. The disk that was there goes where this one was.
    pub(super) fn insert(&mut self, drive: Drive, disk: ContentId) {
        let drives = &mut self.state.drives;
        let displaced = drives
            .iter()
            .find(|(at, _)| *at == drive)
            .map(|&(_, old)| old);
        let vacated = drives.iter().find(|(_, id)| *id == disk).map(|&(at, _)| at);
        if vacated != Some(drive) {
            drives.retain(|(at, id)| *at != drive && *id != disk);
            drives.insert(0, (drive, disk));
            drives.extend(vacated.zip(displaced));
        }
    }

    /// Puts the next of the player's disks in the drive in use, and says so.
    pub(super) fn insert_next(&mut self) -> Option<String> {
        let drive = self.state.drive;
        let present = self.disk_in(drive).ok();
        let after = self
            .order
            .iter()
            .position(|id| Some(*id) == present)
            .map_or(0, |at| at + 1);
        let next = *self.order.get(after).or(self.order.first())?;
        self.insert(drive, next);
        let name = &self.disks.get(&next)?.name;
        Some(format!(
            "{name} is now in slot {}, drive {}.",
            drive.slot, drive.drive
        ))
    }

    pub(super) fn disk_in(&self, drive: Drive) -> Result<ContentId> {
        let drives = &self.state.drives;
        match drives.iter().find(|(at, _)| *at == drive) {
            Some(&(_, disk)) => Ok(disk),
            None if drives.iter().any(|(at, _)| at.slot == drive.slot) => Err(Failure::Io),
            None => Err(Failure::NoDevice),
        }
    }

    /// A disk that the running system can read.
    pub(super) fn volume(&self, id: ContentId) -> Result<&Volume> {
        let readable = |volume: &&Volume| volume.system() == self.state.system;
        self.volume_of(id).filter(readable).ok_or(Failure::Io)
    }

    /// A disk that is about to be written.
    pub(super) fn volume_mut(&mut self, id: ContentId) -> Result<&mut Volume> {
        self.state.unkept |= id != ram_disk();
        self.volume_of_mut(id).ok_or(Failure::Io)
    }

    pub(super) fn find(&self, place: &Place) -> Result<Entry> {
        Ok(self.volume(place.disk)?.find(&place.path)?)
    }

    /// Like `find`, but a name that is free is no failure.
    pub(super) fn look_for(&self, place: &Place) -> Result<Option<Entry>> {
        match self.find(place) {
            Err(Failure::NotFound) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Takes up the slot and drive that a command names, and says where a name of its leads.
    pub(super) fn place(&mut self, command: &Command, name: &str) -> Result<Place> {
        let (slot, drive) = (command.option('S'), command.option('D'));
        let addressed = Drive {
            slot: slot.map_or(self.state.drive.slot, |slot| slot as u8),
            drive: drive.map_or(self.state.drive.drive, |drive| drive as u8),
        };
        if self.is_prodos() {
            if slot.or(drive).is_none() || name.starts_with('/') {
                return self.resolve(name);
            }
            let top = self.top_of(addressed)?;
            self.state.drive = addressed;
            return self.resolve(&format!("{top}/{name}"));
        }
        self.state.drive = addressed;
        let marked = self
            .markers
            .get(name)
            .filter(|_| command.verb == Verb::Verify)
            .copied();
        if let Some(disk) = marked {
            self.insert(addressed, disk);
        }
        let disk = self.disk_in(addressed)?;
        let label = self.volume(disk)?.label()?;
        let wanted = command.option('V').filter(|&v| v != 0 && marked.is_none());
        if command.verb != Verb::Init && wanted.is_some_and(|v| v.to_string() != label) {
            return Err(Failure::WrongVolume);
        }
        Ok(Place {
            disk,
            path: name.to_owned(),
        })
    }

    /// `/VOLUME`, for the ProDOS disk in a drive.
    pub(super) fn top_of(&self, drive: Drive) -> Result<String> {
        Ok(format!("/{}", self.volume(self.disk_in(drive)?)?.label()?))
    }

    /// The prefix, or for want of one the top of the disk in use.
    pub(super) fn prefix(&self) -> Result<String> {
        match self.state.prefix.as_str() {
            "" => self.top_of(self.state.drive),
            prefix => Ok(prefix.to_owned()),
        }
    }

    /// Where a ProDOS path leads, whole or partial.
    pub(super) fn resolve(&self, name: &str) -> Result<Place> {
        let path = match name.starts_with('/') {
            true => name.to_owned(),
            false => format!("{}/{name}", self.prefix()?),
        };
        let path = path.trim_end_matches('/').to_owned();
        let volume = path.split('/').nth(1).ok_or(Failure::BadName)?;
        let named = |&disk: &ContentId| {
            let label = self.volume(disk).ok().and_then(|found| found.label().ok());
            label.is_some_and(|label| label.eq_ignore_ascii_case(volume))
        };
        // Of two disks with one name, the one in use wins.
        let in_drives = self.state.drives.iter().map(|&(_, disk)| disk);
        let disk = self
            .disk_in(self.state.drive)
            .into_iter()
            .chain(in_drives)
            .find(named);
        Ok(Place {
            disk: disk.ok_or(Failure::NoVolume)?,
            path,
        })
    }

    pub(super) fn set_prefix(&mut self, place: Place) -> Result<()> {
        match self.find(&place)?.is_directory() {
            _ if place.path.len() > 63 => return Err(Failure::BadName),
            true => self.state.prefix = place.path,
            false => return Err(Failure::WrongType),
        }
        Ok(())
    }
}
