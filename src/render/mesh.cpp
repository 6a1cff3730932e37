#include "render/mesh.hpp"

#include <array>
#include <utility>

#include "render/outline.hpp"

namespace la {
namespace {

// Short pieces sort well by depth, and a software renderer visits each triangle's whole bounding box.
constexpr double kLongestPiece = 20;
constexpr double kShortestPiece = 0.05;
constexpr double kDash = 5;
constexpr double kDashPeriod = 9;
constexpr double kMargin = 16;

Knot knotBetween(const Knot& a, const Knot& b, double part) {
  return {between(a.at, b.at, part), between(a.depth, b.depth, part), between(a.opacity, b.opacity, part)};
}

void extend(std::vector<Knot>& path, const Knot& to) {
  const Knot from = path.back();
  const double distance = length(to.at - from.at);
  if (distance < kShortestPiece) return;
  const int pieces = 1 + static_cast<int>(distance / kLongestPiece);
  for (int i = 1; i < pieces; ++i) path.push_back(knotBetween(from, to, static_cast<double>(i) / pieces));
  path.push_back(to);
}

}  // namespace

Mesh::Mesh(Rect clip, double pixelRatio)
    : clip_(clip), reach_(clip.grown(kMargin)), feather_(1 / pixelRatio) {}

int Mesh::addVertex(Vec2 at, Color color, double depth) {
  vertices_.push_back({static_cast<float>(at.x), static_cast<float>(at.y), color, static_cast<float>(depth)});
  return static_cast<int>(vertices_.size()) - 1;
}

void Mesh::addQuad(int a, int b, int c, int d) { indices_.insert(indices_.end(), {a, b, c, a, c, d}); }

void Mesh::addFan(const Face& corners) {
  const int first = static_cast<int>(vertices_.size());
  vertices_.insert(vertices_.end(), corners.begin(), corners.end());
  for (int i = first + 2; i < std::ssize(vertices_); ++i) indices_.insert(indices_.end(), {first, i - 1, i});
}

std::optional<std::vector<Face>> Mesh::uncovered(std::size_t first) const {
  Box box;
  for (std::size_t i = first; i < indices_.size(); ++i) {
    const Vertex& corner = vertices_[indices_[i]];
    box.add({corner.x, corner.y, corner.depth});
  }
  std::vector<Face> faces;
  bool touched = false;
  for (const Cover& cover : covers_) {
    if (!cover.mayHide(box)) continue;
    for (; first < indices_.size(); first += 3)
      faces.push_back(
          {vertices_[indices_[first]], vertices_[indices_[first + 1]], vertices_[indices_[first + 2]]});
    touched = cover.cutFrom(faces) || touched;
  }
  return touched ? std::optional(std::move(faces)) : std::nullopt;
}

void Mesh::endRun(double depth) {
  if (!inSolid_) addRun(std::isnan(depth) ? 0 : depth);
}

// A renderer rounds the corners of a cut face's pieces, which would leave pinholes unless they overlap.
void Mesh::endFaces() { addRun(kSolidDepth, feather_ / 2); }

void Mesh::endSolid(Cover cover) {
  inSolid_ = false;
  addRun(kSolidDepth);
  covers_.push_back(std::move(cover));
}

void Mesh::face(Face corners, double depth) {
  for (const HalfSpace& side : {HalfSpace{{1, 0}, reach_.right}, HalfSpace{{-1, 0}, -reach_.left},
                                HalfSpace{{0, 1}, reach_.bottom}, HalfSpace{{0, -1}, -reach_.top}})
    cutOff(corners, side);
  const Rect sane = reach_.grown(kMargin);
  if (std::ranges::all_of(corners, [&](const Vertex& p) { return sane.contains({p.x, p.y}); }))
    addFan(corners);
  endRun(depth);
}

void Mesh::addRun(double depth, double growth) {
  const std::size_t first = runs_.empty() ? 0 : runs_.back().end;
  if (const auto shown = hasSolids() && depth >= kSolidDepth ? uncovered(first) : std::nullopt) {
    indices_.resize(first);
    for (const Face& piece : *shown) addFan(growth > 0 ? grown(piece, growth) : piece);
  }
  if (runs_.empty() || runs_.back().depth != depth) runs_.push_back({depth, first});
  runs_.back().end = indices_.size();
}

void Mesh::stroke(std::span<const Knot> path, const Pen& pen) {
  std::vector<Knot> inside;
  const auto flush = [&] {
    if (inside.size() > 1) pen.dashed ? dashes(inside, pen) : ribbon(inside, pen);
    inside.clear();
  };
  const Rect sane = reach_.grown(1);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto part = clipSegment(path[i - 1].at, path[i].at, reach_);
    if (!part || part->first > 0) flush();
    if (!part) continue;
    const Knot from = knotBetween(path[i - 1], path[i], part->first);
    const Knot to = knotBetween(path[i - 1], path[i], part->second);
    if (!sane.contains(from.at) || !sane.contains(to.at)) continue;
    if (inside.empty()) inside.push_back(from);
    extend(inside, to);
  }
  flush();
}

void Mesh::line(Knot from, Knot to, const Pen& pen) { stroke(std::array{from, to}, pen); }

