// How the command talks to a fuzz target.
#pragma once

#include "compare/examine.hpp"
#include "compare/omissions.hpp"
#include "games/generate/encoding.hpp"
#include "games/rules/material.hpp"
#include "support/io/shared_memory.hpp"

namespace duckchess {

/// Tells a fuzz target where its Channel is. Without it, the target has been started by hand.
inline constexpr const char* channel_variable = "DUCKCHESS_CHANNEL";

/// Set to "contest", it does for a target or the properties what --material does for the command.
inline constexpr const char* material_variable = "DUCKCHESS_MATERIAL";
/// That, or else `usual`. Throws InputError if it has another value than "contest" or "any".
Material material_from_environment(std::string_view usual);
/// The same for a program that holds the adapter, and so knows the harness's MATERIAL.
Material material_from_environment();

struct TargetSettings {
  enum class Job : std::uint8_t {
    fuzz,
    measure,  ///< Only run the inputs that libFuzzer is given, and keep none.
  };

  Job job = Job::fuzz;
  bool thorough = false;
  Material material = Material::any;
  Omissions omissions{};
  double load_seconds = 1e9;  ///< What is left of the corpus after this long is skipped.
  double seconds = 1e9;       ///< Of fuzzing, after that.

  Rigour rigour() const { return thorough ? Rigour{} : for_fuzzing; }
};

/// What one run of a target has done.
struct TargetCounts {
  std::uint64_t replayed = 0;  ///< Inputs of the corpus.
  std::uint64_t skipped = 0;   ///< Those that there was no time for.
  std::uint64_t new_inputs = 0;
  std::uint64_t commands = 0;
  std::uint64_t new_ms = 0;  ///< The time spent on new inputs.
};

/// Memory that both share, and that outlives the other process however it dies.
class Channel {
 public:
  enum class State : std::uint8_t { working, finished, disagreed };

  struct Head {
    TargetSettings settings;
    Activity activity;
    std::atomic<State> state;
    TargetCounts counts;
    std::size_t used;  ///< Of the room.
  };

  Channel(const TargetSettings& settings, std::size_t room);
  explicit Channel(const std::string& path) : memory_(path) {}

  Head* operator->() const { return reinterpret_cast<Head*>(memory_.data()); }
  /// For the target's inputs.
  std::span<char> room() const { return {memory_.data() + sizeof(Head), memory_.size() - sizeof(Head)}; }
  std::string variable() const { return std::string(channel_variable) + "=" + memory_.path(); }

  /// Adds to a target's inputs. Returns false if there is no room.
  bool remember(std::string_view input) const;
  /// The latest first. A stray write may have damaged them.
  std::vector<std::string_view> inputs() const;

 private:
  SharedMemory memory_;
};

/// Room for the inputs of about ten seconds' fuzzing.
inline constexpr std::size_t room_for_inputs = std::size_t{64} << 20;

/// What a target has been asked, going by its inputs.
AskedScripts asked_scripts_of(std::vector<std::string_view> inputs, Opening opening,
                              const Abilities& abilities, const Rigour& rigour);

}  // namespace duckchess
