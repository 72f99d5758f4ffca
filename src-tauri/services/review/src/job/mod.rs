//! Expands changes into rows, each against the result of the earlier ones.

mod create;
mod duplicates;
mod needs;
mod resume;

use std::sync::Arc;

use carrel_common::{Error, Result, Text, api::RowStatus, text};
use carrel_hosts::{Host, Kind, Resolved, Wants, needs_bridge};
use carrel_model::{
    Card, Edit, Flag, Footprint, Group, Object, Property, Row, Snapshot, Target, Value,
    maps::{HashMap, HashSet, IndexMap},
    words::shorten,
};
use indexmap::IndexSet;

pub use self::needs::{Needs, Reference};
use crate::rows::{check_object, check_target};

pub const MAX_ROWS: usize = 50_000;

pub struct Job {
    pub host: Arc<dyn Host>,
    /// As it was read.
    pub library: Snapshot,
    /// As the rows so far leave it.
    pub now: Snapshot,
    pub cards: Vec<Card>,
    pub groups: Vec<Group>,
    pub rows: Vec<Row>,
    named: Resolved,
    /// By the name that `as` gave them.
    new: HashMap<String, Target>,
    /// The libraries whose collections have all been read.
    listed: HashSet<u32>,
    card_of: HashMap<Target, usize>,
    /// The latest row about each value, and the row that creates each new object.
    latest: HashMap<(Target, Property), usize>,
    made: HashMap<Target, usize>,
    extra_lines: HashMap<Target, Vec<usize>>,
    referrers: HashMap<String, IndexSet<(Target, String)>>,
    /// While a group is open: its objects as they were before it.
    open_group: Option<IndexMap<Target, Arc<Object>>>,
}

impl Job {
    pub fn new(host: Arc<dyn Host>, library: Snapshot) -> Self {
        let mut job = Self {
            host,
            now: library.clone(),
            library: library.clone(),
            referrers: HashMap::default(),
            cards: Vec::new(),
            groups: Vec::new(),
            rows: Vec::new(),
            named: Resolved::default(),
            new: HashMap::default(),
            listed: HashSet::default(),
            card_of: HashMap::default(),
            latest: HashMap::default(),
            made: HashMap::default(),
            extra_lines: HashMap::default(),
            open_group: None,
        };
        for object in library.objects() {
            object.known().for_each(|(property, _)| job.note_relation(&object.target, property));
        }
        job
    }

    /// Reads objects that only a change's own search has found.
    pub async fn load(&mut self, wants: &Wants) -> Result<()> {
        let read = self.host.read(wants).await?;
        self.library.fill_from(&read);
        self.now.fill_from(&read);
        Ok(())
    }

    /// Reads the collections that the items are in, since a merge or a move hands those on.
    pub async fn load_places(&mut self, items: impl IntoIterator<Item = &Target>) -> Result<()> {
        let mut wants = Wants::default();
        for item in items.into_iter().filter_map(|it| self.now.find(it)) {
            let places = item.collections().map(|key| item.target.collection(key));
            places.filter(|it| self.now.find(it).is_none()).for_each(|it| _ = wants.of(it));
        }
        if wants.is_empty() || !self.has_bridge() { Ok(()) } else { self.load(&wants).await }
    }

    /// Reads all of a library's collections, once, where the host can list them.
    pub async fn load_collections(&mut self, library: u32) -> Result<()> {
        if self.has_bridge() && self.listed.insert(library) {
            let all = Snapshot::from(Vec::from_iter(
                self.host.collections(library).await?.entries.into_iter().map(Arc::new),
            ));
            self.library.fill_from(&all);
            self.now.fill_from(&all);
        }
        Ok(())
    }

    pub fn has_bridge(&self) -> bool {
        self.host.about().has_bridge
    }

    pub fn target(&self, reference: &Reference) -> Result<Target> {
        match reference {
            Reference::Named(name) => self
                .named
                .get(name)
                .cloned()
                .unwrap_or_else(|| Err(Error::internal("a name was not resolved"))),
            Reference::New(..) if !self.has_bridge() => {
                Err(needs_bridge(text!("review-refer-what-same-proposal")))
            }
            Reference::New(kind, name) => {
                let made = self
                    .new
                    .get(name)
                    .filter(|it| it.item().is_some() == (*kind == Kind::Item))
                    .cloned();
                made.ok_or_else(|| {
                    let what = if *kind == Kind::Item { "item" } else { "collection" };
                    let message = format!("No earlier change creates the {what} new:{name:.60}.");
                    Error::invalid(
                        "invalid_reference",
                        message,
                        r#"Give that change "as": "NAME", and put it first."#,
                    )
                })
            }
        }
    }

