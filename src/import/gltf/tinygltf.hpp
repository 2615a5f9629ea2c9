// tinygltf, in a namespace of our own. Debian's libdraco exports a copy that was built with other options, a game may
// have a third, and the linker would give each user whichever it met first.
#pragma once

#define tinygltf traceur_tinygltf
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>
