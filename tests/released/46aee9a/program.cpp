// Uses what commit 46aee9a added to the installed headers.
#include <algorithm>
#include <duckchess/engine.hpp>
#include <duckchess/implementation.hpp>
#include <duckchess/reference.hpp>
#include <string_view>

using namespace duckchess;

namespace {

/// A Player written by hand, which knows of no later member.
class ByHand final : public Player {
 public:
  std::unique_ptr<Player> clone() const override { return std::make_unique<ByHand>(*this); }
  Answer play(Command command) override { return game_.play(command); }
  std::vector<Answer> play_all(std::span<const Command> commands) override {
    std::vector<Answer> answers(commands.size());
    std::ranges::transform(commands, answers.begin(), [&](Command command) { return play(command); });
    return answers;
  }
  std::vector<Command> moves() const override { return game_.moves(); }
  Position position() const override { return game_.position(); }
  bool consistent() const override { return true; }
  std::uint64_t perft(int depth) const override { return Engine(position()).perft(depth); }
  std::vector<OptionalMember> optional_members() const override {
    return {{"perft", "std::uint64_t perft(int) const", OptionalMember::State::tested}};
  }

 private:
  Reference game_;
};

struct NearMiss : Reference {
  using Reference::Reference;
  std::uint64_t perft(int depth) { return calls += depth; }
  int calls = 0;
};

bool perft_is(const Player& player, OptionalMember::State state) {
  return std::ranges::any_of(player.optional_members(), [&](const OptionalMember& member) {
    return std::string_view(member.name) == "perft" && member.state == state &&
           std::string_view(member.signature) == "std::uint64_t perft(int) const";
  });
}

}  // namespace

int main() {
  using enum OptionalMember::State;
  const bool kept = perft_is(*ByHand().clone(), tested) &&
                    perft_is(*make_subject<Engine>("").start({}), tested) &&
                    perft_is(*make_subject<Reference>("").start({}), absent) &&
                    perft_is(*make_subject<NearMiss>("").start({}), wrong_signature);
  return kept ? 0 : 1;
}
