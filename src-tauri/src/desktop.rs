//! Native dialogs and links. They are opened from Rust, so the page needs no permission for them.

use std::path::PathBuf;

use carrel_common::{Category, Error, Result, Text, api::Request, text};
use carrel_doors::{language::Language, window::Shell};
use carrel_shim::{App, Library};
use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use tokio::sync::oneshot;

type Answer = Box<dyn FnOnce(Option<FilePath>) + Send>;

/// One of the app's own sentences, in the system's language.
pub fn say(text: Text) -> String {
    Language::system().render(&text)
}

pub struct Desktop(pub WebviewWindow);

impl Desktop {
    async fn dialog(
        &self,
        title: Text,
        show: impl FnOnce(FileDialogBuilder<Wry>, Answer),
    ) -> Option<PathBuf> {
        let (answer, answered) = oneshot::channel();
        let mut dialog = self.0.dialog().file().set_parent(&self.0).set_title(say(title));
        // GTK would start in the working folder of whichever command started the app.
        let folders = [self.0.path().download_dir(), self.0.path().home_dir()];
        if let Some(folder) = folders.into_iter().flatten().find(|it| it.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        show(dialog, Box::new(|path| drop(answer.send(path))));
        answered.await.ok()??.into_path().ok()
    }
}

impl Shell for Desktop {
    fn language(&self) -> Language {
        Language::system()
    }

    async fn pick_file(&self, title: Text, extensions: &[&str]) -> Option<PathBuf> {
        self.dialog(title, |dialog, answer| match extensions {
            [] => dialog.pick_file(answer),
            _ => dialog.add_filter(extensions.join(", "), extensions).pick_file(answer),
        })
        .await
    }

    async fn save_file(&self, title: Text, suggested_name: &str) -> Option<PathBuf> {
        self.dialog(title, |dialog, answer| dialog.set_file_name(suggested_name).save_file(answer))
            .await
    }

    async fn open_demo(&self) -> Result<()> {
        let show = || App::showing(Library::Demo).ask(&Request::ShowWindow);
        tokio::task::spawn_blocking(show).await.map_err(Error::internal)?
    }

    fn open_link(&self, link: &str) -> Result<()> {
        open::that_detached(link).map_err(|cause| {
            Error::new(
                Category::Config,
                "link_not_opened",
                text!("host-system-could-not-open", link, cause),
                text!("host-find-item-zotero-title"),
            )
        })
    }
}
