#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "scenario/declarations.hpp"
#include "scenario/order.hpp"

namespace la {

// Adds a typed model's definitions, each after those it uses. One that uses an output column, such as
// `energy`, must wait until the dynamics are complete, and so the dynamics cannot use it.
class DefinitionReader {
 public:
  // Declares their names. `scope` is the model's own.
  DefinitionReader(const Field& definitions, Model& model, Declarations& declared, Scope scope);

  // Something else that gives `names` their meanings, in its turn among the definitions.
  void addSource(const std::string& title, const std::string& path, const std::vector<std::string>& names,
                 std::function<void(const Scope&)> attempt);
  // `outputs` are the columns that the dynamics will give, less any that the model's own names hide. It may
  // give the `possible` ones too, if its constraints turn out to be vectors.
  void addBeforeDynamics(std::vector<std::string> outputs, const std::vector<std::string>& possible);
  void addAfterDynamics();
  // For the formulas of the dynamics. It explains why an output cannot be used there.
  [[nodiscard]] Scope dynamicsScope();

 private:
  void declareFunction(const Field& field);
  void readFunctions();
  void attempt(std::size_t index);
  // The definition that a name may belong to: x for x_dot, and r for r_x.
  [[nodiscard]] std::string ownerOf(const std::string& name) const;
  Meaning findWhileAdding(const std::string& name);
  void refuseOutput(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> names() const;

  Model& model_;
  Declarations& declared_;
  Scope scope_;
  Scope adding_;
  std::vector<KeyedField> definitions_;
  std::vector<Field> functions_;
  std::vector<std::string> outputs_;
  Dependencies order_;  // the definitions, then the sources
  std::vector<std::function<void(const Scope&)>> sources_;
  std::unordered_map<std::string, std::string> sourceOf_;
  std::vector<Definition> ofSources_;
  std::string outputMet_;                                      // by the attempt under way
  std::unordered_map<std::string, std::string> outputBehind_;  // for each output, and each late definition
  std::vector<std::vector<Definition>> asWritten_;
};

}  // namespace la
