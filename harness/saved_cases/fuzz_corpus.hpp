// A fuzzer's corpus has a folder for each target.
#pragma once

#include "games/generate/encoding.hpp"
#include "support/system/files.hpp"

namespace duckchess {

enum class FuzzTarget : std::uint8_t { game, position };
inline constexpr std::array all_fuzz_targets{FuzzTarget::game, FuzzTarget::position};
/// A corpus may also hold the inputs of the plain target that tests our parsers. They stand for no game.
inline constexpr std::string_view folder_of_texts = "text";

/// Also the name of its folder in a corpus.
std::string name_of(FuzzTarget target);
inline Opening opening_of(FuzzTarget target) {
  return target == FuzzTarget::position ? Opening::any : Opening::usual;
}

/// Adds the games below `saved_cases` to each target's folder in `corpus`.
void plant_seeds(const fs::path& saved_cases, const fs::path& corpus);

}  // namespace duckchess
