#include "bindings/motion.hpp"

#include <limits>

#include "bindings/bind.hpp"
#include "bindings/describe.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

using emscripten::val;

val open(const std::string& scenario) {
  return val(std::make_shared<Motion>(caches().reader.read(scenario)));
}

val advance(Motion& motion, double t, std::size_t maxSteps) {
  return val(motion.trajectory().advance(t, maxSteps));
}

val sample(Motion& motion, const val& timeList, const val& names) {
  Trajectory& trajectory = motion.trajectory();
  const Vector times = fromNumbers(timeList);
  const auto probe = trajectory.probe(parseColumns(trajectory.model(), fromTexts(names)));
  checkRowCount("times", times.size(), probe->size());
  std::vector<Vector> columns(probe->size(), Vector(times.size(), std::numeric_limits<double>::quiet_NaN()));
  Vector row(probe->size());
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!(times[i] >= 0 && times[i] <= trajectory.reached())) continue;
    probe->evaluate(trajectory.snapshotAt(times[i], *probe), row.data());
    for (std::size_t j = 0; j < row.size(); ++j) columns[j][i] = row[j];
  }
  return toFloat64Arrays(columns);
}

val events(Motion& motion, double from, double to) {
  Trajectory& trajectory = motion.trajectory();
  return toEvents(trajectory.scenario(), trajectory.eventsBetween(from, to));
}

val describe(Motion& motion) {
  return describeScenario(motion.trajectory().scenario(), motion.presentation(), motion.trajectory().start());
}

std::string unitOfFormula(Motion& motion, const std::string& text) {
  try {
    return motion.glossary().unitOf(parseColumn(motion.trajectory().model(), text));
  } catch (const ScenarioError&) {
    return "";  // sampling it says why it cannot be read
  }
}

val quantity(Motion& motion, const std::string& text) {
  GlossaryEntry entry = motion.glossary().lookUp(text);
  if (entry.role == QuantityRole::formula) entry.quantity.unit = unitOfFormula(motion, text);
  return describeQuantity(entry, motion.trajectory().model());
}

double reached(Motion& motion) { return motion.trajectory().reached(); }
bool ended(Motion& motion) { return motion.trajectory().ended(); }
val stopped(Motion& motion) { return textOrNull(motion.trajectory().stopped()); }
val warnings(Motion& motion) { return toArray(motion.trajectory().warnings()); }
double steps(Motion& motion) { return motion.trajectory().steps(); }
double stepsBy(Motion& motion, double t) { return motion.trajectory().stepsBy(t); }

EMSCRIPTEN_BINDINGS(motion) {
  BoundClass<Motion>("Motion", "MotionHandle")
      .method<&advance>("advance")
      .method<&sample>("sample")
      .method<&events>("events")
      .method<&describe>("describe")
      .method<&quantity>("quantity")
      .method<&reached>("reached")
      .method<&ended>("ended")
      .method<&stopped>("stopped")
      .method<&warnings>("warnings")
      .method<&steps>("steps")
      .method<&stepsBy>("stepsBy");
  bindFunction<&open>("open");
}

}  // namespace

Motion::Motion(const Scenario& scenario, Caches& kept)
    : trajectory_(scenario, kept.systems), presentation_(kept.presentation.lock()) {
  if (!presentation_ || presentation_->model() != scenario.model)
    kept.presentation = presentation_ = std::make_shared<Presentation>(scenario.model);
}

}  // namespace la
