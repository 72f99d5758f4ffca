//! Names inside a bundle: which ones stay inside it, and how to make one that any system can store.

use std::collections::{HashMap, HashSet};

use carrel_common::{Error, Result, text};

pub const EVIDENCE: &str = "evidence.json";
pub const REPORT: &str = "report.html";
pub const SUMS: &str = "SHA256SUMS";
pub const SIGNATURE: &str = "SHA256SUMS.minisig";
pub const PUBLIC_KEY: &str = "minisign.pub";
/// The files of a sealed bundle that are not artifacts.
pub const ENVELOPE: [&str; 5] = [EVIDENCE, REPORT, SUMS, SIGNATURE, PUBLIC_KEY];

/// Leaves room for a counter within the 255 bytes that file systems allow.
const MAX_PART_BYTES: usize = 200;
const MAX_DEPTH: usize = 16;

/// `name` with `/` between its parts and no `.` parts, or an error if it could leave its folder.
pub fn confine(name: &str) -> Result<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let leaves = name.starts_with(['/', '\\'])
        || has_drive(name)
        || name.contains('\0')
        || parts.iter().any(|part| *part == ".." || cfg!(windows) && is_special(part));
    if leaves {
        return Err(escapes(name));
    }
    Ok(parts.join("/"))
}

/// Whether a path in a lone description, where `~` is the home folder, reads as inside its folder.
pub fn is_inside(path: &str) -> bool {
    confine(path).is_ok_and(|name| !name.starts_with("~/"))
}

pub fn escapes(name: &str) -> Error {
    Error::invalid(
        "unsafe_path",
        text!("evidence-leads-outside-bundle", name),
        text!("evidence-ask-bundle-holds-own"),
    )
}

pub fn has_drive(name: &str) -> bool {
    matches!(name.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// On Windows, a name for a drive, a stream or a device.
fn is_special(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().to_ascii_uppercase();
    part.contains(':')
        || matches!(
            stem.as_bytes(),
            b"CON"
                | b"PRN"
                | b"AUX"
                | b"NUL"
                | [b'C', b'O', b'M', b'0'..=b'9']
                | [b'L', b'P', b'T', b'0'..=b'9']
        )
}

fn portable_part(part: &str) -> String {
    let clean = part.replace(|c: char| c.is_control() || "<>:\"|?*".contains(c), "_");
    let clean = clean.trim_end_matches(['.', ' ']).trim_start();
    let (stem, extension) = split_extension(clean);
    let stem = &stem[..stem.floor_char_boundary(MAX_PART_BYTES)];
    // `sha256sum -c` reads standard input for a file named "-".
    let guard = if is_special(clean) || matches!(clean, "" | "-") { "_" } else { "" };
    format!("{guard}{stem}{extension}")
}

/// A name that a host offered, as one visible file name that any system can store.
pub fn safe_file_name(offered: &str) -> String {
    let last = offered.rsplit(['/', '\\']).next().unwrap_or_default();
    // These reorder text, and so can disguise an extension.
    let is_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    portable_part(last.replace(is_direction, "").trim_start_matches(['.', ' ']))
}

fn split_extension(part: &str) -> (&str, &str) {
    let dot = part.rfind('.').filter(|dot| *dot > 0 && part.len() - dot <= 16);
    part.split_at(dot.unwrap_or(part.len()))
}

/// Hands out artifact names that collide on no file system, whatever names were wished for.
pub struct Namer {
    /// Every file and folder so far, in lower case.
    taken: HashSet<String>,
    /// The name that each wished-for folder got.
    folders: HashMap<String, String>,
    /// The last number tried for each name, so that many namesakes take linear time.
    numbers: HashMap<String, usize>,
}

impl Namer {
    pub fn new() -> Self {
        let taken = ENVELOPE.map(str::to_lowercase).into();
        Self { taken, folders: HashMap::new(), numbers: HashMap::new() }
    }

    pub fn assign(&mut self, wish: &str) -> String {
        let parts = wish.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let mut folders: Vec<_> = parts.map(portable_part).collect();
        let file = folders.pop().unwrap_or_else(|| "artifact".to_owned());
        let mut prefix = String::new();
        for folder in folders.iter().take(MAX_DEPTH) {
            let wished = format!("{prefix}{folder}");
            prefix = match self.folders.get(&wished) {
                Some(given) => given.clone(),
                None => self.take(&prefix, folder) + "/",
            };
            self.folders.insert(wished, prefix.clone());
        }
        self.take(&prefix, &file)
    }

    fn take(&mut self, prefix: &str, part: &str) -> String {
        let (stem, extension) = split_extension(part);
        let mut name = format!("{prefix}{part}");
        let number = self.numbers.entry(name.to_lowercase()).or_insert(1);
        while !self.taken.insert(name.to_lowercase()) {
            *number += 1;
            name = format!("{prefix}{stem}-{number}{extension}");
        }
        name
    }
}
