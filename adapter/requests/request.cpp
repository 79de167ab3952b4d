#include "request.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "duckchess/text.hpp"
#include "protocol/fen.hpp"
#include "statement_text.hpp"
#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

using Takes = RequestKind::Takes;

constexpr int deepest_count = 64;

/// The names that this process has given to actions.
struct ActionNames {
  std::mutex mutex;
  std::map<Action, std::string> names;
};

ActionNames& action_names() {
  static ActionNames all;
  return all;
}

/// A number that is too large for a coordinate is as far off the board as a coordinate can be.
int take_number(std::string_view& text) {
  constexpr int farthest = 32767;
  const std::string_view word = take_word(text);
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (word.empty()) throw Error({"a number is missing", "缺少一个数"});
  if (end != word.data() + word.size())
    throw Error({"\"{0}\" is not a whole number", "“{0}”不是整数"}, printable(word, 30));
  return error == std::errc{} ? std::clamp(number, -farthest, farthest) : farthest;
}

Square take_square(std::string_view& text) {
  const int x = take_number(text);
  return {x, take_number(text)};
}

/// The side to move, and the dashes and counters that a FEN may end in.
void skip_fields_after_board(std::string_view& text) {
  take_word(text);
  for (std::string_view rest = text;
       !rest.empty() && take_word(rest).find_first_not_of("-0123456789") == std::string_view::npos;)
    text = rest;
}

// How each type of reply is written, and read. A reader returns whether the line has that form.

std::string line_for(std::monostate /*ok*/) { return "ok"; }
std::string line_for(Answer answer) { return to_string(answer); }
std::string line_for(const Position& position) { return to_fen(position); }
std::string line_for(std::uint64_t number) { return std::to_string(number); }
std::string line_for(bool flag) { return flag ? "yes" : "no"; }
std::string line_for(const std::string& unreadable) { return unreadable; }

std::string line_for(Hash hash) {
  std::array<char, 16> digits{};
  return {
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::uint64_t>(hash), 16).ptr};
}

std::string line_for(const Statements& statements) { return statements_line(statements); }

std::string line_for(const std::vector<Command>& moves) {
  std::string line;
  for (const Command move : moves) {
    if (!line.empty()) line += ' ';
    for (const int digit : {move.from.x, move.from.y, move.to.x, move.to.y})
      line += static_cast<char>('0' + digit);
  }
  return line;
}

std::string line_for(const std::vector<Answer>& answers) {
  std::string line;
  for (const Answer answer : answers) line.append(line.empty() ? "" : ", ").append(to_string(answer));
  return line;
}

bool read_line(std::string_view line, std::monostate& /*ok*/) { return line == "ok"; }
bool read_line(std::string_view line, bool& flag) { return (flag = line == "yes") || line == "no"; }

bool read_line(std::string_view line, Answer& answer) {
  const std::optional<Answer> read = parse_answer(line);
  answer = read.value_or(Answer{});
  return read.has_value();
}

bool read_line(std::string_view line, Position& position) {
  try {
    position = parse_fen(line);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool read_line(std::string_view line, std::uint64_t& number, int base = 10) {
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number, base);
  return error == std::errc{} && end == line.data() + line.size();
}

bool read_line(std::string_view line, Hash& hash) {
  std::uint64_t number = 0;
  const bool read = read_line(line.substr(same_but_for_case(line.substr(0, 2), "0x") ? 2 : 0), number, 16);
  hash = Hash{number};
  return read;
}

bool read_line(std::string_view line, std::vector<Command>& moves) {
  for (std::size_t at = 0; (at = line.find_first_not_of(' ', at)) != std::string_view::npos; at += 4) {
    const std::string_view word = line.substr(at, 5);
    const auto digits =
        std::ranges::find_if(word, [](char each) { return each < '0' || each > '9'; }) - word.begin();
    if (digits != 4 || (word.size() > 4 && word[4] != ' ')) return false;
    moves.push_back({{word[0] - '0', word[1] - '0'}, {word[2] - '0', word[3] - '0'}});
  }
  return true;
}

bool read_line(std::string_view line, Statements& statements) { return read_statements(line, statements); }

/// No piped engine is asked for any other.
bool read_line(std::string_view /*line*/, auto& /*other*/) { return false; }

}  // namespace

Action action_named(std::string_view name) {
  std::uint32_t hash = 2166136261;  // FNV-1a.
  for (const unsigned char each : name) hash = (hash ^ each) * 16777619;
  const std::scoped_lock lock(action_names().mutex);
  return action_names().names.try_emplace(Action{hash}, name).first->first;
}

std::string name_of(Action action) {
  const std::scoped_lock lock(action_names().mutex);
  return action_names().names[action];
}

