//! Everything that the window can ask of the desk. Approval exists here and nowhere else.

use std::sync::Arc;

use carrel_agents::{AgentView, SetupChange};
use carrel_bundles::{
    BundleView, Comparison, Disclosure, Keys, OpenedBundle, Preview, SavedBundle,
};
use carrel_common::{Error, Result, Text, text};
use carrel_connections::{
    ConnectionForm, ConnectionView, ConnectionsView, OtherLibrary, PickedProfile,
};
use carrel_desk::{Desk, Guide};
use carrel_files::{Products, SavedFile, TaskFiles};
use carrel_ledger::HistoryQuery;
use carrel_model::{Event, ProposalId, blocking};
use carrel_review::{Choice, Observer, Reviewed};
use carrel_router::Journey;
use carrel_tasks::{Deletion, DiskUse, TaskPage, TaskView};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::{
    cards::{TreeView, tree},
    dialogs,
    fate::{ChangedInZotero, FateView, UndoingView, changed_in_zotero, fate_of, undoing},
    find::find_rows,
    history::{HistoryPage, all_written, history},
    inbox::{Overview, ProposalSummary, ProposalView, overview, proposal_view},
    overlaps::{Overlap, overlaps},
    rows::{RowView, row_views},
    shell::Shell,
    timeline::{FoundPaper, PaperRef, Timeline, papers, timeline},
};
use crate::language::Language;

