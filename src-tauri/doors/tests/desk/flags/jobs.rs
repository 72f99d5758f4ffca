//! Seeded jobs of 400 rows: good work of the usual variety, with a few model-labelled mistakes in it.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::bench::{job, set_fields};

const ROWS: usize = 400;
pub const KINDS: [&str; 5] = ["case", "authors", "tags", "DOIs", "dates"];

/// Each list has `|` between its entries.
pub struct Language {
    pub code: &'static str,
    /// A title is one of each, as it should be written.
    titles: [&'static str; 3],
    given: &'static str,
    families: &'static str,
    body: &'static str,
    /// A tag, and then the variants that it replaces.
    tags: &'static str,
    /// In `strftime`'s notation.
    dates: &'static str,
}

pub const LANGUAGES: [Language; 3] = [
    Language {
        code: "en",
        titles: [
            "Effects of|Mapping|No evidence for|A Bayesian model of|MODIS estimates of|Twenty years of|LiDAR and|The role of pH in|Rethinking|Why we overlook",
            " CO2 fluxes| N<sub>2</sub>O emissions| river discharge| <i>Sphagnum</i> growth| black carbon| vitamin D intake| long-term drought| mRNA decay| sea ice loss| land use",
            " in the Yangtze River basin| in New Zealand| across 14 boreal sites| near the Black Sea| in Lapland: a review| under 1.5 degrees of warming| in the US| after fire| in new forests| on Baffin Island",
        ],
        given: "Ada|John|Mary-Jane|José|Ingrid|Piet|Chidi|Siobhan|Thomas|Wei",
        families: "Okafor|Smith|McDonald|O'Brien|García Márquez|van der Berg|Sørensen|Lee|Thomas|Novák|Patel|Zhang",
        body: "World Health Organization",
        tags: "machine learning,ML,Machine-Learning|peatlands,peatland,Peatlands|remote sensing,RS,remote_sensing|soil carbon,SOC,Soil Carbon",
        dates: "%B %-d, %Y|%-d %b %Y|%m/%d/%Y|%Y/%m/%d|%b %Y|%Y-%m-%dT10:30:00Z|%Y%m%d|Spring %Y",
    },
    Language {
        code: "de",
        titles: [
            "Einfluss der|Zur Geschichte der|Neue Methoden der|GIS-gestützte Analyse der|Über die Folgen der|Kosten und Nutzen der|Grenzen der",
            " Beweidung| extensiven Landwirtschaft| CO2-Speicherung| Moorpflege| städtischen Wärme| Jagd| regionalen Planung| Dürre",
            " im Bayerischen Wald| in der DDR| seit 1990| auf sandigen Böden| in Süddeutschland: eine Übersicht| an großen Flüssen| für kleine Betriebe| im 19. Jahrhundert",
        ],
        given: "Jürgen|Anna|Hans-Peter|Käthe|Lena|Otto|Ulrike|Jörg",
        families: "Müller|Schäfer|von Weizsäcker|Groß|Meyer-Lindau|Becker|Krüger|Otto|Lang|Neumann",
        body: "Statistisches Bundesamt",
        tags: "Klimawandel,klimawandel,climate change|Böden,Boeden,Boden|Fernerkundung,FE,fernerkundung|Moorschutz,Moor-Schutz,MOORSCHUTZ",
        dates: "%d.%m.%Y|%-d.%-m.%Y|%-d. %b %Y|%m/%Y|%d.%m.%y|Herbst %Y",
    },
    Language {
        code: "zh",
        titles: [
            "基于MODIS的|基于LSTM的|近30年|不同pH条件下|气候变化背景下|利用Landsat监测|《水经注》所见",
            "青藏高原|黄河流域|华北平原|三江源地区|长江中下游|东北黑土区|黄土高原",
            "CO2通量：综述|植被NDVI变化（2000—2020）|土壤有机碳，氮储量|PM2.5浓度：时空特征|水资源评价（英文）|干旱风险：以春季为例",
        ],
        given: "伟|娜|小明|建国|芳|志强|秀英|林",
        families: "王|李|张|欧阳|刘|陈|司马|林|赵",
        body: "中国科学院地理研究所",
        tags: "机器学习,機器學習,ML|气候变化,氣候變化,气候 变化|遥感监测,遙感監測,RS|土壤有机碳,SOC,土壤有機碳",
        dates: "%Y年%-m月%-d日|%Y年%m月|%Y.%m.%d|%Y/%-m/%-d|%Y年春",
    },
];

/// One item of the library, and what the agent does to it.
struct Case<'a> {
    rng: &'a mut Rng,
    language: &'a Language,
    item: Value,
    changes: Vec<Value>,
    /// Which of its kind's mistakes to make. The first is one that cannot be seen.
    mistake: Option<usize>,
    previous: &'a Value,
}

