//! The crate's modules are layers, and each imports only those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. Modules on one line know nothing of each other.
const LAYERS: [&[&str]; 7] = [
    &["curves", "text"],
    &["sheet"],
    &["networks", "occam"],
    &["scenario"],
    &["platforms", "runner"],
    &["words"],
    &["ui"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(folder) => folder
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

/// The modules that a file names after `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split('}').next().unwrap().split(',').map(str::trim)),
            None => names.extend(rest.split(|c: char| !c.is_alphanumeric()).next()),
        }
    }
    names
}

#[test]
fn imports_point_one_way_and_only_the_page_passes_errors_as_text() {
    for (height, modules) in LAYERS.iter().enumerate() {
        for module in *modules {
            for file in sources(&Path::new("src").join(module)) {
                let text = fs::read_to_string(&file).unwrap();
                let lines = text
                    .lines()
                    .filter(|line| !line.trim_start().starts_with("//"));
                let code = lines.collect::<Vec<_>>().join("\n");
                for import in imports(&code) {
                    let is_below = LAYERS[..height].iter().any(|layer| layer.contains(&import));
                    assert!(import == *module || is_below, "{file:?} imports {import}");
                }
                let returns_text = code
                    .lines()
                    .any(|line| line.contains("Result<") && line.contains(", String>"));
                assert!(*module == "ui" || !returns_text, "{file:?}");
            }
        }
    }
}
