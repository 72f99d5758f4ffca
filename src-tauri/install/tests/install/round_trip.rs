//! Whatever the settings look like, Disconnect gives back what set-up found.

use carrel_install::Status;
use fastrand::Rng;

use super::*;

const SECRET: &str = "hunter2";

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// What can stand between two tokens. Each comment is unlike the others.
fn gap(rng: &mut Rng) -> String {
    let gaps = [
        "",
        "",
        " ",
        "\n",
        "\n  ",
        "\n\t",
        "\n\n    ",
        " // note@\n",
        "/* note@ */",
        "\n  // note@\n",
    ];
    pick(rng, &gaps).replace('@', &format!("{:08x}", rng.u32(..)))
}

fn object(rng: &mut Rng, mut members: Vec<String>) -> String {
    members.retain(|_| rng.u8(..4) > 0);
    rng.shuffle(&mut members);
    let members: Vec<_> = members.iter().map(|it| gap(rng) + it + &gap(rng)).collect();
    let comma = if !members.is_empty() && rng.bool() { "," } else { "" };
    format!("{{{}{comma}{}}}", members.join(","), gap(rng))
}

fn json(rng: &mut Rng, section: &str) -> String {
    let other = format!(r#""other": {{"env": {{"KEY": "{SECRET}"}}}}"#);
    let servers = object(rng, vec![other, r#""苔":{ }"#.into()]);
    let members = vec![format!("\"{section}\": {servers}"), r#""n" : [1.0, "\u00e9",]"#.into()];
    let value = if rng.u8(..10) > 0 { object(rng, members) } else { String::new() };
    gap(rng) + &value + &gap(rng)
}

fn toml(rng: &mut Rng) -> String {
    let (mut top, mut tables) =
        (vec!["a.b = 1", "key = 'hunter2'", "a.c = \"\"\"\nx\n\"\"\""], vec![]);
    match rng.u8(..5) {
        0 => top.push("mcp_servers = { other = { command = 'o' } }"),
        1 => top.push("mcp_servers.other.command = 'o'"),
        2 => tables.push("[mcp_servers]"),
        _ => tables.extend(["[mcp_servers.other]\n  args = [\"mcp\"]", "[ mcp_servers.'苔' ]"]),
    }
    tables.push("[projects.\"/a b\"]\ntrust = 1");
    rng.shuffle(&mut tables);
    let mut text = String::new();
    for part in top.into_iter().chain(tables) {
        if rng.u8(..4) > 0 {
            let gap = pick(rng, &["\n", "\n\n", " # note@\n", "\n\n# note@\n"]);
            text += &(part.to_owned() + &gap.replace('@', &format!("{:08x}", rng.u32(..))));
        }
    }
    if rng.u8(..4) == 0 { text.trim_end().to_owned() } else { text }
}

fn settings(rng: &mut Rng, client: Client) -> String {
    let text = match client {
        Client::Codex => toml(rng),
        Client::VsCode => json(rng, "servers"),
        _ => json(rng, "mcpServers"),
    };
    let endings = [&["\n"][..], &["\r\n"], &["\n", "\r\n"]][rng.usize(..3)];
    text.split_inclusive('\n').map(|line| line.replace('\n', pick(rng, endings))).collect()
}

fn encoded(rng: &mut Rng, text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match rng.u8(..8) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 | 3 => marked.into(),
        _ => text.into(),
    }
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> =
        text.match_indices("note").map(|(at, _)| &text[at..at + 12]).collect();
    comments.sort_unstable();
    comments
}

#[test]
fn disconnect_gives_back_every_byte_and_folder() {
    for seed in 0..40 {
        let (rng, user) = (&mut Rng::with_seed(seed), User::new());
        let mut clients = Client::ALL;
        for client in clients {
            let config = user.place(client, Part::Entry);
            match rng.u8(..6) {
                0 | 1 if seed % 2 == 0 => {}
                2 => fs::create_dir_all(config.parent().unwrap()).unwrap(),
                _ => {
                    let text = settings(rng, client);
                    write(&config, encoded(rng, &text));
                }
            }
        }
        let before = user.tree();
        rng.shuffle(&mut clients);
        for client in clients {
            assert_eq!(user.site.status(client), Status::Absent, "seed {seed}");
            let plan = user.site.setup(client).unwrap();
            assert!(!serde_json::to_string(&plan).unwrap().contains(SECRET));
            plan.apply().unwrap();
            assert_eq!(user.site.status(client), Status::Ready, "seed {seed}, {client:?}");
        }
        let receipts = read(&user.path("data/carrel/clients.json"));
        assert!(!receipts.contains(SECRET), "seed {seed}: {receipts}");
        rng.shuffle(&mut clients);
        clients.into_iter().for_each(|client| user.disconnect(client));
        assert_eq!(user.tree(), before, "seed {seed}");
    }
}

#[test]
fn no_comment_or_setting_is_lost_even_without_a_receipt() {
    for seed in 0..200 {
        let (rng, user) = (&mut Rng::with_seed(seed), User::new());
        let client = if seed % 3 == 0 { Client::Codex } else { Client::ClaudeDesktop };
        let (config, original) = (user.place(client, Part::Entry), settings(rng, client));
        write(&config, &original);
        user.set_up(client);
        let installed = read(&config);
        user.lose_receipts();
        user.disconnect(client);
        assert_eq!(user.site.status(client), Status::Absent, "seed {seed}");
        for text in [&installed, &read(&config)] {
            let story = format!("seed {seed}:\n{original}\nbecame\n{installed}\nand\n{text}");
            assert_eq!(comments(text), comments(&original), "{story}");
            assert_eq!(text.contains(SECRET), original.contains(SECRET), "{story}");
            if original.contains('\n') && !original.replace("\r\n", "").contains('\n') {
                assert!(!text.replace("\r\n", "").contains('\n'), "{story}");
            }
        }
    }
}
