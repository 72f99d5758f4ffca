//! Passes reads and files between a caller and the host.
//!
//! The request is built anew, so a caller's token, scope and auto-approval never reach the host.

use axum::{body::Body, response::Response};
use carrel_common::{
    Error, Result,
    api::Artifact,
    catalog::{self, Effect, Operation},
};
use hyper::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, HeaderName};
use regex::{NoExpand, Regex};
use serde_json::{Value, json};

use super::{Door, admit::Admitted, answer, stock::OPERATION_ID};
use crate::{
    Caller,
    bridge::{Bridge, Outgoing},
    files::SHA256_HEADER,
    ids,
    tasks::Answer,
};

const CONNECTION_MODE: &str = "x-zotero-bridge-connection-mode";

impl Admitted {
    /// A remote caller gets exports as handles, which is only ever safer.
    pub fn is_remote(&self) -> bool {
        self.header(CONNECTION_MODE) == Some("remote")
    }
}

impl Door {
    pub(super) async fn relay(
        &self,
        request: &Admitted,
        operation: &'static Operation,
        input: &Value,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Response<Body>> {
        let caller = request.agent.as_ref().map(|_| self.caller(request)).transpose()?;
        let mut outgoing = Outgoing::new(request.method.clone(), path, body);
        if request.is_remote() {
            outgoing = outgoing.with_header(CONNECTION_MODE, "remote");
        }
        if operation.effect == Effect::Harmless {
            outgoing = outgoing.with_operation_id(
                &request.header(OPERATION_ID).map_or_else(|| ids::new("carrel"), str::to_owned),
            );
        }
        let relayed = async {
            let response = self.desk.connections.active().bridge.open(&outgoing).await?;
            if let (Some(caller), "file.download", 200) =
                (&caller, operation.name, response.status().as_u16())
            {
                let name =
                    self.desk.name_of_file(input["fileId"].as_str().unwrap_or_default()).await?;
                return Ok((self.stream(caller, name, response), None));
            }
            let (status, port) = (
                response.status().as_u16(),
                response.url().port_or_known_default().unwrap_or_default(),
            );
            let bytes = Bridge::bytes(response).await?;
            let shown = if operation.name.starts_with("bridge.") {
                self.as_own(&bytes, port)?.into()
            } else {
                bytes.clone()
            };
            Ok::<_, Error>((answer::bytes(status, shown), Some(Answer::Relayed(status, bytes))))
        };
        let (response, observed) = match relayed.await {
            Ok((response, observed)) => (Ok(response), observed),
            Err(error) => (Err(error.clone()), Some(Answer::Failure(error))),
        };
        if let Some((caller, observed)) = caller.zip(observed) {
            self.desk.observe(&caller, operation, input.clone(), observed);
        }
        response
    }

    /// Puts the gateway's address where the host names its own, so that a tool which follows it stays here.
    fn as_own(&self, answer: &[u8], host_port: u16) -> Result<String> {
        let address =
            Regex::new(&format!(r#"http://[^/"]*:{host_port}\b"#)).map_err(Error::internal)?;
        let text = String::from_utf8_lossy(answer);
        let mut answer: Value = carrel_common::text::parse_json(
            address.replace_all(&text, NoExpand(&self.origin)).as_bytes(),
        )?;
        hide_token(&mut answer);
        if let Some(enabled) = answer.pointer_mut("/result/mcp/enabled") {
            *enabled = json!(false);
        }
        Ok(answer.to_string())
    }

    pub(super) async fn download(&self, caller: &Caller, handle: &str) -> Result<Response<Body>> {
        let (name, file) = self.desk.open_download(caller, handle).await?;
        Ok(self.stream(caller, name, file))
    }

    fn stream(&self, caller: &Caller, name: String, file: reqwest::Response) -> Response<Body> {
        let kept = [
            CONTENT_TYPE,
            CONTENT_LENGTH,
            CONTENT_DISPOSITION,
            HeaderName::from_static(SHA256_HEADER),
        ];
        let headers: Vec<_> = kept
            .into_iter()
            .filter_map(|name| file.headers().get(&name).cloned().map(|value| (name, value)))
            .collect();
        let mut response = Response::new(Body::from_stream(self.desk.clone().stream_download(
            caller.clone(),
            name,
            file,
        )));
        response.headers_mut().extend(headers);
        response
    }

    pub(super) async fn upload(&self, request: &Admitted) -> Result<Response<Body>> {
        self.expect_proposer(request)?;
        let caller = self.caller(request)?;
        let name = request.header("x-zotero-bridge-display-name").unwrap_or("upload").to_owned();
        let content_type =
            request.header("content-type").unwrap_or("application/octet-stream").to_owned();
        let (upload, result) =
            self.desk.take_upload(name, content_type, request.body.clone()).await?;
        let verified = result["file"]["sha256"]
            .as_str()
            .is_some_and(|digest| digest.ends_with(&upload.sha256));
        self.desk.observe(
            &caller,
            catalog::find("file.upload")?,
            json!({"name": upload.name}),
            Answer::Data(result.clone()),
        );
        self.desk.note_artifact(
            &caller.task,
            &Artifact { name: upload.name, size: upload.size, sha256: upload.sha256, verified },
        );
        Ok(answer::success(result))
    }
}

/// Hosts describe their token by its first and last characters.
pub fn hide_token(answer: &mut Value) {
    for (name, value) in answer.as_object_mut().into_iter().flatten() {
        if name.to_lowercase().ends_with("tokenmasked") {
            *value = json!("");
        }
        hide_token(value);
    }
}
