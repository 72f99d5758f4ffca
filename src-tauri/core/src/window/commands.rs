//! Everything that the window can ask of the desk. Approval exists here and nowhere else.

use std::sync::Arc;

use carrel_common::{Error, Result};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::{Shell, views::*};
use crate::Desk;

/// Declares each command once: its arguments, its answer, and the call that serves it.
macro_rules! commands {
    ($desk:ident, $shell:ident; $($(#[$doc:meta])* $name:ident { $($arg:ident: $ty:ty),* } -> $answer:ty = $body:expr;)*) => {
        #[derive(Deserialize, TS)]
        #[serde(tag = "command")]
        pub enum Command {
            $($(#[$doc])* $name { $($arg: $ty),* },)*
        }

        /// The answer to each command, by its name.
        #[derive(TS)]
        #[allow(non_snake_case)]
        pub struct Answers {
            $(pub $name: $answer,)*
        }

        impl Command {
            pub async fn run(self, $desk: &Arc<Desk>, $shell: &impl Shell) -> Result<Value> {
                match self {
                    $(Self::$name { $($arg),* } => {
                        let answer: Result<$answer> = $body;
                        serde_json::to_value(answer?).map_err(Error::internal)
                    })*
                }
            }
        }
    };
}

commands! { desk, shell;
    Overview {} -> Overview = desk.overview();
    Proposal { id: String } -> ProposalView = desk.proposal_view(&id);
    /// At most 200 at a time. With `source`, notes come as a text diff of their HTML.
    Rows { id: String, rows: Vec<usize>, source: bool } -> Vec<RowView> = desk.row_views(&id, &rows, source);
    /// Reads the old values of a pending proposal again, unless that was done moments ago.
    Refresh { id: String } -> () = desk.refresh(&id).await;
    Tick { id: String, rows: Vec<usize>, ticked: bool } -> ProposalView =
        desk.tick(&id, &rows, ticked).and_then(|()| desk.proposal_view(&id));
    /// A null value goes back to the agent's.
    Edit { id: String, row: usize, value: Option<String> } -> ProposalView =
        desk.edit(&id, row, value).await.and_then(|()| desk.proposal_view(&id));
    /// Returns at once; events follow. `feedback` tells the agent why rows were declined or edited.
    Apply { proposals: Vec<Reviewed>, feedback: Option<String> } -> () = desk.apply(&proposals, feedback);
    Reject { id: String, feedback: Option<String> } -> () = desk.reject(&id, feedback);
    /// Makes a rejected proposal pending again.
    Reopen { id: String } -> () = desk.reopen(&id);
    /// Sends no further call, or takes a waiting proposal out of the queue.
    Stop { id: String } -> () = desk.stop(&id);
    /// The researcher confirms that Zotero shows no prompt, so an uncertain proposal can settle.
    ConfirmNoPrompt { id: String } -> () = desk.confirm_no_prompt(&id).await;
    /// Answers the id of a new proposal that offers the unwritten rows again.
    ReviewAgain { id: String } -> String = desk.review_again(&id).await;
    /// Answers the id of a new proposal. `id` names a proposal or a task; no `rows` means all.
    Undo { id: String, rows: Vec<usize> } -> String = desk.undo(None, &id, &rows).await;
    History { query: HistoryQuery } -> HistoryPage = desk.history(&query);
    /// Selects the item `LIBRARY:KEY` in Zotero.
    ShowInZotero { item: String } -> () = desk.show_in_zotero(&item, shell).await;

    Connections {} -> ConnectionsView = desk.connections_view();
    /// Asks Zotero afresh. The outcome is in the connection's state.
    CheckConnection { id: String } -> ConnectionView = desk.check_connection(&id, false).await;
    /// Likewise, at the researcher's request: a keyring that refused before is asked again.
    TestConnection { id: String } -> ConnectionView = desk.check_connection(&id, true).await;
    /// Saves it, and makes a new one the active one.
    SaveConnection { form: ConnectionForm } -> ConnectionView = desk.save_connection(form).await;
    UseConnection { id: String } -> () = desk.use_connection(&id);
    RemoveConnection { id: String } -> () = desk.remove_connection(&id).await;
    InstallWorkflow { id: String } -> ConnectionView = desk.install_workflow(&id, shell).await;
    RemoveWorkflow { id: String } -> ConnectionView = desk.remove_workflow(&id).await;
}
