//! The `fairyland` binary.

fn main() -> std::process::ExitCode {
    fairyland::internal::run()
}
