#include "responder.hpp"

#include <algorithm>
#include <utility>

#include "duckchess/reference.hpp"

namespace duckchess {

const Subject& reference_subject() {
  static const Subject subject = make_subject<Reference>("reference");
  return subject;
}

std::vector<Subject> with_reference(std::vector<Subject> others) {
  others.insert(others.begin(), reference_subject());
  return others;
}

Reply Responder::reply(Request request, const std::optional<Position>& start) {
  switch (request.ask) {
    case Ask::position:
      player_.reset();
      originals_.clear();
      queued_.clear();
      player_ = subject_->start(start);
      break;
    case Ask::play:
      return player_->play(request.command);
    case Ask::moves:
      return player_->moves();
    case Ask::fen:
      return player_->position();
    case Ask::perft:
      return player_->perft(request.depth);
    case Ask::consistent:
      return player_->consistent();
    case Ask::copy:
      originals_.push_back(std::exchange(player_, player_->clone()));
      break;
    case Ask::drop:
      if (originals_.empty()) break;
      player_ = std::move(originals_.back());
      originals_.pop_back();
      break;
    case Ask::queue:
      queued_.push_back(request.command);
      break;
    case Ask::batch:
      return player_->play_all(std::exchange(queued_, {}));
  }
  return {};
}

Asks asks_for(std::span<const OptionalMember> members) {
  Asks asks;
  for (const RequestKind& kind : request_kinds()) {
    const auto answers_it = [&](const OptionalMember& member) {
      return member.name == kind.member && member.state == OptionalMember::State::tested;
    };
    if (kind.member.empty() || std::ranges::any_of(members, answers_it)) asks.add(kind.ask);
  }
  return asks;
}

}  // namespace duckchess
