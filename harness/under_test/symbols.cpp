#include "symbols.hpp"

#include <fmt/format.h>

#include <map>

#include "support/system/coprocess.hpp"
#include "support/system/pattern.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

struct BareFrame {
  std::string lead;  ///< Its number and its address.
  std::string file;
  std::string offset;
};

/// From "    #3 0x4f5d  (/build/engine+0x4f5d) (BuildId: 12ab)".
std::optional<BareFrame> bare_frame_in(std::string_view line) {
  constexpr std::size_t longest_line = 2000;
  static const Pattern frame(R"(^( *#\d+ 0x\w+) +\((/.*)\+(0x\w+)\))");
  const auto match = frame.find(line.substr(0, longest_line));
  if (!match) return std::nullopt;
  return BareFrame{(*match)[1], (*match)[2], (*match)[3]};
}

/// "f(int) /src/a.cpp:12" for each function that is inlined at an offset, the innermost first.
using Calls = std::vector<std::string>;

/// For each offset, addr2line prints it, and then two lines for each call. It has "??" for what it lacks.
std::map<std::string, Calls> calls_at(const fs::path& addr2line, const std::string& file,
                                      const Words& offsets) {
  constexpr double seconds = 60;
  Launch launch{{addr2line, "--addresses", "--functions", "--demangle", "--inlines", "--exe", file},
                {no_symbol_servers}};
  launch.arguments.insert(launch.arguments.end(), offsets.begin(), offsets.end());
  const std::string output = Coprocess(launch).finish(seconds).output;

  std::map<std::string, Calls> calls;
  std::size_t begun = 0;
  for (std::string_view rest = output; !rest.empty();) {
    const std::string_view function = take_line(rest);
    if (function.starts_with("0x")) {
      ++begun;
      continue;
    }
    const std::string& offset = offsets.at(begun - 1);
    std::string place(take_line(rest));
    place = place.substr(0, place.find(" (discriminator "));
    const bool has_line = !place.starts_with("??") && !place.ends_with(":?") && !place.ends_with(":0");
    if (!has_line) place = fmt::format("({}+{})", file, offset);
    if (function != "??") calls[offset].push_back(fmt::format("{} {}", function, place));
  }
  return calls;
}

}  // namespace

std::string with_symbols(std::string_view log) {
  const std::optional<fs::path> addr2line = find_executable("addr2line");
  if (!addr2line) return std::string(log);
  std::map<std::string, Words> offsets;
  for (std::string_view rest = log; !rest.empty();) {
    const std::optional<BareFrame> frame = bare_frame_in(take_line(rest));
    if (frame && std::ranges::count(offsets[frame->file], frame->offset) == 0)
      offsets[frame->file].push_back(frame->offset);
  }
  std::map<std::string, std::map<std::string, Calls>> calls;
  for (const auto& [file, in_it] : offsets) calls[file] = calls_at(*addr2line, file, in_it);

  std::string named;
  while (!log.empty()) {
    const std::string_view line = take_line(log);
    const std::optional<BareFrame> frame = bare_frame_in(line);
    if (!frame || !calls[frame->file].contains(frame->offset)) {
      named += fmt::format("{}\n", line);
      continue;
    }
    for (const std::string& call : calls[frame->file][frame->offset])
      named += fmt::format("{} in {}\n", frame->lead, call);
  }
  return named;
}

}  // namespace duckchess
