//! Where to aim, and the two-player table behind the chance to win.

use std::time::{Duration, Instant};

use crate::server::{Reply, Server};

/// Asks as the script does, until no table is being waited for.
fn once_solved(server: &Server, query: &str) -> Reply {
    let began = Instant::now();
    loop {
        let parts = server.get(&format!("/darts/aim?{query}"));
        if parts.all("progress").is_empty() {
            return parts;
        }
        assert!(
            began.elapsed() < Duration::from_secs(300),
            "{query} is never solved"
        );
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// What `chalker darts aim` prints.
fn command_says(arguments: &str) -> String {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("chalker");
    let answer = command
        .args(["darts", "aim", "--no-cache"])
        .args(arguments.split(' '))
        .assert()
        .success();
    String::from_utf8(answer.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn assert_agrees(parts: &Reply, arguments: &str) {
    let said = command_says(arguments);
    for part in ["#aim b", "#outlook"] {
        let line = format!(" {}\n", parts.text(part));
        assert!(said.contains(&line), "{line:?} is not in {said}");
    }
    assert_eq!(parts.all("#map .heat image").len(), 1);
}

#[test]
fn alone_the_aim_is_that_of_the_command_even_within_a_visit() {
    let parts = Server::start().get("/darts/aim?start=90&average=45&leg=S20+S20");
    assert_agrees(&parts, "50 --darts-left 1 --visit-start 90 --average 45");
}

#[test]
fn the_chance_to_win_is_that_of_whoever_is_at_the_board() {
    let server = Server::start();
    for (you, they) in [(12, 30), (30, 12)] {
        let game = format!("start=40&players=2&sigma={you}&opponent-sigma={they}");
        let yours = once_solved(&server, &format!("{game}&leg=S8"));
        let asked = format!(
            "32 --darts-left 2 --visit-start 40 --opponent 40 --sigma {you} --opponent-sigma {they}"
        );
        assert_agrees(&yours, &asked);

        // Asked once only: the table is there from the last tap.
        let theirs = server.get(&format!("/darts/aim?{game}&leg=20"));
        assert_agrees(
            &theirs,
            &format!("40 --opponent 20 --sigma {they} --opponent-sigma {you}"),
        );
    }
}

#[test]
fn a_long_solve_blocks_nothing() {
    let server = Server::start();
    let long = "players=2&average=50&opponent-average=60";
    let meanwhile = server.get(&format!("/darts/aim?{long}"));
    assert!(meanwhile.text("#table-status").starts_with("Working out"));
    assert!(meanwhile.text("#outlook").contains("visits to finish"));
    assert_eq!(
        server
            .get(&format!("/darts?{long}&enter=T20"))
            .text(".remaining"),
        "441"
    );
    assert_eq!(server.get("/tiers?ask=history&history=Gold").status, 200);
}

#[test]
fn where_there_is_no_aim_the_page_says_why() {
    let server = Server::start();
    server
        .get("/darts/aim?start=1")
        .assert_refuses("start", "never be won");
    let quadro = server.get("/darts?board=quadro");
    assert!(quadro.text("#aim:not([data-source])").contains("radii"));
    assert!(
        server
            .get("/darts/aim?start=2&leg=D1")
            .text("#aim")
            .starts_with("No aim")
    );
}
