#include "kernel/pairing.hpp"

#include <algorithm>

namespace la {
namespace {

// How far one proposal spreads, which bounds the recursion.
constexpr int kMaxPairingDistance = 100;

}  // namespace

Pairing::Pairing(const Program& program) : program_(program), notes_(program.size()) {
  std::uint32_t deepest = 0;
  std::uint32_t afterSolving = 0;
  for (Value v = 0; v < program.size(); ++v) {
    const Instruction& step = program[v];
    Note& note = notes_[v];
    note.partner = v;
    // What is read after a solve may be its solution, so it is deeper than all before.
    if (step.code == Code::solve) afterSolving = deepest + 1;
    note.depth = afterSolving;
    const auto use = [&](Value operand) {
      note.depth = std::max(note.depth, notes_[operand].depth + 1);
      notes_[operand].user = v;
      ++notes_[operand].uses;
    };
    if (step.usesA() && !step.hasEffect()) use(step.a);
    if (step.usesB() && step.b != step.a) use(step.b);
    deepest = std::max(deepest, note.depth);
  }
  std::vector<Value> sineOf(program.size());
  for (const Op function : {Op::sin, Op::cos}) {
    for (Value v = 0; v < program.size(); ++v) {
      if (program[v].function != function) continue;
      Value& sine = sineOf[program[v].a];
      if (function == Op::sin) sine = v;
      if (sine == v || sine == 0 || depthOf(sine) != depthOf(v)) continue;
      notes_[sine].partner = v;
      notes_[v].partner = sine;
      notes_[v].second = true;
    }
  }
}

Pairing::Two Pairing::pairOf(Value value) const {
  const Note& note = notes_[value];
  return note.second ? Two{note.partner, value} : Two{value, note.partner};
}

std::pair<Pairing::Two, Pairing::Two> Pairing::operandsOf(Value value) const {
  const auto [first, second] = pairOf(value);
  const Instruction& one = program_[first];
  const Instruction& other = program_[second];
  if (notes_[second].swapped) return {{one.a, other.b}, {one.b, other.a}};
  return {{one.a, other.a}, {one.b, other.b}};
}

std::optional<Value> Pairing::soleUserOf(Value value) const {
  return notes_[value].uses == 1 ? std::optional(notes_[value].user) : std::nullopt;
}

bool Pairing::areAlike(Value first, Value second) const {
  return program_[first].code == program_[second].code && depthOf(first) == depthOf(second);
}

// 2 if they come in one register at no cost, and 1 if they still may.
int Pairing::affinity(Value first, Value second) const {
  if (first == second || notes_[first].partner == second) return 2;
  if (!areAlike(first, second)) return 0;
  if (program_[first].code != Code::load) return 1;
  return formPair(program_[first].slot, program_[second].slot) ? 2 : 0;
}

void Pairing::join(Value first, Value second, int distance) {
  const Instruction& one = program_[first];
  const Instruction& other = program_[second];
  const bool free = first != second && notes_[first].partner == first && notes_[second].partner == second;
  if (!free || !areAlike(first, second) || !one.usesA() || one.code == Code::call) return;
  notes_[first].partner = second;
  notes_[second].partner = first;
  notes_[second].second = true;
  notes_[second].swapped = (one.code == Code::add || one.code == Code::multiply) &&
                           affinity(one.a, other.b) + affinity(one.b, other.a) >
                               affinity(one.a, other.a) + affinity(one.b, other.b);
  if (distance == kMaxPairingDistance) return;
  const auto [left, right] = operandsOf(first);
  join(left.first, left.second, distance + 1);
  if (one.usesB()) join(right.first, right.second, distance + 1);
  if (notes_[first].uses == 1 && notes_[second].uses == 1)
    join(notes_[first].user, notes_[second].user, distance + 1);
}

}  // namespace la
