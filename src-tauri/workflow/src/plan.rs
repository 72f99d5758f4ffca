//! A plan, and the signed request that carries it. `hook/plan.mjs` reads the same format.

use carrel_common::{Error, Result};
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{ID, Package, Receipt, VERSION};

/// The most that one plan's rows may weigh: the Bridge's 1 MiB, less room for the rest of the body.
pub const MAX_ROW_BYTES: usize = (1 << 20) - 512;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// Any text, new for each attempt and unique among all ledgers that share the package.
    pub id: String,
    pub rows: Vec<PlanRow>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlanRow {
    pub library_id: u32,
    pub key: String,
    pub change: Change,
    pub expect: Expect,
    /// Empty means absent.
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// A field, by the item type's own name for it.
    Field { name: String },
    /// Appends the value to Extra, unless it is a line there. The row reads as the whole of Extra.
    ExtraLine,
    /// The value is the tag's name. A tag that the item already has keeps its type.
    Tag { name: String, automatic: bool },
    /// The value is the collection's key.
    Membership { collection_key: String },
    /// The value is the note's HTML.
    Note,
    /// The value is the HTML of a note to create under the item.
    NewNote,
    /// The value is `trashed`.
    Trash,
}

/// What the row must read as, before any row of the plan is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expect {
    Whole(String),
    /// For a value that the Bridge cut.
    Prefix(String),
    Anything,
}

impl PlanRow {
    /// An upper bound of the bytes that this row adds to the request.
    pub fn wire_size(&self) -> usize {
        // The plan travels as text inside JSON, so it is escaped twice. The quotes pay for a comma.
        Value::from(self.wire().to_string()).to_string().len()
    }

    fn wire(&self) -> Value {
        let (kind, name) = match &self.change {
            Change::Field { name } => ("field", name.as_str()),
            Change::ExtraLine => ("extraLine", ""),
            Change::Tag { name, automatic: false } => ("tag", name.as_str()),
            Change::Tag { name, automatic: true } => ("automaticTag", name.as_str()),
            Change::Membership { collection_key } => ("membership", collection_key.as_str()),
            Change::Note => ("note", ""),
            Change::NewNote => ("newNote", ""),
            Change::Trash => ("trash", ""),
        };
        let (expected, whole) = match &self.expect {
            Expect::Whole(text) => (text.as_str(), true),
            Expect::Prefix(text) => (text.as_str(), false),
            Expect::Anything => ("", false),
        };
        json!([self.library_id, self.key, kind, name, self.value, expected, whole])
    }
}

/// A plan's id as the hook sees it: of one length, and safe as a file name.
pub(crate) fn run_name(plan_id: &str) -> String {
    hex::encode(Sha256::digest(plan_id))
}

impl Package {
    /// The body for `POST /workflows/submit`. The hook accepts it for an hour from now.
    pub fn submit_body(&self, plan: &Plan) -> Result<Value> {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.key()?).map_err(Error::internal)?;
        self.admit(plan)?;
        let text = json!({
            "id": run_name(&plan.id),
            "version": VERSION,
            "signedAt": Timestamp::now().as_millisecond(),
            "rows": plan.rows.iter().map(PlanRow::wire).collect::<Value>(),
        })
        .to_string();
        mac.update(text.as_bytes());
        let signature = hex::encode(mac.finalize().into_bytes());
        Ok(json!({
            "workflowId": ID,
            "selection": {"kind": "none"},
            "workflowOptions": {"plan": text, "signature": signature},
        }))
    }

    fn admit(&self, plan: &Plan) -> Result<()> {
        let size: usize = plan.rows.iter().map(PlanRow::wire_size).sum();
        if size > MAX_ROW_BYTES {
            return Err(Error::invalid(
                "plan_too_large",
                format!("These changes take {size} bytes, and one run carries {MAX_ROW_BYTES}."),
                "Apply fewer or shorter changes at a time.",
            ));
        }
        // A signature must never be newer than its claim, or it could outlive the claim's pruning.
        if self.receipt(&plan.id)? != Receipt::None {
            return Err(Error::invalid(
                "plan_already_used",
                format!("The plan {} has already been run or revoked.", plan.id),
                "Give each attempt an id of its own.",
            ));
        }
        Ok(())
    }
}
