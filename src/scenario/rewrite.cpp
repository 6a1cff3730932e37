#include "scenario/rewrite.hpp"

#include <algorithm>

#include "language/families.hpp"
#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/formula.hpp"
#include "scenario/initial.hpp"
#include "scenario/json.hpp"
#include "scenario/keyed.hpp"
#include "scenario/keys.hpp"
#include "scenario/parameters.hpp"
#include "scenario/solver.hpp"

namespace la {
namespace {

constexpr std::string_view kSolverPrefix = "solver.";

Json plainAmount(const Field& field) {
  if (!field.isText()) return field.json();
  const Amount amount = field.amount();
  if (amount.formula == "0") return 0;
  return amount.formula.empty() ? Json(amount.value) : Json(amount.formula);
}

// A key with an index stays as it is written, so that it follows its range.
std::string plainKey(const Field& member) {
  return hasIndex(member.key()) ? member.key() : readName(member.key(), member);
}

// An object of named amounts, with canonical keys.
Json plainAmounts(const Field& object) {
  std::vector<Field> members = object.members();
  Json::object_t plain;
  plain.reserve(members.size());
  for (const Field& member : members) plain.emplace_back(plainKey(member), plainAmount(member));
  std::erase_if(members, [](const Field& member) { return hasIndex(member.key()); });
  keyedMembers(members, {});  // to refuse two spellings of one name
  return plain;
}

// As in "y[3]".
bool namesOneMember(const std::string& key) {
  return key.find_first_not_of("0123456789, ", key.find('[') + 1) == key.find(']');
}

class Overrider {
 public:
  Overrider(Json& scenario, const Model& model) : scenario_(scenario), model_(model) {}

  void setParameter(const Field& value) { set("parameters", value); }

  void setInitial(const Field& value) {
    if (!field()["initial"] && !model_.name.empty()) {
      for (const StartName& start : model_.startNames)
        scenario_["initial"][start.quantity.name] = start.standard;
    }
    set("initial", value);
  }

  void setByName(const Field& value) {
    const std::string& key = value.key();
    const std::vector<std::string> covered = namesUnder(value);
    const std::string name = covered.empty() ? "" : covered.back();
    const std::vector<std::string> parameters = parameterNames(model_);
    if (std::find(parameters.begin(), parameters.end(), name) != parameters.end()) return setParameter(value);
    if (key == "duration") {
      scenario_[key] = value.json();
    } else if (key.starts_with(kSolverPrefix)) {
      section("solver")[key.substr(kSolverPrefix.size())] = value.json();
    } else if (findStartName(model_, name) != nullptr || model_.find(name)) {
      setInitial(value);
    } else {
      refuseUnknown(key);
    }
  }

  // Drops the given values of members that the model has, and that one with other ranges lacks.
  void dropMembersNotIn(const Model& next) {
    const auto isGone = [&](const std::string& name) {
      return (model_.find(name) && !next.find(name)) ||
             (findStartName(model_, name) != nullptr && findStartName(next, name) == nullptr);
    };
    for (const char* where : {"parameters", "initial"}) {
      std::vector<std::string> gone;
      for (const Field& given : field()[where].members()) {
        if (hasIndex(given.key()) && !namesOneMember(given.key())) continue;
        const std::vector<std::string> names = namesUnder(given);
        if (!names.empty() && isGone(names.back())) gone.push_back(given.key());
      }
      for (const std::string& key : gone) scenario_[where].erase(key);
    }
  }

  // The step of the scenario's own method means nothing to an adaptive one that replaces it.
  void dropStaleStep(const Field& set) {
    if (!set["solver.method"] || set["solver.step"].exists()) return;
    if (!hasFixedStep(readMethod(field()["solver"]["method"]))) scenario_["solver"].erase("step");
  }

 private:
  [[nodiscard]] Field field() const { return {scenario_, ""}; }

  // The members and vectors that a key stands for, each vector before its components.
  [[nodiscard]] std::vector<std::string> namesUnder(const Field& value) const {
    std::vector<std::string> names;
    if (!hasIndex(value.key()) && canonicalName(value.key()).empty()) return names;
    for (const KeyedField& member : namesOfKey(value.key(), value, scopeOf(model_))) {
      names.push_back(member.name);
      for (std::string& part : model_.compounds.componentsOf(member.name)) names.push_back(std::move(part));
    }
    return names;
  }

