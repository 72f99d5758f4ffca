mod sources;

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::{FluentArgs, FluentResource};

use super::{
    Language::{self, English, Japanese, SimplifiedChinese},
    template::{Filling, Template},
};

const OTHERS: [Language; 2] = [Japanese, SimplifiedChinese];

fn templates(language: Language) -> Vec<Template> {
    Template::all_in(language.source())
}

#[test]
fn the_first_language_that_carrel_speaks_is_chosen() {
    for (tags, language) in [
        ("ja-JP en-US", Japanese),
        ("en-GB ja", English),
        ("de-DE ja", Japanese),
        ("C ja-JP", English),
        ("zh", SimplifiedChinese),
        ("zh-SG", SimplifiedChinese),
        ("zh-Hans-HK", SimplifiedChinese),
        ("zh-TW", English),
        ("zh-Hant-CN ja", Japanese),
        ("zh-HK zh-CN", SimplifiedChinese),
        ("jam", English),
        ("", English),
    ] {
        assert_eq!(Language::among(tags.split(' ')), language, "{tags}");
    }
}

#[test]
fn every_language_has_the_same_messages_and_variables() {
    let outline = |language: Language| {
        let resource = FluentResource::try_new(language.source().to_owned());
        let count = resource.map_err(|(_, errors)| errors).unwrap().entries().count();
        let mut all = BTreeMap::<_, BTreeSet<_>>::new();
        for Template { id, holes, .. } in templates(language) {
            all.entry(id).or_default().extend(holes.iter().map(|hole| hole.variable));
        }
        assert_eq!(all.len(), count, "{language:?} repeats an id, or has more than variables");
        BTreeSet::from_iter(all)
    };
    for language in OTHERS {
        let (own, english) = (outline(language), outline(English));
        let differing: Vec<_> = own.symmetric_difference(&english).collect();
        assert!(differing.is_empty(), "{language:?}: {differing:#?}");
    }
}

/// Library text that looks like the desk's own words, or like Fluent's.
fn awkward(random: &mut fastrand::Rng) -> String {
    const PIECES: [&str; 16] = [
        "Title",
        "3 items",
        " to ",
        " of ",
        " and ",
        ", ",
        ": ",
        ". ",
        "“Rain”",
        "{ $n }",
        "\n",
        "土壌",
        "Try again.",
        " (failed)",
        "\u{202e}",
        " ",
    ];
    (0..random.usize(..5)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

#[test]
fn each_pattern_comes_back_as_its_own_message_with_its_text_untouched() {
    for (seed, language) in (0..20).zip(OTHERS.into_iter().cycle()) {
        let (mut random, book) = (fastrand::Rng::with_seed(seed), language.phrasebook().unwrap());
        for template in templates(English).into_iter().filter(|it| !it.is_list()) {
            let (mut english, mut arguments) = (template.start.clone(), FluentArgs::new());
            for hole in &template.holes {
                let text = match hole.filling {
                    Filling::Number => random.u32(..).to_string(),
                    Filling::Quotation => awkward(&mut random),
                    Filling::Text | Filling::PhraseOrText => {
                        format!("/tmp/論文 {}/Title", random.u8(..))
                    }
                    _ => format!("“{}”", awkward(&mut random)),
                };
                english += &format!("{text}{}", hole.then);
                let is_phrase = text.starts_with('“') && hole.filling != Filling::Quotation;
                let quoted = || {
                    let inside = &text['“'.len_utf8()..text.len() - '”'.len_utf8()];
                    book.format("thing-quoted", &FluentArgs::from_iter([("text", inside)])).unwrap()
                };
                arguments.set(hole.variable, if is_phrase { quoted() } else { text.clone() });
            }
            let expected = book.format(template.id, &arguments).unwrap();
            assert_eq!(language.translate(&english), expected, "{}, seed {seed}", template.id);
        }
    }
}

#[test]
fn phrases_within_phrases_are_translated_and_quotations_are_not() {
    for (english, japanese) in [
        ("Add tag “Title” to 3 items", "3件のアイテムにタグ「Title」を追加"),
        ("Change Title, Date and Abstract of “1 item”", "「1 item」の題名、出版年月日と抄録を変更"),
        ("Edit the note “On “Dry” and “Wet””", "ノート「On “Dry” and “Wet”」を編集"),
        ("Add tag “x” to “From “A” to “B…”", "「From “A” to “B…」にタグ「x」を追加"),
        ("Zotero answered: Try again.", "Zotero の応答：Try again."),
        ("Change 2: Try again.", "Change 2：もう一度お試しください。"),
    ] {
        assert_eq!(Japanese.translate(english), japanese);
        assert_eq!(English.translate(english), english);
    }
}

#[test]
fn what_cannot_be_read_with_certainty_stays_as_it_is() {
    let endless = format!("Add {} to x", "Title, Date and Title of ".repeat(5_000));
    for text in ["Add tag “x” to “a” to “b”", "Edit 02 notes", "Title and Date", "", &endless]
    {
        assert_eq!(Japanese.translate(text), text);
    }
    assert_eq!(Japanese.translate_among("name-", "Title"), "Title");
}
