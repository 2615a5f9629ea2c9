// Rig maps, which are TOML. These throw BadInput.
#pragma once

#include "formats/toml_value.hpp"
#include "traceur/io/rig.hpp"

namespace traceur::io {

/// The value of a `rig` key: a model, a rig map, or a table.
RigFile read_rig(const Value& value);
/// That value, for a file of the given name.
std::string rig_text(const RigFile& rig, const std::filesystem::path& file);
/// Such as "+y"; empty if it is along no axis.
std::string axis_name(Vec3 direction);

}  // namespace traceur::io
