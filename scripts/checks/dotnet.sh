# Packs the .NET assembly with the C library, installs the package in a project outside the checkout, and plays there.
# shellcheck shell=bash disable=SC2154 # scripts/check.sh sources this after scripts/setup.sh
install_packages run
conda_tools dotnet dotnet-sdk=8
configure -DTRACEUR_BUILD_CAPI=ON
build traceur_capi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export DOTNET_ROOT=$root/build/tools/dotnet/lib/dotnet
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
# In the user's own cache, an earlier package of the same version would be taken for this one.
export DOTNET_CLI_HOME=$work NUGET_PACKAGES=$work/cache
dotnet=$DOTNET_ROOT/dotnet
project=$root/bindings/csharp/Dotnet~
packages=$build_dir/nuget

say "Packing in $packages"
native=$work/runtimes/linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')/native
mkdir -p "$native"
cp -L "$build_dir/src/capi/libtraceur_capi.so" "$native"
rm -rf "$packages"
quietly "$dotnet" pack "$project" --disable-build-servers --artifacts-path "$work/artifacts" --output "$packages" \
  "-p:Runtimes=$work/runtimes"
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build_dir/CMakeCache.txt")
[[ -f $packages/Traceur.$version.nupkg ]] || { say "bindings/csharp/package.json is not at version $version." && exit 1; }

cp -r "$root/tests/capi/dotnet" "$work/game"
cp "$project/nuget.config" "$work/game"
quietly "$dotnet" build "$work/game" --disable-build-servers --source "$packages" --output "$work/bin"
"$dotnet" "$work/bin/Game.dll"
