#include "simulation/junction.hpp"

#include <algorithm>
#include <cmath>

#include "expr/error.hpp"

namespace la {
namespace {

// Nearer to elastic than this, hops that are plainly real would be ended.
constexpr double kLeastLoss = 1e-4;
// Their coupling is a dense matrix.
constexpr std::size_t kMaxTouches = 500;
// Of a velocity's scale: more than rounding lets a held body drift in a step.
constexpr double kHeldDrift = 1e-12;

// The velocities of bodies that are held are all rounding, and a projection leaves the rounding of the
// largest of them in each, however small its own was.
Snapshot uncertaintyAtRest(Evaluator& evaluator, Vector magnitudes) {
  const StateRange velocities = evaluator.layout().driven();
  for (std::size_t i = velocities.first; i < velocities.end() && evaluator.mode()->needsAllRows; ++i)
    magnitudes[i] = std::max(magnitudes[i], kHeldDrift * evaluator.scales().state[i]);
  return evaluator.uncertainty(magnitudes);
}

}  // namespace

Junction::Junction(const Dynamics& compiled, Evaluator& atCursor, const Watch* fired,
                   const Vector& stateSizes, Cursor& place)
    : dynamics(compiled),
      evaluator(atCursor),
      cause(fired),
      magnitudes(stateSizes),
      cursor(place),
      permanent(evaluator.activate(freeStatus(dynamics.rows(), place.mode->snapshot))) {
  // A corner that takes over from another has not been held, and has the other's drift.
  Vector sizes = magnitudes;
  if (isResurveyed(dynamics, cause))
    addScaled(sizes, kHeldDrift / kEpsilon / kNoiseMargin, evaluator.scales().state);
  const Snapshot uncertain = uncertaintyAtRest(evaluator, std::move(sizes));
  const Vector depths = evaluator.evaluate(dynamics.positionErrors());
  const Vector closings = evaluator.evaluate(dynamics.velocityErrors());
  const Vector gapNoise = evaluator.errors(dynamics.positionErrors(), uncertain);
  const Vector rateNoise = evaluator.errors(dynamics.velocityErrors(), uncertain);

  for (std::size_t row = 0; row < depths.size(); ++row) {
    if (dynamics.rows()[row].kind != RowKind::contact) continue;
    Touch touch{row, -closings[row], kNoiseMargin * gapNoise[row], kNoiseMargin * rateNoise[row]};
    touch.held = cursor.mode->holds(row);
    touch.depth = depths[row];

    const bool known = touch.held || causedBy(Watch::Kind::gap, touch);
    touch.closed = known && std::abs(touch.rate) <= touch.rateNoise;
    const double reach = touch.gapNoise + std::abs(touch.rate) * kSimultaneous * cursor.point.t;
    if (known || -depths[row] <= reach) touches.push_back(touch);
  }
  if (touches.empty()) return;
  // A contact that holds would sink at most as its force alone drives it.
  const Vector accelerations = openings(cursor.mode->active);
  if (cursor.mode->needsAllRows) evaluator.solve();
  Vector forces;
  forces.reserve(touches.size());
  for (const Touch& touch : touches)
    forces.push_back(evaluator.snapshot()[dynamics.rows()[touch.row].multiplier]);

  coupling = couplingOf(touches);
  for (std::size_t i = 0; i < touches.size(); ++i)
    touches[i].pressing =
        std::max(0.0, touches[i].held ? forces[i] * coupling.matrix(i, i) : -accelerations[touches[i].row]);
}

std::vector<Touch> Junction::findKinks() {
  std::vector<Touch> kinks;
  if (!dynamics.rows().back().isSwitch()) return kinks;
  const Snapshot uncertain = uncertaintyAtRest(evaluator, magnitudes);
  const Vector offsets = evaluator.evaluate(dynamics.positionErrors());
  const Vector rates = evaluator.evaluate(dynamics.velocityErrors());
  const Vector offsetNoise = evaluator.errors(dynamics.positionErrors(), uncertain);
  const Vector rateNoise = evaluator.errors(dynamics.velocityErrors(), uncertain);
  for (std::size_t row = 0; row < rates.size(); ++row) {
    if (!dynamics.rows()[row].isSwitch()) continue;
    Touch kink{row, -rates[row], kNoiseMargin * offsetNoise[row], kNoiseMargin * rateNoise[row]};
    kink.held = cursor.mode->holds(row);
    const bool crossed = causedBy(Watch::Kind::branch, kink);
    const double speed = std::abs(kink.rate);
    if (!kink.held && !crossed && std::abs(offsets[row]) > kink.gapNoise) continue;
    if (dynamics.rows()[row].kind == RowKind::velocitySwitch) {
      // It may also have been crossed by an impact, which leaves it far behind.
      kink.closed = speed <= kink.rateNoise || (crossed && speed <= kSwitchBlur / kEpsilon * rateNoise[row]);
    } else {
      if (crossed) kink.pressing = std::abs(openings(cursor.mode->active)[row]);
      kink.closed = isSpent(kink, speed);
      BounceMemory& memory = cursor.bounces[row];
      if (crossed) memory = {std::max(memory.peakSpeed, speed), cursor.point.t};
    }
    if (kink.closed || kink.held) kinks.push_back(kink);
  }
  return kinks;
}

bool Junction::isSpent(const Touch& touch, double speed) const {
  const BounceMemory& memory = cursor.bounces[touch.row];
  const double t = cursor.point.t;
  // A lossy hop stops shrinking once it loses less height than rounding can give it.
  const double e = dynamics.rows()[touch.row].isSwitch() ? 1 : restitutionOf(touch);
  const double loss = e < 1 ? std::max(1 - e * e, kLeastLoss) : 1;
  const bool belowRounding = speed <= touch.rateNoise ||
                             loss * speed * speed <= 4 * touch.pressing * touch.gapNoise ||
                             speed <= touch.pressing * kSimultaneous * t;
  return belowRounding ||
         (speed < kSpentSpeed * memory.peakSpeed && t - memory.lastImpact <= kSpentInterval * t);
}

bool Junction::causedBy(Watch::Kind kind, const Touch& touch) const {
  return cause != nullptr && cause->kind == kind && cause->row == touch.row;
}

const Contact& Junction::contactOf(const Touch& touch) const {
  return dynamics.model().contacts[dynamics.rows()[touch.row].owner];
}

double Junction::restitutionOf(const Touch& touch) const {
  return evaluate(contactOf(touch).restitution, evaluator.snapshot());
}

// Impacts may pass back and forth many times in one instant, which is one event.
void Junction::report(EventKind kind, std::size_t contact) {
  const auto same = [&](const Event& event) { return event.kind == kind && event.index == contact; };
  if (std::none_of(events.begin(), events.end(), same)) events.push_back({cursor.point.t, kind, contact});
}

void Junction::noteParadox(const std::string& what) {
  if (cursor.paradox.empty()) cursor.paradox = what;
}

void Junction::rebind() {
  evaluator.bind(cursor.mode);
  evaluator.place(cursor.point.t, cursor.point.state);
}

Snapshot Junction::uncertainty() const { return uncertaintyAtRest(evaluator, magnitudes); }

void Junction::measureRates() {
  evaluator.place(cursor.point.t, cursor.point.state);
  const Vector closings = evaluator.evaluate(dynamics.velocityErrors());
  for (Touch& touch : touches) touch.rate = -closings[touch.row];
}

// A row's residual is the rate of its velocity error, G q'' + r, and K z = -residuals gives q''.
Vector Junction::openings(const ActiveRows& active) {
  const SaddleShape& shape = evaluator.system().equations.shape;
  const Vector residuals = evaluator.evaluate(evaluator.system().residuals());
  Vector minusUnknowns(residuals.size());
  evaluator.factor(active).solve(residuals, minusUnknowns);
  Vector accelerations(shape.rows);
  const Vector& entries = evaluator.lastEntries();
  for (std::size_t e = 0; e < entries.size(); ++e) {
    const auto [row, column] = shape.places[e];
    if (row >= shape.inertial) accelerations[row - shape.inertial] += entries[e] * minusUnknowns[column];
  }
  addScaled(accelerations, -1, shape.ofRows(residuals));
  return accelerations;
}

Coupling Junction::couplingOf(const std::vector<Touch>& chosen) {
  if (chosen.size() > kMaxTouches) {
    throw Breakdown("more contacts and switches touch at one instant than the limit of " +
                    std::to_string(kMaxTouches));
  }
  std::vector<std::size_t> rows;
  rows.reserve(chosen.size());
  for (const Touch& touch : chosen) rows.push_back(touch.row);
  const SaddleShape& shape = evaluator.system().equations.shape;
  const SaddleSolver& solver = evaluator.factor(permanent);
  // A row's error is minus its gap.
  Vector outwards = evaluator.lastEntries();
  for (double& entry : outwards) entry = -entry;
  const Matrix pushes = shape.directions(outwards, rows);
  Coupling found{shape.gradients(outwards, rows), Matrix(0, shape.inertial), Matrix(0, shape.inertial), {}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    found.kicks.appendRow(solver.responseToForces(pushes.row(i)));
    found.mobilities.appendRow(solver.responseToForces(found.normals.row(i)));
  }
  found.matrix = found.normals * transposed(found.kicks);
  return found;
}

void checkStartingGaps(const Dynamics& dynamics, Evaluator& evaluator, const Vector& magnitudes) {
  const Model& model = dynamics.model();
  if (model.contacts.empty()) return;
  const Vector depths = evaluator.evaluate(dynamics.positionErrors());
  const Vector noise = evaluator.errors(dynamics.positionErrors(), evaluator.uncertainty(magnitudes));

  for (std::size_t i = 0; i < depths.size(); ++i) {
    const Row& row = dynamics.rows()[i];
    if (row.kind != RowKind::contact) continue;
    const double gap = -depths[i];
    const std::string& between = model.contacts[row.owner].between;
    if (!(gap >= -kNoiseMargin * noise[i])) {
      if (!between.empty()) throw ScenarioError("initial", between + " overlap at the start");
      throw ScenarioError("initial", "the start is inside the contact " + model.contacts[row.owner].name +
                                         ": its gap is " + roughly(gap) + ", and must not be negative");
    }
  }
}

}  // namespace la
