//! Finds the objects that an agent names by key, id, link, citation key or path.

use carrel_common::{Error, Result, text};
use carrel_model::{
    Lookup, Object, Property, Snapshot, Target, USER_LIBRARY, maps::HashMap, no_collection,
    no_item, normalise, words::quote,
};
use serde_json::{Value, json};

use crate::{Host, Kind, Search, Wants};

const CANDIDATES_NAMED: usize = 10;
const MAX_NAME: usize = 2_000;

/// An object as an agent named it. Eight letters can be a key or a word, so the key is tried first.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name {
    pub kind: Kind,
    lookup: Option<Lookup>,
    /// A citation key or a collection's path, with the library to look in.
    words: Option<(u32, String)>,
}

pub type Resolved = HashMap<Name, Result<Target>>;

impl Name {
    pub fn parse(kind: Kind, value: &Value) -> Result<Self> {
        Self::parse_in(kind, value, USER_LIBRARY)
    }

    /// `library` is where a bare key, a citation key or a path is looked for.
    pub fn parse_in(kind: Kind, value: &Value, library: u32) -> Result<Self> {
        let text = value
            .as_str()
            .map(str::trim)
            .filter(|it| !it.is_empty() && it.len() <= MAX_NAME && !it.starts_with("zotero://"));
        let words =
            text.map(|text| match text.split_once(':').map(|(id, rest)| (id.parse(), rest)) {
                Some((Ok(library), rest)) => (library, rest.to_owned()),
                _ => (library, text.to_owned()),
            });
        let is_bare_key =
            text.is_some_and(|it| it.len() == 8 && it.parse::<u64>().is_err() && !it.contains(':'));
        let scoped = text.filter(|_| is_bare_key).map(|key| json!(format!("{library}:{key}")));
        match Lookup::parse(scoped.as_ref().unwrap_or(value)) {
            // Zotero writes keys in capitals, and has no use for their words.
            Ok(lookup) => {
                let is_key =
                    |(_, it): &(u32, String)| lookup.as_ref().is_some_and(|key| key.key == *it);
                Ok(Self {
                    kind,
                    words: words.filter(|it| !is_key(it) && lookup.id().is_none()),
                    lookup: Some(lookup),
                })
            }
            Err(error) if words.is_some() && error.code == "invalid_reference" => {
                Ok(Self { kind, lookup: None, words })
            }
            Err(error) => Err(error),
        }
    }

    /// The object, where that can be told without asking the host.
    pub fn known(&self) -> Option<Target> {
        let lookup = self.lookup.as_ref().filter(|it| it.id().is_none() && self.words.is_none())?;
        Some(self.kind.of(lookup.as_ref()?))
    }
}

impl From<&Target> for Name {
    fn from(target: &Target) -> Self {
        let kind = if target.item().is_some() { Kind::Item } else { Kind::Collection };
        Self { kind, lookup: target.reference().map(Lookup::from), words: None }
    }
}

/// A key is taken at its word: whether its object exists shows when that is read.
pub async fn resolve(host: &dyn Host, names: Vec<Name>) -> Result<Resolved> {
    let mut maybe_keys = Wants::default();
    for name in names.iter().filter(|it| it.words.is_some()) {
        name.lookup
            .iter()
            .filter_map(Lookup::as_ref)
            .for_each(|key| _ = maybe_keys.of(name.kind.of(key)));
    }
    let existing =
        if maybe_keys.is_empty() { Snapshot::default() } else { host.read(&maybe_keys).await? };
    let (mut resolved, mut trees) = (Resolved::default(), HashMap::default());
    for name in names {
        let as_key = name.lookup.as_ref().and_then(Lookup::as_ref).map(|key| name.kind.of(key));
        let found = match (
            name.known().or(as_key.filter(|it| existing.find(it).is_some())),
            &name.words,
            &name.lookup,
        ) {
            _ if resolved.contains_key(&name) => continue,
            (Some(target), ..) => Ok(target),
            (None, Some((library, words)), _) if name.kind == Kind::Item => {
                by_citation_key(host, *library, words).await
            }
            (None, Some((library, words)), _) => {
                if !trees.contains_key(library) {
                    trees.insert(
                        *library,
                        collection_paths(host.collections(*library).await?.entries),
                    );
                }
                by_path(&trees[library], words)
            }
            (None, None, Some(lookup)) => {
                host.identify(name.kind, lookup).await.map(|it| name.kind.of(it))
            }
            (None, None, None) => Err(Error::internal("a name is empty")),
        };
        resolved.insert(name, found);
    }
    Ok(resolved)
}

