#include "runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "judging.hpp"
#include "protocol/unicode.hpp"
#include "report/words.hpp"
#include "run/os/crash_site.hpp"
#include "run/os/error_log.hpp"
#include "run/os/machine_limits.hpp"

namespace duckchess {
namespace {

constexpr double patience_with_a_hang = 0.06;
constexpr int chances_to_differ = 4;  // Garbage may well come out the same twice.

bool same_result(const Failure& a, const Failure& b) {
  return a.symptom == b.symptom && a.name == b.name && a.after == b.after && a.actual == b.actual;
}

bool timed_out(const std::vector<Failure>& failures) {
  return !failures.empty() && failures.back().symptom == Symptom::timeout;
}

Failure unrepeatable(const Failure& seen) {
  Failure failure = seen;
  failure.symptom = Symptom::unrepeatable;
  failure.name = {};
  failure.details = {
      Note({"runs on this same input differ; one gave: {0}", "同一输入每次运行的结果不同；其中一次是：{0}"},
           title_of({seen.symptom, seen.name}))};
  return failure;
}

}  // namespace

Runner::Runner(Program program, Supervisors& supervisors)
    : supervisors_(supervisors), program_(std::move(program)) {
  builds_.push_back({Variant::usual, program_.usual.invocation});
  for (const auto& [variant, wanted] : {std::pair(Variant::unoptimised, program_.options.unoptimised),
                                        {Variant::sanitized, program_.options.sanitized}}) {
    if (wanted && program_.rebuild) builds_.push_back({variant, program_.rebuild(variant).invocation});
  }
  paces_.resize(builds_.size());
}

double Runner::patience(std::size_t build, double least_seconds) const {
  return std::max(least_seconds, 4 * slowest_run(build));
}

Built Runner::build_for(const Order& order) {
  const std::scoped_lock lock(mutex_);
  Built build = builds_[order.build];
  const std::optional<double> most =
      paces_[order.build].hangs ? patience(order.build, patience_with_a_hang) : order.patience;
  Limits& limits = build.launch.limits;
  for (double* limit : {&limits.cpu_seconds, &limits.waiting_seconds})
    *limit = std::min(*limit, most.value_or(*limit));
  return build;
}

Exit Runner::run_unkilled(const Invocation& launch, const std::string& input, int /*worker*/,
                          const Deadline& deadline) {
  for (bool second_try = false;; second_try = true) {
    Exit exit = supervisors_.run(launch, input, deadline);
    if (exit.ending != Ending::exited || !killed_from_outside(exit.status)) return exit;
    if (second_try) {
      throw Error({"{0} was killed twice in a row ({1}); the machine may be out of memory",
                   "{0} 连续两次被终止（{1}），机器的内存可能不足"},
                  program_.name, describe_status(exit.status));
    }
    const std::scoped_lock lock(mutex_);
    ++kills_forgiven_;
  }
}

const std::optional<Build>& Runner::debug_build(int /*worker*/) {
  std::call_once(debug_once_, [&] {
    try {
      debug_ = program_.rebuild ? std::optional(program_.rebuild(Variant::sanitized)) : std::nullopt;
    } catch (const std::runtime_error&) {
      debug_.reset();
    }
  });
  return debug_;
}

std::vector<Note> Runner::glance_with_sanitizers(std::span<const Game> games, const Deadline& limit) {
  constexpr double seconds = 1;
  constexpr std::size_t longest_excerpt = 400;
  const Note left_out(
      {"the short run under the sanitizers was left out, as there was no time or they do not work here",
       "没有做运行时检查：时间不够，或者它在这里无法使用"});
  if (!program_.rebuild || program_.options.sanitized) return {};
  if (limit.passed() || !debug_build(0)) return {left_out};
  const Deadline deadline(seconds);
  for (const Game& game : games) {
    const Exit exit = supervisors_.run(debug_->invocation, format_commands(game.commands));
    const bool cannot_run = !exit.succeeded() && !exit.read_input && !sanitizer_finding(exit.errors);
    if (exit.ending != Ending::exited || cannot_run) return {left_out};
    const std::vector<Failure> failures =
        judge_run({Variant::sanitized, debug_->invocation}, exit, right_answers(game));
    if (!failures.empty() && failures[0].symptom != Symptom::undefined_behaviour)
      return {Note({"warning: built with -O0 and the sanitizers it fails ({0}), which points to undefined "
                    "behaviour; try --O0",
                    "警告：用 -O0 和运行时检查编译后它会出错（{0}），多半是未定义行为；请试试 --O0"},
                   title_of({failures[0].symptom, failures[0].name}))};
    if (!failures.empty()) {
      const std::string excerpt = excerpt_of_errors(exit.errors);
      std::string_view lines = excerpt;
      std::string told(take_line(lines).substr(0, longest_excerpt));
      for (const std::string& line : crash_site(exit.errors).lines)
        told += told.find(line) == std::string::npos ? " (" + line + ")" : "";
      return {Note({"warning: the sanitizers find undefined behaviour, which may give other answers on the "
                    "judge; --sanitize shrinks it\n{0}",
                    "警告：运行时检查发现了未定义行为，在评测机上结果可能不同；--sanitize 可以缩减它\n{0}"},
                   told)};
    }
    if (deadline.passed()) break;
  }
  return {};
}

/// Asks the sanitizers for the line, and adds the compiler's warnings about it, or all of them if there is no
/// line.
void Runner::locate(Failure& crash, const std::string& input, int worker) {
  if (!debug_build(worker)) return;
  const Exit exit = supervisors_.run(debug_->invocation, input);
  add_crash_site(exit.errors, crash);
  if (!crash.place.empty()) crash.details = {Note(phrase::error_output, excerpt_of_errors(exit.errors))};
  constexpr std::size_t most_details = 6;
  for (std::string_view warnings = debug_->warnings;
       !warnings.empty() && crash.details.size() < most_details;) {
    const std::string_view line = take_line(warnings);
    const std::size_t mark = line.find(": warning: ");
    const auto is_here = [&](const std::string& place) { return line.find("/" + place + ":") < mark; };
    if (mark != std::string_view::npos && (crash.place.empty() || std::ranges::any_of(crash.lines, is_here)))
      crash.details.push_back(Note({"the compiler warns: {0}", "编译器警告：{0}"},
                                   std::string(line.substr(line.rfind('/', mark) + 1))));
  }
}

std::optional<Runner::Run> Runner::run(const Order& order, const Game& game, std::span<const Answer> expected,
                                       const Deadline& deadline) {
  constexpr std::size_t ample_line = 64;
  Built build = build_for(order);
  build.launch.limits.output_bytes += ample_line * expected.size();
  const Stopwatch watch;
  const Exit exit = run_unkilled(build.launch, format_commands(game.commands), order.worker, deadline);
  const double seconds = watch.seconds();
  if (exit.ending == Ending::cancelled) return std::nullopt;

  Run result{{judge_run(build, exit, expected)}, game.commands.size()};
  if (!result.failures.empty()) {
    result.answered = std::min(result.answered, answered_commands(exit.output, result.failures));
    Failure& last = result.failures.back();
    if (last.symptom == Symptom::crash || last.symptom == Symptom::undefined_behaviour)
      add_crash_site(exit.errors, last);
    if (last.symptom == Symptom::crash && last.place.empty())
      locate(last, format_commands(game.commands), order.worker);
  }
  result.answers = read_answers(exit.output, expected, result.failures);

  const std::scoped_lock lock(mutex_);
  cpu_seconds_ += exit.cpu_seconds;
  if (order.build == 0 && exit.ending == Ending::exited)
    most_cpu_seconds_ = std::max(most_cpu_seconds_, exit.cpu_seconds);
  if (exit.ending == Ending::exited)
    paces_[order.build].slowest_run = std::max(slowest_run(order.build), seconds);
  for (Failure& failure : result.failures) {
    failure.subject = program_.name;
    failure.variant = build.variant;
  }
  return result;
}

std::optional<Runner::Run> Runner::play(std::size_t build, const Game& game, std::span<const Answer> expected,
                                        int worker) {
  std::optional<Run> result = run({build, worker}, game, expected, {});
  if (!result || !timed_out(result->failures) || paces_[build].hangs) return result;
  result = run({build, worker}, game, expected, {});
  const std::scoped_lock lock(mutex_);
  if (result && !timed_out(result->failures)) ++timeouts_forgiven_;
  return result;
}

std::vector<Failure> Runner::confirm(std::size_t build, const Game& game, std::span<const Answer> expected,
                                     const std::vector<Failure>& failures) {
  constexpr double quick_run = 0.2;
  if (failures.empty() || timed_out(failures)) return failures;
  for (int left = slowest_run(build) < quick_run ? chances_to_differ : 1; left > 0; --left) {
    const std::optional<Run> again = run({build}, game, expected, {});
    if (!again) break;
    if (!timed_out(again->failures) && !std::ranges::equal(failures, again->failures, same_result))
      return {unrepeatable(failures.front())};
  }
  return failures;
}

Oracle Runner::oracle(std::size_t build, Symptom symptom, const Deadline& deadline) {
  // Other candidates may hang too, and none is worth the full wait. Filling memory or a file takes time.
  constexpr double patience_with_others = 0.5;
  const bool slow_to_show = symptom == Symptom::memory || symptom == Symptom::output_flood;
  Order order{build};
  if (!slow_to_show && slowest_run(build) > 0) order.patience = patience(build, patience_with_others);
  if (symptom == Symptom::timeout) order.patience = patience(build, patience_with_a_hang);

  return [this, order, symptom, &deadline](const Game& game) {
    const std::vector<Answer> expected = right_answers(game);
    const auto once = [&] { return run(order, game, expected, deadline).value_or(Run{}).failures; };
    std::vector<Failure> failures = once();
    if (symptom != Symptom::unrepeatable) return failures;
    for (int left = chances_to_differ; left > 0; --left) {
      const std::vector<Failure> again = once();
      if (deadline.passed()) break;
      if (!std::ranges::equal(failures, again, same_result))
        return std::vector{unrepeatable((failures.empty() ? again : failures).front())};
    }
    return std::vector<Failure>{};
  };
}

std::vector<Note> Runner::take_notes() {
  std::vector<Note> notes = std::exchange(program_.notes, {});
  if (timeouts_forgiven_ > 0)
    notes.push_back(
        Note({"runs that timed out, and were forgiven because they finished when tried again: {0}",
              "有 {0} 次运行超时，但重试时正常结束，因此不计"},
             std::exchange(timeouts_forgiven_, 0)));
  if (kills_forgiven_ > 0)
    notes.push_back(Note(
        {"runs that were killed from outside, and were tried again: {0}", "有 {0} 次运行被外部终止，已重试"},
        std::exchange(kills_forgiven_, 0)));
  return notes;
}

}  // namespace duckchess