    /// As the rows so far leave it.
    pub fn object(&self, reference: &Reference) -> Result<Arc<Object>> {
        self.now.object(&self.target(reference)?).cloned()
    }

    /// Likewise, and outside the trash.
    pub fn live(&self, reference: &Reference) -> Result<Arc<Object>> {
        let object = self.object(reference)?;
        self.expect_live(&object).map(|()| object)
    }

    pub fn expect_live(&self, object: &Object) -> Result<()> {
        if !self.now.is_in_trash(&object.target) {
            return Ok(());
        }
        let message = text!("review-trash", title = shorten(&Card::title_of(object)));
        Err(Error::invalid("invalid_target", message, text!("review-restore-first")))
    }

    /// The key of an object that `of` is to refer to, which must be in its library.
    pub fn key_for(&self, of: &Target, other: &Object) -> Result<String> {
        if of.library_id() == other.target.library_id() {
            return Ok(other.target.key().to_owned());
        }
        let message = text!("review-another-library", title = shorten(&Card::title_of(other)));
        Err(Error::invalid("invalid_target", message, text!("review-keep-change-within-one")))
    }

    /// The objects that have or had a relation to this URI, each with its predicate.
    pub fn referrers(&self, uri: &str) -> Vec<(Target, String)> {
        self.referrers.get(uri).into_iter().flatten().cloned().collect()
    }

    fn note_relation(&mut self, of: &Target, property: &Property) {
        if let Property::Relation { predicate, object } = property {
            self.referrers
                .entry(object.clone())
                .or_default()
                .insert((of.clone(), predicate.clone()));
        }
    }

    pub fn is_in_group(&self) -> bool {
        self.open_group.is_some()
    }

    /// Whether a ticked row adds a line to the item's Extra, or takes one out.
    pub fn has_extra_lines(&self, item: &Target) -> bool {
        self.extra_lines.get(item).into_iter().flatten().any(|&id| self.rows[id].ticked)
    }

    /// The latest row about a value.
    pub fn row_about(&self, target: &Target, property: &Property) -> Option<usize> {
        self.latest.get(&(target.clone(), property.clone())).copied()
    }

    /// An agent's own word on a value. It may not contradict an earlier one.
    pub fn set(&mut self, target: &Target, property: Property, value: Value) -> Result<()> {
        let earlier = self.row_about(target, &property).map(|id| &self.rows[id]);
        if let Some(earlier) = earlier.filter(|it| it.group.is_none() && self.open_group.is_none())
        {
            if earlier.holds_in(&value.clone().into()) {
                return Ok(());
            }
            let title = shorten(&self.cards[earlier.card].title);
            let message =
                text!("review-earlier-change-gives-another", label = property.label(), title);
            return Err(Error::invalid(
                "contradicting_changes",
                message,
                text!("review-keep-one-two"),
            ));
        }
        self.amend(target, property, value)
    }

    /// A value that builds on the earlier rows. It takes the place of the last, where they have one tick.
    pub fn amend(&mut self, target: &Target, property: Property, value: Value) -> Result<()> {
        if self.block_if_unreadable(target, || Edit::set(property.clone(), value.clone()))? {
            return Ok(());
        }
        if property != Property::Trash {
            self.expect_live(self.now.object(target)?)?;
        }
        self.put(target, property, value, true).map(drop)
    }

    /// An item that is too much for the host to show costs only its own rows.
    pub fn block_if_unreadable(
        &mut self,
        target: &Target,
        edit: impl FnOnce() -> Edit,
    ) -> Result<bool> {
        let Some(error) = self.now.object(target).err().filter(|it| it.code == "item_unreadable")
        else {
            return Ok(false);
        };
        let mut row = Row::new(
            self.card(Card { target: Some(target.clone()), ..Card::titled(target.key()) }),
            edit(),
        );
        row.end(RowStatus::Blocked, error);
        self.push(row).map(|_| true)
    }

