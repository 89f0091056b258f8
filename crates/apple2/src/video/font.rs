//! Our own characters, drawn in `font.txt`: sixteen to a band, from the space on.

const ART: &[u8] = include_bytes!("font.txt");

const GLYPHS: [[u8; 8]; 96] = {
    let mut glyphs = [[0; 8]; 96];
    // Counting only dots makes this indifferent to spacing and line endings.
    let (mut at, mut dots) = (0, 0);
    while at < ART.len() {
        if matches!(ART[at], b'#' | b'.') {
            let (line, across) = (dots / 80, dots % 80);
            let lit = (ART[at] == b'#') as u8;
            glyphs[line / 8 * 16 + across / 5][line % 8] |= lit << (across % 5 + 1);
            dots += 1;
        }
        at += 1;
    }
    assert!(dots == 96 * 5 * 8);
    glyphs
};

/// The eight rows of an ASCII character, seven dots each with bit 0 leftmost.
pub fn glyph(ascii: u8) -> [u8; 8] {
    GLYPHS[usize::from((ascii & 0x7F).saturating_sub(b' '))]
}
