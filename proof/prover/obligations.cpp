#include "obligations.hpp"

#include <algorithm>
#include <utility>

namespace duckchess::proof {

void Obligations::show(Bits bits, Bit preferred) {
  shown_ = std::move(bits);
  preferred_ = preferred;
}

void Obligations::forbid(Bit bad, std::function<std::string()> what) {
  if (bad != no && ever_forbidden_.insert(bad).second) forbidden_.push_back({bad, std::move(what)});
}

void Obligations::forgive() {
  for (const Forbidden& each : std::exchange(forbidden_, {})) ever_forbidden_.erase(each.bad);
}

/// A solver that has found one of the bad things to hold, or null.
std::unique_ptr<Solver> Obligations::counterexample(const std::string& claim, Bits bad, const Word& key) {
  Replacements replacements;
  for (const auto& [replaced, by] : replaced_)
    replacements.set(replaced, gates_.rebuilt(gates_, by, replacements));
  for (Bit& each : bad) each = gates_.rebuilt(gates_, each, replacements);
  std::erase(bad, no);
  Questions questions{claim, {}, assumed_, gates_.rebuilt(gates_, known_, replacements)};
  Bit left_out = yes;
  for (const auto& [when, value] : values_of(key, yes)) {
    for (const Bit each : bad) questions.list.push_back({when, each});
    left_out = gates_.both(left_out, ~when);
  }
  if (left_out != no && can_hold(left_out))
    throw Undecided("the cases of \"" + claim + "\" leave something out");
  return find_any(gates_, questions, effort_);
}

void Obligations::refute(Solver& solver, Bit bad, const std::string& what) {
  std::string example = solver.bytes_of(shown_);
  if (preferred_ != yes && holds_for(solver, gates_.both(bad, preferred_))) example = solver.bytes_of(shown_);
  throw Refuted(what, example);
}

void Obligations::settle() {
  const std::vector<Forbidden> owed = std::exchange(forbidden_, {});
  Bits bad;
  for (const Forbidden& each : owed) bad.push_back(each.bad);
  if (const std::unique_ptr<Solver> solver = counterexample("nothing is undefined", bad)) {
    // What is executed after the first is meaningless.
    const Forbidden& first =
        *std::ranges::find_if(owed, [&](const Forbidden& each) { return solver->value_of(each.bad); });
    refute(*solver, first.bad, first.what());
  }
}

void Obligations::assume(Bit condition) {
  settle();
  if (!can_hold(condition)) throw Undecided("an assumption can never hold");
  assumed_ = gates_.both(assumed_, condition);
  known_ = gates_.both(known_, condition);
}

void Obligations::require(const std::string& claim, Bit condition, const Word& key) {
  settle();
  if (const std::unique_ptr<Solver> solver = counterexample(claim, {~condition}, key))
    refute(*solver, ~condition, "it is false that " + claim);
  known_ = gates_.both(known_, condition);
}

void Obligations::replace(Bit a, Bit b) {
  if (is_constant(a)) std::swap(a, b);
  if (node_of(a) == node_of(b)) return;
  for (auto& [replaced, by] : replaced_) by = node_of(by) == node_of(a) ? negated_if(by != a, b) : by;
  replaced_.emplace_back(a, b);
}

/// Gives a solver that has found them to differ, or null.
std::unique_ptr<Solver> Obligations::replace_unless_different(const std::string& claim, const Bits& a,
                                                              const Bits& b) {
  settle();
  Bits bad;
  for (std::size_t i = 0; i < a.size(); ++i)
    bad.insert(bad.end(), {gates_.both(a[i], ~b[i]), gates_.both(~a[i], b[i])});
  std::unique_ptr<Solver> solver = counterexample(claim, bad);
  for (std::size_t i = 0; i < a.size() && !solver; ++i) replace(a[i], b[i]);
  return solver;
}

void Obligations::require_equal(const std::string& claim, const Bits& a, const Bits& b) {
  if (const std::unique_ptr<Solver> solver = replace_unless_different(claim, a, b))
    refute(*solver, ~words_.equal(a, b), "it is false that " + claim);
}

void Obligations::try_equal(const std::string& claim, const Bits& a, const Bits& b) {
  replace_unless_different(claim, a, b);
}

bool Obligations::holds_for(Solver& solver, Bit bit) const {
  const std::optional<bool> holds = solver.can_hold(bit, [&] { return effort_.is_late(); });
  if (!holds) throw Undecided("the time ran out");
  return *holds;
}

bool Obligations::can_hold(Bit condition) const {
  Solver solver(gates_, assumed_);
  return holds_for(solver, condition);
}

Cases Obligations::values_of(const Word& word, Bit when, const std::function<void(Case)>& found) {
  constexpr std::size_t most = 1024;
  if (std::optional<Cases> cases = words_.cases_of(word)) return words_.merged(*cases);
  Solver solver(gates_, assumed_);
  Cases cases;
  while (holds_for(solver, when)) {
    if (cases.size() == most || word.width > 64)
      throw Undecided("an address or a shift can have too many values");
    std::uint64_t value = 0;
    for (unsigned i = 0; i < word.width; ++i) value |= std::uint64_t{solver.value_of(word.bits[i])} << i;
    cases.push_back({words_.has_value(word, value), value});
    found(cases.back());
    solver.add_fact(~cases.back().when);
  }
  return words_.merged(cases);
}

}  // namespace duckchess::proof
