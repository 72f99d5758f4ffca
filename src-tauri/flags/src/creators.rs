//! Creators who are dropped, replaced, reordered or split in the wrong place.

use carrel_common::{Text, text};
use carrel_model::{
    Creator, Flag, Property,
    labels::label,
    maps::{HashMap, HashSet},
    words::shorten,
};

use crate::{
    change::{Change, Surroundings},
    checks::{Checks, When},
    person::{PARTICLES, Person, are_initials, is_body, simplified},
    wording::{loses_accents, placeholder},
    words::{Shape, Words, accents, folded, is_among, is_cjk, is_garbled},
};

/// Two lists are matched name by name, and a name is looked for this far from its place.
const REACH: usize = 40;
const CHINESE_FAMILIES: &str = "王李张張刘劉陈陳杨楊黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付邹熊孟秦邱侯尹薛段雷史陶贺顾毛郝龚邵钱";
const DOUBLE_FAMILIES: &str = "欧阳 歐陽 司马 司馬 诸葛 諸葛 上官 司徒 东方 皇甫 夏侯 尉迟 公孙 慕容 令狐 长孙 宇文 端木 南宫 西门 轩辕 独孤";
const PINYIN_FAMILIES: &str = "wang zhang liu chen zhao huang zhou wu xu zhu guo luo zheng li";

/// How the library and the job's results use each name.
#[derive(Default)]
struct Names {
    as_family: HashMap<String, usize>,
    as_given: HashMap<String, usize>,
    /// The names that the job's rows leave in one field.
    whole: HashSet<String>,
    /// Before the job: by family name and initial, how often each given name is written out.
    written_out: HashMap<(String, char), HashMap<String, usize>>,
}

impl Names {
    fn of(siblings: &[Change], around: &Surroundings) -> Self {
        let own: HashSet<_> = siblings.iter().map(|it| it.target).collect();
        let others = around.papers().filter(|it| !own.contains(&it.target));
        let others: Vec<_> = others.filter_map(|it| it.get(&Property::Creators).known()).collect();
        let results = siblings.iter().flat_map(|it| it.new.as_creators());
        let whole = results.map(|it| it.name.clone()).filter(|it| !it.is_empty()).collect();
        let mut names = Self { whole, ..Self::default() };
        for creator in others
            .iter()
            .copied()
            .chain(siblings.iter().map(|it| it.new))
            .flat_map(|it| it.as_creators())
        {
            *names.as_family.entry(folded(&creator.last_name)).or_default() += 1;
            *names.as_given.entry(folded(&creator.first_name)).or_default() += 1;
        }
        for creator in others
            .into_iter()
            .chain(siblings.iter().map(|it| it.old))
            .flat_map(|it| it.as_creators())
        {
            if let Some((key, given)) = written_out(creator) {
                *names.written_out.entry(key).or_default().entry(given).or_default() += 1;
            }
        }
        names
    }

    /// How much speaks for the name as it is split, and how much for the other way round.
    fn votes(&self, creator: &Creator) -> (usize, usize) {
        let (family, given) = (folded(&creator.last_name), folded(&creator.first_name));
        let count = |all: &HashMap<String, usize>, name| all.get(name).copied().unwrap_or(0);
        let is_family = |name: &str| {
            (name.chars().count() == 1 && CHINESE_FAMILIES.contains(name))
                || is_among(name, DOUBLE_FAMILIES)
                || is_among(name, PINYIN_FAMILIES)
        };
        let is_initials =
            |name: &str| name.split([' ', '.', '-']).all(|it| it.len() <= 1) || are_initials(name);
        let known = |family: &str, given: &str| {
            3 * usize::from(is_family(family)) + 9 * usize::from(is_initials(given))
        };
        let own =
            (count(&self.as_family, &family) + count(&self.as_given, &given)).saturating_sub(2);
        let reversed = count(&self.as_family, &given) + count(&self.as_given, &family);
        (own + known(&family, &creator.first_name), reversed + known(&given, &creator.last_name))
    }

    fn times_written(&self, creator: &Creator) -> usize {
        let times = |(key, given)| self.written_out.get(&key)?.get(&given).copied();
        written_out(creator).and_then(times).unwrap_or(0)
    }
}

fn written_out(creator: &Creator) -> Option<((String, char), String)> {
    let given = folded(creator.first_name.split([' ', '.']).next()?);
    let initial = given.chars().next().filter(|_| given.len() > 2)?;
    Some(((folded(&creator.last_name), initial), given))
}

