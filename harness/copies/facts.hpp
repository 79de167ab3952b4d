// The form in which CMake tells the command about a build: a line for each fact, with its name, a space and
// its value.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace duckchess::copies {

class Facts {
 public:
  Facts() = default;
  /// A line with no value is left out, as CMake writes one for an empty list.
  explicit Facts(std::string_view text);

  void add(std::string name, std::string value);
  std::string text() const;

  /// The first value of that name, or nothing.
  std::string value(std::string_view name) const;
  std::vector<std::string> values(std::string_view name) const;
  bool has(std::string_view name) const { return !value(name).empty(); }
  /// Each fact of that name, together with those that follow it up to the next.
  std::vector<Facts> sections(std::string_view name) const;

 private:
  struct Fact {
    std::string name;
    std::string value;
  };

  std::vector<Fact> facts_;
};

}  // namespace duckchess::copies
