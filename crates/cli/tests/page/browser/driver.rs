//! A browser, and what a person can do with it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
    TouchActions,
};
use fantoccini::elements::Element;
use fantoccini::error::CmdError;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::Value;
use tokio::runtime::Runtime;

use super::host::Host;
use super::launch::{is_firefox, launch};
use crate::server::Process;

const PATIENCE: Duration = Duration::from_secs(90);

/// What a 390 px phone shows between its browser's bars.
pub const PHONE: (u32, u32) = (390, 664);
pub const SMALL_PHONE: (u32, u32) = (360, 560);
pub const LAPTOP: (u32, u32) = (1280, 720);

pub const ENTER: &str = "\u{e007}";
pub const CONTROL: char = '\u{e009}';

/// Shares of the drawn board's radius.
pub const TREBLE: f64 = 0.5;
pub const SINGLE: f64 = 0.72;
pub const DOUBLE: f64 = 0.92;

pub const DOWN: PointerAction = PointerAction::Down {
    button: MOUSE_BUTTON_LEFT,
};
pub const UP: PointerAction = PointerAction::Up {
    button: MOUSE_BUTTON_LEFT,
};

/// Holds or fails the requests for a path, on their way to either host.
const GATE: &str = "
    if (!window.gate) {
      const [realFetch, realPost] = [fetch, Worker.prototype.postMessage];
      const pass = async (route) => route.startsWith(window.gate.path) && (await window.gate.promise);
      window.fetch = (route, options) => pass(route).then(() => realFetch(route, options));
      Worker.prototype.postMessage = function (question, ports) {
        pass(question.path).then(() => realPost.call(this, question, ports), () => ports[0].postMessage('refused'));
      };
    }
    window.gate = { path: arguments[0], ...Promise.withResolvers() };";

pub struct Browser {
    pub host: Host,
    client: Client,
    runtime: Runtime,
    screen: (u32, u32),
    _driver: Process,
    folder: tempfile::TempDir,
}

pub fn on_both_screens(test: fn(&Browser)) {
    for screen in [PHONE, LAPTOP] {
        test(&Browser::start(screen));
    }
}

impl Browser {
    pub fn start(screen: (u32, u32)) -> Self {
        let (folder, runtime) = (tempfile::tempdir().unwrap(), Runtime::new().unwrap());
        let (driver, address, wanted) = launch(screen, folder.path());
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(wanted.as_object().unwrap().clone());
        let client = runtime.block_on(builder.connect(&format!("http://{address}")));
        let browser = Self {
            host: Host::start(),
            client: client.unwrap(),
            runtime,
            screen,
            _driver: driver,
            folder,
        };
        if is_firefox() {
            // It has no phone's screen, and keeps its window some 500 px wide.
            let bars = browser
                .run("return outerHeight - innerHeight", "")
                .as_u64()
                .unwrap() as u32;
            browser.does(browser.client.set_window_size(screen.0, screen.1 + bars));
        }
        browser
    }

    fn does<T, E: std::fmt::Debug>(&self, step: impl Future<Output = Result<T, E>>) -> T {
        self.runtime.block_on(step).unwrap()
    }

    /// Loads the page anew, as a link from elsewhere does.
    pub fn open(&self, route: &str) {
        self.does(self.client.goto("about:blank"));
        self.does(self.client.goto(&self.host.url(route)));
        self.wait_for("body.ready");
    }

    /// As the button does. Firefox's driver would also pass by the service worker.
    pub fn reload(&self) {
        self.run("document.body.className = ''; location.reload()", "");
        self.wait_for("body.ready");
    }

    /// Goes on in a new, empty window.
    pub fn close_window(&self) {
        let next = self.does(self.client.new_window(true));
        self.does(self.client.close_window());
        self.does(self.client.switch_to_window(next.handle));
        self.hesitate();
    }

    pub fn back(&self) {
        self.does(self.client.back());
    }

    pub fn forward(&self) {
        self.does(self.client.forward());
    }

    /// Follows a link of the bar at the top.
    pub fn go(&self, label: &str) {
        let link = self.does(self.client.find(Locator::LinkText(label)));
        self.once_in_reach(label, async || link.click().await);
        self.sees("header [aria-current]", label);
    }

    /// Stops the site's server, once the site says that it needs it no more.
    pub fn lose_the_network(&mut self) {
        if matches!(self.host, Host::Site { .. }) {
            self.wait_for("body.works-offline");
        }
        if let Host::Site { server, .. } = &mut self.host {
            *server = None;
        }
    }

    /// Holds back every request for a path, until [`Browser::release`] or [`Browser::refuse`].
    pub fn hold(&self, path: &str) {
        self.run(GATE, path);
    }

    pub fn release(&self) {
        self.run("window.gate.resolve()", "");
    }

