//! Optimization remarks.

use super::bridge::{self, RemarkArgument};
use super::{Analyses, Inst, Module};

#[derive(Clone, Copy)]
#[repr(C)]
pub enum RemarkKind {
    Passed,
    Missed,
    Analysis,
}

/// A message made of keyed pieces, and further fields that only optimization records show.
pub struct Remark {
    kind: RemarkKind,
    name: &'static str,
    message: Vec<(&'static str, String)>,
    fields: Vec<(&'static str, String)>,
}

impl Module {
    pub fn wants_remarks(self) -> bool {
        bridge::devirt_remarks_enabled(self)
    }
}

impl Remark {
    pub fn new(kind: RemarkKind, name: &'static str) -> Remark {
        Remark { kind, name, message: Vec::new(), fields: Vec::new() }
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.show("String", text)
    }

    pub fn show(&mut self, key: &'static str, value: impl ToString) -> &mut Self {
        self.message.push((key, value.to_string()));
        self
    }

    pub fn record(&mut self, key: &'static str, value: impl ToString) -> &mut Self {
        self.fields.push((key, value.to_string()));
        self
    }

    /// With `analyses`, the remark also has its hotness in the profile.
    pub fn emit(&self, at: Inst, analyses: Option<Analyses>) {
        let pieces = self.message.iter().chain(&self.fields);
        let arguments: Vec<_> = pieces
            .map(|(key, value)| RemarkArgument { key: (*key).into(), value: value.as_str().into() })
            .collect();
        let (count, shown) = (arguments.len(), self.message.len());
        // SAFETY: the pointer and length describe `arguments`, of which `shown` is a prefix.
        unsafe {
            bridge::devirt_remark(
                analyses,
                self.kind,
                at,
                self.name.into(),
                arguments.as_ptr(),
                count,
                shown,
            )
        }
    }
}
