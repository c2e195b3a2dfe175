//! Numbers as gradebooks write them, with either decimal mark.

/// A grade or a maximum. Of two different marks, the last is the decimal one.
pub fn read(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let grouping = if text[whole.len()..].starts_with(',') {
        '.'
    } else {
        ','
    };
    let whole = whole.replace([grouping, ' ', '\u{a0}', '\u{202f}'], "");
    let plain = format!("{whole}.{fraction}");
    let is_plain = plain
        .chars()
        .all(|c| c.is_ascii_digit() || "-.".contains(c));
    plain
        .parse()
        .ok()
        .filter(|it: &f64| is_plain && it.is_finite())
}

/// The decimal mark of a number, if it surely has one.
pub fn decimal_mark(text: &str) -> Option<char> {
    read_unambiguous(text)?;
    text.chars().rfind(|&c| c == '.' || c == ',')
}

/// A number that can be read in only one way. One that is in doubt is better asked for again.
pub fn read_unambiguous(text: &str) -> Option<f64> {
    read(text).filter(|_| !is_ambiguous(text))
}

pub fn read_maximum(text: &str) -> Option<f64> {
    read_unambiguous(text).filter(|&maximum| maximum > 0.0)
}

/// Whether it is like 1,000, which may be a thousand or one.
fn is_ambiguous(text: &str) -> bool {
    let parts: Vec<&str> = text.trim().split(['.', ',']).collect();
    matches!(parts[..], [whole, fraction] if whole.len() <= 3 && fraction.len() == 3)
}

/// So many `points` out of so many, as a share of a `maximum` that it never passes. It has two
/// decimal places.
pub fn scaled(points: f64, out_of: f64, maximum: f64, decimal_mark: char) -> String {
    // The tiny sum keeps a maximum such as 4.35, whose product falls just short, within reach.
    let most = (maximum * 100.0 + 1e-6).floor() / 100.0;
    let grade = (points * (maximum / out_of)).min(most);
    let grade = if grade > 0.0 { grade } else { 0.0 };
    format!("{grade:.2}").replace('.', &decimal_mark.to_string())
}
