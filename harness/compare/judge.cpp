#include "judge.hpp"

#include <algorithm>

#include "tree_count.hpp"

namespace duckchess {
namespace {

bool is_deep_count(Request request) {
  return request.ask == Ask::perft && request.depth > deepest_quick_count;
}

}  // namespace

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
  std::vector<Failure> failures =
      ledger_.check(speaker_, reference_.player()->position(), awaited(), reply, next_);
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
  std::vector<Failure> failures = judge(awaited(), right_, reply, reference_.player());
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

  const std::vector<Failure> failures = still_judges() ? failures_in(reply) : std::vector<Failure>{};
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
