#include "machine.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "arithmetic.hpp"

namespace duckchess::proof {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

/// A line of the standard library, or of claims.hpp, says little, so it gives the line that calls that.
std::string place_of(const Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  while (place != nullptr && place->getInlinedAt() != nullptr &&
         (place->getFilename().contains("/c++/") || place->getFilename().ends_with("claims.hpp")))
    place = place->getInlinedAt();
  if (place == nullptr) return instruction.getFunction()->getName().str();
  return place->getFilename().str() + ':' + std::to_string(place->getLine());
}

Machine::Machine(const llvm::Module& module, Effort effort)
    : obligations(gates, std::move(effort)), module_(module) {}

void Machine::forbid(Bit bad, const char* what, const Instruction& instruction) {
  obligations.forbid(gates.both(when_, bad),
                     [what, &instruction] { return place_of(instruction) + ": " + what; });
}

void Machine::note_branch(Bit condition, const Instruction& instruction) {
  if (!is_constant(condition) && instruction.getDebugLoc()) branches_[&instruction].push_back(condition);
}

unsigned Machine::width_of(llvm::Type* type) const {
  if (type->isVoidTy()) return 0;
  if (type->isFPOrFPVectorTy() || type->isVectorTy())
    throw Undecided("a value is floating-point, or a vector");
  return layout_.getTypeSizeInBits(type).getFixedValue();
}

Word Machine::value_of(const llvm::Value& value, const Frame& frame) {
  if (const auto* const known = dyn_cast<llvm::Constant>(&value)) return constant(*known);
  return frame.at(&value);
}

Word Machine::constant(const llvm::Constant& value) {
  const unsigned width = width_of(value.getType());
  if (isa<llvm::UndefValue>(value)) return words.any(width);
  if (value.isNullValue()) return width <= 64 ? Word::of(width, 0) : Word::of(Bits(width, no));
  if (const auto* const integer = dyn_cast<llvm::ConstantInt>(&value)) {
    if (width <= 64) return Word::of(width, integer->getZExtValue());
    Bits bits;
    for (unsigned i = 0; i < width; ++i) bits.push_back(integer->getValue()[i] ? yes : no);
    return Word::of(bits);
  }
  if (const auto* const element = dyn_cast<llvm::GEPOperator>(&value)) {
    llvm::APInt offset(64, 0);
    if (element->accumulateConstantOffset(layout_, offset)) {
      const std::uint64_t base = number(constant(*llvm::cast<llvm::Constant>(element->getPointerOperand())));
      if (const std::optional<std::uint64_t> address = memory_.moved(base, offset.getSExtValue(), 1))
        return Word::of(64, *address);
      throw Undecided("a constant points out of its object");
    }
  }
  const auto* const global = dyn_cast<llvm::GlobalValue>(&value);
  if (global == nullptr) throw Undecided("a constant is of a kind that the prover does not know");
  if (globals_.contains(global)) return Word::of(64, globals_[global]);
  // A function has no bytes. Those of a variable that is defined elsewhere may be anything.
  const auto* const variable = dyn_cast<llvm::GlobalVariable>(global);
  const bool has_bytes = variable != nullptr && variable->getValueType()->isSized();
  const std::size_t size = has_bytes ? layout_.getTypeAllocSize(variable->getValueType()).getFixedValue() : 0;
  const std::uint64_t address = memory_.allocate(size, Memory::Storage::variable, true);
  globals_[global] = address;
  if (has_bytes && variable->hasInitializer()) lay_out(*variable->getInitializer(), address);
  return Word::of(64, address);
}

llvm::Function* Machine::function_at(const Word& pointer) {
  const Cases addresses = obligations.values_of(pointer, when_);
  for (const auto& [global, address] : globals_) {
    if (addresses.size() == 1 && addresses[0].value == address && !global->isDeclaration())
      return module_.getFunction(global->getName());
  }
  return nullptr;
}

void Machine::lay_out(const llvm::Constant& value, std::uint64_t address) {
  llvm::Type* const type = value.getType();
  if (!type->isAggregateType() || value.isNullValue())
    return memory_.store({{yes, address}}, words.bytes_of(constant(value)), yes);
  auto* const structure = dyn_cast<llvm::StructType>(type);
  for (unsigned i = 0; const llvm::Constant* const part = value.getAggregateElement(i); ++i)
    lay_out(*part, address + (structure != nullptr ? layout_.getStructLayout(structure)->getElementOffset(i)
                                                   : i * layout_.getTypeAllocSize(part->getType())));
}

std::uint64_t Machine::number(const Word& word) {
  const Cases values = obligations.values_of(word, when_);
  if (values.empty()) throw Dead{};
  if (values.size() > 1) throw Undecided("a size or an address depends on the inputs, where it may not");
  return values[0].value;
}

Cases Machine::cases_where(const Word& word, const std::function<bool(std::uint64_t)>& is_allowed,
                           const char* what) {
  // A wild index has too many values to list, and one is enough to refute the lemma.
  Cases cases = obligations.values_of(word, when_, [&](Case each) {
    if (is_allowed(each.value)) return;
    forbid(each.when, what, *current_);
    obligations.settle();
  });
  Bit bad = no;
  for (const auto& [when, value] : cases) bad = is_allowed(value) ? bad : gates.either(bad, when);
  forbid(bad, what, *current_);
  std::erase_if(cases, [&](const Case& each) { return !is_allowed(each.value); });
  if (cases.empty()) throw Dead{};
  return cases;
}

Cases Machine::addresses(const Word& pointer, std::size_t size, bool to_write) {
  return cases_where(
      pointer, [&](std::uint64_t address) { return memory_.allows(address, size); },
      to_write ? "it writes out of bounds" : "it reads out of bounds");
}

Bytes Machine::load(const Word& pointer, std::size_t size) {
  return size == 0 ? Bytes{} : memory_.load(addresses(pointer, size, false), size);
}

/// A lemma is about one command, and would say nothing of those that come later.
void Machine::refuse_to_change_a_static(std::uint64_t address) const {
  if (statics_being_set == 0 && memory_.is_static(address))
    throw Undecided("it changes a static variable, so an answer may depend on more than the state");
}

void Machine::store(const Word& pointer, const Bytes& bytes) {
  if (bytes.empty()) return;
  const Cases targets = addresses(pointer, bytes.size(), true);
  for (const Case& each : targets) refuse_to_change_a_static(each.value);
  memory_.store(targets, bytes, when_);
}

/// An index into an array must be within that array, and not just within the object that holds it. One that
/// is added to a pointer must keep it in its object.
Word Machine::address_of(const llvm::GEPOperator& element, std::span<const Word> operands) {
  Cases sum = operands[0].cases ? *operands[0].cases : obligations.values_of(operands[0], when_);
  std::uint64_t bound = 0;
  Bit leaves_its_object = no;
  auto level = llvm::gep_type_begin(element);
  for (const Word& operand : operands.subspan(1)) {
    const Word index = words.resized(operand, 64, true);
    const Cases indices = cases_where(
        index, [&](std::uint64_t value) { return bound == 0 || value < bound; }, "an index is out of bounds");
    sum = words.combined(sum, indices, [&](Bit when, std::uint64_t address, std::uint64_t value) {
      const std::optional<std::uint64_t> moved =
          level.isStruct()
              ? memory_.moved(address, 1,
                              layout_.getStructLayout(level.getStructType())->getElementOffset(value))
              : memory_.moved(address, static_cast<std::int64_t>(value),
                              level.getSequentialElementStride(layout_));
      if (!moved) leaves_its_object = gates.either(leaves_its_object, when);
      return moved.value_or(0);
    });
    llvm::Type* const inner = level++.getIndexedType();
    bound = inner->isArrayTy() ? inner->getArrayNumElements() : 0;
  }
  forbid(leaves_its_object, "a pointer leaves its object", *current_);
  return {64, {}, sum};
}

std::optional<Word> Machine::execute(const Instruction& instruction, const Frame& frame) {
  current_ = &instruction;
  try {
    const auto* const called = dyn_cast<llvm::CallBase>(&instruction);
    std::vector<Word> operands;
    const auto uses = called != nullptr ? called->args() : instruction.operands();
    for (const llvm::Use& operand : uses) {
      if (!operand->getType()->isMetadataTy()) operands.push_back(value_of(*operand, frame));
    }
    return called != nullptr ? call(*called, operands) : dispatch(instruction, operands);
  } catch (const Dead&) {
    return std::nullopt;
  } catch (const Undecided& error) {
    throw Undecided(place_of(instruction) + ": " + error.what());
  }
}

Word Machine::dispatch(const Instruction& instruction, const std::vector<Word>& operands) {
  const unsigned width = width_of(instruction.getType());
  const auto offset_in = [&](llvm::ArrayRef<unsigned> path) {
    auto* const structure = dyn_cast<llvm::StructType>(instruction.getOperand(0)->getType());
    if (structure == nullptr || path.size() != 1) throw Undecided("a value is an array, or is nested");
    return static_cast<std::ptrdiff_t>(layout_.getStructLayout(structure)->getElementOffsetInBits(path[0]));
  };
  if (instruction.isBinaryOp() || isa<llvm::ICmpInst>(instruction)) {
    if (const std::optional<Computed> result = compute(instruction, operands[0], operands[1], gates)) {
      forbid(result->poison, "it overflows, divides by zero or shifts too far", instruction);
      return result->value;
    }
  } else if (instruction.isCast() && !isa<llvm::IntToPtrInst>(instruction) &&
             !instruction.hasPoisonGeneratingFlags()) {
    return words.resized(operands[0], width, isa<llvm::SExtInst>(instruction));
  } else if (const auto* const local = dyn_cast<llvm::AllocaInst>(&instruction)) {
    const std::size_t size = number(operands[0]) * layout_.getTypeAllocSize(local->getAllocatedType());
    return Word::of(64, memory_.allocate(size, Memory::Storage::variable, false));
  } else if (isa<llvm::LoadInst>(instruction)) {
    return words.resized(words.joined(load(operands[0], (width + 7) / 8)), width);
  } else if (isa<llvm::StoreInst>(instruction)) {
    store(operands[1], words.bytes_of(operands[0]));
    return {};
  } else if (const auto* const element = dyn_cast<llvm::GEPOperator>(&instruction)) {
    return address_of(*element, operands);
  } else if (isa<llvm::SelectInst>(instruction)) {
    return words.choose(is_true(operands[0]), operands[1], operands[2]);
  } else if (const auto* const taken = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    const Bits bits = words.bits_of(operands[0]);
    const auto first = bits.begin() + offset_in(taken->getIndices());
    return Word::of(Bits(first, first + width));
  } else if (const auto* const put = dyn_cast<llvm::InsertValueInst>(&instruction)) {
    Bits bits = words.bits_of(operands[0]);
    std::ranges::copy(words.bits_of(operands[1]), bits.begin() + offset_in(put->getIndices()));
    return Word::of(bits);
  }
  throw Undecided(std::string("the prover does not know this use of the instruction `") +
                  instruction.getOpcodeName() + '`');
}

}  // namespace duckchess::proof
