// What a lemma has assumed, what it owes, and what it has proved.
#pragma once

#include <set>

#include "outcomes.hpp"
#include "questions.hpp"
#include "words.hpp"

namespace duckchess::proof {

class Obligations {
 public:
  Obligations(Gates& gates, Effort effort) : gates_(gates), effort_(std::move(effort)) {}

  /// A counterexample is the value of these bits. If it can, it is one for which `preferred` holds.
  void show(Bits bits, Bit preferred);
  const Bits& shown() const { return shown_; }
  /// Notes something that must never hold, such as an access out of bounds. `what` says where and why.
  void forbid(Bit bad, std::function<std::string()> what);
  /// Drops what has been forbidden and not yet proved.
  void forgive();

  // These first prove all that has been forbidden so far. They throw Refuted or Undecided.

  /// Shows that it can hold, beside all that was assumed before.
  void assume(Bit condition);
  /// Proves it for each value of the key in turn.
  void require(const std::string& claim, Bit condition, const Word& key);
  /// Proves each pair equal. Later claims have the second in place of the first.
  void require_equal(const std::string& claim, const Bits& a, const Bits& b);
  /// Does the same if they are equal, and nothing if they are not.
  void try_equal(const std::string& claim, const Bits& a, const Bits& b);
  void settle();

  /// The values that the word can have where `when` holds. Throws Undecided if there are very many.
  /// `found` hears at once of each that takes a solver to find.
  Cases values_of(const Word& word, Bit when, const std::function<void(Case)>& found = [](Case /*each*/) {});
  bool can_hold(Bit condition) const;

 private:
  struct Forbidden {
    Bit bad;
    std::function<std::string()> what;
  };

  std::unique_ptr<Solver> counterexample(const std::string& claim, Bits bad,
                                         const Word& key = Word::of(1, 0));
  std::unique_ptr<Solver> replace_unless_different(const std::string& claim, const Bits& a, const Bits& b);
  [[noreturn]] void refute(Solver& solver, Bit bad, const std::string& what);
  bool holds_for(Solver& solver, Bit bit) const;
  void replace(Bit a, Bit b);

  Gates& gates_;
  Effort effort_;
  Words words_{gates_};
  Bits shown_;
  Bit preferred_ = yes;
  Bit assumed_ = yes;
  Bit known_ = yes;                   // That, and all that has been proved.
  std::vector<Forbidden> forbidden_;  // Still to be proved.
  std::set<Bit> ever_forbidden_;
  std::vector<std::pair<Bit, Bit>> replaced_;
};

}  // namespace duckchess::proof
