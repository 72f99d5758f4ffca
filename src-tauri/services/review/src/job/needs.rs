//! What a proposal's changes refer to, gathered while they are parsed and then read in one go.

use std::sync::Arc;

use carrel_common::Result;
use carrel_hosts::{Host, Kind, Name, Want, Wants, resolve};
use carrel_model::{Property, Target};
use serde_json::Value;

use super::Job;

/// An object as a change names it.
#[derive(Debug, Clone, PartialEq)]
pub enum Reference {
    Named(Name),
    /// `new:NAME`, for what an earlier change creates.
    New(Kind, String),
}

#[derive(Default)]
pub struct Needs {
    objects: Vec<(Name, Want)>,
    /// Each collection with the items whose membership in it is wanted.
    members: Vec<(Name, Vec<Name>)>,
    libraries: Vec<u32>,
}

impl Reference {
    pub fn parse(kind: Kind, value: &Value, library: u32) -> Result<Self> {
        match value.as_str().and_then(|text| text.trim().strip_prefix("new:")) {
            Some(name) => Ok(Self::New(kind, name.trim().to_owned())),
            None => Name::parse_in(kind, value, library).map(Self::Named),
        }
    }

    fn name(&self) -> Option<Name> {
        if let Self::Named(name) = self { Some(name.clone()) } else { None }
    }
}

impl Needs {
    pub fn object(&mut self, reference: &Reference, want: &Want) {
        self.objects.extend(reference.name().map(|name| (name, want.clone())));
    }

    pub fn members(&mut self, collection: &Reference, items: &[Reference]) {
        self.members.extend(
            collection.name().map(|it| (it, items.iter().filter_map(Reference::name).collect())),
        );
    }

    pub fn library(&mut self, id: u32) {
        self.libraries.push(id);
    }

    pub async fn read(self, host: Arc<dyn Host>) -> Result<Job> {
        let named =
            resolve(&*host, self.objects.iter().map(|(name, _)| name.clone()).collect()).await?;
        let (mut wants, target) = (Wants::default(), |name: &Name| named.get(name)?.clone().ok());
        for (target, more) in
            self.objects.into_iter().filter_map(|(name, want)| Some((target(&name)?, want)))
        {
            wants.add(target, more).with(Property::Trash);
        }
        for (collection, items) in
            self.members.iter().filter_map(|(it, items)| Some((target(it)?, items)))
        {
            for item in items
                .iter()
                .filter_map(target)
                .filter(|it| it.library_id() == collection.library_id())
            {
                wants.of(item).with(Property::collection(collection.key()));
            }
        }
        self.libraries.into_iter().for_each(|id| _ = wants.of(Target::Library(id)));
        let library = host.read(&wants).await?;
        let mut job = Job { named, ..Job::new(host, library) };
        let movable = Vec::from_iter(wants.iter().filter(|(_, want)| want.family).map(|it| it.0));
        job.load_places(movable).await.map(|()| job)
    }
}
