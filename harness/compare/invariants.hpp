// What must hold of any one implementation. These use no move rule, so they catch a mistake that both make.
// Whatever they ask on the way is also compared with the reference.
#pragma once

#include "players.hpp"
#include "rigour.hpp"

namespace duckchess {

/// A game just after one command.
struct Moment {
  std::size_t played = 0;
  Position before{};
  Command command{};
  Answer answer{};
  Position after{};
  std::vector<Command> moves{};   ///< Empty for Cost::slight.
  std::vector<Action> actions{};  ///< Those that are due.
};

/// What an invariant has to go on.
struct InvariantContext {
  Players& players;
  const Moment& now;
  const Game& game;
  std::span<const Answer> answers;
  std::size_t chance;  ///< A number that follows from the game, for choosing among questions.
  bool thorough;       ///< Whether there is time for them all.
};

/// How an invariant is broken. It holds if there are no notes.
struct Breach {
  std::vector<Note> how{};
  std::optional<Command> move{};  ///< The one in question, if it is about the position.
};

enum class Cost : std::uint8_t {
  slight,      ///< Looks at the answer and the two positions, and at nothing else.
  lists,       ///< Asks about as much as a move list.
  new_game,    ///< The same, but in a game of its own, and so once this one is over.
  exhaustive,  ///< Plays thousands of commands.
  replay,      ///< Plays the whole game again, once it is over.
};

/// One may have several rows, for questions of different cost.
struct Invariant {
  std::string_view name;
  Cost cost;
  Breach (*check)(const InvariantContext&);
  /// The optional request that it is about. Without that it is left out, and with it even a slow engine is
  /// asked.
  std::optional<Ask> about{};
};

/// The fuzzers, `replay` and the properties all read this table. To add an invariant:
/// 1. In invariants.cpp, write a function that asks `context.players` its questions and returns a Breach, and
///    add its row.
/// 2. Plant a fault that breaks it, in examine_test.cpp or tests/search_faults.py.
/// 3. Add a row to the table in docs/invariants.md.
std::span<const Invariant> invariants();

inline bool can_check(const Invariant& invariant, const Abilities& abilities) {
  return invariant.about ? abilities.own.has(*invariant.about)
                         : !abilities.slow || invariant.cost == Cost::exhaustive;
}

/// Asks all that shows the state without changing it.
void look(Players& players);

// Those that are about what a search uses. They only ask, and the judge finds what is wrong with the replies.
Breach actions_agree_afresh(const InvariantContext& context);
Breach actions_change_nothing(const InvariantContext& context);
Breach search_line_leaves_no_trace(const InvariantContext& context);
Breach search_line_is_as_if_set_up(const InvariantContext& context);
Breach gives_check_foresees_check(const InvariantContext& context);
Breach is_valid_agrees_on_likely_commands(const InvariantContext& context);
Breach is_valid_agrees_on_every_command(const InvariantContext& context);
Breach own_invariants_hold_afresh(const InvariantContext& context);
Breach copies_are_independent(const InvariantContext& context);
Breach undo_restores(const InvariantContext& context);
Breach undo_restores_every_move(const InvariantContext& context);
Breach undo_reaches_the_start(const InvariantContext& context);
Breach hash_ignores_order(const InvariantContext& context);
Breach hash_tells_positions_apart(const InvariantContext& context);
Breach attacks_could_capture(const InvariantContext& context);
Breach caches_change_nothing(const InvariantContext& context);
Breach perft_counts_deep_trees(const InvariantContext& context);
/// For a request that needs no more than to be asked.
template <Ask Asked>
Breach just_ask(const InvariantContext& context) {
  if (!objection_to({Asked}, Board(context.now.after))) context.players.compare({Asked});
  return {};
}
/// For one whose reply must be the same from an object that is set up afresh.
template <Ask Asked>
Breach ask_afresh(const InvariantContext& context) {
  context.players.begin(context.now.after);
  return just_ask<Asked>(context);
}

}  // namespace duckchess
