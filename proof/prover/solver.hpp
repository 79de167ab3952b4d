#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "gates.hpp"

namespace CaDiCaL {
class Solver;
}

namespace duckchess::proof {

/// Asks CaDiCaL about terms, in one case. It is given only the gates that still matter in that case, and
/// keeps what it learns from one question to the next.
class Solver {
 public:
  /// All its answers are about inputs for which `when` holds. It refers to the gates.
  Solver(const Gates& gates, Bit when);
  ~Solver();

  void add_fact(Bit fact);
  /// Whether it can hold beside the facts, or nothing if `should_stop` became true first.
  std::optional<bool> can_hold(Bit bit, const std::function<bool()>& should_stop);
  /// The value of any term, for the inputs that the last can_hold() has found.
  bool value_of(Bit bit);
  std::string bytes_of(const Bits& bits);

 private:
  Bits operands_of(std::uint32_t node) const;
  int literal_for(Bit bit);
  int known_literal(Bit simple) const;
  void add_clause(std::initializer_list<int> literals);
  bool value_of_input(std::uint32_t node);

  const Gates& gates_;
  Gates simple_;                   // The same terms, less what the case decides.
  Replacements simplified_;        // From those to these.
  std::vector<int> variables_{1};  // By node of `simple_`, or 0 if it has none yet.
  std::vector<int> uses_;          // By node of `simple_`.
  int variable_count_ = 1;
  std::vector<bool> values_;  // By node of `gates_`, as far as they have been worked out.
  std::unique_ptr<CaDiCaL::Solver> sat_;
};

}  // namespace duckchess::proof
