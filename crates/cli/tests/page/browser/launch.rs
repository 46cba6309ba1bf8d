//! Starts headless Chromium or Firefox, found on `PATH`, under its driver.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::server::Process;

pub fn is_firefox() -> bool {
    std::env::var("CHALKER_BROWSER").is_ok_and(|name| name == "firefox")
}

/// The driver, its address, and what to ask it for. The browser keeps its files in `folder`.
pub fn launch((width, height): (u32, u32), folder: &Path) -> (Process, String, Value) {
    let downloads = folder.join("downloads");
    if is_firefox() {
        let mut driver =
            Process::start(Command::new("geckodriver").args(["--port=0", "--websocket-port=0"]));
        let address = driver.says("Listening on ");
        driver.ignore_output();
        let options = json!({
            "binary": on_path(&["firefox", "firefox-esr"]),
            "args": ["-headless"],
            "prefs": {
                "browser.download.folderList": 2,
                "browser.download.dir": downloads,
                // A busy machine would turn a slow tap into a long press.
                "ui.click_hold_context_menus.delay": 10_000,
                "apz.max_tap_time": 10_000,
            },
        });
        return (driver, address, json!({ "moz:firefoxOptions": options }));
    }
    let mut driver = Process::start(Command::new("chromedriver").arg("--port=0"));
    let port = driver
        .says("started successfully on port ")
        .replace('.', "");
    let fresh = format!("--user-data-dir={}", folder.join("profile").display());
    let mut args = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        &fresh,
    ];
    // Chromium refuses to run its sandbox as root.
    args.extend(is_root().then_some("--no-sandbox"));
    let screen = json!({ "width": width, "height": height, "pixelRatio": 2, "touch": false, "mobile": width < height });
    let options = json!({
        "binary": on_path(&["chromium"]),
        "args": args,
        "mobileEmulation": { "deviceMetrics": screen },
        "prefs": { "download.default_directory": downloads },
    });
    (
        driver,
        format!("127.0.0.1:{port}"),
        json!({ "goog:chromeOptions": options }),
    )
}

fn on_path(names: &[&str]) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap();
    let mut paths = std::env::split_paths(&folders)
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    (paths.find(|path| path.exists())).unwrap_or_else(|| panic!("{names:?} is not on PATH"))
}

fn is_root() -> bool {
    let id = Command::new("id").arg("-u").output();
    id.is_ok_and(|id| id.stdout == b"0\n")
}
