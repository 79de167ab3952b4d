#include "responder.hpp"

#include <algorithm>
#include <utility>

#include "duckchess/reference.hpp"
#include "standard.hpp"

namespace duckchess {

const Subject& reference_subject() {
  static const Subject subject = make_subject<Standard<Reference>>("reference");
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
    case Ask::undo:
      player_->call_undo();
      break;
    case Ask::hash:
      return Hash{player_->call_hash()};
    case Ask::captures:
      return player_->call_captures();
    case Ask::attacks:
      return player_->call_attacks(request.side, request.command.from);
    case Ask::inspect: {
      Inspection inspection;
      player_->call_inspect(inspection);
      return std::move(inspection.statements);
    }
  }
  return {};
}

bool has_stand_in(Ask ask) { return ask <= Ask::batch; }

Asks asks_for(std::span<const Members> subjects) {
  Asks asks;
  for (const RequestKind& kind : request_kinds()) {
    const auto have_it = std::ranges::count_if(subjects, [&](const Members& members) {
      const auto member = std::ranges::find(members, kind.member, &OptionalMember::name);
      // A Player that is written by hand need not list its members, and has those of the first release.
      return kind.member.empty() || (members.empty() && has_stand_in(kind.ask)) ||
             (member != members.end() && member->state == OptionalMember::State::tested);
    });
    if (have_it == std::ssize(subjects) || (have_it > 0 && has_stand_in(kind.ask))) asks.add(kind.ask);
  }
  return asks;
}

}  // namespace duckchess
