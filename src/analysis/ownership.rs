//! Tells who asked clang for the module's type tests.
//!
//! Our config files turn type tests on only to learn each call's static type. To LLVM they are a
//! promise that hidden classes have no other subclasses, which the user never made. So the config
//! files also say so with an option, and have clang record its command line, which shows
//! whether the user asked for the tests as well.

use std::ffi::CStr;

use crate::ir::{Metadata, Module};

const MARK: &str = "-devirt-added-type-tests";
pub const COMMAND_LINE: &CStr = c"llvm.commandline";

pub struct Ownership {
    pub tests_are_ours: bool,
    pub command_line_is_ours: bool,
}

/// `None` if the module was not compiled with one of our config files.
pub fn of(module: Module, has_option: bool) -> Option<Ownership> {
    let nodes = module.named_metadata(COMMAND_LINE);
    let line: String =
        nodes.iter().filter_map(|node| node.operand(0).and_then(Metadata::as_string)).collect();
    // The record also speaks for bitcode that an earlier command made.
    let is_marked = has_option || line.split(' ').any(|word| word == MARK);
    is_marked.then(|| from_command_line(&line, module.is_for_lto()))
}

/// Each config file on the command line adds one mark and one of each of our flags.
fn from_command_line(line: &str, is_for_lto: bool) -> Ownership {
    let count = |flag: &str| line.split(' ').filter(|&word| word == flag).count();
    let last = |flag: &str| {
        line.split(' ')
            .enumerate()
            .filter(|&(_, word)| word == flag)
            .last()
            .map(|(position, _)| position)
    };
    let ours = count(MARK);
    let is_users = |name: &str, added: usize| {
        count(&format!("-f{name}")) > added
            && last(&format!("-f{name}")) > last(&format!("-fno-{name}"))
    };
    let user_has_tests = is_users("whole-program-vtables", ours)
        || is_users("virtual-function-elimination", 0)
        || !is_for_lto && is_users("devirtualize-speculatively", 0);
    Ownership {
        tests_are_ours: !user_has_tests,
        command_line_is_ours: !is_users("record-command-line", ours),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONFIG: &str = "clang -Xclang -fwhole-program-vtables -Xclang -devirt-added-type-tests -frecord-command-line";

    fn tests_are_ours(user_flags: &str) -> bool {
        from_command_line(&format!("{CONFIG} {user_flags}"), true).tests_are_ours
    }

    #[test]
    fn only_the_users_own_flag_is_a_promise() {
        assert!(tests_are_ours("-fvisibility=hidden"));
        assert!(tests_are_ours(CONFIG));
        assert!(tests_are_ours("-fwhole-program-vtables -fno-whole-program-vtables"));
        assert!(!tests_are_ours("-fwhole-program-vtables"));
        assert!(!tests_are_ours("-fvirtual-function-elimination"));
    }

    #[test]
    fn no_record_is_no_promise() {
        assert!(from_command_line("", true).tests_are_ours);
    }
}
