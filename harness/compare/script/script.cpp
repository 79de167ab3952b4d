#include "script.hpp"

#include "protocol/fen.hpp"
#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

#include <algorithm>
#include <charconv>

#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

constexpr std::string_view failure_label = "# failure: ";
constexpr std::string_view runs_label = "# runs: ";
constexpr std::string_view differences_label = "# differences: ";
constexpr std::string_view trait_label = "# told apart by: ";

/// The name of an action may hold any character.
std::string_view without_comment(std::string_view line) {
  std::string_view rest = line;
  const bool names_an_action = same_but_for_case(take_word(rest), kind_of(Ask::act).word);
  if (names_an_action) take_word(rest);
  line = line.substr(0, line.find('#', names_an_action ? line.size() - rest.size() : 0));
  return take_line(line);
}

class ScriptParser {
 public:
  explicit ScriptParser(std::string_view source) : source_(source) {}

  void read(std::string_view line, std::size_t number) {
    std::optional<Position> start;
    Request request{};
    try {
      request = parse_request(line, start);
    } catch (const InputError& error) {
      refuse(number, note_of(error));
    }
    if (request.ask == Ask::position) {
      end_game();
      script_.push_back({start});
      follower_.emplace(start);
      return;
    }
    if (!follower_)
      refuse(number, Note({"the first request must be `position`", "第一条请求必须是 `position`"}));
    if (const std::optional<Phrase> objection = follower_->objection_to(request))
      refuse(number, Note(*objection));
    if (!follower_->has_queued()) first_queued_ = number;
    follower_->follow(request);
    script_.back().requests.push_back(request);
  }

  Script finish() {
    end_game();
    if (script_.empty()) refuse(1, Note({"there is no request", "没有任何请求"}));
    return std::move(script_);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const Note& why) const {
    throw Error(at_line(source_, line, why));
  }

  void end_game() const {
    if (follower_ && follower_->has_queued())
      refuse(first_queued_, Note({"no `batch` follows this `queue` in its game",
                                  "这一局里，这条 `queue` 之后没有 `batch`"}));
  }

  std::string_view source_;
  Script script_;
  std::optional<Follower> follower_;
  std::size_t first_queued_ = 0;  // Its line.
};

}  // namespace

AskedScripts AskedScripts::of(Script script) {
  return {1, [script = std::move(script)](std::size_t /*back*/) { return script; }};
}

Script AskedScripts::latest(std::size_t most, std::size_t most_requests, std::vector<std::size_t>* backs,
                            const OutOfTime& out_of_time) const {
  Script reversed;
  std::vector<std::size_t> origins;
  for (std::size_t back = 0, requests = 0; back < std::min(most, count) && requests < most_requests; ++back) {
    Script one = script(back);
    requests += request_count(one);
    std::move(one.rbegin(), one.rend(), std::back_inserter(reversed));
    origins.resize(reversed.size(), back);
    if (out_of_time && out_of_time()) break;
  }
  if (backs != nullptr) backs->assign(origins.rbegin(), origins.rend());
  std::ranges::reverse(reversed);
  return reversed;
}

std::size_t request_count(const Script& script) {
  std::size_t count = 0;
  for (const GameScript& game : script) count += game.requests.size();
  return count;
}

Script cut_after(Script script, Place last) {
  script.resize(last.game + 1);
  script.back().requests.resize(last.request + 1, {Ask::position});
  return script;
}

GameScript plays_of(const Game& game) {
  GameScript script{game.start};
  for (const Command command : game.commands) script.requests.push_back({Ask::play, command});
  return script;
}

bool is_one_game(const Script& script) {
  const auto is_a_command = [](Request each) { return each.ask == Ask::play && each.invariant == 0; };
  return script.size() == 1 && std::ranges::all_of(std::span(script[0].requests).subspan(1), is_a_command);
}

