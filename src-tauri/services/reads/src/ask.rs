//! One call, with an input that the catalog has checked.

use carrel_common::{Error, Result, catalog::Operation};
use carrel_hosts::{Host, Kind, Name, Wants, resolve};
use carrel_model::{Object, Ref, Snapshot, Target, USER_LIBRARY};
use serde_json::{Value, json};

pub struct Ask<'a> {
    pub host: &'a dyn Host,
    pub operation: &'static Operation,
    pub input: Value,
    pub all: bool,
}

impl Ask<'_> {
    pub fn with(&self, input: Value) -> Self {
        Self { input, ..*self }
    }

    pub fn has_bridge(&self) -> bool {
        self.host.about().has_bridge
    }

    /// Trimmed, and never empty.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.input[name].as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn list(&self, name: &str) -> &[Value] {
        self.input[name].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn words(&self, name: &str) -> impl Iterator<Item = &str> {
        self.list(name).iter().filter_map(Value::as_str).map(str::trim)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.input[name] == true
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.input[name].as_u64().map(|it| it.try_into().unwrap_or(usize::MAX))
    }

    pub fn library(&self) -> u32 {
        self.number("libraryId").map_or(USER_LIBRARY, |id| id.try_into().unwrap_or(u32::MAX))
    }

    pub fn refuse(&self, problem: impl Into<String>) -> Error {
        self.operation.refuse(vec![problem.into()])
    }

    /// In the order given, each once. All that cannot be found are refused together.
    pub async fn named(&self, kind: Kind, values: &[Value]) -> Result<Vec<Ref>> {
        let names: Vec<_> =
            values.iter().map(|value| Name::parse_in(kind, value, self.library())).collect();
        let resolved = resolve(self.host, names.iter().flatten().cloned().collect()).await?;
        let found = together(names.into_iter().map(|name| resolved[&name?].clone()))?;
        let found: indexmap::IndexSet<_> = found.iter().filter_map(Target::reference).collect();
        Ok(found.into_iter().cloned().collect())
    }

    /// The one item that the input names in any of its ways, if it names one.
    pub async fn optional_item(&self) -> Result<Option<Ref>> {
        let Value::Object(given) = &self.input else { return Ok(None) };
        let (key, id) = (self.text("key"), given.get("id"));
        let name = match (given.get("item"), key, id) {
            (None, None, None) => return Ok(None),
            (Some(item), None, None) => item.clone(),
            (Some(_), ..) => return Err(self.refuse("It names its item twice.")),
            (None, Some(key), None) if key.len() > 8 => json!(key),
            (None, ..) if given.contains_key("libraryId") => {
                json!({"key": key, "id": id, "libraryId": self.library()})
            }
            (None, ..) => json!({"key": key, "id": id}),
        };
        Ok(self.named(Kind::Item, &[name]).await?.pop())
    }

    pub async fn item(&self) -> Result<Ref> {
        self.optional_item().await?.ok_or_else(|| self.refuse("item is missing."))
    }

    /// The collection that `value` names, as the host shows it.
    pub async fn collection(&self, value: &Value) -> Result<Option<Object>> {
        if value.is_null() {
            return Ok(None);
        }
        let named = self.named(Kind::Collection, std::slice::from_ref(value)).await?;
        let (target, mut wants) = (Target::Collection(named[0].clone()), Wants::default());
        wants.of(target.clone());
        Ok(Some(Object::clone(self.host.read(&wants).await?.object(&target)?)))
    }

    /// These items, which must all exist.
    pub async fn existing(&self, wants: &Wants) -> Result<Snapshot> {
        let read = self.host.read(wants).await?;
        together(wants.iter().map(|(target, _)| read.object(target)))?;
        Ok(read)
    }
}

/// All the values, or one error that tells of every failure.
fn together<T>(all: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    const NAMED: usize = 20;
    let mut errors = Vec::new();
    let values = all.filter_map(|it| it.map_err(|error| errors.push(error)).ok()).collect();
    let Some(first) = errors.first() else { return Ok(values) };
    if errors.len() == 1 {
        return Err(errors.remove(0));
    }
    let mut said: Vec<_> = errors.iter().take(NAMED).map(|it| it.message.to_string()).collect();
    said.extend((errors.len() > NAMED).then(|| format!("{} more fail.", errors.len() - NAMED)));
    Err(Error { message: said.join(" ").into(), ..first.clone() })
}
