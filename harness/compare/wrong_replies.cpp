#include "wrong_replies.hpp"

#include <algorithm>
#include <bit>

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"
#include "games/rules/rng.hpp"
#include "games/rules/square_set.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

using Failures = std::vector<Failure>;

bool is_piece(Piece piece) { return !piece || (piece.code() < Piece::codes && piece.code() != 8); }

Failures garbled(Request request, std::string_view reply) {
  constexpr std::size_t longest_shown = 200;
  const std::string word(kind_of(request.ask).word);
  return {
      {.symptom = Symptom::garbled_reply,
       .name = word,
       .details = {Note(
           {"its reply to \"{0}\" is \"{1}\", which cannot be read", "它对“{0}”的回复是“{1}”，无法解读"},
           request.ask == Ask::position ? word : request_line(request), printable(reply, longest_shown))}}};
}

template <class Value>
Failures garbled_bytes(Request request, const Value& value) {
  return garbled(request, {reinterpret_cast<const char*>(&value), sizeof value});
}

Failures broken_by(Request request, const Note& how) {
  return {{.symptom = Symptom::invariant, .name = kind_of(request.ask).invariant, .details = {how}}};
}

// Each of these is given a reply that is not exactly the right one.

Failures compare(Request request, const Answer& right, const Answer& answer) {
  if (!is_answer(answer)) return garbled_bytes(request, answer);
  if (right.valid() || answer.valid()) return wrong_answers(0, right, answer);
  return {{.symptom = Symptom::invariant,
           .name = "invalid-changes-nothing",
           .actual = answer,
           .details = {Note(phrase::refusal_says_more)}}};
}

Failures compare(Request request, const std::vector<Answer>& right, const std::vector<Answer>& answers) {
  if (answers.size() != right.size()) return garbled(request, "");
  const auto [wanted, got] = std::ranges::mismatch(right, answers);
  Failures failures = compare(request, *wanted, *got);
  for (Failure& failure : failures) {
    failure.after = wanted - right.begin() + 1;
    failure.details.push_back(
        Note({"it is wrong when the {0} commands are given as one batch", "把这 {0} 条指令整批传入时出错"},
             right.size()));
  }
  return failures;
}

Failures compare(Request request, const Position& right, const Position& position) {
  if (!std::ranges::all_of(position.board, is_piece) || index(position.to_move) > 1)
    return garbled_bytes(request, position);
  return {{.symptom = Symptom::wrong_position,
           .expected = right,
           .actual = position,
           .details = differences(right, position)}};
}

Failures compare(Request request, const std::vector<Command>& right, const std::vector<Command>& moves) {
  const std::optional<ListDifference> wrong = list_difference(right, moves);
  if (!wrong) return {};
  if (!wrong->move.on_board())
    return {
        {.symptom = Symptom::garbled_reply, .name = kind_of(request.ask).word, .details = {wrong->words()}}};
  Failures failures{{.symptom = Symptom::wrong_moves, .details = {wrong->words()}}};
  if (request.ask != Ask::moves)
    failures = broken_by(request, led_by(std::string(kind_of(request.ask).word), wrong->words()));
  failures[0].probe = wrong->move;
  failures[0].allows_too_much = wrong->kind != ListDifference::Kind::lacks;
  return failures;
}

Failures compare(Request request, std::uint64_t right, std::uint64_t count) {
  Failures failures =
      broken_by(request, Note({"its perft {0} is {1}, but should be {2}", "它的 perft {0} 是 {1}，应为 {2}"},
                              request.depth, count, right));
  failures[0].miscount = std::min(count - right, right - count);  // It may have gone negative.
  return failures;
}

