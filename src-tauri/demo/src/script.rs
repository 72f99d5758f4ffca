//! The jobs that a scripted agent proposes when the demo opens, written for `Library::sample`.

use serde_json::{Value, json};

use crate::{Library, MY_LIBRARY};

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptedTask {
    /// What the researcher asked for.
    pub request: &'static str,
    /// The input of `carrel propose`.
    pub proposal: Value,
}

/// Three jobs, each on different values, so that they can be decided in any order.
pub fn proposals() -> Vec<ScriptedTask> {
    vec![fix_metadata(), gather_drought_papers(), write_notes()]
}

/// Three more for `Library::showcase`, which need Carrel Bridge: a merge, a clean-up of tags and
/// an import.
pub fn librarian_proposals() -> Vec<ScriptedTask> {
    vec![merge_duplicates(), unite_tags(), import_references()]
}

fn merge_duplicates() -> ScriptedTask {
    ScriptedTask {
        request: "I think I saved the soil moisture paper twice. Merge the copies",
        proposal: json!({
            "title": "Merge two copies of Kaplan and Oyelaran 2023",
            "reason": "One copy has the DOI and full names. The other has the abstract, and the \
                       PDF with your highlights.",
            "changes": [{"operation": "item.merge", "into": "ARTMLKP2", "items": ["ARTMLDP2"]}],
        }),
    }
}

fn unite_tags() -> ScriptedTask {
    let from = ["ML", "machine-learning", "Machine Learning"];
    ScriptedTask {
        request: "Tidy my machine learning tags",
        proposal: json!({
            "title": "Unite 3 spellings of “machine learning”",
            "reason": "Your other subject tags are in lower case, with spaces.",
            "changes": [{"operation": "tag.rename", "from": from, "to": "machine learning"}],
        }),
    }
}

fn import_references() -> ScriptedTask {
    let text = "@book{diallo2021, author = {Diallo, Awa}, title = {Models of Dry Soil},\n\
        publisher = {Upland Press}, year = {2021}}\n\
        @article{berg2024, author = {van der Berg, Piet}, title = {Carbon models miss the first rain},\n\
        journal = {Soil Systems Letters}, volume = {21}, pages = {5--18}, year = {2024},\n\
        doi = {10.5555/ssl.2024.0005}}\n";
    ScriptedTask {
        request: "Add the two references that my supervisor sent to chapter 3",
        proposal: json!({
            "title": "Import 2 references into chapter 3",
            "reason": "Neither is in the library yet.",
            "changes": [{"operation": "literature.import", "text": text, "collection": "CLMDLS22"}],
        }),
    }
}

fn fix_metadata() -> ScriptedTask {
    let update = |item: &str, fields| json!({"operation": "item.updateFields", "item": item, "fields": fields});
    let changes = [
        update(
            "ARTBAS22",
            json!({
                "title": "Rewetting pulses drive carbon loss in semi-arid grassland soils",
                "DOI": "10.5555/ssl.2021.0412",
            }),
        ),
        update(
            "ARTPEAT2",
            json!({"title": "Methane flux from restored peatlands: a ten-year record", "date": "2022"}),
        ),
        update("ARTLESS2", json!({"title": "黄土丘陵区退耕还林对土壤有机碳储量的影响"})),
        update(
            "ARTEXUD2",
            json!({"title": "Root exudates and the priming of old carbon in subsoils"}),
        ),
        json!({"operation": "item.addTags", "items": ["ARTPEAT2", "ARTLESS2"], "tags": ["soil carbon"]}),
        json!({"operation": "item.removeTags", "items": ["ARTBAS22"], "tags": ["to-read"]}),
    ];
    ScriptedTask {
        request: "Check the metadata of my soil carbon papers and fix what is wrong",
        proposal: json!({
            "title": "Fix metadata on 4 soil carbon papers",
            "reason": "Compared each record with the publisher's page. One year was mistyped, one \
                       DOI was saved as a link, and four titles had import errors.",
            "changes": changes,
        }),
    }
}

fn gather_drought_papers() -> ScriptedTask {
    let unfiled = ["ARTHYDR2", "ARTWRMS2", "ARTNITR2", "ARTREVW2", "PREPFLS2"];
    let filed =
        ["ARTFUNG2", "ARTPALM2", "ARTCRUS2", "ARTLEGA2", "THESDRY2", "ARTRAIN2", "ARTENZY2"];
    let all = [filed.as_slice(), &unfiled].concat();
    ScriptedTask {
        request: "Tag everything about drought, and add what is missing to the chapter 2 collection",
        proposal: json!({
            "title": "Tag 12 papers “drought” and file 5 under chapter 2",
            "reason": "All twelve study dry soils. Seven are already in the chapter's collection \
                       or in its Methods.",
            "changes": [
                {"operation": "item.addTags", "items": all, "tags": ["drought"]},
                {"operation": "collection.addItems", "collection": "CLDRGHT2", "items": unfiled},
            ],
        }),
    }
}

fn write_notes() -> ScriptedTask {
    let summary = "<div data-schema-version=\"9\"><h1>Summary</h1>\n\
        <p>Seedlings joined to a living fungal network survived a six-week drought \
        <strong>twice as often</strong> as isolated ones.</p>\n\
        <ul>\n<li>A greenhouse study with one tree species.</li>\n\
        <li>For chapter 2: a way in which soil life shortens recovery.</li>\n</ul>\n</div>";
    let third_row = "<tr>\n<td><p>Third</p></td>\n<td><p>93</p></td>\n</tr>\n</tbody>";
    let revised = Library::sample()
        .note(MY_LIBRARY, "NTRICH22")
        .replace("stays low for two seasons", "stays below the control for three seasons")
        .replace("</tbody>", third_row);
    ScriptedTask {
        request: "Summarise the fungal networks paper in a note, and check my note on drought legacies",
        proposal: json!({
            "title": "Add a summary and correct a note",
            "reason": "The legacy paper reports three seasons, and the note's table stopped at two.",
            "changes": [
                {"operation": "note.createChild", "parent": "ARTFUNG2", "content": summary},
                {"operation": "note.update", "note": "NTRICH22", "content": revised},
            ],
        }),
    }
}
