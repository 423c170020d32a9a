# shellcheck shell=bash
# What the scripts in tools share: finding and installing packages, and configuring and testing a build folder.
# The caller sets $root, the checkout.
: "${root:?}"

python=${PYTHON:-/usr/bin/python3}

# Each need is "Debian package=kind:name". The thing itself is looked for, so a copy from elsewhere counts too.
# shellcheck disable=SC2034
build_needs=(
  "g++=command:${CXX:-c++}"
  cmake=command:cmake
  "ninja-build=command:ninja make"
  libtbb-dev=header:tbb/version.h
  libabsl-dev=header:absl/container/flat_hash_set.h
  libboost-container-dev=header:boost/container/small_vector.hpp
  libcli11-dev=header:CLI/CLI.hpp
  libfmt-dev=header:fmt/format.h
  libicu-dev=header:unicode/ucnv.h
  zlib1g-dev=header:zlib.h
  nlohmann-json3-dev=header:nlohmann/json.hpp
  libxxhash-dev=header:xxhash.h
)
# shellcheck disable=SC2034
python_needs=(
  pybind11-dev=header:pybind11/pybind11.h
  "python3-dev=command:$python-config"
  python3-numpy=module:numpy
)
# shellcheck disable=SC2034
browser_needs=("chromium=command:${CHROMIUM:-chromium chromium-browser google-chrome}")

say() { printf 'tools/%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

# True if any of the commands exists.
has_command() { command -v "$@" >/dev/null; }

has_header() {
  local compiler prefixes
  read -ra compiler <<<"${CXX:-c++}"
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
  prefixes=("${prefixes[@]/%//include}")
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${compiler[@]}" "${prefixes[@]/#/-I}" -E -x c++ - &>/dev/null
}

# Prints the packages whose need is not met, a line each.
missing_packages() {
  local need names
  for need in "$@"; do
    read -ra names <<<"${need#*:}"
    case ${need#*=} in
      command:*) has_command "${names[@]}" ;;
      header:*) has_header "${names[0]}" ;;
      module:*) "$python" -c "import importlib.util as u; exit(not u.find_spec('${names[0]}'))" &>/dev/null ;;
      file:*) compgen -G "${names[0]}" >/dev/null ;;
    esac || echo "${need%%=*}"
  done
}

install_missing() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  if ! has_command apt-get || ! has_command dpkg; then
    fail "please install your system's equivalents of these Debian packages: ${missing[*]}"
  fi
  if [[ $(id -u) != 0 ]]; then
    has_command sudo || fail "there is no sudo here; please run as root: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update || say "could not refresh the package lists; trying those at hand"
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
    fail "the installation failed; please run as root: apt-get install ${missing[*]}"
}

# lock_build [NAME]: keeps other builds of that name out until the calling shell or subshell ends.
# shellcheck disable=SC2120
lock_build() {
  { mkdir -p "$root/build" && exec 9>"$root/build/${1:-build}.lock"; } || fail "cannot write to $root/build"
  flock --nonblock 9 && return
  say "waiting for another build"
  flock 9
}

# cached FOLDER NAME: the value of a CMake variable.
cached() { sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt" 2>/dev/null; }

# configure FOLDER OPTION...: a folder that exists keeps its generator, unless it came along with a moved checkout.
configure() {
  local folder=$1
  shift
  if [[ ! $(cached "$folder" CMAKE_HOME_DIRECTORY) -ef $root ]]; then
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
    if has_command ninja; then set -- -G Ninja "$@"; fi
    # Parsing the libraries' headers once for each target, not for each file, is most of what can be saved.
    set -- -DCMAKE_UNITY_BUILD=ON "$@"
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
}

# compile FOLDER OPTION...
compile() { cmake --build "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"; }

# library_tests FOLDER LABELS
library_tests() {
  GTEST_BRIEF=1 ctest --test-dir "$1" --label-regex "$2" --no-tests=error --verbose --parallel "$(nproc)" |
    grep -E '^[0-9]+: |Test +#|tests passed|No tests'
}

# The builds that need more than Debian installs set $toolchain, where that goes, and $folder, where they build.

# provide_toolchain COMMAND...: the command fills $toolchain, unless it has done so with the same arguments.
provide_toolchain() {
  : "${toolchain:?}" "${folder:?}"
  if [[ -f $toolchain/provided && $(<"$toolchain/provided") == "$*" ]]; then return; fi
  rm -rf "$toolchain" "$folder"
  say "installing in ${toolchain#"$root"/}: ${*:2}"
  "$@"
  echo "$*" >"$toolchain/provided"
}

from_conda_forge() {
  has_command micromamba || fail "this build takes its tools from conda-forge; please put micromamba on PATH"
  micromamba create --quiet --yes --prefix "$toolchain" --override-channels --channel conda-forge "$@"
}

# private_apt ARGUMENT...: apt-get with package lists of its own, in the current folder.
private_apt() {
  mkdir -p lists/partial
  apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null \
    -o Dir::Cache="$PWD" "$@"
}

# debian_sources SOURCE_PACKAGE...: unpacks each into a folder of its name, in the current folder.
debian_sources() {
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
    sort -u >debian.list
  local package sources=(-o Dir::Etc::SourceList="$PWD/debian.list" -o Dir::Etc::SourceParts=/dev/null)
  private_apt "${sources[@]}" update
  private_apt "${sources[@]}" source --download-only "$@"
  for package in "$@"; do
    mkdir "$package"
    tar --extract --file "$package"_*.orig.tar.?z --directory "$package" --strip-components 1
  done
}

web_toolchain=$root/build/toolchains/web

# Puts Emscripten, Node and the tools of package.json first on PATH. tools/browser installs them.
use_web_toolchain() { PATH=$root/node_modules/.bin:$web_toolchain/bin:$PATH; }
