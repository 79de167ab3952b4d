#include "loose_reading.hpp"

#include <algorithm>
#include <cctype>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

bool skip_over(std::string_view& letters, std::string_view word) {
  if (!letters.starts_with(word)) return false;
  letters.remove_prefix(word.size());
  return true;
}

std::optional<Piece> take_piece(std::string_view& letters) {
  if (skip_over(letters, "na")) return Piece{};
  for (const Side side : all_sides) {
    if (!skip_over(letters, to_string(side))) continue;
    for (const Kind kind : all_kinds) {
      if (skip_over(letters, to_string(kind))) return Piece(side, kind);
    }
  }
  return std::nullopt;
}

std::optional<bool> take_flag(std::string_view& letters) {
  if (skip_over(letters, "yes")) return true;
  return skip_over(letters, "no") ? std::optional(false) : std::nullopt;
}

std::optional<Answer> take_answer(std::string_view& letters) {
  if (skip_over(letters, "invalidcommand")) return Answer{};
  const std::optional<Piece> moved = take_piece(letters);
  if (!moved || !*moved) return std::nullopt;
  const std::optional<Piece> captured = take_piece(letters);
  const std::optional<bool> check = take_flag(letters);
  const std::optional<bool> over = take_flag(letters);
  return captured && check && over ? std::optional(Answer{*moved, *captured, *check, *over}) : std::nullopt;
}

std::string letters_in(std::string_view text) {
  std::string letters;
  for (const unsigned char byte : text) {
    if (byte < 0x80 && std::isalpha(byte) != 0) letters += static_cast<char>(std::tolower(byte));
  }
  return letters;
}

}  // namespace

Transcript read_loosely(std::string_view text) {
  const std::string all = letters_in(text);
  Transcript answers;
  for (std::string_view letters = all; !letters.empty();) {
    std::string_view rest = letters;
    const std::optional<Answer> answer = take_answer(rest);
    if (answer) answers.push_back(*answer);
    letters = answer ? rest : letters.substr(1);
  }
  return answers;
}

Answer with_flags_at_end_of(std::string_view line, Answer answer) {
  const std::string all = letters_in(line);
  for (std::string_view letters = all; !letters.empty(); letters.remove_prefix(1)) {
    std::string_view rest = letters;
    const std::optional<bool> check = take_flag(rest);
    const std::optional<bool> over = take_flag(rest);
    if (check && over && rest.empty()) return {answer.moved, answer.captured, *check, *over};
  }
  return answer;
}

Note stray_text_in(std::string_view line, Answer answer) {
  constexpr std::size_t most_shown = 60;
  const std::string right = to_string(answer);
  const auto shown = [](std::string_view text) { return std::string(text.substr(0, most_shown)); };
  if (line.starts_with("\xEF\xBB\xBF"))
    return Note(
        {"the output begins with a byte order mark (EF BB BF)", "输出以字节顺序标记（EF BB BF）开头"});
  if (line.find("；") != std::string_view::npos)
    return Note({"it prints \"{0}\" where the answer has \"{1}\"", "应输出“{1}”，实际输出“{0}”"}, "；",
                ";");  // From a Chinese keyboard.
  if (read_loosely(line).size() > 1)
    return Note({"the answers are not on lines of their own", "各条答案没有分行"});
  if (const std::size_t start = line.find(right); start > 0 && start != std::string_view::npos)
    return Note(
        {"the answer can be read, but has a stray \"{0}\" before it", "答案可以看懂，但前面多了“{0}”"},
        shown(line.substr(0, start)));

  const auto same = static_cast<std::size_t>(std::ranges::mismatch(line, right).in1 - line.begin());
  const std::string next = right.substr(same, right.find(';', same + 1) - same);
  const std::size_t resumes = next.empty() ? line.size() : line.find(next, same);
  if (resumes != std::string_view::npos && resumes > same)
    return Note({"the answer can be read, but has a stray \"{0}\" after \"{1}\"",
                 "答案可以看懂，但在“{1}”之后多了“{0}”"},
                shown(line.substr(same, resumes - same)), right.substr(0, same));
  const std::size_t field = same == 0 ? 0 : right.rfind(';', same - 1) + 1;
  return Note({"it prints \"{0}\" where the answer has \"{1}\"", "应输出“{1}”，实际输出“{0}”"},
              shown(line.substr(field, line.find(';', field) - field)),
              right.substr(field, right.find(';', field) - field));
}

}  // namespace duckchess
