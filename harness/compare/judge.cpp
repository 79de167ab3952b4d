#include "judge.hpp"

#include <algorithm>
#include <bit>

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"
#include "games/rules/rng.hpp"
#include "support/text/unicode.hpp"
#include "tree_count.hpp"

namespace duckchess {
namespace {

using Failures = std::vector<Failure>;

/// Linked code can return bytes that are no value of their type.
bool is_piece(Piece piece) { return !piece || (piece.code() < Piece::codes && piece.code() != 8); }
bool is_answer(const Answer& answer) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Answer)>>(answer);
  return is_piece(answer.moved) && is_piece(answer.captured) && bytes[2] <= 1 && bytes[3] <= 1;
}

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

bool is_deep_count(Request request) {
  return request.ask == Ask::perft && request.depth > deepest_quick_count;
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
  if (request.ask != Ask::moves) {
    Failures failures = broken_by(request, led_by(std::string(kind_of(request.ask).word), wrong->words()));
    failures[0].probe = wrong->move;
    return failures;
  }
  return {{.symptom = Symptom::wrong_moves, .details = {wrong->words()}, .probe = wrong->move}};
}

Failures compare(Request request, std::uint64_t right, std::uint64_t count) {
  Failures failures =
      broken_by(request, Note({"its perft {0} is {1}, but should be {2}", "它的 perft {0} 是 {1}，应为 {2}"},
                              request.depth, count, right));
  failures[0].miscount = std::min(count - right, right - count);  // It may have gone negative.
  return failures;
}

Failures compare(Request request, bool right, bool /*reply*/) {
  if (request.ask == Ask::consistent) return broken_by(request, Note(phrase::inconsistent));
  if (request.ask == Ask::is_valid) {
    Failures failures = broken_by(
        request,
        Note(right ? Phrase{"it says that {0} is not valid, but it is", "它说 {0} 不合法，实际上合法"}
                   : Phrase{"it says that {0} is valid, but it is not", "它说 {0} 合法，实际上不合法"},
             request.command));
    failures[0].probe = request.command;
    return failures;
  }
  if (request.ask == Ask::gives_check)
    return broken_by(request, Note(right ? Phrase{"it says that the move {0} gives no check, but it does",
                                                  "它说着法 {0} 不将军，实际上将军了"}
                                         : Phrase{"it says that the move {0} gives check, but it does not",
                                                  "它说着法 {0} 将军，实际上没有"},
                                   request.command));
  return broken_by(request, Note(right ? Phrase{"it says that {0} does not attack {1}, but {0} does",
                                                "它说{0}没有攻击 {1}，实际上攻击了"}
                                       : Phrase{"it says that {0} attacks {1}, but {0} does not",
                                                "它说{0}攻击了 {1}，实际上没有"},
                                 Note::of([&] { return word_for(request.side); }), request.command.from));
}

Failures compare(Request /*request*/, const auto& /*right*/, const auto& /*reply*/) { return {}; }

}  // namespace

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

Judge::Judge(const Script& script, std::span<const std::string> names, Options options)
    : script_(&script),
      names_(names),
      options_(std::move(options)),
      done_(script.empty()),
      answers_(names.size()) {
  if (options_.passed != nullptr && !keeps_replies_) repeated_ = 0;
  count_ahead();
}

void Judge::go_on_with(const Script& part) {
  script_ = &part;
  ++parts_;
  next_ = {};
  done_ = false;
  count_ahead();
}

void Judge::count_ahead() {
  if (options_.only_listens) return;
  for (const GameScript& game : *script_) {
    if (std::ranges::none_of(game.requests, is_deep_count)) continue;
    Responder reference(reference_subject());
    for (const Request request : game.requests) {
      if (request.ask != Ask::perft) reference.reply(request, game.start);
      if (!is_deep_count(request)) continue;
      const std::optional<std::uint64_t> leaves =
          count_tree(reference.player()->position(), request.depth, options_.out_of_time);
      if (!leaves) {
        out_of_time_ = true;
        done_ = true;
        return;
      }
      deep_counts_.push_back(*leaves);
    }
  }
}

void Judge::add(Failure failure, Place at) {
  failure.subject = names_[speaker_];
  failure.is_placed = parts_ == 1;
  failure.at = failure.is_placed ? at : next_;
  const GameScript& game = (*script_)[failure.at.game];
  const bool is_compared = failure.request.is_compared;
  failure.request = game.requests[failure.at.request];
  failure.request.is_compared = is_compared;

  const bool counts_commands = only_plays_ && failure.at.game == next_.game;
  const std::size_t played =
      counts_commands ? failure.at.request : game_at(game, failure.at.request).commands.size();
  const auto* const batch = std::get_if<std::vector<Answer>>(&right_);
  const bool is_within_a_batch = failure.is_placed && failure.after && batch != nullptr;
  failure.after = is_within_a_batch ? played - batch->size() + *failure.after : played;
  run_.failures.push_back(std::move(failure));
}

Reply Judge::right_reply(const Reply& given) {
  if (options_.only_listens) return given;
  if (!has_right_reply(awaited().ask)) return given;
  if (is_deep_count(awaited())) {
    const std::uint64_t leaves = deep_counts_.front();
    deep_counts_.pop_front();
    return leaves;
  }
  if (options_.right_answers == nullptr) return reference_.reply(awaited(), (*script_)[next_.game].start);
  return awaited().ask == Ask::play ? Reply(options_.right_answers->at(next_.request - 1)) : Reply();
}

