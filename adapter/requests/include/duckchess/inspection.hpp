// How an implementation states invariants of its own.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace duckchess {

/// What an implementation says about itself, after any request. A name is what reports call the invariant.
class Inspection {
 public:
  struct Statement {
    enum class Claim : std::uint8_t { broken, unequal, of_position, symmetric, recorded, restored };

    Claim claim{};
    std::string name;
    std::string actual;  ///< For one that is broken, its message.
    std::string expected{};

    bool operator==(const Statement&) const = default;
  };

  void require(std::string_view name, bool holds, std::string_view message) {
    if (!holds) statements.push_back({Statement::Claim::broken, std::string(name), std::string(message)});
  }
  // The rest take numbers or text.
  template <class Expected, class Actual>
  void require_equal(std::string_view name, const Expected& expected, const Actual& actual) {
    if (!(expected == actual))
      statements.push_back({Statement::Claim::unequal, std::string(name), text(actual), text(expected)});
  }
  /// The value must be the same however the position was reached, as in an object that is set up afresh.
  template <class Value>
  void depends_on_position(std::string_view name, const Value& value) {
    statements.push_back({Statement::Claim::of_position, std::string(name), text(value)});
  }

  /// The same, and it must not change when the board is flipped and the sides are swapped.
  template <class Value>
  void symmetric(std::string_view name, const Value& value) {
    statements.push_back({Statement::Claim::symmetric, std::string(name), text(value)});
  }
  /// After `undo` the value must be as it was before the move. It may depend on the history, as a clock does.
  template <class Value>
  void restored(std::string_view name, const Value& value) {
    statements.push_back({Statement::Claim::restored, std::string(name), text(value)});
  }
  /// Nothing is asked of the value, but that a baseline gives the same.
  template <class Value>
  void record(std::string_view name, const Value& value) {
    statements.push_back({Statement::Claim::recorded, std::string(name), text(value)});
  }

  std::vector<Statement> statements;

 private:
  template <class Value>
  static std::string text(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return text(static_cast<std::underlying_type_t<Value>>(value));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      std::array<char, 64> digits{};
      return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), +value).ptr};
    } else {
      return std::string(value);
    }
  }
};

}  // namespace duckchess
