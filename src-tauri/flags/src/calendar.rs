//! Reads a date as people type it in English, German, Chinese and Japanese.

use crate::words::{folded, is_among, plain};

/// How the names of each month begin, in English, German, French and Spanish.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fev",
    "mar mrz",
    "apr avr abr",
    "may mai",
    "jun juin",
    "jul juil",
    "aug aou ago",
    "sep",
    "oct okt",
    "nov",
    "dec dez dic",
];
const SEASONS: &str = "spring summer autumn fall winter fruh sommer herbst quart 春 夏 秋 冬 季";
const ISSUES: &str = "no nr heft issue vol volume bd band jg ausgabe";
/// Each with the year before its first.
const ERAS: [(&str, u32); 6] = [
    ("民国", 1911),
    ("民國", 1911),
    ("大正", 1911),
    ("昭和", 1925),
    ("平成", 1988),
    ("令和", 2018),
];

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Day {
    /// Below 100 where the century is left out.
    pub year: u32,
    pub month: Option<u32>,
    pub day: Option<u32>,
    /// As in 03/04/2020, where only custom says which is the month. It is read day first if it can be.
    pub has_slashes: bool,
    /// A season, a range or the like, of which only the year is sure.
    pub is_vague: bool,
    /// How many of month and day a vague date could stand for. An issue or a span of years has neither.
    pub hinted: usize,
    /// A bit for each month that it names.
    pub months: u16,
}

impl Day {
    pub fn read(typed: &str) -> Option<Self> {
        let text = with_digits(&plain(typed));
        // A time of day follows the date.
        let text = text
            .split_once(':')
            .filter(|(date, _)| date.len() > 8)
            .map_or(&*text, |(date, _)| date.trim_end_matches(|c: char| c.is_ascii_digit()));
        let words: Vec<_> = text
            .split(|c: char| !c.is_alphabetic())
            .filter(|it| !it.is_empty())
            .map(folded)
            .collect();
        let month_of = |word: &String| {
            MONTHS
                .iter()
                .zip(1..)
                .find(|(names, _)| names.split(' ').any(|it| word.starts_with(it)))
                .map(|it| it.1)
        };
        let named: Vec<u32> = words.iter().filter_map(month_of).collect();
        let mut runs: Vec<_> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        match runs[..] {
            [run] if run.len() == 8 => runs = vec![&run[..4], &run[4..6], &run[6..]],
            [run] if run.len() == 6 => runs = vec![&run[..4], &run[4..]],
            _ => {}
        }
        let era = ERAS.iter().find(|(name, _)| text.contains(name)).map(|it| it.1);
        let is_short = runs.len() + named.len() == 3 && runs.last()?.len() == 2;
        let at = runs.iter().position(|it| it.len() == 4);
        let is_sure = at.is_some() || era.is_some() || text.contains('.') || !named.is_empty();
        let at = at
            .or((era.is_some() || text.contains('年')).then_some(0))
            .or(is_short.then(|| runs.len() - 1))?;
        let mut rest: Vec<u32> = runs.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let year = rest.get(at)? + era.unwrap_or(0);
        rest.remove(at);
        let is_season = SEASONS.split(' ').any(|it| words.iter().any(|word| word.contains(it)))
            || words.iter().any(|it| it == "q");
        let is_issue = words.iter().any(|it| is_among(it, ISSUES) || it.contains(['期', '卷']));
        let has_month = !named.is_empty() || text.contains('月');
        let is_span = matches!(rest[..], [other] if other > 99
            || (at == 0 && named.is_empty() && other > 12 && other == (year + 1) % 100));
        let hinted = match has_month {
            false if is_season => 1,
            false if is_issue || is_span => 0,
            true if rest.is_empty() || is_span => 1,
            _ => 2,
        };
        // 2011/12 may be two years or a December.
        let is_either = at == 0 && text.contains('/') && rest == [12] && year % 100 == 11;
        let is_vague = is_season
            || is_issue
            || is_span
            || is_either
            || named.len() > 1
            || rest.len() + named.len() > 2
            || rest.iter().any(|&it| it > 99)
            || (!is_sure && !text.contains('/'));
        let months = named.iter().fold(0, |all, month| all | (1 << month));
        let mut day = Self { year, is_vague, hinted, months, ..Self::default() };
        (day.month, day.day) = match (named.first(), &rest[..]) {
            _ if is_vague => (None, None),
            (Some(&month), rest) => (Some(month), rest.first().copied()),
            (None, &[first, second]) if at > 0 => {
                day.has_slashes = !text.contains('.');
                if second > 12 && first <= 12 {
                    (Some(first), Some(second))
                } else {
                    (Some(second), Some(first))
                }
            }
            (None, rest) => (rest.first().copied(), rest.get(1).copied()),
        };
        // Zotero writes 00 for a part that it does not know.
        (day.month, day.day) = (day.month.filter(|&it| it > 0), day.day.filter(|&it| it > 0));
        Some(day)
    }

    /// How many of month and day it has.
    pub fn parts(&self) -> usize {
        usize::from(self.month.is_some()) + usize::from(self.day.is_some())
    }

    pub fn exists(&self) -> bool {
        let part = |it: Option<u32>| i8::try_from(it.unwrap_or(1)).unwrap_or(0);
        let year = i16::try_from(self.year).unwrap_or(i16::MAX);
        jiff::civil::Date::new(year, part(self.month), part(self.day)).is_ok()
    }
}

/// 二〇一九年十二月 as 2019年12月.
pub fn with_digits(text: &str) -> String {
    let digit = |c: char| {
        "〇一二三四五六七八九"
            .chars()
            .position(|it| it == c)
            .or("零○".contains(c).then_some(0))
            .or((c == '元').then_some(1))
    };
    let (chars, mut all) = (Vec::from_iter(text.replace("公元", "").chars()), String::new());
    for (at, &c) in chars.iter().enumerate() {
        let is_digit = |at: Option<usize>| at.and_then(|at| digit(*chars.get(at)?)).is_some();
        match digit(c) {
            Some(digit) => all += &digit.to_string(),
            None if c == '十' => {
                all += if is_digit(at.checked_sub(1)) { "" } else { "1" };
                all += if is_digit(Some(at + 1)) { "" } else { "0" };
            }
            None => all.push(c),
        }
    }
    all
}

/// The numbers in a text that could be the year of a publication.
pub fn years_in(text: &str) -> impl Iterator<Item = u32> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|it| it.len() == 4);
    runs.filter_map(|it| it.parse().ok()).filter(|it| (1900..2100).contains(it))
}
