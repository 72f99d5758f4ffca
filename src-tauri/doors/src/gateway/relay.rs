//! Passes reads and files between a caller and the host.
//!
//! The request is built anew, so a caller's token, scope and auto-approval never reach the host.

use axum::{body::Body, response::Response};
use carrel_common::{
    Error, Result,
    api::Artifact,
    catalog::{self, Dialect, Effect, Operation, Role, Route},
};
use carrel_files::SHA256_HEADER;
use carrel_hosts::{
    needs_plugin,
    plugin::{Outgoing, Plugin},
};
use carrel_model::{Caller, ids};
use carrel_reads::{attachment_of, hide_token};
use carrel_tasks::Answer;
use hyper::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, HeaderName};
use regex::{NoExpand, Regex};
use serde_json::{Value, json};

use super::{
    admit::Admitted,
    answer,
    door::{Door, OPERATION_ID},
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
        let caller = match request.agent {
            Some(_) => Some(self.caller(request).await?),
            None => None,
        };
        if let (Some(caller), Role::Downloads) = (&caller, operation.role) {
            // Zotero Agents knows only the handles that it gave out itself.
            let handle = input["fileId"].as_str().unwrap_or_default();
            if attachment_of(handle).is_some()
                || self.desk.host_of(caller).await?.plugin().is_none()
            {
                return self.download(caller, handle).await;
            }
        }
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
            let host = match &caller {
                Some(caller) => self.desk.host_of(caller).await?,
                None => self.desk.connections.active().link().await?.host,
            };
            if !carrel_reads::is_relayed(&*host, operation) {
                let data = carrel_reads::answer_stock(&*host, operation, input.clone()).await?;
                let result = self.as_result(operation, data.clone());
                return Ok((answer::success(result), Some(Answer::Data(data))));
            }
            let plugin = host.plugin().ok_or_else(needs_plugin)?;
            let response = plugin.open(&outgoing).await?;
            if let (Some(caller), Role::Downloads, 200) =
                (&caller, operation.role, response.status().as_u16())
            {
                let name = self
                    .desk
                    .files
                    .name_of_file(input["fileId"].as_str().unwrap_or_default())
                    .await?;
                return Ok((self.stream(caller, name, response), None));
            }
            let status = response.status().as_u16();
            let bytes = Plugin::bytes(response).await?;
            let shown = if operation.role == Role::DescribesBridge {
                self.as_own(&bytes, &plugin.link().await?.endpoint)?.into()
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
            self.desk.recorder.observe(&caller, operation, input.clone(), observed);
        }
        response
    }

    /// What Carrel has answered itself, as a host would send it.
    fn as_result(&self, operation: &Operation, mut data: Value) -> Value {
        if operation.role == Role::DescribesBridge {
            let address = format!("{}{}", self.origin, Dialect::V1Late.prefix());
            data["routes"] = json!({"hostBridge": address});
            data["endpoint"] = json!({"url": address});
        }
        match operation.route {
            Route::Http { .. } => data,
            _ => json!({"capability": operation.name, "approval": "none", "data": data}),
        }
    }

    /// Puts the gateway's address where the host names its own, so that a tool which follows it stays here.
    fn as_own(&self, answer: &[u8], endpoint: &str) -> Result<String> {
        let host_port = url::Url::parse(endpoint).ok().and_then(|it| it.port_or_known_default());
        let host_port = host_port.unwrap_or_default();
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
        // The MCP server uploads files that its agent's sandbox may not read.
        if self.desk.ledger.upload(handle)?.is_some() {
            let message = "This is the handle of an upload, which is only for attaching.";
            return Err(Error::invalid(
                "wrong_handle",
                message,
                "Download the attachment by its key.",
            ));
        }
        let handle = attachment_of(handle).map_or_else(|| handle.to_owned(), |it| it.to_string());
        let (name, file) = self.desk.files.open_download(caller, &handle).await?;
        Ok(self.stream(caller, name, file))
    }

    fn stream(
        &self,
        caller: &Caller,
        name: String,
        file: carrel_hosts::Response,
    ) -> Response<Body> {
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
        let mut response = Response::new(Body::from_stream(self.desk.files.stream_download(
            caller.clone(),
            name,
            file,
        )));
        response.headers_mut().extend(headers);
        response
    }

    pub(super) async fn upload(&self, request: &Admitted) -> Result<Response<Body>> {
        request.agent()?.expect_proposer()?;
        let caller = self.caller(request).await?;
        let name = request.header("x-zotero-bridge-display-name").unwrap_or("upload").to_owned();
        let content_type =
            request.header("content-type").unwrap_or("application/octet-stream").to_owned();
        let (upload, result) =
            self.desk.review.take_upload(&caller, name, content_type, request.body.clone()).await?;
        let verified = result["file"]["sha256"]
            .as_str()
            .is_some_and(|digest| digest.ends_with(&upload.sha256));
        self.desk.recorder.observe(
            &caller,
            catalog::find("file.upload")?,
            json!({"name": upload.name}),
            Answer::Data(result.clone()),
        );
        self.desk.recorder.note_artifact(
            &caller.task,
            &Artifact { name: upload.name, size: upload.size, sha256: upload.sha256, verified },
        );
        Ok(answer::success(result))
    }
}
