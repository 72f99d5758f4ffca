//! The `carrel` command. It uses nothing of the window's, so it links no GTK and starts quickly.

fn main() -> std::process::ExitCode {
    carrel_shim::run()
}
