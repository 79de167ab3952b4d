#pragma once

#include "duckchess/implementation.hpp"
#include "request.hpp"

namespace duckchess {

/// Answers requests by calling an implementation in this process. It refers to the subject.
class Responder {
 public:
  explicit Responder(const Subject& subject) : subject_(&subject) {}

  const Subject& subject() const { return *subject_; }
  Player* player() const { return player_.get(); }
  /// The first request must be a `position`, which sets up `start`.
  Reply reply(Request request, const std::optional<Position>& start);

 private:
  const Subject* subject_;
  std::unique_ptr<Player> player_;
  std::vector<std::unique_ptr<Player>> originals_;
  std::vector<Command> queued_;
};

/// Whether the harness answers it with the other members, for an adapter that lacks its own.
bool has_stand_in(Ask ask);

/// The requests that some of these subjects answer with code of their own. Throws InputError if another could
/// not be asked one.
Asks asks_for(std::span<const Subject> subjects);

/// The one that --impl names, or all of them for no name. Throws InputError if there is none.
std::vector<Subject> subjects_named(std::vector<Subject> all, const std::string& name);

}  // namespace duckchess
