#include "simulation/sharing.hpp"

#include <algorithm>
#include <cmath>

namespace la {
namespace {

// The rows of one collision that hold: those of its contact, and then those of its friction.
struct CollisionRows {
  std::vector<std::size_t> rows;
  std::size_t normals = 0;
  bool slides = false;
};

CollisionRows collisionRows(const Dynamics& dynamics, const Mode& mode, std::size_t contact) {
  const Model& model = dynamics.model();
  CollisionRows own;
  for (std::size_t i = 0; i < mode.status.size(); ++i) {
    const Row& row = dynamics.rows()[i];
    const bool normal = row.kind == RowKind::contact && row.owner == contact;
    const bool rubs = row.kind == RowKind::friction && mode.status[i] != RowStatus::off &&
                      model.frictions[row.owner].name == model.contacts[contact].name;
    if ((normal || rubs) && mode.holds(i)) own.rows.push_back(i);
    if (normal && mode.holds(i)) ++own.normals;
    if (rubs && !mode.holds(i)) own.slides = true;
  }
  return own;
}

// The count of ways to change its forces that leave their resultant and its whole normal force as they are.
// Friction that slides depends on each normal force, so none of those may then change.
std::size_t hiddenShares(const SaddleShape& shape, const Vector& entries, CollisionRows own) {
  if (own.slides) own.rows.erase(own.rows.begin(), own.rows.begin() + static_cast<long>(own.normals));
  if (own.rows.size() < 2) return 0;
  const Matrix gradients = shape.gradients(entries, own.rows);
  const Vector masses = shape.diagonal(entries);
  Matrix effects(gradients.rows, gradients.columns + 1);
  for (std::size_t i = 0; i < gradients.rows; ++i) {
    for (std::size_t j = 0; j < gradients.columns; ++j)
      effects(i, j) = masses[j] > 0 ? gradients(i, j) / std::sqrt(masses[j]) : 0;
  }
  const double unit = largestMagnitude(effects.values);
  for (std::size_t i = 0; i < own.normals && !own.slides; ++i) effects(i, gradients.columns) = unit;
  return effects.rows - rankOf(effects, kRedundantRow);
}

}  // namespace

bool onlySharingIsOpen(const Dynamics& dynamics, Evaluator& evaluator) {
  const Mode& mode = *evaluator.mode();
  const std::vector<Contact>& contacts = dynamics.model().contacts;
  const Vector& entries = evaluator.entries();
  std::size_t hidden = 0;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (!contacts[i].between.empty() && contacts[i].facets.size() > 1)
      hidden += hiddenShares(evaluator.system().equations.shape, entries, collisionRows(dynamics, mode, i));
  }
  return hidden >= mode.active.rows.size() - mode.active.rank;
}

}  // namespace la
