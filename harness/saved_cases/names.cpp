#include "names.hpp"

#include <algorithm>
#include <map>

#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

Holds meaning_of(const std::string& word) {
  using enum Holds;
  static const std::map<std::string, Holds> words{
      {"in", input},        {"input", input},      {"inputs", input}, {"ans", answers},
      {"answer", answers},  {"answers", answers},  {"out", answers},  {"output", answers},
      {"outputs", answers}, {"expected", answers}, {"fen", start},    {"requests", script}};
  const auto found = words.find(word);
  return found == words.end() ? unknown : found->second;
}

std::string extension_of(const fs::path& name) {
  return name.has_extension() ? lower_case(name.extension().string().substr(1)) : "";
}

}  // namespace

CaseName read_case_name(const fs::path& path) {
  fs::path name = path.filename();
  // Windows hides extensions, so an editor's 1.in is often 1.in.txt.
  if (extension_of(name) == "txt" && meaning_of(extension_of(name.stem())) != Holds::unknown)
    name = name.stem();
  const std::string extension = extension_of(name);
  CaseName result{.holds = meaning_of(extension), .stem = name.stem().string()};
  result.by_extension = result.holds != Holds::unknown;
  result.preferred =
      result.by_extension && path.extension() == (result.holds == Holds::start ? ".fen" : ".ans");

  const bool plain_text = extension.empty() || extension == "txt" || extension == "dat";
  const std::string stem = lower_case(result.stem);
  const auto is_letter = [](char each) { return each >= 'a' && each <= 'z'; };
  for (auto at = stem.begin(); at != stem.end();) {
    const std::string word(at, std::max(at + 1, std::find_if_not(at, stem.end(), is_letter)));
    at += std::ssize(word);
    const Holds meaning = meaning_of(word) == Holds::script ? Holds::unknown : meaning_of(word);
    result.key += meaning == Holds::unknown ? word : "*";
    if (plain_text && meaning != Holds::unknown) result.holds = meaning;
  }
  if (plain_text && result.holds == Holds::unknown) result.holds = folder_holds(path.parent_path());
  return result;
}

Holds folder_holds(const fs::path& folder) {
  const Holds holds = meaning_of(lower_case(folder.filename().string()));
  return holds == Holds::script ? Holds::unknown : holds;
}

}  // namespace duckchess
