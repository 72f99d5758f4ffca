//! Tells whether two names are one person's, however each is split, shortened or spelt.

use carrel_model::Creator;

use crate::words::{Shape, Words, folded, is_among, is_cjk};

/// Around a name, and no part of it.
const TRIMMINGS: &str = "dr prof professor phd md mr mrs ms dipl ing med rer nat habil hrsg hg ed eds editor editors et al others";
const CJK_TRIMMINGS: [&str; 13] = [
    "通讯作者",
    "通信作者",
    "第一作者",
    "教授",
    "博士",
    "院士",
    "主编",
    "编著",
    "等著",
    "等",
    "著",
    "编",
    "译",
];
const NOBODY: &str =
    "etal al others andothers ua uam anonymous anon unknown author admin na nn 等 他 佚名";
const BODIES: &str = "university universitat institute institut organization organisation association \
    society group team consortium collaboration committee commission council agency ministry department \
    center centre foundation survey panel network bank nations office bureau academy project programme \
    service administration laboratory union initiative gmbh inc ltd investigators collaborators \
    federation corporation company authority institution observatory hospital partnership alliance \
    program government secretariat";
const BODY_ENDINGS: &str = "amt anstalt gesellschaft ministerium verband gruppe zentrum institut \
    stiftung gemeinschaft dienst verein vereinigung kammer akademie kommission behorde agentur \
    hochschule bibliothek museum archiv konferenz ausschuss arbeitskreis beirat netzwerk verlag \
    大学 学院 研究所 研究院 委员会 学会 协会 中心 课题组 工作组 协作组 编写组 项目组 公司 局 部 组织 \
    医院 实验室 办公室 办公厅 出版社 图书馆 博物馆 基金会 联合会 银行 政府 国务院 集团 研究会 分会";
/// No given name is one of these.
const BODY_OPENINGS: &str = "the national international european american british royal federal \
    united world global deutsche deutscher deutsches europaische europaischer europaisches \
    statistisches schweizerische osterreichische";
/// Of the trimmings, those that are nobody's name.
const TITLES: &str = "dr prof professor phd mr mrs dipl rer habil hrsg eds editor editors et";
pub const PARTICLES: &str =
    "van von der den de del della di da dos du la le ter ten zu zur bin al el";

pub struct Person<'a> {
    pub creator: &'a Creator,
    /// As it is written, or the piece of a field that holds several names.
    pub text: String,
    /// Folded. Each Chinese character is one, and so is each of "JK".
    pub parts: Vec<String>,
}

impl<'a> Person<'a> {
    pub fn all_of(creators: &'a [Creator]) -> Vec<Self> {
        let mut all = Vec::new();
        for creator in creators {
            let name = Creator::byline(&creator.full_name());
            let pieces = if is_body(&name) { vec![name] } else { pieces(&name) };
            all.extend(pieces.into_iter().map(|text| Self { creator, parts: parts(&text), text }));
        }
        all
    }

    pub fn is_nobody(&self) -> bool {
        self.parts.is_empty() || is_among(&folded(&self.text), NOBODY)
    }

    /// A title, a role, a footnote's mark or a separator that is left in the name.
    pub fn leftover(&self) -> Option<String> {
        if is_body(&self.text) {
            return None;
        }
        let words = Words::of(&self.text);
        // "DR" is two initials.
        let all = words.all.iter().filter(|it| it.shape != Shape::Upper || it.len > 3);
        let title = all.map(|it| words.spelt(it)).find(|it| is_among(it, TITLES));
        let role = CJK_TRIMMINGS
            .into_iter()
            .find(|it| self.text.strip_suffix(it).is_some_and(|rest| rest.chars().count() > 1));
        let mark = self.text.matches(|c: char| c.is_numeric() || "*†‡@".contains(c)).next();
        let Creator { first_name, last_name, .. } = self.creator;
        let separator = [",", ";", "，", "、"].into_iter().find(|it| {
            [first_name, last_name]
                .iter()
                .any(|name| name.trim_matches(|c| it.contains(c)) != **name)
        });
        title.or(role).or(mark).or(separator).map(str::to_owned)
    }

    /// The same letters, in the same or another order of parts.
    pub fn is_same(&self, other: &Self) -> bool {
        let sorted = |it: &Self| {
            let mut letters: Vec<_> = it.parts.iter().map(String::as_str).collect();
            letters.sort_unstable();
            letters.concat()
        };
        self.parts == other.parts
            || self.parts.concat() == other.parts.concat()
            || sorted(self) == sorted(other)
    }

