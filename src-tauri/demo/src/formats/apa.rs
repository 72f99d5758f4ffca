//! A reference list in the manner of APA, with one pattern for every item type.

use super::{creators, date_parts};
use crate::library::normalise;
use crate::{Creator, Item};

pub fn write(papers: &[&Item]) -> String {
    let mut references: Vec<_> = papers.iter().map(|paper| reference(paper) + "\n").collect();
    references.sort_by_key(|reference| reference.to_lowercase());
    references.concat()
}

fn reference(paper: &Item) -> String {
    let year = date_parts(paper).first().map_or("(n.d.)".to_owned(), |year| format!("({year})"));
    let title = normalise::plain_text(paper.base_field("title"));
    let lead = match (creators(paper, "author"), creators(paper, "editor")) {
        (authors, _) if !authors.is_empty() => [names(&authors), year, title],
        (_, editors) if editors.len() == 1 => [names(&editors) + " (Ed.)", year, title],
        (_, editors) if editors.len() > 1 => [names(&editors) + " (Eds.)", year, title],
        _ => [title, year, String::new()],
    };
    let parts = lead.into_iter().chain([source(paper), paper.base_field("publisher").to_owned()]);
    let sentence = |part: String| if part.ends_with(['.', '?', '!']) { part } else { part + "." };
    let mut parts: Vec<_> = parts.filter(|part| !part.is_empty()).map(sentence).collect();
    parts.extend(match paper.field("DOI") {
        "" => paper.fields.get("url").cloned(),
        doi => Some(format!("https://doi.org/{}", doi.trim_start_matches("https://doi.org/"))),
    });
    parts.join(" ")
}

/// Such as `Soil Letters, 4(2), 10–19`.
fn source(paper: &Item) -> String {
    let issue = paper.fields.get("issue").map(|issue| format!("({issue})")).unwrap_or_default();
    let parts = [
        paper.base_field("publicationTitle").to_owned(),
        paper.base_field("volume").to_owned() + &issue,
        paper.base_field("pages").replace('-', "–"),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn names(people: &[&Creator]) -> String {
    let name = |creator: &&Creator| {
        let given = creator.first_name.iter().flat_map(|given| given.split([' ', '.']));
        let initials: Vec<_> =
            given.filter_map(|word| Some(format!("{}.", word.chars().next()?))).collect();
        format!("{}, {}", creator.last_name, initials.join(" ")).trim_end_matches(", ").to_owned()
    };
    let mut names: Vec<_> = people.iter().map(name).collect();
    if let [_, .., last] = &mut names[..] {
        last.insert_str(0, "& ");
    }
    names.join(", ")
}
