# Sourced by each script here. It starts at the project's root, with a scratch folder of its own.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CI_STARTED=${CI_STARTED:-$EPOCHSECONDS}
# Without cached bytecode, every process that a test starts would compile our source again.
unset PYTHONDONTWRITEBYTECODE

step() { printf '\n== %s (at %d s)\n' "$1" $((EPOCHSECONDS - CI_STARTED)); }
have() { for tool; do command -v "$tool" >/dev/null || return 1; done; }

# Installs NAME=VERSION into $scratch/NAME.
from_conda() { micromamba create -q -y -p "$scratch/${1%%=*}" -c conda-forge "$1"; }

# Puts first on PATH a python3 that is the oldest, or the newest, that we support.
use_python() {
    local version
    version=$(python3 release/declared.py "$1-python")
    if [[ $(python3 --version) != "Python $version."* ]]; then
        from_conda "python=$version"
        PATH="$scratch/python/bin:$PATH"
    fi
    python3 --version
}
