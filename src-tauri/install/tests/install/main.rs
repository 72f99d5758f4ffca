//! Sets clients up in a scratch home folder, and looks at the files.

mod entries;
mod round_trip;
mod skill;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use carrel_common::Home;
use carrel_install::{Client, Part, Site};
use tempfile::TempDir;

const COMMAND: &str = r"C:\my apps\苔\carrel";

struct User {
    folder: TempDir,
    site: Site,
}

impl User {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("data/carrel"));
        Self { site: Site::at(folder.path().into(), COMMAND.into(), home), folder }
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    /// Ask before the client is set up.
    fn place(&self, client: Client, part: Part) -> PathBuf {
        let changes = self.site.setup(client).unwrap().changes;
        changes.into_iter().find(|change| change.part == part).unwrap().path
    }

    fn set_up(&self, client: Client) {
        self.site.setup(client).unwrap().apply().unwrap();
    }

    fn disconnect(&self, client: Client) {
        self.site.removal(client).unwrap().apply().unwrap();
    }

    fn lose_receipts(&self) {
        fs::remove_file(self.path("data/carrel/clients.json")).unwrap();
    }

    /// Every folder and file, with its bytes.
    fn tree(&self) -> BTreeMap<PathBuf, Option<String>> {
        let (mut tree, mut open) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(path) = open.pop() {
            open.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
            tree.insert(path.clone(), fs::read(path).ok().map(|it| it.escape_ascii().to_string()));
        }
        tree
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn read(path: &Path) -> String {
    carrel_common::text::decode(&fs::read(path).unwrap()).unwrap().into_owned()
}
