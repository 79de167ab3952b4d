// How the terminal's reports colour a word, and set a text beside its label.
#pragma once

#include "terminal.hpp"

namespace duckchess {

enum class Ink : std::uint8_t { bold = 1, red = 31, green = 32, yellow = 33, blue = 94 };

std::string inked(std::string_view text, Ink ink, Colour colour);

/// The column in which a labelled text begins.
inline constexpr std::size_t labelled_from = 13;

/// Empty if the text is. Any bytes are made printable.
std::string with_label(std::string_view label, std::string_view text);
inline std::string labelled(Phrase label, std::string_view text) { return with_label(label.text(), text); }

}  // namespace duckchess
