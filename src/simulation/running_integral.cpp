#include "simulation/running_integral.hpp"

#include <algorithm>
#include <limits>

#include "expr/error.hpp"
#include "simulation/branches.hpp"
#include "simulation/discretes.hpp"
#include "simulation/run.hpp"

namespace la {
namespace {

constexpr std::size_t kKeptPieces = 8192;
constexpr std::size_t kIntegralCheckpoints = 256;

}  // namespace

RunningIntegral::RunningIntegral(const Simulation& motion, Expr symbol)
    : symbol_(symbol), leader_(motion.scenario(), motion.dynamics()) {
  Scenario eventless = motion.scenario();
  eventless.events.clear();
  const std::shared_ptr<const Dynamics> dynamics = motion.dynamics()->carrying(symbol, eventless);
  try {
    follower_.emplace(std::move(eventless), dynamics);
  } catch (const ScenarioError&) {
    // The motion has started, so it is the integrand that does not exist.
    lastTime_ = 0;
    return;
  }
  evaluators_.emplace(*dynamics);
  const std::vector<Expr>& state = dynamics->system(false).equations.state;
  column_ = std::find(state.begin(), state.end(), symbol) - state.begin();
  progress_.integrals.resize(state.size() - dynamics->model().layout().size());
  keepCheckpoint();
}

double RunningIntegral::valueAt(double t) {
  if (t <= 0) return 0;
  if (t <= lastTime_) {
    const auto isBefore = [&](const Checkpoint& kept) { return kept.progress.t < t; };
    const Checkpoint& nearest =
        *(std::partition_point(checkpoints_.begin(), checkpoints_.end(), isBefore) - 1);
    const double earliest = pieces_.empty() ? progress_.t : pieces_.front().start;
    if (t <= earliest || nearest.progress.pieces > progress_.pieces) returnTo(nearest);
    while (progress_.t < t && t <= lastTime_) advance();
  }
  if (t > lastTime_) return std::numeric_limits<double>::quiet_NaN();
  const Piece& piece =
      *std::partition_point(pieces_.begin(), pieces_.end(), [&](const Piece& kept) { return kept.end < t; });
  return polynomialAt(piece.polynomial, (t - piece.start) / piece.unit);
}

void RunningIntegral::returnTo(const Checkpoint& checkpoint) {
  progress_ = checkpoint.progress;
  leader_.resume(checkpoint.leader);
  follower_->resume(checkpoint.follower);
  pieces_.clear();
}

void RunningIntegral::keepCheckpoint() {
  if (!checkpoints_.empty() && progress_.pieces < checkpoints_.back().progress.pieces + stride_) return;
  checkpoints_.push_back({progress_, leader_.cursor(), follower_->cursor()});
  if (checkpoints_.size() < kIntegralCheckpoints) return;
  stride_ *= 2;
  std::erase_if(checkpoints_, [&](const Checkpoint& kept) { return kept.progress.pieces % stride_ != 0; });
}

void RunningIntegral::follow(const Cursor& leader) {
  const Dynamics& led = *leader_.dynamics();
  const Dynamics& own = *follower_->dynamics();
  Cursor cursor = leader;
  Vector& state = cursor.point.state;
  state.resize(own.model().layout().size());
  state.insert(state.end(), progress_.integrals.begin(), progress_.integrals.end());
  cursor.sides.assign(own.watches().size(), {});
  cursor.justFired.reset();
  for (std::size_t i = 0; leader.justFired && i < own.watches().size(); ++i) {
    const Watch& fired = led.watches()[*leader.justFired];
    if (own.watches()[i].kind == fired.kind && own.watches()[i].formula == fired.formula)
      cursor.justFired = i;
  }

  Mode& mode = cursor.changeMode();
  const Mode& first = *checkpoints_.front().follower.mode;
  mode.scales = first.scales;
  mode.snapshot = first.snapshot;
  takeDiscretes(own.model(), leader.mode->snapshot, mode);
  for (const Parameter& parameter : own.model().parameters)
    mode.snapshot[parameter.symbol] = leader.mode->snapshot[parameter.symbol];
  for (const ForceSwitch& force : own.model().forceSwitches)
    mode.snapshot[force.stuck] = leader.mode->snapshot[force.stuck];
  if (!mode.kicks.empty()) mode.kicks.resize(state.size());
  mode.branches.assign(own.switches().size(), 0);
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < own.switches().size(); ++i) {
    const auto shared = std::find(led.switches().begin(), led.switches().end(), own.switches()[i]);
    if (shared == led.switches().end()) {
      open.push_back(i);
    } else {
      mode.branches[i] = leader.mode->branches[shared - led.switches().begin()];
    }
  }
  if (!open.empty()) {
    Evaluator& evaluator = evaluators_->at(cursor);
    const Snapshot uncertain = evaluator.uncertaintyWithUnknowns(magnitudesOf(state));
    const Vector noise = evaluator.errors(own.switchArguments(), uncertain);
    settleBranches(own, evaluator, std::move(open), mode.branches, noise);
  }
  follower_->resume(cursor);
}

// One step of the follower.
void RunningIntegral::advance() {
  if (!progress_.midStep) {
    Cursor from;
    while (!progress_.leaderEnded && leader_.time() <= progress_.t) {
      from = leader_.cursor();
      leader_.advance();
      leader_.events.clear();
      leader_.warnings.clear();
      progress_.leaderEnded = leader_.ended();
    }
    if (leader_.time() <= progress_.t) {
      lastTime_ = progress_.t;
      return;
    }
    follow(from);
  }
  Simulation& follower = *follower_;
  advanceWithinLimits(follower);
  follower.events.clear();
  follower.warnings.clear();
  // What stops the motion may stop the follower a hair sooner.
  const bool arrived = follower.time() >= leader_.time() * (follower.ended() ? 1 - kSwitchBlur : 1);
  const double end = arrived ? leader_.time() : follower.time();
  progress_.midStep = !arrived;
  if (follower.ended() && !arrived) lastTime_ = end;
  if (end <= progress_.t) return;

  const Step& step = follower.step();
  Piece piece{progress_.t, end, step.unit, {}};
  const std::size_t first = follower.cursor().point.state.size() - progress_.integrals.size();
  if (follower.time() > progress_.t) {
    for (std::size_t i = 0; i < progress_.integrals.size(); ++i) {
      step.copyColumn(first + i, piece.polynomial);
      progress_.integrals[i] = polynomialAt(piece.polynomial, step.tauOf(end));
    }
    step.copyColumn(column_, piece.polynomial);
  } else {
    piece.polynomial = {progress_.integrals[column_ - first]};
  }
  pieces_.push_back(std::move(piece));
  if (pieces_.size() > kKeptPieces) pieces_.pop_front();
  progress_.t = end;
  ++progress_.pieces;
  if (end < lastTime_) keepCheckpoint();
}

}  // namespace la