std::vector<Failure> Judge::judge_relative(const Reply& reply) {
  const auto* const statements = std::get_if<Statements>(&reply);
  if (const auto* const hash = std::get_if<Hash>(&reply)) run_.hashes.push_back(*hash);
  if (options_.only_listens && statements != nullptr) run_.statements.push_back(*statements);
  if (options_.only_listens) return {};
  Failures failures = ledger_.check(speaker_, reference_.player()->position(), awaited(), reply, next_);
  // A baseline speaks for its last implementation.
  if (statements == nullptr || speaker_ + 1 < names_.size() || stated_++ >= options_.baseline.size() ||
      !failures.empty())
    return failures;
  failures = against_baseline(options_.baseline[stated_ - 1], *statements, run_.like_baseline);
  for (Failure& failure : failures) failure.at = next_;
  return failures;
}

bool Judge::still_judges() const {
  constexpr std::size_t most_failures = 200;
  if (!failed()) return true;
  return wrong_speaker_ == speaker_ && only_plays_ && in_step_ && run_.failures.size() < most_failures;
}

/// Each has its place.
std::vector<Failure> Judge::failures_in(const Reply& reply) {
  Failures failures = judge(awaited(), right_, reply, reference_.player());
  for (Failure& failure : failures) failure.at = next_;
  if (failures.empty() && !has_right_reply(awaited().ask)) return judge_relative(reply);
  return failures;
}

void Judge::keep(const std::vector<Failure>& failures, const Reply& reply) {
  for (const Failure& failure : failures) add(failure, failure.at);
  wrong_speaker_ = speaker_;
  const bool is_an_answer = failures[0].symptom == Symptom::wrong_answer && awaited().ask == Ask::play;
  in_step_ = is_an_answer && in_step(std::get<Answer>(right_), std::get<Answer>(reply));
}

void Judge::note_answers(const Reply& reply) {
  const Request request = awaited();
  Transcript& answers = answers_[speaker_];
  if (request.ask == Ask::position) answers.clear();
  if (const auto* const batch = std::get_if<std::vector<Answer>>(&reply)) answers = *batch;
  if (request.ask == Ask::play && request.invariant == 0) answers.push_back(std::get<Answer>(reply));
}

void Judge::go_to_next_reply() {
  if (++speaker_ < names_.size()) return;
  speaker_ = 0;
  if (next_.request + 1 < (*script_)[next_.game].requests.size()) {
    ++next_.request;
  } else if (failed() || next_.game + 1 == script_->size()) {
    done_ = true;
  } else {
    next_ = {next_.game + 1, 0};
  }
}

/// The reference has been told nothing so far.
void Judge::catch_up() {
  const std::optional<std::size_t> repeated = std::exchange(repeated_, std::nullopt);
  if (!repeated) return;
  next_ = {};
  speaker_ = 0;
  for (const Reply& reply : std::span(*options_.passed).first(*repeated)) weigh(reply);
}

void Judge::hear(const Reply& reply) {
  if (repeated_ && reply == options_.passed->at(*repeated_)) {
    ++*repeated_;
    go_to_next_reply();
    return;
  }
  catch_up();
  if (keeps_replies_) options_.passed->push_back(reply);
  weigh(reply);
}

void Judge::weigh(const Reply& reply) {
  const Request request = awaited();
  const bool is_a_command = request.ask == Ask::play && request.invariant == 0;
  only_plays_ = request.ask == Ask::position || (only_plays_ && is_a_command);
  if (speaker_ == 0) {
    right_ = right_reply(reply);
    if (!options_.only_listens) ledger_.follow(request.ask, right_);
  }

  const Failures failures = still_judges() ? failures_in(reply) : Failures{};
  if (!failures.empty() && request.ask == options_.passes_over) {
    run_.passed_over.push_back(failures[0]);
  } else if (!failures.empty()) {
    keep(failures, reply);
  }
  // Only a game of nothing but commands is heard out, for the sake of its answers.
  const bool is_garbled = std::holds_alternative<std::string>(reply) ||
                          (failed() && run_.failures.back().symptom == Symptom::garbled_reply);
  if (is_garbled || (failed() && !only_plays_)) {
    done_ = true;
    return;
  }
  note_answers(reply);
  go_to_next_reply();
  if (done_) run_.last_reply = reply;
}

void Judge::hear_ending(Failure failure) {
  catch_up();
  only_plays_ = false;
  const bool all_answered = std::exchange(done_, true);
  if (failed()) return;
  if (!all_answered) {
    const std::string line = request_line(awaited(), (*script_)[next_.game].start);
    failure.details.insert(failure.details.begin(),
                           Note({"it gave no reply to \"{0}\"", "它没有回复“{0}”"}, line));
  }
  add(std::move(failure), next_);
}

Run Judge::take() {
  const bool has_a_wrong_reply = failed() && !is_of_the_process(run_.failures[0].symptom);
  run_.answers = std::move(answers_[has_a_wrong_reply ? wrong_speaker_ : names_.size() - 1]);
  run_.answers.erase(std::ranges::find_if_not(run_.answers, is_answer), run_.answers.end());
  run_.cut_short = !has_passed() && !failed();
  run_.parts = parts_;
  return std::move(run_);
}

}  // namespace duckchess
