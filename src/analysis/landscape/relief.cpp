#include "analysis/landscape/relief.hpp"

#include "analysis/landscape/framing.hpp"

namespace la::landscape {
namespace {

constexpr std::size_t kSurveyPoints = 61;
// Of what is to be shown: how far around it the allowed region is followed, and the room that is left.
constexpr double kSurveyReach = 1.5;
constexpr double kMapRoom = 0.18;
constexpr double kSlopeStep = 1e-4;
constexpr double kLeastIsolation = 1e-3;

Spot gridSpot(const Window& window, std::size_t cell, std::size_t side) {
  return spotIn(window, {shareAt(cell % side, side), shareAt(cell / side, side)});
}

Task<Vector> valuesOver(Reduced& system, Window window, std::size_t side) {
  Vector values(side * side);
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    values[cell] = system.potential(gridSpot(window, cell, side));
    if (cell % side == 0) co_await kPause;
  }
  co_return values;
}

// The box around the allowed cells that can be reached from the run's own box.
Window allowedAround(const Reduced& system, const Window& wide, const Vector& values) {
  constexpr std::size_t kSide = kSurveyPoints;
  std::vector<bool> isSeen(values.size());
  std::vector<std::size_t> open;
  const auto visit = [&](std::size_t cell) {
    if (!isSeen[cell] && values[cell] <= system.energies().high) open.push_back(cell);
    isSeen[cell] = true;
  };
  Window box{system.axes()[0].used, system.axes()[1].used};
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const Spot spot = gridSpot(wide, cell, kSide);
    if (box[0].widened(wide[0].width() / kSide).contains(spot[0]) &&
        box[1].widened(wide[1].width() / kSide).contains(spot[1]))
      visit(cell);
  }
  while (!open.empty()) {
    const std::size_t cell = open.back();
    open.pop_back();
    const Spot spot = gridSpot(wide, cell, kSide);
    for (std::size_t i = 0; i < spot.size(); ++i) box[i].include(spot[i]);
    if (cell % kSide > 0) visit(cell - 1);
    if (cell % kSide + 1 < kSide) visit(cell + 1);
    if (cell >= kSide) visit(cell - kSide);
    if (cell + kSide < values.size()) visit(cell + kSide);
  }
  return box;
}

// The allowed region, on the sides where it is closed, and otherwise the run.
Range rangeOnMap(const Axis& axis, Range allowed, Range wide) {
  const Range inner = wide.widened(-wide.width() / kSurveyPoints);
  const Range open = axis.used.widened(widthInUse(axis) / 4);
  const Range shown{inner.contains(allowed.low) ? allowed.low : open.low,
                    inner.contains(allowed.high) ? allowed.high : open.high};
  Range range = shown.widened(kMapRoom * (shown.width() > 0 ? shown.width() : axis.span));
  if (axis.isRadius) range.low = std::max(range.low, 0.0);
  return range;
}

// From the bottom to the energy. The few lowest values are left out if a pole makes them dwarf the rest.
Range energiesOnMap(const Reduced& system, Vector values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  const double top = system.energies().high;
  const auto allowed = static_cast<std::size_t>(std::ranges::upper_bound(values, top) - values.begin());
  if (values.empty()) return {top - 1, top};
  const double usual = values[allowed / 12];
  Range shown{top - values[0] > 2 * (top - usual) ? usual : values[0], top};
  if (allowed < kReliefPoints) shown = {values[0], std::max(top, values[values.size() / 2])};
  if (!(shown.width() > 0)) shown.high = shown.low + (shown.low != 0 ? std::abs(shown.low) : 1);
  return shown;
}

}  // namespace

Task<Relief> findRelief(Reduced& system) {
  const std::array<Axis, 2>& axes = system.axes();
  Window wide;
  for (std::size_t i = 0; i < wide.size(); ++i) {
    const bool isAlike = axes[0].unit == axes[1].unit && !axes[i].isAngle;
    const double width = std::max(widthInUse(axes[i]), isAlike ? axes[1 - i].used.width() : 0);
    wide[i] = axes[i].used.widened(kSurveyReach * width);
  }
  const Window allowed = allowedAround(system, wide, co_await valuesOver(system, wide, kSurveyPoints));
  Relief relief;
  for (std::size_t i = 0; i < wide.size(); ++i) {
    relief.window[i] = rangeOnMap(axes[i], allowed[i], wide[i]);
    if (axes[i].repeats && relief.window[i].width() > std::numbers::pi)
      relief.window[i] = turnsInUse(Axis{axes[i], {system.start()[i], system.start()[i]}}, system.start()[i]);
  }
  relief.values = co_await valuesOver(system, relief.window, kReliefPoints);
  relief.energies = energiesOnMap(system, relief.values);
  const Flow downhill = [&system, window = relief.window](Spot at) {
    const auto height = [&](double right, double up) {
      return system.potential(spotIn(window, {at[0] + right, at[1] + up}));
    };
    return Spot{height(-kSlopeStep, 0) - height(kSlopeStep, 0),
                height(0, -kSlopeStep) - height(0, kSlopeStep)};
  };
  relief.restPoints = co_await findRestPoints(downhill, {10, 10});
  std::erase_if(relief.restPoints, [](const RestPoint& point) { return point.isolation < kLeastIsolation; });
  co_return relief;
}

}  // namespace la::landscape
