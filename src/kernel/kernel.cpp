#include "kernel/kernel.hpp"

#include "expr/pause.hpp"
#include "kernel/interpreter.hpp"

namespace la {
namespace {

bool compilingAllowed = true;

}  // namespace

Kernel::Kernel(Program program, std::optional<OrderLoop> loop)
    : program_(std::move(program)),
      registers_(program_.size()),
      loop_(program_.size() <= kLongestLoop ? std::move(loop) : std::nullopt) {}

Kernel::~Kernel() {
  if (entry_ != nullptr) unlink(entry_);
  if (loopEntry_ != nullptr) unlink(loopEntry_);
}

void Kernel::allowCompiling(bool allowed) { compilingAllowed = allowed; }

void Kernel::callCold(const Pointers& pointers) const {
  allowPause(program_.size());
  interpret(program_, pointers, registers_.data());
  if (!compilingAllowed || ++calls_ != kCallsBeforeCompiling) return;
  (loop_ ? loopEntry_ : entry_) = link(program_, registers_, loop_ ? &*loop_ : nullptr);
}

void Kernel::bound(const Pointers& pointers, const double* inputErrors, double* outputErrors) const {
  interpret(program_, pointers, registers_.data());
  boundErrors(program_, registers_.data(), inputErrors, outputErrors);
}

}  // namespace la
