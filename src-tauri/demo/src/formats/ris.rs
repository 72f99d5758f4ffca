//! RIS: one tagged value a line, and `TY` before each record.

use super::names::Format;
use super::{Entry, creators, date_parts, iso_date};
use crate::Item;
use crate::library::normalise::pattern;
use crate::library::schema;

pub fn recognises(text: &str) -> bool {
    pattern!(r"(?m)^TY {1,2}-").is_match(text)
}

pub fn read(text: &str) -> Vec<Entry> {
    let mut records: Vec<Vec<(&str, String)>> = Vec::new();
    for line in text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()) {
        let tagged =
            pattern!(r"^([A-Z][A-Z0-9]) {1,2}-(.*)$").captures(line).map(|it| it.extract().1);
        records.extend(matches!(tagged, Some(["TY", _])).then(Vec::new));
        let Some(record) = records.last_mut() else { continue };
        match (tagged, record.last_mut()) {
            (Some([tag, value]), _) => record.push((tag, value.trim().to_owned())),
            (None, Some(("KW", _))) => record.push(("KW", line.to_owned())),
            (None, Some((_, value))) => *value += &format!(" {}", line.trim()),
            (None, None) => {}
        }
    }
    records.iter().map(|record| entry(record)).collect()
}

fn entry(record: &[(&str, String)]) -> Entry {
    let value = |tag| record.iter().find(|(other, _)| *other == tag).map(|(_, value)| value);
    let known =
        value("TY").filter(|kind| *kind != "GEN").and_then(|kind| Format::Ris.item_type(kind));
    let item_type = known.unwrap_or("journalArticle");
    let has = |base| schema::own_name(item_type, base).is_some();
    let mut entry = Entry::of(Item::new(item_type));
    for (tag, text) in record.iter().filter(|(_, text)| !text.is_empty()) {
        match *tag {
            "AU" | "A1" => add_person(&mut entry, "author", text),
            "A2" | "A3" | "ED" => add_person(&mut entry, "editor", text),
            "A4" => add_person(&mut entry, "translator", text),
            "KW" => entry.add_tags(text.split(';')),
            "N1" => entry.add_note(text),
            "T1" => entry.put("title", text),
            "N2" => entry.put("abstractNote", text),
            "JF" | "JO" if value("T2").is_none() => entry.put("publicationTitle", text),
            "T2" if item_type == "book" => entry.put("series", text),
            "SN" if !has("ISBN") => entry.put("ISSN", text),
            "SP" if !has("pages") && has("numPages") => entry.put("numPages", text),
            "SP" => {
                entry.put("pages", &value("EP").map_or(text.clone(), |end| format!("{text}-{end}")))
            }
            tag => Format::Ris.field(tag).into_iter().for_each(|base| entry.put(base, text)),
        }
    }
    if let Some(date) = ["DA", "PY", "Y1"].into_iter().find_map(value) {
        let parts: Vec<_> = date.split('/').map_while(|part| part.parse().ok()).collect();
        let numeric = parts.first().is_some_and(|year| *year > 31);
        entry.put("date", &if numeric { iso_date(&parts) } else { date.clone() });
    }
    entry
}

fn add_person(entry: &mut Entry, role: &str, name: &str) {
    let (family, given) =
        name.split_once(',').map_or((name, None), |(family, given)| (family, Some(given)));
    entry.add_creator(role, given, family);
}

pub fn write(paper: &Item) -> String {
    let mut lines = vec![("TY", Format::Ris.type_of(paper).to_owned())];
    for (tag, role) in [("AU", "author"), ("A2", "editor"), ("A4", "translator")] {
        for creator in creators(paper, role) {
            let given = creator.first_name.as_ref().map(|given| format!(", {given}"));
            lines.push((tag, creator.last_name.clone() + &given.unwrap_or_default()));
        }
    }
    for (tag, value) in Format::Ris.values(paper) {
        match value.split_once(['-', '–']).filter(|_| tag == "SP") {
            Some((start, end)) => lines.extend([("SP", start.to_owned()), ("EP", end.to_owned())]),
            None => lines.push((tag, value.replace('\n', " "))),
        }
    }
    let date = date_parts(paper);
    if let Some(year) = date.first() {
        let slashed = iso_date(&date).replace('-', "/") + &"/".repeat(4 - date.len());
        lines.extend([("DA", slashed), ("PY", year.to_string())]);
    }
    lines.extend(paper.tags.names().map(|tag| ("KW", tag.to_owned())));
    lines.iter().map(|(tag, value)| format!("{tag}  - {value}\n")).collect::<String>()
        + "ER  - \n\n"
}
