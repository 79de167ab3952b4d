// Boolean terms, as and-gates and negations. Equal terms are one term.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace duckchess::proof {

/// A node of the graph, or its negation: twice the node's number, and one more if it is negated.
enum class Bit : std::uint32_t {};
using Bits = std::vector<Bit>;

inline constexpr Bit no{0};
inline constexpr Bit yes{1};
constexpr Bit operator~(Bit bit) { return Bit{static_cast<std::uint32_t>(bit) ^ 1}; }
constexpr std::uint32_t node_of(Bit bit) { return static_cast<std::uint32_t>(bit) / 2; }
constexpr bool is_negated(Bit bit) { return static_cast<std::uint32_t>(bit) % 2 == 1; }
constexpr bool is_constant(Bit bit) { return node_of(bit) == 0; }
constexpr Bit negated_if(bool negates, Bit bit) { return negates ? ~bit : bit; }

/// What some terms are to be replaced by. Nodes before `first` stay as they are.
class Replacements {
 public:
  explicit Replacements(std::uint32_t first = 1) : first_(first) {}

  void set(Bit bit, Bit replacement);
  std::optional<Bit> find(Bit bit) const;

 private:
  static constexpr Bit unset{UINT32_MAX};

  std::uint32_t first_;
  Bits by_node_;
};

class Gates {
 public:
  /// An input has no operands, which is written as `no`.
  struct Node {
    Bit left = no;
    Bit right = no;

    bool is_input() const { return left == no; }
  };

  Bit input();
  Bit both(Bit a, Bit b);
  Bit either(Bit a, Bit b) { return ~both(~a, ~b); }
  Bit choose(Bit condition, Bit then, Bit otherwise);
  Bit differ(Bit a, Bit b) { return choose(a, ~b, b); }
  Bit all(std::span<const Bit> bits);

  /// Builds a term of `source` again with the replacements, to which it adds all that it builds. An input
  /// becomes a new one, unless `source` is this very graph.
  Bit rebuilt(const Gates& source, Bit bit, Replacements& replacements);

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  /// A node's operands come before it.
  Node operator[](std::uint32_t node) const { return nodes_[node]; }

 private:
  Bit& slot_for(Bit a, Bit b);
  std::optional<Bit> beside(Bit operand, Bit gate) const;

  std::vector<Node> nodes_{{}};
  Bits by_operands_ = Bits(1024, no);  // An open hash table, at most half full.
};

}  // namespace duckchess::proof
