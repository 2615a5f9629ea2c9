# The npm package and the playground: types, the linter, tests in Node, and play in Chromium, from the tarball too.
# shellcheck shell=bash disable=SC2154 # scripts/check.sh sources this after scripts/setup.sh
# shellcheck source=scripts/web.sh
source "$root/scripts/web.sh"
[[ -n ${TRACEUR_CHROMIUM:-} ]] || install_packages browser
build_package
build_playground
build_native tests/play.c
build_native bench/whole.c

cd "$web" || exit
grep -q "^project(traceur VERSION $(node -p 'require("./package.json").version') " "$root/CMakeLists.txt" ||
  { say "bindings/web/package.json is not at the project's version." && exit 1; }
"$web_build/play" | diff - tests/pinned.txt || { say "The native library no longer gives tests/pinned.txt." && exit 1; }
tsc -p playground
eslint --max-warnings 0 .
node --test --test-reporter=spec tests/*.test.js
node --test --test-reporter=spec --test-concurrency=1 tests/*.browser.js
