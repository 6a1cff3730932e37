#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/drawn_body.hpp"

namespace la {

// A motion to draw. Its samples are kept under `id`, which no other motion may ever have.
struct Actor {
  Trajectory* motion = nullptr;
  int id = 0;
  int color = kGrey;  // a companion's: grey for a ghost
  RunRole role = RunRole::twin;
  std::string label = {};
  std::shared_ptr<const ScenePlan> plan = {};  // of its model, if there is one already
};

// The body is under the pointer where dot(direction, position) = value in both rows.
struct DragTarget {
  struct Row {
    Vec3 direction;  // of unit length
    double value = 0;
  };
  std::shared_ptr<const Model> model;
  std::array<Expr, 3> position;
  std::array<Row, 2> rows;  // along the screen's right, then its up
};

// Turns motions into pictures, and remembers where the last one put the bodies.
class Stage {
 public:
  static constexpr std::size_t kMaxCompanions = 100;

  // The first actor is the subject; the others are its companions.
  const Picture& compose(std::span<const Actor> actors, double t, const View& view);

  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const std::vector<DrawnBody>& bodies() const { return bodies_; }
  [[nodiscard]] const DrawnBody* hitTest(Vec2 pointer, double slack) const;
  [[nodiscard]] std::optional<DragTarget> dragTarget(std::string_view body, Vec2 pointer) const;
  // The same for the axis of a body's handle, which is to point this way from its centre.
  [[nodiscard]] std::optional<DragTarget> turnTarget(std::string_view body, Vec2 way) const;

 private:
  struct Record {
    Sampler sampler;
    Survey survey;
  };

  void keepRecords(std::span<const Actor> actors, const FrameChoice& frame);
  std::vector<Subject> subjectsAt(std::span<const Actor> actors, double t, const View& view);
  Framing frame(std::size_t figure, const std::vector<Subject>& subjects, Survey& survey, const View& view);
  void composeFigure(std::size_t figure, const Rect& area, const std::vector<Subject>& subjects,
                     Survey& survey, const View& view);
  void markBodies(const Pane& pane, const Pose& pose);

  std::shared_ptr<const ScenePlan> plan_;
  std::map<int, Record> records_;
  std::optional<Framing> framing_;
  Projection projection_;
  Picture picture_;
  std::vector<DrawnBody> bodies_;
};

}  // namespace la
