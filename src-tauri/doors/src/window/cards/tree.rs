//! The collections that a proposal changes, as the tree that they are part of afterwards.

use std::collections::HashMap;

use carrel_common::api::RowStatus;
use carrel_model::{Edit, Property, Proposal, Row, Target};
use serde::Serialize;
use ts_rs::TS;

/// The rows below the tree show the rest.
const MAX_BRANCHES: usize = 200;
/// Between the names of a path, as cards and rows have it.
const SEPARATOR: &str = " / ";

#[derive(Debug, Serialize, TS)]
pub struct TreeView {
    /// From top to bottom.
    pub branches: Vec<Branch>,
    pub omitted: usize,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    pub name: String,
    pub depth: usize,
    /// Those that create, rename, move, trash or restore it.
    pub rows: Vec<usize>,
    pub is_new: bool,
    pub old_name: Option<String>,
    /// The path of its old parent, which is empty for the top.
    pub old_place: Option<String>,
    pub trashed: Option<bool>,
    /// How many items are put in it, and taken out.
    pub added: usize,
    pub removed: usize,
}

/// Rows name collections by their paths, each as the rows above it leave them. So the tree is grown
/// row by row.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    by_key: HashMap<Target, usize>,
    by_name: HashMap<Node, usize>,
    branches: Vec<Branch>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    library: u32,
    parent: Option<usize>,
    name: String,
}

pub fn has_tree(proposal: &Proposal) -> bool {
    proposal.rows.iter().any(|row| is_change(row) && collection_of(proposal, row).is_some())
}

fn is_change(row: &Row) -> bool {
    !matches!(row.status, RowStatus::Unchanged | RowStatus::Blocked)
}

fn collection_of(proposal: &Proposal, row: &Row) -> Option<Target> {
    proposal.target(row).filter(|it| matches!(it, Target::Collection(_)))
}

pub fn tree(proposal: &Proposal) -> TreeView {
    let mut tree = Tree::default();
    for (id, row) in proposal.rows.iter().enumerate().filter(|(_, row)| is_change(row)) {
        match collection_of(proposal, row) {
            Some(collection) => tree.change(proposal, id, collection),
            None => tree.file(proposal, row),
        }
    }
    let mut branches = tree.in_order();
    let omitted = branches.len().saturating_sub(MAX_BRANCHES);
    branches.truncate(MAX_BRANCHES);
    TreeView { branches, omitted }
}

impl Tree {
    fn add(&mut self, node: Node) -> usize {
        self.branches.push(Branch { name: node.name.clone(), ..Branch::default() });
        self.by_name.insert(node.clone(), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// `None` for the top.
    fn at(&mut self, library: u32, path: &str) -> Option<usize> {
        path.split(SEPARATOR).filter(|it| !it.is_empty()).fold(None, |parent, name| {
            let node = Node { library, parent, name: name.to_owned() };
            Some(self.by_name.get(&node).copied().unwrap_or_else(|| self.add(node)))
        })
    }

    fn mentioned(&mut self, row: &Row, collection: Target) -> Option<usize> {
        let known = self.by_key.get(&collection).copied();
        known.or_else(|| self.at(collection.library_id(), row.names.get(collection.key())?))
    }

    fn change(&mut self, proposal: &Proposal, id: usize, collection: Target) {
        let (row, library) = (&proposal.rows[id], collection.library_id());
        let (card, (property, value)) = (proposal.card(row), row.edit.shown());
        let at = self.by_key.get(&collection).copied().unwrap_or_else(|| {
            let node = Node {
                library,
                parent: self.at(library, &card.byline),
                name: card.title.to_string(),
            };
            let known = self.by_name.get(&node).copied().filter(|_| !row.edit.creates());
            known.unwrap_or_else(|| self.add(node))
        });
        self.by_key.insert(collection.clone(), at);
        let mut node = self.nodes[at].clone();
        self.branches[at].rows.push(id);
        match property {
            Property::Name => {
                // Later rows know it by the agent's name for it.
                node.name = row.proposed().shown().1.stored();
                let branch = &mut self.branches[at];
                let old = std::mem::replace(&mut branch.name, value.stored());
                branch.is_new |= row.edit.creates();
                branch.old_name = branch.old_name.take().or(Some(old)).filter(|_| !branch.is_new);
            }
            Property::Parent => {
                self.branches[at].old_place.get_or_insert_with(|| card.byline.to_string());
                node.parent = self.mentioned(row, collection.sibling(value.as_str()));
            }
            _ => self.branches[at].trashed = Some(row.trashes()),
        }
        self.by_name.remove(&self.nodes[at]);
        self.by_name.insert(node.clone(), at);
        self.nodes[at] = node;
    }

    fn file(&mut self, proposal: &Proposal, row: &Row) {
        let Some(item) = proposal.target(row).filter(|_| row.ticked) else { return };
        let values = match &row.edit {
            Edit::Create(draft) => Vec::from_iter(&draft.values),
            Edit::Set { property, value } => vec![(property, value)],
            Edit::Ingest { .. } | Edit::Operation(_) => Vec::new(),
        };
        for (property, value) in values {
            if let Property::Collection { key } = property
                && let Some(at) = self.mentioned(row, item.collection(key))
            {
                let branch = &mut self.branches[at];
                *(if value.is_absent() { &mut branch.removed } else { &mut branch.added }) += 1;
            }
        }
    }

    /// Each below its parent, and by name among its siblings.
    fn in_order(self) -> Vec<Branch> {
        let mut below = HashMap::<Option<usize>, Vec<usize>>::new();
        let mut all = Vec::from_iter(0..self.nodes.len());
        all.sort_by_cached_key(|&at| {
            (self.nodes[at].library, self.branches[at].name.to_lowercase())
        });
        all.into_iter()
            .rev()
            .for_each(|at| below.entry(self.nodes[at].parent).or_default().push(at));
        let mut take =
            |parent, depth| below.remove(&parent).into_iter().flatten().map(move |at| (at, depth));
        let (mut waiting, mut ordered) = (Vec::from_iter(take(None, 0)), Vec::new());
        while let Some((at, depth)) = waiting.pop() {
            ordered.push(Branch { depth, ..self.branches[at].clone() });
            waiting.extend(take(Some(at), depth + 1));
        }
        ordered
    }
}
