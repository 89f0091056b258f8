use std::{fs, io::Write};

use cresset_store::{Overwrite, ReadError, WriteError, read_sources, write_files, write_folder};
use tempfile::TempDir;

fn files(names: &[&str], text: &str) -> Vec<(String, Vec<u8>)> {
    names
        .iter()
        .map(|&name| (name.to_owned(), text.into()))
        .collect()
}

#[test]
fn a_folder_is_refused_whole_or_replaced_beside_the_users_own_files() {
    let temporary = TempDir::new().unwrap();
    let folder = temporary.path().join("project");
    write_folder(&folder, &files(&["b", "notes"], "old"), Overwrite::Refuse).unwrap();
    let new = files(&["a/deep", "b"], "new");
    assert!(matches!(
        write_folder(&folder, &new, Overwrite::Refuse),
        Err(WriteError::Exists(_))
    ));
    assert!(!folder.join("a").exists());
    write_folder(&folder, &new, Overwrite::Replace).unwrap();
    let found: Vec<Vec<u8>> = read_sources(&[folder])
        .unwrap()
        .iter()
        .map(|source| source.bytes.to_vec())
        .collect();
    assert_eq!(found, [b"new", b"new", b"old"]);
}

#[test]
fn a_file_that_appears_after_the_check_is_not_replaced() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("twice");
    let written = write_files(&[(&path, b"first"), (&path, b"second")], Overwrite::Refuse);
    assert!(matches!(written, Err(WriteError::Exists(_))));
    assert_eq!(fs::read(&path).unwrap(), b"first");
}

#[test]
fn a_write_that_was_cut_short_is_finished_by_the_next_read() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join(".cresset-pending")).unwrap();
    for (name, text) in [("a", "new"), ("b", "old"), (".cresset-pending/b", "new")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let sources = read_sources(&[folder.path().to_owned()]).unwrap();
    assert!(sources.len() == 2 && sources.iter().all(|source| *source.bytes == *b"new"));
}

#[test]
fn no_name_leads_outside_the_folder() {
    let folder = TempDir::new().unwrap();
    for name in ["../out", "/out", "a/../../out", ""] {
        assert!(
            matches!(
                write_folder(folder.path(), &files(&[name], ""), Overwrite::Replace),
                Err(WriteError::Escapes(_))
            ),
            "{name}"
        );
    }
}

#[test]
fn a_zip_that_expands_hugely_is_refused() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bomb.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    zip.start_file(
        "zeros",
        zip::write::SimpleFileOptions::default().compression_level(Some(1)),
    )
    .unwrap();
    (0..129).for_each(|_| zip.write_all(&[0; 1 << 20]).unwrap());
    zip.finish().unwrap();
    assert!(matches!(
        read_sources(&[path]),
        Err(ReadError::TooLarge { .. })
    ));
}

#[test]
#[cfg(unix)]
fn no_link_leads_outside_the_folder() {
    let (folder, outside) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    std::os::unix::fs::symlink(outside.path(), folder.path().join("maps")).unwrap();
    assert!(
        write_folder(
            folder.path(),
            &files(&["a", "maps/b"], ""),
            Overwrite::Replace
        )
        .is_err()
    );
    fs::create_dir_all(folder.path().join(".cresset-pending/maps")).unwrap();
    fs::write(folder.path().join(".cresset-pending/maps/planted"), "").unwrap();
    assert!(read_sources(&[folder.path().to_owned()]).is_err());
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}

#[test]
fn a_file_with_holes_reads_the_same_without_reading_them() {
    use std::io::{Read, Seek, SeekFrom, Write};
    let (mut file, mut expected) = (tempfile::tempfile().unwrap(), vec![0; 3_000_000]);
    file.set_len(expected.len() as u64).unwrap();
    for at in [5, 700_000, 1_048_575, 1_572_864] {
        file.seek(SeekFrom::Start(at as u64)).unwrap();
        file.write_all(b"x").unwrap();
        expected[at] = b'x';
    }
    let (mut sparse, mut buffer, mut read) = (
        cresset_store::SparseFile(file),
        vec![1; 256 << 10],
        Vec::new(),
    );
    sparse.rewind().unwrap();
    while let count @ 1.. = sparse.read(&mut buffer).unwrap() {
        read.extend_from_slice(&buffer[..count]);
    }
    assert!(read == expected);
}
