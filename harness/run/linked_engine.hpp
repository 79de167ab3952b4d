#pragma once

#include "run/os/coprocess.hpp"
#include "targets.hpp"
#include "under_test.hpp"

namespace duckchess {

/// The implementations that are linked into this command. They are only ever called in a copy of this
/// process, or in a fuzz target, where the same code is built under the sanitizers.
class LinkedEngine final : public UnderTest {
 public:
  struct Options {
    bool valgrind = false;
    std::optional<double> patience{};
  };

  /// It refers to the installation.
  LinkedEngine(const Installation& installation, std::vector<Subject> subjects, const Options& options);

  std::unique_ptr<Process> start(const RunSettings& settings) override;
  std::vector<std::string> command_line(std::vector<std::string> words,
                                        const Failure& failure) const override;
  std::vector<Note> take_notes() override;

 private:
  class Server;

  const Installation& installation_;
  std::vector<Subject> subjects_;
  double start_seconds_ = 0;  // To make the first object.
  bool ran_sanitized_ = false;
};

/// Listens to a process that shows its activity in the channel, until it waits. It refers to the channel.
Coprocess::Listener activity_listener(const Channel& channel, double patience);

}  // namespace duckchess
