//! Rebuilds when a shipped file is added, which `include_dir` alone would miss.

fn main() {
    for folder in ["ai/data", "levels/data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
