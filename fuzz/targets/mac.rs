//! A Pool of Radiance save in each Macintosh container: found, checked, edited and written back.
#![no_main]

use std::sync::LazyLock;

use cresset_macfile::{Container, wrap};
use cresset_poolrad::{find, sample};
use strum::VariantArray;

static FORMS: LazyLock<Vec<Vec<(String, Vec<u8>)>>> = LazyLock::new(|| {
    let wrapped = Container::VARIANTS
        .iter()
        .filter_map(|&container| wrap(&sample::mac_file().unwrap(), container, "save").ok());
    let forms = wrapped.chain([sample::dos_files().unwrap()]);
    forms
        .map(|files| {
            files
                .into_iter()
                .map(|(name, blob)| (name, blob.to_vec().unwrap()))
                .collect()
        })
        .collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, edits)) = bytes.split_first() else {
        return;
    };
    let files = cresset_fuzz::damage_one(&FORMS[usize::from(*which) % FORMS.len()], edits);
    let Ok(stored) = find(
        files
            .into_iter()
            .map(|(name, bytes)| (name, bytes.into()))
            .collect(),
        None,
    )
    .pick(None) else {
        return;
    };
    let Ok(mut save) = stored.save.clone() else {
        return;
    };
    save.check();
    if !save.party().is_empty() && save.edit(&[0], &["dex=18".parse().unwrap()]).is_ok() {
        _ = stored.rewrite(&save, None);
    }
});
