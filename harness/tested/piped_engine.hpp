// An engine in another process, which speaks the protocol of docs/other-engines.md.
#pragma once

#include <memory>

#include "compare/script.hpp"
#include "os/coprocess.hpp"
#include "programs/program.hpp"

namespace duckchess {

/// How to start it, and what it knows.
struct EngineProgram {
  std::string command;  ///< As the user gave it.
  Launch launch{};
  double patience = 5;  ///< The seconds that it may take over one reply.
  KnownRequests known{};
  std::vector<Note> notes{};
  std::shared_ptr<Supervisor> workshop{};  ///< Holds it, if it was built from source.
};

/// Builds the engine if it is a source file, starts it, and asks what it knows. Throws std::runtime_error if
/// it cannot be tested. Call it while this process has one thread.
EngineProgram meet_engine(const std::string& command, const ProgramOptions& options);

/// One process at a time, started when it is needed and again after it has gone wrong. Use it on one thread.
class PipedEngine {
 public:
  explicit PipedEngine(const EngineProgram& program) : program_(program) {}

  /// The next request goes to a new process.
  void stop() { process_.reset(); }

  /// Sends all the requests ahead. If that ends in a crash or a hang, they are sent again one at a time,
  /// because an engine's last replies may die in its buffer. A run that the deadline cuts short has no
  /// failure.
  Script::Outcome run(const Script& script, const Deadline& deadline = {});
  Script::Outcome run_one_at_a_time(const Script& script, double patience, const Deadline& deadline = {});

  /// Adds the replies to `replies`. Returns how the process ended, if it did not give them all.
  std::optional<Exit> ask(std::string_view requests, std::string& replies, double patience,
                          const Deadline& deadline = {});

 private:
  Script::Outcome judge(const Script& script, std::string_view replies, const std::optional<Exit>& exit,
                        double patience);

  const EngineProgram& program_;
  std::optional<Coprocess> process_;
};

}  // namespace duckchess
