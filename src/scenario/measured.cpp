#include "scenario/measured.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include "language/names.hpp"
#include "language/parser.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"
#include "scenario/initial.hpp"
#include "scenario/unit_check.hpp"

namespace la {

namespace {

constexpr std::size_t kLongestMeasured = 200;

struct Measured {
  std::string head;
  std::vector<double> numbers;  // of the head, which may be a vector
  Unit unit;
  std::string unitText;
  bool spaced = false;   // `2 m`, not `2m`
  bool starred = false;  // `2*m`
};

Scope withoutNames(Graph& scratch) {
  return {&scratch, [](const std::string&) { return Meaning{}; }, [] { return std::vector<std::string>{}; }};
}

// A product of numbers, such as `-2`, `1/2` or `2 pi`. In `1 + 2 m` the unit would be the last term's alone.
std::vector<double> plainNumbers(const std::string& text, const Indices& indices) {
  int depth = 0;
  for (std::size_t i = text.find_first_not_of(" +-"); i < text.size(); ++i) {
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    const bool sign = text[i] == '+' || text[i] == '-' || (i > 0 && text.compare(i, 3, "−") == 0);
    if (sign && depth == 0 && std::string_view("eE^*/").find(text[i - 1]) == std::string_view::npos)
      return {};
  }
  Graph scratch;
  Scope scope = withoutNames(scratch);
  scope.indices = indices;
  try {
    const Tuple value = parseValue(text, scope);
    std::vector<double> numbers;
    for (const Expr part : value.parts()) {
      if (!part.isConstant()) return {};
      numbers.push_back(part->value);
    }
    return numbers;
  } catch (const ScenarioError&) {
    return {};
  }
}

bool isAsciiLetter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

// The longest unit that the text ends in, if a number comes before it.
std::optional<Measured> splitMeasured(const Amount& given) {
  const std::string& text = given.formula;
  if (text.size() > kLongestMeasured) return {};
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    const char32_t first = plainCharacter(nextCharacter(text, next));
    if (start == 0 || (isAsciiLetter(text[start - 1]) && isAsciiLetter(text[start]))) continue;
    const bool spaced = first == ' ';
    const bool starred = first == '*';
    const std::string tail = text.substr(spaced || starred ? next : start);
    // The 1 of `2 1/s` belongs to the unit, and those of `21/s` and `2*1` do not.
    if (first == '1' || (tail.starts_with('1') && !(spaced && tail.starts_with("1/")))) continue;
    const std::optional<Unit> unit = readUnit(tail);
    if (!unit) continue;
    const std::string head = text.substr(0, start);
    const std::vector<double> numbers = plainNumbers(head, given.indices);
    if (numbers.empty()) return {};
    const std::size_t begin = tail.find_first_not_of(' ');
    return Measured{head, numbers, *unit, tail.substr(begin), spaced && tail[begin] != '/', starred};
  }
  return {};
}

std::string converted(const Measured& measured, double factor, int digits) {
  std::string text;
  for (const double number : measured.numbers)
    text += (text.empty() ? "" : ", ") + roughly(number * factor, digits);
  return measured.numbers.size() > 1 ? "(" + text + ")" : text;
}

class MeasuredReader {
 public:
  MeasuredReader(const std::string& text, Measured measured, const Destination& destination,
                 const UnitOfName& unitOfName)
      : quoted_(inQuotes(text)),
        measured_(std::move(measured)),
        destination_(destination),
        unitOfName_(unitOfName),
        wanted_(readUnit(destination.unit)) {}

  // The factor that converts it, if it is read as a unit.
  [[nodiscard]] std::optional<double> read() const {
    const std::string& unit = measured_.unitText;
    if (measured_.starred) return {};
    if (unit == "deg" || unit == "°") {
      checkDegrees();
      return {};
    }
    // Only a declared mass makes t a tonne.
    if (unit == "t" && !fits()) return {};
    if (!isFormulaToo()) return asUnit();
    const std::optional<Unit> product = unitOfProduct();
    if (fits() && product && !sameDimension(*product, measured_.unit)) return asUnit();
    if (!measured_.spaced) return {};
    if (wanted_ && !fits()) {
      if (product) checkUnit(destination_.path + ": the product " + quoted_, InferredUnit{*product}, wanted_);
    } else {
      warn(" is read as a product of the model's own " + unit + ", and not as a value in the unit " + unit +
           ". Write " + converted(measured_, factor(), 12) + " for that value, or " + measured_.head + "*" +
           unit + " if the product is meant.");
    }
    return {};
  }

