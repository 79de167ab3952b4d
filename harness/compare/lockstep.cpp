#include "lockstep.hpp"

namespace duckchess {

Lockstep::Lockstep(const Subject& standard, std::span<const Subject> others, Abilities abilities,
                   Pulse* pulse)
    : standard_(standard), abilities_(abilities), pulse_(pulse) {
  for (const Subject& other : others) others_.emplace_back(other);
}

void Lockstep::begin(const std::optional<Position>& start) {
  start_ = start;
  ask_all({Ask::position});
}

void Lockstep::record(Request request) {
  request.invariant = invariant_;
  if (request.ask == Ask::position) record_->push_back({start_, {}});
  record_->back().requests.push_back(request);
}

Reply Lockstep::ask_all(Request request) {
  if (pulse_ != nullptr) pulse_->beat(request.ask);
  Reply right = standard_.reply(request, start_);
  if (!knows(request.ask)) return right;
  if (record_ != nullptr) record(request);
  for (Responder& other : others_) {
    const Reply reply = other.reply(request, start_);
    if (reply == right) continue;
    for (Failure& wrong : judge(request, right, reply)) {
      wrong.subject = other.subject().name;
      wrong.request = request;
      fail(std::move(wrong));
    }
  }
  return right;
}

void Lockstep::compare(Request request) {
  if (!knows(request.ask)) return;
  if (record_ != nullptr && others_.empty()) return record(request);
  ask_all(request);
}

void Lockstep::fail(Failure failure) {
  if (failure.subject.empty()) failure.subject = standard_.subject().name;
  if (!failure_) failure_ = std::move(failure);
}

Abilities abilities_of(std::span<const Subject> subjects) {
  std::vector<OptionalMember> members;
  for (const Subject& subject : subjects)
    std::ranges::copy(subject.start({})->optional_members(), std::back_inserter(members));
  return {asks_for(members)};
}

}  // namespace duckchess
