#include "judging.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "loose_reading.hpp"
#include "protocol/unicode.hpp"
#include "run/os/crash_site.hpp"
#include "run/os/error_log.hpp"
#include "run/os/process.hpp"

namespace duckchess {
namespace {

using Lines = std::vector<std::string_view>;

Lines lines_of(std::string_view text) {
  Lines lines;
  text = text.substr(0, text.find_last_not_of('\0') + 1);  // Luogu forgives these at the very end.
  while (!text.empty()) {
    // Not take_line(): Luogu forgives a trailing space, but not a trailing tab.
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(line.substr(0, line.find_last_not_of(" \r") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool is_subsequence(const Lines& part, const Lines& whole) {
  auto next = part.begin();
  for (const std::string_view line : whole) next += next != part.end() && *next == line ? 1 : 0;
  return next == part.end();
}

std::string clipped(std::string_view line) { return std::string(line.substr(0, 400)); }

Lines fields_in(std::string_view line) {
  Lines fields;
  for (std::size_t start = 0; start <= line.size() && fields.size() <= 4; start += fields.back().size() + 1)
    fields.push_back(line.substr(start, line.find(';', start) - start));
  return fields;
}

bool looks_like_answer(std::string_view line) { return parse_answer(line) || fields_in(line).size() == 4; }

/// For a line that is no answer, though it may have the form of one.
Failure wrong_line(std::size_t after, Answer expected, std::string_view line) {
  Failure failure{.after = after, .field = Field::format, .expected = expected, .actual = clipped(line)};
  const Transcript meant = read_loosely(line);
  failure.details = {stray_text_in(line, meant.empty() ? expected : meant.front())};
  if (!meant.empty() || !looks_like_answer(line)) return failure;
  const std::string right = to_string(expected);
  const Lines wanted = fields_in(right);
  const Lines got = fields_in(line);
  if (!expected.valid()) {
    failure.field = Field::validity;
  } else if (wanted[0] != got[0] || wanted[1] != got[1]) {
    failure.field = wanted[0] != got[0] ? Field::moved : Field::captured;
  }
  return failure;
}

bool loses_step(const Failure& failure) {
  return failure.field == Field::validity || failure.field == Field::format || failure.field == Field::over;
}

/// Whether the lines after these wrong answers still say anything.
bool in_step(const std::vector<Failure>& failures) {
  constexpr std::size_t most = 200;
  return failures.empty() || (!loses_step(failures.back()) && failures.size() < most);
}

/// Compares the lines that a program printed with the right ones.
class Comparer {
 public:
  Comparer(std::span<const Answer> expected, std::string_view right_text, std::string_view output)
      : expected_(expected), wanted_(lines_of(right_text)), printed_(lines_of(output)) {}

  std::vector<Failure> run() const {
    if (printed_.size() == wanted_.size()) return wrong_answers(printed_);
    const bool extra = printed_.size() > wanted_.size();
    const Lines& longer = extra ? printed_ : wanted_;
    const Lines& shorter = extra ? wanted_ : printed_;
    if (is_subsequence(shorter, longer)) return {wrong_count(first_not_in(shorter, longer))};

    Lines answers = printed_;  // Perhaps prompts and debug lines are all that is extra.
    std::erase_if(answers, [](std::string_view line) { return !looks_like_answer(line); });
    const bool only_chatter = answers.size() == wanted_.size();
    std::vector<Failure> failures = wrong_answers(only_chatter ? answers : printed_);
    if (only_chatter) {
      failures.push_back(wrong_count(first_not_in(answers, printed_)));
    } else if (in_step(failures)) {
      failures.push_back(wrong_count(longer[shorter.size()]));
    }
    return failures;
  }

  std::vector<Failure> wrong_answers() const { return wrong_answers(printed_); }

 private:
  static std::string_view first_not_in(const Lines& part, const Lines& whole) {
    return *std::ranges::mismatch(whole, part).in1;
  }

  std::vector<Failure> wrong_answers(const Lines& lines) const {
    std::vector<Failure> failures;
    for (std::size_t i = 0; i < std::min(wanted_.size(), lines.size()) && in_step(failures); ++i) {
      if (lines[i] == wanted_[i]) continue;
      const std::optional<Answer> actual = parse_answer(lines[i]);
      std::ranges::move(actual ? duckchess::wrong_answers(i + 1, expected_[i], *actual)
                               : std::vector{wrong_line(i + 1, expected_[i], lines[i])},
                        std::back_inserter(failures));
    }
    return failures;
  }

  Failure wrong_count(std::string_view odd_line) const {
    const bool extra = printed_.size() > wanted_.size();
    return {.symptom = extra ? Symptom::extra_output : Symptom::missing_output,
            .details = {Note(
                extra ? Phrase{"lines expected: {0}, lines printed: {1}; the first extra one is \"{2}\"",
                               "应输出 {0} 行，实际输出 {1} 行；多出的第一行是“{2}”"}
                      : Phrase{"lines expected: {0}, lines printed: {1}; the first missing one is \"{2}\"",
                               "应输出 {0} 行，实际输出 {1} 行；缺少的第一行是“{2}”"},
                wanted_.size(), printed_.size(), clipped(odd_line))}};
  }

  std::span<const Answer> expected_;
  Lines wanted_;
  Lines printed_;
};

std::optional<Failure> abnormal_end(const Limits& limits, const Exit& exit) {
  constexpr std::size_t error_flood = std::size_t{32} << 20;
  const auto failure = [](Symptom symptom, const Note& how) {
    return Failure{.symptom = symptom, .details = {how}};
  };
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  const bool late = exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit;
  if (exit.ending == Ending::output_limit)
    return failure(Symptom::output_flood,
                   Note({"it printed more than {0} MB", "输出超过了 {0} MB"}, limits.output_bytes >> 20));
  if (late && exit.error_bytes > error_flood)
    return failure(Symptom::output_flood, Note({"it wrote to standard error until its time ran out",
                                                "它不停地写标准错误，直到超时"}));
  if (exit.ending == Ending::cpu_limit)
    return failure(Symptom::timeout, Note({"it used more than {0} s of CPU time", "CPU 时间超过了 {0} 秒"},
                                          limits.cpu_seconds));
  if (late)
    return failure(Symptom::timeout,
                   Note({"it waited for more than {0} s", "等待超过了 {0} 秒"}, limits.waiting_seconds));
  if (exit.ending == Ending::memory_limit ||
      (exit.status != 0 && (mentions("std::bad_alloc") || mentions("MemoryError") ||
                            mentions("memory allocation of ") || mentions("runtime: out of memory"))))
    return failure(Symptom::memory,
                   Note({"it needed more than {0} MB", "内存超过了 {0} MB"}, limits.memory_bytes >> 20));
  if (exit.status == 0) return std::nullopt;
  return Failure{.symptom = Symptom::crash,
                 .name = describe_status(exit.status),
                 .details = {Note(phrase::error_output, excerpt_of_errors(exit.errors))}};
}

}  // namespace

std::vector<Failure> compare_output(std::span<const Answer> expected, std::string_view output) {
  const std::string right = format_answers(expected);
  return right == output ? std::vector<Failure>{} : Comparer(expected, right, output).run();
}

std::vector<Failure> judge_run(const Built& build, const Exit& exit, std::span<const Answer> expected) {
  if (const std::optional<std::string> finding =
          build.variant == Variant::sanitized ? sanitizer_finding(exit.errors) : std::nullopt) {
    return {{.symptom = Symptom::undefined_behaviour,
             .name = *finding,
             .details = {Note(phrase::error_output, excerpt_of_errors(exit.errors))}}};
  }
  const std::optional<Failure> abnormal = abnormal_end(build.launch.limits, exit);
  if (!abnormal) return compare_output(expected, exit.output);
  std::vector<Failure> failures;
  // Whole lines from before a crash still count. What a killed program had printed depends on when.
  if (abnormal->symptom == Symptom::crash) {
    const std::string_view whole = std::string_view(exit.output).substr(0, exit.output.rfind('\n') + 1);
    failures = Comparer(expected, format_answers(expected), whole).wrong_answers();
    std::erase_if(failures, [](const Failure& failure) { return failure.field == Field::format; });
  }
  failures.push_back(*abnormal);
  return failures;
}

Transcript read_answers(std::string_view output, std::span<const Answer> expected,
                        const std::vector<Failure>& failures) {
  if (failures.empty()) return {expected.begin(), expected.end()};
  const Lines lines = lines_of(output);
  Transcript answers;
  for (std::size_t i = 0; lines.size() == expected.size() && i < lines.size() && answers.size() == i; ++i) {
    const std::optional<Answer> exact = parse_answer(lines[i]);
    const Transcript loose = exact ? Transcript{*exact} : read_loosely(lines[i]);
    if (loose.size() == 1) answers.push_back(loose.front());
    if (loose.empty() && looks_like_answer(lines[i]) && expected[i].valid())
      answers.push_back(expected[i]);  // A misspelt word.
  }
  if (answers.empty()) answers = read_loosely(output);
  if (answers.size() == expected.size()) return answers;
  // With some lines missing or extra, the rest may be the answers to other commands.
  auto sure = static_cast<std::size_t>(std::ranges::mismatch(answers, expected).in1 - answers.begin());
  for (const Failure& failure : failures) {
    const std::size_t after = failure.after.value_or(0);
    if (is_readable_answer(failure) && after <= answers.size() && Shown(answers[after - 1]) == failure.actual)
      sure = std::max(sure, after);
  }
  answers.resize(sure);
  return answers;
}

void add_crash_site(std::string_view errors, Failure& failure) {
  CrashSite site = crash_site(errors);
  failure.place = std::move(site.place);
  failure.lines = std::move(site.lines);
}

std::size_t answered_commands(std::string_view output, const std::vector<Failure>& failures) {
  auto answered = static_cast<std::size_t>(std::ranges::count_if(lines_of(output), looks_like_answer));
  for (const Failure& failure : failures) {
    if (failure.after && loses_step(failure)) answered = std::min(answered, *failure.after);
  }
  return answered;
}

}  // namespace duckchess
