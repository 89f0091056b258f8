//! The `DATA` lines of a Locomotive BASIC program, listed or tokenised.

use cresset_core::text::decode;

const HEADER: usize = 128;
const DATA_TOKEN: u8 = 0x8C;
/// Stands for the colon between statements.
const SEPARATOR_TOKEN: u8 = 0x01;
const END_OF_TEXT: u8 = 0x1A;

/// A line's number, and what follows `DATA`.
pub(super) type DataLine = (u32, String);

/// The kind of file and its contents, if it starts with an AMSDOS header.
pub(super) fn behind_header(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let (header, body) = bytes.split_at_checked(HEADER)?;
    let sum: u16 = header[..67].iter().map(|&byte| u16::from(byte)).sum();
    let length = usize::from(u16::from_le_bytes([header[64], header[65]]));
    (sum != 0 && sum.to_le_bytes() == header[67..69])
        .then(|| (header[18], &body[..length.min(body.len())]))
}

pub(super) fn data_lines(bytes: &[u8]) -> Result<Vec<DataLine>, String> {
    match behind_header(bytes) {
        Some((0, program)) => tokenised(program),
        Some((1, _)) => {
            Err("it is a protected program: load it in an emulator and save it again".into())
        }
        Some((_, body)) => Ok(listed(body)),
        None => Ok(listed(bytes)),
    }
}

fn listed(bytes: &[u8]) -> Vec<DataLine> {
    let text = decode(bytes);
    let text = text
        .split(char::from(END_OF_TEXT))
        .next()
        .unwrap_or_default();
    let data = |line: &str| {
        let statement = line
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let number = line[..line.len() - statement.len()].trim().parse().ok()?;
        let (keyword, items) = statement.trim_start().split_at_checked(4)?;
        keyword
            .eq_ignore_ascii_case("DATA")
            .then(|| (number, items.trim().to_owned()))
    };
    text.split(['\n', '\r']).filter_map(data).collect()
}

/// Each line is its length, its number, its tokens and a 0.
fn tokenised(mut program: &[u8]) -> Result<Vec<DataLine>, String> {
    let mut lines = Vec::new();
    while let Some(length) = program
        .first_chunk()
        .map(|&word| usize::from(u16::from_le_bytes(word)))
        .filter(|&length| length != 0)
    {
        let Some(([_, _, low, high, tokens @ .., 0], rest)) = program.split_at_checked(length)
        else {
            let last = lines
                .last()
                .map(|(number, _)| format!(" after line {number}"));
            return Err(format!(
                "it is damaged or cut off{}",
                last.unwrap_or_default()
            ));
        };
        if let [DATA_TOKEN, items @ ..] = tokens.trim_ascii_start() {
            // The Amstrad's characters are Latin-1's as far as a game needs: ASCII and the pound sign.
            let items = items.iter().map(|&byte| {
                if byte == SEPARATOR_TOKEN {
                    ':'
                } else {
                    char::from(byte)
                }
            });
            lines.push((
                u16::from_le_bytes([*low, *high]).into(),
                items.collect::<String>().trim().to_owned(),
            ));
        }
        program = rest;
    }
    Ok(lines)
}
