#include "simulation/mode_choice.hpp"

#include <algorithm>
#include <cmath>

#include "linear/complementarity.hpp"

namespace la {
namespace {

// A row with neither error nor rate either holds, with a force within its bounds, or accelerates away with
// that force at a bound. All such rows are one complementarity problem.
class Chooser {
 public:
  explicit Chooser(Junction& junction)
      : junction_(junction),
        rows_(junction.dynamics.rows()),
        choice_{freeStatus(rows_), junction.cursor.mode->branches} {}

  ModeChoice choose() {
    for (const Touch& touch : junction_.touches) {
      const bool still = touch.closed || touch.rate <= touch.rateNoise;
      if (still && !junction_.causedBy(Watch::Kind::force, touch)) candidates_.push_back(touch);
    }
    for (const Touch& kink : junction_.findKinks()) {
      // A condition on its zero is no mixture of its sides, and the next step tells which it takes.
      if (rows_[kink.row].stuck && (!kink.closed || branchOf(kink) == 0)) continue;
      if (!kink.closed) branchOf(kink) = kink.rate < 0 ? 1 : -1;
      if (kink.closed && !junction_.causedBy(Watch::Kind::share, kink)) candidates_.push_back(kink);
    }
    if (!candidates_.empty()) solve();
    return std::move(choice_);
  }

 private:
  double& branchOf(const Touch& kink) {
    const std::vector<Watch>& watches = junction_.dynamics.watches();
    const auto own = [&](const Watch& watch) { return watch.row == kink.row; };
    return choice_.branches[std::find_if(watches.begin(), watches.end(), own)->index];
  }

  [[nodiscard]] Vector accelerationNoise(const Coupling& coupling) const {
    Evaluator& evaluator = junction_.evaluator;
    const Vector errors =
        evaluator.errors(evaluator.system().residuals(), evaluator.uncertainty(junction_.magnitudes));
    const std::span<const double> own = evaluator.system().equations.shape.ofRows(errors);
    Vector noise(candidates_.size());
    for (std::size_t i = 0; i < noise.size(); ++i) {
      noise[i] = own[candidates_[i].row];
      for (std::size_t j = 0; j < coupling.kicks.columns; ++j)
        noise[i] += std::abs(coupling.mobilities(i, j)) * errors[j];
      noise[i] *= kNoiseMargin;
    }
    return noise;
  }

  void solve() {
    const Vector all = junction_.openings(junction_.permanent);
    const Coupling coupling = junction_.couplingOf(candidates_);
    const Vector noise = accelerationNoise(coupling);
    // A switch can hold only where the force jumps, and towards it.
    std::vector<std::size_t> able;
    std::vector<Bounds> bounds;
    Vector free;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const bool isSwitch = rows_[candidates_[i].row].isSwitch();
      if (isSwitch && !(coupling.matrix(i, i) > noise[i])) continue;
      able.push_back(i);
      free.push_back(all[candidates_[i].row]);
      bounds.push_back(isSwitch ? Bounds{-1 - branchOf(candidates_[i]), 1 - branchOf(candidates_[i])}
                                : Bounds{});
    }
    const Matrix matrix = coupling.matrix.select(able, able);
    const std::optional<Vector> forces = solveComplementarity(matrix, free, bounds);
    if (!forces) throw Breakdown("no forces were found that the contacts and switches can exert together");
    for (std::size_t k = 0; k < able.size(); ++k) {
      const Touch& touch = candidates_[able[k]];
      const double opening = free[k] + dot(matrix.row(k), *forces);
      const double slack = noise[able[k]];
      const bool within =
          std::min((*forces)[k] - bounds[k].lower, bounds[k].upper - (*forces)[k]) * matrix(k, k) > slack;
      // At a bound and with no acceleration either way, the step that has just ended knows best.
      const bool fired =
          junction_.causedBy(Watch::Kind::gap, touch) || junction_.causedBy(Watch::Kind::branch, touch);
      // A redundant contact that carries nothing would only be released again at once.
      const bool idle = std::abs(free[k]) > slack && !fired;
      const bool isSwitch = rows_[touch.row].isSwitch();
      const bool stays = isSwitch ? (fired || touch.held) && std::abs(opening) <= slack
                                  : touch.closed && opening <= slack && !idle;
      if (within || stays) {
        choice_.status[touch.row] = RowStatus::holding;
      } else if (isSwitch && !fired && std::abs(opening) > slack) {
        branchOf(touch) = opening < 0 ? 1 : -1;
      }
    }
  }

  Junction& junction_;
  const std::vector<Row>& rows_;
  ModeChoice choice_;
  std::vector<Touch> candidates_;
};

// A contact rests while any of its facets does. One that is dead to an impact rests, if only for the instant.
void reportContacts(Junction& junction, const std::vector<RowStatus>& status) {
  const std::vector<Touch>& touches = junction.touches;
  const auto ownerOf = [&](std::size_t i) { return junction.dynamics.rows()[touches[i].row].owner; };
  for (std::size_t first = 0, i = 0; first < touches.size(); first = i) {
    bool held = false;
    bool holds = false;
    bool struck = false;
    for (; i < touches.size() && ownerOf(i) == ownerOf(first); ++i) {
      held = held || touches[i].held;
      holds = holds || status[touches[i].row] == RowStatus::holding;
      struck = struck || touches[i].struck;
    }
    const bool stuck = holds || (struck && junction.restitutionOf(touches[first]) == 0);
    if (stuck && (!held || struck)) junction.report(EventKind::rest, ownerOf(first));
    if ((stuck || held) && !holds) junction.report(EventKind::release, ownerOf(first));
  }
}

// An impact may leave a switch's argument at zero for good, and sign(0) is 0. The next step tells.
void centreStoppedSwitches(Junction& junction, ModeChoice& choice) {
  if (junction.events.empty() || choice.branches.empty()) return;
  Evaluator& evaluator = junction.evaluator;
  const Function& arguments = junction.dynamics.switchArguments();
  const Vector values = evaluator.evaluate(arguments);
  const Vector noise = evaluator.errors(arguments, evaluator.uncertainty(junction.magnitudes));
  for (const Watch& watch : junction.dynamics.watches()) {
    if (watch.kind != Watch::Kind::branch || &watch == junction.cause || watch.formula.uses(role::kUnknown))
      continue;
    if (watch.row && choice.status[*watch.row] == RowStatus::holding) continue;
    if (std::abs(values[watch.index]) <= kNoiseMargin * noise[watch.index]) choice.branches[watch.index] = 0;
  }
}

}  // namespace

ModeChoice chooseMode(Junction& junction) {
  ModeChoice choice = Chooser(junction).choose();
  centreStoppedSwitches(junction, choice);
  reportContacts(junction, choice.status);
  return choice;
}

}  // namespace la
