// Finds saved games by the names that people give them: 1.in with 1.ans or 1.out, input1.txt with
// output1.txt, input/1.txt with output/1.txt, and all of these in any letter case.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/system/listing.hpp"

namespace duckchess {

/// The files of one saved game, or one input of a fuzzer. A path is empty where there is no such file.
struct CaseFiles {
  fs::path input;
  fs::path answers{};
  fs::path start{};
};

/// Every file that was found is in exactly one of these.
struct FoundCases {
  std::vector<CaseFiles> cases;
  std::vector<fs::path> corpus;    ///< A fuzzer's inputs that lie beside saved games.
  std::vector<fs::path> unpaired;  ///< Answers, or a start, with no input.
  std::vector<fs::path> others;
  std::vector<Unreadable> unreadable;
  std::vector<fs::path> hidden;  ///< Hidden folders and files that hold a case. They are left out.
};

/// The files given, and the saved games and reproducers below the folders given. A folder with neither is
/// taken for a fuzzer's corpus, and gives its inputs. Answers or a start stand for their input. Throws
/// InputError if a path is missing.
FoundCases find_cases(std::span<const std::string> paths);

/// The same, but it also throws InputError if there is no case, and nothing unreadable that might hold one.
FoundCases find_some_cases(std::span<const std::string> paths);

bool is_script(const fs::path& path);
/// A game that was saved beside its script is the same case, and only the script says how it failed.
std::optional<fs::path> script_beside(const fs::path& game);

/// Notes the files that a subcommand found and had no use for.
std::vector<Note> notes_on_unused(const std::vector<fs::path>& files,
                                  const std::vector<fs::path>& raw_inputs = {},
                                  const std::vector<fs::path>& hidden = {});

/// Whether the file holds a fuzzer's bytes and not the contest's text: by its name, or else its content.
bool is_reproducer(const fs::path& path);

/// Whether it is named as libFuzzer or AFL++ names an input or a reproducer.
bool named_by_a_fuzzer(const fs::path& path);

/// Whether a fuzzer, or save_bytes() with no prefix, would give a file this name.
bool named_by_hash(const fs::path& path);

}  // namespace duckchess
