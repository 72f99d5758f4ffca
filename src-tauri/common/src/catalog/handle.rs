//! The kinds of id that operations take and give. One kind never stands in for another.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "HandleKind")]
pub enum Handle {
    Item,
    Note,
    Collection,
    Paper,
    PayloadType,
    Topic,
    File,
    Product,
    Asset,
    Workflow,
    Backend,
    Submission,
    Queue,
    WorkflowRun,
    SkillRun,
    Event,
    Permission,
    AgentRun,
    AgentRequest,
    Operation,
}

impl Handle {
    pub const ALL: [Self; 20] = [
        Self::Item,
        Self::Note,
        Self::Collection,
        Self::Paper,
        Self::PayloadType,
        Self::Topic,
        Self::File,
        Self::Product,
        Self::Asset,
        Self::Workflow,
        Self::Backend,
        Self::Submission,
        Self::Queue,
        Self::WorkflowRun,
        Self::SkillRun,
        Self::Event,
        Self::Permission,
        Self::AgentRun,
        Self::AgentRequest,
        Self::Operation,
    ];

    /// The JSON key that carries it. References have other spellings too, such as `key` and `id`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Item => "itemRef",
            Self::Note => "noteRef",
            Self::Collection => "collectionKey",
            Self::Paper => "paper_ref",
            Self::PayloadType => "payloadType",
            Self::Topic => "topicId",
            Self::File => "fileId",
            Self::Product => "productId",
            Self::Asset => "assetId",
            Self::Workflow => "workflowId",
            Self::Backend => "backendId",
            Self::Submission => "submissionId",
            Self::Queue => "queueId",
            Self::WorkflowRun => "workflowRunId",
            Self::SkillRun => "skillRunId",
            Self::Event => "eventId",
            Self::Permission => "permissionRequestId",
            Self::AgentRun => "agentRunId",
            Self::AgentRequest => "agentRequestId",
            Self::Operation => "operationId",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|handle| handle.key() == key)
    }

    /// Whether it names something in the library, rather than a record that the host issued.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Item | Self::Note | Self::Collection | Self::Paper)
    }
}
