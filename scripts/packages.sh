# shellcheck shell=bash
# The Debian packages that Longbar needs, and how they are installed. Sourced by ./run, ./check and .ci/run.

build_packages=(
  g++ cmake ninja-build pkg-config
  libcli11-dev libexpected-dev libfmt-dev libhwy-dev nlohmann-json3-dev zlib1g-dev
  libavcodec-dev libavformat-dev libswscale-dev
  libopenmpi-dev openmpi-bin
  libretro-nestopia libsdl2-dev retroarch-dev
  libdnnl-dev libonnx-dev libprotobuf-dev
  clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32
  esbuild libjs-chart.js libcpp-httplib-dev
)

# shellcheck disable=SC2034 # used by the scripts that source this one
test_packages=(
  ffmpeg libgmock-dev libgtest-dev librapidcheck-dev xz-utils libbenchmark-dev python3-numpy
  lua-socket lua5.1 lua5.4 xdotool xvfb
  chromium nodejs
)
command -v npm >/dev/null || test_packages+=(npm) # other builds of Node.js bring their own, which clashes with Debian's

# clang-tidy 22 is in Debian 12's security suite, which a plain debootstrap leaves out.
# shellcheck disable=SC2034
lint_packages=(
  clang-format-19 clang-tidy-22 git lua-check shellcheck
)

# Installs those of the given packages that are missing. Everything is said on stderr: stdout belongs to the program.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    return 0 # configure names what is missing
  fi
  local package missing=() as_root=() installed
  # shellcheck disable=SC2016 # these are dpkg's variables
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing these packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || echo "The package lists could not all be updated; trying as they are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Configures the build in the current folder with the given CMake arguments, and is quiet unless that fails.
configure() {
  local tool log absent=()
  for tool in cmake ninja "${CXX:-c++}" pkg-config; do
    command -v "$tool" >/dev/null || absent+=("$tool")
  done
  if ((${#absent[@]} > 0)); then
    echo "These programs are missing: ${absent[*]}" >&2
  elif log=$(cmake "$@" 2>&1); then
    return 0
  else
    echo "$log" >&2
  fi
  echo "Longbar installs what it needs on Debian and Ubuntu only. Install your system's versions of:" >&2
  echo "  ${build_packages[*]}" >&2
  return 1
}
