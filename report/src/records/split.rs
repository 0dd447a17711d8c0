//! Cuts a record file into YAML documents, and keeps those of our pass.
//!
//! LLVM starts each record with `--- !Tag`, ends it with `...`, and indents whatever continues a
//! value. So other passes' records can be skipped, and damage confined, without parsing YAML.

use std::io::{self, BufRead, Read};

/// Longer lines are read in pieces, so that a file without line breaks need not fit in memory.
const LINE_PIECE: u64 = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A stretch of a file, by the line that it starts on.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    /// A whole record that is ours, or at least names no other pass.
    Record { line: u64, text: Vec<u8> },
    /// A record of any pass that lacks its end.
    Truncated { line: u64 },
    /// Text between records.
    Stray { line: u64 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Between,
    Keeping,
    Skipping,
    Stray,
}

pub struct Splitter<R> {
    reader: R,
    state: State,
    line: Vec<u8>,
    line_number: u64,
    record: Vec<u8>,
    /// The line on which the latest record started, if any has.
    record_start: Option<u64>,
}

impl<R: BufRead> Splitter<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            state: State::Between,
            line: Vec::new(),
            line_number: 0,
            record: Vec::new(),
            record_start: None,
        }
    }

    pub fn saw_a_record(&self) -> bool {
        self.record_start.is_some()
    }

    pub fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        loop {
            self.line.clear();
            let mut limited = self.reader.by_ref().take(LINE_PIECE);
            if limited.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(self.abandon_record());
            }
            self.line_number += 1;
            if let Some(piece) = self.accept_line() {
                return Ok(Some(piece));
            }
        }
    }

    fn accept_line(&mut self) -> Option<Piece> {
        if self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        if self.line.starts_with(b"--- !") {
            let unfinished = self.abandon_record();
            self.state = State::Keeping;
            self.record_start = Some(self.line_number);
            self.record.clone_from(&self.line);
            return unfinished;
        }
        let content = self.line.trim_ascii_end();
        match self.state {
            State::Keeping if content == b"..." => {
                self.state = State::Between;
                let text = self.record.clone();
                return self.record_start.map(|line| Piece::Record { line, text });
            }
            State::Keeping if names_another_pass(content) => self.state = State::Skipping,
            State::Keeping => self.record.extend_from_slice(&self.line),
            State::Skipping if content == b"..." => self.state = State::Between,
            State::Between if !content.is_empty() && !content.starts_with(b"#") => {
                self.state = State::Stray;
                return Some(Piece::Stray { line: self.line_number });
            }
            State::Between | State::Skipping | State::Stray => {}
        }
        None
    }

    fn abandon_record(&mut self) -> Option<Piece> {
        let state = std::mem::replace(&mut self.state, State::Between);
        let line = self.record_start?;
        matches!(state, State::Keeping | State::Skipping).then_some(Piece::Truncated { line })
    }
}

fn names_another_pass(line: &[u8]) -> bool {
    line.strip_prefix(b"Pass:")
        .and_then(|rest| rest.trim_ascii().split(u8::is_ascii_whitespace).next())
        .is_some_and(|pass| !matches!(pass, b"devirt" | b"'devirt'" | b"\"devirt\""))
}

#[cfg(test)]
mod tests {
    use super::{Piece, Splitter};
    use proptest::prelude::*;

    fn pieces(bytes: &[u8]) -> Vec<Piece> {
        let mut splitter = Splitter::new(bytes);
        std::iter::from_fn(|| splitter.next_piece().unwrap()).collect()
    }

    fn records(passes: &[&str]) -> Vec<String> {
        let record = |pass| format!("--- !Missed\nPass: {pass}\nArgs:\n  - A: |\n    ...\n...\n");
        passes.iter().map(record).collect()
    }

    fn passes() -> impl Strategy<Value = Vec<&'static str>> {
        let pass = prop::sample::select(vec!["devirt", "inline", "wholeprogramdevirt", "devirt2"]);
        prop::collection::vec(pass, 1..12)
    }

    proptest! {
        #[test]
        fn a_cut_loses_only_the_record_it_hits(passes in passes(), cut: prop::sample::Index) {
            let records = records(&passes);
            let text = records.concat();
            let cut = cut.index(text.len() + 1);

            let (mut start, mut whole, mut hit) = (0, 0, false);
            for (record, pass) in records.iter().zip(passes) {
                let end = start + record.trim_end().len();
                whole += usize::from(end <= cut && pass == "devirt");
                hit |= start < cut && cut < end;
                start += record.len();
            }
            let (kept, damage): (Vec<_>, Vec<_>) = pieces(&text.as_bytes()[..cut])
                .into_iter()
                .partition(|piece| matches!(piece, Piece::Record { .. }));
            prop_assert_eq!(kept.len(), whole);
            prop_assert_eq!(damage.len(), usize::from(hit));
        }

        #[test]
        fn a_record_after_any_damage_is_found(mut bytes: Vec<u8>) {
            let record = &records(&["devirt"])[0];
            bytes.push(b'\n');
            bytes.extend(record.bytes());
            let Some(Piece::Record { text, .. }) = pieces(&bytes).pop() else {
                panic!("the record was lost");
            };
            prop_assert_eq!(text, record.strip_suffix("...\n").unwrap().as_bytes());
        }
    }
}
