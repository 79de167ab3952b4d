# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds. All its talk goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # For the scripts that source this one.
build_packages=(cmake ninja-build g++ clang-19 libclang-rt-19-dev llvm-19 libfmt-dev libcli11-dev nlohmann-json3-dev
  pkgconf libre2-dev libseccomp-dev libzip-dev libgtest-dev librapidcheck-dev python3)

# shellcheck disable=SC2034
proof_packages=(llvm-19-dev libcadical-dev)

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Prints those of these Debian packages that are not installed, and then has apt bring its lists up to date.
missing_among() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If a step fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  printf '%s\n' "${missing[@]}"
  as_root apt-get update -qq >&2 </dev/null || true # One broken source need not stop the install.
}

install_packages() {
  [[ $# -gt 0 ]] || return 0
  echo "Installing $*" >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2 </dev/null ||
    { echo "Could not install $*" >&2; exit 2; }
}

# need PACKAGE...: installs those that are missing, or stops.
need() {
  local missing
  mapfile -t missing < <(missing_among "$@")
  install_packages "${missing[@]}"
}

# want PACKAGE...: the same, for what only the linters or the long tests use. It goes on without any that this system lacks.
want() {
  local package offered=()
  for package in $(missing_among "$@"); do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
      offered+=("$package")
    else
      echo "This system has no $package, so going on without it." >&2
    fi
  done
  install_packages "${offered[@]}"
}

# from_conda_forge PACKAGE[=VERSION]: installs it, unless it is there, in build/tools/PACKAGE[-VERSION].
from_conda_forge() {
  local folder=$root/build/tools/${1/=/-}
  [[ ! -d $folder/bin ]] || return 0
  command -v micromamba >/dev/null || { echo "Install micromamba, which is needed to fetch $1 from conda-forge." >&2; exit 2; }
  micromamba create -y -q -p "$folder" -c conda-forge "$1" >&2 || exit 2
}

# configure PRESET [OPTION...]: the preset `proof` is that of the project in proof/.
configure() {
  local log source=$root
  [[ $1 != proof ]] || source=$root/proof
  log=$(cmake -S "$source" --preset "$@" 2>&1 </dev/null) || { echo "$log" >&2; exit 2; }
}

# build PRESET [TARGET...]: quiet when there is nothing to do. Two at once take turns.
build() {
  local folder=$root/build/$1
  mkdir -p "$folder" || exit 2
  (
    flock 9
    [[ -f $folder/build.ninja ]] || configure "$1"
    ninja -C "$folder" -j "$(nproc)" "${@:2}" </dev/null | sed -u '/^ninja: \(Entering\|no work\)/d; /Re-checking globbed/d; /Checking the copies/d' >&2
  ) 9>"$folder/.lock" || exit 2
}
