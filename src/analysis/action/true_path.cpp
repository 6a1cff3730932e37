#include "analysis/action/true_path.hpp"

#include <algorithm>

#include "analysis/action/chebyshev.hpp"
#include "expr/error.hpp"
#include "mechanics/equations.hpp"
#include "mechanics/switches.hpp"

namespace la::action {
namespace {

constexpr std::size_t kMaxStretches = 200;
constexpr std::size_t kMaxStepsAhead = 20'000;
constexpr std::size_t kMaxKeptPanels = 400;
// These two are shares of the model's time. The first is irrational, so that no stretch ends on a focus.
constexpr double kFirstStretch = std::numbers::phi - 1;
constexpr double kShortestStretch = 1e-6;
constexpr double kStretchGrowth = 1.5;
constexpr double kResolvedMotion = 1e-10;
// The state at an event's own time is the one after it.
constexpr double kJustBefore = 1 - 1e-12;
// These two are in times of the first focus.
constexpr double kSurveyedSpan = 3.5;
constexpr double kUsualSpan = 0.75;
// Over more, a few handles would be lost among the turns of the motion.
constexpr std::size_t kUsualStretches = 12;
constexpr int kStraightenings = 8;
constexpr double kMostShrinking = 0.2;

Scenario withDefaultSolver(Scenario scenario) {
  scenario.solver = {};
  return scenario;
}

std::vector<Expr> forcesLeftOut(const Model& model) {
  std::vector<Expr> forces = appliedForces(model);
  for (const Contact& contact : model.contacts) forces.push_back(contact.force);
  return forces;
}

std::vector<Expr> branchesOf(const Model& model) {
  std::vector<Expr> formulas{model.function};
  for (const Constraint& constraint : model.constraints) formulas.push_back(constraint.residual);
  std::vector<Expr> branches = switchesIn(formulas);
  for (const Expr node : reachable(formulas)) {
    if (node->op == Op::symbol && node.uses(role::kDiscrete)) branches.push_back(node);
  }
  branches.push_back(model.constant(0));  // a probe cannot be empty
  return branches;
}

// The orthonormal frame of a station that is nearest to an earlier one, by the iteration of Newton and
// Schulz. It varies smoothly, and does not twist. It is NaN if the constraints have turned too far.
Matrix carriedFrame(const Matrix& earlier, const Station& station) {
  if (station.normal.values.empty()) return earlier;
  const Matrix free = nullSpace(transposed(station.normal));
  Matrix frame = free * (transposed(free) * earlier);
  for (int round = 0; round < kStraightenings; ++round) {
    Matrix excess = transposed(frame) * frame;
    addScaled(excess.values, -1, Matrix::identity(frame.columns).values);
    if (free.columns != frame.columns || norm(excess.values) > kMostShrinking) {
      std::ranges::fill(frame.values, std::nan(""));
      break;
    }
    addScaled(frame.values, -0.5, (frame * excess).values);
  }
  return frame;
}

}  // namespace

TruePath::TruePath(Scenario scenario, SystemCache& systems)
    : motion_(withDefaultSolver(std::move(scenario)), systems),
      lagrangian_(motion_),
      forces_(motion_.probe(forcesLeftOut(motion_.model()))),
      branches_(motion_.probe(branchesOf(motion_.model()))),
      horizon_(motion_.scenario().duration),
      frames_{lagrangian_.freeDirections(lagrangian_.stationAt(motion_, 0))} {
  if (freedoms() == 0) throw ScenarioError("model", "the constraints allow no path but the true one");
  survey();
  if (stretches_.empty())
    throw ScenarioError("model", "the principle does not apply to this motion: from the start, " + limit_);
}

void TruePath::survey() {
  const Scales& scales = lagrangian_.scales();
  const double time = scales.hasTime ? std::min(scales.time, horizon_) : horizon_;
  const double shortest = kShortestStretch * time;
  // The start itself may be on a switch.
  lookAhead(shortest);
  firstBranches_ = readProbe(*branches_, motion_.snapshotAt(std::min(shortest, horizon_), *branches_));
  JacobiFields fields(freedoms());
  double from = 0;
  for (double length = kFirstStretch * time; from < horizon_;) {
    lookAhead(std::min(from + length, horizon_));
    const Interval next{from, std::min(from + length, horizon_)};
    if (next.length() <= 0) return;
    const std::string obstacle = take(next, fields);
    if (obstacle.empty()) {
      from = next.to;
      length *= kStretchGrowth;
    } else if (length = next.length() / 2; length < shortest) {
      limit_ = obstacle;
      blocked_ = true;
      return;
    }
    const double enough = foci_.empty() ? kInfinity : kSurveyedSpan * foci_.front();
    if (enough >= horizon_ && stretches_.size() < kMaxStretches) continue;
    horizon_ = std::min(enough, stretches_.size() < kMaxStretches ? horizon_ : from);
    limit_.clear();
  }
}

// Computes the motion to `t`, and brings the horizon in to whatever ends it or makes it jump.
void TruePath::lookAhead(double t) {
  const auto end = [&](double at, std::string why) {
    if (at > horizon_) return;
    horizon_ = at;
    limit_ = std::move(why);
  };
  if (!motion_.advance(t, kMaxStepsAhead)) end(motion_.reached(), "the motion takes too many steps");
  if (motion_.ended())
    end(motion_.reached(), motion_.stopped().empty() ? "the run ends" : "the motion cannot be followed");
  for (const Event& event : motion_.eventsBetween(0, t)) {
    if (event.t == 0) continue;
    if (event.kind != EventKind::crossing) return end(kJustBefore * event.t, "there is an impact");
    const NamedEvent& named = scenario().events[event.index];
    if (named.acts()) return end(kJustBefore * event.t, "the event " + named.name + " changes the motion");
  }
}

std::string TruePath::obstacleAt(double t) {
  const Vector forces = readProbe(*forces_, motion_.snapshotAt(t, *forces_));
  const auto acting = std::ranges::find_if(forces, [](double force) { return force != 0; });
  if (acting != forces.end()) {
    return static_cast<std::size_t>(acting - forces.begin()) < lagrangian_.size()
               ? "damping or an applied force acts, which the Lagrangian leaves out"
               : "a contact pushes, which the Lagrangian leaves out";
  }
  if (readProbe(*branches_, motion_.snapshotAt(t, *branches_)) != firstBranches_)
    return "the Lagrangian or a constraint switches to another form";
  return "";
}

// Adds a stretch, or says what is in the way.
std::string TruePath::take(Interval interval, JacobiFields& fields) {
  static constexpr const char* kRough = "the coordinates jump, or meet a singular position";
  for (std::size_t j = 1; j < kPoints; ++j) {
    if (std::string obstacle = obstacleAt(interval.at(rule().points[j])); !obstacle.empty()) return obstacle;
  }
  const Panel panel = sampled(interval, frames_.back());
  Matrix positions(0, lagrangian_.size());
  Matrix tangents(0, frames_.back().values.size());
  std::vector<Jet> jets;
  jets.reserve(kPoints);
  for (const Station& station : panel.stations) {
    positions.appendRow(station.position);
    tangents.appendRow(station.frame.values);
    jets.push_back(lagrangian_.jet(station.at));
  }
  const double size = largestMagnitude(positions.values) + lagrangian_.reach();
  if (!(unresolved(positions) <= kResolvedMotion * size && unresolved(tangents) <= kResolvedMotion))
    return kRough;
  jets = alongFrames(std::move(jets), tangents, interval.length());
  const std::size_t f = freedoms();
  for (const Jet& jet : jets) {
    if (!allFinite(jet.curvature.values)) return kRough;
    if (!whitening(jet.curvature.block(f, f, f, f)))
      return "the kinetic energy is not positive, so no path has the least action";
  }
  const std::optional<Vector> foci = fields.cross(jets, interval.length());
  if (!foci) return kRough;
  for (const double share : *foci) foci_.push_back(interval.at(share));
  stretches_.push_back(interval);
  frames_.push_back(panel.stations.back().frame);
  return "";
}

double TruePath::usualEnd() const {
  double end = blocked_ ? kUsualSpan * longest() : kInfinity;
  if (!foci_.empty())
    end = std::min(end, kUsualSpan * foci_.front());
  else if (limit_.empty() && stretches_.size() > kUsualStretches)
    end = stretches_[kUsualStretches].from;
  if (end >= longest()) return longest();
  return std::strtod(roughly(end, 2).c_str(), nullptr);
}

const Matrix& TruePath::frameBefore(double t) const {
  const auto stretch = std::ranges::partition_point(stretches_, [&](Interval each) { return each.to <= t; });
  return frames_[stretch - stretches_.begin()];
}

Station TruePath::stationAt(double t) {
  Station station = lagrangian_.stationAt(motion_, t);
  station.frame = carriedFrame(frameBefore(t), station);
  return station;
}

Panel TruePath::sampled(Interval interval, const Matrix& frame) {
  Panel panel{interval, {}};
  panel.stations.reserve(kPoints);
  for (const double share : rule().points) {
    Station& station = panel.stations.emplace_back(lagrangian_.stationAt(motion_, interval.at(share)));
    station.frame = carriedFrame(frame, station);
  }
  return panel;
}

std::shared_ptr<const Panel> TruePath::panel(Interval interval) {
  if (panels_.size() > kMaxKeptPanels) panels_.clear();
  std::shared_ptr<const Panel>& kept = panels_[{interval.from, interval.to}];
  if (!kept) kept = std::make_shared<const Panel>(sampled(interval, frameBefore(interval.from)));
  return kept;
}

}  // namespace la::action
