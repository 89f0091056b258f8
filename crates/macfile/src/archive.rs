//! Zips, which are folders in one file.

use std::{
    io::{self, Read, Write},
    sync::OnceLock,
};

use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use crate::{Blob, Error, Files, MacFile, Result, error::sound, pair, search::Budget};

const MOST_FILES: usize = 10_000;

impl From<ZipError> for Error {
    fn from(error: ZipError) -> Self {
        Self::Damaged(format!("the zip cannot be read: {error}"))
    }
}

/// Whether the ending of a 64-bit zip counts too many files. Just to list millions takes gigabytes.
fn is_vast(blob: &Blob) -> Result<bool> {
    let tail = blob
        .between(blob.len().saturating_sub(66_000), blob.len())
        .to_vec()?;
    let ending = tail
        .array_windows::<40>()
        .rfind(|ending| ending.starts_with(b"PK\x06\x06\x2C\0\0\0"));
    Ok(
        ending
            .is_some_and(|ending| u64::from_le_bytes(ending.as_chunks().0[4]) > MOST_FILES as u64),
    )
}

/// Each file is unpacked when it is first looked at.
pub(crate) fn open(blob: &Blob, budget: &Budget) -> Result<Files> {
    let archive = (!is_vast(blob)?)
        .then(|| ZipArchive::new(blob.cursor()))
        .transpose()?;
    let Some(archive) = archive.filter(|archive| archive.len() <= MOST_FILES) else {
        return Err(Error::TooLarge(format!(
            "the zip holds more than {MOST_FILES} files"
        )));
    };
    let mut files = Files::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        if !entry.is_file() {
            continue;
        }
        let (name, len) = (entry.name()?.replace('\\', "/"), entry.size());
        let (archive, budget, unpacked) = (archive.clone(), budget.clone(), OnceLock::new());
        let unpack = move || -> Result<Vec<u8>> {
            budget.spend(len)?;
            let mut bytes = Vec::with_capacity(len as usize + 1);
            let read = archive
                .clone()
                .by_index(index)?
                .take(len + 1)
                .read_to_end(&mut bytes);
            read.map_err(ZipError::Io)?;
            sound!(
                bytes.len() as u64 == len,
                "a file in the zip is not the size that it claims"
            );
            Ok(bytes)
        };
        let fetch = move |offset, buffer: &mut [u8]| {
            let bytes = unpacked
                .get_or_init(&unpack)
                .as_ref()
                .map_err(Error::clone)?;
            buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
            Ok(())
        };
        files.insert(name, Blob::on_demand(len, fetch));
    }
    Ok(files)
}

/// The zip with `new` in place of its `old` files. Those that are the same are not packed again.
pub(crate) fn rewrite(blob: &Blob, old: &Files, new: &Files) -> Result<Blob> {
    let mut archive = ZipArchive::new(blob.cursor())?;
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    zip.set_raw_comment(archive.comment().into())?;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let spelt = entry.name()?.into_owned();
        let name = spelt.replace('\\', "/");
        match (old.get(&name), new.get(&name)) {
            (Some(_), None) => {}
            (Some(old), Some(new)) if !old.is(new) => add(&mut zip, &spelt, entry.options(), new)?,
            _ => zip.raw_copy_file(entry)?,
        }
    }
    for (name, file) in new.iter().filter(|(name, _)| !old.contains_key(*name)) {
        add(&mut zip, name, SimpleFileOptions::default(), file)?;
    }
    Ok(zip.finish()?.into_inner().into())
}

fn add(
    zip: &mut ZipWriter<io::Cursor<Vec<u8>>>,
    name: &str,
    options: SimpleFileOptions,
    file: &Blob,
) -> Result<()> {
    zip.start_file(name, options)?;
    io::copy(&mut file.cursor(), zip)?;
    Ok(zip.flush()?)
}

pub(crate) fn create(file: &MacFile) -> Result<Blob> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, blob) in pair::create_zipped(file) {
        add(&mut zip, &name, SimpleFileOptions::default(), &blob)?;
    }
    Ok(zip.finish()?.into_inner().into())
}
