// What the command and an engine's executable agree on. Both come from one build of duckchess, so none of it
// is a format that has to last.
#pragma once

#include "adapter/requests/activity.hpp"
#include "support/io/descriptor.hpp"
#include "support/io/shared_memory.hpp"

namespace duckchess {

/// If it is set, the process only leaks some memory, to find out whether that is noticed.
inline constexpr const char* leak_variable = "DUCKCHESS_ONLY_LEAK";

/// A Subject, as the job `describe` writes it.
struct SubjectDescription {
  std::string name;
  std::vector<std::string> members;
  std::vector<std::string> actions{};
  int hash_bits = 64;
};

inline auto fields_of(SubjectDescription& subject) {
  return std::tie(subject.name, subject.members, subject.actions, subject.hash_bits);
}

/// Memory that both share. Replies go there, where no crash can lose one.
class Mailbox {
 public:
  struct Head {
    Activity activity;
    std::atomic<bool> waiting;  ///< Whether the room is full or the script is done, and the command may read.
    bool has_started_threads;
    std::size_t used;  ///< Of the room.
  };

  Mailbox() : memory_(std::size_t{256} << 10) {}
  explicit Mailbox(const std::string& path) : memory_(path) {}

  Head* operator->() const { return reinterpret_cast<Head*>(memory_.data()); }
  std::span<char> room() const { return {memory_.data() + sizeof(Head), memory_.size() - sizeof(Head)}; }
  std::string path() const { return memory_.path(); }

 private:
  SharedMemory memory_;
};

}  // namespace duckchess
