// Saved games: NAME.in, NAME.ans and, for a game with its own start, NAME.fen. Saved scripts: NAME.requests.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/script/script.hpp"
#include "discovery.hpp"
#include "duckchess/game.hpp"

namespace duckchess {

struct SavedGame {
  Game game;
  std::optional<std::vector<Answer>> answers{};  ///< From NAME.ans, if there is one.
};

/// Throws InputError, or std::system_error if a file cannot be read or is past its limit.
SavedGame load_case(const CaseFiles& files);

Script load_script(const fs::path& path);

struct SavedScript {
  Heading heading;
  Script script;  ///< Empty if the time ran out.
};
SavedScript load_headed_script(const fs::path& path, const OutOfTime& out_of_time = {});

inline constexpr std::size_t largest_raw_input = std::size_t{1} << 20;
/// A fuzzer's input.
std::string load_bytes(const fs::path& path);

/// The suite in an installation's data, broadest game first. Throws InputError unless it is all there.
std::vector<Game> load_suite(const fs::path& data);
std::vector<CaseFiles> suite_files(const fs::path& data);

/// The games below a folder, in order of path. Empty if there is no such folder.
std::vector<Game> load_games(const fs::path& folder);

/// Those that are contest-legal and short enough to read, shortest first.
std::vector<Game> load_short_games(const fs::path& folder);

/// Saves a case as `name`, or as `name-2` and so on if a different case has that name, and returns the path
/// of its .in file. Saving it again changes nothing. The .in file comes last, so a case is there whole or not
/// at all, whenever the process is killed. Without answers of its own the case gets the reference's.
fs::path save_case(const fs::path& folder, const std::string& name, const SavedGame& saved);

/// The same for the text of a script, and for its game under the same name, if it has one. Returns the path
/// of the script.
fs::path save_script(const fs::path& folder, const std::string& name, std::string_view text,
                     const std::optional<SavedGame>& game = {});

/// Returns false, and changes nothing, if something else has that name.
bool create_or_find(const fs::path& path, std::string_view bytes);

/// Saves a case under exactly this name, in a folder that the caller has locked. Returns false, and changes
/// nothing, if a different case has it.
bool save_case_as(const fs::path& folder, const std::string& name, const SavedGame& saved);

/// A file name that stands for these bytes.
std::string hash_name(std::string_view bytes);

/// Saves a fuzzer's bytes under a name made of `prefix` and their hash.
fs::path save_bytes(const fs::path& folder, std::string_view prefix, std::string_view bytes);

/// "wrong-answer-check" from "wrong answer (check)". Letters beyond ASCII are kept.
std::string slug(std::string_view words);

}  // namespace duckchess
