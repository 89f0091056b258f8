//! Has the linker pack the program's relocations, which every run reads: half a megabyte less.

use std::{env, process::Command};

/// The loader has understood packed relocations since this version of glibc 2.
const FIRST_GLIBC: u32 = 36;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    let is_native = env::var("HOST").is_ok_and(|host| host == target);
    if is_native && target.ends_with("-linux-gnu") && glibc() >= Some(FIRST_GLIBC) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc() -> Option<u32> {
    let said = Command::new("getconf")
        .arg("GNU_LIBC_VERSION")
        .output()
        .ok()?;
    str::from_utf8(&said.stdout)
        .ok()?
        .trim()
        .strip_prefix("glibc 2.")?
        .parse()
        .ok()
}