  [[nodiscard]] double asUnit() const {
    if (wanted_ && !fits()) {
      throw ScenarioError(destination_.path, quoted_ +
                                                 " has a unit of the wrong dimension: " + measured_.unitText +
                                                 " cannot be converted to " + destination_.unit);
    }
    for (const double number : measured_.numbers) {
      if (!std::isfinite(number * factor()))
        throw ScenarioError(destination_.path, quoted_ + " is not a finite number");
    }
    const std::string value = converted(measured_, factor(), 6);
    if (!wanted_ && !destination_.unit.empty()) {
      warn(" is taken in SI units, as " + value + ", since the declared unit " + inQuotes(destination_.unit) +
           " is only a label.");
    } else if (!wanted_ && factor() != 1 && spellsOwnNames()) {
      warn(" is read as a value in the unit " + measured_.unitText + ", which is " + value +
           " in SI units. Write * between the factors if a product is meant.");
    }
    return factor();
  }

 private:
  void warn(const std::string& reason) const {
    FormulaWarnings::add(destination_.path + ": " + quoted_ + reason);
  }
  [[nodiscard]] bool fits() const { return wanted_ && sameDimension(*wanted_, measured_.unit); }
  [[nodiscard]] double factor() const {
    return wanted_ ? conversion(measured_.unit, *wanted_) : measured_.unit.factor;
  }

  [[nodiscard]] bool isFormulaToo() const {
    const std::string& unit = measured_.unitText;
    if (unit.starts_with('1') || unit.find_first_of("%.") != std::string::npos) return false;
    try {
      const std::vector<std::string> names = namesIn(unit);
      return std::all_of(names.begin(), names.end(), [&](const std::string& name) {
        return name == "deg" || (name != destination_.name && unitOfName_(name));
      });
    } catch (const ScenarioError&) {
      return false;
    }
  }

  [[nodiscard]] std::optional<Unit> unitOfProduct() const {
    return readUnit(measured_.unitText, [&](const std::string& word) {
      if (word == "deg" || word == "°") return std::optional(kRadian);
      return readUnit(unitOfName_(canonicalName(word)).value_or(""));
    });
  }

  // `30 deg` is a formula, which gives radians. It also serves for degrees a second.
  void checkDegrees() const {
    if (!wanted_ || destination_.unit.starts_with("rad")) return;
    if (sameUnit(*wanted_, times({}, kSecond, wanted_->powers[2]))) return;
    warn(" is an angle in radians, " + converted(measured_, measured_.unit.factor, 6) +
         ", but the unit of this value is " + destination_.unit + ".");
  }

  // `2 g` for g itself, or `2 mg` beside m and g.
  [[nodiscard]] bool spellsOwnNames() const {
    const std::string& unit = measured_.unitText;
    return std::all_of(unit.begin(), unit.end(),
                       [&](char letter) { return unitOfName_(std::string(1, letter)).has_value(); });
  }

  std::string quoted_;
  Measured measured_;
  const Destination& destination_;
  const UnitOfName& unitOfName_;
  std::optional<Unit> wanted_;
};

bool isMultipleOfNames(Expr formula) {
  if (formula->op != Op::sum) return formula->op == Op::symbol;
  return std::all_of(formula->operands.begin(), formula->operands.end(),
                     [](const Operand& term) { return term.expr->op == Op::symbol; });
}

std::string declaredUnitOf(const Model& model, const std::string& name) {
  for (const StartName& start : model.startNames) {
    if (start.quantity.name == name && !start.quantity.unit.empty()) return start.quantity.unit;
  }
  for (const Definition& definition : model.definitions) {
    if (definition.quantity.name == name) return definition.quantity.unit;
  }
  for (const Parameter& parameter : model.parameters) {
    if (parameter.quantity.name == name) return parameter.quantity.unit;
  }
  return "";
}

}  // namespace

std::string firstPartOf(const std::string& name, const Compounds& compounds) {
  const std::vector<std::string> parts = compounds.componentsOf(name);
  return parts.empty() ? name : parts[0];
}

std::optional<Amount> readMeasured(const Amount& given, const Destination& destination,
                                   const UnitOfName& unitOfName) {
  const std::optional<Measured> measured = splitMeasured(given);
  if (!measured) return {};
  for (const IndexValue& index : given.indices) {
    if (index.name == measured->unitText) return {};
  }
  const std::optional<double> factor =
      MeasuredReader(given.formula, *measured, destination, unitOfName).read();
  if (!factor) return {};
  if (measured->numbers.size() == 1 && given.size <= 1) return Amount{measured->numbers[0] * *factor};
  return Amount{0, converted(*measured, *factor, 17), {}, given.size, given.part};
}

