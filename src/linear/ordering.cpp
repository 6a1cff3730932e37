#include "linear/ordering.hpp"

#include <algorithm>

namespace la {
namespace {

// An unknown that is coupled to very many comes last, and is not worth keeping track of.
std::vector<bool> hubsOf(const SaddleShape& shape) {
  std::vector<std::size_t> degrees(shape.size());
  for (const auto [row, column] : shape.places) ++degrees[row];
  std::vector<bool> hubs(shape.size());
  for (std::size_t i = 0; i < hubs.size(); ++i) hubs[i] = degrees[i] * degrees[i] > 25 * hubs.size();
  return hubs;
}

// Who shares an equation with whom. Eliminating an unknown joins all of its neighbours to one another.
class Neighbourhood {
 public:
  Neighbourhood(const SaddleShape& shape, const std::vector<bool>& hubs)
      : lists_(shape.size()), marks_(shape.size()) {
    for (const auto [row, column] : shape.places) {
      if (hubs[row] || hubs[column]) continue;
      lists_[row].push_back(column);
      lists_[column].push_back(row);
    }
    for (std::size_t i = 0; i < lists_.size(); ++i) join(i, {}, i);
  }

  [[nodiscard]] const std::vector<std::size_t>& of(std::size_t unknown) const { return lists_[unknown]; }

  void eliminate(std::size_t unknown) {
    for (const std::size_t neighbour : lists_[unknown]) join(neighbour, lists_[unknown], unknown);
  }

 private:
  void join(std::size_t unknown, std::span<const std::size_t> others, std::size_t gone) {
    marks_[unknown] = marks_[gone] = ++mark_;
    joined_.clear();
    for (const std::span<const std::size_t> list : {std::span<const std::size_t>(lists_[unknown]), others}) {
      for (const std::size_t other : list) {
        if (marks_[other] != mark_) joined_.push_back(other);
        marks_[other] = mark_;
      }
    }
    lists_[unknown] = joined_;
  }

  std::vector<std::vector<std::size_t>> lists_;
  std::vector<std::size_t> marks_;
  std::size_t mark_ = 0;
  std::vector<std::size_t> joined_;
};

}  // namespace

std::vector<std::size_t> minimumDegreeOrder(const SaddleShape& shape) {
  const std::size_t size = shape.size();
  const std::vector<bool> hubs = hubsOf(shape);
  Neighbourhood neighbours(shape, hubs);
  // An unknown is listed anew whenever its degree changes, and its older listings are passed over.
  std::vector<std::vector<std::size_t>> byDegree(size);
  std::size_t least = 0;
  const auto list = [&](std::size_t unknown) {
    byDegree[neighbours.of(unknown).size()].push_back(unknown);
    least = std::min(least, neighbours.of(unknown).size());
  };
  std::size_t left = 0;
  for (std::size_t i = size; i-- > 0;) {
    if (hubs[i]) continue;
    list(i);
    ++left;
  }

  std::vector<std::size_t> order;
  std::vector<bool> placed(size);
  // Once the rest is half full, its order no longer matters.
  while (2 * least < left) {
    if (byDegree[least].empty()) {
      ++least;
      continue;
    }
    const std::size_t next = byDegree[least].back();
    byDegree[least].pop_back();
    if (placed[next] || neighbours.of(next).size() != least) continue;
    placed[next] = true;
    order.push_back(next);
    --left;
    neighbours.eliminate(next);
    for (const std::size_t neighbour : neighbours.of(next)) list(neighbour);
  }
  for (const bool hub : {false, true}) {
    for (std::size_t i = 0; i < size; ++i) {
      if (!placed[i] && hubs[i] == hub) order.push_back(i);
    }
  }
  return order;
}

}  // namespace la
