//! An Amstrad listing, tokenised file or disk image.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let listing = b"10 DATA L,1\n20 DATA D,*,\"A room\"\n30 DATA O,0\n40 DATA P,1\n50 DATA F\n";
    let mut disk = b"EXTENDED CPC DSK File\r\nDisk-Info\r\n".to_vec();
    disk.resize(0x30, 0);
    disk.extend([1, 1, 0, 0, 19]);
    disk.resize(0x100, 0);
    disk.extend(b"Track-Info\r\n\0\0\0\0\0\0\0\0\x02\x09\0\0");
    disk.extend((0xc1..=0xc9).flat_map(|sector| [0, 0, sector, 2, 0, 0, 0, 2]));
    disk.resize(0x200, 0);
    disk.extend(b"\0GAME    TXT\0\0\0\x01\x02");
    disk.resize(0x220, 0);
    disk.resize(0xa00, 0xe5);
    disk.extend(listing);
    disk.resize(0x1400, 0x1a);
    for file in [
        bytes.to_vec(),
        cresset_fuzz::damage(listing, bytes),
        cresset_fuzz::damage(&disk, bytes),
    ] {
        _ = cresset_aks::GameFile::import("fuzz", &file, None).map(|file| file.check());
    }
});
