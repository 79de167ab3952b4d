#include "responder.hpp"

#include <algorithm>
#include <utility>

#include "protocol/note.hpp"

namespace duckchess {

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
      player_->undo();
      break;
    case Ask::hash:
      return Hash{player_->hash()};
    case Ask::captures:
      return player_->captures();
    case Ask::attacks:
      return player_->attacks(request.side, request.command.from);
    case Ask::inspect: {
      Inspection inspection;
      player_->inspect(inspection);
      return std::move(inspection.statements);
    }
  }
  return {};
}

bool has_stand_in(Ask ask) { return ask <= Ask::batch; }

Asks asks_for(std::span<const Subject> subjects) {
  Asks asks;
  for (const RequestKind& kind : request_kinds()) {
    const auto has_it = [&](const Subject& subject) {
      return kind.member.empty() || std::ranges::count(subject.members, kind.member) > 0;
    };
    if (std::ranges::none_of(subjects, has_it)) continue;
    if (const auto lacking = std::ranges::find_if_not(subjects, has_it);
        lacking != subjects.end() && !has_stand_in(kind.ask))
      throw Error(
          {"{0} lacks `{1}`, and the implementations of one harness are asked alike; give it that member, or "
           "give it a harness of its own",
           "{0} 没有 "
           "`{1}`，而同一个测试程序里的各个实现会收到相同的请求；请补上这个成员，或为它单独建一个测试程序"},
          lacking->name, kind.member);
    asks.add(kind.ask);
  }
  return asks;
}

std::vector<Subject> subjects_named(std::vector<Subject> all, const std::string& name) {
  if (all.empty())
    throw Error(
        {"subjects_under_test() gives nothing to test", "subjects_under_test() 没有给出任何测试对象"});
  if (name.empty()) return all;
  std::string names = "engine, reference";
  for (const Subject& each : all) {
    if (each.name == name) return {each};
    names += ", " + each.name;
  }
  if (name == "engine") return {all.back()};
  throw Error({"--impl: \"{0}\" is not one of {1}", "--impl：“{0}”不在 {1} 之中"}, name, names);
}

}  // namespace duckchess
