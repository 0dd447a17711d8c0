//! A shortcut for records in the one layout that LLVM nearly always writes.
//!
//! The YAML parser would take most of the program's time. This declines whatever is unusual, such
//! as double quotes, and must agree with [`super::yaml`] on whatever it accepts.

use super::{Remark, Text};

pub fn read(record: &str) -> Option<Remark<'_>> {
    let mut cursor = Cursor(record);
    let mut remark = Remark::default();
    cursor.expect("--- !")?;
    remark.tag = cursor.word()?.into();
    cursor.field("\nPass:")?;
    remark.name = cursor.field("\nName:")?;
    if cursor.0.starts_with("\nDebugLoc:") {
        cursor.key("\nDebugLoc:")?;
        remark.file = cursor.field_with("{ File:", b"_. -")?;
        remark.line = cursor.number_after_comma("Line:")?;
        remark.column = cursor.number_after_comma("Column:")?;
        cursor.expect(" }")?;
    }
    remark.function = cursor.field("\nFunction:")?;
    if cursor.0.starts_with("\nHotness:") {
        cursor.field("\nHotness:")?;
    }
    cursor.expect("\nArgs:")?;
    loop {
        cursor.expect("\n  - ")?;
        let key = cursor.word().filter(|&key| key != "DebugLoc")?;
        remark.args.push((key.into(), cursor.field(":")?));
        if cursor.0 == "\n" {
            return Some(remark);
        }
    }
}

/// The text not yet read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn expect(&mut self, text: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(text)?;
        Some(())
    }

    /// Takes one byte or more. `wanted` must treat all bytes outside ASCII alike.
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<&'a str> {
        let end = self.0.bytes().position(|byte| !wanted(byte))?;
        let (taken, rest) = self.0.split_at(end);
        self.0 = rest;
        (end > 0).then_some(taken)
    }

    fn word(&mut self) -> Option<&'a str> {
        self.take(|byte| byte.is_ascii_alphanumeric())
    }

    fn key(&mut self, key: &str) -> Option<()> {
        self.expect(key)?;
        self.take(|byte| byte == b' ').map(drop)
    }

    fn field(&mut self, key: &str) -> Option<Text<'a>> {
        self.field_with(key, b"_. -,")
    }

    /// A key and its value, which without quotes may hold letters, digits and `marks`.
    fn field_with(&mut self, key: &str, marks: &[u8]) -> Option<Text<'a>> {
        self.key(key)?;
        if self.0.starts_with('\'') {
            return self.single_quoted();
        }
        let plain = self.take(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte))?;
        (!plain.starts_with(['-', ',']) && !plain.ends_with(' ')).then_some(plain.into())
    }

    fn single_quoted(&mut self) -> Option<Text<'a>> {
        let start = self.0;
        // A doubled quote stands for one, and looks like the end of a string and a new start.
        while self.expect("'").is_some() {
            self.take(|byte| byte != b'\'' && !byte.is_ascii_control());
            self.expect("'")?;
        }
        let text = &start[1..start.len() - self.0.len() - 1];
        Some(if text.contains('\'') { text.replace("''", "'").into() } else { text.into() })
    }

    /// LLVM wraps a long location after a comma.
    fn number_after_comma(&mut self, key: &str) -> Option<u32> {
        self.expect(", ")?;
        if self.expect("\n").is_some() {
            self.expect("                   ")?;
        }
        self.key(key)?;
        self.word()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::super::yaml;
    use super::read;
    use proptest::prelude::*;

    fn record() -> impl Strategy<Value = String> {
        const SCALAR: &str = "[a-z_][a-z0-9_. -]{0,5}[a-z]|'([a-z<:#,{é \"]|''){0,8}'";
        let location = format!(
            "(DebugLoc: +\\{{ File: ({SCALAR}), (\n {{19}})?Line: [0-9]{{1,4}}, Column: 7 \\}}\n)?"
        );
        let pattern = format!(
            "--- !Missed\nPass: {{12}}devirt\nName: ({SCALAR})\n{location}Function: ({SCALAR})\n\
             (Hotness: 3\n)?Args:\n(  - (Site|String): {{1,9}}({SCALAR}|a, b)\n){{1,3}}"
        );
        prop::string::string_regex(&pattern.replace(": +", ": {8}")).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn usual_records_are_read_as_yaml(record in record()) {
            prop_assert_eq!(read(&record), Some(yaml::read(&record).unwrap()));
        }

        #[test]
        fn other_records_are_declined_or_read_as_yaml(
            mut record in record(),
            at: prop::sample::Index,
            noise in "[ -/:-@\t\r\né0a|{}]{0,2}",
        ) {
            let at = record.floor_char_boundary(at.index(record.len()));
            record.remove(at);
            record.insert_str(at, &noise);
            if let Some(remark) = read(&record) {
                prop_assert_eq!(remark, yaml::read(&record).unwrap());
            }
        }
    }
}