Script script_for(const Game& game, Request request) {
  request.invariant = 0;
  const bool is_compared = std::exchange(request.is_compared, false);
  GameScript asked = plays_of(game);
  if (request.ask == Ask::position || request.ask == Ask::play) return {asked};
  if (request.ask == Ask::batch) {
    for (Request& each : std::span(asked.requests).subspan(1)) each.ask = Ask::queue;
  }
  asked.requests.push_back(request);
  if (!is_compared) return {asked};

  const Position end = Board::of(game, game.commands.size()).position();
  const auto afresh = [&](const Position& position) {
    return GameScript{position, {{Ask::position}, request}};
  };
  Script script;
  if (afresh(end) != asked) script.push_back(afresh(end));
  if (request.ask != Ask::hash) script.push_back(afresh(Symmetry{.flip = true}(end)));
  script.push_back(asked);
  return script;
}

std::optional<Phrase> objection_to(Request request, const Board& board) {
  using enum Ask;
  const Ask ask = request.ask;
  if (ask == is_valid && !request.command.on_board())
    return Phrase{"`is-valid` is asked only of squares on the board", "`is-valid` 只能询问棋盘上的位置"};
  if (ask != attacks && ask != null && ask != gives_check && ask != evasions) return std::nullopt;
  if (board.over()) return Phrase{"this is not asked in a finished game", "对局结束后不能发出这条请求"};
  if (ask == null && board.in_check(board.to_move()))
    return Phrase{"`null` is not asked when the mover's captain is attacked",
                  "行棋方的王被攻击时不能 `null`"};
  if (ask == evasions && !board.in_check(board.to_move()))
    return Phrase{"`evasions` is asked only when the mover's captain is attacked",
                  "只有行棋方的王被攻击时才能询问 `evasions`"};
  if (ask == gives_check && (!board.allows(request.command) || board.in_check(opponent(board.to_move()))))
    return Phrase{"`gives-check` is asked only of a valid move, when the enemy captain is not attacked yet",
                  "只有着法合法、且对方的王尚未被攻击时，才能询问 `gives-check`"};
  return std::nullopt;
}

std::optional<Phrase> Follower::objection_to(Request request) const {
  const std::size_t last_move = objects_.back().last_move;
  if (request.ask == Ask::undo && last_move == none)
    return Phrase{"there is no move to take back", "没有可以撤销的着法"};
  if (request.ask == Ask::drop && objects_.size() == 1)
    return Phrase{"there is no `copy` to drop", "没有可以丢弃的 `copy`"};
  if (request.ask == Ask::null && last_move != none && steps_[last_move].after_null != none)
    return Phrase{"`null` is not asked twice running", "不能连续两次 `null`"};
  return duckchess::objection_to(request, board());
}

Game Follower::game() const {
  Game game{start_, {}};
  std::size_t step = objects_.back().last_step;
  for (; step != none && steps_[step].after_null == none; step = steps_[step].step_before)
    game.commands.push_back(steps_[step].command);
  std::ranges::reverse(game.commands);
  if (step != none) game.start = after_nulls_[steps_[step].after_null];
  return game;
}

void Follower::give(Command command, bool keeps_if_refused) {
  Object& object = objects_.back();
  const Piece target = command.on_board() ? object.board[command.to] : Piece{};
  const bool valid = object.board.play(command);
  if (!valid && !keeps_if_refused) return;
  steps_.push_back({object.last_step, object.last_move, command, target});
  object.last_step = steps_.size() - 1;
  if (valid) object.last_move = object.last_step;
}

void Follower::pass() {
  Object& object = objects_.back();
  after_nulls_.push_back(with_turn_passed(object.board.position()));
  steps_.push_back({.step_before = object.last_step,
                    .move_before = object.last_move,
                    .after_null = after_nulls_.size() - 1});
  object = {Board(after_nulls_.back()), steps_.size() - 1, steps_.size() - 1};
}

void Follower::take_back() {
  Object& object = objects_.back();
  const Step move = steps_[object.last_move];
  const Position& now = object.board.position();
  taken_back_ = move.after_null == none ? std::optional(move.command) : std::nullopt;
  const Position before = taken_back_ ? before_move(now, move.command, move.captured) : with_turn_passed(now);
  object = {Board(before), move.step_before, move.move_before};
}

