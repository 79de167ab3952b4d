#include "paths.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include <bit>
#include <map>

namespace duckchess::proof {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;

/// What is worked out once for each function.
struct Shape {
  explicit Shape(llvm::Function& function) : loops(llvm::DominatorTree(function)) {
    std::vector<const BasicBlock*> stack;
    for (BasicBlock* const block : llvm::ReversePostOrderTraversal(&function)) {
      llvm::Loop* const loop = loops.getLoopFor(block);
      steps[loop].push_back(block);
      if (loops.isLoopHeader(block)) steps[loop->getParentLoop()].push_back(block);
      if (llvm::isa<llvm::ReturnInst>(block->getTerminator())) stack.push_back(block);
    }
    while (!stack.empty()) {
      const BasicBlock* const block = stack.back();
      stack.pop_back();
      if (can_return.insert(block).second)
        stack.insert(stack.end(), llvm::pred_begin(block), llvm::pred_end(block));
    }
  }

  llvm::LoopInfo loops;
  /// The blocks of each loop, and of no loop, in an order that follows the branches. A header stands for an
  /// inner loop.
  std::map<const llvm::Loop*, std::vector<const BasicBlock*>> steps;
  llvm::DenseSet<const BasicBlock*> can_return;  ///< From any other, the code throws or aborts.
};
using Shapes = std::map<const llvm::Function*, Shape>;

/// Some paths, on their way into a block.
struct Arrival {
  Bits when;  ///< All of these hold. They are the branches taken, so paths that part begin alike.
  std::vector<Word> values;  ///< Of the block's phis, or what is returned.
};

/// One way out of a block.
struct Edge {
  const BasicBlock* next;
  Bit taken;
};

class Call {
 public:
  Call(llvm::Function& function, Machine& machine, Shapes& shapes, Bits when)
      : function_(function),
        machine_(machine),
        shapes_(shapes),
        shape_(shapes.try_emplace(&function, function).first->second),
        entered_(std::move(when)) {}

  /// Gives nothing if no path returns.
  std::optional<Word> run(const std::vector<Word>& arguments) {
    for (const llvm::Argument& each : function_.args()) frame_[&each] = arguments[each.getArgNo()];
    waiting_[&function_.getEntryBlock()].push_back({entered_, {}});
    run_steps(nullptr);
    const std::optional<Arrival> returned = take(nullptr);
    if (!waiting_.empty()) throw Undecided(function_.getName().str() + " has a loop with several entrances");
    return returned ? std::optional(returned->values.at(0)) : std::nullopt;
  }

 private:
  static std::size_t in_common(const Arrival& a, const Arrival& b) {
    return std::ranges::mismatch(a.when, b.when).in1 - a.when.begin();
  }

  Arrival merged(Arrival a, const Arrival& b) {
    const std::size_t common = in_common(a, b);
    const Bit first = gates_.all(std::span(a.when).subspan(common));
    const Bit either = gates_.either(first, gates_.all(std::span(b.when).subspan(common)));
    a.when.resize(common);
    if (either != yes) a.when.push_back(either);
    for (std::size_t i = 0; i < a.values.size(); ++i)
      a.values[i] = machine_.words.choose(first, a.values[i], b.values[i]);
    return a;
  }

  /// All that wait for the block, as one. Those that parted last are merged first, so their conditions
  /// cancel.
  std::optional<Arrival> take(const BasicBlock* block) {
    auto found = waiting_.extract(block);
    if (found.empty()) return std::nullopt;
    std::vector<Arrival>& all = found.mapped();
    std::ranges::stable_sort(all, {}, &Arrival::when);
    while (all.size() > 1) {
      std::size_t best = 1;
      for (std::size_t i = 2; i < all.size(); ++i)
        best = in_common(all[i - 1], all[i]) > in_common(all[best - 1], all[best]) ? i : best;
      all[best - 1] = merged(std::move(all[best - 1]), all[best]);
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(best));
    }
    return std::move(all[0]);
  }

  /// Paths that no input takes, or that have failed an obligation, join those that they parted from last.
  /// That changes no result, and keeps their conditions out of all that follows.
  void absorb(const Bits& when) {
    for (auto& [block, arrivals] : waiting_) {
      for (Arrival& each : arrivals) {
        if (!when.empty() && each.when.size() == when.size() && each.when.back() == ~when.back() &&
            std::equal(when.begin(), when.end() - 1, each.when.begin()))
          return each.when.pop_back();
      }
    }
  }

