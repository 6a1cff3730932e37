#include <algorithm>
#include <cmath>

#include "analysis/forces/diagram.hpp"

namespace la::forces {
namespace {

// A remainder below this share of a body's forces is the solver's error.
constexpr double kNoForceShare = 1e-7;

Vector timesNumber(std::span<const double> vector, double factor) {
  Vector product(vector.size());
  addScaled(product, factor, vector);
  return product;
}

}  // namespace

class Diagram::Instant {
 public:
  Instant(const Diagram& diagram, Vector values)
      : diagram_(diagram),
        linkage_(diagram.linkage_),
        values_(std::move(values)),
        tensions_(diagram.ties_.size()) {}

  ForceReading read() {
    for (std::size_t member = 0; member < linkage_.members.size(); ++member) begin(member);
    for (const SourcePlan& plan : diagram_.sources_) {
      if (values_[plan.values] == 0) continue;
      if (plan.placing.members.empty()) {
        complete_ = complete_ && plan.placing.source->kind == ForceKind::constraint;
        continue;
      }
      plan.placing.spring != nullptr ? applySpring(plan) : applySource(plan);
    }
    holdStuck();
    std::vector<std::size_t> waiting = firstIndices(linkage_.members.size());
    for (bool done = false; !done;) {
      const auto next =
          std::ranges::min_element(waiting, {}, [&](std::size_t member) { return unknownsOf(member); });
      done = *next == diagram_.chosen_;
      splitRemainder(*next);
      waiting.erase(next);
    }
    reading_.forces[diagram_.remainderSlot_] = left_[diagram_.chosen_];
    for (Vector& force : reading_.forces) {
      if (norm(force) <= kNoForceShare * sizes_[diagram_.chosen_]) force.assign(3, 0);
    }
    return std::move(reading_);
  }

 private:
  [[nodiscard]] std::span<const double> at(std::size_t first, std::size_t count = 3) const {
    return std::span(values_).subspan(first, count);
  }

  void begin(std::size_t member) {
    const CastMember& actor = linkage_.actor(member);
    const std::size_t state = diagram_.members_[member].state;
    const double mass = values_[state] * actor.mass.factor;
    left_.push_back(timesNumber(at(state + 4), mass));
    sizes_.push_back(norm(left_.back()));
    if (member == diagram_.chosen_) {
      const std::size_t count = diagram_.names_.size();
      const Vector position = timesNumber(at(state + 1), 1);
      reading_ = {mass, position, left_.back(), std::vector(count, Vector(3)), std::vector(count, position)};
    }
    apply(member, timesNumber(at(state + 7), mass * actor.gravityFactor), diagram_.weightSlot_);
  }

  void apply(std::size_t member, std::span<const double> force, std::optional<std::size_t> slot) {
    addScaled(left_[member], -1, force);
    sizes_[member] += norm(force);
    if (member == diagram_.chosen_ && slot) addScaled(reading_.forces[*slot], 1, force);
  }

  // From this end towards the other, of length 1.
  [[nodiscard]] Vector pullOf(std::size_t ends, std::size_t end) const {
    Vector along = timesNumber(at(ends + 3 * (1 - end)), 1);
    addScaled(along, -1, at(ends + 3 * end));
    return timesNumber(along, 1 / norm(along));
  }

  void pull(const Tie& tie, std::size_t ends, double tension, std::optional<std::size_t> slot) {
    for (std::size_t end = 0; end < 2; ++end) {
      const std::optional<std::size_t> member = linkage_.memberOf(tie.carriers.at(end));
      if (!member) continue;
      apply(*member, timesNumber(pullOf(ends, end), tension), slot);
      if (*member == diagram_.chosen_ && slot) reading_.points[*slot] = timesNumber(at(ends + 3 * end), 1);
    }
  }

  // The force along the coordinates gives the tension, unless the length is at a dead point.
  void applySpring(const SourcePlan& plan) {
    const std::size_t n = linkage_.coordinates.size();
    const std::size_t ends = plan.values + 1 + n;
    Vector span = timesNumber(at(ends), 1);
    addScaled(span, -1, at(ends + 3));
    Vector force = timesNumber(at(plan.values + 1, n), -1);
    Vector stretch = timesNumber(at(ends + 6, n), 1);
    for (std::size_t j = 0; j < n; ++j) {
      force[j] *= linkage_.reach[j];
      stretch[j] *= linkage_.reach[j];
    }
    const bool dead = norm(stretch) <= kNoForceShare * linkage_.size;
    const double tension = dead ? plan.placing.law[0] + plan.placing.law[1] * norm(span)
                                : dot(force, stretch) / dot(stretch, stretch);
    if (std::isfinite(tension) && norm(span) > 0) pull(*plan.placing.spring, ends, tension, plan.slot);
  }

  [[nodiscard]] std::optional<Vector> unitWrenches(const SourcePlan& plan) const {
    return linkage_.resolve(values_, plan.placing.members, at(plan.values + 1, linkage_.coordinates.size()));
  }

  void applySource(const SourcePlan& plan) {
    const std::optional<Vector> wrenches = unitWrenches(plan);
    if (!wrenches) {
      complete_ = false;
      return;
    }
    const std::vector<std::size_t>& members = plan.placing.members;
    for (std::size_t i = 0; i < members.size(); ++i)
      apply(members[i], timesNumber(std::span(*wrenches).subspan(6 * i, 3), values_[plan.values]), plan.slot);
    if (plan.slot && plan.placing.source->bearer && linkage_.actor(diagram_.chosen_).rigid != nullptr)
      reading_.points[*plan.slot] = contactPoint(plan.placing.source->bearer);
  }

