#include "pattern.hpp"

#include <regex>

namespace duckchess {

struct Pattern::Compiled : std::regex {
  using std::regex::basic_regex;
};

Pattern::Pattern(const char* expression) : compiled_(std::make_shared<Compiled>(expression)) {}

std::optional<std::vector<std::string>> Pattern::find(std::string_view text) const {
  std::cmatch match;
  if (!std::regex_search(text.data(), text.data() + text.size(), match, *compiled_)) return std::nullopt;
  return std::vector<std::string>(match.begin(), match.end());
}

}  // namespace duckchess
