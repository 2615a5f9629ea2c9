#define TINYGLTF_IMPLEMENTATION
#include "import/gltf/tinygltf.hpp"
