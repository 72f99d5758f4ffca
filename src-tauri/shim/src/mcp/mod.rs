//! `carrel mcp`: the same requests as the command line, as MCP tools over standard input and output.
//!
//! Each tool answers with the command's JSON document. A call that the client cancels only stops
//! listening: its proposal stays with the app.

mod arguments;
mod envelope;
mod transport;
mod unquote;

use std::{
    io::{Read, Write},
    process::ExitCode,
};

use carrel_common::{
    Error,
    api::{Report, Request, TaskReport, TaskResult},
    catalog,
};
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    handler::server::{tool::ToolCallContext, wrapper::Parameters},
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
        ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
    tool, tool_handler, tool_router,
};
use serde::Serialize;
use tokio::runtime::{Builder, LocalOptions};

use self::{arguments::*, transport::Lines};
use crate::{
    VERSION,
    app::App,
    args::Destination,
    commands::{call, files, journeys},
    output::{Document, Shown},
};

const INSTRUCTIONS: &str = "\
Carrel reads the researcher's Zotero library and takes proposals for changing it. Only the \
researcher can approve a proposal, in Carrel's window. Start a task, pass its id to each call, put \
the whole job in one proposal, wait for the outcome, and finish the task. Report a change as done \
only when its state is `applied`.";

struct Server {
    /// From `--task` or the environment, for calls that name none.
    task: Option<String>,
    agent: Option<String>,
}

/// Serves until `input` ends.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    task: Option<String>,
    agent: Option<String>,
) -> carrel_common::Result<ExitCode> {
    // `build` would link the threaded scheduler, whose libm every command would have to load.
    let runtime = Builder::new_current_thread().enable_all().build_local(LocalOptions::default());
    let runtime = runtime.map_err(Error::internal)?;
    let served = runtime.block_on(async {
        let session = Server { task, agent }.serve(Lines::new(input, output)).await;
        session.map_err(Error::internal)?.waiting().await.map_err(Error::internal)
    });
    // A wait may still be open, with nobody left to answer.
    runtime.shutdown_background();
    served.map(|_| ExitCode::SUCCESS)
}

