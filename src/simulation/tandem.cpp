#include "simulation/tandem.hpp"

namespace la {

bool Tandem::suits(const Simulation& simulation) {
  if (!simulation.takesOffers()) return false;
  if (serves(simulation)) return twins_.has_value();
  twins_.reset();
  dynamics_ = simulation.dynamics();
  tolerance_ = simulation.scenario().solver.tolerance;
  const System& system = dynamics_->system(false);
  if (TaylorTwins::suits(system)) twins_.emplace(system, tolerance_);
  return twins_.has_value();
}

// No run glides over a step that is sampled for stiffness, so the loop is short.
std::array<bool, 2> Tandem::advance(const Runner& first, const Runner& second, std::size_t maxSteps) {
  if (!suits(*first.run) || !twins_ || !serves(*second.run) || !second.run->takesOffers())
    return {true, true};
  TaylorTwins& twins = *twins_;
  twins.bind(0, first.run->cursor().mode);
  twins.bind(1, second.run->cursor().mode);
  const auto needsOwner = [maxSteps](const Runner& runner, const Offer* offer) {
    if (offer == nullptr) return true;
    Simulation& run = *runner.run;
    if (offer->end < runner.unseenUntil && run.cursor().steps + 1 < maxSteps && run.glide(*offer))
      return false;
    run.offer(*offer);
    return true;
  };
  for (;;) {
    twins.propose(first.run->cursor().point, second.run->cursor().point);
    const std::array due{needsOwner(first, twins.offerFor(0)), needsOwner(second, twins.offerFor(1))};
    if (due[0] || due[1]) return due;
  }
}

}  // namespace la