pub fn labelled(kind: &str, language: &Language, seed: u64) -> Value {
    let mut rng = Rng::with_seed(seed);
    let (mut items, mut changes, mut labels) = (Vec::<Value>::new(), Vec::new(), Vec::new());
    let touched = if kind == "tags" { ROWS / 2 } else { ROWS };
    for n in 0..touched + 100 {
        let key: String =
            format!("{n:08o}").bytes().map(|it| char::from(it - b'0' + b'A')).collect();
        let mistake = (n % (touched / 10) == 11).then_some(n / (touched / 10));
        let previous = items.last().cloned().unwrap_or_default();
        let item = json!({"key": key, "itemType": "journalArticle", "language": language.code});
        let mut case = Case {
            rng: &mut rng,
            language,
            item,
            changes: Vec::new(),
            mistake,
            previous: &previous,
        };
        case.describe(n);
        if n < touched {
            match kind {
                "case" => case.recase(),
                "authors" => case.tidy_authors(),
                "tags" => case.merge_tags(),
                "DOIs" => case.tidy_doi(),
                _ => case.reformat_date(),
            }
            let label = |it| if it == 0 { "invisible" } else { "visible" };
            labels
                .extend(case.mistake.map(|it| json!({"item": key, "label": label(it), "why": it})));
        }
        changes.extend(case.changes);
        items.push(case.item);
    }
    json!({"library": {"items": items}, "proposal": job(changes), "labels": labels})
}

