//! No two modules of a crate use each other, directly or through others.
//!
//! - A module counts together with those inside it, and is compared with its siblings.
//! - A use is any `use` or written path. A name that a parent only re-exports counts as a use of the
//!   module that defines it.
//! - A parent and its child are one unit: the child may use what the parent itself defines.
//! - Unit tests do not count, and neither do method calls, which name no module.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
};

use crate::{
    manifests::packages,
    source::{Module, Path},
};

struct Crate(BTreeMap<Path, Module>);

impl Crate {
    /// `read` gives the source of a module that has a file. The root's path is empty.
    fn load(read: impl Fn(&[String]) -> Option<String>) -> Self {
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![Path::new()]);
        while let Some(path) = waiting.pop() {
            let Some(module) = read(&path).map(|source| Module::parse(&source)) else { continue };
            waiting.extend(module.children.iter().map(|name| joined(&path, name)));
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that `path` is, or that defines what it names. `None` outside the crate.
    fn resolve(&self, from: &Path, path: &[String], depth: usize) -> Option<Path> {
        let Some((name, rest)) = path.split_first() else { return Some(from.clone()) };
        let (module, depth) = (&self.0[from], depth.checked_sub(1)?);
        let child = joined(from, name);
        match name.as_str() {
            "crate" => self.resolve(&Path::new(), rest, depth),
            "super" => self.resolve(&from.split_last()?.1.to_vec(), rest, depth),
            "self" => self.resolve(from, rest, depth),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest, depth).or(Some(child)),
            _ => match module.imports.iter().find(|(it, path)| it == name && path[0] != *name) {
                Some((_, import)) => self.resolve(from, &[import, rest].concat(), depth),
                None if module.defines.contains(name) => Some(from.clone()),
                None => (module.imports.iter())
                    .filter(|(it, glob)| it == "*" && self.is_own(from, glob))
                    .find_map(|(_, glob)| {
                        self.resolve(&self.resolve(from, glob, depth)?, path, depth)
                    }),
            },
        }
    }

    fn is_own(&self, from: &Path, path: &Path) -> bool {
        ["crate", "super"].contains(&&*path[0]) || self.0.contains_key(&joined(from, &path[0]))
    }

    /// For each module, the siblings that it uses, and the first place where it does.
    fn uses(&self) -> BTreeMap<Path, BTreeMap<Path, String>> {
        let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (from, module) in &self.0 {
            for path in module.imports.iter().map(|(_, path)| path).chain(&module.paths) {
                let Some(to) = self.resolve(from, path, 16) else { continue };
                let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) else { continue };
                let place = || format!("{} uses {}", from.join("::"), path.join("::"));
                let used = all.entry(from[..=fork].to_vec()).or_default();
                used.entry(to[..=fork].to_vec()).or_insert_with(place);
            }
        }
        all
    }

    /// The shortest cycle through each module that is on one.
    fn cycles(&self) -> BTreeSet<String> {
        let uses = self.uses();
        let cycle = |start| {
            let (mut seen, mut ways) =
                (BTreeSet::new(), VecDeque::from([(start, BTreeSet::new())]));
            while let Some((at, way)) = ways.pop_front() {
                for (next, place) in uses.get(at).into_iter().flatten() {
                    let way = &way | &BTreeSet::from([place.as_str()]);
                    if next == start {
                        return Some(Vec::from_iter(way).join(", "));
                    }
                    ways.extend(seen.insert(next).then_some((next, way)));
                }
            }
            None
        };
        uses.keys().filter_map(cycle).collect()
    }
}

fn joined(path: &Path, name: &str) -> Path {
    path.iter().cloned().chain([name.to_owned()]).collect()
}

#[test]
fn no_crate_has_modules_that_use_each_other() {
    let mut found = Vec::new();
    for package in packages().iter() {
        let (folder, root) = match package.name.as_str() {
            "carrel" => (package.folder.join("src-tauri/src"), "main.rs"),
            "carrel-fuzz" => (package.folder.join("src"), "main.rs"),
            _ => (package.folder.join("src"), "lib.rs"),
        };
        let modules = Crate::load(|path| {
            let name = path.join("/");
            let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
            let files = if path.is_empty() { &[root.to_owned()][..] } else { &files };
            files.iter().find_map(|file| fs::read_to_string(folder.join(file)).ok())
        });
        assert!(!modules.0.is_empty(), "{} has no {root}", package.name);
        found.extend(modules.cycles().iter().map(|cycle| format!("{}: {cycle}", package.name)));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    let has_cycle = |b: &str| {
        let files = BTreeMap::from([
            ("", "mod a; mod b; mod c; pub use a::{A, A as Other}; pub use c::*; struct Root;"),
            ("a", "use crate::b::B; pub struct A; pub fn run() {}"),
            ("b", b),
            ("b/inner", "use super::super::a::A;"),
            ("c", "pub struct C(crate::A);"),
        ]);
        !Crate::load(|path| Some(files[&*path.join("/")].into())).cycles().is_empty()
    };
    for b in [
        "use crate::a::A;",
        "use super::{Root, a::{self}};",
        "fn f<'a>(_: &'a str) { let _ = '\"'; crate::a::run() }",
        "use crate::Other;",
        "use crate::C;",
        "mod inner;",
    ] {
        assert!(has_cycle(b), "{b}");
    }
    for b in [
        "use crate::Root;",
        "use std::a::A;",
        "use crate::a; fn f() { a!(); crate::a!() }",
        "/// [`crate::a::A`]\nconst X: [&str; 2] = [\"\\\" crate::a::A\", r#\"\" crate::a::A\"#];",
        "#[cfg(test)]\nmod tests { use crate::a::A; }",
    ] {
        assert!(!has_cycle(b), "{b}");
    }
}
