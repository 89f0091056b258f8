//! Macintosh files with both forks, in wrappers and on HFS disks.
