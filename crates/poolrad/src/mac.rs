//! The Macintosh save: the world and a list of names in the data fork, and a `PoRc` resource for
//! each of those names. Neither the ids nor the order of the resources mean anything.

use cresset_macfile::{Resource, ResourceFork};

use crate::{
    Character, Edition, Effect, Error, Item, Result, Save, World,
    character::{Origin, readable, until_nul},
    error::refusal,
    layout::{Game, Sheet, game},
    record::{Layout, Record},
    save::MOST_MEMBERS,
};

pub(crate) const TYPE: [u8; 4] = *b"prdt";
pub(crate) const CREATOR: [u8; 4] = *b"prad";
pub(crate) const MEMBER: [u8; 4] = *b"PoRc";
pub(crate) const ROSTER: [u8; 4] = *b"ChrL";
const LISTED: usize = 16;

/// Whether a data fork of this length could be a save's.
pub(crate) fn is_data_length(len: u64) -> bool {
    (1..=MOST_MEMBERS).any(|members| len == (Game::MAC_LEN + LISTED * members) as u64)
}

impl Save {
    /// Reads a Macintosh save from its two forks.
    pub fn from_forks(data: &[u8], resource: &[u8]) -> Result<Self> {
        if resource.is_empty() {
            return Err(Error::NoResourceFork("empty"));
        }
        let fork = ResourceFork::parse(resource)?;
        let holds = |kind| {
            fork.resources()
                .iter()
                .any(|resource| resource.kind == kind)
        };
        if holds(ROSTER) && !is_data_length(data.len() as u64) {
            return Err(Error::Roster);
        }
        let world = read_world(data)?;
        let mut free: Vec<_> = fork
            .resources()
            .iter()
            .enumerate()
            .filter(|(_, r)| r.kind == MEMBER)
            .collect();
        let mut party = Vec::new();
        for listed in data[Game::MAC_LEN..].as_chunks::<LISTED>().0 {
            let name = until_nul(listed);
            let named = free
                .iter()
                .position(|(_, resource)| resource.name.as_deref() == Some(name));
            let like = |(_, resource): &(_, &Resource)| {
                let names = [
                    resource.name.as_deref().unwrap_or_default(),
                    until_nul(&resource.body),
                ];
                names.iter().any(|other| other.eq_ignore_ascii_case(name))
            };
            let Some(place) = named.or_else(|| free.iter().position(like)) else {
                return Err(Error::Damaged(format!(
                    "{} is in the party list but has no PoRc resource",
                    readable(name)
                )));
            };
            let (index, resource) = free.remove(place);
            let member = read_member(&resource.body, Origin::Resource(index, Some(*listed)));
            party.push(
                member.map_err(|fault| Error::Damaged(format!("{}: {fault}", readable(name))))?,
            );
        }
        Ok(Self {
            edition: Edition::Mac,
            world: Some(world),
            party,
            fork: fork.into(),
            departed: Vec::new(),
        })
    }

    /// The data fork and the resource fork of a Macintosh save.
    pub fn to_forks(&self) -> Result<(Vec<u8>, Vec<u8>)> {
        let world = self
            .world
            .as_ref()
            .filter(|_| self.edition == Edition::Mac)
            .ok_or_else(|| {
                refusal!("a DOS save has no forks to put in a Macintosh container").advising(
                    "`cresset poolrad convert` moves its characters into a Macintosh save",
                )
            })?;
        let mut data = world.0.bytes().to_vec();
        let mut resources = self.fork.resources().to_vec();
        for member in &self.party {
            let (index, listed) = match member.origin {
                Origin::Resource(index, listed) => (index, listed),
                _ => {
                    let is_free =
                        |id: &i16| !resources.iter().any(|r| (r.kind, r.id) == (MEMBER, *id));
                    let id = (128..=i16::MAX).find(is_free).unwrap_or(i16::MIN);
                    resources.push(Resource::new(MEMBER, id, None, Vec::new()));
                    (resources.len() - 1, None)
                }
            };
            resources[index].body = write_member(member);
            data.extend(listed.unwrap_or_else(|| {
                let name = member.name_bytes();
                resources[index].name = Some(name.to_vec());
                std::array::from_fn(|at| name.get(at).copied().unwrap_or(0))
            }));
        }
        let mut index = 0..;
        resources.retain(|_| {
            index
                .next()
                .is_some_and(|index| !self.departed.contains(&index))
        });
        Ok((data, self.fork.with(&resources)?))
    }
}

pub(crate) fn read_world(data: &[u8]) -> Result<World> {
    let len = data.len();
    let fault = match data
        .get(game::MEMBERS.mac)
        .map(|&members| usize::from(members))
    {
        None => format!(
            "the data fork is {len} bytes; a save needs at least {}",
            Game::MAC_LEN + LISTED
        ),
        Some(members @ 1..=MOST_MEMBERS) => match Game::MAC_LEN + LISTED * members {
            needed if needed == len => return Ok(World(Record::read(Edition::Mac, data))),
            needed => format!("the data fork is {len} bytes; a party of {members} needs {needed}"),
        },
        Some(members) => format!(
            "the data fork gives a party of {members} at offset 0x3209; a party has 1 to {MOST_MEMBERS}"
        ),
    };
    Err(Error::Damaged(fault))
}

fn read_member(body: &[u8], origin: Origin) -> Result<Character, String> {
    if body.len() < Sheet::MAC_LEN {
        return Err(format!(
            "the PoRc resource is {} bytes; a character needs {}",
            body.len(),
            Sheet::MAC_LEN + 4
        ));
    }
    let mut at = Sheet::MAC_LEN;
    let items = read_list(body, &mut at, "item")?
        .into_iter()
        .map(Item)
        .collect();
    let effects = read_list(body, &mut at, "effect")?
        .into_iter()
        .map(Effect)
        .collect();
    if at < body.len() {
        return Err(format!(
            "the PoRc resource has {} bytes too many after its effects, at offset {at:#x}",
            body.len() - at
        ));
    }
    Ok(Character {
        sheet: Record::read(Edition::Mac, body),
        items,
        effects,
        origin,
    })
}

/// A count, then that many records.
fn read_list<K: Layout>(body: &[u8], at: &mut usize, noun: &str) -> Result<Vec<Record<K>>, String> {
    let Some((count, rest)) = body[*at..].split_first_chunk() else {
        return Err(format!(
            "the PoRc resource ends before its {noun} count, at offset {at:#x}"
        ));
    };
    let count = usize::from(u16::from_be_bytes(*count));
    let Some(records) = rest.get(..count * K::MAC_LEN) else {
        return Err(format!(
            "the {noun} count ({count}) at offset {at:#x} runs past the end of the PoRc resource, which has {} bytes",
            body.len()
        ));
    };
    *at += 2 + records.len();
    Ok(records
        .chunks(K::MAC_LEN)
        .map(|record| Record::read(Edition::Mac, record))
        .collect())
}

fn write_member(member: &Character) -> Vec<u8> {
    let mut body = member.sheet.bytes().to_vec();
    body.extend((member.items.len() as u16).to_be_bytes());
    body.extend(member.items.iter().flat_map(|item| item.0.bytes()));
    body.extend((member.effects.len() as u16).to_be_bytes());
    body.extend(member.effects.iter().flat_map(|effect| effect.0.bytes()));
    body
}
