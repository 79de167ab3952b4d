// What a search leaves out for a while, so that a bug that it has met does not cut every game short.
#pragma once

#include "adapter/requests/responder.hpp"
#include "games/rules/material.hpp"

namespace duckchess {

/// It owns no memory, as a fuzz target reads it from memory that they share.
struct Omissions {
  Kinds kinds{};
  Asks requests{};
  std::bitset<64> actions{};  ///< By their places among the engine's. Any further ones are never left out.

  /// That request alone, or for an `act` its action.
  static Omissions of(Request request, const Abilities& abilities);
  static Omissions of(Kind kind);

  void add(const Omissions& others);
  /// Less these, and less the requests that make no sense without them.
  Abilities taken_from(Abilities abilities) const;
  bool allow(const Game& game) const;
  /// Whether the script has any of these pieces at the start of a game, or any of these requests.
  bool occur_in(const Script& script, const Abilities& abilities) const;

  bool operator==(const Omissions&) const = default;
};

}  // namespace duckchess
