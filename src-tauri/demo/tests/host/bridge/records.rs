//! Parsing, citing and looking up.

use serde_json::{Value, json};

use super::client::{Client, create, key, own, sorted};

const BIBTEX: &str = r#"% Exported
@string{sl = "Soil Letters"}
@Article{berg, author = {van der Berg, Piet and M{\"u}ller, J{\"o}rg and {Soil Society}},
  title = {Peat \& {DNA}
    in Fens}, journal = sl, year = 2020, month = mar, volume = {4}, number = {2},
  pages = {10--19}, doi = {10.5555/a_b}, keywords = {peat, fens}, note = {A remark}}
@incollection{berg, title = {Mires}, booktitle = {Wetlands}, editor = {Ada Lind}, address = {Oslo}}
@phdthesis{lind, title = {Bogs}, school = {Upland}, pages = {200}}
"#;

const RIS: &str = "\u{FEFF}TY  - JOUR\r\nAU  - van der Berg, Piet\r\nAU  - Müller, Jörg\r\n\
    AU  - Soil Society\r\nTI  - Peat & DNA\r\n in Fens\r\nT2  - Soil Letters\r\nPY  - 2020\r\n\
    DA  - 2020/03//\r\nVL  - 4\r\nIS  - 2\r\nSP  - 10–19\r\nDO  - 10.5555/a_b\r\nKW  - peat\r\n\
    KW  - fens\r\nN1  - A remark\r\nER  - \r\n\r\n\
    TY  - CHAP\r\nT1  - Mires\r\nT2  - Wetlands\r\nA2  - Lind, Ada\r\nCY  - Oslo\r\nER  - \r\n\
    TY  - THES\r\nTI  - Bogs\r\nPB  - Upland\r\nSP  - 200\r\nM3  - PhD Thesis\r\nER  - \r\n";

fn article() -> Value {
    json!({
        "itemType": "journalArticle", "title": "Peat & DNA in Fens", "date": "2020-03-00 2020-03",
        "publicationTitle": "Soil Letters", "volume": "4", "issue": "2", "pages": "10–19",
        "DOI": "10.5555/a_b", "tags": [{"tag": "fens"}, {"tag": "peat"}],
        "creators": [
            {"firstName": "Piet", "lastName": "van der Berg", "creatorType": "author"},
            {"firstName": "Jörg", "lastName": "Müller", "creatorType": "author"},
            {"name": "Soil Society", "creatorType": "author"},
        ],
        "collections": [], "relations": {},
    })
}

fn parse(client: &Client, text: &str) -> Value {
    let mut parsed = client.call("parse", json!({"text": text}));
    for entry in parsed["entries"].as_array_mut().unwrap() {
        entry["data"]["tags"] = sorted(&entry["data"]["tags"]).into();
    }
    parsed
}

#[test]
fn bibtex_and_ris_give_the_same_entries_but_for_the_citation_key() {
    let client = Client::any();
    let chapter = json!({
        "itemType": "bookSection", "title": "Mires", "bookTitle": "Wetlands", "place": "Oslo",
        "creators": [{"firstName": "Ada", "lastName": "Lind", "creatorType": "editor"}],
        "tags": [], "collections": [], "relations": {},
    });
    let thesis = json!({
        "itemType": "thesis", "title": "Bogs", "university": "Upland", "thesisType": "PhD Thesis",
        "numPages": "200", "creators": [], "tags": [], "collections": [], "relations": {},
    });
    let mut entries = json!([
        {"data": article(), "notes": ["<p>A remark</p>"]},
        {"data": chapter, "notes": []},
        {"data": thesis, "notes": []},
    ]);
    assert_eq!(parse(&client, RIS), json!({"format": "ris", "entries": entries}));
    for (at, key) in ["berg", "berg", "lind"].into_iter().enumerate() {
        entries[at]["data"]["citationKey"] = json!(key);
    }
    assert_eq!(parse(&client, BIBTEX), json!({"format": "bibtex", "entries": entries}));
}

#[test]
fn csl_json_keeps_particles_and_what_has_no_field_goes_to_extra() {
    let client = Client::any();
    let record = json!([{
        "id": "berg", "type": "book", "title": "Fens", "edition": 2, "issued": {"date-parts": [["2019"]]},
        "author": [{"family": "Berg", "non-dropping-particle": "van der", "given": "Piet"}],
    }]);
    let data = json!({
        "itemType": "book", "title": "Fens", "edition": "2", "date": "2019-00-00 2019",
        "creators": [article()["creators"][0]], "tags": [], "collections": [], "relations": {},
    });
    assert_eq!(
        parse(&client, &record.to_string()),
        json!({"format": "csljson", "entries": [{"data": data, "notes": []}]})
    );
    let parsed = parse(&client, "@article{a, title = {Fens}, isbn = {9780306406157}}");
    assert_eq!(parsed["entries"][0]["data"]["extra"], "ISBN: 9780306406157");
}

#[test]
fn what_is_exported_parses_back_and_apa_is_a_reference() {
    let (client, key) = (Client::any(), key());
    client.commit(&[create("item", &key, article())]);
    let cite = |format| {
        client.call("cite", json!({"items": [own(&key)], "format": format}))["text"].take()
    };
    for format in ["bibtex", "biblatex", "ris", "csljson"] {
        let parsed = parse(&client, cite(format).as_str().unwrap());
        let data = &parsed["entries"][0]["data"];
        for name in ["itemType", "title", "creators", "publicationTitle", "volume", "issue", "DOI"]
        {
            assert_eq!(data[name], article()[name], "{name} in {format}");
        }
        assert!(data["date"].as_str().unwrap().starts_with("2020-03-00 "), "{format}");
    }
    assert!(cite("bibtex").as_str().unwrap().starts_with("\n@article{van_der_berg_peat_2020,\n"));
    let reference = "van der Berg, P., Müller, J., & Soil Society. (2020). Peat & DNA in Fens. \
                     Soil Letters, 4(2), 10–19. https://doi.org/10.5555/a_b\n";
    assert_eq!(cite("apa"), reference);
}

#[test]
fn words_are_no_identifier() {
    let results = Client::any().call("lookup", json!({"identifiers": ["cold fens", ""]}));
    assert_eq!(results, json!({"results": [{"error": "unrecognised"}, {"error": "unrecognised"}]}));
}
