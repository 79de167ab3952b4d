#include "symbols.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <map>
#include <mutex>

#include "support/system/coprocess.hpp"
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
  static const RE2 pattern(R"(^( *#\d+ 0x\w+) +\((/.*)\+(0x\w+)\))", RE2::Latin1);
  BareFrame frame;
  if (!RE2::PartialMatch({line.data(), line.size()}, pattern, &frame.lead, &frame.file, &frame.offset))
    return std::nullopt;
  return frame;
}

struct Call {
  std::string function;
  std::string place;
};

/// One for each function that is inlined at an offset, the innermost first.
using Calls = std::vector<Call>;

/// For each offset, addr2line prints it, and then two lines for each call. It has "??" for what it lacks.
std::map<std::string, Calls> calls_at(const std::string& file, const Words& offsets) {
  constexpr double seconds = 60;
  const std::optional<fs::path> addr2line = find_executable("addr2line");
  if (!addr2line) return {};
  Launch launch{{*addr2line, "--addresses", "--functions", "--demangle", "--inlines", "--exe", file},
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
    if (function != "??") calls[offset].push_back({std::string(function), place});
  }
  // An inlined function that has no name for the linker is given that of the function around it.
  for (auto& [offset, inlined] : calls) {
    if (inlined.size() > 1 && inlined.front().function == inlined.back().function)
      inlined.front().function = "";
  }
  return calls;
}

/// Shrinking a crash meets the same addresses hundreds of times.
class KnownCalls {
 public:
  void learn(const std::vector<BareFrame>& frames) {
    std::map<std::string, Words> unknown;
    for (const auto& [lead, file, offset] : frames) {
      if (!is_of_the_system(file) && calls_[file].try_emplace(offset).second) unknown[file].push_back(offset);
    }
    for (const auto& [file, offsets] : unknown) {
      for (auto& [offset, calls] : calls_at(file, offsets)) calls_[file][offset] = std::move(calls);
    }
  }
  const Calls& at(const BareFrame& frame) { return calls_[frame.file][frame.offset]; }

 private:
  std::map<std::string, std::map<std::string, Calls>> calls_;
};

}  // namespace

bool is_of_the_system(std::string_view path) {
  static const RE2 library(R"(^(/usr)?/lib[^/]*/.*\.so|/lib(c|gcc_s|(std)?c\+\+(abi)?|(a|t|ub)san)\.so)",
                           RE2::Latin1);
  return RE2::PartialMatch({path.data(), path.size()}, library);
}

std::string with_symbols(std::string_view log) {
  std::vector<BareFrame> frames;
  for (std::string_view rest = log; !rest.empty();) {
    if (const std::optional<BareFrame> frame = bare_frame_in(take_line(rest))) frames.push_back(*frame);
  }
  if (frames.empty()) return std::string(log);
  static std::mutex mutex;
  static KnownCalls known;
  const std::scoped_lock lock(mutex);
  known.learn(frames);

  std::string named;
  std::string latest_offset;
  std::size_t repeats_due = 0;  // A sanitizer that knows the names gives an address once for each call at it.
  while (!log.empty()) {
    const std::string_view line = take_line(log);
    const std::optional<BareFrame> frame = bare_frame_in(line);
    if (frame && frame->offset == latest_offset && repeats_due > 0) {
      --repeats_due;
      continue;
    }
    const Calls calls = frame ? known.at(*frame) : Calls{};
    if (calls.empty()) named += fmt::format("{}\n", line);
    for (const Call& call : calls)
      named += fmt::format("{} in {} {}\n", frame->lead, call.function, call.place);
    latest_offset = frame ? frame->offset : "";
    repeats_due = std::max<std::size_t>(calls.size(), 1) - 1;
  }
  return named;
}

}  // namespace duckchess