  // Where the lines of the normal force and the friction meet: arm × F = N for each. With no friction, it is
  // the point of the normal's line that is nearest to the centre.
  [[nodiscard]] Vector contactPoint(Expr bearer) const {
    Matrix crossings(0, 3);
    Vector torques;
    for (const SourcePlan& plan : diagram_.sources_) {
      const auto wrenches =
          plan.slot && plan.placing.source->bearer == bearer ? unitWrenches(plan) : std::nullopt;
      if (!wrenches) continue;
      const std::vector<std::size_t>& members = plan.placing.members;
      const auto own = std::span(*wrenches).subspan(
          6 * (std::ranges::find(members, diagram_.chosen_) - members.begin()), 6);
      crossings.appendRow(std::array{0.0, own[2], -own[1]});
      crossings.appendRow(std::array{-own[2], 0.0, own[0]});
      crossings.appendRow(std::array{own[1], -own[0], 0.0});
      torques.insert(torques.end(), own.begin() + 3, own.end());
    }
    Vector point = reading_.position;
    if (norm(crossings.values) > 0) addScaled(point, 1, leastSquares(crossings, torques, kSameShare));
    return point;
  }

  [[nodiscard]] Matrix normalsOf(std::size_t member) const {
    const Matrix tangents = linkage_.matrixOf(values_, {&member, 1}, false);
    if (!allFinite(tangents.values)) return {0, 3};
    return directionsAcross(tangents.select(diagram_.members_[member].path, firstIndices(3)),
                            linkage_.cast.dimension);
  }

  [[nodiscard]] Vector partAcross(std::size_t member) const {
    const Matrix normals = normalsOf(member);
    Vector across(3);
    for (std::size_t k = 0; k < normals.rows; ++k)
      addScaled(across, dot(normals.row(k), left_[member]), normals.row(k));
    return across;
  }

  // A force such as -sign(v) has no value of its own while it sticks. It is then all that is left along the
  // path.
  void holdStuck() {
    const std::size_t member = diagram_.chosen_;
    if (!diagram_.members_[member].alone || !linkage_.explained || !complete_) return;
    for (const SourcePlan& plan : diagram_.sources_) {
      if (!plan.slot || !plan.placing.source->switches) continue;
      Vector along = left_[member];
      addScaled(along, -1, partAcross(member));
      apply(member, along, plan.slot);
    }
  }

  struct OpenTie {
    std::size_t index;
    std::size_t end;
  };

  [[nodiscard]] std::vector<OpenTie> openTies(std::size_t member) const {
    std::vector<OpenTie> open;
    for (std::size_t k = 0; k < tensions_.size(); ++k) {
      for (std::size_t end = 0; end < 2 && !tensions_[k]; ++end) {
        if (diagram_.ties_[k].tie->carriers.at(end) == linkage_.members[member]) open.push_back({k, end});
      }
    }
    return open;
  }

  [[nodiscard]] std::size_t unknownsOf(std::size_t member) const {
    return 2 * openTies(member).size() + (diagram_.members_[member].guided ? 1 : 0);
  }

  void splitRemainder(std::size_t member) {
    if (!complete_ || !allFinite(left_[member])) return;
    const MemberPlan& plan = diagram_.members_[member];
    // With inertia that is no body's, a force across a curved path need not be a guide's.
    if (plan.guided && !plan.straight && !linkage_.explained) return;
    const std::vector<OpenTie> open = openTies(member);
    Matrix directions(0, 3);
    bool rods = false;
    for (const auto [index, end] : open) {
      directions.appendRow(pullOf(diagram_.ties_[index].ends, end));
      rods = rods || diagram_.ties_[index].tie->isRigid();
    }
    const Matrix normals = plan.guided ? normalsOf(member) : Matrix(0, 3);
    for (std::size_t k = 0; k < normals.rows; ++k) directions.appendRow(normals.row(k));
    if (directions.rows == 0 || !allFinite(directions.values) ||
        rankOf(directions, kSameShare) < directions.rows)
      return;
    // Enough directions make up any force. A rod with a mass of its own pushes sideways too, and that would
    // not show.
    if (rods && !linkage_.explained && directions.rows >= linkage_.cast.dimension) return;
    const Matrix columns = transposed(directions);
    const Vector amounts = leastSquares(columns, left_[member], kSameShare);
    Vector miss = columns * amounts;
    addScaled(miss, -1, left_[member]);
    // What rolls along a straight path has a force along it as well, which stays the constraints'.
    const bool rolls = open.empty() && plan.alone && plan.straight;
    if (norm(miss) > kNoForceShare * sizes_[member] && !rolls) return;
    for (std::size_t k = 0; k < open.size(); ++k) {
      const TiePlan& tie = diagram_.ties_[open[k].index];
      tensions_[open[k].index] = true;
      pull(*tie.tie, tie.ends, amounts[k], tie.slot);
    }
    for (std::size_t k = 0; k < normals.rows; ++k)
      apply(member, timesNumber(normals.row(k), amounts[open.size() + k]), diagram_.normalSlot_);
  }

  const Diagram& diagram_;
  const Linkage& linkage_;
  Vector values_;
  std::vector<bool> tensions_;  // by tie: whether it has been found
  std::vector<Vector> left_;    // by member: m a, less the forces so far
  Vector sizes_;                // and the sum of their sizes
  bool complete_ = true;        // every force that acts now has been placed
  ForceReading reading_;
};

ForceReading Diagram::read(Trajectory& trajectory, double t) const {
  Vector values(probe_->size());
  probe_->evaluate(trajectory.snapshotAt(t, *probe_), values.data());
  return Instant(*this, std::move(values)).read();
}

}  // namespace la::forces
