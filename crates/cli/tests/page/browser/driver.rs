//! Headless Chromium, found on `PATH`, looking at a server of the test's own.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::server::{Process, Server};

const PATIENCE: Duration = Duration::from_secs(90);

/// What a 390 px phone shows between its browser's bars.
pub const PHONE: (u32, u32) = (390, 664);
pub const LAPTOP: (u32, u32) = (1280, 720);

pub struct Browser {
    client: Client,
    runtime: Runtime,
    server: Server,
    width: u32,
    _driver: Process,
    _profile: tempfile::TempDir,
}

fn is_root() -> bool {
    Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|id| id.stdout == b"0\n")
}

impl Browser {
    pub fn start((width, height): (u32, u32)) -> Self {
        let mut driver = Process::start(Command::new("chromedriver").arg("--port=0"));
        let port = driver
            .says("started successfully on port ")
            .replace('.', "");
        let folders = std::env::var_os("PATH").unwrap();
        let binary = std::env::split_paths(&folders)
            .map(|folder| folder.join("chromium"))
            .find(|path| path.exists());
        let profile = tempfile::tempdir().unwrap();
        let fresh = format!("--user-data-dir={}", profile.path().display());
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
            "binary": binary.expect("chromium is on PATH"),
            "args": args,
            "mobileEmulation": { "deviceMetrics": screen },
        });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(
            [("goog:chromeOptions".to_owned(), options)]
                .into_iter()
                .collect(),
        );
        let runtime = Runtime::new().unwrap();
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}")));
        Self {
            client: client.unwrap(),
            runtime,
            server: Server::start(),
            width,
            _driver: driver,
            _profile: profile,
        }
    }

    pub fn open(&self, path: &str) {
        self.runtime
            .block_on(self.client.goto(&self.server.url(path)))
            .unwrap();
        self.wait_for("body.ready");
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self.wait_for("body.ready");
    }

    pub fn run(&self, script: &str, argument: &str) -> Value {
        self.runtime
            .block_on(self.client.execute(script, vec![argument.into()]))
            .unwrap()
    }

    pub fn wait_for(&self, selector: &str) -> Element {
        let wait = self
            .client
            .wait()
            .at_most(PATIENCE)
            .every(Duration::from_millis(20));
        let found = self
            .runtime
            .block_on(wait.for_element(Locator::Css(selector)));
        found.unwrap_or_else(|error| panic!("{selector}: {error}"))
    }

    pub fn click(&self, selector: &str) {
        self.runtime
            .block_on(self.wait_for(selector).click())
            .unwrap();
    }

    /// Taps the board at a share of its radius, so many sectors clockwise from the top.
    pub fn tap(&self, sectors: f64, share: f64) {
        let script = "const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2, Math.min(box.width, box.height) / 2]";
        let [x, y, radius]: [f64; 3] = serde_json::from_value(self.run(script, ".board")).unwrap();
        let (sin, cos) = (18.0 * sectors).to_radians().sin_cos();
        let (x, y) = (x + share * radius * sin, y - share * radius * cos);
        let button = MOUSE_BUTTON_LEFT;
        let tap = MouseActions::new("finger".to_owned())
            .then(PointerAction::MoveTo {
                duration: None,
                x,
                y,
            })
            .then(PointerAction::Down { button })
            .then(PointerAction::Up { button });
        self.runtime
            .block_on(self.client.perform_actions(tap))
            .unwrap();
    }

    /// Types into a field, or gives a file's path to it.
    pub fn fill(&self, selector: &str, text: &str) {
        let field = self.wait_for(selector);
        self.runtime.block_on(field.clear()).unwrap();
        self.runtime.block_on(field.send_keys(text)).unwrap();
    }

    /// Presses keys wherever the focus is.
    pub fn press(&self, keys: &str) {
        use fantoccini::actions::{KeyAction, KeyActions};
        let strokes = keys
            .chars()
            .flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        let actions = strokes.fold(KeyActions::new("keys".to_owned()), KeyActions::then);
        self.runtime
            .block_on(self.client.perform_actions(actions))
            .unwrap();
    }

    /// Waits until an element's text, or a field's value, holds `words`.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        let script = "const one = document.querySelector(arguments[0]);
            return one?.checkVisibility() ? one.value ?? one.textContent : null";
        let began = Instant::now();
        loop {
            let text = self.run(script, selector);
            if text.as_str().is_some_and(|text| text.contains(words)) {
                return;
            }
            assert!(
                began.elapsed() < PATIENCE,
                "{selector} shows {text}, and not {words:?}"
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Whether an element is wholly on the screen.
    pub fn shows(&self, selector: &str) -> bool {
        let script = "const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight";
        self.run(script, selector) == true
    }

    /// Checks that nothing sticks out sideways, and leaves a picture in `target/tmp/page`.
    #[track_caller]
    pub fn look(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("page");
        std::fs::create_dir_all(&folder).unwrap();
        let picture = self.runtime.block_on(self.client.screenshot()).unwrap();
        std::fs::write(folder.join(format!("{}-{name}.png", self.width)), picture).unwrap();
        let width = self.run("return document.documentElement.scrollWidth", "");
        assert!(
            width.as_u64().unwrap() <= self.width.into(),
            "{name} is {width} wide"
        );
    }

    /// How many A4 sheets the page prints on. The PDF is left beside the pictures.
    pub fn printed_sheets(&self, name: &str) -> usize {
        let pdf = self
            .runtime
            .block_on(self.client.print(Default::default()))
            .unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("page");
        std::fs::write(folder.join(format!("{name}.pdf")), &pdf).unwrap();
        String::from_utf8_lossy(&pdf)
            .matches("/Type /Page\n")
            .count()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.clone().close()).ok();
    }
}
