#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/cover.hpp"
#include "render/geometry.hpp"
#include "render/palette.hpp"

namespace la {

// Solids lie over the floor and its shadows, and under all else, from which what they hide is cut.
constexpr double kSolidDepth = -1e28;
constexpr double kShadowDepth = -1e29;
constexpr double kPatchDepth = -2e30;  // a solid's shadow
constexpr double kGroundDepth = -3e30;

struct Text {
  std::string text;
  Vec2 at;
  Color color;
  Vec2 anchor = {0.5, 0.5};  // the point of the text's box that lies on `at`, from its top left
  double size = 12;
  bool italic = false;
  bool yields = false;             // it may move a little, so as not to cover another
  std::optional<Color> halo = {};  // keeps it legible over lines
};

// A point of a path. Greater depths are nearer the viewer. One that is not finite breaks the path.
struct Knot {
  Vec2 at;
  double depth = 0;
  double opacity = 1;
};

struct Pen {
  Color color;
  double width = 1;
  bool dashed = false;
};

// Triangles and text for one rectangle of the screen, in CSS pixels. Every edge fades out over one device
// pixel, so no renderer needs to multisample. What is far outside or not finite is left out.
class Mesh {
 public:
  Mesh(Rect clip, double pixelRatio);

  void stroke(std::span<const Knot> path, const Pen& pen);
  void line(Knot from, Knot to, const Pen& pen);
  void fill(std::span<const Vec2> corners, double depth, Color color);
  void disc(Knot centre, double radius, Color color);
  // A disc lit from the upper left.
  void ball(Knot centre, double radius, Color color);
  // It has hard edges.
  void face(Face corners, double depth);
  void write(Text text);

  // What is drawn from here to `endSolid` is one solid, which hides its part of all that is drawn later.
  void beginSolid() { inSolid_ = true; }
  // Its faces come first, and then its edges.
  void endFaces();
  void endSolid(Cover cover);
  [[nodiscard]] bool hasSolids() const { return !covers_.empty(); }
  // Orders the triangles from far to near. Those of equal depth keep their order.
  void sortByDepth();

  // Where a line one device pixel wide is sharpest.
  [[nodiscard]] double snapped(double position) const {
    return (std::floor(position / feather_) + 0.5) * feather_;
  }
  [[nodiscard]] const Rect& clip() const { return clip_; }
  [[nodiscard]] const std::vector<Vertex>& vertices() const { return vertices_; }
  [[nodiscard]] const std::vector<int>& indices() const { return indices_; }
  [[nodiscard]] const std::vector<Text>& texts() const { return texts_; }

 private:
  struct Run {
    double depth = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  void dashes(std::span<const Knot> path, const Pen& pen);
  void ribbon(std::span<const Knot> path, const Pen& pen);
  int addVertex(Vec2 at, Color color, double depth);
  void addFan(const Face& corners);
  void addQuad(int a, int b, int c, int d);
  // Gives a depth to the triangles added since the last call.
  void endRun(double depth);
  // What shows of the triangles from this index on. Nothing if no solid hides any of them.
  [[nodiscard]] std::optional<std::vector<Face>> uncovered(std::size_t first) const;
  // The pieces that solids leave of the triangles are each made larger by `growth`.
  void addRun(double depth, double growth = 0);

  Rect clip_;
  Rect reach_;
  double feather_;
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;
  std::vector<Run> runs_;
  std::vector<Text> texts_;
  std::vector<Cover> covers_;
  bool inSolid_ = false;
};

// One frame. Later meshes cover earlier ones.
struct Picture {
  Color background;
  std::vector<Mesh> meshes;
};

}  // namespace la
