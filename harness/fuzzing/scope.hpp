// What a search asks: everything, or the one thing that --only names.
#pragma once

#include "adapter/requests/responder.hpp"
#include "compare/rigour.hpp"

namespace duckchess {

struct Scope {
  Abilities abilities;
  Rigour rigour;
  std::string only{};  ///< Empty for everything.
  /// Without this, a search of one thing has tested nothing. An `act` is the only action of the abilities.
  std::optional<Ask> needs{};
};

/// Of an action, a request or an invariant. Throws InputError, with the names that would do, if the engine
/// has none of that name.
Scope scope_of_only(const std::string& name, const Abilities& abilities);

}  // namespace duckchess
