#pragma once

// What helps to read a figure but is no part of the system: axes, the floor and the scale bar.

#include "render/painter.hpp"

namespace la {

// The largest of 1, 2 or 5 times a power of ten that is not above `limit`.
double roundStep(double limit);

// A grid over `plot`, with its numbers and names outside it.
void drawPlaneAxes(Mesh& mesh, const Rect& plot, const Projection& project, const FigurePlan& figure,
                   const Palette& palette);
// Each ground in space, or else a floor, as a grid that fades towards its rim; and any named axes. It tells
// the pane where shadows fall.
void drawFloor(Pane& pane, const Framing& framing, const FigurePlan& figure, const Pose& pose);

void drawScaleBar(Mesh& mesh, const Projection& project, const std::string& unit, const Palette& palette);

}  // namespace la
