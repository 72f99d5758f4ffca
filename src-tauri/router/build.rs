//! Converts `journeys/` to JSON. A slip in a file then fails the build, and a fresh process
//! neither carries nor runs a TOML parser.

use std::{env, error::Error, fs, path::Path};

use serde_json::Value;

const SOURCE: &str = "../../journeys";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let (source, out) = (Path::new(SOURCE), env::var("OUT_DIR")?);
    let embed = |name: &str, data: Value| {
        // Line breaks only wrap long lists. Without their escapes, phrases can be borrowed in place.
        fs::write(Path::new(&out).join(name), data.to_string().replace(r"\n", " "))
    };

    let mut files = Vec::new();
    for entry in fs::read_dir(source)? {
        files.push(entry?.path());
    }
    files.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files.sort();
    embed("journeys.json", files.iter().map(|path| read(path)).collect::<Result<_, _>>()?)?;
    for name in ["elsewhere", "en", "ja", "zh"] {
        embed(&format!("{name}.json"), read(&source.join(format!("routing/{name}.toml")))?)?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Value, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    Ok(toml::from_str(&text).map_err(|cause| format!("{}: {cause}", path.display()))?)
}
