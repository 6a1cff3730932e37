#include "render/solids.hpp"

#include <algorithm>
#include <numbers>

#include "render/symbols.hpp"

namespace la {
namespace {

constexpr Color kWhite{255, 255, 255};
constexpr Color kBlack{0, 0, 0};
// Towards the lamp, which is over the viewer's left shoulder as it is for a mass.
constexpr Vec3 kLamp{-0.42, -0.62, 0.66};
// In pixels. A solid covers its own outline too, but not what lies on its faces.
constexpr double kOutlineWidth = 1.2;
constexpr double kSkin = 0.1;
constexpr double kLargestSolid = 1e9;

// Each solid is a profile of (radius, height), turned about its third axis.
std::vector<Vec2> profileOf(ShapeType type, int sides) {
  if (type == ShapeType::cone) return {{0, -1}, {1, -1}, {0, 1}};
  const double rim = type == ShapeType::cuboid ? std::numbers::sqrt2 : 1;
  if (type != ShapeType::sphere) return {{0, -1}, {rim, -1}, {rim, 1}, {0, 1}};
  std::vector<Vec2> profile(sides / 2 + 1);
  for (int i = 0; i <= sides / 2; ++i) profile[i] = heading(kFullTurn * (1.0 * i / sides - 0.25));
  return profile;
}

Vec3 inDepth(const Knot& knot) { return {knot.at.x, knot.at.y, knot.depth}; }

// Facet (band, side) lies between the rings `band` and `band + 1`, and the meridians `side` and `side + 1`.
class SolidPainter {
 public:
  SolidPainter(const Pane& pane, const Item& item, const Subject& subject)
      : pane_(pane), item_(item), subject_(subject), type_(item.shape.type) {}

  void paint() {
    const double radius = pane_.project.scale * length(item_.point(subject_.pose, 1));
    if (!(radius < kLargestSolid)) return;
    sides_ =
        type_ == ShapeType::cuboid ? 4 : 4 * std::clamp(static_cast<int>(1.3 * std::sqrt(radius)), 4, 16);
    std::vector<Knot> shadow;
    for (const Vec3 corner : cornersOfSolid(item_, subject_.pose, sides_)) {
      corners_.push_back(pane_.project(corner));
      shadow.push_back(pane_.shadowOf(corner));
      if (!(length(inDepth(corners_.back())) + length(shadow.back().at) < kLargestSolid)) return;
    }
    bands_ = static_cast<int>(corners_.size()) / sides_ - 1;
    const Palette& palette = paletteFor(pane_.view.dark);
    const std::vector<Knot> outline = hullOf(corners_);
    if (outline.size() < 3) return;
    if (subject_.tint)
      return drawLoop(pane_.mesh, outline, {palette[*subject_.tint].faded(0.8), kOutlineWidth});
    // Opaque, so that two shadows are no darker than one, and under the floor's grid.
    std::vector<Vec2> patch;
    for (const Knot& corner : hullOf(std::move(shadow))) patch.push_back(corner.at);
    pane_.mesh.fill(patch, kPatchDepth, pane_.floorColor.towards(pane_.shadowColor, 0.4));
    color_ = item_.shape.color < 0 ? palette.grey.towards(kWhite, 0.25) : palette[item_.shape.color];
    paintSurface(outline);
  }

 private:
  [[nodiscard]] std::size_t indexOf(int ring, int side) const {
    return static_cast<std::size_t>(ring) * sides_ + (side + sides_) % sides_;
  }
  [[nodiscard]] const Knot& corner(int ring, int side) const { return corners_[indexOf(ring, side)]; }
  [[nodiscard]] Vec3 normal(int band, int side) const {
    return normals_[indexOf(std::clamp(band, 0, bands_ - 1), side)];
  }

  // What shows the spin: every other eighth of a sphere, one face of a cuboid, and a quarter of the others.
  [[nodiscard]] bool isPale(int band, int side) const {
    const int quarter = 4 * ((side + sides_) % sides_) / sides_;
    if (!item_.moves) return false;
    if (type_ == ShapeType::sphere) return (quarter % 2 == 0) == (2 * band < bands_);
    return quarter == 0 && (type_ != ShapeType::cuboid || band == 1);
  }

  // A curved surface takes the mean of the facets that meet at a corner.
  [[nodiscard]] Vertex shaded(int band, int side, int up, int round) const {
    Vec3 way = normal(band, side);
    if (type_ != ShapeType::cuboid) way = way + normal(band, side + 2 * round - 1);
    if (type_ == ShapeType::sphere)
      way = way + normal(band + 2 * up - 1, side + round - 1) + normal(band + 2 * up - 1, side + round);
    const double light = dot(unit(way), kLamp) - 0.6;
    const Color paint = isPale(band, side) ? color_.towards(kWhite, 0.62) : color_;
    const Knot& at = corner(band + up, side + round);
    return {static_cast<float>(at.at.x), static_cast<float>(at.at.y),
            light > 0 ? paint.towards(kWhite, 0.7 * light) : paint.towards(kBlack, -0.4 * light),
            static_cast<float>(at.depth)};
  }

