#include "linking.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "compiling.hpp"

namespace duckchess::copies {
namespace {

Words split_at(char separator, const std::string& text) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// Each of the linker's own words stands alone, however it was passed.
std::vector<LinkWord> separated(const Words& words) {
  std::vector<LinkWord> each;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-Xlinker" && i + 1 < words.size()) {
      each.push_back({words[++i], true});
    } else if (words[i].starts_with("-Wl,")) {
      for (const std::string& part : split_at(',', words[i].substr(4))) each.push_back({part, true});
    } else if ((words[i] == "-L" || words[i] == "-l" || words[i] == "-z") && i + 1 < words.size()) {
      each.push_back({words[i] + words[i + 1], words[i] == "-z"});
      ++i;
    } else {
      each.push_back({words[i]});
    }
  }
  return each;
}

/// The linker takes an option with one dash or two, and its value after "=" or as the next word. If the word
/// at `at` is that option, this gives the value, and moves `at` to the last word that it takes up.
std::optional<std::string> take_option(const std::vector<LinkWord>& words, std::size_t& at,
                                       std::string_view name) {
  std::string_view text = words[at].text;
  if (!words[at].for_linker || !text.starts_with('-')) return std::nullopt;
  text.remove_prefix(text.starts_with("--") ? 2 : 1);
  if (text == name && at + 1 < words.size()) return words[++at].text;
  if (text.starts_with(std::string(name) + '=')) return std::string(text.substr(name.size() + 1));
  return std::nullopt;
}

fs::path without_origin(std::string folder, const fs::path& origin) {
  for (const std::string_view mark : {"$ORIGIN", "${ORIGIN}"}) {
    if (folder.starts_with(mark)) folder.replace(0, mark.size(), origin);
  }
  return fs::weakly_canonical(folder);
}

/// What the linker finds for -lNAME or -l:FILE in these folders, if anything.
fs::path library_named(const std::string& name, const std::vector<fs::path>& folders) {
  Words files{"lib" + name + ".so", "lib" + name + ".a"};
  if (name.starts_with(':')) files = {name.substr(1)};
  for (const fs::path& folder : folders) {
    for (const std::string& file : files) {
      if (fs::exists(folder / file)) return folder / file;
    }
  }
  return {};
}

void find_inputs(Link& link) {
  const fs::path& folder = link.invocation.folder;
  std::vector<fs::path> searched;
  for (const LinkWord& word : link.words) {
    if (word.text.starts_with("-L")) searched.push_back(folder / word.text.substr(2));
  }
  for (LinkWord& word : link.words) {
    fs::path file = folder / word.text;
    if (word.text.starts_with("-l")) {
      file = library_named(word.text.substr(2), searched);
      if (file.empty()) link.by_name.push_back(word.text);
    }
    const bool holds_code = file.extension() == ".o" || file.extension() == ".a" || is_shared_library(file);
    if (holds_code && fs::is_regular_file(file)) word.input = fs::canonical(file);
  }
}

bool is_unfit_flag(const LinkWord& word) {
  constexpr auto of_compiler = std::to_array<std::string_view>(
      {"-static", "--static", "-static-pie", "-static-libgcc", "-static-libstdc++", "-pie", "-s"});
  constexpr auto of_linker = std::to_array<std::string_view>(
      {"-static", "-pie", "-s", "-S", "--strip-all", "-strip-all", "--strip-debug", "-strip-debug", "-zdefs",
       "--no-undefined", "-no-undefined", "--fatal-warnings", "--save-temps"});
  if (word.for_linker) return std::ranges::count(of_linker, word.text) > 0;
  return std::ranges::count(of_compiler, word.text) > 0;
}

/// If the word at `at` is such an option, this moves `at` to its value.
bool skip_unfit_option(const std::vector<LinkWord>& words, std::size_t& at) {
  constexpr auto options = std::to_array<std::string_view>(
      {// These name a file to write.
       "Map", "dependency-file", "out-implib", "print-symbol-counts", "print-archive-stats", "why-extract",
       "reproduce", "time-trace-file", "thinlto-cache-dir", "lto-obj-path", "opt-remarks-filename",
       // The first would hide the sanitizers' runtime from a library, and the second merges functions.
       "exclude-libs", "icf"});
  std::size_t end = at;
  const auto is_it = [&](std::string_view name) { return take_option(words, end, name).has_value(); };
  if (!std::ranges::any_of(options, is_it) && take_option(words, end, "z") != "defs") return false;
  at = end;
  return true;
}

}  // namespace

std::vector<fs::path> Link::inputs() const {
  std::vector<fs::path> files;
  for (const LinkWord& word : words) {
    if (!word.input.empty()) files.push_back(word.input);
  }
  return files;
}

Link parse_link(const Invocation& invocation) {
  Link link{invocation, output_of(invocation)};
  link.loaded_as = link.output.filename();
  const std::vector<LinkWord> words = separated(invocation.words);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].text == "-o") {
      ++i;
    } else if (const std::optional<std::string> soname = take_option(words, i, "soname")) {
      link.loaded_as = fs::path(*soname).filename();
    } else if (const std::optional<std::string> folders = take_option(words, i, "rpath")) {
      for (const std::string& folder : split_at(':', *folders)) {
        if (!folder.empty()) link.run_paths.push_back(without_origin(folder, link.output.parent_path()));
      }
    } else {
      link.words.push_back(words[i]);
    }
  }
  find_inputs(link);
  return link;
}

bool is_shared_library(const fs::path& file) {
  return file.extension() == ".so" || file.filename().string().find(".so.") != std::string::npos;
}

bool is_beyond_the_test(const std::string& name) {
  static const RE2 runtime(
      R"(^(lib|-l)(c|m|mvec|dl|rt|util|pthread|resolv|atomic|gcc|gcc_s|unwind|(std)?c\+\+(fs|abi)?)(\.|$))"
      R"(|^libduckchess_|^duckchess-empty\.)",
      RE2::Latin1);
  return RE2::PartialMatch(name, runtime);
}

std::vector<LinkWord> fit_for_a_copy(const std::vector<LinkWord>& words) {
  std::vector<LinkWord> kept;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!is_unfit_flag(words[i]) && !skip_unfit_option(words, i)) kept.push_back(words[i]);
  }
  return kept;
}

Words spelt_out(const std::vector<LinkWord>& words) {
  Words spelt;
  for (const LinkWord& word : words) {
    if (word.for_linker) spelt.emplace_back("-Xlinker");
    spelt.push_back(word.text);
  }
  return spelt;
}

Words run_path_flags(const std::vector<fs::path>& folders) {
  Words flags{"-Xlinker", "--disable-new-dtags"};
  for (const fs::path& folder : folders)
    append(flags, {"-Xlinker", "-rpath", "-Xlinker", "$ORIGIN" / folder});  // An absolute one stays as it is.
  return flags;
}

Words plugin_flags(const fs::path& library) {
  return {"-Wl,--wrap=dlopen,--undefined=__wrap_dlopen,--export-dynamic-symbol=__wrap_dlopen", library};
}

}  // namespace duckchess::copies
