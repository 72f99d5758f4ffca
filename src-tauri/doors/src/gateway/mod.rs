//! The agents' door: a loopback server that speaks the Host Bridge protocol, and Carrel's own beside it.
//!
//! Reads pass through and writes become proposals. No route here approves anything.

mod admit;
mod answer;
mod door;
mod native;
mod outcome;
mod past;
mod relay;
mod stock;

use std::{convert::Infallible, net::Ipv4Addr, path::PathBuf, sync::Arc, time::Duration};

use axum::{body::Body, response::Response};
use carrel_common::{Category, Error, Result, api, catalog::Dialect};
use carrel_desk::Desk;
use carrel_model::Event;
use hyper::{
    Request, body::Incoming, header::HeaderValue, rt::Timer, server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpListener, sync::Semaphore, task::JoinHandle};

use self::door::Door;
pub(crate) use self::past::family;

const PORT_SETTING: &str = "gateway_port";
const MAX_CONNECTIONS: usize = 256;
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);

/// Serves until it is dropped.
pub struct Gateway {
    origin: String,
    tasks: [JoinHandle<()>; 2],
}

impl Gateway {
    /// Listens, then writes each agent's profile, and the default one's to each of `profiles`.
    pub async fn start(desk: Arc<Desk>, profiles: Vec<PathBuf>) -> Result<Self> {
        let listener = listen(&desk).await?;
        let origin = format!("http://{}", listener.local_addr().map_err(Error::internal)?);
        let door = Arc::new(Door { desk, origin: origin.clone() });
        let events = door.desk.events.subscribe();
        let published = format!("{origin}{}", Dialect::V1Early.prefix());
        door.desk.agents.publish(published.clone(), profiles.clone())?;
        let republish = door.clone().follow_host(events, profiles, published);
        Ok(Self { origin, tasks: [tokio::spawn(door.serve(listener)), tokio::spawn(republish)] })
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        self.tasks.iter().for_each(JoinHandle::abort);
    }
}

/// Keeps the port of the last run where it is free, so that a running agent finds the app again.
async fn listen(desk: &Desk) -> Result<TcpListener> {
    let last = desk.ledger.setting(PORT_SETTING)?.and_then(|port| port.parse().ok()).unwrap_or(0);
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, last)).await {
        Err(_) => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await,
        bound => bound,
    };
    let listener = listener.map_err(|cause| {
        Error::new(
            Category::Config,
            "gateway_unavailable",
            format!("Carrel cannot listen on this computer: {cause}."),
            "Check your firewall or sandbox.",
        )
    })?;
    desk.ledger
        .set(PORT_SETTING, &listener.local_addr().map_err(Error::internal)?.port().to_string())?;
    Ok(listener)
}

impl Door {
    /// Stock tools check that the endpoint's version is the host's, so the profiles follow the host.
    async fn follow_host(
        self: Arc<Self>,
        mut events: tokio::sync::broadcast::Receiver<Event>,
        paths: Vec<PathBuf>,
        mut published: String,
    ) {
        loop {
            Event::connections_changed(&mut events).await;
            let Some(linked) = self.desk.connections.active().last_link() else { continue };
            let dialect = linked.host.about().dialect.unwrap_or(Dialect::V1Late);
            let endpoint = format!("{}{}", self.origin, dialect.prefix());
            if endpoint != published {
                match self.desk.agents.publish(endpoint.clone(), paths.clone()) {
                    Ok(()) => published = endpoint,
                    Err(error) => tracing::error!(%error, "the gateway's profile was not updated"),
                }
            }
        }
    }

    async fn serve(self: Arc<Self>, listener: TcpListener) {
        let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely. Others will close meanwhile.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let (door, place) = (self.clone(), room.clone().try_acquire_owned().ok());
            tokio::spawn(async move {
                let crowded = place.is_none();
                let service = service_fn(|request| door.respond(request, crowded));
                let server = server(TokioTimer::new());
                let _ = server.serve_connection(TokioIo::new(stream), service).await;
                drop(place);
            });
        }
    }

    async fn respond(
        self: &Arc<Self>,
        request: Request<Incoming>,
        crowded: bool,
    ) -> std::result::Result<Response<Body>, Infallible> {
        let served = async {
            if crowded {
                let message = format!("Carrel is serving {MAX_CONNECTIONS} requests already.");
                return Err(Error::new(
                    Category::Connection,
                    "too_many_requests",
                    message,
                    "Send fewer at once.",
                ));
            }
            let request = self.admit(request).await?;
            if request.path.starts_with("/carrel/") {
                self.native(request).await
            } else {
                self.stock(request).await
            }
        };
        let mut response = served.await.unwrap_or_else(|error| answer::failure(&error));
        response
            .headers_mut()
            .insert(api::VERSION_HEADER, HeaderValue::from_static(env!("CARGO_PKG_VERSION")));
        if self.desk.demo {
            response.headers_mut().insert(api::DEMO_HEADER, HeaderValue::from_static("true"));
        }
        Ok(response)
    }
}

fn server(timer: impl Timer + Send + Sync + 'static) -> http1::Builder {
    let mut server = http1::Builder::new();
    // The stock CLI reads until the socket closes.
    server
        .keep_alive(false)
        .title_case_headers(true)
        .timer(timer)
        .header_read_timeout(HEADER_TIMEOUT);
    server
}

#[cfg(test)]
mod tests {
    use std::{
        pin::{Pin, pin},
        task::{Context, Poll},
        time::Instant,
    };

    use futures_util::FutureExt;
    use hyper::rt::Sleep;
    use tokio::io::{AsyncWriteExt, duplex};

    use super::*;

    /// A clock on which this much time passes whenever someone sleeps, and no more.
    struct Passing(Instant, Duration);
    struct Due(bool);

    impl Timer for Passing {
        fn now(&self) -> Instant {
            self.0
        }

        fn sleep(&self, duration: Duration) -> Pin<Box<dyn Sleep>> {
            Box::pin(Due(duration <= self.1))
        }

        fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn Sleep>> {
            self.sleep(deadline - self.0)
        }
    }

    impl Sleep for Due {}

    impl Future for Due {
        type Output = ();

        fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
            if self.0 { Poll::Ready(()) } else { Poll::Pending }
        }
    }

    #[tokio::test]
    async fn headers_may_take_ten_seconds() {
        let with_pause = async |milliseconds| {
            let (mut client, socket) = duplex(1 << 10);
            let service =
                service_fn(|_| async { Ok::<_, Infallible>(Response::new(Body::empty())) });
            let clock = Passing(Instant::now(), Duration::from_millis(milliseconds));
            let mut serving = pin!(server(clock).serve_connection(TokioIo::new(socket), service));
            client.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
            serving.as_mut().now_or_never().transpose()?;
            client.write_all(b"\r\n").await.unwrap();
            serving.await
        };
        with_pause(9_999).await.unwrap();
        assert!(with_pause(10_000).await.unwrap_err().is_timeout());
    }
}
