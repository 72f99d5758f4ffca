//! Cuts text into words that compare alike whatever their case, accents, width or markup.
//!
//! Chinese and Japanese have no spaces, so each of their characters is a word.

use std::{borrow::Cow, iter, ops::Range};

use unicode_normalization::{
    UnicodeNormalization,
    char::{decompose_canonical, is_combining_mark},
};

/// A hash of folded letters and digits.
pub type Key = u64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lower,
    /// "Peat", or a single capital.
    Capital,
    Upper,
    /// "pH", "McKay".
    Mixed,
    /// A number, or a script without case.
    Uncased,
}

#[derive(Clone)]
pub struct Word {
    pub span: Range<usize>,
    pub key: Key,
    pub shape: Shape,
    /// In characters.
    pub len: usize,
    pub has_digit: bool,
    /// It begins a sentence, a subtitle or a quotation, so its capital tells nothing.
    pub opens: bool,
}

pub struct Words<'a> {
    /// Without markup.
    pub text: Cow<'a, str>,
    pub all: Vec<Word>,
    /// Of all its letters and digits, wherever the words are cut.
    pub key: Key,
}

const EMPTY: Key = 0xcbf2_9ce4_8422_2325;

fn mix(key: Key, c: char) -> Key {
    (key ^ Key::from(c)).wrapping_mul(0x0100_0000_01b3).rotate_left(5)
}

impl<'a> Words<'a> {
    pub fn of(raw: &'a str) -> Self {
        let (text, mut all, mut whole) = (plain(raw), Vec::with_capacity(raw.len() / 5), EMPTY);
        let (mut chars, mut opens) = (text.char_indices().peekable(), true);
        while let Some((start, first)) = chars.next() {
            if !is_cjk(first) && !first.is_alphanumeric() {
                opens |= ":.?!—–\"“„‘«»([|".contains(first)
                    || ("-'".contains(first) && text[..start].ends_with(' '));
                continue;
            }
            let (mut end, mut last) = (start + first.len_utf8(), first);
            while let Some(&(at, c)) = chars.peek().filter(|_| !is_cjk(first)) {
                let is_point = c == '.'
                    && last.is_ascii_digit()
                    && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
                if is_cjk(c) || !(c.is_alphanumeric() || is_point) {
                    break;
                }
                (end, last) = (at + c.len_utf8(), c);
                chars.next();
            }
            let (word, mut key) = (&text[start..end], EMPTY);
            fold(word, |c| (key, whole) = (mix(key, c), mix(whole, c)));
            let (len, has_digit) = (word.chars().count(), word.bytes().any(|c| c.is_ascii_digit()));
            all.push(Word { span: start..end, key, shape: shape(word), len, has_digit, opens });
            opens = false;
        }
        Self { text, all, key: whole }
    }

    pub fn spelt(&self, word: &Word) -> &str {
        &self.text[word.span.clone()]
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.all.iter().map(|word| word.key)
    }

    /// The characters on either side of a word.
    pub fn beside(&self, word: &Word) -> [char; 2] {
        let (before, after) = (&self.text[..word.span.start], &self.text[word.span.end..]);
        [before.chars().next_back(), after.chars().next()].map(|it| it.unwrap_or(' '))
    }

    /// A Chinese character says about as much as three letters.
    pub fn weight(&self) -> usize {
        self.all.iter().map(|it| if self.spelt(it).starts_with(is_cjk) { 3 } else { it.len }).sum()
    }

    /// Whether it is written in capitals throughout.
    pub fn shouts(&self) -> bool {
        let letters = |word: &Word| if word.has_digit { 0 } else { word.len };
        let upper = || self.all.iter().filter(|it| it.shape == Shape::Upper).map(letters);
        upper().sum::<usize>() >= 7
            && upper().sum::<usize>() * 4 >= self.all.iter().map(letters).sum::<usize>() * 3
            && !self.text.contains(is_cjk)
    }
}

pub fn shape(word: &str) -> Shape {
    if word.starts_with(is_cjk) {
        return Shape::Uncased;
    }
    // Text in capitals often keeps its ß.
    let lower = word.chars().any(|c| c.is_lowercase() && c != 'ß');
    match word.chars().filter(|c| c.is_uppercase()).count() {
        0 if lower => Shape::Lower,
        0 => Shape::Uncased,
        1 if word.starts_with(char::is_uppercase) => Shape::Capital,
        _ if lower => Shape::Mixed,
        _ => Shape::Upper,
    }
}