  void run_steps(const llvm::Loop* loop) {
    for (const BasicBlock* const block : std::span(shape_.steps.at(loop)).subspan(loop != nullptr ? 1 : 0)) {
      if (!waiting_.contains(block)) continue;
      if (shape_.loops.isLoopHeader(block)) {
        run_loop(*shape_.loops.getLoopFor(block));
      } else {
        run_block(*block, take(block).value());
      }
    }
  }

  void run_once(const llvm::Loop& loop, const Arrival& arrival) {
    run_block(*loop.getHeader(), arrival);
    run_steps(&loop);
  }

  void run_loop(const llvm::Loop& loop) {
    constexpr std::size_t usual_rounds = 128;
    constexpr std::size_t most_rounds = 100'000;
    if (const std::optional<std::size_t> set = set_emptied_by(loop)) run_for_each_bit(loop, *set);
    for (std::size_t round = 1; const std::optional<Arrival> arrival = take(loop.getHeader()); ++round) {
      if (round >= usual_rounds && std::has_single_bit(round) &&
          !machine_.obligations.can_hold(gates_.all(arrival->when)))
        return absorb(arrival->when);
      if (round == most_rounds || (round > 2 * usual_rounds && arrival->when.size() > usual_rounds))
        throw Undecided(place_of(*loop.getHeader()->getTerminator()) + ": a loop may never end");
      run_once(loop, *arrival);
    }
  }

  /// Which of the header's phis is a set that the loop runs through, if one seems to be.
  static std::optional<std::size_t> set_emptied_by(const llvm::Loop& loop) {
    const auto counts_zeros = [](const llvm::Instruction& each) {
      const auto* const call = dyn_cast<llvm::IntrinsicInst>(&each);
      return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::cttz;
    };
    const auto tests_for_zero = [&](const llvm::User* user) {
      const auto* const test = dyn_cast<llvm::ICmpInst>(user);
      const auto* const other = test != nullptr ? dyn_cast<llvm::ConstantInt>(test->getOperand(1)) : nullptr;
      return other != nullptr && other->isZero() && test->getParent() == loop.getHeader();
    };
    if (llvm::none_of(loop.blocks(),
                      [&](const BasicBlock* block) { return llvm::any_of(*block, counts_zeros); }))
      return std::nullopt;
    for (const auto& [number, phi] : llvm::enumerate(loop.getHeader()->phis())) {
      if (phi.getType()->isIntegerTy() && phi.getType()->getIntegerBitWidth() >= 64 &&
          llvm::any_of(phi.users(), tests_for_zero))
        return number;
    }
    return std::nullopt;
  }

  /// Runs a round for just those paths whose set begins with bit 0, then for bit 1, and so on. The others
  /// wait. This only changes the order in which paths are followed, and in each round the lowest bit is
  /// known.
  void run_for_each_bit(const llvm::Loop& loop, std::size_t set) {
    const BasicBlock* const header = loop.getHeader();
    for (std::size_t lowest = 0; std::optional<Arrival> arrival = take(header); ++lowest) {
      Bits bits = machine_.words.bits_of(arrival->values[set]);
      while (lowest < bits.size() && bits[lowest] == no) ++lowest;
      const bool has_grown =
          std::ranges::any_of(std::span(bits).first(lowest), [](Bit each) { return each != no; });
      const auto with = [&](Bit value) {
        Arrival some{arrival->when, arrival->values};
        some.when.push_back(value == yes ? bits[lowest] : ~bits[lowest]);
        Bits known = bits;
        known[lowest] = value;
        some.values[set] = Word::of(known);
        return some;
      };
      if (lowest == bits.size() || has_grown) return waiting_[header].push_back(*arrival);
      machine_.note_branch(bits[lowest], *header->getTerminator());
      run_once(loop, with(yes));
      if (bits[lowest] != yes) waiting_[header].push_back(with(no));
    }
  }

  llvm::Function* body_called_by(const llvm::CallInst& call) {
    llvm::Function* callee = call.getCalledFunction();
    if (call.isIndirectCall())
      callee = machine_.function_at(machine_.value_of(*call.getCalledOperand(), frame_));
    const bool fits = callee != nullptr && callee->getFunctionType() == call.getFunctionType();
    return fits && !callee->isDeclaration() ? callee : nullptr;
  }

