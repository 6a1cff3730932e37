#pragma once

// Kept runs and ghosts beside the subject: what they add to the framing, and their labels.

#include <span>
#include <vector>

#include "render/painter.hpp"

namespace la {

// Adds the points that the camera must hold for another run. `room` is what the subject alone takes.
void addRoomFor(std::vector<Vec3>& points, const Subject& run, std::size_t figure, const Box& room);

// Each beside its run's last body, or at the edge with a pointer to it.
void labelRuns(const Pane& pane, std::span<const Subject> runs);

}  // namespace la
