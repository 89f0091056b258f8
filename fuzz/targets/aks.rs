//! An adventure in CSV: loaded, checked, mapped, searched and played.
#![no_main]

use std::sync::Arc;

use cresset_aks::{
    Atlas, BUILT_IN, GameFile, Playthrough, STARTER,
    solve::{Options, Solver},
};

/// The starter game, and small games made of a few blocks of the built-in one.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let rows: Vec<&str> = BUILT_IN.lines().collect();
    let parts = rows
        .chunks(12)
        .map(|rows| format!("L,99\nD,*,A room.\n{}\nO,0\nP,99", rows.join("\n")));
    let seeds: Vec<String> = parts.chain([STARTER.into()]).collect();
    seeds.into_iter().map(String::into_bytes)
}

libfuzzer_sys::fuzz_target!(init: cresset_fuzz::sow(seeds()), |bytes: &[u8]| {
    let Ok(file) = GameFile::open("fuzz", bytes) else {
        return;
    };
    file.check();
    let adventure = match file.load() {
        Ok((adventure, _)) => Arc::new(adventure),
        Err(error) => return drop(error.to_string()),
    };
    let atlas = Atlas::new(&adventure);
    _ = (atlas.to_svg(&adventure), atlas.to_graphviz(&adventure));
    if let Ok(mut solver) = Solver::new(adventure.clone(), Options::default()) {
        solver.work(50);
    }
    cresset_fuzz::play(
        Box::new(Playthrough::new(adventure, 0)),
        "n\nget key\ni\ne\nundo\nsave\nload\n",
    );
});
