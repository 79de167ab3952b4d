#include "script_recorder.hpp"

namespace duckchess {

void ScriptRecorder::add(Request request, const std::optional<Position>& start) {
  // A part is 5 to 10 MB. All that a game of the contest's length is asked fits in one.
  constexpr std::size_t part_size = 250'000;
  const bool begins_a_game = request.ask == Ask::position;
  // Only a long game is cut in two, so a short one with a deep count is always whole.
  const bool is_full = requests_ >= part_size && (begins_a_game || part_.back().requests.size() >= part_size);
  if (take_ && is_full) {
    if (!take_(part_, false)) throw Stopped{};
    part_.clear();
    requests_ = 0;
  }
  if (begins_a_game || part_.empty()) part_.push_back({start, {}});
  part_.back().requests.push_back(request);
  ++requests_;
}

}  // namespace duckchess