  void run_block(const BasicBlock& block, const Arrival& arrival) {
    const Bit when = gates_.all(arrival.when);
    machine_.enter(when);
    for (const auto& [number, phi] : llvm::enumerate(block.phis())) frame_[&phi] = arrival.values[number];
    for (const llvm::Instruction& instruction :
         llvm::make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
      const auto* const call = dyn_cast<llvm::CallInst>(&instruction);
      llvm::Function* const callee = call != nullptr ? body_called_by(*call) : nullptr;
      std::optional<Word> result;
      if (callee != nullptr) {
        std::vector<Word> arguments;
        for (const llvm::Use& each : call->args()) arguments.push_back(machine_.value_of(*each, frame_));
        if (call->hasByValArgument())
          throw Undecided(place_of(instruction) +
                          ": a function that cannot be inlined takes a copy of an object");
        result = Call(*callee, machine_, shapes_, arrival.when).run(arguments);
        machine_.enter(when);
      } else {
        result = machine_.execute(instruction, frame_);
      }
      if (!result) return absorb(arrival.when);
      frame_[&instruction] = std::move(*result);
    }
    leave(*block.getTerminator(), arrival.when);
  }

  /// Exactly one of them is taken.
  std::vector<Edge> edges_from(const llvm::Instruction& last) {
    if (const auto* const branch = dyn_cast<llvm::BranchInst>(&last)) {
      if (!branch->isConditional()) return {{branch->getSuccessor(0), yes}};
      const Bit condition = machine_.is_true(machine_.value_of(*branch->getCondition(), frame_));
      machine_.note_branch(condition, last);
      return {{branch->getSuccessor(0), condition}, {branch->getSuccessor(1), ~condition}};
    }
    const auto* const choice = dyn_cast<llvm::SwitchInst>(&last);
    if (choice == nullptr)
      throw Undecided(place_of(last) + ": the prover does not know the instruction `" + last.getOpcodeName() +
                      '`');
    const Word chosen = machine_.value_of(*choice->getCondition(), frame_);
    std::vector<Edge> edges;
    Bit is_no_case = yes;
    for (const auto& each : choice->cases()) {
      const Bit is_this = machine_.words.equal(chosen, machine_.value_of(*each.getCaseValue(), frame_));
      machine_.note_branch(is_this, last);
      edges.push_back({each.getCaseSuccessor(), is_this});
      is_no_case = gates_.both(is_no_case, ~is_this);
    }
    edges.push_back({choice->getDefaultDest(), is_no_case});
    return edges;
  }

  void leave(const llvm::Instruction& last, Bits when) {
    constexpr const char* never_returns =
        "it throws, aborts as for an index out of bounds, or reaches what is unreachable";
    if (const auto* const exit = dyn_cast<llvm::ReturnInst>(&last)) {
      const llvm::Value* const value = exit->getReturnValue();
      return waiting_[nullptr].push_back(
          {when, {value != nullptr ? machine_.value_of(*value, frame_) : Word::of(1, 0)}});
    }
    if (llvm::isa<llvm::UnreachableInst>(last)) return machine_.forbid(yes, never_returns, last);

    std::vector<Edge> going_on;
    for (const Edge edge : edges_from(last)) {
      if (!shape_.can_return.contains(edge.next)) {
        machine_.forbid(edge.taken, never_returns, last);
      } else if (edge.taken != no) {
        going_on.push_back(edge);
      }
    }
    if (going_on.empty()) return absorb(when);

    // They part as in a chain of `else if`, so that their conditions cancel where they meet again.
    for (const Edge& edge : going_on) {
      Arrival arrival{when, {}};
      if (&edge != &going_on.back()) arrival.when.push_back(edge.taken);
      when.push_back(~edge.taken);
      for (const llvm::PHINode& phi : edge.next->phis())
        arrival.values.push_back(machine_.value_of(*phi.getIncomingValueForBlock(last.getParent()), frame_));
      waiting_[edge.next].push_back(std::move(arrival));
    }
  }

  llvm::Function& function_;
  Machine& machine_;
  Gates& gates_ = machine_.gates;
  Shapes& shapes_;
  const Shape& shape_;
  Bits entered_;
  Frame frame_;
  std::map<const BasicBlock*, std::vector<Arrival>> waiting_;  // Those that have returned wait for no block.
};

}  // namespace

bool follow_paths(llvm::Function& function, Machine& machine) {
  Shapes shapes;
  return Call(function, machine, shapes, {}).run({}).has_value();
}

}  // namespace duckchess::proof
