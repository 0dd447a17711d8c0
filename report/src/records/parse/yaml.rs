//! Reads a record in any YAML layout, from the parser's events.

use super::{Remark, Text, number};
use anyhow::{Context, Result, bail, ensure};
use saphyr_parser::{Event, Parser, StrInput};

pub fn read(record: &str) -> Result<Remark<'_>> {
    let mut events = Events(Parser::new_from_str(record));
    let tag = loop {
        match events.next()? {
            Event::StreamStart | Event::DocumentStart(..) => {}
            Event::MappingStart(_, Some(tag)) => break tag,
            _ => bail!("it is not a remark"),
        }
    };
    let mut remark = Remark { tag: tag.suffix.clone().into(), ..Remark::default() };
    while let Some(key) = events.key()? {
        match key.as_ref() {
            "Name" => remark.name = events.scalar()?,
            "Function" => remark.function = events.scalar()?,
            "DebugLoc" => read_location(&mut events, &mut remark)?,
            "Args" => read_args(&mut events, &mut remark)?,
            _ => events.skip_value()?,
        }
    }
    Ok(remark)
}

fn read_location<'a>(events: &mut Events<'a>, remark: &mut Remark<'a>) -> Result<()> {
    ensure!(matches!(events.next()?, Event::MappingStart(..)), "its DebugLoc is not a mapping");
    while let Some(key) = events.key()? {
        let value = events.scalar()?;
        match key.as_ref() {
            "File" => remark.file = value,
            "Line" => remark.line = number("Line", &value)?,
            "Column" => remark.column = number("Column", &value)?,
            _ => {}
        }
    }
    Ok(())
}

fn read_args<'a>(events: &mut Events<'a>, remark: &mut Remark<'a>) -> Result<()> {
    ensure!(matches!(events.next()?, Event::SequenceStart(..)), "its Args are not a list");
    loop {
        match events.next()? {
            Event::SequenceEnd => return Ok(()),
            Event::MappingStart(..) => {}
            _ => bail!("one of its Args is not a mapping"),
        }
        while let Some(key) = events.key()? {
            if key == "DebugLoc" {
                events.skip_value()?;
            } else {
                remark.args.push((key, events.scalar()?));
            }
        }
    }
}

struct Events<'a>(Parser<'a, StrInput<'a>>);

impl<'a> Events<'a> {
    fn next(&mut self) -> Result<Event<'a>> {
        match self.0.next().context("it ends early")? {
            Ok((event, _)) => Ok(event),
            Err(error) => bail!("it is not valid YAML: {}", error.info()),
        }
    }

    /// The next key of the current mapping, or `None` at its end.
    fn key(&mut self) -> Result<Option<Text<'a>>> {
        match self.next()? {
            Event::Scalar(text, ..) => Ok(Some(text)),
            Event::MappingEnd => Ok(None),
            _ => bail!("it has a list or a mapping where text belongs"),
        }
    }

    fn scalar(&mut self) -> Result<Text<'a>> {
        self.key()?.context("a value is missing")
    }

    fn skip_value(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.next()? {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }
}
