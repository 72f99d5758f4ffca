//! Which copies of a merge look like different works.

use carrel_flags::different_works;
use carrel_model::{Object, Ref, Target};
use serde_json::{Value, json};

fn by(names: &[(&str, &str)]) -> Value {
    let author = |(first, last): &(_, _)| json!({"creatorType": "author", "firstName": first, "lastName": last});
    names.iter().map(author).collect()
}

fn paper(changes: &Value) -> Object {
    let mut data = json!({
        "itemType": "journalArticle", "title": "Peat under drought: methods and results",
        "creators": by(&[("Noa", "Kaplan"), ("Jan", "Müller")]), "date": "2020-04-03",
        "publicationTitle": "Annals of Examples", "volume": "52", "issue": "5", "pages": "7-18",
        "DOI": "10.5555/peat.1",
    });
    let data = data.as_object_mut().unwrap();
    data.extend(changes.as_object().unwrap().clone());
    Object::from_api(Target::Item(Ref::new(1, "AAAA2222")), data.clone())
}

/// The reason, which is the same whichever is kept. The copy has no DOI unless it is given one.
fn reason(mut changes: Value) -> Option<String> {
    changes.as_object_mut().unwrap().entry("DOI").or_insert(json!(""));
    let (keeper, copy) = (paper(&json!({})), paper(&changes));
    let [one, other] = [different_works(&keeper, &copy), different_works(&copy, &keeper)];
    assert_eq!(one, other);
    one.map(|it| it.to_string())
}

#[test]
fn ordinary_duplicates_are_not_flagged() {
    for changes in [
        json!({"creators": by(&[("N.", "KAPLAN")])}),
        json!({"creators": by(&[("", "Muller J")])}),
        json!({"creators": by(&[("ノア", "カプラン")])}),
        json!({"creators": [], "date": "", "volume": "", "issue": "", "pages": ""}),
        json!({"title": "PEAT UNDER DROUGHT.", "publicationTitle": "Ann. Ex.", "pages": "pp. 7–18"}),
        json!({"date": "2019", "pages": "1-12"}),
        json!({"itemType": "webpage"}),
        json!({"title": "Full text", "DOI": "https://doi.org/10.5555/PEAT.1"}),
        json!({"itemType": "preprint", "DOI": "10.5555/pre.9", "date": "2017", "title": "Peat under drought: first results"}),
        json!({"publicationTitle": "arXiv:1701.1", "DOI": "10.48550/arXiv.1701.1", "volume": "1701", "pages": "1"}),
    ] {
        assert_eq!(reason(changes.clone()), None, "{changes}");
    }
}

#[test]
fn different_works_are_flagged_with_what_differs() {
    for (changes, named) in [
        (json!({"volume": "60", "issue": "11", "pages": "99-122"}), "Pages"),
        (json!({"DOI": "10.5555/peat.2"}), "DOIs"),
        (json!({"itemType": "patent"}), "Item Type"),
        (json!({"creators": by(&[("Aino", "Virtanen")])}), "Creators"),
        (json!({"date": "2002"}), "Date"),
        (json!({"title": "Peat under drought: a reply"}), "Title"),
        (json!({"itemType": "preprint", "title": "Counting roots in soil scans"}), "Title"),
    ] {
        let reason = reason(changes.clone()).unwrap_or_default();
        assert!(reason.to_lowercase().contains(&named.to_lowercase()), "{changes}: {reason}");
    }
}
