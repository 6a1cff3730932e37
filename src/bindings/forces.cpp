#include <algorithm>
#include <array>

#include "analysis/forces/diagram.hpp"
#include "analysis/forces/energy_bars.hpp"
#include "bindings/bind.hpp"
#include "bindings/motion.hpp"
#include "expr/operators.hpp"
#include "render/automatic.hpp"
#include "simulation/run.hpp"

namespace la::forces {
namespace {

using emscripten::val;

// What has been worked out for one motion. A page asks on every frame.
struct ForceStudy {
  explicit ForceStudy(const std::shared_ptr<Motion>& studied)
      : motion(studied),
        model(studied->trajectory().scenario().model),
        scene(model->scene.shapes.empty() ? automaticScene(*model) : model->scene),
        trials(*model, studied->trajectory().start()),
        cast(*model, scene, trials),
        sources(sourcesOf(cast, trials)) {}

  std::weak_ptr<Motion> motion;
  std::shared_ptr<const Model> model;
  Scene scene;
  TrialStates trials;
  Cast cast;
  std::vector<ForceSource> sources;
  std::optional<std::vector<Tie>> ties;
  std::optional<Diagram> diagram;
  std::size_t drawn = 0;
  std::string massUnit;
  std::string forceUnit;
  std::optional<EnergyBars> bars;
};

ForceStudy& studyOf(const std::shared_ptr<Motion>& motion) {
  static std::unique_ptr<ForceStudy> last;
  if (!last || last->motion.lock() != motion) last = std::make_unique<ForceStudy>(motion);
  return *last;
}

Vector timesWithin(const Trajectory& trajectory, const val& list) {
  Vector times = fromNumbers(list);
  if (std::ranges::any_of(times, [&](double t) { return !(t >= 0 && t <= trajectory.reached()); }))
    throw ScenarioError("times", "each must be from 0 to the time that the motion has reached");
  return times;
}

std::string whyNoDiagram(const ForceStudy& study) {
  const Model& model = *study.model;
  if (!model.hasFunction)
    return "Masses, forces and energy are read from a Lagrangian or a Hamiltonian, and this model has "
           "neither.";
  if (model.coordinates.size() > kMostCastCoordinates)
    return "Forces are found for models of up to " + std::to_string(kMostCastCoordinates) + " coordinates.";
  if (study.cast.actors.empty()) return "The scene draws no body in space that the coordinates move.";
  return "The kinetic energy does not tell this body's mass, so no forces are shown. A term m v²/2 at its "
         "centre would.";
}

void prepareDiagram(ForceStudy& study, Motion& motion, std::size_t index) {
  if (study.diagram && study.drawn == index) return;
  if (!study.ties) study.ties = tiesOf(study.cast, study.scene, study.trials);
  study.diagram.emplace(Diagram::Stock{study.cast, study.trials, study.sources, *study.ties}, index);
  study.drawn = index;
  const CastMember& actor = study.cast.actors[index];
  Glossary& glossary = motion.glossary();
  const Expr mass = actor.mass.formula;
  const bool metric = glossary.lookUp("energy").quantity.unit == "J";
  const bool plain = actor.mass.factor == 1 && (!mass.isConstant() || mass.is(1));
  study.massUnit = plain ? glossary.unitOf(mass) : "";
  if (metric && study.massUnit.empty()) study.massUnit = "kg";
  study.forceUnit = metric && study.massUnit == "kg" ? "N" : "";
  for (const Tuple& acceleration : {rateOf(actor.velocity()), actor.gravity}) {
    for (const Expr part : acceleration.parts()) {
      if (plain && study.forceUnit.empty() && part.uses(role::kParameter | role::kVarying))
        study.forceUnit = glossary.unitOf(mass * part);
    }
  }
}

void writeDiagram(val& answer, ForceStudy& study, Trajectory& trajectory, const Vector& times) {
  const Diagram& diagram = *study.diagram;
  checkRowCount("times", times.size(), 6 * (diagram.names().size() + 1));
  std::vector<ForceReading> readings;
  readings.reserve(times.size());
  for (const double t : times) readings.push_back(diagram.read(trajectory, t));
  const auto series = [&](const auto& pick) {
    return arrayOf(readings, [&](const ForceReading& reading) {
      return arrayOf(std::span(pick(reading)).first(study.cast.dimension),
                     [](double part) { return part + 0.0; });
    });
  };
  answer.set("mass", arrayOf(readings, [](const ForceReading& reading) { return reading.mass; }));
  answer.set("position", series([](const ForceReading& own) -> const Vector& { return own.position; }));
  answer.set("ma", series([](const ForceReading& own) -> const Vector& { return own.ma; }));
  answer.set(
      "forces", arrayOf(firstIndices(diagram.names().size()), [&](std::size_t i) {
        val force = val::object();
        force.set("kind", std::string(nameOf(diagram.names()[i].kind)));
        force.set("label", diagram.names()[i].label);
        force.set("vector", series([&](const ForceReading& own) -> const Vector& { return own.forces[i]; }));
        force.set("at", series([&](const ForceReading& own) -> const Vector& { return own.points[i]; }));
        return force;
      }));
  answer.set("notes", toArray(diagram.notes()));
  answer.set("massUnit", study.massUnit);
  answer.set("unit", study.forceUnit);
}

val freeBody(const std::shared_ptr<Motion>& motion, const val& timeList, const val& name) {
  const Vector times = timesWithin(motion->trajectory(), timeList);
  ForceStudy& study = studyOf(motion);
  const std::vector<CastMember>& actors = study.cast.actors;
  auto chosen = std::ranges::find_if(actors, [&](const CastMember& actor) {
    return name.isNull() ? static_cast<bool>(actor.mass.formula) : actor.name == name.as<std::string>();
  });
  if (chosen == actors.end() && !name.isNull())
    throw ScenarioError("body", "no body of that name is moved by the coordinates");
  if (chosen == actors.end()) chosen = actors.begin();

  val answer = val::object();
  answer.set("bodies", arrayOf(actors, [](const CastMember& actor) {
               val body = val::object();
               body.set("name", actor.name);
               body.set("hasMass", static_cast<bool>(actor.mass.formula));
               return body;
             }));
  answer.set("body", textOrNull(chosen == actors.end() ? "" : chosen->name));
  if (chosen != actors.end() && chosen->mass.formula) {
    prepareDiagram(study, *motion, chosen - actors.begin());
    writeDiagram(answer, study, motion->trajectory(), times);
    return answer;
  }
  for (const char* key : {"mass", "position", "ma", "forces"}) answer.set(key, val::array());
  for (const char* key : {"massUnit", "unit"}) answer.set(key, std::string());
  answer.set("notes", toArray({whyNoDiagram(study)}));
  return answer;
}

val energyBars(const std::shared_ptr<Motion>& motion, const val& timeList) {
  constexpr std::array kKinds{"kinetic", "potential", "taken", "given"};
  Trajectory& trajectory = motion->trajectory();
  const Vector times = timesWithin(trajectory, timeList);
  ForceStudy& study = studyOf(motion);
  if (!study.bars) study.bars.emplace(study.cast, study.sources, trajectory.scenario());
  const std::vector<EnergyBar>& bars = study.bars->bars();
  checkRowCount("times", times.size(), bars.size() + 1);
  std::vector<Vector> columns(bars.size(), Vector(times.size()));
  Vector total(times.size());
  for (std::size_t k = 0; k < times.size(); ++k) {
    const Vector values = study.bars->read(trajectory, times[k]);
    for (std::size_t i = 0; i < bars.size(); ++i) {
      columns[i][k] = values[i] + 0.0;
      if (bars[i].kind == BarKind::kinetic || bars[i].kind == BarKind::potential) total[k] += values[i];
    }
  }
  val answer = val::object();
  answer.set("bars", arrayOf(firstIndices(bars.size()), [&](std::size_t i) {
               val bar = val::object();
               bar.set("kind", std::string(kKinds.at(static_cast<std::size_t>(bars[i].kind))));
               bar.set("label", bars[i].label);

               bar.set("values", toFloat64Array(columns[i]));
               return bar;
             }));
  answer.set("total", toFloat64Array(total));
  answer.set("unit", bars.empty() ? "" : motion->glossary().lookUp("energy").quantity.unit);
  return answer;
}

EMSCRIPTEN_BINDINGS(forces) {
  bindFunction<&freeBody>("freeBody");
  bindFunction<&energyBars>("energyBars");
}

}  // namespace
}  // namespace la::forces
