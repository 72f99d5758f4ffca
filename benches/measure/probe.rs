//! Clocks, and what the kernel says about memory and processor time.

use std::{
    fmt, fs,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::harness::Desktop;

#[derive(Clone, Copy)]
pub struct Millis(pub f64);

#[derive(Clone, Copy)]
pub struct Kibibytes(pub u64);

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.0.abs() < 10.0 { 2 } else { 0 };
        write!(f, "{:.decimals$} ms", self.0)
    }
}

impl fmt::Display for Kibibytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", self.0.div_ceil(1024))
    }
}

pub fn time(work: impl FnOnce()) -> Millis {
    let began = Instant::now();
    work();
    Millis(began.elapsed().as_secs_f64() * 1000.0)
}

pub fn median(samples: impl IntoIterator<Item = Millis>) -> Millis {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    samples[samples.len() / 2]
}

/// Runs the two by turns, so that a busy moment costs both alike.
pub fn side_by_side(
    rounds: usize,
    mut ours: impl FnMut(),
    mut theirs: Option<impl FnMut()>,
) -> (Millis, Option<Millis>) {
    let round = |_| (time(&mut ours), theirs.as_mut().map(time));
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..rounds).map(round).unzip();
    (median(ours), theirs.into_iter().collect::<Option<Vec<_>>>().map(median))
}

pub fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
}

/// The most that the command ever held. `None` if it ended before it could be looked at.
pub fn peak_of(command: &mut Command) -> Option<Kibibytes> {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    loop {
        thread::sleep(Duration::from_millis(2));
        peak = high_water(child.id() as i32).or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{command:?}: {status}");
            return peak;
        }
    }
}

pub fn high_water(process: i32) -> Option<Kibibytes> {
    number(&format!("/proc/{process}/status"), "VmHWM:").map(Kibibytes)
}

/// The app and WebKit's helpers together, with shared pages divided among their users.
pub fn proportional_memory(desktop: &Desktop) -> Kibibytes {
    let pss = |id| number(&format!("/proc/{id}/smaps_rollup"), "Pss:");
    Kibibytes(desktop.app_processes().iter().filter_map(|process| pss(process.id)).sum())
}

/// The percentage of one core that the app and WebKit's helpers use over `period`.
pub fn processor_share(desktop: &Desktop, period: Duration) -> f64 {
    let ticks = |id: i32| -> u64 {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        let user_and_system = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2);
        user_and_system.map(|field| field.parse::<u64>().unwrap()).sum()
    };
    let processes = desktop.app_processes();
    let total = || processes.iter().map(|process| ticks(process.id)).sum::<u64>();
    let before = total();
    thread::sleep(period);
    // A tick is a hundredth of a second, so ticks a second are percent.
    (total() - before) as f64 / period.as_secs_f64()
}

pub fn processor() -> String {
    let name = line("/proc/cpuinfo", "model name").unwrap_or_default();
    name.trim_start_matches([':', ' ', '\t']).to_owned()
}

fn line(path: &str, key: &str) -> Option<String> {
    fs::read_to_string(path).ok()?.lines().find_map(|line| Some(line.strip_prefix(key)?.to_owned()))
}

fn number(path: &str, key: &str) -> Option<u64> {
    line(path, key)?.split_whitespace().next()?.parse().ok()
}
