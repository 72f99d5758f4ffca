//! Starts `carrel-app` so that it outlives the command, and says why if it does not come up.

use std::{
    env,
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use carrel_common::{
    Category, Error, Home, Result, files,
    home::{AGENT_VARIABLE, HOME_VARIABLE},
    programs,
};

use super::{Library, TOKEN_VARIABLE, sandbox};
use crate::args::TASK_VARIABLE;

const REPORTED_LINES: usize = 12;

pub struct Launch {
    child: Child,
    stderr_file: PathBuf,
}

impl Launch {
    pub fn start(home: &Home, library: Library) -> Result<Self> {
        sandbox::check_launch()?;
        check_display()?;
        let data = library.data_in(home);
        files::create_private_dir(data.root())?;
        // A pipe would break under the app as soon as this command ends.
        let stderr_file = data.log_file();
        let stderr = File::create(&stderr_file);
        let stderr = stderr.map_err(|cause| Error::file("write", &stderr_file, &cause))?;

        let mut command = Command::new(program());
        command
            .args((library == Library::Demo).then_some("--demo"))
            .env(HOME_VARIABLE, home.root())
            .env_remove(AGENT_VARIABLE)
            .env_remove(TASK_VARIABLE)
            .env_remove(TOKEN_VARIABLE)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(stderr);
        let child = detach(&mut command).spawn().map_err(|cause| {
            Error::new(
                Category::Config,
                "app_not_found",
                format!("Could not start {}: {cause}.", command.get_program().display()),
                "Install carrel-app beside this command, or on PATH.",
            )
        })?;
        Ok(Self { child, stderr_file })
    }

    /// Fails once the app has ended.
    pub fn check(&mut self) -> Result<()> {
        let Some(status) = self.child.try_wait().map_err(Error::internal)? else { return Ok(()) };
        let stderr = fs::read(&self.stderr_file).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let lines: Vec<_> = stderr.trim().lines().collect();
        let last_words = lines[lines.len().saturating_sub(REPORTED_LINES)..].join("\n");
        Err(Error::new(
            Category::Connection,
            "app_exited",
            format!("The Carrel app ended as it started ({status}).\n{last_words}").trim_end(),
            format!("Mend that and try again. Its output is in {}.", self.stderr_file.display()),
        ))
    }
}

fn program() -> PathBuf {
    const NAME: &str = "carrel-app";
    programs::beside_this(NAME).ok().filter(|path| path.is_file()).unwrap_or_else(|| NAME.into())
}

fn check_display() -> Result<()> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        return Ok(());
    }
    Err(Error::new(
        Category::Connection,
        "no_display",
        "Carrel is not running, and there is no display to open its window on.",
        "Open Carrel on the desktop, then try again. \
         `route`, `journey`, `addon`, `evidence` and `workflow` work without it.",
    ))
}

/// A process group of its own keeps Ctrl-C, and an agent's time limit, away from the app.
#[cfg(unix)]
fn detach(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(windows)]
fn detach(command: &mut Command) -> &mut Command {
    use std::{
        io::{stderr, stdin, stdout},
        os::windows::io::{AsRawHandle, RawHandle},
    };

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }
    const HANDLE_FLAG_INHERIT: u32 = 0x1;
    // The app would inherit an agent's pipes beside its own streams, and hold them open for good.
    for handle in [stdin().as_raw_handle(), stdout().as_raw_handle(), stderr().as_raw_handle()] {
        // SAFETY: the call only clears a flag, and fails harmlessly on a handle that is not open.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }

    const DETACHED_PROCESS: u32 = 0x8;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    let flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    std::os::windows::process::CommandExt::creation_flags(command, flags)
}
