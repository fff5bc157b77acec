#!/usr/bin/env bash
# Builds the grader and the assignment, so that a submission has only its own files to compile.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"
chmod 700 .

if ! command -v cc >/dev/null; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends gcc libc6-dev
fi

# The release that the assignment was written with, where the compiler's user can read it.
version=$(cat rust-version)
if [[ $(rustc --version 2>/dev/null) != "rustc $version "* ]]; then
    command -v curl >/dev/null || { apt-get update -q && apt-get install -qy curl ca-certificates; }
    export RUSTUP_HOME=/opt/rust CARGO_HOME=/opt/rust PATH=/opt/rust/bin:$PATH
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$version"
fi

export PATH="$(rustc --print sysroot)/bin:$PATH" CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUNIT_CACHE=$PWD/cache
cargo install --path grader --root . --force --quiet
rm -rf grader/target
declare -p PATH CARGO_HOME RUNIT_CACHE >environment

# Grading nothing builds all that does not depend on the student, and stops at a broken assignment.
mkdir -p nothing
bin/cargo-runit grade assignment nothing --format gradescope >/dev/null
# This also learns which bugs loop for ever, which spares each submission the wait.
bin/cargo-runit check assignment || true
