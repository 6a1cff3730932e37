#include "linear/saddle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/pair.hpp"
#include "linear/sparse_saddle.hpp"

namespace la {
namespace {

constexpr auto kInactive = static_cast<std::size_t>(-1);
constexpr std::size_t kLargestDenseInertia = 20;
constexpr std::size_t kMostDenseRows = 400;

bool isSparse(const SaddleShape& shape) {
  const std::size_t n = shape.inertial;
  // Bodies that collide have many short rows.
  const std::size_t room = std::max(n * n, n * shape.rows * 2);
  return shape.rows > kMostDenseRows || (n > kLargestDenseInertia && 4 * shape.places.size() <= room);
}

// The rows of G, or with `across` the columns of D.
Matrix borderOf(const SaddleShape& shape, std::span<const double> entries,
                std::span<const std::size_t> chosen, bool across) {
  Matrix border(chosen.size(), shape.inertial);
  for (std::size_t e = 0; e < entries.size(); ++e) {
    auto [row, column] = shape.places[e];
    if (across) std::swap(row, column);
    if (row < shape.inertial) continue;
    const auto slot = std::find(chosen.begin(), chosen.end(), row - shape.inertial);
    if (slot != chosen.end()) border(slot - chosen.begin(), column) = entries[e];
  }
  return border;
}

// output = the sum of input[j] times row j. Six columns at a time stay in registers.
void combineRows(const Matrix& a, const double* input, double* output) {
  const std::size_t size = a.rows;
  std::size_t i = 0;
  for (; i + 6 <= size; i += 6) {
    Pair first = {0, 0};
    Pair second = first;
    Pair third = first;
    const double* row = a.values.data() + i;
    for (std::size_t j = 0; j < size; ++j, row += size) {
      first += pairs(row)[0] * input[j];
      second += pairs(row)[1] * input[j];
      third += pairs(row)[2] * input[j];
    }
    pairs(output + i)[0] = first;
    pairs(output + i)[1] = second;
    pairs(output + i)[2] = third;
  }
  for (; i < size; ++i) {
    double total = 0;
    for (std::size_t j = 0; j < size; ++j) total += a(j, i) * input[j];
    output[i] = total;
  }
}

void invertTwoByTwo(Matrix& a) {
  const double scale = 1 / (a(0, 0) * a(1, 1) - a(0, 1) * a(1, 0));
  a(0, 0) = std::exchange(a(1, 1), a(0, 0) * scale) * scale;
  a(0, 1) *= -scale;
  a(1, 0) *= -scale;
}

// diag(1, U), where U spans the columns of `border`.
Matrix embeddingOf(const Matrix& border, std::size_t rank) {
  const std::size_t inertial = border.columns;
  const Matrix basis = orthonormalBasis(border);
  Matrix embedding(inertial + border.rows, inertial + rank);
  for (std::size_t i = 0; i < inertial; ++i) embedding(i, i) = 1;
  for (std::size_t i = 0; i < border.rows; ++i) {
    for (std::size_t j = 0; j < rank; ++j) embedding(inertial + i, inertial + j) = basis(i, j);
  }
  return embedding;
}

}  // namespace

Vector SaddleShape::diagonal(std::span<const double> entries) const {
  Vector values(size());
  for (std::size_t e = 0; e < entries.size(); ++e) {
    if (places[e].row == places[e].column) values[places[e].row] = entries[e];
  }
  return values;
}

Matrix SaddleShape::gradients(std::span<const double> entries, std::span<const std::size_t> chosen) const {
  return borderOf(*this, entries, chosen, false);
}

Matrix SaddleShape::directions(std::span<const double> entries, std::span<const std::size_t> chosen) const {
  return borderOf(*this, entries, chosen, true);
}

SaddleSolver::SaddleSolver(const SaddleShape& shape) : shape_(shape) {
  if (isSparse(shape)) sparse_ = std::make_unique<SparseSaddle>(shape);
}

SaddleSolver::~SaddleSolver() = default;

void SaddleSolver::assemble(std::span<const double> entries, const std::vector<std::size_t>& rows) {
  const std::size_t inertial = shape_.inertial;
  const std::size_t count = inertial + rows.size();
  const auto same = [&](std::size_t row, std::size_t index) { return inertial + row == index; };
  if (indices_.size() != count || !std::equal(rows.begin(), rows.end(), indices_.data() + inertial, same)) {
    indices_ = firstIndices(inertial);
    for (const std::size_t row : rows) indices_.push_back(inertial + row);
    slots_.assign(shape_.size(), kInactive);
    for (std::size_t i = 0; i < count; ++i) slots_[indices_[i]] = i;
    work_ = Matrix(count, count);
    for (Vector* buffer : {&equationScales_, &unknownScales_, &load_, &solution_}) buffer->resize(count);
    pivots_.resize(count);
  } else if (entries.size() < work_.values.size() || count < shape_.size()) {
    std::fill(work_.values.begin(), work_.values.end(), 0);
  }
  for (std::size_t e = 0; e < entries.size(); ++e) {
    const std::size_t row = slots_[shape_.places[e].row];
    const std::size_t column = slots_[shape_.places[e].column];
    if (row != kInactive && column != kInactive) work_(column, row) = entries[e];
  }
}

// Changes to units where M has a unit diagonal, G unit rows and D unit columns, so that pivoting and rank do
// not depend on the model's units.
void SaddleSolver::balance() {
  const std::size_t inertial = shape_.inertial;
  double heaviest = 0;
  for (std::size_t i = 0; i < inertial; ++i) heaviest = std::max(heaviest, std::abs(work_(i, i)));
  const auto overRoot = [](double size) { return size == 0 ? 1 : 1 / std::sqrt(size); };
  for (std::size_t i = 0; i < inertial; ++i)
    equationScales_[i] = unknownScales_[i] = overRoot(work_(i, i) == 0 ? heaviest : std::abs(work_(i, i)));
  for (std::size_t i = inertial; i < work_.rows; ++i) {
    double gradient = 0;
    double direction = 0;
    for (std::size_t j = 0; j < inertial; ++j) {
      gradient += work_(j, i) * unknownScales_[j] * work_(j, i) * unknownScales_[j];
      direction += work_(i, j) * equationScales_[j] * work_(i, j) * equationScales_[j];
    }
    equationScales_[i] = overRoot(gradient);
    unknownScales_[i] = overRoot(direction);
  }
  for (std::size_t i = 0; i < work_.rows; ++i) {
    for (std::size_t j = 0; j < work_.rows; ++j) work_(i, j) *= unknownScales_[i] * equationScales_[j];
  }
}

Matrix SaddleSolver::assembledGradients() const {
  return transposed(work_.block(0, shape_.inertial, shape_.inertial, work_.rows - shape_.inertial));
}

// With U spanning the columns of G and V those of D^T, the rows U^T G and the columns D V are independent.
// For E = diag(1, U) and F = diag(1, V), the least-squares inverse of K^T is E (F^T K^T E)^-1 F^T.
void SaddleSolver::invertRedundant(std::size_t rank) {
  const std::size_t inertial = shape_.inertial;
  const Matrix equations = embeddingOf(assembledGradients(), rank);
  const Matrix unknowns =
      transposed(embeddingOf(work_.block(inertial, 0, work_.rows - inertial, inertial), rank));
  work_ = equations * inverse(unknowns * work_ * equations) * unknowns;
}

// A series solves some 24 times with one matrix. An inverse then costs no more than triangular factors, and a
// product with it vectorises where substitution does not.
void SaddleSolver::factor(std::span<const double> entries, const ActiveRows& active) {
  if (sparse_) return sparse_->factor(entries, active);
  assemble(entries, active.rows);
  if (work_.rows == 2 && active.empty()) return invertTwoByTwo(work_);
  balance();
  if (active.redundant()) {
    invertRedundant(active.rank);
  } else {
    invertInPlace(work_.values.data(), work_.rows, pivots_.data());
  }
  for (std::size_t j = 0; j < work_.rows; ++j) {
    for (std::size_t i = 0; i < work_.rows; ++i) work_(j, i) *= equationScales_[j] * unknownScales_[i];
  }
}

void SaddleSolver::solve(std::span<const double> load, std::span<double> solution) const {
  if (sparse_) return sparse_->solve(load, solution);
  if (work_.rows == shape_.size()) return combineRows(work_, load.data(), solution.data());
  for (std::size_t i = 0; i < work_.rows; ++i) load_[i] = load[indices_[i]];
  combineRows(work_, load_.data(), solution_.data());
  std::fill(solution.begin(), solution.end(), 0);
  for (std::size_t i = 0; i < work_.rows; ++i) solution[indices_[i]] = solution_[i];
}

std::span<const double> SaddleSolver::responseTo(std::span<const double> part, std::size_t offset) const {
  if (sparse_) {
    solution_.assign(shape_.size(), 0);
    std::copy(part.begin(), part.end(), solution_.data() + offset);
    sparse_->solve(solution_, solution_);
    return std::span(solution_).first(shape_.inertial);
  }
  const std::span<double> response = std::span(solution_).first(shape_.inertial);
  std::fill(response.begin(), response.end(), 0);
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (part[i] != 0 && slots_[offset + i] != kInactive)
      addScaled(response, part[i], work_.row(slots_[offset + i]));
  }
  return response;
}

