#pragma once

#include <string>

#include "support/system/files.hpp"

namespace duckchess {

/// Where a harness finds its other parts.
struct Installation {
  std::string name;     ///< "duckchess", or what duckchess_add_harness() was told.
  std::string command;  ///< How to call it again.
  fs::path parts;       ///< Holds NAME-engine, NAME-debug and the fuzz targets.
  fs::path data;        ///< Holds the folders corpus and suite.
  std::string version{};
  std::string commit{};                ///< Of the project that the engine was built in, if that is in git.
  std::vector<std::string> corpora{};  ///< The harness's CORPUS folders.
  std::vector<std::string> known{};    ///< Its KNOWN folders.
  /// If set, the counting copy takes the place of the zeroed one, and keeps its counts in this folder.
  fs::path line_counts{};

  bool counts_lines() const { return !line_counts.empty(); }

  /// NAME-engine, for "engine".
  fs::path part(const std::string& suffix) const { return parts / (name + "-" + suffix); }
  /// Holds what a user never names: the engine's copies, and their libraries.
  fs::path copies() const { return parts / "duckchess-copies" / name; }
};

}  // namespace duckchess
