#include "mechanics/equations.hpp"

#include "expr/operators.hpp"
#include "expr/simplify.hpp"
#include "mechanics/model.hpp"
#include "mechanics/sliding.hpp"

#include <algorithm>

namespace la {
namespace {

// Past this, the factored form that the backward sweep gives always beats multiplying out.
constexpr std::size_t kMaxSimplifiedCoordinates = 8;
constexpr std::size_t kMaxMassEntries = 40'000;

bool isDiagonal(const SaddleShape& shape) {
  const auto onDiagonal = [](SaddleShape::Place place) { return place.row == place.column; };
  return shape.rows == 0 && std::all_of(shape.places.begin(), shape.places.end(), onDiagonal);
}

// Dividing term by term lets the mass cancel, as it does by hand.
Expr divideTerms(Expr sum, Expr divisor) {
  if (sum->op != Op::sum) return sum / divisor;
  std::vector<Operand> terms{{sum->value / divisor}};
  for (const Operand& term : sum->operands) terms.push_back({term.expr / divisor, term.weight});
  return sum.graph().sum(terms);
}

void solveDiagonal(Equations& equations, bool simplify) {
  std::vector<Expr> masses(equations.unknowns.size(), equations.time.graph().constant(0));
  for (std::size_t e = 0; e < equations.entries.size(); ++e)
    masses[equations.shape.places[e].row] = equations.entries[e];
  const std::vector<Expr> rest = atZero(equations.residuals, equations.unknowns);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const Expr mass = masses[i];
    equations.solutions.push_back(simplify ? factorTerms(divideTerms(rest[i], -mass)) : -rest[i] / mass);
  }
}

// A row's equation keeps the rate of its velocity error at zero, or with Baumgarte's alpha damps the errors.
void appendRows(const std::vector<Row>& rows, const EquationOptions& options, Equations& equations) {
  std::vector<Expr> errors;
  for (const Row& row : rows) {
    if (row.isPermanent() || options.allRows) {
      errors.push_back(row.velocityError);
    } else {
      equations.absentUnknowns.push_back(row.multiplier);
    }
  }
  const std::vector<Expr> rates = timeDerivatives(errors);
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const Row& row = rows[i];
    const double alpha = row.isPermanent() ? options.baumgarte : 0;
    const Expr damping = row.kind == RowKind::constraint
                             ? 2 * alpha * row.velocityError + alpha * alpha * row.positionError
                             : alpha * row.velocityError;
    const std::size_t place = equations.unknowns.size();
    equations.unknowns.push_back(row.multiplier);
    equations.residuals.push_back(rates[i] + damping);
    for (const auto& [coordinate, value] : row.gradient) equations.addEntry(place, coordinate, value);
    for (const auto& [coordinate, value] : row.direction) {
      equations.addEntry(coordinate, place, value);
      // The other rows' forces came with Lagrange's equations.
      if (row.isSwitch() || row.kind == RowKind::friction) equations.residuals[coordinate] += row.load(value);
    }
  }
  equations.shape.rows = rates.size();
}

// The entries of the mass matrix that are not plainly 0.
std::vector<std::vector<Component>> massRows(const Model& model, Expr lagrangian) {
  const std::vector<Expr> velocities = model.velocities();
  const std::vector<Expr> momenta = gradient(lagrangian, velocities);
  std::vector<std::vector<Component>> rows(velocities.size());
  std::size_t count = 0;
  for (std::uint32_t column = 0; column < rows.size(); ++column) {
    std::vector<std::uint32_t> coupled;
    std::vector<Expr> formulas;
    for (std::uint32_t row = column; row < rows.size(); ++row) {
      if ((momenta[row]->symbolBits & velocities[column]->symbolBits) == 0) continue;
      coupled.push_back(row);
      formulas.push_back(momenta[row]);
    }
    const Replacement direction{velocities[column], model.constant(1)};
    const std::vector<Expr> lower = directionalDerivatives(formulas, {&direction, 1});
    for (std::size_t k = 0; k < lower.size(); ++k) {
      if (lower[k].is(0)) continue;
      rows[coupled[k]].push_back({column, lower[k]});
      if (coupled[k] != column) rows[column].push_back({coupled[k], lower[k]});
      count += coupled[k] != column ? 2 : 1;
    }
    limitEntries(count, kMaxMassEntries, "its mass matrix");
  }
  return rows;
}

