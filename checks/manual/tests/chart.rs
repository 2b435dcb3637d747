//! Draws the README's chart from the tables of `docs/performance.md`, so that each figure has one home.

use std::fs;

const PAGE: &str = include_str!("../../../docs/performance.md");
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/speed.svg");

/// The sets that have figures for both architectures.
const SETS: [&str; 3] = ["eFrodoKEM-640-AES", "eFrodoKEM-976-AES", "eFrodoKEM-640-SHAKE"];

// In pixels.
const LABELS_WIDTH: usize = 176;
const PANEL_WIDTH: usize = 240;
const LONGEST_BAR: f64 = 130.0;
const HEADER_HEIGHT: usize = 96;
const ROW_HEIGHT: usize = 52;

const OUR_COLOUR: &str = "#1a66b3";
const PEER_COLOUR: &str = "#7d8590";

/// A row of a table: each cell under its column's heading.
struct Row(Vec<(&'static str, &'static str)>);

impl Row {
    /// The rows for `set` in the tables that have `column`.
    fn all(set: &str, column: &str) -> Vec<Self> {
        let cells = |line: &'static str| line.trim_matches('|').split('|').map(str::trim);
        let tables = PAGE.split("\n\n").filter_map(|block| block.split_once('\n'));
        tables
            .filter(|(headings, _)| cells(headings).any(|heading| heading == column))
            .flat_map(|(headings, rows)| rows.lines().map(move |row| (headings, row)))
            .map(|(headings, row)| Self(cells(headings).zip(cells(row)).collect()))
            .filter(|row| row.text("Work") == set)
            .collect()
    }

    fn text(&self, column: &str) -> &'static str {
        let cell = self.0.iter().find(|(heading, _)| *heading == column);
        cell.unwrap_or_else(|| panic!("{:?} has no column `{column}`", self.0)).1
    }

    fn bar(&self, column: &str, library: &'static str) -> Bar {
        let figure = self.text(column);
        Bar { library, figure, cost: figure.parse().unwrap() }
    }
}

struct Bar {
    library: &'static str,
    /// The cost, with the digits that the page gives it.
    figure: &'static str,
    cost: f64,
}

/// Our cost for a set, and that of the fastest peer.
struct Pair {
    ours: Bar,
    peer: Bar,
}

fn timed(set: &str) -> Pair {
    let [row] = &Row::all(set, "Ours, µs")[..] else { panic!("{set} needs one timed row") };
    assert!(row.text("Peer") == "wolfSSL", "{set} is not timed beside wolfSSL");
    Pair { ours: row.bar("Ours, µs", "Ours"), peer: row.bar("Peer, µs", "wolfSSL") }
}

fn modelled(set: &str, column: &str) -> Pair {
    let library = |row: &Row| row.text("Library").split(' ').next().unwrap().trim_matches('`');
    let rows = Row::all(set, column);
    let bars = rows.iter().map(|row| row.bar(column, library(row)));
    let (mut ours, peers): (Vec<_>, Vec<_>) = bars.partition(|bar| bar.library == "Ours");
    let fastest = peers.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
    let (ours, peer) = ours.pop().zip(fastest).unwrap_or_else(|| panic!("{set} lacks `{column}`"));
    Pair { ours, peer }
}

/// One CPU's column of the chart.
struct Panel {
    cpu: &'static str,
    is_modelled: bool,
    pairs: [Pair; SETS.len()],
}

impl Panel {
    fn draw(&self, left: usize) -> String {
        let (method, style) = match self.is_modelled {
            true => ("Modelled, in millions of cycles", r#" fill-opacity="0.3""#),
            false => ("Timed, in microseconds", ""),
        };
        let mut svg = format!(
            r#"<g transform="translate({left} 0)">
<text y="68" font-weight="bold">{}</text>
<text y="85">{method}</text>
"#,
            self.cpu
        );
        for (index, Pair { ours, peer }) in self.pairs.iter().enumerate() {
            // Each pair has its own scale, so that the slowest set does not dwarf the others.
            let scale = LONGEST_BAR / ours.cost.max(peer.cost);
            let speed = format!(" ({:.1}× as fast)", peer.cost / ours.cost);
            let top = HEADER_HEIGHT + ROW_HEIGHT * index;
            for (bar, top, colour, remark) in
                [(ours, top, OUR_COLOUR, speed.as_str()), (peer, top + 20, PEER_COLOUR, "")]
            {
                let (Bar { library, figure, .. }, length) = (bar, scale * bar.cost);
                svg += &format!(
                    r#"<rect y="{top}" width="{length:.0}" height="16" fill="{colour}" stroke="{colour}"{style}/>
<text x="{:.0}" y="{}" font-size="12">{library} {figure}{remark}</text>
"#,
                    length + 5.0,
                    top + 12
                );
            }
        }
        svg + "</g>\n"
    }
}

fn draw() -> String {
    let neoverse = |cpu, column| Panel {
        cpu,
        is_modelled: true,
        pairs: SETS.map(|set| modelled(set, column)),
    };
    let panels = [
        Panel { cpu: "x86-64, Zen 5", is_modelled: false, pairs: SETS.map(timed) },
        neoverse("aarch64, Neoverse N1", "N1, modelled cycles"),
        neoverse("aarch64, Neoverse V2", "V2, modelled cycles"),
    ];
    let width = LABELS_WIDTH + PANEL_WIDTH * panels.len();
    let height = HEADER_HEIGHT + ROW_HEIGHT * SETS.len();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="13">
<rect width="{width}" height="{height}" fill="white"/>
<text x="12" y="30" font-size="15" font-weight="bold">A whole key exchange, beside the fastest other library measured. Shorter is faster.</text>
"#
    );
    for (index, set) in SETS.iter().enumerate() {
        let middle = HEADER_HEIGHT + ROW_HEIGHT * index + 22;
        svg += &format!("<text x=\"12\" y=\"{middle}\">{set}</text>\n");
    }
    for (index, panel) in panels.iter().enumerate() {
        svg += &panel.draw(LABELS_WIDTH + PANEL_WIDTH * index);
    }
    svg + "</svg>\n"
}

#[test]
fn the_chart_shows_the_figures_of_the_performance_page() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(CHART, draw()).unwrap();
    }
    let is_current = fs::read_to_string(CHART).unwrap() == draw();
    assert!(is_current, "docs/speed.svg is stale: rerun with UPDATE_DOCS=1");
}