std::span<const double> SaddleSolver::responseToForces(std::span<const double> forces) const {
  return responseTo(forces, 0);
}

std::span<const double> SaddleSolver::responseToRows(std::span<const double> rowLoads) const {
  return responseTo(rowLoads, shape_.inertial);
}

Vector SaddleSolver::bound(std::span<const double> loadErrors) const {
  if (sparse_) return sparse_->bound(loadErrors);
  Vector errors(shape_.size());
  for (std::size_t j = 0; j < work_.rows; ++j) {
    for (std::size_t i = 0; i < work_.rows; ++i)
      errors[indices_[i]] += std::abs(work_(j, i)) * loadErrors[indices_[j]];
  }
  return errors;
}

void SaddleSolver::tabulate(double* solutions) const {
  const std::size_t size = shape_.size();
  if (work_.rows < size) std::fill_n(solutions, size * size, 0);
  for (std::size_t j = 0; j < work_.rows; ++j) {
    for (std::size_t i = 0; i < work_.rows; ++i) solutions[indices_[j] * size + indices_[i]] = work_(j, i);
  }
}

ActiveRows SaddleSolver::activate(std::span<const double> entries, std::vector<std::size_t> rows) {
  if (sparse_) {
    std::vector<std::size_t> spare = sparse_->spareRows(entries, rows);
    const std::size_t rank = rows.size() - spare.size();
    return {std::move(rows), rank, std::move(spare)};
  }
  assemble(entries, rows);
  balance();
  return {std::move(rows), rankOf(assembledGradients(), kRedundantRow)};
}

bool SaddleSolver::lacksInertia(std::span<const double> entries, const ActiveRows& active) {
  if (sparse_) return sparse_->lacksInertia(entries, active);
  assemble(entries, active.rows);
  balance();
  const std::size_t inertial = shape_.inertial;
  const std::size_t freedom = inertial - active.rank;
  const Matrix allowed =
      orthonormalBasis(transposed(assembledGradients())).block(0, active.rank, inertial, freedom);
  return rankOf(transposed(allowed) * work_.block(0, 0, inertial, inertial) * allowed, kNoInertia) < freedom;
}

}  // namespace la
