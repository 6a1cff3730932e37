#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/sampler.hpp"

namespace la {

// What a figure does over the scenario's duration.
struct Extent {
  Box box;
  double radius = 0;           // about the vertical through the box's centre
  double longestVelocity = 0;  // of the arrows in each scaled layer
  double longestForce = 0;
  bool grounded = false;  // the box reaches down to a ground
};

// Adds points that hold a shape between them, unless it is hidden or not framed.
void addOutline(std::vector<Vec3>& points, const Item& item, const Pose& pose, bool spatial);

// Looks at a motion at fixed times across its duration, as far as it has been computed. The camera and the
// trails are set from these alone, so they do not depend on which frames were drawn before.
class Survey {
 public:
  void update(const Sampler& sampler, Trajectory& motion);

  [[nodiscard]] const Extent& extent(std::size_t figure) const { return extents_[figure]; }
  [[nodiscard]] const std::vector<Vec3>& points(std::size_t figure) const { return points_[figure]; }
  // What the main figure has taken up by a little after `t`. It grows with no jumps.
  [[nodiscard]] Box boxSoonAfter(double t) const;
  // A time in which no trail's point moves more than about a hundredth of the picture.
  [[nodiscard]] double trailStep() const { return trailStep_; }
  // Holds the whole motion, the pose `now`, and any further points.
  [[nodiscard]] Framing frameAll(const ScenePlan& plan, std::size_t figure, const Pose& now,
                                 std::vector<Vec3> further) const;
  // Centres on a body of the main figure, and holds what moves with it.
  Framing frameBody(const ScenePlan& plan, const Body& body, const Pose& now);

 private:
  void look(const Sampler& sampler, Trajectory& motion, double t);
  void reachGround(const FigurePlan& figure, Extent& extent) const;
  void summarise(const ScenePlan& plan, double duration);

  std::vector<Pose> poses_;
  std::vector<std::vector<Vec3>> points_;  // by figure
  std::vector<Extent> extents_;
  std::vector<Box> grown_;  // the main figure's, up to each look
  double span_ = 0;
  double trailStep_ = 1;
  const Body* followed_ = nullptr;
  double followedReach_ = 0;
};

}  // namespace la