pub fn check(siblings: &[Change], around: &Surroundings, checks: &mut Checks) {
    let names = Names::of(siblings, around);
    for change in siblings {
        let (old, new) =
            (Person::all_of(change.old.as_creators()), Person::all_of(change.new.as_creators()));
        let pairs = pair(&old, &new, &names);
        check_list(change, &old, &new, &pairs, checks);
        let changed = pairs.iter().map(|&(was, is)| (&old[was], &new[is]));
        // A name that was read together with its neighbour is no measure for either of them.
        let is_resplit = is_resplit(&old, &new);
        let changed: Vec<_> = changed
            .filter(|(was, is)| was.creator != is.creator && (!is_resplit || was.is_same(is)))
            .collect();
        check_names(change, &changed, &names, checks);
    }
}

type Likeness<'a> = &'a dyn Fn(&Person, &Person) -> bool;

/// The places of the same person in the old list and the new, in the old order.
fn pair(old: &[Person], new: &[Person], names: &Names) -> Vec<(usize, usize)> {
    let mends = |was: &Person, is: &Person| {
        let is_corrected =
            names.times_written(was.creator) <= 1 && names.times_written(is.creator) > 0;
        (is_garbled(&was.text) || is_corrected)
            && strsim::osa_distance(&was.parts.concat(), &is.parts.concat())
                <= if is_corrected { 2 } else { 4 }
    };
    let tests: [Likeness; 3] = [&|a, b| a.is_same(b), &|a, b| a.fits(b), &mends];
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for test in tests {
        let mut next = 0_usize;
        for (was, partner) in old.iter().zip(&mut partners) {
            let near = (next..new.len().min(next + REACH)).chain(next.saturating_sub(REACH)..next);
            if partner.is_none() {
                *partner = near.into_iter().find(|&at| !is_taken[at] && test(was, &new[at]));
            }
            if let Some(at) = *partner {
                (is_taken[at], next) = (true, at + 1);
            }
        }
    }
    partners.into_iter().enumerate().filter_map(|(was, is)| Some((was, is?))).collect()
}

/// Names that were run together, or torn apart, are all still there.
fn is_resplit(old: &[Person], new: &[Person]) -> bool {
    let letters = |all: &[Person]| {
        let mut parts: Vec<_> = all.iter().flat_map(|it| it.parts.clone()).collect();
        parts.sort_unstable();
        parts
    };
    old.len() != new.len() && letters(old) == letters(new)
}

fn check_list(
    change: &Change,
    old: &[Person],
    new: &[Person],
    pairs: &[(usize, usize)],
    checks: &mut Checks,
) {
    let (kept, known): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    let repeats = |person: &Person, all: &[Person], among: &HashSet<usize>| {
        (0..all.len().min(REACH))
            .any(|at| among.contains(&at) && (all[at].is_same(person) || all[at].fits(person)))
    };
    let gone = (0..old.len()).filter(|at| !kept.contains(at)).map(|at| &old[at]);
    let mut gone = gone.filter(|it| !it.is_nobody() && !repeats(it, old, &kept)).peekable();
    let come: Vec<_> = (0..new.len()).filter(|at| !known.contains(at)).map(|at| &new[at]).collect();
    let is_resplit = is_resplit(old, new);
    let name = |it: &Person| shorten(&it.text);
    let loss = (When::UnlessUsual, Flag::ChangesCreator);
    if let Some(person) = come.iter().find(|it| it.is_nobody()) {
        checks.flag(change, Flag::Malformed, placeholder(&person.text));
    } else if let Some(person) = come.iter().find(|it| is_garbled(&it.text)) {
        checks.flag(change, Flag::Garbled, text!("flag-name-garbled", name = name(person)));
    } else if let Some(person) = come
        .iter()
        .find(|it| new.iter().take(REACH).filter(|other| other.text == it.text).count() > 1)
    {
        checks.flag(change, Flag::ChangesCreator, text!("flag-name-twice", name = name(person)));
    }
    let is_split_body = |it: &&&Person| !it.creator.first_name.is_empty() && is_body(&it.text);
    let why = come.iter().find(is_split_body).map(|it| text!("flag-name-body", name = name(it)));
    checks.ask(change, "new body", loss, why);
    let mut written = new
        .iter()
        .take(REACH)
        .filter(|it| old.iter().take(REACH).all(|was| was.creator != it.creator));
    let why = written
        .find_map(|it| Some(text!("flag-name-leftover", name = name(it), word = it.leftover()?)));
    checks.ask(change, "leftover", loss, why);
    if old.is_empty() {
        return;
    }
    let (gone, come) = (gone.peek().filter(|_| !is_resplit), come.first().filter(|_| !is_resplit));
    let why = gone.filter(|_| come.is_none()).map(|it| text!("flag-name-dropped", name = name(it)));
    checks.ask(change, "dropped", loss, why);
    let why = gone
        .zip(come)
        .map(|(old, new)| text!("flag-name-replaced", old = name(old), new = name(new)));
    checks.ask(change, "replaced", loss, why);
    let was_cut =
        old.iter().any(|it| it.is_nobody() || it.text.contains("et al") || it.text.ends_with('等'));
    let why = come
        .filter(|_| gone.is_none() && !was_cut)
        .map(|it| text!("flag-name-added", name = name(it)));
    checks.ask(change, "added", (When::VeryRare, Flag::ChangesCreator), why);
    let why = || text!("flag-names-joined");
    let is_joined = new.len() > change.new.as_creators().len()
        && change.new.as_creators().len() < change.old.as_creators().len();
    checks.ask(change, "joined", loss, is_joined.then(why));
    let is_reordered = pairs.windows(2).any(|it| it[0].1 > it[1].1);
    let why = || text!("flag-names-order");
    checks.ask(change, "order", loss, is_reordered.then(why));
}

