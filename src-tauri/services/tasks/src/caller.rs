//! Which task a call belongs to, and which Zotero that task works in.

use carrel_common::{Error, Result, api::TaskStatus, text};
use carrel_connections::Linked;
use carrel_model::{Caller, ConnectionId, Task, TaskId};

use crate::{Tasks, call::implicit_task_of, new_task};

impl Tasks {
    /// A call that names no task falls into its agent's implicit one, which follows the active
    /// connection. A named task stays with the connection and the library that it first reached.
    pub async fn caller(&self, agent: &str, task: Option<&str>) -> Result<Caller> {
        let id = task.map_or_else(|| self.implicit_task(agent), |id| Ok(id.into()))?;
        let bound =
            self.with_open(&id, |task| Ok((!task.implicit).then(|| task.connection.clone())))?;
        let connection = match &bound {
            Some(Some(id)) => self.connections.get(id)?,
            _ => self.connections.active(),
        };
        let mut own = connection.id.clone();
        // Where Zotero cannot be reached, the call itself says so, and the task notes that.
        if bound.is_some()
            && let Ok(linked) = connection.link().await
        {
            own = self.with_open(&id, |task| self.bind(task, &connection.id, &linked))?;
        }
        Ok(Caller { agent: agent.to_owned(), task: id, connection: own })
    }

    /// Answers the task's connection, which a call that came just before may have settled.
    fn bind(
        &self,
        task: &mut Task,
        connection: &ConnectionId,
        linked: &Linked,
    ) -> Result<ConnectionId> {
        if let Some(other) = task.connection.as_ref().filter(|own| *own != connection) {
            return Ok(other.clone());
        }
        self.connections.expect_library(linked, task.library.as_ref())?;
        if task.connection.is_none() || (task.library.is_none() && linked.library.is_some()) {
            let (connection, library) = (Some(connection.clone()), linked.library.clone());
            *task = Task { connection, library, ..task.clone() };
            // A full disk must not stop a read. The binding then lasts until Carrel quits.
            if let Err(error) = self.ledger.save_task(task) {
                tracing::warn!(%error, "a task's library was not stored");
            }
        }
        Ok(connection.clone())
    }

    fn with_open<T>(&self, id: &TaskId, work: impl FnOnce(&mut Task) -> Result<T>) -> Result<T> {
        let mut open = self.open.lock();
        if let Some(task) = open.get_mut(id) {
            return work(task);
        }
        let task = self.ledger.task(id)?;
        if task.status != TaskStatus::Open {
            return Err(Error::invalid(
                "task_finished",
                text!("task-task-finished", id),
                text!("task-start-new-one-carrel"),
            ));
        }
        work(open.entry(id.clone()).or_insert(task))
    }

    fn implicit_task(&self, agent: &str) -> Result<TaskId> {
        let id = implicit_task_of(agent);
        if !self.open.lock().contains_key(&id) && self.ledger.task(&id).is_err() {
            let task = new_task(agent, text!("task-work-outside-any-task").into());
            self.ledger.save_task(&Task { id: id.clone(), implicit: true, ..task })?;
        }
        Ok(id)
    }
}
