//! The page's scripts and styles.

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLES: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/darts.css"),
    include_str!("../assets/tiers.css"),
);

/// Each file under `assets/`: its name, its type and its text.
pub const ALL: &[(&str, &str, &str)] = &[
    ("page.css", "text/css; charset=utf-8", STYLES),
    (
        "icon.svg",
        "image/svg+xml",
        include_str!("../assets/icon.svg"),
    ),
    ("page.js", SCRIPT, include_str!("../assets/page.js")),
    ("aim.js", SCRIPT, include_str!("../assets/aim.js")),
    ("leg.js", SCRIPT, include_str!("../assets/leg.js")),
    ("tiers.js", SCRIPT, include_str!("../assets/tiers.js")),
    ("swap.js", SCRIPT, include_str!("../assets/swap.js")),
];
