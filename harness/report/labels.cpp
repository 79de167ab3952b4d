#include "labels.hpp"

#include <fmt/format.h>

#include "support/text/unicode.hpp"

namespace duckchess {

std::string inked(std::string_view text, Ink ink, Colour colour) {
  if (colour == Colour::off) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
}

std::string with_label(std::string_view label, std::string_view text) {
  std::string lines;
  const std::string safe = printable_lines(text);
  for (std::string_view rest = safe; !rest.empty(); label = "")
    lines += fmt::format("  {:<10} {}\n", label, take_line(rest));
  return lines;
}

}  // namespace duckchess
