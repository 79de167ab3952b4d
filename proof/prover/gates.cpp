#include "gates.hpp"

namespace duckchess::proof {

void Replacements::set(Bit bit, Bit replacement) {
  const std::size_t at = node_of(bit) - first_;
  if (at >= by_node_.size()) by_node_.resize(at + 1, unset);
  by_node_[at] = negated_if(is_negated(bit), replacement);
}

std::optional<Bit> Replacements::find(Bit bit) const {
  if (node_of(bit) < first_) return bit;
  const std::size_t at = node_of(bit) - first_;
  if (at >= by_node_.size() || by_node_[at] == unset) return std::nullopt;
  return negated_if(is_negated(bit), by_node_[at]);
}

Bit Gates::input() {
  nodes_.emplace_back();
  return Bit{2 * (size() - 1)};
}

Bit& Gates::slot_for(Bit a, Bit b) {
  const std::uint64_t key = static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint32_t>(b);
  for (std::size_t at = key * 0x9E3779B97F4A7C15 >> 32;; ++at) {
    Bit& slot = by_operands_[at & (by_operands_.size() - 1)];
    if (slot == no || (nodes_[node_of(slot)].left == a && nodes_[node_of(slot)].right == b)) return slot;
  }
}

Bit Gates::both(Bit a, Bit b) {
  if (a > b) std::swap(a, b);
  if (a == no || a == ~b) return no;
  if (a == yes || a == b) return b;
  // The later of the two may be made of the earlier.
  const auto [left, right] = nodes_[node_of(b)];
  if (left == ~a || right == ~a) return is_negated(b) ? a : no;
  if (left == a || right == a) return is_negated(b) ? both(a, left == a ? ~right : ~left) : b;

  if (2 * nodes_.size() >= by_operands_.size()) {
    by_operands_.assign(4 * by_operands_.size(), no);
    for (std::uint32_t node = 1; node < size(); ++node) {
      if (!nodes_[node].is_input()) slot_for(nodes_[node].left, nodes_[node].right) = Bit{2 * node};
    }
  }
  Bit& slot = slot_for(a, b);
  if (slot == no) {
    slot = input();
    nodes_.back() = {a, b};
  }
  return slot;
}

/// The other operand of a gate, if this is one of the two.
std::optional<Bit> Gates::beside(Bit operand, Bit gate) const {
  const auto [left, right] = nodes_[node_of(gate)];
  if (is_negated(gate) || left == no || (left != operand && right != operand)) return std::nullopt;
  return left == operand ? right : left;
}

Bit Gates::choose(Bit condition, Bit then, Bit otherwise) {
  if (then == otherwise) return then;
  if (is_negated(condition)) return choose(~condition, otherwise, then);
  if (then == yes) return either(condition, otherwise);
  if (otherwise == yes) return either(~condition, then);
  // After `if (condition) set |= more`, a solver should see what the set still holds without knowing the
  // condition.
  for (const bool dual : {false, true}) {
    const Bit first = negated_if(dual, then);
    const Bit second = negated_if(dual, otherwise);
    if (const auto more = beside(second, first))
      return negated_if(dual, both(second, either(~condition, *more)));
    if (const auto more = beside(first, second))
      return negated_if(dual, both(first, either(condition, *more)));
  }
  const Bit first = both(condition, then);
  return either(first, both(~condition, otherwise));
}

Bit Gates::all(std::span<const Bit> bits) {
  Bit result = yes;
  for (std::size_t i = bits.size(); i-- > 0;) result = both(bits[i], result);
  return result;
}

Bit Gates::rebuilt(const Gates& source, Bit bit, Replacements& replacements) {
  for (Bits stack{bit}; !replacements.find(bit);) {
    const Bit top{2 * node_of(stack.back())};
    const Node node = source[node_of(top)];
    std::optional<Bit> left = replacements.find(node.left);
    std::optional<Bit> right = replacements.find(node.right);
    if (left == no || right == no) left = right = no;  // The other need not be built.
    if (!left || !right) {
      stack.push_back(left ? node.right : node.left);
      continue;
    }
    if (node.is_input()) {
      replacements.set(top, &source == this ? top : input());
    } else {
      replacements.set(top, both(*left, *right));
    }
    stack.pop_back();
  }
  return *replacements.find(bit);
}

}  // namespace duckchess::proof
