//! Serves stock tools. Whatever the catalog does not call a read or harmless waits for the researcher.

use std::{sync::Arc, time::Duration};

use axum::{body::Body, response::Response};
use carrel_common::{
    Error, Result,
    catalog::{self, Effect},
    text,
};
use carrel_model::HeldRequest;
use carrel_review::permanent_removal;
use serde_json::Value;
use tokio::time::Instant;

use super::{
    admit::Admitted,
    answer::success,
    door::{Door, OPERATION_ID, detached, not_found},
};

/// The stock CLI gives up after 30 s of silence.
const HOLD: Duration = Duration::from_secs(25);

impl Door {
    pub(super) async fn stock(self: &Arc<Self>, request: Admitted) -> Result<Response<Body>> {
        let deadline = Instant::now() + HOLD;
        let path = ["/bridge/v1", "/bridge/v2"]
            .iter()
            .find_map(|prefix| request.path.strip_prefix(prefix));
        let path = path.filter(|path| stays_inside(path)).ok_or_else(not_found)?.to_owned();
        if (request.method.as_str(), path.as_str()) == ("POST", "/files/upload") {
            return self.upload(&request).await;
        }
        // From here on only the parsed body counts, so the host cannot read it another way.
        let body: Option<Value> = (!request.body.is_empty() && request.method != "GET")
            .then(|| text::parse_request(&request.body))
            .transpose()?;
        if body
            .as_ref()
            .and_then(|body| body.get("capability"))
            .is_some_and(|name| !name.is_string())
        {
            return Err(Error::invalid(
                "invalid_capability_input",
                "capability must be a name.",
                "See `carrel call --help`.",
            ));
        }
        let known = catalog::classify(
            request.method.as_str(),
            &path,
            body.as_ref().unwrap_or(&Value::Null),
        );
        if let Some((operation, input)) = &known {
            self.desk.recorder.check_handles(operation, input)?;
            match operation.effect_for(input) {
                Effect::Refused => return Err(permanent_removal(operation.name)),
                Effect::Read | Effect::Harmless => {
                    return match self.own_receipt(&request, operation, input).await? {
                        Some(receipt) => Ok(receipt),
                        None => self.relay(&request, operation, input, &path, body.as_ref()).await,
                    };
                }
                Effect::Mutation | Effect::Held => {}
            }
        }
        let capability = body
            .as_ref()
            .filter(|_| path == "/call")
            .and_then(|body| body["capability"].as_str())
            .map(str::to_owned);
        request.agent()?.expect_proposer()?;
        let (desk, caller, operation_id) = (
            self.desk.clone(),
            self.caller(&request).await?,
            request.header(OPERATION_ID).map(str::to_owned),
        );
        let (method, remote) = (request.method.to_string(), request.is_remote());
        let id = detached(async move {
            match &known {
                Some((operation, input)) if operation.effect == Effect::Mutation => {
                    desk.mutate(&caller, operation, input, operation_id.as_deref()).await
                }
                _ => {
                    let known = known.as_ref().map(|(operation, input)| (*operation, input));
                    let held = HeldRequest::new(known.map(|it| it.0), method, path, body);
                    desk.review
                        .hold(
                            &caller,
                            HeldRequest { remote, ..held },
                            known,
                            operation_id.as_deref(),
                        )
                        .await
                }
            }
        })
        .await?;
        let report = self
            .desk
            .review
            .wait(&id, deadline.saturating_duration_since(Instant::now()), false)
            .await?;
        Ok(success(self.outcome(&report, capability.as_deref())?))
    }
}

/// Whether the path still lies under the Bridge's prefix once it has been normalised.
fn stays_inside(path: &str) -> bool {
    url::Url::parse(&format!("http://host/bridge{path}")).is_ok_and(|url| {
        path.starts_with('/') && url.path().strip_prefix("/bridge") == path.split('?').next()
    })
}
