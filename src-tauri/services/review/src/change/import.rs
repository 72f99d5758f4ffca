//! New items: from fields, from a bibliography's text, or looked up by identifier before the review.

use carrel_common::{Error, Result, Text, api::RowStatus, text};
use carrel_hosts::{Entry, Kind, Want};
use carrel_model::{
    Card, Edit, Flag, Object, Paper, Property, Target, Value, normalise, schema, words::shorten,
};
use serde_json::{Value as Json, json};

use super::{
    attachments,
    fields::Fields,
    input::{Input, unquoted},
    item_type,
    items::{Placement, relate},
    step::{Context, Step, asking, asks_for_nothing, step},
    tags::{TAGGED, new_names},
};
use crate::job::Job;

/// Each takes a registry a second or more.
const MAX_IDENTIFIERS: usize = 200;

/// What a change gives to each of its new items.
struct Filing {
    placement: Placement,
    tags: Vec<String>,
    alias: Option<String>,
}

impl Filing {
    fn parse(input: &mut Input, context: &mut Context) -> Result<Self> {
        let tags = new_names(input.optional_list(&["tags", "initialTags"])?)?;
        Ok(Self {
            placement: Placement::top_level(input, context)?,
            tags,
            alias: input.optional_text(&["as"])?,
        })
    }

    fn add(&self, job: &mut Job, mut values: Vec<(Property, Value)>) -> Result<Target> {
        let (library, placed) = self.placement.resolve(job)?;
        values.extend(
            placed.into_iter().chain(self.tags.iter().map(|name| (Property::tag(name), TAGGED))),
        );
        job.create(Job::draft(Kind::Item, library, values), self.alias.as_deref(), None)
    }

    fn add_fields(&self, job: &mut Job, fields: &Fields, item_type: &str) -> Result<Target> {
        let (host, blank) = (job.host.clone(), Object::new(Target::Library(0), Default::default()));
        let item_type = item_type::named(host.schema(), item_type, &blank)?;
        let mut values = fields.values(host.schema(), item_type)?;
        values.push((Property::ItemType, Value::text(item_type)));
        self.add(job, values)
    }

    /// A name can stand for one item only.
    fn expect_one(&self, items: usize) -> Result<()> {
        match &self.alias {
            Some(name) if items > 1 => Err(Error::invalid(
                "invalid_change",
                format!("as names one new item, but {name:.60} would stand for {items}."),
                "Import the item that you refer to in a change of its own.",
            )),
            _ => Ok(()),
        }
    }

    /// A record that Zotero could not keep or sync costs only its own row.
    fn offer(&self, job: &mut Job, entry: Entry) -> Result<Option<Target>> {
        let record = Object::from_api(Target::Library(0), entry.data);
        match self.add_record(job, &record, &entry.notes) {
            Err(error) if error.code != "too_many_rows" && self.alias.is_none() => {
                leave_out(job, shorten(record.field("title")).into(), error).map(|()| None)
            }
            item => item.map(Some),
        }
    }

    /// With its notes. What a file says of an item's place in another library is left out.
    fn add_record(&self, job: &mut Job, record: &Object, notes: &[String]) -> Result<Target> {
        let describes = |(property, _): &(&Property, &Value)| match property {
            Property::Field { name } => !schema::is_bookkeeping(name),
            other => matches!(
                other,
                Property::ItemType | Property::Creators | Property::Tag { .. } | Property::Note
            ),
        };
        let values = record
            .known()
            .filter(describes)
            .map(|(property, value)| (property.clone(), value.clone()));
        let item = self.add(job, values.collect())?;
        if let Some(row) =
            job.rows.last_mut().filter(|_| record.is_regular() && record.field("title").is_empty())
        {
            row.warn(Flag::LosesContent, text!("caution-entry-untitled"));
        }
        for html in
            notes.iter().map(|html| Value::text(normalise::note(html))).filter(|it| !it.is_absent())
        {
            let values = [
                (Property::ItemType, Value::text("note")),
                (Property::Parent, Value::text(item.key())),
                (Property::Note, html),
            ];
            job.create(Job::draft(Kind::Item, item.library_id(), values), None, None)?;
        }
        Ok(item)
    }
}

