//! The one table of options. Each is both `-devirt-NAME=VALUE` and a parameter `pass<NAME=VALUE>`.

use std::str::FromStr;
use std::sync::{LazyLock, Mutex};

use itertools::Itertools;

use super::host;
use crate::passes::Settings;
use crate::plan::guard::Limits;
use crate::rewrite::{Check, Policy};

struct Choice {
    name: &'static str,
    /// What the value looks like. A flag has none, but also takes `true` or `false`.
    value: &'static str,
    default: &'static str,
    help: &'static str,
    set: fn(&mut Settings, &str) -> Option<()>,
}

fn store<T: FromStr>(slot: &mut T, text: &str) -> Option<()> {
    text.parse().ok().map(|value| *slot = value)
}

fn store_some<T: FromStr>(slot: &mut Option<T>, text: &str) -> Option<()> {
    non_empty(text)?.parse().ok().map(|value| *slot = Some(value))
}

fn non_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

const OPTIONS: [Choice; 14] = [
    Choice {
        name: "growth",
        value: "PERCENT",
        default: "4",
        help: "The most that guards may add to a module. Its first 50,000 instructions count three \
               times, and the rest twice for guards that gain much. A higher value also admits \
               guards that gain less.",
        set: |s, text| store(&mut s.limits.growth, text),
    },
    Choice {
        name: "max-targets",
        value: "N",
        default: "12",
        help: "The most guards in front of one call",
        set: |s, text| store(&mut s.limits.max_targets, text),
    },
    Choice {
        name: "inline-size",
        value: "N",
        default: "200",
        help: "The largest target to inline behind a guard, in instructions",
        set: |s, text| store(&mut s.limits.inline_size, text),
    },
    Choice {
        name: "whole-program-visibility",
        value: "",
        default: "",
        help: "With -fwhole-program-vtables, promise that no code outside the link derives from its classes",
        set: |s, text| store(&mut s.whole_program_visibility, text),
    },
    Choice {
        name: "defer",
        value: "",
        default: "",
        help: "When compiling for LTO, leave guesses and their inlining to the link",
        set: |s, text| store(&mut s.defer, text),
    },
    Choice {
        name: "write-hints",
        value: "FILE",
        default: "",
        help: "At a full-LTO link, write its guesses to a file",
        set: |s, text| store_some(&mut s.write_hints, text),
    },
    Choice {
        name: "hints",
        value: "FILE",
        default: "",
        help: "When compiling for ThinLTO, guard the targets in this file",
        set: |s, text| store_some(&mut s.hints, text),
    },
    Choice {
        name: "check",
        value: "off|trap|fallback",
        default: "off",
        help: "Compare each unguarded rewrite with the real target at run time",
        set: |s, text| {
            let modes = [("off", Check::Off), ("trap", Check::Trap), ("fallback", Check::Fallback)];
            modes.into_iter().find(|&(name, _)| name == text).map(|(_, mode)| s.policy.check = mode)
        },
    },
    Choice {
        name: "count",
        value: "",
        default: "",
        help: "Make the program count the hits and misses of each guard",
        set: |s, text| store(&mut s.policy.count, text),
    },
    Choice {
        name: "skip-function",
        value: "GLOB",
        default: "",
        help: "Leave calls in or to these functions alone; may be repeated",
        set: |s, text| non_empty(text).map(|glob| s.policy.skip.add_function(glob)),
    },
    Choice {
        name: "skip-class",
        value: "GLOB",
        default: "",
        help: "Leave calls on these classes alone; may be repeated",
        set: |s, text| non_empty(text).map(|glob| s.policy.skip.add_class(glob)),
    },
    Choice {
        name: "limit",
        value: "N",
        default: "",
        help: "Rewrite only the calls whose site number is at most this",
        set: |s, text| store_some(&mut s.policy.limit, text),
    },
    Choice {
        name: "added-type-tests",
        value: "",
        default: "",
        help: "Set by the config files: the type tests that they turn on are no promise",
        set: |s, text| store(&mut s.added_type_tests, text),
    },
    Choice {
        name: "simulate-panic",
        value: "",
        default: "",
        help: "Fail as an internal error would, to test its report",
        set: |s, text| store(&mut s.simulate_panic, text),
    },
];

const PREFIX: &str = "devirt-";

static COMMAND_LINE: LazyLock<Mutex<Settings>> = LazyLock::new(|| Mutex::new(defaults()));

fn defaults() -> Settings {
    let mut settings = Settings {
        whole_program_visibility: false,
        added_type_tests: false,
        defer: false,
        hints: None,
        write_hints: None,
        limits: Limits { growth: 0, max_targets: 0, inline_size: 0 },
        policy: Policy::default(),
        simulate_panic: false,
    };
    for option in OPTIONS.iter().filter(|option| !option.default.is_empty()) {
        (option.set)(&mut settings, option.default).expect("a default is a valid value");
    }
    settings
}

fn set(settings: &mut Settings, name: &str, value: &str) -> Result<(), String> {
    let Some(option) = OPTIONS.iter().find(|option| option.name == name) else {
        return Err(format!(
            "unknown option '{name}'; the options are {}",
            OPTIONS.iter().map(|option| option.name).join(", ")
        ));
    };
    let (value, expected) = match option.value {
        "" => (non_empty(value).unwrap_or("true"), "true|false"),
        "N" | "PERCENT" => (value, "a whole number"),
        choices => (value, choices),
    };
    (option.set)(settings, value)
        .ok_or_else(|| format!("invalid value '{value}' for '{name}'; expected {expected}"))
}

pub fn register() {
    for option in &OPTIONS {
        let name = format!("{PREFIX}{}", option.name).leak();
        host::register_option(name, option.help, option.value);
    }
}

/// Takes one `-devirt-NAME=VALUE`.
pub fn set_from_command_line(flag: &str, value: &str) -> Result<(), String> {
    set(
        &mut COMMAND_LINE.lock().expect("nothing panics under the lock"),
        flag.trim_start_matches(PREFIX),
        value,
    )
}

/// The command line's settings, overridden by a pass's `name=value;name` parameters.
pub fn settings(parameters: &str) -> Result<Settings, String> {
    let mut settings = COMMAND_LINE.lock().expect("nothing panics under the lock").clone();
    for parameter in parameters.split(';').filter_map(non_empty) {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        set(&mut settings, name, value)?;
    }
    Ok(settings)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_reference_matches_the_table() {
        let row = |option: &Choice| {
            let value = non_empty(option.value)
                .map_or(String::new(), |value| format!("={}", value.replace('|', "\\|")));
            format!("| `{}{value}` | {} | {} |", option.name, option.default, option.help)
        };
        let documented: Vec<_> = include_str!("../../docs/options.md")
            .lines()
            .take_while(|&line| line != "## Passes")
            .filter(|line| line.starts_with("| `"))
            .collect();
        assert_eq!(documented, OPTIONS.iter().map(row).collect_vec());
    }

    #[test]
    fn errors_name_the_option_and_its_choices() {
        assert_eq!(
            settings("check=loud").err().unwrap(),
            "invalid value 'loud' for 'check'; expected off|trap|fallback"
        );
        assert!(
            settings("grwoth=3")
                .err()
                .unwrap()
                .starts_with("unknown option 'grwoth'; the options are growth, ")
        );
    }

    proptest! {
        #[test]
        fn the_last_value_wins(first: u32, last: u32) {
            prop_assert_eq!(settings(&format!("growth={first};count;growth={last}")).unwrap().limits.growth, last);
        }
    }
}
