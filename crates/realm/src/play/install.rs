//! Making the ProDOS edition from its three installer disks.
//!
//! The installer only copies files to where the `DATA` lines of its own program say, so that is done
//! here at once, on to a new 800K volume. The result depends on nothing but the three disks. It
//! stands as the first disk's original, and what is played on it as that disk's working copy.

use cresset_apple2::{
    disk::{DiskError, FileType, Volume},
    dos::Mounted,
};

pub(super) const HOME: &str = "REALM/";

const DATA_TOKEN: u8 = 0x83;

/// The items of every `DATA` line of a tokenised program.
fn data_items(mut program: &[u8]) -> Vec<String> {
    let mut items = Vec::new();
    while let [_, 1..=255, _, _, rest @ ..] = program {
        let end = rest
            .iter()
            .position(|&byte| byte == 0)
            .unwrap_or(rest.len());
        if let [DATA_TOKEN, data @ ..] = &rest[..end] {
            items.extend(
                String::from_utf8_lossy(data)
                    .split(',')
                    .map(|item| item.trim().to_owned()),
            );
        }
        program = rest.get(end + 1..).unwrap_or_default();
    }
    items
}

/// The image of the installed game.
pub(super) fn install(disks: &[Mounted]) -> Result<Vec<u8>, DiskError> {
    let (first, mut game) = (&disks[0].volume, Volume::new_prodos("REALM.DISK", 1600)?);
    // With these, an emulator boots the exported disk.
    (0..2).try_for_each(|number| game.set_block(number, &first.block(number)?))?;
    for (from, to) in [
        ("PRODOS", "PRODOS"),
        ("BASIC.SYSTEM", "BASIC.SYSTEM"),
        ("ITEMS/START.REALM", "STARTUP"),
    ] {
        game.write(to, &first.read(from)?)?;
    }
    let items = data_items(&first.read("STARTUP")?.data);
    let mut rest = items.as_slice();
    let unknown =
        || DiskError::Damaged("its installer's list of files cannot be understood".into());
    while let [directory, disk, count, after @ ..] = rest {
        let number = |item: &str| {
            item.split_once('=')
                .and_then(|(_, number)| number.parse::<usize>().ok())
        };
        let disk = number(disk)
            .and_then(|n| disks.get(n.checked_sub(1)?))
            .ok_or_else(unknown)?;
        let (names, after) = number(count)
            .and_then(|n| after.split_at_checked(n))
            .ok_or_else(unknown)?;
        for name in names {
            game.write(
                &format!("{directory}/{name}"),
                &disk.volume.read(&format!("ITEMS/{name}"))?,
            )?;
        }
        rest = after;
    }
    game.create(&format!("{HOME}PARTIES"), FileType::DIRECTORY)
        .map_err(|_| unknown())?;
    game.to_bytes()
}
