//! What the command does with no app and no display.

use std::{fs, io, process::Stdio};

use crate::harness::{CLI, Desktop, Ran};

#[test]
fn the_command_links_no_gtk() {
    let libraries = Ran::of(Desktop::headless().command("ldd").arg(CLI)).exits(0).stdout;
    assert!(libraries.contains("libc.so"), "{libraries}");
    for toolkit in ["gtk", "gdk", "webkit", "glib", "dbus"] {
        assert!(!libraries.contains(&format!("lib{toolkit}")), "{libraries}");
    }
}

#[test]
fn routing_and_manuals_need_no_app() {
    let desktop = Desktop::headless();
    let routing = desktop.carrel(&["route", "Add the tag drought to these papers"]).data(0);
    assert_eq!(routing["journey"], "concrete-writeback");
    assert_eq!(desktop.carrel(&["journey"]).data(0)["journeys"].as_array().unwrap().len(), 7);
    let manual = desktop.carrel(&["journey", "concrete-writeback"]).data(0);
    assert!(manual["manual"].as_str().unwrap().contains("carrel propose"));
    assert_eq!(desktop.carrel(&["journey", "nowhere"]).error(7).code, "unknown_journey");
    assert!(!desktop.data().root().exists());
}

#[test]
fn the_catalog_gives_help_suggestions_and_completions() {
    let desktop = Desktop::headless();
    let text = |arguments: &[&str]| desktop.carrel(arguments).exits(0).stdout;
    assert!(text(&["call", "--help"]).contains("library.find"));
    assert!(text(&["call", "item.addTags", "--help"]).contains("becomes a proposal"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(text(&["completions", shell]).contains("library.search_items"), "{shell}");
    }
    let misspelt = desktop.carrel(&["call", "library.serch_items"]).error(7);
    assert_eq!(misspelt.hint, "Did you mean library.search_items?");
}

#[test]
fn bad_arguments_and_input_are_one_document() {
    let desktop = Desktop::headless();
    for arguments in [
        &[][..],
        &["approve", "p1"],
        &["call"],
        &["wait", "p1", "--timeout", "NaN"],
        &["task", "finish", "t1", "--status", "open", "--summary", "s"],
        &["evidence", "export", "t1"],
    ] {
        assert_eq!(desktop.carrel(arguments).error(2).code, "cli_usage_error", "{arguments:?}");
    }
    for (input, code) in [
        (r#"{"title": 'a'}"#, "invalid_json"),
        (r#"{"title": "a", "title": "b"}"#, "duplicate_key"),
        ("@missing.json", "file_not_found"),
        ("-", "invalid_json"),
    ] {
        assert_eq!(desktop.carrel(&["propose", input]).error(7).code, code, "{input}");
    }
    let helper = desktop.carrel(&["evidence", "validate"]).exits(2);
    assert!(helper.stdout.is_empty() && helper.stderr.contains("--input"), "{helper:?}");
}

#[test]
fn a_closed_pipe_is_no_failure_but_a_full_disk_is() {
    let desktop = Desktop::headless();
    for arguments in [&["journey"][..], &["call", "--help"], &["--help"], &["completions", "zsh"]] {
        let (_, closed) = io::pipe().unwrap();
        let ran = Ran::of(desktop.command(CLI).args(arguments).stdout(closed)).exits(0);
        assert_eq!(ran.stderr, "");
    }
    let full = Stdio::from(fs::File::create("/dev/full").unwrap());
    Ran::of(desktop.command(CLI).arg("journey").stdout(full)).exits(70);
}

#[test]
fn each_client_is_set_up_once_and_can_be_undone() {
    let desktop = Desktop::headless();
    for (client, config, skills) in [
        ("claude", ".claude.json", ".claude"),
        ("codex", ".codex/config.toml", ".agents"),
        ("cursor", ".cursor/mcp.json", ".cursor"),
    ] {
        let skill = desktop.path(skills).join("skills/carrel/SKILL.md");
        let names_carrel =
            || fs::read_to_string(desktop.path(config)).is_ok_and(|it| it.contains(CLI));
        let writes = |flags: &[&str]| {
            desktop.carrel(&[&["install", client], flags].concat()).data(0)["written"] == true
        };
        assert!(!writes(&["--dry-run"]) && !skill.exists() && !names_carrel(), "{client}");
        assert!(writes(&[]) && skill.exists() && names_carrel(), "{client}");
        assert!(!writes(&[]), "{client}");
        assert!(writes(&["--remove"]) && !skill.exists() && !names_carrel(), "{client}");
    }
}

#[test]
fn the_add_on_is_written_and_replaces_no_file_unasked() {
    let desktop = Desktop::headless();
    let path = desktop.path("bridge.xpi");
    let command = ["addon", "--output", path.to_str().unwrap()];
    let written = desktop.carrel(&command).data(0);
    let bytes = fs::read(&path).unwrap();
    assert!(bytes.starts_with(b"PK") && written["size"] == bytes.len());
    assert!(written["hint"].as_str().unwrap().contains("Install Plugin From File"));
    desktop.carrel(&command).exits(10);
}
