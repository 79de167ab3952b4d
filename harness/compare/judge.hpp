// The one judge: replies against the reference's.
#pragma once

#include "ledger.hpp"
#include "responder.hpp"

namespace duckchess {

/// Every way in which the reply is not the right one. The failures do not yet say who gave it, or where.
std::vector<Failure> judge(Request request, const Reply& right, const Reply& reply);

/// Judges the replies to a script as they come. It stops at the end of the first game that has a failure.
class Judge {
 public:
  /// Each request gets a reply from each of those named, in turn. With `only_listens`, any reply of the right
  /// form is right. It refers to the script and the names.
  Judge(const Script& script, std::span<const std::string> names, bool only_listens = false);

  /// Whether it has heard all that it needs.
  bool done() const { return done_; }
  bool failed() const { return !run_.failures.empty(); }
  /// The request that is to be answered next.
  Request awaited() const { return script_[next_.game].requests[next_.request]; }
  void hear(const Reply& reply);
  /// What is under test has stopped, in this way, without that reply.
  void hear_ending(Failure failure);

  /// The first failure, and after it the first wrong answer if that came later.
  Run take();

 private:
  void add(Failure failure, Place at);

  const Script& script_;
  std::span<const std::string> names_;
  bool only_listens_;
  Responder reference_{reference_subject()};
  Ledger ledger_;
  Reply right_;
  Place next_;
  std::size_t speaker_ = 0;
  bool done_;
  bool wrong_answer_ = false;
  std::vector<Transcript> answers_;  // Of each speaker, in the latest game.
  Run run_;
};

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
