//! Small valid PDFs of plain text, and the reading of their text back.

use super::normalise::pattern;

pub fn write(pages: &[&str]) -> String {
    let kids: Vec<_> = (0..pages.len()).map(|at| format!("{} 0 R", 4 + 2 * at)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{}]/Count {}>>", kids.join(" "), pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_owned(),
    ];
    for page in pages {
        let lines: String =
            page.lines().map(|line| format!("({}) Tj T*\n", escape(line))).collect();
        let content = format!("BT /F1 10 Tf 14 TL 56 760 Td\n{lines}ET");
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {} 0 R\
             /Resources<</Font<</F1 3 0 R>>>>>>",
            objects.len() + 2
        ));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let size = objects.len() + 1;
    let mut pdf = "%PDF-1.4\n".to_owned();
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", pdf.len());
        pdf += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer =
        format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf.len());
    pdf + &table + &trailer
}

fn escape(line: &str) -> String {
    let escaped = |c| match c {
        '(' | ')' | '\\' | '\u{A0}'..='\u{FF}' => format!("\\{:03o}", u32::from(c)),
        ' '..='~' => c.to_string(),
        _ => "?".to_owned(),
    };
    line.chars().map(escaped).collect()
}

/// Understands only what `write` makes, and gives one blank page for anything else.
pub fn read(pdf: &[u8]) -> Vec<String> {
    let text = |content: &str| {
        let lines =
            content.lines().filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj T*"));
        let escaped = lines.collect::<Vec<_>>().join("\n");
        let letter = |code: &regex::Captures| {
            u8::from_str_radix(&code[1], 8).map_or('?', char::from).to_string()
        };
        pattern!(r"\\([0-7]{3})").replace_all(&escaped, letter).into_owned()
    };
    let pdf = String::from_utf8_lossy(pdf);
    let pages: Vec<_> = pdf.split("\nstream\nBT ").skip(1).map(text).collect();
    if pages.is_empty() { vec![String::new()] } else { pages }
}
