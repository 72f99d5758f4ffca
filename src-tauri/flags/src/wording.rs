//! What a change does to the words of a field.

use carrel_common::{Text, text};
use carrel_model::{
    Flag, Target,
    maps::{HashMap, HashSet},
    words::shorten,
};

use crate::{
    capitals::Recasing,
    change::{Change, Surroundings, mention},
    checks::{Checks, When},
    vocabulary::{Language, Vocabulary},
    words::{
        Key, Shape, Word, Words, accents, entity_at, is_among, is_cjk, is_garbled, is_placeholder,
        tag_at,
    },
};

/// A word that this many rows drop or add, such as a website's name, is what the job is about.
const HABIT: usize = 5;
/// So many abstracts show how a library writes its words.
const ABSTRACTS: usize = 1_500;

struct Rewording<'a> {
    change: &'a Change<'a>,
    old: Words<'a>,
    new: Words<'a>,
    dropped: Vec<Word>,
    added: Vec<Word>,
}

pub fn check(siblings: &[Change], around: &Surroundings, checks: &mut Checks) {
    let (all, slot): (Vec<_>, _) = (siblings.iter().map(Rewording::of).collect(), siblings[0].slot);
    if matches!(slot, "title" | "abstractNote") {
        others_values(&all, around, checks);
    } else {
        odd_replacements(&all, checks);
    }
    let mut habits = HashMap::<_, usize>::default();
    for row in all.iter().filter(|it| !it.old.all.is_empty()) {
        row.differences()
            .collect::<HashSet<_>>()
            .into_iter()
            .for_each(|it| *habits.entry(it).or_default() += 1);
    }
    let mut vocabulary =
        if slot == "title" { library_words(siblings, around) } else { Vocabulary::default() };
    let learn = |row: &Rewording| {
        let language = Language::of(&row.new);
        vocabulary.learn_acronyms(&row.old);
        (language, vocabulary.learn(&row.new, language))
    };
    let learnt: Vec<_> = all.iter().map(learn).collect();
    for (row, (language, is_learnt)) in all.iter().zip(learnt) {
        let Rewording { change, old, new, .. } = row;
        row.check_new_text(checks);
        if old.all.is_empty() || is_junk(change.old.as_str()) {
            continue;
        }
        row.check_words(row.differences().all(|it| habits[&it] >= HABIT), checks);
        row.check_marks(checks);
        if !matches!(slot, "language" | "citationKey") {
            Recasing { old, new, language, vocabulary: &vocabulary, is_learnt }
                .check(change, checks);
        }
    }
}

/// A file's name or the like, of which nothing is worth keeping.
fn is_junk(text: &str) -> bool {
    let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
    is_among(ending, "pdf doc docx dvi indd") || is_placeholder(text) || is_garbled(text)
}

fn library_words(siblings: &[Change], around: &Surroundings) -> Vocabulary {
    let (mut vocabulary, own) =
        (Vocabulary::default(), HashSet::<_>::from_iter(siblings.iter().map(|it| it.target)));
    let titles = around.papers().filter(|it| !own.contains(&it.target)).map(|it| it.title.as_str());
    let abstracts = around.papers().map(|it| it.field("abstractNote")).filter(|it| !it.is_empty());
    for text in
        titles.chain(abstracts.take(ABSTRACTS).map(|it| &it[..it.floor_char_boundary(1_000)]))
    {
        let words = Words::of(text);
        vocabulary.learn(&words, Language::of(&words));
    }
    vocabulary
}

/// As when an agent's list slips by one row.
fn others_values(all: &[Rewording], around: &Surroundings, checks: &mut Checks) {
    let is_paper = |it: &&Rewording| carrel_model::schema::is_regular(&it.change.card.item_type);
    let rewritten = || {
        all.iter().filter(is_paper).filter(|it| it.old.key != it.new.key && it.new.weight() > 15)
    };
    if rewritten().next().is_none() {
        return;
    }
    let (mut owners, mut own) =
        (HashMap::<Key, Vec<(&Target, &str)>>::default(), HashSet::default());
    for Rewording { change, old, new, .. } in all.iter().filter(is_paper) {
        own.insert(change.target);
        for key in HashSet::from_iter([old.key, new.key]) {
            owners.entry(key).or_default().push((change.target, &change.card.title));
        }
    }
    for item in around.papers().filter(|it| !own.contains(&it.target)) {
        let key = Words::of(item.field(all[0].change.slot)).key;
        owners.entry(key).or_default().push((&item.target, &item.title));
    }
    // A title that is merely tidied may well come out as that of a duplicate.
    for row in rewritten().filter(|it| it.added.len() > 1) {
        let other = owners[&row.new.key].iter().find(|(it, _)| *it != row.change.target);
        if let Some((target, title)) = other {
            let why = text!("flag-others-value", item = mention(title, target));
            checks.flag(row.change, Flag::OthersValue, why);
        }
    }
}

