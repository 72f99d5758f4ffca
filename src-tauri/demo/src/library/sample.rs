//! The library that `carrel demo` opens. Every work and person in it is invented.

use super::{Library, MY_LIBRARY};

impl Library {
    /// About 40 works on soil and drought, in My Library, the writable group 2 and the read-only
    /// group 3. `sample.json` lists them. The awkward ones:
    ///
    /// | Key | What it has |
    /// | --- | --- |
    /// | `ARTBAS22` | automatic tags, Extra, the note `NTREAD22`, the annotated PDF `PDFBAS22` |
    /// | `ARTREVW2` | an abstract of over 4,000 characters |
    /// | `ARTCNSR2` | thirteen creators |
    /// | `NTDIARY2` | a note of over 50,000 characters |
    /// | `NTRICH22` | a note with a table, an image, a citation and a link |
    /// | `SECTTRC2`, `THESDRY2` | fields that hide behind a base name |
    /// | `ARTCHAR2` | an attachment whose file is missing |
    /// | `ARTDUPL2` | a place in the trash |
    /// | `GRPART22`, `GRPRDN22` | a place in groups 2 and 3 |
    pub fn sample() -> Self {
        let mut library = Self::from_json(include_str!("sample.json"))
            .expect("the embedded sample is a valid library")
            .with_user_key("demo");
        library.set_field(MY_LIBRARY, "ARTREVW2", "abstractNote", &long_abstract());
        library.set_note(MY_LIBRARY, "NTDIARY2", &field_diary());
        if let Some(missing) = library.item_mut(MY_LIBRARY, "PDFMISS2") {
            missing.file = None;
        }
        library
    }
}

fn long_abstract() -> String {
    let year = |year: u32| {
        format!(
            "Of the {} experiments begun in {year}, {} withheld rain for over a season, and soil \
             respiration fell by a median of {} percent.",
            6 + year % 11,
            2 + year % 4,
            12 + year * 7 % 23
        )
    };
    (1983..2023).map(year).collect::<Vec<_>>().join(" ")
}

fn field_diary() -> String {
    const WEATHER: [&str; 4] =
        ["Clear and hot", "Wind from the east", "Overcast", "A brief shower"];
    let day = |day: usize| {
        format!(
            "<p>Day {day}. {}. Read the chambers at site {}; moisture at 10 cm was {} percent. \
             Changed the desiccant and checked the shelter roofs.</p>\n",
            WEATHER[day % WEATHER.len()],
            1 + day % 12,
            4 + day * 5 % 17
        )
    };
    let days: String = (1..=400).map(day).collect();
    format!("<div data-schema-version=\"9\"><h1>Field diary</h1>\n{days}</div>")
}
