// While one of these lives, LeakSanitizer overlooks what its thread allocates.
#pragma once

#if __has_include(<sanitizer/lsan_interface.h>) && defined(TRACEUR_SANITIZE)
#include <sanitizer/lsan_interface.h>
using LeaksAllowed = __lsan::ScopedDisabler;
#else
struct LeaksAllowed {};
#endif
