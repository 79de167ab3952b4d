#include "verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "words.hpp"

namespace duckchess {
namespace {

/// "--time ran out after 6 of the 141 games that a pass needs"
std::string unfinished(const Work& work) {
  const std::string_view cause = pick(work.stop, {{"--time ran out", "--time 已用完"},
                                                  {"interrupted", "已被中断"},
                                                  {"ended by a signal", "被信号终止"},
                                                  {"stopped at the first bug", "在第一个错误处停止"}});
  if (work.done >= work.required && !work.lacks.empty()) return work.lacks.text();
  if (work.done >= work.required) return say({"{0} before its time was up", "时间未到，{0}"}, cause);
  if (work.required == 1) return say({"{0} before it was tested", "还没开始测试，{0}"}, cause);
  return say({"{0} after {1} of the {2} {3} that a pass needs", "{0}；共需测试 {2} {3}，已测 {1} {3}"}, cause,
             grouped(work.done), grouped(work.required),
             pick(work.unit, {{"games", "局"},
                              {"games and fuzz targets", "项（对局和测试目标）"},
                              {"stages", "个阶段"},
                              {"runs", "次"}}));
}

/// What was tried: "141 games, 102,585 commands, 100% of the game's rules".
std::string summary(const Result& result) {
  static const std::map<Count, Noun> nouns{
      {Count::games, Noun::game},           {Count::checks, Noun::check},
      {Count::commands, Noun::command},     {Count::requests, Noun::request},
      {Count::raw_inputs, Noun::raw_input}, {Count::surroundings, Noun::surrounding},
      {Count::sequences, Noun::sequence},   {Count::move_lists, Noun::move_list}};
  std::vector<std::string> parts;
  if (!result.only.empty()) parts.push_back(say({"`{0}` alone", "仅限 `{0}`"}, result.only));
  for (const auto& [what, number] : result.counts) {
    // A script's commands are among its requests, and it may have none.
    if (what == Count::commands && result.counts.contains(Count::requests)) continue;
    if (nouns.contains(what)) parts.push_back(counted(number, nouns.at(what)));
    if (what == Count::features_covered)
      parts.push_back(say({"{0} of the game's rules", "覆盖了 {0} 的游戏规则"},
                          percent(number, result.counts.at(Count::features_reachable))));
  }
  if (result.work.unit == Work::Unit::fuzzing)
    parts.push_back(say({"{0} s", "{0} 秒"}, static_cast<std::int64_t>(std::ceil(result.seconds - 0.5))));
  return parts.empty() ? say({"an unfinished run", "一次未完成的运行"}) : comma_list(parts);
}

}  // namespace

Verdict verdict(const Result& result) {
  if (!result.error.empty()) return Verdict::error;
  if (!result.bugs.empty()) return Verdict::fail;
  if (result.skipped) return Verdict::skipped;
  return result.work.finished() ? Verdict::pass : Verdict::incomplete;
}

std::string_view name_of(Verdict verdict) {
  return pick(verdict, {{"pass", "通过"},
                        {"fail", "未通过"},
                        {"incomplete", "未完成"},
                        {"error", "无法测试"},
                        {"skipped", "已跳过"}});
}

std::size_t count_of(Verdict wanted, const Report& report) {
  return static_cast<std::size_t>(std::ranges::count(report.results, wanted, verdict));
}

std::string reason(const Result& result) {
  switch (verdict(result)) {
    case Verdict::error:
      return result.error.text();
    case Verdict::skipped:
      return result.skipped.value().text();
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
      return say({"{0} in {1}", "发现 {0}（{1}）"}, counted(result.bugs.size(), Noun::bug), summary(result));
    case Verdict::incomplete:
      return reason(result) + (result.counts.empty()
                                   ? ""
                                   : say({"; no bug in {0}", "；尚未发现错误（{0}）"}, summary(result)));
    default:
      return reason(result);
  }
}

std::vector<std::string> notes(const Result& result) {
  std::vector<std::string> all(result.notes.size());
  std::ranges::transform(result.notes, all.begin(), [](const Note& note) { return note.text(); });
  for (const std::string& file : result.mended)
    all.push_back(say({"mended: the known case {0} now passes, so move it to your regressions",
                       "已修复：已知错误的用例 {0} 现在通过了，请把它移到回归用例里"},
                      file));
  if (const auto cut = result.counts.find(Count::games_cut_short); cut != result.counts.end()) {
    const auto games = result.counts.find(Count::games);
    all.push_back(games == result.counts.end() || games->second < cut->second
                      ? say({"runs that a bug cut short: {0}", "因错误而中断的运行：{0} 次"}, cut->second)
                      : say({"games that a bug cut short: {0}, which is {1} of all",
                             "因错误而中断的对局：{0} 局，占 {1}"},
                            cut->second, percent(cut->second, games->second)));
  }
  if (verdict(result) == Verdict::fail && !result.work.finished())
    all.push_back(say({"the search was not finished, so there may be more bugs: {0}",
                       "搜索没有做完，可能还有别的错误：{0}"},
                      unfinished(result.work)));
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
  return first == report.results.end()
             ? say({"nothing was tested", "什么都没有测试"})
             : say({"{0} is incomplete: {1}", "{0} 未完成：{1}"}, first->name, reason(*first));
}

std::vector<KnownBug> known_bugs_in(const Report& report) {
  std::vector<KnownBug> all;
  for (const Result& result : report.results) {
    for (const KnownBug& known : result.known) {
      const auto same =
          std::ranges::find(all, known.bug.file, [](const KnownBug& each) { return each.bug.file; });
      if (same == all.end()) {
        all.push_back(known);
      } else {
        same->sightings += known.sightings;
      }
    }
  }
  return all;
}

std::vector<std::string> mended_in(const Report& report) {
  std::vector<std::string> files;
  for (const Result& result : report.results) std::ranges::copy(result.mended, std::back_inserter(files));
  return files;
}

std::string totals(const Report& report) {
  std::vector<std::string> parts;
  for (const Verdict each :
       {Verdict::pass, Verdict::fail, Verdict::incomplete, Verdict::skipped, Verdict::error}) {
    const std::size_t count = count_of(each, report);
    const std::string_view words = pick(each, {{"passed", "个通过"},
                                               {"failed", "个未通过"},
                                               {"incomplete", "个未完成"},
                                               {"could not be tested", "个无法测试"},
                                               {"skipped", "个已跳过"}});
    if (count > 0 || each == Verdict::pass || each == Verdict::fail)
      parts.push_back(fmt::format("{} {}", count, words));
  }
  return comma_list(parts);
}

}  // namespace duckchess
