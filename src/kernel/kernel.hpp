#pragma once

#include <optional>
#include <vector>

#include "kernel/order_loop.hpp"
#include "kernel/program.hpp"

namespace la {

// A program that can be called. In WebAssembly it is compiled once it has been called a few times, so that
// one-off formulas cost no compilation. Natively it is always interpreted. Both give the same bits.
class Kernel {
 public:
  using Entry = void (*)(double*, double*, double*, double*);

  // Compiling costs about as much as this many interpreted calls.
  static constexpr std::size_t kCallsBeforeCompiling = 40;

  // A short program that is given a loop is compiled inside that loop, and never alone.
  explicit Kernel(Program program, std::optional<OrderLoop> loop = std::nullopt);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

  void operator()(double* first, double* second, double* third, double* fourth) const {
    if (entry_ != nullptr) return entry_(first, second, third, fourth);
    callCold({first, second, third, fourth});
  }

  // The whole loop, or null while that is not compiled.
  [[nodiscard]] Entry loop() const { return loopEntry_; }

  // Interprets the program, and bounds the rounding errors of what it stores (see `boundErrors`).
  void bound(const Pointers& pointers, const double* inputErrors, double* outputErrors) const;

  [[nodiscard]] const Program& program() const { return program_; }

  // Whether kernels that are not compiled yet may be. Tests turn it off to compare the two ways.
  static void allowCompiling(bool allowed);

 private:
  void callCold(const Pointers& pointers) const;

  Program program_;
  mutable std::vector<double> registers_;
  std::optional<OrderLoop> loop_;
  mutable Entry entry_ = nullptr;
  mutable Entry loopEntry_ = nullptr;
  mutable std::size_t calls_ = 0;
};

// The platform's part. `link` gives null where nothing can be compiled.
Kernel::Entry link(const Program& program, std::vector<double>& registers, const OrderLoop* loop);
void unlink(Kernel::Entry entry);

}  // namespace la
