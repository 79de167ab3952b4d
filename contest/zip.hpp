#pragma once

#include <span>
#include <string>
#include <utility>

namespace duckchess {

/// A zip archive of these names and contents, uncompressed, and the same bytes every time.
std::string zip_of(std::span<const std::pair<std::string, std::string>> files);

}  // namespace duckchess
