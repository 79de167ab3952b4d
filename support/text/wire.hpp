// Any value as bytes, losing nothing: for another process of the same build, or for a cache's key. These
// bytes are never saved. A structure that owns memory needs an overload of fields_of() that ties its members.
#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

namespace duckchess {

/// Walks a value in the same order for writing and for reading. `Copy` moves one run of plain bytes.
template <class Copy>
struct WireWalker {
  Copy copy;

  template <class T>
  void walk(T& value) {
    if constexpr (std::is_empty_v<T>) {
      return;
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      walk(size);
      constexpr std::size_t most_bytes = std::size_t{1} << 30;  // A stray write may have damaged the size.
      if (size > most_bytes / sizeof value[0]) throw std::length_error("a list is too long");
      if (size != value.size()) value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        if (size > 0) copy(reinterpret_cast<char*>(value.data()), size * sizeof value[0]);
      } else {
        for (auto& each : value) walk(each);
      }
    } else {
      std::apply([&](auto&... fields) { (walk(fields), ...); }, fields_of(value));
    }
  }

  template <class T>
  void walk(std::optional<T>& value) {
    bool present = value.has_value();
    walk(present);
    if (present) walk(value ? *value : value.emplace());
    if (!present && value) value.reset();
  }

  template <class... Types>
  void walk(std::variant<Types...>& value) {
    auto held = static_cast<std::uint8_t>(value.index());
    walk(held);
    if (held != value.index())
      std::array{+[](std::variant<Types...>& changed) { changed.template emplace<Types>(); }...}.at(held)(
          value);
    std::visit([&](auto& each) { walk(each); }, value);
  }
};

template <class T>
std::string to_wire(const T& value) {
  std::string bytes;
  const auto write = [&](const char* field, std::size_t size) { bytes.append(field, size); };
  WireWalker<decltype(write)>{write}.walk(const_cast<T&>(value));  // Writing changes nothing.
  return bytes;
}

template <class T>
T from_wire(std::string_view bytes) {
  T value{};
  const auto read = [&](char* field, std::size_t size) { bytes.remove_prefix(bytes.copy(field, size)); };
  WireWalker<decltype(read)>{read}.walk(value);
  return value;
}

}  // namespace duckchess
