#include "analysis/orbit_measures.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/steady.hpp"

namespace la {
namespace {

class TaskMeasurement final : public Measurement {
 public:
  template <class Start>
  explicit TaskMeasurement(const Start& start) : task_(start(progress_)) {}

  [[nodiscard]] bool done() const override { return task_.done(); }
  void work() override { task_.work(); }
  [[nodiscard]] double progress() const override { return progress_; }
  [[nodiscard]] Measured reading() override { return task_.result(); }

 private:
  double progress_ = 0;
  Task<Measured> task_;
};

Task<Measured> readingOfOrbit(Task<PeriodicOrbit> search, OrbitReading reading) {
  const PeriodicOrbit orbit = co_await search;
  const std::array values{orbit.harmonics[0].amplitude, orbit.harmonics[0].phase, orbit.period,
                          orbit.largestMultiplier};
  // An equilibrium's multipliers are what a chart of stability asks for.
  const bool meant = orbit.isEquilibrium && reading == OrbitReading::multiplier;
  co_return Measured{.value = values[static_cast<std::size_t>(reading)], .doubt = meant ? "" : orbit.doubt};
}

Task<Measured> realPartsAbout(Task<Modes> search) {
  const Modes modes = co_await search;
  Measured measured;
  for (const Complex value : modes.eigenvalues) {
    measured.points.push_back(value.real());
    if (value != 0.0) measured.value = std::fmax(measured.value, value.real());
  }
  std::ranges::sort(measured.points, std::greater{});
  co_return measured;
}

}  // namespace

std::unique_ptr<Measurement> measureOrbit(Scenario scenario, SystemCache& systems, PeriodicRequest request,
                                          OrbitReading reading) {
  return std::make_unique<TaskMeasurement>([&](double& progress) {
    return readingOfOrbit(findPeriodicOrbit(std::move(scenario), systems, std::move(request), progress),
                          reading);
  });
}

std::unique_ptr<Measurement> measureEigenvalues(Scenario scenario, SystemCache& systems) {
  return std::make_unique<TaskMeasurement>(
      [&](double&) { return realPartsAbout(findSteadyModes(std::move(scenario), systems, {})); });
}

}  // namespace la
