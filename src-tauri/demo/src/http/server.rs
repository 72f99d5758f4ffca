//! A loopback listener and its thread.

use std::io;
use std::net::{Ipv4Addr, TcpListener as StdListener};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::timeout;

/// How long a connection that is ending may still take.
pub const GRACE: Duration = Duration::from_millis(500);

/// Dropping it waits for the thread. Unless it was closed first, every connection is cut at once.
pub struct Server {
    pub port: u16,
    close: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Listens on any port but `old_port`.
    pub fn start<F>(
        old_port: u16,
        serve: impl Fn(TcpStream) -> F + Send + 'static,
    ) -> io::Result<Self>
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let listener = bind_other_than(old_port)?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let (close, closing) = oneshot::channel();
        let thread = thread::Builder::new()
            .name("demo-host".to_owned())
            .spawn(move || runtime.block_on(accept(listener, serve, closing)))?;
        Ok(Self { port, close: Some(close), thread: Some(thread) })
    }

    /// Takes no more connections, and gives the open ones a moment to finish.
    pub fn close(&mut self) {
        if let Some(close) = self.close.take() {
            let _ = close.send(());
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.close.take());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn bind_other_than(old_port: u16) -> io::Result<StdListener> {
    let listener = StdListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    if listener.local_addr()?.port() == old_port {
        return StdListener::bind((Ipv4Addr::LOCALHOST, 0));
    }
    Ok(listener)
}

async fn accept<F>(
    listener: TcpListener,
    serve: impl Fn(TcpStream) -> F,
    mut closing: oneshot::Receiver<()>,
) where
    F: Future<Output = ()> + Send + 'static,
{
    let mut connections = JoinSet::new();
    let orderly = loop {
        tokio::select! {
            biased;
            closed = &mut closing => break closed.is_ok(),
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => if let Ok((stream, _)) = accepted {
                let _ = stream.set_nodelay(true);
                connections.spawn(serve(stream));
            }
        }
    };
    drop(listener);
    if orderly {
        let _ = timeout(GRACE, connections.join_all()).await;
    }
}
