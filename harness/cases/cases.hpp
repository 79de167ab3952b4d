// Saved games: NAME.in, NAME.ans and, for a game with its own start, NAME.fen.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "duckchess/game.hpp"
#include "system/listing.hpp"

namespace duckchess {

struct Case {
  Game game;
  std::optional<std::vector<Answer>> answers{};  ///< From NAME.ans, if there is one.
};

/// Reads the commands from `path` and the rest from the files beside it. Throws InputError.
Case load_case(const fs::path& path);

/// The games below a folder, shortest first.
std::vector<Game> load_games(const fs::path& folder);

/// Whether the file holds a fuzzer's bytes and not the contest's text: by its name, or else its content.
bool is_reproducer(const fs::path& path);

/// The files given, and the saved games and reproducers below the folders given. A folder with neither is
/// taken for a fuzzer's corpus, and gives its inputs. NAME.ans and NAME.fen stand for NAME.in. Throws
/// InputError if a path is missing, or there is nothing at all.
std::vector<fs::path> find_cases(std::span<const std::string> paths);

/// Saves a case as `name`, or as `name-2` and so on if a different case has that name, and returns the path
/// of its .in file. Saving it again changes nothing. The .in file comes last, so a case is there whole or not
/// at all, whenever the process is killed. Without answers of its own the case gets the reference's.
fs::path save_case(const fs::path& folder, const std::string& name, const Case& saved);

/// Saves a case under exactly this name. Returns false, and changes nothing, if a different case has it.
bool save_case_as(const fs::path& folder, const std::string& name, const Case& saved);

/// Whether a fuzzer, or save_bytes() with no prefix, would give a file this name.
bool named_by_hash(const fs::path& path);

/// Saves a fuzzer's bytes under a name made of `prefix` and their hash.
fs::path save_bytes(const fs::path& folder, std::string_view prefix, std::string_view bytes);

/// "wrong-answer-check" from "wrong answer (check)".
std::string slug(std::string_view words);

}  // namespace duckchess