Equations stateEquations(const Model& model) {
  Equations equations;
  equations.time = model.time;
  equations.layout = model.layout();
  equations.layout.otherStates = 0;
  equations.state = model.state();
  equations.state.resize(equations.layout.size());
  equations.canonical = model.positions();
  for (const Expr momentum : model.momenta()) equations.canonical.push_back(momentum);
  equations.rates = timeDerivatives(equations.state);
  for (const Expr rate : equations.rates) {
    if (rate.uses(role::kUnknown)) equations.unknowns.push_back(rate);
  }
  for (const State& state : model.declaredStates) equations.unknowns.push_back(state.rate);
  equations.shape.inertial = equations.unknowns.size();
  return equations;
}

// With typed equations the matrix need not be symmetric, so each entry is read off its residual.
void addCoefficients(Equations& equations) {
  for (std::size_t row = 0; row < equations.residuals.size(); ++row) {
    const std::vector<Expr> coefficients = gradient(equations.residuals[row], equations.unknowns);
    for (std::size_t column = 0; column < coefficients.size(); ++column)
      equations.addEntry(row, column, coefficients[column]);
    limitEntries(equations.entries.size(), kMaxMassEntries, "the matrix of its highest derivatives");
  }
}

void addMasses(const Model& model, Expr lagrangian, Equations& equations) {
  const std::vector<std::vector<Component>> mass = massRows(model, lagrangian);
  for (std::size_t row = 0; row < mass.size(); ++row) {
    for (const auto& [column, value] : mass[row]) equations.addEntry(row, column, value);
  }
}

Equations fromLagrangian(const Model& model, const std::vector<Row>& rows, const EquationOptions& options,
                         bool simplify) {
  const Expr lagrangian = simplify ? simplifyKinetic(model.function) : model.function;
  Equations equations = stateEquations(model);
  equations.residuals = motionResiduals(model, lagrangian, options.allRows);
  if (simplify) {
    for (Expr& residual : equations.residuals) residual = cancelTerms(residual);
  }
  const std::size_t n = equations.shape.inertial;
  model.equations.empty() ? addMasses(model, lagrangian, equations) : addCoefficients(equations);
  appendRows(rows, options, equations);
  if (options.allRows && !model.frictions.empty()) addSlidingFriction(model, rows, equations);
  if (isDiagonal(equations.shape)) {
    solveDiagonal(equations, simplify);
  } else if (simplify) {
    for (std::size_t i = 0; i < n; ++i) equations.residuals[i] = factorTerms(equations.residuals[i]);
  }
  return equations;
}

Equations fromHamiltonian(const Model& model) {
  Equations equations = stateEquations(model);
  equations.solutions = hamiltonRates(model);
  for (std::size_t i = 0; i < equations.solutions.size(); ++i) {
    equations.residuals.push_back(equations.unknowns[i] - equations.solutions[i]);
    if (model.equations.empty()) equations.addEntry(i, i, model.constant(1));
  }
  if (model.equations.empty()) return equations;
  for (const Expr residual : model.typedResiduals()) equations.residuals.push_back(residual);
  addCoefficients(equations);
  equations.solutions.clear();
  if (isDiagonal(equations.shape)) solveDiagonal(equations, false);
  return equations;
}

double costOf(const Equations& equations) {
  if (!equations.solutions.empty()) return seriesCost(equations.solutions);
  return seriesCost(equations.residuals) + 2;
}

}  // namespace