pub fn create(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    let mut given = input.take(&["fields"])?.map_or(json!({}), unquoted);
    for name in ["itemType", "creators"] {
        if let (Some(value), true) = (input.take(&[name])?, given.is_object()) {
            given[name] = value;
        }
    }
    let (fields, filing) = (Fields::parse(given, context)?, Filing::parse(input, context)?);
    let item_type =
        fields.item_type.clone().ok_or_else(|| input.refuse("itemType is missing.".into()))?;
    if fields.texts.is_empty() {
        return Err(asks_for_nothing(change));
    }
    let related = input.optional_references(
        Kind::Item,
        &["related", "initialRelatedRefs"],
        &mut context.needs,
        &Want::default(),
    )?;
    let change = change.clone();
    step(move |job| {
        if !related.is_empty() && !job.has_bridge() {
            return Err(carrel_hosts::needs_bridge(text!("review-relate-items")));
        }
        let item = filing.add_fields(job, &fields, &item_type)?;
        related.iter().try_for_each(|other| {
            relate(job, &job.now.object(&item)?.clone(), &*job.live(other)?, true, &change)
        })
    })
}

pub fn import(input: &mut Input, change: &Json, context: &mut Context) -> Result<Step> {
    // CSL JSON may come as it is.
    let text = input
        .take(&["text"])?
        .map(|text| text.as_str().map_or_else(|| text.to_string(), str::to_owned));
    let identifier =
        |it: &Json| it.as_str().map_or_else(|| it.to_string(), |it| it.trim().to_owned());
    let identifiers: indexmap::IndexSet<_> =
        input.optional_list(&["identifiers", "identifier"])?.iter().map(identifier).collect();
    let filing = Filing::parse(input, context)?;
    if text.is_none() && identifiers.is_empty() {
        return Err(asks_for_nothing(change));
    }
    if identifiers.len() > MAX_IDENTIFIERS {
        return Err(
            input.refuse(format!("A change looks up {MAX_IDENTIFIERS} identifiers at most."))
        );
    }
    context.reserve(1, text.as_ref().map_or(0, String::len))?;
    asking(move |job| {
        Box::pin(async move {
            filing.placement.resolve(job)?;
            if let Some(text) = text {
                let entries = job.host.parse(text.trim_start_matches('\u{feff}')).await?;
                if entries.is_empty() {
                    return Err(Error::invalid(
                        "invalid_change",
                        "The text has no entry that Zotero can read.",
                        "Give BibTeX, RIS or CSL JSON.",
                    ));
                }
                filing.expect_one(entries.len() + identifiers.len())?;
                let (read, begun) = (entries.len(), entries_begun(&text));
                entries.into_iter().try_for_each(|entry| filing.offer(job, entry).map(drop))?;
                if read < begun {
                    let why = text!("review-entries-unread", begun, read);
                    leave_out(job, text!("review-entries-left-out", n = begun - read), why)?;
                }
            }
            filing.expect_one(identifiers.len())?;
            look_up(job, &filing, Vec::from_iter(identifiers)).await.map(drop)
        })
    })
}

/// Zotero's translators pass in silence over an entry that they cannot read.
fn entries_begun(text: &str) -> usize {
    let begins = |line: &&str| match line.trim_start().strip_prefix('@') {
        Some(rest) => rest.split_once(['{', '(']).is_some_and(|(kind, _)| {
            let kind = kind.trim_end().to_ascii_lowercase();
            kind.bytes().all(|it| it.is_ascii_alphabetic())
                && !matches!(&*kind, "" | "comment" | "string" | "preamble")
        }),
        None => line.starts_with("TY  - "),
    };
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(begins).count()
}