/// The rows that have one old value, such as a journal's short name, should agree on the new one.
fn odd_replacements(all: &[Rewording], checks: &mut Checks) {
    let mut counts = HashMap::<_, usize>::default();
    let mut commonest = HashMap::<Key, (usize, &Rewording)>::default();
    for row in all.iter().filter(|it| it.old.all.iter().any(|word| !word.has_digit)) {
        let count = counts.entry((row.old.key, row.new.key)).or_default();
        *count += 1;
        let best = commonest.entry(row.old.key).or_insert((0, row));
        if *count > best.0 {
            *best = (*count, row);
        }
    }
    for row in all {
        if let Some((_, usual)) = commonest.get(&row.old.key) {
            let why = || text!("flag-odd-replacement", usual = shorten(&usual.new.text));
            let is_odd = usual.new.key != row.new.key;
            checks.ask(
                row.change,
                row.old.key,
                (When::Rare, Flag::UnlikeSiblings),
                is_odd.then(why),
            );
        }
    }
}

impl<'a> Rewording<'a> {
    fn of(change: &'a Change<'a>) -> Self {
        let (old, new) = (Words::of(change.old.as_str()), Words::of(change.new.as_str()));
        let beyond = |these: &Words, those: &Words| {
            let mut left = HashMap::<Key, isize>::default();
            those.keys().for_each(|key| *left.entry(key).or_default() += 1);
            let is_beyond = |word: &&Word| {
                let left = left.entry(word.key).or_default();
                *left -= 1;
                *left < 0 && !(those.text.contains('&') && is_among(these.spelt(word), "and und"))
            };
            these.all.iter().filter(is_beyond).cloned().collect()
        };
        let (dropped, added) = match old.key == new.key {
            true => Default::default(),
            false => (beyond(&old, &new), beyond(&new, &old)),
        };
        Self { change, old, new, dropped, added }
    }

    fn differences(&self) -> impl Iterator<Item = (bool, Key)> {
        let dropped = self.dropped.iter().map(|it| (false, it.key));
        dropped.chain(self.added.iter().map(|it| (true, it.key)))
    }

    fn check_new_text(&self, checks: &mut Checks) {
        let (change, old, new) = (self.change, self.change.old.as_str(), self.change.new.as_str());
        let has_entity =
            |text: &str| text.match_indices('&').any(|(at, _)| entity_at(&text[at..]).is_some());
        let is_broken = |text: &str| {
            tags(text).map(|(_, closes)| if closes { -1 } else { 1 }).sum::<isize>() != 0
        };
        if is_placeholder(new) && change.slot != "language" {
            checks.flag(change, Flag::Malformed, placeholder(new));
        } else if (has_entity(new) && !has_entity(old)) || (is_broken(new) && !is_broken(old)) {
            let why = text!("flag-broken-markup");
            checks.flag(change, Flag::Garbled, why);
        } else if change.slot == "pages"
            && matches!(numbers(&self.new, true)[..], [first, last] if last < first)
        {
            checks.flag(change, Flag::Malformed, text!("flag-pages"));
        }
    }

