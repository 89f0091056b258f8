//! An Amstrad listing, tokenised file or disk image.
#![no_main]

#[path = "../../crates/aks/tests/aks/cpc.rs"]
mod cpc;

use std::sync::LazyLock;

use cresset_fuzz::Sparse;

/// A disk's headers and directory, and a program's header and last lines.
static FORMS: LazyLock<[Sparse; 3]> = LazyLock::new(|| {
    let files = [
        ("A       TXT", cpc::listing()),
        ("GAME    BAS", cpc::tokenised()),
    ];
    let headers = |at: usize| at < 0x100 || (at - 0x100) % 0x1300 < 0x180;
    let end = cpc::tokenised().len() - 400;
    [
        Sparse::new(cpc::disk(true, 0xC1, &files), headers),
        Sparse::new(cpc::disk(false, 0x41, &files), headers),
        Sparse::new(cpc::tokenised(), |at| at < 140 || at > end),
    ]
});

libfuzzer_sys::fuzz_target!(init: cresset_fuzz::sow([[vec![3], cpc::listing()].concat()]), |bytes: &[u8]| {
    let Some((which, rest)) = bytes.split_first() else {
        return;
    };
    let file = FORMS.get(usize::from(which % 4)).map_or_else(|| rest.to_vec(), |form| form.poke(rest));
    cresset_aks::is_amstrad(&file);
    _ = cresset_aks::GameFile::import("fuzz", &file, None).map(|file| file.check());
});