  // Creases, and the borders of the paint, whose lines make them smooth. A facet draws its lower and first
  // edge.
  void drawEdges(int band, int side, const Pen& crease) const {
    const auto draw = [&](const Knot& to, int otherBand, int otherSide, bool sharp) {
      const bool front = normal(band, side).z > 0;
      const bool otherFront = normal(otherBand, otherSide).z > 0;
      if (sharp && (front || otherFront)) {
        pane_.mesh.line(corner(band, side), to, crease);
      } else if (front && otherFront && isPale(band, side) != isPale(otherBand, otherSide)) {
        pane_.mesh.line(corner(band, side), to, {color_.towards(kBlack, 0.15), 1});
      }
    };
    if (band > 0) draw(corner(band, side + 1), band - 1, side, type_ != ShapeType::sphere);
    draw(corner(band + 1, side), band, side - 1, type_ == ShapeType::cuboid && band == 1);
  }

  void paintSurface(const std::vector<Knot>& outline) {
    Cover cover;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 out = rightOf(unit(outline[i].at - outline[(i + 1) % outline.size()].at));
      cover.sides.push_back({{out.x, out.y}, dot(out, outline[i].at) + 0.75 * kOutlineWidth});
    }
    for (const Knot& at : corners_) cover.bounds.add(inDepth(at));
    const int count = bands_ * sides_;
    normals_.resize(count);
    for (int i = 0; i < count; ++i) {
      const auto at = [&](int up, int round) { return inDepth(corner(i / sides_ + up, i % sides_ + round)); };
      // The screen's axes are left-handed.
      normals_[i] = unit(cross(at(1, 0) - at(0, 1), at(1, 1) - at(0, 0)));
      if (normals_[i].z > 0) cover.sides.push_back({normals_[i], dot(normals_[i], at(0, 0)) - kSkin});
    }
    pane_.mesh.beginSolid();
    for (int i = 0; i < count; ++i) {
      const auto at = [&](int up, int round) { return shaded(i / sides_, i % sides_, up, round); };
      if (normals_[i].z > 0) pane_.mesh.face({at(0, 0), at(0, 1), at(1, 1), at(1, 0)}, kSolidDepth);
    }
    pane_.mesh.endFaces();
    const Pen edge{color_.towards(kBlack, 0.45), kOutlineWidth};
    for (int i = 0; i < count; ++i) drawEdges(i / sides_, i % sides_, edge);
    drawLoop(pane_.mesh, outline, edge);
    pane_.mesh.endSolid(std::move(cover));
  }

  const Pane& pane_;
  const Item& item_;
  const Subject& subject_;
  ShapeType type_;
  Color color_;
  int sides_ = 0;
  int bands_ = 0;
  std::vector<Knot> corners_;
  std::vector<Vec3> normals_;  // of the facets, outwards
};

}  // namespace

std::vector<Vec3> cornersOfSolid(const Item& item, const Pose& pose, int sides) {
  if (item.shape.type == ShapeType::cuboid) sides = 4;
  const std::vector<Vec2> profile = profileOf(item.shape.type, sides);
  std::vector<Vec3> corners(profile.size() * sides);
  for (int side = 0; side < sides; ++side) {
    const Vec2 way = heading(kFullTurn * (1.0 * side / sides - 0.125));
    const Vec3 out = way.x * item.point(pose, 1) + way.y * item.point(pose, 2);
    for (std::size_t ring = 0; ring < profile.size(); ++ring)
      corners[ring * sides + side] =
          item.point(pose) + profile[ring].x * out + profile[ring].y * item.point(pose, 3);
  }
  return corners;
}

// Andrew's monotone chain: there and back, keeping only the turns to the right.
std::vector<Knot> hullOf(std::vector<Knot> points) {
  // A heap sort is a fraction of std::sort's code.
  const auto before = [](const Knot& a, const Knot& b) {
    return a.at.x < b.at.x || (a.at.x == b.at.x && a.at.y < b.at.y);
  };
  std::partial_sort(points.begin(), points.end(), points.end(), before);
  std::vector<Knot> hull;
  for (int pass = 0; pass < 2 && !points.empty(); ++pass) {
    const std::size_t first = hull.size();
    for (const Knot& point : points) {
      while (hull.size() > first + 1 &&
             cross(hull.back().at - hull[hull.size() - 2].at, point.at - hull.back().at) <= 1e-6)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// Any order gives the same picture, but from far to near there is least to cut.
void paintSolids(const Pane& pane, const FigurePlan& figure, const Subject& subject) {
  std::vector<const Item*> solids;
  const auto depthOf = [&](const Item* item) { return pane.project(item->point(subject.pose)).depth; };
  for (const Item& item : figure.items) {
    if (item.shape.isSolid() && (item.moves || !subject.tint))
      solids.insert(std::ranges::upper_bound(solids, depthOf(&item), {}, depthOf), &item);
  }
  for (const Item* item : solids) SolidPainter(pane, *item, subject).paint();
}

}  // namespace la
