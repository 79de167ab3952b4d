#include "facts.hpp"

#include "support/text/unicode.hpp"

namespace duckchess::copies {

Facts::Facts(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t space = line.find(' ');
    if (space != std::string_view::npos)
      add(std::string(line.substr(0, space)), std::string(line.substr(space + 1)));
  }
}

void Facts::add(std::string name, std::string value) {
  facts_.push_back({std::move(name), std::move(value)});
}

std::string Facts::text() const {
  std::string lines;
  for (const Fact& fact : facts_) lines += fact.name + ' ' + fact.value + '\n';
  return lines;
}

std::string Facts::value(std::string_view name) const {
  for (const Fact& fact : facts_) {
    if (fact.name == name) return fact.value;
  }
  return "";
}

std::vector<std::string> Facts::values(std::string_view name) const {
  std::vector<std::string> found;
  for (const Fact& fact : facts_) {
    if (fact.name == name) found.push_back(fact.value);
  }
  return found;
}

std::vector<Facts> Facts::sections(std::string_view name) const {
  std::vector<Facts> found;
  for (const Fact& fact : facts_) {
    if (fact.name == name) found.emplace_back();
    if (!found.empty()) found.back().facts_.push_back(fact);
  }
  return found;
}

}  // namespace duckchess::copies