/// Each pair is one person, before and after.
fn check_names(change: &Change, pairs: &[(&Person, &Person)], names: &Names, checks: &mut Checks) {
    let mut ask = |question: &str, how, why: &dyn Fn(&Person, &Person) -> Option<Text>| {
        checks.ask(change, question, how, pairs.iter().find_map(|(was, is)| why(was, is)));
    };
    let [loss, rare, odd] =
        [When::UnlessUsual, When::Rare, When::VeryRare].map(|it| (it, Flag::ChangesCreator));
    let is_split =
        |it: &Person| !it.creator.first_name.is_empty() && !it.creator.last_name.is_empty();
    let family = |it: &Person| shorten(&it.creator.last_name);
    ask("body", loss, &|was, is| {
        (is_body(&was.text) && !is_split(was) && is_split(is))
            .then(|| text!("flag-name-body", name = shorten(&is.text)))
    });
    ask("whole elsewhere", odd, &|was, is| {
        (is_split(is) && names.whole.contains(&was.creator.name))
            .then(|| text!("flag-name-body", name = shorten(&is.text)))
    });
    let swapped = |is: &Person| text!("flag-name-swapped", name = family(is));
    ask("wrong way", loss, &|was, is| {
        let is_moved =
            is_split(is) && folded(&was.creator.last_name) != folded(&is.creator.last_name);
        let (own, reversed) = is_moved.then(|| names.votes(is.creator))?;
        (reversed >= 2.max(own * 3) && !is_body(&is.text)).then(|| swapped(is))
    });
    ask("swapped", odd, &|was, is| {
        let is_swapped = is_split(is) && is_turned_round(was, is);
        let (own, reversed) = is_swapped.then(|| names.votes(is.creator))?;
        (own <= reversed).then(|| swapped(is))
    });
    ask("cut", odd, &|was, is| (is_split(is) && is_cut_wrongly(was, is)).then(|| swapped(is)));
    ask("accents", (When::UnlessUsual, Flag::LosesAccents), &|was, is| {
        (was.is_same(is) && !is_garbled(&was.text) && accents(&is.text) < accents(&was.text))
            .then(loses_accents)
    });
    ask("shorter", rare, &|was, is| {
        let (lost, gained) = was.beyond(is);
        let is_shorter = !is_garbled(&was.text)
            && !lost.is_empty()
            && (lost.concat().len() > gained.concat().len() + 1 || gained.is_empty());
        is_shorter
            .then(|| text!("flag-name-shorter", old = shorten(&was.text), new = shorten(&is.text)))
    });
    ask("script", odd, &|was, is| {
        let is_simple = |it: &Person| simplified(&it.text) == it.text;
        (is_simple(was) != is_simple(is))
            .then(|| text!("flag-name-replaced", old = shorten(&was.text), new = shorten(&is.text)))
    });
    ask("role", odd, &|was, is| {
        let was_marked = was.text.contains(['(', '（', '编', '译']);
        (was.creator.creator_type != is.creator.creator_type && !was_marked).then(|| {
            text!(
                "flag-name-role",
                name = shorten(&is.text),
                role = label(&is.creator.creator_type)
            )
        })
    });
    ask("one field", odd, &|was, is| {
        (is_split(was) && !is_split(is) && !is_body(&is.text))
            .then(|| text!("flag-name-one-field", name = shorten(&is.text)))
    });
    ask("case", (When::VeryRare, Flag::LosesCapitals), &|was, is| {
        Some(text!("flag-name-case", name = shorten(&miscased(was, is)?)))
    });
    // Only where the library has the name written out can it speak against a guess.
    let guesses = pairs
        .iter()
        .filter(|(was, is)| was.beyond(is).0.iter().any(|it| it.len() == 1))
        .filter_map(|(_, is)| {
            let (key, given) = written_out(is.creator)?;
            let known = names.written_out.get(&key)?;
            let other = known.keys().take(REACH).min().filter(|_| !known.contains_key(&given));
            Some(other.map(|_| text!("flag-name-guess", family = family(is))))
        });
    if let Some(why) = guesses.reduce(Option::or) {
        checks.ask(change, "guess", rare, why);
    }
}

