//! A set of numbers, as a ruleset writes it: `4`, `[2, 3]`, `"1 2 4+"`, `"0-3"`, `"even"`.

use toml::Value;

use crate::evidence::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u64; 4]);

impl Counts {
    const EVEN: Counts = Counts([0x5555_5555_5555_5555; 4]).without(0);
    const ODD: Counts = Counts([0xaaaa_aaaa_aaaa_aaaa; 4]);

    pub fn read(value: &Value) -> Result<Counts, String> {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => {
                let items: Vec<String> = items.iter().map(Value::to_string).collect();
                items.join(" ")
            }
            other => other.to_string(),
        };
        let mut counts = Counts::default();
        for item in text.split_whitespace() {
            let more = Counts::item(item).ok_or_else(|| {
                let forms =
                    "a number from 0 to 255, or a form such as `2+`, `0-3`, `even` or `odd`";
                format!("{} should be {forms}", quoted(item))
            })?;
            counts.0 = std::array::from_fn(|word| counts.0[word] | more.0[word]);
        }
        let is_given = counts != Counts::default();
        is_given.then_some(counts).ok_or("give a number".to_owned())
    }

    fn item(item: &str) -> Option<Counts> {
        let (least, most): (u8, u8) = match (item, item.split_once('-')) {
            ("even", _) => return Some(Counts::EVEN),
            ("odd", _) => return Some(Counts::ODD),
            (_, Some((least, most))) => (least.parse().ok()?, most.parse().ok()?),
            _ => match item.strip_suffix('+') {
                Some(least) => (least.parse().ok()?, u8::MAX),
                None => (item.parse().ok()?, item.parse().ok()?),
            },
        };
        (least <= most).then(|| (least..=most).fold(Counts::default(), Counts::with))
    }

    #[inline]
    pub fn has(&self, count: u8) -> bool {
        self.0[usize::from(count >> 6)] >> (count & 63) & 1 != 0
    }

    pub fn those(test: impl Fn(u8) -> bool) -> Counts {
        (0..=u8::MAX)
            .filter(|&count| test(count))
            .fold(Counts::default(), Counts::with)
    }

    fn with(mut self, count: u8) -> Counts {
        self.0[usize::from(count >> 6)] |= 1 << (count & 63);
        self
    }

    pub const fn without(mut self, count: u8) -> Counts {
        self.0[(count >> 6) as usize] &= !(1 << (count & 63));
        self
    }

    pub fn most(&self) -> u8 {
        (0..=u8::MAX).rfind(|&count| self.has(count)).unwrap_or(0)
    }

    /// The number from which all greater numbers are treated alike.
    pub fn horizon(&self) -> u8 {
        let differs = |&count: &u8| self.has(count) != self.has(count - 1);
        (1..=u8::MAX).rfind(differs).unwrap_or(0)
    }

    /// The least and the greatest of each unbroken run.
    fn runs(&self) -> Vec<(u8, u8)> {
        let mut runs: Vec<(u8, u8)> = Vec::new();
        for count in (0..=u8::MAX).filter(|&count| self.has(count)) {
            match runs.last_mut() {
                Some((_, most)) if *most + 1 == count => *most = count,
                _ => runs.push((count, count)),
            }
        }
        runs
    }

    fn written(&self) -> Value {
        let run = |(least, most)| match most {
            u8::MAX => format!("{least}+"),
            _ if least == most => format!("{least}"),
            _ => format!("{least}-{most}"),
        };
        let runs: Vec<String> = self.runs().into_iter().map(run).collect();
        runs.join(" ").into()
    }

    /// `2 or 3`, `1, 2 or 4 or more`, `an even number`
    pub fn words(&self) -> String {
        match *self {
            Counts::EVEN => return "an even number".to_owned(),
            Counts([u64::MAX, u64::MAX, u64::MAX, u64::MAX]) => return "any number".to_owned(),
            Counts::ODD => return "an odd number".to_owned(),
            _ => {}
        }
        let run = |(least, most): (u8, u8)| match most - least {
            _ if most == u8::MAX => vec![format!("at least {least}")],
            0 | 1 => (least..=most).map(|count| count.to_string()).collect(),
            _ => vec![format!("from {least} to {most}")],
        };
        let items: Vec<String> = self.runs().into_iter().flat_map(run).collect();
        match items.split_last() {
            Some((last, first @ [_, ..])) => format!("{} or {last}", first.join(", ")),
            _ => items.concat(),
        }
    }

    /// The sets that a careless reader might have written: each end of each run
    /// moved by one, or for a parity the other one and its first members alone.
    pub fn neighbours(&self) -> Vec<Value> {
        match *self {
            Counts::EVEN => return vec!["odd".into(), "2 4".into()],
            Counts::ODD => return vec!["even".into(), "1 3".into()],
            _ => {}
        }
        let runs = self.runs();
        let mut near = Vec::new();
        for &(least, most) in &runs {
            near.push(self.without(least));
            near.extend((most != least && most != u8::MAX).then(|| self.without(most)));
        }
        let (least, most) = (runs[0].0, runs[runs.len() - 1].1);
        near.extend(least.checked_sub(1).map(|below| self.with(below)));
        near.extend(most.checked_add(1).map(|above| self.with(above)));
        near.retain(|counts| *counts != Counts::default());
        near.iter().map(Counts::written).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(text: &str) -> Counts {
        Counts::read(&text.into()).unwrap()
    }

    #[test]
    fn every_form_is_read_and_worded() {
        assert_eq!(counts("1 2 4+").words(), "1, 2 or at least 4");
        assert_eq!(counts("0-3").words(), "from 0 to 3");
        assert_eq!(Counts::read(&vec![2, 3].into()), Ok(counts("2-3")));
        assert!(counts("even").has(254) && !counts("even").has(0));
        for bad in ["", "256", "3-1", "-1", "two", "1.5"] {
            assert!(Counts::read(&bad.into()).is_err(), "{bad}");
        }
    }

    #[test]
    fn neighbours_move_each_end() {
        let near = |text| -> Vec<String> {
            let near = counts(text).neighbours();
            near.iter()
                .map(|one| one.as_str().unwrap().into())
                .collect()
        };
        assert_eq!(near("2 3"), ["3", "2", "1-3", "2-4"]);
        assert_eq!(near("4"), ["3-4", "4-5"]);
        assert_eq!(near("2+"), ["3+", "1+"]);
    }
}
