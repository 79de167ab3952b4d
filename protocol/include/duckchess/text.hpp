// The text forms of the vocabulary: the contest's input and output, and FEN.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

/// The most commands that parse_commands() will hold in memory.
inline constexpr std::size_t held_command_limit = 10'000'000;

std::string to_string(Side side);        ///< "red"
std::string to_string(Kind kind);        ///< "duck"
std::string to_string(Piece piece);      ///< "red duck", or "NA"
std::string to_string(Square square);    ///< "(3,4)"
std::string to_string(Command command);  ///< "2 0 5 2"
std::string to_string(Answer answer);    ///< "red duck;NA;no;no", or "Invalid command"

/// The piece's FEN letter, or '.' for none.
char letter(Piece piece);

std::string to_fen(const Position& position);
std::string format_commands(std::span<const Command> commands);  ///< The contest's input.
std::string format_answers(std::span<const Answer> answers);     ///< The contest's output.

/// Reads exactly what to_string(Answer) writes.
std::optional<Answer> parse_answer(std::string_view line);

// These three take UTF-8 text as people save it, and throw InputError. `source` names the text in messages.
Position parse_fen(std::string_view text, std::string_view source = "FEN");
std::vector<Command> parse_commands(std::string_view text, std::string_view source = "input");
std::vector<Answer> parse_answers(std::string_view text, std::string_view source = "answers");

}  // namespace duckchess
