# shellcheck shell=bash disable=SC2034
# The Debian packages that Longbar needs, and how they are installed. Sourced by ./run, ./check and .ci/run.

core_packages=(
  g++ cmake ninja-build
  libasio-dev libcli11-dev libexpected-dev libfmt-dev libhwy-dev libminizip-dev libutfcpp-dev libuv1-dev
  nlohmann-json3-dev zlib1g-dev
)

# Other builds of Node.js bring their own npm, which clashes with Debian's.
node_packages=''
command -v npm >/dev/null || node_packages='nodejs npm'

# The optional parts of cmake/parts.cmake.
all_parts=(video cnn_training page window libretro mpi)
declare -A part_gives=(
  [video]='reading and writing videos and pictures'
  [cnn_training]='training and exporting CNNs'
  [page]='the browser page and the HTML review'
  [window]='the desktop window'
  [libretro]='the built-in emulator'
  [mpi]='runs under mpirun'
)
declare -A part_packages=(
  [video]='pkg-config libavcodec-dev libavformat-dev libswscale-dev'
  [cnn_training]='pkg-config libdnnl-dev libonnx-dev libprotobuf-dev'
  [page]="pkg-config libcpp-httplib-dev $node_packages
    clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32"
  [window]='pkg-config libsdl2-dev'
  [libretro]='libretro-nestopia retroarch-dev'
  [mpi]='libopenmpi-dev openmpi-bin'
)

# Prints the packages of the given parts, one to a line.
packages_of() {
  local part
  for part in "$@"; do
    tr -s ' \n' '\n' <<<"${part_packages[$part]}"
  done
}

mapfile -t build_packages < <(printf '%s\n' "${core_packages[@]}" && packages_of "${all_parts[@]}")

test_packages=(
  ffmpeg libgmock-dev libgtest-dev librapidcheck-dev xz-utils libbenchmark-dev python3-numpy
  lua-socket lua5.1 lua5.4 xdotool xvfb
  python3-dev python3-torch python3-venv
  chromium firefox-esr
)

# What a preset for another machine needs besides. dpkg-dev unpacks the libraries' sources.
declare -A preset_packages=(
  [windows]='dpkg-dev g++-mingw-w64-x86-64-posix lld-19 llvm wine wine64'
  [arm64]='dpkg-dev g++-aarch64-linux-gnu qemu-user'
  [libcxx]='dpkg-dev clang-19 libc++-19-dev libc++abi-19-dev'
)

# Prints the packages of a preset, one to a line.
packages_of_preset() {
  xargs -rn1 <<<"${preset_packages[$1]:-}"
}

# clang-tidy 22 is in Debian 12's security suite, which a plain debootstrap leaves out.
lint_packages=(
  clang-format-19 clang-tidy-22 dpkg-dev g++-mingw-w64-x86-64-posix git lua-check shellcheck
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
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* || " ${missing[*]} " == *" $package "* ]] ||
      missing+=("$package")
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
  for tool in cmake "${CXX:-c++}"; do
    command -v "$tool" >/dev/null || absent+=("$tool")
  done
  if ((${#absent[@]} > 0)); then
    echo "These programs are missing: ${absent[*]}" >&2
  elif log=$(cmake "$@" 2>&1); then
    return 0
  else
    echo "$log" >&2
  fi
  echo "Longbar needs CMake 3.22 and a C++20 compiler. docs/install.md says what each optional part needs." >&2
  return 1
}
