// The last step of triage. Where something cannot be saved a note says why, and the report then prints it
// whole.
#pragma once

#include "support/system/files.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// The failures that are grouped under the bug go to a folder of its name.
void save_bug(Bug& bug, const UnderTest& tested, const fs::path& out);
/// For a case that is saved already.
void name_file(Bug& bug, const UnderTest& tested, const fs::path& file);
/// Saves the fuzzer's own input, as libFuzzer would name it.
void save_raw_input(Bug& bug, std::string_view bytes, const fs::path& out);
/// Saves what a crashed process wrote, if anything, under the file's name with ".log" for its extension.
void save_log(Bug& bug, const fs::path& beside);

}  // namespace duckchess
