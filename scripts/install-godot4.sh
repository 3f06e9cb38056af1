#!/usr/bin/env bash
# Usage: scripts/install-godot4.sh FOLDER
# Unpacks Godot 4 from Debian's sid into FOLDER, to be run as FOLDER/godot4. It changes no system package.
set -euo pipefail
mkdir -p "$1"
home=$(cd "$1" && pwd)
[[ -x $home/godot4 ]] && exit

mirror=$(apt-get --print-uris update | sed -n "s|^'\(.*/debian\)/dists/.*|\1|p" | sed -n 1p)
mkdir -p "$home"/apt/{lists/partial,cache/archives/partial,none}
touch "$home/apt/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$home/apt/sources.list"
private=(
  -o "Dir::Etc::SourceList=$home/apt/sources.list" -o "Dir::Etc::SourceParts=$home/apt/none"
  -o "Dir::State::Lists=$home/apt/lists" -o "Dir::State::Status=$home/apt/status" -o "Dir::Cache=$home/apt/cache"
  -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)"
)
apt-get "${private[@]}" -qq update
apt-get "${private[@]}" -qq install --download-only --no-install-recommends godot
for package in "$home"/apt/cache/archives/*.deb; do dpkg-deb -x "$package" "$home/root"; done
rm -r "$home/apt"

# It needs sid's C library, and so its loader too.
loader=$(find "$home/root/usr/lib" -type f -name 'ld-linux*' -print -quit)
libraries=$(dirname "$loader")
program=$(find "$home/root/usr" -path '*/bin/*' -type f -name 'godot*' -print -quit)
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' "$loader" "$libraries:$libraries/pulseaudio" "$program" >"$home/godot4"
chmod +x "$home/godot4"
