#include "solver.hpp"

#include <algorithm>
#include <cadical.hpp>

namespace duckchess::proof {
namespace {

struct Stopper : CaDiCaL::Terminator {
  explicit Stopper(std::function<bool()> stops) : should_stop(std::move(stops)) {}
  bool terminate() override { return should_stop(); }

  std::function<bool()> should_stop;
};

}  // namespace

Solver::Solver(const Gates& gates, Bit when) : gates_(gates), sat_(std::make_unique<CaDiCaL::Solver>()) {
  sat_->set("quiet", 1);
  if (when != yes) sat_->configure("plain");  // One case is over too soon to gain from more.
  add_clause({known_literal(yes)});
  // The inputs that `when` fixes become constants.
  for (Bits holding{when}; !holding.empty();) {
    const Bit bit = holding.back();
    const Gates::Node node = gates[node_of(bit)];
    holding.pop_back();
    if (is_constant(bit)) continue;
    if (node.is_input()) {
      simplified_.set(bit, yes);
    } else if (!is_negated(bit)) {
      holding.insert(holding.end(), {node.left, node.right});
    }
  }
  add_fact(when);
}

Solver::~Solver() = default;

void Solver::add_clause(std::initializer_list<int> literals) {
  for (const int literal : literals) sat_->add(literal);
  sat_->add(0);
}

int Solver::known_literal(Bit simple) const {
  return (is_negated(simple) ? -1 : 1) * variables_[node_of(simple)];
}

/// A tree of gates whose inner nodes have no other use is one gate with many operands.
Bits Solver::operands_of(std::uint32_t node) const {
  Bits operands;
  for (Bits stack{simple_[node].left, simple_[node].right}; !stack.empty();) {
    const Bit bit = stack.back();
    const Gates::Node inner = simple_[node_of(bit)];
    stack.pop_back();
    if (is_negated(bit) || inner.is_input() || uses_[node_of(bit)] > 1 || known_literal(bit) != 0) {
      operands.push_back(bit);
    } else {
      stack.insert(stack.end(), {inner.left, inner.right});
    }
  }
  return operands;
}

int Solver::literal_for(Bit bit) {
  const Bit simple = simple_.rebuilt(gates_, bit, simplified_);
  variables_.resize(simple_.size());
  for (auto node = static_cast<std::uint32_t>(uses_.size()); node < simple_.size(); ++node) {
    uses_.push_back(0);
    for (const Bit operand : {simple_[node].left, simple_[node].right}) ++uses_[node_of(operand)];
  }
  for (Bits stack{simple}; !stack.empty();) {
    const std::uint32_t node = node_of(stack.back());
    const Bits operands = variables_[node] != 0 || simple_[node].is_input() ? Bits{} : operands_of(node);
    const std::size_t depth = stack.size();
    std::ranges::copy_if(operands, std::back_inserter(stack),
                         [&](Bit each) { return known_literal(each) == 0; });
    if (stack.size() > depth) continue;
    stack.pop_back();
    if (variables_[node] == 0) variables_[node] = ++variable_count_;
    if (operands.empty()) continue;
    for (const Bit operand : operands) add_clause({-variables_[node], known_literal(operand)});
    for (const Bit operand : operands) sat_->add(-known_literal(operand));
    add_clause({variables_[node]});
  }
  return known_literal(simple);
}

void Solver::add_fact(Bit fact) { add_clause({literal_for(fact)}); }

std::optional<bool> Solver::can_hold(Bit bit, const std::function<bool()>& should_stop) {
  constexpr int satisfiable = 10;
  constexpr int unsatisfiable = 20;
  values_.clear();
  Stopper stopper(should_stop);
  sat_->assume(literal_for(bit));
  sat_->connect_terminator(&stopper);
  const int result = sat_->solve();
  sat_->disconnect_terminator();
  if (result != satisfiable && result != unsatisfiable) return std::nullopt;
  return result == satisfiable;
}

/// One that does not matter is false.
bool Solver::value_of_input(std::uint32_t node) {
  const std::optional<Bit> simple = simplified_.find(Bit{2 * node});
  const int literal = simple ? known_literal(*simple) : 0;
  return literal != 0 && (sat_->val(std::abs(literal)) > 0) == (literal > 0);
}

bool Solver::value_of(Bit bit) {
  const auto known = [&](Bit each) { return values_[node_of(each)] != is_negated(each); };
  for (auto number = static_cast<std::uint32_t>(values_.size()); number <= node_of(bit); ++number) {
    const Gates::Node node = gates_[number];
    values_.push_back(node.is_input() ? value_of_input(number) : known(node.left) && known(node.right));
  }
  return known(bit);
}

std::string Solver::bytes_of(const Bits& bits) {
  std::string bytes(bits.size() / 8, '\0');
  for (std::size_t i = 0; i < bits.size(); ++i)
    bytes[i / 8] = static_cast<char>(bytes[i / 8] | value_of(bits[i]) << i % 8);
  return bytes;
}

}  // namespace duckchess::proof