/// Whether what stood in the place of the family name is now the given name.
fn is_turned_round(was: &Person, is: &Person) -> bool {
    let (family, given) = (folded(&is.creator.last_name), folded(&is.creator.first_name));
    let Creator { name, last_name, .. } = was.creator;
    family != given
        && match name.split_once(',') {
            Some((old_family, _)) => folded(old_family) == given,
            None if name.is_empty() => folded(last_name) == given,
            None if name.starts_with(is_cjk) => folded(name) == given + &family,
            None => folded(name) == family + &given,
        }
}

/// Whether some of the family name has gone to the given name, or the other way.
fn is_cut_wrongly(was: &Person, is: &Person) -> bool {
    let Creator { first_name, last_name, .. } = is.creator;
    if last_name.starts_with(is_cjk) {
        let whole = format!("{last_name}{first_name}");
        let double =
            DOUBLE_FAMILIES.split(' ').find(|it| whole.starts_with(it) && whole.len() > it.len());
        let is_chinese =
            whole.chars().count() <= 3 && whole.starts_with(|c| CHINESE_FAMILIES.contains(c));
        return double.map_or(is_chinese && last_name.chars().count() > 1, |it| it != last_name);
    }
    let old_family =
        was.text.split_once(',').filter(|_| !was.creator.name.is_empty()).map(|it| it.0);
    let old_family = old_family
        .or((!was.creator.first_name.is_empty()).then_some(&was.creator.last_name))
        .map(folded);
    let last_given = first_name.rsplit(' ').next().unwrap_or_default();
    let has_lost = old_family.is_some_and(|it| {
        it != folded(last_name) && it.ends_with(&folded(&format!("{last_given}{last_name}")))
    });
    let is_suffix = is_among(&folded(last_name), "jr sr ii iii");
    has_lost
        || is_suffix
        || (first_name.contains(' ')
            && is_among(last_given, PARTICLES)
            && was.creator.first_name != *first_name)
}

/// A word of the new name such as "Mcdonald", "O'brien" or "SMITH".
fn miscased(was: &Person, is: &Person) -> Option<String> {
    let (old, new) = (Words::of(&was.text), Words::of(&is.text));
    let word = new.all.iter().take(REACH).find(|word| {
        let spelt = new.spelt(word);
        let before = old.all.iter().take(REACH).find(|it| it.key == word.key).map(|it| it.shape);
        before != Some(word.shape)
            && match word.shape {
                Shape::Capital => {
                    before == Some(Shape::Mixed)
                        || (spelt.starts_with("Mc") && word.len > 3)
                        || (is_body(&was.text) && before == Some(Shape::Upper) && !old.shouts())
                }
                // The second half of "Xiao-ming" is small.
                Shape::Lower => {
                    !is_among(spelt, PARTICLES)
                        && !is_body(&is.text)
                        && word.len > 1
                        && (new.beside(word)[0] != '-' || is.creator.last_name.contains(spelt))
                }
                Shape::Upper => word.len > 3,
                Shape::Mixed | Shape::Uncased => false,
            }
    });
    word.map(|it| new.spelt(it).to_owned())
}
