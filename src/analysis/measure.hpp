#pragma once

#include "analysis/section.hpp"
#include "simulation/tandem.hpp"

namespace la {

// What a sweep asks of each run.
struct Measure {
  enum class Kind : std::uint8_t {
    final,
    max,
    min,
    mean,
    period,
    lyapunov,
    event,
    section,
    periodic,
    eigenvalues
  };
  Kind kind = Kind::final;
  Expr of;
  Expr skip;
  std::vector<NamedEvent> events;
  Section section;
  std::size_t points = 0;
};

struct Measured {
  double value = kNoValue;
  Vector points = {};
  std::string failure = {};
  std::string doubt = {};                  // why the value may not be what was asked for
  std::vector<std::string> warnings = {};  // of the run
};

// One run, reduced to a number.
class Measurement : public Job {
 public:
  // Once it is done.
  [[nodiscard]] virtual Measured reading() = 0;
  // Its run, if each `work` takes one step of that.
  virtual Tandem::Runner runner() { return {}; }
};

// For max, min, mean and period, which are all that the compact player carries.
std::unique_ptr<Measurement> beginWatching(const Measure& measure, Scenario scenario, SystemCache& systems);
std::unique_ptr<Measurement> beginMeasuring(const Measure& measure, Scenario scenario, SystemCache& systems);

}  // namespace la
