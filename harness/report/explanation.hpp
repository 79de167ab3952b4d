// Why a command gets the answer that it does.
#pragma once

#include <string>
#include <vector>

#include "compare/failure/identity.hpp"
#include "games/rules/square_set.hpp"

namespace duckchess {

/// What a square has to do with the answer. Where it has several parts, the later one here is shown.
enum class Mark : std::uint8_t {
  none,
  captain,
  attacker,
  target,
  blocker,
  needed,
  leg,
  tested,
  mover,
  differs
};

std::string_view name_of(Mark mark);

/// "red to move"
std::string to_move_text(const Position& position);

struct Explanation {
  Position before;
  std::array<Mark, square_count> marks{};
  std::string why{};

  void mark(SquareSet squares, Mark part);
};

/// It marks the command's two squares, and gives no rule.
Explanation just_the_move(const Board& before, Command command);

/// Explains one field of the answer, or with Field::none the most telling one. Of several pieces that are
/// aimed at a captain, it picks one of the kind `about`.
Explanation explain(const Board& before, Command command, Field field = Field::none,
                    std::optional<Kind> about = {});

/// Whether the side attacks the square, and by which piece, or else what blocks one that is aimed at it.
Explanation explain_attack(const Board& board, Side side, Square square);

/// Which of the mover's pieces check after this valid move, and through what; or why none does.
Explanation explain_giving_check(const Board& before, Command move);

/// What attacks the mover's captain, and what this valid move does about it.
Explanation explain_evasion(const Board& before, Command move);

}  // namespace duckchess
