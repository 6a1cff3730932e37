#pragma once

#include "scenario/field.hpp"
#include "scenario/reader.hpp"
#include "simulation/dynamics.hpp"

namespace la {

// A scenario with some of its values left open. The reader must outlive it.
class ScenarioFamily {
 public:
  ScenarioFamily(ScenarioReader& reader, std::string_view text, const std::vector<Field>& names);

  // Throws a ScenarioError for values that the model refuses.
  Scenario at(std::span<const double> values);
  [[nodiscard]] const std::string& nameOf(std::size_t index) const { return variables_[index].name; }
  [[nodiscard]] bool isParameter(std::size_t index) const { return variables_[index].parameter; }
  // Those that the scenario itself has. A start value's is the one that its run begins with.
  [[nodiscard]] Vector ownValues(const Scenario& scenario, SystemCache& systems) const;

 private:
  struct Variable {
    std::string name;
    bool parameter;
  };
  ScenarioReader* reader_;
  std::shared_ptr<Json> document_;
  std::vector<Variable> variables_;
  std::optional<Scenario> last_;
  std::vector<double> lastValues_;
};

}  // namespace la