/// The collections outside the trash, each with the names from the top down to its own.
pub fn collection_paths(all: Vec<Object>) -> Vec<(Object, Vec<String>)> {
    let mut tree = Snapshot::default();
    all.iter().for_each(|it| tree.insert(it.clone()));
    let with_path = |collection: Object| {
        let mut path: Vec<_> = tree
            .lineage(&collection.target)
            .map(|it| it.get(&Property::Name).as_str().to_owned())
            .collect();
        path.reverse();
        (collection, path)
    };
    let mut all: Vec<_> =
        all.into_iter().filter(|it| !tree.is_in_trash(&it.target)).map(with_path).collect();
    all.sort_by(|a, b| a.1.cmp(&b.1));
    all
}

/// A whole path, or else its end, such as a bare name. Case counts only where it decides.
fn by_path(tree: &[(Object, Vec<String>)], words: &str) -> Result<Target> {
    let steps = |path: &str| {
        path.split('/')
            .map(normalise::name)
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("/")
    };
    let (asked, loose) = (steps(words), format!("/{}", steps(words).to_lowercase()));
    let matching = |test: &dyn Fn(String) -> bool| -> Vec<_> {
        tree.iter().filter(|(_, path)| test(steps(&path.join("/")))).collect()
    };
    let mut found = matching(&|path| path == asked);
    if found.is_empty() {
        found = matching(&|path| format!("/{}", path.to_lowercase()).ends_with(&loose));
    }
    let candidates = found.into_iter().map(|(it, path)| (it.target.clone(), path.join("/")));
    only(words, candidates.collect(), no_collection)
}

async fn by_citation_key(host: &dyn Host, library_id: u32, words: &str) -> Result<Target> {
    let (key, mut found) = (words.trim_start_matches('@'), Vec::new());
    if !host.about().has_bridge {
        let missing = no_item(&quote(words));
        return Err(Error {
            hint: crate::needs_bridge(text!("hosts-find-item-citation-key")).into(),
            ..missing
        });
    }
    // Before Zotero had a field for it, the key was a line of Extra.
    for field in ["citationKey", "extra"] {
        let search =
            Search { library_id, field: Some((field.into(), key.into())), ..Search::default() };
        found.extend(host.search(&search).await?.entries);
    }
    let read = host.read(&Wants::items(&found)).await?;
    let has_key = |item: &&std::sync::Arc<Object>| item.citation_keys().any(|it| it == key);
    only(
        words,
        read.objects().filter(has_key).map(|it| (it.target.clone(), it.title.clone())).collect(),
        no_item,
    )
}

fn only(
    words: &str,
    mut candidates: Vec<(Target, String)>,
    missing: fn(&str) -> Error,
) -> Result<Target> {
    if candidates.len() < 2 {
        return candidates.pop().map(|(target, _)| target).ok_or_else(|| missing(&quote(words)));
    }
    let named = candidates
        .iter()
        .take(CANDIDATES_NAMED)
        .filter_map(|(it, name)| Some(format!("{} ({name:.80})", it.reference()?)));
    let message = format!(
        "{} fits {} of them: {}.",
        quote(words),
        candidates.len(),
        named.collect::<Vec<_>>().join(", ")
    );
    Err(Error::invalid("ambiguous_reference", message, "Name the one that you mean by its key."))
}
