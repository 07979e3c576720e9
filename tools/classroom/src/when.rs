//! Times as learning services and instructors write them. All are wall-clock times in one zone.

use jiff::civil::DateTime;

const DATES: [&str; 5] = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
const TIMES: [&str; 5] = ["%I:%M %p", "%I:%M:%S %p", "%I%M %p", "%H:%M", "%H:%M:%S"];

/// To the minute. A date alone means its last minute.
pub(crate) fn parse(text: &str) -> Option<DateTime> {
    let text = text.replace(',', " ");
    let words = text.split_whitespace().flat_map(|word| {
        let is_iso = word.starts_with(|c: char| c.is_ascii_digit());
        word.split(move |c| is_iso && c == 'T')
    });
    let words = words.filter(|word| !word.to_lowercase().ends_with("day"));
    // Brightspace writes 9:22 as 922.
    let padded = |word: &str| match word.len() == 3 && word.parse::<u16>().is_ok() {
        true => format!("0{word}"),
        false => word.replace("Sept", "Sep").replace("Sepember", "September"),
    };
    let text = Vec::from_iter(words.map(padded)).join(" ");
    let forms = DATES
        .iter()
        .flat_map(|date| TIMES.map(|time| format!("{date} {time}")));
    let texts = [text.clone(), format!("{text} 23:59")];
    let mut readings = forms.flat_map(|form| texts.clone().map(|it| DateTime::strptime(&form, it)));
    let time = readings.find_map(Result::ok)?;
    time.with().second(0).build().ok()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn each_service_is_understood_and_nothing_is_guessed() {
        for (text, expected) in [
            ("Friday, 9 October 2026, 10:22 AM", "2026-10-09T10:22:00"),
            ("Friday, 9 October 2026, 23:58", "2026-10-09T23:58:00"),
            ("Oct 9, 2026 922 PM", "2026-10-09T21:22:00"),
            ("Sept 9, 2026 1205 AM", "2026-09-09T00:05:00"),
            ("September 9, 2026 1:05 pm", "2026-09-09T13:05:00"),
            ("2026-10-09T23:59:30", "2026-10-09T23:59:00"),
            ("2026-10-09", "2026-10-09T23:59:00"),
        ] {
            assert_eq!(
                parse(text).map(|it| it.to_string()).as_deref(),
                Some(expected),
                "{text}"
            );
        }
        for text in ["", "01/02/2026 10:00", "2026-02-30", "2026-10-09T23:59:00Z"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
