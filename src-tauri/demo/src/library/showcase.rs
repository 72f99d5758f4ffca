//! The sample library with what a merge and a clean-up of tags need. All of it is invented.

use super::{Creator, File, Item, Library, MY_LIBRARY, TagKind};

const TITLE: &str = "Predicting soil moisture from sparse sensors with machine learning";
const FINDING: &str = "A random forest halved the error of interpolation between sensors.";
const CAVEAT: &str = "Errors doubled in the first week after rain.";

impl Library {
    /// `sample`, and in My Library:
    ///
    /// | Key | What it is |
    /// | --- | --- |
    /// | `ARTMLKP2` | a paper with the note `NTMLKP22` and the coloured tag `Machine Learning` |
    /// | `ARTMLDP2` | its duplicate, with the tag `ML`, the note `NTMLDP22` and the PDF `PDFMLDP2` |
    /// | `PDFMLDP2` | four pages, of which the third is blank, and two highlights |
    /// | `ARTMLMP2` | a paper with the tag `machine-learning` and the two-page PDF `PDFMLMP2` |
    /// | `ARTMLRT2` | a paper with the tags `ML` and `machine-learning` |
    /// | `CLMDLS22` | an empty collection below Thesis |
    pub fn showcase() -> Self {
        let mut library = Self::sample();
        let thesis = library.collection(MY_LIBRARY, "CLTHESIS").map(|thesis| thesis.id);
        library.add_collection(MY_LIBRARY, "CLMDLS22", "Chapter 3: Models", thesis);
        library.set_tag_color(MY_LIBRARY, "Machine Learning", Some("#2ea8e5"));
        add_keeper(&mut library);
        add_duplicate(&mut library);
        add_others(&mut library);
        library
    }
}

fn add_keeper(library: &mut Library) {
    let authors = [("Noa", "Kaplan"), ("Femi", "Oyelaran")];
    let keeper = paper("ARTMLKP2", TITLE, &authors, &["Machine Learning", "soil moisture"])
        .with_field("date", "2023-06-14")
        .with_field("DOI", "10.5555/mfe.2023.614")
        .with_field("volume", "14")
        .with_field("pages", "614-631");
    let keeper = library.add(keeper).clone();
    library.add(note(&keeper, "NTMLKP22", "For chapter 3", "Try their model on our twelve sites."));
    library.add_to_collection(MY_LIBRARY, "ARTMLKP2", "CLMETHD2");
}

fn add_duplicate(library: &mut Library) {
    let copy = paper("ARTMLDP2", TITLE, &[("N.", "Kaplan"), ("F.", "Oyelaran")], &["ML"])
        .with_field("date", "2023")
        .with_field("issue", "6")
        .with_field("abstractNote", "We predict daily soil moisture between forty sensors.");
    let copy = library.add(copy).clone();
    library.add(note(&copy, "NTMLDP22", "Doubts", "They tested on one dry summer only."));
    let pages = [
        &format!("{TITLE}\nNoa Kaplan and Femi Oyelaran\n{}", copy.field("abstractNote")),
        &format!("Results\n{FINDING}"),
        "",
        &format!("Limits\n{CAVEAT}"),
    ];
    library.add(pdf(&copy, "PDFMLDP2", "Kaplan and Oyelaran 2023.pdf", &pages));
    library.add_highlight(MY_LIBRARY, "PDFMLDP2", 2, FINDING);
    let caveat = library.add_highlight(MY_LIBRARY, "PDFMLDP2", 4, CAVEAT);
    library.set_field(MY_LIBRARY, &caveat, "annotationComment", "This matters for the pulses");
    library.add_to_collection(MY_LIBRARY, "ARTMLDP2", "CLUNREAD");
}

fn add_others(library: &mut Library) {
    let title = "Mapping peat depth with gradient boosting";
    let mapping = paper("ARTMLMP2", title, &[("Aino", "Virtanen")], &["machine-learning"]);
    let mapping = library.add(mapping.with_field("date", "2022")).clone();
    let pages = [title, "Results\nSlope and wetness predicted peat depth to within 40 cm."];
    library.add(pdf(&mapping, "PDFMLMP2", "Virtanen 2022.pdf", &pages));

    let title = "Counting roots in soil scans with a neural network";
    let roots = paper("ARTMLRT2", title, &[("Meera", "Raghunathan")], &["ML", "machine-learning"]);
    library.add(roots.with_field("date", "2024"));
}

fn paper(key: &str, title: &str, authors: &[(&str, &str)], tags: &[&str]) -> Item {
    let mut paper = Item::new("journalArticle")
        .with_key(key)
        .with_field("title", title)
        .with_field("publicationTitle", "Methods in Field Ecology");
    paper.creators =
        authors.iter().map(|(first, last)| Creator::author(Some(first), last)).collect();
    tags.iter().for_each(|tag| paper.tags.insert(tag, TagKind::Manual));
    paper
}

fn note(paper: &Item, key: &str, heading: &str, text: &str) -> Item {
    let html = format!("<div data-schema-version=\"9\"><h1>{heading}</h1>\n<p>{text}</p>\n</div>");
    Item::child_of(paper, "note").with_key(key).with_note(&html)
}

fn pdf(paper: &Item, key: &str, filename: &str, pages: &[&str]) -> Item {
    Item::child_of(paper, "attachment")
        .with_key(key)
        .with_field("title", "Full Text PDF")
        .with_file(filename, "application/pdf", File::pdf_of(pages))
}
