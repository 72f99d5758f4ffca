//! Some of a library's objects at one moment. A copy can be edited, to see what edits would lead to.

use std::{iter, sync::Arc};

use carrel_common::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{
    Object, Property, Reading, Target, Value,
    maps::{HashMap, IndexMap},
};

/// Deeper than any tree of collections that people keep.
const MAX_DEPTH: usize = 1_000;

/// Cheap to clone: copies share the objects that neither has edited.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<Object>>", into = "Vec<Arc<Object>>")]
pub struct Snapshot {
    objects: IndexMap<Target, Arc<Object>>,
    /// Why the host could not show an object that may well exist.
    problems: HashMap<Target, Error>,
}

impl Snapshot {
    pub fn insert(&mut self, object: impl Into<Arc<Object>>) {
        let object = object.into();
        self.objects.insert(object.target.clone(), object);
    }

    pub fn fail(&mut self, target: Target, problem: Error) {
        self.problems.insert(target, problem);
    }

    /// Takes in the objects that it does not have yet.
    pub fn fill_from(&mut self, other: &Self) {
        for (target, object) in &other.objects {
            self.objects.entry(target.clone()).or_insert_with(|| object.clone());
        }
        self.problems.extend(other.problems.clone());
    }

    pub fn find(&self, target: &Target) -> Option<&Arc<Object>> {
        self.objects.get(target)
    }

    pub fn object(&self, target: &Target) -> Result<&Arc<Object>> {
        let why = || self.problems.get(target).cloned().unwrap_or_else(|| target.not_found());
        self.find(target).ok_or_else(why)
    }

    /// For a host that adds to what it has read.
    pub fn find_mut(&mut self, target: &Target) -> Option<&mut Object> {
        self.objects.get_mut(target).map(Arc::make_mut)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.objects.values()
    }

    pub fn get(&self, target: &Target, property: &Property) -> Result<&Reading> {
        Ok(self.object(target)?.get(property))
    }

    /// Does nothing to an object that it lacks.
    pub fn set(&mut self, target: &Target, property: &Property, value: Value) {
        let Some(object) = self.find_mut(target) else { return };
        let old_parent = object.parent();
        object.set(property, value);
        if *property == Property::Parent {
            let new_parent = object.parent();
            self.change_children(old_parent, |all| all.retain(|child| child != target));
            self.change_children(new_parent, |all| all.push(target.clone()));
        }
    }

    /// Adds a new object, also to its parent's children.
    pub fn create(&mut self, object: Object) {
        self.change_children(object.parent(), |all| all.push(object.target.clone()));
        self.insert(object);
    }

    fn change_children(&mut self, parent: Option<Target>, change: impl FnOnce(&mut Vec<Target>)) {
        let parent = parent.and_then(|parent| self.find_mut(&parent));
        parent.and_then(|it| it.children.as_mut()).map(change);
    }

    /// The object, then its parent, and so on.
    pub fn lineage<'a>(
        &'a self,
        target: &Target,
    ) -> impl Iterator<Item = &'a Arc<Object>> + use<'a> {
        iter::successors(self.find(target), |it| self.find(&it.parent()?)).take(MAX_DEPTH)
    }

    /// Whether it, or an item that it belongs to, is known to be in the trash.
    pub fn is_in_trash(&self, target: &Target) -> bool {
        self.lineage(target).any(|it| it.is_trashed())
    }

    /// Those that were read, trashed ones too.
    pub fn children<'a>(&'a self, of: &Target) -> impl Iterator<Item = &'a Arc<Object>> + use<'a> {
        let listed = self.find(of).and_then(|it| it.children.as_ref()).into_iter().flatten();
        listed.filter_map(|child| self.find(child))
    }

    /// The object and its descendants outside the trash, each before its children. One that is not
    /// `wanted` is left out with all below it.
    pub fn family(&self, root: &Target, wanted: impl Fn(&Object) -> bool) -> Vec<&Arc<Object>> {
        let (mut all, mut next) = (Vec::from_iter(self.find(root)), 0);
        while let Some(parent) = all.get(next).map(|it| &it.target) {
            all.extend(
                self.children(parent)
                    .filter(|it| !it.is_trashed() && it.target != *root && wanted(it)),
            );
            next += 1;
        }
        all
    }
}

impl From<Vec<Arc<Object>>> for Snapshot {
    fn from(objects: Vec<Arc<Object>>) -> Self {
        let mut snapshot = Self::default();
        objects.into_iter().for_each(|object| snapshot.insert(object));
        snapshot
    }
}

impl From<Snapshot> for Vec<Arc<Object>> {
    fn from(snapshot: Snapshot) -> Self {
        snapshot.objects.into_values().collect()
    }
}
