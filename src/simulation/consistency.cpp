#include "simulation/consistency.hpp"

#include <algorithm>
#include <cmath>

#include "simulation/impacts.hpp"
#include "simulation/mode_choice.hpp"
#include "simulation/projection.hpp"

namespace la {
namespace {

// Each costs two solves whenever the matrix is factored.
constexpr std::size_t kMaxRedundantRows = 200;
constexpr std::size_t kMaxJams = 20;  // at one instant

}  // namespace

// What a held direction misses is of the second order in the slip.
double Consistency::creepingShareFor(const SolverOptions& options) {
  if (hasFixedStep(options.method)) return kCoarseCreepingSlip;
  return std::clamp(std::sqrt(options.tolerance) / 4, kCreepingSlip, kCoarseCreepingSlip);
}

bool Consistency::removeDrift(Cursor& cursor, const Vector& magnitudes) {
  if (cursor.mode->active.empty() || (!projectsPermanent_ && !cursor.mode->needsAllRows)) return false;
  Evaluator& evaluator = evaluators_.in(cursor.mode);
  projected_ = cursor.point;
  project(dynamics_, evaluator, projectsPermanent_, magnitudes, projected_);
  std::swap(cursor.point, projected_);
  if (!cursor.mode->active.redundant() || !projectsPermanent_) return true;
  // The rows may have been dependent in one position only.
  if (evaluator.activate(cursor.mode->status).rank > cursor.mode->active.rank)
    setStatus(cursor, cursor.mode->status);
  return false;
}

void Consistency::choose(Junction& junction) {
  Cursor& cursor = junction.cursor;
  std::optional<Grips> frictions;
  if (!dynamics_.model().frictions.empty()) {
    frictions.emplace(junction, creepingShare_);
    if (!junction.touches.empty()) junction.coupling = junction.couplingOf(junction.touches);
  }
  Grips* grips = frictions ? &*frictions : nullptr;
  const auto adopt = [&](const ModeChoice& choice) {
    if (choice.branches != cursor.mode->branches) cursor.changeMode().branches = choice.branches;
    // Axes that have turned may change the rank.
    if (choice.status != cursor.mode->status || grips != nullptr) setStatus(cursor, choice.status);
  };
  liftOutOfContacts(junction);
  for (std::size_t jams = 0;; ++jams) {
    if (grips != nullptr) grips->measure();
    const Vector before = grips != nullptr ? cursor.point.state : Vector();
    resolveImpacts(junction, grips);
    if (grips != nullptr && cursor.point.state != before) grips->measure();
    if (const std::optional<ModeChoice> choice = chooseMode(junction, grips, adopt)) return adopt(*choice);
    grips->measure();
    if (jams == kMaxJams || !resolveJam(junction, *grips)) {
      throw Breakdown(
          "no forces obey Coulomb's law of friction here (Painlevé's paradox), and no impulse was "
          "found that resolves it");
    }
  }
}

// A corner that has slid off its side holds no longer. Returns the contacts that have lost one.
std::vector<std::size_t> Consistency::dropLostFacets(Cursor& cursor, const Vector& magnitudes) {
  const std::vector<Row>& rows = dynamics_.rows();
  Evaluator& evaluator = evaluators_.at(cursor);
  Vector sizes = evaluator.scales().state;
  addScaled(sizes, kGatheredNoiseMargin * kEpsilon / kAuditedLength, magnitudes);
  const Vector depths = evaluator.evaluate(dynamics_.positionErrors());
  const Vector blur =
      evaluator.errors(dynamics_.positionErrors(), evaluator.uncertainty(sizes, kAuditedLength));
  std::vector<RowStatus> status = cursor.mode->status;
  std::vector<std::size_t> lost;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].kind != RowKind::contact || !cursor.mode->holds(i) || -depths[i] <= blur[i]) continue;
    status[i] = RowStatus::off;
    lost.push_back(rows[i].owner);
    for (std::size_t j = i; j < rows.size(); ++j) {
      if (rows[j].kind == RowKind::friction &&
          dynamics_.model().frictions[rows[j].owner].bearers == std::vector{rows[i].multiplier})
        status[j] = RowStatus::off;
    }
  }
  if (!lost.empty()) setStatus(cursor, std::move(status));
  return lost;
}

std::vector<Event> Consistency::restore(Cursor& cursor, const Watch* cause, const Vector& magnitudes) {
  std::vector<Event> events;
  if (hasChoices()) {
    const std::vector<std::size_t> lost =
        isResurveyed(dynamics_, cause) ? dropLostFacets(cursor, magnitudes) : std::vector<std::size_t>{};
    Junction junction(dynamics_, evaluators_.at(cursor, true), cause, magnitudes, cursor);
    choose(junction);
    for (const std::size_t contact : lost) {
      const auto bears = [&](const Touch& touch) {
        return dynamics_.rows()[touch.row].owner == contact && cursor.mode->holds(touch.row);
      };
      if (std::ranges::none_of(junction.touches, bears)) junction.report(EventKind::release, contact);
    }
    events = std::move(junction.events);
  }
  removeDrift(cursor, magnitudes);
  return events;
}

void Consistency::setStatus(Cursor& cursor, std::vector<RowStatus> status) {
  const bool needsAllRows = status != freeStatus(dynamics_.rows(), cursor.mode->snapshot);
  ActiveRows active = evaluators_.at(cursor, needsAllRows).activate(status);
  if (active.rows.size() - active.rank > kMaxRedundantRows) {
    throw Breakdown("more constraints and resting contacts are redundant than the limit of " +
                    std::to_string(kMaxRedundantRows));
  }
  Mode& mode = cursor.changeMode();
  for (std::size_t i = 0; i < status.size(); ++i) {
    const Row& row = dynamics_.rows()[i];
    if (!row.isSwitch()) continue;
    mode.snapshot[dynamics_.model().forceSwitches[row.owner].stuck] = status[i] == RowStatus::holding ? 1 : 0;
  }
  mode.status = std::move(status);
  mode.active = std::move(active);
  mode.needsAllRows = needsAllRows;
}

}  // namespace la