pub fn is_cjk(c: char) -> bool {
    matches!(c, '々' | '〇' | '\u{3041}'..='\u{30fa}' | '\u{30fc}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Small letters without accents. "Müller", "MUELLER" and "Muller" come out the same.
fn fold(word: &str, mut put: impl FnMut(char)) {
    let mut last = ' ';
    let mut put = |c| {
        if !(c == 'e' && matches!(last, 'a' | 'o' | 'u')) {
            put(c);
        }
        last = c;
    };
    for c in word.chars() {
        if c.is_ascii() || is_cjk(c) {
            put(c.to_ascii_lowercase());
            continue;
        }
        for c in c.to_lowercase() {
            match c {
                'ß' => "ss".chars().for_each(&mut put),
                'æ' => put('a'),
                'ø' | 'œ' => put('o'),
                'ł' => put('l'),
                'đ' => put('d'),
                'ı' => put('i'),
                'ς' => put('σ'),
                _ => decompose_canonical(c, |c| {
                    if !is_combining_mark(c) {
                        put(c);
                    }
                }),
            }
        }
    }
}

/// Only its folded letters and digits.
pub fn folded(text: &str) -> String {
    let mut all = String::with_capacity(text.len());
    plain(text).split(|c: char| !c.is_alphanumeric()).for_each(|it| fold(it, |c| all.push(c)));
    all
}

pub fn key(word: &str) -> Key {
    let mut key = EMPTY;
    fold(word, |c| key = mix(key, c));
    key
}

/// Whether a word of a list, which has spaces between them, is this one in any case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether a value only says that there is none.
pub fn is_placeholder(text: &str) -> bool {
    const ALL: &str = "na nd none null nil undefined unknown untitled todo tbd notfound notavailable \
        notitle nodate noabstract noabstractavailable unbekannt ohnetitel 无 未知 不详 暂无 不明";
    text.len() <= 24 && is_among(&folded(text), ALL)
}

/// Whether it shows the marks of a wrong encoding.
pub fn is_garbled(text: &str) -> bool {
    let is_misread = |(a, b)| matches!(a, 'Ã' | 'Â' | 'Å') && ('\u{80}'..='\u{bf}').contains(&b);
    text.contains("??")
        || text.contains("\\u0")
        || (!text.is_ascii()
            && (["\u{fffd}", "â€", "ÃŸ", "Ãœ", "Ã–", "Ã„", "锟斤拷"]
                .iter()
                .any(|it| text.contains(it))
                || text.chars().zip(text.chars().skip(1)).any(is_misread)))
}

/// How many of its letters have an accent, or are otherwise not among the 26.
pub fn accents(text: &str) -> usize {
    text.chars().filter(|c| matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ') && c.is_alphabetic()).count()
}

/// The HTML tag that `rest` begins with: its name, and its length.
pub fn tag_at(rest: &str) -> Option<(&str, usize)> {
    let end = rest.strip_prefix('<')?.bytes().take(80).position(|c| c == b'>')? + 1;
    let name = rest[1..end].trim_matches('/').split(' ').next()?;
    let is_tag = name.starts_with("jats:")
        || name.starts_with("mml:")
        || is_among(name, "i b em strong sub sup span sc scp p br inf italic");
    is_tag.then_some((name, end + 1))
}

/// The character that the HTML entity at the start of `rest` stands for, and the entity's length.
pub fn entity_at(rest: &str) -> Option<(char, usize)> {
    let end = rest.strip_prefix('&')?.bytes().take(9).position(|c| c == b';')? + 1;
    let name = &rest[1..end];
    let c = match name.to_ascii_lowercase().as_str() {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "nbsp" => ' ',
        "quot" | "ldquo" | "rdquo" => '"',
        "apos" | "lsquo" | "rsquo" => '\'',
        "ndash" | "mdash" => '–',
        "szlig" => 'ß',
        it if ["uml", "acute", "grave"].iter().any(|mark| it.get(1..) == Some(mark)) => {
            name.chars().next()?
        }
        it => char::from_u32(match it.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => it.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    Some((c, end + 1))
}

/// Without HTML and TeX, and with full-width forms, subscripts and ligatures as plain characters.
pub fn plain(raw: &str) -> Cow<'_, str> {
    let is_plain = |c: char| match c {
        '<' | '&' | '{' | '}' | '$' | '\\' => false,
        _ => c.is_ascii() || matches!(c, 'À'..='ÿ' | '\u{4e00}'..='\u{9fff}'),
    };
    if raw.chars().all(is_plain) {
        return raw.into();
    }
    let (mut text, mut rest) = (String::with_capacity(raw.len()), raw);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        if matches!(c, '_' | '^') && rest[1..].starts_with('{') {
        } else if is_plain(c) {
            text.push(c);
        } else if let Some((_, tag)) = tag_at(rest) {
            length = tag;
        } else if let Some((c, entity)) = entity_at(rest) {
            text.push(c);
            length = entity;
        } else if c == '\\' {
            let name = rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
            length += name.max(rest[1..].starts_with(['"', '\'', '`', '^', '~']).into());
        } else if !matches!(c, '{' | '}' | '$' | '\u{ad}' | '\u{200b}' | '\u{feff}') {
            text.extend(iter::once(c).nfkc());
        }
        rest = &rest[length..];
    }
    text.into()
}
