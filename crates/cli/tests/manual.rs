//! Runs every `console` block of the README and the docs. `TRYCMD=overwrite` rewrites their output.

#[test]
fn the_manual_shows_what_the_commands_print() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("fairyland", std::path::Path::new(env!("CARGO_BIN_EXE_fairyland")))
        .case("README.md")
        .case("docs/*.md")
        .run();
}
