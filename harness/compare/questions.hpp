// The questions that a game becomes. They follow from the game, the rigour and the abilities alone, so a fuzz
// target and a new process are asked exactly the same.
#pragma once

#include <memory>

#include "rigour.hpp"
#include "script_recorder.hpp"

namespace duckchess {

/// A script that may be too long to hold. It is then made again each time, a part at a time.
class Questions {
 public:
  /// It refers to the script, and gives it as one part.
  Questions(const Script& script) : whole_(&script) {}  // NOLINT(google-explicit-constructor)
  /// For a script that several builds are asked, one after another, for as long as they pass. The replies of
  /// the first are kept in `passed`.
  Questions(const Script& script, std::vector<Reply>& passed) : whole_(&script), passed_(&passed) {}

  /// What a saved game is asked: its commands alone, then with every question, and then after an untidy game.
  static Questions about_saved(Game game, const Abilities& abilities);

  /// Gives `take` each part in turn, until it returns false. If it takes them all, and the reference has
  /// broken an invariant on the way, this throws.
  void each_part(const TakePart& take) const;
  /// The whole script, which lasts as long as this does, or null if it is too long for one part.
  const Script* in_one_part() const;
  /// So many parts as one script.
  Script first_parts(std::size_t count) const;
  std::vector<Reply>* passed() const { return passed_; }

 private:
  using Make = std::function<void(const TakePart&)>;
  Questions(Make make, std::shared_ptr<const Script> kept) : make_(std::move(make)), kept_(std::move(kept)) {}

  const Script* whole_ = nullptr;
  std::vector<Reply>* passed_ = nullptr;
  Make make_;
  std::shared_ptr<const Script>
      kept_;  // Empty until they have been made, and have turned out to be one part.
};

/// What examine() asks of something with these abilities. Throws if the reference breaks an invariant.
Script questions_about(const Game& game, const Abilities& abilities, const Rigour& rigour);

/// It leaves behind what `position` may forget to reset: moved captains, a capture, a check, the turn and the
/// end. Every kind of request has a place in it.
Game untidy_game();

/// The script, with all that shows the state asked after each request that may change it. `place` is moved
/// with its request.
Script with_close_questions(const Script& script, const Abilities& abilities, Place& place);

}  // namespace duckchess
