//! Numbers and limits as people read them.

use std::fmt::{Display, Formatter, Result};

use crate::curves::{OutOfRange, PlanError};

/// A number with fewer digits than this is written in full.
const FULL_DIGITS: f64 = 6.0;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 entry", "1,200 entries".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    let noun = if count == 1 { one } else { many };
    format!("{} {noun}", grouped(count))
}

/// A share as a percentage, never rounded to nothing unless it is nothing.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".into(),
        0.0..0.05 => "under 0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// What follows a mean: its margin in some `unit`, such as 100 for a share, or nothing without one.
pub fn plus_minus(margin: Option<f64>, unit: f64) -> String {
    margin.map_or(String::new(), |margin| format!(" ± {:.1}", margin * unit))
}

/// A mean count, such as one of mistakes. Only a small one keeps a decimal place.
pub fn amount(mean: f64) -> String {
    let sign = if mean < 0.0 { "−" } else { "" };
    match mean.abs() {
        size @ ..10.0 => format!("{sign}{size:.1}"),
        size => format!("{sign}{}", grouped(size.round() as u64)),
    }
}

/// The number that has this logarithm to base 10: in full while it is short, and then as `4×10⁹`.
pub fn from_log(log: f64) -> String {
    if log < FULL_DIGITS {
        return grouped(10f64.powf(log).round() as u64);
    }
    // From 9.5 on, the first digit would round to ten, so the exponent goes up instead.
    let exponent = (log + 0.023).floor();
    let first_digit = 10f64.powf(log - exponent).round();
    format!("{first_digit}×10{}", superscript(exponent as u64))
}

/// The number whose logarithm has this logarithm: as `256`, `10¹⁴⁴` or `10^(3×10⁹)`.
pub fn from_log_of_log(log_of_log: f64) -> String {
    match 10f64.powf(log_of_log) {
        log @ ..FULL_DIGITS => from_log(log),
        log @ ..1e6 => format!("10{}", superscript(log.round() as u64)),
        _ => format!("10^({})", from_log(log_of_log)),
    }
}

fn superscript(number: u64) -> String {
    let digit = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    number.to_string().bytes().filter_map(digit).collect()
}

/// Written to follow the name of the number.
impl Display for OutOfRange {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Below(least) => write!(f, "must be at least {least}"),
            Self::Above(most) => write!(f, "is past the limit of {}", grouped(most)),
        }
    }
}

impl Display for PlanError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Points(range) => write!(
                f,
                "The number of points on a curve (examples ÷ block size) {range}."
            ),
            Self::Scores(range) => write!(
                f,
                "The number of results (curves × trials × points) {range}."
            ),
        }
    }
}
