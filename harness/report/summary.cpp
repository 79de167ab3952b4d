#include <fmt/format.h>

#include <algorithm>

#include "documents.hpp"
#include "terminal.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

/// Nothing inside can end the block, so all of it stays text.
std::string code_block(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}text\n{1}{0}\n\n", fence, text);
}

}  // namespace

std::string to_summary(const Report& report) {
  constexpr std::size_t most_shown = 5;
  std::string page =
      fmt::format("### duckchess {} {}\n\n", report.command,
                  pick(exit_code(report),
                       {{"passed", "通过"}, {"failed", "未通过"}, {"could not be finished", "未能完成"}}));
  std::set<std::string> told;
  std::size_t shown = 0;
  std::size_t left_out = 0;
  for (const Result& result : report.results) {
    if (verdict(result) == Verdict::pass && notes(result).empty() && report.results.size() > 1) continue;
    const auto is_told = [&](const Bug& bug) { return told.contains(key_of(bug)); };
    if (shown == most_shown || (!result.bugs.empty() && std::ranges::all_of(result.bugs, is_told))) {
      ++left_out;
      continue;
    }
    ++shown;
    page += code_block(result_text(result, Colour::off, &told));
  }
  if (left_out > 0)
    page += say({"Left out here, as repeats or for length: {0}.\n\n", "因重复或篇幅，这里略去了 {0}。\n\n"},
                counted(left_out, Noun::result));
  const std::string closing = closing_text(report, Colour::off);
  return closing.empty() ? page : page + code_block(closing);
}

}  // namespace duckchess
