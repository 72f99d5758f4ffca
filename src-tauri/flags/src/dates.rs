//! Dates that cannot be, and those that say something else after they are reformatted.

use carrel_common::text;

use carrel_model::{Flag, words::shorten};

use crate::{
    calendar::{Day, years_in},
    change::Change,
    checks::{Checks, When},
    wording::placeholder,
    words::is_placeholder,
};

/// The other fields that often have the year.
const SOURCES: [&str; 3] = ["extra", "DOI", "url"];

pub fn check(siblings: &[Change], this_year: i16, checks: &mut Checks) {
    for change in siblings {
        let (typed, old) = (change.new.as_str(), Day::read(change.old.as_str()));
        let Some(new) = Day::read(typed) else {
            if old.is_some() && is_placeholder(typed) {
                checks.flag(change, Flag::Malformed, placeholder(typed));
            } else {
                let why = text!("flag-no-year");
                checks.ask(change, "year", (When::UnlessUsual, Flag::Malformed), Some(why));
            }
            continue;
        };
        checks.count(change, "year", false);
        if !new.exists() {
            let why = text!("flag-no-such-day", date = shorten(typed));
            checks.flag(change, Flag::Malformed, why);
            continue;
        }
        if i64::from(new.year) > i64::from(this_year) + 2
            && old.is_none_or(|it| it.year != new.year)
        {
            let why = text!("flag-future", year = new.year.to_string());
            checks.flag(change, Flag::Malformed, why);
            continue;
        }
        match old {
            Some(old) => compare(change, old, new, checks),
            None => against_item(change, new, checks),
        }
        if !change.old.is_absent() {
            let why = || text!("flag-date-unfounded", old = shorten(change.old.as_str()));
            let is_odd = old.is_none() && !is_founded(change, new);
            checks.ask(change, "founded", (When::VeryRare, Flag::ChangesFact), is_odd.then(why));
        }
        if !new.is_vague {
            let why = || text!("flag-date-form");
            checks.ask(
                change,
                "form",
                (When::VeryRare, Flag::UnlikeSiblings),
                (!is_iso(typed)).then(why),
            );
        }
    }
}

/// Whether the year can have come from an old date that cannot be read, or from the item.
fn is_founded(change: &Change, new: Day) -> bool {
    let old = change.old.as_str();
    let is_roman = |word: &str| word.len() > 2 && word.chars().all(|c| "MDCLXVI".contains(c));
    old.contains(&format!("{:02}", new.year % 100))
        || old.split([' ', '.', ',']).any(is_roman)
        || SOURCES.iter().any(|it| years_in(change.field(it)).any(|year| year == new.year))
}

fn is_iso(text: &str) -> bool {
    let fits = |(c, form): (u8, u8)| if form == b'-' { c == form } else { c.is_ascii_digit() };
    [4, 7, 10].contains(&text.len()) && text.bytes().zip(*b"0000-00-00").all(fits)
}

fn compare(change: &Change, mut old: Day, new: Day, checks: &mut Checks) {
    let (changed, odd) = ((When::Rare, Flag::ChangesFact), (When::VeryRare, Flag::ChangesFact));
    let is_same_year = match old.year {
        ..100 => new.year % 100 == old.year && new.year > 1900,
        _ => {
            new.year == old.year
                || (old.is_vague && years_in(change.old.as_str()).any(|it| it == new.year))
        }
    };
    // An old date that cannot be had to change.
    let was_sound = old.exists() && old.year < 2100 && !(100..1400).contains(&old.year);
    let why = || text!("flag-year", old = old.year.to_string(), new = new.year.to_string());
    checks.ask(change, "same year", changed, (!is_same_year && was_sound).then(why));
    if !is_same_year || !was_sound || new.is_vague {
        return;
    }
    if old.is_vague {
        return compare_vague(change, old, new, checks);
    }
    let mut is_swapped =
        old.day.is_some() && old.day != old.month && (old.day, old.month) == (new.month, new.day);
    let swapped = || text!("flag-day-month");
    if old.has_slashes
        && old.day != old.month
        && (is_swapped || (old.day, old.month) == (new.day, new.month))
    {
        check_order(change, old, is_swapped, checks);
        (old, is_swapped) = (new, false);
    }
    let differs = |a: Option<u32>, b: Option<u32>| a.zip(b).is_some_and(|(a, b)| a != b);
    let why = match (differs(old.month, new.month), differs(old.day, new.day)) {
        _ if is_swapped => Some(swapped()),
        (true, _) => Some(text!("flag-month")),
        (_, true) => Some(text!("flag-day")),
        _ => None,
    };
    checks.ask(change, "same day", changed, why);
    let why = || text!("flag-date-loses");
    checks.ask(change, "loses", changed, (new.parts() < old.parts()).then(why));
    let is_made_up =
        new.parts() > old.parts() && !change.field("extra").contains(change.new.as_str());
    let why = || text!("flag-date-gains");
    // Nobody looks up a date and finds the first of the month so often.
    checks.ask(change, "gains", odd, is_made_up.then(why));
    checks.ask(change, "first", changed, (is_made_up && new.day == Some(1)).then(why));
}

/// A season may become a month. An issue or a span of years may not, and none of them a day.
fn compare_vague(change: &Change, old: Day, new: Day, checks: &mut Checks) {
    let why = match new.month {
        _ if change.field("extra").contains(change.new.as_str()) => None,
        _ if new.parts() > old.hinted => Some(text!("flag-date-gains")),
        Some(month) if old.months != 0 && old.months & (1 << month) == 0 => {
            Some(text!("flag-month"))
        }
        _ => None,
    };
    checks.ask(change, "vague", (When::UnlessUsual, Flag::ChangesFact), why);
    if old.hinted == 1 && old.months == 0 {
        let why = new.month.map(|_| text!("flag-date-gains"));
        checks.ask(change, "season", (When::VeryRare, Flag::ChangesFact), why);
    }
}

/// 03/04/2020 is read as the job reads the other dates of items in its language.
fn check_order(change: &Change, old: Day, is_swapped: bool, checks: &mut Checks) {
    let typed = change.old.as_str().trim_start_matches(|c: char| !c.is_ascii_digit());
    let first = typed.split(|c: char| !c.is_ascii_digit()).next().and_then(|it| it.parse().ok());
    let is_month_first = is_swapped || first == old.month;
    for order in [true, false] {
        let (question, is_odd) = ((change.field("language"), order), order == is_month_first);
        if old.day > Some(12) {
            checks.count(change, question, is_odd);
        } else {
            let why = || text!("flag-date-order");
            checks.ask(change, question, (When::Rare, Flag::ChangesFact), is_odd.then(why));
        }
    }
}

/// A date that is filled in should agree with what the item says elsewhere.
fn against_item(change: &Change, new: Day, checks: &mut Checks) {
    for field in SOURCES {
        let years: Vec<_> = years_in(change.field(field)).collect();
        if let Some(year) = years.first() {
            let why = || {
                text!(
                    "flag-year-elsewhere",
                    label = carrel_model::labels::label(field),
                    year = year.to_string()
                )
            };
            let is_odd = years.iter().all(|it| it.abs_diff(new.year) > 1);
            checks.ask(change, field, (When::Rare, Flag::ChangesFact), is_odd.then(why));
        }
    }
}
