# Sourced by the other scripts. Installs what they need, and says so.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

# What sweepbot and its demo need: Python, Tk, OpenCV's libraries, and a screen where there is none.
BASE_PACKAGES=(python3-venv python3-tk libgl1 libglib2.0-0 libsm6 libice6 libxext6 libxcb1
  libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0 xvfb)
# The real clients, and what the live tests drive them with.
LIVE_PACKAGES=(gnome-mines kmines xbomb xdemineur ace-of-penguins sgt-puzzles wine wine64 chromium
  faketime openbox xauth xdotool xclip xterm xcompmgr dbus-x11 x11-xserver-utils sway xwayland
  xserver-xephyr librsvg2-common adwaita-icon-theme fonts-dejavu-core xfonts-base
  xfonts-75dpi xfonts-100dpi fonts-noto-color-emoji i3-wm x11-xkb-utils x11-utils)

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the like of these yourself: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    # A package may be there under a newer name that provides the old one.
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides},\n' |
      grep -E "^installed.* ${package//./\\.}[, ]" >/dev/null || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    echo "Some system packages are missing. Run this, and then try again:" >&2
    echo "  sudo apt-get update && sudo apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing system packages: ${missing[*]}" >&2
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# install_sweepbot [EXTRAS]: into .venv, and again whenever pyproject.toml has changed.
install_sweepbot() {
  local stamp=".venv/installed${1:+-$1}" python
  cmp -s pyproject.toml "$stamp" && return
  if [ ! -x .venv/bin/pip ]; then
    for python in python3 /usr/bin/python3 python3.{14,13,12,11} ""; do
      [ -n "$python" ] || { echo "sweepbot needs Python 3.11 or later, with tkinter." >&2; exit 1; }
      "$python" -c 'import sys, tkinter; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    "$python" -m venv .venv
  fi
  echo "Installing sweepbot and the Python packages in pyproject.toml into .venv" >&2
  .venv/bin/pip install --quiet --editable ".${1:+[$1]}" >&2
  cp pyproject.toml "$stamp"
}