    /// For an object that may be in the trash. With `fold`, it is as [`Self::amend`]. Answers the
    /// row, unless it is one of a group's that would change nothing.
    pub fn put(
        &mut self,
        target: &Target,
        property: Property,
        value: Value,
        fold: bool,
    ) -> Result<Option<usize>> {
        // Only borrowed: an object that is still shared when it changes is copied whole, for each row.
        let object = self.now.object(target)?;
        let (before, group) = (
            object.get(&property).clone(),
            self.open_group.as_ref().map(|_| self.groups.len() - 1),
        );
        if group.is_some() && property.holds(&value, &before) {
            return Ok(None);
        }
        check_target(&self.now, object, &property, &value)?;
        let card = self.card_of.get(target).copied().ok_or_else(|| Card::of(object, &self.now));
        let mut row = Row::new(0, Edit::set(property.clone(), value.clone()));
        self.host.check(card.as_ref().map_or_else(|new| new, |&at| &self.cards[at]), &row.edit)?;
        if !property.holds(&value, &before) {
            self.change_object(target, &property, &value)?;
        }
        // A merge hands on memberships in trashed collections too, in case those are restored.
        let is_trashed = match &property {
            Property::Trash => false,
            Property::Collection { key } if self.now.is_in_trash(&target.collection(key)) => true,
            _ => self.now.is_in_trash(target),
        };
        (row.group, row.despite_trash) = (group, is_trashed);
        let earlier = self.row_about(target, &property);
        let fold = fold
            && !(property == Property::field("extra") && self.extra_lines.contains_key(target));
        let id = match earlier.filter(|&id| {
            fold && self.rows[id].group == group && self.rows[id].status != RowStatus::Blocked
        }) {
            Some(id) => {
                let folded = &mut self.rows[id];
                folded.edit = row.edit;
                folded.offer(folded.before.clone());
                id
            }
            None => {
                row.card = card.unwrap_or_else(|new| self.card(new));
                row.needs.extend(earlier);
                row.offer(before.clone());
                self.latest.insert((target.clone(), property.clone()), self.rows.len());
                // Extra as a whole was shown with the lines that earlier rows add.
                match &property {
                    Property::ExtraLine { .. } => {
                        self.extra_lines.entry(target.clone()).or_default().push(self.rows.len())
                    }
                    Property::Field { name } if name == "extra" => {
                        row.needs.extend(self.extra_lines.remove(target).unwrap_or_default())
                    }
                    _ => {}
                }
                self.push(row)?
            }
        };
        self.link(id, target, &property, before.known(), &value);
        Ok(Some(id))
    }

    fn change_object(&mut self, target: &Target, property: &Property, value: &Value) -> Result<()> {
        let object = self.now.object(target)?;
        if let Some(group) = &mut self.open_group {
            group.entry(object.target.clone()).or_insert(object.clone());
        } else if !self.host.schema().fits(object.item_type(), property, value)
            || (matches!(property, Property::Collection { .. }) && object.parent().is_some())
        {
            let mut after = (**object).clone();
            after.set(property, value.clone());
            check_object(self.host.schema(), Some(object), &after)?;
        }
        self.note_relation(target, property);
        self.now.set(target, property, value.clone());
        Ok(())
    }

    /// Notes on a row the names of what it mentions, the rows that it needs, and what a removal takes along.
    fn link(
        &mut self,
        id: usize,
        target: &Target,
        property: &Property,
        old: Option<&Value>,
        value: &Value,
    ) {
        self.mention(id, target, property, old.unwrap_or(&Value::Absent));
        self.mention(id, target, property, value);
        let lineage: Vec<_> = self.now.lineage(target).map(|it| it.target.clone()).collect();
        self.depend_on(id, &lineage);
        // Its type says which fields and roles it has, and its parent whether it can be in a collection.
        let decisive = match property {
            Property::Field { .. } | Property::Creators => Some(Property::ItemType),
            Property::ExtraLine { .. } => Some(Property::field("extra")),
            Property::Collection { .. } => Some(Property::Parent),
            _ => None,
        };
        let decisive = decisive.and_then(|it| self.row_about(target, &it));
        let row = &mut self.rows[id];
        row.needs.extend(decisive);
        if row.trashes() && row.status == RowStatus::Open {
            row.footprint = Some(Footprint::of(&self.library, target));
            if let Some(along) =
                self.now.descendants_in_words(target).filter(|_| target.item().is_some())
            {
                row.warn(Flag::TakesChildren, text!("caution-takes-along", along));
            }
        }
        self.tidy_needs(id);
    }