    pub fn refuse(&self) {
        self.run("window.gate.reject(new Error())", "");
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

    /// Waits for an element to come within reach: Firefox's driver scrolls once, and does not wait.
    /// A step that is refused so has done nothing. Any other refusal fails at once.
    #[track_caller]
    fn once_in_reach(&self, name: &str, step: impl AsyncFn() -> Result<(), CmdError>) {
        self.until(
            || match self.runtime.block_on(step()) {
                Ok(()) => true,
                Err(error) if error.is_element_not_interactable() => false,
                Err(error) => panic!("{name}: {error}"),
            },
            || format!("{name} stays out of reach"),
        );
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let element = self.wait_for(selector);
        self.once_in_reach(selector, async || element.click().await);
    }

    /// The middle of an element.
    pub fn middle(&self, selector: &str) -> PointerAction {
        self.within(selector, 0.0, 0.0)
    }

    /// A place on the board at a share of its radius, so many sectors clockwise from the top.
    pub fn on_board(&self, sectors: f64, share: f64) -> PointerAction {
        self.within(".board", sectors, share)
    }

    fn within(&self, selector: &str, sectors: f64, share: f64) -> PointerAction {
        self.wait_for(selector);
        let script = "const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2, Math.min(box.width, box.height) / 2]";
        let [x, y, radius]: [f64; 3] = serde_json::from_value(self.run(script, selector)).unwrap();
        let (sin, cos) = (18.0 * sectors).to_radians().sin_cos();
        let (x, y) = (
            (x + share * radius * sin).round(),
            (y - share * radius * cos).round(),
        );
        PointerAction::MoveTo {
            duration: None,
            x,
            y,
        }
    }

    /// With a finger on a phone, and with the mouse on a laptop.
    pub fn point(&self, steps: impl IntoIterator<Item = PointerAction>) {
        let steps = steps.into_iter();
        match self.screen == LAPTOP {
            true => self.does(self.client.perform_actions(
                steps.fold(MouseActions::new("mouse".to_owned()), InputSource::then),
            )),
            false => self.does(self.client.perform_actions(
                steps.fold(TouchActions::new("finger".to_owned()), InputSource::then),
            )),
        }
    }

    pub fn tap(&self, sectors: f64, share: f64) {
        self.point([self.on_board(sectors, share), DOWN, UP]);
    }

    /// Waits until a tap can no longer be the second of a double tap.
    pub fn hesitate(&self) {
        std::thread::sleep(Duration::from_millis(600));
    }

    /// Types into a field, or gives a file's path to it.
    pub fn fill(&self, selector: &str, text: &str) {
        let field = self.wait_for(selector);
        self.once_in_reach(selector, async || field.clear().await);
        self.runtime.block_on(field.send_keys(text)).unwrap();
    }

    /// Presses keys wherever the focus is. [`CONTROL`] stays down to the end.
    pub fn press(&self, keys: &str) {
        let stroke = |value| {
            [
                Some(KeyAction::Down { value }),
                (value != CONTROL).then_some(KeyAction::Up { value }),
            ]
        };
        let lift = keys
            .contains(CONTROL)
            .then_some(KeyAction::Up { value: CONTROL });
        let strokes = keys.chars().flat_map(stroke).flatten().chain(lift);
        let actions = strokes.fold(KeyActions::new("keys".to_owned()), KeyActions::then);
        self.does(self.client.perform_actions(actions));
    }

    /// The text of an element that is in sight, or a field's value.
    pub fn text(&self, selector: &str) -> Option<String> {
        let script = "const one = document.querySelector(arguments[0]);
            if (!one?.checkVisibility()) return null;
            return one.matches('input, select, textarea') ? one.value : one.textContent";
        self.run(script, selector).as_str().map(str::to_owned)
    }

    pub fn count(&self, selector: &str) -> u64 {
        let count = self.run(
            "return document.querySelectorAll(arguments[0]).length",
            selector,
        );
        count.as_u64().unwrap()
    }

    #[track_caller]
    pub fn until(&self, is_so: impl Fn() -> bool, failure: impl Fn() -> String) {
        let began = Instant::now();
        while !is_so() {
            if began.elapsed() > PATIENCE {
                self.look(std::thread::current().name().unwrap_or("failed"));
                panic!("{}", failure());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until [`Browser::text`] holds `words`.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        self.until(
            || self.text(selector).is_some_and(|text| text.contains(words)),
            || {
                format!(
                    "{selector} shows {:?}, and not {words:?}",
                    self.text(selector)
                )
            },
        );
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
        let picture = self.does(self.client.screenshot());
        std::fs::write(self.picture(&format!("{name}.png")), picture).unwrap();
        let width = self.run("return document.documentElement.scrollWidth", "");
        let screen = if is_firefox() {
            self.run("return innerWidth", "")
        } else {
            self.screen.0.into()
        };
        assert!(width.as_u64() <= screen.as_u64(), "{name} is {width} wide");
    }

    fn picture(&self, name: &str) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("page");
        std::fs::create_dir_all(&folder).unwrap();
        let browser = if is_firefox() { "firefox-" } else { "" };
        folder.join(format!("{browser}{}-{name}", self.screen.0))
    }

    /// The text of each sheet that the page prints on. The PDF is left beside the pictures.
    pub fn printed(&self, name: &str) -> Vec<String> {
        let pdf = self.picture(&format!("{name}.pdf"));
        std::fs::write(&pdf, self.does(self.client.print(Default::default()))).unwrap();
        let text = Command::new("pdftotext")
            .arg("-layout")
            .arg(pdf)
            .arg("-")
            .output();
        let text = String::from_utf8(text.expect("pdftotext is on PATH").stdout).unwrap();
        text.split_terminator('\u{c}').map(str::to_owned).collect()
    }

    /// Waits for a file that the page gave.
    pub fn downloaded(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join("downloads").join(name);
        self.until(
            || path.metadata().is_ok_and(|file| file.len() > 0),
            || format!("no {name} came"),
        );
        path
    }

    pub fn agree(&self) {
        self.does(self.client.accept_alert());
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.clone().close()).ok();
    }
}
