//! Setting a client up and disconnecting it keeps every other setting and every comment.

use serde_json::Value;
use toml_edit::{DocumentMut, Item};

use crate::{
    config::{Entry, Format},
    data::JSON,
    spelling::spell,
};

pub fn json(bytes: &[u8]) {
    let more = r#""servers":|"servers":{|"carrel":|"carrel":{}|"env":|"args":|"command":|"a":1,"#;
    let pieces: Vec<_> = JSON.split('|').chain(more.split('|')).chain(["\n", "\r\n"]).collect();
    let read = |text: &str| {
        let value = jsonc_parser::parse_to_serde_value(text, &Default::default());
        value.map(|it: Option<Value>| it.unwrap_or_default()).ok()
    };
    let text = spell(bytes, &pieces);
    let text = if bytes.len().is_multiple_of(8) { text } else { format!("{{{text}}}") };
    check(Format::Json { section: "servers", typed: true }, "servers", &text, read);
}

pub fn toml(bytes: &[u8]) {
    let pieces = "[mcp_servers]\n|[mcp_servers.carrel]\n|[mcp_servers.carrel.env]\n|[mcp_servers.a]\n|[a]\n|[[a]]\n|mcp_servers|mcp_servers.|carrel|carrel.|env|env_vars|args|a.b=1\n|a.c=1\n|b=1|=1\n|={|}|=[|]|'''|='''\n|# |\n|\r\n|\u{feff}";
    fn plain(item: &Item) -> Value {
        match (item.as_table_like(), item.as_value()) {
            (Some(table), _) => table.iter().map(|(key, it)| (key, plain(it))).collect(),
            (_, Some(value)) if value.is_str() => value.as_str().into(),
            (_, Some(value)) => {
                value.clone().decorated("", "").to_string().replace('\r', "").into()
            }
            _ => (item.as_array_of_tables().into_iter().flatten())
                .map(|table| plain(&table.clone().into()))
                .collect(),
        }
    }
    let read = |text: &str| text.parse().ok().map(|it: DocumentMut| plain(it.as_item()));
    check(Format::Toml, "mcp_servers", &spell(bytes, &Vec::from_iter(pieces.split('|'))), read);
}

fn check(format: Format, section: &str, text: &str, read: impl Fn(&str) -> Option<Value>) {
    let entry = Entry { command: r"C:\苔\carrel".into(), home: "/data".into(), agent: "agent" };
    let Ok(with) = format.with_entry(text, &entry) else { return };
    let Some(before) = read(text) else { return };
    let without = format.without_entry(&with, format.lacks_section(text));
    let story = format!("\n{text:?}\n{with:?}\n{without:?}");
    let without = without.expect(&story);
    assert_eq!(format.with_entry(&with, &entry).as_ref(), Ok(&with), "{story}");

    let [set_up, after] = [&with, &without].map(|text| read(text).expect(&story));
    assert_eq!(set_up[section]["carrel"]["command"], entry.command, "{story}");
    assert!(after[section].get("carrel").is_none(), "{story}");
    let had_entry = text.contains("carrel");
    let rest = |settings: Value| {
        let mut all = settings.as_object().cloned().unwrap_or_default();
        let mut servers =
            all.remove(section).and_then(|it| it.as_object().cloned()).unwrap_or_default();
        servers.remove("carrel");
        (all, servers)
    };
    assert_eq!([rest(set_up), rest(after)], [rest(before.clone()), rest(before)], "{story}");
    // The numbered words stand in comments too. Those within an entry go with it.
    assert!(had_entry || without.matches('é').count() == text.matches('é').count(), "{story}");
}
