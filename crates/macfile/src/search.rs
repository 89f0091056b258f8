//! Finding files through any depth of containers, and putting them back.
//!
//! Every file that is found remembers its place: on a [`Shelf`] of plain files (the caller's, or a
//! zip's), or inside the data fork of another found file. To replace it, its container is rewritten
//! around the new forks, and the result becomes the new data fork of the file one layer out.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use crate::{
    Container, Error, Files, Glance, Info, MacFile, Result, archive,
    bytes::Fields,
    file::{Forks, Member, Put},
    hfs, images,
    pair::{Pair, main_files},
    wrappers::{applesingle, binhex, macbinary, prsv},
};

const DEEPEST: usize = 8;
const MOST_CONTAINERS: usize = 10_000;
/// How much one search may unpack, in all.
const UNPACK_LIMIT: u64 = 256 << 20;
/// The largest fork that is read into memory. A resource fork cannot be larger.
const FORK_LIMIT: u64 = 16 << 20;

/// What is left of [`UNPACK_LIMIT`].
#[derive(Clone)]
pub(crate) struct Budget(Arc<AtomicU64>);

impl Budget {
    pub(crate) fn spend(&self, bytes: u64) -> Result<()> {
        let spent = self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| {
                left.checked_sub(bytes)
            });
        let limit = UNPACK_LIMIT >> 20;
        spent
            .map(drop)
            .map_err(|_| Error::TooLarge(format!("it unpacks to more than {limit} MiB")))
    }
}

/// What a [`search`] came upon.
#[derive(Default)]
pub struct Search {
    /// The files that were wanted.
    pub found: Vec<Found>,
    /// What could not be opened. The search goes on past each.
    pub faults: Vec<Fault>,
    /// Every container that was opened, outermost first.
    pub opened: Vec<Container>,
}

/// A container that could not be opened.
#[derive(Clone, Debug)]
pub struct Fault {
    /// As [`Found::path`].
    pub path: String,
    /// What is wrong with it.
    pub error: Error,
}

/// Finds the files that are `wanted` among `files`, and in every container there.
pub fn search(files: Files, wanted: &dyn Fn(&Glance) -> bool) -> Search {
    run(files, wanted, &|file| wanted(file) || file.data_len > 0)
}

/// As [`search`], but without looking into the other files on a disk to see whether they are
/// containers. A disk may hold tens of thousands, and this reads only its catalogue.
pub fn search_quickly(files: Files, wanted: &dyn Fn(&Glance) -> bool) -> Search {
    run(files, wanted, wanted)
}

type Filter<'a> = &'a dyn Fn(&Glance) -> bool;

fn run(files: Files, wanted: Filter, on_disks: Filter) -> Search {
    let budget = Budget(Arc::new(UNPACK_LIMIT.into()));
    let mut searcher = Searcher {
        wanted,
        on_disks,
        budget,
        result: Search::default(),
    };
    searcher.shelf(
        Shelf {
            files: Arc::new(files),
            zip: None,
        },
        0,
    );
    searcher.result
}

/// Plain files side by side: those given to [`search`], or those in a zip.
#[derive(Clone)]
pub struct Shelf {
    files: Arc<Files>,
    zip: Option<Arc<Found>>,
}

impl Shelf {
    /// The files on it.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The zip that holds them, if any.
    pub fn zip(&self) -> Option<&Found> {
        self.zip.as_deref()
    }

    /// Puts `new` files in place of those at the `old` paths. It gives what [`Found::replace`] does,
    /// and `rename` applies only to a zip.
    pub fn replace(&self, old: &[String], new: Files, rename: Option<&str>) -> Result<Files> {
        let Some(zip) = &self.zip else {
            return Ok(new);
        };
        let mut all = Files::clone(&self.files);
        all.retain(|path, _| !old.contains(path));
        all.extend(new);
        zip.with_data(
            archive::rewrite(&zip.forks.data, &self.files, &all)?,
            rename,
        )
    }
}

