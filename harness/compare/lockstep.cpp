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
  const auto note = [&](const Responder& responder, std::vector<Failure> failures) {
    for (Failure& wrong : failures) {
      wrong.subject = responder.subject().name;
      wrong.request = request;
      fail(std::move(wrong));
    }
  };
  if (others_.empty() && record_ == nullptr && !has_right_reply(request.ask))
    note(standard_, ledger_.check(0, position(), right));
  for (Responder& other : others_) {
    const Reply reply = other.reply(request, start_);
    if (!has_right_reply(request.ask))
      note(other, ledger_.check(&other - others_.data(), position(), reply));
    else if (reply != right)
      note(other, judge(request, right, reply));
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
  std::vector<Members> members;
  for (const Subject& subject : subjects) members.push_back(subject.start({})->optional_members());
  return {asks_for(members)};
}

}  // namespace duckchess
