# shellcheck shell=bash
# Moves to a new folder outside the checkout, with a space in its path and a copy of the consumer.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a b"
cp -r "$(dirname "${BASH_SOURCE[0]}")/consumer" "$scratch/a b/source"
cd "$scratch/a b" || exit
export CC=clang CXX=clang++ CCACHE_DIR=$scratch/ccache

# The consumer's main call is made direct only at an LTO link or with hints. In count mode, the
# program says so itself.
guards_hit() {
  rm -f devirt.counts
  [[ $("$1") == 7000 ]] && grep -qsP '\thit\t1000\tSquare::area' devirt.counts
}

no_guard_hits() { [[ $("$1") == 7000 ]] && ! guards_hit "$1"; }

# Usage: compiles_with PREFIX
compiles_with() {
  clang++ -O2 --config="$1/share/devirt/devirt-lto.cfg" -Wl,-mllvm,-devirt-count source/*.cpp -o app
  guards_hit ./app
}

# Stands in for an upgrade. The loader ignores the extra byte.
change_plugin() { printf x >>"$1"; }
