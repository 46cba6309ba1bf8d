//! The page's scripts and styles.

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLES: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/darts.css"),
    include_str!("../assets/leg.css"),
    include_str!("../assets/tiers.css"),
    include_str!("../assets/shop.css"),
);

macro_rules! script {
    ($name:literal) => {
        ($name, SCRIPT, include_str!(concat!("../assets/", $name)))
    };
}

/// Each file under `assets/`: its name, its type and its text.
pub const ALL: &[(&str, &str, &str)] = &[
    ("page.css", "text/css; charset=utf-8", STYLES),
    (
        "icon.svg",
        "image/svg+xml",
        include_str!("../assets/icon.svg"),
    ),
    script!("advice.js"),
    script!("dom.js"),
    script!("double-tap.js"),
    script!("host.js"),
    script!("keys.js"),
    script!("page.js"),
    script!("past.js"),
    script!("setup.js"),
    script!("store.js"),
    script!("stored-darts.js"),
    script!("taps.js"),
    script!("tiers-errors.js"),
    script!("tiers-form.js"),
    script!("tiers.js"),
    script!("view.js"),
];

pub(crate) fn scripts() -> impl Iterator<Item = &'static str> {
    let scripts = ALL.iter().filter(|(_, kind, _)| *kind == SCRIPT);
    scripts.map(|&(name, ..)| name)
}
