//! The window's TypeScript types are generated from Rust. `UPDATE_GENERATED=1` rewrites them.

use std::{
    any::TypeId,
    collections::{BTreeMap, HashSet},
    env, fs,
    path::Path,
};

use carrel_doors::window::{Answers, Command};
use carrel_model::Event;
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
struct Declarations {
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let config = Config::default();
            let declaration =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            let earlier = self.by_name.insert(T::ident(&config), declaration);
            assert_eq!(earlier, None, "two types share a name");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_committed_bindings_match_the_rust_types() {
    let mut all = Declarations::default();
    all.visit::<Command>();
    all.visit::<Answers>();
    all.visit::<Event>();
    all.visit::<carrel_common::Error>();
    let body = all.by_name.into_values().collect::<Vec<_>>().join("\n");
    let lines: Vec<_> = body.lines().map(str::trim_end).collect();
    let generated = format!(
        "// Generated from the Rust types by a test of carrel-doors. Do not edit.\n\n{}\n",
        lines.join("\n")
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/lib/bindings.ts");
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == generated,
        "run the tests with UPDATE_GENERATED=1"
    );
}