  // It goes last, and takes the place of the narrower keys that would win over it.
  void set(const std::string& where, const Field& value) {
    Json& values = section(where);
    const std::vector<std::string> covered = namesUnder(value);
    const bool single = !hasIndex(value.key()) && covered.size() == 1;
    std::vector<std::string> stale;
    for (const Field& old : Field(values, where).members()) {
      if (hasIndex(old.key()) ? !namesOneMember(old.key()) : single) continue;
      const std::string name = namesUnder(old).at(0);
      if (std::find(covered.begin(), covered.end(), name) != covered.end()) stale.push_back(old.key());
    }
    for (const std::string& key : stale) values.erase(key);
    if (!single) values.erase(plainKey(value));
    values[plainKey(value)] = value.json();
  }

  // With canonical keys, so that an override of theta replaces θ.
  Json& section(const std::string& key) {
    if (std::find(opened_.begin(), opened_.end(), key) == opened_.end()) {
      Json plain = plainAmounts(field()[key]);
      scenario_[key] = std::move(plain);
      opened_.push_back(key);
    }
    return scenario_[key];
  }

  [[noreturn]] void refuseUnknown(const std::string& key) const {
    std::vector<std::string> names = parameterNames(model_);
    for (const std::string& start : startNamesOf(model_)) names.push_back(start);
    names.emplace_back("duration");
    for (const std::string_view option : format::kNames<format::kSolverKeys>) {
      names.push_back(std::string(kSolverPrefix).append(option));
      if (key == option)
        throw ScenarioError("", inQuotes(key) + " cannot be set; did you mean " + names.back() + "?");
    }
    throw ScenarioError("", inQuotes(key) + " cannot be set" + suggestion(key, names, "names"));
  }

  Json& scenario_;
  const Model& model_;
  std::vector<std::string> opened_;
};

// Null where the ranges hold a mistake, which an override may be about to mend.
std::shared_ptr<const Model> modelBeforeOverrides(const Field& scenario, ModelCache& models) {
  try {
    return modelForRanges(scenario, models);
  } catch (const ScenarioError&) {
    return nullptr;
  }
}

}  // namespace

void applyOverrides(Json& scenario, const Field& overrides, ModelCache& models) {
  overrides.allowKeys(format::kNames<format::kOverrideKeys>);
  const Field root(scenario, "");
  std::shared_ptr<const Model> model = models.modelOf(root["model"]);
  if (!model->structure.empty()) {
    // The ranges come first, as they decide which members there are.
    const std::shared_ptr<const Model> before = modelBeforeOverrides(root, models);
    Overrider ranges(scenario, *model);
    const std::vector<std::string> parameters = parameterNames(*model);
    for (const char* key : {"parameters", "set"}) {
      for (const Field& value : overrides[key].members()) {
        if (std::count(parameters.begin(), parameters.end(), canonicalName(value.key())) > 0)
          ranges.setParameter(value);
      }
    }
    model = modelForRanges(root, models);
    if (before && before != model) Overrider(scenario, *before).dropMembersNotIn(*model);
  }
  Overrider overrider(scenario, *model);
  for (const Field& value : overrides["parameters"].members()) overrider.setParameter(value);
  for (const Field& value : overrides["initial"].members()) overrider.setInitial(value);
  for (const Field& value : overrides["set"].members()) overrider.setByName(value);
  overrider.dropStaleStep(overrides["set"]);
}

void makePlain(Json& scenario) {
  Json plain = Json::object();
  for (const Field& member : Field(scenario, "").members()) {
    const std::string& key = member.key();
    if (!member) continue;
    if (key == "parameters" || key == "initial" || key == "solver") {
      plain[key] = plainAmounts(member);
    } else if (key == "title" || key == "description") {
      plain[key] = member.text();
    } else if (key == "version" || key == "duration") {
      plain[key] = plainAmount(member);
    } else {
      plain[key] = member.json();
    }
  }
  if (plain.contains("events")) {
    for (Json& event : plain["events"]) {
      if (event.contains("stop")) event["stop"] = Field(event, "")["stop"].flag();
    }
  }
  scenario = std::move(plain);
}

}  // namespace la
