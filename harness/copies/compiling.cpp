#include "compiling.hpp"

#include <algorithm>
#include <array>

#include "support/text/unicode.hpp"

namespace duckchess::copies {
namespace {

/// Each is dropped together with the next word.
constexpr auto flags_with_a_value =
    std::to_array<std::string_view>({"-o", "-MF", "-MJ", "-MQ", "-MT", "-aux-info", "-dumpbase", "-dumpdir",
                                     "--serialize-diagnostics", "-serialize-diagnostics"});

/// A flag that begins with one of these is dropped.
constexpr auto dropped_flags = std::to_array<std::string_view>({
    // These write a file while compiling.
    "-M",
    "-Wp,-M",
    "-Wa,-a",
    "-save-temps",
    "--save-temps",
    "-save-stats",
    "-ftime-trace",
    "-fdump-",
    "-fopt-info",
    "-foptimization-record-",
    "-fsave-optimization-record",
    "-fproc-stat-report",
    "-fdiagnostics-format=",
    "-fdiagnostics-add-output=",
    "-fdiagnostics-set-output=",
    "-gsplit-dwarf",
    // With these, running the copy would add to the owner's profile.
    "--coverage",
    "-coverage",
    "-ftest-coverage",
    "-fprofile-arcs",
    "-fprofile-note=",
    "-fprofile-generate",
    "-fprofile-instr-generate",
    "-fcs-profile-generate",
    "-fcoverage-mapping",
    "-fcoverage-mcdc",
    // These need link-time optimisation.
    "-fwhole-program-vtables",
    "-fvirtual-function-elimination",
    // CMake gives these to every C++20 source, in case it uses a module.
    "-fmodules-ts",
    "-fmodule-mapper=",
    "-fdeps-",
});

bool names_a_module_map(std::string_view word) { return word.ends_with(".modmap"); }

/// The owner's precompiled header was made without our flags, so its text is included instead.
Words without_precompiled_header(Words words) {
  const auto named = std::ranges::search(words, Words{"-Xclang", "-include-pch", "-Xclang"});
  if (!named.empty()) words.erase(named.begin(), named.end() + 1);
  // A compiler also looks for one beside the first file that is included, and only there.
  const auto first_include = std::ranges::find(words, "-include");
  if (first_include != words.end() && *(first_include - 1) != "-Xclang")
    words.insert(first_include, {"-include", "/dev/null"});
  return words;
}

}  // namespace

bool uses_modules(const Invocation& compile) {
  const auto word = std::ranges::find_if(compile.words, names_a_module_map);
  if (word == compile.words.end()) return false;
  // It is "@FILE" for clang, and "-fmodule-mapper=FILE" for g++, whose file always has a line for its root.
  const std::string map = read_file(compile.folder / word->substr(word->find_first_of("@=") + 1));
  for (std::string_view rest = map; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!line.empty() && !line.starts_with("$root")) return true;
  }
  return false;
}

Words without_outputs(const Words& words) {
  Words kept;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto begins_it = [&](std::string_view flag) { return word.starts_with(flag); };
    if (word.starts_with("-X") && i + 1 < words.size()) {  // The next word is another tool's.
      append(kept, {word, words[++i]});
    } else if (std::ranges::count(flags_with_a_value, word) > 0) {
      ++i;
    } else if (std::ranges::none_of(dropped_flags, begins_it) && !names_a_module_map(word)) {
      kept.push_back(word);
    }
  }
  return kept;
}

Invocation compile_for_copy(const Compilation& compilation, const CopyKind& kind, const fs::path& object,
                            const fs::path& depfile) {
  Invocation compile = compilation.invocation;
  compile.words = without_precompiled_header(without_outputs(compile.words));
  append(compile.words, kind.flags_for(compilation.by_clang));
  append(compile.words, {"-fno-lto", "-MD", "-MT", "object", "-MF", depfile, "-o", object});
  return compile;
}

std::vector<std::string> files_in_depfile(std::string_view text) {
  text.remove_prefix(text.find(':') + 1);
  std::vector<std::string> files(1);
  while (!text.empty()) {
    const bool is_escaped = text.starts_with("\\ ") || text.starts_with("\\#") || text.starts_with("$$");
    if (is_escaped || text.starts_with("\\\n")) text.remove_prefix(1);
    if (!is_escaped && (text[0] == ' ' || text[0] == '\n')) {
      files.emplace_back();
    } else {
      files.back() += text[0];
    }
    text.remove_prefix(1);
  }
  std::erase(files, "");
  return files;
}

}  // namespace duckchess::copies
