//! What Zotero calls its fields, types and libraries.

use carrel_common::{Text, text};

use crate::USER_LIBRARY;

/// For a field, an item type or a creator's role.
pub fn label(name: &str) -> Text {
    Text::term("label", english(name))
}

/// For a host that does not tell a group's name.
pub fn library_name(id: u32) -> Text {
    if id == USER_LIBRARY {
        text!("library-my-library")
    } else {
        text!("library-group-library", n = id)
    }
}

fn english(name: &str) -> String {
    let irregular = match name {
        "abstractNote" => "Abstract",
        "accessDate" => "Accessed",
        "annotationColor" => "Color",
        "annotationComment" => "Comment",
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
