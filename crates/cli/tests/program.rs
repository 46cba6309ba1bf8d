//! What holds for the program as a whole.

use assert_cmd::Command;

fn printed(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chalker"));
    let ran = command.args(arguments).assert().success();
    String::from_utf8(ran.get_output().stdout.clone()).unwrap()
}

/// Checks the help of the command at `path` and of all below it, and counts them.
fn check_help(path: &[&str]) -> usize {
    let help = printed(&[path, &["--help"]].concat());
    let (_, examples) = help
        .split_once("\nExample")
        .unwrap_or_else(|| panic!("{path:?} has none"));
    assert!(
        examples.contains(&[&["chalker"], path].concat().join(" ")),
        "{examples}"
    );
    let commands = help.split_once("Commands:\n").map_or("", |(_, rest)| rest);
    let names = commands.lines().take_while(|line| !line.is_empty());
    let names = names.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name));
    1 + below
        .map(|name| check_help(&[path, &[name]].concat()))
        .sum::<usize>()
}

#[test]
fn every_command_has_an_example_in_its_help() {
    assert!(check_help(&[]) >= 20);
}

#[test]
fn the_version_is_the_crates() {
    assert_eq!(
        printed(&["--version"]),
        format!("chalker {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn completions_know_the_flags_of_every_depth() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = printed(&["completions", shell]);
        assert!(
            script.contains("opponent-average") && script.contains("continuous"),
            "{shell}"
        );
    }
}
