#include "scenario/definitions.hpp"

#include <algorithm>

#include "language/families.hpp"
#include "language/names.hpp"
#include "scenario/keys.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxFunctions = 200;

Field formulaOf(const Field& definition) {
  if (!definition.isObject()) return definition;
  definition.allowKeys(format::kNames<format::kDefinitionKeys>);
  return definition["formula"];
}

}  // namespace

DefinitionReader::DefinitionReader(const Field& definitions, Model& model, Declarations& declared,
                                   Scope scope)
    : model_(model), declared_(declared), scope_(std::move(scope)) {
  std::vector<Field> plain;
  for (const Field& member : definitions.members()) {
    if (isSignature(member.key())) {
      declareFunction(member);
    } else {
      declared.declareFamily(member.key());
      plain.push_back(member);
    }
  }
  definitions_ = withoutOverridden(keyedMembers(plain, scope_));
  for (const KeyedField& definition : definitions_) {
    declared.declare(definition, "a definition");
    order_.add(definition.name, definition.field.path() + (definition.field.isObject() ? ".formula" : ""));
  }
  asWritten_.resize(definitions_.size());
  scope_.names = [this] { return names(); };
  adding_ = scope_;
  adding_.find = [this](const std::string& name) { return findWhileAdding(name); };
}

void DefinitionReader::declareFunction(const Field& field) {
  if (functions_.size() == kMaxFunctions)
    field.failName("there are too many functions: the limit is " + std::to_string(kMaxFunctions));
  try {
    model_.compounds.functions.push_back(readSignature(field.key()));
  } catch (const ScenarioError& error) {
    field.failName(error.what());
  }
  OwnFunction& function = model_.compounds.functions.back();
  declared_.declare(function.name, field, "a function");
  function.variable = model_.graph->addSymbol(function.arguments[0], role::kAuxiliary);
  functions_.push_back(field);
}

void DefinitionReader::addSource(const std::string& title, const std::string& path,
                                 const std::vector<std::string>& names,
                                 std::function<void(const Scope&)> attempt) {
  // A title with a space is no name, so only the names that it gives wait for it.
  order_.add(title + " ", path);
  for (const std::string& name : names) sourceOf_[name] = title + " ";
  sources_.push_back(std::move(attempt));
}

void DefinitionReader::readFunctions() {
  for (std::size_t i = 0; i < functions_.size(); ++i) {
    OwnFunction& function = model_.compounds.functions[i];
    const Field formula = formulaOf(functions_[i]);
    Scope scope = adding_;
    for (const std::string& argument : function.arguments) scope.indices.push_back({argument});
    const std::string text = formula.text();
    function.body = {text, formula.path(), inField(formula.path(), [&] {
                       return parseSyntax(text, syntaxIn(scope, Grammar::formula));
                     })};
  }
}

void DefinitionReader::addBeforeDynamics(std::vector<std::string> outputs,
                                         const std::vector<std::string>& possible) {
  outputs_ = std::move(outputs);
  for (const std::string& output : outputs_) outputBehind_[output] = output;
  for (const std::string& output : possible) outputBehind_.emplace(output, output);
  readFunctions();
  order_.settleAll([this](std::size_t index) { attempt(index); });
  for (const std::string& output : possible) {
    if (std::find(outputs_.begin(), outputs_.end(), output) == outputs_.end()) outputBehind_.erase(output);
  }
}

void DefinitionReader::addAfterDynamics() {
  for (std::size_t i = 0; i < definitions_.size(); ++i) {
    if (asWritten_[i].empty()) order_.unsettle(i);
  }
  outputBehind_.clear();
  order_.settleAll([this](std::size_t index) { attempt(index); });
  for (std::size_t i = 0; i < functions_.size(); ++i) checkFunction(model_.compounds.functions[i], scope_);
  model_.definitions.clear();
  for (const std::vector<Definition>& parts : asWritten_)
    model_.definitions.insert(model_.definitions.end(), parts.begin(), parts.end());
  model_.definitions.insert(model_.definitions.end(), ofSources_.begin(), ofSources_.end());
}

void DefinitionReader::attempt(std::size_t index) {
  outputMet_.clear();
  if (index >= definitions_.size()) {
    const auto before = std::ssize(model_.definitions);
    sources_[index - definitions_.size()](adding_);
    ofSources_.insert(ofSources_.end(), model_.definitions.begin() + before, model_.definitions.end());
    if (!outputMet_.empty())
      throw ScenarioError("model.bodies",
                          "a body cannot depend on " + outputMet_ + ", which follows from the dynamics");
    return;
  }
  const KeyedField& definition = definitions_[index];
  const Field& field = definition.field;
  const Tuple value = definition.shareOf(formulaOf(field)).value(adding_);
  if (order_.isWaiting()) return;
  if (!outputMet_.empty()) {
    outputBehind_[definition.name] = outputMet_;
    return;
  }
  std::vector<std::string> parts{definition.name};
  if (value.isVector()) parts = model_.compounds.addVector(definition.name, value.size());
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.isVector()) declared_.declare(parts[i], field, "a component of " + definition.name);
    if (value.isVector()) outputBehind_.erase(parts[i]);
    model_.addDefinition({parts[i], field["unit"].text(), field["label"].text()}, value[i]);
    asWritten_[index].push_back(model_.definitions.back());
  }
}

std::string DefinitionReader::ownerOf(const std::string& name) const {
  std::string base(splitDots(name).base);
  if (const auto source = sourceOf_.find(base); source != sourceOf_.end()) return source->second;
  const bool component = componentIn(base) < 3 && !declared_.has(base) && !outputBehind_.contains(base) &&
                         order_.has(wholeOf(base)) && !model_.find(base);
  return component ? wholeOf(base) : base;
}

Meaning DefinitionReader::findWhileAdding(const std::string& name) {
  const std::string owner = ownerOf(name);
  if (order_.awaits(owner)) return {{}, NameKind::pending};
  const auto late = outputBehind_.find(owner);
  if (late == outputBehind_.end()) return scope_.find(name);
  if (outputMet_.empty()) outputMet_ = late->second;
  return {{}, NameKind::pending};
}

Scope DefinitionReader::dynamicsScope() {
  Scope scope = scope_;
  scope.find = [this](const std::string& name) {
    refuseOutput(ownerOf(name));
    return scope_.find(name);
  };
  return scope;
}

void DefinitionReader::refuseOutput(const std::string& name) const {
  const auto found = outputBehind_.find(name);
  if (found == outputBehind_.end()) return;
  const std::string subject = found->second == name ? name : name + " uses " + found->second + ", which";
  throw ScenarioError("",
                      subject +
                          " is an output worked out from the dynamics, so the dynamics cannot depend on it: "
                          "write it out, or define " +
                          found->second + " yourself");
}

std::vector<std::string> DefinitionReader::names() const {
  std::vector<std::string> all{"t"};
  for (const Coordinate& coordinate : model_.coordinates) {
    all.push_back(coordinate.quantity.name);
    if (coordinate.momentum) all.push_back("p_" + coordinate.quantity.name);
  }
  for (const State& state : model_.declaredStates) all.push_back(state.quantity.name);
  for (const Parameter& parameter : model_.parameters) all.push_back(parameter.quantity.name);
  for (const KeyedField& definition : definitions_) all.push_back(definition.name);
  for (const OwnFunction& function : model_.compounds.functions) all.push_back(function.name);
  all.insert(all.end(), outputs_.begin(), outputs_.end());
  return all;
}

}  // namespace la
