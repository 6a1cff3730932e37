#pragma once

#include <string>
#include <vector>

#include "analysis/forces/linkage.hpp"
#include "simulation/trajectory.hpp"

namespace la::forces {

struct ForceName {
  ForceKind kind;
  std::string label;
};

// One instant of a diagram. Each vector has three components.
struct ForceReading {
  double mass = 0;
  Vector position;
  Vector ma;
  std::vector<Vector> forces;  // in the order of the names
  std::vector<Vector> points;  // where they act
};

// The forces on one body that has a mass. What m a holds beyond those that the model states is the force of
// the constraints that the coordinates hide. It is split among the scene's rods and strings and the normal to
// the body's path, starting from the body with the fewest of those, and stays whole wherever they cannot make
// it up.
class Diagram {
 public:
  struct Stock {
    const Cast& cast;
    const TrialStates& trials;
    const std::vector<ForceSource>& sources;
    const std::vector<Tie>& ties;
  };

  Diagram(const Stock& stock, std::size_t actor);

  [[nodiscard]] const std::vector<ForceName>& names() const { return names_; }
  // What the diagram cannot tell.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  [[nodiscard]] ForceReading read(Trajectory& trajectory, double t) const;

 private:
  // Places in the probe's values.
  struct MemberPlan {
    std::size_t state = 0;               // the mass, then the position, acceleration and gravity
    std::vector<std::size_t> path = {};  // the linkage's coordinates along which no constraint pushes it
    bool guided = false;                 // something that is not drawn keeps it to that path
    bool alone = false;                  // it shares no coordinate
    bool straight = false;
  };
  struct SourcePlan {
    Placing placing;
    std::size_t values =
        0;  // the amount and the direction; for a spring then its ends and the slopes of its length
    std::optional<std::size_t> slot = {};
  };
  struct TiePlan {
    const Tie* tie;
    std::size_t ends = 0;
    std::optional<std::size_t> slot = {};
  };
  class Instant;

  std::size_t want(std::span<const Expr> formulas);
  std::size_t addName(ForceKind kind, const std::string& label);
  void planMember(std::size_t member, const Stock& stock);
  void planSource(const ForceSource& source, const Stock& stock);
  void planTie(const Tie& tie);
  [[nodiscard]] std::string partnerOf(const ForceSource& source) const;
  void writeNotes();

  Linkage linkage_;
  std::size_t chosen_;
  std::vector<Expr> formulas_;
  std::optional<Probe> probe_;
  std::vector<MemberPlan> members_;
  std::vector<SourcePlan> sources_;
  std::vector<TiePlan> ties_;
  std::vector<ForceName> names_;
  std::vector<std::string> notes_;
  std::optional<std::size_t> weightSlot_;
  std::optional<std::size_t> normalSlot_;
  std::size_t remainderSlot_ = 0;
  bool complete_ = true;
};

// The directions within `dimension` that are across all rows of `along`, as rows.
Matrix directionsAcross(const Matrix& along, std::size_t dimension);

}  // namespace la::forces
