#pragma once

#include "engine_under_test.hpp"
#include "targets.hpp"

namespace duckchess {

/// An engine that duckchess_add_harness() has built with our server, and its instrumented copies.
class EmbeddedEngine final : public EngineUnderTest {
 public:
  struct Options {
    std::string implementation{};  ///< As --impl names one. With none, all are tested.
    bool valgrind = false;
    EngineLimits::Chosen limits{};
  };

  /// Starts it, to hear what it holds. It refers to the installation.
  EmbeddedEngine(const Installation& installation, Options options);

  std::vector<Variant> variants() const override;
  std::vector<Note> take_notes() override;

 private:
  class ThroughMailbox;

  std::unique_ptr<Conversation> converse(const RunSettings& settings) override;
  std::vector<std::string> flags(const std::string& subcommand, const Failure& failure) const override;
  void find_what_it_holds();

  const Installation& installation_;
  Options options_;
  std::atomic<bool> starts_threads_ = false;
};

}  // namespace duckchess
