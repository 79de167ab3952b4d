// The one judge: replies against the reference's.
#pragma once

#include <deque>

#include "ledger.hpp"
#include "reference_subject.hpp"
#include "wrong_replies.hpp"

namespace duckchess {

/// Judges the replies to a script as they come. It stops at the end of the first game that has a failure.
class Judge {
 public:
  struct Options {
    bool only_listens = false;  ///< Any reply of the right form is right.
    const Transcript* right_answers =
        nullptr;  ///< For one game of nothing but `play`s: these stand in for the reference's.
    /// The reference may take hours over a deep count, so those are made first, before anyone is waited for.
    /// Once this is true of the time, the run is cut short.
    OutOfTime out_of_time = [] { return false; };
    int hash_bits = 64;
    std::vector<Statements> baseline{};  ///< Another build's replies to each `inspect` and `act`, if any.
    /// If this is empty, it is given the replies. Otherwise it holds all those of a run that passed the same
    /// script, and the same replies are right again, with no need of the reference.
    std::vector<Reply>* passed = nullptr;
    std::optional<Ask> passes_over{};  ///< A question whose wrong replies are only noted.
  };

  /// Each request gets a reply from each of those named, in turn. It refers to the script and the names.
  Judge(const Script& script, std::span<const std::string> names, Options options);
  Judge(const Script& script, std::span<const std::string> names) : Judge(script, names, {}) {}

  /// Once it has heard all of one part of a long script, and has found nothing. It refers to the next. A
  /// failure there is not placed.
  void go_on_with(const Script& part);

  /// Whether it has heard all that it needs.
  bool done() const { return done_; }
  bool failed() const { return !run_.failures.empty(); }
  bool has_passed() const { return done_ && !out_of_time_ && !failed(); }
  /// The request that is to be answered next.
  Request awaited() const { return (*script_)[next_.game].requests[next_.request]; }
  void hear(const Reply& reply);
  /// What is under test has stopped, in this way, without that reply.
  void hear_ending(Failure failure);

  /// The first failure. In a game of nothing but `play`s, the wrong answers go on for as long as both sides
  /// are in step.
  Run take();

 private:
  void count_ahead();
  void catch_up();
  void weigh(const Reply& reply);
  Reply right_reply(const Reply& given);
  std::vector<Failure> judge_relative(const Reply& reply);
  bool still_judges() const;
  std::vector<Failure> failures_in(const Reply& reply);
  void keep(const std::vector<Failure>& failures, const Reply& reply);
  void add(Failure failure, Place at);
  void note_answers(const Reply& reply);
  void go_to_next_reply();

  const Script* script_;
  std::size_t parts_ = 1;
  std::span<const std::string> names_;
  Options options_;
  Responder reference_{reference_subject()};
  std::deque<std::uint64_t> deep_counts_;  // Those still to be asked.
  bool out_of_time_ = false;
  Ledger ledger_{options_.hash_bits};
  std::size_t stated_ = 0;  // How many requests for statements have been answered.
  Reply right_;
  Place next_;
  std::size_t speaker_ = 0;
  bool done_;
  bool keeps_replies_ = options_.passed != nullptr && options_.passed->empty();
  std::optional<std::size_t>
      repeated_;                     // How many replies there have been, while all are as they were before.
  bool only_plays_ = true;           // In the latest game, so far.
  bool in_step_ = true;              // Whether its next answer can still be compared.
  std::size_t wrong_speaker_ = 0;    // The first to fail.
  std::vector<Transcript> answers_;  // Of each speaker, in the latest game.
  Run run_;
};

}  // namespace duckchess