/// Declares each command once: its arguments, its answer, and the call that serves it.
macro_rules! commands {
    ($desk:ident, $shell:ident, $language:ident; $($(#[$doc:meta])* $name:ident { $($(#[$option:meta])* $arg:ident: $ty:ty),* } -> $answer:ty = $body:expr;)*) => {
        #[derive(Deserialize, TS)]
        #[serde(tag = "command")]
        pub enum Command {
            $($(#[$doc])* $name { $($(#[$option])* $arg: $ty),* },)*
        }

        /// The answer to each command, by its name.
        #[derive(TS)]
        #[allow(non_snake_case)]
        pub struct Answers {
            $(pub $name: $answer,)*
        }

        impl Command {
            /// The answer is in the window's language. So is an error, once [`Language::show`] has had it.
            pub async fn run(self, $desk: &Arc<Desk>, $shell: &impl Shell) -> Result<Value> {
                let $language = $shell.language();
                match self {
                    $(Self::$name { $($arg),* } => {
                        let answer: Result<$answer> = $body;
                        $language.show(&answer?).map_err(Error::internal)
                    })*
                }
            }
        }
    };
}

commands! { desk, shell, language;
    Overview {} -> Overview = overview(desk);
    /// Here and below, `known` is the stamp of the outline that the window has.
    Proposal { id: String, #[ts(optional)] known: Option<String> } -> ProposalView =
        aside(desk, move |desk| Ok(proposal_view(desk, &id)?.given(known))).await;
    FindRows { id: String, text: String } -> Vec<usize> = aside(desk, move |desk| find_rows(desk, &id, &text, language)).await;
    Overlaps {} -> Vec<Overlap> = aside(desk, overlaps).await;
    /// At most 200 at a time. With `source`, notes come as a text diff of their HTML.
    Rows { id: String, rows: Vec<usize>, source: bool } -> Vec<RowView> = row_views(desk, &id, &rows, source, language);
    /// Reads the old values of a pending proposal again, unless that was done moments ago.
    Refresh { id: String } -> () = desk.review.refresh(&id).await;
    Tick { id: String, rows: Vec<usize>, ticked: bool, #[ts(optional)] known: Option<String> } -> ProposalView =
        aside(desk, move |desk| desk.review.tick(&id, &rows, ticked).and_then(|()| Ok(proposal_view(desk, &id)?.given(known)))).await;
    /// A null value goes back to the agent's.
    Edit { id: String, rows: Vec<usize>, value: Option<String> } -> ProposalView =
        desk.review.edit(&id, &rows, value).await.and_then(|()| proposal_view(desk, &id));
    /// In the merge that has this row, takes a field's value from one of the copies, or with no `field` keeps that copy.
    Choose { id: String, revision: u32, row: usize, copy: usize, field: Option<String> } -> ProposalView =
        desk.review.choose(&id, revision, row, Choice { copy, field }).await.and_then(|()| proposal_view(desk, &id));
    Tree { id: String } -> TreeView = aside(desk, move |desk| Ok(tree(&*desk.ledger.proposal(&id)?))).await;
    /// Keeps what the researcher has typed for the agent, until they decide.
    KeepNote { id: String, note: String } -> () = desk.review.keep_note(&id, note);
    /// Returns once a quick job has ended, and otherwise in a moment; events follow.
    Apply { proposals: Vec<Reviewed> } -> () = desk.review.apply(proposals).await;
    Reject { id: String, feedback: Option<String> } -> () = desk.review.reject(&id, feedback);
    /// Makes a rejected proposal pending again.
    Reopen { id: String } -> () = desk.review.reopen(&id);
    /// Sends no further call, or takes a waiting proposal out of the queue.
    Stop { id: String } -> () = desk.review.stop(&id);
    /// The researcher confirms that Zotero shows no prompt, so an uncertain proposal can settle.
    ConfirmNoPrompt { id: String } -> () = desk.review.confirm_no_prompt(&id).await;
    /// Ends an uncertain proposal whose Zotero cannot be asked any more.
    GiveUp { id: String } -> () = desk.review.give_up(&id).await;
    /// Answers the id of a new proposal that offers the unwritten rows again.
    ReviewAgain { id: String } -> ProposalId = desk.review.review_again(&id).await;
    /// Answers the id of a new proposal. `ids` name proposals or tasks; no `rows` means all.
    Undo { ids: Vec<String>, rows: Vec<usize> } -> ProposalId = desk.review.undo(None, &ids, &rows).await;
    History { query: HistoryQuery } -> HistoryPage = aside(desk, move |desk| history(desk, query, language)).await;
    /// The ids to undo so as to take back all that the query lists, on every page.
    AllWritten { query: HistoryQuery } -> Vec<ProposalId> = aside(desk, move |desk| all_written(desk, query, language)).await;
    Fate { id: String } -> FateView = aside(desk, move |desk| fate_of(desk, &id)).await;
    Undoing { ids: Vec<String> } -> UndoingView = aside(desk, move |desk| undoing(desk, ids)).await;
    ChangedInZotero { id: String } -> ChangedInZotero = changed_in_zotero(desk, &id).await;
    /// The few papers that a search comes down to.
    Papers { text: String } -> Vec<FoundPaper> = aside(desk, move |desk| papers(desk, text)).await;
    /// Its latest `limit` rows, with those of `children`. It never asks Zotero.
    Timeline { paper: PaperRef, children: Vec<String>, limit: usize } -> Timeline =
        aside(desk, move |desk| timeline(desk, &paper, &children, limit, language)).await;
    /// Asks Zotero for its notes and attachments.
    ChildrenOf { paper: PaperRef } -> Vec<String> = paper.children(desk).await;
    /// Selects the item `LIBRARY:KEY` in Zotero.
    ShowInZotero { item: String } -> () = dialogs::show_in_zotero(desk, shell, &item).await;

    /// With `finished`, only the tasks that have evidence.
    Tasks { text: String, finished: bool, limit: usize } -> TaskPage = aside(desk, move |desk| desk.tasks.task_page(&text, finished, limit)).await;
    Task { id: String } -> TaskView<ProposalSummary> = aside(desk, move |desk| task(desk, &id, language)).await;
    /// Ends a task that its agent has left open.
    AbandonTask { id: String } -> () = desk.tasks.abandon_task(&id).await;
    Journeys {} -> Vec<Journey> = Ok(journeys(language));
    /// Has the demo's agent go through a journey.
    PlayJourney { id: String } -> () = play_journey(desk, &id);
    DiskUse {} -> DiskUse = aside(desk, |desk| Ok(desk.tasks.disk_use())).await;
    /// Those that ended at least `days` ago and have nothing open.
    DeletableTasks { days: u32 } -> Deletion = aside(desk, move |desk| desk.tasks.deletable_tasks(days)).await;
    TaskDeletion { id: String } -> Deletion = aside(desk, move |desk| desk.tasks.deletion_of(&id)).await;
    DeleteTasks { ids: Vec<String> } -> () = aside(desk, move |desk| desk.tasks.delete_tasks(&ids)).await;

    Products {} -> Products = desk.files.products().await;
    TaskFiles {} -> Vec<TaskFiles> = aside(desk, |desk| desk.files.task_files()).await;
    /// Asks where to save it. Null means cancelled.
    Download { handle: String, #[ts(optional)] task: Option<String> } -> Option<SavedFile> =
        dialogs::download(desk, shell, &handle, task.as_deref()).await;
    CancelDownload { handle: String } -> () = { desk.files.cancel_download(&handle); Ok(()) };

    /// Asks for a bundle, which then arrives as an event, as a dropped one does.
    PickBundle {} -> () = dialogs::pick_bundle(desk, shell).await;
    CloseBundle { id: String } -> () = { desk.bundles.close_bundle(&id); Ok(()) };
    OpenedBundles {} -> Vec<OpenedBundle> = Ok(desk.bundles.opened_bundles());
    /// Checks it afresh. Here and below, `id` names a finished task or an opened bundle.
    Bundle { id: String } -> BundleView = aside(desk, move |desk| desk.bundles.bundle_view(&id, &|it| language.render(it))).await;
    Preview { id: String, name: String } -> Preview = aside(desk, move |desk| desk.bundles.preview(&id, &name, &|it| language.render(it))).await;
    Disclosure { id: String } -> Disclosure = aside(desk, move |desk| desk.bundles.disclosure(&id)).await;
    CompareWithZotero { id: String } -> Comparison = desk.bundles.compare_with_zotero(&id, &move |it| language.render(it)).await;
    /// Asks where to save a task's zip. Null means cancelled.
    SaveBundle { id: String, sign: bool } -> Option<SavedBundle> = dialogs::save_bundle(desk, shell, &id, sign).await;
    Keys {} -> Keys = desk.bundles.keys();
    TrustKey { key: String, name: String } -> Keys = desk.bundles.trust_key(&key, &name);
    DistrustKey { key: String } -> Keys = desk.bundles.distrust_key(&key);
    /// The researcher's answer to the error `signing_key_missing`.
    GiveUpKey {} -> Keys = desk.bundles.give_up_key();

    Connections {} -> ConnectionsView = Ok(desk.connections.connections_view());
    /// Asks Zotero afresh. The outcome is in the connection's state.
    CheckConnection { id: String } -> ConnectionView = desk.connections.check_connection(&id, false).await;
    /// Likewise, at the researcher's request: a keyring that refused before is asked again.
    TestConnection { id: String } -> ConnectionView = desk.connections.check_connection(&id, true).await;
    /// Saves and tests it. A new one that works is put in use.
    SaveConnection { form: ConnectionForm } -> ConnectionView = desk.connections.save_connection(form).await;
    /// Asks for a profile file to fill the form from. Null means cancelled.
    PickProfile {} -> Option<PickedProfile> = dialogs::pick_profile(desk, shell).await;
    SetRouting { on: bool } -> () = desk.connections.set_routing(on).await;
    UseConnection { id: String } -> () = desk.connections.use_connection(&id);
    RemoveConnection { id: String } -> () = desk.connections.remove_connection(&id).await;
    RemoveWorkflow { id: String } -> ConnectionView = desk.connections.remove_workflow(&id);
    /// Asks where to save Carrel Bridge, and answers the path. Null means cancelled.
    SaveAddon {} -> Option<String> = dialogs::save_addon(desk, shell).await;
    Unpair {} -> () = desk.connections.unpair().await;
    /// The researcher's word on whether Carrel Bridge and Zotero Agents are in one Zotero.
    TellSameZotero { same: bool } -> () = desk.connections.tell_same_zotero(same).await;
    /// The researcher's word that a library has only moved.
    ConfirmSameLibrary { moved: OtherLibrary } -> () = desk.connections.confirm_same_library(&moved.was, &moved.now);

    Agents {} -> Vec<AgentView> = aside(desk, |desk| Ok(desk.agents.agent_views())).await;
    /// Answers its id.
    AddAgent { name: String, propose: bool } -> String =
        desk.recorder.refuse_tokens(&name.as_str().into()).and_then(|()| desk.agents.add_agent(&name, propose));
    SetAgentRights { id: String, propose: bool } -> () = desk.agents.set_agent_rights(&id, propose);
    RevokeAgent { id: String } -> () = desk.agents.revoke_agent(&id);
    /// Gives it a new token.
    RenewAgent { id: String } -> () = desk.agents.renew_agent(&id);
    RemoveAgent { id: String } -> () = desk.agents.remove_agent(&id);
    /// What `SetClientUp` would change.
    PreviewSetup { id: String, remove: bool } -> Vec<SetupChange> = aside(desk, move |desk| desk.agents.preview_setup(&id, remove)).await;
    SetClientUp { id: String, remove: bool } -> () = aside(desk, move |desk| desk.agents.set_client_up(&id, remove)).await;

    Guide {} -> Option<Guide> = aside(desk, |desk| desk.guide()).await;
    GuideSteps {} -> Guide = aside(desk, |desk| desk.guide_steps()).await;
    CloseGuide {} -> () = desk.close_guide();
    /// Answers the id of a harmless first proposal.
    ProposeTrial {} -> ProposalId = desk.propose_trial().await;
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

/// With the codes of failed calls in words, where the language has some.
fn task(desk: &Desk, id: &str, language: Language) -> Result<TaskView<ProposalSummary>> {
    let mut view = desk
        .tasks
        .task_view(id, &|it| language.render(it), |head| ProposalSummary::of(desk, head))?;
    for code in view.report.facts.iter_mut().filter_map(|fact| fact.error.as_mut()) {
        *code = language.render(&Text::term("code", code.as_str()));
    }
    Ok(view)
}

/// The rest of a manual is written for agents, in English.
fn journeys(language: Language) -> Vec<Journey> {
    let mut all = carrel_router::journeys().to_vec();
    for Journey { title, summary, steps, .. } in &mut all {
        for words in
            [title, summary].into_iter().chain(steps.iter_mut().map(|step| &mut step.title))
        {
            *words = language.render(&Text::term("journey", words.as_str()));
        }
    }
    all
}

fn play_journey(desk: &Desk, id: &str) -> Result<()> {
    if !desk.demo {
        return Err(Error::invalid(
            "demo_only",
            text!("task-journeys-are-played-demo"),
            text!("task-run-carrel-demo"),
        ));
    }
    desk.events.announce(Event::Play { journey: carrel_router::journey(id)?.id.clone() });
    Ok(())
}
