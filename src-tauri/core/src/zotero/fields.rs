//! Field names and labels, from version 41 of Zotero's item schema.

/// Each item type, with the base fields that it stores under a name of its own, as `base>own`.
/// A write to the base name lands in the type's own field, while a read of it finds nothing.
const TYPES: &[(&str, &str)] = &[
    ("annotation", ""),
    ("artwork", "medium>artworkMedium"),
    ("attachment", ""),
    ("audioRecording", "medium>audioRecordingFormat publisher>label"),
    ("bill", "number>billNumber volume>codeVolume pages>codePages authority>legislativeBody"),
    ("blogPost", "publicationTitle>blogTitle type>websiteType"),
    ("book", "medium>format"),
    ("bookSection", "publicationTitle>bookTitle medium>format"),
    (
        "case",
        "title>caseName authority>court date>dateDecided number>docketNumber volume>reporterVolume pages>firstPage",
    ),
    ("computerProgram", "publisher>company"),
    ("conferencePaper", "publicationTitle>proceedingsTitle"),
    ("dataset", "number>identifier publisher>repository place>repositoryLocation medium>format"),
    ("dictionaryEntry", "publicationTitle>dictionaryTitle"),
    ("document", ""),
    ("email", "title>subject"),
    ("encyclopediaArticle", "publicationTitle>encyclopediaTitle"),
    ("film", "publisher>distributor type>genre medium>videoRecordingFormat"),
    ("forumPost", "publicationTitle>forumTitle type>postType"),
    ("hearing", "number>documentNumber authority>legislativeBody"),
    ("instantMessage", ""),
    ("interview", "medium>interviewMedium"),
    ("journalArticle", ""),
    ("letter", "type>letterType"),
    ("magazineArticle", ""),
    ("manuscript", "type>manuscriptType publisher>institution"),
    ("map", "type>mapType"),
    ("newspaperArticle", ""),
    ("note", ""),
    (
        "patent",
        "authority>issuingAuthority number>patentNumber date>issueDate originalDate>priorityDate status>legalStatus",
    ),
    ("podcast", "number>episodeNumber medium>audioFileType"),
    ("preprint", "type>genre publisher>repository number>archiveID"),
    ("presentation", "type>presentationType publicationTitle>sessionTitle"),
    (
        "radioBroadcast",
        "publicationTitle>programTitle number>episodeNumber medium>audioRecordingFormat publisher>network",
    ),
    ("report", "number>reportNumber type>reportType publisher>institution"),
    ("standard", "authority>organization"),
    ("statute", "title>nameOfAct number>publicLawNumber date>dateEnacted"),
    ("thesis", "type>thesisType publisher>university"),
    (
        "tvBroadcast",
        "publicationTitle>programTitle number>episodeNumber medium>videoRecordingFormat publisher>network",
    ),
    ("videoRecording", "medium>videoRecordingFormat publisher>studio"),
    ("webpage", "publicationTitle>websiteTitle type>websiteType"),
];

pub fn is_known_type(item_type: &str) -> bool {
    TYPES.iter().any(|(name, _)| *name == item_type)
}

/// The field that a write to `field` really changes on an item of this type.
pub fn own_name<'a>(item_type: &str, field: &'a str) -> &'a str {
    TYPES
        .iter()
        .filter(|(name, _)| *name == item_type)
        .flat_map(|(_, renamed)| renamed.split(' ').filter_map(|pair| pair.split_once('>')))
        .find_map(|(base, own)| (base == field).then_some(own))
        .unwrap_or(field)
}

/// Zotero's English label for a field or an item type.
pub fn label(name: &str) -> String {
    let irregular = match name {
        "abstractNote" => "Abstract",
        "accessDate" => "Accessed",
        "archiveLocation" => "Loc. in Archive",
        "artworkMedium" | "interviewMedium" => "Medium",
        "audioFileType" => "File Type",
        "audioRecordingFormat" | "videoRecordingFormat" => "Format",
        "computerProgram" => "Software",
        "email" => "E-mail",
        "forumTitle" => "Forum/Listserv Title",
        "journalAbbreviation" => "Journal Abbr",
        "letterType" | "manuscriptType" | "mapType" | "presentationType" | "thesisType" => "Type",
        "nameOfAct" => "Name of Act",
        "numberOfVolumes" => "# of Volumes",
        "numPages" => "# of Pages",
        "programmingLanguage" => "Prog. Language",
        "publicationTitle" => "Publication",
        "repositoryLocation" => "Repo. Location",
        "rights" => "License",
        "tvBroadcast" => "TV Broadcast",
        "url" => "URL",
        "versionNumber" => "Version",
        "webpage" => "Web Page",
        _ => return title_case(name),
    };
    irregular.to_owned()
}

fn title_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if words.is_empty() { letter.to_ascii_uppercase() } else { letter });
    }
    words
}

/// Whether one wrong character matters more than the words.
pub fn is_identifier(field: &str) -> bool {
    matches!(
        field,
        "DOI"
            | "ISBN"
            | "ISSN"
            | "PMID"
            | "PMCID"
            | "url"
            | "archiveID"
            | "callNumber"
            | "citationKey"
    )
}

pub fn is_multiline(field: &str) -> bool {
    matches!(field, "abstractNote" | "extra")
}

pub fn is_date(field: &str) -> bool {
    matches!(field, "date" | "dateDecided" | "dateEnacted" | "issueDate" | "filingDate")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_name_lands_in_the_types_own_field() {
        assert_eq!(own_name("bookSection", "publicationTitle"), "bookTitle");
        assert_eq!(own_name("case", "title"), "caseName");
        assert_eq!(own_name("journalArticle", "publicationTitle"), "publicationTitle");
    }

    #[test]
    fn labels_are_zoteros() {
        let labels =
            ["publicationTitle", "shortTitle", "DOI", "archiveID", "bookSection"].map(label);
        assert_eq!(labels, ["Publication", "Short Title", "DOI", "Archive ID", "Book Section"]);
    }
}
