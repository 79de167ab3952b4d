// Objects and their bytes. All paths share one memory, and a store changes it only where its path is taken.
#pragma once

#include "words.hpp"

namespace duckchess::proof {

class Memory {
 public:
  explicit Memory(Gates& gates) : gates_(gates) {}

  enum class Storage : std::uint8_t { variable, heap };

  /// Gives the address of a new object, whose bytes may be anything. No two objects are near each other.
  std::uint64_t allocate(std::size_t size, Storage storage, bool is_static);
  /// Whether it lasts as long as the program.
  bool is_static(std::uint64_t address) const { return objects_[address >> 32].is_static; }
  /// Whether `new` gave that very address, for so many bytes if they are stated, and it is not yet released.
  bool may_release(std::uint64_t address, std::optional<std::size_t> size) const;
  void release(std::uint64_t address) { objects_[address >> 32] = {}; }
  /// The address so many elements further on, if that is in the same object or at its end.
  std::optional<std::uint64_t> moved(std::uint64_t address, std::int64_t elements,
                                     std::uint64_t stride) const;
  /// A local variable comes into scope on some paths, and may hold anything there.
  void begin_life(std::uint64_t address, Bit when);
  bool allows(std::uint64_t address, std::size_t size) const;

  // These take addresses that are allowed.
  Bytes load(const Cases& addresses, std::size_t size);
  void store(const Cases& addresses, const Bytes& bytes, Bit when);

 private:
  struct Object {
    Bytes bytes{};  // One that has not been set has no width.
    Storage storage = Storage::variable;
    bool is_static = false;
    std::optional<Bit> lives{};  // If it has come into scope just once, on which paths. No others can see it.
    bool has_lived = false;
  };

  Word& slot_at(std::uint64_t address);
  const Word& byte_at(std::uint64_t address);
  Word load_byte(const Cases& addresses, std::size_t offset);
  Bytes at_one_address(Bytes bytes, const Cases& addresses, Bit here);

  Gates& gates_;
  Words words_{gates_};
  std::vector<Object> objects_{{}};  // The first stands for null.
};

}  // namespace duckchess::proof
