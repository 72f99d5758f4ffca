//! Finds and ends the processes of one desktop.
//!
//! The command detaches the app, and WebKit starts helpers, so they are not all our children.
//! They all inherit the desktop's own `HOME`, which no other process has.

use std::{fs, path::Path};

use rustix::process::{Pid, Signal, kill_process};

pub struct Process {
    pub id: i32,
    /// As the kernel keeps it: cut to 15 bytes.
    pub name: String,
}

impl Process {
    pub fn kill(&self) {
        // It may have ended by itself meanwhile.
        kill_process(Pid::from_raw(self.id).unwrap(), Signal::KILL).ok();
    }
}

pub fn living_in(home: &Path) -> Vec<Process> {
    let mark = format!("HOME={}", home.display());
    let inspect = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let environment = fs::read(entry.path().join("environ")).ok()?;
        environment.split(|byte| *byte == 0).find(|variable| *variable == mark.as_bytes())?;
        let name = fs::read_to_string(entry.path().join("comm")).ok()?.trim().to_owned();
        Some(Process { id, name })
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(inspect).collect()
}
