//! The little English that the sentences need, whatever their domain.

const PREPOSITIONS: [&str; 11] = [
    "to", "for", "of", "from", "by", "with", "on", "in", "at", "under", "over",
];

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// "a" or "an", as suits the word that follows.
pub fn article(word: &str) -> &'static str {
    const SOUND_LIKE_CONSONANTS: [&str; 5] = ["uni", "use", "usu", "eu", "one"];
    let word = word.to_lowercase();
    let starts_with = |start: &&str| word.starts_with(start);
    if word.starts_with(['a', 'e', 'i', 'o', 'u']) && !SOUND_LIKE_CONSONANTS.iter().any(starts_with)
    {
        "an"
    } else {
        "a"
    }
}

/// Some words without the "a " or "an " that they end in, if they do.
pub fn before_article(words: &str) -> Option<&str> {
    let before = words.strip_suffix("a ").or(words.strip_suffix("an "))?;
    (before.is_empty() || before.ends_with(' ')).then_some(before)
}

/// Some words without the "’s" that they start with, if they do.
pub fn after_possessive(words: &str) -> Option<&str> {
    words.strip_prefix("’s").or(words.strip_prefix("'s"))
}

pub fn possessive(owner: &str, is_plural: bool) -> String {
    // "the Netherlands" takes a singular verb, and the possessive of a plural.
    let is_a_title = owner
        .strip_prefix("the ")
        .is_some_and(|name| name.starts_with(char::is_uppercase));
    match owner {
        "it" => "its".into(),
        _ if (is_plural || is_a_title) && owner.ends_with('s') => format!("{owner}’"),
        _ => format!("{owner}’s"),
    }
}

pub fn is_preposition(word: &str) -> bool {
    PREPOSITIONS.contains(&word)
}

/// Whether a word ends as most plurals do: "days", but not "class" or "status".
pub fn looks_plural(word: &str) -> bool {
    let singular_endings = ["ss", "us", "is", "as"];
    word.len() > 3 && word.ends_with('s') && !singular_endings.iter().any(|it| word.ends_with(it))
}

/// The noun for the one that comes after so many others of that noun: "second seller".
pub fn numbered(noun: &str, earlier: usize) -> String {
    match earlier {
        0 => noun.into(),
        1 => format!("second {noun}"),
        2 => format!("third {noun}"),
        3 => format!("fourth {noun}"),
        _ => format!("{noun} no. {}", earlier + 1),
    }
}

/// What stands before the item at a position of a list: nothing, a comma, or the `last` word.
pub fn joint(position: usize, count: usize, last: &str) -> String {
    match position {
        0 => String::new(),
        _ if position + 1 == count => format!(" {last} "),
        _ => ", ".into(),
    }
}

/// "a, b or c".
pub fn listed(items: &[String], last: &str) -> String {
    let mut list = String::new();
    for (position, item) in items.iter().enumerate() {
        list += &joint(position, items.len(), last);
        list += item;
    }
    list
}
