#include "linear/sparse_saddle.hpp"

#include <algorithm>
#include <cmath>

#include "linear/ordering.hpp"

namespace la {
namespace {

// A row takes the place of a spare one when it has this many times the share in their dependency.
constexpr double kBetterSpare = 8;
constexpr std::size_t kBoundingSolves = 32;

double overRootOf(double size) { return size == 0 ? 1 : 1 / std::sqrt(size); }

}  // namespace

SparseSaddle::SparseSaddle(const SaddleShape& shape)
    : shape_(shape),
      order_(minimumDegreeOrder(shape)),
      placeOf_(shape.size()),
      entriesOfColumn_(shape.size()),
      entriesOfRow_(shape.size()),
      balanced_(shape.places.size()),
      load_(shape.size()),
      solution_(shape.size()) {
  for (std::size_t place = 0; place < order_.size(); ++place) placeOf_[order_[place]] = place;
  for (std::size_t e = 0; e < shape.places.size(); ++e) {
    entriesOfColumn_[shape.places[e].column].push_back(e);
    entriesOfRow_[shape.places[e].row].push_back(e);
  }
}

void SparseSaddle::balance(std::span<const double> entries, const std::vector<std::size_t>& rows) {
  const std::size_t inertial = shape_.inertial;
  equationScales_ = shape_.diagonal(entries);
  const double heaviest = largestMagnitude(equationScales_);
  for (double& mass : std::span(equationScales_).first(inertial))
    mass = overRootOf(mass == 0 ? heaviest : std::abs(mass));
  unknownScales_ = equationScales_;
  for (const std::size_t row : rows) {
    double gradient = 0;
    double direction = 0;
    for (const std::size_t e : entriesOfRow_[inertial + row]) {
      const double entry = entries[e] * unknownScales_[shape_.places[e].column];
      gradient += entry * entry;
    }
    for (const std::size_t e : entriesOfColumn_[inertial + row]) {
      const double entry = entries[e] * equationScales_[shape_.places[e].row];
      direction += entry * entry;
    }
    equationScales_[inertial + row] = overRootOf(gradient);
    unknownScales_[inertial + row] = overRootOf(direction);
  }
  for (std::size_t e = 0; e < entries.size(); ++e) {
    const double scale = equationScales_[shape_.places[e].row] * unknownScales_[shape_.places[e].column];
    balanced_[e] = scale == 0 ? 0 : scale * entries[e];
  }
}

void SparseSaddle::eliminate(const std::vector<std::size_t>& spare) {
  std::fill(load_.begin(), load_.end(), 0);
  for (const std::size_t row : spare) load_[shape_.inertial + row] = -1;
  lu_.begin(order_.size());
  for (const std::size_t column : order_) {
    const double diagonal = unknownScales_[column] == 0 ? 1 : load_[column];
    if (diagonal != 0) lu_.add(placeOf_[column], diagonal);
    for (const std::size_t e : entriesOfColumn_[column]) {
      if (balanced_[e] != 0) lu_.add(placeOf_[shape_.places[e].row], balanced_[e]);
    }
    lu_.finishColumn();
  }
}

void SparseSaddle::removeParts(const std::vector<SparseVector>& basis, Vector& from) const {
  for (const auto& [places, values] : basis) {
    double part = 0;
    for (std::size_t i = 0; i < places.size(); ++i)
      part += isRow(places[i]) ? values[i] * from[places[i]] : 0;
    for (std::size_t i = 0; i < places.size() && part != 0; ++i) from[places[i]] -= part * values[i];
  }
}

// Gram and Schmidt's step. Without its rounding, a dependency among a few rows stays short.
void SparseSaddle::extend(std::vector<SparseVector>& basis, Vector& added) const {
  removeParts(basis, added);
  double squares = 0;
  for (std::size_t place = 0; place < added.size(); ++place)
    squares += isRow(place) ? added[place] * added[place] : 0;
  const double length = std::sqrt(squares);
  SparseVector& unit = basis.emplace_back();
  for (std::size_t place = 0; place < added.size(); ++place) {
    if (std::abs(added[place]) <= kEpsilon * length) continue;
    unit.places.push_back(place);
    unit.values.push_back(added[place] / length);
  }
}

// A spare row s has -1 on the diagonal, which makes K regular. If n G = 0 is its dependency, a load that is
// consistent then leaves n_s lambda_s = 0, so the solution solves K as well. A unit load on s gives forces
// that cancel, and with K transposed it gives n. False if a spare row had to be exchanged: as a mechanism
// moves, its share in the dependency may fall to nothing.
bool SparseSaddle::findDependencies(std::vector<std::size_t>& spare) {
  emptyEquations_.clear();
  idleForces_.clear();
  for (std::size_t& row : spare) {
    const std::size_t own = placeOf_[shape_.inertial + row];
    std::fill(load_.begin(), load_.end(), 0);
    load_[own] = 1;
    lu_.solveTransposed(load_, solution_);
    std::size_t best = own;
    for (std::size_t place = 0; place < solution_.size(); ++place) {
      if (!isRow(place)) solution_[place] = 0;
      if (std::abs(solution_[place]) > std::abs(solution_[best])) best = place;
    }
    if (std::abs(solution_[best]) > kBetterSpare && best != own) {
      row = order_[best] - shape_.inertial;
      return false;
    }
    extend(emptyEquations_, solution_);
    lu_.solve(load_, solution_);
    extend(idleForces_, solution_);
  }
  return true;
}

void SparseSaddle::factor(std::span<const double> entries, const ActiveRows& active) {
  balance(entries, active.rows);
  std::vector<std::size_t> spare = active.spare;
  for (std::size_t round = 0; round <= 4 * spare.size(); ++round) {
    eliminate(spare);
    if (findDependencies(spare)) return;
  }
  // Each exchange multiplies a determinant by `kBetterSpare`, so only a singular matrix gets here.
  std::fill(unknownScales_.begin(), unknownScales_.end(), std::nan(""));
}

void SparseSaddle::solve(std::span<const double> load, std::span<double> solution) const {
  for (std::size_t i = 0; i < load.size(); ++i)
    load_[placeOf_[i]] = equationScales_[i] == 0 ? 0 : equationScales_[i] * load[i];
  removeParts(emptyEquations_, load_);
  lu_.solve(load_, solution_);
  removeParts(idleForces_, solution_);
  for (std::size_t i = 0; i < solution.size(); ++i) solution[i] = unknownScales_[i] * solution_[placeOf_[i]];
}

// The whole of |K^-1| would take a solve for each equation. Equations far apart share one here, with
// arbitrary signs, so their errors add up as roundings do, and not as in the worst case.
Vector SparseSaddle::bound(std::span<const double> loadErrors) const {
  Vector errors(loadErrors.size());
  for (std::size_t first = 0; first < kBoundingSolves; ++first) {
    Vector part(errors.size());
    for (std::size_t i = first; i < part.size(); i += kBoundingSolves)
      part[i] = std::copysign(loadErrors[i], scattered(i));
    solve(part, part);
    for (std::size_t i = 0; i < part.size(); ++i) errors[i] += std::abs(part[i]);
  }
  return errors;
}

std::vector<std::size_t> SparseSaddle::spareRows(std::span<const double> entries,
                                                 const std::vector<std::size_t>& rows) {
  balance(entries, rows);
  std::vector<std::size_t> spare;
  lu_.begin(order_.size());
  for (const std::size_t row : order_) {
    if (row < shape_.inertial || equationScales_[row] == 0) continue;
    for (const std::size_t e : entriesOfRow_[row]) lu_.add(placeOf_[shape_.places[e].column], balanced_[e]);
    if (!lu_.finishColumnIfIndependent(kRedundantRow)) spare.push_back(row - shape_.inertial);
  }
  return spare;
}

// Each response to the last one turns further towards the lightest motion (inverse iteration).
bool SparseSaddle::lacksInertia(std::span<const double> entries, const ActiveRows& active) {
  balance(entries, active.rows);
  eliminate(active.spare);
  for (std::size_t place = 0; place < solution_.size(); ++place) solution_[place] = scattered(place);
  for (int round = 0; round < 3; ++round) {
    for (std::size_t place = 0; place < load_.size(); ++place)
      load_[place] = isRow(place) ? 0 : solution_[place];
    const double size = norm(load_);
    if (round > 0 && !(size * kNoInertia < 1)) return true;
    if (size == 0) break;
    for (double& part : load_) part /= size;
    lu_.solve(load_, solution_);
  }
  return false;
}

Vector rowLengths(const SparseRows& a, std::size_t rows) {
  Vector lengths(rows);
  for (std::size_t e = 0; e < a.values.size(); ++e) lengths[a.places[e].row] += a.values[e] * a.values[e];
  for (double& length : lengths) length = std::sqrt(length);
  return lengths;
}

// x = -a^T lambda, as the motion of unit masses under the rows.
Vector shortestSolution(const SparseRows& a, std::span<const double> b) {
  const auto columns = static_cast<std::uint32_t>(a.columns);
  SaddleShape shape{columns, b.size(), {}};
  Vector entries(columns, 1);
  for (std::uint32_t i = 0; i < columns; ++i) shape.places.push_back({i, i});
  for (std::size_t e = 0; e < a.values.size(); ++e) {
    const auto [row, column] = a.places[e];
    for (const SaddleShape::Place place :
         {SaddleShape::Place{columns + row, column}, {column, columns + row}}) {
      shape.places.push_back(place);
      entries.push_back(a.values[e]);
    }
  }
  SparseSaddle solver(shape);
  std::vector<std::size_t> rows = firstIndices(b.size());
  for (const std::size_t spare : solver.spareRows(entries, rows)) rows[spare] = b.size();
  std::erase(rows, b.size());
  solver.factor(entries, {rows, rows.size()});
  Vector solution(shape.size());
  std::copy(b.begin(), b.end(), solution.begin() + columns);
  solver.solve(solution, solution);
  solution.resize(columns);
  return solution;
}

}  // namespace la