void Mesh::dashes(std::span<const Knot> path, const Pen& pen) {
  std::vector<Knot> dash{path.front()};
  bool down = true;
  double left = kDash;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double distance = length(path[i].at - path[i - 1].at);
    double done = 0;
    while (distance - done > left) {
      done += left;
      const Knot turn = knotBetween(path[i - 1], path[i], done / distance);
      extend(dash, turn);
      if (down) ribbon(dash, pen);
      dash = {turn};
      down = !down;
      left = down ? kDash : kDashPeriod - kDash;
    }
    left -= distance - done;
    extend(dash, path[i]);
  }
  if (down) ribbon(dash, pen);
}

// Each knot gets a row of vertices across the stroke: clear, solid, (solid,) clear.
void Mesh::ribbon(std::span<const Knot> path, const Pen& pen) {
  if (path.size() < 2) return;
  const double core = std::max(pen.width - feather_, 0.0) / 2;
  const Color color = pen.color.faded(std::min(pen.width / feather_, 1.0));
  const int across = core > 0 ? 4 : 3;
  const std::size_t last = path.size() - 1;
  const bool closed = last > 2 && length(path[last].at - path[0].at) < kShortestPiece;
  const auto way = [&](std::size_t from) { return unit(path[from + 1].at - path[from].at); };
  int previous = 0;
  const auto addRow = [&](std::size_t i, Vec2 side, bool joined) {
    const Color solid = color.faded(path[i].opacity);
    const int row = addVertex(path[i].at - (core + feather_) * side, color.faded(0), path[i].depth);
    if (core > 0) addVertex(path[i].at - core * side, solid, path[i].depth);
    addVertex(path[i].at + core * side, solid, path[i].depth);
    addVertex(path[i].at + (core + feather_) * side, color.faded(0), path[i].depth);
    const int back = row - std::exchange(previous, row);
    if (!joined) return;
    for (int k = row; k < row + across - 1; ++k) addQuad(k - back, k - back + 1, k + 1, k);
    endRun((path[i - 1].depth + path[i].depth) / 2);
  };
  Vec2 in = way(closed ? last - 1 : 0);
  for (std::size_t i = 0; i <= last; ++i) {
    const Vec2 out = i < last ? way(i) : way(closed ? 0 : last - 1);
    // A sharp corner has no good mitre, so the stroke ends there and starts again.
    const bool sharp = dot(in, out) < -0.5;
    addRow(i, mitre(in, sharp ? in : out), i > 0);
    if (sharp) addRow(i, rightOf(out), false);
    in = out;
  }
}

void Mesh::fill(std::span<const Vec2> corners, double depth, Color color) {
  const std::vector<Vec2> outline = clipPolygon(corners, reach_);
  const int count = static_cast<int>(outline.size());
  if (count < 3) return;
  const int first = static_cast<int>(vertices_.size());
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    const Vec2 at = outline[i];
    const Vec2 inwards = mitre(unit(at - outline[(i + count - 1) % count]), unit(outline[next] - at));
    const int inner = addVertex(at + feather_ / 2 * inwards, color, depth);
    addVertex(at - feather_ / 2 * inwards, color.faded(0), depth);
    addQuad(inner, inner + 1, first + 2 * next + 1, first + 2 * next);
  }
  for (const auto& triangle : triangulate(outline)) {
    for (const int corner : triangle) indices_.push_back(first + 2 * corner);
  }
  endRun(depth);
}

void Mesh::disc(Knot centre, double radius, Color color) {
  if (radius > 0) fill(circleOutline(centre.at, radius), centre.depth, color);
}

void Mesh::ball(Knot centre, double radius, Color color) {
  if (!(radius > 0) || !reach_.grown(radius).contains(centre.at)) return;
  if (radius < 2 || radius > reach_.shorterSide()) return disc(centre, radius, color);
  const Vec2 highlight = centre.at + radius * Vec2{-0.33, -0.38};
  const Color shade = color.towards({0, 0, 0}, 0.3);
  const std::array<std::pair<double, Color>, 4> rings{{{0.3, color.towards({255, 255, 255}, 0.3)},
                                                       {0.65, color},
                                                       {1 - feather_ / radius / 2, shade},
                                                       {1 + feather_ / radius / 2, shade.faded(0)}}};
  const std::vector<Vec2> rim = circleOutline(centre.at, radius);
  const int sides = static_cast<int>(rim.size());
  const int top = addVertex(highlight, color.towards({255, 255, 255}, 0.55), centre.depth);
  for (const auto& [part, tone] : rings) {
    const int ring = static_cast<int>(vertices_.size());
    for (int i = 0; i < sides; ++i) {
      const int next = (i + 1) % sides;
      addVertex(between(highlight, rim[i], part), tone, centre.depth);
      if (ring == top + 1) {
        indices_.insert(indices_.end(), {top, ring + i, ring + next});
      } else {
        addQuad(ring - sides + i, ring + i, ring + next, ring - sides + next);
      }
    }
  }
  endRun(centre.depth);
}

void Mesh::write(Text text) {
  if (!text.text.empty() && reach_.contains(text.at)) texts_.push_back(std::move(text));
}

void Mesh::sortByDepth() {
  std::stable_sort(runs_.begin(), runs_.end(), [](const Run& a, const Run& b) { return a.depth < b.depth; });
  std::vector<int> sorted;
  sorted.reserve(indices_.size());
  for (Run& run : runs_) {
    const std::size_t first = sorted.size();
    sorted.insert(sorted.end(), indices_.data() + run.first, indices_.data() + run.end);
    run = {run.depth, first, sorted.size()};
  }
  indices_ = std::move(sorted);
}

}  // namespace la