    fn check_words(&self, is_habit: bool, checks: &mut Checks) {
        let Self { change, old, new, dropped, added } = self;
        let is_prose = matches!(change.slot, "title" | "abstractNote");
        let is_habit = is_habit && dropped.len() + added.len() > 0;
        let is_rewrite = is_prose && !is_habit && old.all.len() > 2 && self.shares_nothing();
        let why = || text!("flag-rewrite");
        checks.ask(change, "rewrite", (When::UnlessUsual, Flag::Rewrite), is_rewrite.then(why));

        let (before, after) = (old.weight(), new.weight());
        let is_cut = !is_habit && !is_rewrite && after * 2 < before && before - after >= 20;
        let why = || text!("flag-shortened", n = 100 * after / before);
        checks.ask(change, "shortened", (When::UnlessUsual, Flag::Shortened), is_cut.then(why));

        let is_pages = change.slot == "pages";
        let changes_number = old.key != new.key && !is_rewrite && {
            let (was, is) = (numbers(old, is_pages), numbers(new, is_pages));
            was != is && !was.is_empty() && (!is_habit || !is.is_empty())
        };
        let why = || text!("flag-number", what = self.in_words(|it| it.has_digit));
        let changes_number = changes_number && dropped.iter().chain(added).any(|it| it.has_digit);
        checks.ask(change, "number", (When::Rare, Flag::ChangesFact), changes_number.then(why));

        let only_numbers =
            dropped.iter().chain(added).all(|it| it.has_digit && (changes_number || !is_prose));
        let is_reordered = old.key != new.key
            && dropped.is_empty()
            && added.is_empty()
            && old.all.len() == new.all.len();
        let changes_words = is_reordered || !(is_pages || is_habit || is_rewrite || only_numbers);
        let why = || text!("flag-words", what = self.in_words(|_| true));
        checks.ask(change, "words", (When::Rare, Flag::UnlikeSiblings), changes_words.then(why));
    }

    fn shares_nothing(&self) -> bool {
        let telling = |words: &[Word]| {
            words.iter().filter(|it| it.len > 3 || it.shape == Shape::Uncased).count()
        };
        let (all, lost) = (telling(&self.old.all), telling(&self.dropped));
        all > 1 && lost * 10 >= all * 9 && !self.added.is_empty()
    }

    fn in_words(&self, wanted: fn(&Word) -> bool) -> Text {
        let listed = |text: &Words, words: &[Word]| {
            let mut listed = String::new();
            for word in words.iter().filter(|it| wanted(it)).take(40) {
                let spelt = text.spelt(word);
                listed += if listed.is_empty() || spelt.starts_with(is_cjk) { "" } else { " " };
                listed += spelt;
            }
            shorten(&listed)
        };
        let (old, new) = (listed(&self.old, &self.dropped), listed(&self.new, &self.added));
        match (old.is_empty(), new.is_empty()) {
            (true, true) => text!("flag-reorders"),
            (false, true) => text!("flag-drops", old),
            (true, false) => text!("flag-adds", new),
            (false, false) => text!("flag-replaces", old, new),
        }
    }

    /// Markup, accents and punctuation.
    fn check_marks(&self, checks: &mut Checks) {
        let (change, old, new) = (self.change, self.change.old.as_str(), self.change.new.as_str());
        let why = || text!("flag-markup");
        let is_lost = markup(new) < markup(old);
        checks.ask(change, "markup", (When::UnlessUsual, Flag::LosesMarkup), is_lost.then(why));

        let (old_text, new_text) = (&*self.old.text, &*self.new.text);
        let is_same = self.old.key == self.new.key;
        // The spelling reform made "daß" into "dass", and capitals have no ß.
        let sharp = if self.new.shouts() || old_text.contains("aß ") {
            old_text.matches('ß').count()
        } else {
            0
        };
        let is_lost = is_same && accents(new_text) + sharp < accents(old_text);
        checks.ask(
            change,
            "accents",
            (When::UnlessUsual, Flag::LosesAccents),
            is_lost.then(loses_accents),
        );

        let mut gains = [0_isize; SIGNS.len()];
        for (text, step) in [(old_text, -1), (new_text, 1)] {
            let text = with_proper_signs(text);
            for c in text.chars().filter(|c| !c.is_ascii_alphanumeric() && *c != ' ' && !is_cjk(*c))
            {
                SIGNS
                    .iter()
                    .position(|(signs, _)| signs.contains(c))
                    .inspect(|&at| gains[at] += step);
            }
        }
        let odd = (When::VeryRare, Flag::UnlikeSiblings);
        let is_wrapped =
            |text: &str| text.starts_with(['"', '“', '《']) && text.ends_with(['"', '”', '》']);
        let sign = SIGNS
            .iter()
            .zip(gains)
            .find(|((_, bad), gain)| gain.signum() == *bad && !is_wrapped(old_text));
        let sign = sign.and_then(|((signs, _), _)| signs.chars().next()).or_else(|| {
            let ends = |text: &str| text.ends_with(['.', '。']);
            let wrapped = (is_wrapped(new_text) && !is_wrapped(old_text)).then_some('"');
            wrapped.or((ends(new_text) && !ends(old_text)).then_some('.'))
        });
        let why = |sign: char| text!("flag-sign", sign = sign.to_string());
        checks.ask(change, "sign", odd, sign.map(why));

        let why = || text!("flag-unclosed");
        let is_open = is_unclosed(new_text) && !is_unclosed(&with_proper_signs(old_text));
        checks.ask(change, "unclosed", (When::UnlessUsual, Flag::Malformed), is_open.then(why));

        if new_text.contains(is_cjk) {
            let wide =
                |text: &str| text.matches(['，', '：', '；', '（', '）', '？', '、']).count();
            let narrow = |text: &str| text.matches([',', ':', ';', '(', ')', '?']).count();
            let why = || text!("flag-half-width");
            checks.ask(
                change,
                "width",
                odd,
                (wide(new) < wide(old) && narrow(new) > narrow(old)).then(why),
            );
        }
        let joined = is_same
            && self.new.all.len() < self.old.all.len()
            && !old.contains('-')
            && !self
                .old
                .all
                .iter()
                .any(|it| it.has_digit || (it.len == 1 && it.shape != Shape::Uncased));
        let why = || text!("flag-joined");
        checks.ask(change, "joined", odd, joined.then(why));
    }
}

