#include "output.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "loose_reading.hpp"

namespace duckchess {
namespace {

using Lines = std::vector<std::string_view>;

Lines lines_of(std::string_view text) {
  constexpr std::string_view forgiven(" \r\0", 3);  // As on Luogu, a tab is not.
  Lines lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(line.substr(0, line.find_last_not_of(forgiven) + 1));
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

/// It may lack a field. A line of debugging output may have a semicolon too, but hardly ends in this way.
bool looks_like_a_move(std::string_view line) {
  return fields_in(line).size() == 4 || line.ends_with(";yes") || line.ends_with(";no");
}

/// For a line that is no answer, though it may have the form of one.
Failure wrong_line(std::size_t after, Answer expected, std::string_view line) {
  Failure failure{.after = after, .field = Field::format, .expected = expected, .actual = clipped(line)};
  const Transcript meant = read_loosely(line);
  failure.details = {stray_text_in(line, meant.empty() ? expected : meant.front())};
  if (!meant.empty() || !looks_like_a_move(line)) return failure;
  const std::string right = to_string(expected);
  const Lines wanted = fields_in(right);
  const Lines got = fields_in(line);
  if (!expected.valid()) {
    failure.field = Field::validity;
  } else if (looks_like_answer(line) && (wanted[0] != got[0] || wanted[1] != got[1])) {
    failure.field = wanted[0] != got[0] ? Field::moved : Field::captured;
  }
  return failure;
}

/// Names that cannot be read are taken to be right, so that the rest of the game is heard.
std::optional<Answer> meaning_of(std::string_view line, Answer right) {
  const Transcript meant = read_loosely(line);
  if (meant.size() == 1) return meant[0];
  if (!meant.empty() || !looks_like_a_move(line) || !right.valid()) return std::nullopt;
  return with_flags_at_end_of(line, right);
}

/// Takes each line for the answer to the command in its place.
Reading read_lines(const Lines& lines, std::span<const Answer> right) {
  constexpr std::size_t most_flaws = 200;
  Reading reading;
  reading.answers.reserve(right.size());
  bool is_in_step = true;
  bool notes_spelling = true;
  for (std::size_t i = 0; i < std::min(lines.size(), right.size()); ++i) {
    std::optional<Answer> answer = parse_answer(lines[i]);
    if (!answer) {
      const Failure flaw = wrong_line(i + 1, right[i], lines[i]);
      if (is_in_step && (notes_spelling || flaw.field == Field::validity)) reading.flaws.push_back(flaw);
      notes_spelling = notes_spelling && flaw.field != Field::format && reading.flaws.size() < most_flaws;
      answer = meaning_of(lines[i], is_in_step ? right[i] : Answer{});
    }
    if (!answer) break;
    reading.answers.push_back(*answer);
    is_in_step = is_in_step && in_step(right[i], *answer);
  }
  return reading;
}

Failure wrong_count(std::size_t wanted, std::size_t printed, std::string_view odd_line) {
  const bool extra = printed > wanted;
  return {.symptom = extra ? Symptom::extra_output : Symptom::missing_output,
          .details = {
              Note(extra ? Phrase{"lines expected: {0}, lines printed: {1}; the first extra one is \"{2}\"",
                                  "应输出 {0} 行，实际输出 {1} 行；多出的第一行是“{2}”"}
                         : Phrase{"lines expected: {0}, lines printed: {1}; the first missing one is \"{2}\"",
                                  "应输出 {0} 行，实际输出 {1} 行；缺少的第一行是“{2}”"},
                   wanted, printed, clipped(odd_line))}};
}

/// For too few lines, or too many.
Reading read_miscounted(const Lines& printed, std::span<const Answer> right) {
  const std::string right_text = format_answers(right);
  const Lines wanted = lines_of(right_text);
  const auto first_not_in = [&](const Lines& part, const Lines& whole) {
    return wrong_count(wanted.size(), printed.size(), *std::ranges::mismatch(whole, part).in1);
  };
  const Lines& longer = printed.size() > wanted.size() ? printed : wanted;
  const Lines& shorter = printed.size() > wanted.size() ? wanted : printed;
  if (is_subsequence(shorter, longer)) {
    const auto same = std::ranges::mismatch(wanted, printed).in1 - wanted.begin();
    return {{right.begin(), right.begin() + same}, {first_not_in(shorter, longer)}};
  }

  Lines answers = printed;
  std::erase_if(answers, [](std::string_view line) { return !looks_like_answer(line); });
  if (answers.size() == wanted.size()) {  // Prompts and debug lines are all that is extra.
    Reading reading = read_lines(answers, right);
    reading.flaws.push_back(first_not_in(answers, printed));
    return reading;
  }

  // Once the two are out of step, the rest may be the answers to other commands.
  Reading reading = read_lines(printed, right);
  const auto astray =
      std::ranges::mismatch(reading.answers, right, [](Answer a, Answer b) { return in_step(a, b); }).in1;
  if (astray != reading.answers.end()) {
    reading.answers.erase(astray + 1, reading.answers.end());
  } else if (reading.answers.size() == shorter.size() &&
             std::ranges::count(reading.flaws, Field::format, &Failure::field) == 0) {
    reading.flaws.push_back(wrong_count(wanted.size(), printed.size(), longer[shorter.size()]));
  }
  return reading;
}

}  // namespace

Reading read_output(std::string_view output, std::span<const Answer> right) {
  const Lines lines = lines_of(output);
  if (lines.size() == right.size()) return read_lines(lines, right);
  Reading reading = read_miscounted(lines, right);
  if (Transcript all = read_loosely(output); all.size() == right.size()) reading.answers = std::move(all);
  return reading;
}

Reading read_output_before_crash(std::string_view output, std::span<const Answer> right) {
  Reading reading = read_lines(lines_of(output.substr(0, output.rfind('\n') + 1)), right);
  std::erase_if(reading.flaws, [](const Failure& flaw) { return flaw.field == Field::format; });
  return reading;
}

}  // namespace duckchess
