#include "languages.hpp"

#include <algorithm>

#include "support/text/unicode.hpp"

namespace duckchess {

/// A new language also needs a right solution in tests/solutions and tests/long/test_languages.py, its
/// package in scripts/test, and a row in docs/checking.md.
std::span<const SourceLanguage> languages() {
  using enum SourceLanguage::Family;
  constexpr const char* above_lib = "^(/.*)/(lib|lib64|bin)/";
  constexpr const char* whole_line = "^(/.*)";
  static const Words headers{".h", ".hh", ".hpp", ".hxx", ".inc"};
  // clang-format off
  static const std::vector<SourceLanguage> all{
      {.name = "C++", .family = c, .extensions = {".cpp", ".cc", ".cxx", ".c++"}, .modules = headers,
       .tool = "g++", .package = "g++", .question = {"-print-file-name=include"}, .home = above_lib,
       .standards = {{"-std=c++14"}, {"-std=c++17"}, {"-std=c++20"}, {"-std=c++2b"}, {"-std=c++11"}, {"-std=c++98"}},
       .build = {"-x", "c++", "{source}", "-x", "none", "-o", "{output}", "-lm"}},
      {.name = "C", .family = c, .extensions = {".c"}, .modules = headers,
       .tool = "gcc", .package = "gcc", .question = {"-print-file-name=include"}, .home = above_lib,
       .standards = {{"-std=c99"}},
       .build = {"-x", "c", "{source}", "-x", "none", "-o", "{output}", "-lm"}},
      {.name = "Python", .family = python, .extensions = {".py"}, .modules = {".py"},
       .tool = "python3", .package = "python3",
       .question = {"-I", "-c", "import sys; print(sys.prefix); print(sys.base_prefix)"}, .home = whole_line},
      {.name = "Java", .family = java, .extensions = {".java"}, .modules = {".java"},
       .tool = "javac", .package = "default-jdk-headless",
       .question = {"-J-XshowSettings:properties", "-version"}, .home = "java\\.home = (.*)",
       .build = {"-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn", "-proc:none",
                 "-sourcepath", "{beside}", "-d", "{folder}", "{source}"},
       .run = {"java", "-Xss64m", "-Xmx{memory}m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
               "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp", "{folder}", "{class}"},
       .reserved_megabytes = 4096},
      {.name = "Rust", .family = compiled, .extensions = {".rs"}, .modules = {".rs"},
       .tool = "rustc", .package = "rustc-web", .question = {"--print", "sysroot"}, .home = whole_line,
       .standards = {{"--edition=2024"}},
       .build = {"-O", "-Awarnings", "--crate-name=solution", "-o", "{output}", "{source}"}},
      {.name = "Pascal", .family = compiled, .extensions = {".pas", ".pp", ".dpr"}, .modules = {".pas", ".pp", ".inc"},
       .tool = "fpc", .package = "fp-compiler", .question = {"-PB"}, .home = above_lib,
       .build = {"-O2", "-l-", "-v0", "-dONLINE_JUDGE", "-FE{folder}", "-o{output}", "{source}"},
       .copy_as = "source.pas"},
      {.name = "Go", .family = compiled, .extensions = {".go"}, .modules = {},
       .tool = "go", .package = "golang-go", .question = {"env", "GOROOT"}, .home = whole_line,
       .build = {"build", "-o", "{output}", "{source}"},
       .copy_as = "source.go",
       .fills_its_cache = R"(package main; import (_ "bufio"; _ "fmt"; _ "log"; _ "os"; _ "strings"); func main() {})",
       .reserved_megabytes = 2048},
  };
  // clang-format on
  return all;
}

std::string extension_of_source(const fs::path& path) {
  const fs::path name = lower_case(path.extension()) == ".txt" ? path.stem() : path.filename();
  return name.extension() == ".C" ? ".cpp" : lower_case(name.extension());  // An old custom.
}

const SourceLanguage* language_of(const fs::path& path) {
  for (const SourceLanguage& language : languages()) {
    if (std::ranges::count(language.extensions, extension_of_source(path)) > 0) return &language;
  }
  return nullptr;
}

bool is_source(const fs::path& path) {
  return language_of(path) != nullptr ||
         std::ranges::any_of(languages(), [&](const SourceLanguage& language) {
           return std::ranges::count(language.modules, extension_of_source(path)) > 0;
         });
}

}  // namespace duckchess
