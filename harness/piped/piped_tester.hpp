// Tests games on a piped engine, and takes its failures down the one road to a report.
#pragma once

#include "cases/cases.hpp"
#include "os/installation.hpp"
#include "tested/piped_engine.hpp"
#include "triage/triage.hpp"

namespace duckchess {

class PipedTester {
 public:
  PipedTester(const Installation& installation, const EngineProgram& program, Material material)
      : installation_(installation), program_(program), material_(material), engine_(program) {}

  /// Plays the case in a new process, and then once more after another game.
  std::optional<Finding> test(const Case& saved, const Rigour& rigour = for_saved_cases);
  Bug triage_finding(const Finding& finding, const TriageOptions& options);
  /// Saves a failure that a new process does not repeat, as it is.
  Bug keep_unrepeated(const Finding& finding, const fs::path& out);

 private:
  /// What a process has been through before the game.
  enum class Past : std::uint8_t { anything, nothing, another_game };

  Run run(const Game& game, const Rigour& rigour, Past past, std::optional<double> patience = {});
  Tester tester(Past past);

  const Installation& installation_;
  const EngineProgram& program_;
  Material material_;
  PipedEngine engine_;
};

}  // namespace duckchess