    fn mention(&mut self, id: usize, of: &Target, property: &Property, value: &Value) {
        let other = match property {
            Property::Collection { key } => of.collection(key),
            Property::Parent if !value.is_absent() => of.sibling(value.as_str()),
            Property::Relation { object, .. } => {
                of.sibling(object.rsplit('/').next().unwrap_or_default())
            }
            _ => return,
        };
        // A collection goes by its path.
        let path =
            self.now.lineage(&other).take(if other.item().is_some() { 1 } else { usize::MAX });
        let mut path: Vec<_> =
            path.filter(|it| !it.title.is_empty()).map(|it| it.target.clone()).collect();
        path.reverse();
        let name = |it: &Target| {
            self.now.find(it).map(|it| {
                if it.target.item().is_some() {
                    Card::title_of(it).into()
                } else {
                    it.get(&Property::Name).as_str().to_owned()
                }
            })
        };
        if !path.is_empty() {
            let name = path.iter().filter_map(name).collect::<Vec<String>>().join(" / ");
            self.rows[id].names.insert(other.key().to_owned(), name);
        }
        self.depend_on(id, &[other]);
    }

    /// The row needs whatever creates or restores these objects.
    fn depend_on(&mut self, id: usize, objects: &[Target]) {
        for target in objects {
            let restored =
                self.row_about(target, &Property::Trash).filter(|&it| !self.rows[it].trashes());
            self.rows[id].needs.extend(self.made.get(target).copied().into_iter().chain(restored));
        }
    }

    fn tidy_needs(&mut self, id: usize) {
        let (mut needs, group) = (std::mem::take(&mut self.rows[id].needs), self.rows[id].group);
        needs.retain(|&it| {
            it < id
                && self.rows[it].status == RowStatus::Open
                && (group.is_none() || self.rows[it].group != group)
        });
        needs.sort_unstable();
        needs.dedup();
        self.rows[id].needs = needs;
    }

    /// The card of an object is shared by all of its rows.
    pub fn card(&mut self, card: Card) -> usize {
        let next = self.cards.len();
        let index =
            card.target.clone().map_or(next, |target| *self.card_of.entry(target).or_insert(next));
        if index == next {
            self.cards.push(card);
        }
        index
    }

    pub fn push(&mut self, row: Row) -> Result<usize> {
        if self.rows.len() == MAX_ROWS {
            return Err(too_many_rows());
        }
        self.rows.push(row);
        Ok(self.rows.len() - 1)
    }

    /// The rows that `expand` makes have one tick. `what` completes "cannot …", for a host that has no transactions.
    pub fn group(
        &mut self,
        group: Group,
        what: Text,
        expand: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.has_bridge() {
            return Err(needs_bridge(what));
        }
        let first = self.rows.len();
        self.groups.push(group);
        self.open_group = Some(IndexMap::default());
        let expanded = expand(self);
        let touched = self.open_group.take().unwrap_or_default();
        if self.rows.len() == first {
            self.groups.pop();
        }
        expanded?;
        touched.iter().try_for_each(|(target, before)| {
            check_object(self.host.schema(), Some(before), self.now.object(target)?)
        })
    }

    /// Says that a change which needs no row is so already.
    pub fn already_so(&mut self, target: &Target, property: Property) -> Result<()> {
        let object = self.now.object(target)?.clone();
        let value = object.get(&property).known().cloned().unwrap_or_default();
        let mut row =
            Row::new(self.card(Card::of(&object, &self.now)), Edit::set(property, value.clone()));
        row.offer(value.into());
        row.despite_trash = true;
        self.push(row).map(drop)
    }
}

pub fn too_many_rows() -> Error {
    Error::invalid(
        "too_many_rows",
        text!("review-proposal-holds-rows-most", n = MAX_ROWS),
        text!("review-split-job-into-several"),
    )
}
