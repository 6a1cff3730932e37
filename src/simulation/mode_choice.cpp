#include "simulation/mode_choice.hpp"

#include <algorithm>
#include <cmath>

#include "linear/complementarity.hpp"
#include "simulation/grip_choice.hpp"

namespace la {
namespace {

// A row with neither error nor rate either holds, with a force within its bounds, or accelerates away with
// that force at a bound. All such rows are one complementarity problem.
class Chooser {
 public:
  Chooser(Junction& junction, Grips* grips, const std::function<void(const ModeChoice&)>& adopt)
      : junction_(junction),
        grips_(grips),
        adopt_(adopt),
        rows_(junction.dynamics.rows()),
        choice_{freeStatus(rows_, junction.cursor.mode->snapshot), junction.cursor.mode->branches} {}

  std::optional<ModeChoice> choose() {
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
    if (!candidates_.empty()) keepAble();
    if (grips_ != nullptr) {
      RoughProblem rough = grips_->problemWith(candidates_, false);
      if (!rough.grips.empty())
        return solveRough(std::move(rough)) ? std::optional(std::move(choice_)) : std::nullopt;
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

  [[nodiscard]] Vector accelerationNoise(const std::vector<Touch>& chosen, const Coupling& coupling) const {
    Evaluator& evaluator = junction_.evaluator;
    const Vector errors =
        evaluator.errors(evaluator.system().residuals(), evaluator.uncertainty(junction_.magnitudes));
    const std::span<const double> own = evaluator.system().equations.shape.ofRows(errors);
    Vector noise(chosen.size());
    for (std::size_t i = 0; i < noise.size(); ++i) {
      noise[i] = own[chosen[i].row];
      for (std::size_t j = 0; j < coupling.kicks.columns; ++j)
        noise[i] += std::abs(coupling.mobilities(i, j)) * errors[j];
      noise[i] *= kNoiseMargin;
    }
    return noise;
  }

  // A switch can hold only where the force jumps, and towards it.
  void keepAble() {
    const Vector all = junction_.openings(junction_.permanent);
    const Coupling coupling = junction_.couplingOf(candidates_);
    const Vector noise = accelerationNoise(candidates_, coupling);
    std::vector<std::size_t> able;
    std::vector<Touch> kept;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const Touch& touch = candidates_[i];
      const bool isSwitch = rows_[touch.row].isSwitch();
      if (isSwitch && !(coupling.matrix(i, i) > noise[i])) continue;
      able.push_back(i);
      kept.push_back(touch);
      free_.push_back(all[touch.row]);
      noise_.push_back(noise[i]);
      bounds_.push_back(isSwitch ? Bounds{-1 - branchOf(touch), 1 - branchOf(touch)} : Bounds{});
    }
    matrix_ = coupling.matrix.select(able, able);
    candidates_ = std::move(kept);
  }

  void solve() {
    const std::optional<Vector> forces = solveComplementarity(matrix_, free_, bounds_);
    if (!forces) throw Breakdown("no forces were found that the contacts and switches can exert together");
    Vector openings = matrix_ * *forces;
    addScaled(openings, 1, free_);
    judge(*forces, openings);
  }

  bool solveRough(RoughProblem rough) {
    const Vector all = junction_.openings(junction_.permanent);
    for (const Touch& touch : rough.rows) rough.problem.b.push_back(all[touch.row]);
    noise_ = rough.problem.noise = accelerationNoise(rough.rows, rough.coupling);
    rough.problem.bounds = bounds_;
    GripChoice gripChoice(junction_, *grips_, std::move(rough));
    const ModeChoice unchosen = choice_;
    const auto judgeAnew = [&](const Vector& forces, const Vector& openings) -> std::vector<RowStatus>& {
      choice_ = unchosen;
      judge(forces, openings);
      return choice_.status;
    };
    if (!gripChoice.choose(judgeAnew)) return false;
    gripChoice.relieve(choice_.status, [&] { adopt_(choice_); });
    return true;
  }

  void judge(const Vector& forces, const Vector& openings) {
    for (std::size_t k = 0; k < candidates_.size(); ++k) {
      const Touch& touch = candidates_[k];
      const double opening = openings[k];
      const double slack = noise_[k];
      const bool within =
          std::min(forces[k] - bounds_[k].lower, bounds_[k].upper - forces[k]) * matrix_(k, k) > slack;
      // At a bound and with no acceleration either way, the step that has just ended knows best.
      const bool fired =
          junction_.causedBy(Watch::Kind::gap, touch) || junction_.causedBy(Watch::Kind::branch, touch);
      // A redundant contact that carries nothing would only be released again at once.
      const bool idle = std::abs(free_[k]) > slack && !fired;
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
  Grips* grips_;
  const std::function<void(const ModeChoice&)>& adopt_;
  const std::vector<Row>& rows_;
  ModeChoice choice_;
  std::vector<Touch> candidates_;
  // Of those.
  Matrix matrix_;
  Vector free_;
  Vector noise_;
  std::vector<Bounds> bounds_;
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

std::optional<ModeChoice> chooseMode(Junction& junction, Grips* grips,
                                     const std::function<void(const ModeChoice&)>& adopt) {
  std::optional<ModeChoice> choice = Chooser(junction, grips, adopt).choose();
  if (!choice) return choice;
  if (grips != nullptr) grips->report();
  centreStoppedSwitches(junction, *choice);
  reportContacts(junction, choice->status);
  return choice;
}

}  // namespace la