#[tool_router]
impl Server {
    /// Find the journey and the narrowest commands that fit a researcher's request. A command
    /// `carrel call X INPUT` is the tool `call`, and so on.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn route(&self, Parameters(Route { request }): Parameters<Route>) -> CallToolResult {
        self.answer(None, move |_| Ok(carrel_router::route(&request))).await
    }

    /// List the seven journeys, or read one's manual: its steps, near misses, evidence and recovery.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn journey(&self, Parameters(Lookup { name }): Parameters<Lookup>) -> CallToolResult {
        match name {
            Some(id) => self.answer(None, move |_| journeys::manual(&id)).await,
            None => self.answer(None, |_| Ok(journeys::list())).await,
        }
    }

    /// List every operation that `call` takes, or describe one, with an example of its input.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn operations(&self, Parameters(Lookup { name }): Parameters<Lookup>) -> CallToolResult {
        let described = name.map(|name| catalog::find(&name).map(call::describe));
        match described.unwrap_or_else(|| Ok(call::listing())) {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
        }
    }

    /// Run one Zotero operation, such as library.search_items or library.get_item_detail. A read
    /// is answered at once. Anything that would change the library becomes a proposal instead.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    async fn call(&self, Parameters(call): Parameters<Call>) -> CallToolResult {
        let Call { operation, input, all, task } = call;
        self.answer(task, move |app| call::send(catalog::find(&operation)?, input.into(), all, app))
            .await
    }

    /// Store changes for the researcher to review, and return at once. Nothing is written until
    /// they approve. Proposing the same thing again gives the same proposal. Follow with `wait`.
    #[tool(annotations(destructive_hint = false, idempotent_hint = true, open_world_hint = false))]
    async fn propose(&self, Parameters(mut proposal): Parameters<Propose>) -> CallToolResult {
        self.answer(proposal.task.take(), move |app| {
            let proposal = serde_json::to_value(proposal).map_err(Error::internal)?;
            app.ask::<Report>(&Request::Propose { proposal, wait_seconds: 0.0, all_rows: false })
        })
        .await
    }

    /// Wait for a proposal's outcome, with the researcher's edits and feedback. `pending` is a
    /// normal answer: wait again. Only `applied` means that every row was written and read back.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn wait(&self, Parameters(wait): Parameters<Wait>) -> CallToolResult {
        let timeout_seconds = wait.seconds();
        self.ask::<Report>(
            None,
            Request::Wait { id: wait.id, timeout_seconds, all_rows: wait.all_rows },
        )
        .await
    }

    /// Propose to reverse what a proposal or a task changed. The researcher reviews this too.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    async fn undo(&self, Parameters(undo): Parameters<Undo>) -> CallToolResult {
        let Undo { id, more_ids, rows, task } = undo;
        self.ask::<Report>(task, Request::Undo { id, more_ids, rows, all_rows: false }).await
    }

    /// Take a pending proposal back.
    #[tool(annotations(destructive_hint = false, idempotent_hint = true, open_world_hint = false))]
    async fn withdraw(&self, Parameters(Id { id }): Parameters<Id>) -> CallToolResult {
        self.ask::<Report>(None, Request::Withdraw { id }).await
    }

    /// Start a task for one request of the researcher's. Pass its id as `task` from then on.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    async fn task_start(&self, Parameters(start): Parameters<TaskStart>) -> CallToolResult {
        let TaskStart { request, journey } = start;
        self.ask::<TaskReport>(None, Request::TaskStart { request, journey }).await
    }

    /// Show what a task has done, and what it lacks to be completed.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn task_show(&self, Parameters(Id { id }): Parameters<Id>) -> CallToolResult {
        self.ask::<TaskReport>(None, Request::TaskShow { id }).await
    }

    /// End a task and write its evidence. `completed` is refused until there is proof of what the
    /// task did. `canceled` and `failed` withdraw its pending proposals.
    #[tool(annotations(destructive_hint = false, idempotent_hint = true, open_world_hint = false))]
    async fn task_finish(&self, Parameters(finish): Parameters<TaskFinish>) -> CallToolResult {
        let TaskFinish { id, status, summary, journey } = finish;
        let request = Request::TaskFinish { id, status: status.into(), summary, journey };
        self.ask::<TaskResult>(None, request).await
    }

    /// Save an attachment or a product into a new temporary folder, checked, and give its path.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    async fn download(&self, Parameters(download): Parameters<Download>) -> CallToolResult {
        let Download { handle, name, task } = download;
        // This server runs outside the agent's sandbox, so the agent does not choose the folder.
        self.answer(task, move |app| {
            let folder = tempfile::TempDir::with_prefix("carrel-").map_err(Error::internal)?;
            let name = carrel_evidence::safe_file_name(&name);
            let destination = Destination { output: folder.path().join(name), force: false };
            let saved = files::download(&handle, &destination, app)?;
            drop(folder.keep());
            Ok(saved)
        })
        .await
    }
}

impl Server {
    async fn ask<T>(&self, task: Option<String>, request: Request) -> CallToolResult
    where
        T: Shown + serde::de::DeserializeOwned,
    {
        self.answer(task, move |app| app.ask::<T>(&request)).await
    }

    /// Works on a thread of its own, so that one open wait holds up no other tool.
    async fn answer<T: Shown>(
        &self,
        task: Option<String>,
        work: impl FnOnce(&App) -> carrel_common::Result<T> + Send + 'static,
    ) -> CallToolResult {
        let app = App::new(task.or_else(|| self.task.clone())).as_agent(self.agent.clone());
        let worked = tokio::task::spawn_blocking(move || match work(&app) {
            Ok(data) => CallToolResult::success(content(&Document::of(&data, &app))),
            Err(error) => CallToolResult::error(content(&Document::of_error(&error, &app))),
        });
        worked.await.unwrap_or_else(|cause| {
            CallToolResult::error(vec![ContentBlock::text(Error::internal(cause).to_string())])
        })
    }
}

fn content(document: &impl Serialize) -> Vec<ContentBlock> {
    let text = serde_json::to_string(document);
    vec![ContentBlock::text(text.unwrap_or_else(|cause| Error::internal(cause).to_string()))]
}

#[tool_handler]
impl ServerHandler for Server {
    async fn call_tool(
        &self,
        mut request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tools = Self::tool_router();
        if let (Some(tool), Some(arguments)) = (tools.get(&request.name), &mut request.arguments)
            && let Err(error) = unquote::arguments(arguments, &tool.input_schema)
        {
            let refusal = content(&Document::of_error(&error, &App::new(None)));
            return Ok(CallToolResult::error(refusal).into());
        }
        tools.call(ToolCallContext::new(self, request, context)).await
    }

    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("carrel", VERSION))
            .with_instructions(INSTRUCTIONS)
    }
}