/// A file, and the way back to where it came from.
#[derive(Clone)]
pub struct Found {
    info: Info,
    forks: Forks,
    path: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    On(Shelf, Pair),
    In(Arc<Found>, Container, Put),
}

impl Found {
    /// Its name, kind and dates.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Its type, creator and size.
    pub fn glance(&self) -> Glance {
        Glance {
            file_type: self.info.file_type(),
            creator: self.info.finder.array(4),
            data_len: self.forks.data.len(),
            resource_len: self.forks.resource.len(),
        }
    }

    /// Where it is, with a colon before each step inside something: `a.zip:b.dsk:Games:Save`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What it is in, outermost first.
    pub fn containers(&self) -> Vec<Container> {
        let (outer, own) = match &self.place {
            Place::In(outer, container, _) => (Some(outer), vec![*container]),
            Place::On(shelf, pair) => {
                let zip = shelf.zip.as_ref().map(|_| Container::Zip);
                (
                    shelf.zip.as_ref(),
                    zip.into_iter().chain(pair.container()).collect(),
                )
            }
        };
        [outer.map_or(Vec::new(), |outer| outer.containers()), own].concat()
    }

    /// If it is a plain file or a pair: the files beside it, and its main file's path among them.
    pub fn shelf(&self) -> Option<(&Shelf, &str)> {
        match &self.place {
            Place::On(shelf, pair) => Some((shelf, &pair.main)),
            Place::In(..) => None,
        }
    }

    /// The paths of those files given to [`search`] that hold it, the main one first.
    pub fn holders(&self) -> Vec<String> {
        match &self.place {
            Place::In(outer, ..)
            | Place::On(
                Shelf {
                    zip: Some(outer), ..
                },
                _,
            ) => outer.holders(),
            Place::On(shelf, pair) => pair.paths(&shelf.files, &pair.main),
        }
    }

    /// Reads both forks.
    pub fn read(&self) -> Result<MacFile> {
        let Forks { data, resource } = &self.forks;
        if data.len().max(resource.len()) > FORK_LIMIT {
            return Err(Error::TooLarge(format!(
                "a fork is larger than {} MiB",
                FORK_LIMIT >> 20
            )));
        }
        Ok(MacFile {
            info: self.info.clone(),
            data: data.to_vec()?,
            resource: resource.to_vec()?,
        })
    }

    /// Gives its [`holders`](Self::holders) as they would be if it had these forks, with all else
    /// the same. `rename` is a new path for the main one, which the others then follow.
    pub fn replace(&self, data: &[u8], resource: &[u8], rename: Option<&str>) -> Result<Files> {
        let fork = |old: &crate::Blob, new: &[u8]| -> Result<_> {
            let same = old.len() == new.len() as u64 && old.to_vec()? == new;
            Ok(if same {
                old.clone()
            } else {
                new.to_vec().into()
            })
        };
        let Forks {
            data: old_data,
            resource: old_resource,
        } = &self.forks;
        self.put(
            &Forks {
                data: fork(old_data, data)?,
                resource: fork(old_resource, resource)?,
            },
            rename,
        )
    }

    fn with_data(&self, data: crate::Blob, rename: Option<&str>) -> Result<Files> {
        self.put(
            &Forks {
                data,
                resource: self.forks.resource.clone(),
            },
            rename,
        )
    }

    fn put(&self, forks: &Forks, rename: Option<&str>) -> Result<Files> {
        match &self.place {
            Place::In(outer, _, put) => outer.with_data(put(forks)?, rename),
            Place::On(shelf, pair) => {
                let main = rename.filter(|_| shelf.zip.is_none()).unwrap_or(&pair.main);
                shelf.replace(
                    &[],
                    pair.put(&shelf.files, &self.forks, forks, main)?,
                    rename,
                )
            }
        }
    }
}

struct Searcher<'a> {
    wanted: Filter<'a>,
    /// The files on a disk that are looked at.
    on_disks: Filter<'a>,
    budget: Budget,
    result: Search,
}

