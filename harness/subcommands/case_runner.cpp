#include "case_runner.hpp"

#include <algorithm>

#include "check/game_list.hpp"
#include "compare/lockstep.hpp"
#include "fuzzing/linked_tester.hpp"
#include "programs/command_line.hpp"
#include "triage/triage.hpp"

namespace duckchess {
namespace {

Result result_for(const fs::path& path, const Case& saved) {
  const std::size_t commands = saved.game.commands.size();
  return {.name = path.string(), .summary = counted(commands, "command"), .counts = {{"commands", commands}}};
}

std::string replay_words(const Task& task, const fs::path& path, std::vector<std::string> rest) {
  rest.insert(rest.begin(), {task.installation.command, "replay", path.string()});
  return shell_words(rest);
}

class SubjectExaminer final : public Examiner {
 public:
  explicit SubjectExaminer(const Task& task) : task_(task), triage_(task.installation, task.subjects) {}

  Result test(const CaseFiles& files) override {
    const fs::path& path = files.input;
    Result result{.name = path.string(), .summary = "a fuzzer's input"};
    if (is_reproducer(path)) {
      // A corpus has thousands of inputs, and starting a sanitized target for each would take minutes.
      caught_ = triage_.test_bytes(load_bytes(path), task_.sanitized || !named_by_hash(path));
    } else {
      const Case saved = load_case(files);
      result = result_for(path, saved);
      caught_ = triage_.test(saved, task_.sanitized);
    }
    result.work.done = 1;
    if (!caught_) return result;
    const std::vector<std::string> flags(caught_->sanitized ? 1 : 0, "--sanitized");
    result.bugs.push_back({.finding = caught_->finding,
                           .has_game = !caught_->text,
                           .file = path,
                           .reproduce = replay_words(task_, path, flags)});
    return result;
  }

  Bug pin_down(const Deadline& deadline) override {
    const Triage::Catch& caught = caught_.value();
    if (!caught.text && !triage_.test({caught.finding.game}, caught.sanitized)) {
      throw InputError(
          "nothing to shrink: the implementations agree with each other, and differ only from the .ans file");
    }
    return triage_.pin_down(caught, task_.out, deadline);
  }

 private:
  const Task& task_;
  Triage triage_;
  std::optional<Triage::Catch> caught_;
};

class ProgramExaminer final : public Examiner {
 public:
  explicit ProgramExaminer(const Task& task)
      : task_(task),
        runner_(program_from_command(task.command, task.program, supervisors_.front()), supervisors_) {}

  Result test(const CaseFiles& files) override {
    const fs::path& path = files.input;
    if (is_reproducer(path))
      return {.name = path.string(), .skipped = "a program cannot read a fuzzer's input"};
    const Case saved = load_case(files);
    Result result = result_for(path, saved);
    if (saved.game.start) {
      result.skipped = "it starts from its own position, which a program cannot be told";
    } else if (!contest_legal(saved.game) && !task_.beyond_contest) {
      result.skipped =
          "it has more than 1,000 commands or a square off the board; --beyond-contest allows that";
    } else if (fails(saved, result)) {
      result.bugs.push_back(
          {.finding = finding_, .file = path, .reproduce = replay_words(task_, path, words())});
    }
    result.notes = runner_.take_notes();
    return result;
  }

  Bug pin_down(const Deadline& deadline) override {
    if (!wrong_by_rules_)
      throw InputError(
          "nothing to shrink: the program follows the rules, and differs only from the .ans file");
    Bug bug{reduce(finding_, runner_, build_, deadline, short_games_of(task_.installation.data)),
            finding_.game.commands.size()};
    bug.cut_short = deadline.passed();
    save_bug(bug, task_.out, "", {task_.installation.command, "replay"}, words());
    return bug;
  }

 private:
  std::vector<std::string> words() const {
    return program_words(task_, task_.command, runner_.program().builds[build_].label);
  }

  bool fails(const Case& saved, Result& result) {
    const std::vector<Answer> right = right_answers(saved.game);
    const std::vector<Answer>& expected = saved.answers ? *saved.answers : right;
    for (build_ = 0; build_ < runner_.program().builds.size(); ++build_) {
      const std::optional<Runner::Run> run = runner_.play(build_, saved.game, expected);
      if (!run) return false;
      std::vector<Failure> failures = runner_.confirm(build_, saved.game, expected, run->failures);
      if (failures.empty()) continue;
      result.work.done = 1;
      const auto asked_for = std::ranges::find(failures, task_.at, &Failure::after);
      Failure& first = task_.at && asked_for != failures.end() ? *asked_for : failures.front();
      wrong_by_rules_ = !first.after || expected[*first.after - 1] == right[*first.after - 1];
      if (!wrong_by_rules_)
        first.detail = "the expected answer is from the .ans file, and the rules do not give it";
      finding_ = {saved.game, first, identify(saved.game, {first}).front()};
      return true;
    }
    result.work.done = 1;
    return false;
  }

  const Task& task_;
  std::deque<Supervisor> supervisors_{1};
  Runner runner_;
  Finding finding_;
  std::size_t build_ = 0;
  bool wrong_by_rules_ = false;
};

}  // namespace

std::unique_ptr<Examiner> make_examiner(const Task& task) {
  if (task.command.empty()) return std::make_unique<SubjectExaminer>(task);
  return std::make_unique<ProgramExaminer>(task);
}

}  // namespace duckchess
