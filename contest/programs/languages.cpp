#include "languages.hpp"

#include <algorithm>

#include "run/os/listing.hpp"

namespace duckchess {

std::span<const SourceLanguage> languages() {
  using enum SourceLanguage::Family;
  // clang-format off
  static const std::vector<SourceLanguage> all{
      {"C++", c, {".cpp", ".cc", ".cxx", ".c++"}, {"g++", "clang++", "clang++-19"}, "g++",
       {{"-std=c++14", "-fno-asm"}, {"-std=c++17", "-fno-asm"}, {"-std=c++20", "-fno-asm"}, {"-std=gnu++17"},
        {"-std=gnu++98"}, {"-std=gnu++2b"}},
       {"-x", "c++", "{source}", "-x", "none", "-o", "{output}", "-lm"}},
      {"C", c, {".c"}, {"gcc", "clang", "clang-19"}, "gcc",
       {{"-std=c99", "-fno-asm"}, {"-std=gnu17"}, {"-std=gnu89"}, {"-std=gnu2x"}},
       {"-x", "c", "{source}", "-x", "none", "-o", "{output}", "-lm"}},
      {"Python", python, {".py"}, {"python3", "pypy3", "python"}, "python3"},
      {"Java", java, {".java"}, {"javac"}, "default-jdk-headless",
       {{}},
       {"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-d", "{folder}", "{source}"},
       {"java", "-Xss64m", "-Xmx{memory}m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-DONLINE_JUDGE=true",
        "-cp", "{folder}", "{class}"}},
      {"Rust", compiled, {".rs"}, {"rustc"}, "rustc",
       {{"--edition=2021"}, {"--edition=2015"}, {"--edition=2024"}},
       {"-O", "-Awarnings", "--crate-name=solution", "-o", "{output}", "{source}"}},
      {"Pascal", compiled, {".pas", ".pp", ".dpr"}, {"fpc"}, "fp-compiler",
       {{}, {"-Mobjfpc"}, {"-Mdelphi"}},
       {"-O2", "-l-", "-v0", "-dONLINE_JUDGE", "-FE{folder}", "-o{output}", "{source}"}, {"{output}"}, "source.pas"},
      {"Go", compiled, {".go"}, {"go"}, "golang-go",
       {{"build"}},
       {"-o", "{output}", "{source}"}, {"{output}"}, "source.go"},
  };
  // clang-format on
  return all;
}

const SourceLanguage* language_of(const fs::path& path) {
  // Notepad and some upload forms add ".txt" to a name. By an old custom, ".C" is C++.
  const fs::path name = lower_case(path.extension()) == ".txt" ? path.stem() : path.filename();
  const std::string extension = name.extension() == ".C" ? ".cpp" : lower_case(name.extension());
  for (const SourceLanguage& language : languages()) {
    if (std::ranges::count(language.extensions, extension) > 0) return &language;
  }
  return nullptr;
}

}  // namespace duckchess
