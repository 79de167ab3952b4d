#include "known_bugs.hpp"

#include "same_bug.hpp"
#include "saved_case.hpp"

namespace duckchess {
namespace {

std::vector<CaseFiles> known_cases(std::span<const std::string> paths) {
  const FoundCases found = find_cases(paths);
  if (!found.unreadable.empty()) throw Error(found.unreadable[0].message());
  std::vector<CaseFiles> cases;
  for (const CaseFiles& files : found.cases) {
    if (is_reproducer(files.input)) {
      if (std::ranges::count(paths, files.input.string()) == 0) continue;  // It only lies beside the cases.
      throw Error(
          {"--known: {0} is a fuzzer's input, which cannot say how it fails; `shrink` saves it as a script",
           "--known：{0} 是模糊测试的原始输入，无法记录出错方式；可用 `shrink` 把它保存为脚本"},
          files.input);
    }
    const std::optional<fs::path> script = script_beside(files.input);
    const CaseFiles best = script ? CaseFiles{*script} : files;
    if (std::ranges::count(cases, best.input, &CaseFiles::input) == 0) cases.push_back(best);
  }
  return cases;
}

/// Why the failure is not the one that was set aside, if it is not.
std::optional<Note> why_new(const Bug& bug, const SeenFailure& seen) {
  if (bug.is_not_what_its_file_says)
    return Note({"the known case {0} now fails in another way than it says: {1}",
                 "已知错误的用例 {0} 现在的出错方式与它记录的不同：{1}"},
                bug.file, seen.heading.failure);
  // A saved game is asked everything, so any bug at all might show in it.
  if (!is_script(bug.file) && !bug.reads_as_a_game())
    return Note(
        {"the known case {0} does not fail by its commands, and cannot say how else it should; set this "
         "failure aside by its .requests file",
         "已知错误的用例 {0} 的指令本身没有出错，它也无法记录别的出错方式；若要搁置这个错误，请使用它的 "
         ".requests 文件"},
        bug.file);
  return std::nullopt;
}

/// A diagnosis tells all that is wrong with a piece. If it finds more than it did when the case was saved, a
/// second mistake has joined the first. The bug then stands for no more than its own case shows.
Bug as_it_was_saved(Bug bug, const Heading& heading) {
  if (kinds_of_difference(bug) > heading.differences) return narrowed_to_its_case(std::move(bug));
  return bug;
}

}  // namespace

std::vector<std::string> try_known_bugs(std::span<const std::string> paths, UnderTest& tested,
                                        Material material, BugTracker& tracker, const Deadline& deadline) {
  // An embedded engine that cannot even start fails every case, and none of them says so.
  if (tested.facts().can.has_sanitized_copy && tested.facts().failed_when_met) return {};
  std::vector<std::string> mended;
  std::vector<std::pair<SeenFailure, Note>> changed;
  for (const CaseFiles& files : known_cases(paths)) {
    CaseRunner runner(tested, {material});
    const CaseRunner::Trial trial = runner.try_case(files, deadline);
    if (trial.result.skipped) continue;
    if (!trial.failed() || trial.saved_answer_is_wrong) {
      if (trial.result.work.finished()) mended.push_back(trial.result.name);
      continue;
    }
    Bug bug = runner.bug_in_place(trial, &deadline);
    if (deadline.passed()) break;  // It may not have been seen for what it is, and no search will follow.
    if (const std::optional<Note> why = why_new(bug, *trial.seen)) {
      changed.emplace_back(*trial.seen, *why);
    } else {
      tracker.set_aside(as_it_was_saved(std::move(bug), trial.seen->heading));
    }
  }
  for (const auto& [seen, why] : changed) tracker.hear(seen, why);
  return mended;
}

}  // namespace duckchess
