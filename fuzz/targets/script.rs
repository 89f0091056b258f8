//! A script.
#![no_main]

use cresset_core::{session::Script, testing::Tally, text};

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let sound = b"# sums\ntype 12s\nkey Return\nkey Ctrl-A\nexpect Total 1\ntype u\nkey Return\n";
    if let Ok(script) = Script::parse(&text::decode(&cresset_fuzz::damage(sound, edits))) {
        for kind in ["lines", "grid"] {
            _ = script.run(
                &mut cresset_fuzz::play(Box::new(Tally::new(kind, 0)), ""),
                |_| {},
            );
        }
    }
});
