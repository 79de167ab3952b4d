#include "statement_text.hpp"

#include <algorithm>
#include <charconv>

#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

using Claim = Inspection::Statement::Claim;

/// In the order of Claim, and named as in Inspection.
constexpr std::array<std::string_view, 6> claim_words{"require",   "require_equal", "depends_on_position",
                                                      "symmetric", "record",        "restored"};

/// A value or a message, which may be several words.
std::string rest_of(std::string_view text) {
  std::string rest;
  for (std::string_view word; !(word = take_word(text)).empty();)
    rest.append(rest.empty() ? "" : " ").append(from_word(word));
  return rest;
}

bool read_statement(std::string_view text, Statements& statements) {
  const std::string_view word = take_word(text);
  if (word.empty()) return true;
  const auto* const known =
      std::ranges::find_if(claim_words, [&](std::string_view each) { return same_but_for_case(word, each); });
  const std::string_view name = take_word(text);
  if (known == claim_words.end() || name.empty()) return false;
  Inspection::Statement said{static_cast<Claim>(known - claim_words.begin()), from_word(name), ""};
  const std::string_view holds = said.claim == Claim::broken ? take_word(text) : "no";
  if (said.claim == Claim::unequal) said.expected = from_word(take_word(text));
  said.actual = rest_of(text);
  if (holds == "no" && (said.claim != Claim::unequal || said.expected != said.actual))
    statements.push_back(said);
  return holds == "yes" || holds == "no";
}

}  // namespace

std::string as_word(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string word;
  for (const unsigned char each : text) {
    const bool is_plain = each > ' ' && each != ';' && each != '%';
    word += is_plain ? std::string(1, static_cast<char>(each))
                     : std::string{'%', digits[each / 16], digits[each % 16]};
  }
  return word.empty() ? "%" : word;
}

std::string from_word(std::string_view word) {
  std::string text;
  for (std::size_t at = word == "%" ? 1 : 0; at < word.size(); ++at) {
    std::uint8_t code = 0;
    const char* const digits = word.data() + at + 1;
    const bool is_code = word[at] == '%' && at + 2 < word.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    text += is_code ? static_cast<char>(code) : word[at];
    at += is_code ? 2 : 0;
  }
  return text;
}

std::string statements_line(const Statements& statements) {
  std::string line;
  for (const auto& said : statements) {
    line.append(line.empty() ? "" : "; ").append(claim_words.at(static_cast<std::size_t>(said.claim)));
    line.append(" ").append(as_word(said.name));
    if (said.claim == Claim::broken) line += " no";
    if (said.claim == Claim::unequal) line.append(" ").append(as_word(said.expected));
    line.append(" ").append(as_word(said.actual));
  }
  return line.empty() ? "ok" : line;
}

bool read_statements(std::string_view line, Statements& statements) {
  if (line == "ok") return true;
  for (std::size_t first = 0, end = 0; first < line.size(); first = end + 1) {
    end = std::min(line.find(';', first), line.size());
    if (!read_statement(line.substr(first, end - first), statements)) return false;
  }
  return true;
}

}  // namespace duckchess
