// The engine as it ships must go on loading the libraries that it was built with, when its build folder is
// copied or moved, or they are built again.
#pragma once

#include "linked_code.hpp"

namespace duckchess::copies {

struct ShippedPlaces {
  BuildFolder build;
  fs::path copies;
  fs::path plugin_loader;
};

/// If the engine has shared libraries or plugins, this links it again. It then finds those in the build
/// folder by relative paths, and has its own copies of those that the project puts elsewhere. Gives the
/// engine and all of those files, relative to the folder of the copies.
std::vector<fs::path> make_stand_alone(const LinkedCode& engine, const ShippedPlaces& places);

}  // namespace duckchess::copies