fn title_case(text: &str) -> String {
    let word = |word: &str| match word.chars().next() {
        Some(first) if word.len() > 3 && !word.contains(char::is_uppercase) => {
            first.to_uppercase().chain(word.chars().skip(1)).collect()
        }
        _ => word.to_owned(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn person(first: &str, last: &str) -> Value {
    json!({"creatorType": "author", "firstName": first, "lastName": last})
}

fn one_field(name: &str) -> Value {
    json!({"creatorType": "author", "name": name})
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

impl Case<'_> {
    fn pick(&mut self, list: &'static str) -> &'static str {
        self.rng.choice(list.split('|').collect::<Vec<_>>()).unwrap()
    }

    /// Gives the item its right values.
    fn describe(&mut self, n: usize) {
        let Language { titles, given, families, .. } = *self.language;
        self.item["title"] = titles.map(|it| self.pick(it)).concat().into();
        let mut families: Vec<_> = families.split('|').collect();
        self.rng.shuffle(&mut families);
        families.truncate(self.rng.usize(2..6));
        self.item["creators"] =
            families.iter().map(|last| person(self.pick(given), last)).collect();
        let (year, journal) = (self.rng.u32(1995..2025), self.rng.usize(..8));
        self.item["date"] =
            format!("{year}-{:02}-{:02}", self.rng.u8(1..13), self.rng.u8(2..29)).into();
        self.item["publicationTitle"] = format!("Journal {journal}").into();
        self.item["DOI"] = format!("10.555{journal}/j.soil({journal}).{year}.{n:05}").into();
        self.item["tags"] = json!([{"tag": self.pick("to-read|thesis|methods")}]);
    }

    fn set(&mut self, field: &str, old: impl Into<Value>, new: impl Into<Value>) {
        self.item[field] = old.into();
        self.changes.push(set_fields(&text(&self.item["key"]), json!({field: new.into()})));
    }

    fn recase(&mut self) {
        let right = text(&self.item["title"]);
        let old = match (self.language.code, self.rng.u8(..10)) {
            ("zh", 0) => format!("{right}_中国知网"),
            ("zh", _) => {
                right.replace('：', ": ").replace('，', ",").replace('（', "(").replace('）', ")")
            }
            (_, 0..3) => right.to_uppercase(),
            (_, 3) => title_case(&right) + ".",
            (_, 4) => title_case(&right) + " - ScienceDirect",
            _ => title_case(&right).replace(" der ", " Der ").replace(" of ", " Of "),
        };
        let (chars, mut words): (Vec<_>, Vec<_>) =
            (right.chars().collect(), right.split(' ').collect());
        let new = match self.mistake {
            Some(1 | 2) => chars[..1]
                .iter()
                .copied()
                .chain(String::from_iter(&chars[1..]).to_lowercase().chars())
                .collect(),
            Some(3) => text(&self.previous["title"]),
            Some(4) => chars[..chars.len() / 2].iter().collect(),
            Some(5) => String::new(),
            Some(6) => right.replace(|c: char| c.is_ascii_digit(), "7"),
            Some(7) if words.len() > 1 => {
                words.remove(self.rng.usize(1..words.len()));
                words.join(" ")
            }
            Some(7) => chars.iter().enumerate().filter(|it| it.0 != 8).map(|it| it.1).collect(),
            Some(8) => format!("**{right}**"),
            Some(9) => "An introduction to something quite different".to_owned(),
            _ => right.clone(),
        };
        self.mistake.take_if(|_| new == right || new == old);
        self.set("title", old, new);
    }

    fn tidy_authors(&mut self) {
        let mut new = self.item["creators"].as_array().unwrap().clone();
        let (style, is_chinese) = (self.rng.u8(..12), self.language.code == "zh");
        let parts = |it: &Value| (text(&it["firstName"]), text(&it["lastName"]));
        let untidy = |(first, last): (String, String)| match style {
            0 => person(&last, &first),
            _ if is_chinese && style < 8 => one_field(&format!("{last}{first}")),
            _ if is_chinese => one_field(&format!("{last} {first}")),
            1..4 => person(&first.to_uppercase(), &last.to_uppercase()),
            4..7 => one_field(&format!("{last}, {first}")),
            7 => person(&format!("Dr. {first}"), &last),
            _ => one_field(&format!("{first} {last}")),
        };
        let mut old: Vec<_> = new.iter().map(parts).map(untidy).collect();
        match self.rng.u8(..20) {
            0 => old.push(one_field(if is_chinese { "等" } else { "et al." })),
            1 => old.push(old[0].clone()),
            2 if style > 7 => {
                old = vec![one_field(
                    &old.iter().map(|it| text(&it["name"])).collect::<Vec<_>>().join("; "),
                )]
            }
            _ => {}
        }
        if self.rng.u8(..15) == 0 || self.mistake == Some(5) {
            old.push(one_field(self.language.body));
            new.push(one_field(self.language.body));
        }
        let ((first, last), end) = (parts(&new[0]), new.len() - 1);
        match self.mistake {
            Some(1) => drop(new.pop()),
            Some(2) => new.swap(0, 1),
            Some(3) if style > 0 => new[0] = person(&last, &first),
            Some(4) => new = self.previous["creators"].as_array().unwrap().clone(),
            Some(5) => {
                new[end] = self
                    .language
                    .body
                    .rsplit_once(' ')
                    .map_or(person("国科学院地理研究所", "中"), |it| person(it.0, it.1))
            }
            Some(6) => {
                new[0] = person(&first, &format!("{last}{}", if is_chinese { "文" } else { "er" }))
            }
            Some(7) => new.push(new[0].clone()),
            Some(8) => new[1] = one_field("et al."),
            Some(9) => new[0]["creatorType"] = json!("editor"),
            _ => self.mistake = None,
        }
        self.set("creators", old, new);
    }

    fn merge_tags(&mut self) {
        let names: Vec<_> = self.pick(self.language.tags).split(',').collect();
        let (right, variant) = (names[0], names[self.rng.usize(1..names.len())]);
        let own = text(&self.item["tags"][0]["tag"]);
        let (mut had, mut add, mut remove) =
            (vec![&*own, variant], vec![right.to_owned()], vec![variant]);
        match (self.mistake, self.rng.u8(..10)) {
            (Some(1 | 2), _) => add.clear(),
            (Some(3), _) => {
                add[0] = right.chars().enumerate().filter(|it| it.0 != 2).map(|it| it.1).collect()
            }
            (Some(4), _) => add[0] += "s",
            (Some(5), _) => {
                add[0] = self
                    .language
                    .tags
                    .split([',', '|'])
                    .step_by(3)
                    .find(|it| *it != right)
                    .unwrap()
                    .into()
            }
            (Some(6), _) => remove.push(&own),
            (Some(7), _) => remove.clear(),
            (Some(8), _) => add[0] += ", methods",
            (Some(9), _) => add.push("null".into()),
            (Some(_), _) => add.push("thesis".into()),
            (None, 0) => had.push(right),
            (None, 1) => [&mut had, &mut remove].into_iter().for_each(|it| it.push("_imported")),
            _ => {}
        }
        for (operation, tags) in [("item.addTags", json!(add)), ("item.removeTags", json!(remove))]
        {
            let change = json!({"operation": operation, "items": [self.item["key"]], "tags": tags});
            self.changes.extend((tags != json!([])).then_some(change));
        }
        self.item["tags"] = had.iter().map(|tag| json!({"tag": tag})).collect();
    }

    fn tidy_doi(&mut self) {
        let right = text(&self.item["DOI"]);
        let old = match self.rng.u8(..10) {
            _ if self.mistake == Some(0) => String::new(),
            0..4 => format!("https://doi.org/{right}"),
            4 => format!("DOI: {}.", right.to_uppercase()),
            5 => format!("http://dx.doi.org/{}", right.replace('/', "%2F")),
            6 => format!("doi：{right}。"),
            _ => {
                self.item["url"] = format!("https://example.org/doi/{right}/full?from=rss").into();
                String::new()
            }
        };
        let new = match self.mistake {
            Some(0 | 1) => format!("{right}7"),
            Some(2) => right[..right.len() - 3].to_owned(),
            Some(3 | 4) => text(&self.previous["DOI"]).replace("https://doi.org/", ""),
            Some(5) => format!("{right}."),
            Some(6) => right.replace('/', "."),
            Some(7) => format!("doi.org/{right}"),
            Some(8) => right.replace("10.5", "10.6"),
            Some(9) => "N/A".to_owned(),
            _ => right,
        };
        self.mistake.take_if(|_| new == old);
        self.set("DOI", old, new);
    }

    fn reformat_date(&mut self) {
        let day: jiff::civil::Date = text(&self.item["date"]).parse().unwrap();
        let forms = self.language.dates;
        let form = if self.mistake.is_some() {
            forms.split('|').next().unwrap()
        } else {
            self.pick(forms)
        };
        let (year, month, date) = (day.year(), day.month(), day.day());
        let right = match () {
            () if form.contains('d') => day.to_string(),
            () if form.contains(['m', 'b']) && !form.contains("Herbst") => {
                format!("{year}-{month:02}")
            }
            () => year.to_string(),
        };
        let new = match self.mistake {
            Some(1 | 2) => format!("{year}-{date:02}-{month:02}"),
            Some(3) => format!("{}-{month:02}-{date:02}", year + 1),
            Some(4) => format!("{year}-{:02}-{date:02}", month % 12 + 1),
            Some(5) => format!("{year}-02-30"),
            Some(6) => year.to_string(),
            Some(7) => format!("{}-{month:02}-{date:02}", year + 100),
            Some(8) => format!("{year}-{month:02}-01"),
            Some(9) => format!("{date}/{month}/{year}"),
            _ => right.clone(),
        };
        self.mistake.take_if(|_| new == right);
        self.set("date", day.strftime(form).to_string(), new);
    }
}
