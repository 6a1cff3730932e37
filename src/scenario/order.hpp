#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

namespace la {

// Works out values that may be written in terms of one another, each after those it uses. What a formula uses
// shows only as it is bound, since x[i-1] depends on i. So an attempt may meet pending names, and is then
// made again once those are settled.
class Dependencies {
 public:
  using Attempt = std::function<void(std::size_t)>;

  // They are numbered in the order of these calls.
  void add(std::string name, std::string path);
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool has(const std::string& name) const { return indexOf_.contains(name); }
  [[nodiscard]] std::size_t indexOf(const std::string& name) const { return indexOf_.at(name); }

  // Whether this is one of the values, and not settled. The attempt under way then waits for it.
  bool awaits(const std::string& name);
  [[nodiscard]] bool isWaiting() const { return !awaited_.empty(); }

  // Refuses a cycle, naming its members.
  void settle(std::size_t index, const Attempt& attempt);
  void settleAll(const Attempt& attempt);
  void unsettle(std::size_t index) { values_[index].progress = Progress::waiting; }

 private:
  enum class Progress : std::uint8_t { waiting, onPath, settled };
  struct Dependent {
    std::string name;
    std::string path;
    Progress progress = Progress::waiting;
  };
  struct Visit {
    std::size_t index = 0;
    std::vector<std::size_t> awaited = {};  // the next one last
  };

  [[noreturn]] void refuseCycle(const std::vector<Visit>& path, std::size_t first) const;

  std::vector<Dependent> values_;
  std::unordered_map<std::string, std::size_t> indexOf_;
  std::vector<std::size_t> awaited_;
};

}  // namespace la