impl Searcher<'_> {
    fn shelf(&mut self, shelf: Shelf, depth: usize) {
        let files = &shelf.files;
        let is_main =
            |path: &&String| !main_files(path).iter().any(|main| files.contains_key(main));
        for main in files.keys().filter(is_main) {
            let path = match &shelf.zip {
                Some(zip) => format!("{}:{main}", zip.path),
                None => main.clone(),
            };
            let (pair, info, forks) = match Pair::open(files, main) {
                Ok(opened) => opened,
                // A container is whole without the other half.
                Err(_) if matches!(Container::of(&files[main]), Ok(Some(_))) => {
                    Pair::alone(files, main)
                }
                Err(error) => {
                    self.result.faults.push(Fault { path, error });
                    continue;
                }
            };
            self.visit(
                Found {
                    info,
                    forks,
                    path,
                    place: Place::On(shelf.clone(), pair),
                },
                depth,
            );
        }
    }

    fn visit(&mut self, file: Found, depth: usize) {
        let file = Arc::new(file);
        let outcome = Container::of(&file.forks.data).and_then(|container| match container {
            Some(container) => self.open(&file, container, depth + 1),
            None => {
                let wanted = (self.wanted)(&file.glance());
                self.result
                    .found
                    .extend(wanted.then(|| Found::clone(&file)));
                Ok(())
            }
        });
        if let Err(error) = outcome {
            self.result.faults.push(Fault {
                path: file.path.clone(),
                error,
            });
        }
    }

    fn open(&mut self, outer: &Arc<Found>, container: Container, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            return Err(Error::TooLarge(format!(
                "containers are nested more than {DEEPEST} deep"
            )));
        }
        if self.result.opened.len() >= MOST_CONTAINERS {
            return Err(Error::TooLarge(format!(
                "there are more than {MOST_CONTAINERS} containers"
            )));
        }
        self.result.opened.push(container);
        let blob = &outer.forks.data;
        // The files on a disk can claim the same blocks, and so be far larger than the disk.
        if matches!(outer.place, Place::In(_, Container::Hfs, _)) {
            self.budget.spend(blob.len())?;
        }
        let members = match container {
            Container::Zip => {
                let files = Arc::new(archive::open(blob, &self.budget)?);
                self.shelf(
                    Shelf {
                        files,
                        zip: Some(outer.clone()),
                    },
                    depth,
                );
                return Ok(());
            }
            Container::Hfs => return self.disk(outer, depth),
            Container::Partitioned => images::open_partitions(blob)?,
            Container::DiskCopy => vec![images::open_diskcopy(blob)?],
            Container::BinHex => vec![binhex::open(blob, &self.budget)?],
            Container::Prsv => vec![prsv::open(blob, &self.budget)?],
            Container::AppleSingle => vec![applesingle::open(blob, container)?],
            _ => vec![macbinary::open(blob)?],
        };
        for Member {
            mut info,
            forks,
            put,
        } in members
        {
            if info.name.is_empty() {
                info.name.clone_from(&outer.info.name);
            }
            let place = Place::In(outer.clone(), container, put);
            self.visit(
                Found {
                    info,
                    forks,
                    path: outer.path.clone(),
                    place,
                },
                depth,
            );
        }
        Ok(())
    }

    fn disk(&mut self, outer: &Arc<Found>, depth: usize) -> Result<()> {
        let volume = hfs::Volume::open(&outer.forks.data)?;
        for (path, member) in volume.files(self.on_disks)? {
            let path = format!("{}:{path}", outer.path);
            match member {
                Ok(Member { info, forks, put }) => {
                    let place = Place::In(outer.clone(), Container::Hfs, put);
                    self.visit(
                        Found {
                            info,
                            forks,
                            path,
                            place,
                        },
                        depth,
                    );
                }
                Err(error) => self.result.faults.push(Fault { path, error }),
            }
        }
        Ok(())
    }
}