// d/dt dL/dv - dL/dq - Q + sum of lambda grad c - sum of force grad gap. The multipliers' terms are one more
// part of the backward sweep, since they are the gradient of sum of lambda c.
std::vector<Expr> lagrangeResiduals(const Model& model, Expr lagrangian, bool contacts) {
  std::vector<Operand> inPositions{{lagrangian, -1}};
  std::vector<Operand> inVelocities;
  for (const Constraint& constraint : model.constraints) {
    (constraint.holonomic ? inPositions : inVelocities)
        .push_back({constraint.multiplier * constraint.residual});
  }
  if (contacts) {
    for (const Contact& contact : model.contacts) {
      for (const Facet& facet : contact.facets) inPositions.push_back({facet.force * facet.gap, -1});
    }
  }
  std::vector<Expr> residuals = timeDerivatives(gradient(lagrangian, model.velocities()));
  const std::vector<Expr> slopes = gradient(model.graph->sum(inPositions), model.positions());
  const std::vector<Expr> rolling = gradient(model.graph->sum(inVelocities), model.velocities());
  const std::vector<Expr> applied = appliedForces(model);
  for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] += slopes[i] + rolling[i] - applied[i];
  return residuals;
}

std::vector<Expr> motionResiduals(const Model& model, Expr lagrangian, bool contacts) {
  if (!model.hasFunction) return model.typedResiduals();
  std::vector<Expr> residuals = lagrangeResiduals(model, lagrangian, contacts);
  for (const Expr residual : model.typedResiduals()) residuals.push_back(residual);
  return residuals;
}

std::vector<Expr> appliedForces(const Model& model) {
  const Expr dissipation = model.dissipation ? model.dissipation : model.constant(0);
  std::vector<Expr> forces = gradient(-dissipation, model.velocities());
  for (std::size_t i = 0; i < forces.size(); ++i) {
    if (model.coordinates[i].force) forces[i] += model.coordinates[i].force;
  }
  return forces;
}

std::vector<Expr> hamiltonRates(const Model& model) {
  const std::size_t n = model.coordinates.size();
  const std::vector<Expr> slopes = gradient(model.function, model.state());
  std::vector<Expr> rates;
  std::vector<Replacement> velocities;
  for (std::size_t i = 0; i < n; ++i) {
    rates.push_back(slopes[n + i]);
    velocities.push_back({model.coordinates[i].velocity, slopes[n + i]});
  }
  const std::vector<Expr> applied = substitute(appliedForces(model), velocities);
  for (std::size_t i = 0; i < n; ++i) rates.push_back(applied[i] - slopes[i]);
  return rates;
}

std::vector<Expr> massMatrix(const Model& model, Expr lagrangian) {
  const std::size_t n = model.coordinates.size();
  std::vector<Expr> mass(n * n, model.constant(0));
  const std::vector<std::vector<Component>> rows = massRows(model, lagrangian);
  for (std::size_t row = 0; row < n; ++row) {
    for (const auto& [column, value] : rows[row]) mass[row * n + column] = value;
  }
  return mass;
}

std::vector<Expr> constraintRates(const Model& model) {
  std::vector<Expr> rates;
  rates.reserve(model.constraints.size());
  for (const Constraint& constraint : model.constraints) {
    rates.push_back(constraint.holonomic ? timeDerivative(constraint.residual) : constraint.residual);
  }
  return rates;
}

void Equations::addState(Expr symbol, Expr rate) {
  ++layout.otherStates;
  state.push_back(symbol);
  canonical.push_back(symbol);
  rates.push_back(rate);
}

void Equations::addEntry(std::size_t row, std::size_t column, Expr value) {
  if (value.is(0)) return;
  shape.places.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column)});
  entries.push_back(value);
}

Equations deriveEquations(const Model& model, const std::vector<Row>& rows, const EquationOptions& options) {
  if (model.formalism == Formalism::hamiltonian) return fromHamiltonian(model);
  Equations asTyped = fromLagrangian(model, rows, options, false);
  if (model.layout().driven().count > kMaxSimplifiedCoordinates) return asTyped;
  Equations simplified = fromLagrangian(model, rows, options, true);
  return costOf(simplified) <= costOf(asTyped) ? simplified : asTyped;
}

}  // namespace la
