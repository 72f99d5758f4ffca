//! The `carrel` command. It uses nothing of the window's, so it links no GTK and starts quickly.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    carrel_shim::run()
}

/// Rust's own start reads the process's memory map, only so that it can name a stack overflow. That
/// is a twentieth of a read, so this does the rest of that start without it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    use std::process::{ExitCode, exit};

    const PANICKED: u8 = 101;
    // SAFETY: no other thread runs yet, and the path is a C string.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        // A standard stream that is closed would be taken by the next file or socket.
        for stream in (0..3).filter(|&stream| libc::fcntl(stream, libc::F_GETFD) < 0) {
            assert_eq!(libc::open(c"/dev/null".as_ptr(), libc::O_RDWR), stream);
        }
    }
    let ending = std::panic::catch_unwind(carrel_shim::run).ok();
    exit(
        (0..=u8::MAX).find(|&code| ending == Some(ExitCode::from(code))).unwrap_or(PANICKED).into(),
    )
}
