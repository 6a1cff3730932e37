#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "mechanics/model.hpp"
#include "scenario/field.hpp"
#include "scenario/measured.hpp"

namespace la {

struct ParameterSource {
  std::string name;
  std::string path;
  Amount amount;
  std::string unit = {};  // as declared
};

// The parameters' values, and the numbers that are written as formulas of them. Formulas are worked out on a
// scratch graph, so that new values never make a cached model grow.
class Numbers {
 public:
  // They may use one another in any order.
  // A formula of any size that turns out to be a vector is added to `compounds`, which must outlive this.
  Numbers(const std::vector<ParameterSource>& parameters, Compounds& compounds)
      : Numbers(parameters, compounds, &compounds, nullptr) {}
  Numbers(const std::vector<ParameterSource>& parameters, const Compounds& compounds)
      : Numbers(parameters, compounds, nullptr, nullptr) {}
  // Only those named, and what they use: ranges need their values before the other parameters are known.
  Numbers(const std::vector<ParameterSource>& parameters, const std::vector<std::string>& only)
      : Numbers(parameters, noCompounds(), nullptr, &only) {}

  // From now on a formula may also use the model's constant definitions. The model must outlive this.
  void attach(const Model& model);
  // Warns of those that look like degrees. The attached model must be complete.
  void checkAngles() const;

  [[nodiscard]] double valueOf(const std::string& parameter) const { return values_.at(parameter); }
  // The attached model's snapshot, with the parameters set.
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  // In `unit`, or with none in SI, if it is written with a unit of its own.
  [[nodiscard]] double read(const Field& field, const std::string& unit = {}) const;
  [[nodiscard]] double readPositive(const Field& field, const std::string& unit = {}) const;
  // For one that ends in no unit.
  [[nodiscard]] double evaluateAmount(const Amount& amount, const std::string& path) const;
  // Empty if it uses anything but parameters.
  [[nodiscard]] std::optional<double> readIfConstant(const Field& field) const;

  // In which every name is a constant of `scratch`. This and the graph must outlive it.
  [[nodiscard]] Scope scopeOn(Graph& scratch) const;

 private:
  Numbers(const std::vector<ParameterSource>& parameters, const Compounds& compounds, Compounds* vectors,
          const std::vector<std::string>* only);

  void keep(const ParameterSource& source, const Tuple& value, Compounds* vectors);
  [[nodiscard]] UnitOfName unitsInScope() const;
  [[nodiscard]] Meaning find(const std::string& name, Graph& scratch) const;

  std::vector<std::string> names_;
  std::unordered_map<std::string, ParameterSource> sources_;
  std::unordered_map<std::string, double> values_;
  const Compounds* compounds_;
  const Model* model_ = nullptr;
  Snapshot snapshot_;
};

// Whether a formula has one value for a whole run.
inline bool usesOnlyParameters(Expr formula) {
  return (formula->roles | role::kParameter) == role::kParameter;
}

}  // namespace la
