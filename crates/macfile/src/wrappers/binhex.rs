//! BinHex 4: a header and two forks, each with a CRC, run-length coded and spelt six bits a letter.

use std::sync::Arc;

use crate::{
    Blob, Container, Error, Info, MacFile, Result,
    bytes::{Fields, crc16},
    error::sound,
    file::{Forks, Member},
    roman,
    search::Budget,
};

const ALPHABET: &[u8; 64] = b"!\"#$%&'()*+,-012345689@ABCDEFGHIJKLMNPQRSTUVXYZ[`abcdefhijklmpqr";
const BANNER: &[u8] = b"(This file must be converted with BinHex 4.0)";
/// How much mail may come before the banner.
const PREAMBLE_LIMIT: usize = 64 << 10;
const REPEAT: u8 = 0x90;
const LINE: usize = 64;

pub(crate) fn is_in(head: &[u8], blob: &Blob) -> Result<bool> {
    let is_text = !head[..head.len().min(32)].contains(&0);
    Ok(is_text && find_start(&blob.head(PREAMBLE_LIMIT)?).is_some())
}

/// Programs agree only on its first words, and mail may have changed the spaces between those.
fn is_banner(text: &[u8]) -> bool {
    let letters = text.iter().take(40).filter(|byte| byte.is_ascii_graphic());
    let start = b"(Thisfilemustbeconverted";
    letters.take(start.len()).eq(start)
}

/// Where the banner is, and the colon that opens the first line after it.
fn find_start(text: &[u8]) -> Option<(usize, usize)> {
    let mut banner = None;
    let mut opens_line = false;
    for (at, &byte) in text.iter().enumerate() {
        match (byte, banner) {
            (b'(', _) if is_banner(&text[at..]) => banner = Some(at),
            (b':', Some(banner)) if opens_line => return Some((banner, at)),
            _ => {}
        }
        opens_line = matches!(byte, b'\r' | b'\n') || (opens_line && byte.is_ascii_whitespace());
    }
    None
}

pub(crate) fn open(blob: &Blob, budget: &Budget) -> Result<Member> {
    budget.spend(blob.len())?;
    let text = blob.to_vec()?;
    let (banner, colon) =
        find_start(&text).ok_or(Error::cut_short(Container::BinHex, "its banner"))?;
    let end = text[colon + 1..].iter().position(|&b| b == b':');
    let end = end.map_or(text.len(), |len| colon + 1 + len);
    let packed = unspell(&text[colon + 1..end], colon + 1)?;
    let mut stream = Runs {
        packed: packed.iter(),
        last: 0,
        repeats: 0,
    };

    let name_len = packed.first().map_or(0, |&len| usize::from(len));
    let header = stream.section(name_len + 20, "the header")?;
    let fields = &header[name_len + 2..];
    let (data_len, resource_len) = (fields.u32(10), fields.u32(14));
    budget.spend(u64::from(data_len) + u64::from(resource_len))?;
    let forks = Forks {
        data: stream.section(data_len as usize, "the data fork")?.into(),
        resource: stream
            .section(resource_len as usize, "the resource fork")?
            .into(),
    };
    let mut info = Info::named(&roman::decode(&header[1..=name_len]));
    info.set_finder(&fields[..10]);

    let newline: &[u8] = match &text[banner..colon] {
        gap if !gap.contains(&b'\n') => b"\r",
        gap if gap.contains(&b'\r') => b"\r\n",
        _ => b"\n",
    };
    let (before, after) = (
        blob.between(0, banner as u64),
        blob.between(end as u64 + 1, blob.len()),
    );
    let put = move |forks: &Forks| {
        let (data, resource) = (forks.data.to_vec()?, forks.resource.to_vec()?);
        let body = encode(&header[..name_len + 12], &data, &resource, newline);
        Ok(Blob::join([before.clone(), body.into(), after.clone()]))
    };
    Ok(Member {
        info,
        forks,
        put: Arc::new(put),
    })
}

fn unspell(letters: &[u8], offset: usize) -> Result<Vec<u8>> {
    let mut values = [None; 256];
    for (value, &letter) in (0u32..).zip(ALPHABET) {
        values[usize::from(letter)] = Some(value);
    }
    let mut bytes = Vec::with_capacity(letters.len() * 3 / 4);
    let (mut bits, mut count) = (0u32, 0);
    for (at, &letter) in letters
        .iter()
        .enumerate()
        .filter(|(_, b)| !b.is_ascii_whitespace())
    {
        let Some(value) = values[usize::from(letter)] else {
            let (letter, at) = (letter.escape_ascii(), offset + at);
            return Err(Error::Damaged(format!(
                "'{letter}' at byte {at} is not a BinHex letter"
            )));
        };
        (bits, count) = (bits << 6 | value, count + 6);
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    Ok(bytes)
}

/// Undoes the run-length coding, in which a run may cross from one section into the next.
struct Runs<'a> {
    packed: std::slice::Iter<'a, u8>,
    last: u8,
    repeats: u8,
}

impl Iterator for Runs<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        while self.repeats == 0 {
            (self.last, self.repeats) = match *self.packed.next()? {
                REPEAT => match *self.packed.next()? {
                    0 => (REPEAT, 1),
                    count => (self.last, count - 1),
                },
                byte => (byte, 1),
            };
        }
        self.repeats -= 1;
        Some(self.last)
    }
}

impl Runs<'_> {
    fn section(&mut self, len: usize, name: &str) -> Result<Vec<u8>> {
        let mut bytes: Vec<u8> = self.take(len + 2).collect();
        if bytes.len() < len + 2 {
            return Err(Error::cut_short(Container::BinHex, name));
        }
        let (stored, actual) = (bytes.u16(len), crc16(&bytes[..len]));
        sound!(
            stored == actual,
            "the BinHex CRC of {name} does not match: it is {stored:04x} and should be {actual:04x}"
        );
        bytes.truncate(len);
        Ok(bytes)
    }
}

/// `named` is the header up to the lengths of the forks.
fn encode(named: &[u8], data: &[u8], resource: &[u8], newline: &[u8]) -> Vec<u8> {
    let lengths = [data, resource].map(|fork| (fork.len() as u32).to_be_bytes());
    let header = [named, lengths.as_flattened()].concat();
    let mut packed = Vec::new();
    for section in [&header, data, resource] {
        let section = [section, &crc16(section).to_be_bytes()].concat();
        for run in section
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks(255))
        {
            match run {
                // Decoders disagree about a run of the marker itself.
                [REPEAT, ..] => packed.extend([REPEAT, 0].repeat(run.len())),
                [byte, _, _, _, ..] => packed.extend([*byte, REPEAT, run.len() as u8]),
                _ => packed.extend(run),
            }
        }
    }
    let mut letters = vec![b':'];
    for group in packed.chunks(3) {
        let bits = (0..3).fold(0, |bits, i| {
            bits << 8 | group.get(i).map_or(0, |&b| usize::from(b))
        });
        letters.extend((0..=group.len()).map(|i| ALPHABET[bits >> (18 - 6 * i) & 63]));
    }
    let mut text = BANNER.to_vec();
    for line in letters.chunks(LINE) {
        text.extend([newline, line].concat());
    }
    text.push(b':');
    text
}

pub(crate) fn create(file: &MacFile) -> Blob {
    let name = roman::file_name(&file.info.name, 31);
    let named = [
        &[name.len() as u8],
        &name[..],
        &[0],
        &file.info.finder[..10],
    ]
    .concat();
    let mut text = encode(&named, &file.data, &file.resource, b"\n");
    text.push(b'\n');
    text.into()
}
