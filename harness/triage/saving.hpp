#pragma once

#include "report/bug.hpp"
#include "support/system/files.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// With its files in that folder, unless no folder is named, and with the lines that run them. The failures
/// that are grouped under it go to a folder of its name. Where something cannot be saved a note says why, and
/// the report then prints it whole.
Bug save(Bug bug, const UnderTest& tested, const fs::path& out);

/// For a case that is in that file already.
Bug saved_as(Bug bug, const UnderTest& tested, const fs::path& file);

}  // namespace duckchess
