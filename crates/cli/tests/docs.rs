//! Every `console` block in the README and the docs runs, from the top of the repository.

#[test]
fn examples_in_the_docs_give_what_they_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .default_bin_name("chalker")
        .register_bin(
            "chalker",
            std::path::Path::new(env!("CARGO_BIN_EXE_chalker")),
        )
        .env(
            "CHALKER_CACHE_DIR",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .case("README.md")
        .case("docs/*.md");
}
