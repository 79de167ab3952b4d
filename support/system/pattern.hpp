#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace duckchess {

/// A std::regex. That takes seconds to compile, so only one file includes it. It recurses once for each
/// character, so the text must be short.
class Pattern {
 public:
  explicit Pattern(const char* expression);

  /// The first match, and then its groups.
  std::optional<std::vector<std::string>> find(std::string_view text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace duckchess
