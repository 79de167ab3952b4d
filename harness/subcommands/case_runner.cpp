#include "case_runner.hpp"

#include <algorithm>

#include "check/program_tester.hpp"
#include "fuzzing/linked_tester.hpp"
#include "generate/encoding.hpp"
#include "piped/piped_tester.hpp"
#include "report/words.hpp"

namespace duckchess {
namespace {

class LinkedCaseRunner final : public CaseRunner {
 public:
  explicit LinkedCaseRunner(const Task& task)
      : task_(task), tester_(task.installation, task.subjects, task.material) {}

  Result test(const CaseFiles& files) override {
    Result result{.name = files.input, .work = {.done = 1}};
    std::optional<Finding> finding;
    if (is_reproducer(files.input)) {
      result.counts[Count::raw_inputs] = 1;
      // A corpus has thousands of inputs, and starting a sanitized target for each would take minutes.
      finding = tester_.test_bytes(load_bytes(files.input),
                                   {task_.sanitized || !named_by_hash(files.input), task_.valgrind});
    } else {
      const Case saved = load_case(files);
      result.counts[Count::commands] = saved.game.commands.size();
      if (!allows(task_.material, saved.game))
        return {.name = files.input,
                .skipped = Note({"it starts with more pieces than --material contest allows",
                                 "它开局的棋子多于 --material contest 所允许的"})};
      finding = tester_.test(saved, {task_.sanitized, task_.valgrind});
    }
    if (task_.sanitized && !finding && has_fuzzers(task_.installation) && !tester_.sees_leaks())
      result.notes.push_back(Note(phrase::leaks_not_seen));
    if (finding) result.bugs.push_back({*finding});
    return result;
  }

  Bug triage_finding(const Finding& finding, const TriageOptions& options) override {
    return tester_.triage_finding(finding, options);
  }

 private:
  const Task& task_;
  LinkedTester tester_;
};

class PipedCaseRunner final : public CaseRunner {
 public:
  explicit PipedCaseRunner(const Task& task)
      : task_(task), tester_(task.installation, *task.engine, task.material) {}

  Result test(const CaseFiles& files) override {
    Result result{.name = files.input};
    std::optional<Finding> finding;
    if (is_reproducer(files.input)) {
      result.counts[Count::raw_inputs] = 1;
      for (const Opening opening : {Opening::usual, Opening::any}) {
        if (!finding) finding = tester_.test({decode_game(load_bytes(files.input), opening)}, {});
      }
    } else {
      const Case saved = load_case(files);
      if (!allows(task_.material, saved.game))
        return {.name = files.input,
                .skipped = Note({"it starts with more pieces than --material contest allows",
                                 "它开局的棋子多于 --material contest 所允许的"})};
      result.counts[Count::commands] = saved.game.commands.size();
      finding = tester_.test(saved);
    }
    if (finding) result.bugs.push_back({*finding});
    result.work.done = finding || !interrupted() ? 1 : 0;
    return result;
  }

  Bug triage_finding(const Finding& finding, const TriageOptions& options) override {
    return tester_.triage_finding(finding, options);
  }

 private:
  const Task& task_;
  PipedTester tester_;
};

class ProgramCaseRunner final : public CaseRunner {
 public:
  explicit ProgramCaseRunner(const Task& task)
      : task_(task),
        runner_(
            program_from_command(shell_words(task.command), task.command, task.program, supervisors_.front()),
            supervisors_) {}

  Result test(const CaseFiles& files) override {
    if (is_reproducer(files.input))
      return {.name = files.input,
              .skipped = Note({"a program cannot read a fuzzer's input", "程序无法读取模糊测试的原始输入"})};
    const Case saved = load_case(files);
    Result result{.name = files.input, .counts = {{Count::commands, saved.game.commands.size()}}};
    result.skipped = why_no_program_gets(saved.game, task_.beyond_contest);
    if (!result.skipped) play_each_build(saved, result);
    result.notes = runner_.take_notes();
    return result;
  }

  Bug triage_finding(const Finding& finding, const TriageOptions& options) override {
    const ProgramReplay replay{task_.installation.command, task_.program, task_.beyond_contest,
                               task_.command};
    const Tester tester = tester_for(runner_, finding.failure.variant, replay);
    TriageOptions with_memory = options;
    with_memory.diagnosis =
        &diagnoses_.try_emplace(finding.failure.variant, transcriber_of(tester)).first->second;
    return triage(finding, tester, with_memory);
  }

 private:
  void play_each_build(const Case& saved, Result& result) {
    const std::vector<Answer> expected = saved.answers ? *saved.answers : right_answers(saved.game);
    for (std::size_t build = 0; build < runner_.program().builds.size() && result.bugs.empty(); ++build) {
      const std::optional<Runner::Run> run = runner_.play(build, saved.game, expected);
      if (!run) return;
      const std::vector<Failure> failures = runner_.confirm(build, saved.game, expected, run->failures);
      if (failures.empty()) continue;
      const auto asked_for = std::ranges::find(failures, task_.at, &Failure::after);
      Finding finding =
          finding_of(saved.game, task_.at && asked_for != failures.end() ? *asked_for : failures.front());
      if (expects_wrong_answer(finding))
        finding.failure.details = {
            Note({"the expected answer is from the .ans file, and the rules do not give it",
                  "这里的正确答案来自 .ans 文件，但它不符合规则"})};
      result.bugs.push_back({finding});
    }
    result.work.done = 1;
  }

  const Task& task_;
  std::deque<Supervisor> supervisors_{1};
  Runner runner_;
  std::map<Variant, Diagnosis> diagnoses_;
};

}  // namespace

std::optional<Note> why_no_program_gets(const Game& game, bool beyond_contest) {
  if (game.start)
    return Note({"it starts from its own position, which a program cannot be told",
                 "它从自定义局面开始，而这无法告诉程序"});
  return contest_legal(game) || beyond_contest
             ? std::nullopt
             : std::optional(Note(
                   {"it has more than 1,000 commands or a square off the board; --beyond-contest allows that",
                    "它超过 1,000 条指令，或有棋盘外的坐标；加上 --beyond-contest 即可运行"}));
}

std::unique_ptr<CaseRunner> make_case_runner(const Task& task) {
  if (task.engine) return std::make_unique<PipedCaseRunner>(task);
  if (task.command.empty()) return std::make_unique<LinkedCaseRunner>(task);
  return std::make_unique<ProgramCaseRunner>(task);
}

}  // namespace duckchess
