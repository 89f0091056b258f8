//! PRSV, the backups of poolrad-macmaps: a name, a type, a creator, two forks and a CRC-32.

use std::sync::Arc;

use crate::{
    Blob, Container, Error, Info, MacFile, Result,
    bytes::Fields,
    error::sound,
    file::{Forks, Member},
    search::Budget,
};

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const START: &[u8] = b"PRSV\0\x01";

pub(crate) fn open(blob: &Blob, budget: &Budget) -> Result<Member> {
    budget.spend(blob.len())?;
    let bytes = blob.to_vec()?;
    let mut rest = bytes.as_slice();
    let mut take = |len: usize, place| {
        rest.split_off(..len)
            .ok_or_else(|| Error::cut_short(Container::Prsv, place))
    };
    if take(START.len(), "its header")? != START {
        return Err(Error::Unsupported {
            what: "a later version of the PRSV format",
            advice: "restore the backup to a disk with the program that made it",
        });
    }
    let name_len = take(2, "its header")?.u16(0).into();
    let name: String = take(name_len, "its header")?
        .iter()
        .map(|&b| char::from(b))
        .collect();
    let mut info = Info::named(&name);
    info.set_finder(take(8, "its header")?);
    let mut fork = |place| {
        let len = take(4, place)?.u32(0);
        take(len as usize, place).map(|fork| Blob::from(fork.to_vec()))
    };
    let forks = Forks {
        data: fork("the data fork")?,
        resource: fork("the resource fork")?,
    };
    let stored = take(4, "its CRC")?.u32(0);
    let actual = CRC.checksum(&bytes[..bytes.len() - rest.len() - 4]);
    sound!(
        stored == actual,
        "the PRSV CRC does not match: it is {stored:08x} and should be {actual:08x}"
    );
    let kept = info.clone();
    let put = move |forks: &Forks| {
        Ok(encode(
            &kept,
            &forks.data.to_vec()?,
            &forks.resource.to_vec()?,
        ))
    };
    Ok(Member {
        info,
        forks,
        put: Arc::new(put),
    })
}

fn encode(info: &Info, data: &[u8], resource: &[u8]) -> Blob {
    let latin1 = |c: char| u8::try_from(c).unwrap_or(b'-');
    let name: Vec<u8> = info.name.chars().map(latin1).collect();
    let mut bytes = [
        START,
        &(name.len() as u16).to_be_bytes(),
        &name,
        &info.finder[..8],
    ]
    .concat();
    for fork in [data, resource] {
        bytes.extend((fork.len() as u32).to_be_bytes());
        bytes.extend(fork);
    }
    bytes.extend(CRC.checksum(&bytes).to_be_bytes());
    bytes.into()
}

pub(crate) fn create(file: &MacFile) -> Blob {
    encode(&file.info, &file.data, &file.resource)
}
