//! Finds the gateway of a running app. A `gateway.json` counts only while its app holds the lock,
//! so a token never goes to whatever took over a dead app's port.

use std::{
    io,
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use carrel_common::{Category, Error, Home, Result, instance, profile::Profile};
use carrel_install::Client;

use super::{Library, launch::Launch, sandbox};

const START_LIMIT: Duration = Duration::from_secs(60);
/// An app that is quitting holds its lock for a moment after it has stopped listening.
const REFUSAL_LIMIT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);

pub struct Search {
    home: Home,
    wanted: Option<Library>,
    may_start: bool,
    began: Instant,
    launch: Option<Launch>,
    first_refusal: Option<Instant>,
}

impl Search {
    pub fn new(wanted: Option<Library>, may_start: bool) -> Result<Self> {
        let home = Home::locate()?;
        Ok(Self {
            home,
            wanted,
            may_start,
            began: Instant::now(),
            launch: None,
            first_refusal: None,
        })
    }

    /// Waits until an app has announced its gateway, starting one if none runs.
    pub fn next_gateway(&mut self, agent: Option<&str>) -> Result<Profile> {
        while self.began.elapsed() < START_LIMIT {
            match (self.running(), &mut self.launch) {
                (Some(data), _) => match Profile::read(&data.gateway_file()) {
                    Err(error) if error.code == "file_not_found" => {}
                    Ok(gateway) if self.is_lent(&gateway, &data) => {}
                    read => return agent.map_or(read, |agent| profile_of(agent, &data)),
                },
                (None, Some(launch)) => launch.check()?,
                (None, None) if !self.may_start => return Err(Error::internal("the app has quit")),
                (None, None) => {
                    let library = *self.wanted.get_or_insert(Library::Real);
                    self.launch = Some(Launch::start(&self.home, library)?);
                }
            }
            self.first_refusal = None;
            thread::sleep(PAUSE);
        }
        Err(Error::new(
            Category::Connection,
            "app_not_ready",
            format!("The Carrel app did not begin to serve within {} s.", START_LIMIT.as_secs()),
            format!("See {} for what it is doing.", self.data().log_file().display()),
        ))
    }

    /// Notes a refused connection, and gives up once a running app has refused for too long.
    pub fn refused(&mut self, cause: &io::Error) -> Result<()> {
        if self.first_refusal.get_or_insert_with(Instant::now).elapsed() > REFUSAL_LIMIT {
            return Err(sandbox::unreachable(cause));
        }
        thread::sleep(PAUSE);
        Ok(())
    }

    /// For a moment after the real app has started, its folder still holds the demo's profile.
    fn is_lent(&self, gateway: &Profile, data: &Home) -> bool {
        data.root() == self.home.root()
            && Profile::read(&self.home.demo().gateway_file())
                .is_ok_and(|demo| demo.token == gateway.token)
    }

    fn data(&self) -> Home {
        self.wanted.unwrap_or(Library::Real).data_in(&self.home)
    }

    fn running(&self) -> Option<Home> {
        let demo = self.wanted.is_none().then(|| self.home.demo());
        [self.data()].into_iter().chain(demo).find(instance::is_running)
    }
}

/// A client's id need not follow from its name. An agent that was added under that name comes first.
fn profile_of(agent: &str, home: &Home) -> Result<Profile> {
    let client = Client::named(agent).filter(|_| !home.agent_file(agent).exists());
    Profile::read(&home.agent_file(client.map_or(agent, |client| client.id()))).map_err(|error| {
        match error.code.as_str() {
            "file_not_found" => Error::new(
                Category::Auth,
                "unknown_agent",
                format!(
                    "Carrel has no agent named {agent}, or the researcher has revoked its token."
                ),
                "Tell the researcher, who manages agents on Carrel's Agents screen.",
            ),
            _ => error,
        }
    })
}

/// The endpoint's origin and its `/bridge/vN` prefix.
pub fn split(gateway: &Profile) -> Result<(&str, &str)> {
    let parts = gateway.endpoint.find("/bridge/").map(|at| gateway.endpoint.split_at(at));
    let is_loopback = |origin: &str| {
        let address = origin.strip_prefix("http://").and_then(|rest| rest.parse().ok());
        address.is_some_and(|address: SocketAddr| address.ip().is_loopback())
    };
    parts.filter(|(origin, _)| is_loopback(origin)).ok_or_else(|| {
        Error::new(
            Category::Config,
            "config_invalid_endpoint",
            format!("gateway.json names {}, which is not Carrel's gateway.", gateway.endpoint),
            "Quit Carrel and open it again, so that it writes the file afresh.",
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use carrel_common::Secret;

    #[test]
    fn a_search_that_may_not_start_the_app_ends_when_none_runs() {
        let folder = tempfile::tempdir().unwrap();
        let search = Search::new(Some(Library::Demo), false).unwrap();
        let mut search = Search { home: Home::at(folder.path()), ..search };
        assert!(search.next_gateway(None).unwrap_err().message.contains("has quit"));
        assert!(search.launch.is_none());
    }

    #[test]
    fn a_starting_app_is_not_taken_for_the_demo_that_lent_it_a_profile() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let profile = |token| Profile {
            endpoint: "http://127.0.0.1:1/bridge/v1".into(),
            token: Secret::new(token),
        };
        let _starting = instance::claim(&home).unwrap();
        profile("demo").write(&home.demo().gateway_file()).unwrap();
        profile("demo").write(&home.gateway_file()).unwrap();
        let mut search = Search { home: home.clone(), ..Search::new(None, false).unwrap() };
        let found = thread::spawn(move || search.next_gateway(None).unwrap());
        thread::sleep(PAUSE * 5);
        profile("real").write(&home.gateway_file()).unwrap();
        assert_eq!(found.join().unwrap(), profile("real"));
    }

    #[test]
    fn a_clients_name_works_like_its_id() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let profile = |token| Profile {
            endpoint: "http://127.0.0.1:1/bridge/v1".into(),
            token: Secret::new(token),
        };
        for id in ["claude", "vscode", "vs-code"] {
            profile(id).write(&home.agent_file(id)).unwrap();
        }
        assert_eq!(profile_of("Claude Code", &home).unwrap(), profile("claude"));
        assert_eq!(profile_of("VS Code", &home).unwrap(), profile("vs-code"));
        assert_eq!(profile_of("Gemini CLI", &home).unwrap_err().code, "unknown_agent");
    }

    #[test]
    fn only_a_loopback_gateway_is_used() {
        let at = |endpoint: &str| Profile { endpoint: endpoint.into(), token: Secret::new("t") };
        let gateway = at("http://127.0.0.1:8123/bridge/v2");
        assert_eq!(split(&gateway).unwrap(), ("http://127.0.0.1:8123", "/bridge/v2"));
        for endpoint in [
            "http://192.0.2.1:8123/bridge/v1",
            "http://127.0.0.1:80@example.invalid/bridge/v1",
            "http://127.0.0.1:8123",
        ] {
            assert_eq!(split(&at(endpoint)).unwrap_err().code, "config_invalid_endpoint");
        }
    }
}
