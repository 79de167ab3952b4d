#include "alike_rounds.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include "machine.hpp"

namespace duckchess::proof {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

[[noreturn]] void refuse(const Instruction& where, const std::string& why) {
  throw Undecided(place_of(where) + ": the rounds of a loop may differ, as " + why);
}

bool aborts(const BasicBlock& block) { return isa<llvm::UnreachableInst>(block.getTerminator()); }

bool is_part_of_a_span(const llvm::Value* value) {
  const auto* const argument = dyn_cast<llvm::Argument>(value);
  return argument != nullptr && argument->getArgNo() > 0;
}

/// Whether it is `counter < length` or `counter != length`, either of which holds in every round.
bool tests_a_length(const llvm::Value& value, const llvm::PHINode& counter) {
  const auto* const test = dyn_cast<llvm::ICmpInst>(&value);
  if (test == nullptr || test->getOperand(0) != &counter || !is_part_of_a_span(test->getOperand(1)))
    return false;
  return test->getPredicate() == llvm::ICmpInst::ICMP_ULT || test->getPredicate() == llvm::ICmpInst::ICMP_NE;
}

/// Whether it is `&elements[counter]`.
bool picks_an_element(const llvm::Value& value, const llvm::PHINode& counter) {
  const auto* const element = dyn_cast<llvm::GetElementPtrInst>(&value);
  return element != nullptr && element->getNumIndices() == 1 && element->getOperand(1) == &counter &&
         is_part_of_a_span(element->getPointerOperand());
}

const llvm::PHINode& counter_of(const llvm::Loop& loop) {
  const BasicBlock& header = *loop.getHeader();
  const llvm::PHINode* const counter = loop.getCanonicalInductionVariable();
  if (counter == nullptr || !counter->getType()->isIntegerTy(64))
    refuse(*header.getTerminator(), "it does not count from 0 in steps of 1, with a std::size_t");
  for (const llvm::PHINode& phi : header.phis()) {
    // What is unset in the first round may be anything there, so a lemma about that round covers all its
    // values.
    const bool begins_unset = isa<llvm::UndefValue>(phi.getIncomingValueForBlock(loop.getLoopPredecessor()));
    if (&phi != counter && !begins_unset)
      refuse(*header.getTerminator(), "it carries more than its counter from round to round");
  }
  return *counter;
}

void require_nothing_but(const llvm::Loop& loop, llvm::Function& function) {
  for (const BasicBlock* const block : llvm::ReversePostOrderTraversal(&function)) {
    if (aborts(*block)) continue;
    for (const Instruction& instruction : *block) {
      if (isa<llvm::AllocaInst>(instruction)) refuse(instruction, "a variable stays in memory between them");
      const bool does_something =
          instruction.mayReadOrWriteMemory() && !isa<llvm::NoAliasScopeDeclInst>(instruction);
      if (!loop.contains(block) && (does_something || block->getTerminator()->getNumSuccessors() > 1))
        refuse(instruction, "something is done outside it");
    }
  }
}

void require_to_end_only_at_a_length(const llvm::Loop& loop, const llvm::PHINode& counter) {
  const Instruction& last = *loop.getHeader()->getTerminator();
  const auto* const branch = dyn_cast<llvm::BranchInst>(&last);
  if (branch == nullptr || !branch->isConditional() || !tests_a_length(*branch->getCondition(), counter))
    refuse(last, "it does not begin by comparing its counter with a length");
  llvm::SmallVector<llvm::Loop::Edge> exits;
  loop.getExitEdges(exits);
  for (const auto& [from, to] : exits) {
    if (from != loop.getHeader() && !aborts(*to)) refuse(*from->getTerminator(), "it may end early");
  }
}

void require_only_to_index(const llvm::Value& value, const llvm::Loop& loop, const llvm::PHINode& counter) {
  const llvm::Value* const next = counter.getIncomingValueForBlock(loop.getLoopLatch());
  for (const llvm::User* const user : value.users()) {
    const bool only_counts = user == next && next->hasOneUse();
    if (!only_counts && !tests_a_length(*user, counter) && !picks_an_element(*user, counter))
      refuse(*llvm::cast<Instruction>(user), "its counter or a span serves for more than to pick an element");
  }
}

/// Each of its users has been seen to pick an element. With a step of another size, only the first round
/// would.
void require_steps_of(std::size_t size, const llvm::Argument& elements) {
  for (const llvm::User* const user : elements.users()) {
    const auto& element = *llvm::cast<llvm::GetElementPtrInst>(user);
    if (element.getDataLayout().getTypeAllocSize(element.getSourceElementType()) != size)
      refuse(element, "it steps through a span by something else than its elements");
  }
}

}  // namespace

void require_alike_rounds(llvm::Function& function, std::span<const std::size_t> element_sizes) {
  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  if (!llvm::hasSingleElement(loops)) throw Undecided("the function is not one loop");
  const llvm::Loop& loop = **loops.begin();
  const llvm::PHINode& counter = counter_of(loop);
  require_nothing_but(loop, function);
  require_to_end_only_at_a_length(loop, counter);
  require_only_to_index(counter, loop, counter);
  for (const llvm::Argument& part : llvm::drop_begin(function.args()))
    require_only_to_index(part, loop, counter);
  // A span is passed as its address and its length.
  if (function.arg_size() != 1 + 2 * element_sizes.size())
    throw Undecided("the spans are passed in an unknown way");
  for (const auto& [span, size] : llvm::enumerate(element_sizes))
    require_steps_of(size, *function.getArg(1 + 2 * span));
}

}  // namespace duckchess::proof