/// A row that says why something is not among the new items.
fn leave_out(job: &mut Job, name: Text, why: impl Into<Text>) -> Result<()> {
    let fields = [("title".to_owned(), name.to_string())].into();
    let paper = Box::new(Paper { fields, ..Paper::default() });
    let row = job.add_alone(Card::titled(name), Edit::Ingest { paper, collection: None })?;
    row.ticked = false;
    row.end(RowStatus::Blocked, why);
    Ok(())
}

/// One that is not found costs only its own row. Answers the last item.
async fn look_up(
    job: &mut Job,
    filing: &Filing,
    identifiers: Vec<String>,
) -> Result<Option<Target>> {
    let records =
        if identifiers.is_empty() { Vec::new() } else { job.host.look_up(&identifiers).await? };
    let mut last = None;
    for (identifier, record) in identifiers.into_iter().zip(records) {
        match record {
            Ok(entry) => last = filing.offer(job, entry)?,
            Err(error) => leave_out(job, shorten(&identifier).into(), error)?,
        }
    }
    Ok(last)
}

/// Zotero Agents' own way to add a paper. With Carrel Bridge it is a new item like any other,
/// unless there is a PDF to download, which only the plugin does.
pub fn ingest(input: &mut Input, _: &Json, context: &mut Context) -> Result<Step> {
    let paper = Paper::parse(&unquoted(input.require(&["paper"])?))?;
    let (filing, fields) =
        (Filing::parse(input, context)?, Fields::parse(as_fields(&paper), context)?);
    asking(move |job| {
        Box::pin(async move {
            if !job.has_bridge() || (paper.pdf_url.is_some() && job.host.plugin().is_some()) {
                return by_plugin(job, paper, &filing);
            }
            let item = match paper.fields.get("title").filter(|title| !title.is_empty()) {
                Some(_) => Some(filing.add_fields(job, &fields, &paper.item_type)?),
                None => look_up(job, &filing, vec![paper.name().to_owned()]).await?,
            };
            let Some((item, url)) = item.zip(paper.pdf_url) else { return Ok(()) };
            let parent = vec![(Property::Parent, Value::text(item.key()))];
            job.create(attachments::link(item.library_id(), parent, "PDF", &url)?, None, None)
                .map(drop)
        })
    })
}

fn by_plugin(job: &mut Job, paper: Paper, filing: &Filing) -> Result<()> {
    let (library, placed) = filing.placement.resolve(job)?;
    let collection = match placed.as_slice() {
        [] if filing.tags.is_empty() && filing.alias.is_none() => None,
        [(Property::Collection { key }, _)] if filing.tags.is_empty() && filing.alias.is_none() => {
            Some(carrel_model::Ref::new(library, key))
        }
        _ => return Err(carrel_hosts::needs_bridge(text!("review-tag-name-paper-adds"))),
    };
    let names = collection
        .iter()
        .filter_map(|it| job.now.find(&Target::Collection(it.clone())))
        .filter(|it| !it.title.is_empty());
    let names = names.map(|it| (it.target.key().to_owned(), it.title.clone())).collect();
    job.add_alone(
        Card::titled(paper.name()),
        Edit::Ingest { paper: Box::new(paper), collection },
    )?
    .names = names;
    Ok(())
}

/// Each identifier in its field, or as Zotero has it in Extra.
fn as_fields(paper: &Paper) -> Json {
    let (mut fields, mut extra) =
        (json!(paper.fields), Vec::from_iter(paper.fields.get("extra").cloned()));
    let has_field =
        |name: &str| carrel_model::Schema::built_in().own_name(&paper.item_type, name).is_some();
    for (kind, identifier) in &paper.identifiers {
        let name = match kind.as_str() {
            "arxiv" => "arXiv".to_owned(),
            other => other.to_uppercase(),
        };
        if has_field(name.as_str()) {
            fields[&name] = json!(identifier)
        } else {
            extra.push(format!("{name}: {identifier}"))
        }
    }
    if let Some(url) = &paper.landing_url {
        fields["url"] = json!(url);
    }
    (fields["extra"], fields["creators"]) = (json!(extra.join("\n")), json!(paper.creators));
    fields
}
