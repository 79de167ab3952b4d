#pragma once

#include <algorithm>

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
  Statements statements_on(Request request) const;

  const Subject* subject_;
  std::unique_ptr<Player> player_;
  std::vector<std::unique_ptr<Player>> originals_;
  std::vector<Command> queued_;
};

/// Whether the harness answers it with the other members, for an adapter that lacks its own.
bool has_stand_in(Ask ask);

/// What a game should ask of what is under test.
struct Abilities {
  Asks own = Asks::all();  ///< The requests that it answers with code of its own.
  /// Whether a request costs it microseconds, and not nanoseconds. It is then asked only what shows most.
  bool slow = false;
  std::vector<Action> actions{};
  int hash_bits = 64;

  bool has(Action action) const { return std::ranges::count(actions, action) > 0; }
};

/// Those that some of these subjects have. Throws InputError if another could not be asked the same.
Abilities abilities_of(std::span<const Subject> subjects);

/// The one that --impl names, or all of them for no name. Throws InputError if there is none.
std::vector<Subject> subjects_named(std::vector<Subject> all, const std::string& name);

}  // namespace duckchess
