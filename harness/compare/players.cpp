#include "players.hpp"

namespace duckchess {

Players::Players(const Subject& standard, std::span<const Subject> others, Abilities abilities,
                 Activity* activity)
    : standard_(standard), abilities_(std::move(abilities)), activity_(activity) {
  for (const Subject& other : others) others_.emplace_back(other);
}

void Players::begin(const std::optional<Position>& start) {
  start_ = start;
  ask_all({Ask::position});
}

bool Players::announce(Request request) {
  if (activity_ != nullptr) activity_->begin_request(request);
  if (record_ == nullptr || !knows(request.ask)) return knows(request.ask);
  request.invariant = invariant_;
  record_->add(request, start_);
  return true;
}

void Players::blame(const Responder& responder, Request request, std::vector<Failure> failures) {
  for (Failure& wrong : failures) {
    wrong.subject = responder.subject().name;
    wrong.request = request;
    fail(std::move(wrong));
  }
}

Reply Players::ask_all(Request request) {
  const bool known = announce(request);
  Reply right = standard_.reply(request, start_);
  if (!known) return right;
  ledger_.follow(request.ask, right);
  const bool relative = !has_right_reply(request.ask);
  if (relative && others_.empty() && record_ == nullptr)
    blame(standard_, request, ledger_.check(0, position(), request, right));
  for (Responder& other : others_) {
    const Reply reply = other.reply(request, start_);
    blame(other, request,
          relative ? ledger_.check(&other - others_.data(), position(), request, reply)
                   : judge(request, right, reply, standard_.player()));
  }
  return right;
}

Answer Players::play(Command command) {
  const Request request{Ask::play, command};
  const bool known = announce(request);
  const Answer right = standard_.player()->play(command);
  if (!known) return right;
  if (right.valid()) ledger_.follow_move();
  for (Responder& other : others_) {
    if (const Answer answer = other.player()->play(command); answer != right)
      blame(other, request, judge(request, right, answer));
  }
  return right;
}

void Players::compare_position(const Position& right) {
  const Request request{Ask::fen};
  if (!announce(request)) return;
  for (Responder& other : others_) {
    if (const Position shown = other.player()->position(); shown != right)
      blame(other, request, judge(request, right, shown));
  }
}

void Players::compare(Request request) {
  if (!knows(request.ask)) return;
  if (record_ != nullptr && others_.empty()) {
    announce(request);  // The judge of the script works out the right reply.
  } else {
    ask_all(request);
  }
}

void Players::fail(Failure failure) {
  if (failure.subject.empty()) failure.subject = standard_.subject().name;
  if (!failure_) failure_ = std::move(failure);
}

}  // namespace duckchess
