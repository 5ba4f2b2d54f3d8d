# shellcheck shell=bash
# Which optional parts a command line needs. Sourced by ./run.

# Whether a file that a command is to read games from is left to FFmpeg.
is_footage() {
  case ${1,,} in
    *.games | *.csv | *.tsv | *.txt | *.ngf | *.gz | *.json | *.html | *.safetensors | *.dataset | *.checkpoint) false ;;
    *) [[ -f $1 ]] ;;
  esac
}

reads_footage() {
  local argument file
  for argument in "$@"; do
    is_footage "$argument" && return
    [[ -d $argument ]] || continue
    for file in "$argument"/*; do
      is_footage "$file" && return
    done
  done
  false
}

# Prints the parts that `longbar ARGUMENT...` needs, one to a line, some of them more than once.
parts_for() {
  local argument
  [[ " $* " != *' --help '* && " $* " != *' -h '* ]] || return 0
  case $* in
    serve*--out*) echo page ;;
    serve*) printf '%s\n' page video cnn_training ;;
    scrape*) echo video ;;
    'train cnn'* | export* | imitate*) echo cnn_training ;;
    window*) echo window ;;
    rom*) echo libretro ;;
  esac
  case $1 in
    convert | dataset | imitate | match | review) ! reads_footage "${@:2}" || echo video ;;
  esac
  for argument in "${@:2}"; do
    case ${argument,,} in
      *.mp4 | *.mkv | *.mov | *.webm | *.avi | *.gif | *.png | *.jpg | *.jpeg | *.bmp | *.webp) echo video ;;
      *.html | *.htm) echo page ;;
      --window) echo window ;;
    esac
  done
  [[ -z ${OMPI_COMM_WORLD_SIZE:-}${PMI_SIZE:-} ]] || echo mpi
}
