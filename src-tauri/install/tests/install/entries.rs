//! Each client's file, and the entry in it.

use carrel_install::Status;
use clap::ValueEnum;

use super::*;

#[test]
fn a_client_goes_by_its_id_and_by_its_name() {
    for client in Client::ALL {
        assert_eq!(Client::from_str(client.id(), false), Ok(client));
        assert_eq!([client.id(), client.name()].map(Client::named), [Some(client); 2]);
    }
    assert_eq!(Client::named("Lab script"), None);
}

#[cfg(target_os = "linux")]
#[test]
fn each_client_gets_the_entry_that_it_reads() {
    use serde_json::{Value, json};

    for (client, config, section, typed, skills) in [
        (Client::Claude, ".claude.json", "mcpServers", true, Some(".claude")),
        (
            Client::ClaudeDesktop,
            ".config/Claude/claude_desktop_config.json",
            "mcpServers",
            false,
            None,
        ),
        (Client::Cursor, ".cursor/mcp.json", "mcpServers", true, Some(".cursor")),
        (Client::Gemini, ".gemini/settings.json", "mcpServers", false, Some(".gemini")),
        (Client::VsCode, ".config/Code/User/mcp.json", "servers", true, Some(".copilot")),
    ] {
        let user = User::new();
        user.set_up(client);
        let variables =
            json!({"CARREL_HOME": user.path("data/carrel"), "CARREL_AGENT": client.id()});
        let mut entry = json!({"command": COMMAND, "args": ["mcp"], "env": variables});
        if typed {
            entry["type"] = json!("stdio");
        }
        let written: Value = serde_json::from_str(&read(&user.path(config))).unwrap();
        assert_eq!(written, json!({section: {"carrel": entry}}));
        let written: Vec<_> =
            user.tree().into_keys().filter(|it| it.ends_with("SKILL.md")).collect();
        let skill = skills.map(|folder| user.path(folder).join("skills/carrel/SKILL.md"));
        assert_eq!(written, Vec::from_iter(skill));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn codex_passes_on_the_display_and_what_the_user_named() {
    let user = User::new();
    let config = user.path(".codex/config.toml");
    write(&config, "[mcp_servers.carrel]\nenv_vars = ['MINE', 'DISPLAY']\n");
    user.set_up(Client::Codex);
    let document: toml_edit::DocumentMut = read(&config).parse().unwrap();
    let entry = &document["mcp_servers"]["carrel"];
    assert_eq!(entry["command"].as_str(), Some(COMMAND));
    for name in ["MINE", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS"] {
        let passed = entry["env_vars"].as_array().unwrap().iter();
        assert_eq!(passed.filter(|it| it.as_str() == Some(name)).count(), 1, "{name}");
    }
}

#[test]
fn claude_desktop_from_a_windows_package_has_a_folder_of_its_own() {
    let user = User::new();
    let folder = user.path("AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude");
    fs::create_dir_all(&folder).unwrap();
    user.set_up(Client::ClaudeDesktop);
    assert!(read(&folder.join("claude_desktop_config.json")).contains("claude-desktop"));
}

#[test]
fn the_entry_takes_on_the_files_indentation_and_line_endings() {
    let user = User::new();
    let config = user.path(".cursor/mcp.json");
    write(&config, "{\r\n\t// Mine.\r\n\t\"cost\": 0.10000000000000000555,\r\n}\r\n");
    user.set_up(Client::Cursor);
    let written = read(&config);
    let start = "{\r\n\t// Mine.\r\n\t\"cost\": 0.10000000000000000555,\r\n\t\"mcpServers\": {\r\n\t\t\"carrel\": {\r\n\t\t\t\"type\"";
    assert!(written.starts_with(start), "{written}");
    assert!(!written.contains("  ") && !written.replace("\r\n", "").contains('\n'), "{written}");
}

#[test]
fn a_moved_command_keeps_what_the_user_added() {
    let json = r#"{"mcpServers": {"carrel": {"command": "moved", /* why */ "env": {"CARREL_TOKEN": "t"}}}}"#;
    let toml = "[mcp_servers.carrel]\ncommand = 'moved' # why\nenv = { CARREL_TOKEN = 't' }\n";
    for (client, text) in [(Client::Cursor, json), (Client::Codex, toml)] {
        let user = User::new();
        let config = user.place(client, Part::Entry);
        write(&config, text);
        assert_eq!(user.site.status(client), Status::Outdated);
        user.set_up(client);
        let written = read(&config);
        assert!(written.contains("CARREL_TOKEN") && written.contains("why"), "{written}");
        assert!(!written.contains("moved"), "{written}");
    }
}

#[test]
fn toml_keeps_what_the_user_wrote_around_the_entry() {
    let user = User::new();
    let config = user.path(".codex/config.toml");
    user.set_up(Client::Codex);
    let (above, below) = ("# [mcp_servers.old]\n# key = 'k'\n", "\n[projects.x]\ntrust = 1\n");
    write(&config, format!("{above}{}{below}", read(&config).replace("[\"mcp\"]", "[ 'mcp' ]")));
    assert_eq!(user.site.status(Client::Codex), Status::Ready);
    user.disconnect(Client::Codex);
    assert_eq!(read(&config), format!("{above}{below}"));
}

#[test]
fn a_file_that_carrel_made_stays_once_it_holds_anything_else() {
    let user = User::new();
    let config = user.path(".gemini/settings.json");
    user.set_up(Client::Gemini);
    write(&config, read(&config).replacen('{', "{\n  \"theme\": \"dark\",", 1));
    user.disconnect(Client::Gemini);
    assert_eq!(read(&config).trim_end(), "{\n  \"theme\": \"dark\"\n}");
}

#[test]
fn broken_or_newer_settings_are_left_alone() {
    for (client, broken) in
        [(Client::Cursor, "{\n\"k\": hunter2"), (Client::Codex, "\nk = hunter2")]
    {
        let user = User::new();
        let (config, plan) = (user.place(client, Part::Entry), user.site.setup(client).unwrap());
        write(&config, broken);
        let before = user.tree();
        assert_eq!(plan.apply().unwrap_err().code, "config_changed");
        let error = user.site.setup(client).unwrap_err();
        assert_eq!(error.code, "config_invalid");
        assert!(error.message.contains("line 2") && !error.message.contains("hunter2"), "{error}");
        assert_eq!(user.tree(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked() {
    let user = User::new();
    let dotfile = user.path("dotfile");
    write(&dotfile, "{}");
    let permissions = dotfile.metadata().unwrap().permissions();
    std::os::unix::fs::symlink(&dotfile, user.path(".claude.json")).unwrap();
    user.set_up(Client::Claude);
    assert!(read(&dotfile).contains("CARREL_HOME"));
    assert_eq!(dotfile.metadata().unwrap().permissions(), permissions);
}
