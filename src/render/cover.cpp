#include "render/cover.hpp"

#include <algorithm>

#include "render/outline.hpp"

namespace la {
namespace {

Vertex vertexBetween(const Vertex& a, const Vertex& b, double part) {
  const auto mix = [&](double from, double to) { return static_cast<float>(between(from, to, part)); };
  Color color = a.color.towards(b.color, part);
  color.a = static_cast<std::uint8_t>(std::lround(mix(a.color.a, b.color.a)));
  return {mix(a.x, b.x), mix(a.y, b.y), color, mix(a.depth, b.depth)};
}

bool isBeyond(const Face& face, const HalfSpace& side) {
  return std::ranges::all_of(face, [&](const Vertex& corner) { return side.excess(corner) > 0; });
}

}  // namespace

Face cutOff(Face& face, const HalfSpace& side) {
  Face outside;
  if (std::ranges::none_of(face, [&](const Vertex& corner) { return side.excess(corner) > 0; }))
    return outside;
  Face inside;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vertex& next = face[(i + 1) % face.size()];
    const double here = side.excess(face[i]);
    const double there = side.excess(next);
    (here > 0 ? outside : inside).push_back(face[i]);
    if ((here > 0) == (there > 0)) continue;
    inside.push_back(vertexBetween(face[i], next, here / (here - there)));
    outside.push_back(inside.back());
  }
  face = std::move(inside);
  return outside;
}

Face grown(const Face& face, double by) {
  const auto at = [&](std::size_t i) { return Vec2{face[i % face.size()].x, face[i % face.size()].y}; };
  Face larger = face;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec2 out = by * mitre(unit(at(i) - at(i + face.size() - 1)), unit(at(i + 1) - at(i)));
    larger[i].x += static_cast<float>(out.x);
    larger[i].y += static_cast<float>(out.y);
  }
  return larger;
}

bool Cover::mayHide(const Box& box) const {
  return box.low.x < bounds.high.x && box.high.x > bounds.low.x && box.low.y < bounds.high.y &&
         box.high.y > bounds.low.y && box.low.z < bounds.high.z;
}

bool Cover::cutFrom(std::vector<Face>& faces) const {
  bool touched = false;
  std::size_t parting = 0;
  for (std::size_t i = faces.size(); i-- > 0;) {
    // Neighbouring faces tend to be beyond the same side, or the next.
    std::size_t tried = 0;
    for (; tried < sides.size() && !isBeyond(faces[i], sides[parting]); ++tried)
      parting = (parting + 1) % sides.size();
    if (tried < sides.size()) continue;
    const std::size_t before = faces.size();
    Face hidden = faces[i];
    for (const HalfSpace& side : sides) {
      Face shown = cutOff(hidden, side);
      if (!shown.empty()) faces.push_back(std::move(shown));
      if (hidden.empty()) break;
    }
    if (hidden.empty()) {
      faces.resize(before);
    } else {
      faces[i].swap(faces.back());
      faces.pop_back();
      touched = true;
    }
  }
  return touched;
}

}  // namespace la
