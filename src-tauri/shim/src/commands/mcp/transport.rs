//! MCP's messages, one to a line. The library's own transport passes over a line that it cannot
//! read, and the client then waits for ever.

use std::{
    io::{self, BufRead, Read, Write},
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use carrel_common::{api::MAX_REQUEST_BYTES, text};
use rmcp::{
    ErrorData, RoleServer,
    model::{ClientJsonRpcMessage, ServerJsonRpcMessage},
    transport::Transport,
};
use serde_json::Value;
use tokio::sync::mpsc;

use super::envelope::Envelope;
use crate::input;

type Writer = Arc<Mutex<dyn Write + Send>>;

pub struct Lines {
    incoming: mpsc::Receiver<ClientJsonRpcMessage>,
    output: Writer,
}

impl Lines {
    pub fn new(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Self {
        let (sender, incoming) = mpsc::channel(1);
        let output: Writer = Arc::new(Mutex::new(output));
        let refusals = output.clone();
        thread::spawn(move || listen(io::BufReader::new(input), &sender, &refusals));
        Self { incoming, output }
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let output = self.output.clone();
        async move { tokio::task::spawn_blocking(move || write(&output, &message)).await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.incoming.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn listen(
    mut input: impl BufRead,
    server: &mpsc::Sender<ClientJsonRpcMessage>,
    output: &Writer,
) -> io::Result<()> {
    loop {
        let mut line = next_part(&mut input)?;
        if line.is_empty() {
            return Ok(());
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        let refusal = match parse(&line) {
            Ok(message) => {
                server.blocking_send(message).map_err(|_| io::ErrorKind::BrokenPipe)?;
                continue;
            }
            Err(refusal) => refusal,
        };
        let mut envelope = Envelope::default();
        envelope.feed(&line);
        while line.last().is_some_and(|&last| last != b'\n') {
            line = next_part(&mut input)?;
            envelope.feed(&line);
        }
        if envelope.awaits_answer() {
            write(output, &ServerJsonRpcMessage::error(refusal, envelope.id))?;
        }
    }
}

/// The rest of the line, or as much of it as shows that it is too long.
fn next_part(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut part = Vec::new();
    input.take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut part)?;
    Ok(part)
}

fn parse(line: &[u8]) -> Result<ClientJsonRpcMessage, ErrorData> {
    if line.len() > MAX_REQUEST_BYTES {
        return Err(ErrorData::invalid_request(input::too_large("this call").to_string(), None));
    }
    let mut message = json(line).map_err(|cause| ErrorData::parse_error(cause, None))?;
    if let Some(arguments) = message.pointer_mut("/params/arguments")
        && let Some(quoted) = arguments.as_str()
    {
        *arguments =
            json(quoted.as_bytes()).map_err(|cause| ErrorData::invalid_params(cause, None))?;
    }
    serde_json::from_value(message)
        .map_err(|_| ErrorData::invalid_request("This is not one JSON-RPC 2.0 message.", None))
}

fn json(bytes: &[u8]) -> Result<Value, String> {
    text::parse_request(bytes).map_err(|error| {
        // The parser's words for a surrogate without its partner.
        if error.message.contains("hex escape") {
            "The call holds half of an emoji or another character: a \\uD800 to \\uDFFF without \
             its partner. Send the whole character, or leave it out."
                .to_owned()
        } else {
            error.to_string()
        }
    })
}

fn write(output: &Writer, message: &ServerJsonRpcMessage) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
    output.write_all(&line)?;
    output.flush()
}
