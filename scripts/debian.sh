# shellcheck shell=bash
# Packages of another Debian suite, from this machine's own mirror. Nothing is installed into the system.

# Takes a folder, "deb" or "deb-src", and a suite. Then runs apt-get in that folder with the remaining arguments.
private_apt() {
  local folder=$1 mirror
  mkdir -p "$folder"/{lists/partial,cache/archives/partial,parts}
  if [[ ! -f $folder/apt.conf ]]; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') ||
      { say "This machine's apt has no Debian mirror." && return 1; }
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$folder/sources.list"
    touch "$folder/status"
    printf '%s "%s";\n' Dir::Etc::SourceList "$folder/sources.list" Dir::Etc::SourceParts "$folder/parts" \
      Dir::State::Lists "$folder/lists" Dir::State::status "$folder/status" Dir::Cache "$folder/cache" \
      APT::Sandbox::User "$(id -un)" >"$folder/apt.new"
    quietly apt-get -c "$folder/apt.new" update --error-on=any
    mv "$folder/apt.new" "$folder/apt.conf"
  fi
  (cd "$folder" && quietly apt-get -c apt.conf -y "${@:4}")
}
