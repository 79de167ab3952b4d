#include "answer_writer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

/// Copied whole whatever its length, because a copy of fixed size needs no branch.
struct Line {
  std::array<char, 47> text{};
  std::uint8_t length = 0;
};

constexpr std::size_t slot_count = std::size_t{4} * Piece::codes * Piece::codes;

std::size_t slot(Answer answer) {
  return answer.moved.code() +
         Piece::codes * (answer.captured.code() + Piece::codes * (int{answer.check} + 2 * int{answer.over}));
}

std::vector<Line> finished_lines() {
  std::vector<Piece> pieces{Piece{}};
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) pieces.emplace_back(side, kind);
  }
  std::vector<Line> lines(slot_count);
  for (const Piece moved : pieces) {
    for (const Piece captured : pieces) {
      for (int flags = 0; flags < 4; ++flags) {
        const Answer answer{moved, captured, flags % 2 == 1, flags / 2 == 1};
        const std::string text = to_string(answer) + '\n';
        Line& line = lines[slot(answer)];
        std::ranges::copy(text, line.text.begin());
        line.length = static_cast<std::uint8_t>(text.size());
      }
    }
  }
  return lines;
}

}  // namespace

std::string_view AnswerWriter::write(std::span<const Answer> answers) {
  static const std::vector<Line> table = finished_lines();
  const Line* const lines = table.data();
  buffer_.resize(std::max(buffer_.size(), answers.size() * sizeof(Line)));
  char* end = buffer_.data();
  for (const Answer& answer : answers) {
    const Line& line = lines[slot(answer)];
    std::memcpy(end, &line, sizeof line);
    end += line.length;
  }
  return {buffer_.data(), end};
}

std::string format_answers(std::span<const Answer> answers) {
  return std::string(AnswerWriter().write(answers));
}

}  // namespace duckchess