void Follower::follow(Request request, bool the_last) {
  const bool keeps_if_refused = request.invariant == 0 || the_last;
  if (request.ask == Ask::play) give(request.command, keeps_if_refused);
  if (request.ask == Ask::queue) queued_.push_back(request.command);
  if (request.ask == Ask::batch) {
    for (const Command command : std::exchange(queued_, {})) give(command, keeps_if_refused);
  }
  if (request.ask == Ask::undo && may_ask(request)) take_back();
  if (request.ask == Ask::null) pass();
  if (request.ask == Ask::drop && objects_.size() > 1) objects_.pop_back();
  if (request.ask == Ask::copy) objects_.emplace_back(objects_.back());
}

Follower followed(const GameScript& script, std::size_t last) {
  Follower follower(script.start);
  for (std::size_t i = 0; i <= last; ++i) follower.follow(script.requests[i], i == last);
  return follower;
}

Game game_at(const GameScript& script, std::size_t request) {
  const bool changes_the_board = Asks{Ask::undo, Ask::null, Ask::drop}.has(script.requests[request].ask);
  return game_up_to(script, changes_the_board && request > 0 ? request - 1 : request);
}

bool may_ask(const Script& script) {
  const auto may_be_out_of_place = [](Request each) {
    return serves_a_search(each.ask) || each.ask == Ask::drop || each.ask == Ask::queue;
  };
  for (const GameScript& game : script) {
    if (std::ranges::none_of(game.requests, may_be_out_of_place)) continue;
    Follower follower(game.start);
    for (const Request request : game.requests) {
      if (!follower.may_ask(request)) return false;
      follower.follow(request);
    }
    if (follower.has_queued()) return false;
  }
  return true;
}

std::string format_script(const Script& script) {
  std::string text;
  for (const GameScript& game : script) {
    for (const Request request : game.requests) text.append(request_line(request, game.start)) += '\n';
  }
  return text;
}

Script parse_script(std::string_view text, std::string_view source, const OutOfTime& out_of_time) {
  constexpr std::size_t lines_between_looks = 1 << 16;
  const std::string whole = normalised(text);
  ScriptParser parser(source);
  std::string_view rest = whole;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    if (number % lines_between_looks == 0 && out_of_time && out_of_time()) return {};
    const std::string_view line = without_comment(take_line(rest));
    if (!line.empty()) parser.read(line, number);
  }
  return parser.finish();
}

std::string format_heading(const Heading& heading) {
  std::string text;
  if (!heading.failure.empty()) text.append(failure_label).append(heading.failure) += '\n';
  if (heading.runs > 1) text.append(runs_label).append(std::to_string(heading.runs)) += '\n';
  if (heading.differences > 0)
    text.append(differences_label).append(std::to_string(heading.differences)) += '\n';
  for (const std::string& trait : heading.told_apart_by) text.append(trait_label).append(trait) += '\n';
  return text;
}

Heading parse_heading(std::string_view text) {
  constexpr std::size_t longest = 1 << 16;
  const std::string top = normalised(text.substr(0, longest));
  Heading heading;
  for (std::string_view rest = top; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (!without_comment(line).empty()) break;
    line.remove_prefix(std::min(line.find('#'), line.size()));
    const auto has_label = [&](std::string_view label) {
      return same_but_for_case(line.substr(0, label.size()), label);
    };
    if (has_label(failure_label)) heading.failure = line.substr(failure_label.size());
    if (has_label(runs_label))
      std::from_chars(&line[runs_label.size()], line.data() + line.size(), heading.runs);
    if (has_label(differences_label))
      std::from_chars(&line[differences_label.size()], line.data() + line.size(), heading.differences);
    if (has_label(trait_label))
      heading.told_apart_by.insert(lower_case(std::string(line.substr(trait_label.size()))));
  }
  heading.runs = std::max(heading.runs, 1);
  return heading;
}

}  // namespace duckchess
