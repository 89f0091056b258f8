//! One small game in each form that an Amstrad keeps. The fuzz target uses them too.

const DATA: [&str; 9] = [
    "L,1",
    " D,+,Cold, and dark",
    " T,sing,*",
    "  A,A,pr,\"=1, 2\"",
    "  A,PR,A 6\" nail",
    "O,0",
    " P,1",
    "O,1",
    " D,*,a hat",
];

pub fn listing() -> Vec<u8> {
    let lines: String = DATA
        .iter()
        .zip(2..)
        .map(|(data, line)| format!("{line}0 DATA {data}\r\n"))
        .collect();
    format!("10 REM a program\r\n{lines}\x1a junk").into_bytes()
}

pub fn tokenised() -> Vec<u8> {
    // A long remark carries the game over into a second extent on a disk.
    let remarks = std::iter::repeat_n((1, [&[0xC5][..], &[b'x'; 200]].concat()), 90);
    let lines = DATA
        .iter()
        .zip(2u16..)
        .map(|(data, line)| (line * 10, [b"\x8C ", data.as_bytes()].concat()));
    let mut program = Vec::new();
    for (number, tokens) in remarks.chain(lines) {
        program.extend(
            [
                &(tokens.len() as u16 + 5).to_le_bytes()[..],
                &u16::to_le_bytes(number),
                &tokens,
                &[0],
            ]
            .concat(),
        );
    }
    program.extend([0, 0]);
    let mut header = [0; 128];
    header[64..66].copy_from_slice(&(program.len() as u16).to_le_bytes());
    let sum: u16 = header.iter().map(|&byte| u16::from(byte)).sum();
    header[67..69].copy_from_slice(&sum.to_le_bytes());
    [&header[..], &program].concat()
}

/// A disk with interleaved sectors, in the data format (0xC1) or the system format (0x41).
pub fn disk(extended: bool, first_id: u8, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut blocks, mut entries) = (vec![0xE5; 2048], 0);
    for (name, bytes) in files {
        for (extent, bytes) in bytes.chunks(16 << 10).enumerate() {
            let mut entry = [
                &[0],
                name.as_bytes(),
                &[extent as u8, 0, 0, bytes.len().div_ceil(128) as u8],
            ]
            .concat();
            entry.extend(
                (blocks.len() / 1024..)
                    .take(bytes.len().div_ceil(1024))
                    .map(|block| block as u8),
            );
            entry.resize(32, 0);
            blocks[32 * entries..][..32].copy_from_slice(&entry);
            entries += 1;
            blocks.extend(bytes);
            blocks.resize(blocks.len().next_multiple_of(1024), 0x1A);
        }
    }
    let mut sectors = [
        vec![0; if first_id == 0x41 { 2 * 9 * 512 } else { 0 }],
        blocks,
    ]
    .concat();
    sectors.resize(10 * 9 * 512, 0xE5);
    let mut image = if extended {
        b"EXTENDED CPC DSK File".to_vec()
    } else {
        b"MV - CPCEMU Disk-File".to_vec()
    };
    image.resize(0x30, 0);
    image.extend([10, 1, 0, 0x13].into_iter().chain([0x13; 10]));
    for track in sectors.chunks(9 * 512) {
        let (start, order) = (
            image.len().next_multiple_of(256),
            [0, 5, 1, 6, 2, 7, 3, 8, 4],
        );
        image.resize(start, 0);
        image.extend(b"Track-Info\r\n\0\0\0\0\0\0\0\0\x02\x09\0\0");
        image.extend(
            order
                .iter()
                .flat_map(|sector| [0, 0, first_id + sector, 2, 0, 0, 0, 2]),
        );
        image.resize(start + 256, 0);
        image.extend(
            order
                .iter()
                .flat_map(|&sector| &track[usize::from(sector) * 512..][..512]),
        );
    }
    image
}