std::span<const RequestKind> request_kinds() {
  using enum Ask;
  // clang-format off
  static const std::vector<RequestKind> all{
      {position,   "position",   Takes::start,   {},                     "",           "position rnbakabnr/9/d7d/p1p1p1p1p/9/9/P1P1P1P1P/D7D/9/RNBAKABNR w"},
      {play,       "play",       Takes::command, Answer{},               "",           "play 3 0 4 0"},
      {moves,      "moves",      Takes::nothing, std::vector<Command>{}, "",           "moves"},
      {fen,        "fen",        Takes::nothing, Position{},             "",           "fen"},
      {perft,      "perft",      Takes::depth,   std::uint64_t{},        "perft",      "perft 1", "perft-counts-moves"},
      {consistent, "consistent", Takes::nothing, false,                  "consistent", "",        "consistent-state"},
      {copy,       "copy",       Takes::nothing, {},                     "copy"},
      {drop,       "drop",       Takes::nothing, {},                     "copy"},
      {queue,      "queue",      Takes::command, {},                     "batch play"},
      {batch,      "batch",      Takes::nothing, std::vector<Answer>{},  "batch play"},
      {undo,       "undo",       Takes::nothing, {},                     "undo",       "position start\nplay 3 0 4 0\nundo"},
      {hash,       "hash",       Takes::nothing, Hash{},                 "hash",       "hash",     "hash-depends-on-position"},
      {captures,   "captures",   Takes::nothing, std::vector<Command>{}, "captures",   "captures", "captures-take-pieces"},
      {attacks,    "attacks",    Takes::side_and_square, false,          "attacks",    "attacks w 4 4", "attacks-could-capture"},
      {inspect,    "inspect",    Takes::nothing, Statements{},           "inspect",    "inspect"},
      {null,       "null",       Takes::nothing, {},                     "null_move",  "position start\nnull"},
      {gives_check, "gives-check", Takes::command, false,                "gives_check", "position start\ngives-check 3 0 4 0", "gives-check-foresees-check"},
      {quiets,     "quiets",     Takes::nothing, std::vector<Command>{}, "quiets",     "quiets",   "quiets-take-nothing"},
      {evasions,   "evasions",   Takes::nothing, std::vector<Command>{}, "evasions",   "position 4k4/9/9/9/4r4/9/9/9/9/4K4 w\nevasions", "evasions-hold-every-escape"},
      {is_valid,   "is-valid",   Takes::command, false,                  "is_valid",   "is-valid 3 0 4 0", "is-valid-agrees-with-moves"},
      {act,        "act",        Takes::action,  Statements{},           "act"},
  };
  // clang-format on
  return all;
}

std::string request_line(Request request, const std::optional<Position>& start) {
  const RequestKind& kind = kind_of(request.ask);
  std::string line(kind.word);
  const auto add = [&](std::initializer_list<int> numbers) {
    for (const int number : numbers) {
      line += ' ';
      number >= 0 && number <= 9 ? line += static_cast<char>('0' + number) : line += std::to_string(number);
    }
  };
  const auto [from, to] = request.command;
  if (kind.takes == Takes::start) line += start ? ' ' + to_fen(*start) : " start";
  if (kind.takes == Takes::command) add({from.x, from.y, to.x, to.y});
  if (kind.takes == Takes::depth) add({request.depth});
  if (kind.takes == Takes::action) line += ' ' + as_word(name_of(request.action));
  if (kind.takes == Takes::side_and_square) {
    line += request.side == Side::red ? " w" : " b";
    add({from.x, from.y});
  }
  return line;
}

Request parse_request(std::string_view line, std::optional<Position>& start) {
  const std::string_view word = take_word(line);
  const auto kind = std::ranges::find_if(
      request_kinds(), [&](const RequestKind& each) { return same_but_for_case(word, each.word); });
  if (kind == request_kinds().end())
    throw Error({"\"{0}\" is not a request", "“{0}”不是一条请求"}, printable(word, 30));
  Request request{kind->ask};
  if (kind->takes == Takes::start) {
    const std::string_view rest = line;
    const bool usual = same_but_for_case(take_word(line), "start");
    start = usual ? std::nullopt : std::optional(read_fen(rest));
    if (!usual) skip_fields_after_board(line);
  } else if (kind->takes == Takes::command) {
    request.command.from = take_square(line);
    request.command.to = take_square(line);
  } else if (kind->takes == Takes::side_and_square) {
    const std::string_view side = take_word(line);
    request.side = same_but_for_case(side, "w") ? Side::red : Side::blue;
    request.command.from = take_square(line);
    if (!(same_but_for_case(side, "w") || same_but_for_case(side, "b")) || !request.command.from.on_board())
      throw Error({"`attacks` takes w or b, and a square on the board",
                   "`attacks` 之后应当是 w 或 b，以及棋盘上的一个位置"});
  } else if (kind->takes == Takes::action) {
    const std::string_view name = take_word(line);
    if (name.empty()) throw Error({"`act` takes the name of an action", "`act` 之后应当是一个操作的名称"});
    request.action = action_named(from_word(name));
  } else if (kind->takes == Takes::depth) {
    const int depth = take_number(line);
    if (depth < 0 || depth > deepest_count)
      throw Error({"the depth must be from 0 to {0}", "深度必须在 0 到 {0} 之间"}, deepest_count);
    request.depth = static_cast<std::uint8_t>(depth);
  }
  if (const std::string_view extra = take_word(line); !extra.empty())
    throw Error({"\"{0}\" is left over after the request", "请求之后多出了“{0}”"}, printable(extra, 30));
  return request;
}

std::string reply_line(const Reply& reply) {
  return std::visit([](const auto& value) { return line_for(value); }, reply);
}

Reply parse_reply(Ask ask, std::string_view line) {
  Reply reply = kind_of(ask).gives;
  if (!std::visit([&](auto& value) { return read_line(line, value); }, reply)) reply = std::string(line);
  return reply;
}

}  // namespace duckchess
