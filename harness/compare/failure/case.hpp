// A case is a script and its failure. A game is a script of plays, and has no road of its own.
#pragma once

#include "failure.hpp"

namespace duckchess {

struct Case {
  Script script;
  Failure failure;
};

/// The finding's game and its failing request, as a script of their own.
Case case_of(const Finding& finding);

/// The game in which it fails: up to the failing request, or all of it if that is one of the game's commands.
Game game_of(const Case& failing);

/// The request that fails, as a script spells it.
std::string failing_line(const Case& failing);

/// Whether the script holds nothing but that game and the request that fails.
bool is_just_its_game(const Case& failing);

/// It suspects a rule only if the case is just its game. What another game or a question leaves behind is no
/// rule's fault.
Identity identity_of(const Case& failing);

Finding finding_of(const Case& failing);

/// The same requests as a file would hold them, which does not say what invariant asked each.
Case as_saved(Case failing);

}  // namespace duckchess
