//! Merges texts line by line, whatever their line endings.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// What became of one line of an older text, and of the gap above it.
#[derive(Clone, Default)]
struct Fate {
    added: std::ops::Range<usize>,
    kept: Option<usize>,
}

/// Makes in `text` the change that turns `old` into `new`. Every line that only `text` has stays,
/// and so does each line's ending.
pub fn merge(old: &str, new: &str, text: &str) -> String {
    let ending = ending(text);
    let spelt: Vec<_> = text.split_inclusive('\n').collect();
    let fresh: Vec<_> = new.lines().collect();
    let mut merged = String::new();
    let mut push = |line: &str| {
        merged += line;
        if !line.ends_with('\n') {
            merged += ending;
        }
    };
    for (in_text, in_new) in fates(old, text).into_iter().zip(fates(old, new)) {
        spelt[in_text.added].iter().chain(&fresh[in_new.added]).for_each(|line| push(line));
        if let (Some(line), Some(_)) = (in_text.kept, in_new.kept) {
            push(spelt[line]);
        }
    }
    if !text.is_empty() && !text.ends_with('\n') {
        merged.truncate(merged.trim_end_matches(['\r', '\n']).len());
    }
    merged
}

/// How many lines `text` has added to `old`, and how many it has dropped.
pub fn distance(old: &str, text: &str) -> (usize, usize) {
    let kept = fates(old, text).iter().filter(|fate| fate.kept.is_some()).count();
    (text.lines().count() - kept, old.lines().count() - kept)
}

pub fn ending(text: &str) -> &'static str {
    if text.matches("\r\n").count() * 2 > text.matches('\n').count() { "\r\n" } else { "\n" }
}

/// One for each line of `old`, and one more for its end.
fn fates(old: &str, new: &str) -> Vec<Fate> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let mut fates = vec![Fate::default(); old.len() + 1];
    let (mut from, mut to) = (0, 0);
    let equal = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
    for run in equal.filter(|run| run.tag() == DiffTag::Equal) {
        fates[from].added = to..run.new_range().start;
        run.old_range().zip(run.new_range()).for_each(|(old, new)| fates[old].kept = Some(new));
        (from, to) = (run.old_range().end, run.new_range().end);
    }
    fates[from].added = to..new.len();
    fates
}
