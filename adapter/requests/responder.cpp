#include "responder.hpp"

#include <algorithm>
#include <utility>

#include "support/text/note.hpp"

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
    case Ask::inspect:
    case Ask::act:
      return statements_on(request);
    case Ask::null:
      player_->null_move();
      break;
    case Ask::gives_check:
      return player_->gives_check(request.command);
    case Ask::quiets:
      return player_->quiets();
    case Ask::evasions:
      return player_->evasions();
    case Ask::is_valid:
      return player_->is_valid(request.command);
  }
  return {};
}

Statements Responder::statements_on(Request request) const {
  Inspection inspection;
  if (request.ask == Ask::inspect) player_->inspect(inspection);
  for (const std::string& name : subject_->actions) {
    if (request.ask == Ask::act && action_named(name) == request.action) player_->act(name, inspection);
  }
  return std::move(inspection.statements);
}

bool has_stand_in(Ask ask) { return !serves_a_search(ask) && ask != Ask::copy && ask != Ask::drop; }

Abilities abilities_of(std::span<const Subject> subjects) {
  const auto require_of_all = [&](std::string_view name, const auto& has_it) {
    if (const auto lacking = std::ranges::find_if_not(subjects, has_it); lacking != subjects.end())
      throw Error(
          {"{0} lacks `{1}`, and the implementations of one harness are asked alike; give it that member, or "
           "give it a harness of its own",
           "{0} 没有 "
           "`{1}`，而同一个测试程序里的各个实现会收到相同的请求；请补上这个成员，或为它单独建一个测试程序"},
          lacking->name, name);
  };
  Abilities abilities{.own = {}};
  for (const RequestKind& kind : request_kinds()) {
    const auto has_it = [&](const Subject& subject) {
      return kind.member.empty() || std::ranges::count(subject.members, kind.member) > 0;
    };
    if (std::ranges::none_of(subjects, has_it)) continue;
    if (!has_stand_in(kind.ask)) require_of_all(kind.member, has_it);
    abilities.own.add(kind.ask);
  }
  for (const Subject& subject : subjects) {
    abilities.hash_bits = std::min(abilities.hash_bits, subject.hash_bits);
    for (const std::string& name : subject.actions) {
      require_of_all(name, [&](const Subject& each) { return std::ranges::count(each.actions, name) > 0; });
      if (!abilities.has(action_named(name))) abilities.actions.push_back(action_named(name));
    }
  }
  return abilities;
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
