#include "scenario/solver.hpp"

#include "scenario/keys.hpp"

namespace la {
namespace {

constexpr double kTightestTolerance = 1e-20;
constexpr double kLoosestTolerance = 0.1;

double readTolerance(const Field& tolerance, Method method, const Numbers& numbers) {
  if (!tolerance.exists())
    return hasFixedStep(method) ? SolverOptions{}.tolerance : ofMethod<&MethodEntry::tolerance>(method);
  const double value = numbers.read(tolerance, "1");
  if (value < kTightestTolerance || value > kLoosestTolerance) {
    tolerance.fail("tolerance must be from " + roughly(kTightestTolerance) + " to " +
                   roughly(kLoosestTolerance) + ", but is " + roughly(value));
  }
  return value;
}

// "euler, rk4 or midpoint"
std::string fixedStepMethods() {
  std::string names;
  for (std::size_t i = 0; i < kMethods.size(); ++i) {
    const auto method = static_cast<Method>(i);
    if (hasFixedStep(method))
      names.append(names.empty() ? "" : ", ").append(ofMethod<&MethodEntry::name>(method));
  }
  return names.replace(names.rfind(','), 1, " or");
}

}  // namespace

Method readMethod(const Field& method) {
  return format::readChoice<format::kMethodChoices>(method, SolverOptions{}.method);
}

SolverOptions readSolver(const Field& solver, const Numbers& numbers, std::vector<std::string>& warnings) {
  solver.allowKeys(format::kNames<format::kSolverKeys>);
  SolverOptions options;
  options.method = readMethod(solver["method"]);
  options.tolerance = readTolerance(solver["tolerance"], options.method, numbers);
  options.stabilization =
      format::readChoice<format::kStabilizations>(solver["stabilization"], options.stabilization);

  const Field step = solver["step"];
  const std::string method(ofMethod<&MethodEntry::name>(options.method));
  if (hasFixedStep(options.method)) {
    if (!step) step.fail(method + " takes steps of a fixed size: give solver.step, such as 0.01");
    options.step = numbers.readPositive(step, "s");
    if (solver["tolerance"])
      warnings.push_back("solver.tolerance has no effect, as " + method + " has a fixed step");
  } else if (step.exists()) {
    step.fail(method + " chooses its own steps: give a tolerance instead, or the method " +
              fixedStepMethods());
  }

  if (solver["alpha"].exists()) {
    options.alpha = numbers.readPositive(solver["alpha"], "1/s");
    if (options.stabilization != Stabilization::baumgarte)
      warnings.emplace_back("solver.alpha has no effect unless stabilization is baumgarte");
  }
  return options;
}

}  // namespace la
