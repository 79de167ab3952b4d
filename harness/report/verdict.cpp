#include "verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "notes.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

/// "--time ran out after 6 of the 141 games that a pass needs"
std::string unfinished(const Work& work) {
  constexpr std::array causes{"--time ran out", "interrupted", "ended by a signal",
                              "stopped at the first bug"};
  constexpr std::array units{"games", "fuzz targets", "stages"};
  const std::string_view cause = causes.at(static_cast<std::size_t>(work.stop));
  if (work.done >= work.required) return fmt::format("{} before its time was up", cause);
  if (work.required == 1) return fmt::format("{} before it was tested", cause);
  return fmt::format("{} after {} of the {} {} that a pass needs", cause, grouped(work.done),
                     grouped(work.required), units.at(static_cast<std::size_t>(work.unit)));
}

/// What was tried: "141 games, 102,585 commands, 100% rule coverage".
std::string summary(const Result& result) {
  constexpr std::array nouns{"game",      "check",       "command",  "text",
                             "raw input", "surrounding", "sequence", "move list"};
  std::vector<std::string> parts;
  for (const auto& [what, number] : result.counts) {
    if (what < Count::features_covered)
      parts.push_back(counted(number, nouns.at(static_cast<std::size_t>(what))));
    if (what == Count::features_covered)
      parts.push_back(
          fmt::format("{} rule coverage", percent(number, result.counts.at(Count::features_reachable))));
  }
  if (result.work.unit == Work::Unit::fuzz_targets) parts.push_back(fmt::format("{:.0f} s", result.seconds));
  return parts.empty() ? "an unfinished run" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

Verdict verdict(const Result& result) {
  if (!result.error.empty()) return Verdict::error;
  if (!result.bugs.empty()) return Verdict::fail;
  if (result.skipped) return Verdict::skipped;
  return result.work.finished() ? Verdict::pass : Verdict::incomplete;
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass", "fail", "incomplete", "error", "skipped"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::size_t count_of(Verdict wanted, const Report& report) {
  return static_cast<std::size_t>(std::ranges::count(report.results, wanted, verdict));
}

std::string reason(const Result& result) {
  switch (verdict(result)) {
    case Verdict::error:
      return result.error;
    case Verdict::skipped:
      return to_string(result.skipped.value());
    case Verdict::incomplete:
      return unfinished(result.work);
    default:
      return "";
  }
}

std::string outcome(const Result& result) {
  switch (verdict(result)) {
    case Verdict::pass:
      return summary(result);
    case Verdict::fail:
      return counted(result.bugs.size(), "bug") + " in " + summary(result);
    case Verdict::incomplete:
      return reason(result) + (result.counts.empty() ? "" : "; no bug in " + summary(result));
    default:
      return reason(result);
  }
}

std::vector<std::string> notes(const Result& result) {
  std::vector<std::string> all(result.notes.size());
  std::ranges::transform(result.notes, all.begin(), [](const Note& note) { return to_string(note); });
  if (verdict(result) == Verdict::fail && !result.work.finished())
    all.push_back("the search was not finished, so there may be more bugs: " + unfinished(result.work));
  return all;
}

int exit_code(const Report& report) {
  if (count_of(Verdict::error, report) > 0) return 2;
  if (count_of(Verdict::fail, report) > 0) return 1;
  return count_of(Verdict::pass, report) > 0 && count_of(Verdict::incomplete, report) == 0 ? 0 : 2;
}

std::string why_no_verdict(const Report& report) {
  if (exit_code(report) != 2 || count_of(Verdict::error, report) > 0) return "";
  const auto first = std::ranges::find(report.results, Verdict::incomplete, verdict);
  return first == report.results.end() ? "nothing was tested"
                                       : first->name + " is incomplete: " + reason(*first);
}

}  // namespace duckchess
