//! Takes each open run a step on, until its items have been read to rest.

use std::{sync::Arc, time::Duration};

use carrel_common::{
    Error, Result,
    api::{RunProgress, TaskStatus},
    catalog::{self, Role},
};
use carrel_hosts::needs_plugin;
use carrel_model::{Event, Followed, Head};
use jiff::Timestamp;

use crate::{
    Tasks,
    runs::{self, LONGEST_SETTLING, QUIET_UNCHANGED},
};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

impl Tasks {
    /// Polls while any run is open, and otherwise sleeps until a proposal changes.
    pub fn follow_runs(self: &Arc<Self>) {
        let (tasks, mut events) = (Arc::downgrade(self), self.events.subscribe());
        tokio::spawn(async move {
            let mut pause = FIRST_PAUSE;
            while let Some(tasks) = tasks.upgrade() {
                let open = tasks.advance_runs().await;
                drop(tasks);
                if open.is_empty() {
                    Event::proposal_changed(&mut events).await;
                    pause = FIRST_PAUSE;
                } else {
                    let settling = open
                        .iter()
                        .filter_map(|run| run.ended_at)
                        .any(|at| Timestamp::now().duration_since(at) < LONGEST_SETTLING);
                    pause =
                        if settling { 2 * FIRST_PAUSE } else { LONGEST_PAUSE.min(pause * 3 / 2) };
                    tokio::time::sleep(pause).await;
                }
            }
        });
    }

    /// Waits for the task's ended runs to settle: its agent has rightly heard that they ended.
    pub(crate) async fn catch_up_with_runs(&self, task: &str) -> Result<()> {
        let is_settling = |run: &Followed| run.report.progress == RunProgress::Settling;
        let waiting = async {
            let any = |test: &dyn Fn(&Followed) -> bool| -> Result<bool> {
                let others = self.ledger.joined(task)?;
                let mut runs = self.ledger.open_runs()?;
                let own = self.ledger.heads_of(task)?;
                runs.retain(|run| {
                    own.iter().chain(&others).any(|it| *it.id == run.report.proposal)
                });
                Ok(runs.iter().any(test))
            };
            while any(&Followed::is_open)? {
                self.advance_runs().await;
                if !any(&is_settling)? {
                    break;
                }
                tokio::time::sleep(2 * FIRST_PAUSE).await;
            }
            Ok(())
        };
        tokio::time::timeout(QUIET_UNCHANGED.unsigned_abs() * 4, waiting).await.unwrap_or(Ok(()))
    }

    /// Takes each open run one step on, and answers those that are still open.
    async fn advance_runs(&self) -> Vec<Followed> {
        let _one_at_a_time = self.following.lock().await;
        let mut runs = self.ledger.open_runs().unwrap_or_default();
        for run in &mut runs {
            if let Err(error) = self.advance(run).await {
                tracing::debug!(%error, "a run could not be read, and will be tried again");
            }
        }
        runs.retain(Followed::is_open);
        runs
    }

    async fn advance(&self, run: &mut Followed) -> Result<()> {
        let earlier = run.report.clone();
        let proposal = self.ledger.proposal(&run.report.proposal)?;
        match self.step(run, &proposal.head).await {
            Err(error) if is_for_good(&error) => {
                run.report.remarks.push(error.message);
                runs::close(run, RunProgress::Unread);
            }
            stepped => stepped?,
        }
        if run.report != earlier {
            self.ledger.save_run(run)?;
            self.events.announce(Event::Tasks);
        }
        Ok(())
    }

    async fn step(&self, run: &mut Followed, head: &Head) -> Result<()> {
        let linked = self.connections.get(&head.connection)?.link().await?;
        self.connections.expect_library(&linked, head.library.as_ref())?;
        if let Some(ended_at) = run.ended_at {
            return runs::compare(run, &*linked.host, ended_at).await;
        }
        let plugin = linked.host.plugin().ok_or_else(needs_plugin)?;
        let operation = catalog::find(&run.report.operation)?;
        for (_, answer) in self.ledger.answers(&head.id)? {
            runs::learn(run, operation, &answer);
        }
        let ended;
        (run.report.state, ended) = if operation.role == Role::AppliesResults {
            runs::read_receipt(run, plugin).await?
        } else {
            let task = self.ledger.task(&head.task)?;
            runs::read_runs(run, plugin, task.status == TaskStatus::Open && !task.implicit).await?
        };
        if ended {
            run.moved_at = Timestamp::now();
            (run.ended_at, run.report.progress) = (Some(run.moved_at), RunProgress::Settling);
        }
        Ok(())
    }
}

/// The Zotero that had the run is gone, so no later read can say what the run did.
fn is_for_good(error: &Error) -> bool {
    matches!(&*error.code, "connection_not_found" | "other_library")
}
