//! A mutation that has been checked: its preview, and the saves that carry it out.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::refs::Target;
use super::shapes;
use crate::fault::Save;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;

/// One save. The last of a plan returns the `result`.
type Action = Box<dyn FnOnce(&mut Zotero, Save) -> Result<Value, Thrown> + Send>;

pub struct Plan {
    /// `targetRefs`, `summary` and perhaps `collection`, from before the write.
    pub preview: Value,
    pub actions: VecDeque<Action>,
}

impl Plan {
    pub fn new(zotero: &Zotero, targets: &[Target], summary: String) -> Result<Self, Thrown> {
        let targets = targets.iter().map(|target| shapes::summary(zotero, target.item()));
        let targets = targets.collect::<Result<Value, _>>()?;
        Ok(Self {
            preview: json!({"targetRefs": targets, "summary": summary}),
            actions: VecDeque::new(),
        })
    }

    pub fn naming(mut self, collection: Option<Value>) -> Self {
        self.preview = js::defined(js::merge(self.preview, json!({"collection": collection})));
        self
    }

    pub fn then(
        mut self,
        action: impl FnOnce(&mut Zotero, Save) -> Result<Value, Thrown> + Send + 'static,
    ) -> Self {
        self.actions.push_back(Box::new(action));
        self
    }

    /// One save for each target and no rollback. `method` is what an impostor turns out to lack.
    pub fn for_each(
        mut self,
        targets: &[Target],
        method: &'static str,
        change: impl Fn(&mut Zotero, u64, Save) -> Result<(), Thrown> + Clone + Send + 'static,
    ) -> Self {
        let ids: Vec<_> = targets.iter().map(Target::id).collect();
        let collection = self.preview.get("collection").map(|collection| json!([collection]));
        for id in ids.clone() {
            let (change, ids, collection) = (change.clone(), ids.clone(), collection.clone());
            self = self.then(move |zotero, save| {
                change(zotero, id.ok_or(format!("item.{method} is not a function"))?, save)?;
                if save.target < ids.len() {
                    return Ok(Value::Null);
                }
                let items = ids.iter().flatten().map(|id| shapes::summary_of_id(zotero, *id));
                let items = items.collect::<Result<Value, _>>()?;
                Ok(js::defined(json!({"items": items, "collections": collection})))
            });
        }
        self
    }
}
