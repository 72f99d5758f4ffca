//! Everything that the window can ask of the desk. Approval exists here and nowhere else.

use std::sync::Arc;

use carrel_common::{Error, Result};
use carrel_router::Journey;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::{
    Shell,
    setup::{AgentView, Guide, SetupChange},
    tasks::{TaskPage, TaskView},
    translate::Translator,
    views::*,
};
use crate::{
    Desk,
    desk::blocking,
    evidence::{
        BundleView, Comparison, Disclosure, Keys, OpenedBundle, Preview, RecordedChanges,
        SavedBundle,
    },
    files::{Products, SavedFile, TaskFiles},
    language::Language,
    tasks::DiskUse,
};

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
                let translator = Translator { desk: $desk, language: $shell.language() };
                match self {
                    $(Self::$name { $($arg),* } => {
                        let answer: Result<$answer> = $body;
                        let answer = translator.answer(answer);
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
    Rows { id: String, rows: Vec<usize>, source: bool } -> Vec<RowView> = desk.row_views(&id, &rows, source, shell.language());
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
    History { query: HistoryQuery } -> HistoryPage = desk.history(query, shell.language());
    /// Selects the item `LIBRARY:KEY` in Zotero.
    ShowInZotero { item: String } -> () = desk.show_in_zotero(&item, shell).await;

    /// With `finished`, only the tasks that have evidence.
    Tasks { text: String, finished: bool, limit: usize } -> TaskPage = aside(desk, move |desk| desk.task_page(&text, finished, limit)).await;
    Task { id: String } -> TaskView =
        aside_in(shell, desk, move |desk, language| desk.task_view(&id, language)).await;
    Journeys {} -> Vec<Journey> = Ok(carrel_router::journeys().to_vec());
    /// Has the demo's agent go through a journey.
    PlayJourney { id: String } -> () = desk.play_journey(&id);
    DiskUse {} -> DiskUse = aside(desk, |desk| Ok(desk.disk_use())).await;
    /// Those that ended at least `days` ago and have nothing open.
    DeletableTasks { days: u32 } -> Vec<String> = aside(desk, move |desk| desk.deletable_tasks(days)).await;
    DeleteTasks { ids: Vec<String> } -> () = aside(desk, move |desk| desk.delete_tasks(&ids)).await;

    Products {} -> Products = desk.products().await;
    TaskFiles {} -> Vec<TaskFiles> = aside(desk, |desk| desk.task_files()).await;
    /// Asks where to save it. Null means cancelled.
    Download { handle: String } -> Option<SavedFile> = desk.save_file(&handle, shell).await;
    CancelDownload { handle: String } -> () = { desk.cancel_download(&handle); Ok(()) };

    /// Asks for a bundle, which then arrives as an event, as a dropped one does.
    PickBundle {} -> () = { desk.pick_bundle(shell).await; Ok(()) };
    OpenedBundles {} -> Vec<OpenedBundle> = Ok(desk.opened_bundles());
    /// Checks it afresh. Here and below, `id` names a finished task or an opened bundle.
    Bundle { id: String } -> BundleView = aside(desk, move |desk| desk.bundle_view(&id)).await;
    Preview { id: String, name: String } -> Preview = aside(desk, move |desk| desk.preview(&id, &name)).await;
    RecordedChanges { id: String } -> Vec<RecordedChanges> =
        aside_in(shell, desk, move |desk, language| desk.recorded_changes(&id, language)).await;
    Disclosure { id: String } -> Disclosure = aside(desk, move |desk| desk.disclosure(&id)).await;
    CompareWithZotero { id: String } -> Comparison = desk.compare_with_zotero(&id, shell.language()).await;
    /// Asks where to save a task's zip. Null means cancelled.
    SaveBundle { id: String, sign: bool } -> Option<SavedBundle> = desk.save_bundle(&id, sign, shell).await;
    Keys {} -> Keys = desk.keys();
    TrustKey { key: String, name: String } -> Keys = desk.trust_key(&key, &name);
    DistrustKey { key: String } -> Keys = desk.distrust_key(&key);
    /// The researcher's answer to the error `signing_key_missing`.
    GiveUpKey {} -> Keys = desk.give_up_key();

    Connections {} -> ConnectionsView = desk.connections_view();
    /// Asks Zotero afresh. The outcome is in the connection's state.
    CheckConnection { id: String } -> ConnectionView = desk.check_connection(&id, false).await;
    /// Likewise, at the researcher's request: a keyring that refused before is asked again.
    TestConnection { id: String } -> ConnectionView = desk.check_connection(&id, true).await;
    /// Saves it, and makes a new one the active one.
    SaveConnection { form: ConnectionForm } -> ConnectionView = desk.save_connection(form).await;
    /// Asks for a profile file to fill the form from. Null means cancelled.
    PickProfile {} -> Option<PickedProfile> = desk.pick_profile(shell).await;
    SetRouting { on: bool } -> () = desk.set_routing(on).await;
    UseConnection { id: String } -> () = desk.use_connection(&id);
    RemoveConnection { id: String } -> () = desk.remove_connection(&id).await;
    InstallWorkflow { id: String } -> ConnectionView = desk.install_workflow(&id, shell).await;
    RemoveWorkflow { id: String } -> ConnectionView = desk.remove_workflow(&id).await;

    Agents {} -> Vec<AgentView> = aside(desk, |desk| Ok(desk.agent_views())).await;
    /// Answers its id.
    AddAgent { name: String, propose: bool } -> String = desk.add_agent(&name, propose);
    SetAgentRights { id: String, propose: bool } -> () = desk.set_agent_rights(&id, propose);
    RevokeAgent { id: String } -> () = desk.revoke_agent(&id);
    /// Gives it a new token.
    RenewAgent { id: String } -> () = desk.renew_agent(&id);
    RemoveAgent { id: String } -> () = desk.remove_agent(&id);
    /// What `SetClientUp` would change.
    PreviewSetup { id: String, remove: bool } -> Vec<SetupChange> = aside(desk, move |desk| desk.preview_setup(&id, remove)).await;
    SetClientUp { id: String, remove: bool } -> () = aside(desk, move |desk| desk.set_client_up(&id, remove)).await;

    Guide {} -> Option<Guide> = aside(desk, |desk| desk.guide()).await;
    CloseGuide {} -> () = desk.close_guide();
    /// Answers the id of a harmless first proposal.
    ProposeTrial {} -> String = desk.propose_trial().await;
    OpenDemo {} -> () = shell.open_demo().await;
}

/// For a command that may block for long.
async fn aside<T: Send + 'static>(
    desk: &Arc<Desk>,
    work: impl FnOnce(&Desk) -> Result<T> + Send + 'static,
) -> Result<T> {
    let desk = desk.clone();
    blocking(move || work(&desk)).await
}

/// Likewise, for one that makes diffs in the window's language.
async fn aside_in<T: Send + 'static>(
    shell: &impl Shell,
    desk: &Arc<Desk>,
    work: impl FnOnce(&Desk, Language) -> Result<T> + Send + 'static,
) -> Result<T> {
    let language = shell.language();
    aside(desk, move |desk| work(desk, language)).await
}
