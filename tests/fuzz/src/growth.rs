//! Time grows in step with size. An input gives two parts to repeat, and what is before and between them.

use std::{fs, hint::black_box, time::Duration};

use carrel_prose::markdown::{content_to_html, from_html, to_html};

use crate::{
    flag_rules::{FIELDS, judged},
    notes::{HTML, MARKDOWN},
    prose_rules::prose,
    spelling::spell,
    values::WORDING,
};

const SMALL: usize = 6_000;
const TIMES: u32 = 8;
/// A run that is quicker than this is not tried larger.
const SUSPECT: Duration = Duration::from_millis(15);

type Work<'a> = &'a dyn Fn(&str);

pub fn check(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let field = FIELDS[usize::from(choice / 4) % FIELDS.len()];
    let (name, pieces, work): (_, &[&str], Work) = match choice % 4 {
        0 => ("Markdown", &MARKDOWN, &|text| drop(black_box(content_to_html(text, "")))),
        1 => ("a note", &HTML, &|old| drop(black_box(to_html(&(from_html(old) + "."), old)))),
        2 => ("a diff", &HTML, &|old| drop(black_box(prose(old, &format!("a{old}."))))),
        _ => (field, &WORDING, &|old| {
            let others = [format!("a{old}."), old.to_uppercase(), old.replace('é', "è")];
            judged(field, &others.each_ref().map(|new| (old, new.as_str())));
        }),
    };
    let mut parts = bytes.splitn(4, |byte| *byte == 0);
    let [first, second, start, middle] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let length = spell(&[first, second].concat(), pieces).len().max(1);
    let time = |times: u32| {
        let repeats = SMALL / length * times as usize;
        let text = [start, &first.repeat(repeats), middle, &second.repeat(repeats)].concat();
        let text = spell(&text, pieces);
        let before = time_worked();
        work(&text);
        time_worked() - before
    };
    let small = time(1);
    if small > SUSPECT {
        let large = time(TIMES);
        let shape = [start, first, middle, second].map(|part| spell(part, pieces));
        assert!(large < small * TIMES * 3, "{name} took {small:?}, then {large:?}: {shape:?}");
    }
}

/// This thread's time on a processor, which a busy machine does not stretch.
fn time_worked() -> Duration {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").expect("this needs Linux");
    Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
}
