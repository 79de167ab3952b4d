// Text as people save it, and text from strangers made safe to show.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace duckchess {

inline constexpr char control_z = 0x1A;

/// The spaces beyond ASCII: no-break, typographic, full-width and zero-width ones, and the byte order mark.
inline constexpr auto wide_blanks = std::to_array<std::string_view>(
    {"\u00A0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
     "\u2009", "\u200A", "\u200B", "\u202F", "\u3000", "\uFEFF"});

/// Space within a line.
constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\v' || byte == '\f'; }

/// With its ASCII letters in lower case.
std::string lower_case(std::string text);

/// Whether what was typed is the word, which is in lower case, in any case.
bool same_but_for_case(std::string_view typed, std::string_view word);

bool is_ascii(std::string_view bytes);

/// The UTF-8 text with ' ' for every blank, '\n' for every line end, and no trailing Ctrl-Z.
std::string normalised(std::string_view text);

/// Takes the first line off `text`, and returns it without its trailing white space.
std::string_view take_line(std::string_view& text);

/// Takes the first word off `text`. It is empty if there is none.
std::string_view take_word(std::string_view& text);

/// Less each word that has a digit in it.
std::string without_numbers(std::string_view text);

/// Any bytes as one line of valid UTF-8 that cannot control a terminal or break XML. Other bytes become
/// `\xNN`, and text beyond `limit` bytes becomes "...".
std::string printable(std::string_view bytes, std::size_t limit = std::string::npos);

/// The same for several lines: line feeds are kept.
std::string printable_lines(std::string_view bytes);

/// The words as a POSIX shell would need them typed. Control characters are spelt out.
std::string shell_words(std::span<const std::string> words);

}  // namespace duckchess
