#include "contest_program.hpp"

#include <sys/wait.h>

#include <algorithm>

#include "confinement.hpp"
#include "duckchess/text.hpp"
#include "ending.hpp"
#include "loose_reading.hpp"
#include "support/system/error_log.hpp"

namespace duckchess {
namespace {

bool timed_out(const Run& run) {
  return !run.failures.empty() && run.failures.back().symptom == Symptom::timeout;
}

}  // namespace

Run judged(const Script& script, std::span<const std::string> names, const Transcript& right,
           Reading reading) {
  Judge judge(script, names, {.right_answers = &right});
  judge.hear({});
  for (const Answer answer : reading.answers) judge.hear(answer);
  Run run{std::move(reading.flaws), std::move(reading.answers)};
  std::ranges::move(judge.take().failures, std::back_inserter(run.failures));
  std::ranges::stable_sort(run.failures, {},
                           [](const Failure& each) { return each.after.value_or(SIZE_MAX); });
  return run;
}

class ContestProgram::OneGame final : public Process {
 public:
  OneGame(ContestProgram& program, const RunSettings& settings) : program_(program), settings_(settings) {}
  Run ask(const Questions& questions, const Deadline& deadline) override {
    return program_.play(questions.first_parts(1), settings_, deadline);
  }

 private:
  ContestProgram& program_;
  RunSettings settings_;
};

ContestProgram::ContestProgram(Program program, Supervisors& supervisors, Origin origin)
    : program_(std::move(program)),
      supervisors_(supervisors),
      origin_(std::move(origin)),
      builds_{{Variant::usual, program_.usual}} {
  facts_ = {.names = {program_.name},
            .known = {Ask::play},
            .abilities = {{Ask::play}, true},
            .can = what_a_program_can,
            .owner = origin_.owner};
  if (program_.rebuild && program_.options.unoptimised) facts_.variants.push_back(Variant::unoptimised);
  if (program_.rebuild && program_.options.sanitized) facts_.variants.push_back(Variant::sanitized);
}

std::unique_ptr<Process> ContestProgram::start(const RunSettings& settings) {
  return std::make_unique<OneGame>(*this, settings);
}

const Build& ContestProgram::build(Variant variant) {
  const std::scoped_lock lock(building_);
  if (!builds_.contains(variant)) builds_.emplace(variant, program_.rebuild(variant));
  return builds_.at(variant);
}

double ContestProgram::cpu_seconds() const {
  const std::scoped_lock lock(mutex_);
  return cpu_seconds_;
}

double ContestProgram::slowest_run(Variant variant) const {
  const std::scoped_lock lock(mutex_);
  return slowest_runs_.contains(variant) ? slowest_runs_.at(variant) : 0;
}

/// Many candidates of the shrinker's may hang, and none is worth the full wait. Filling memory or a file
/// takes time, though.
Invocation ContestProgram::invocation_for(const RunSettings& settings, std::size_t commands) {
  constexpr double least_for_a_hang = 0.06;
  constexpr double least_for_others = 0.5;
  constexpr std::size_t ample_line = 64;
  Invocation invocation = build(settings.variant).invocation;
  const double ample = 4 * slowest_run(settings.variant);
  constexpr std::array of_filling{Symptom::memory, Symptom::output_flood, Symptom::process_limit,
                                  Symptom::disk_limit};
  const bool slow_to_show = std::ranges::count(of_filling, settings.chased) > 0;
  double patience = Deadline::endless;
  if (settings.purpose == RunSettings::Purpose::chase && !slow_to_show && ample > 0)
    patience = std::max(ample, least_for_others);
  if (settings.chases(Symptom::timeout) || (has_hung() && (ample > 0 || settings.variant == Variant::usual)))
    patience = std::max(ample, least_for_a_hang);
  Limits& limits = invocation.limits;
  limits.cpu_seconds = std::min(limits.cpu_seconds, patience);
  limits.waiting_seconds = std::min(limits.waiting_seconds, patience);
  limits.output_bytes += ample_line * commands;
  return invocation;
}

Exit ContestProgram::execute(const Invocation& invocation, const std::string& input,
                             const Deadline& deadline) {
  const auto was_killed = [](const Exit& exit) {
    return exit.ending == Ending::exited && killed_from_outside(exit.status);
  };
  Exit exit = supervisors_.run(invocation, input, deadline);
  if (!was_killed(exit)) return exit;
  exit = supervisors_.run(invocation, input, deadline);
  if (was_killed(exit))
    throw Error({"{0} was killed twice in a row ({1})", "{0} 连续两次被终止（{1}）"}, program_.name,
                describe_status(exit.status));
  ++kills_forgiven_;
  return exit;
}

/// A shell, a loader or a runtime that gives up does so with an exit code, before the input is read, whatever
/// the game.
void ContestProgram::require_that_it_starts(const Invocation& invocation, const Exit& exit) {
  const auto gave_up = [&](const Exit& run) {
    return run.ending == Ending::exited && WIFEXITED(run.status) && run.status != 0 &&
           run.status == exit.status && !run.read_input;
  };
  if (!gave_up(exit) || !gave_up(supervisors_.run(invocation, format_commands({})))) return;
  throw Error(with_confinement_advice(
      quoting(Note({"{0} never started: whatever the game, it ends with {1} before it reads its input",
                    "{0} 根本没有启动：无论输入哪一局，它都在读入之前以 {1} 结束"},
                   program_.name, describe_status(exit.status)),
              excerpt_of_errors(exit.output + exit.errors)),
      invocation));
}

/// The crash stands even if the sanitized build cannot be made.
void ContestProgram::locate(Failure& crash, const std::string& input) {
  try {
    const Build& sanitized = build(Variant::sanitized);
    add_sanitizers_account(crash, supervisors_.run(sanitized.invocation, input), sanitized.warnings);
  } catch (const InputError&) {
    sanitizers_locate_ = false;
  }
}

Run ContestProgram::play_once(const Script& script, const RunSettings& settings, const Deadline& deadline) {
  Game game;
  for (const Request request : std::span(script.at(0).requests).subspan(1))
    game.commands.push_back(request.command);
  const Transcript right = settings.right_answers != nullptr ? *settings.right_answers : right_answers(game);
  const std::string input = format_commands(game.commands);
  const Invocation invocation = invocation_for(settings, right.size());
  const Stopwatch watch;
  const Exit exit = execute(invocation, input, deadline);
  const double seconds = watch.seconds();
  if (exit.ending == Ending::cancelled) return {.failures = {}, .cut_short = true};

  // What a program that was stopped had printed depends on when.
  std::optional<Failure> ending = failure_of_run(exit, invocation.limits, settings.variant);
  const bool crashed = ending && ending->symptom == Symptom::crash;
  Reading reading;
  if (crashed) reading = read_output_before_crash(exit.output, right);
  if (!ending) reading = read_output(exit.output, right);
  Run run = judged(script, facts_.names, right, std::move(reading));

  const bool answered = !run.answers.empty() || !read_loosely(exit.output).empty();
  if (answered) has_answered_ = true;
  // The tools of a known language have been seen to work, but their sanitizers have not.
  if (crashed && !answered &&
      (program_.kind == Program::Kind::source ? settings.variant == Variant::sanitized : !has_answered_))
    require_that_it_starts(invocation, exit);
  if (crashed && ending->site.place.empty() && can_be_sanitized() && sanitizers_locate_)
    locate(*ending, input);
  if (ending) run.failures.push_back(*ending);
  for (Failure& failure : run.failures) {
    failure.subject = program_.name;
    failure.variant = settings.variant;
    failure.at = {0, failure.after.value_or(right.size())};
  }

  const std::scoped_lock lock(mutex_);
  cpu_seconds_ += exit.cpu_seconds;
  if (exit.ending != Ending::exited) return run;
  slowest_runs_[settings.variant] = std::max(slowest_runs_[settings.variant], seconds);
  if (!answered && !run.failures.empty() && !exit.read_input) said_instead_ = excerpt_of_errors(exit.errors);
  return run;
}

/// Only a chase is cut short by the deadline. Any other run that is still going then may be a hang, which
/// must not pass.
Run ContestProgram::play(const Script& script, const RunSettings& settings, const Deadline& deadline) {
  if (settings.purpose == RunSettings::Purpose::chase) return play_once(script, settings, deadline);

  Run run = play_once(script, settings, {});
  if (timed_out(run) && !has_hung()) {
    run = play_once(script, settings, {});
    timeouts_forgiven_ += timed_out(run) || run.cut_short ? 0 : 1;
  }
  return run;
}

Words ContestProgram::command_line(Words words, const Failure& failure) const {
  const ProgramOptions& options = program_.options;
  const auto add_if = [&](bool set, const std::string& word) {
    if (set) words.push_back(word);
  };
  words.insert(words.begin(), origin_.harness);
  add_if(!options.compiler.empty(), "--compiler=" + options.compiler);
  if (options.flags) words.insert(words.end(), {"--flags", *options.flags});
  add_if(failure.variant == Variant::unoptimised, "--O0");
  add_if(failure.variant == Variant::sanitized, "--sanitize");
  add_if(options.cpu_seconds.has_value(), "--time-limit=" + decimal(options.cpu_seconds.value_or(0)));
  add_if(options.memory_megabytes != ProgramOptions{}.memory_megabytes,
         "--memory-limit=" + std::to_string(options.memory_megabytes));
  add_if(!options.input_file.empty(), "--input-file=" + options.input_file);
  add_if(!options.output_file.empty(), "--output-file=" + options.output_file);
  add_if(origin_.beyond_contest, "--beyond-contest");
  add_if(options.trusted && program_.kind != Program::Kind::command, "--trust");
  add_if(program_.kind == Program::Kind::executable, "--submission");
  words.emplace_back("--");
  const Words& naming = program_.naming;
  words.insert(words.end(), naming.begin(), naming.end());
  return words;
}

std::vector<Note> ContestProgram::take_notes() {
  std::vector<Note> notes = std::exchange(program_.notes, {});
  if (const std::optional<std::string> said = std::exchange(said_instead_, std::nullopt);
      said && !has_answered_) {
    notes.push_back(with_confinement_advice(
        quoting(Note({"it read no standard input and gave no answer, so no rule was tested",
                      "它没有读标准输入，也没有给出答案，因此没有测到任何规则"}),
                *said),
        program_.usual.invocation));
    notes.push_back(Note({"a program that uses named files needs --input-file and --output-file",
                          "读写文件的程序需要加上 --input-file 和 --output-file"}));
  }
  if (timeouts_forgiven_ > 0)
    notes.push_back(
        Note({"runs that timed out, and were forgiven because they finished when tried again: {0}",
              "有 {0} 次运行超时，但重试时正常结束，因此不计"},
             timeouts_forgiven_.exchange(0)));
  if (kills_forgiven_ > 0)
    notes.push_back(Note(
        {"runs that were killed from outside, and were tried again: {0}", "有 {0} 次运行被外部终止，已重试"},
        kills_forgiven_.exchange(0)));
  return notes;
}

}  // namespace duckchess
