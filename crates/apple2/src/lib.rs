//! An Apple II that runs Applesoft programs and their disks with no ROM.
