//! Builds `chalker-wasm`, and the script that loads it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `FEATURE.js` and `FEATURE_bg.wasm` into `folder`.
pub fn build(feature: &str, folder: &Path) -> Result<()> {
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--locked",
            "--package",
            "chalker-wasm",
            "--profile",
            "wasm",
        ])
        .args(["--target", TARGET, "--target-dir", "target"])
        .args(["--no-default-features", "--features", feature])
        .status()?;
    ensure!(
        status.success(),
        "the build failed; it needs `rustup target add {TARGET}`"
    );
    Bindgen::new()
        .input_path(format!("target/{TARGET}/wasm/chalker_wasm.wasm"))
        .out_name(feature)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)
}
