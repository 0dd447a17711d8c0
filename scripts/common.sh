# shellcheck shell=bash
# What the shell scripts share: the checkout's place, errors, and finding and building for an LLVM.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
readonly OLDEST_LLVM=16 NEWEST_LLVM=22
# Where rustup puts cargo.
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

die() {
  echo "${0##*/}: error: $*" >&2
  exit 1
}

step() { echo "== $*" >&2; }

has() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

# Handles an argument that the script has no use for.
other_argument() {
  case $1 in
    -h | --help) usage && exit ;;
    *) die "unknown argument '$1'; see --help" ;;
  esac
}

# Call with the remaining arguments, of which the first is an option that takes a value.
need_value() { [[ -n ${2:-} ]] || die "$1 needs a value; see --help"; }

manifest_value() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" "$root/Cargo.toml"; }

is_supported() { [[ $1 =~ ^[1-9][0-9]$ ]] && (($1 >= OLDEST_LLVM && $1 <= NEWEST_LLVM)); }

need_supported() {
  is_supported "$1" || die "LLVM '$1' is not supported; choose $OLDEST_LLVM to $NEWEST_LLVM"
}

major_of() { "$1" --version 2>/dev/null | cut -d. -f1; }

# Prints the llvm-config of major version $1. Without one, it prints the default llvm-config if
# that is supported, else the newest that is. $LLVM_CONFIG overrides the search.
find_llvm_config() {
  local candidates candidate major
  mapfile -t candidates < <(seq -f llvm-config-%g "$NEWEST_LLVM" -1 "$OLDEST_LLVM")
  candidates=(llvm-config "${candidates[@]}")
  [[ -z ${LLVM_CONFIG:-} ]] || candidates=("$LLVM_CONFIG")
  for candidate in "${candidates[@]}"; do
    major=$(major_of "$candidate") || continue
    if is_supported "$major" && [[ $major == "${1:-$major}" ]]; then
      echo "$("$candidate" --bindir)/llvm-config"
      return
    fi
  done
  return 1
}

# Sets $llvm to major version $1 (or the default one, if that is empty) and $llvm_config.
select_llvm() {
  [[ -z $1 ]] || need_supported "$1"
  local wanted="LLVM ${1:-$OLDEST_LLVM to $NEWEST_LLVM}"
  if ! llvm_config=$(find_llvm_config "$1"); then
    [[ -z ${LLVM_CONFIG:-} ]] || die "LLVM_CONFIG=$LLVM_CONFIG is not an llvm-config of $wanted"
    die "found no llvm-config of $wanted; run scripts/setup${1:+ --llvm $1}, or set LLVM_CONFIG"
  fi
  llvm=$(major_of "$llvm_config")
}

# Runs a cargo command on the plugin for the selected LLVM. Each version has its own folder, so
# that switching between them rebuilds nothing.
cargo_plugin() {
  # The llvm-plugin crate (LLVM 16 to 18) reads the second variable.
  env LLVM_CONFIG="$llvm_config" "LLVM_SYS_${llvm}0_PREFIX=$("$llvm_config" --prefix)" \
    cargo "$1" --locked --manifest-path "$root/Cargo.toml" --target-dir "$target_dir/llvm$llvm" \
    --package devirt --no-default-features --features "llvm$llvm" "${@:2}"
}

cargo_report() {
  cargo "$1" --locked --manifest-path "$root/Cargo.toml" --target-dir "$target_dir/report" \
    --package devirt-report "${@:2}"
}

# Usage: check TITLE COMMAND... A failure is kept for finish_checks, so that one run shows them all.
failed_checks=()
check() {
  step "$1"
  "${@:2}" || failed_checks+=("$1")
}

finish_checks() {
  ((${#failed_checks[@]} == 0)) || die "these failed:$(printf '\n  %s' "${failed_checks[@]}")"
  step "$1"
}
