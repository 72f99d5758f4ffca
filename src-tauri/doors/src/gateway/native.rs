//! Serves the `carrel` command.

use std::{io, sync::Arc, time::Duration};

use axum::{body::Body, extract::Query, response::Response};
use carrel_common::{
    Error, Result,
    api::{self, Request},
    catalog::{self, Effect},
    files::staging_prefix,
    text,
};
use carrel_model::Event;
use futures_util::stream;
use hyper::{
    Method,
    header::{CONTENT_LENGTH, CONTENT_TYPE},
};
use indexmap::IndexMap;
use tokio::io::AsyncReadExt;

use super::{
    admit::Admitted,
    answer::success,
    door::{Door, detached, not_found},
    past,
};

const CHUNK_BYTES: usize = 128 << 10;
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

impl Door {
    pub(super) async fn native(self: &Arc<Self>, request: Admitted) -> Result<Response<Body>> {
        match (&request.method, request.path.split('?').next().unwrap_or_default()) {
            (&Method::POST, api::PATH) => {
                self.ask(text::parse_request(&request.body)?, &request).await
            }
            (&Method::GET, api::DOWNLOAD_PATH) => {
                self.download(&self.caller(&request).await?, &parameter(&request, "handle")?).await
            }
            (&Method::GET, api::EXPORT_PATH) => self.export(&parameter(&request, "task")?).await,
            _ => Err(not_found()),
        }
    }

    /// The caller names no path: the zip is made in Carrel's home, and is gone once it has been sent.
    async fn export(&self, task: &str) -> Result<Response<Body>> {
        let home = self.desk.home.root();
        let unusable = |cause| Error::file("write in", home, &cause);
        let scratch =
            tempfile::TempDir::with_prefix_in(staging_prefix(), home).map_err(unusable)?;
        let path = scratch.path().join("evidence.zip");
        let zip = self.desk.bundles.export(task, path.clone(), true).await?;
        let file = tokio::fs::File::open(&path).await.map_err(unusable)?;
        let chunks = stream::try_unfold((file, scratch), async |(mut file, scratch)| {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES);
            let length = file.read_buf(&mut chunk).await?;
            Ok::<_, io::Error>((length > 0).then_some((chunk, (file, scratch))))
        });
        let mut response = Response::builder()
            .header(CONTENT_TYPE, "application/zip")
            .header(CONTENT_LENGTH, zip.size);
        if let Some(key) = zip.public_key {
            response = response.header(api::SIGNED_HEADER, key);
        }
        response.body(Body::from_stream(chunks)).map_err(Error::internal)
    }

    async fn ask(&self, asked: Request, request: &Admitted) -> Result<Response<Body>> {
        let (desk, agent) = (self.desk.clone(), request.agent()?.clone());
        let needs_right = match &asked {
            Request::TaskFinish { id, status, .. } => {
                desk.ledger.task(id)?.agent != agent.name
                    || !desk.tasks.withdrawn_by_ending(id, *status)?.is_empty()
            }
            Request::Propose { .. } | Request::Withdraw { .. } | Request::Undo { .. } => true,
            _ => false,
        };
        if needs_right {
            agent.expect_proposer()?;
        }
        if !matches!(asked, Request::ShowWindow | Request::Doctor | Request::Reach) {
            desk.agents.note_use(&agent);
        }
        let review = &self.desk.review;
        Ok(match asked {
            Request::Call { operation, input, all } => {
                let caller = self.caller(request).await?;
                let is_read = catalog::find(&operation)?.effect_for(&input) == Effect::Read;
                let call = async move { desk.call(&agent, &caller, &operation, input, all).await };
                success(if is_read { call.await } else { detached(call).await }?)
            }
            Request::Propose { proposal, wait_seconds, all_rows } => {
                let caller = self.caller(request).await?;
                let id =
                    detached(async move { desk.review.propose(&caller, &proposal, None).await })
                        .await?;
                success(review.wait(&id, patience(wait_seconds), all_rows).await?)
            }
            Request::Wait { id, timeout_seconds, all_rows } => {
                success(review.wait(&id, patience(timeout_seconds), all_rows).await?)
            }
            Request::Undo { id, more_ids, rows, all_rows } => {
                // A job is often taken back after its task has ended.
                let caller = match self.caller(request).await {
                    Ok(caller) => caller,
                    Err(_) => desk.tasks.caller(&agent.name, None).await?,
                };
                let ids = [vec![id], more_ids].concat();
                let id =
                    detached(async move { desk.review.undo(Some(&caller), &ids, &rows).await })
                        .await?;
                success(review.wait(&id, Duration::ZERO, all_rows).await?)
            }
            Request::Withdraw { id } => {
                review.withdraw(&id)?;
                success(review.wait(&id, Duration::ZERO, false).await?)
            }
            Request::TaskStart { request: words, journey } => {
                success(desk.tasks.start_task(&agent.name, &words, journey.as_deref())?)
            }
            Request::TaskShow { id } => success(desk.tasks.task_report(&id).await?),
            Request::TaskFinish { id, status, summary, journey } => success(
                detached(async move {
                    desk.tasks.finish_task(&id, status, &summary, journey.as_deref()).await
                })
                .await?,
            ),
            Request::History(filter) => success(past::history(&desk, filter).await?),
            Request::TaskList { text, limit } => success(past::tasks(&desk, text, limit)?),
            Request::Reach => {
                success(carrel_reads::reach(&*desk.host_of(&self.caller(request).await?).await?))
            }
            Request::Doctor => success(desk.doctor().await),
            Request::ShowWindow => {
                desk.events.announce(Event::Show { id: None });
                success(())
            }
        })
    }
}

fn patience(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)
}

fn parameter(request: &Admitted, name: &str) -> Result<String> {
    let query = request
        .path
        .parse()
        .ok()
        .and_then(|uri| Query::<IndexMap<String, String>>::try_from_uri(&uri).ok());
    query.and_then(|Query(mut all)| all.swap_remove(name)).ok_or_else(|| {
        Error::invalid(
            "missing_parameter",
            format!("The request names no {name}."),
            "Update the carrel command.",
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_cut_to_a_day() {
        let asked = [-1.0, 86_399.0, 86_400.0, 86_401.0, f64::MAX];
        assert_eq!(asked.map(|it| patience(it).as_secs()), [0, 86_399, 86_400, 86_400, 86_400]);
    }
}
