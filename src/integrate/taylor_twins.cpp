#include "integrate/taylor_twins.hpp"

#include "kernel/twins.hpp"

namespace la {

bool TaylorTwins::suits(const System& system) { return suitsTwins(*system.series(nullptr)); }

TaylorTwins::TaylorTwins(const System& system, double tolerance)
    : system_(system),
      control_(tolerance),
      series_(twinsOf(*system.series(nullptr)), system.equations.shape, control_.order()),
      state_(2 * system.stateSize()),
      snapshot_(2 * system.equations.time.graph().symbols().size()),
      branches_(2 * system.bindings.switches.size()),
      ceilings_(series_.width()),
      scales_(series_.width()),
      slopes_(state_.size()),
      step_{.order = control_.order(),
            .width = series_.width(),
            .rows = Vector((control_.order() + 2) * series_.width())} {
  for (const std::size_t twin : {0, 1}) offers_[twin] = {&step_, state_.data(), twin};
}

void TaylorTwins::rebind(std::size_t twin, const std::shared_ptr<const Mode>& mode) {
  modes_[twin] = mode;
  const auto interleave = [&](std::span<const double> own, Vector& shared) {
    for (std::size_t i = 0; i < std::min(own.size(), shared.size() / 2); ++i) shared[2 * i + twin] = own[i];
  };
  interleave({mode->snapshot.data(), mode->snapshot.size()}, snapshot_);
  interleave(mode->branches, branches_);
  for (std::size_t i = 0; i < ceilings_.size() / 2; ++i)
    ceilings_[2 * i + twin] = TaylorControl::ceilingOf(i, system_.layout(), *mode->scales);
  prepared_ = false;
}

void TaylorTwins::place(const Instant& first, const Instant& second) {
  PairMask changed{};
  const auto set = [&](Pair* own, Pair value) {
    changed |= __builtin_bit_cast(PairMask, *own) ^ __builtin_bit_cast(PairMask, value);
    *own = value;
  };
  set(&time_, Pair{first.t, second.t});
  const std::size_t size = first.state.size();
  const double* one = first.state.data();
  const double* other = second.state.data();
  Pair* state = pairs(state_.data());
  for (std::size_t i = 0; i < size; ++i) set(state + i, Pair{one[i], other[i]});
  if (!prepared_ || (changed[0] | changed[1]) != 0) begin();
}

void TaylorTwins::begin() {
  if (!prepared_) series_.prepare(snapshot_.data(), branches_.data(), noRows_);
  double* snapshot = snapshot_.data();
  const Equations& equations = system_.equations;
  *pairs(snapshot + std::size_t{2} * equations.time->symbol) = time_;
  const double* value = state_.data();
  for (const Expr symbol : equations.state) {
    *pairs(snapshot + std::size_t{2} * symbol->symbol) = *pairs(value);
    value += 2;
  }
  series_.begin(snapshot);
  prepared_ = true;
}

void TaylorTwins::keepInView(TaylorControl::Usual& usual) const {
  const std::size_t firstSteep = system_.stateSize() + system_.watches.size();
  for (const std::size_t twin : {0, 1}) {
    if (usual.holds[twin] == 0) continue;
    double length = usual.length[twin];
    for (std::size_t i = 0; i < system_.steepArguments.size(); ++i)
      length = TaylorControl::keepInView(step_, 2 * (firstSteep + i) + twin, length);
    usual.length[twin] = length;
    if (!(series_.divisorChange(length, twin) <= TaylorControl::kPlainDivisorChange)) usual.holds[twin] = 0;
  }
}

// As `Taylor::advance` and `Taylor::confirm`, operation for operation.
void TaylorTwins::propose(const Instant& first, const Instant& second) {
  place(first, second);
  const Pair start = time_;
  const Pair shortest = {shortestStep(first.t), shortestStep(second.t)};
  const Pair guess = larger(Pair{first.stepSize, second.stepSize}, shortest);
  const Pair unit = {TaylorControl::unitFor(guess[0]), TaylorControl::unitFor(guess[1])};
  series_.expand(state_.data(), unit, step_.rows.data());
  TaylorControl::Usual usual = control_.usualLength(step_, guess / unit, ceilings_.data(), scales_.data());
  if (!system_.steepArguments.empty() || !system_.divisors.empty()) keepInView(usual);
  const Pair size = unit * usual.length;
  const Pair end = start + size;
  const Pair tau = (end - start) * (1 / unit);  // the unit is a power of 2

  step_.valuesAndSlopesAt(tau, state_, slopes_);
  time_ = start + tau * unit;
  begin();
  PairMask agrees = usual.holds & (size >= shortest) & (end <= std::numeric_limits<double>::max());
  const double* rates = series_.rates().data();
  for (std::size_t i = 0; i < state_.size(); i += 2)
    agrees &=
        control_.excessOf(*pairs(rates + i) * unit - *pairs(&slopes_[i]), tau, *pairs(&scales_[i])) <= 0;
  const auto finish = [&](Offer& offer, std::size_t twin) {
    offer.start = start[twin];
    offer.end = end[twin];
    offer.unit = unit[twin];
    offer.nextSize = size[twin];
    offer.length = tau[twin];
    offer.gauges = {series_.gauges()[twin], series_.gauges()[2 + twin]};
    confirmed_[twin] = agrees[twin] != 0;
  };
  finish(offers_[0], 0);
  finish(offers_[1], 1);
}

}  // namespace la
