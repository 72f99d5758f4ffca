//! The one spelling in which text is stored for a search, and searched.

use unicode_normalization::UnicodeNormalization;

/// A search takes this many words, and this many characters of each.
const MAX_WORDS: usize = 24;
const MAX_LETTERS: usize = 100;

/// In lower case and without accents, ligatures or full-width forms.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Other marks, such as those of kana, make another letter.
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}');
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().filter(|c| !is_accent(c)).nfc().flat_map(char::to_lowercase) {
        folded += match c {
            'ø' => "o",
            'ł' => "l",
            'đ' | 'ð' => "d",
            'ħ' => "h",
            'ı' => "i",
            'ß' => "ss",
            'æ' => "ae",
            'œ' => "oe",
            'þ' => "th",
            'ς' => "σ",
            '‘' | '’' => "'",
            '“' | '”' => "\"",
            '‐' | '–' | '—' | '−' => "-",
            _ => {
                folded.push(c);
                continue;
            }
        };
    }
    folded
}

/// The words of a query, folded.
pub(super) fn words(query: &str) -> Vec<String> {
    let folded = fold(query);
    let words = folded.split(is_blank).filter(|word| !word.is_empty()).take(MAX_WORDS);
    words.map(|word| format!("{word:.MAX_LETTERS$}")).collect()
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Signs, and the characters of Chinese, Japanese and Korean, where one or two make a word.
fn stands_alone(c: char) -> bool {
    !c.is_alphanumeric() || c >= '\u{2e80}'
}

/// Folded, on one line, and with a space on either side of each word and of each character that
/// stands alone. Even the shortest word then has a trigram.
pub(super) fn spaced(text: &str) -> String {
    let mut line = String::from(" ");
    let part = |line: &mut String| line.extend((!line.ends_with(' ')).then_some(' '));
    for c in fold(text).chars() {
        if stands_alone(c) {
            part(&mut line);
            line.extend((!is_blank(c)).then_some([c, ' ']).into_iter().flatten());
        } else {
            line.push(c);
        }
    }
    part(&mut line);
    line
}

/// What to look for in spaced text. Three letters or more match anywhere in a word, two match its
/// start, and one a whole word.
pub(super) fn needle(word: &str) -> String {
    let whole = spaced(word);
    let forms = [whole.trim(), whole.trim_end()];
    forms.into_iter().find(|it| it.chars().count() >= 3).unwrap_or(&whole).to_owned()
}