    /// Whether one says no more than the other does, as "J. Smith" and "John A. Smith".
    pub fn fits(&self, other: &Self) -> bool {
        let (mut ours, mut theirs) = self.beyond(other);
        let shares_name = self
            .parts
            .iter()
            .any(|it| it.len() > 1 && other.parts.contains(it) && !is_among(it, PARTICLES));
        if ours.concat() == theirs.concat() {
            return shares_name;
        }
        let abbreviates = |a: &str, b: &str| {
            (a.len() <= 2 && b.starts_with(a)) || (b.len() <= 2 && a.starts_with(b))
        };
        let count = ours.len();
        ours.retain(|part| {
            theirs.iter().position(|it| abbreviates(part, it)).map(|at| theirs.remove(at)).is_none()
        });
        // "SMITH JK" cannot show that JK is two initials.
        let initials =
            |all: &[&str]| all.iter().filter_map(|it| it.chars().next()).collect::<String>();
        let (whole_ours, whole_theirs) = self.beyond(other);
        let are_initials = count > 0
            && (whole_ours.concat() == initials(&whole_theirs)
                || whole_theirs.concat() == initials(&whole_ours));
        shares_name
            && !self.text.contains(is_cjk)
            && (ours.is_empty() || theirs.is_empty() || are_initials)
    }

    /// The parts that only this has, and those that only the other has.
    pub fn beyond<'b>(&'b self, other: &'b Self) -> (Vec<&'b str>, Vec<&'b str>) {
        let mut theirs: Vec<_> = other.parts.iter().map(String::as_str).collect();
        let mut is_shared = |part: &str| {
            theirs.iter().position(|it| *it == part).map(|at| theirs.remove(at)).is_some()
        };
        (self.parts.iter().map(String::as_str).filter(|it| !is_shared(it)).collect(), theirs)
    }
}

/// Whether it names an institution.
pub fn is_body(name: &str) -> bool {
    let is_long = name.chars().nth(3).is_some();
    let opens = name.split_once(' ').is_some_and(|(first, rest)| {
        !first.ends_with(',') && rest.len() > 4 && is_among(&folded(first), BODY_OPENINGS)
    });
    opens
        || name.split([' ', ',', '-']).any(|word| {
            is_among(word, "of for für")
                || (is_long && word.len() > 2 && {
                    let word = folded(word);
                    is_among(&word, BODIES) || BODY_ENDINGS.split(' ').any(|it| word.ends_with(it))
                })
        })
}

/// Such as "JK", which spells no name.
pub fn are_initials(word: &str) -> bool {
    word.len() <= 3 && word.chars().all(|c| "BCDFGHJKLMNPQRSTVWXZ".contains(c))
}

/// An import can leave a whole list of names in one field.
fn pieces(name: &str) -> Vec<String> {
    let mut name = name.to_owned();
    for between in [" and ", " AND ", " und ", " & ", "；", "、"] {
        if name.contains(between) {
            name = name.replace(between, ";");
        }
    }
    let is_whole = |piece: &str| match piece.contains(is_cjk) {
        true => piece.trim().chars().count() > 1,
        false => piece.split_whitespace().filter(|it| !is_among(it, PARTICLES)).count() > 1,
    };
    let commas = name.matches([',', '，']).count();
    if (commas > 1 || name.contains(is_cjk)) && name.split([',', '，']).all(is_whole) {
        name = name.replace([',', '，'], ";");
    }
    name.split(';').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// 劉偉 and 刘伟 are one person.
pub fn simplified(name: &str) -> String {
    if name.contains(is_cjk) { hanconv::t2s(name) } else { name.to_owned() }
}

fn parts(name: &str) -> Vec<String> {
    let name = name.trim_end_matches([')', '）', ']']);
    let bare = CJK_TRIMMINGS
        .iter()
        .find_map(|it| name.strip_suffix(it))
        .filter(|it| it.chars().count() > 1);
    let name = simplified(bare.unwrap_or(name));
    let words = Words::of(&name);
    let has_small = words.text.contains(char::is_lowercase);
    let mut all = Vec::new();
    for word in words.all.iter().take(40) {
        let spelt = words.spelt(word).trim_matches(char::is_numeric);
        // "Ed" and "Al" are given names too, and "Al-" opens a family name.
        let is_name = (word.opens && word.span.start == 0 && is_among(spelt, "ed al md"))
            || (is_among(spelt, "al") && words.beside(word)[1] == '-');
        if word.shape == Shape::Upper
            && word.len <= 3
            && has_small
            && (word.span.start > 0 || (are_initials(spelt) && words.beside(word)[1] != '.'))
            && !is_among(spelt, "II III")
        {
            all.extend(spelt.chars().map(|c| folded(&c.to_string())));
        } else if !spelt.is_empty() && (is_name || !is_among(spelt, TRIMMINGS)) {
            all.push(folded(spelt));
        }
    }
    all
}
