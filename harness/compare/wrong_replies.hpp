// What is wrong with one reply, given the right one.
#pragma once

#include "adapter/requests/responder.hpp"
#include "failure/failure.hpp"

namespace duckchess {

/// Every way in which the reply is not the right one. The failures do not yet say who gave it, or where.
/// For `evasions` it needs the player that gave the right reply.
std::vector<Failure> judge(Request request, const Reply& right, const Reply& reply,
                           const Player* standard = nullptr);

/// Linked code can return bytes that are no value of their type.
bool is_answer(const Answer& answer);

/// The first way in which a move list is not the moves in `wanted`, in any order.
struct ListDifference {
  enum class Kind : std::uint8_t { lacks, extra, repeats };
  Kind kind;
  Command move;

  Note words() const;
};
std::optional<ListDifference> list_difference(std::span<const Command> wanted,
                                              std::span<const Command> listed);

}  // namespace duckchess
