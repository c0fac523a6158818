//! The libFuzzer program. `FAIRYLAND_FUZZ` names its target; without that, it lists each target
//! with its seed files.

#![no_main]

use std::sync::LazyLock;

use fairyland_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FAIRYLAND_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| list_targets())
});

fn list_targets() -> ! {
    for target in &TARGETS {
        let seeds: Vec<_> = target.seeds().iter().map(|path| path.display().to_string()).collect();
        println!("{} {}", target.name, seeds.join(","));
    }
    std::process::exit(0)
}

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |bytes: &[u8]| { TARGET.run(bytes); });
