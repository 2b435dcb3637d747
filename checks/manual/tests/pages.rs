//! Checks that no snippet of the manual escapes the compiler, and that no link leads nowhere.

use std::fs;
use std::path::{Path, PathBuf};

/// A Markdown file, split at its code fences.
struct Page {
    path: PathBuf,
    /// The lines outside code blocks.
    prose: Vec<String>,
    blocks: Vec<Block>,
}

struct Block {
    /// What follows the opening fence, such as `rust,no_run`.
    language: String,
    lines: Vec<String>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Page {
    /// Takes a path from the root of the checkout.
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(root().join(&path)).unwrap();
        let (mut prose, mut blocks, mut open) = (Vec::new(), Vec::new(), None);
        for line in text.lines() {
            match (line.trim_start().strip_prefix("```"), &mut open) {
                (Some(language), None) => {
                    open = Some(Block { language: language.to_owned(), lines: Vec::new() });
                }
                (Some(_), Some(_)) => blocks.extend(open.take()),
                (None, Some(block)) => block.lines.push(line.to_owned()),
                (None, None) => prose.push(line.to_owned()),
            }
        }
        assert!(open.is_none(), "{path:?} ends inside a code block");
        Self { path, prose, blocks }
    }

    /// The targets of its links and images.
    fn links(&self) -> impl Iterator<Item = &str> {
        let after_each_bracket = self.prose.iter().flat_map(|line| line.split("](").skip(1));
        after_each_bracket.filter_map(|rest| Some(rest.split_once(')')?.0))
    }

    /// The anchors that GitHub gives its headings.
    fn anchors(&self) -> impl Iterator<Item = String> {
        self.prose.iter().filter(|line| line.starts_with('#')).map(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
        })
    }
}

/// The Markdown files at the root and in `docs/`.
fn pages() -> Vec<Page> {
    let mut pages = Vec::new();
    for folder in ["", "docs"] {
        for entry in fs::read_dir(root().join(folder)).unwrap() {
            let path = Path::new(folder).join(entry.unwrap().file_name());
            if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(Page::read(path));
            }
        }
    }
    pages
}

#[test]
fn every_rust_snippet_is_compiled_as_the_reader_sees_it() {
    let mut faults = Vec::new();
    for Page { path, blocks, .. } in pages() {
        let is_listed = frodo_manual::COMPILED.iter().any(|listed| path == Path::new(listed));
        for Block { language, lines } in blocks {
            // rustdoc hides these lines, and a web page does not.
            let hides_a_line = lines.iter().any(|line| line.trim().split(' ').next() == Some("#"));
            let fault = match language.as_str() {
                "console" | "json" | "sh" | "text" | "toml" => continue,
                "rust" | "rust,no_run" if !is_listed => "the page is not listed in src/lib.rs",
                "rust" | "rust,no_run" if hides_a_line => "a line starts with `#`",
                "rust" | "rust,no_run" => continue,
                _ => "use `rust`, `rust,no_run`, or another language that this test lists",
            };
            faults.push(format!("{}: ```{language}: {fault}", path.display()));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.parent().unwrap().join(file),
            };
            let is_found = root().join(&target).exists()
                && (anchor.is_empty() || Page::read(target).anchors().any(|it| it == anchor));
            if !is_found {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read("README.md".into());
    let is_linked = |path: &Path| readme.links().any(|link| Path::new(link) == path);
    let paths = pages().into_iter().map(|page| page.path);
    let missing: Vec<_> = paths.filter(|path| *path != readme.path && !is_linked(path)).collect();
    assert!(missing.is_empty(), "README.md's table lacks {missing:?}");
}
