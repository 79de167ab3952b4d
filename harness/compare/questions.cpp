#include "questions.hpp"

#include "examine.hpp"
#include "standard.hpp"

namespace duckchess {
namespace {

/// What a slow engine is asked depends only on which commands are valid and what they take, and this says so
/// sooner than the reference.
class Validity {
 public:
  explicit Validity(const Position& position = start_of({})) : board_(position) {}

  Answer play(Command command) {
    const Piece captured = command.on_board() ? board_[command.to] : Piece{};
    if (!board_.play(command)) return {};
    return {.moved = board_[command.to], .captured = captured, .over = board_.over()};
  }
  std::vector<Command> moves() const { return board_.moves(); }
  Position position() const { return board_.position(); }

 private:
  Board board_;
};

/// Gives the invariant that the reference itself has broken, if any.
std::optional<Failure> record_examination(const Game& game, const Abilities& abilities, const Rigour& rigour,
                                          ScriptRecorder& recorder) {
  static const Subject validity = make_subject<Standard<Validity>>("validity");
  Players players(abilities.slow ? validity : reference_subject(), {}, abilities);
  players.record_in(recorder);
  return examine(players, game, rigour);
}

[[noreturn]] void blame_the_reference(const Failure& broken) {
  throw Error({"the reference breaks the invariant {0}, which is a bug in duckchess: {1}",
               "参考实现违反了不变量 {0}，这是 duckchess 自己的错误：{1}"},
              broken.name, Note::of([&] { return to_string(broken.details); }));
}

void record_commands(const Game& game, const Abilities& abilities, ScriptRecorder& recorder) {
  recorder.add({Ask::position}, game.start);
  if (game.start && abilities.own.has(Ask::fen)) recorder.add({Ask::fen}, game.start);
  for (const Command command : game.commands) recorder.add({Ask::play, command}, game.start);
}

std::optional<Failure> record_saved(const Game& game, const Abilities& abilities, ScriptRecorder& recorder) {
  if (!abilities.own.has(Ask::play)) return record_examination(game, abilities, for_saved_cases, recorder);
  record_commands(game, abilities, recorder);
  if (std::optional<Failure> broken = record_examination(game, abilities, for_saved_cases, recorder))
    return broken;
  record_commands(untidy_game(), abilities, recorder);
  const Rigour lightly{
      .exhaustive_every = 0, .replay_every = 0, .everything_at_end = game.commands.size() < short_game};
  return record_examination(game, abilities, lightly, recorder);
}

/// The last part is asked before the reference is blamed, as an answer that differs from it says more.
void make_questions(const Game& game, const Abilities& abilities, const TakePart& take) {
  ScriptRecorder recorder(take);
  std::optional<Failure> broken;
  try {
    broken = record_saved(game, abilities, recorder);
  } catch (const ScriptRecorder::Stopped&) {
    return;
  }
  if (take(recorder.rest(), true) && broken) blame_the_reference(*broken);
}

/// A command that an invariant tries in vain is passed over, as it tries thousands in a row.
bool may_change_the_state(Request request, const Board& before) {
  if (request.ask == Ask::play) return request.invariant == 0 || before.allows(request.command);
  // A count or an action may make moves, and take them back wrongly.
  return request.ask == Ask::act || request.ask == Ask::perft ||
         (!only_looks(request.ask) && request.ask != Ask::queue);
}

}  // namespace

Questions Questions::about_saved(Game game, const Abilities& abilities) {
  const auto kept = std::make_shared<Script>();
  const auto make = [kept, game = std::move(game), abilities](const TakePart& take) {
    if (!kept->empty()) {
      take(*kept, true);
      return;
    }
    bool is_first = true;
    make_questions(game, abilities, [&](const Script& part, bool is_last) {
      if (std::exchange(is_first, false) && is_last) *kept = part;
      return take(part, is_last);
    });
  };
  return {make, kept};
}

const Script* Questions::in_one_part() const {
  if (whole_ != nullptr) return whole_;
  if (kept_->empty()) make_([](const Script& /*part*/, bool is_last) { return is_last; });
  return kept_->empty() ? nullptr : kept_.get();
}

void Questions::each_part(const TakePart& take) const {
  if (whole_ != nullptr) {
    take(*whole_, true);
  } else {
    make_(take);
  }
}

Script Questions::first_parts(std::size_t count) const {
  Script script;
  each_part([&](const Script& part, bool /*is_last*/) {
    for (const GameScript& game : part) {
      if (game.requests.front().ask == Ask::position) script.push_back({game.start, {}});
      std::ranges::copy(game.requests, std::back_inserter(script.back().requests));
    }
    return --count > 0;
  });
  std::vector<Request>& last = script.back().requests;
  while (last.back().ask == Ask::queue) last.pop_back();  // Their batch is in the next part.
  return script;
}

Script questions_about(const Game& game, const Abilities& abilities, const Rigour& rigour) {
  ScriptRecorder recorder;
  if (const std::optional<Failure> broken = record_examination(game, abilities, rigour, recorder))
    blame_the_reference(*broken);
  return std::move(recorder.rest());
}

Game untidy_game() {
  const Reply commands =
      parse_reply(Ask::moves, "3021 6263 0414 9484 2122 6050 2221 5040 2052 4030 0000 1413 3020 5284");
  return {std::nullopt, std::get<std::vector<Command>>(commands)};
}

Script with_close_questions(const Script& script, const Abilities& abilities, Place& place) {
  constexpr std::size_t longest = 200'000;  // A longer script would take seconds in a sanitized copy.
  if (request_count(script) > longest) return script;
  const Place before = place;
  Script close;
  for (const GameScript& game : script) {
    close.push_back({game.start, {}});
    std::vector<Request>& asked = close.back().requests;
    Follower follower(game.start);
    for (std::size_t i = 0; i < game.requests.size(); ++i) {
      const Request request = game.requests[i];
      if (Place{close.size() - 1, i} == before) place.request = asked.size();
      asked.push_back(request);
      const bool is_worth_a_look = may_change_the_state(request, follower.board());
      follower.follow(request);
      for (const Ask look : showing_the_state) {
        if (is_worth_a_look && abilities.own.has(look)) asked.push_back({look});
      }
    }
  }
  return close;
}

}  // namespace duckchess
