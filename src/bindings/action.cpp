#include "analysis/action/search.hpp"
#include "bindings/bind.hpp"
#include "bindings/motion.hpp"
#include "expr/operators.hpp"
#include "render/plan.hpp"

// action.ts has checked the arguments. Offsets come and go as a list for each coordinate.
namespace la::action {
namespace {

using emscripten::val;

constexpr int kCurveIntervals = 240;

val toLists(const Matrix& matrix) {
  return arrayOf(firstIndices(matrix.rows), [&](std::size_t i) {
    return arrayOf(matrix.row(i), [](double value) { return val(value + 0.0); });
  });
}

Path pathOf(TruePath& truth, double end, const val& lists) {
  Matrix offsets(0, lists[0]["length"].as<std::size_t>());
  for (const val& list : emscripten::vecFromJSArray<val>(lists)) offsets.appendRow(fromNumbers(list));
  return pathThrough(truth, end, offsets);
}

std::shared_ptr<TruePath> openTruePath(const std::string& scenario) {
  return std::make_shared<TruePath>(caches().reader.read(scenario), caches().systems);
}

val describeTruePath(TruePath& truth) {
  val described = val::object();
  described.set("coordinates", arrayOf(truth.scenario().model->coordinates,
                                       [](const Coordinate& each) { return val(each.quantity.name); }));
  described.set("mostCurved", mostCurved(truth, truth.usualEnd()));
  described.set("freedoms", truth.freedoms());
  described.set("foci", arrayOf(truth.foci(), [](double t) { return val(t); }));
  described.set("usualEnd", truth.usualEnd());
  described.set("longest", truth.longest());
  described.set("limit", textOrNull(truth.limit()));
  described.set("usualHandles", kUsualHandles);
  described.set("maxHandles", kMaxHandles);
  return described;
}

Vector evenTimes(double end) {
  Vector times(kCurveIntervals + 1);
  for (int j = 0; j <= kCurveIntervals; ++j)
    times[j] = Interval{0, end}.at(static_cast<double>(j) / kCurveIntervals);
  return times;
}

Vector handleTimes(const Path& path) {
  Vector times(path.handles());
  for (std::size_t handle = 0; handle < times.size(); ++handle) times[handle] = path.timeOf(handle);
  return times;
}

// A row for each time.
struct Curves {
  Matrix truth;
  Matrix trial;
};

Curves curvesOf(TruePath& truth, const Trial& trial, const std::vector<Expr>& formulas, const Vector& times) {
  const std::shared_ptr<const Probe> probe = truth.probe(formulas);
  const auto bend = trial.bend();
  Curves curves{Matrix(0, formulas.size()), Matrix(0, formulas.size())};
  for (const double t : times) {
    Snapshot at = truth.stateAt(t);
    curves.truth.appendRow(readProbe(*probe, at));
    bend(t, at);
    curves.trial.appendRow(readProbe(*probe, at));
  }
  return curves;
}

val toTypedColumns(const Matrix& matrix) {
  const Matrix columns = transposed(matrix);
  return arrayOf(firstIndices(columns.rows), [&](std::size_t i) { return toFloat64Array(columns.row(i)); });
}

val tryPath(TruePath& truth, double end, const val& offsets) {
  const Trial trial(truth, pathOf(truth, end, offsets));
  val result = val::object();
  result.set("trueAction", std::isnan(trial.excess()) ? Trial(truth, trial.path().scaled(0)).trueAction()
                                                      : trial.trueAction());
  result.set("excess", trial.excess());
  result.set("error", trial.error());
  result.set("size", norm(trial.path().amplitudes.values) / extentOf(truth, end));
  const std::vector<Expr> positions = truth.scenario().model->positions();
  const Curves curves = curvesOf(truth, trial, positions, evenTimes(end));
  result.set("t", toFloat64Array(evenTimes(end)));
  result.set("truth", toTypedColumns(curves.truth));
  result.set("curves", toTypedColumns(curves.trial));
  const Vector times = handleTimes(trial.path());
  result.set("handleTimes", arrayOf(times, [](double t) { return val(t); }));
  result.set("handleTruth", toLists(transposed(curvesOf(truth, trial, positions, times).truth)));
  result.set("offsets", toLists(offsetsOf(truth, trial.path())));
  return result;
}

val actionGradient(TruePath& truth, double end, const val& offsets) {
  const Trial trial(truth, pathOf(truth, end, offsets));
  return toLists(gradientInOffsets(truth, trial.path(), trial.derivatives().slope));
}

val actionProfile(TruePath& truth, double end, const val& offsets, const val& sizes) {
  const Path path = pathOf(truth, end, offsets);
  Vector excesses = fromNumbers(sizes);
  for (double& value : excesses) value = Trial(truth, path.scaled(value)).excess();
  return toFloat64Array(excesses);
}

val exampleOffsets(TruePath& truth, double end) { return toLists(offsetsOf(truth, examplePath(truth, end))); }

val lowerOffsets(TruePath& truth, double end) {
  const std::optional<Path> path = lowerPath(truth, end);
  return path ? toLists(offsetsOf(truth, *path)) : val::null();
}

val pullHandle(TruePath& truth, double end, const val& offsets, const val& how) {
  const Path path = pathOf(truth, end, offsets);
  const auto handle = how["handle"].as<std::size_t>();
  const Expr position = truth.scenario().model->coordinates[how["coordinate"].as<std::size_t>()].position;
  const double target = truth.stateAt(path.timeOf(handle))[position] + how["offset"].as<double>();
  return toLists(offsetsOf(truth, pulled(truth, path, handle, {{position, target}})));
}

// Empty for a body that is not there, or whose place is not set by the coordinates.
std::vector<Expr> placeOfBody(const TruePath& truth, const std::string& name) {
  const ScenePlan plan(truth.scenario().model);
  const Body* body = plan.figures.front().findBody(name);
  if (body == nullptr) return {};
  Roles roles = 0;
  for (const Expr part : body->position) roles |= part->roles;
  constexpr Roles kPlain = role::kParameter | role::kDiscrete | role::kTime | role::kCoordinate;
  if ((roles & role::kCoordinate) == 0 || (roles & ~kPlain) != 0) return {};
  return {body->position.begin(), body->position.end()};
}

val bodyTrack(TruePath& truth, double end, const val& offsets, const std::string& body) {
  const std::vector<Expr> place = placeOfBody(truth, body);
  if (place.empty()) return val::null();
  const Trial trial(truth, pathOf(truth, end, offsets));
  const Curves curves = curvesOf(truth, trial, place, evenTimes(end));
  val track = val::object();
  track.set("truth", toLists(curves.truth));
  track.set("trial", toLists(curves.trial));
  track.set("handles", toLists(curvesOf(truth, trial, place, handleTimes(trial.path())).trial));
  return track;
}

val pullBody(TruePath& truth, double end, const val& offsets, const val& how) {
  const std::vector<Expr> place = placeOfBody(truth, how["body"].as<std::string>());
  if (place.empty()) return val::null();
  const std::vector<val> rows = emscripten::vecFromJSArray<val>(how["rows"]);
  std::vector<Condition> goals;
  goals.reserve(rows.size());
  for (const val& row : rows) {
    const Vector parts = fromNumbers(row);
    goals.push_back({parts[0] * place[0] + parts[1] * place[1] + parts[2] * place[2], parts[3]});
  }
  return toLists(
      offsetsOf(truth, pulled(truth, pathOf(truth, end, offsets), how["handle"].as<std::size_t>(), goals)));
}

val relaxPath(TruePath& truth, double end, const val& offsets) {
  static constexpr std::array kArrivals{"true", "other", "none"};
  const Relaxation relaxation = relax(truth, pathOf(truth, end, offsets));
  val result = val::object();
  result.set("method", std::string(relaxation.descends ? "descent" : "newton"));
  result.set("arrival", std::string(kArrivals[static_cast<std::size_t>(relaxation.arrival)]));
  result.set("steps",
             arrayOf(relaxation.steps, [&](const Path& path) { return toLists(offsetsOf(truth, path)); }));
  return result;
}

std::shared_ptr<Motion> trialMotion(TruePath& truth, double end, const val& offsets) {
  auto motion = std::make_shared<Motion>(truth.scenario());
  motion->trajectory().bend = Trial(truth, pathOf(truth, end, offsets)).bend();
  return motion;
}

EMSCRIPTEN_BINDINGS(action) {
  BoundClass<TruePath>("TruePath", "TruePathHandle")
      .method<&describeTruePath>("describe")
      .method<&tryPath>("trial")
      .method<&actionGradient>("gradient")
      .method<&actionProfile>("profile")
      .method<&exampleOffsets>("example")
      .method<&lowerOffsets>("lower")
      .method<&pullHandle>("pull")
      .method<&bodyTrack>("track")
      .method<&pullBody>("pullBody")
      .method<&relaxPath>("relax")
      .method<&trialMotion>("motion");
  bindFunction<&openTruePath>("openTruePath");
}

}  // namespace
}  // namespace la::action
