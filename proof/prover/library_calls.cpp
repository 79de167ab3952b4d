// Calls of functions that have no body: LLVM's own, and the C++ runtime's.
#include <llvm/Demangle/Demangle.h>

#include "machine.hpp"

namespace duckchess::proof {

/// As memcmp() does it.
Word Machine::compared(const Bytes& a, const Bytes& b) {
  Bit same = yes;
  Bit is_less = no;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Bits first = words.bits_of(a[i]);
    const Bits second = words.bits_of(b[i]);
    is_less = gates.choose(same, words.less(first, second, false), is_less);
    same = gates.both(same, words.equal(first, second));
  }
  return words.choose(same, Word::of(32, 0),
                      words.choose(is_less, Word::of(32, UINT32_MAX), Word::of(32, 1)));
}

/// As memchr() does it, for bytes that are known.
Word Machine::first_place_of(const Word& wanted, const Word& pointer, std::size_t size) {
  const Bytes bytes = load(pointer, size);
  for (std::size_t i = 0; i < size; ++i) {
    if (number(bytes[i]) == number(words.resized(wanted, 8))) return Word::of(64, number(pointer) + i);
  }
  return Word::of(64, 0);
}

Word Machine::absolute(const Word& word) {
  const Bits bits = words.bits_of(word);
  const Bits negated = words.sum(Bits(bits.size(), no), bits, true);
  forbid(gates.both(bits.back(), negated.back()), "it overflows", *current_);
  return words.choose(bits.back(), Word::of(negated), word);
}

void Machine::release(std::uint64_t address, std::optional<std::size_t> size) {
  if (address == 0) return;
  if (!memory_.may_release(address, size))
    return forbid(yes, "it deletes what is deleted already, or is not as `new` gave it", *current_);
  refuse_to_change_a_static(address);
  memory_.release(address);
}

Word Machine::call(const llvm::CallBase& call, const std::vector<Word>& arguments) {
  if (call.getCalledFunction() == nullptr) throw Undecided("it calls what has no body through a pointer");
  const llvm::StringRef name = call.getCalledFunction()->getName();
  const std::optional<Word> result =
      name.starts_with("prover_") ? call_prover(name, arguments) : call_library(name, arguments);
  if (!result) throw Undecided("the prover does not know the function `" + llvm::demangle(name) + '`');
  return result->width == 0 ? Word::of(width_of(call.getType()), 0) : *result;
}

std::optional<Word> Machine::call_library(llvm::StringRef name, const std::vector<Word>& arguments) {
  const auto is = [&](auto... starts) { return (name.starts_with(starts) || ...); };
  if (is("llvm.expect.")) return arguments[0];
  if (name == "memcmp") {
    const Bytes first = load(arguments[0], number(arguments[2]));
    return compared(first, load(arguments[1], first.size()));
  }
  if (name == "strlen") return Word::of(64, text_at(arguments[0]).size());
  if (name == "memchr") return first_place_of(arguments[1], arguments[0], number(arguments[2]));
  if (is("llvm.cttz.", "llvm.ctlz.")) {
    Bits bits = words.bits_of(arguments[0]);
    if (is("llvm.ctlz.")) std::ranges::reverse(bits);
    forbid(gates.both(is_true(arguments[1]), words.has_value(arguments[0], 0)), "it counts the zeros of 0",
           *current_);
    return words.resized(words.trailing_zeros(Word::of(bits)), arguments[0].width);
  }
  if (is("llvm.ctpop.")) return words.resized(words.ones(arguments[0]), arguments[0].width);
  if (is("llvm.abs.")) return absolute(arguments[0]);
  if (name == "_Znwm")
    return Word::of(64, memory_.allocate(number(arguments[0]), Memory::Storage::heap, statics_being_set > 0));
  if (name == "__cxa_guard_acquire") {
    if (when_ != yes)
      throw Undecided("a static is first set on just some paths; move it out of its function");
    ++statics_being_set;
    return Word::of(32, 1);
  }

  if (name == "__cxa_guard_release") {
    store(arguments[0], {Word::of(8, 1)});
    --statics_being_set;
  } else if ((name == "_ZdlPv" || name == "_ZdlPvm") && when_ == yes) {
    release(number(arguments[0]), arguments.size() > 1 ? std::optional(number(arguments[1])) : std::nullopt);
  } else if (is("llvm.lifetime.start.")) {
    memory_.begin_life(number(arguments[1]), when_);
  } else if (is("llvm.assume")) {
    forbid(~is_true(arguments[0]), "what it assumes is false", *current_);
  } else if (is("llvm.memcpy.", "llvm.memmove.")) {
    store(arguments[0], load(arguments[1], number(arguments[2])));
  } else if (is("llvm.memset.")) {
    store(arguments[0], Bytes(number(arguments[2]), arguments[1]));
  } else if (!is("llvm.lifetime.end.", "llvm.invariant.", "llvm.experimental.noalias.", "llvm.is.constant.",
                 "__cxa_atexit", "__cpu_indicator_init")) {
    return std::nullopt;
  }
  return Word{};
}

}  // namespace duckchess::proof