Note wrong_yes_or_no(Request request, bool right) {
  if (request.ask == Ask::is_valid)
    return Note(right ? Phrase{"it says that {0} is not valid, but it is", "它说 {0} 不合法，实际上合法"}
                      : Phrase{"it says that {0} is valid, but it is not", "它说 {0} 合法，实际上不合法"},
                request.command);
  if (request.ask == Ask::gives_check)
    return Note(right ? Phrase{"it says that the move {0} gives no check, but it does",
                               "它说着法 {0} 不将军，实际上将军了"}
                      : Phrase{"it says that the move {0} gives check, but it does not",
                               "它说着法 {0} 将军，实际上没有"},
                request.command);
  return Note(
      right
          ? Phrase{"it says that {0} does not attack {1}, but {0} does", "它说{0}没有攻击 {1}，实际上攻击了"}
          : Phrase{"it says that {0} attacks {1}, but {0} does not", "它说{0}攻击了 {1}，实际上没有"},
      Note::of([&] { return word_for(request.side); }), request.command.from);
}

Failures compare(Request request, bool right, bool reply) {
  if (request.ask == Ask::consistent) return broken_by(request, Note(phrase::inconsistent));
  Failures failures = broken_by(request, wrong_yes_or_no(request, right));
  if (request.ask == Ask::is_valid) {
    failures[0].probe = request.command;
    failures[0].allows_too_much = reply;
  }
  return failures;
}

Failures compare(Request /*request*/, const auto& /*right*/, const auto& /*reply*/) { return {}; }

}  // namespace

bool is_answer(const Answer& answer) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Answer)>>(answer);
  return is_piece(answer.moved) && is_piece(answer.captured) && bytes[2] <= 1 && bytes[3] <= 1;
}

Note ListDifference::words() const {
  constexpr auto phrases =
      std::to_array<Phrase>({{"the move list lacks {0}", "着法列表缺少 {0}"},
                             {"the move list has an extra {0}", "着法列表多出了 {0}"},
                             {"the move list has {0} more than once", "着法列表里 {0} 出现了不止一次"}});
  return Note(phrases.at(static_cast<std::size_t>(kind)), move);
}

std::optional<ListDifference> list_difference(std::span<const Command> wanted,
                                              std::span<const Command> listed) {
  using enum ListDifference::Kind;
  // Nearly always they are the same moves in another order, which a sum of their hashes shows soonest.
  const auto sum_of = [](std::span<const Command> moves) {
    std::uint64_t sum = 0;
    for (const Command move : moves) sum += Rng(std::bit_cast<std::uint64_t>(move)).next();
    return sum;
  };
  if (wanted.size() == listed.size() && sum_of(wanted) == sum_of(listed)) return std::nullopt;

  using Targets = std::array<SquareSet, square_count>;
  const auto holds = [](const Targets& moves, Command move) {
    return move.on_board() && moves[move.from.index()].contains(move.to);
  };
  Targets allowed;
  for (const Command move : wanted) {
    if (move.on_board()) allowed[move.from.index()] |= move.to;
  }
  Targets seen;
  for (const Command move : listed) {
    if (!holds(allowed, move)) return ListDifference{extra, move};
    if (holds(seen, move)) return ListDifference{repeats, move};
    seen[move.from.index()] |= move.to;
  }
  for (const Command move : wanted) {
    if (!holds(seen, move)) return ListDifference{lacks, move};
  }
  return std::nullopt;
}

std::vector<Failure> judge(Request request, const Reply& right, const Reply& reply, const Player* standard) {
  if (const auto* const line = std::get_if<std::string>(&reply)) return garbled(request, *line);
  if (reply == right) return {};
  if (request.ask == Ask::evasions) {
    const auto& listed = std::get<std::vector<Command>>(reply);
    std::vector<Command> allowed = standard->moves();
    std::erase_if(allowed, [&, &needed = std::get<std::vector<Command>>(right)](Command move) {
      return std::ranges::count(needed, move) + std::ranges::count(listed, move) == 0;
    });
    return compare(request, allowed, listed);
  }
  return std::visit(
      [&]<class Value>(const Value& value) { return compare(request, std::get<Value>(right), value); },
      reply);
}

}  // namespace duckchess
