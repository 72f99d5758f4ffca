//! What each format calls an item type and a field. Where a name comes twice, the first counts.

use crate::Item;

#[derive(Clone, Copy)]
pub enum Format {
    Bibtex = 1,
    Biblatex,
    Ris,
    Csl,
}

/// Zotero, BibTeX, BibLaTeX, RIS, CSL.
type Row = [&'static str; 5];

const TYPES: &[Row] = &[
    ["document", "misc", "misc", "GEN", "document"],
    ["journalArticle", "article", "article", "JOUR", "article-journal"],
    ["magazineArticle", "article", "article", "MGZN", "article-magazine"],
    ["newspaperArticle", "article", "article", "NEWS", "article-newspaper"],
    ["book", "book", "book", "BOOK", "book"],
    ["book", "booklet", "collection", "EDBOOK", ""],
    ["book", "proceedings", "manual", "EBOOK", ""],
    ["bookSection", "incollection", "incollection", "CHAP", "chapter"],
    ["bookSection", "inbook", "inbook", "ECHAP", ""],
    ["conferencePaper", "inproceedings", "inproceedings", "CONF", "paper-conference"],
    ["conferencePaper", "conference", "", "CPAPER", ""],
    ["thesis", "phdthesis", "thesis", "THES", "thesis"],
    ["thesis", "mastersthesis", "", "", ""],
    ["report", "techreport", "report", "RPRT", "report"],
    ["manuscript", "unpublished", "unpublished", "MANSCPT", "manuscript"],
    ["webpage", "misc", "online", "ELEC", "webpage"],
    ["blogPost", "misc", "online", "BLOG", "post-weblog"],
    ["preprint", "misc", "online", "GEN", "article"],
    ["dataset", "misc", "dataset", "DATA", "dataset"],
    ["computerProgram", "misc", "software", "COMP", "software"],
    ["patent", "patent", "patent", "PAT", "patent"],
    ["encyclopediaArticle", "incollection", "inreference", "ENCYC", "entry-encyclopedia"],
    ["presentation", "misc", "unpublished", "SLIDE", "speech"],
    ["map", "misc", "misc", "MAP", "map"],
    ["case", "misc", "jurisdiction", "CASE", "legal_case"],
    ["film", "misc", "movie", "MPCT", "motion_picture"],
];

/// By base name. Dates, and what depends on the item type, are left to each format.
const FIELDS: &[Row] = &[
    ["title", "title", "title", "TI", "title"],
    ["shortTitle", "shorttitle", "shorttitle", "ST", "title-short"],
    ["publicationTitle", "journal", "journaltitle", "T2", "container-title"],
    ["volume", "volume", "volume", "VL", "volume"],
    ["issue", "", "issue", "IS", "issue"],
    ["number", "", "", "M1", "number"],
    ["pages", "pages", "pages", "SP", "page"],
    ["numPages", "", "pagetotal", "", "number-of-pages"],
    ["edition", "edition", "edition", "ET", "edition"],
    ["series", "series", "series", "T3", "collection-title"],
    ["type", "type", "type", "M3", "genre"],
    ["publisher", "publisher", "publisher", "PB", "publisher"],
    ["place", "address", "location", "CY", "publisher-place"],
    ["DOI", "doi", "doi", "DO", "DOI"],
    ["ISBN", "isbn", "isbn", "SN", "ISBN"],
    ["ISSN", "issn", "issn", "SN", "ISSN"],
    ["url", "url", "url", "UR", "URL"],
    ["language", "language", "langid", "LA", "language"],
    ["abstractNote", "abstract", "abstract", "AB", "abstract"],
];

impl Format {
    fn find(self, table: &[Row], name: &str) -> Option<&'static str> {
        table.iter().find(|row| !name.is_empty() && row[self as usize] == name).map(|row| row[0])
    }

    /// Zotero's name for one of this format's types.
    pub fn item_type(self, name: &str) -> Option<&'static str> {
        self.find(TYPES, name)
    }

    /// The base name of one of this format's fields.
    pub fn field(self, name: &str) -> Option<&'static str> {
        self.find(FIELDS, name)
    }

    pub fn type_of(self, paper: &Item) -> &'static str {
        TYPES.iter().find(|row| row[0] == paper.item_type).unwrap_or(&TYPES[0])[self as usize]
    }

    /// A paper's values under this format's names.
    pub fn values(self, paper: &Item) -> impl Iterator<Item = (&'static str, &str)> {
        let all = FIELDS.iter().map(move |row| (row[self as usize], paper.base_field(row[0])));
        all.filter(|(name, value)| !name.is_empty() && !value.is_empty())
    }
}