double convertValue(const std::string& text, const Destination& destination) {
  if (!destination.unit.empty() && !readUnit(destination.unit))
    throw ScenarioError("unit", inQuotes(destination.unit) + " is not a unit that is known here");
  const UnitOfName noNames = [](const std::string&) { return std::nullopt; };
  const std::optional<Measured> measured = splitMeasured({0, text});
  if (measured && measured->numbers.size() == 1)
    return measured->numbers[0] * MeasuredReader(text, *measured, destination, noNames).asUnit();
  Graph scratch;
  const Expr number = inField(destination.path, [&] { return parseFormula(text, withoutNames(scratch)); });
  if (!number.isConstant()) throw ScenarioError(destination.path, inQuotes(text) + " is not a number");
  return number->value;
}

// It is read once more, with a symbol for each name, as the numbers that it was worked out from have no
// units.
void checkValueUnit(const Amount& given, const Destination& destination, const UnitOfName& unitOfName) {
  const std::string& formula = given.formula;
  if (formula.empty() || !given.indices.empty()) return;
  const std::optional<Unit> wanted = readUnit(destination.unit);
  if (!wanted || splitMeasured(given)) return;
  Graph scratch;
  Dimensions dimensions;
  const auto find = [&](const std::string& name) {
    const std::optional<std::string> declared = unitOfName(name);
    if (!declared) return Meaning{};
    const Expr symbol = scratch.addSymbol(name, role::kParameter);
    if (const std::optional<Unit> unit = readUnit(*declared)) dimensions.declare(symbol, *unit);
    return Meaning{symbol, NameKind::parameter};
  };
  Expr read;
  try {
    const FormulaWarnings heardBefore;
    read = parseFormula(formula, {&scratch, find, [] { return std::vector<std::string>{}; }});
  } catch (const ScenarioError&) {
    return;  // it needs more than names, such as a function of the model
  }
  // In the speed `2*l`, the number is a rate.
  if (formula.find('*') != std::string::npos && isMultipleOfNames(read)) return;
  const std::optional<InferredUnit> found = dimensions.of(read);
  if (found && found->hasParameter) checkUnit(destination.path + ": " + inQuotes(formula), found, wanted);
}

std::optional<Amount> StartUnits::read(const std::string& name, const std::string& path,
                                       const Amount& given) {
  if (given.formula.empty()) {
    if (const StartName* start = findStartName(model_, name))
      degrees_.check(path, start->quantity, start->symbol, given);
    return {};
  }
  const Destination destination{path, units_(name).value_or(""), name};
  checkValueUnit(given, destination, units_);
  return readMeasured(given, destination, units_);
}

UnitOfName unitsOfNames(const Model& model) {
  const auto units = std::make_shared<std::optional<ModelUnits>>();
  return [&model, units](const std::string& whole) -> std::optional<std::string> {
    const std::string name = firstPartOf(whole, model.compounds);
    std::string declared = declaredUnitOf(model, name);
    if (!declared.empty()) return declared;
    const Expr formula = model.find(name);
    if (!formula)
      return findStartName(model, name) != nullptr ? std::optional<std::string>("") : std::nullopt;
    return (*units ? **units : units->emplace(model)).nameOf(formula);
  };
}

UnitOfName unitsOfConstants(const Model& model) {
  return [&model, units = unitsOfNames(model)](const std::string& name) {
    const Expr formula = model.find(firstPartOf(name, model.compounds));
    return formula && usesOnlyParameters(formula) ? units(name) : std::nullopt;
  };
}

// Nobody gives more than a turn and a half in round radians.
void DegreesCheck::check(const std::string& path, const Quantity& quantity, Expr symbol,
                         const Amount& given) {
  const double value = given.formula.empty() ? given.value : 0;
  if (std::abs(value) < 10 || std::abs(value) > 360 || 2 * value != std::floor(2 * value)) return;
  if (!quantity.unit.empty() && quantity.unit != "rad") return;
  if (!(turning_ ? *turning_ : turning_.emplace(model_)).isAngle(quantity, symbol)) return;
  const std::string number = roughly(value);
  FormulaWarnings::add(path + ": an angle with no unit is in radians, so " + number + " is " +
                       roughly(std::abs(value) / (2 * std::numbers::pi), 2) + " turns. Write " + number +
                       " deg for degrees, or " + number + " rad if radians are meant.");
}

}  // namespace la
