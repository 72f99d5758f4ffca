//! What an operation is for, beyond its effect on the library. Tasks, evidence and cards go by this.

/// The part that an operation plays in a task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// Has Zotero run a workflow on the input's `selection`.
    SubmitsWorkflow,
    /// Has Zotero write the results of the handoff `agentRunId`.
    AppliesResults,
    /// Lets a run that had stopped go on.
    ResumesRun,
    PreparesHandoff,
    /// Makes a file that the agent is meant to download.
    Exports,
    Uploads,
    Downloads,
    /// Only the plugin's debug builds have it. A held one can change or erase anything.
    Debug,
    /// Tells of the Bridge and its settings, and nothing of the library.
    DescribesBridge,
}

/// What a read shows the agent, as a researcher would name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    /// Its summary says what.
    Other,
    /// The best matches, of which the first may be all that is wanted.
    Search,
    Items,
    /// Items with all their fields.
    Records,
    /// Excerpts of an item's notes.
    Notes,
    /// The text of one note, or data in it.
    Note,
    Attachments,
    Highlights,
    /// The pages of a file.
    FullText,
    Citations,
    Collections,
    Tags,
    Duplicates,
    /// Any other list of what the library holds.
    Inventory,
    Workflow,
    WorkflowCheck,
}

impl Role {
    /// Carrel follows such a run, and compares its items before and after.
    pub fn starts_run(self) -> bool {
        matches!(self, Self::SubmitsWorkflow | Self::AppliesResults)
    }

    /// Zotero then changes the library with no further review.
    pub fn writes_inside_zotero(self) -> bool {
        self.starts_run() || self == Self::ResumesRun
    }

    /// Whether a task keeps the answer.
    pub fn is_evidence(self) -> bool {
        self != Self::DescribesBridge
    }

    /// Whether it carries a file's bytes rather than JSON.
    pub fn carries_file(self) -> bool {
        matches!(self, Self::Uploads | Self::Downloads)
    }
}

impl Shows {
    /// Whether one page of it proves nothing, so that a task has to read on to the end.
    pub fn needs_all_pages(self) -> bool {
        use Shows::*;
        matches!(
            self,
            Items
                | Notes
                | Note
                | Attachments
                | Highlights
                | Collections
                | Tags
                | Duplicates
                | Inventory
        )
    }
}
