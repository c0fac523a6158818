//! The `fairyland` binary.

fn main() -> std::process::ExitCode {
    fairyland::run()
}
