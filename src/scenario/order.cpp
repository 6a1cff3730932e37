#include "scenario/order.hpp"

#include "expr/error.hpp"

namespace la {

void Dependencies::add(std::string name, std::string path) {
  indexOf_[name] = values_.size();
  values_.push_back({std::move(name), std::move(path)});
}

bool Dependencies::awaits(const std::string& name) {
  const auto found = indexOf_.find(name);
  if (found == indexOf_.end() || values_[found->second].progress == Progress::settled) return false;
  awaited_.push_back(found->second);
  return true;
}

void Dependencies::refuseCycle(const std::vector<Visit>& path, std::size_t first) const {
  std::string cycle;
  for (const Visit& visit : path) {
    if (visit.index == first || !cycle.empty()) cycle += values_[visit.index].name + " → ";
  }
  const std::string& name = values_[first].name;
  throw ScenarioError(values_[first].path, name + " depends on itself, which is circular: " + cycle + name);
}

void Dependencies::settle(std::size_t index, const Attempt& attempt) {
  std::vector<Visit> path;  // a chain can be longer than the call stack is deep
  const auto enter = [&](std::size_t next) {
    Progress& progress = values_[next].progress;
    if (progress == Progress::onPath) refuseCycle(path, next);
    if (progress == Progress::settled) return;
    progress = Progress::onPath;
    path.push_back({next});
  };
  for (enter(index); !path.empty();) {
    Visit& visit = path.back();
    if (!visit.awaited.empty()) {
      const std::size_t next = visit.awaited.back();
      visit.awaited.pop_back();
      enter(next);
      continue;
    }
    awaited_.clear();
    attempt(visit.index);
    visit.awaited.assign(awaited_.rbegin(), awaited_.rend());
    if (isWaiting()) continue;
    values_[visit.index].progress = Progress::settled;
    path.pop_back();
  }
}

void Dependencies::settleAll(const Attempt& attempt) {
  for (std::size_t index = 0; index < size(); ++index) settle(index, attempt);
}

}  // namespace la
