#include "memory.hpp"

#include <algorithm>
#include <utility>

namespace duckchess::proof {

std::uint64_t Memory::allocate(std::size_t size, Storage storage, bool is_static) {
  objects_.push_back({Bytes(size), storage, is_static});
  return (objects_.size() - 1) << 32;
}

bool Memory::may_release(std::uint64_t address, std::optional<std::size_t> size) const {
  if (!allows(address, 0) || (address & UINT32_MAX) != 0) return false;
  const Object& object = objects_[address >> 32];
  return object.storage == Storage::heap && (!size || *size == object.bytes.size());
}

std::optional<std::uint64_t> Memory::moved(std::uint64_t address, std::int64_t elements,
                                           std::uint64_t stride) const {
  std::int64_t distance = 0;
  if (__builtin_mul_overflow(elements, stride, &distance)) return std::nullopt;
  const std::uint64_t result = address + distance;
  if (result >> 32 != address >> 32 || !allows(result, 0)) return std::nullopt;
  return result;
}

void Memory::begin_life(std::uint64_t address, Bit when) {
  Object& object = objects_[address >> 32];
  object.lives = std::exchange(object.has_lived, true) ? std::nullopt : std::optional(when);
  for (Word& byte : object.bytes)
    byte = byte.width == 0 || when == yes ? Word{} : words_.choose(when, words_.any(8), byte);
}

bool Memory::allows(std::uint64_t address, std::size_t size) const {
  if (address >> 32 >= objects_.size()) return false;
  const std::size_t whole = objects_[address >> 32].bytes.size();
  return size <= whole && (address & UINT32_MAX) <= whole - size;
}

Word& Memory::slot_at(std::uint64_t address) { return objects_[address >> 32].bytes[address & UINT32_MAX]; }

const Word& Memory::byte_at(std::uint64_t address) {
  Word& byte = slot_at(address);
  if (byte.width == 0) byte = words_.any(8);
  return byte;
}

Word Memory::load_byte(const Cases& addresses, std::size_t offset) {
  if (addresses.size() == 1) return byte_at(addresses[0].value + offset);
  if (std::ranges::all_of(addresses,
                          [&](const Case& each) { return byte_at(each.value + offset).cases.has_value(); })) {
    Cases cases;
    for (const auto& [here, address] : addresses) {
      for (const auto& [when, value] : *byte_at(address + offset).cases)
        cases.push_back({gates_.both(here, when), value});
    }
    // An entry of a table keeps the conditions of its index, so that it goes together with the other bytes.
    return {8, {}, cases.size() == addresses.size() ? cases : words_.merged(cases)};
  }
  Bits result(8, no);
  for (const auto& [here, address] : addresses) {
    const Bits bits = words_.bits_of(byte_at(address + offset));
    for (unsigned i = 0; i < 8; ++i) result[i] = gates_.either(result[i], gates_.both(here, bits[i]));
  }
  return Word::of(result);
}

Bytes Memory::load(const Cases& addresses, std::size_t size) {
  Bytes bytes;
  while (bytes.size() < size) bytes.push_back(load_byte(addresses, bytes.size()));
  return bytes;
}

/// The bytes, given that `here` holds, and so no other address's condition. Then `sets[i] |= bit` is seen to
/// leave the other bits as they are.
Bytes Memory::at_one_address(Bytes bytes, const Cases& addresses, Bit here) {
  Replacements known(node_of(std::ranges::min(addresses, {}, &Case::when).when));
  for (const Case& each : addresses) known.set(each.when, each.when == here ? yes : no);
  for (Word& byte : bytes) {
    for (Bit& bit : byte.bits) bit = gates_.rebuilt(gates_, bit, known);
  }
  return bytes;
}

void Memory::store(const Cases& addresses, const Bytes& bytes, Bit when) {
  constexpr std::size_t few_addresses = 16;  // With more, at_one_address() costs more than it saves.
  const bool simplifies = addresses.size() > 1 && addresses.size() <= few_addresses;
  for (const auto& [here, address] : addresses) {
    const Bytes stored = simplifies ? at_one_address(bytes, addresses, here) : bytes;
    const Bit changes = when == objects_[address >> 32].lives ? here : gates_.both(when, here);
    for (std::size_t i = 0; i < stored.size(); ++i)
      slot_at(address + i) =
          changes == yes ? stored[i] : words_.choose(changes, stored[i], byte_at(address + i));
  }
}

}  // namespace duckchess::proof