/// Signs that mean something, and should not go (-1), and those that an agent leaves behind (1).
const SIGNS: [(&str, isize); 13] = [
    ("?", -1),
    ("%", -1),
    ("<≤", -1),
    (">≥", -1),
    ("=", -1),
    ("±", -1),
    ("°", -1),
    ("+", -1),
    ("−", -1),
    ("《〈", -1),
    ("*", 1),
    ("`", 1),
    ("#", 1),
];

/// With the signs that a keyboard's stand in for: 《论语》 for <论语>, and ± for +/-.
fn with_proper_signs(text: &str) -> String {
    let text = text.replace("+/-", "±").replace("<=", "≤").replace(">=", "≥");
    let text = text.replace("<<", "<").replace(">>", ">");
    let are_brackets = text.contains(is_cjk)
        && text.matches('<').count() == text.matches('>').count()
        && text.find('<') < text.find('>');
    if are_brackets { text.replace('<', "《").replace('>', "》") } else { text }
}

/// Whether a bracket or a quotation lacks its other half, or the text trails off.
fn is_unclosed(text: &str) -> bool {
    let count = |signs: &str| text.matches(|c| signs.contains(c)).count();
    text.ends_with("...")
        || count("([【《〈「") != count(")]】》〉」")
        || !count("\"“”„«»").is_multiple_of(2)
}

pub fn placeholder(text: &str) -> Text {
    text!("flag-placeholder", text = shorten(text))
}

pub fn loses_accents() -> Text {
    text!("flag-accents")
}

/// In order. Among `pages`, the 9 of "123-9" is 129.
fn numbers(text: &Words, pages: bool) -> Vec<u64> {
    let runs = text.text.split(|c: char| !c.is_ascii_digit());
    let mut all: Vec<u64> = runs.filter_map(|it| it.parse().ok()).collect();
    if let ([first, last], true) = (&mut all[..], pages)
        && let Some(unit) = 10_u64.checked_pow(last.checked_ilog10().unwrap_or(0) + 1)
        && *first >= unit
    {
        *last = last.saturating_add(*first / unit * unit);
    }
    all
}

/// Each tag's name, and whether it closes.
fn tags(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let all = text
        .match_indices('<')
        .filter_map(|(at, _)| Some((tag_at(&text[at..])?.0, text[at + 1..].starts_with('/'))));
    all.filter(|(name, _)| !is_among(name, "br p"))
}

/// How many pieces are set apart, whether by HTML, TeX or characters such as ₂.
fn markup(text: &str) -> usize {
    let is_raised = |c: char| matches!(c, '²' | '³' | '¹' | '⁰'..='ₜ');
    let raised = text.split(|c| !is_raised(c)).filter(|it| !it.is_empty()).count();
    let html = tags(text)
        .filter(|(name, closes)| *closes && is_among(name, "i em italic sub sup inf span"));
    raised + html.count() + text.matches('$').count() / 2
}
