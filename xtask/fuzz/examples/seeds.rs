//! Lists each target with its seed files, for `cargo xtask fuzz`.

fn main() {
    for target in &fairyland_fuzz::TARGETS {
        let seeds: Vec<_> = target.seeds().iter().map(|path| path.display().to_string()).collect();
        println!("{} {}", target.name, seeds.join(","));
    }
}
