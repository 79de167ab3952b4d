#pragma once

#include "duckchess/implementation.hpp"
#include "script/request.hpp"

namespace duckchess {

const Subject& reference_subject();
/// The reference, followed by `others`.
std::vector<Subject> with_reference(std::vector<Subject> others);

/// Answers requests by calling an implementation in this process. It refers to the subject.
class Responder {
 public:
  explicit Responder(const Subject& subject) : subject_(&subject) {}

  const Subject& subject() const { return *subject_; }
  /// The first request must be a `position`, which sets up `start`.
  Reply reply(Request request, const std::optional<Position>& start);

 private:
  const Subject* subject_;
  std::unique_ptr<Player> player_;
  std::vector<std::unique_ptr<Player>> originals_;
  std::vector<Command> queued_;
};

/// The requests that an adapter with these optional members answers with code of its own.
Asks asks_for(std::span<const OptionalMember> members);

}  // namespace duckchess
