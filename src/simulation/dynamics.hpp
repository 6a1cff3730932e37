#pragma once

#include <list>
#include <map>

#include "integrate/system.hpp"
#include "mechanics/energy_balance.hpp"
#include "scenario/scenario.hpp"
#include "simulation/probe.hpp"

namespace la {

// A formula whose sign is followed.
struct Watch {
  enum class Kind : std::uint8_t {
    crossing,  // an event's formula, without its divisor
    divisor,   // that divisor, right after it
    warning,   // the rest end a step. This one and the next four do so by falling through zero
    gap,       // while its row is off
    force,     // while its row holds
    transition,
    grip,  // a limit of a friction

    branch,  // a switch's argument, when it leaves the side that is held
    share,   // the value of a stuck switch's sign, when it leaves -1 to 1
    cell,    // how far a `nearest` is from its argument, likewise
  };

  Kind kind;
  std::size_t index;  // among the scenario's events, or the rows, frictions, switches, transitions or warning
                      // triggers
  Expr formula;
  std::optional<std::size_t> row = {};
  FrictionLimit::Kind limit = {};

  [[nodiscard]] bool isHeldAtZero() const { return kind == Kind::gap || kind == Kind::branch; }
  // Whether an event may act at the instant at which this ends a step.
  [[nodiscard]] bool mayAct() const {
    return kind == Kind::crossing || kind == Kind::branch || kind == Kind::cell;
  }
};

constexpr std::size_t kFrictionValues = 10;

// All that is compiled for a model and a scenario's events. It holds no parameter values, so runs share it.
class Dynamics {
 public:
  // `integral` is carried along as a state, beside those that the scenario needs.
  explicit Dynamics(const Scenario& scenario, Expr integral = {});
  [[nodiscard]] bool serves(const Scenario& scenario) const;

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Watch>& watches() const { return watches_; }
  [[nodiscard]] const std::vector<Expr>& switches() const { return switches_; }
  // For each switch, those whose arguments change with its branch. Left empty where there are no conditions.
  [[nodiscard]] const std::vector<std::vector<std::size_t>>& dependents() const { return dependents_; }
  // The model's other states, and then the integrals of the events.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  [[nodiscard]] std::size_t stateSize() const { return model_->layout().others().first + states_.size(); }
  // The formulas as the user wrote them: all that the motion and its events depend on.
  [[nodiscard]] std::vector<Expr> sources() const;

  // Free flight does not pay for the rows of contacts.
  [[nodiscard]] const System& system(bool allRows) const;
  // A value for each row.
  [[nodiscard]] const Function& positionErrors() const;
  [[nodiscard]] const Function& velocityErrors() const;
  [[nodiscard]] const Function& switchArguments() const;
  // For each friction: its given load, its load's factor, both coefficients, and three components each of its
  // slip and of its plane's normal.
  [[nodiscard]] const Function& frictionValues() const;
  // `Friction::pace` for those in a plane.
  [[nodiscard]] const Function& frictionPaces() const;
  // For each constraint: 1 if it is to hold, and otherwise 0.
  [[nodiscard]] const Function& conditions() const;
  [[nodiscard]] const EnergyBalance& balance() const { return balance_; }
  // Its three formulas. The first two are also the equations' gauges.
  [[nodiscard]] const Function& balanceValues() const;
  // The momenta, and then the energy.
  [[nodiscard]] const Function& momenta() const;
  [[nodiscard]] std::shared_ptr<const Probe> probe(const std::vector<Expr>& formulas) const;
  // For a scenario that it serves, without the events.
  [[nodiscard]] std::shared_ptr<const Dynamics> carrying(Expr integral, const Scenario& eventless) const;

 private:
  void findStates(Expr integral);
  void watchSwitches();
  const Function& ofEachRow(std::optional<Function>& slot, Expr Row::* formula) const;

  std::shared_ptr<const Model> model_;
  double baumgarte_;
  std::vector<Expr> eventFormulas_;
  std::vector<Expr> recalled_;  // the integrals and initial values in each `if` and `set`
  std::vector<Row> rows_;
  EnergyBalance balance_;
  std::vector<Watch> watches_;
  std::vector<State> states_;
  std::vector<Expr> switches_;
  std::vector<Expr> arguments_;  // of the switches; 0 while one sleeps
  std::vector<std::vector<std::size_t>> dependents_;
  mutable std::array<std::optional<System>, 2> systems_;
  mutable std::optional<Function> positionErrors_;
  mutable std::optional<Function> velocityErrors_;
  mutable std::optional<Function> momenta_;
  mutable std::optional<Function> switchArguments_;
  mutable std::optional<Function> frictionValues_;
  mutable std::optional<Function> frictionPaces_;
  mutable std::optional<Function> conditions_;
  mutable std::optional<Function> balanceValues_;
  mutable std::map<std::vector<std::uint32_t>, std::shared_ptr<const Probe>> probes_;
  mutable std::vector<std::pair<Expr, std::shared_ptr<const Dynamics>>> carriers_;
};

// The few most recently used, so that new parameter values cost no compilation.
class SystemCache {
 public:
  std::shared_ptr<const Dynamics> dynamicsFor(const Scenario& scenario);
  // Null if it has none.
  std::shared_ptr<const Dynamics> find(const Scenario& scenario);
  void keep(std::shared_ptr<const Dynamics> dynamics);

 private:
  void makeRoom();

  std::list<std::shared_ptr<const Dynamics>> recent_;
};

}  // namespace la
